"""Playing the open scene: pause, speed, the looped range, and what the user does as it plays."""

import math
from typing import Any

from sandbox.app.state.new_takes import begin_take_if_due
from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import Change, OpenScene
from sandbox.app.state.previewer import LINGER, Previewer
from sandbox.app.state.selection import Selection
from sandbox.lanes.slices import deadline_in, seconds_until
from sandbox.scene.rates import Rate

WORK_BUDGET = 0.008
"""Seconds in each frame for time-sliced work. The preview gets its share before a replay does."""
DRAG_BUDGET = 0.1
"""Seconds in each frame for the preview and the replay while a slider is dragged."""
PREVIEW_SHARE = 0.02
"""The part of that which the preview gets while a replay waits. A long take's preview follows the actors."""
HIDDEN_PREVIEW_SHARE = 0.0024
"""Seconds in each frame for a preview that is not on show. At 144 FPS, that leaves time to draw."""
PATIENCE = 0.25
"""After a replay has taken this many seconds, the window says so and gives it more of each frame."""
SPEEDS = (2.0, 1.0, 0.5, 0.25, 0.1)
_FIRST_LOOP = 2.0
_REST_SHOWN = 1.0
"""A scene that has rested for this many seconds has nothing more to show."""


class Transport:
    def __init__(self, scene: OpenScene, selection: Selection, notices: Notices) -> None:
        self._scene = scene
        self._selection = selection
        self._notices = notices
        self._start()
        self.catching_up = 0.0
        """How many seconds the lanes have been behind the scene or the clock."""
        scene.listeners.append(self._follow)

    @property
    def waiting(self) -> bool:
        """Whether playback is paused, or has reached the end of a lesson's step."""
        return not self.playback.playhead.playing or self.playback.playhead.at_stop

    @property
    def errors(self) -> list[str]:
        """Up to three errors to show. One that occurs in several lanes is listed once."""
        failures = [each for lane in self.playback.lanes for each in lane.failures()[:3]]
        texts = {
            (failure.actor, failure.blew_up or str(failure.error)): text
            for failure, text in reversed(failures)
        }
        return list(
            filter(None, [*self._notices.problems.values(), self.playback.replayer.problem, *texts.values()])
        )[:3]

    def tick(self, dt: float, dragging: bool) -> None:
        previewer = self.previewer
        playback = self.playback
        if not dragging:
            previewer.on_show = max(previewer.on_show - dt, 0.0)
        playback.replayer.focus = self._selection.focus
        playback.replayer.hurried = dragging
        previewer.look_at(playback, self._selection.lane, self._selection.focus)

        tuning = dragging and previewer.on_show > 0
        # A retune in place needs no replay, and the player must go on answering the keys.
        budget = DRAG_BUDGET if tuning and not playback.replayer.retuned else 1.5 * WORK_BUDGET
        deadline = deadline_in(budget)
        replay_waits = tuning and not playback.settled
        if not previewer.on_show:
            preview_deadline = deadline_in(HIDDEN_PREVIEW_SHARE)
        elif replay_waits:
            preview_deadline = deadline_in(PREVIEW_SHARE)
        else:
            preview_deadline = deadline
        previewer.work(playback.playhead.time, preview_deadline, with_marks=not replay_waits)

        self.catching_up = 0.0 if playback.settled or dragging else self.catching_up + dt
        if self.catching_up > PATIENCE:  # a heavy scene's replay might never reach a moving playhead
            playback.tick(dt, 4 * WORK_BUDGET, waits_for_replay=True)
        else:
            playback.tick(dt, max(seconds_until(deadline), WORK_BUDGET / 2))
        if playback.takes and not playback.take_recorder.recording:  # moving the playhead ends a take
            self._scene.keep_takes()

    def play_cue(self, **action: Any) -> None:
        playback = self.playback
        lanes = playback.lanes if playback.settled else []
        playback.play_cue(**action)
        playback.playhead.pass_stop()
        if not playback.playhead.playing and "fps" not in action:  # step on, to show the cue's effect
            playback.seek(
                max([playback.played[-1].at or 0.0, *(lane.upcoming - lane.origin for lane in lanes)])
            )

    def steer(self, player: str, stick: complex, jump: bool, action: bool) -> None:
        playback = self.playback
        playhead = playback.playhead
        if stick or jump or action:
            self._has_steered = True
            begin_take_if_due(self._scene, player, self._selection.lane or 0, self._notices)
            records_over = not playback.take_recorder.recording and playback.steered_until > playhead.time
            if records_over and not self._scene.only_tried:  # a lesson's take is there to be taken over
                self._notices.tell(
                    f"Recording over the take from {playhead.time:.1f} s. Undo brings it back."
                )
            self.previewer.forget_previous_run()  # the previous run is being recorded over
            playhead.stop_at = math.inf
        playback.steer(player, stick, jump, action)

    def switch_rate(self, rate: Rate) -> None:
        lane = self._selection.lane
        if not self.playback.takes and all(cue.fps for cue in self.playback.played):
            self._replay_if_at_rest()
        self.play_cue(fps=rate, lane=None if lane is None else lane + 1)
        if not self.playback.playhead.playing:
            self._notices.tell(f"{rate.label} from the next frame on. Space plays, and Right steps.")

    def toggle_pause(self) -> None:
        self.playback.playhead.playing = self.waiting
        self.playback.playhead.pass_stop()

    def toggle_loop(self) -> None:
        """Turn looping off, or on for the two seconds either side of the playhead."""
        playhead = self.playback.playhead
        if playhead.loop:
            playhead.loop = None
        else:
            playhead.loop = max(playhead.time - _FIRST_LOOP, 0.0), playhead.time + _FIRST_LOOP

    def slower(self) -> None:
        """Go to the next slower speed, or from the slowest back to 1."""
        self.playback.playhead.speed = next(
            (speed for speed in SPEEDS if speed < self.playback.playhead.speed), 1.0
        )

    def step(self, forward: bool) -> None:
        self.playback.step_frame(self._selection.lane or 0, forward)

    def step_to_resume(self) -> None:
        selection = self._selection
        actor = selection.focus if selection.focus in selection.scene.actors else selection.actors[0]
        self.playback.step_to_resume(selection.lane or 0, actor)

    def _start(self) -> None:
        self.playback = self._scene.playback
        self.previewer = Previewer()
        self.playback.playhead.speed = self._scene.source.scene.slow_motion
        self._has_steered = False

    def _follow(self, change: Change) -> None:
        if change is Change.OPENED:
            self._start()
            return
        playback = self.playback
        specs = self._scene.specs
        if change is Change.STEERED:
            playback.specs = specs
            return
        if change is Change.EDITED:
            self.previewer.keep_as_previous_run(playback)
        edited = change is not Change.REFRESHED
        if edited:
            self.previewer.on_show = LINGER
        is_lesson = bool(self._scene.document.source.steps)
        if edited and not is_lesson and playback.retune_in_place(specs):
            return
        self._replay_if_at_rest()
        playback.retune(specs, keep_place=edited and not is_lesson)

    def _replay_if_at_rest(self) -> None:
        """If everything has stopped, play from the start to show a change. The chosen frame rate is kept."""
        if self._has_steered:  # his next push would record over his take
            return
        playback = self.playback
        playhead = playback.playhead
        future = self.previewer.future
        plays_freely = playhead.playing and not playhead.loop and playhead.stop_at == math.inf
        if not (plays_freely and future and future.preview.ends_at_rest):
            return
        if playhead.time <= max(future.preview.length, playback.steered_until) + _REST_SHOWN:
            return
        if all(cue.fps for cue in playback.played):
            playback.restart()
        else:
            playback.seek(0.0)
