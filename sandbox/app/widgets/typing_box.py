"""A line of text that is being typed. pygame_gui does the selection, the clipboard and input methods."""

from functools import lru_cache
from pathlib import Path

import pygame
import pygame_gui
from pygame import Event, Rect, Surface

from sandbox.view.style import Style, font_for, hex_code

_SHORTCUTS = {pygame.KSCAN_A: "a", pygame.KSCAN_C: "c", pygame.KSCAN_V: "v", pygame.KSCAN_X: "x"}
"""The shortcuts' letters by their place on the keyboard, for a layout with no Latin letters."""
_LONGEST_TEXT = 1000
"""The box holds this many characters, so that pasting a whole file doesn't stall the window."""


@lru_cache(maxsize=4)
def _manager(style: Style, size: tuple[int, int], font: Path) -> pygame_gui.UIManager:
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
        "font": {"name": font.stem, "size": str(style.px(13)), "regular_path": str(font)},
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
        self.rect = rect
        self.style = style
        self._window_size = window_size
        self._make(text, selected, font_for(text))

    @property
    def text(self) -> str:
        return self._entry.get_text()

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            event = _translate_shortcut(event)
        if event.type == pygame.TEXTINPUT:
            printable = "".join(filter(str.isprintable, event.text))
            event = Event(pygame.TEXTINPUT, text=printable)
            self._switch_font_for(self.text + printable)
        self._entry.process_event(event)

    def draw(self, surface: Surface) -> None:
        self._manager.update(1 / 60)  # the time only makes the cursor blink
        self._manager.draw_ui(surface)

    def _switch_font_for(self, text: str) -> None:
        """Make the box again if the text needs another font, since pygame_gui has no fallback fonts."""
        font = font_for(text)
        if font == self._font:
            return
        start, end = sorted(self._entry.select_range)
        if start == end:
            start = self._entry.edit_position
            end = start
        self._make(self.text, (start, end), font)

    def _make(self, text: str, selected: tuple[int, int], font: Path) -> None:
        self._font = font
        self._manager = _manager(self.style, self._window_size, font)
        self._manager.clear_and_reset()  # type: ignore[no-untyped-call]
        self._entry = pygame_gui.elements.UITextEntryLine(self.rect, self._manager, initial_text=text)
        self._entry.set_text_length_limit(_LONGEST_TEXT)
        self._manager.set_focus_set(self._entry)
        self._entry.edit_position = selected[1]
        self._entry.select_range = list(selected)
        self._entry.cursor_has_moved_recently = True


def _translate_shortcut(event: Event) -> Event:
    """Turn a paste into one line of typed text, and give any other shortcut its Latin letter."""
    letter = _SHORTCUTS.get(event.scancode)
    is_ascii = 0 < event.key < 128
    if is_ascii:
        letter = chr(event.key)
    if letter == "v":
        pasted = pygame.scrap.get_text()[:_LONGEST_TEXT]
        one_line = " ".join(pasted.strip().splitlines())
        return Event(pygame.TEXTINPUT, text=one_line)
    if letter:
        return Event(pygame.KEYDOWN, event.dict | {"key": ord(letter)})
    return event
