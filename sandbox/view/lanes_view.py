"""Draws all the lanes in one area, side by side or overlaid as ghosts."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import partial

from pygame import Rect, Surface

from sandbox.lanes.lane import shared_instant
from sandbox.motion.geometry import Point
from sandbox.view.camera import Camera, Framing, Rig, fixed_height, frame_camera
from sandbox.view.cast import Cast
from sandbox.view.header import draw_header, header_of
from sandbox.view.stage.future import Future
from sandbox.view.stage.ground import GroundLayer
from sandbox.view.stage.stage import StagePainter
from sandbox.view.style import Style
from sandbox.view.surfaces import CachedSurface, fill_around

HEADER = 22
GAP = 5
_NARROWEST_HEADER = 220


def arrange(area: Rect, count: int, framing: Framing, header: int, gap: int) -> list[Rect]:
    """Split the area into the grid of cells that shows the scene largest."""

    def cells(columns: int) -> list[Rect]:
        rows = math.ceil(count / columns)
        width, height = (area.width + gap) // columns, (area.height + gap) // rows
        return [
            Rect(area.x + n % columns * width, area.y + n // columns * height, width - gap, height - gap)
            for n in range(count)
        ]

    most_columns = min(count, max(area.width // (header * 9), 1))  # a narrower cell's header can't be read
    grids = [cells(columns) for columns in range(1, most_columns + 1)]

    def merit(grid: list[Rect]) -> float:
        is_full = count % len({cell.x for cell in grid}) == 0
        return framing.camera((grid[0].width, grid[0].height - header)).scale * (1 if is_full else 0.8)

    return max(grids, key=merit)


def _letterboxed(pane: Rect, framing: Framing) -> Rect:
    """Return the largest rectangle of the framing's shape in the middle of the pane."""
    scale = min(pane.width / framing.width, pane.height / framing.height)
    size = max(round(framing.width * scale), 1), max(round(framing.height * scale), 1)
    return pane.move_to(size=size, center=pane.center)


@dataclass
class Cell:
    """One stage on the screen, with the cached image that it shows until its lane's next frame."""

    casts: list[Cast]
    stage_rect: Rect = field(default_factory=lambda: Rect(0, 0, 0, 0))
    camera: Camera = field(default_factory=lambda: Camera((0, 0), 1, (1, 1)))
    picture: CachedSurface = field(default_factory=CachedSurface)
    backdrop: CachedSurface = field(default_factory=CachedSurface)

    def to_ground(self, pixel: Point) -> Point:
        return self.camera.to_ground((pixel[0] - self.stage_rect.x, pixel[1] - self.stage_rect.y))

    def to_screen(self, point: Point, height: float = 0.0) -> Point:
        x, y = self.camera.to_screen(point, height)
        return x + self.stage_rect.x, y + self.stage_rect.y


class LanesView:
    def __init__(self, casts: list[Cast], overlay: bool, before: LanesView | None = None) -> None:
        self.casts, self.lanes, self.overlay = casts, [cast.lane for cast in casts], overlay
        self.cells = [Cell(self.casts)] if self.overlay else [Cell([cast]) for cast in self.casts]
        self.headers: list[Rect] = []
        self._cached_headers = {cast: CachedSurface() for cast in casts}
        self._grounds: list[GroundLayer] = before._grounds if before else []

    def scale_in(self, area: Rect, style: Style, framing: Framing) -> float:
        """Return the scale, in pixels per metre, that the stages would have in that area."""
        cell = arrange(area, len(self.cells), framing, style.px(HEADER), style.px(GAP))[0]
        return framing.camera((cell.width, cell.height - style.px(HEADER))).scale

    def draw(
        self,
        surface: Surface,
        style: Style,
        area: Rect,
        rig: Rig,
        through: bool = False,
        shown_fps: float | None = None,
        future: Future | None = None,
    ) -> None:
        """Draw every lane's header and stage. With `through`, each lane is seen through its own camera.

        `shown_fps` is how many frames the window really shows per second, or None in a recording.
        """
        header = style.px(HEADER)
        for cell in self.cells:
            cell.stage_rect = Rect(0, 0, 0, 0)
        camera = self.lanes[0].world.camera if through else None
        self.headers, shape = (
            [],
            frame_camera(camera, self.lanes[0].time, self.casts[0].view) if camera else rig.framing,
        )
        rects = arrange(area, len(self.cells), shape, header, style.px(GAP)) if area else []
        fill_around(surface, style.theme.window, area, rects)
        for cell, rect in zip(self.cells, rects, strict=False):
            columns = min(len(cell.casts), max(rect.width // style.px(_NARROWEST_HEADER), 1))
            top = header * math.ceil(len(cell.casts) / columns)
            cell.stage_rect = pane = Rect(rect.x, rect.y + top, max(rect.width, 1), max(rect.height - top, 1))
            leading = cell.casts[0]
            time = shared_instant(self.lanes) if self.overlay else leading.lane.time
            camera = leading.lane.world.camera if through else None
            framing = rig.by_hand(frame_camera(camera, time, leading.view)) if camera else rig.framing
            if camera and fixed_height(camera):
                cell.stage_rect = _letterboxed(pane, framing)
                fill_around(surface, style.theme.window, pane, [cell.stage_rect])
            cell.camera = framing._replace(metre=leading.metre, view=leading.view).camera(
                cell.stage_rect.size
            )
            redraw = partial(self._redraw, surface, cell, style, time, future, outside=not camera)
            cell.picture.draw(
                surface, cell.stage_rect, (time, future, style, cell.camera, not camera), redraw
            )
            width, first = rect.width // columns, len(self.headers)
            for n, cast in enumerate(cell.casts):
                place = Rect(rect.x + n % columns * width, rect.y + n // columns * header, width, header)
                # Dragging a slider rebuilds the lanes in every frame, so foot slide is left out to save time.
                shows = header_of(
                    cast, self.casts, style, time, shown_fps, brief=bool(future or not shown_fps)
                )
                self._cached_headers[cast].draw(
                    surface, place, (shows, style), partial(draw_header, surface, style, place, shows)
                )
                self.headers.append(place)
            fill_around(surface, style.theme.panel, rect.move_to(height=top), self.headers[first:])

    def _redraw(
        self, surface: Surface, cell: Cell, style: Style, time: float, future: Future | None, outside: bool
    ) -> None:
        wanted = cell.camera.scale, style, outside, cell.casts[0].scenery
        ground = next(
            (each for each in self._grounds if (each.scale, each.style, each.grid, each.scenery) == wanted),
            None,
        )
        if not ground:
            ground = GroundLayer(cell.casts[0].scenery, style, cell.camera.scale, outside)
            self._grounds = [ground, *self._grounds[: len(self.cells) - 1]]
        cell.casts[0].scenery = ground.scenery  # share one object, which is quick to compare
        if visible := cell.stage_rect.clip(surface.get_rect()):
            stage = StagePainter(surface.subsurface(visible), style, cell.camera, time)
            stage.draw(ground, cell.backdrop, cell.casts, future, outside)
