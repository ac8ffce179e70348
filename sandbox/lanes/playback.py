"""Playing lanes under one playhead, with what the user does as they play."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sandbox.coroutines import SAME_INSTANT
from sandbox.lanes.inspection import last_resumed
from sandbox.lanes.lane import Lane
from sandbox.lanes.live_tuning import only_tuning_differs
from sandbox.lanes.playhead import Playhead
from sandbox.lanes.replays import Replayer, ReplayState, stretched
from sandbox.lanes.slices import deadline_in
from sandbox.lanes.specs import LaneSpec
from sandbox.lanes.take_recorder import TakeRecorder
from sandbox.scene.cues import Cue, Detour
from sandbox.scene.rates import Rate
from sandbox.scene.takes import Push

LEAD_IN = 0.5
"""A take is shown from this many seconds before its first push."""
_LONGEST_SLEEP = 60.0
"""Stepping to an actor's next resume gives up after this many seconds of the scene, since he may sleep for ever."""


class Playback:
    def __init__(self, specs: Sequence[LaneSpec]) -> None:
        self.specs = specs
        self.played: tuple[Cue, ...] = ()
        """The user's clicks and frame rate switches, as cues with exact times."""
        self.detour: Detour | None = None
        """The cue that keeps a walker where the user took him over or let him go.

        A restart ends it. So does a player's next take, and any edit for a walker on a route.
        """
        self.watched: str | None = None
        """The actor whom the view follows, in a scene with no camera."""
        self.revision = 0
        """Increases when the played cues or takes have changed enough to need a new preview."""
        self.playhead = Playhead()
        self.take_recorder = TakeRecorder()
        self.replayer = Replayer(self.playhead, lambda: self.runs, self._stretch_played)

    @property
    def lanes(self) -> list[Lane]:
        return self.replayer.lanes

    @property
    def takes(self) -> dict[str, list[Push]]:
        return self.take_recorder.takes

    @property
    def settled(self) -> bool:
        """Whether the lanes show the present scene at the playhead."""
        return not (self.replayer.outdated or self.replayer.behind)

    @property
    def busy(self) -> bool:
        """Whether `tick` has work left, even if no time passes."""
        return self.replayer.has_work or self.replayer.behind

    @property
    def runs(self) -> list[LaneSpec]:
        """The lanes' specs, with the played cues and the takes being recorded."""
        cues = [*self.played, *self.take_recorder.as_cues()]
        if self.detour:
            cues.append(self.detour)
        return [
            replace(spec, played=tuple(filter(spec.can_play, cues)), watched=self.watched)
            for spec in self.specs
        ]

    @property
    def awaits_take(self) -> bool:
        """Whether a player has been taken over, and not yet steered."""
        player = self.detour.teleport if self.detour else None
        return player is not None and any(spec.is_player(player) for spec in self.specs)

    @property
    def steered_until(self) -> float:
        """The time of the last push in any take, or 0 if there is no take."""
        return max(self.take_recorder.last_push_time, *(spec.last_push_time for spec in self.specs))

    def tick(self, dt: float, budget: float = math.inf, waits_for_replay: bool = False) -> None:
        """Let `dt` of real time pass, working for about `budget` seconds at most.

        The playhead waits for lanes that can't keep up, and with `waits_for_replay` for a replay too.
        It never waits while the user steers, since his pushes get their times from it.
        """
        deadline = deadline_in(budget)
        playhead = self.playhead
        would_wait = waits_for_replay or self.replayer.ahead or self.replayer.behind
        steering = self.take_recorder.in_mid_move(playhead.time)
        if playhead.runs and (steering or not would_wait):
            playhead.advance(dt)
            # Going back to the loop's start would cut a push short.
            if playhead.loop and playhead.time >= playhead.loop[1] and not self.take_recorder.held:
                self.seek(playhead.loop[0])
        self.replayer.work(deadline)

    def retune(self, specs: Sequence[LaneSpec], keep_place: bool = True) -> None:
        """Replay from time 0 with new specs, keeping the playhead.

        On a looped route, `keep_place` moves the playhead to keep the walker's place on the lap.
        """
        self.specs = specs
        if not self.awaits_take:
            self.detour = None
        if keep_place:
            self.replayer.ask_for_replay(keep_place=True)
        else:
            self.replayer.start_over()

    def retune_in_place(self, specs: Sequence[LaneSpec]) -> bool:
        """At the end of a take, let a player and his followers go on with a new tuning from where they are.

        Return False, and do nothing, if the change needs a replay.
        """
        at_end = self.replayer.steered or self.awaits_take or self.steered_until < self.playhead.time
        if not at_end or self.replayer.state is not ReplayState.NONE or self.replayer.problem:
            return False
        if len(specs) != len(self.specs) or not all(map(only_tuning_differs, self.specs, specs)):
            return False
        self.specs = specs
        running = [
            replace(spec, watched=self.watched, posed_from=lane.spec.posed_from)
            for spec, lane in zip(specs, self.lanes, strict=True)
        ]
        self.replayer.retune_in_place(running, max(self.playhead.time, self.replayer.reached))
        return True

    def start_time_again(self) -> None:
        """Set the playhead back to just after 0 for a new take, with no change to the lanes."""
        self.played = tuple(self._cues_to_keep_rates())
        self.detour = None
        self.revision += 1
        # Whole seconds keep the frames of a replay on the times that they had.
        self.replayer.move_origin(max(math.floor(self.playhead.time - LEAD_IN), 0))

    def watch(self, actor: str | None) -> None:
        if actor != self.watched:
            self.watched = actor
            self.replayer.start_over()

    def seek(self, time: float) -> None:
        time = max(time, 0.0)
        self._stop_recording()
        if time < self.playhead.time or self.replayer.outdated:
            self.replayer.ask_for_replay()
        self.playhead.time = time

    def restart(self) -> None:
        """Play from the start, or from just before a take's first push. Only the chosen frame rates are kept."""
        self.detour = None
        self.set_played(self._cues_to_keep_rates())
        first_pushes = filter(None, (run.first_push_time for run in self.runs))
        self.seek(min(first_pushes, default=0.0) - LEAD_IN)

    def set_played(self, cues: Sequence[Cue]) -> None:
        self.played = tuple(cues)
        if not self.awaits_take:
            self.detour = None
        self.revision += 1
        self.replayer.start_over()

    def play_cue(self, **action: Any) -> None:
        """Turn an action into a cue at the present time, and give it to all lanes."""
        now = _next_millisecond(self.playhead.time)
        # A reference run takes no notice of a switch of frame rate, so that need not wait for it.
        cue = Cue(at=now if "fps" in action else self._time_for_input(), **action)
        self.playhead.time = now
        self.played += (cue,)
        self.revision += 1
        self.replayer.add_click(cue)

    def steer(self, player: str, stick: complex, jump: bool = False, action: bool = False) -> None:
        """Record a player's input, replacing any later pushes."""
        push = Push(self._time_for_input(), stick, jump, action)
        if not (push.is_held or self.take_recorder.recording):
            return  # moving the playhead has already let go
        push = self.take_recorder.record(player, push)
        cue = Cue(at=push.time, steer=player, stick=(stick.real, stick.imag), jump=jump, action=action)
        self.replayer.add_push(cue)

    def end_takes(self) -> list[Cue]:
        """Return the takes being recorded as cues, and forget them."""
        return self.take_recorder.end_takes(self._time_for_input())

    def rate_of(self, index: int) -> Rate:
        """Return a lane's frame rate at the playhead. During a replay it is worked out from the cues."""
        time = self.playhead.time
        if not self.replayer.outdated:
            return self.lanes[index].rates.at(self.replayer.now)
        spec = self.specs[index]
        return last_switch([*spec.scene.cue, *self.played], index, time) or spec.rate

    def cues_to_start_at(self, rates: Sequence[Rate]) -> list[Cue]:
        """Return the played cues that make each lane start at its rate in that list."""
        return [
            Cue(at=0, fps=rate, lane=spec.number if len(rates) > 1 else None)
            for spec, rate in zip(self.specs, rates, strict=True)
            if rate != spec.rate
        ]

    def step_frame(self, index: int, forward: bool) -> None:
        """Pause on the next or the previous frame of one lane. During a replay, the lane on show lists the frames."""
        self.playhead.playing = False
        lane = self.lane_on_show(index)
        frames = [time - lane.origin for time in (*lane.frames, lane.upcoming)]
        following = bisect_left(frames, self.playhead.time + SAME_INSTANT)
        if not 0 < following < len(frames):
            return
        if forward:
            self.seek(frames[following])
        else:
            self.seek(frames[max(following - 2, 0)])

    def step_to_resume(self, index: int, name: str) -> None:
        """Pause at the next instant at which one of an actor's coroutines resumes."""
        playhead = self.playhead
        playhead.playing = False
        if not self.settled:
            return
        lane = self.lane_on_show(index)
        actor = lane.world.actors[name]
        before = last_resumed(actor)
        limit = playhead.time + _LONGEST_SLEEP
        while last_resumed(actor) == before and playhead.time < limit:
            next_event = min(lane.world.clock.next_due(), lane.upcoming)
            playhead.time = max(next_event - lane.origin, playhead.time)
            for each in self.lanes:
                each.advance_to(max(next_event, self.replayer.now))

    def lane_on_show(self, index: int) -> Lane:
        """Return a lane. Until a replay has ended, a lane that was just added is not there."""
        return self.lanes[min(index, len(self.lanes) - 1)]

    def _cues_to_keep_rates(self) -> list[Cue]:
        """Return the played cues that start each lane at the frame rate that the user has chosen, if he has."""
        if not any(cue.fps for cue in self.played):
            return []
        return self.cues_to_start_at([self.rate_of(index) for index in range(len(self.specs))])

    def _time_for_input(self) -> float:
        """Return the first time that no run has reached, so that input acts alike in all of them."""
        return _next_millisecond(max(self.playhead.time, self.replayer.reached))

    def _stop_recording(self) -> None:
        if self.take_recorder.recording:
            for player in self.take_recorder.held:
                self.steer(player, 0j)
            self.take_recorder.recording = False
            self.revision += 1

    def _stretch_played(self, factor: float) -> None:
        self.played = stretched(self.played, factor)


def last_switch(cues: Sequence[Cue], index: int, time: float) -> Rate | None:
    """Return the frame rate that these cues have last given a lane by that time, if any."""
    switches = [cue for cue in cues if cue.fps and cue.at is not None and cue.lane in (None, index + 1)]
    rate = None
    for cue in sorted(switches, key=lambda cue: cue.at or 0):
        if (cue.at or 0) <= time:
            rate = cue.fps
    return rate


def _next_millisecond(time: float) -> float:
    """Return the next whole millisecond after `time`. The extra microsecond keeps rounding from giving `time`."""
    return math.floor(time * 1000 + 1.001) / 1000
