"""Why an answer to `braking` failed. His rates and his top speed are measured, and compared with his settings."""

from collections.abc import Sequence
from math import dist

from sandbox.extras.grading.cases import Attempt, is_near

_SHORT_FRAME = 0.01
"""Rates are measured only in frames under this many seconds. A right answer is rough in longer ones."""
_SAME_RATE = 0.06
_A_CRAWL = 0.6
"""In metres a second. Many answers keep some such speed to the end, so as not to stall."""
_ON_THE_SPOT = 0.02
_FIRST_FRAMES = 3
"""He is still speeding up after this many frames, even at 10 FPS."""


class Walk:
    """An attempt's speed in each frame, for as long as he moves."""

    def __init__(self, attempt: Attempt) -> None:
        self.hero = attempt.expected.scene.walker["hero"]
        self.dt = attempt.frame_lengths[0]
        self.left = [dist(position, self.hero.route[-1].at) for position in attempt.positions]
        self.speeds = [step / self.dt for step in _steps(attempt)]
        self.has_stopped = self.speeds[-1] == 0
        while self.speeds and self.speeds[-1] == 0:
            self.speeds.pop()
        del self.speeds[-1:]  # the spot may have cut that step short
        self.peak = max(self.speeds, default=0.0)

    def last_frame_at(self, share: float) -> int:
        """Return the last frame in which he has at least that share of his peak speed."""
        return max(frame for frame, speed in enumerate(self.speeds) if speed >= share * self.peak)

    def braking_between(self, high: float, low: float) -> float | None:
        """Return his deceleration between two shares of his peak speed, or None if he skips them."""
        first = self.last_frame_at(high)
        last = self.last_frame_at(low)
        if first == last:
            return None
        return (self.speeds[first] - self.speeds[last]) / ((last - first) * self.dt)


def diagnose(failed: Attempt, attempts: Sequence[Attempt]) -> str:
    own = attempts[0]
    if _never_gets_going(failed):
        return _why_he_stands(failed, own) or _wrong_dt(failed, own)
    return _wrong_dt(failed, own) or _wrong_rates(failed, attempts) or _wrong_end(Walk(failed))


def _wrong_dt(failed: Attempt, own: Attempt) -> str:
    if is_near(max(_steps(own)), own.expected.scene.walker["hero"].top_speed):
        return "He moves by his whole speed in each frame. body.advance takes a distance: speed * dt."
    dt = failed.frame_lengths[0]
    own_dt = own.frame_lengths[0]
    is_even = is_near(failed.expected.longest_frame, min(failed.frame_lengths))
    if dt == own_dt or not is_even:
        return ""
    first_steps = sum(_steps(failed)[:_FIRST_FRAMES])
    own_first_steps = sum(_steps(own)[:_FIRST_FRAMES])
    if is_near(first_steps, own_first_steps):
        return "He takes the same steps as at 60 FPS. Is a constant used in place of dt?"
    # Under a steady acceleration, the first frames cover a distance that goes with the square of dt.
    if dt > own_dt and first_steps < own_first_steps * (dt / own_dt) ** 2 / 2:
        return "His first steps are too short for such long frames. Is dt clamped?"
    return ""


def _wrong_rates(failed: Attempt, attempts: Sequence[Attempt]) -> str:
    """Return the cause that shows when the walker of the failed case is run in short frames."""
    hero = failed.expected.scene.walker["hero"]
    for attempt in attempts:
        has_same_walker = attempt.expected.scene.walker["hero"] == hero
        if has_same_walker and attempt.expected.longest_frame < _SHORT_FRAME and Walk(attempt).peak:
            walk = Walk(attempt)
            return _wrong_start(walk) or _wrong_top_speed(walk) or _wrong_braking(walk) or _wrong_end(walk)
    return ""


def _steps(attempt: Attempt) -> list[float]:
    return [dist(here, there) for here, there in zip(attempt.positions, attempt.positions[1:], strict=False)]


def _never_gets_going(attempt: Attempt) -> bool:
    return max(_steps(attempt)) < _A_CRAWL * attempt.expected.longest_frame


def _why_he_stands(failed: Attempt, own: Attempt) -> str:
    hero = failed.expected.scene.walker["hero"]
    length = dist(hero.route[0].at, hero.route[-1].at)
    if not _never_gets_going(own) and length < hero.top_speed**2 / (2 * hero.brake):
        return "He brakes before he has set off. The room to stop must come from the speed that he has."
    return ""


def _wrong_start(walk: Walk) -> str:
    if len(walk.speeds) < 3:
        return ""
    first, second, third = walk.speeds[:3]
    if first > walk.peak / 2:
        return f"He is at {first:.2f} m/s in his first frame. He should speed up by body.accel * dt in each."
    accel = (third - second) / walk.dt
    if not is_near(accel, walk.hero.accel, _SAME_RATE):
        return f"He speeds up at {accel:.3g} m/s², and body.accel is {walk.hero.accel:g}."
    return ""


def _wrong_top_speed(walk: Walk) -> str:
    top_speed = walk.hero.top_speed
    cruise = sum(is_near(speed, walk.peak, 1e-6) for speed in walk.speeds) * walk.dt
    if is_near(walk.peak, top_speed) or (walk.peak < top_speed and cruise < 0.1):
        return ""
    return f"His speed goes up to {walk.peak:.2f} m/s, and body.top_speed is {top_speed:g}."


def _wrong_braking(walk: Walk) -> str:
    hero = walk.hero
    begins = walk.last_frame_at(0.999)
    room = walk.left[begins]
    if begins == len(walk.speeds) - 1 and walk.left[-1] <= _ON_THE_SPOT:
        return (
            "He never slows down. His speed may be at most the one from which he can just stop in body.left."
        )

    early = walk.braking_between(0.99, 0.9)
    late = walk.braking_between(0.5, 0.3)
    if early is None:
        return f"His speed drops at once, {room:.2f} m before the spot. It should fall by body.brake * dt."
    if late is not None and _speed_follows_distance(walk):
        return "His speed is in proportion to body.left. At a steady rate of braking, its square is."
    if late is not None and not is_near(late, early, 2 * _SAME_RATE):
        return ""
    if not is_near(early, hero.brake, _SAME_RATE):
        return f"He brakes at {early:.2g} m/s², and body.brake is {hero.brake:g}."

    needed = walk.peak**2 / (2 * hero.brake)
    if not is_near(room, needed, _SAME_RATE):
        return (
            f"He starts to brake {room:.2f} m before the spot, and from that speed he needs {needed:.2f} m."
        )
    return ""


def _speed_follows_distance(walk: Walk) -> bool:
    fast = walk.last_frame_at(0.8)
    slow = walk.last_frame_at(0.4)
    return is_near(walk.speeds[slow] * walk.left[fast], walk.speeds[fast] * walk.left[slow], _SAME_RATE)


def _wrong_end(walk: Walk) -> str:
    short = walk.left[-1]
    if walk.has_stopped and short > _ON_THE_SPOT:
        return "Does the loop end, or his speed reach 0, before body.left does?"
    last_speeds = walk.speeds[-5:]
    if walk.has_stopped and len(last_speeds) > 1 and is_near(last_speeds[0], last_speeds[-1], 1e-6):
        return f"He brakes only down to {last_speeds[-1]:.2f} m/s. Does his speed have a lower limit?"
    return ""
