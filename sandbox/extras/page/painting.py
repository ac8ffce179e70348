"""Paints what the page can't show as text: the stage, and below it each diagram. The page lays these panes out."""

import io
from collections.abc import Sequence
from itertools import filterfalse

import pygame
from PIL import Image
from pygame import Rect, Surface

from sandbox.extras.page import markup
from sandbox.record.shooting import RunningShot, ShotSetup
from sandbox.view.layout import PADDING
from sandbox.view.panels import Panel
from sandbox.view.picture import Picture
from sandbox.view.style import Style, theme_named

WIDTH = 768
TEXT_SIZE = 2.25
"""At this text size, the smallest text in a clip is 12 px high on a phone that is 390 px wide."""
_TALLEST_STAGE = 640
_NEARLY_LARGEST = 0.9


class Painter:
    """Paints a step's frames on one surface."""

    def __init__(self, setup: ShotSetup, is_card: bool) -> None:
        self._is_card = is_card
        picture = RunningShot(setup, {}).picture
        style = _style_of(setup)
        self._stage = Rect(0, 0, WIDTH, 0)
        if "stage" not in picture.cast.hidden and not is_card:
            self._stage.height = _stage_height(setup, picture, style)
        self._diagrams: list[Rect] = []
        top = self._stage.bottom
        for panel in filterfalse(markup.is_text, self.panels_of(picture)):
            _, height = panel.size(style, Rect(0, 0, WIDTH, WIDTH // 2))
            height += style.px(PADDING[1])
            height += height % 2  # a video's rows come in pairs
            self._diagrams.append(Rect(0, top, WIDTH, height))
            top += height
        self.surface = Surface((WIDTH, top), depth=32)
        self.panes = [rect for rect in (self._stage, *self._diagrams) if rect]

    def panels_of(self, picture: Picture) -> list[Panel]:
        if self._is_card:
            return []
        return picture.panels(brief=False)

    def paint(self, setup: ShotSetup, running: RunningShot, panels: Sequence[Panel]) -> None:
        style = _style_of(setup)
        if self._stage:
            running.draw(self.surface.subsurface(self._stage), [])
        for panel, rect in zip(filterfalse(markup.is_text, panels), self._diagrams, strict=False):
            self.surface.set_clip(rect)
            self.surface.fill(style.theme.panel)
            panel.draw(self.surface, style, rect.inflate([-style.px(each) for each in PADDING]))
            self.surface.set_clip(None)

    def stills(self) -> list[bytes]:
        """Return each pane as a WebP picture."""
        stills = []
        for rect in self.panes:
            pixels = pygame.image.tobytes(self.surface.subsurface(rect), "RGB")
            file = io.BytesIO()
            Image.frombytes("RGB", rect.size, pixels).save(file, "WEBP", quality=85)
            stills.append(file.getvalue())
        return stills


def _style_of(setup: ShotSetup) -> Style:
    return Style(theme_named(setup.options.theme), TEXT_SIZE)


def _stage_height(setup: ShotSetup, picture: Picture, style: Style) -> int:
    """Return the height of the shortest stage that shows the figures at nearly their largest."""
    lowest = min(112 + 48 * len(picture.lanes) + 112 * len(picture.view.cells), _TALLEST_STAGE)
    heights = range(lowest, min(lowest + 160, _TALLEST_STAGE) + 1, 16)
    if setup.view.follow:
        return heights[-1]
    framing = setup.subject(picture)
    scales = {each: picture.view.scale_in(Rect(0, 0, WIDTH, each), style, framing) for each in heights}
    return next(each for each in heights if scales[each] >= _NEARLY_LARGEST * max(scales.values()))
