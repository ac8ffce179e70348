"""The guard as a coroutine: his place in the story is the line at which he is paused."""

from sandbox.coroutines import Behaviour, race, wait
from sandbox.motion.geometry import Point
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
    yield search(me, spot)
    me.say("Just the wind.")
    yield me.walk_to(me.route[0])


def search(me: Me, spot: Point) -> Behaviour:
    yield wait(0.8)
    yield me.walk_to(spot)
    for heading in (180, 0):
        yield me.turn_to(heading)
        yield wait(0.6)
