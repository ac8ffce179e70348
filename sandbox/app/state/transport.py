"""Playing the open scene: pause, speed, the looped range, and what the user does as it plays."""

import math
from time import perf_counter
from typing import Any

from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import Change, OpenScene
from sandbox.app.state.previewer import LINGER, Previewer
from sandbox.app.state.selection import Selection
from sandbox.scene.rates import Rate

WORK_BUDGET = 0.008
"""Seconds in each frame for time-sliced work. The preview gets its share before a replay does."""
DRAG_BUDGET = 0.1
"""Seconds in each frame for the preview and the replay while a slider is dragged."""
PREVIEW_SHARE = 0.02
"""The part of that which the preview gets while a replay waits. A long take's preview follows the actors."""
PATIENCE = 0.25
"""After a replay has taken this many seconds, the window says so and gives it more of each frame."""
SPEEDS = (2.0, 1.0, 0.5, 0.25, 0.1)
_FIRST_LOOP = 2.0


class Transport:
    def __init__(self, scene: OpenScene, selection: Selection, notices: Notices) -> None:
        self._scene, self._selection, self._notices = scene, selection, notices
        self._start()
        self.catching_up = 0.0
        """How many seconds the lanes have been behind the scene or the clock."""
        scene.listeners.append(self._follow)

    @property
    def waiting(self) -> bool:
        """Whether playback is paused, or has reached the end of a lesson's step."""
        return not self.playback.playing or self.playback.clock >= self.playback.stop_at

    @property
    def errors(self) -> list[str]:
        """Up to three errors to show. One that occurs in several lanes is listed once."""
        failures = [each for lane in self.playback.lanes for each in lane.failures()[:3]]
        texts = {
            (failure.actor, failure.blew_up or str(failure.error)): text
            for failure, text in reversed(failures)
        }
        return list(filter(None, [*self._notices.problems.values(), self.playback.problem, *texts.values()]))[
            :3
        ]

    def tick(self, dt: float, dragging: bool) -> None:
        previewer, playback = self.previewer, self.playback
        if not dragging:
            previewer.on_show = max(previewer.on_show - dt, 0.0)
        playback.focus, playback.hurried = self._selection.focus, dragging
        previewer.look_at(playback, self._selection.lane, self._selection.focus)
        # While a setting is dragged, drawing the old run again would only delay the new one.
        tuning = dragging and previewer.on_show
        started, budget = perf_counter(), DRAG_BUDGET if tuning else 1.5 * WORK_BUDGET
        share = PREVIEW_SHARE if tuning and not playback.settled else budget
        previewer.work(
            playback.clock,
            started + (share if previewer.on_show else 0.3 * WORK_BUDGET),
            with_marks=playback.settled or not tuning,
        )
        self.catching_up = 0.0 if playback.settled or dragging else self.catching_up + dt
        if self.catching_up > PATIENCE:  # stop the clock, or a heavy scene's replay might never reach it
            playback.tick(0.0, 4 * WORK_BUDGET)
        else:
            playback.tick(dt, max(started + budget - perf_counter(), WORK_BUDGET / 2))
        if playback.takes and not playback.steering:  # moving the playhead ends a take
            self._scene.keep_takes()

    def play_cue(self, **action: Any) -> None:
        playback = self.playback
        lanes = playback.lanes if playback.settled else []
        playback.play_cue(**action)
        if playback.clock >= playback.stop_at:
            playback.stop_at = math.inf
        if not playback.playing and "fps" not in action:  # step on, to show the cue's effect
            playback.seek(max([playback.played[-1].at or 0.0, *(lane.upcoming for lane in lanes)]))

    def steer(self, player: str, stick: complex, jump: bool) -> None:
        playback = self.playback
        if (stick or jump) and not playback.steering and playback.steered_until > playback.clock:
            self._notices.tell(f"Recording over the take from {playback.clock:.1f} s. Undo brings it back.")
        playback.steer(player, stick, jump)
        if stick or jump:
            self.previewer.forget_ghost()  # the ghost's run is being recorded over
            playback.stop_at = math.inf

    def switch_rate(self, rate: Rate) -> None:
        lane = self._selection.lane
        if not self.playback.takes and all(cue.fps for cue in self.playback.played):
            self._replay_if_at_rest()
        self.play_cue(fps=rate, lane=None if lane is None else lane + 1)
        if not self.playback.playing:
            self._notices.tell(f"{rate.label} from the next frame on. Space plays, and Right steps.")

    def toggle_pause(self) -> None:
        playback = self.playback
        playback.playing = self.waiting
        if playback.clock >= playback.stop_at:
            playback.stop_at = math.inf

    def toggle_loop(self) -> None:
        """Turn looping off, or on for the two seconds either side of the playhead."""
        playback = self.playback
        playback.loop = (
            None if playback.loop else (max(playback.clock - _FIRST_LOOP, 0.0), playback.clock + _FIRST_LOOP)
        )

    def slower(self) -> None:
        """Go to the next slower speed, or from the slowest back to 1."""
        self.playback.speed = next((speed for speed in SPEEDS if speed < self.playback.speed), 1.0)

    def step(self, forward: bool) -> None:
        self.playback.step_frame(self._selection.lane or 0, forward)

    def step_to_resume(self) -> None:
        selection = self._selection
        actor = selection.focus if selection.focus in selection.scene.actors else selection.actors[0]
        self.playback.step_to_resume(selection.lane or 0, actor)

    def _start(self) -> None:
        self.playback, self.previewer = self._scene.playback, Previewer()
        self.playback.speed = self._scene.source.scene.slow_motion

    def _follow(self, change: Change) -> None:
        if change is Change.OPENED:
            self._start()
            return
        if change is Change.STEERED:
            self.playback.retune(self._scene.specs, keep_place=False)
            return
        if change is Change.EDITED:
            self.previewer.keep_as_ghost(self.playback)
        self._replay_if_at_rest()
        edited = change is not Change.REFRESHED
        self.previewer.on_show = LINGER if edited else self.previewer.on_show
        self.playback.retune(self._scene.specs, keep_place=edited and not self._scene.document.source.steps)

    def _replay_if_at_rest(self) -> None:
        """If everything has stopped, play from the start to show a change. The chosen frame rate is kept."""
        playback, future = self.playback, self.previewer.future
        at_rest = (
            future
            and future.preview.ends_at_rest
            and playback.clock > max(future.preview.length, playback.steered_until) + 1
        )
        if at_rest and playback.playing and not (playback.loop or playback.stop_at < math.inf):
            only_rates = all(cue.fps for cue in playback.played)
            playback.restart() if only_rates else playback.seek(0.0)
