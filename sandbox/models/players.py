"""Walkers who follow no route."""

from sandbox.coroutines import Behaviour
from sandbox.motion.geometry import dot
from sandbox.motion.replays import replayed
from sandbox.world.declarations import free_model
from sandbox.world.free_bodies import FreeBody


@free_model
def player(body: FreeBody) -> Behaviour:
    """Steered: his velocity moves in a straight line toward stick × top_speed."""
    while True:
        wanted = body.stick * body.top_speed
        if not wanted:
            rate = body.brake
        elif dot(wanted, body.velocity) < 0:
            rate = body.turn_accel
        else:
            rate = body.accel
        yield from body.steer_toward(wanted, rate)


@free_model
def replay(body: FreeBody) -> Behaviour:
    """A log: he is on each waypoint at its time `t`, and moves steadily between them."""
    yield from body.carry_out(replayed(body.log))
