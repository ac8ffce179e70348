"""The exercise `braking`: a walker who brakes in time."""

import math
from itertools import pairwise

from sandbox.extras.grading.cases import Case, Exercise, Expected, gaps
from sandbox.extras.grading.causes.braking import diagnose
from sandbox.lanes.units import length_text
from sandbox.motion.geometry import Point
from sandbox.world.declarations import Input

ON_THE_SPOT = 0.02
WITHIN = 0.1

_ROUTE = "walker.hero.route"
_BRAKE = "walker.hero.brake"
_CASES = (
    Case("It is wrong at 60 FPS", {"seconds": 5}),
    Case("It is near enough at 60 FPS but not at 1,000", {"fps": 1000}),
    Case("It is right at 60 FPS but not at 10", {"fps": 10, "seconds": 5}),
    Case("It is right in even frames but not in uneven ones", {"fps": "jitter", "seconds": 5}),
    Case(
        "It is right for the scene's own brake but not for brake = 1.7",
        {_BRAKE: 1.7, "fps": 240, "seconds": 6},
    ),
    Case(
        "It is right for the scene's own walker but not for top_speed = 6.5 and accel = 11",
        {"walker.hero.top_speed": 6.5, "walker.hero.accel": 11, "fps": 240},
    ),
    Case(
        "It is right on a walk of 10 m but not on one of 17 m",
        {_ROUTE: [[3, 2], [-5, 17]], "fps": 144, "seconds": 7},
    ),
    Case(
        "It is right on a long walk but not on one of 1.3 m",
        {_ROUTE: [[0, 0], [1.2, 0.5]], "fps": 500, "seconds": 2.5},
    ),
)


def _judge(expected: Expected, positions: list[Point]) -> str | None:
    hero = expected.scene.walker["hero"]
    end = positions[-1]
    # Right answers differ in whether they look before or after a step, so each may be two frames early or late.
    slack = 2 * hero.top_speed * expected.longest_frame
    short = math.dist(end, expected.positions[-1])
    if short > ON_THE_SPOT:
        return (
            f"{expected.times[-1]:g} s after he sets off, he is still {length_text(short)} short of the spot"
        )
    steps = [
        (math.dist(here, there) / (later - time), math.dist(here, end))
        for (time, here), (later, there) in pairwise(zip(expected.times, positions, strict=True))
    ]
    over, speed, left = max((speed**2 / (2 * hero.brake) - left, speed, left) for speed, left in steps)
    if over > ON_THE_SPOT + slack:
        return f"he stops from {speed:.2f} m/s in {left:.2f} m, and body.brake needs {left + over:.2f} m for that"
    gap, frame = max((gap, frame) for frame, gap in enumerate(gaps(expected, positions)))
    if gap > WITHIN + slack:
        behind = math.dist(positions[frame], end) > math.dist(expected.positions[frame], end)
        side = "behind" if behind else "ahead of"
        return f"at {expected.times[frame]:.2f} s he is {length_text(gap)} {side} where he should be"
    return None


BRAKING = Exercise(
    "braking",
    "hero",
    Input.ROUTE,
    ("walk_model", "slider"),
    _CASES,
    _judge,
    diagnose,
    {"walker.hero.model": "planned"},
)
