"""The three guards with one new rule: each gives up a while after the noise, whatever he is doing.

What changes is written out in full, and calls no `super()`, so that a lesson can show the true difference.
"""

from dataclasses import dataclass

from sandbox.coroutines import Behaviour, race, wait
from sandbox.motion.geometry import Point
from sandbox.scripts.guards.callbacks import Callbacks, run_callbacks
from sandbox.scripts.guards.coroutine import listen, search
from sandbox.scripts.guards.legs import Legs, patrol
from sandbox.scripts.guards.machine import Machine, run_machine
from sandbox.scripts.verbs import Me


def check(me: Me, spot: Point) -> Behaviour:
    me.say("Who's there?")
    yield race(search(me, spot), wait(2))
    me.say("Just the wind.")
    yield patrol(me)


@dataclass
class ImpatientMachine(Machine):
    patience: float = 0.0

    def on_noise(self, spot: Point) -> None:
        self.me.say("Who's there?")
        self.legs.stop()
        self.spot = spot
        self.timer = 0.8
        self.state = "alert"
        self.patience = 2.0

    def update(self, dt: float) -> None:
        self.patience -= dt
        if self.patience <= 0 and self.state != "patrol":
            self.give_up()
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


class ImpatientCallbacks(Callbacks):
    def on_noise(self, spot: Point) -> None:
        self.me.say("Who's there?")
        self.spot = spot
        self.legs.pause(0.8, then=self.walk)
        self.alarm.pause(2, then=self.give_up)

    def give_up(self) -> None:
        self.alarm.stop()
        self.me.say("Just the wind.")
        self.legs.patrol()


def impatient_guard(me: Me) -> Behaviour:
    yield from listen(me, check)


def impatient_machine(me: Me) -> Behaviour:
    yield from run_machine(ImpatientMachine(me, Legs(me)))


def impatient_callbacks(me: Me) -> Behaviour:
    yield from run_callbacks(ImpatientCallbacks(me, Legs(me)))
