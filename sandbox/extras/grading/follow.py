"""The exercise `follow`: a lerp that is the same at every frame rate."""

from sandbox.extras.grading.cases import Case, Exercise, Expected, gaps
from sandbox.extras.grading.causes.follow import diagnose
from sandbox.lanes.units import length_text
from sandbox.motion.geometry import Point
from sandbox.scene.rates import Rate
from sandbox.world.declarations import Input

WITHIN = 0.01

_ROUTE = "walker.hero.route"
_START = "pet.dragon.start"
_TIME = "pet.dragon.time"
_CASES = (
    Case("It is wrong at 60 FPS", {}),
    Case("It is right at 60 FPS but not at 12", {"fps": 12}),
    Case("It is right at 60 FPS but not at 500", {"fps": 500}),
    Case("It is right in even frames but not in uneven ones", {"fps": "jitter"}),
    Case("It is right at time = 1.5 but not at 0.4", {_TIME: 0.4}),
    Case(
        "It is right for the scene's own start and target but not for others",
        {_ROUTE: [[-23, 0]], _START: [4, 0]},
    ),
    Case("It is right along x but not along y", {_ROUTE: [[3, -8]], _START: [1, 2]}),
    Case(
        "It is right in short frames but not in long ones",
        {"fps": Rate("stalls", (0.02, 1, 0.05, 0.3)), _TIME: 3, "seconds": 3},
    ),
    Case(
        "It is right while the target stands still but not when it moves",
        {_ROUTE: [[2, 1], [8, 1], [8, -5]], _TIME: 0.9, "fps": 120, "seconds": 4},
    ),
    Case(
        "It is right for each change alone but not for a quick dragon, far away, at 7 FPS",
        {_ROUTE: [[-40, 55]], _START: [9, -3], _TIME: 0.23, "fps": 7},
    ),
)


def _judge(expected: Expected, positions: list[Point]) -> str | None:
    hero = expected.scene.walker["hero"]
    # A per-frame model can't know where the target was during the frame.
    travel = hero.top_speed * expected.longest_frame if len(hero.route) > 1 else 0
    gap, time = max(zip(gaps(expected, positions), expected.times, strict=True))
    return (
        f"at {time:.2f} s the dragon is {length_text(gap)} from where it should be"
        if gap > WITHIN + travel
        else None
    )


FOLLOW = Exercise(
    "follow",
    "dragon",
    Input.TARGET,
    ("follow_model", "slider"),
    _CASES,
    _judge,
    diagnose,
    {"pet.dragon.model": "spring"},
)
