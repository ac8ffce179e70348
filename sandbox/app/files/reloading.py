"""Reloading the scene, its level and the script when their files change on disk."""

from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path

from sandbox.app.state.jobs import Jobs
from sandbox.app.state.notices import Notices, first_few
from sandbox.app.state.open_scene import Change, OpenScene
from sandbox.app.widgets.popups import Question
from sandbox.app.widgets.ui import Action, Ui, nothing
from sandbox.checks import check_scene
from sandbox.extras_table import load_extra
from sandbox.files.errors import BadInput, within
from sandbox.files.text import SCENE_LIMIT, read_text, stamp_of
from sandbox.files.writing import set_aside
from sandbox.scene.load import Source, load_scene
from sandbox.scene.merging import Merged
from sandbox.scripts.script import Script, load_script

POLL_SECONDS = 0.3


class Reloader:
    def __init__(self, ui: Ui, scene: OpenScene, notices: Notices, jobs: Jobs) -> None:
        self._ui = ui
        self._scene = scene
        self._notices = notices
        self._jobs = jobs
        self._stamps: dict[str, object] = {}
        self._polled = 0.0
        self.watch_script()
        scene.listeners.append(self._introduce_level)
        self._introduce_level(Change.OPENED)

    def watch_script(self) -> None:
        """Record the present state of the script's files, so that only later changes reload it."""
        self._changed("script", *(self._scene.script.files if self._scene.script else ()))

    def watch(self) -> bool:
        """Poll the files, reload any that has changed, and return whether one had."""
        if self._notices.age - self._polled < POLL_SECONDS or self._jobs.pending:
            return False
        self._polled = self._notices.age
        self._make_way()
        document = self._scene.document
        changed = self._changed("scene", document.source.path) and document.has_own_file
        if changed:
            self.reload_scene()
        if self._level_changed():
            self._reload_level()
        script = self._scene.script
        if script and self._changed("script", *script.files):
            self._reload_script(script)
            return True
        return changed

    def _changed(self, kind: str, *paths: Path) -> bool:
        before = self._stamps.get(kind)
        self._stamps[kind] = [(path, stamp_of(path)) for path in paths]
        return before != self._stamps[kind]

    def _introduce_level(self, change: Change) -> None:
        source = self._scene.source
        if change is Change.OPENED and source.level_notes and not source.scene.step:
            self._notices.tell(source.level_notes, folded=True)

    def _make_way(self) -> None:
        """Shorten the long notice about the level once the user steers, since it hides the hints."""
        notices = self._notices
        notice = self._notices.latest
        if notice and self._scene.playback.takes and notice.folded:
            notices.latest = notice._replace(until=min(notice.until, notices.age + 1.5))

    def _level_changed(self) -> bool:
        levels = {spec.scene.level.loaded: None for spec in self._scene.specs if spec.scene.level}
        if not self._changed("level", *(file for level in levels for file in level.files)):
            return False
        self._notices.problems.pop("level", None)
        return any(level.outdated for level in levels)

    def _reload_level(self) -> None:
        scene = self._scene
        document = self._scene.document
        known = document.source

        def read() -> Source:
            source = replace(known, levels={}, remark="")
            if not document.has_own_file:  # the map is all that the user has, so its start counts
                with_start_moved = load_extra("maker", "starts from maps")
                source = with_start_moved(source, known.scene)
            check_scene(source, scene.script)
            return source

        def take(source: Source) -> None:
            if scene.document.source is not known:  # it was edited meanwhile, so the next poll starts again
                self._stamps.pop("level", None)
                return
            document.take_level(source)
            scene.change(lambda document: None)
            self._notices.tell(f"Reloaded {scene.source.level_notes}", folded=True)

        def failed(error: BadInput) -> None:
            self._notices.problems["level"] = f"{error}\nThe last good level runs on."

        self._jobs.run("Reading the level", read, take, failed)

    def reload_scene(self, then: Action = nothing) -> None:
        """Read the scene's file again. Call `then` only if the file is unchanged or has an error."""
        known = self._scene.document.source
        launch = self._scene.launch
        script = self._scene.script
        self._changed("scene", known.path)

        def read() -> Source | None:
            with within(known.path):
                if read_text(known.path, SCENE_LIMIT) == known.text:
                    return None
            source = load_scene(known.path)
            if any(source.path == each.path for each in launch.sources):
                source = launch.adjust(source)
            check_scene(source, script)
            return source

        def take(source: Source | None) -> None:
            self._notices.problems.pop("scene", None)
            if not source:
                then()
            elif source.path == self._scene.document.source.path:
                (self._ask if self._scene.unsaved else self._take)(source)

        def failed(error: BadInput) -> None:
            self._notices.problems["scene"] = f"{error}\nThe last good scene runs on."
            then()

        self._jobs.run(f"Reading {known.path.name}", read, take, failed)

    def _ask(self, source: Source) -> None:
        def keep_my_edits() -> None:
            self._scene.keep_takes()
            merge = partial(copy(self._scene.document).merged_with, source)
            self._jobs.run("Merging", merge, partial(self._take_merged, source))

        text = (
            f"{source.path} was changed elsewhere. Reload takes it as it is, and Undo brings your edits back. "
            "Keep my edits takes its changes too, except where you have changed the same thing."
        )
        answers: dict[str, Action] = {"Reload": partial(self._take, source), "Keep my edits": keep_my_edits}
        self._ui.open(Question("The file has changed", text, answers, default=1), alone=True)

    def _take_merged(self, source: Source, merged: Merged) -> None:
        told = "Merged: your edits and the file's are both kept."
        if merged.clashes and source.text:
            kept = set_aside(source.path, source.text.encode())
            keys = first_few(merged.clashes, 6)
            told = f"Merged, but yours won at {keys}. The file's version is kept in {kept.name}."
        self._scene.change(lambda document: document.take_merged(source, merged))
        self._notices.tell(told)

    def _take(self, source: Source) -> None:
        if bool(source.steps) != bool(self._scene.document.source.steps):
            self._scene.open(source)
        else:
            self._scene.change(lambda document: document.reload(source))
        self._notices.tell(f"Reloaded {source.path.name}")

    def _reload_script(self, old: Script) -> None:
        scene = self._scene
        try:
            script = load_script(old.path)
            fitted = scene.fitted(scene.document.source, script)
        except BadInput as error:
            self._notices.problems["script"] = f"{error}\nThe last good script runs on."
            return
        self._notices.problems.pop("script", None)
        self._changed("script", *script.files)
        scene.script = script
        dropped = fitted is not scene.document.source
        scene.document.edit(fitted.data)
        scene.refresh()
        remark = ". Settings that it no longer has are dropped." if dropped else ""
        self._notices.tell(f"Reloaded {old.path.name}{remark}")
        # The scene may name a behaviour that the script has only now gained.
        if "scene" in self._notices.problems:
            self.reload_scene()
