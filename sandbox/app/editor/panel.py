"""The side panel in edit mode: the tools, what is selected, the cues, and the actors."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from sandbox.app.editor.editor import Editor
from sandbox.app.editor.tools import draw_tools
from sandbox.app.panels.section import leader_choice
from sandbox.app.state.selection import Part
from sandbox.app.widgets.popups import Entry, Item
from sandbox.app.widgets.rows import Rows, declared, parse_number
from sandbox.checks.warnings import doors_crossed
from sandbox.files.errors import BadInput
from sandbox.files.numbers import tidy
from sandbox.lanes.units import unit_text
from sandbox.motion.geometry import Point
from sandbox.scene import edits
from sandbox.scene.actors import DoorSettings, RoutePoint
from sandbox.scene.cues import Cue
from sandbox.scene.model import CAMERA, VIEWS
from sandbox.scene.walls import WallSettings
from sandbox.tuning.sliders import Slider
from sandbox.view import shapes

_MOST_LISTED = 60
"""Each list is cut to this many rows, so that a huge scene's panel is still quick to draw."""
_VIEWS = {"tilted": "The ground, at an angle", "top": "Flat and to scale", "side": "With gravity and jumps"}


def _cue_time(cue: Cue, unit: str) -> str:
    if cue.when:
        return f"{cue.when.distance:g} {unit} before {cue.when.before}"
    if cue.after is None:
        return f"at {cue.at:g} s"
    return f"{cue.after:g} s later"


def _unit(editor: Editor) -> str:
    return unit_text("m", editor.scene.pixels_per_metre)


def draw_edit_panel(rows: Rows, editor: Editor) -> None:
    if editor.tool and editor.tool.has_panel:
        editor.tool.draw_panel(rows)
        return
    draw_tools(rows, editor)
    rows.rule()
    _selected_part(rows, editor)
    rows.rule()
    _view_choice(rows, editor)
    rows.rule()
    _cue_list(rows, editor)
    rows.rule()
    _actor_list(rows, editor)


def _selected_part(rows: Rows, editor: Editor) -> None:
    part = editor.selected
    if not part:
        _heading(rows, "Nothing is selected")
        rows.note("Click a waypoint, a wall, the end of a door, or a cue below.")
    elif part.kind == "waypoint":
        _waypoint(rows, editor, part)
    elif part.kind == "door":
        _door(rows, editor, part)
    elif part.kind == "wall":
        _wall(rows, editor, part)
    else:
        _cue(rows, editor, part)


def _view_choice(rows: Rows, editor: Editor) -> None:
    current = editor.scene.view
    views = [Item(each, partial(editor.set_view, each), each == current, note=_VIEWS[each]) for each in VIEWS]
    rows.choice("scene view", "View", views, "How the scene is seen. The side view has gravity and jumps.")


def _actor_list(rows: Rows, editor: Editor) -> None:
    ui = rows.ui
    scene = editor.scene
    in_focus = editor.selection.actors
    _, pet_in_focus = in_focus
    names = list(scene.actors)[:_MOST_LISTED]
    for name in in_focus:
        if name and name not in names:
            names.append(name)

    _heading(rows, "Actors")
    for name in names:
        strip = rows.next()
        kind = scene.table_of(name)
        delete = None
        if kind != "walker" or len(scene.walker) > 1:  # a scene needs a walker
            delete = partial(editor.delete_actor, name)
        ui.button(f"delete {name}", strip.right(64), delete, "Delete")
        if kind != CAMERA:
            _rename_button(rows, strip.right(68), editor, kind, name)
        focus = partial(editor.selection.focus_on, name)
        ui.button(f"actor {name}", strip.rest, focus, "", flat=name not in in_focus)
        ui.write(f"{name} ({kind})", strip.rest.inflate(-ui.style.px(12), 0), size=12)
        if name == pet_in_focus:
            leader_choice(rows, scene, name, partial(editor.set_leader, name))


def _rename_button(rows: Rows, rect: Rect, editor: Editor, kind: str, name: str) -> None:
    box = Rect(rows.area.x, rect.y - 2, rows.area.width, rect.height + 4)
    rename = partial(editor.rename, kind, name)
    rows.ui.button(f"rename {name}", rect, lambda: rows.ui.open(Entry(box, name, rename)), "Rename")


def _heading(rows: Rows, text: str, editor: Editor | None = None) -> None:
    """Draw a heading. Given an editor, add a button that deletes the selection."""
    strip = rows.next(30, 24)
    if editor:
        rows.ui.button("Delete", strip.right(64), editor.delete_selected, tip="Delete, or right-click it")
    rows.ui.write(text, strip.rest, size=14, face="bold")


def _pair(
    rows: Rows, editor: Editor, name: str, label: str, pair: Point, change: Callable[[Point], object]
) -> None:
    """Draw a row with a typed x and a typed y."""
    x, y = pair

    def take_x(text: str) -> None:
        change((parse_number(text, _unit(editor)), y))

    def take_y(text: str) -> None:
        change((x, parse_number(text, _unit(editor))))

    strip = rows.labelled(f"{label}, in {_unit(editor)}")
    rows.typed(f"{name} x", strip.left(64), f"{x:.6g}", take_x)
    rows.typed(f"{name} y", strip.left(64), f"{y:.6g}", take_y)


def _wall(rows: Rows, editor: Editor, part: Part) -> None:
    scene = editor.scene
    wall = scene.wall[part.number]
    left, top, width, height = map(tidy, wall.box)

    def change(key: str, value: object) -> None:
        editor.open_scene.set(("wall", part.number, key), value)

    _heading(rows, f"Wall {part.number + 1}", editor)
    _pair(rows, editor, "wall", "Top left", (left, top), lambda to: change("box", [*to, width, height]))
    _pair(rows, editor, "wall size", "Size", (width, height), lambda to: change("box", [left, top, *to]))
    if scene.view == "side":
        tip = WallSettings.model_fields["one_way"].description or ""
        rows.switch("one way", "One-way", wall.one_way, lambda on: change("one_way", on or None), tip)


def _waypoint(rows: Rows, editor: Editor, part: Part) -> None:
    walker = part.name
    index = part.number
    point = editor.scene.walker[walker].route[index]

    def change(setting: str, value: float | None) -> None:
        data = edits.set_on_waypoint(editor.open_scene.data, walker, index, setting, value)
        editor.open_scene.edit(data, (rows.ui.gesture, setting))

    _heading(rows, f"Waypoint {index + 1} of {walker}", editor)
    _pair(rows, editor, "waypoint", "x and y", point.at, lambda to: editor.move(part, to, None))
    for setting in ("speed", "wait", "corner_distance"):
        reset = None
        if setting in point.model_fields_set:
            reset = partial(change, setting, None)
        declaration = declared(RoutePoint, setting, editor.scene)
        value = getattr(point, setting)
        rows.number(setting, declaration, value, partial(change, setting), reset, dim=not reset)


def _walker_through(editor: Editor, door: str) -> str:
    """Return a walker whose route crosses the door, preferring the one in focus."""
    scene = editor.scene
    for name in (editor.selection.actors[0], *scene.walker):
        if door in doors_crossed(scene, name):
            return name
    raise BadInput(f"No route crosses {door}, so nobody would come near it. Drag it across one.")


def _door(rows: Rows, editor: Editor, part: Part) -> None:
    name = part.name

    def slam_on_approach() -> None:
        when = {"walker": _walker_through(editor, name), "before": name, "distance": editor.steps(1.5)}
        cues = [{"when": when, "close": name}, {"after": 1.5, "open": name}]
        editor.open_scene.set(("cue",), [*editor.open_scene.data.get("cue", []), *cues])

    _heading(rows, f"Door: {name}", editor)
    _rename_button(rows, rows.next().left(68), editor, "door", name)
    change = partial(editor.open_scene.set, ("door", name, "closed"))
    tip = DoorSettings.model_fields["closed"].description or ""
    rows.switch("closed", "Starts closed", editor.scene.door[name].closed, change, tip)
    tip = "Adds a cue that closes it and one that opens it"
    rows.ui.button("Slam it as he comes near", rows.next(30, 24).rest, slam_on_approach, tip=tip)


def _cue(rows: Rows, editor: Editor, part: Part) -> None:
    scene = editor.scene
    if part.kind == "played":
        cue = editor.playback.played[part.number]
    else:
        cue = scene.cue[part.number]
    _heading(rows, f"Cue: {cue.label}", editor)
    if cue.when:
        rows.note(f"Each time that {scene.walker_named(cue.when.walker)} nears {cue.when.before}.")
        slider = Slider("Distance", "m", 0, 6).in_pixels(scene.pixels_per_metre)
        value = cue.when.distance
    elif cue.after is not None:
        slider = Slider("Delay", "s", 0, 6)
        value = cue.after
    else:
        slider = Slider("Time", "s", 0, 30)
        value = cue.at or 0.0
    retime = partial(editor.retime, part, gesture=(rows.ui.gesture, "cue"))
    rows.number("cue time", (slider, "When it fires"), value, retime)


def _cue_list(rows: Rows, editor: Editor) -> None:
    written = [(Part("cue", "", n), cue) for n, cue in enumerate(editor.scene.cue[:_MOST_LISTED])]
    played = [(Part("played", "", n), cue) for n, cue in enumerate(editor.playback.played)]
    _heading(rows, "Cues")
    if not (written or played):
        rows.note("None yet. Add one above. What you do while the scene plays becomes a cue too.")
    for part, cue in written + played[-_MOST_LISTED:]:
        _cue_row(rows, editor, part, cue)
    if played:
        rows.ui.button("Keep the played cues", rows.next(30, 24).rest, editor.keep_played)


def _cue_row(rows: Rows, editor: Editor, part: Part, cue: Cue) -> None:
    ui = rows.ui
    rect = rows.next(23, 22).rest
    if part == editor.selected:
        shapes.box(ui.surface, ui.style.theme.control, rect, ui.style.px(6))
    select = partial(editor.selection.select, part)
    ui.button(f"{part.kind} {part.number + 1}", rect, select, "", flat=True)

    when = _cue_time(cue, _unit(editor))
    if part.kind == "played":
        when += ", played"
    inner = rect.inflate(-ui.style.px(12), 0)
    room_for_time = inner.move_to(width=inner.width * 0.55, right=inner.right)
    time_rect = ui.write(when, room_for_time, ui.style.theme.faint, 11, anchor="midright")
    ui.write(cue.label, inner.move_to(width=time_rect.left - inner.x - 4), size=12)
