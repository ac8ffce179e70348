"""A platformer's moves, as behaviours for an exact player. They use only what a user's script can."""

from math import copysign, inf

from sandbox.coroutines import Behaviour, all_of, race, until, wait
from sandbox.scripts.verbs import Me
from sandbox.world.params import slider

# These are formatted by hand, so that each fits a slide.
# fmt: off


def double_jump(me: Me, lift: float = slider(6, 0, 15, "m/s")) -> Behaviour:
    """One more jump in the air, until he lands."""
    while True:
        yield me.pressed("jump")
        me.velocity = me.velocity[0], -lift
        yield me.landed()


def dash(me: Me, speed: float = slider(12, 0, 30, "m/s"),
         seconds: float = slider(0.15, 0, 0.5, "s"),
         cooldown: float = slider(0.6, 0, 2, "s")) -> Behaviour:
    """A burst of speed, the way that he is going."""
    while True:
        yield me.pressed("action")
        if (yield me.dash(me.forward * speed, seconds)):
            me.velocity = 0, 0  # unless cut short
        yield wait(cooldown)


def air_moves(me: Me) -> Behaviour:
    """The double jump and the dash."""
    yield all_of(double_jump(me), dash(me))


def wall_jump(me: Me, slide: float = slider(1.5, 0, 6, "m/s"),
              kick: float = slider(5, 0, 15, "m/s"),
              climb: float = slider(9, 0, 15, "m/s")) -> Behaviour:
    """Pushing on a wall in the air, he can kick off it."""
    while True:
        yield race(me.pressed("jump"), wall_slide(me, slide))
        if me.on_wall and me.stick.x:
            away = -copysign(kick, me.stick.x)
            me.velocity = away, -climb


def wall_slide(me: Me, slide: float = slider(1.5, 0, 6, "m/s")) -> Behaviour:
    """Pushing on a wall in the air, he falls slowly."""
    def slides() -> bool:
        return (me.on_wall and not me.on_floor
                and me.velocity[1] >= slide)

    while True:
        yield until(lambda: slides() and me.stick.x)
        push = me.stick.x
        lets_go = until(lambda: not slides() or me.stick.x != push)
        yield race(me.dash((push, slide), inf), lets_go)


def moves(me: Me, lift: float = slider(6, 0, 15, "m/s"),
          speed: float = slider(12, 0, 30, "m/s"),
          seconds: float = slider(0.15, 0, 0.5, "s"),
          cooldown: float = slider(0.6, 0, 2, "s"),
          slide: float = slider(1.5, 0, 6, "m/s"),
          kick: float = slider(5, 0, 15, "m/s"),
          climb: float = slider(9, 0, 15, "m/s")) -> Behaviour:
    """All three. The first is offered a press first."""
    yield all_of(wall_jump(me, slide, kick, climb),
                 double_jump(me, lift),
                 dash(me, speed, seconds, cooldown))
