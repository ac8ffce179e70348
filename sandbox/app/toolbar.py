"""The bar along the top: the scene, its file, the frame rate, lanes, and recording."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import Rect

from sandbox.app import editor, lanes
from sandbox.app.edit_panel import keep_played
from sandbox.app.popups import Item, Menu
from sandbox.app.ui import Strip
from sandbox.scene.fields import MAX_LANES
from sandbox.scene.rates import PRESET_RATES

if TYPE_CHECKING:
    from sandbox.app.window import Window

HEIGHT = 44
_UNEVEN_TIPS = {"jitter": "Uneven, from 15 to 120 FPS", "hitch": "60 FPS, with a 250 ms stall now and then"}


def draw_toolbar(window: Window, rect: Rect) -> None:
    ui, session, filing = window.ui, window.session, window.filing
    document, playback, theme = session.document, session.playback, ui.style.theme
    strip = Strip(ui.style, rect)

    def menu(name: str, place: Rect, label: str, items: list[Item], tip: str = "") -> None:
        ui.button(name, place, lambda: session.popups.append(Menu(place, items)), label, menu=True, tip=tip)

    ui.button("?", strip.right(30, 10), window.show_help, tip="Keys and mouse (F1)")
    recording = window.recorder.running
    formats = [("GIF", ".gif", "G"), ("MP4", ".mp4", ""), ("PNG of this moment", ".png", "")]
    menu(
        "formats",
        strip.right(22, 1),
        "",
        [Item(label, partial(window.recorder.start, suffix), hint=key) for label, suffix, key in formats],
        "Other formats",
    )
    label = f"{recording.progress:.0%}" if recording else "Record"
    ui.button(
        "Record",
        strip.right(82, 10),
        window.recorder.start,
        label,
        "record",
        tip="Save what you have just played as a GIF (G)",
        tint=theme.bad,
    )
    ui.button(
        "redo",
        strip.right(28, 2),
        session.redo if document.can_redo else None,
        icon="redo",
        tip="Redo (Ctrl+Y)",
    )
    ui.button(
        "undo", strip.right(28), session.undo if document.can_undo else None, icon="undo", tip="Undo (Ctrl+Z)"
    )
    ui.button(
        "Edit",
        strip.right(62, 10),
        partial(editor.toggle_editing, session),
        "Edit",
        "edit",
        session.editing,
        "Edit the route, doors and cues (E)",
    )

    scene = strip.left(min(max((strip.rest.width / ui.style.scale) - 610, 110), 240))
    title = ("• " if document.unsaved else "") + session.title
    ui.button(
        "scene", scene, partial(filing.scene_menu, scene), title, menu=True, tip="Scenes and lessons (Ctrl+O)"
    )
    files = [Item("Open…", partial(filing.browse, scene, Path.cwd()))]
    files += [Item("Save", filing.save, hint="Ctrl+S"), Item("Save as…", filing.save_as, hint="Ctrl+Shift+S")]
    files += [Item("Keep the played cues in the scene", partial(keep_played, session))]
    menu("File", strip.left(56, 12), "File", files)

    ui.style.text(ui.surface, "FPS", strip.left(27).midleft, theme.faint, 12, "bold")
    changed = range(len(playback.specs)) if session.lane is None else [session.lane]
    current = {playback.rate_of(index) for index in changed}
    for key, rate in enumerate(PRESET_RATES, 1):
        tip = f"{_UNEVEN_TIPS.get(rate.name, f'Step the scene at {rate.label}')} ({key})"
        place = strip.left(46 if isinstance(rate.value, str) else 34, 2)
        ui.button(
            f"fps {rate.name}",
            place,
            partial(session.switch_rate, rate),
            rate.name,
            on=current == {rate},
            tip=tip,
        )
    strip.left(4)
    add = partial(lanes.add_lane, session) if len(playback.specs) < MAX_LANES else None
    ui.button(
        "add lane",
        strip.left(68, 2),
        add,
        "Lane",
        "plus",
        tip="Run the scene again beside this one, to compare (L)",
    )
    overlay = session.look.overlay and len(playback.specs) > 1
    toggle = partial(session.change_look, overlay=not overlay) if len(playback.specs) > 1 else None
    ui.button("Overlay", strip.left(64), toggle, on=overlay, tip="Show the lanes as ghosts on one stage (O)")
