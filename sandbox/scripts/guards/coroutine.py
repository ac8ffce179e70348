"""The guard as a coroutine: his place in the story is the line at which he is paused."""

from collections.abc import Callable

from sandbox.coroutines import Behaviour, race, wait
from sandbox.motion.geometry import Point
from sandbox.scripts.guards.legs import look_round, patrol
from sandbox.scripts.verbs import Me


def check(me: Me, spot: Point) -> Behaviour:
    me.say("Who's there?")
    yield search(me, spot)
    me.say("Just the wind.")
    yield patrol(me)


def search(me: Me, spot: Point) -> Behaviour:
    yield wait(0.8)
    yield me.walk_to(spot)
    yield look_round(me)


def guard(me: Me) -> Behaviour:
    yield from listen(me, check)


def listen(me: Me, on_noise: Callable[[Me, Point], Behaviour]) -> Behaviour:
    """Patrol, and start the story afresh at each noise. The exercise `guard` asks for such a loop."""
    story = me.follow_route(loop=True)
    while True:
        _, spot = yield race(story, me.signal("noise"))
        if spot is None:  # a patrol of one waypoint ends, and he stands at his post
            spot = yield me.signal("noise")
        story = on_noise(me, spot)
