"""Places labels on the stage so that they don't overlap."""

from itertools import product

from pygame import Rect, Surface

from sandbox.motion.geometry import Point, clamp
from sandbox.view import shapes
from sandbox.view.style import RGB, Style

FURTHEST_PIXEL = 1e6
"""A point is clamped to this many pixels before it goes into a `Rect`, whose integers could overflow."""
_STEPS_DOWN = 0, 1, -1, 2, -2, 3, -3
"""The places that a tag tries, nearest first, in its own heights."""
_STEPS_ACROSS = 0, 1, -1, 2, -2, 3, -3, 4, -4
"""The places to either side that a tag tries if it must be shown, in thirds of its width."""


class Labels:
    def __init__(self, surface: Surface, style: Style) -> None:
        self._surface = surface
        self._style = style
        self._taken: list[Rect] = []

    def keep_clear(self, rect: Rect) -> None:
        self._taken.append(rect)

    def note(self, text: str, centre: Point, colour: RGB) -> None:
        """Write plain text, unless it would overlap another label or leave the stage."""
        x, y = centre
        if not (0 < x < self._surface.width and 0 < y < self._surface.height):
            return
        rect = self._rect(text, centre, 11, 2)
        if self._surface.get_rect().contains(rect) and rect.collidelist(self._taken) < 0:
            self._taken.append(rect)
            self._style.text(self._surface, text, rect.center, colour, 11, anchor="center")

    def tag(
        self,
        text: str,
        centre: Point,
        colour: RGB,
        fill: RGB | None = None,
        size: float = 12,
        always: bool = False,
    ) -> None:
        """Write text on a filled box, moved up or down to a free place. `always` goes sideways too, or overlaps."""
        stage = self._surface.get_rect()
        rect = self._rect(text, centre, size, 6)
        rect.width = min(rect.width, stage.width)
        near_stage = stage.inflate(rect.width, 4 * rect.height)
        if not near_stage.collidepoint(centre):
            return
        place = self._place_for(rect, stage, always)
        if not place:
            return
        self._taken.append(place)
        shapes.box(self._surface, fill or self._style.theme.panel, place, self._style.px(5))
        self._style.text(self._surface, text, place.center, colour, size, "bold", "center", place.width)

    def _place_for(self, rect: Rect, stage: Rect, always: bool) -> Rect | None:
        """Return the first free place near `rect`. If there is none, `always` gives its own place anyway."""
        steps_across = _STEPS_ACROSS if always else (0,)
        for across, down in product(steps_across, _STEPS_DOWN):
            moved = rect.move(across * rect.width // 3, down * (rect.height + 1))
            place = moved.clamp(stage)
            if place.collidelist(self._taken) < 0:
                return place
        if always:
            return rect.clamp(stage)
        return None

    def _rect(self, text: str, centre: Point, size: float, margin: float) -> Rect:
        style = self._style
        width = style.width(text, size, "bold") + 2 * style.px(margin)
        height = style.px(size + 2 + margin)
        x = clamp(centre[0], -FURTHEST_PIXEL, FURTHEST_PIXEL)
        y = clamp(centre[1], -FURTHEST_PIXEL, FURTHEST_PIXEL)
        rect = Rect(0, 0, width, height)
        rect.center = round(x), round(y)
        return rect
