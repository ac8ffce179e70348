"""Followers that are solved in closed form."""

from sandbox.coroutines import Behaviour, wait_till
from sandbox.motion.chases import chase
from sandbox.motion.damped import swing
from sandbox.motion.replays import replayed
from sandbox.world.declarations import exact, follow_model
from sandbox.world.following import ExactFollowBody


@exact
@follow_model
def spring(body: ExactFollowBody) -> Behaviour:
    """The endless spring, solved exactly: p' = rate × (target − p)."""
    while True:
        target = yield from body.next_piece()
        # p(t) = trail(t) + lack × exp(−rate × t)
        body.lay(chase(body.position, target, body.rate))


@exact
@follow_model
def damped(body: ExactFollowBody) -> Behaviour:
    """The second-order spring, solved exactly: y'' = w² (x − y) − 2 z w y' + r z w x'."""
    while True:
        target = yield from body.next_piece()
        here, velocity = body.position, body.velocity
        body.lay(swing(here, velocity, target, body.spring))


@exact
@follow_model
def logged(body: ExactFollowBody) -> Behaviour:
    """No model, but the ghost of a game's own follower: it plays its `log`."""
    for move in replayed(body.log):
        body.lay(move)
        yield wait_till(move.end)
