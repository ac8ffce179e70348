"""Copying the tuning, to take it to a game."""

from pathlib import Path

import pygame

from sandbox.app.state.notices import Notices
from sandbox.app.state.selection import Selection
from sandbox.export.tuning import FORMS
from sandbox.scene.files import free_name, writing


def copy_tuning(selection: Selection, notices: Notices, form: str) -> None:
    walker, pet = selection.actors
    text = FORMS[form](
        selection.scene.walker[walker].limits, selection.scene.pet[pet].spring if pet else None
    )
    models = [selection.scene.actors[name].model for name in (walker, pet) if name]
    others = " and ".join(model for model in models if not model.startswith(("planned", "spring")))
    warning = (
        f" It gives planned braking and the exact spring, not {others} as on the stage." if others else ""
    )
    try:
        pygame.scrap.put_text(text)
        notices.tell(f"Copied to the clipboard: {form}.{warning}", bad=bool(warning))
    except pygame.error:
        path = free_name(Path.cwd(), "tuning", ".txt")
        with writing(path, overwrite=False) as temporary:
            temporary.write_text(text, encoding="utf-8")
        notices.tell(f"There is no clipboard, so it is in {path}")
