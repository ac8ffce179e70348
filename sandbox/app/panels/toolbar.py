"""The bar along the top: the scene, its file, the frame rate, lanes, and recording."""

from functools import partial
from pathlib import Path

from pygame import Rect

from sandbox.app.session import Session
from sandbox.app.widgets.popups import Item, menu_button
from sandbox.app.widgets.ui import Action, Strip
from sandbox.files.limits import MAX_LANES
from sandbox.scene.rates import PRESET_RATES

HEIGHT = 44
_UNEVEN_TIPS = {"jitter": "Uneven, from 15 to 120 FPS", "hitch": "60 FPS, with a 250 ms stall now and then"}


def draw_toolbar(session: Session, rect: Rect, show_help: Action) -> None:
    strip = Strip(session.ui.style, rect)
    session.ui.button("?", strip.right(30, 10), show_help, tip="Keys and mouse (F1)")
    _draw_recording(session, strip)
    _draw_editing(session, strip)
    _draw_files(session, strip)
    _draw_lanes(session, strip)


def _draw_recording(session: Session, strip: Strip) -> None:
    ui, recorder = session.ui, session.recorder
    label = f"{recorder.running.progress:.0%}" if recorder.running else "Record"
    tip = "Save what you have just played as a GIF, an MP4 or a PNG. G records at once."
    ui.button(
        "Record",
        strip.right(82, 10),
        partial(_ask_to_record, session),
        label,
        "record",
        tip=tip,
        tint=ui.style.theme.bad,
    )


def _ask_to_record(session: Session) -> None:
    from sandbox.app.panels.record_dialog import RecordDialog  # importing it late speeds up the start

    session.ui.open(RecordDialog(session))


def _draw_editing(session: Session, strip: Strip) -> None:
    ui, history, editor = session.ui, session.scene, session.editor
    redo, undo = (
        history.redo if history.can_redo else None,
        history.undo if history.can_undo else None,
    )
    ui.button("redo", strip.right(28, 2), redo, icon="redo", tip="Redo (Ctrl+Y)")
    ui.button("undo", strip.right(28), undo, icon="undo", tip="Undo (Ctrl+Z)")
    ui.button(
        "Edit",
        strip.right(62, 10),
        editor.toggle,
        "Edit",
        "edit",
        editor.active,
        "Edit the route, doors and cues (E)",
    )


def _draw_files(session: Session, strip: Strip) -> None:
    ui, opener, saver = session.ui, session.opener, session.saver
    place = strip.left(min(max((strip.rest.width / ui.style.scale) - 610, 110), 240))
    title = ("• " if session.scene.unsaved else "") + session.scene.title
    ui.button(
        "scene", place, partial(opener.scene_menu, place), title, menu=True, tip="Scenes and lessons (Ctrl+O)"
    )
    files = [
        Item("New", session.new_scene, hint="Ctrl+N"),
        Item("Open…", partial(opener.browse, place, Path.cwd())),
        Item("Save", saver.save, hint="Ctrl+S"),
        Item("Save as…", saver.save_as, hint="Ctrl+Shift+S"),
        Item("Keep the played cues in the scene", session.editor.keep_played),
    ]
    menu_button(ui, "File", strip.left(56, 12), "File", files)


def _draw_lanes(session: Session, strip: Strip) -> None:
    ui, transport, lane, count = (
        session.ui,
        session.transport,
        session.selection.lane,
        len(session.scene.specs),
    )
    ui.style.text(ui.surface, "FPS", strip.left(27).midleft, ui.style.theme.faint, 12, "bold")
    current = {transport.playback.rate_of(index) for index in (range(count) if lane is None else [lane])}
    for key, rate in enumerate(PRESET_RATES, 1):
        tip = f"{_UNEVEN_TIPS.get(rate.name, f'Step the scene at {rate.label}')} ({key})"
        place, switch = (
            strip.left(46 if isinstance(rate.value, str) else 34, 2),
            partial(transport.switch_rate, rate),
        )
        ui.button(f"fps {rate.name}", place, switch, rate.name, on=current == {rate}, tip=tip)
    strip.left(4)
    add, tip = (
        session.lanes.add if count < MAX_LANES else None,
        "Run the scene again beside this one, to compare (L)",
    )
    ui.button("add lane", strip.left(68, 2), add, "Lane", "plus", tip=tip)
    overlay = session.viewport.options.overlay and count > 1
    toggle = partial(session.viewport.change, overlay=not overlay) if count > 1 else None
    ui.button("Overlay", strip.left(64), toggle, on=overlay, tip="Show the lanes as ghosts on one stage (O)")
