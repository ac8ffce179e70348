"""Recording what was just played."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from sandbox.app.state.lesson import Lesson
from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import OpenScene
from sandbox.app.state.transport import Transport
from sandbox.app.state.viewport import Viewport
from sandbox.scene.errors import BadInput
from sandbox.scene.files import free_name

if TYPE_CHECKING:
    from sandbox.export.background import Recording

FOLDER = Path("recordings")
LONGEST, SHORTEST = 60.0, 1.0


class Recorder:
    def __init__(
        self, scene: OpenScene, transport: Transport, viewport: Viewport, lesson: Lesson, notices: Notices
    ) -> None:
        self._scene, self._transport, self._viewport = scene, transport, viewport
        self._lesson, self._notices = lesson, notices
        self.running: Recording | None = None

    def start(self, suffix: str = ".gif") -> None:
        """The looped range if there is one, or else all up to the playhead, at most the last minute."""
        from sandbox.export.background import Order, Recording
        from sandbox.export.film import Options
        from sandbox.export.record import kind_of

        scene, viewport, playback = self._scene, self._viewport, self._transport.playback
        if self.running:
            raise BadInput(f"Still writing {self.running.path.name}.")
        start, end = playback.loop or (max(playback.clock - LONGEST * playback.speed, 0.0), playback.clock)
        if suffix == ".png":
            start = end = playback.clock
        elif end - start < SHORTEST * playback.speed:
            raise BadInput("Record saves what you have just played, so play for a moment first.")
        path = free_name(FOLDER.absolute(), self._scene.source.path.stem, suffix)
        kind_of(path)
        try:
            FOLDER.mkdir(exist_ok=True)
        except OSError as error:
            raise BadInput(f"{path.parent}: can't make it: {error.strerror}") from None
        options = Options(
            size=(960, 540) if suffix == ".gif" else (1280, 720),
            speed=playback.speed,
            theme=viewport.theme,
            caption=self._lesson.caption,
            view=vars(viewport.picture.options) | {"lane": None},
            framing=viewport.rig.framing if viewport.rig.adjusted and not viewport.options.follow else None,
        )
        played = playback.runs[0].played
        self.running = Recording(
            Order(path, replace(scene.source), played, scene.launch.seed, scene.script, start, end, options)
        )

    def poll(self) -> str:
        """Tell of a recording that has finished, and give what was said."""
        if not (self.running and self.running.done):
            return ""
        finished, self.running = self.running, None
        message = finished.error or f"Recorded {finished.path}"
        self._notices.tell(message, bad=bool(finished.error))
        return message
