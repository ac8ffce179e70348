"""The guard with callbacks: his place in the story is the callback that his legs are holding."""

from dataclasses import dataclass, field
from functools import partial

from sandbox.coroutines import Behaviour, all_of
from sandbox.motion.geometry import Point
from sandbox.scripts.guards.engine import Legs, Timer
from sandbox.scripts.verbs import Me


@dataclass
class Callbacks:
    me: Me
    legs: Legs
    alarm: Timer = field(default_factory=Timer)

    def on_noise(self, spot: Point) -> None:
        self.me.say("Who's there?")
        self.legs.pause(0.8, partial(self.go_to, spot))

    def go_to(self, spot: Point) -> None:
        self.legs.walk_to(spot, partial(self.look, 180, 0))

    def look(self, *headings: int) -> None:
        if not headings:
            return self.give_up()
        look_on = partial(self.look, *headings[1:])
        linger = partial(self.legs.pause, 0.6, look_on)
        return self.legs.turn_to(headings[0], linger)

    def give_up(self) -> None:
        self.me.say("Just the wind.")
        self.legs.walk_to(self.me.route[0], self.legs.patrol)


def guard_callbacks(me: Me, kind: type[Callbacks] = Callbacks) -> Behaviour:
    guard = kind(me, Legs(me))
    yield all_of(guard.legs.run(), guard.alarm.run(), _keep_listening(guard))


def _keep_listening(guard: Callbacks) -> Behaviour:
    while True:
        guard.on_noise((yield guard.me.signal("noise")))
