"""The double jump and the dash as they are written without coroutines. They move just as `air_moves` does."""

import math
from dataclasses import dataclass

from sandbox.coroutines import Behaviour, all_of
from sandbox.scripts.engine import Orders, UpdateLoop
from sandbox.scripts.running_lines import RunningLines
from sandbox.scripts.verbs import Me


class Hero:
    """A player, as an engine shows him to an `update()`: it asks about him, and never waits."""

    def __init__(self, me: Me) -> None:
        self.me = me
        self.dash = Orders()
        self.event = ""
        """What the present update is for: the name of a button, or "landing". It is empty in a plain frame."""

    @property
    def on_floor(self) -> bool:
        return self.event == "landing" or self.me.on_floor

    @property
    def cut_short(self) -> bool:
        """Whether a jump or a teleport has ended his dash."""
        return self.dash.idle

    def pressed(self, button: str) -> bool:
        return self.event == button

    def leap(self, lift: float) -> None:
        self.me.velocity = self.me.velocity[0], -lift

    def start_dash(self, speed: float) -> None:
        self.dash.give(self.me.dash(self.me.forward * speed, math.inf))

    def stop_dash(self) -> None:
        if not self.cut_short:
            self.me.velocity = 0, 0


@dataclass
class Flags:
    hero: Hero
    can_jump: bool = True
    dashing: bool = False
    timer: float = 0.0

    def update(self, dt: float) -> None:
        self.update_jump()
        self.update_dash(dt)

    def update_jump(self) -> None:
        if self.hero.on_floor:
            self.can_jump = True
        elif self.can_jump:
            if self.hero.pressed("jump"):
                self.hero.leap(lift=6)
                self.can_jump = False

    def update_dash(self, dt: float) -> None:
        self.timer = max(self.timer - dt, 0)
        if self.dashing:
            if self.timer == 0 or self.hero.cut_short:
                self.hero.stop_dash()
                self.dashing = False
                self.timer = 0.6  # the cooldown
        elif self.timer == 0:
            if self.hero.pressed("action"):
                self.hero.start_dash(speed=12)
                self.dashing = True
                self.timer = 0.15


def air_moves_with_flags(me: Me) -> Behaviour:
    """The double jump and the dash, with flags and a timer."""
    hero = Hero(me)
    flags = Flags(hero)
    lines = RunningLines(me, flags)

    def report(event: str) -> None:
        hero.event = event
        loop.update()
        hero.event = ""

    def report_jumps() -> Behaviour:
        while True:
            yield me.pressed("jump")
            report("jump")

    def report_actions() -> Behaviour:
        while True:
            yield me.pressed("action")
            report("action")

    def report_landings() -> Behaviour:
        """A buffered jump takes him off the floor at the instant that he meets it, so no frame shows him there."""
        while True:
            yield me.pressed("jump")
            yield me.landed()
            report("landing")

    loop = UpdateLoop(me, flags, lines, listen=report_actions)
    yield all_of(
        report_landings(),  # first, since it gets no press that a second jump has used up
        report_jumps(),
        hero.dash.run(),
        loop.run(),
        loop.update_at(hero.dash.finished),
    )
