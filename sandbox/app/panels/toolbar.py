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
from sandbox.motion.geometry import clamp
from sandbox.scene.rates import PRESET_RATES, Rate

HEIGHT = 44
_OTHER_CONTROLS_WIDTH = 940
"""The scene's button takes what is left of the bar after this much for the other controls."""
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
    ui = session.ui
    recording = session.recorder.running
    if recording:
        label = f"{recording.progress:.0%}"
    else:
        label = ui.style.words(RECORD)
    tip = "Save what you have just played as a GIF, an MP4 or a PNG. G records at once."
    record = partial(_ask_to_record, session)
    place = strip.right(width_of(ui.style, RECORD, 82), 10)
    ui.button(RECORD, place, record, label, "record", tip=tip, tint=ui.style.theme.bad)


def _ask_to_record(session: Session) -> None:
    from sandbox.app.panels.record_dialog import RecordDialog  # importing it late speeds up the start

    session.ui.open(RecordDialog(session))


def _draw_editing(session: Session, strip: Strip) -> None:
    ui = session.ui
    history = session.scene
    editor = session.editor
    tip = "Edit the route, doors, walls and cues (E)"
    place = strip.right(width_of(ui.style, EDIT, 62), 6)
    ui.button(EDIT, place, editor.toggle, ui.style.words(EDIT), "edit", editor.active, tip)
    if history.can_undo or history.can_redo:
        redo = history.redo if history.can_redo else None
        undo = history.undo if history.can_undo else None
        ui.button("redo", strip.right(28, 2), redo, icon="redo", tip="Redo (Ctrl+Y)")
        ui.button("undo", strip.right(28), undo, icon="undo", tip="Undo (Ctrl+Z)")


def _draw_files(session: Session, strip: Strip) -> None:
    ui = session.ui
    opener = session.opener
    saver = session.saver
    spare_width = ui.surface.width / ui.style.scale - _OTHER_CONTROLS_WIDTH
    place = strip.left(clamp(spare_width, 110, 240))
    title = session.scene.title
    if session.scene.unsaved:
        title = f"• {title}"
    tip = "Scenes and lessons (Ctrl+O)"
    ui.button("scene", place, partial(open_scene_menu, session), title, menu=True, tip=tip)

    files = [
        Item("New", session.new_scene, hint="Ctrl+N"),
        Item("Open…", partial(opener.browse, place, Path.cwd())),
        Item("Save", saver.save, hint="Ctrl+S"),
        Item("Save as…", saver.save_as, hint="Ctrl+Shift+S"),
        Item("Keep the played cues in the scene", session.editor.keep_played),
        Item("PASTE IN YOUR OWN CODE"),
    ]
    for role in ROLES:
        files.append(Item(f"My {role}…", partial(session.starters.start, role), tip=_STARTER_TIP))
    menu_button(ui, FILE, strip.left(width_of(ui.style, FILE, 56), 16), ui.style.words(FILE), files)


def _draw_rates(session: Session, strip: Strip) -> None:
    """Draw a button for each common frame rate, and a menu of the other rates and of the lanes."""
    ui = session.ui
    place = strip.left(width_of(ui.style, "FPS", 27))
    ui.write(ui.style.words("FPS"), place, ui.style.theme.faint, 12, "bold")

    current = _current_rate(session)
    items = []
    for key, rate in enumerate(PRESET_RATES, 1):
        tip = _UNEVEN_TIPS.get(rate.name, f"Step the scene at {rate.label}")
        switch = partial(session.transport.switch_rate, rate)
        on = rate == current
        if rate.value in _COMMON_RATES:
            ui.button(f"fps {rate.name}", strip.left(36, 2), switch, rate.name, on=on, tip=f"{tip} ({key})")
        else:
            items.append(Item(rate.label, switch, on, str(key), tip))
    items += _lane_items(session)

    rare_rate = ""
    if current and current.value not in _COMMON_RATES:
        rare_rate = current.name
    place = strip.left(width_of(ui.style, MORE, 66), 16)
    label = rare_rate or ui.style.words(MORE)
    menu_button(ui, "more rates", place, label, items, "More frame rates, and lanes", on=bool(rare_rate))


def _current_rate(session: Session) -> Rate | None:
    """Return the selected lane's frame rate, or else the one that all lanes share, if they do."""
    playback = session.transport.playback
    if session.selection.lane is not None:
        return playback.rate_of(session.selection.lane)
    rates = {playback.rate_of(lane) for lane in range(len(session.scene.specs))}
    if len(rates) == 1:
        return rates.pop()
    return None


def _lane_items(session: Session) -> list[Item]:
    viewport = session.viewport
    tip = "Run a copy beside this one, to try another tuning or frame rate"
    items = [Item("LANES"), Item("Add a lane", session.lanes.add, hint="L", tip=tip)]
    if len(session.scene.specs) > 1:
        items.append(Item("Overlay the lanes", viewport.toggle_overlay, viewport.options.overlay, "O"))
    return items


def _draw_comparison(session: Session, strip: Strip) -> None:
    ui = session.ui
    comparing = session.usual_way.lane is not None
    label = ui.style.words(COMPARE)
    if comparing:
        tip = "Remove that lane again (U)"
    else:
        tip = "Add a lane that runs the usual per-frame code (U)"
    room = strip.rest.width / ui.style.scale
    place = strip.left(min(width_of(ui.style, COMPARE, 204), room))
    ui.button("compare", place, session.usual_way.toggle, label, on=comparing, tip=tip)
    pygame.draw.rect(ui.surface, ui.style.theme.accent, place, ui.style.px(1), ui.style.px(6))
