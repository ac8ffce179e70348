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
"""How long the ring that confirms a click takes to spread and fade."""
_MOST_PICKABLE = 200
"""Only this many doors can be clicked, since each is tested against the pointer in every frame."""


class PlayTool(Tool):
    def __init__(self, editor: Editor, controls: Controls, notices: Notices) -> None:
        self._controls = controls
        self._scene = editor.open_scene
        self._selection = editor.selection
        self._transport = editor.transport
        self._notices = notices
        self._waypoints = MoveTool(editor)
        self._ripple_at: Point = (0, 0)
        self._ripple_began = -math.inf

    def click(self, cell: Cell, pixel: Point) -> None:
        world = cell.casts[0].lane.world
        door = _door_at(cell, pixel)
        if door:
            if world.doors[door].closed:
                self._play(cell, pixel, open=door)
            else:
                self._play(cell, pixel, close=door)
            return
        actor = self._other_actor_at(cell, pixel)
        if actor:
            self._selection.focus_on(actor)
            return
        walker = self._selection.actors[0]
        if walker in world.navigators:
            self._play(cell, pixel, send=walker, to=_ground(cell, pixel))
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
        if not self._controls.player:
            return True
        # Anywhere else, a press steers the player at once.
        return bool(_door_at(cell, pixel) or self._other_actor_at(cell, pixel))

    def draw(self, ui: Ui, cell: Cell, hovered: bool) -> None:
        self._draw_ripple(ui, cell)
        if hovered and not ui.dragging:
            self._draw_hint(ui, cell)

    def _draw_ripple(self, ui: Ui, cell: Cell) -> None:
        """Draw the ring that confirms a click, since at 5 FPS he may take 200 ms to react."""
        progress = (self._notices.age - self._ripple_began) / RIPPLE_SECONDS
        if progress < 1:
            centre = cell.to_screen(self._ripple_at)
            radius = ui.style.px(6 + 20 * progress)
            opacity = 1 - progress
            shapes.oval(ui.surface, ui.style.theme.text, centre, radius, cell.camera.y_scale, opacity, ring=2)

    def _draw_hint(self, ui: Ui, cell: Cell) -> None:
        text = self._hint_at(cell, ui.pointer)
        if not text:
            return
        px = ui.style.px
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
        self._ripple_at = cell.to_ground(pixel)
        self._ripple_began = self._notices.age

    def _other_actor_at(self, cell: Cell, pixel: Point) -> str | None:
        """Return an actor under the pixel that is not in focus. A body counts as an upright segment."""
        lane = cell.casts[0].lane
        reach = max(7, 0.4 * cell.camera.scale)
        for name, actor in lane.world.actors.items():
            if name in self._selection.actors or actor is lane.world.camera:
                continue
            at = actor.position_at(lane.time)
            lift = 0.0 if name in lane.world.walkers else 1.3  # a pet flies
            bottom = cell.to_screen(at, lift)
            top = cell.to_screen(at, 1.6)
            if math.dist(pixel, nearest_on_segment(pixel, bottom, top)) < reach:
                return name
        return None


def _ground(cell: Cell, pixel: Point) -> Point:
    most = MAX_COORDINATE * cell.camera.metre
    x, y = (round(clamp(each, -most, most), 3) for each in cell.to_ground(pixel))
    return x, y


def _door_at(cell: Cell, pixel: Point) -> str | None:
    reach = max(8, 0.22 * cell.camera.scale)
    doors = list(cell.casts[0].lane.world.doors.items())
    for name, door in doors[:_MOST_PICKABLE]:
        for height in (0.0, DOOR_HEIGHT / 3, 2 * DOOR_HEIGHT / 3, DOOR_HEIGHT):
            ends = cell.to_screen(door.way.a, height), cell.to_screen(door.way.b, height)
            if math.dist(pixel, nearest_on_segment(pixel, *ends)) < reach:
                return name
    return None
