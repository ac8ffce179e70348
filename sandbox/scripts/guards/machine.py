"""The guard as a state machine with an `update(dt)`: his place in the story is in his fields."""

import math
from dataclasses import dataclass, field

from sandbox.coroutines import Behaviour, all_of, race, wait
from sandbox.motion.geometry import Point
from sandbox.scripts.guards.engine import Legs
from sandbox.scripts.verbs import Me


@dataclass
class Machine:
    me: Me
    legs: Legs
    mode: str = "patrol"
    timer: float = 0.0
    spot: Point = (0.0, 0.0)
    looks: list[int] = field(default_factory=list)

    def on_noise(self, spot: Point) -> None:
        self.me.say("Who's there?")
        self.legs.stop()
        self.spot, self.looks = spot, [180, 0]
        self.mode, self.timer = "alert", 0.8

    def update(self, dt: float) -> None:
        self.timer = max(self.timer - dt, 0.0)
        if self.timer or self.legs.busy:
            return
        if self.mode == "alert":
            self.legs.walk_to(self.spot)
            self.mode = "look"
        elif self.mode == "look" and self.looks:
            self.legs.turn_to(self.looks.pop(0))
            self.mode = "turn"
        elif self.mode == "turn":
            self.mode, self.timer = "look", 0.6
        elif self.mode == "look":
            self.give_up()
        elif self.mode == "return":
            self.legs.patrol()
            self.mode = "patrol"

    def give_up(self) -> None:
        self.me.say("Just the wind.")
        self.legs.walk_to(self.me.route[0])
        self.mode = "return"


def guard_machine(me: Me, kind: type[Machine] = Machine) -> Behaviour:
    machine = kind(me, Legs(me))
    yield all_of(machine.legs.run(), _keep_updating(machine))


def _keep_updating(machine: Machine) -> Behaviour:
    """Update the machine in each frame and at each event, so that it is never a frame later than the coroutine."""
    me = machine.me
    while True:
        timers = [each for each in vars(machine).values() if isinstance(each, float) and each > 0]
        before, due = me.now, min(timers, default=math.inf)
        event, spot = yield race(wait(due), me.signal("noise"), machine.legs.finished, _frame())
        machine.update(me.now - before if event else due)
        if spot:
            machine.on_noise(spot)


def _frame() -> Behaviour:
    yield
