"""The guard with callbacks: his place in the story is the callback that his legs are holding."""

from dataclasses import dataclass, field

from sandbox.coroutines import Behaviour, all_of
from sandbox.motion.geometry import Point
from sandbox.scripts.engine import Orders
from sandbox.scripts.guards.legs import Legs
from sandbox.scripts.running_lines import RunningLines
from sandbox.scripts.verbs import Me


@dataclass
class Callbacks:
    me: Me
    legs: Legs
    alarm: Orders = field(default_factory=Orders)
    spot: Point = (0.0, 0.0)

    def on_noise(self, spot: Point) -> None:
        self.me.say("Who's there?")
        self.spot = spot
        self.legs.pause(0.8, then=self.walk)

    def walk(self) -> None:
        self.legs.walk_to(self.spot, then=self.look)

    def look(self) -> None:
        self.legs.look_round(then=self.give_up)

    def give_up(self) -> None:
        self.me.say("Just the wind.")
        self.legs.patrol()


def guard_callbacks(me: Me) -> Behaviour:
    yield from run_callbacks(Callbacks(me, Legs(me)))


def run_callbacks(guard: Callbacks) -> Behaviour:
    lines = RunningLines(guard.me, guard)

    def listen() -> Behaviour:
        while True:
            spot = yield guard.me.signal("noise")
            lines.call(guard.on_noise, spot)

    yield all_of(guard.legs.run(lines.call), guard.alarm.run(lines.call), listen())
