"""The behaviours that ship with the app. They use only what a user's script can."""

from sandbox.coroutines import Behaviour, race, wait
from sandbox.motion.geometry import Point
from sandbox.scripts.guard_machine import guard_machine
from sandbox.scripts.verbs import Me

TICK = 0.25
HOP = 0.4


def guard(me: Me) -> Behaviour:
    noise = me.signal("noise")
    while True:
        patrol = me.follow_route(loop=True)
        _, spot = yield race(patrol, noise)
        while spot:  # a new noise beats the old
            _, spot = yield race(check(me, spot), noise)


def check(me: Me, spot: Point) -> Behaviour:
    me.say("Who's there?")
    yield wait(0.8)
    yield from me.walk_to(spot)
    for heading in (180, 0):
        yield from me.turn_to(heading)
        yield wait(0.6)
    me.say("Just the wind.")
    yield from me.walk_to(me.route[0])


def prowler(me: Me) -> Behaviour:
    """Makes a noise at every other point of his route, and hides at the ones between."""
    while True:
        for hideout, spot in zip(me.route[::2], me.route[1::2] or me.route, strict=False):
            yield from me.walk_to(hideout)
            yield wait(3)
            yield from me.walk_to(spot)
            me.say("Clang!")
            me.signal("noise").fire(me.position)
            yield from me.walk_to(hideout)
            yield wait(7)


def dropping_timer(me: Me) -> Behaviour:
    timer = 0.0
    while True:
        timer += yield
        if timer >= TICK:
            timer = 0  # the leftover is lost
            hop(me)


def carrying_timer(me: Me) -> Behaviour:
    timer = 0.0
    while True:
        timer += yield
        while timer >= TICK - 1e-9:
            timer -= TICK  # it is carried
            hop(me)


def waiting_timer(me: Me) -> Behaviour:
    while True:
        yield wait(TICK)  # exact, inside a frame
        hop(me)


def hop(me: Me) -> None:
    x, y = me.position
    me.teleport((x + HOP, y))
    me.say(round((x + HOP - me.route[0][0]) / HOP))


BUNDLED = {
    each.__name__: each
    for each in (guard, guard_machine, prowler, dropping_timer, carrying_timer, waiting_timer)
}
