"""Why an answer to `jump` failed. His take-off speed and his gravity are measured, and compared with his settings."""

import math
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from sandbox.extras.grading.cases import Attempt, Expected, is_near

_OFF_THE_FLOOR = 1e-4
_LOWEST_JUMP = 0.05
"""Anything lower is only a tremor on the floor."""
_EVEN_CASES = 3
"""The first cases differ only in their frame rate."""
_SAME = 0.005
"""Per-frame code traces its parabola exactly, so what is measured is this near to what the code has."""


class SeenFlight:
    """One spell in the air, from the last frame on the floor. The landing's frame is left out, as it is cut short."""

    def __init__(self, times: list[float], heights: list[float]) -> None:
        self.times = times
        self.heights = heights
        self.lengths = [end - start for start, end in pairwise(times)]
        rises = [after - before for before, after in pairwise(heights)]
        self.speeds = [rise / dt for rise, dt in zip(rises, self.lengths, strict=True)]
        """His average upward speed in each frame."""
        middles = [(start + end) / 2 for start, end in pairwise(times)]
        self.gravities = [
            (before - after) / (later - time)
            for (time, before), (later, after) in pairwise(zip(middles, self.speeds, strict=True))
        ]
        """His downward acceleration from each frame to the next."""

    @property
    def take_off_speed(self) -> float:
        """The speed at which his parabola starts. The first frame is not used, as some answers treat it differently."""
        return self.speeds[1] + self.gravities[1] * (self.lengths[0] + self.lengths[1] / 2)


class Jump(NamedTuple):
    """The settings of a case."""

    speed: float
    gravity: float

    @classmethod
    def of(cls, attempt: Attempt) -> "Jump":
        hero = attempt.expected.scene.walker["hero"]
        return cls(hero.jump_speed(button_down=True), hero.gravity.rising)


def floor_ends_at(expected: Expected) -> float:
    """Return the time at which a case takes the floor away, or infinity."""
    return min((cue.at or 0.0 for cue in expected.scene.cue if cue.open), default=math.inf)


def diagnose(failed: Attempt, attempts: Sequence[Attempt]) -> str:
    flights = _flights(failed)
    has_fallen = failed.positions[-1][1] > 0
    if floor_ends_at(failed.expected) < math.inf and has_fallen:
        return "His downward speed lasts, or grows, while he stands. Set it to 0 on the floor."
    cause = _wrong_button(failed, flights)
    if cause or not flights or len(flights[0].gravities) < 2:
        return cause
    right = Jump.of(failed)
    own = Jump.of(attempts[0])
    return (
        _wrong_clock(flights[0], right)
        or _wrong_gravity(flights[0], right, own)
        or _wrong_average(attempts)
        or _wrong_take_off(flights[0], right, own)
        or _wrong_later_jump(flights)
    )


def _flights(attempt: Attempt) -> list[SeenFlight]:
    floor = attempt.expected.scene.walker["hero"].route[0].at[1]
    heights = [floor - y for _, y in attempt.positions]
    flights = []
    for in_air, spell in groupby(range(1, len(heights)), lambda frame: heights[frame] > _OFF_THE_FLOOR):
        frames = list(spell)
        if in_air and max(heights[frame] for frame in frames) > _LOWEST_JUMP:
            span = slice(frames[0] - 1, frames[-1] + 1)
            flights.append(SeenFlight(attempt.expected.times[span], heights[span]))
    return flights


def _wrong_button(failed: Attempt, flights: list[SeenFlight]) -> str:
    """Return the cause, if he jumps at the wrong moments."""
    cues = failed.expected.scene.cue
    presses = [cue.at or 0.0 for cue in cues if cue.jump]
    releases = [cue.at or 0.0 for cue in cues if cue.jump is False]
    is_a_tap = not any(presses[0] <= time < releases[0] for time in failed.expected.times)
    if is_a_tap and flights:
        return "Does letting go of the button cut his jump short?"
    if is_a_tap:
        return "Does he need body.jump_held? That misses such a tap, and body.jump_pressed doesn't."
    if not flights:
        return ""
    if flights[0].times[0] < presses[0] - failed.expected.longest_frame:
        return "He leaves the floor before the button is pressed."
    if len(flights) > len(presses) and flights[1].times[0] < releases[0]:
        return "He jumps again while the button is held. Use body.jump_pressed, and not body.jump_held."

    flight = flights[0]
    if len(flight.speeds) > 3 and is_near(flight.speeds[3], flight.speeds[0], _SAME):
        return (
            "He rises at a steady speed. Is his velocity set afresh in each frame, or is gravity never added?"
        )
    is_pressed_in_air = len(presses) > 1 and presses[1] < flight.times[-1]
    if is_pressed_in_air and min(flight.gravities, default=0) < 0:
        return "He jumps in mid-air. Does he jump only when body.on_floor?"
    return ""


def _wrong_clock(flight: SeenFlight, right: Jump) -> str:
    """Return the cause, if he rises on the true arc, but his frames count for the wrong lengths of time."""
    ages = []
    for height, higher in pairwise(flight.heights):
        squared_speed = right.speed**2 - 2 * right.gravity * height
        if higher <= height or squared_speed < 0:
            break
        ages.append((right.speed - math.sqrt(squared_speed)) / right.gravity)
    counted = [later - age for age, later in pairwise(ages)]
    wrong = [each for each, dt in zip(counted, flight.lengths, strict=False) if not is_near(each, dt, _SAME)]
    if len(counted) < 2 or not wrong or not all(is_near(each, wrong[0], _SAME) for each in wrong):
        return ""
    if len(wrong) == 1 and not is_near(counted[0], flight.lengths[0], 1e-6):
        return ""
    return (
        f"A frame counts as {wrong[0]:.3g} s, whatever its length. Is dt clamped, or replaced by a constant?"
    )


def _wrong_gravity(flight: SeenFlight, right: Jump, own: Jump) -> str:
    gravity = flight.gravities[1]
    if not _is_parabola(flight, gravity):
        return _wrong_fall(flight, right)
    if is_near(gravity, right.gravity, _SAME):
        return ""
    if is_near(gravity * flight.lengths[0], right.gravity, _SAME):
        return "He moves by his whole velocity in each frame. Is it multiplied by dt?"
    cause = f"His gravity is {gravity:.4g} m/s², and body.gravity is {right.gravity:.4g}."
    if is_near(gravity, own.gravity, _SAME):
        cause += " Is it hard-coded?"
    return cause


def _wrong_average(attempts: Sequence[Attempt]) -> str:
    """Moving at the wrong velocity in each frame looks like a take-off whose speed changes with the frame rate."""
    own = Jump.of(attempts[0])
    speeds = []
    for attempt in attempts[:_EVEN_CASES]:
        flights = _flights(attempt)
        if flights and _is_parabola(flights[0], own.gravity):
            speeds.append(flights[0].take_off_speed)
    if not speeds or is_near(min(speeds), max(speeds), _SAME):
        return ""
    return "In a frame he should move by the average of his velocities at its start and at its end, times dt."


def _is_parabola(flight: SeenFlight, gravity: float) -> bool:
    return len(flight.gravities) > 1 and all(is_near(each, gravity, _SAME) for each in flight.gravities[1:])


def _wrong_take_off(flight: SeenFlight, right: Jump, own: Jump) -> str:
    speed = flight.take_off_speed
    if not _is_parabola(flight, right.gravity) or is_near(speed, right.speed, _SAME):
        return ""
    cause = f"He takes off at {speed:.3g} m/s, and body.jump_speed is {right.speed:.3g}."
    if is_near(speed, own.speed, _SAME):
        cause += " Is it hard-coded?"
    return cause


def _wrong_fall(flight: SeenFlight, right: Jump) -> str:
    rising = flight.gravities[0]
    falling = flight.gravities[-1]
    if not is_near(rising, right.gravity, _SAME) or is_near(falling, right.gravity, _SAME):
        return ""
    if abs(falling) < _SAME * right.gravity:
        return "He falls at a steady speed in the end. Is his speed limited?"
    if is_near(flight.gravities[-2], falling, _SAME):
        return f"He falls under {falling:.4g} m/s², and body.gravity is {right.gravity:.4g}."
    return ""


def _wrong_later_jump(flights: list[SeenFlight]) -> str:
    first = flights[0].speeds[0]
    if any(not is_near(flight.speeds[0], first, _SAME) for flight in flights):
        return "His jumps differ from each other. Is something left over from the one before?"
    return ""
