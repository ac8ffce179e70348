"""Popups, which float over the window and take its input: a menu, a question, a typed value, the help."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import pygame
from pygame import Event, Rect

from sandbox.app.widgets.ui import Action, Region, Strip, Ui, nothing
from sandbox.motion.geometry import clamp
from sandbox.view import shapes

if TYPE_CHECKING:
    from sandbox.app.widgets.typing_box import TypingBox

Value = TypeVar("Value")

ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
_MOST_MEASURED = 200
"""A menu takes its width from this many items at most, since they are measured in every frame."""
_MOST_QUESTION_LINES = 10
"""A question's text is cut to this many lines, so that its buttons stay in the window."""


class Popup:
    closed = False

    def close(self) -> None:
        self.closed = True

    def choose(self, action: Action) -> None:
        self.close()
        action()

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.close()

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def cover(self, ui: Ui, on_click: Action | None) -> None:
        """Block the pointer from everything under the popup."""
        outside = Region("outside", ui.surface.get_rect(), wheel=lambda *_: None)
        if on_click:
            outside.click = lambda _: on_click()
            outside.right_click = outside.click
        ui.add(outside)

    def dialog(self, ui: Ui, title: str, width: float, height: float, on_click: Action | None = None) -> Rect:
        """Dim the window, draw a plate with a title in its middle, and return the room below the title."""
        self.cover(ui, on_click)
        px = ui.style.px
        veil = pygame.Surface(ui.surface.size)
        veil.set_alpha(130)
        ui.surface.blit(veil)
        plate = Rect(0, 0, px(width), px(height)).move_to(center=ui.surface.get_rect().center)
        ui.plate(plate)
        inner = plate.inflate(-px(40), -px(32))
        ui.write(title, inner.move_to(height=px(22)), size=17, face="bold")
        return inner.move_to(height=inner.height - px(32), bottom=inner.bottom)


class Item(NamedTuple):
    label: str
    action: Action | None = None
    """What choosing the item does. An item with no action is a heading."""
    on: bool = False
    hint: str = ""
    tip: str = ""
    note: str = ""
    """A line of description, in a column of its own."""


def radio_items(
    labels: Mapping[Value, str], current: object, choose: Callable[[Value], object]
) -> list[Item]:
    """Return an item for each value, with the current one marked."""
    return [Item(label, partial(choose, value), value == current) for value, label in labels.items()]


def chosen(items: Sequence[Item]) -> str:
    return ", ".join(item.label for item in items if item.on)


class Menu(Popup):
    ROW = 25

    def __init__(self, anchor: Rect, items: Sequence[Item]) -> None:
        self._anchor = anchor
        self._items = items
        self._scrolled = 0.0

    def draw(self, ui: Ui) -> None:
        px = ui.style.px
        self.cover(ui, self.close)
        shown = self._rows_that_fit(ui)
        hidden = len(self._items) - shown
        width, note_column = self._measure(ui)
        plate = self._place(ui, width, shown * px(self.ROW) + px(10))
        ui.plate(plate)
        ui.add(Region("menu", plate, wheel=lambda _, up: self._scroll(-2 * up, hidden)))

        first = round(self._scrolled)
        row = Rect(plate.x + px(5), plate.y + px(5), width - px(10), px(self.ROW))
        for n, item in enumerate(self._items[first : first + shown]):
            self._draw_item(ui, item, row.move(0, n * row.height), note_column)
        if hidden:
            per_item = plate.height / len(self._items)
            thumb_height = max(shown * per_item, 8)
            thumb = Rect(plate.right - px(4), plate.y + first * per_item, px(3), thumb_height)
            shapes.box(ui.surface, ui.style.theme.faint, thumb, 1)

    def _rows_that_fit(self, ui: Ui) -> int:
        px = ui.style.px
        room_below = ui.surface.height - self._anchor.bottom
        room_above = self._anchor.top
        room = max(room_below, room_above) - px(18)
        most = max(room // px(self.ROW), 1)
        return min(len(self._items), most)

    def _measure(self, ui: Ui) -> tuple[int, int]:
        """Return the menu's width, and how far into a row the notes begin."""
        style = ui.style
        px = style.px
        items = self._items[:_MOST_MEASURED]
        note_column = max((style.width(item.label) + px(40) for item in items if item.note), default=0)
        widest_note = max(style.width(item.note, 12) + style.width(item.hint, 11) for item in items)
        widest_label = max(style.width(item.label) + style.width(item.hint, 11) for item in items)
        for_notes = note_column + widest_note + px(36)
        for_labels = min(widest_label + px(58), px(520))
        wanted = max(for_labels, for_notes, self._anchor.width)
        return min(wanted, ui.surface.width - px(8)), note_column

    def _place(self, ui: Ui, width: int, height: int) -> Rect:
        """Return the menu's rectangle, which is below its button if it fits there, or else above."""
        px = ui.style.px
        window = ui.surface.get_rect()
        plate = Rect(self._anchor.x, self._anchor.bottom + px(4), width, height)
        if plate.bottom > window.bottom:
            plate.bottom = self._anchor.top - px(4)
        plate.clamp_ip(window.inflate(-px(8), 0))
        return plate

    def _draw_item(self, ui: Ui, item: Item, row: Rect, note_column: int) -> None:
        theme = ui.style.theme
        px = ui.style.px
        inner = row.inflate(-px(16), 0)
        if not item.action:
            ui.write(item.label, inner, theme.faint, 11, "bold")
            return
        ui.button(f"menu {item.label}", row, partial(self.choose, item.action), "", flat=True, tip=item.tip)
        if item.on:
            shapes.oval(ui.surface, theme.accent, (row.x + px(11), row.centery), px(3.5))
        hint = ui.write(item.hint, inner, theme.faint, 11, anchor="midright")
        rest = row.move_to(width=hint.left - row.x)
        ui.write(item.label, rest.move(px(22), 0).clip(rest))
        ui.write(item.note, rest.move(note_column, 0).clip(rest), theme.faint, 12)

    def _scroll(self, rows: float, most: int) -> None:
        self._scrolled = clamp(self._scrolled + rows, 0, most)


def menu_button(
    ui: Ui, name: str, rect: Rect, label: str, items: Sequence[Item], tip: str = "", on: bool = False
) -> None:
    ui.button(name, rect, lambda: ui.open(Menu(rect, items)), label, on=on, tip=tip, menu=True)


def submenu(ui: Ui, anchor: Rect, label: str, items: Sequence[Item]) -> Item:
    """Return an item that opens another menu at the same button. Its hint names what is chosen there."""
    return Item(label, lambda: ui.open(Menu(anchor, items)), hint=f"{chosen(items)}  ›")


@dataclass
class Typed:
    """A text box that is created when it is first drawn, and again if it has to move."""

    text: str
    selected: tuple[int, int]
    box: TypingBox | None = None

    @property
    def value(self) -> str:
        return self.box.text if self.box else self.text

    def draw(self, ui: Ui, rect: Rect) -> None:
        from sandbox.app.widgets.typing_box import TypingBox  # pygame_gui is slow to import

        if not self.box or self.box.rect != rect or self.box.style != ui.style:
            selected = self.selected
            if self.box:
                end = len(self.value)
                selected = (end, end)
            self.box = TypingBox(ui.style, ui.surface.get_size(), rect, self.value, selected)
        ui.add(Region("typing", rect))
        self.box.draw(ui.surface)

    def handle(self, event: Event) -> None:
        if self.box:
            self.box.handle(event)


class Entry(Popup):
    """A value typed in place. Enter or a click elsewhere accepts it, and Escape cancels."""

    def __init__(self, rect: Rect, text: str, take: Callable[[str], object]) -> None:
        self._rect = rect
        self._typed = Typed(text, selected=(0, len(text)))
        self._take = take

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in (*ENTER, pygame.K_TAB):
            self._finish()
        else:
            super().handle(event)
            self._typed.handle(event)

    def draw(self, ui: Ui) -> None:
        self.cover(ui, self._finish)
        self._typed.draw(ui, self._rect)

    def _finish(self) -> None:
        self.close()
        if self._typed.value != self._typed.text:
            self._take(self._typed.value)


class Question(Popup):
    """A dialog. Enter gives the answer at index `default`, and Escape the last. Neither may lose any work."""

    def __init__(
        self, title: str, text: str, answers: dict[str, Action], typed: Typed | None = None, default: int = 0
    ) -> None:
        self._title = title
        self._text = text
        self._answers = answers
        self._typed = typed
        self._default = default
        actions = list(answers.values())
        self._keys = dict.fromkeys(ENTER, actions[default])
        self._keys[pygame.K_ESCAPE] = actions[-1]

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in self._keys:
            self.choose(self._keys[event.key])
        elif self._typed:
            self._typed.handle(event)

    def draw(self, ui: Ui) -> None:
        style = ui.style
        px = style.px
        lines = style.wrap(self._text, px(520))[:_MOST_QUESTION_LINES]
        height = 112 + 20 * len(lines)
        if self._typed:
            height += 42
        room = self.dialog(ui, self._title, 560, height)
        for n, line in enumerate(lines):
            ui.write(line, room.move_to(y=room.y + px(20 * n), height=px(20)), style.theme.faint)
        if self._typed:
            self._typed.draw(ui, room.move_to(y=room.bottom - px(78), height=px(30)))
        strip = Strip(style, room.move_to(height=px(30), bottom=room.bottom), 30, 0)
        answers = list(enumerate(self._answers.items()))
        for n, (label, action) in reversed(answers):  # the buttons are laid out from the right
            width = math.ceil(style.width(label, face="bold") / style.scale) + 30
            ui.button(label, strip.right(width, 8), partial(self.choose, action), on=n == self._default)


def ask_for_text(
    ui: Ui, title: str, text: str, verb: str, take: Callable[[str], object], first: str = ""
) -> None:
    """Ask a question whose answer is typed. The box starts with the text `first`, selected up to a `.toml`."""
    stem = first.removesuffix(".toml")
    typed = Typed(first, selected=(0, len(stem)))
    answers: dict[str, Action] = {verb: lambda: take(typed.value.strip()), "Cancel": nothing}
    ui.open(Question(title, text, answers, typed))


class Help(Popup):
    ROW = 22
    HEADING = 1.6
    """A heading, with the space above it, takes this many rows."""
    FRAME = 66
    """The height of the dialog's title and margins."""

    def __init__(self, sections: dict[str, list[tuple[str, str]]]) -> None:
        self._sections = sections

    def handle(self, event: Event) -> None:
        if event.type != pygame.KEYDOWN:
            return
        if event.key in (pygame.K_ESCAPE, pygame.K_F1) or event.unicode == "?":
            self.close()

    def draw(self, ui: Ui) -> None:
        theme = ui.style.theme
        px = ui.style.px
        sections = list(self._sections.items())
        columns = sections[:3], sections[3:]
        tallest = 0.0
        for column in columns:
            rows_in_column = sum(len(rows) + self.HEADING for _, rows in column)
            tallest = max(tallest, rows_in_column)
        free_height = ui.surface.height / ui.style.scale - self.FRAME
        row_height = min(self.ROW, free_height / tallest)  # the rows close up to fit a low window
        room = self.dialog(ui, "Motion Sandbox", 1000, self.FRAME + row_height * tallest, self.close)
        ui.write("Click or press Esc to close", room.move(0, -px(30)), theme.faint, 12, anchor="topright")

        for index, column in enumerate(columns):
            row = Rect(room.x + px(490 * index), room.y + px(4), px(155), int(row_height * ui.style.scale))
            for title, rows in column:
                ui.write(title, row.move_to(width=px(480)), theme.accent, 14, "bold")
                for keys, does in rows:
                    row.y += row.height
                    ui.write(keys, row, face="bold")
                    ui.write(does, row.move_to(x=row.x + px(160), width=px(320)), theme.faint)
                row.y += px(row_height * self.HEADING)
