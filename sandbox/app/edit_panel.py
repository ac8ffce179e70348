"""The side panel in edit mode: what is selected, the cues, and the actors."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from sandbox.app import editor
from sandbox.app.rows import Rows, declared, parse_number
from sandbox.app.session import Selection, Session
from sandbox.scene import edits
from sandbox.scene.actors import DoorSettings, RoutePoint
from sandbox.scene.errors import BadInput
from sandbox.scene.fields import MAX_SECONDS, Slider
from sandbox.scene.model import Cue
from sandbox.scene.overrides import with_value
from sandbox.view import shapes
from sandbox.view.cast import COLOURS, actor_colours
from sandbox.view.style import hex_code
from sandbox.world.check import route_crosses

_MOST_LISTED = 60


def cue_time(cue: Cue) -> str:
    if cue.when:
        return f"{cue.when.distance:g} m before {cue.when.before}"
    return f"at {cue.at:g} s" if cue.after is None else f"{cue.after:g} s later"


def move_cue(session: Session, selection: Selection, value: float, gesture: Hashable) -> None:
    """To another time, delay or distance, whichever it has."""
    if selection.kind == "played":
        if not 0 <= value <= 100 * MAX_SECONDS:
            raise BadInput("A cue's time must be 0 or more.")
        played = list(session.playback.played)
        played[selection.number] = played[selection.number].model_copy(update={"at": value})
        return session.set_played(played)
    cue = session.source.scene.cue[selection.number]
    key = ("when", "distance") if cue.when else ("at",) if cue.after is None else ("after",)
    return session.edit(with_value(session.data, ("cue", selection.number, *key), value), gesture)


def draw_edit_panel(rows: Rows) -> None:
    session = rows.session
    selection = editor.current_selection(session)
    if not selection:
        _heading(rows, "Nothing is selected")
        rows.note("Click a waypoint to set its speed and wait, the end of a door, or a cue below.")
    elif selection.kind == "waypoint":
        _waypoint(rows, selection)
    elif selection.kind == "door":
        _door(rows, selection.name)
    else:
        _cue(rows, selection)
    rows.rule()
    _cue_list(rows, selection)
    rows.rule()
    _heading(rows, "Actors")
    scene, in_focus = session.source.scene, session.actors
    for name in dict.fromkeys([*list(scene.actors)[:_MOST_LISTED], *filter(None, in_focus)]):
        strip, kind = rows.next(inner=22), "walker" if name in scene.walker else "pet"
        delete = (
            partial(_delete_actor, session, kind, name) if kind == "pet" or len(scene.walker) > 1 else None
        )
        rows.ui.button(f"delete {name}", strip.right(64), delete, "Delete")
        focus = partial(session.change_look, focus=name)
        rows.ui.button(f"actor {name}", strip.rest, focus, "", flat=name not in in_focus)
        at = strip.rest.move(rows.ui.style.px(6), 0).midleft
        rows.ui.style.text(rows.ui.surface, f"{name} ({kind})", at, size=12, room=strip.rest.width * 0.9)


def _delete_actor(session: Session, kind: str, name: str) -> None:
    data, before = edits.delete_named(session.data, kind, name), session.source.scene
    if len(before.actors) <= len(COLOURS):  # colours go by order, and tell a few actors apart: keep them
        after = replace(session.source, data=data).scene
        old, new = actor_colours(before), actor_colours(after)
        for other in (each for each in new if new[each] != old[each]):
            table = "walker" if other in after.walker else "pet"
            data = with_value(data, (table, other, "colour"), hex_code(old[other]))
    session.edit(data)


def keep_played(session: Session) -> None:
    played = session.playback.runs[0].played
    if not played:
        raise BadInput("Nothing has been played yet: clicks and switches of rate become cues.")
    session.edit(edits.keep_cues(session.data, played))
    session.set_played(())
    session.tell("The played cues are part of the scene now. Save to keep them.")


def _heading(rows: Rows, text: str, deletable: bool = False) -> None:
    strip = rows.next(30, 24)
    if deletable:
        rows.ui.button(
            "Delete",
            strip.right(64),
            partial(editor.delete_selection, rows.session),
            tip="Delete, or right-click it",
        )
    rows.ui.style.text(rows.ui.surface, text, strip.rest.midleft, size=14, face="bold", room=strip.rest.width)


def _waypoint(rows: Rows, selection: Selection) -> None:
    session, (_, walker, index) = rows.session, selection
    point = session.source.scene.walker[walker].route[index]

    def change(setting: str, value: float | None) -> None:
        session.edit(
            edits.set_on_waypoint(session.data, walker, index, setting, value),
            (rows.ui.gesture, setting),
        )

    def move(axis: int, text: str) -> None:
        x, y = (parse_number(text, "m") if n == axis else point.at[n] for n in (0, 1))
        session.edit(edits.move_waypoint(session.data, walker, index, (x, y)))

    _heading(rows, f"Waypoint {index + 1} of {walker}", deletable=True)
    strip = rows.next()
    rows.label(strip, "x and y, in metres")
    for axis in (0, 1):
        rows.typed(f"waypoint {'xy'[axis]}", strip.left(64), f"{point.at[axis]:.6g}", partial(move, axis))
    for setting in ("speed", "wait"):
        reset = partial(change, setting, None) if setting in point.model_fields_set else None
        rows.number(
            setting,
            declared(RoutePoint, setting),
            getattr(point, setting),
            partial(change, setting),
            reset,
            dim=not reset,
        )


def _walker_through(session: Session, door: str) -> str:
    """One whose route crosses it, if possible the one in focus."""
    scene = session.source.scene
    for name in (session.actors[0], *scene.walker):
        if route_crosses(scene.walker[name], scene.door[door]):
            return name
    raise BadInput(f"No route crosses {door}, so nobody would come near it. Drag it across one.")


def _door(rows: Rows, name: str) -> None:
    session = rows.session

    def slam_on_approach() -> None:
        data = session.data
        cues = [
            {
                "when": {"walker": _walker_through(session, name), "before": name, "distance": 1.5},
                "close": name,
            },
            {"after": 1.5, "open": name},
        ]
        session.edit(with_value(data, ("cue",), [*data.get("cue", []), *cues]))

    _heading(rows, f"Door: {name}", deletable=True)
    rows.switch(
        "closed",
        "Starts closed",
        session.source.scene.door[name].closed,
        lambda closed: session.edit(with_value(session.data, ("door", name, "closed"), closed)),
        DoorSettings.model_fields["closed"].description or "",
    )
    rows.ui.button(
        "Slam it as he comes near",
        rows.next(30, 24).rest,
        slam_on_approach,
        tip="Adds a cue that closes it and one that opens it",
    )


def _cue(rows: Rows, selection: Selection) -> None:
    session = rows.session
    cue = (session.playback.played if selection.kind == "played" else session.source.scene.cue)[
        selection.number
    ]
    if cue.when:
        slider, value = Slider("Distance", "m", 0, 6), cue.when.distance
    elif cue.after is not None:
        slider, value = Slider("Delay", "s", 0, 6), cue.after
    else:
        slider, value = Slider("Time", "s", 0, 30), cue.at or 0.0
    _heading(rows, f"Cue: {cue.label}", deletable=True)
    if cue.when:
        rows.note(
            f"Each time that {session.source.scene.walker_named(cue.when.walker)} nears {cue.when.before}."
        )
    rows.number(
        "cue time",
        (slider, "When it fires"),
        value,
        lambda to: move_cue(session, selection, to, (rows.ui.gesture, "cue")),
    )


def _cue_list(rows: Rows, selection: Selection | None) -> None:
    session, ui = rows.session, rows.ui
    cues = [(Selection("cue", "", n), cue) for n, cue in enumerate(session.source.scene.cue[:_MOST_LISTED])]
    cues += [(Selection("played", "", n), cue) for n, cue in enumerate(session.playback.played)][
        -_MOST_LISTED:
    ]
    _heading(rows, "Cues")
    if not cues:
        rows.note("None yet. What you do while the scene plays becomes a cue.")
    for which, cue in cues:
        rect = rows.next(23, 22).rest
        if which == selection:
            shapes.box(ui.surface, ui.style.theme.control, rect, ui.style.px(6))
        ui.button(
            f"{which.kind} {which.number + 1}",
            rect,
            partial(setattr, session, "selection", which),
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
    if session.playback.played:
        ui.button("Keep the played cues", rows.next(30, 24).rest, partial(keep_played, session))
