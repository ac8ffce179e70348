"""Why an answer to `guard` failed. Guards with the usual mistakes are run, to find one who moves as the answer does."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from sandbox.coroutines import Behaviour, race, wait
from sandbox.extras.grading.cases import Attempt, Case, Exercise, gaps
from sandbox.motion.geometry import Point
from sandbox.scripts.verbs import Me

_SAME_PLACE = 1e-3
_USUAL_WAITS = (0, 0.5, 1, 2, 3)
_FRAMES_LATE = 3
"""A guard who counts frames loses up to one in each wait, and may lose one more in hearing the noise."""


class Guard(NamedTuple):
    """The guard of the task. Each setting but the default is a mistake."""

    first_wait: float = 1
    last_wait: float = 2
    route: Sequence[Point] | None = None
    loops: bool = True
    walks: bool = True
    turns: bool = False
    goes_home: bool = False
    patrols_again: bool = True
    waits_again: bool = True
    starts_again: bool = True

    def keep_watch(self, me: Me) -> Behaviour:
        story = self._patrol(me)
        is_on_patrol = True
        while True:
            _, place = yield race(story, me.signal("noise"))
            if place and (is_on_patrol or self.starts_again):
                story = self._look_into(me, place, pauses=is_on_patrol or self.waits_again)
                is_on_patrol = False
            else:
                story = self._patrol(me) if self.patrols_again else _stand()
                is_on_patrol = True

    def _patrol(self, me: Me) -> Behaviour:
        yield _step(me, "on patrol", me.follow_route(self.route, loop=self.loops))

    def _look_into(self, me: Me, place: Point, pauses: bool) -> Behaviour:
        if pauses and self.first_wait:
            yield _step(me, "waiting for 1 s after the noise", wait(self.first_wait))
        if self.turns:
            yield me.turn_to(place)
        if self.walks:
            yield _step(me, "walking to the noise", me.walk_to(place))
        yield _step(me, "waiting for 2 s at the place of the noise", wait(self.last_wait))
        if self.goes_home:
            yield me.walk_to(me.route[0])


def _step(me: Me, doing: str, until: object) -> Behaviour:
    me.say(doing, math.inf)
    yield until


def _stand() -> Behaviour:
    yield wait(math.inf)


class Suspect(NamedTuple):
    """A mistake, as a guard who has it or as the noises that he acts on."""

    cause: str
    case: Case
    guard: Guard = Guard()


def diagnose(failed: Attempt, exercise: Exercise) -> str:
    if failed.never_moves:
        return "He never moves. Does he start with me.follow_route(loop=True), or race it with the noise?"
    for suspect in (*_mishearing(failed, exercise), *_misbehaving(failed.case, exercise)):
        motion = exercise.expected(suspect.case, suspect.guard.keep_watch)
        if max(gaps(motion, failed.positions)) < _SAME_PLACE:
            return suspect.cause
    top_speed = failed.expected.scene.walker["guard"].top_speed
    if (
        max(gaps(failed.expected, failed.positions))
        < _FRAMES_LATE * failed.expected.longest_frame * top_speed
    ):
        return (
            "He is only a frame or two out. Does he count frames? wait(seconds) ends on time, between them."
        )
    return ""


def _mishearing(failed: Attempt, exercise: Exercise) -> Iterator[Suspect]:
    """Yield guards who miss a noise, or who take it for one at another place."""
    case = failed.case
    noises = list(case.noises)
    for number, (time, _) in enumerate(noises):
        frame = max(n for n, each in enumerate(failed.expected.times) if each < time)
        doing = failed.expected.doing[frame]
        cause = (
            f"He doesn't hear the noise at {time:g} s, when he is {doing}. Is that in a race with the noise?"
        )
        yield Suspect(cause, case._replace(noises=noises[:number] + noises[number + 1 :]))
        yield Suspect(cause, case._replace(noises=noises[:number]))
    if not noises:
        return

    _, first_place = noises[0]
    _, own_place = exercise.cases[1].noises[0]
    stale = "He hears the new noise, but goes to the place of the old one. Is the race's value kept?"
    yield Suspect(stale, case._replace(noises=[(time, first_place) for time, _ in noises]))
    fixed = "He goes to the place of the noise in your own scene. Use the signal's value."
    yield Suspect(fixed, case._replace(noises=[(time, own_place) for time, _ in noises]))


def _misbehaving(case: Case, exercise: Exercise) -> Iterator[Suspect]:
    own_route = [point.at for point in exercise.own_scene.walker["guard"].route]
    guards = {
        "He stays at the place of the noise, and doesn't go back on patrol.": Guard(patrols_again=False),
        "He walks his route only once. Does the patrol have loop=True?": Guard(
            loops=False, patrols_again=False
        ),
        "He stops at the end of his route. Does the patrol have loop=True?": Guard(loops=False),
        "He patrols the route of your own scene. Is it hard-coded?": Guard(route=own_route),
        "He never walks to the noise. Is me.walk_to yielded?": Guard(walks=False),
        "He turns to the noise before he walks, which delays him.": Guard(turns=True),
        "He walks to the start of his route first, and should patrol straight away.": Guard(goes_home=True),
        "After a new noise he sets off at once, and should wait for 1 s again.": Guard(waits_again=False),
        "A new noise sends him back on patrol, and should start him at 1 again.": Guard(starts_again=False),
    }
    for cause, guard in guards.items():
        yield Suspect(cause, case, guard)
    for first, last in product(_USUAL_WAITS, repeat=2):
        cause = (
            f"He waits for {first:g} s before the walk and {last:g} s after it, and should for 1 s and 2 s."
        )
        yield Suspect(cause, case, Guard(first, last))
