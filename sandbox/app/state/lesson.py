"""Presenting a lesson, step by step."""

import math
from contextlib import suppress
from functools import partial
from typing import Any

from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import Change, OpenScene
from sandbox.app.state.transport import Transport
from sandbox.files.errors import BadInput
from sandbox.lanes.length import natural_length
from sandbox.lanes.specs import lane_specs
from sandbox.lessons.step_times import end_of, start_of
from sandbox.scene.lessons import LONGEST_WAIT, LessonStep, StepEnd
from sandbox.scene.step_controls import ControlChoices, choices_of, with_choices

PAUSE_BEFORE_REPEAT = 1.0


class Lesson:
    def __init__(self, scene: OpenScene, transport: Transport, notices: Notices) -> None:
        self._scene = scene
        self._transport = transport
        self._notices = notices
        self.span = 0.0, math.inf
        self.controls: list[ControlChoices] = []
        self._repeat: tuple[float, float] | None = None
        scene.listeners.append(self._follow)
        self._follow(Change.OPENED)

    @property
    def steps(self) -> list[LessonStep]:
        """The lesson's steps. The list is empty if the scene is not a lesson."""
        return self._scene.document.source.scene.step

    @property
    def caption(self) -> str:
        return self.steps[self._scene.step].caption if self.steps else ""

    @property
    def _repeating(self) -> tuple[float, float] | None:
        """The looped range, if the step set it and the user has not chosen another."""
        return self._repeat if self._repeat is self._transport.playback.playhead.loop else None

    def choose(self, key: str, value: Any) -> None:
        """Give one of the step's controls a value. The playhead stays where it is."""
        scene = self._scene
        playback = self._transport.playback
        chosen = scene.chosen | {key: value}
        _ = with_choices(scene.document.source.at_step(scene.step), chosen).lanes  # refuses a bad combination
        scene.chosen = chosen
        if key.endswith("fps"):
            playback.set_played([cue for cue in playback.played if not cue.fps])
        scene.refresh()
        repeat = self._repeating
        if repeat:
            self._repeat_from(repeat[0], max(map(natural_length, scene.specs)))

    def is_chosen(self, key: str, value: Any) -> bool:
        overridden = key.endswith("fps") and any(cue.fps for cue in self._transport.playback.played)
        return self._scene.chosen.get(key) == value and not overridden

    def restart(self) -> None:
        if self.steps:
            self.play_step(self._scene.step)
        else:
            self._transport.playback.restart()

    def play_step(self, index: int) -> None:
        """Play a step up to its `until`, and wait. A step with no `until` is for experiments, so it repeats."""
        playback = self._transport.playback
        step = self.steps[index]
        self._scene.keep_takes()
        self._scene.chosen = self._scene.chosen if index == self._scene.step else {}
        self._scene.step = index
        self.span = (0.0, math.inf)
        playback.set_played(())
        self._transport.previewer.forget_previous_run()
        self._scene.refresh()
        start = 0.0
        first = self._scene.specs[0]
        with suppress(BadInput):  # an earlier step's event never comes, as that step itself reports
            start = start_of(
                self._scene.document.source, index, partial(lane_specs, seed=first.seed, script=first.script)
            )
        playback.seek(start)
        playback.playhead.playing = True
        playback.playhead.loop = None
        if any(each.scene.slow_motion != 1 for each in self._scene.document.source.steps):
            playback.playhead.speed = self._scene.source.scene.slow_motion
        self._wait_at_end(start)
        endless = any(walker.loop or walker.behaviour for walker in playback.specs[0].scene.walker.values())
        if step.is_open_ended and not (endless and self._scene.source.scene.seconds is None):
            self._repeat_from(start, max(map(natural_length, playback.specs)))
        playback.tick(0.0, budget=0.2)

    def tick(self) -> None:
        """Keep a repeating step as long as the present tuning's run."""
        previewer = self._transport.previewer
        repeat = self._repeating
        if repeat and previewer.future and previewer.on_show:
            self._repeat_from(repeat[0], previewer.future.preview.length)

    def _wait_at_end(self, start: float) -> None:
        try:
            end = end_of(self.steps[self._scene.step], self._scene.specs, start)
        except BadInput as error:
            self._notices.tell(f"step.{self._scene.step + 1}: {error}", bad=True)
            end = start + LONGEST_WAIT
        self.span = (start, end)
        self._transport.playback.playhead.stop_at = end

    def _repeat_from(self, start: float, end: float) -> None:
        self._repeat = self._transport.playback.playhead.loop = start, max(start, end) + PAUSE_BEFORE_REPEAT

    def _follow(self, change: Change) -> None:
        stepped = self._scene.document.source.at_step(self._scene.step)
        self.controls = []
        for control in self.steps[self._scene.step].controls if self.steps else ():
            with suppress(BadInput):  # an edit may have left the control with nothing to change
                self.controls.append(choices_of(stepped, control))
        if change is Change.OPENED:
            self.span = 0.0, math.inf
            if self.steps:
                self.play_step(self._scene.step)
        elif self.steps and isinstance(self.steps[self._scene.step].until, StepEnd):
            playback = self._transport.playback
            if playback.playhead.stop_at == self.span[1] < math.inf:  # the change may have moved the event
                self._wait_at_end(self.span[0])
