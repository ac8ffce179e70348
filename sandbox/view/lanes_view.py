"""All the lanes in one area: side by side, or overlaid as ghosts."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from pygame import Rect, Surface

from sandbox.lanes.lane import Lane
from sandbox.lanes.readings import length_text
from sandbox.motion.geometry import Point
from sandbox.view import shapes
from sandbox.view.camera import Camera, Framing, Rig, frame_camera
from sandbox.view.cast import Cast
from sandbox.view.stage.ground import Ground
from sandbox.view.stage.stage import VISIBLE_DRIFT, Future, Stage
from sandbox.view.style import Style

HEADER = 24
GAP = 5
_NARROWEST_HEADER = 300


def arrange(area: Rect, count: int, framing: Framing, header: int, gap: int) -> list[Rect]:
    """The grid of cells that shows the scene largest."""

    def cells(columns: int) -> list[Rect]:
        rows = math.ceil(count / columns)
        width, height = (area.width + gap) // columns, (area.height + gap) // rows
        return [
            Rect(area.x + n % columns * width, area.y + n // columns * height, width - gap, height - gap)
            for n in range(count)
        ]

    most_columns = min(count, max(area.width // (header * 9), 1))  # narrower, and a header can't be read
    grids = [cells(columns) for columns in range(1, most_columns + 1)]

    def merit(grid: list[Rect]) -> float:
        is_full = count % len({cell.x for cell in grid}) == 0
        return framing.camera((grid[0].width, grid[0].height - header)).scale * (1 if is_full else 0.8)

    return max(grids, key=merit)


def shared_instant(lanes: Sequence[Lane]) -> float:
    """The latest frame of the slowest lane that all have reached. A faster lane is looked up at that time."""
    reached = min(lane.time for lane in lanes)
    slowest = max(lanes, key=lambda lane: lane.upcoming - lane.time)
    even = all(not isinstance(lane.rates.last.value, str) for lane in lanes)
    return slowest.frame_at(reached) if even else reached


@dataclass
class Cell:
    """One stage on the screen, with the picture that it holds between frames."""

    casts: list[Cast]
    stage_rect: Rect = field(default_factory=lambda: Rect(0, 0, 0, 0))
    camera: Camera = field(default_factory=lambda: Camera((0, 0), 1, (1, 1)))
    picture: Surface = field(default_factory=lambda: Surface((1, 1)))
    shows: Hashable = None

    def to_ground(self, pixel: Point) -> Point:
        return self.camera.to_ground((pixel[0] - self.stage_rect.x, pixel[1] - self.stage_rect.y))

    def to_screen(self, point: Point, height: float = 0.0) -> Point:
        x, y = self.camera.to_screen(point, height)
        return x + self.stage_rect.x, y + self.stage_rect.y


class LanesView:
    def __init__(
        self,
        lanes: Sequence[Lane],
        overlay: bool = False,
        focus: str | None = None,
        before: LanesView | None = None,
    ) -> None:
        self.lanes = lanes
        self.overlay = overlay and len(lanes) > 1
        self.casts = [Cast(lane, index, focus, self.overlay) for index, lane in enumerate(lanes)]
        self.cells = [Cell(self.casts)] if self.overlay else [Cell([cast]) for cast in self.casts]
        self.headers: list[Rect] = []
        self._grounds: list[Ground] = before._grounds if before else []

    def draw(
        self,
        surface: Surface,
        style: Style,
        area: Rect,
        rig: Rig,
        through: bool = False,
        live: bool = False,
        future: Future | None = None,
    ) -> None:
        """`through` shows each lane through its own camera. `live` adds the measured rate."""
        header = style.px(HEADER)
        self.headers, shape = [], Framing((0, 0), 11, 4) if through else rig.framing
        for cell, rect in zip(
            self.cells, arrange(area, len(self.cells), shape, header, style.px(GAP)), strict=True
        ):
            columns = min(len(cell.casts), max(rect.width // style.px(_NARROWEST_HEADER), 1))
            top = header * math.ceil(len(cell.casts) / columns)
            cell.stage_rect = Rect(rect.x, rect.y + top, max(rect.width, 1), max(rect.height - top, 1))
            time = shared_instant(self.lanes) if self.overlay else cell.casts[0].lane.time
            camera = cell.casts[0].lane.world.camera if through else None
            framing = rig.by_hand(frame_camera(camera, time)) if camera else rig.framing
            shows = time, future, style, cell.stage_rect.size, framing
            if shows != cell.shows:
                cell.shows, cell.camera = shows, framing.camera(cell.stage_rect.size)
                self._redraw(cell, style, time, future, outside=not camera)
            surface.blit(cell.picture, cell.stage_rect)
            surface.fill(style.theme.panel, (rect.x, rect.y, rect.width, top))
            for n, cast in enumerate(cell.casts):
                width = rect.width // columns
                self.headers.append(
                    Rect(rect.x + n % columns * width, rect.y + n // columns * header, width, header)
                )
                self._draw_header(surface, style, self.headers[-1], cast, time, live)

    def _redraw(self, cell: Cell, style: Style, time: float, future: Future | None, outside: bool) -> None:
        wanted = cell.camera.scale, style, cell.casts[0].roads
        ground = next(
            (each for each in self._grounds if (each.scale, each.style, each.roads) == wanted), None
        )
        if not ground:
            ground = Ground(cell.casts[0].roads, style, cell.camera.scale)
            self._grounds = [ground, *self._grounds[: len(self.cells) - 1]]
        cell.casts[0].roads = ground.roads  # the same object, which is quick to compare
        if cell.picture.get_size() != cell.camera.size:
            cell.picture = Surface(cell.camera.size)
        ground.draw(cell.picture, cell.camera)
        Stage(cell.picture, style, cell.camera, time).draw(cell.casts, future, outside)

    def _draw_header(
        self, surface: Surface, style: Style, rect: Rect, cast: Cast, time: float, live: bool
    ) -> None:
        theme, margin = style.theme, style.px(9)
        left, right = rect.left + margin, rect.right - margin
        if live and len(self.lanes) > 1:
            right -= style.px(18)  # the window puts a button there
        if len(self.lanes) > 1:
            badge = left + style.px(5), rect.centery
            shapes.oval(surface, theme.of_lane(cast.index), (badge[0] - 0.5, badge[1] - 0.5), style.px(7.5))
            style.text(surface, str(cast.index + 1), badge, theme.window, 11, "bold", "center")
            left += style.px(18)
        # The longest title decides what else fits, so that all lanes show the same readouts.
        title_end = left + max(style.width(each.title(time), 13, "bold") for each in self.casts)
        drift = cast.readings.drift(time)
        word = "drift " if title_end + style.width("drift 0.000 mm", 12) + margin < right else ""
        readouts = [
            (word + length_text(drift), f"{word}0.000 mm", theme.bad if drift > VISIBLE_DRIFT else theme.good)
        ]
        if failure := cast.walker.failure or (cast.readings.pet and cast.readings.pet.failure):
            readouts = [("blew up" if failure.blew_up else "stopped", f"{word}0.000 mm", theme.bad)]
        if ticks := cast.walker.ticks or (cast.readings.pet and cast.readings.pet.ticks):
            cost = (
                f"{1000 / ticks.rate:.3g} ms late"
                if ticks.interpolate
                else f"jerks by {1000 / ticks.rate:.3g} ms"
            )
            readouts.append((cost, "jerks by 00.0 ms", theme.braking))
        sliding = not all(each.walker.model.plans for each in self.casts)
        if live:
            measured = cast.lane.measured_rate()
            readouts.append(
                (f"measured {measured:.1f} FPS" if measured else "", "measured 000.0 FPS", theme.faint)
            )
        if live or sliding:
            slide = cast.readings.slide(time)
            colour = theme.bad if slide > 0.01 else theme.faint
            readouts.insert(
                1 if sliding else 2, (f"foot slide {slide * 100:.0f} cm", "foot slide 000 cm", colour)
            )
        for number, (text, widest, colour) in enumerate(readouts):
            width = style.width(widest, 12)
            if number and right - width - margin < title_end:
                break
            style.text(surface, text, (right, rect.centery), colour, 12, anchor="midright")
            right -= width + margin
        style.text(surface, cast.title(time), (left, rect.centery), theme.text, 13, "bold", room=right - left)
