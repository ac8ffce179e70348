"""Which models the code for engines has."""

from enum import StrEnum

from sandbox.models import players, springs, walkers
from sandbox.world.declarations import Model


class Port(StrEnum):
    WALKER = "walker"
    PLAYER = "player"
    SPRING = "spring"
    DAMPED = "damped"


# By function and not by name, since a script may put its own model in a bundled one's place.
_PORTS = {
    walkers.planned.function: Port.WALKER,
    walkers.planned_per_frame.function: Port.WALKER,
    players.player.function: Port.PLAYER,
    springs.spring.function: Port.SPRING,
    springs.damped.function: Port.DAMPED,
}


def port_of(model: Model) -> Port | None:
    return _PORTS.get(model.function)
