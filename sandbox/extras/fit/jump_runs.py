"""The test runs that show how a player's model jumps."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sandbox.extras.fit.jumps import Leap
from sandbox.extras.fit.samples import Numbers, Settings
from sandbox.extras.fit.trials import Observed, Sliced, Trial, on_frames, on_open_ground
from sandbox.motion.barriers import SKIN
from sandbox.scene.takes import Push

_PRESS = 0.3
_LONGEST_JUMP = 4.0
_LONGEST_GRACE = 0.5
_FALL_SECONDS = 2.0
_LEAST = 0.001
"""The least value that a jump's setting may have."""
OFF_THE_FLOOR = 10 * SKIN


class JumpsSeen(NamedTuple):
    leaps: list[Leap]
    """His jumps, the full one first. There are none if he never jumps."""
    settings: Settings
    """The settings that are measured, and not searched for."""
    fall_depth: float
    """How far he falls in `fall_seconds`. It is 0 if his code has a floor of its own, or no gravity."""
    fall_seconds: float = _FALL_SECONDS
    air_seconds: float = 0.0
    jumps_in_the_air: bool = False

    @property
    def height(self) -> float:
        return float(self.leaps[0].heights.max())


def try_jumps(trial: Trial, watch: Callable[[Trial], Sliced[Observed]]) -> Sliced[JumpsSeen]:
    """Measure a player's jumps and falls. `watch` runs each trial that an answer must reproduce."""
    stepped = trial.at_each_step()
    press = next(iter(on_frames(stepped, [Push(_PRESS, 0j)]))).time
    fall_times, fall_heights = yield from _heights(stepped, [Push(_FALL_SECONDS, 0j)], floor_goes=0)
    fall_depth = float(-fall_heights[-1])
    if fall_depth < OFF_THE_FLOOR:
        fall_depth = 0.0
    times, heights = yield from _heights(stepped, [Push(press, 0j, True), Push(press + _LONGEST_JUMP, 0j)])
    if heights.max() < OFF_THE_FLOOR:
        return JumpsSeen([], _without_a_jump(fall_times, fall_heights), fall_depth)
    landing = _landing(heights)
    frame = times[-1] / (len(times) - 1)
    top = times[heights[:landing].argmax()] - press
    air = times[landing] - press
    full = (top + air) / 2
    period = air + 0.6

    # He jumps on the spot with ever shorter presses. Then he steers in the air, and last he presses twice.
    holds = [full, 0.7 * top, 0.4 * top, 0.2 * top, frame]
    scripts = [[Push(0, 0j, True), Push(max(hold, frame), 0j)] for hold in holds]
    scripts += [
        [Push(0, 0j, True), Push(0.2 * top, 1, True), Push(full, 1)],
        [Push(0, 1, True), Push(0.3 * top, -1, True), Push(full, -1)],
        [Push(0, -1, True), Push(0.3 * top, 0j, True), Push(full, 0j)],
        [Push(0, 0j, True), Push(top, 0j), Push(top + frame, 0j, True), Push(top + 3 * frame, 0j)],
    ]
    pushes = [
        each._replace(time=press + n * period + each.time) for n, one in enumerate(scripts) for each in one
    ]
    pushes = [*on_frames(stepped, [*pushes, Push(press + (len(scripts) + 1) * period, 0j)])]
    seen = yield from watch(on_open_ground(trial, pushes))
    leaps = [_leap(seen, pushes[2 * n].time, pushes[2 * n + 1].time, period, True) for n in range(len(holds))]

    drop = [Push(press, 0j, True), Push(press + top + max(3.5 * top, _FALL_SECONDS), 0j, True)]
    if fall_depth:
        seen = yield from watch(on_open_ground(trial, drop, floor_goes=press + top))
        leaps.append(_leap(seen, press, np.inf, np.inf, False))

    def after_the_edge(frames: int) -> Sliced[bool]:
        late = press + frames * frame
        _, heights = yield from _heights(
            stepped, [Push(late, 0j, True), Push(late + 4 * frame, 0j)], press + frame / 2
        )
        return bool((np.diff(heights) > OFF_THE_FLOOR).any())

    first = [Push(press, 0j, True), Push(press + top + frame, 0j)]
    times, heights = yield from _heights(stepped, [*first, Push(press + 2 * air, 0j)])
    lands = times[landing := _landing(heights)]

    def before_landing(frames: int) -> Sliced[bool]:
        early = lands - frames * frame
        tap = [Push(early, 0j, True), Push(early + frame, 0j), Push(lands + 5 * frame, 0j)]
        _, heights = yield from _heights(stepped, [*first, *tap])
        return bool((heights[landing:] > OFF_THE_FLOOR).any())

    coyote = yield from _most(after_the_edge, round(_LONGEST_GRACE / frame) if fall_depth else 0)
    buffer = yield from _most(before_landing, round(min(lands - press - top, _LONGEST_GRACE) / frame) - 2)
    seconds = (round(float(each * frame), 3) for each in (coyote, buffer))
    timings = dict(zip(("coyote_time", "jump_buffer"), seconds, strict=True))
    second_press = (press + top + lands) / 2  # halfway through his fall
    again = [Push(second_press, 0j, True), Push(second_press + 3 * frame, 0j)]
    times, heights = yield from _heights(stepped, [*first, *again])
    falling = heights[times > second_press]
    jumps_in_the_air = bool(falling.min() > OFF_THE_FLOOR and (np.diff(falling) > OFF_THE_FLOOR).any())
    return JumpsSeen(leaps, timings, fall_depth, air_seconds=float(air), jumps_in_the_air=jumps_in_the_air)


def _without_a_jump(times: Numbers, heights: Numbers) -> Settings:
    """Return the settings of a player who falls like this and never jumps.

    An exact player's gravity comes from his jump, so he gets one that is too small and too brief to see.
    """
    speeds = -np.diff(heights) / np.diff(times)
    gravity = (np.diff(speeds, prepend=0) / np.diff(times)).max()
    rising_gravity = 2 * _LEAST / _LEAST**2
    settings = {
        "jump_height": _LEAST,
        "jump_time": _LEAST,
        "fall_gravity": max(float(f"{gravity / rising_gravity:.4g}"), _LEAST),
    }
    if np.isclose(speeds[-1], speeds[-2]):
        settings["max_fall_speed"] = max(float(f"{speeds[-1]:.4g}"), _LEAST)
    return settings | {"coyote_time": 0.0, "jump_buffer": 0.0}


def _heights(
    trial: Trial, pushes: list[Push], floor_goes: float | None = None
) -> Sliced[tuple[Numbers, Numbers]]:
    times, _, positions = yield from on_open_ground(trial, pushes, floor_goes).watched()
    return times, positions[0].imag - positions.imag


def _landing(heights: Numbers) -> int:
    """Return the frame at which the player is first back on the floor, or else the last frame."""
    in_air = heights > OFF_THE_FLOOR
    return int(np.append(np.flatnonzero(in_air[:-1] & ~in_air[1:]) + 1, len(heights) - 1)[0])


def _leap(seen: Observed, press: float, release: float, seconds: float, lands: bool) -> Leap:
    rows = (seen.times >= press - 1e-9) & (seen.times < press + seconds - 0.1)
    heights = seen.positions[0].imag - seen.positions[rows].imag
    steps = np.abs(np.diff(heights, append=heights[-1]))
    # The speed of a long fall must not excuse an error on the way up.
    take_off = max(steps[: heights.argmax() + 1].max(), OFF_THE_FLOOR)
    allowed = np.maximum(np.maximum.accumulate(steps), take_off)
    return Leap(seen.times[rows] - press, heights, allowed, release - press, lands)


def _most(works: Callable[[int], Sliced[bool]], limit: int) -> Sliced[int]:
    """Return the greatest number of frames, up to `limit`, for which `works` says that a press still makes a jump."""
    low, high = 0, limit + 1
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if (yield from works(middle)) else (low, middle)
    return low
