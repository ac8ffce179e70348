"""Looks ahead of the playhead, in runs of its own.

A `Preview` is a whole run, which is drawn while a setting is changed. `TimelineMarks` finds the corners, stops and
cues that the timeline shows.
"""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

import numpy as np

from sandbox.lanes.lane import Lane
from sandbox.lanes.length import run_to_rest
from sandbox.lanes.readings import Rows, in_focus, reading
from sandbox.lanes.sampling import sample_run
from sandbox.lanes.specs import LaneSpec
from sandbox.motion.geometry import clamp, lerp
from sandbox.motion.moves import Move
from sandbox.motion.runs import State
from sandbox.scene.cues import Cue
from sandbox.scene.model import Scene
from sandbox.scene.rates import Rate
from sandbox.world.declarations import Input
from sandbox.world.pet import Pet
from sandbox.world.walker import WalkerActor

SAMPLES = 400
"""A preview's plots are sampled at this many even intervals, and at as many more times round corners."""
AFTER_CORNER = 0.15
"""A corner is sampled as it is passed and this many seconds later, so that a short dip in speed isn't missed."""
LOOK_RATE = Rate(2)
"""The frame rate for looking ahead where frames can't change the motion. It is low because frames cost time."""
SHORTEST_PREVIEW = 0.5
"""The least length of a preview in seconds, so that a scene in which nobody moves still has a time axis."""
MARKS_KEPT = 180.0
"""How many seconds of the timeline's marks are kept."""
PART_SHOWN = 8
"""The stage shows this many seconds of a player's run. A long take crosses its own path until it hides him."""


@dataclass(frozen=True, eq=False)
class Preview:
    spec: LaneSpec
    length: float
    outcome: str
    """What happens at `arrival`: "arrives", "lap", "blocked", or for a player "falls". Otherwise it is ""."""
    arrival: float | None
    """It may be later than `length`. It is None if the run gives no true time, as for a lap with a teleport."""
    moves: list[Move]
    """The walker's moves, each cut where the next took over. They end with his fall, if he falls."""
    actors: tuple[WalkerActor, Pet | None]
    start: float = 0.0

    def part_near(self, time: float) -> "Preview":
        """Return the part of the run that the stage shows at that time. It moves on in whole seconds."""
        walker = self.actors[0]
        if walker.model.input is not Input.STICK:
            return self
        moving_until = min(self.length, walker.track.last.start)
        latest_start = math.floor(moving_until - PART_SHOWN) + 1
        if latest_start <= 0:
            return self
        centred_start = math.floor(time) - PART_SHOWN // 2
        return _part(self, clamp(centred_start, 0, latest_start))

    @property
    def scene(self) -> Scene:
        return self.spec.scene

    @property
    def ends_at_rest(self) -> bool:
        return self.outcome != "lap" and self.actors[0].track.at(self.length).state is State.RESTING

    @cached_property
    def rows(self) -> Rows:
        """Readings taken at even intervals, and at corners."""
        return np.array([reading(*self.actors, time) for time in self._times()])

    @cached_property
    def pet_path(self) -> Rows:
        """The pet's positions at the times of `rows`, which cost far less to work out than whole rows."""
        walker, pet = self.actors
        actor = pet or walker
        return np.array([actor.position_at(time) for time in self._times()])

    def _times(self) -> list[float]:
        corners = []
        for move in self.moves:
            if move.passes:
                corners += [move.passes.time, move.passes.time + AFTER_CORNER]
        times = [lerp(self.start, self.length, n / SAMPLES) for n in range(SAMPLES + 1)]
        times += [time for time in corners[:SAMPLES] if time < self.length]
        return sorted(times)


@lru_cache(maxsize=2)  # the present run and the previous one
def _part(whole: Preview, start: float) -> Preview:
    end = min(start + PART_SHOWN, whole.length)
    return replace(whole, start=start, length=end, moves=_moves(whole.actors[0], start, end))


def _moves(walker: WalkerActor, start: float, end: float) -> list[Move]:
    """Return the walker's moves between two times, in order."""
    made = takewhile(lambda move: move.end > start, walker.moves_back_from(end))
    return [move for move in made if move.end > move.start][::-1]


def work_out(spec: LaneSpec, focus: str | None) -> Generator[None, None, Preview]:
    """Work out the preview of a run. This yields often, so that the window can run it in slices."""
    lane = sample_run(spec, look_rate=LOOK_RATE, memory=math.inf)
    length = 0.0
    for time in run_to_rest(lane):
        length = time
        yield
    if spec.scene.seconds is not None:
        length = spec.scene.seconds
    length = max(length, SHORTEST_PREVIEW)
    yield from lane.frames_until(length)
    return _preview_of(lane, focus, length)


def _preview_of(lane: Lane, focus: str | None, length: float) -> Preview:
    """Return the preview of a lane that has been run for `length` seconds, with how its walker ended up."""
    spec = lane.spec
    actors = in_focus(lane.world, focus)
    walker = actors[0]
    moves = _moves(walker, 0.0, length)

    navigator = lane.world.navigators.get(walker.name)
    if navigator and navigator.laps.last and walker.settings.loop:
        laps = navigator.laps
        first_lap_ended, _ = laps.history()[-laps.last]
        if not _walks_own_route(lane, walker, first_lap_ended):
            return Preview(spec, length, "lap", None, moves, actors)
        return Preview(spec, length, "lap", first_lap_ended, moves, actors)

    for move, after in pairwise(moves):
        if move.state is not State.FALLING:
            continue
        # He has fallen out of the level if one move ends below its bottom, and the next starts above it.
        if move.destination.imag > spec.scene.walls.bottom > after.terms[0].imag:
            until_fall = [each for each in moves if each.start <= move.start]
            left_floor = max((each.end for each in until_fall if not each.state.in_air), default=0.0)
            return Preview(spec, length, "falls", left_floor, until_fall, actors)

    outcome = ""
    is_player = walker.name in lane.world.controllers
    if not is_player:
        outcomes = {State.RESTING: "arrives", State.BLOCKED: "blocked"}
        outcome = outcomes.get(walker.track.last.state, "")
    if walker.script and not walker.script.done:  # his behaviour may yet send him on
        outcome = ""
    # The lane has run on until he rested, which may be after the scene's `seconds`.
    whole_run = _moves(walker, 0.0, max(length, lane.time))
    stopped = next((move.end for move in reversed(whole_run) if not move.standing), None)
    return Preview(spec, length, outcome, stopped, moves, actors)


def _walks_own_route(lane: Lane, walker: WalkerActor, until: float) -> bool:
    """Whether nothing but his written route moves a walker up to that time."""
    if walker.settings.behaviour:
        return False
    cues = [cue for time, cue in lane.world.happenings if time <= until]
    return not any(walker.name in (cue.send, cue.teleport) for cue in cues)


class TimelineMark(NamedTuple):
    time: float
    kind: Literal["corner", "stop", "cue"]
    cue: Cue | None = None


class TimelineMarks:
    """The timeline's marks. They have a run of their own, because the timeline grows past the preview's end."""

    def __init__(self, spec: LaneSpec, focus: str | None) -> None:
        self._lane = sample_run(spec, look_rate=LOOK_RATE, memory=MARKS_KEPT)
        self._walker, _ = in_focus(self._lane.world, focus)
        self.marks: list[TimelineMark] = []
        self.reached = 0.0
        """The time up to which `marks` is complete."""

    def extend(self, until: float) -> Iterator[None]:
        """Find the marks up to a later time. This yields after each frame, so that it can be run in slices."""
        yield from self._lane.frames_until(until)
        marks = [TimelineMark(time, "cue", cue) for time, cue in self._lane.world.happenings]
        moves = [move for _, move in self._walker.track.history() if move.end > move.start]
        for before, move in pairwise(moves):
            if move.standing and not before.standing:
                marks.append(TimelineMark(move.start, "stop"))
            elif before.passes:
                marks.append(TimelineMark(before.passes.time, "corner"))
        self.marks = marks
        self.reached = until
