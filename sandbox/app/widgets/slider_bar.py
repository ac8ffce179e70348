"""A slider, drawn as a bar with its label in it, so that it is as wide as the panel allows and one row high."""

from collections.abc import Callable

import pygame
from pygame import Rect

from sandbox.app.widgets.ui import AtPoint, ChosenSlider, Region, Ui
from sandbox.files.numbers import tidy
from sandbox.motion.geometry import Point, clamp
from sandbox.tuning.sliders import Slider
from sandbox.view import shapes
from sandbox.view.style import mix

FINE = 0.1
"""With Shift held, the thumb moves by this share of the pointer's motion."""
_THUMB_REACH = 7
"""A press within this many points of the thumb takes hold of it, and leaves the value as it is."""
_INSET = 4
"""The thumb's middle stops this many points short of the bar's ends, which is half of its width."""
_RAIL = 5
"""The thumb runs in this many points at the bottom of the bar, below all text."""
_HOW_TO_USE = (
    "Shift drags finely. Once you have pressed it, Left and Right step it while you point at it; "
    "add Shift if they steer."
)


class SliderBar:
    def __init__(
        self,
        ui: Ui,
        name: str,
        rect: Rect,
        slider: Slider,
        value: float | None,
        change: Callable[[float], object],
    ) -> None:
        """A `value` of None is a setting that is switched off."""
        self._ui = ui
        self._name = name
        self._rect = rect
        self._track = rect.inflate(-2 * ui.style.px(_INSET), 0)
        self._value = value
        self._change = change
        self._declared = slider
        self._slider = self._with_range()
        if value is None:
            self._share = float(slider.low > 0)  # a limit that is off is endless, and an amount is nothing
        else:
            self._share = self._slider.share_of(value)
        self._thumb_x = self._x_at(self._share)

    def _with_range(self) -> Slider:
        """Return the slider with a range that holds the value. The chosen slider keeps the range that it had."""
        slider = self._declared
        chosen = self._ui.chosen_slider
        if chosen and chosen.name == self._name:
            if self._ui.dragging:
                return chosen.shown
            if chosen.declared == self._declared:
                slider = chosen.shown
        if self._value is None:
            return slider
        return slider.reaching(self._value)

    def draw(self, tip: str, dim: bool, other_text: str = "", other_value: object = None) -> None:
        """`other_text` and `other_value` mark the setting's value in another tuning."""
        ui = self._ui
        theme = ui.style.theme
        px = ui.style.px
        rect = self._rect
        region = Region(self._name, rect, drag=self._begin_drag, step=self._step, tip=f"{tip} {_HOW_TO_USE}")
        hovered = ui.add(region)

        colour = theme.accent
        ink = theme.text
        if dim:
            colour = theme.faint
            ink = theme.faint
        ground = theme.control
        if hovered:
            ground = theme.hover
        if hovered and ui.chosen_slider and ui.chosen_slider.name == self._name:
            shapes.box(ui.surface, colour, rect.inflate(2, 2), px(5))  # an outline: it has the arrow keys
        shapes.box(ui.surface, ground, rect, px(4))

        rail = rect.move_to(height=px(_RAIL), bottom=rect.bottom)
        filled = rail.move_to(width=self._thumb_x - rail.x).inflate(0, -px(2))
        ui.surface.fill(mix(ground, colour, 0.6), filled)
        if isinstance(other_value, int | float):
            notch_x = self._x_at(clamp(self._slider.share_of(other_value), 0.0, 1.0))
            ui.surface.fill(theme.faint, rail.move_to(width=px(3), centerx=notch_x))
        shapes.box(ui.surface, colour, rail.move_to(width=2 * px(_INSET), centerx=self._thumb_x), px(2))

        room = rect.inflate(-px(14), 0).move_to(height=rail.top - rect.top)
        label = ui.write(self._slider.label, room, ink, 12)
        unit_place = (label.right + px(6), label.centery)
        unit = ui.style.text(ui.surface, self._slider.unit, unit_place, theme.faint, 11)
        if other_text:
            left = unit.right + px(8)
            rest = room.move_to(x=left, width=room.right - left)
            ui.write(other_text, rest, theme.text, 11, anchor="midright")

    def _x_at(self, share: float) -> int:
        return self._track.x + round(self._track.width * share)

    def _begin_drag(self, start: Point) -> AtPoint:
        """Take hold of the thumb, after bringing it to a press elsewhere on the bar. Return what moves it."""
        self._ui.chosen_slider = ChosenSlider(self._name, self._declared, self._slider)
        pixel = 1 / max(self._track.width, 1)
        share = self._share
        last_x = start[0]
        on_thumb = abs(last_x - self._thumb_x) <= self._ui.style.px(_THUMB_REACH)
        jumps = not (on_thumb or _shift_is_held())
        if jumps:
            share = (last_x - self._track.x) * pixel

        def move(point: Point) -> None:
            nonlocal share, last_x, jumps
            if point[0] == last_x and not jumps:
                return
            per_pixel = pixel
            if _shift_is_held():
                per_pixel *= FINE
            share += (point[0] - last_x) * per_pixel
            last_x = point[0]
            jumps = False
            self._change(tidy(self._slider.value_at(clamp(share, 0.0, 1.0), per_pixel)))

        return move

    def _step(self, direction: int) -> None:
        value = self._value
        if value is None:
            value = self._slider.value_at(self._share)
        self._change(tidy(self._slider.stepped(value, direction)))


def _shift_is_held() -> bool:
    return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
