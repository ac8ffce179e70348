"""Editing on the stage: waypoints, doors and the places of cues."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from pygame import Rect

from sandbox.app.session import Selection, Session
from sandbox.app.ui import AtPoint, Strip, Ui
from sandbox.motion.geometry import Point, nearest_on_segment
from sandbox.scene import edits
from sandbox.scene.overrides import with_value
from sandbox.view import shapes
from sandbox.view.lanes_view import Cell

GRID = 0.5
_MOST_HANDLES = 1500
HINTS = {
    "": "Drag points. Click the route or the ground to add one. Right-click deletes.",
    "door": "Drag across the route to draw a door, or click to place one.",
    "walker": "Click where the new walker starts.",
}


class Handle(NamedTuple):
    selection: Selection
    at: Point


def _handles(session: Session, cell: Cell) -> Iterator[Handle]:
    scene, focus = session.source.scene, session.actors[0]
    for name in sorted(scene.walker, key=lambda each: each != focus):
        for index, point in enumerate(scene.walker[name].route):
            if cell.camera.sees(point.at, 0):
                yield Handle(Selection("waypoint", name, index), point.at)
    if session.editing:
        for name, door in scene.door.items():
            yield from (
                Handle(Selection("door", name, end), at) for end, at in enumerate((door.from_, door.to))
            )
        yield from (
            Handle(Selection("cue", "", index), cue.to) for index, cue in enumerate(scene.cue) if cue.to
        )


def _reach(cell: Cell) -> float:
    return max(9.0, min(cell.camera.scale * 0.22, 22))


def handle_at(session: Session, cell: Cell, pixel: Point) -> Handle | None:
    if (
        sum(len(walker.route) for walker in session.scene.walker.values()) > _MOST_HANDLES
        and not session.editing
    ):
        return None
    nearest = min(
        _handles(session, cell), key=lambda each: math.dist(cell.to_screen(each.at), pixel), default=None
    )
    return nearest if nearest and math.dist(cell.to_screen(nearest.at), pixel) < _reach(cell) else None


def _leg_at(session: Session, cell: Cell, pixel: Point) -> Selection | None:
    """The waypoint that would be inserted there."""
    for name, walker in session.source.scene.walker.items():
        points = [cell.to_screen(point.at) for point in walker.route]
        for index, ends in enumerate(pairwise(points + points[:1] if walker.loop else points), 1):
            if math.dist(pixel, nearest_on_segment(pixel, *ends)) < _reach(cell) * 0.7:
                return Selection("waypoint", name, index)
    return None


def _place(session: Session, cell: Cell, pixel: Point) -> Point:
    step = GRID if session.snap and session.editing else 0.01
    x, y = cell.to_ground(pixel)
    return round(x / step) * step, round(y / step) * step


def _select(session: Session, selection: Selection) -> None:
    session.selection = selection
    if selection.kind == "waypoint" and selection.name != session.actors[0]:
        session.change_look(focus=selection.name)


def _insert(session: Session, where: Selection, at: Point, gesture: Hashable = None) -> None:
    session.edit(edits.insert_waypoint(session.data, where.name, where.number, at), gesture)
    _select(session, where)


def _add_door(session: Session, a: Point, b: Point, gesture: Hashable = None) -> Selection:
    data, name = edits.add_door(session.data, a, b)
    session.edit(data, gesture)
    session.tool, session.selection = "", Selection("door", name, 1)
    return session.selection


def click(session: Session, cell: Cell, pixel: Point) -> None:
    x, y = at = _place(session, cell, pixel)
    if session.tool == "door":
        leg = _leg_at(session, cell, pixel)
        route = session.source.scene.walker[leg.name].route if leg else []
        (ax, ay), (bx, by) = (
            (route[leg.number - 1].at, route[leg.number % len(route)].at) if leg else ((0, 0), (1, 0))
        )
        across = (0.5, -1.0) if abs(bx - ax) >= abs(by - ay) else (1.0, 0.0)
        _add_door(session, (x + across[0], y + across[1]), (x - across[0], y - across[1]))
    elif session.tool == "walker":
        data, name = edits.add_walker(session.data, [at, (x + 3, y)])
        session.edit(data)
        session.tool = ""
        _select(session, Selection("waypoint", name, 1))
    elif handle := handle_at(session, cell, pixel):
        _select(session, handle.selection)
    elif leg := _leg_at(session, cell, pixel):
        _insert(session, leg, at)
    else:
        walker = session.actors[0]
        _insert(
            session,
            Selection("waypoint", walker, len(session.source.scene.walker[walker].route)),
            at,
        )


def right_click(session: Session, cell: Cell, pixel: Point) -> None:
    if handle := handle_at(session, cell, pixel):
        session.selection = handle.selection
        delete_selection(session)
    session.tool = ""


def drag(session: Session, cell: Cell, origin: Point, gesture: Hashable) -> AtPoint | None:
    """What a drag from there moves, if anything. Waypoints can be dragged outside edit mode too."""
    start = _place(session, cell, origin)
    if session.editing and session.tool == "door":
        selection = _add_door(session, start, (start[0], start[1] + GRID), gesture)
    elif handle := handle_at(session, cell, origin):
        _select(session, selection := handle.selection)
    elif session.editing and (leg := _leg_at(session, cell, origin)):
        _insert(session, selection := leg, start, gesture)
    else:
        return None
    return lambda pixel: _move(session, selection, _place(session, cell, pixel), gesture)


def _move(session: Session, selection: Selection, to: Point, gesture: Hashable) -> None:
    data, (kind, name, number) = session.data, selection
    if kind == "waypoint":
        session.edit(edits.move_waypoint(data, name, number, to), gesture)
    elif kind == "cue":
        session.edit(with_value(data, ("cue", number, "to"), edits.as_list(to)), gesture)
    elif edits.as_list(to) != data["door"][name][("to", "from")[number]]:  # a door needs a width
        session.edit(with_value(data, ("door", name, ("from", "to")[number]), edits.as_list(to)), gesture)


def current_selection(session: Session) -> Selection | None:
    """The selection, unless an undo or a reload has taken it away."""
    if not session.selection:
        return None
    scene, (kind, name, number) = session.source.scene, session.selection
    count = {
        "waypoint": len(scene.walker[name].route) if name in scene.walker else 0,
        "door": 2 * (name in scene.door),
        "cue": len(scene.cue),
        "played": len(session.playback.played),
    }
    return session.selection if number < count[kind] else None


def delete_selection(session: Session) -> None:
    if not (selection := current_selection(session)):
        return
    data, (kind, name, number) = session.data, selection
    if kind == "played":
        session.set_played([cue for index, cue in enumerate(session.playback.played) if index != number])
    elif kind == "waypoint":
        session.edit(edits.delete_waypoint(data, name, number))
    else:
        session.edit(
            edits.delete_cue(data, number) if kind == "cue" else edits.delete_named(data, "door", name)
        )
    session.selection = None


def add_pet(session: Session) -> None:
    data, name = edits.add_pet(session.data, session.actors[0])
    session.edit(data)
    session.change_look(focus=name)


def toggle_editing(session: Session) -> None:
    session.editing, session.tool, session.selection = not session.editing, "", None
    if session.editing:
        session.panel = "tune"
        session.outlook.forget_ghost()


def draw_handles(ui: Ui, session: Session, cell: Cell, hovered: bool) -> None:
    style, theme, px = ui.style, ui.style.theme, ui.style.px
    under = handle_at(session, cell, ui.pointer) if hovered else None
    scene = session.source.scene
    for _, handle in zip(range(_MOST_HANDLES), _handles(session, cell), strict=False):
        at, (kind, name, number) = cell.to_screen(handle.at), handle.selection
        colour = {"waypoint": theme.text, "door": theme.bad}.get(kind, theme.emergency)
        chosen = handle.selection == session.selection
        shapes.oval(ui.surface, theme.window, at, px(9 if chosen or handle == under else 7))
        shapes.oval(
            ui.surface, theme.accent if chosen else colour, at, px(7.5 if chosen or handle == under else 5.5)
        )
        if kind == "cue":
            style.text(
                ui.surface, scene.cue[number].label, (at[0], at[1] + px(30)), colour, 11, anchor="center"
            )
        elif kind == "waypoint" and number == 0 and name == session.actors[0]:
            shapes.oval(ui.surface, theme.good, at, px(12), ring=px(1.5))
    if hovered and not under and not ui.dragging:
        shapes.oval(
            ui.surface, theme.accent, cell.to_screen(_place(session, cell, ui.pointer)), px(6), ring=px(1.5)
        )


def draw_tools(ui: Ui, session: Session, rect: Rect) -> None:
    ui.surface.fill(ui.style.theme.panel, rect)
    strip = Strip(ui.style, rect, 26)

    def choose(tool: str) -> None:
        session.tool = "" if session.tool == tool else tool

    for tool, width in (("door", 70), ("walker", 82)):
        ui.button(
            f"add {tool}",
            strip.left(width),
            partial(choose, tool),
            tool.title(),
            "plus",
            session.tool == tool,
            HINTS[tool],
        )
    ui.button(
        "add pet",
        strip.left(62),
        partial(add_pet, session),
        "Pet",
        "plus",
        tip="Give the selected walker another dragon",
    )
    ui.button(
        "Snap",
        strip.left(50, 12),
        lambda: setattr(session, "snap", not session.snap),
        on=session.snap,
        tip="Snap to half a metre",
    )
    ui.style.text(
        ui.surface, HINTS[session.tool], strip.rest.midleft, ui.style.theme.faint, 12, room=strip.rest.width
    )
