"""The Presets menu, with the scene's own presets above the bundled ones, and the row that flips between two."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from pygame import Rect

from sandbox.app.session import Session
from sandbox.app.widgets.popups import Item, Menu, Question, ask_for_text, submenu
from sandbox.app.widgets.rows import Rows
from sandbox.app.widgets.ui import Action, nothing
from sandbox.lanes.trials import settings_used
from sandbox.scene.bundled_presets import PET_TIMES, PRESETS, in_unit
from sandbox.scripts.script import catalogue_of
from sandbox.world.declarations import Input

FLIP_ROW = 28
"""The height of the row with the flip's button."""
_FLIP_BUTTON_WIDTH = 180


def draw_flip_row(rows: Rows, session: Session) -> None:
    """Say which tuning is on, beside the button that flips to the other."""
    switch = session.presets
    ui = rows.ui
    strip = rows.next(FLIP_ROW, 24)
    tip = "The same as the key B. Neither tuning is lost, and both are saved."
    ui.button("flip", strip.right(_FLIP_BUTTON_WIDTH), switch.flip, f"Flip to {switch.other}", tip=tip)
    ui.write(f"On: {switch.on}", strip.rest, face="bold")


def open_presets_menu(session: Session, anchor: Rect) -> None:
    keep = Item("Keep this tuning as…", partial(_ask_to_keep, session), tip="Every actor's, under a name")
    session.ui.open(Menu(anchor, [keep, *_own_items(session, anchor), *bundled_items(session)]))


def _own_items(session: Session, anchor: Rect) -> list[Item]:
    switch = session.presets
    if not switch.names:
        return []
    renames = [Item(name, partial(_ask_to_rename, session, name)) for name in switch.names]
    deletions = [Item(name, partial(switch.delete, name)) for name in switch.names]
    items = [
        submenu(session.ui, anchor, "Rename", [Item("RENAME"), *renames]),
        submenu(session.ui, anchor, "Delete", [Item("DELETE"), *deletions]),
        Item("THIS SCENE'S"),
    ]
    for name in switch.names:
        item = Item(name, partial(switch.choose, name), on=name == switch.in_use)
        if name == switch.other:
            item = item._replace(hint="B")
        items.append(item)
    return items


def _ask_to_keep(session: Session) -> None:
    def keep(name: str) -> None:
        if name not in session.presets.names:
            session.presets.keep(name)
            return
        answers: dict[str, Action] = {"Replace": partial(session.presets.keep, name), "Cancel": nothing}
        text = f"There is a preset '{name}' already. If you replace it, Undo brings it back."
        session.ui.open(Question("Replace the preset?", text, answers, default=1))

    text = "Give it a name, such as floaty. It is saved with the scene, and stays as it is while you tune on."
    ask_for_text(session.ui, "Keep this tuning", text, "Keep", keep)


def _ask_to_rename(session: Session, name: str) -> None:
    rename = partial(session.presets.rename, name)
    ask_for_text(session.ui, "Rename the preset", f"A new name for '{name}'.", "Rename", rename, name)


def bundled_items(session: Session) -> list[Item]:
    """Return the bundled presets that suit the models in focus."""
    selection = session.selection
    metre = selection.scene.metre
    _, pet = selection.actors
    used = _settings_in_use(session)

    def apply(actor: str, tuning: dict[str, Any], pet_time: float | None, gesture: Hashable) -> None:
        session.tuner.set(selection.lane, actor, in_unit(tuning, metre), gesture)
        if pet and pet_time and "time" in used[pet]:
            session.tuner.set(selection.lane, pet, {"time": pet_time}, gesture)

    groups: dict[str, list[Item]] = {}
    for actor, settings in used.items():
        for setting, (title, tunings) in PRESETS.items():
            if setting not in settings:
                continue
            group = groups.setdefault(f"{actor}: {title}".upper(), [])
            for name, tuning in tunings.items():
                pet_time = PET_TIMES[name] if setting == "grip" else None
                action = partial(apply, actor, tuning, pet_time)
                values = in_unit(tuning, metre)
                tip = ", ".join(f"{key} {value:g}" for key, value in values.items() if value)
                group.append(Item(name, partial(session.presets.choose_bundled, action), tip=tip))
    items = []
    for heading, group in groups.items():
        items += [Item(heading), *group]
    return items


def _settings_in_use(session: Session) -> dict[str, set[str]]:
    """Return, for each actor in focus, the settings that decide which groups of presets suit it."""
    script = session.scene.script
    scene = session.selection.scene
    walker, pet = session.selection.actors
    used = {}
    for name in (walker, pet):
        if name:
            used[name] = set(settings_used(scene.kind_of(name), scene.actor(name).model, script))
    if catalogue_of(script).model_of(scene, walker).input is Input.ROUTE:
        used[walker].add("grip")
    if scene.view != "side":
        used[walker].discard("jump_height")
    return used
