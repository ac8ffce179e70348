"""Followers that are solved in closed form."""

from sandbox.coroutines import Behaviour
from sandbox.motion.chases import chase
from sandbox.world.declarations import exact, follow_model
from sandbox.world.following import ExactFollowBody


@exact
@follow_model
def spring(body: ExactFollowBody) -> Behaviour:
    """The endless spring, p' = rate × (target − p), solved for each piece of the target's motion."""
    while True:
        here, target = yield from body.next_piece()
        body.lay(chase(here, target, body.rate))
