"""The usual player code, which runs once a frame."""

from sandbox.coroutines import Behaviour
from sandbox.world.declarations import player_model
from sandbox.world.params import slider
from sandbox.world.player_body import PlayerBody


@player_model
def friction_per_frame(body: PlayerBody, keep: float = slider(0.88, 0.5, 0.99)) -> Behaviour:
    """The usual friction, tuned at 60 FPS: push, lose some speed, move. It takes no notice of dt."""
    push = body.top_speed / 60 * (1 - keep) / keep
    velocity = body.position * 0
    while True:
        yield
        velocity = (velocity + body.stick * push) * keep
        body.position += velocity
