"""Opening the system's window, or finding out that there is no display."""

import os
import sys

import pygame

_NAME = "Motion Sandbox"
_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
PREFERRED_SIZE = (1280, 720)
LEAST_SIZE = (800, 480)
_DECORATIONS = 80
"""How much of the screen's height a title bar and a task bar may take."""


def start_display() -> bool:
    """Start SDL's video, and return whether there is a display.

    With no display SDL quietly falls back to an invisible driver, which counts only if it was asked for.
    """
    # Windows then sizes windows in points, as macOS does.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    if sys.platform == "linux":  # without this variable, Wayland's library prints an error when SDL tries it
        os.environ.setdefault("XDG_RUNTIME_DIR", f"/run/user/{os.getuid()}")
    try:
        pygame.display.init()
    except pygame.error:
        return False
    if pygame.display.get_driver() in _INVISIBLE_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        return False
    return True


def first_size(density: float = 1) -> tuple[int, int]:
    """Return the window's starting size: 1280×720, two thirds of a larger screen, or what fits a smaller one."""
    if pygame.display.get_driver() in _INVISIBLE_DRIVERS:
        return PREFERRED_SIZE
    width, height = pygame.display.get_desktop_sizes()[0]
    # On Windows, SDL gives the desktop's size in pixels, not points.
    if pygame.display.get_driver() == "windows":
        width, height = round(width / density), round(height / density)
    grown = max(min(width / 1920, height / 1080), 1)
    wanted = [round(side * grown) for side in PREFERRED_SIZE]
    return min(wanted[0], width), min(wanted[1], height - _DECORATIONS)


def refresh_rate() -> int:
    """Return the refresh rate of the fastest display, since the window may be moved there."""
    rate = max(pygame.display.get_desktop_refresh_rates(), default=0)
    return rate if rate >= 24 else 60


class Display:
    """The system's window. On a high-DPI screen its size and the mouse are in points, and all else is in pixels."""

    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self.window = pygame.Window(_NAME, size or first_size(), resizable=True, allow_high_dpi=True)
        # The density is known only once a window is open.
        fitting = first_size(self.density)
        if not size and fitting != first_size():
            self.window.size = fitting
            self.window.position = pygame.WINDOWPOS_CENTERED
        if pygame.display.get_driver() not in _INVISIBLE_DRIVERS:
            self.window.minimum_size = LEAST_SIZE
        self._full_screen = False
        self._typing_box: pygame.Rect | None = None

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    @property
    def density(self) -> float:
        """The number of pixels in one point."""
        return self.surface.width / self.window.size[0]

    def in_pixels(self, event: pygame.Event) -> pygame.Event:
        if "pos" not in event.dict:
            return event
        return pygame.Event(
            event.type, event.dict | {"pos": tuple(round(each * self.density) for each in event.pos)}
        )

    def set_title(self, title: str) -> None:
        caption = "".join(filter(str.isprintable, title[:100])) + f" - {_NAME}"
        if self.window.title != caption:
            self.window.title = caption

    def type_in(self, box: pygame.Rect) -> None:
        """Turn text input on for a box, or off for an empty one, where an input method would swallow shortcuts."""
        if box != self._typing_box:
            self._typing_box = box
            pygame.key.set_text_input_rect([each / self.density for each in box])
            (pygame.key.start_text_input if box else pygame.key.stop_text_input)()

    def toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self.window.set_fullscreen(desktop=True)  # exclusive full screen would change the video mode
        else:
            self.window.set_windowed()

    def close(self) -> None:
        self.window.destroy()
        pygame.event.pump()  # some systems remove the window only when events are pumped
