"""The exercise `guard`: a coroutine that a signal interrupts."""

from collections.abc import Sequence

from sandbox.extras.grading.cases import Attempt, Case, Exercise, Expected, gaps
from sandbox.extras.grading.causes.guard import Guard, diagnose
from sandbox.motion.geometry import Point

WITHIN = 0.05

_FIRST = 2.0, (6.0, 1.0)
_CASES = (
    Case("It is wrong before any noise", {"seconds": 9}),
    Case("It is wrong after one noise", {}, [_FIRST]),
    Case("It is right for one noise but not for one at another time and place", {}, [(4.37, (-3.0, 0.0))]),
    Case(
        "It is right on the scene's own route but not on another",
        {"walker.guard.route": [[2, 1], [-4, 2], [-1, -5]], "walker.guard.top_speed": 3.4},
        [(1.21, (0.0, 0.0))],
    ),
    Case(
        "It is right for one noise but not for a second, after he is back on patrol",
        {"seconds": 22},
        [_FIRST, (12.0, (-2.0, 5.0))],
    ),
    Case("It is right until a new noise comes while he walks to the first", {}, [_FIRST, (3.8, (1.0, 6.0))]),
    Case("It is right until a new noise comes in his wait of 1 s", {}, [_FIRST, (2.6, (1.0, 6.0))]),
    Case("It is right until a new noise comes in his wait of 2 s", {}, [_FIRST, (6.0, (1.0, 6.0))]),
    Case(
        "It is right for two noises in a row but not for four",
        {"seconds": 20},
        [_FIRST, (3.5, (1.0, 6.0)), (5.2, (-4.0, 2.0)), (7.1, (5.0, -3.0))],
    ),
    Case("It is right at 60 FPS but not at 5", {"fps": 5}, [(2.03, (6.0, 1.0))]),
)


def _judge(expected: Expected, positions: list[Point]) -> str | None:
    for time, gap, doing in zip(expected.times, gaps(expected, positions), expected.doing, strict=True):
        if gap > WITHIN:
            return f"at {time:.2f} s he is in the wrong place, when he should be {doing}"
    return None


def _diagnose(failed: Attempt, _: Sequence[Attempt]) -> str:
    return diagnose(failed, GUARD)


GUARD = Exercise(
    "guard",
    "guard",
    None,
    ("wait", "race", "all_of", "until", "Signal"),
    _CASES,
    _judge,
    _diagnose,
    {"walker.guard.behaviour": None},
    Guard().keep_watch,
)
