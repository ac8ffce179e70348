"""Draws all the lanes in one area, side by side or overlaid on one stage."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from sandbox.motion.geometry import Point
from sandbox.view.arrangement import GAP, CellLayout, arrange, overlaid, shrunk_to_fit
from sandbox.view.camera import SNUG, Camera, Framing, Rig, fixed_height, frame_camera, frame_points
from sandbox.view.cast import Cast
from sandbox.view.code_bands import CodeBand
from sandbox.view.header import draw_header, header_of, header_room
from sandbox.view.instants import time_shown
from sandbox.view.stage.canvas import Canvas
from sandbox.view.stage.future import Future
from sandbox.view.stage.ground import GroundLayer
from sandbox.view.stage.stage import draw_stage
from sandbox.view.style import Style
from sandbox.view.surfaces import CachedSurface, fill_around
from sandbox.world.pet import Pet

_CROPPED = 8.0, 5.5
"""The metres of a camera's frame that are kept when it is cropped. They hold a running jump."""
_MOST_OF_A_BAND = 0.55
"""A compared camera's frame is cropped to a band only if this share of its height is enough. Less would gain little."""
_MOST_REMEMBERED = 32
"""How many layouts are kept. A picture tries several areas in each frame, and takes the best."""


def _letterboxed(pane: Rect, needed: Framing, whole: Framing) -> Rect:
    """Return the middle of the pane that a camera's `whole` frame covers, at the scale that fits the `needed` part."""
    scale = min(pane.width / needed.width, pane.height / needed.height)
    size = max(round(whole.width * scale), 1), max(round(whole.height * scale), 1)
    return pane.move_to(size=size, center=pane.center).clip(pane)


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


def _look_from_outside(cell: Cell, pane: Rect, framing: Framing) -> None:
    """Set a cell's view to the framing that all lanes share."""
    cast = cell.casts[0]
    cell.stage_rect = pane
    cell.camera = framing._replace(metre=cast.metre, view=cast.view).camera(pane.size)
    if cast.simple and cast.view == "side":  # spare height is sky, not earth
        x, y = framing.centre
        extra = cell.camera.bounds().bottom - framing.bounds.bottom
        cell.camera = cell.camera._replace(centre=(x, y - extra))


class LanesLayout(NamedTuple):
    shared_code: list[Rect]
    """The bands of code that stand above all the cells."""
    cells: list[CellLayout]


class LanesView:
    def __init__(
        self, casts: list[Cast], overlay: bool, code: list[CodeBand], before: LanesView | None
    ) -> None:
        self.casts = casts
        self.lanes = [cast.lane for cast in casts]
        self.overlay = overlay
        self.cells = [Cell([cast]) for cast in casts]
        if overlay:
            self.cells = [Cell(casts)]
        self.headers: list[Rect] = []
        self._code = code
        self._has_code_in_cells = len(code) == len(self.cells) > 1
        self._layouts: dict[object, LanesLayout] = {}
        self._cached_headers = {cast: CachedSurface() for cast in casts}
        self._cached_code = [CachedSurface() for _ in code]
        self._grounds: list[GroundLayer] = before._grounds if before else []

    def shape(self, overview: Framing, through: bool) -> Framing:
        """Return what a stage must have room for. With `through`, that is what its lane's camera sees."""
        first = self.casts[0]
        if through and first.lane.world.camera:
            return self._seen_by(first.lane.world.camera, first, first.lane.time)
        return overview

    def scale_in(self, area: Rect, style: Style, framing: Framing) -> float:
        """Return the scale, in pixels per metre, that the stages would have in that area."""
        return framing.camera(self._layout(area, style, framing).cells[0].pane.size).scale

    def _layout(self, area: Rect, style: Style, framing: Framing) -> LanesLayout:
        first = self.casts[0]
        is_titled = bool(first.title(first.lane.time))  # a lesson names the frame rate once it is switched
        key = (*area, style, framing.width, framing.height, is_titled)
        if key not in self._layouts:
            if len(self._layouts) > _MOST_REMEMBERED:
                self._layouts.clear()
            self._layouts[key] = self._lay_out(area, style, framing)
        return self._layouts[key]

    def _lay_out(self, area: Rect, style: Style, framing: Framing) -> LanesLayout:
        gap = style.px(GAP)
        header = header_room(self.casts, style)

        def code_heights(width: int) -> list[int]:
            return [band.height(style, width) for band in self._code]

        if self._has_code_in_cells:
            return LanesLayout([], arrange(area, len(self.cells), framing, header, gap, code_heights))
        shared = []
        rest = area
        for height in shrunk_to_fit(code_heights(area.width), area):
            shared.append(rest.move_to(height=height))
            rest = rest.move_to(height=rest.height - height - gap, bottom=rest.bottom)
        if self.overlay:
            return LanesLayout(shared, [overlaid(rest, len(self.casts), header)])
        return LanesLayout(shared, arrange(rest, len(self.cells), framing, header, gap))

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
        """Draw every lane's header, code and stage. With `through`, each lane is seen through its own camera.

        `shown_fps` is how many frames the window really shows per second, or None in a recording.
        """
        for cell in self.cells:
            cell.stage_rect = Rect(0, 0, 0, 0)
        self.headers = []
        if not area:
            return
        shared_code, places = self._layout(area, style, self.shape(rig.framing, through))
        self.headers = [header for place in places for header in place.headers]
        code_rects = shared_code or [place.code for place in places if place.code]
        panes = [place.pane for place in places]
        fill_around(surface, style.theme.window, area, [*self.headers, *code_rects, *panes])
        for band, cached, rect in zip(self._code, self._cached_code, code_rects, strict=False):
            cached.draw(surface, rect, style, partial(band.draw, surface, style, rect))

        for cell, (pane, headers, _) in zip(self.cells, places, strict=True):
            time = time_shown(cell.casts[0], self.casts)
            camera = cell.casts[0].lane.world.camera if through else None
            if camera:
                self._look_through(camera, cell, pane, rig, time)
            else:
                _look_from_outside(cell, pane, rig.framing)
            fill_around(surface, style.theme.panel, pane, [cell.stage_rect])
            redraw = partial(self._redraw, surface, cell, style, time, future, outside=not camera)
            cell.picture.draw(
                surface, cell.stage_rect, (time, future, style, cell.camera, not camera), redraw
            )
            for cast, rect in zip(cell.casts, headers, strict=True):
                if rect:
                    shows = header_of(cast, self.casts, style, time, shown_fps, brief=bool(future))
                    paint = partial(draw_header, surface, style, rect, shows)
                    self._cached_headers[cast].draw(surface, rect, (shows, style), paint)

    def _crops(self, camera: Pet, cast: Cast) -> bool:
        """Whether to show only the middle of a camera's frame: in recorded lanes that are not about that camera."""
        return cast.simple and len(self.cells) > 1 and cast.actor is not camera

    def _seen_by(self, camera: Pet, cast: Cast, time: float) -> Framing:
        framing = frame_camera(camera, time, cast.view, cast.simple)
        if self._crops(camera, cast):
            width, height = (side * cast.walker.figure_metre for side in _CROPPED)
            framing = framing._replace(width=min(framing.width, width), height=min(framing.height, height))
        if any(cast.lag):
            return framing.with_room_for(cast.lag)
        band = cast.camera_band
        if band and band.height < _MOST_OF_A_BAND * framing.height:
            x, y = camera.position_at(time)
            return framing._replace(centre=(x, y + band.centre[1]), height=band.height)
        return framing

    def _look_through(self, camera: Pet, cell: Cell, pane: Rect, rig: Rig, time: float) -> None:
        """Set a cell's view to what a camera sees."""
        cast = cell.casts[0]
        crops = self._crops(camera, cast)
        framing = rig.by_hand(self._seen_by(camera, cast, time))
        cell.stage_rect = pane
        if fixed_height(camera) and not crops:
            cell.stage_rect = _letterboxed(pane, framing, rig.by_hand(frame_camera(camera, time, cast.view)))
        cell.camera = framing.camera(cell.stage_rect.size)
        if cast.limits:
            cell.camera = cell.camera.within(cast.limits)
        if (any(cast.lag) or cast.limits or crops) and not rig.adjusted:
            for actor in (cast.readings.pet or cast.walker, cast.walker):
                figure = frame_points([actor.position_at(time)], cast.metre, cast.view, SNUG)
                cell.camera = cell.camera.showing(figure.bounds)

    def _redraw(
        self, surface: Surface, cell: Cell, style: Style, time: float, future: Future | None, outside: bool
    ) -> None:
        wanted = cell.camera.scale, style, cell.casts[0].scenery
        matching = (each for each in self._grounds if (each.scale, each.style, each.scenery) == wanted)
        ground = next(matching, None)
        if not ground:
            ground = GroundLayer(cell.casts[0].scenery, style, cell.camera.scale)
            self._grounds = [ground, *self._grounds[: len(self.cells) - 1]]
        cell.casts[0].scenery = ground.scenery  # share one object, which is quick to compare
        visible = cell.stage_rect.clip(surface.get_rect())
        if visible:
            canvas = Canvas(surface.subsurface(visible), style, cell.camera, time)
            draw_stage(canvas, ground, cell.backdrop, cell.casts, future, outside)
