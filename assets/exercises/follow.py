"""Make the dragon fly alike at every frame rate.

The share of the gap that is left after t seconds should be exp(-body.rate * t). The lerp below does that
only at 60 FPS. Work out k from dt.
"""

from sandbox import follow_model


@follow_model
def mine(body):
    while True:
        dt = yield
        k = 0.042535
        body.position += (body.target - body.position) * k
