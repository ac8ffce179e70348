"""Opening a display, or finding out that there is none."""

import os
import sys
import warnings

import pygame

_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
PREFERRED_SIZE, LEAST_SIZE = (1280, 720), (800, 480)
_DECORATIONS = 80
"""Pixels of the screen's height that a title bar and a task bar may take."""


def start_display() -> bool:
    """With no display SDL quietly falls back to an invisible one. That counts only if it was asked for."""
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    if sys.platform == "linux":  # or Wayland's library complains on standard error as SDL tries it
        os.environ.setdefault("XDG_RUNTIME_DIR", f"/run/user/{os.getuid()}")
    try:
        pygame.display.init()
    except pygame.error:
        return False
    if pygame.display.get_driver() in _INVISIBLE_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        return False
    return True


def first_size() -> tuple[int, int]:
    """1280×720, or two thirds of a screen that is much larger, or what fits a smaller one."""
    if pygame.display.get_driver() in _INVISIBLE_DRIVERS:
        return PREFERRED_SIZE
    width, height = pygame.display.get_desktop_sizes()[0]
    grown = max(min(width / 1920, height / 1080), 1)
    return min(round(PREFERRED_SIZE[0] * grown), width), min(
        round(PREFERRED_SIZE[1] * grown), height - _DECORATIONS
    )


def open_window(size: tuple[int, int] | None = None) -> pygame.Surface:
    pygame.display.set_caption("Motion Sandbox")
    surface = pygame.display.set_mode(size or first_size(), pygame.RESIZABLE)
    if pygame.display.get_driver() not in _INVISIBLE_DRIVERS:
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            pygame.Window.from_display_module().minimum_size = LEAST_SIZE
    return surface


def set_title(title: str) -> None:
    caption = "".join(filter(str.isprintable, title[:100])) + " - Motion Sandbox"
    if pygame.display.get_caption()[0] != caption:
        pygame.display.set_caption(caption)


class TextInput:
    """With no box open, an input method must be off, or it would swallow shortcuts."""

    def __init__(self) -> None:
        self._box: pygame.Rect | None = None

    def follow(self, box: pygame.Rect) -> None:
        if box != self._box:
            self._box = box
            pygame.key.set_text_input_rect(box)
            (pygame.key.start_text_input if box else pygame.key.stop_text_input)()


def refresh_rate() -> int:
    rate = pygame.display.get_current_refresh_rate()
    return rate if rate >= 24 else 60


class FullScreen:
    def __init__(self) -> None:
        self._windowed: pygame.Rect | None = None

    def toggle(self) -> None:
        if window := self._windowed:
            self._windowed = None
            open_window(window.size)
            pygame.display.set_window_position(window.topleft)  # or it creeps down by its title bar each time
        else:
            self._windowed = pygame.Rect(
                pygame.display.get_window_position(), pygame.display.get_window_size()
            )
            pygame.display.set_mode((0, 0), pygame.FULLSCREEN)  # any other size would change the video mode
