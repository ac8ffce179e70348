"""Popups, which float over the window and take its input: a menu, a question, a typed value, the help."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import pygame
from pygame import Event, Rect

from sandbox.app.widgets.ui import Action, Region, Strip, Ui
from sandbox.view import shapes

if TYPE_CHECKING:
    from sandbox.app.widgets.typing_box import TypingBox

ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)


class Popup:
    def __init__(self) -> None:
        self.closed = False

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

    def cover(self, ui: Ui, on_click: Action | None, dim: bool = False) -> None:
        """Block the pointer from everything under the popup."""
        click = (lambda _: on_click()) if on_click else None
        ui.add(Region("outside", ui.surface.get_rect(), click, right_click=click, wheel=lambda *_: None))
        if dim:
            veil = pygame.Surface(ui.surface.get_size())
            veil.set_alpha(130)
            ui.surface.blit(veil)


class Item(NamedTuple):
    label: str
    action: Action | None = None
    """What choosing the item does. An item with no action is a heading."""
    on: bool = False
    hint: str = ""
    tip: str = ""
    note: str = ""
    """A line of description, in a column of its own."""


class Menu(Popup):
    ROW = 25

    def __init__(self, anchor: Rect, items: Sequence[Item]) -> None:
        super().__init__()
        self._anchor, self._items, self._scrolled = anchor, items, 0.0

    def draw(self, ui: Ui) -> None:
        style, theme, px, window = ui.style, ui.style.theme, ui.style.px, ui.surface.get_rect()
        self.cover(ui, self.close)
        room = max(window.bottom - self._anchor.bottom, self._anchor.top) - px(18)
        shown = min(len(self._items), max(room // px(self.ROW), 1))
        first = round(self._scrolled)
        listed = self._items[:200]
        column = max((style.width(item.label) + px(40) for item in listed if item.note), default=0)
        notes = max(column + style.width(item.note, 12) + style.width(item.hint, 11) for item in listed)
        widest = max(
            min(
                max(style.width(item.label) + style.width(item.hint, 11) for item in listed) + px(58), px(520)
            ),
            notes + px(36),
        )
        plate = Rect(
            self._anchor.x,
            self._anchor.bottom + px(4),
            min(max(widest, self._anchor.width), window.width - px(8)),
            shown * px(self.ROW) + px(10),
        )
        if plate.bottom > window.bottom:
            plate.bottom = self._anchor.top - px(4)
        plate.clamp_ip(window.inflate(-px(8), 0))
        ui.plate(plate)
        ui.add(Region("menu", plate, wheel=lambda _, up: self._scroll(-2 * up, len(self._items) - shown)))
        for n, item in enumerate(self._items[first : first + shown]):
            row = Rect(
                plate.x + px(5), plate.y + px(5) + n * px(self.ROW), plate.width - px(10), px(self.ROW)
            )
            if not item.action:
                style.text(
                    ui.surface,
                    item.label,
                    (row.x + px(7), row.centery),
                    theme.faint,
                    11,
                    "bold",
                    room=row.width - px(14),
                )
                continue
            ui.button(
                f"menu {item.label}", row, partial(self.choose, item.action), "", flat=True, tip=item.tip
            )
            if item.on:
                shapes.oval(ui.surface, theme.accent, (row.x + px(11), row.centery), px(3.5))
            hint = style.text(
                ui.surface,
                item.hint,
                (row.right - px(8), row.centery),
                theme.faint,
                11,
                anchor="midright",
                room=row.width * 0.75,
            )
            style.text(ui.surface, item.label, (row.x + px(22), row.centery), room=hint.left - row.x - px(28))
            if item.note:
                at = row.x + column, row.centery
                style.text(ui.surface, item.note, at, theme.faint, 12, room=hint.left - at[0])
        if shown < len(self._items):
            share = plate.height / len(self._items)
            shapes.box(
                ui.surface,
                theme.faint,
                Rect(plate.right - px(4), plate.y + first * share, px(3), max(shown * share, 8)),
                1,
            )

    def _scroll(self, rows: float, most: int) -> None:
        self._scrolled = min(max(self._scrolled + rows, 0), most)


def menu_button(
    ui: Ui, name: str, rect: Rect, label: str, items: Sequence[Item], tip: str = "", on: bool = False
) -> None:
    ui.button(name, rect, lambda: ui.open(Menu(rect, items)), label, on=on, tip=tip, menu=True)


def submenu(ui: Ui, anchor: Rect, label: str, items: Sequence[Item]) -> Item:
    """Return an item that opens another menu at the same button. Its hint names what is chosen there."""
    chosen = [item.label for item in items if item.on]
    return Item(
        label, lambda: ui.open(Menu(anchor, items)), hint=f"{chosen[0] if len(chosen) == 1 else ''}  ›"
    )


@dataclass
class Typed:
    """A text box that is created when it is first drawn, and again if it has to move."""

    text: str
    selected: tuple[int, int]
    box: TypingBox | None = field(default=None)

    @property
    def value(self) -> str:
        return self.box.text if self.box else self.text

    def draw(self, ui: Ui, rect: Rect) -> None:
        from sandbox.app.widgets.typing_box import (
            TypingBox,  # pygame_gui is slow to import, and seldom needed
        )

        if not self.box or (self.box.rect, self.box.style) != (rect, ui.style):
            selected = (len(self.value),) * 2 if self.box else self.selected
            self.box = TypingBox(ui.style, ui.surface.get_size(), rect, self.value, selected)
        ui.add(Region("typing", rect))
        self.box.draw(ui.surface, 1 / 60)

    def handle(self, event: Event) -> None:
        if self.box:
            self.box.handle(event)


class Entry(Popup):
    """A value typed in place. Enter or a click elsewhere accepts it, and Escape cancels."""

    def __init__(self, rect: Rect, text: str, take: Callable[[str], object]) -> None:
        super().__init__()
        self._rect, self._typed, self._take = rect, Typed(text, (0, len(text))), take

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
        super().__init__()
        self._title, self._text, self._answers, self._typed = title, text, answers, typed
        self._default, actions = default, [*answers.values()]
        self._keys = dict.fromkeys(ENTER, actions[default]) | {pygame.K_ESCAPE: actions[-1]}

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in self._keys:
            self.choose(self._keys[event.key])
        elif self._typed:
            self._typed.handle(event)

    def draw(self, ui: Ui) -> None:
        style, px = ui.style, ui.style.px
        self.cover(ui, None, dim=True)
        lines = style.wrap(self._text, px(520))[:10]
        plate = Rect(0, 0, px(560), px(112 + 20 * len(lines) + (42 if self._typed else 0)))
        plate.center = ui.surface.get_rect().center
        ui.plate(plate)
        x, y = plate.x + px(20), plate.y + px(28)
        style.text(ui.surface, self._title, (x, y), size=17, face="bold", room=px(520))
        for n, line in enumerate(lines):
            style.text(ui.surface, line, (x, y + px(30 + 20 * n)), style.theme.faint)
        if self._typed:
            self._typed.draw(ui, Rect(x, plate.bottom - px(94), px(520), px(30)))
        strip = Strip(style, Rect(plate.x, plate.bottom - px(52), plate.width, px(40)), 30, 20)
        for n, (label, action) in reversed(list(enumerate(self._answers.items()))):
            width = math.ceil(style.width(label, face="bold") / style.scale) + 30
            ui.button(label, strip.right(width, 8), partial(self.choose, action), on=n == self._default)


class Help(Popup):
    def __init__(self, sections: dict[str, list[tuple[str, str]]]) -> None:
        super().__init__()
        self._sections = sections

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and (
            event.key in (pygame.K_ESCAPE, pygame.K_F1) or getattr(event, "unicode", "") == "?"
        ):
            self.close()

    def draw(self, ui: Ui) -> None:
        style, theme, px = ui.style, ui.style.theme, ui.style.px
        self.cover(ui, self.close, dim=True)
        sections = list(self._sections.items())
        columns = sections[:3], sections[3:]
        tallest = max(sum(len(rows) + 1.6 for _, rows in column) for column in columns)
        plate = Rect(0, 0, px(1000), px(76 + 22 * tallest))
        plate.center = ui.surface.get_rect().center
        ui.plate(plate)
        style.text(ui.surface, "Motion Sandbox", (plate.x + px(26), plate.y + px(30)), size=19, face="bold")
        style.text(
            ui.surface,
            "Click or press Esc to close",
            (plate.right - px(26), plate.y + px(30)),
            theme.faint,
            12,
            anchor="midright",
        )
        for index, column in enumerate(columns):
            x, y = plate.x + px(26 + 500 * index), plate.y + 68.0 * style.scale
            for title, rows in column:
                style.text(ui.surface, title, (x, y), theme.accent, 14, "bold")
                for n, (keys, does) in enumerate(rows, 1):
                    style.text(ui.surface, keys, (x, y + px(22 * n + 2)), face="bold", room=px(155))
                    style.text(ui.surface, does, (x + px(160), y + px(22 * n + 2)), theme.faint, room=px(320))
                y += px(22 * (len(rows) + 1.6))
