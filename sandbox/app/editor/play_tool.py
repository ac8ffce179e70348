"""The pointer outside edit mode: it sends and teleports walkers, works doors, and changes the focus."""

import math
from collections.abc import Hashable

from pygame import Rect

from sandbox.app.controls import Controls
from sandbox.app.editor.editor import Editor, Tool
from sandbox.app.editor.tools import MoveTool
from sandbox.app.lecture_words import DRAG, OPEN_DOOR, SLAM_DOOR
from sandbox.app.state.notices import Notices
from sandbox.app.widgets.ui import AtPoint, Ui
from sandbox.files.limits import MAX_COORDINATE
from sandbox.motion.geometry import Point, clamp, nearest_on_segment
from sandbox.view import shapes
from sandbox.view.figures.door import DOOR_HEIGHT
from sandbox.view.lanes_view import Cell

RIPPLE_SECONDS = 0.45
_MOST_PICKABLE = 200


class PlayTool(Tool):
    def __init__(self, editor: Editor, controls: Controls, notices: Notices) -> None:
        self._controls = controls
        self._scene = editor.open_scene
        self._selection, self._transport, self._notices = editor.selection, editor.transport, notices
        self._waypoints = MoveTool(editor)
        self._ripple: tuple[Point, float] = (0, 0), -math.inf

    def click(self, cell: Cell, pixel: Point) -> None:
        if door := _door_at(cell, pixel):
            closed = cell.casts[0].lane.world.doors[door].closed
            self._play(cell, pixel, **{"open" if closed else "close": door})
        elif actor := self._other_actor_at(cell, pixel):
            self._selection.focus_on(actor)
        elif self._selection.actors[0] in cell.casts[0].lane.world.navigators:
            self._play(cell, pixel, send=self._selection.actors[0], to=_ground(cell, pixel))
            is_first = not any(cue.send for cue in self._transport.playback.played[:-1])
            if is_first and not self._scene.only_tried:  # a lesson's caption says what a click does
                self._notices.tell("He leaves his route for your click. Restart (R) puts him back on it.")

    def right_click(self, cell: Cell, pixel: Point) -> None:
        self._play(cell, pixel, teleport=self._selection.actors[0], to=_ground(cell, pixel))

    def drag(self, cell: Cell, origin: Point, gesture: Hashable) -> AtPoint | None:
        if self._controls.player:
            return lambda pixel: setattr(self._controls, "mouse", (cell, pixel))
        return self._waypoints.drag(cell, origin, gesture)

    def clicks_at(self, cell: Cell, pixel: Point) -> bool:
        return not self._controls.player or bool(_door_at(cell, pixel) or self._other_actor_at(cell, pixel))

    def draw(self, ui: Ui, cell: Cell, hovered: bool) -> None:
        px, (at, since) = ui.style.px, self._ripple
        # A ripple confirms the click, since at 5 FPS he may take 200 ms to react.
        if (share := (self._notices.age - since) / RIPPLE_SECONDS) < 1:
            centre, radius = cell.to_screen(at), px(6 + 20 * share)
            shapes.oval(ui.surface, ui.style.theme.text, centre, radius, cell.camera.y_scale, 1 - share, 2)
        if hovered and not ui.dragging and (text := self._hint_at(cell, ui.pointer)):
            x, y = ui.pointer
            plate = Rect(x + px(14), y + px(12), ui.style.width(text, 12) + px(14), px(22))
            plate.clamp_ip(cell.stage_rect)
            ui.plate(plate)
            ui.write(text, plate, size=12, anchor="center")

    def _hint_at(self, cell: Cell, pixel: Point) -> str:
        cast = cell.casts[0]
        door = _door_at(cell, pixel)
        if door and cast.lane.world.doors[door].closed:
            return cast.words(OPEN_DOOR, name=door)
        if door:
            return cast.words(SLAM_DOOR, name=door)
        if not self._controls.player and self._waypoints.part_at(cell, pixel):
            return cast.words(DRAG)
        return ""

    def _play(self, cell: Cell, pixel: Point, **action: object) -> None:
        self._transport.play_cue(**action)
        self._ripple = cell.to_ground(pixel), self._notices.age

    def _other_actor_at(self, cell: Cell, pixel: Point) -> str | None:
        lane, reach = cell.casts[0].lane, max(7, 0.4 * cell.camera.scale)
        for name, actor in lane.world.actors.items():
            at = actor.position_at(lane.time)
            body = cell.to_screen(at, 0.0 if name in lane.world.walkers else 1.3), cell.to_screen(at, 1.6)
            other = name not in self._selection.actors and actor is not lane.world.camera
            if other and math.dist(pixel, nearest_on_segment(pixel, *body)) < reach:
                return name
        return None


def _ground(cell: Cell, pixel: Point) -> Point:
    most = MAX_COORDINATE * cell.camera.metre
    x, y = (round(clamp(each, -most, most), 3) for each in cell.to_ground(pixel))
    return x, y


def _door_at(cell: Cell, pixel: Point) -> str | None:
    reach = max(8, 0.22 * cell.camera.scale)
    for name, door in list(cell.casts[0].lane.world.doors.items())[:_MOST_PICKABLE]:
        for height in (0.0, DOOR_HEIGHT / 3, 2 * DOOR_HEIGHT / 3, DOOR_HEIGHT):
            ends = cell.to_screen(door.way.a, height), cell.to_screen(door.way.b, height)
            if math.dist(pixel, nearest_on_segment(pixel, *ends)) < reach:
                return name
    return None
