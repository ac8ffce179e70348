"""The rows that the side panel is made of."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pygame import Rect

from sandbox.app.widgets.popups import Entry, Item, chosen, menu_button
from sandbox.app.widgets.slider_bar import SliderBar
from sandbox.app.widgets.ui import Action, Region, Strip, Ui
from sandbox.files.errors import BadInput
from sandbox.scene.fields import Table
from sandbox.scene.model import PLAYER_HEIGHT, Scene
from sandbox.scene.overrides import OFF
from sandbox.tuning.settings import settings_of
from sandbox.tuning.sliders import Slider

ROW = 23
LABEL = 120
_LONGEST_NAME = 12
"""A preset's name is cut to this many letters in a row, so that its value can still be read."""
_LONGEST_NUMBER = 6
"""A value's box has room for this many characters."""
_LARGEST_WHOLE = 1e15
"""A typed whole number stays a float from this size up, where a float's last digits begin to be inexact."""


def parse_number(text: str, unit: str = "") -> float:
    """Read a typed number, which may have a decimal comma and its unit."""
    digits = text.strip().removesuffix(unit or "%")
    digits = digits.replace(",", ".").replace("−", "-")
    try:
        number = float(digits)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise BadInput(f"'{text}' is not a number.")
    if not unit and "%" in text:
        number /= 100
    if number.is_integer() and abs(number) < _LARGEST_WHOLE:
        return int(number)
    return number


def short(number: float) -> str:
    """Format a number with as many digits as fit in a value's box."""
    for digits in (4, 3, 2, 1):
        text = f"{number:.{digits}g}"
        text = text.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-")
        if len(text) <= _LONGEST_NUMBER:
            return text
    return f"{number:.0e}"


def declared(table: type[Table], setting: str, scene: Scene, actor: str | None = None) -> tuple[Slider, str]:
    """Return a setting's slider and its help text. The range suits the scene's unit, and the size of the hero."""
    declaration = settings_of(table)[setting]
    slider = declaration.slider
    if scene.view == "side" and setting != "size":  # from above, his box is only his footprint
        hero, _ = scene.in_focus(actor)
        height = -scene.box_of(hero).top / scene.metre
        slider = slider.for_size(height / PLAYER_HEIGHT)
    return slider.in_pixels(scene.pixels_per_metre), declaration.help


class OtherValue(NamedTuple):
    """A setting's value in the tuning that a flip would put on."""

    preset: str
    value: Any

    @property
    def text(self) -> str:
        name = self.preset
        if len(name) > _LONGEST_NAME:
            name = name[: _LONGEST_NAME - 1] + "…"
        return f"{name}: {_value_text(self.value)}"


def _value_text(value: Any) -> str:
    if value is None:
        return OFF
    if value is True:
        return "Yes"
    if value is False:
        return "No"
    if isinstance(value, int | float):
        return short(value)
    if isinstance(value, tuple | list):
        return ", ".join(map(_value_text, value))
    return str(value)


class ChoiceRows(NamedTuple):
    """A menu's row and the rows that its choice brings. The panel scrolls to them when the choice changes."""

    choice: object
    top: int
    bottom: int


@dataclass
class Rows:
    """Lays rows out from the top of a panel down."""

    ui: Ui
    area: Rect
    y: int
    groups: dict[str, ChoiceRows] = field(default_factory=dict)

    def next(self, height: float = ROW, inner: float = 21) -> Strip:
        px = self.ui.style.px
        rect = Rect(self.area.x, self.y, self.area.width, px(height))
        self.y += rect.height
        return Strip(self.ui.style, rect, inner, 0)

    def rule(self) -> None:
        line = self.next(9, 1).rest
        self.ui.surface.fill(self.ui.style.theme.control, line)

    def labelled(self, text: str, tip: str = "", dim: bool = False, height: float = ROW) -> Strip:
        """Begin a row with its label, and return the rest of the row."""
        theme = self.ui.style.theme
        strip = self.next(height)
        rect = strip.left(LABEL, 0)
        self.ui.add(Region(f"label {text} {rect.y}", rect, tip=tip))
        self.ui.write(text, rect, theme.faint if dim else theme.text, 12)
        return strip

    def readout(self, name: str, value: str) -> None:
        rest = self.labelled(name, dim=True, height=19).rest
        self.ui.write(value, rest.move(self.ui.style.px(6), 0), size=12)

    def note(self, text: str) -> None:
        for line in self.ui.style.wrap(text, self.area.width, 12):
            self.ui.write(line, self.next(18).rest, self.ui.style.theme.faint, 12)

    def choice(
        self, name: str, label: str, items: Sequence[Item], tip: str = "", otherwise: str = ""
    ) -> None:
        """Draw a row with a menu, which shows the items that are on, or else the text `otherwise`."""
        rect = self.labelled(label, tip).rest
        menu_button(self.ui, name, rect, chosen(items) or otherwise, items, tip)

    def switch(
        self,
        name: str,
        label: str,
        on: bool,
        change: Callable[[bool], object],
        tip: str,
        other: OtherValue | None = None,
    ) -> None:
        strip = self.labelled(label, tip)
        rect = strip.left(46)
        if other:
            self.ui.write(other.text, strip.rest, self.ui.style.theme.faint, 11)
        self.ui.button(name, rect, lambda: change(not on), "Yes" if on else "No", on=on, tip=tip)

    def typed(
        self, name: str, rect: Rect, text: str, take: Callable[[str], object], dim: bool = False
    ) -> None:
        ui = self.ui
        px = ui.style.px
        box = rect.inflate(px(12), px(4))
        ui.button(name, rect, lambda: ui.open(Entry(box, text, take)), "", tip="Click to type a value")
        colour = ui.style.theme.faint if dim else None
        ui.write(text, rect.inflate(-2, 0), colour, 12, anchor="center")

    def reset_button(self, name: str, strip: Strip, reset: Action | None) -> None:
        """Draw the reset button at the right of a row. A hidden one keeps its space."""
        place = strip.right(18, 2)
        if reset:
            self.ui.small_button(f"reset {name}", place, reset, "reset", "Back to the default")

    def number(
        self,
        name: str,
        declaration: tuple[Slider, str],
        value: float | None,
        change: Callable[[float], object],
        reset: Action | None = None,
        dim: bool = False,
        switch_off: Action | None = None,
        link: tuple[bool, Action] | None = None,
        other: OtherValue | None = None,
    ) -> None:
        """Draw a row with a slider, a typed value and a reset button.

        `switch_off` is called if "none" or nothing is typed. `link` gives whether x and y are linked, and the toggle.
        """
        slider, tip = declaration

        def take(typed: str) -> None:
            if switch_off and typed.strip().lower() in ("", OFF, "off"):
                switch_off()
            else:
                change(parse_number(typed, slider.unit))

        text = OFF
        if value is not None:
            text = short(value)
        strip = self.next()
        self.reset_button(name, strip, reset)
        self.typed(f"value {name}", strip.right(46, 3), text, take, dim)
        if link:
            linked, toggle = link
            place = strip.right(20, 2)
            if linked:
                self.ui.small_button(f"link {name}", place, toggle, "link", "Split into x and y")
            else:
                self.ui.small_button(f"link {name}", place, toggle, "unlink", "Link x and y again")
        bar = SliderBar(self.ui, name, strip.rest, slider, value, change)
        if other:
            bar.draw(tip, dim, other.text, other.value)
        else:
            bar.draw(tip, dim)
