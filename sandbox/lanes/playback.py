"""Playing lanes under one clock. Generators can't be copied, so rewinding or retuning replays the scene."""

import math
from bisect import bisect_left
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from time import perf_counter
from typing import Any, TypeVar

from sandbox.coroutines import SAME_INSTANT
from sandbox.files.errors import BadInput
from sandbox.lanes.drafts import Draft, drafts
from sandbox.lanes.inspection import last_resumed
from sandbox.lanes.lane import Lane, add_cue, side_by_side
from sandbox.lanes.lap_place import lap_place, time_of
from sandbox.lanes.readings import SPAN, Readings, in_focus
from sandbox.lanes.specs import LaneSpec
from sandbox.scene.cues import Cue
from sandbox.scene.model import Scene
from sandbox.scene.rates import Rate
from sandbox.scene.takes import Push, Take
from sandbox.world.pad import Author
from sandbox.world.world import MEMORY

Result = TypeVar("Result")

_TURN, _DRAFT_TURN = 0.05, 0.25
"""How many seconds of the scene the lanes play between two checks of the time budget."""


def work_on(job: Iterator[None], deadline: float) -> bool:
    """Run a time-sliced job until the wall clock reaches `deadline`, and return whether it has finished."""
    return all(perf_counter() < deadline for _ in job)


def finish(job: Generator[None, None, Result]) -> Result:
    """Run a time-sliced job to its end, and return its result."""
    try:
        while True:
            next(job)
    except StopIteration as done:
        result: Result = done.value
        return result


class Playback:
    def __init__(self, specs: Sequence[LaneSpec]) -> None:
        self.specs = specs
        self.played: tuple[Cue, ...] = ()
        """The user's clicks and frame rate switches, as cues with exact times."""
        self.takes: dict[str, list[Push]] = {}
        """For each player, the stick pushes that are being recorded and are not yet in the scene."""
        self.revision = 0
        """Increases when the played cues or takes have changed enough to need a new preview."""
        self.watched: str | None = None
        self.clock = 0.0
        self.playing = True
        self.held = False
        """Whether the user is dragging the playhead."""
        self.hurried = False
        """Whether the user is dragging anything. Every replay then makes drafts, and they stay until the drag ends."""
        self.speed = 1.0
        self.stop_at = math.inf
        self.loop: tuple[float, float] | None = None
        self.focus: str | None = None
        self.lanes = list(side_by_side(self.runs))
        self._replay: Iterator[None] | None = None
        self._stale = False
        """Whether the lanes being shown are out of date with the specs and cues."""
        self._coming: list[Lane] = []
        """The lanes of a replay that is under way."""
        self._replacing_drafts = False
        """Whether the replay under way changes no position, so that nothing needs to wait for it."""
        self._keep_place = self.steering = False
        self._seeks = 0
        self.problem = ""

    @property
    def settled(self) -> bool:
        """Whether the lanes show the present scene at the clock's time, with no replay pending."""
        return not (self._outdated or self._behind(self.lanes, self.clock))

    @property
    def drafted(self) -> bool:
        return any(isinstance(lane, Draft) for lane in self.lanes)

    @property
    def busy(self) -> bool:
        """Whether `tick` has work left, even if no time passes."""
        return not self.settled or self._drafts_are_due

    @property
    def _drafts_are_due(self) -> bool:
        """Whether it is time for lanes to replace their drafts."""
        return self.drafted and not (self.hurried or self.problem)

    @property
    def _outdated(self) -> bool:
        return self._stale or (self._replay is not None and not self._replacing_drafts)

    @property
    def runs(self) -> list[LaneSpec]:
        """The lanes' specs, with the played cues and the takes being recorded."""
        cues = [*self.played, *_as_cues(self.takes)]
        return [
            replace(spec, played=tuple(cue for cue in cues if _fits(cue, spec.scene)), watched=self.watched)
            for spec in self.specs
        ]

    def tick(self, dt: float, budget: float = math.inf) -> None:
        """Let `dt` of real time pass, working for about `budget` seconds at most."""
        deadline = perf_counter() + budget
        rewinding = any(lane.time > self.clock + SAME_INSTANT for lane in self.lanes)
        if self.playing and not self.held and not rewinding and not self._behind(self.lanes, self.clock):
            self.clock = max(min(self.clock + dt * self.speed, self.stop_at), self.clock)
            if self.loop and self.clock >= self.loop[1]:
                self.seek(self.loop[0])
        if not rewinding:
            work_on(self._step(self.lanes, 0.0), deadline)
        if self._replacing_drafts and (self._stale or self.hurried):
            self._replay = None
        # A replay in progress is finished before the next begins, so that a steady drag still shows results.
        while self._replay or self._stale or self._drafts_are_due:
            if not self._replay:
                self._replacing_drafts = not self._stale
                self._replay = self._run_again()
            if not work_on(self._replay, deadline):
                return
            self._replay = None

    def retune(self, specs: Sequence[LaneSpec], keep_place: bool = True) -> None:
        """Replay from time 0 with new specs, keeping the playhead.

        On a looped route, `keep_place` moves the playhead to keep the walker's place on the lap.
        """
        self.specs, self._stale, self._keep_place = specs, True, keep_place
        if not keep_place:
            self._replay = None

    def watch(self, actor: str | None) -> None:
        if actor != self.watched:
            self.watched = actor
            self.retune(self.specs, keep_place=False)

    def seek(self, time: float) -> None:
        time = max(time, 0.0)
        self._let_go()
        self._seeks += 1
        self._keep_place = False
        self._stale = self._outdated or time < self.clock
        self.clock = time

    def restart(self) -> None:
        """Play from the start without the played cues, but at the frame rates that the user has chosen."""
        rates = [self.rate_of(index) for index in range(len(self.specs))]
        chosen = any(cue.fps for cue in self.played)
        self.set_played(
            [
                Cue(at=0, fps=rate, lane=spec.number if len(rates) > 1 else None)
                for spec, rate in zip(self.specs, rates, strict=True)
                if chosen and rate != spec.rate
            ]
        )
        self.seek(0.0)

    def set_played(self, cues: Sequence[Cue]) -> None:
        self.revision += 1
        self.played, self._stale, self._keep_place, self._replay = tuple(cues), True, False, None

    def play_cue(self, **action: Any) -> None:
        """Turn an action into a cue at the present time, and give it to all lanes."""
        cue = Cue(at=self._stamp(ahead="fps" not in action), **action)
        self.clock = self._stamp(ahead=False)
        self.played += (cue,)
        self.revision += 1
        if self._outdated:
            self.set_played(self.played)
        else:
            self._replay = None
            add_cue((lane for lane in self.lanes if _fits(cue, lane.spec.scene)), cue)

    def steer(self, player: str, stick: complex, jump: bool = False) -> None:
        """Record a player's input, replacing any later pushes. The cost doesn't grow with the length of the take."""
        if not (stick or jump or self.steering):
            return  # moving the playhead has already centred the stick
        at, take = self._stamp(ahead=True), self.takes.setdefault(player, [])
        if self.steering and take:  # the last push may have been stamped a frame ahead, and must stay first
            tap = 0.001 if jump != take[-1].jump else 0.0  # a release at the same instant would erase a press
            at = max(at, round(take[-1].time + tap, 3))
        _record(take, Push(at, stick, jump))
        self.steering = True
        if self._replay and len(self._coming) < len(self.specs):  # lanes not yet made would miss the push
            self._replay, self._stale = None, self._outdated
        cue = Cue(at=at, steer=player, stick=(stick.real, stick.imag), jump=jump)
        add_cue((*self.lanes, *(self._coming if self._replay else ())), cue, Author.HAND)

    def end_takes(self) -> list[Cue]:
        """Return the takes being recorded as cues, each ending with the stick centred.

        A stick that is still held begins a new take at the same instant, so the player doesn't notice.
        """
        takes, self.takes = self.takes, {}
        for player, take in takes.items():
            if take[-1].stick or take[-1].jump:
                held = take[-1]
                at = max(self._stamp(ahead=True), take[-1].time)
                _record(take, Push(at, 0j))
                self.takes[player] = [held._replace(time=at)]
        self.steering = bool(self.takes)
        return _as_cues(takes)

    @property
    def steered_until(self) -> float:
        """The time of the last push in any take, or 0 if there is no take."""
        written = (
            (cue.at or 0) + cue.take.pushes[-1].time
            for cue in self.specs[0].scene.cue
            if cue.take and cue.take.pushes
        )
        return max([0.0, *written, *(take[-1].time for take in self.takes.values())])

    def rate_of(self, index: int) -> Rate:
        """Return a lane's frame rate at the playhead. During a replay it is worked out from the cues."""
        if not self._outdated:
            return self.lanes[index].rates.at(self.clock)
        spec = self.specs[index]
        switches = [
            cue for cue in (*spec.scene.cue, *self.played) if cue.fps and cue.lane in (None, index + 1)
        ]
        due = sorted(
            (cue for cue in switches if cue.at is not None and cue.at <= self.clock),
            key=lambda cue: cue.at or 0,
        )
        return (due[-1].fps if due else None) or spec.rate

    def step_frame(self, index: int, forward: bool) -> None:
        """Pause on the next or the previous frame of one lane. During a replay, the lane on show lists the frames."""
        self.playing = False
        lane = self.lanes[min(index, len(self.lanes) - 1)]
        frames = [*lane.frames, lane.upcoming]
        if 0 < (following := bisect_left(frames, self.clock + SAME_INSTANT)) < len(frames):
            self.seek(frames[following if forward else max(following - 2, 0)])

    def step_to_resume(self, index: int, actor: str, at_most: float = 60.0) -> None:
        """Pause at the next instant at which one of an actor's coroutines resumes."""
        self.playing = False
        if not self.settled:
            return
        lane = self.lanes[min(index, len(self.lanes) - 1)]
        performer, limit = lane.world.actors[actor], self.clock + at_most
        before = last_resumed(performer)
        while last_resumed(performer) == before and self.clock < limit:
            self.clock = max(min(lane.world.clock.next_due(), lane.upcoming), self.clock)
            for each in self.lanes:
                each.advance_to(self.clock)

    def _stamp(self, ahead: bool) -> float:
        """Return the next whole millisecond, which no lane has reached.

        With `ahead`, it is also later than the lanes' reference runs, which may be a frame further on.
        """
        lanes = (*self.lanes, *self._coming) if ahead else ()
        current = (lane for lane in lanes if lane.time <= self.clock + SAME_INSTANT)  # not one being rewound
        reached = [world.clock.now for lane in current for world in lane.worlds]
        return math.floor(max([self.clock, *reached]) * 1000 + 1.001) / 1000

    def _let_go(self) -> None:
        for player, take in self.takes.items():
            if self.steering and (take[-1].stick or take[-1].jump):
                self.steer(player, 0j)
        self.revision, self.steering = self.revision + self.steering, False

    @staticmethod
    def _behind(lanes: Sequence[Lane], clock: float) -> bool:
        return any(lane.upcoming <= clock + SAME_INSTANT for lane in lanes)

    def _step(self, lanes: Sequence[Lane], shift: float) -> Iterator[None]:
        """Advance the lanes to the clock in short turns, so that they stay together if the time budget runs out."""
        last_push = self.steered_until if self._behind(lanes, self.clock - 1) else math.inf
        whole = [lane for lane in lanes if not isinstance(lane, Draft)]
        while True:
            clock = self.clock + shift
            until = min(min(lane.upcoming for lane in lanes) + (_TURN if whole else _DRAFT_TURN), clock)
            for lane in lanes:
                lane.advance_to(until)
            for lane in whole if last_push < until < clock - 1 else ():  # these frames are never drawn
                Readings.shared(lane, self.focus).keep_last_motion()
            if until == clock:
                return
            yield

    def _posed_from(self, playhead: float) -> float:
        """Return when a replay's footsteps begin. While a setting is dragged, they skip the forgotten past.

        That time decides which foot leads, so it changes as seldom as it can.
        """
        present, latest = self.lanes[0].spec.posed_from, max(playhead - SPAN - 1, 0.0)
        if self.hurried and not self.held and not latest - MEMORY < present <= latest:
            return latest
        return present if present <= latest else 0.0

    def _run_again(self) -> Iterator[None]:
        self._stale, seeks, shift = False, self._seeks, 0.0
        runs, played = self.runs, self.played
        self._coming = lanes = []
        # A click has its own instant, and would land elsewhere on the lap if the playhead moved.
        clicked = (
            self.steered_until
            or any(not cue.fps for cue in played)
            or any(cue.at for cue in runs[0].scene.cue)
        )
        walker, _ = in_focus(self.lanes[0].world, self.focus)
        if (
            self._keep_place
            and not (clicked or self._replacing_drafts)
            and (place := lap_place(self.lanes[0].world, walker.name, self.lanes[0].time))
        ):
            time = yield from time_of(place, runs[0])
            if abs(time - place.time) > 1e-6:
                shift, ratio = time - place.time, time / (place.time or 1)
                played = tuple(cue.model_copy(update={"at": (cue.at or 0) * ratio}) for cue in played)
                runs = [replace(spec, played=played) for spec in runs]
        posed_from = self._posed_from(self.clock + shift)
        runs = [replace(spec, posed_from=posed_from) for spec in runs]
        in_haste = self.hurried or self.drafted or self.clock > MEMORY
        try:
            for lane in drafts(runs) if in_haste and not self._replacing_drafts else side_by_side(runs):
                lanes.append(lane)
                if not self.steering:  # while steering, a pause here would let each push restart the replay
                    yield
        except BadInput as error:  # a script that fails to load only now and then
            self.problem = str(error)
            return
        yield from self._step(lanes, shift)
        if seeks != self._seeks and shift:
            return  # the user has moved the playhead since, and another replay is due
        self.problem = ""
        self.lanes, self.played, self.clock = lanes, played, max(self.clock + shift, 0.0)


def _record(take: list[Push], push: Push) -> None:
    del take[bisect_left(take, push.time, key=lambda each: each.time) :]
    take.append(push)


def _as_cues(takes: dict[str, list[Push]]) -> list[Cue]:
    return [Cue(at=0, steer=player, take=Take(tuple(take))) for player, take in takes.items()]


def _fits(cue: Cue, scene: Scene) -> bool:
    """Return whether the door or the walker that a played cue names is still in the scene."""
    return bool(cue.fps) or getattr(cue, cue.action) in (
        scene.door if cue.action in ("close", "open") else scene.walker
    )
