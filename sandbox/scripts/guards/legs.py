"""What all three guards can do, so that none has more help than another."""

from sandbox.coroutines import Behaviour, wait
from sandbox.motion.geometry import Point
from sandbox.scripts.engine import Callback, Orders
from sandbox.scripts.verbs import Me


def patrol(me: Me) -> Behaviour:
    yield me.walk_to(me.route[0])
    yield me.follow_route(loop=True)


def look_round(me: Me) -> Behaviour:
    for heading in (180, 0):
        yield me.turn_to(heading)
        yield wait(0.6)


class Legs(Orders):
    """The same moves as orders, for the guards who can't `yield`. It starts on patrol."""

    def __init__(self, me: Me) -> None:
        super().__init__()
        self._me = me
        self.give(me.follow_route(loop=True))

    def patrol(self) -> None:
        self.give(patrol(self._me))

    def walk_to(self, spot: Point, then: Callback = None) -> None:
        self.give(self._me.walk_to(spot), then)

    def look_round(self, then: Callback = None) -> None:
        self.give(look_round(self._me), then)
