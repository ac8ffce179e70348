"""The keyboard. Digits go by their place, and so do letters on a layout that has no Latin ones."""

from __future__ import annotations

from collections.abc import Callable
from string import ascii_lowercase
from typing import TYPE_CHECKING, NamedTuple

import pygame
from pygame import Event

from sandbox.app import editor, lanes, timeline, transport
from sandbox.app.sharing import copy_tuning
from sandbox.export.tuning import FORMS
from sandbox.scene.rates import PRESET_RATES

if TYPE_CHECKING:
    from sandbox.app.session import Session
    from sandbox.app.window import Window

_DIGITS = {getattr(pygame, f"KSCAN_{pad}{digit}"): digit for pad in ("", "KP_") for digit in "0123456789"}
_LETTERS = {getattr(pygame, f"KSCAN_{letter.upper()}"): letter for letter in ascii_lowercase}
_NAMED = {
    pygame.K_SPACE: "Space",
    pygame.K_LEFT: "Left",
    pygame.K_RIGHT: "Right",
    pygame.K_PAGEDOWN: "PageDown",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_TAB: "Tab",
    pygame.K_DELETE: "Delete",
    pygame.K_BACKSPACE: "Delete",
    pygame.K_ESCAPE: "Esc",
    pygame.K_F1: "F1",
    pygame.K_F11: "F11",
}
REPEATING = ("Left", "Right", "N", "Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z")


def key_name(event: Event) -> str:
    """Such as "R", "Ctrl+Z" or "3"; empty for a key that means nothing here."""
    key, scancode, mod = event.key, getattr(event, "scancode", 0), getattr(event, "mod", 0)
    if getattr(event, "unicode", "") == "?" or key == pygame.K_QUESTION:
        return "F1"
    if scancode in _DIGITS:
        name = _DIGITS[scancode]
    elif key < 128 and chr(key).isalnum():
        name = chr(key).upper()
    else:
        name = _NAMED.get(key) or (_LETTERS.get(scancode, "").upper() if key > 127 or not key else "")
    if name and mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
        return f"Ctrl+{'Shift+' if mod & pygame.KMOD_SHIFT else ''}{name}"
    return "" if mod & pygame.KMOD_LALT else name


class Shortcut(NamedTuple):
    shown: str
    does: str
    actions: dict[str, Callable[[Window], object]]


def _next_actor(session: Session) -> None:
    names = list(session.scene.actors)
    current = session.look.focus if session.look.focus in names else names[0]
    session.change_look(focus=names[(names.index(current) + 1) % len(names)])
    session.tell(f"In focus: {session.look.focus}")


def _escape(session: Session) -> None:
    if session.tool:
        session.tool = ""
    elif session.editing:
        editor.toggle_editing(session)
    else:
        session.select_lane(None)


def _switch_rate(index: int) -> Callable[[Window], object]:
    return lambda w: w.session.switch_rate(PRESET_RATES[index])


def _one(key: str, does: str, action: Callable[[Window], object]) -> Shortcut:
    return Shortcut(key, does, {key: action})


SHORTCUTS = {
    "Playing": [
        Shortcut(
            "1 to 9",
            "5, 10, 15, 30, 60, 144, 240 FPS, jitter, hitch",
            {str(n + 1): _switch_rate(n) for n in range(9)},
        ),
        _one("Space", "Pause or play", lambda w: w.session.toggle_pause()),
        Shortcut(
            "Left, Right",
            "One frame back or on",
            {
                "Left": lambda w: transport.step(w.session, False),
                "Right": lambda w: transport.step(w.session, True),
            },
        ),
        _one("R", "Restart", lambda w: w.session.restart()),
        _one("S", "Slow motion: ½, ¼, a tenth, and back", lambda w: transport.slower(w.session)),
        _one("A", "Loop a range", lambda w: timeline.toggle_loop(w.session)),
        _one("L", "Add a lane", lambda w: lanes.add_lane(w.session)),
        _one("O", "Overlay the lanes", lambda w: w.session.change_look(overlay=not w.session.look.overlay)),
        _one("G", "Record what was just played as a GIF", lambda w: w.recorder.start()),
        Shortcut(
            "PageDown, PageUp",
            "A lesson's next step, or the one before",
            {"PageDown": lambda w: w.filing.turn_page(1), "PageUp": lambda w: w.filing.turn_page(-1)},
        ),
    ],
    "Looking": [
        _one("F", "Follow the walker, or fit the scene", lambda w: transport.toggle_follow(w.session)),
        _one("0", "Undo zoom and pan", lambda w: w.session.fit_camera()),
        _one("Tab", "The next actor", lambda w: _next_actor(w.session)),
        _one("P", "The panel of sliders", lambda w: transport.toggle_panel(w.session, "tune")),
        _one("I", "The coroutine inspector", lambda w: transport.toggle_panel(w.session, "coroutines")),
        _one("N", "Step to the actor's next resume", lambda w: transport.step_to_resume(w.session)),
        _one("T", "Light or dark", lambda w: transport.toggle_theme(w.session)),
        _one("F11", "Full screen", lambda w: w.full_screen.toggle()),
        Shortcut("F1 or ?", "Help", {"F1": lambda w: w.show_help()}),
    ],
    "Editing": [
        _one("E", "Edit the route, doors and cues", lambda w: editor.toggle_editing(w.session)),
        _one(
            "Delete",
            "Delete what is selected",
            lambda w: editor.delete_selection(w.session) if w.session.editing else None,
        ),
        _one("Esc", "Leave edit mode, or select all lanes", lambda w: _escape(w.session)),
        Shortcut(
            "Ctrl+Z, Ctrl+Y",
            "Undo, redo",
            {
                "Ctrl+Z": lambda w: w.session.undo(),
                "Ctrl+Y": lambda w: w.session.redo(),
                "Ctrl+Shift+Z": lambda w: w.session.redo(),
            },
        ),
        Shortcut(
            "Ctrl+S",
            "Save; with Shift, save as",
            {"Ctrl+S": lambda w: w.filing.save(), "Ctrl+Shift+S": lambda w: w.filing.save_as()},
        ),
        _one("Ctrl+O", "Open a scene", lambda w: w.filing.scene_menu(w.ui.rect_of("scene"))),
        _one("Ctrl+C", "Copy the tuning's numbers", lambda w: copy_tuning(w.session, next(iter(FORMS)))),
        _one("Ctrl+Q", "Quit", lambda w: w.ask_to_quit()),
    ],
}
MOUSE = [
    ("Click the ground", "Send the walker there"),
    ("Right-click", "Teleport him there"),
    ("Click a door", "Slam it or open it"),
    ("Drag a waypoint", "Move it, and see the whole run change"),
    ("Drag, wheel", "Pan, zoom"),
    ("Click a lane's title", "Change that lane only"),
    ("Drop a file", "A scene, a Tiled map, points or frame times"),
]
ACTIONS = {
    key: action for group in SHORTCUTS.values() for each in group for key, action in each.actions.items()
}
HELP = {"Mouse": MOUSE} | {
    title: [(each.shown, each.does) for each in group] for title, group in SHORTCUTS.items()
}
