"""The bar along the top: the scene, its file, the frame rate, the comparison, and recording."""

from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from sandbox.app.files.starters import ROLES
from sandbox.app.lecture_words import COMPARE, EDIT, FILE, MORE, RECORD, width_of
from sandbox.app.panels.menus import open_scene_menu
from sandbox.app.session import Session
from sandbox.app.widgets.popups import Item, menu_button
from sandbox.app.widgets.ui import Action, Strip
from sandbox.scene.rates import PRESET_RATES

HEIGHT = 44
_COMMON_RATES = (5, 15, 30, 60, 144)
_STARTER_TIP = "Writes a starter script and a scene for it, and runs the script at 60 and 144 FPS"
_UNEVEN_TIPS = {"jitter": "Uneven, from 15 to 120 FPS", "hitch": "60 FPS, with a 250 ms stall now and then"}


def draw_toolbar(session: Session, rect: Rect, show_help: Action) -> None:
    strip = Strip(session.ui.style, rect)
    session.ui.button("?", strip.right(30, 10), show_help, tip="Keys and mouse (F1)")
    _draw_recording(session, strip)
    _draw_editing(session, strip)
    _draw_files(session, strip)
    _draw_rates(session, strip)
    _draw_comparison(session, strip)


def _draw_recording(session: Session, strip: Strip) -> None:
    ui, recorder = session.ui, session.recorder
    label = f"{recorder.running.progress:.0%}" if recorder.running else ui.style.words(RECORD)
    tip = "Save what you have just played as a GIF, an MP4 or a PNG. G records at once."
    record = partial(_ask_to_record, session)
    place = strip.right(width_of(ui.style, RECORD, 82), 10)
    ui.button(RECORD, place, record, label, "record", tip=tip, tint=ui.style.theme.bad)


def _ask_to_record(session: Session) -> None:
    from sandbox.app.panels.record_dialog import RecordDialog  # importing it late speeds up the start

    session.ui.open(RecordDialog(session))


def _draw_editing(session: Session, strip: Strip) -> None:
    ui, history, editor = session.ui, session.scene, session.editor
    tip = "Edit the route, doors, walls and cues (E)"
    place = strip.right(width_of(ui.style, EDIT, 62), 6)
    ui.button(EDIT, place, editor.toggle, ui.style.words(EDIT), "edit", editor.active, tip)
    if history.can_undo or history.can_redo:
        redo, undo = history.redo if history.can_redo else None, history.undo if history.can_undo else None
        ui.button("redo", strip.right(28, 2), redo, icon="redo", tip="Redo (Ctrl+Y)")
        ui.button("undo", strip.right(28), undo, icon="undo", tip="Undo (Ctrl+Z)")


def _draw_files(session: Session, strip: Strip) -> None:
    ui, opener, saver = session.ui, session.opener, session.saver
    place = strip.left(min(max(ui.surface.width / ui.style.scale - 940, 110), 240))
    title = ("• " if session.scene.unsaved else "") + session.scene.title
    ui.button(
        "scene", place, partial(open_scene_menu, session), title, menu=True, tip="Scenes and lessons (Ctrl+O)"
    )
    files = [
        Item("New", session.new_scene, hint="Ctrl+N"),
        Item("Open…", partial(opener.browse, place, Path.cwd())),
        Item("Save", saver.save, hint="Ctrl+S"),
        Item("Save as…", saver.save_as, hint="Ctrl+Shift+S"),
        Item("Keep the played cues in the scene", session.editor.keep_played),
        Item("PASTE IN YOUR OWN CODE"),
        *(Item(f"My {role}…", partial(session.starters.start, role), tip=_STARTER_TIP) for role in ROLES),
    ]
    menu_button(ui, FILE, strip.left(width_of(ui.style, FILE, 56), 16), ui.style.words(FILE), files)


def _draw_rates(session: Session, strip: Strip) -> None:
    """Draw a button for each common frame rate, and a menu of the other rates and of the lanes."""
    ui, transport, viewport = session.ui, session.transport, session.viewport
    lane, count = session.selection.lane, len(session.scene.specs)
    ui.write(
        ui.style.words("FPS"), strip.left(width_of(ui.style, "FPS", 27)), ui.style.theme.faint, 12, "bold"
    )
    rates = {transport.playback.rate_of(index) for index in (range(count) if lane is None else [lane])}
    current, items = rates.pop() if len(rates) == 1 else None, []
    for key, rate in enumerate(PRESET_RATES, 1):
        tip = _UNEVEN_TIPS.get(rate.name, f"Step the scene at {rate.label}")
        switch, on = partial(transport.switch_rate, rate), rate == current
        if rate.value in _COMMON_RATES:
            ui.button(f"fps {rate.name}", strip.left(36, 2), switch, rate.name, on=on, tip=f"{tip} ({key})")
        else:
            items.append(Item(rate.label, switch, on, str(key), tip))
    tip = "Run a copy beside this one, to try another tuning or frame rate"
    items += [Item("LANES"), Item("Add a lane", session.lanes.add, hint="L", tip=tip)]
    if count > 1:
        items.append(Item("Overlay the lanes", viewport.toggle_overlay, viewport.options.overlay, "O"))
    rare = current.name if current and current.value not in _COMMON_RATES else ""
    tip = "More frame rates, and lanes"
    place = strip.left(width_of(ui.style, MORE, 66), 16)
    menu_button(ui, "more rates", place, rare or ui.style.words(MORE), items, tip, on=bool(rare))


def _draw_comparison(session: Session, strip: Strip) -> None:
    ui = session.ui
    comparing, label = session.usual_way.lane is not None, ui.style.words(COMPARE)
    tip = "Remove that lane again (U)" if comparing else "Add a lane that runs the usual per-frame code (U)"
    place = strip.left(min(width_of(ui.style, COMPARE, 204), strip.rest.width / ui.style.scale))
    ui.button("compare", place, session.usual_way.toggle, label, on=comparing, tip=tip)
    pygame.draw.rect(ui.surface, ui.style.theme.accent, place, ui.style.px(1), ui.style.px(6))
