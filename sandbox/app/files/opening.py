"""Opens scenes and lessons, and hands other kinds of file to the extras."""

import os
from functools import partial
from pathlib import Path

from pygame import Rect

from sandbox.app import lecture_words
from sandbox.app.files.saving import Saver
from sandbox.app.state.jobs import Jobs
from sandbox.app.state.lesson import Lesson
from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import OpenScene
from sandbox.app.state.transport import Transport
from sandbox.app.widgets.popups import Item, Menu, ask_for_text
from sandbox.app.widgets.ui import Ui
from sandbox.checks import check_scene
from sandbox.extras_table import extras
from sandbox.files.errors import BadInput
from sandbox.scene.load import Source, load_scene
from sandbox.scene.rates import Rate


class Opener:
    def __init__(
        self,
        ui: Ui,
        scene: OpenScene,
        transport: Transport,
        notices: Notices,
        saver: Saver,
        lesson: Lesson,
        jobs: Jobs,
    ) -> None:
        self.ui = ui
        self.jobs = jobs
        self._scene = scene
        self._transport = transport
        self._notices = notices
        self._saver = saver
        self._lesson = lesson

    def browse(self, anchor: Rect, folder: Path) -> None:
        try:
            entries = sorted(folder.iterdir(), key=lambda path: path.name.lower())
        except OSError as error:
            raise BadInput(f"{folder}: can't read it: {error.strerror}") from None
        entries = [path for path in entries if not path.name.startswith(".")]
        files = [path for path in entries if _can_open(path)]
        folders = filter(os.path.isdir, entries)  # unlike `Path.is_dir`, it never raises

        def go_to(typed: str) -> None:
            # Windows puts quotes round a copied path.
            path = folder / os.path.expanduser(typed.strip('"').replace("\0", ""))  # noqa: PTH111
            self.browse(anchor, path) if os.path.isdir(path) else self.open_path(path)  # noqa: PTH112

        text = f"A file or a folder in {folder}, or a whole path."
        items = [
            Item(str(folder)),
            Item("Type a path…", partial(ask_for_text, self.ui, "Open a file", text, "Open", go_to)),
            Item("..", partial(self.browse, anchor, folder.parent), hint="up"),
            *(Item(path.name, partial(self.open_path, path)) for path in files),
            *(Item(f"{path.name}/", partial(self.browse, anchor, path)) for path in folders),
        ]
        self.ui.open(Menu(anchor, items))

    def open_path(self, path: Path) -> None:
        """Open a scene, or any file that an extra takes."""
        if path.suffix.lower() == ".py":
            raise BadInput(f"{path.name}: code is run only if it is given on the command line, with --script")
        for opener in extras("opener").values():
            if opener.takes(path) and opener.load()(self, path):
                return
        self.jobs.run(f"Reading {path.name}", partial(load_scene, path), self.open_source)

    def play_capture(self, rate: Rate) -> None:
        self._transport.switch_rate(rate)
        self._notices.tell(rate.note)

    def open_source(self, source: Source, saved: bool = True, step: int = 0, notice: str = "") -> None:
        def go_on() -> None:
            self._scene.open(source, saved, step)
            if notice:
                self._notices.tell(notice)

        check_scene(source, self._scene.script)
        self._saver.unless_unsaved(go_on)

    def turn_page(self, pages: int) -> None:
        """Go forwards or back through the steps of a lesson, and on through the lessons of a course."""
        course = self._scene.launch.sources
        path = self._scene.source.path
        step = self._scene.step + pages
        paths = [source.path for source in course]
        if 0 <= step < len(self._lesson.steps):
            self._lesson.play_step(step)
        elif path in paths and 0 <= paths.index(path) + pages < len(course):
            source = course[paths.index(path) + pages]
            self.open_source(source, step=len(source.steps) if pages < 0 else 0)
        elif self._lesson.steps:
            phrase = lecture_words.FIRST_STEP
            if pages > 0:
                phrase = lecture_words.LAST_STEP
            self._notices.tell(self._scene.source.scene.words(phrase))


def _can_open(path: Path) -> bool:
    return path.suffix.lower() == ".toml" or any(opener.takes(path) for opener in extras("opener").values())
