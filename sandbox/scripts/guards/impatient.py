"""The three guards with one new rule: each gives up a while after the noise, whatever he is doing.

What changes is written out in full, and calls no `super()`, so that a lesson can show the true difference.
"""

from dataclasses import dataclass
from functools import partial

from sandbox.coroutines import Behaviour, race, wait
from sandbox.motion.geometry import Point
from sandbox.scripts.guards.callbacks import Callbacks, guard_callbacks
from sandbox.scripts.guards.coroutine import search
from sandbox.scripts.guards.machine import Machine, guard_machine
from sandbox.scripts.verbs import Me


def guard(me: Me) -> Behaviour:
    noise = me.signal("noise")
    while True:
        patrol = me.follow_route(loop=True)
        _, spot = yield race(patrol, noise)
        while spot:  # a new noise beats the old
            _, spot = yield race(check(me, spot), noise)


def check(me: Me, spot: Point) -> Behaviour:
    me.say("Who's there?")
    yield race(search(me, spot), wait(2))
    me.say("Just the wind.")
    yield me.walk_to(me.route[0])


@dataclass
class ImpatientMachine(Machine):
    patience: float = 0.0

    def on_noise(self, spot: Point) -> None:
        self.me.say("Who's there?")
        self.legs.stop()
        self.spot, self.looks = spot, [180, 0]
        self.mode, self.timer = "alert", 0.8
        self.patience = 2.0

    def update(self, dt: float) -> None:
        self.timer = max(self.timer - dt, 0.0)
        self.patience = max(self.patience - dt, 0.0)
        searching = self.mode not in ("patrol", "return")
        if searching and not self.patience:
            self.timer = 0.0
            self.give_up()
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


class ImpatientCallbacks(Callbacks):
    def on_noise(self, spot: Point) -> None:
        self.me.say("Who's there?")
        self.legs.pause(0.8, partial(self.go_to, spot))
        self.alarm.pause(2, self.give_up)

    def give_up(self) -> None:
        self.alarm.stop()
        self.me.say("Just the wind.")
        self.legs.walk_to(self.me.route[0], self.legs.patrol)


def impatient_machine(me: Me) -> Behaviour:
    yield from guard_machine(me, ImpatientMachine)


def impatient_callbacks(me: Me) -> Behaviour:
    yield from guard_callbacks(me, ImpatientCallbacks)
