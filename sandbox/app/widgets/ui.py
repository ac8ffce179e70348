"""Controls that are drawn from the scene as it is now, so they can't fall out of step with it.

Drawing a control registers its region, and events go to the regions of the picture that the user saw.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeAlias

import pygame
from pygame import Event, Rect, Surface

from sandbox.motion.geometry import Point, clamp
from sandbox.tuning.sliders import Slider
from sandbox.view import shapes
from sandbox.view.style import RGB, Face, Style, mix
from sandbox.view.surfaces import CachedSurface

Action: TypeAlias = Callable[[], object]
AtPoint: TypeAlias = Callable[[Point], object]

DRAG_PIXELS = 4
"""A press becomes a drag once the pointer has moved further than this, so that a shaky click is still a click."""
TIP_DELAY = 0.45
"""The pointer must rest for this many seconds before a tip shows, so that passing over a control shows none."""
_MOST_NOTCHES = 5
"""One wheel event counts as at most this many notches, since a touchpad's fling can report far more."""
_NOWHERE = (-1, -1)
"""The pointer's position while it is outside the window."""


def nothing() -> None:
    """Do nothing. This is the action of a Cancel button."""


class Floating(Protocol):
    closed: bool

    def handle(self, event: Event) -> None: ...

    def draw(self, ui: Ui) -> None: ...


@dataclass
class Region:
    name: str
    rect: Rect
    click: AtPoint | None = None
    drag: Callable[[Point], AtPoint] | None = None
    """A function that is called with the point where a drag begins, and returns the function to call for each move."""
    right_click: AtPoint | None = None
    wheel: Callable[[Point, float], object] | None = None
    tip: str = ""
    clicks_at: Callable[[Point], bool] = bool
    """Tells whether a press at a point may be a click. If not, the press begins a drag at once."""
    step: Callable[[int], object] | None = None
    """A slider's response to an arrow key. It is called with -1 for Left and 1 for Right."""


class ChosenSlider(NamedTuple):
    """The slider that was pressed last. It keeps its range, and may be stepped with the arrow keys."""

    name: str
    declared: Slider
    shown: Slider
    """The declared slider, with the range that it had when it was pressed."""


class _Press(NamedTuple):
    """A mouse button that is being held, and where it went down."""

    region: Region
    origin: Point
    button: int


class Ui:
    def __init__(self, surface: Surface, style: Style) -> None:
        self.surface = surface
        self.style = style
        self.regions: list[Region] = []
        self.pointer: Point = _NOWHERE
        self.gesture = 0
        """A number that changes with each press and release of a mouse button, to group the edits between."""
        self.chosen_slider: ChosenSlider | None = None
        self.rested = 0.0
        """How many seconds the pointer has been still."""
        self._just_clicked = False
        self.inputs = 0
        """A count of the input events that may have changed what is drawn."""
        self.covered = False
        """Whether a popup or a tip has been drawn over the bars and the panel."""
        self._was_covered = False
        self._popups: list[Floating] = []
        self._parts: dict[str, tuple[CachedSurface, list[Region]]] = {}
        self._hovered: Region | None = None
        self._pressed: _Press | None = None
        self._dragging: AtPoint | None = None

    @property
    def dragging(self) -> bool:
        return self._dragging is not None

    @property
    def pressed(self) -> bool:
        return self._pressed is not None

    @property
    def popups(self) -> list[Floating]:
        self._popups = [each for each in self._popups if not each.closed]
        return self._popups

    @property
    def popup(self) -> Floating | None:
        """The topmost popup, which takes the input."""
        return self.popups[-1] if self.popups else None

    def open(self, popup: Floating, alone: bool = False) -> None:
        if alone:
            self._popups = [popup]
        else:
            self._popups = [*self._popups, popup]

    def begin(self, surface: Surface, style: Style) -> None:
        """Start a new picture. The regions of the last one tell what the pointer is on."""
        if self._pressed:
            self._hovered = self._pressed.region
        else:
            self._hovered = self.region_at(self.pointer)
        self.surface = surface
        self.style = style
        self.regions = []
        self._was_covered = self.covered
        self.covered = False

    def draw_cached(
        self, name: str, rect: Rect, shows: object, draw: Action, drawn_over: bool = False
    ) -> None:
        """Draw a bar or a panel, or reuse its pixels and regions if there was no input and `shows` is unchanged."""
        hovered_name = self._hovered.name if self._hovered else None
        key = shows, self.inputs, hovered_name, self.style, tuple(rect)
        cache, regions = self._parts.setdefault(name, (CachedSurface(), []))
        first = len(self.regions)
        rect = rect.clip(self.surface.get_rect())
        if not rect:
            return

        def paint() -> None:
            self.surface.set_clip(None)
            self.surface.fill(self.style.theme.window, rect)
            draw()
            regions[:] = self.regions[first:]

        if not (drawn_over or self._was_covered):
            # Its pixels are still on the screen, so skip the copy.
            self.surface.set_clip(Rect(0, 0, 0, 0))
        cache.draw(self.surface, rect, key, paint)
        self.surface.set_clip(None)
        self.regions[first:] = regions

    def add(self, region: Region) -> bool:
        """Register a region, and return whether the pointer is on it."""
        region.rect = region.rect.clip(self.surface.get_clip())
        self.regions.append(region)
        return self._hovered is not None and self._hovered.name == region.name

    def add_draggable(self, name: str, rect: Rect, move: AtPoint, tip: str = "") -> bool:
        """Register a region that calls `move` with the pointer for as long as it is pressed."""
        return self.add(Region(name, rect, drag=lambda _: move, tip=tip))

    def region_at(self, point: Point, wanted: Callable[[Region], object] = bool) -> Region | None:
        """Return the topmost of the wanted regions at a point, if any."""
        for region in reversed(self.regions):
            if region.rect.collidepoint(point) and wanted(region):
                return region
        return None

    def rect_of(self, name: str) -> Rect:
        """Return a control's rectangle, which is empty if the control is out of sight."""
        for region in reversed(self.regions):
            if region.name == name:
                return region.rect
        return Rect()

    def step_slider(self, direction: int) -> bool:
        """Step the chosen slider if the pointer is on it, and return whether it was."""
        region = self.region_at(self.pointer)
        if not (region and region.step):
            return False
        if not self.chosen_slider or self.chosen_slider.name != region.name:
            return False
        region.step(direction)
        return True

    def let_go(self) -> None:
        self._pressed = None
        self._dragging = None

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            region = self.region_at(self.pointer, lambda each: each.wheel)
            if region and region.wheel:
                notches = clamp(event.precise_y, -_MOST_NOTCHES, _MOST_NOTCHES)
                region.wheel(self.pointer, notches)
        elif event.type == pygame.WINDOWLEAVE and not self._pressed:
            self.pointer = _NOWHERE
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pointer = event.pos
            self.rested = 0.0
            self._just_clicked = event.type == pygame.MOUSEBUTTONUP
            if event.type == pygame.MOUSEMOTION:
                self._move()
            elif event.type == pygame.MOUSEBUTTONDOWN:
                self._press(event.button)
            elif self._pressed and self._pressed.button == event.button:
                self._release()

    def _press(self, button: int) -> None:
        if button > pygame.BUTTON_RIGHT:  # the wheel, or a button on the mouse's side
            return
        region = self.region_at(self.pointer)
        if not region:
            return
        self.gesture += 1
        self.chosen_slider = None
        self.let_go()
        if button == pygame.BUTTON_RIGHT:
            if region.right_click:
                region.right_click(self.pointer)
            return
        self._pressed = _Press(region, self.pointer, button)
        if region.drag and not (region.click and region.clicks_at(self.pointer)):
            self._dragging = region.drag(self.pointer)
            self._dragging(self.pointer)

    def _move(self) -> None:
        if self._pressed and not self._dragging:
            region, origin, _ = self._pressed
            if region.drag and math.dist(origin, self.pointer) > DRAG_PIXELS:
                self._dragging = region.drag(origin)
        if self._dragging:
            self._dragging(self.pointer)

    def _release(self) -> None:
        assert self._pressed
        region, _, button = self._pressed
        still_on_it = region.rect.collidepoint(self.pointer)
        is_click = button == pygame.BUTTON_LEFT and not self.dragging and still_on_it
        self.let_go()
        self.gesture += 1
        if is_click and region.click:
            region.click(self.pointer)

    def write(
        self,
        text: str,
        rect: Rect,
        colour: RGB | None = None,
        size: float = 13,
        face: Face = "regular",
        anchor: str = "midleft",
    ) -> Rect:
        """Write one line of text at that anchor of a rectangle. If it is too wide, it ends in an ellipsis."""
        at = getattr(rect, anchor)
        return self.style.text(self.surface, text, at, colour, size, face, anchor, rect.width)

    def button(
        self,
        name: str,
        rect: Rect,
        action: Action | None,
        label: str | None = None,
        icon: str = "",
        on: bool = False,
        tip: str = "",
        menu: bool = False,
        flat: bool = False,
        tint: RGB | None = None,
    ) -> None:
        """Draw a button, disabled if it has no action. Its label defaults to its name, unless it has an icon."""
        style = self.style
        theme = style.theme
        px = style.px
        if label is None:
            label = "" if icon else name
        region = Region(name, rect, tip=tip)
        if action:
            region.click = lambda _: action()
        hovered = self.add(region)

        if on:
            shapes.box(self.surface, theme.accent, rect, px(6))
        elif hovered and action:
            shapes.box(self.surface, theme.hover, rect, px(6))
        elif not flat:
            shapes.box(self.surface, theme.control, rect, px(6))

        if on:
            ink = theme.window
        elif action:
            ink = theme.text
        else:
            ink = mix(theme.control, theme.faint, 0.45)

        if menu or icon:
            inner = rect.inflate(-px(16), 0)
            anchor = "midleft"
        else:
            inner = rect.inflate(-px(4), 0)
            anchor = "center"
        if menu:
            style.icon(self.surface, "menu", (rect.right - px(12), rect.centery), ink, 16)
            inner.width -= px(13)
        if icon:
            centre = rect.center
            if label:
                centre = (inner.x + px(7), rect.centery)
            style.icon(self.surface, icon, centre, tint or ink, 17)
            inner.x += px(19)
            inner.width -= px(15)
        face: Face = "bold" if on else "regular"
        self.write(label, inner, ink, 13, face, anchor)

    def small_button(self, name: str, rect: Rect, action: Action, icon: str, tip: str) -> None:
        """Draw a button that is only a faint icon."""
        self.button(name, rect, action, icon=icon, flat=True, tip=tip, tint=self.style.theme.faint)

    def draw_tip(self) -> None:
        region = self._hovered
        if not (region and region.tip):
            return
        if self._pressed or self._just_clicked or self.rested < TIP_DELAY:
            return
        style = self.style
        px = style.px
        lines = style.wrap(region.tip.replace("`", ""), px(300), 12)
        width = max(style.width(line, 12) for line in lines)
        plate = Rect(0, 0, width + px(18), len(lines) * px(17) + px(12))
        plate.midtop = round(self.pointer[0]), region.rect.bottom + px(6)
        if plate.bottom > self.surface.get_height():
            plate.bottom = region.rect.top - px(6)
        plate.clamp_ip(self.surface.get_rect())
        self.plate(plate)
        self.covered = True
        for n, line in enumerate(lines):
            y = plate.y + px(14) + n * px(17)
            style.text(self.surface, line, (plate.x + px(9), y), size=12)

    def plate(self, rect: Rect) -> None:
        """Draw the background of a popup or a tip."""
        theme = self.style.theme
        px = self.style.px
        shapes.box(self.surface, theme.hover, rect.inflate(2, 2), px(9))
        shapes.box(self.surface, theme.panel, rect, px(8))


class Strip:
    """Lays out the rectangles of controls along a bar, from either end."""

    def __init__(self, style: Style, rect: Rect, height: float = 28, margin: float = 8) -> None:
        self._px = style.px
        inset = style.px(margin) if margin else 0  # `px` never returns 0
        self.rest = rect.inflate(-2 * inset, style.px(height) - rect.height)
        """The part of the bar that no control has taken yet."""

    def left(self, width: float, gap: float = 4) -> Rect:
        taken = Rect(self.rest.topleft, (self._px(width), self.rest.height))
        step = taken.width + self._px(gap)
        self.rest.x += step
        self.rest.width -= step
        return taken

    def right(self, width: float, gap: float = 4) -> Rect:
        pixels = self._px(width)
        taken = Rect(self.rest.right - pixels, self.rest.y, pixels, self.rest.height)
        self.rest.width -= taken.width + self._px(gap)
        return taken
