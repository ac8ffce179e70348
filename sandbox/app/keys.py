"""Keyboard shortcuts. Digits are read by scancode, and so are letters on a layout with no Latin ones."""

from collections.abc import Callable
from string import ascii_lowercase
from typing import NamedTuple

import pygame
from pygame import Event

from sandbox.app.panels.menus import open_scene_menu
from sandbox.app.session import Session
from sandbox.app.widgets.popups import Help
from sandbox.scene.rates import PRESET_RATES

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
    **dict.fromkeys((pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), "+"),
    **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), "-"),
}
REPEATING = ("Left", "Right", "N", "Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z")


def key_name(event: Event) -> str:
    """Return a key press's name, such as "R", "Ctrl+Z" or "3", or "" for a key that has no use here."""
    key = event.key
    scancode = event.scancode
    mod = event.mod
    is_shifted_slash = key == pygame.K_SLASH and mod & pygame.KMOD_SHIFT
    if event.unicode == "?" or key == pygame.K_QUESTION or is_shifted_slash:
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
    actions: dict[str, Callable[[Session], object]]


def _next_actor(session: Session) -> None:
    selection = session.selection
    names = list(session.selection.scene.actors)
    current = selection.focus if selection.focus in names else names[0]
    selection.focus_on(names[(names.index(current) + 1) % len(names)])
    session.notices.tell(f"In focus: {selection.focus}")


def _step(session: Session, direction: int) -> None:
    if not session.ui.step_slider(direction):
        session.transport.step(direction > 0)


def _escape(session: Session) -> None:
    if session.editor.tool and not session.editor.tool.has_panel:
        session.editor.tool = None
    elif session.editor.active:
        session.editor.toggle()
    else:
        session.selection.select_lane(None)


def show_help(session: Session) -> None:
    session.ui.open(Help(HELP))


def _switch_rate(index: int) -> Callable[[Session], object]:
    return lambda s: s.transport.switch_rate(PRESET_RATES[index])


def _one(key: str, does: str, action: Callable[[Session], object]) -> Shortcut:
    return Shortcut(key, does, {key: action})


SHORTCUTS = {
    "Playing": [
        Shortcut(
            "1 to 9",
            "5, 10, 15, 30, 60, 144, 240 FPS, jitter, hitch",
            {str(n + 1): _switch_rate(n) for n in range(9)},
        ),
        _one("Space", "Pause or play", lambda s: s.transport.toggle_pause()),
        Shortcut(
            "Left, Right",
            "One frame back or on",
            {"Left": lambda s: _step(s, -1), "Right": lambda s: _step(s, 1)},
        ),
        _one("R", "Restart", lambda s: s.lesson.restart()),
        _one("S", "Slow motion: ½, ¼, a tenth, and back", lambda s: s.transport.slower()),
        _one("A", "Loop a range", lambda s: s.transport.toggle_loop()),
        _one("C", "Take control of the walker, or let go", Session.take_control),
        _one("B", "Flip to the other tuning, and back", lambda s: s.presets.flip()),
        _one("U", "Compare with the usual way, or stop", lambda s: s.usual_way.toggle()),
        _one("L", "Add a lane", lambda s: s.lanes.add()),
        _one("O", "Overlay the lanes", lambda s: s.viewport.toggle_overlay()),
        _one("G", "Record what was just played, at once", lambda s: s.recorder.record_now()),
        Shortcut(
            "PageDown, PageUp",
            "A lesson's next step, or the one before",
            {"PageDown": lambda s: s.opener.turn_page(1), "PageUp": lambda s: s.opener.turn_page(-1)},
        ),
    ],
    "Looking": [
        _one("F", "Look through the camera, or step outside it", lambda s: s.viewport.toggle_follow()),
        _one("0", "Undo zoom and pan", lambda s: s.viewport.fit_camera()),
        _one("Tab", "The next actor", _next_actor),
        _one("P", "The panel of sliders", lambda s: s.viewport.toggle_panel("tune")),
        _one("I", "The coroutine inspector", lambda s: s.viewport.toggle_panel("coroutines")),
        _one("N", "Step to the actor's next resume", lambda s: s.transport.step_to_resume()),
        Shortcut(
            "+, -",
            "Larger or smaller text",
            {"+": lambda s: s.viewport.resize_text(1), "-": lambda s: s.viewport.resize_text(-1)},
        ),
        _one("T", "Light or dark", lambda s: s.viewport.toggle_theme()),
        _one("F11", "Full screen", lambda s: s.display.toggle_full_screen()),
        Shortcut("F1 or ?", "Help", {"F1": show_help}),
    ],
    "Editing": [
        _one("E", "Edit the route, doors, walls and cues", lambda s: s.editor.toggle()),
        _one("Delete", "Delete what is selected", lambda s: s.editor.delete_selected()),
        _one("Esc", "Leave edit mode, or select all lanes", _escape),
        Shortcut(
            "Ctrl+Z, Ctrl+Y",
            "Undo, redo",
            {
                "Ctrl+Z": lambda s: s.scene.undo(),
                "Ctrl+Y": lambda s: s.scene.redo(),
                "Ctrl+Shift+Z": lambda s: s.scene.redo(),
            },
        ),
        Shortcut(
            "Ctrl+S",
            "Save; with Shift, save as",
            {"Ctrl+S": lambda s: s.saver.save(), "Ctrl+Shift+S": lambda s: s.saver.save_as()},
        ),
        _one("Ctrl+N", "A new scene", Session.new_scene),
        _one("Ctrl+O", "Open a scene", open_scene_menu),
        _one("Ctrl+C", "Copy the tuning's numbers", lambda s: s.extra_button("Export").copy_numbers()),
        _one("Ctrl+Q", "Quit", Session.ask_to_quit),
    ],
}
MOUSE = [
    ("Click the ground", "Send the walker there"),
    ("Right-click", "Teleport him there"),
    ("Click a door", "Slam it or open it"),
    ("Drag a waypoint", "Move it, and see the whole run change"),
    ("Drag, wheel", "Pan, zoom"),
    ("Shift + drag a slider", "Set it finely"),
    ("Press a slider", "Left and Right step it; with Shift if they steer"),
    ("Click a lane's title", "Change that lane only"),
    ("Drop a file", "A scene, a map, points, a log or frame times"),
]
ACTIONS = {
    key: action for group in SHORTCUTS.values() for each in group for key, action in each.actions.items()
}
STEERING = [
    ("WASD, arrows", "Steer him; so does a gamepad or the mouse"),
    ("Space, W, Up", "Jump, in side view; so does the south button"),
    ("X, J", "The action button; so is the west button"),
    ("Shift + such a key", "Its usual shortcut; so too while paused"),
]
HELP = {"Mouse": MOUSE, "With a player in focus": STEERING} | {
    title: [(each.shown, each.does) for each in group] for title, group in SHORTCUTS.items()
}
