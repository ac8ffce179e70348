"""The pointer on the stage while the scene plays: orders, doors, the camera, and the lanes' headers."""

from __future__ import annotations

import math
from functools import partial

from pygame import Rect

from sandbox.app import editor, lanes
from sandbox.app.session import Session
from sandbox.app.ui import AtPoint, Region, Ui
from sandbox.motion.geometry import Point, clamp, nearest_on_segment
from sandbox.scene.fields import MAX_COORDINATE
from sandbox.view import shapes
from sandbox.view.camera import DEPTH
from sandbox.view.door_figure import WALL_HEIGHT
from sandbox.view.lanes_view import Cell
from sandbox.world.walker import Walker

RIPPLE_SECONDS = 0.45
_MOST_PICKABLE = 200


class StageInput:
    def __init__(self, session: Session, ui: Ui) -> None:
        self._session, self._ui = session, ui
        self._ripple: tuple[Point, float] = (0, 0), -math.inf
        self.used = False

    @property
    def rippling(self) -> bool:
        return self._session.age - self._ripple[1] < RIPPLE_SECONDS

    def draw(self) -> None:
        session, ui, view = self._session, self._ui, self._session.picture.view
        for index, cell in enumerate(view.cells):
            click, right_click = (
                (partial(editor.click, session), partial(editor.right_click, session))
                if session.editing
                else (self._click, self._teleport)
            )
            region = Region(
                f"stage {index + 1}",
                cell.stage_rect,
                partial(click, cell),
                partial(self._drag, cell),
                partial(right_click, cell),
                partial(self._zoom, cell),
            )
            ui.surface.set_clip(cell.stage_rect)
            hovered = ui.add(region)
            if session.editing:
                editor.draw_handles(ui, session, cell, hovered)
            elif hovered and not ui.dragging:
                self._draw_hint(cell)
            if self.rippling:  # at 5 FPS the walker's answer can be 200 ms away
                share = (session.age - self._ripple[1]) / RIPPLE_SECONDS
                shapes.oval(
                    ui.surface,
                    ui.style.theme.text,
                    cell.to_screen(self._ripple[0]),
                    ui.style.px(6 + 20 * share),
                    DEPTH,
                    1 - share,
                    2,
                )
            ui.surface.set_clip(None)
        for index, header in enumerate(view.headers if len(view.headers) > 1 else ()):
            self._draw_header(index, header)

    def _draw_header(self, index: int, header: Rect) -> None:
        session, ui, px = self._session, self._ui, self._ui.style.px
        chosen = session.lane == index
        tip = (
            "Selected: rate keys and sliders change this lane only. Click to change all again."
            if chosen
            else "Click to change this lane only."
        )
        ui.add(
            Region(
                f"lane {index + 1}", header, lambda _: session.select_lane(None if chosen else index), tip=tip
            )
        )
        if chosen:
            ui.surface.fill(
                ui.style.theme.of_lane(index), (header.x, header.bottom - px(2), header.width, px(2))
            )
        close = Rect(header.right - px(22), header.y + px(2), px(20), header.height - px(5))
        ui.button(
            f"remove lane {index + 1}",
            close,
            partial(lanes.remove_lane, session, index),
            icon="close",
            flat=True,
            tip="Remove this lane",
            tint=ui.style.theme.faint,
        )

    def _draw_hint(self, cell: Cell) -> None:
        ui, text = self._ui, ""
        if door := self._door_at(cell, ui.pointer):
            text = f"{'open' if cell.casts[0].lane.world.doors[door].closed else 'slam'} {door}"
        elif (
            handle := editor.handle_at(self._session, cell, ui.pointer)
        ) and handle.selection.kind == "waypoint":
            text = "drag to move"
        if text:
            plate = Rect(
                ui.pointer[0] + ui.style.px(14),
                ui.pointer[1] + ui.style.px(12),
                ui.style.width(text, 12) + ui.style.px(14),
                ui.style.px(22),
            )
            ui.plate(plate.clamp(cell.stage_rect))
            ui.style.text(ui.surface, text, plate.clamp(cell.stage_rect).center, size=12, anchor="center")

    def _click(self, cell: Cell, pixel: Point) -> None:
        session = self._session
        if door := self._door_at(cell, pixel):
            closed = cell.casts[0].lane.world.doors[door].closed
            self._play(cell, pixel, **{"open" if closed else "close": door})
        elif actor := self._other_actor_at(cell, pixel):
            session.change_look(focus=actor)
        else:
            self._play(cell, pixel, send=session.actors[0], to=self._ground(cell, pixel))

    def _teleport(self, cell: Cell, pixel: Point) -> None:
        self._play(cell, pixel, teleport=self._session.actors[0], to=self._ground(cell, pixel))

    def _play(self, cell: Cell, pixel: Point, **action: object) -> None:
        self._session.play_cue(**action)
        self._ripple, self.used = (cell.to_ground(pixel), self._session.age), True
        if "send" in action and not any(cue.send for cue in self._session.playback.played[:-1]):
            self._session.tell("He leaves his route for your click. Restart (R) puts him back on it.")

    @staticmethod
    def _ground(cell: Cell, pixel: Point) -> Point:
        x, y = (round(clamp(each, -MAX_COORDINATE, MAX_COORDINATE), 3) for each in cell.to_ground(pixel))
        return x, y

    def _drag(self, cell: Cell, origin: Point) -> AtPoint:
        if move := editor.drag(self._session, cell, origin, self._ui.gesture):
            return move
        last = origin

        def pan(pixel: Point) -> None:
            nonlocal last
            (x0, y0), (x1, y1) = cell.to_ground(last), cell.to_ground(pixel)
            self._session.rig.pan_by(x0 - x1, y0 - y1)
            last = pixel

        return pan

    def _zoom(self, cell: Cell, pixel: Point, notches: float) -> None:
        self._session.rig.zoom_by(1.18**notches, None if self._session.look.follow else cell.to_ground(pixel))

    def _door_at(self, cell: Cell, pixel: Point) -> str | None:
        reach = max(self._ui.style.px(8), 0.22 * cell.camera.scale)
        for name, door in list(cell.casts[0].lane.world.doors.items())[:_MOST_PICKABLE]:
            for height in (0.0, WALL_HEIGHT / 3, 2 * WALL_HEIGHT / 3, WALL_HEIGHT * 1.1):
                ends = cell.to_screen(door.way.a, height), cell.to_screen(door.way.b, height)
                if math.dist(pixel, nearest_on_segment(pixel, *ends)) < reach:
                    return name
        return None

    def _other_actor_at(self, cell: Cell, pixel: Point) -> str | None:
        lane, reach = cell.casts[0].lane, max(self._ui.style.px(7), 0.4 * cell.camera.scale)
        for name, actor in lane.world.actors.items():
            at = actor.position_at(lane.time)
            body = cell.to_screen(at, 0.0 if isinstance(actor, Walker) else 1.3), cell.to_screen(at, 1.6)
            if (
                name not in self._session.actors
                and math.dist(pixel, nearest_on_segment(pixel, *body)) < reach
            ):
                return name
        return None
