"""The tools of edit mode, and the buttons that offer them."""

import math
from collections.abc import Hashable, Iterator
from functools import partial
from itertools import islice, pairwise

import pygame

from sandbox.app.editor.editor import Editor, Tool
from sandbox.app.editor.walls import corners, wall_at
from sandbox.app.state.selection import Part
from sandbox.app.widgets.popups import Item, menu_button
from sandbox.app.widgets.rows import Rows
from sandbox.app.widgets.ui import AtPoint, Ui
from sandbox.motion.geometry import Point, nearest_on_segment
from sandbox.scene import edits
from sandbox.scene.rates import PRESET_RATES
from sandbox.view import shapes
from sandbox.view.lanes_view import Cell
from sandbox.view.stage.walls import rect_of
from sandbox.view.style import RGB

_MOST_HANDLES = 1500
"""No more handles than this are drawn, so that a very long route doesn't slow the window."""
_MOST_DOORS_OFFERED = 20
"""The menu of cues names only this many doors, so that its other items stay within reach."""
_LEG_REACH = 0.7
"""A leg's reach is this share of a handle's, so that a drag that begins beside the route adds no waypoint."""
_BUTTON = 86


def _reach(cell: Cell) -> float:
    """Return from how many pixels away a handle can be picked."""
    return max(9.0, min(cell.camera.scale * 0.22, 22))


class MoveTool(Tool):
    hint = "Drag to move, click to add a waypoint, right-click to delete."

    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.open_scene = editor.open_scene

    def click(self, cell: Cell, pixel: Point) -> None:
        selection = self.editor.selection
        part = self.part_at(cell, pixel)
        if part:
            selection.select(part)
            return
        walker = selection.actors[0]
        if walker in cell.casts[0].lane.world.controllers:  # a player has no use for waypoints
            selection.part = None
            return
        at_the_end = Part("waypoint", walker, len(self.editor.scene.walker[walker].route))
        where = self.leg_at(cell, pixel) or at_the_end
        self._insert(where, self.place(cell, pixel))

    def right_click(self, cell: Cell, pixel: Point) -> None:
        part = self.part_at(cell, pixel)
        if part:
            self.editor.delete(part)
        self.editor.tool = None

    def drag(self, cell: Cell, origin: Point, gesture: Hashable) -> AtPoint | None:
        part = self.part_at(cell, origin)
        if part:
            self.editor.selection.select(part)
        elif self.editor.active:
            part = self.leg_at(cell, origin)
            if part:
                self._insert(part, self.place(cell, origin), gesture)
        if not part:
            return None
        if part.kind == "wall":
            return self._wall_mover(part, cell, origin, gesture)
        return self.mover(part, cell, gesture)

    def draw(self, ui: Ui, cell: Cell, hovered: bool) -> None:
        theme = ui.style.theme
        px = ui.style.px
        under_pointer = None
        if hovered:
            under_pointer = self.part_at(cell, ui.pointer)
        self._outline_wall(ui, cell, under_pointer, theme.text)
        self._outline_wall(ui, cell, self.editor.selected, theme.accent)
        self._draw_handles(ui, cell, under_pointer)
        if hovered and not under_pointer and not ui.dragging:
            snapped = cell.to_screen(self.place(cell, ui.pointer))
            shapes.oval(ui.surface, theme.accent, snapped, px(6), ring=px(1.5))

    def _outline_wall(self, ui: Ui, cell: Cell, part: Part | None, colour: RGB) -> None:
        """Outline the part if it is a wall."""
        if part and part.kind == "wall":
            rect = rect_of(cell.camera, self.editor.scene.wall[part.number].wall)
            pygame.draw.rect(ui.surface, colour, rect.move(cell.stage_rect.topleft), ui.style.px(2))

    def _draw_handles(self, ui: Ui, cell: Cell, under_pointer: Part | None) -> None:
        theme = ui.style.theme
        px = ui.style.px
        selection = self.editor.selection
        start = Part("waypoint", selection.actors[0], 0)
        colours = {"waypoint": theme.text, "door": theme.bad, "wall": theme.accent, "cue": theme.emergency}
        for part, point in islice(self._handles(cell), _MOST_HANDLES):
            at = cell.to_screen(point)
            chosen = part == selection.part
            colour = colours[part.kind]
            fill = theme.accent if chosen else colour
            radius = 7.5 if chosen or part == under_pointer else 5.5
            shapes.oval(ui.surface, theme.window, at, px(radius + 1.5))
            shapes.oval(ui.surface, fill, at, px(radius))
            if part.kind == "cue":
                label = self.editor.scene.cue[part.number].label
                ui.style.text(ui.surface, label, (at[0], at[1] + px(30)), colour, 11, anchor="center")
            elif part == start:
                shapes.oval(ui.surface, theme.good, at, px(12), ring=px(1.5))

    def mover(self, part: Part, cell: Cell, gesture: Hashable) -> AtPoint:
        return lambda pixel: self.editor.move(part, self.place(cell, pixel), gesture)

    def _wall_mover(self, part: Part, cell: Cell, origin: Point, gesture: Hashable) -> AtPoint:
        """Return the function that resizes a wall by a corner, or moves all of it by whole steps of the grid."""
        points = corners(self.editor.scene, part.number)
        (left, top), _, (right, bottom), _ = points
        x0, y0 = cell.to_ground(origin)

        def move(pixel: Point) -> None:
            if part.corner is None:
                x, y = cell.to_ground(pixel)
                dx, dy = self._snapped(x - x0, y - y0)
                corner = (left + dx, top + dy)
                opposite = (right + dx, bottom + dy)
            else:
                corner = self.place(cell, pixel)
                opposite = points[part.corner - 2]
            self.editor.set_wall(part.number, corner, opposite, gesture)

        return move

    def place(self, cell: Cell, pixel: Point) -> Point:
        """Return the point of the grid that is nearest to a pixel."""
        return self._snapped(*cell.to_ground(pixel))

    def _snapped(self, x: float, y: float) -> Point:
        step = self.editor.step
        return round(x / step) * step, round(y / step) * step

    def part_at(self, cell: Cell, pixel: Point) -> Part | None:
        """Return the nearest handle in reach of a pixel. In edit mode, a wall counts too, unless a route is over it."""
        scene = self.editor.scene
        if not self.editor.active:
            waypoints = sum(len(walker.route) for walker in scene.walker.values())
            if waypoints > _MOST_HANDLES:
                return None
        handle = self._handle_at(cell, pixel)
        if handle or not self.editor.active:
            return handle
        wall = wall_at(scene, cell, pixel)
        if wall is None or self.leg_at(cell, pixel):
            return None
        return Part("wall", "", wall)

    def _handle_at(self, cell: Cell, pixel: Point) -> Part | None:
        nearest = None
        least_gap = _reach(cell)
        for part, point in self._handles(cell):
            gap = math.dist(cell.to_screen(point), pixel)
            if gap < least_gap:
                nearest = part
                least_gap = gap
        return nearest

    def leg_at(self, cell: Cell, pixel: Point) -> Part | None:
        """Return the waypoint that a click on the route at `pixel` would insert, or None if it misses the route."""
        reach = _reach(cell) * _LEG_REACH
        for name, walker in self.editor.scene.walker.items():
            points = [cell.to_screen(point.at) for point in walker.route]
            if walker.loop:
                points.append(points[0])
            for index, (start, end) in enumerate(pairwise(points), 1):
                if math.dist(pixel, nearest_on_segment(pixel, start, end)) < reach:
                    return Part("waypoint", name, index)
        return None

    def _handles(self, cell: Cell) -> Iterator[tuple[Part, Point]]:
        """Yield each part that can be dragged, with its position. The walker in focus comes first."""
        scene = self.editor.scene
        focus = self.editor.selection.actors[0]
        for name in sorted(scene.walker, key=lambda each: each != focus):
            for index, point in enumerate(scene.walker[name].route):
                if cell.camera.sees(point.at, 0):
                    yield Part("waypoint", name, index), point.at
        if not self.editor.active:
            return
        for name, door in scene.door.items():
            yield Part("door", name, 0), door.from_
            yield Part("door", name, 1), door.to
        for index, cue in enumerate(scene.cue):
            if cue.to:
                yield Part("cue", "", index), cue.to
        selected = self.editor.selected
        if selected and selected.kind == "wall":
            for corner, at in enumerate(corners(scene, selected.number)):
                yield selected._replace(corner=corner), at

    def _insert(self, where: Part, at: Point, gesture: Hashable = None) -> None:
        data = edits.insert_waypoint(self.open_scene.data, where.name, where.number, at)
        self.open_scene.edit(data, gesture)
        self.editor.selection.select(where)


class DoorTool(MoveTool):
    hint = "Drag across the route to draw a door, or click to place one."

    def click(self, cell: Cell, pixel: Point) -> None:
        x, y = self.place(cell, pixel)
        half_metre = self.editor.steps(0.5)
        metre = self.editor.steps(1)
        if self.editor.scene.view == "side":
            self._add((x, y - 2 * metre), (x, y + half_metre))
            return
        if self._runs_vertically(self.leg_at(cell, pixel)):
            dx, dy = metre, 0.0
        else:
            dx, dy = half_metre, -metre
        self._add((x + dx, y + dy), (x - dx, y - dy))

    def _runs_vertically(self, leg: Part | None) -> bool:
        """Return whether there is a leg, and it goes further along y than along x."""
        if not leg:
            return False
        route = self.editor.scene.walker[leg.name].route
        x0, y0 = route[leg.number - 1].at
        x1, y1 = route[leg.number % len(route)].at
        return abs(y1 - y0) > abs(x1 - x0)

    def drag(self, cell: Cell, origin: Point, gesture: Hashable) -> AtPoint:
        x, y = self.place(cell, origin)
        end = self._add((x, y), (x, y + self.editor.steps(0.5)), gesture)
        return self.mover(end, cell, gesture)

    def _add(self, a: Point, b: Point, gesture: Hashable = None) -> Part:
        data, name = edits.add_door(self.open_scene.data, a, b)
        self.open_scene.edit(data, gesture)
        self.editor.tool = None
        end = Part("door", name, 1)
        self.editor.selection.select(end)
        return end


class WallTool(MoveTool):
    hint = "Drag to draw a wall, or click to place one. Walls stop players."

    def click(self, cell: Cell, pixel: Point) -> None:
        x, y = self.place(cell, pixel)
        width = self.editor.steps(3)
        height = self.editor.steps(0.5)
        self.editor.set_wall(len(self.editor.scene.wall), (x, y), (x + width, y + height))
        self.editor.tool = None

    def drag(self, cell: Cell, origin: Point, gesture: Hashable) -> AtPoint:
        index = len(self.editor.scene.wall)
        x0, y0 = self.place(cell, origin)
        least_size = self.editor.step
        self.editor.tool = None

        def stretch(pixel: Point) -> None:
            x, y = self.place(cell, pixel)
            if x == x0:
                x += least_size
            if y == y0:
                y += least_size
            self.editor.set_wall(index, (x0, y0), (x, y), gesture)

        return stretch


class WalkerTool(MoveTool):
    hint = "Click where the new walker starts, and then where he goes."

    def click(self, cell: Cell, pixel: Point) -> None:
        data, name = edits.add_walker(self.open_scene.data, [self.place(cell, pixel)])
        self.open_scene.edit(data)
        self.editor.tool = None
        self.editor.selection.select(Part("waypoint", name, 0))


def _cue_items(editor: Editor) -> list[Item]:
    items = []
    for door in list(editor.scene.door)[:_MOST_DOORS_OFFERED]:
        items.append(Item(f"Close {door}", partial(editor.add_cue, close=door)))
        items.append(Item(f"Open {door}", partial(editor.add_cue, open=door)))
    walker = editor.selection.actors[0]
    to = _point_beside(editor, walker)
    hint = "then drag its point"
    items.append(Item(f"Send {walker}", partial(editor.add_cue, send=walker, to=to), hint=hint))
    items.append(Item(f"Teleport {walker}", partial(editor.add_cue, teleport=walker, to=to), hint=hint))
    for rate in PRESET_RATES:
        items.append(Item(f"Switch to {rate.label}", partial(editor.add_cue, fps=rate)))
    return items


def _point_beside(editor: Editor, walker: str) -> Point:
    """Return a round position near the walker, for a new cue's point."""
    lane = editor.playback.lanes[0]
    actor = lane.world.walkers.get(walker)
    x, y = actor.position_at(lane.time) if actor else (0, 0)
    metre = editor.steps(1)
    column = round(x / metre) + 1
    row = round(y / metre)
    if lane.spec.scene.view == "side":
        row -= 1  # below him is the floor
    else:
        row += 1
    return column * metre, row * metre


def editing_hint(editor: Editor) -> str:
    hint = (editor.tool or MoveTool).hint
    is_player = editor.selection.actors[0] in editor.playback.lanes[0].world.controllers
    if is_player:
        return hint.replace(" click to add a waypoint,", "")
    return hint


def draw_tools(rows: Rows, editor: Editor) -> None:
    def toggle_tool(tool: type[MoveTool]) -> None:
        if isinstance(editor.tool, tool):
            editor.tool = None
        else:
            editor.tool = tool(editor)

    ui = rows.ui
    tools: dict[str, type[MoveTool]] = {"Walker": WalkerTool, "Door": DoorTool}
    has_players = editor.playback.lanes[0].world.controllers
    if editor.scene.walls or editor.scene.view != "tilted" or has_players:
        tools["Wall"] = WallTool
    strip = rows.next(30, 26)
    for label, tool in tools.items():
        toggle = partial(toggle_tool, tool)
        held = isinstance(editor.tool, tool)
        ui.button(f"add {label.lower()}", strip.left(_BUTTON), toggle, label, "plus", on=held, tip=tool.hint)

    strip = rows.next(30, 26)
    tip = "Add a dragon that follows the selected actor"
    ui.button("add pet", strip.left(_BUTTON), editor.add_pet, "Pet", "plus", tip=tip)
    menu_button(ui, "add cue", strip.left(_BUTTON), "+ Cue", _cue_items(editor), "Add a cue at the playhead")
    tip = "Snap to a grid of half a metre, or half a tile"
    toggle_snap = partial(setattr, editor, "snap", not editor.snap)
    ui.button("Snap", strip.right(50), toggle_snap, on=editor.snap, tip=tip)
