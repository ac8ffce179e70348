"""A timer that makes a walker hop, written three ways: two with an `update(dt)`, and one as a coroutine."""

from dataclasses import dataclass

from sandbox.coroutines import Behaviour, wait
from sandbox.scripts.running_lines import RunningLines
from sandbox.scripts.verbs import Me

TICK = 0.25
"""The seconds between two hops."""
HOP = 0.4
"""The length of a hop."""


@dataclass
class Dropping:
    me: Me
    timer: float = 0.0

    def update(self, dt: float) -> None:
        self.timer += dt
        if self.timer >= TICK:
            self.timer = 0  # the leftover is lost
            hop(self.me)


@dataclass
class Carrying:
    me: Me
    timer: float = 0.0

    def update(self, dt: float) -> None:
        self.timer += dt
        while self.timer >= TICK - 1e-9:  # for rounding
            self.timer -= TICK  # the leftover stays
            hop(self.me)


def waiting_timer(me: Me) -> Behaviour:
    while True:
        yield wait(TICK)  # exact, inside a frame
        hop(me)


def dropping_timer(me: Me) -> Behaviour:
    yield from update_each_frame(Dropping(me))


def carrying_timer(me: Me) -> Behaviour:
    yield from update_each_frame(Carrying(me))


def update_each_frame(timer: Dropping | Carrying) -> Behaviour:
    lines = RunningLines(timer.me, timer)
    while True:
        dt = yield
        lines.call(timer.update, dt)


def hop(me: Me) -> None:
    x, y = me.position
    me.teleport((x + HOP, y))
    me.say(round((x + HOP - me.route[0][0]) / HOP))
