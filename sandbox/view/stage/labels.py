"""Places labels on the stage so that they don't overlap."""

from itertools import product

from pygame import Rect, Surface

from sandbox.motion.geometry import Point, clamp
from sandbox.view import shapes
from sandbox.view.style import RGB, Style


class Labels:
    def __init__(self, surface: Surface, style: Style) -> None:
        self._surface, self._style = surface, style
        self._taken: list[Rect] = []

    def keep_clear(self, rect: Rect) -> None:
        self._taken.append(rect)

    def note(self, text: str, centre: Point, colour: RGB) -> None:
        """Write plain text, unless it would overlap another label or leave the stage."""
        if not (0 < centre[0] < self._surface.width and 0 < centre[1] < self._surface.height):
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
        if not stage.inflate(rect.width, 4 * rect.height).collidepoint(centre):
            return
        shifts = product((0, 1, -1, 2, -2, 3, -3, 4, -4) if always else (0,), (0, 1, -1, 2, -2, 3, -3))
        places = (rect.move(x * rect.width // 3, y * (rect.height + 1)).clamp(stage) for x, y in shifts)
        otherwise = rect.clamp(stage) if always else None
        if free := next((place for place in places if place.collidelist(self._taken) < 0), otherwise):
            self._taken.append(free)
            shapes.box(self._surface, fill or self._style.theme.panel, free, self._style.px(5))
            self._style.text(self._surface, text, free.center, colour, size, "bold", "center", free.width)

    def _rect(self, text: str, centre: Point, size: float, margin: float) -> Rect:
        style = self._style
        rect = Rect(0, 0, style.width(text, size, "bold") + 2 * style.px(margin), style.px(size + 2 + margin))
        rect.center = round(clamp(centre[0], -1e6, 1e6)), round(clamp(centre[1], -1e6, 1e6))
        return rect
