"""The side panel in edit mode: what is selected, the cues, and the actors."""

from functools import partial

from pygame import Rect

from sandbox.app.editor.editor import Editor
from sandbox.app.state.selection import Part
from sandbox.app.widgets.popups import Entry
from sandbox.app.widgets.rows import Rows, declared, parse_number
from sandbox.files.errors import BadInput
from sandbox.lanes.check import doors_crossed
from sandbox.scene import edits
from sandbox.scene.actors import DoorSettings, RoutePoint
from sandbox.scene.model import CAMERA, Cue
from sandbox.scene.overrides import with_value
from sandbox.tuning.sliders import Slider
from sandbox.view import shapes

_MOST_LISTED = 60


def cue_time(cue: Cue) -> str:
    if cue.when:
        return f"{cue.when.distance:g} m before {cue.when.before}"
    return f"at {cue.at:g} s" if cue.after is None else f"{cue.after:g} s later"


def draw_edit_panel(rows: Rows, editor: Editor) -> None:
    if part := editor.selected:
        {"waypoint": _waypoint, "door": _door}.get(part.kind, _cue)(rows, editor, part)
    else:
        _heading(rows, "Nothing is selected")
        rows.note("Click a waypoint to set its speed, wait and bend, the end of a door, or a cue below.")
    rows.rule()
    _cue_list(rows, editor)
    rows.rule()
    _heading(rows, "Actors")
    scene, in_focus = editor.scene.source.scene, editor.selection.actors
    for name in dict.fromkeys([*list(scene.actors)[:_MOST_LISTED], *filter(None, in_focus)]):
        strip, kind = rows.next(inner=22), scene.table_of(name)
        delete = partial(editor.delete_actor, name) if kind != "walker" or len(scene.walker) > 1 else None
        rows.ui.button(f"delete {name}", strip.right(64), delete, "Delete")
        if kind != CAMERA:
            _rename_button(rows, strip.right(68), editor, kind, name)
        focus = partial(editor.selection.focus_on, name)
        rows.ui.button(f"actor {name}", strip.rest, focus, "", flat=name not in in_focus)
        at = strip.rest.move(rows.ui.style.px(6), 0).midleft
        rows.ui.style.text(rows.ui.surface, f"{name} ({kind})", at, size=12, room=strip.rest.width * 0.9)


def _rename_button(rows: Rows, rect: Rect, editor: Editor, kind: str, name: str) -> None:
    box = Rect(rows.area.x, rect.y - 2, rows.area.width, rect.height + 4)
    rows.ui.button(
        f"rename {name}",
        rect,
        lambda: rows.ui.open(Entry(box, name, partial(editor.rename, kind, name))),
        "Rename",
    )


def _heading(rows: Rows, text: str, editor: Editor | None = None) -> None:
    """Draw a heading. Given an editor, add a button that deletes the selection."""
    strip = rows.next(30, 24)
    if editor:
        rows.ui.button(
            "Delete",
            strip.right(64),
            partial(editor.delete, editor.selected),
            tip="Delete, or right-click it",
        )
    rows.ui.style.text(rows.ui.surface, text, strip.rest.midleft, size=14, face="bold", room=strip.rest.width)


def _waypoint(rows: Rows, editor: Editor, part: Part) -> None:
    _, walker, index = part
    point = editor.scene.source.scene.walker[walker].route[index]

    def change(setting: str, value: float | None) -> None:
        editor.scene.edit(
            edits.set_on_waypoint(editor.scene.data, walker, index, setting, value),
            (rows.ui.gesture, setting),
        )

    def move(axis: int, text: str) -> None:
        x, y = (parse_number(text, "m") if n == axis else point.at[n] for n in (0, 1))
        editor.scene.edit(edits.move_waypoint(editor.scene.data, walker, index, (x, y)))

    _heading(rows, f"Waypoint {index + 1} of {walker}", editor)
    strip = rows.next()
    rows.label(strip, "x and y, in metres")
    for axis in (0, 1):
        rows.typed(f"waypoint {'xy'[axis]}", strip.left(64), f"{point.at[axis]:.6g}", partial(move, axis))
    for setting in ("speed", "wait", "corner_distance"):
        reset = partial(change, setting, None) if setting in point.model_fields_set else None
        rows.number(
            setting,
            declared(RoutePoint, setting),
            getattr(point, setting),
            partial(change, setting),
            reset,
            dim=not reset,
        )


def _walker_through(editor: Editor, door: str) -> str:
    """Return a walker whose route crosses the door, preferring the one in focus."""
    scene = editor.scene.source.scene
    for name in (editor.selection.actors[0], *scene.walker):
        if door in doors_crossed(scene, name):
            return name
    raise BadInput(f"No route crosses {door}, so nobody would come near it. Drag it across one.")


def _door(rows: Rows, editor: Editor, part: Part) -> None:
    name = part.name

    def slam_on_approach() -> None:
        data = editor.scene.data
        cues = [
            {
                "when": {"walker": _walker_through(editor, name), "before": name, "distance": 1.5},
                "close": name,
            },
            {"after": 1.5, "open": name},
        ]
        editor.scene.edit(with_value(data, ("cue",), [*data.get("cue", []), *cues]))

    _heading(rows, f"Door: {name}", editor)
    _rename_button(rows, rows.next(inner=22).left(68), editor, "door", name)
    rows.switch(
        "closed",
        "Starts closed",
        editor.scene.source.scene.door[name].closed,
        lambda closed: editor.scene.edit(with_value(editor.scene.data, ("door", name, "closed"), closed)),
        DoorSettings.model_fields["closed"].description or "",
    )
    rows.ui.button(
        "Slam it as he comes near",
        rows.next(30, 24).rest,
        slam_on_approach,
        tip="Adds a cue that closes it and one that opens it",
    )


def _cue(rows: Rows, editor: Editor, part: Part) -> None:
    cue = (editor.transport.playback.played if part.kind == "played" else editor.scene.source.scene.cue)[
        part.number
    ]
    if cue.when:
        slider, value = Slider("Distance", "m", 0, 6), cue.when.distance
    elif cue.after is not None:
        slider, value = Slider("Delay", "s", 0, 6), cue.after
    else:
        slider, value = Slider("Time", "s", 0, 30), cue.at or 0.0
    _heading(rows, f"Cue: {cue.label}", editor)
    if cue.when:
        rows.note(
            f"Each time that {editor.scene.source.scene.walker_named(cue.when.walker)} nears {cue.when.before}."
        )
    rows.number(
        "cue time",
        (slider, "When it fires"),
        value,
        lambda to: editor.retime(part, to, (rows.ui.gesture, "cue")),
    )


def _cue_list(rows: Rows, editor: Editor) -> None:
    ui = rows.ui
    cues = [(Part("cue", "", n), cue) for n, cue in enumerate(editor.scene.source.scene.cue[:_MOST_LISTED])]
    cues += [(Part("played", "", n), cue) for n, cue in enumerate(editor.transport.playback.played)][
        -_MOST_LISTED:
    ]
    _heading(rows, "Cues")
    if not cues:
        rows.note("None yet. Add one above. What you do while the scene plays becomes a cue too.")
    for which, cue in cues:
        rect = rows.next(23, 22).rest
        if which == editor.selected:
            shapes.box(ui.surface, ui.style.theme.control, rect, ui.style.px(6))
        ui.button(
            f"{which.kind} {which.number + 1}",
            rect,
            partial(editor.selection.select, which),
            "",
            flat=True,
        )
        inner = rect.inflate(-ui.style.px(12), 0)
        when = cue_time(cue) + (", played" if which.kind == "played" else "")
        right = ui.style.text(
            ui.surface,
            when,
            inner.midright,
            ui.style.theme.faint,
            11,
            anchor="midright",
            room=inner.width * 0.55,
        )
        ui.style.text(ui.surface, cue.label, inner.midleft, size=12, room=right.left - inner.x - 4)
    if editor.transport.playback.played:
        ui.button("Keep the played cues", rows.next(30, 24).rest, editor.keep_played)
