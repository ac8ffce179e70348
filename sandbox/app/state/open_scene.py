"""The scene in the window: its document, its script, the step of a lesson, and the lanes that they make."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from sandbox.app.state.notices import Notices, first_few
from sandbox.checks import Depth, check_scene
from sandbox.checks.actors import stray_params
from sandbox.checks.warnings import idle_cues
from sandbox.lanes.playback import Playback, last_switch
from sandbox.lanes.specs import lane_specs
from sandbox.motion.geometry import Point
from sandbox.scene import edits
from sandbox.scene.cues import Cue
from sandbox.scene.document import Document
from sandbox.scene.load import Source
from sandbox.scene.overrides import Data, with_value
from sandbox.scene.played_cues import keep_cues, with_new_take
from sandbox.scene.step_controls import with_choices
from sandbox.scene.step_edits import through_steps
from sandbox.scene.variants import scenes_of
from sandbox.scripts.script import Script, catalogue_of

Change = Enum("Change", "OPENED EDITED DRAGGED STEERED REFRESHED")
"""How the open scene has changed.

DRAGGED is a further edit of the same gesture. STEERED writes down what is already on the stage, such as a take.
REFRESHED is not an edit: the script, the lesson's step or the file's name has changed.
"""


@dataclass(frozen=True)
class Launch:
    sources: Sequence[Source]
    """The scene, or the lessons of a course."""
    script: Script | None = None
    seed: int = 0
    theme: str = "dark"
    teaching: bool = False
    adjust: Callable[[Source], Source] = lambda source: source
    """Applies the command line's changes again when a file is reloaded."""
    text_size: float = 1.0
    step: int = 0
    """The step of the first lesson to start at, from 0."""


class OpenScene:
    playback: Playback

    def __init__(self, launch: Launch, notices: Notices) -> None:
        self.launch = launch
        self.script = launch.script
        self._notices = notices
        self.listeners: list[Callable[[Change], None]] = []
        self._gesture: Hashable = None
        self._new_take: Hashable = None
        """The gesture that wrote a new take's start, so that the take's pushes undo together with it."""
        self.open(launch.sources[0], step=launch.step)

    @property
    def title(self) -> str:
        """The scene's title, with the file's name for a user's scene, since a copy keeps its original's title."""
        file = self.document.source.path.name if self.document.has_own_file else None
        return " · ".join(filter(None, (self.source.scene.title, file))) or self.source.title

    @property
    def data(self) -> Data:
        """The scene as it is being played: in a lesson, with the settings of the steps so far."""
        return self.source.data

    @property
    def unsaved(self) -> bool:
        return bool(self.playback.takes) or self.document.unsaved

    @property
    def can_undo(self) -> bool:
        return bool(self.playback.takes) or self.document.can_undo

    @property
    def can_redo(self) -> bool:
        return not self.playback.takes and self.document.can_redo

    def is_player(self, name: str) -> bool:
        """Return whether a walker is steered in any lane."""
        return any(spec.is_player(name) for spec in self.specs)

    def open(self, source: Source, saved: bool = True, step: int = 0) -> None:
        self.document = Document(source, saved, self.fitted)
        self.step = step
        self.chosen: dict[str, Any] = {}
        """The values chosen with the step's controls. They are no part of the document."""
        self.only_tried = bool(source.scene.step) and (self.launch.teaching or source.bundled)
        """Whether edits are a lesson's experiments, dropped without asking. Opening the editor clears this."""
        self._notices.problems.pop("scene", None)
        self.refresh(Change.OPENED)

    def edit(self, data: Data, gesture: Hashable = None) -> None:
        """Replace the scene by `data`, an edited copy of `self.data`. Edits of one gesture undo together."""
        if data == self.data:
            return
        if gesture is None or gesture != self._gesture:
            takes = self.keep_takes()
            data = keep_cues(data, takes) if takes else data
        before = self.source.scene
        self._write(data, gesture)
        self._edited(gesture)
        gone = edits.what_is_gone(before, self.source.scene)
        if len(gone) > 1:
            self._notices.tell(f"Deleted together: {first_few(gone, 8)}. Undo brings them back.")

    def set(self, path: tuple[str | int, ...], value: Any, gesture: Hashable = None) -> None:
        """Edit the one value at a path of keys. None removes it."""
        self.edit(with_value(self.data, path, value), gesture)

    def keep_takes(self) -> list[Cue]:
        """Write the takes being recorded into the document, as one undoable edit, and return them.

        Pushes collect in the playback, because an edit takes longer the longer the take is.
        Call this before reading the document to save, merge or drop it. Edits call it themselves.
        """
        takes = self.playback.end_takes()
        if takes:
            self._write_down(keep_cues(self.data, takes), self._new_take)
            self._new_take = None
        return takes

    def begin_take(self, player: str, start: Point, facing: float, keeps_time: bool = False) -> None:
        """Replace a player's steering by a new take from where he stands. It may keep the clock's time."""
        self.keep_takes()
        if keeps_time:
            self.playback.detour = None
        else:
            self.playback.start_time_again()
        self._new_take = object()
        self._write_down(with_new_take(self.data, player, start, facing), self._new_take)

    def _write_down(self, data: Data, gesture: Hashable = None) -> None:
        """Bring the document into line with what is on the stage, which needs no replay."""
        self._write(data, gesture)
        self._gesture = None
        self.refresh(Change.STEERED)

    def keep_rates(self) -> None:
        """Write the frame rates that the user has switched to into the document, so that it is saved as shown.

        The run on the stage stays as it was played: a cue at time 0 gives each lane the rate that it started with.
        """
        playback = self.playback
        data = self.data
        first_rates = []
        for index, spec in enumerate(self.specs):
            first_rates.append(last_switch(playback.played, index, 0.0) or spec.rate)
            chosen = last_switch(playback.played, index, playback.playhead.time)
            if chosen and chosen != spec.rate:
                path = ("lane", index, "fps") if "lane" in data else ("fps",)
                data = with_value(data, path, chosen.value)
        if data is not self.data:
            later_cues = [cue for cue in playback.played if cue.at or not cue.fps]
            self._write_down(data)
            playback.played = (*playback.cues_to_start_at(first_rates), *later_cues)

    def undo(self) -> None:
        self.change(Document.undo)

    def redo(self) -> None:
        self.change(Document.redo)

    def change(self, change: Callable[[Document], object]) -> None:
        """Apply any change to the document, such as an undo or a reload, and run the result."""
        self.keep_takes()
        change(self.document)
        self._edited(None)

    def _write(self, data: Data, gesture: Hashable = None) -> None:
        if self.document.source.steps:
            data = through_steps(self.document.source.data, self.step, self.data, data)
        self.document.edit(data, gesture)

    def _edited(self, gesture: Hashable) -> None:
        same = gesture is not None and gesture == self._gesture
        self._gesture = gesture
        if self._notices.latest and self._notices.latest.bad:
            self._notices.latest = None
        self.refresh(Change.DRAGGED if same else Change.EDITED)

    def refresh(self, change: Change = Change.REFRESHED) -> None:
        """Rebuild the lanes' specs from the document, and tell the listeners."""
        self.step = max(min(self.step, len(self.document.source.steps) - 1), 0)
        if change in (Change.EDITED, Change.DRAGGED):  # a choice would hide an edit of the same setting
            self.chosen = {}
        self.source = with_choices(self.document.source.at_step(self.step), self.chosen)
        self.specs = lane_specs(self.source, None, self.launch.seed, self.script)
        if change is Change.OPENED:
            self.playback = Playback(self.specs)
        if change is not Change.DRAGGED:
            self._warn_of_idle_cues(() if change is Change.OPENED else self._idle)
        for listener in self.listeners:
            listener(change)

    def _warn_of_idle_cues(self, known: Sequence[str]) -> None:
        runs = [each.lanes for each in self.document.source.steps or [self.source]]
        scenes = [scene for lanes in runs for _, scene in lanes]
        self._idle: list[str] = [*idle_cues(scenes, catalogue_of(self.script), max(map(len, runs)))]
        new = [each for each in self._idle if each not in known or each in self._notices.waiting]
        self._notices.waiting = " ".join(new[:2]) + f" {len(new) - 2} more cues have none." * (len(new) > 2)

    def fitted(self, source: Source, script: Script | None = None) -> Source:
        """Check a scene against the script, and return it without the parameters that no model uses."""
        data = source.data
        script = script or self.script
        for scene, name, key, _ in stray_params(scenes_of(source), catalogue_of(script)):
            data = edits.without_param(data, scene.table_of(name), name, key)
        source = source if data is source.data else replace(source, data=data)
        check_scene(source, script, depth=Depth.EDIT)
        return source
