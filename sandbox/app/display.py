"""Opening a display, or finding out that there is none."""

import os
import sys

import pygame

_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
PREFERRED_SIZE = 1280, 720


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
    return min(round(PREFERRED_SIZE[0] * grown), width), min(round(PREFERRED_SIZE[1] * grown), height)


def refresh_rate() -> int:
    rate = pygame.display.get_current_refresh_rate()
    return rate if rate >= 24 else 60


class FullScreen:
    def __init__(self) -> None:
        self._windowed: pygame.Rect | None = None

    def toggle(self) -> None:
        if window := self._windowed:
            self._windowed = None
            pygame.display.set_mode(window.size, pygame.RESIZABLE)
            pygame.display.set_window_position(window.topleft)  # or it creeps down by its title bar each time
        else:
            self._windowed = pygame.Rect(
                pygame.display.get_window_position(), pygame.display.get_window_size()
            )
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
