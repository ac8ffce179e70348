"""A line of text that is being typed. pygame_gui does the selection, the clipboard and input methods."""

from functools import lru_cache

import pygame_gui
from pygame import Event, Rect, Surface

from sandbox.view.style import Style, font_path, hex_code


@lru_cache(maxsize=1)
def _manager(style: Style, size: tuple[int, int]) -> pygame_gui.UIManager:
    theme = style.theme
    colours = {
        "dark_bg": theme.window,
        "normal_text": theme.text,
        "text_cursor": theme.text,
        "normal_border": theme.accent,
        "selected_bg": theme.accent,
        "selected_text": theme.window,
    }
    look = {
        "colours": {key: hex_code(colour) for key, colour in colours.items()},
        "font": {"name": "sandbox", "size": str(style.px(13)), "regular_path": str(font_path("regular"))},
        "misc": {
            "shape": "rectangle",
            "border_width": "1",
            "shadow_width": "0",
            "padding": f"{style.px(4)},0",
        },
    }
    return pygame_gui.UIManager(size, {"text_entry_line": look}, enable_live_theme_updates=False)


class TypingBox:
    def __init__(
        self, style: Style, window_size: tuple[int, int], rect: Rect, text: str, selected: tuple[int, int]
    ) -> None:
        self.rect, self.style = rect, style
        self._manager = _manager(style, window_size)
        self._manager.clear_and_reset()  # type: ignore[no-untyped-call]
        self._entry = pygame_gui.elements.UITextEntryLine(rect, self._manager, initial_text=text)
        self._entry.set_text_length_limit(1000)
        self._manager.set_focus_set(self._entry)
        self._entry.edit_position, self._entry.select_range = selected[1], list(selected)
        self._entry.cursor_has_moved_recently = True

    @property
    def text(self) -> str:
        return self._entry.get_text()

    def handle(self, event: Event) -> None:
        self._entry.process_event(event)

    def draw(self, surface: Surface, dt: float) -> None:
        self._manager.update(dt)
        self._manager.draw_ui(surface)
