"""The exercise `jump`: a jump whose height doesn't depend on the frame rate."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from sandbox.extras.grading.cases import Case, Exercise, Expected
from sandbox.extras.grading.causes.jump import diagnose, floor_ends_at
from sandbox.motion.barriers import SKIN
from sandbox.motion.geometry import Point
from sandbox.scene.overrides import Data
from sandbox.scene.rates import Rate
from sandbox.world.declarations import Input

WITHIN = 0.02
LEEWAY = 0.02
"""Seconds by which the player may lead or trail the true arc, as he does in an answer with its own fixed step."""


def _jumps(
    fps: float | Rate,
    *presses: float,
    height: float = 1.5,
    rise: float = 0.4,
    floor: float = 0,
    button: Sequence[float] = (0, 1.5),
) -> Data:
    """Return the settings of a case. `button` has when it goes down and up in turn, in rises since each press."""
    cues = [
        {"at": press + share * rise, "steer": "hero", "jump": number % 2 == 0}
        for press in presses
        for number, share in enumerate(button)
    ]
    return {
        "fps": fps,
        "seconds": presses[-1] + 2 * rise + 1,
        "walker.hero.jump_height": height,
        "walker.hero.jump_time": rise,
        "walker.hero.route": [[0, floor]],
        "wall": [{"box": [-50, floor, 100, 1]}],
        "cue": [{"at": 0, "steer": "hero", "stick": [1, 0]}, *cues],
    }


_TRAPDOOR = {"floor": {"from": [-50, SKIN], "to": [50, SKIN], "closed": True}}
"""It is just below y = 0, since a player who is in a doorway passes through the door."""


def _with_trapdoor(settings: Data, opens: float) -> Data:
    """Return a case's settings with a closed door for a floor. It stands for a ledge, and needs no running."""
    return settings | {
        "seconds": opens + 0.6,
        "wall": [{"box": [-50, 30, 100, 1]}],
        "cue": [*settings["cue"], {"at": opens, "open": "floor"}],
    }


_CASES = (
    Case("It is wrong at 60 FPS", _jumps(60, 0.5)),
    Case("It is near enough at 60 FPS but not at 10", _jumps(10, 0.5)),
    Case("It is right at 60 FPS but not at 240", _jumps(240, 0.5)),
    Case(
        "It is right in even frames but not in uneven ones",
        _jumps(Rate("stalls", (0.01, 0.02, 0.01, 0.19)), 0.45),
    ),
    Case("It is right for a press at 0.5 s but not at 0.83 s", _jumps(60, 0.83)),
    Case("It is right at jump_height = 1.5 but not at 3.2", _jumps(60, 0.5, height=3.2)),
    Case("It is right at jump_time = 0.4 but not at 0.65", _jumps(60, 0.5, rise=0.65)),
    Case("It is right on a floor at y = 0 but not at y = 3", _jumps(60, 0.5, floor=3)),
    Case("It is right for one jump but not for three", _jumps(30, 0.3, 1.6, 4.1)),
    Case(
        "It is right until the button is pressed in the air",
        _jumps(60, 0.5, rise=0.6, button=(0, 1.1, 1.2, 1.3)),
    ),
    Case("It is right until the button is held through a landing", _jumps(60, 0.5, button=(0, 4))),
    Case(
        "It is right for a long press but not for a tap between two frames", _jumps(10, 0.52, button=(0, 0.1))
    ),
    Case("It is right until the floor ends", _with_trapdoor(_jumps(60, 0.5), opens=2), doors=_TRAPDOOR),
    Case("It is right at 10 FPS but not at 5", _jumps(5, 0.33, height=2.4, rise=0.7, floor=-2)),
)


def _judge(expected: Expected, positions: list[Point]) -> str | None:
    opens = floor_ends_at(expected)
    frames = bisect_left(expected.times, opens)
    on_the_floor = expected._replace(times=expected.times[:frames])
    return _judge_jumps(on_the_floor, positions[:frames]) or _judge_fall(expected, positions, opens)


def _judge_fall(expected: Expected, positions: list[Point], opens: float) -> str | None:
    hero = expected.scene.walker["hero"]
    for time, (_, y) in zip(expected.times, positions, strict=True):
        # A model may have added one frame's gravity by the time that it finds the floor gone.
        longest = time - opens + expected.longest_frame + LEEWAY
        if time > opens and y > hero.gravity.rising * longest**2 / 2 + WITHIN:
            from_rest = hero.gravity.rising * (time - opens) ** 2 / 2
            return f"{time - opens:.2f} s later he has fallen {y:.2f} m, and from rest it would be {from_rest:.2f} m"
    return None


def _judge_jumps(expected: Expected, positions: list[Point]) -> str | None:
    hero = expected.scene.walker["hero"]
    times = expected.times
    height = hero.jump_height
    rise = hero.jump_time
    heights = [hero.route[0].at[1] - y for _, y in positions]

    def arc(age: float) -> float:
        return float(max(height * (1 - (age / rise - 1) ** 2), 0))

    def worst(take_off: float, frames: range) -> tuple[float, int, float]:
        """Return the greatest distance from the arc that starts at `take_off`, its frame, and the arc's height."""
        misses = []
        for frame in frames:
            age = times[frame] - take_off
            early = age - LEEWAY
            late = age + LEEWAY
            lowest = min(arc(early), arc(late))
            highest = arc(min(max(rise, early), late))
            misses.append((max(lowest - heights[frame], heights[frame] - highest), frame, arc(age)))
        return max(misses)

    presses = [cue.at or 0 for cue in expected.scene.cue if cue.jump]
    presses = [press for before, press in pairwise([-math.inf, *presses]) if press - before > 2 * rise]
    firsts = [bisect_left(times, press - 1e-9) for press in presses]
    for press, first, end in zip(presses, firsts, [*firsts[1:], len(times)], strict=True):
        frames = range(first if first > firsts[0] else 0, end)
        # A model sees a press at the start of the next frame, and may act on it before or after it moves.
        miss, frame, right = min(worst(take_off, frames) for take_off in times[first : first + 3])
        if miss <= WITHIN:
            continue
        top = max(heights[first:end])
        if top <= WITHIN:
            return f"he doesn't leave the floor after the press at {press:g} s"
        seen = height * (1 - (expected.longest_frame / 2 / rise) ** 2)  # the top may fall between two frames
        if not seen - WITHIN <= top <= height + WITHIN:
            return f"he jumps {top:.2f} m high, not {height:g} m"
        return f"at {times[frame]:.2f} s he is {heights[frame]:.2f} m above the floor, not {right:.2f} m"
    return None


JUMP = Exercise(
    "jump",
    "hero",
    Input.STICK,
    ("player_model", "slider"),
    _CASES,
    _judge,
    diagnose,
    {"walker.hero.model": "player"},
)
