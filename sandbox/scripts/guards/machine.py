"""The guard as a state machine with an `update(dt)`: his place in the story is in his fields."""

from dataclasses import dataclass

from sandbox.coroutines import Behaviour, all_of
from sandbox.motion.geometry import Point
from sandbox.scripts.engine import UpdateLoop
from sandbox.scripts.guards.legs import Legs
from sandbox.scripts.running_lines import RunningLines
from sandbox.scripts.verbs import Me


@dataclass
class Machine:
    me: Me
    legs: Legs
    state: str = "patrol"
    timer: float = 0.0
    spot: Point = (0.0, 0.0)

    def on_noise(self, spot: Point) -> None:
        self.me.say("Who's there?")
        self.legs.stop()
        self.spot = spot
        self.timer = 0.8
        self.state = "alert"

    def update(self, dt: float) -> None:
        if self.state == "alert":
            self.timer -= dt
            if self.timer <= 0:
                self.legs.walk_to(self.spot)
                self.state = "walk"
        elif self.state == "walk":
            if self.legs.idle:
                self.legs.look_round()
                self.state = "look"
        elif self.state == "look":
            if self.legs.idle:
                self.give_up()

    def give_up(self) -> None:
        self.me.say("Just the wind.")
        self.legs.patrol()
        self.state = "patrol"


def guard_machine(me: Me) -> Behaviour:
    yield from run_machine(Machine(me, Legs(me)))


def run_machine(machine: Machine) -> Behaviour:
    lines = RunningLines(machine.me, machine)
    loop = UpdateLoop(machine.me, machine, lines)

    def listen() -> Behaviour:
        while True:
            spot = yield machine.me.signal("noise")
            loop.send(machine.on_noise, spot)

    yield all_of(machine.legs.run(), loop.run(), loop.update_at(machine.legs.finished), listen())
