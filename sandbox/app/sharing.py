"""Taking things out of the window: a recording of what was just played, and the tuning's numbers."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from sandbox.app.session import Session
from sandbox.export.tuning import FORMS
from sandbox.scene.errors import BadInput
from sandbox.scene.files import free_name, writing

if TYPE_CHECKING:
    from sandbox.export.background import Recording

FOLDER = Path("recordings")
LONGEST, SHORTEST = 60.0, 1.0


class Recorder:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.running: Recording | None = None

    def start(self, suffix: str = ".gif") -> None:
        """The looped range if there is one, or else all up to the playhead, at most the last minute."""
        from sandbox.export.background import Order, Recording
        from sandbox.export.film import Options
        from sandbox.export.record import kind_of

        session, playback = self._session, self._session.playback
        if self.running:
            raise BadInput(f"Still writing {self.running.path.name}.")
        start, end = playback.loop or (max(playback.clock - LONGEST * playback.speed, 0.0), playback.clock)
        if suffix == ".png":
            start = end = playback.clock
        elif end - start < SHORTEST * playback.speed:
            raise BadInput("Record saves what you have just played, so play for a moment first.")
        path = free_name(FOLDER.absolute(), session.source.path.stem, suffix)
        kind_of(path)
        try:
            FOLDER.mkdir(exist_ok=True)
        except OSError as error:
            raise BadInput(f"{path.parent}: can't make it: {error.strerror}") from None
        options = Options(
            size=(960, 540) if suffix == ".gif" else (1280, 720),
            speed=playback.speed,
            theme=session.theme,
            caption=session.lesson.caption if session.lesson else "",
            look=vars(session.picture.look) | {"lane": None},
            framing=session.rig.framing if session.rig.adjusted and not session.look.follow else None,
        )
        script = (session.script.path, session.script.text) if session.script else None
        played = playback.runs[0].played
        self.running = Recording(
            Order(path, replace(session.source), played, session.launch.seed, script, start, end, options)
        )

    def poll(self) -> str:
        """Tell of a recording that has finished, and give what was said."""
        if not (self.running and self.running.done):
            return ""
        finished, self.running = self.running, None
        message = finished.error or f"Recorded {finished.path}"
        self._session.tell(message, bad=bool(finished.error))
        return message


def copy_tuning(session: Session, form: str) -> None:
    walker, pet = session.actors
    text = FORMS[form](session.scene.walker[walker].limits, session.scene.pet[pet].spring if pet else None)
    models = [session.scene.actors[name].model for name in (walker, pet) if name]
    others = " and ".join(model for model in models if not model.startswith(("planned", "spring")))
    warning = (
        f" It gives planned braking and the exact spring, not {others} as on the stage." if others else ""
    )
    try:
        pygame.scrap.put_text(text)
        session.tell(f"Copied to the clipboard: {form}.{warning}", bad=bool(warning))
    except pygame.error:
        path = free_name(Path.cwd(), "tuning", ".txt")
        with writing(path, overwrite=False) as temporary:
            temporary.write_text(text, encoding="utf-8")
        session.tell(f"There is no clipboard, so it is in {path}")
