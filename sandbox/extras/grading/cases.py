"""What an exercise consists of: the cases that a submission is run in, and a judge of its motion in each."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from sandbox.coroutines import Behaviour, Signal, Task, wait_till
from sandbox.extras.grading.starting import exercise_scene
from sandbox.lanes.lane import Lane
from sandbox.lanes.sampling import sample_run
from sandbox.lanes.specs import LaneSpec
from sandbox.motion.geometry import Point
from sandbox.scene.load import Source, load_scene
from sandbox.scene.model import Scene
from sandbox.scene.overrides import Data
from sandbox.scripts.catalogue import Routine
from sandbox.scripts.script import Script
from sandbox.scripts.verbs import Me
from sandbox.world.declarations import Input


class Case(NamedTuple):
    """One run of a submission. Each case changes one thing, and the student is told of the first that fails."""

    finding: str
    """What is known if this is the first case to fail. It names no cause, since a small error may show only here."""
    settings: Data
    """The settings in which the case's scene differs from the student's scene."""
    noises: Sequence[tuple[float, Point]] = ()
    """When the signal "noise" fires, and with which place."""
    doors: Data | None = None
    """The doors to add to the scene, which a setting can't do."""


class Expected(NamedTuple):
    """The reference run of a case."""

    scene: Scene
    times: list[float]
    positions: list[Point]
    doing: list[str]
    """What the reference behaviour says that it is doing, in each frame."""

    @property
    def longest_frame(self) -> float:
        return max(end - start for start, end in pairwise(self.times))


class Attempt(NamedTuple):
    """A submission's motion in one case."""

    case: Case
    expected: Expected
    positions: list[Point]

    @property
    def frame_lengths(self) -> list[float]:
        return [end - start for start, end in pairwise(self.expected.times)]

    @property
    def never_moves(self) -> bool:
        return len(set(self.positions)) == 1


@dataclass(frozen=True)
class Exercise:
    name: str
    actor: str
    input: Input | None
    """The input that the student's model `mine` must declare, or None if `mine` is a behaviour."""
    allowed: tuple[str, ...]
    """The names that a submission may use from `sandbox`. A model's decorator comes first."""
    cases: Sequence[Case]
    judge: Callable[[Expected, list[Point]], str | None]
    """A function that returns what is wrong with the submission's positions, if anything is."""
    diagnose: Callable[[Attempt, Sequence[Attempt]], str]
    """A function of the failed attempt and all attempts. It returns a cause that the motion shows, or else ""."""
    reference: Data
    """The settings that replace the student's `mine` in the reference run."""
    routine: Routine | None = None
    """The behaviour that runs in place of the student's in the reference run."""

    def positions(self, case: Case, script: Script) -> list[Point]:
        """Run a submission, and return where its actor is in each frame."""
        lane = self._lane(case, {}, script)
        actor = lane.world.actors[self.actor]
        return [actor.position_at(time) for time in _frames(lane)]

    def expected(self, case: Case, routine: Routine | None = None) -> Expected:
        """Run the reference, with another routine in place of the exercise's own if one is given."""
        lane = self._lane(case, self.reference, None)
        actor = lane.world.actors[self.actor]
        routine = routine or self.routine
        if routine:
            actor.start(routine(Me(actor, lane.world, 0)))
        times = list(_frames(lane))
        return Expected(
            lane.spec.scene, times, [*map(actor.position_at, times)], [*map(actor.speech.at, times)]
        )

    @property
    def own_scene(self) -> Scene:
        """The scene that the student works in, whose numbers he may have copied into his answer."""
        return self._source.scene

    @cached_property
    def _source(self) -> Source:
        """The student's scene, without its lanes and without the actors that make noises."""
        source = load_scene(exercise_scene(self.name))
        walkers = {name: each for name, each in source.data["walker"].items() if name in (self.actor, "hero")}
        return Source(source.data | {"walker": walkers, "lane": []}, source.path)

    def _lane(self, case: Case, settings: Data, script: Script | None) -> Lane:
        source = Source(self._source.data | {"door": case.doors or {}}, self._source.path)
        scene = source.changed(case.settings | settings).scene
        lane = sample_run(LaneSpec(scene, scene.fps, script=script), memory=math.inf)

        def make_noises() -> Behaviour:
            for time, place in case.noises:
                yield wait_till(time)
                lane.world.signals.setdefault("noise", Signal("noise")).fire(place)

        Task.start(lane.world.clock, make_noises())
        return lane


def _frames(lane: Lane) -> Iterator[float]:
    return lane.run(lane.spec.scene.seconds or 0)


def gaps(expected: Expected, positions: list[Point]) -> list[float]:
    """Return how far the submission is from the reference in each frame."""
    return [*map(math.dist, positions, expected.positions)]


def is_near(value: float, wanted: float, share: float = 0.02) -> bool:
    """Whether a value that was measured from motion is within a share of another."""
    return abs(value - wanted) <= share * abs(wanted)
