"""The behaviours that ship with the app. They use only what a user's script can."""

from collections.abc import Callable

from sandbox.coroutines import Behaviour, race, wait
from sandbox.motion.geometry import Point
from sandbox.scripts.flag_moves import air_moves_with_flags
from sandbox.scripts.guards import callbacks, coroutine, impatient, machine
from sandbox.scripts.moves import air_moves, dash, double_jump, moves, wall_jump
from sandbox.scripts.timers import carrying_timer, dropping_timer, waiting_timer
from sandbox.scripts.verbs import Me


def errand(me: Me) -> Behaviour:
    yield me.walk_to((3, 0))
    yield wait(1)
    yield me.walk_to((0, 0))


def sentry(me: Me) -> Behaviour:
    patrol = me.follow_route(loop=True)
    noise = me.signal("noise")
    _, spot = yield race(patrol, noise)
    me.say("Who's there?")
    yield me.walk_to(spot)


def prowler(me: Me) -> Behaviour:
    """Makes a noise at every other point of his route, and hides at the ones between."""
    while True:
        for hideout, spot in zip(me.route[::2], me.route[1::2] or me.route, strict=False):
            yield sneak(me, hideout, spot)


def sneak(me: Me, hideout: Point, spot: Point) -> Behaviour:
    yield me.walk_to(hideout)
    yield wait(3)
    yield me.walk_to(spot)
    me.say("Clang!", 7, at=me.position)
    me.signal("noise").fire(me.position)
    yield me.walk_to(hideout)
    yield wait(7)


PLAYER_MOVES: dict[str, Callable[..., Behaviour]] = {
    each.__name__: each for each in (double_jump, dash, wall_jump, moves, air_moves, air_moves_with_flags)
}
BEHAVIOURS: dict[str, Callable[..., Behaviour]] = {
    "guard": coroutine.guard,
    "guard_machine": machine.guard_machine,
    "guard_callbacks": callbacks.guard_callbacks,
    "impatient_guard": impatient.impatient_guard,
    "impatient_machine": impatient.impatient_machine,
    "impatient_callbacks": impatient.impatient_callbacks,
    **{
        each.__name__: each
        for each in (errand, sentry, prowler, dropping_timer, carrying_timer, waiting_timer)
    },
    **PLAYER_MOVES,
}
WALKS = BEHAVIOURS.keys() - PLAYER_MOVES.keys()
"""The names of the behaviours for a walker who follows a route."""
