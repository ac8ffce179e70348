"""The state of the window: the scene, its playback, and what is selected. It draws nothing."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Any, Literal, NamedTuple

from sandbox.app.lane_changes import LaneChange
from sandbox.app.lesson import Lesson
from sandbox.app.outlook import LINGER, Outlook
from sandbox.app.popups import Popup
from sandbox.scene import edits
from sandbox.scene.document import Document
from sandbox.scene.load import Source
from sandbox.scene.model import Cue, Scene
from sandbox.scene.overrides import Data
from sandbox.scene.rates import Rate
from sandbox.scene.step_edits import through_steps
from sandbox.view.camera import Rig, frame_scenes
from sandbox.view.picture import Look, Picture
from sandbox.view.plots import PLOTS
from sandbox.world.check import check_names, check_runs
from sandbox.world.lane import LaneSpec
from sandbox.world.lineup import lane_specs
from sandbox.world.playback import Playback
from sandbox.world.scripts import Script

WORK_BUDGET = 0.008
"""Seconds a frame for the preview, and as many for replays."""
PATIENCE = 0.25
"""After a replay has taken this long, the window says so and gives it more of each frame."""


@dataclass(frozen=True)
class Launch:
    sources: Sequence[Source]
    """The scene, or the lessons of a course."""
    script: Script | None = None
    seed: int = 0
    theme: str = "dark"
    teaching: bool = False
    adjust: Callable[[Source], Source] = lambda source: source
    """The command line's changes, for when a file is reloaded."""


class Selection(NamedTuple):
    kind: Literal["waypoint", "door", "cue", "played"]
    name: str = ""
    number: int = 0


class Notice(NamedTuple):
    text: str
    bad: bool
    until: float


class Session:
    def __init__(self, launch: Launch) -> None:
        self.launch = launch
        self.script = launch.script
        self.theme = launch.theme
        self.panel: str | None = None if launch.teaching else "tune"
        self.editing = False
        self.tool = ""
        self.snap = True
        self.popups: list[Popup] = []
        self.notice: Notice | None = None
        self.problems: dict[str, str] = {}
        """What is wrong with the scene's file or the script's, while the last good one runs on."""
        self.age = 0.0
        self.catching_up = 0.0
        """For how long the lanes have been behind the scene or the clock."""
        self.open(launch.sources[0])

    def open(self, source: Source, saved: bool = True, step: int = 0) -> None:
        check_runs(source, self.script)
        self.document = Document(source, saved)
        self.lesson = Lesson(self, step) if source.scene.step else None
        self.lane: int | None = None
        """The one that changes apply to, from 0; None for all."""
        self.selection: Selection | None = None
        self.repeats_from: float | None = None
        self._gesture: Hashable = None
        self._lane_changes: list[LaneChange] = []
        self.problems.pop("scene", None)
        self.source = source
        self.playback = Playback(self._specs())
        self.outlook = Outlook()
        self.look = self._scenes_look = Look.of(source.scene, len(self.playback.specs))
        self._picture = Picture(self.playback.lanes, self.look)
        self._look_ahead()
        if self.lesson:
            self.lesson.begin()
        self.fit_camera(at_once=True)

    # What the panels show.

    @property
    def title(self) -> str:
        """A user's scene goes by its file's name, since a copy keeps its original's title."""
        return self.document.source.path.name if self.document.has_own_file else self.source.title

    @property
    def data(self) -> Data:
        """The scene as it is being played: in a lesson, with the settings of the steps so far."""
        return self.source.data

    @property
    def scene(self) -> Scene:
        """Of the selected lane, or else the one that all lanes start from."""
        specs = self.playback.specs
        return specs[self.lane or 0].scene if self.lane is not None or len(specs) == 1 else self.source.scene

    @property
    def actors(self) -> tuple[str, str | None]:
        """The names of the walker in focus and of his pet."""
        return self.scene.in_focus(self.look.focus)

    @property
    def picture(self) -> Picture:
        show = self.look.show
        if self.panel == "coroutines" and "coroutines" not in show:
            show = (*show[:1], "coroutines")
        look = replace(self.look, show=show, lane=self.lane)
        if self._picture.lanes is not self.playback.lanes or self._picture.look != look:
            self._picture = Picture(self.playback.lanes, look, self._picture)
        return self._picture

    @property
    def errors(self) -> list[str]:
        failures = (failure for lane in self.playback.lanes for failure in lane.world.failures[:1])
        return [*self.problems.values(), *dict.fromkeys(failures)][:3]

    @property
    def waiting(self) -> bool:
        """Paused, or at the end of a lesson's step."""
        return not self.playback.playing or self.playback.clock >= self.playback.stop_at

    def tell(self, text: str, bad: bool = False) -> None:
        self.notice = Notice(text, bad, self.age + 3 + len(text) / 20)

    def tick(self, dt: float, dragging: bool) -> None:
        self.age += dt
        self.popups = [popup for popup in self.popups if not popup.closed]
        if self.notice and self.notice.until < self.age:
            self.notice = None
        outlook, playback = self.outlook, self.playback
        if not dragging:
            outlook.on_show = max(outlook.on_show - dt, 0.0)
        playback.focus = self.look.focus
        outlook.work(playback.clock, perf_counter() + (2 if outlook.on_show else 0.3) * WORK_BUDGET)
        if self.lesson and self.repeats_from is not None and outlook.future and outlook.on_show:
            self.lesson.repeat(self.repeats_from, outlook.future.preview.length)  # the tuning has changed it
        self.catching_up = 0.0 if playback.settled or dragging else self.catching_up + dt
        if self.catching_up > PATIENCE:  # stop the clock, or a heavy scene's replay might never reach it
            playback.tick(0.0, 4 * WORK_BUDGET)
        else:
            playback.tick(dt, WORK_BUDGET)
        if not (dragging or self.editing) or self.look.follow:  # or the ground would move under the hand
            self.rig.subject = self.picture.subject(self._whole)
        self.rig.advance(dt)

    # Changing the scene.

    def edit(self, data: Data, gesture: Hashable = None) -> None:
        """`data` is a changed `self.data`."""
        if data != self.data:
            if self.lesson and self.lesson.steps:
                data = through_steps(self.document.source.data, self.lesson.index, self.data, data)
            before = self.source.scene
            self._change(lambda: self.document.edit(data, gesture), gesture)
            if len(gone := edits.what_is_gone(before, self.source.scene)) > 1:
                listed = ", ".join(gone[:8]) + (f" and {len(gone) - 8} more" if len(gone) > 8 else "")
                self.tell(f"Deleted together: {listed}. Undo brings them back.")

    def set_setting(self, kind: str, name: str, settings: dict[str, Any], gesture: Hashable = None) -> None:
        """In the selected lane, or in all."""
        data = self.data
        for setting, value in settings.items():
            data = edits.set_setting(data, kind, name, setting, value, self.lane)
        self.edit(data, gesture)

    def edit_lanes(self, data: Data, number: int) -> None:
        """`data` has one lane more or one fewer: the one with that number."""
        before, count = self.document.source.data, len(self.playback.specs)
        self.edit(data)
        after = self.document.source.data
        ends = (before, after) if len(self.playback.specs) > count else (after, before)
        self._lane_changes.append(LaneChange(*ends, number, max(count, len(self.playback.specs))))
        self._carry_played(before)

    def undo(self) -> None:
        self._travel(self.document.undo)

    def redo(self) -> None:
        self._travel(self.document.redo)

    def refresh(self, keep_place: bool = True) -> None:
        """Run what the document now holds."""
        self.source = self._at_this_step()
        specs = self._specs()
        if len(specs) == 1 or (self.lane or 0) >= len(specs):
            self.lane = None
        self.playback.retune(specs, keep_place and not self.lesson)
        look = Look.of(self.source.scene, len(specs))
        changed = {
            key: value for key, value in vars(look).items() if value != getattr(self._scenes_look, key)
        }
        if "plots" in changed and self.source.scene.plots is None:  # a new default must not drop his choice
            chosen, old, new = set(self.look.plots), set(self._scenes_look.plots), set(look.plots)
            changed["plots"] = tuple(kind for kind in PLOTS if kind in (chosen - (old - new)) | (new - old))
        self.look, self._scenes_look = replace(self.look, **changed), look
        self._look_ahead()

    def take_reloaded(self, source: Source) -> None:
        check_runs(source, self.script)
        if bool(source.scene.step) != bool(self.lesson):
            return self.open(source)
        return self._change(lambda: self.document.reload(source))

    def merge_reloaded(self, source: Source) -> None:
        self._change(lambda: self.document.merge(source))

    def begin_step(self) -> None:
        self.repeats_from = None
        self.playback.set_played(())
        self.outlook.forget_ghost()
        self.refresh(keep_place=False)

    # Playing.

    def play_cue(self, **action: Any) -> None:
        playback = self.playback
        lanes = playback.lanes if playback.settled else []
        playback.play_cue(**action)
        if playback.clock >= playback.stop_at:
            playback.stop_at = math.inf
        if not playback.playing and "fps" not in action:  # show what he did
            playback.seek(max([playback.clock, *(lane.upcoming for lane in lanes)]))
        self._look_ahead()

    def set_played(self, cues: Sequence[Cue]) -> None:
        self.playback.set_played(cues)
        self._look_ahead()

    def switch_rate(self, rate: Rate) -> None:
        self.play_cue(fps=rate, lane=None if self.lane is None else self.lane + 1)
        if not self.playback.playing:
            self.tell(f"{rate.label} from the next frame on. Space plays, and Right steps.")

    def toggle_pause(self) -> None:
        playback = self.playback
        playback.playing = self.waiting
        if playback.clock >= playback.stop_at:
            playback.stop_at = math.inf

    def restart(self) -> None:
        if self.lesson:
            self.lesson.page.fire(0)
        else:
            self.playback.restart()
            self._look_ahead()

    def select_lane(self, lane: int | None) -> None:
        self.lane = lane if len(self.playback.specs) > 1 else None
        self.outlook.forget_ghost()
        self._look_ahead()

    def change_look(self, **changes: Any) -> None:
        self.look = replace(self.look, **changes)
        if "focus" in changes:
            self.outlook.forget_ghost()
            self._look_ahead()

    def fit_camera(self, at_once: bool = False) -> None:
        if at_once:
            self.rig = Rig(self.picture.subject(self._whole))
        self.rig.subject = self.picture.subject(self._whole)
        self.rig.reset()

    def _change(self, change: Callable[[], None], gesture: Hashable = None) -> None:
        with self.document.transaction():
            change()
            source = self._at_this_step()
            check_names(source, self.script)
            if gesture is None or gesture != self._gesture:
                self.outlook.keep_as_ghost()
            self.refresh()
        self._gesture, self.outlook.on_show = gesture, LINGER
        if self.notice and self.notice.bad:
            self.notice = None

    def _travel(self, through_history: Callable[[], None]) -> None:
        before = self.document.source.data
        self._change(through_history)
        self._carry_played(before)

    def _carry_played(self, before: Data) -> None:
        for change in reversed(self._lane_changes):
            if (played := change.carry(self.playback.played, before, self.document.source.data)) is not None:
                return self.set_played(played)
        return None

    def _at_this_step(self) -> Source:
        source = self.document.source
        if not self.lesson:
            return source
        last = max(len(source.scene.step) - 1, 0)  # a reload may have dropped steps
        self.lesson.index = min(self.lesson.index, last)
        return source.at_step(self.lesson.index)

    def _specs(self) -> list[LaneSpec]:
        return lane_specs(self.source, None, self.launch.seed, self.script)

    def _look_ahead(self) -> None:
        runs = self.playback.runs
        self.outlook.look_at(runs[self.lane or 0], self.look.focus)
        self._whole = frame_scenes(spec.scene for spec in runs)
