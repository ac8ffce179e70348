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

_MOST_HANDLES = 1500
_BUTTON = 86


def _reach(cell: Cell) -> float:
    return max(9.0, min(cell.camera.scale * 0.22, 22))


class MoveTool(Tool):
    hint = "Drag to move, click to add a waypoint, right-click to delete."

    def __init__(self, editor: Editor) -> None:
        self.editor, self.open_scene = editor, editor.open_scene

    def click(self, cell: Cell, pixel: Point) -> None:
        if part := self.part_at(cell, pixel):
            return self.editor.selection.select(part)
        walker = self.editor.selection.actors[0]
        if walker in cell.casts[0].lane.world.controllers:  # a player has no use for waypoints
            self.editor.selection.part = None
            return None
        last = Part("waypoint", walker, len(self.editor.scene.walker[walker].route))
        return self._insert(self.leg_at(cell, pixel) or last, self.place(cell, pixel))

    def right_click(self, cell: Cell, pixel: Point) -> None:
        if part := self.part_at(cell, pixel):
            self.editor.delete(part)
        self.editor.tool = None

    def drag(self, cell: Cell, origin: Point, gesture: Hashable) -> AtPoint | None:
        if part := self.part_at(cell, origin):
            self.editor.selection.select(part)
        elif self.editor.active and (part := self.leg_at(cell, origin)):
            self._insert(part, self.place(cell, origin), gesture)
        if part and part.kind == "wall":
            return self._wall_mover(part, cell, origin, gesture)
        return self.mover(part, cell, gesture) if part else None

    def draw(self, ui: Ui, cell: Cell, hovered: bool) -> None:
        style, theme, px, selection = ui.style, ui.style.theme, ui.style.px, self.editor.selection
        under = self.part_at(cell, ui.pointer) if hovered else None
        for wall, colour in ((under, theme.text), (self.editor.selected, theme.accent)):
            if wall and wall.kind == "wall":
                rect = rect_of(cell.camera, self.editor.scene.wall[wall.number].wall)
                pygame.draw.rect(ui.surface, colour, rect.move(cell.stage_rect.topleft), px(2))
        colours = {"waypoint": theme.text, "door": theme.bad, "wall": theme.accent, "cue": theme.emergency}
        for part, point in islice(self._handles(cell), _MOST_HANDLES):
            at, chosen = cell.to_screen(point), part == selection.part
            colour = colours[part.kind]
            radius = 7.5 if chosen or part == under else 5.5
            shapes.oval(ui.surface, theme.window, at, px(radius + 1.5))
            shapes.oval(ui.surface, theme.accent if chosen else colour, at, px(radius))
            if part.kind == "cue":
                label = self.editor.scene.cue[part.number].label
                style.text(ui.surface, label, (at[0], at[1] + px(30)), colour, 11, anchor="center")
            elif part == Part("waypoint", selection.actors[0], 0):
                shapes.oval(ui.surface, theme.good, at, px(12), ring=px(1.5))
        if hovered and not under and not ui.dragging:
            shapes.oval(
                ui.surface, theme.accent, cell.to_screen(self.place(cell, ui.pointer)), px(6), ring=px(1.5)
            )

    def mover(self, part: Part, cell: Cell, gesture: Hashable) -> AtPoint:
        return lambda pixel: self.editor.move(part, self.place(cell, pixel), gesture)

    def _wall_mover(self, part: Part, cell: Cell, origin: Point, gesture: Hashable) -> AtPoint:
        """Return the function that resizes a wall by a corner, or moves all of it by whole steps of the grid."""
        points, (x0, y0) = corners(self.editor.scene, part.number), cell.to_ground(origin)

        def move(pixel: Point) -> None:
            x, y = cell.to_ground(pixel)
            dx, dy = self._snapped(x - x0, y - y0)
            a, b = ((each[0] + dx, each[1] + dy) for each in points[::2])
            if part.corner is not None:
                a, b = self.place(cell, pixel), points[part.corner - 2]
            self.editor.set_wall(part.number, a, b, gesture)

        return move

    def place(self, cell: Cell, pixel: Point) -> Point:
        return self._snapped(*cell.to_ground(pixel))

    def _snapped(self, x: float, y: float) -> Point:
        step = self.editor.step
        return round(x / step) * step, round(y / step) * step

    def part_at(self, cell: Cell, pixel: Point) -> Part | None:
        walkers = self.editor.scene.walker.values()
        if not self.editor.active and sum(len(walker.route) for walker in walkers) > _MOST_HANDLES:
            return None
        gaps = ((math.dist(cell.to_screen(point), pixel), part) for part, point in self._handles(cell))
        gap, nearest = min(gaps, key=lambda each: each[0], default=(math.inf, None))
        if gap < _reach(cell):
            return nearest
        wall = wall_at(self.editor.scene, cell, pixel) if self.editor.active else None
        return None if wall is None or self.leg_at(cell, pixel) else Part("wall", "", wall)

    def leg_at(self, cell: Cell, pixel: Point) -> Part | None:
        """Return the waypoint that a click on the route at `pixel` would insert, or None if it misses the route."""
        for name, walker in self.editor.scene.walker.items():
            points = [cell.to_screen(point.at) for point in walker.route]
            for index, ends in enumerate(pairwise(points + points[:1] if walker.loop else points), 1):
                if math.dist(pixel, nearest_on_segment(pixel, *ends)) < _reach(cell) * 0.7:
                    return Part("waypoint", name, index)
        return None

    def _handles(self, cell: Cell) -> Iterator[tuple[Part, Point]]:
        scene, focus = self.editor.scene, self.editor.selection.actors[0]
        for name in sorted(scene.walker, key=lambda each: each != focus):
            for index, point in enumerate(scene.walker[name].route):
                if cell.camera.sees(point.at, 0):
                    yield Part("waypoint", name, index), point.at
        if self.editor.active:
            for name, door in scene.door.items():
                yield from ((Part("door", name, end), at) for end, at in enumerate((door.from_, door.to)))
            yield from ((Part("cue", "", index), cue.to) for index, cue in enumerate(scene.cue) if cue.to)
            if (wall := self.editor.selected) and wall.kind == "wall":
                yield from ((wall._replace(corner=n), at) for n, at in enumerate(corners(scene, wall.number)))

    def _insert(self, where: Part, at: Point, gesture: Hashable = None) -> None:
        self.open_scene.edit(
            edits.insert_waypoint(self.open_scene.data, where.name, where.number, at), gesture
        )
        self.editor.selection.select(where)


class DoorTool(MoveTool):
    hint = "Drag across the route to draw a door, or click to place one."

    def click(self, cell: Cell, pixel: Point) -> None:
        (x, y), leg = self.place(cell, pixel), self.leg_at(cell, pixel)
        route = self.editor.scene.walker[leg.name].route if leg else []
        (ax, ay), (bx, by) = (
            (route[leg.number - 1].at, route[leg.number % len(route)].at) if leg else ((0, 0), (1, 0))
        )
        half, whole = self.editor.steps(0.5), self.editor.steps(1)
        dx, dy = (half, -whole) if abs(bx - ax) >= abs(by - ay) else (whole, 0.0)
        if self.editor.scene.view == "side":
            self._add((x, y - 2 * whole), (x, y + half))
        else:
            self._add((x + dx, y + dy), (x - dx, y - dy))

    def drag(self, cell: Cell, origin: Point, gesture: Hashable) -> AtPoint:
        x, y = self.place(cell, origin)
        return self.mover(self._add((x, y), (x, y + self.editor.steps(0.5)), gesture), cell, gesture)

    def _add(self, a: Point, b: Point, gesture: Hashable = None) -> Part:
        data, name = edits.add_door(self.open_scene.data, a, b)
        self.open_scene.edit(data, gesture)
        self.editor.tool = None
        self.editor.selection.select(end := Part("door", name, 1))
        return end


class WallTool(MoveTool):
    hint = "Drag to draw a wall, or click to place one. Walls stop players."

    def click(self, cell: Cell, pixel: Point) -> None:
        (x, y), steps = self.place(cell, pixel), self.editor.steps
        self.editor.set_wall(len(self.editor.scene.wall), (x, y), (x + steps(3), y + steps(0.5)))
        self.editor.tool = None

    def drag(self, cell: Cell, origin: Point, gesture: Hashable) -> AtPoint:
        index, (x0, y0) = len(self.editor.scene.wall), self.place(cell, origin)
        self.editor.tool, least = None, self.editor.step

        def stretch(pixel: Point) -> None:
            x, y = self.place(cell, pixel)
            self.editor.set_wall(index, (x0, y0), (x + least * (x == x0), y + least * (y == y0)), gesture)

        return stretch


class WalkerTool(MoveTool):
    hint = "Click where the new walker starts, and then where he goes."

    def click(self, cell: Cell, pixel: Point) -> None:
        data, name = edits.add_walker(self.open_scene.data, [self.place(cell, pixel)])
        self.open_scene.edit(data)
        self.editor.tool = None
        self.editor.selection.select(Part("waypoint", name, 0))


def _cue_items(editor: Editor) -> list[Item]:
    walker, lane = editor.selection.actors[0], editor.playback.lanes[0]
    actor = lane.world.walkers.get(walker)
    x, y = actor.position_at(lane.time) if actor else (0, 0)
    metre, sideways = editor.steps(1), lane.spec.scene.view == "side"
    to = (round(x / metre) + 1) * metre, (round(y / metre) + (-1 if sideways else 1)) * metre
    doors = [(door, action) for door in list(editor.scene.door)[:20] for action in ("close", "open")]
    return [
        *(
            Item(f"{action.title()} {door}", partial(editor.add_cue, **{action: door}))
            for door, action in doors
        ),
        Item(f"Send {walker}", partial(editor.add_cue, send=walker, to=to), hint="then drag its point"),
        Item(
            f"Teleport {walker}", partial(editor.add_cue, teleport=walker, to=to), hint="then drag its point"
        ),
        *(Item(f"Switch to {rate.label}", partial(editor.add_cue, fps=rate)) for rate in PRESET_RATES),
    ]


def editing_hint(editor: Editor) -> str:
    hint = (editor.tool or MoveTool).hint
    is_player = editor.selection.actors[0] in editor.playback.lanes[0].world.controllers
    return hint.replace(" click to add a waypoint,", "") if is_player else hint


def draw_tools(rows: Rows, editor: Editor) -> None:
    def pick_up(tool: type[MoveTool]) -> None:
        editor.tool = None if isinstance(editor.tool, tool) else tool(editor)

    ui, scene, strip = rows.ui, editor.scene, rows.next(30, 26)
    has_players = editor.playback.lanes[0].world.controllers
    walls = [("Wall", WallTool)] if scene.walls or scene.view != "tilted" or has_players else []
    for label, tool in (("Walker", WalkerTool), ("Door", DoorTool), *walls):
        held = isinstance(editor.tool, tool)
        ui.button(
            f"add {label.lower()}",
            strip.left(_BUTTON),
            partial(pick_up, tool),
            label,
            "plus",
            held,
            tool.hint,
        )
    strip, tip = rows.next(30, 26), "Add a dragon that follows the selected actor"
    ui.button("add pet", strip.left(_BUTTON), editor.add_pet, "Pet", "plus", tip=tip)
    menu_button(ui, "add cue", strip.left(_BUTTON), "+ Cue", _cue_items(editor), "Add a cue at the playhead")
    tip = "Snap to a grid of half a metre, or half a tile"
    snap = partial(setattr, editor, "snap", not editor.snap)
    ui.button("Snap", strip.right(50), snap, on=editor.snap, tip=tip)
