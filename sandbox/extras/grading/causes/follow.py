"""Why an answer to `follow` failed. Each frame's k is measured, and compared with the usual wrong formulas."""

from collections.abc import Callable, Iterator, Sequence
from math import dist, exp
from typing import NamedTuple

from sandbox.extras.grading.cases import Attempt, is_near
from sandbox.motion.geometry import as_point, clamp

_SMALLEST_GAP = 1e-3
"""Within this many metres of the target, rounding hides k."""
_NEAR_THE_TARGET = 0.6
_SAME_K = 0.002
"""Two values of k are the same within this share. At 60 FPS, rate * dt is only 2% more than the right k."""


class Lerp(NamedTuple):
    """One frame behind a target that stands still."""

    dt: float
    rate: float
    gap: float
    k: float
    """The share of the gap that the dragon closed."""
    first_dt: float

    @property
    def right_k(self) -> float:
        return 1 - exp(-self.rate * self.dt)

    @property
    def is_right(self) -> bool:
        return is_near(self.k, self.right_k, _SAME_K)


def diagnose(failed: Attempt, attempts: Sequence[Attempt]) -> str:
    if all(attempt.never_moves for attempt in attempts):
        return "The dragon never moves. Is body.position assigned, with a k above 0?"
    lerps = [lerp for attempt in attempts for lerp in _lerps(attempt)]
    return _wrong_place(failed, attempts[0]) or _wrong_formula(lerps) or _limited(lerps)


def _lerps(attempt: Attempt) -> Iterator[Lerp]:
    scene = attempt.expected.scene
    route = scene.walker["hero"].route
    if len(route) > 1:
        return
    gaps = [complex(*route[0].at) - complex(*position) for position in attempt.positions]
    lengths = attempt.frame_lengths
    for dt, before, after in zip(lengths, gaps, gaps[1:], strict=False):
        if abs(before) > _SMALLEST_GAP:
            k = 1 - (after / before).real
            yield Lerp(dt, scene.pet["dragon"].spring.rate, abs(before), k, lengths[0])


def _wrong_place(failed: Attempt, own: Attempt) -> str:
    """Return the cause, if the dragon flies as it should but between the wrong places."""
    heights = {y for _, y in failed.positions[1:]}
    right_heights = {y for _, y in failed.expected.positions}
    x_is_right = abs(failed.positions[-1][0] - failed.expected.positions[-1][0]) < _NEAR_THE_TARGET
    if x_is_right and len(heights) == 1 and len(right_heights) > 1:
        return "Its y never changes. Does it follow in x only?"

    route = failed.expected.scene.walker["hero"].route
    start = complex(*failed.positions[0])
    target = complex(*route[0].at)
    own_start = complex(*own.positions[0])
    own_target = complex(*own.expected.scene.walker["hero"].route[0].at)
    if len(route) > 1 and _flies(failed, start, target):
        return "It flies to where the target was at first. Is body.target read in each frame?"
    if _flies(failed, start, own_target) or _flies(failed, own_start, own_target):
        return "It flies to the target of your own scene. Use body.target."
    if _flies(failed, own_start, target):
        return "It flies from the start of your own scene. Use body.position."
    return ""


def _flies(attempt: Attempt, start: complex, target: complex) -> bool:
    rate = attempt.expected.scene.pet["dragon"].spring.rate
    path = [as_point(target + (start - target) * exp(-rate * time)) for time in attempt.expected.times]
    return max(map(dist, attempt.positions[1:], path[1:])) < _SMALLEST_GAP


def _wrong_formula(lerps: list[Lerp]) -> str:
    """Return the cause, if one wrong formula gives the k of every frame."""
    own = lerps[0]
    own_left = clamp(1 - own.k, 0, 1)
    formulas: dict[str, Callable[[Lerp], float]] = {
        "k is the share that is left, and should be the share that is closed.": lambda at: 1 - at.right_k,
        "The dragon flies away. The exponent needs a minus sign.": lambda at: 1 - exp(at.rate * at.dt),
        "The dragon flies away. Are the gap's two ends swapped, or k's sign?": lambda at: -at.right_k,
        "k is the same in every frame. Work it out from dt.": lambda at: own.k,
        "k follows body.rate, but not dt.": lambda at: 1 - own_left ** (at.rate / own.rate),
        "k follows dt, but not body.rate. Is the rate hard-coded?": lambda at: (
            1 - own_left ** (at.dt / own.dt)
        ),
        "k suits the first frame. Work it out again in each.": lambda at: 1 - exp(-at.rate * at.first_dt),
        "k is body.rate * dt, which is only near the truth in short frames.": lambda at: at.rate * at.dt,
        "k is in proportion to dt, so two short frames don't make one long one.": lambda at: (
            own.k * at.dt / own.dt
        ),
        "dt is divided by body.rate, and should be multiplied by it.": lambda at: 1 - exp(-at.dt / at.rate),
        "The power's base is 2, and body.rate is for a base of e.": lambda at: 1 - 2 ** (-at.rate * at.dt),
        "k is right, but is then multiplied by dt again.": lambda at: at.right_k * at.dt,
    }
    for cause, formula in formulas.items():
        if all(_has_k(lerp, formula) for lerp in lerps):
            return cause
    return ""


def _has_k(lerp: Lerp, formula: Callable[[Lerp], float]) -> bool:
    k = formula(lerp)
    return is_near(lerp.k, k, _SAME_K) or is_near(lerp.k, min(k, 1), _SAME_K)  # many answers clamp k to 1


def _limited(lerps: list[Lerp]) -> str:
    """Return the cause, if k is right up to some limit and wrong beyond it."""
    right = [lerp for lerp in lerps if lerp.is_right]
    wrong = [lerp for lerp in lerps if not lerp.is_right]
    if not (right and wrong):
        return ""
    if all(lerp.gap < _NEAR_THE_TARGET and round(lerp.k, 6) in (0, 1) for lerp in wrong):
        return "It stops, or snaps to the target, once it is near. The formula needs no such rule."
    if any(lerp.k > lerp.right_k for lerp in wrong):
        return ""
    limits: dict[str, Callable[[Lerp], float]] = {
        "k": lambda at: at.k,
        "dt": lambda at: (1 - at.k) ** (1 / at.rate),
        "the step": lambda at: at.k * at.gap,
        "the speed": lambda at: at.k * at.gap / at.dt,
    }
    for name, measure in limits.items():
        if all(is_near(measure(lerp), measure(wrong[0]), _SAME_K) for lerp in wrong):
            return f"Is {name} clamped? The formula needs no limit."
    return ""
