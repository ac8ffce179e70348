"""The window's files: opening, saving, and never dropping an edit without asking."""

from __future__ import annotations

import os
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from sandbox.app.popups import Item, Menu, Question, Typed
from sandbox.app.reloading import Reloader
from sandbox.app.session import Session
from sandbox.app.ui import Action
from sandbox.scene.errors import BadInput
from sandbox.scene.files import free_name, writing
from sandbox.scene.importers import TABLE_SUFFIXES, TILED_SUFFIXES, import_routes
from sandbox.scene.load import Source, bundled_scenes, load_scene
from sandbox.scene.rates import Rate, parse_rate
from sandbox.world.check import check_runs

_OPENABLE = (".toml", ".tmx", ".tmj", *TABLE_SUFFIXES)


def _nothing() -> None:
    """The answer that leaves everything as it is."""


class Filing:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.reloader = Reloader(session)

    # Opening.

    def scene_menu(self, anchor: Rect) -> None:
        bundled = [load_scene(path) for path in bundled_scenes().values()]
        own = [
            Item(
                path.name,
                partial(self.open_path, path),
                path.absolute() == self._session.source.path.absolute(),
            )
            for path in sorted(Path().glob("*.toml"))[:8]
            if path.name != "pyproject.toml"
        ]

        def items(lessons: bool) -> list[Item]:
            current = self._session.document.source.path
            return [
                Item(each.title, partial(self.open_source, each), each.path == current, each.name)
                for each in bundled
                if bool(each.scene.step) == lessons
            ]

        browse = Item(
            "Open a file…", partial(self.browse, anchor, Path.cwd()), hint="or drop it on the window"
        )
        self._session.popups.append(
            Menu(anchor, [browse, *own, Item("SCENES"), *items(False), Item("LESSONS"), *items(True)])
        )

    def browse(self, anchor: Rect, folder: Path) -> None:
        try:
            entries = sorted(
                (path for path in folder.iterdir() if not path.name.startswith(".")),
                key=lambda path: path.name.lower(),
            )
        except OSError as error:
            raise BadInput(f"{folder}: can't read it: {error.strerror}") from None
        items = [Item(str(folder)), Item("Type a path…", partial(self._ask_for_path, anchor, folder))]
        items += [Item("..", partial(self.browse, anchor, folder.parent), hint="up")]
        items += [
            Item(path.name, partial(self.open_path, path))
            for path in entries
            if path.suffix.lower() in _OPENABLE
        ]
        items += [
            Item(f"{path.name}/", partial(self.browse, anchor, path))
            for path in entries
            if os.path.isdir(path)  # noqa: PTH112  (it never raises)
        ]
        self._session.popups.append(Menu(anchor, items))

    def _ask_for_path(self, anchor: Rect, folder: Path) -> None:
        typed = Typed("", (0, 0))

        def go_there() -> None:
            # Windows puts quotes round a copied path.
            path = folder / os.path.expanduser(typed.value.strip().strip('"').replace("\0", ""))  # noqa: PTH111
            if os.path.isdir(path):  # noqa: PTH112
                self.browse(anchor, path)
            else:
                self.open_path(path)

        text = f"A file or a folder in {folder}, or a whole path."
        self._session.popups.append(
            Question("Open a file", text, {"Open": go_there, "Cancel": _nothing}, typed)
        )

    def open_path(self, path: Path) -> None:
        """A scene, a map, a table of points, or frame times."""
        suffix = path.suffix.lower()
        if suffix == ".py":
            raise BadInput(f"{path.name}: code is run only if it is given on the command line, with --script")
        if suffix not in TILED_SUFFIXES + TABLE_SUFFIXES:
            return self.open_source(load_scene(path))
        try:
            rate = parse_rate(str(path)) if suffix in TABLE_SUFFIXES else None
        except BadInput:
            rate = None
        if rate is None:
            return self.open_source(import_routes(path), saved=False)
        try:
            routes = import_routes(path)
        except BadInput:
            return self._play_capture(rate)
        answers: dict[str, Action] = {
            "Points": partial(self.open_source, routes, saved=False),
            "Frame times": partial(self._play_capture, rate),
            "Cancel": _nothing,
        }
        text = f"{path.name} could be points, or frame times with decimal commas."
        return self._session.popups.append(Question("What is in this file?", text, answers))

    def _play_capture(self, rate: Rate) -> None:
        self._session.switch_rate(rate)
        self._session.tell(rate.note or f"Playing the {len(rate.lengths):,} frame times of {rate.name}")

    def open_source(self, source: Source, saved: bool = True, step: int = 0) -> None:
        check_runs(source, self._session.script)
        self.unless_unsaved(partial(self._session.open, source, saved, step))

    def turn_page(self, pages: int) -> None:
        """Through the steps of a lesson, and on through the lessons of a course."""
        session = self._session
        lesson, course = session.lesson, session.launch.sources
        if lesson and 0 <= lesson.index + pages < len(lesson.steps):
            return lesson.page.fire(pages)
        paths = [source.path for source in course]
        place = paths.index(session.document.source.path) if session.document.source.path in paths else -2
        if 0 <= place + pages < len(course):
            source = course[place + pages]
            return self.open_source(source, step=max(len(source.scene.step) - 1, 0) if pages < 0 else 0)
        return (
            session.tell("That was the last step." if pages > 0 else "This is the first step.")
            if lesson
            else None
        )

    def unless_unsaved(self, go_on: Action) -> None:
        if not self._session.document.unsaved:
            go_on()
            return
        text = f"{self._session.title} has changes that are not saved."
        answers: dict[str, Action] = {"Save": partial(self.save, go_on), "Discard": go_on, "Cancel": _nothing}
        question = Question("Save your changes?", text, answers)
        if self._session.lesson and self._session.source.bundled:  # a presenter may have only a remote
            question = Question("Save your changes?", f"{text} PageDown discards them.", answers)
            question.keys[pygame.K_PAGEDOWN] = go_on
        self._session.popups[:] = [question]

    # Saving.

    def save(self, then: Action = _nothing) -> None:
        document = self._session.document
        if not document.has_own_file:
            return self.save_as(then)
        self.reloader.reload_scene()
        if "scene" in self._session.problems and document.source.path.exists():
            text = f"{document.source.path} was changed elsewhere, and has an error now. Saving replaces those changes."
            answers: dict[str, Action] = {
                "Save as…": partial(self.save_as, then),
                "Replace": partial(self._write, document.source.path, then),
                "Cancel": _nothing,
            }
            return self._session.popups.append(Question("Replace the file?", text, answers))
        if any(isinstance(popup, Question) and not popup.closed for popup in self._session.popups):
            return None  # the file has just changed, and that question comes first
        return self._write(document.source.path, then)

    def save_as(self, then: Action = _nothing, name: str = "", problem: str = "") -> None:
        source = self._session.document.source
        folder = (Path() if source.bundled else source.path.parent).absolute()
        path = free_name(folder, f"my-{source.path.stem}" if source.bundled else source.path.stem, ".toml")
        typed = Typed(name or path.name, (0, len((name or path.name).removesuffix(".toml"))))
        text = problem or f"A name for your own copy, in {folder}, or a whole path."
        answers: dict[str, Action] = {
            "Save": lambda: self._save_to(folder, typed.value.strip(), then),
            "Cancel": _nothing,
        }
        self._session.popups.append(Question("Save the scene as", text, answers, typed))

    def rescue(self) -> Path | None:
        """After an unexpected error: put unsaved edits wherever they can be written."""
        document = self._session.document
        source = document.source
        folders = [*([] if source.bundled else [source.path.parent]), Path(), Path(tempfile.gettempdir())]
        for folder in folders if document.unsaved else ():
            path = free_name(folder, f"{source.path.stem}-rescue", ".toml")
            with suppress(BadInput), writing(path, overwrite=False) as temporary:
                temporary.write_bytes(document.contents(path).encode())
            if path.exists():
                return path.absolute()
        return None

    def _save_to(self, folder: Path, name: str, then: Action) -> None:
        if not name or "\0" in name:
            return self.save_as(then, problem="The file needs a name.")
        path = folder / os.path.expanduser(name if name.lower().endswith(".toml") else f"{name}.toml")  # noqa: PTH111
        if not os.path.lexists(path):
            try:
                return self._write(path, then)
            except BadInput as error:
                return self.save_as(then, name, str(error))
        answers: dict[str, Action] = {
            "Choose another name": partial(self.save_as, then),
            "Replace": partial(self._write, path, then),
            "Cancel": _nothing,
        }
        return self._session.popups.append(Question("Replace the file?", f"{path} exists already.", answers))

    def _write(self, path: Path, then: Action) -> None:
        session = self._session
        session.document.save(path)
        session.problems.pop("scene", None)
        session.refresh(keep_place=False)
        unkept = " Played cues are not in it: see File." if session.playback.played else ""
        session.tell(f"Saved {path.absolute()}.{unkept}")
        then()
