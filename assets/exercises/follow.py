"""Make the dragon fly alike at every frame rate.

The share of the gap that is left after t seconds should be exp(-body.rate * t). The lerp below does that
only at 60 FPS, and only for this scene's rate. Work out k from body.rate and dt.

The grader runs `mine` in other scenes, with other rates, starts and targets, in x and in y. Frames last
from 2 ms to 1 s, evenly and unevenly.
- While the target stands still, the dragon must be within 1 cm of where that formula puts it.
- When the target moves, the dragon may also be off by as far as it moves in one frame.

Hand in this one file. From `sandbox` it may use only follow_model, slider and the documented members of body.
It may not reach the rest through exec, importlib or the like.
"""

from sandbox import follow_model


@follow_model
def mine(body):
    while True:
        dt = yield
        k = 0.042535
        body.position += (body.target - body.position) * k
