"""Which moments of a scene a recording shows."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from sandbox.files.errors import BadInput, within
from sandbox.files.limits import MAX_SECONDS
from sandbox.lanes.lane import Lane
from sandbox.lanes.length import natural_length
from sandbox.lanes.preview import LOOK_RATE
from sandbox.lanes.sampling import sample_run
from sandbox.lanes.specs import LaneSpec
from sandbox.lessons.captions import widest
from sandbox.lessons.step_times import end_of
from sandbox.record.ending import ending_of
from sandbox.scene.lessons import LessonStep
from sandbox.scene.load import Source
from sandbox.view.charts.lesson_plots import plots_drift, steps_with_one_layout
from sandbox.view.charts.plots import WINDOW

SEAM = 0.02
"""A loop has no visible seam if its ends are within this many metres, which is about a pixel."""
AFTER_LAST_CUE = 2.0
LETTERS_READ_A_SECOND = 15
LEAST_HOLD = 1.5
_MOST_LAPS_TO_SETTLE = 6

LanesOf: TypeAlias = Callable[[Source], Sequence[LaneSpec]]


class Shot(NamedTuple):
    """One part of a recording: a span of scene time in one set of lanes."""

    source: Source
    specs: Sequence[LaneSpec]
    start: float
    end: float
    caption: str = ""
    hold: float = 0.0
    """The shot's last frame is held for this many seconds."""
    step: LessonStep | None = None
    plots_drift: bool = False
    """Whether the step's default plots have drift."""
    answer: "Shot | None" = None
    """For a question, the shot that answers it."""

    @property
    def seconds(self) -> float:
        """The shot's length in the recording, with slow motion and the hold."""
        return (self.end - self.start) / self.source.scene.slow_motion + self.hold


class ShotList(NamedTuple):
    shots: list[Shot]
    seamless: bool = False
    """Whether the recording is one lap, which is stretched to a whole number of frames so that it loops."""
    holds: bool = False
    """Whether it ends with everyone at rest, so that a GIF may hold its last frame before it starts again."""

    @property
    def seconds(self) -> float:
        return sum(shot.seconds for shot in self.shots)

    @property
    def specs(self) -> list[LaneSpec]:
        return [spec for shot in self.shots for spec in shot.specs]


def choose_shots(source: Source, lanes_of: LanesOf, start: float | None, seconds: float | None) -> ShotList:
    """Return the span that was asked for, or else a whole lesson, one lap that loops, or the scene to its end."""
    if source.scene.step:
        shots = lesson_shots(source, lanes_of)
        if start is not None or seconds is not None:
            return ShotList(_trimmed(shots, start or 0.0, seconds))
        played = [step for step in source.scene.step if not step.card]
        to_try = played[-1] if len(played) > 1 and played[-1].is_open_ended else None
        return ShotList([_held_for_reading(shot) for shot in shots if shot.step is not to_try])
    specs = lanes_of(source)
    if seconds is not None:
        return ShotList([Shot(source, specs, start or 0.0, (start or 0.0) + seconds)])
    loops = source.scene.seconds is None and any(walker.loop for walker in specs[0].scene.walker.values())
    if not loops:
        return _to_the_end(source, specs, start)
    length = max(map(natural_length, specs))
    if start is not None:
        return ShotList([Shot(source, specs, start, start + length)])
    timed = [cue.at + AFTER_LAST_CUE for spec in specs for cue in (*spec.scene.cue, *spec.played) if cue.at]
    lap = None if timed else _settled_lap(specs, length)
    if lap:
        # A later lap is recorded, so that the trails and the plots repeat too.
        later = (lap[1] - lap[0]) * math.ceil(WINDOW / (lap[1] - lap[0]))
        return ShotList([Shot(source, specs, lap[0] + later, lap[1] + later)], seamless=True)
    return ShotList([Shot(source, specs, 0.0, min(max([length, *timed]), MAX_SECONDS))])


def _to_the_end(source: Source, specs: Sequence[LaneSpec], start: float | None) -> ShotList:
    """Return the shot of a scene with no loop: for its `seconds`, or else until its picture has settled."""
    if source.scene.seconds is None:
        endings = [ending_of(spec) for spec in specs]
        end = min(max(each.settled for each in endings), MAX_SECONDS)
        length = max(each.length for each in endings)
        holds = all(each.rests for each in endings)
    else:
        end = length = max(map(natural_length, specs))
        holds = False
    if start is None:
        return ShotList([Shot(source, specs, 0.0, end)], holds=holds)
    if start >= end:
        end = length
    if start >= end:
        raise BadInput(f"--start {start:g} is past the scene's end at {length:g} s; give --seconds too")
    return ShotList([Shot(source, specs, start, end)], holds=holds)


def _settled_lap(specs: Sequence[LaneSpec], length: float) -> tuple[float, float] | None:
    """Return the start and end of the first lap that leaves every actor of every lane where it began."""
    lanes = [sample_run(spec, look_rate=LOOK_RATE, memory=2 * length + 2) for spec in specs]
    counters = (each.laps for each in lanes[0].world.navigators.values() if each.walker.settings.loop)
    counter = next(counters, None)
    if not counter:
        return None
    for lap in range(2, _MOST_LAPS_TO_SETTLE + 1):
        while counter.last < lap and lanes[0].time < (lap + 1) * length:
            lanes[0].next_frame()
        laps = {number: time for time, number in counter.history()}
        if lap not in laps or lap - 1 not in laps:
            return None
        if all(_meets(lane, laps[lap - 1], laps[lap]) for lane in lanes):
            return laps[lap - 1], laps[lap]
    return None


def _meets(lane: Lane, start: float, end: float) -> bool:
    while lane.time < end:
        lane.next_frame()
    return all(
        math.dist(actor.position_at(start), actor.position_at(end)) < SEAM * actor.metre
        for actor in lane.world.actors.values()
    )


def lesson_shots(source: Source, lanes_of: LanesOf) -> list[Shot]:
    """Return one shot for each step of a lesson."""
    shots = []
    time = 0.0
    for index, step in enumerate(source.scene.step):
        stepped = source.at_step(index)
        specs = lanes_of(stepped)
        start = time if step.start is None else step.start
        if step.is_open_ended:
            time = max(start + AFTER_LAST_CUE, *map(natural_length, specs))
        else:
            with within(f"step.{index + 1}"):
                time = max(start, end_of(step, specs, start))
        drift = plots_drift(source, index, lanes_of)
        shots.append(Shot(stepped, specs, start, time, step.caption, step=step, plots_drift=drift))
    for index, shot in enumerate(shots):
        last = steps_with_one_layout(source.scene.step, index)[-1]
        if last > index:
            shots[index] = shot._replace(answer=shots[last])
    return shots


def _held_for_reading(shot: Shot) -> Shot:
    """Return the shot with its last frame held until its caption can have been read."""
    letters = len(widest(shot.caption)) + len(shot.step.title if shot.step else "")
    return shot._replace(hold=max(letters / LETTERS_READ_A_SECOND - shot.seconds, LEAST_HOLD))


def step_shot(shots: list[Shot], number: int, start: float | None, seconds: float | None) -> ShotList:
    """Return the shot of one step, counted from 1. `start` is a scene time, not a time in the recording."""
    if not 1 <= number <= len(shots):
        raise BadInput(
            f"--step must be from 1 to {len(shots)}" if shots else "--step needs a lesson, with steps"
        )
    shot = shots[number - 1]
    if start is None and seconds is None:
        return ShotList([_held_for_reading(shot)])
    start = shot.start if start is None else start
    return ShotList(
        [shot._replace(start=start, end=max(shot.end, start) if seconds is None else start + seconds)]
    )


def _trimmed(shots: list[Shot], skip: float, seconds: float | None) -> list[Shot]:
    """Cut the shots to `seconds` of recording after `skip`. The last shot is extended if they are too short."""
    kept: list[Shot] = []
    shots = [shot for shot in shots if shot.seconds] or shots  # cards and questions take no time here
    left = math.inf if seconds is None else seconds
    for shot in shots:
        length = math.inf if shot is shots[-1] and seconds is not None else shot.seconds
        if skip <= length and (left > 0 or not kept):
            used = min(length - skip, left)
            start, end = (shot.start + each * shot.source.scene.slow_motion for each in (skip, skip + used))
            kept.append(shot._replace(start=start, end=end))
            left -= used
        skip = max(skip - length, 0.0)
    if not kept:
        raise BadInput("--start is past the lesson's end; give --seconds too")
    return kept
