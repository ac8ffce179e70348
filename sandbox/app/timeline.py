"""The timeline: scrubbing, a looped range, and marks for corners, stops and cues."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pygame import Rect

from sandbox.app import editor
from sandbox.app.edit_panel import move_cue
from sandbox.app.session import Selection, Session
from sandbox.app.ui import AtPoint, Region, Ui
from sandbox.motion.geometry import Point, clamp
from sandbox.view import shapes
from sandbox.view.style import mix
from sandbox.world.survey import Mark

SHORTEST_LOOP = 0.1
_FIRST_LOOP = 2.0


def toggle_loop(session: Session) -> None:
    """The first range is the two seconds either side of the playhead."""
    playback, session.repeats_from = session.playback, None
    playback.loop = (
        None if playback.loop else (max(playback.clock - _FIRST_LOOP, 0.0), playback.clock + _FIRST_LOOP)
    )


def timeline_end(session: Session) -> float:
    playback = session.playback
    return max(session.outlook.end, playback.clock, playback.loop[1] if playback.loop else 0.0, 0.5)


def _track(ui: Ui, rect: Rect) -> Rect:
    px = ui.style.px
    return Rect(rect.x + px(6), rect.centery + px(1), max(rect.width - px(12), 1), px(5))


def draw_playhead(ui: Ui, session: Session, rect: Rect) -> None:
    track, theme = _track(ui, rect), ui.style.theme
    track.width = round(track.width * session.playback.clock / timeline_end(session))
    shapes.box(ui.surface, theme.accent, track, ui.style.px(2))
    shapes.oval(ui.surface, theme.text, track.midright, ui.style.px(6))


def draw_timeline(ui: Ui, session: Session, rect: Rect) -> None:
    theme, px, playback = ui.style.theme, ui.style.px, session.playback
    end, track = timeline_end(session), _track(ui, rect)

    def x_of(time: float) -> int:
        return round(track.x + track.width * time / end)

    def time_at(point: Point) -> float:
        return clamp((point[0] - track.x) / track.width, 0.0, 1.0) * end

    def scrub(point: Point) -> None:
        playback.held = True
        playback.seek(time_at(point))

    ui.add(
        Region(
            "timeline",
            rect,
            drag=lambda _: scrub,
            tip="Drag to scrub. Ticks are corners, squares are stops, diamonds are cues.",
        )
    )
    if playback.loop:
        left, right = map(x_of, playback.loop)
        shapes.box(
            ui.surface,
            mix(theme.window, theme.accent, 0.25),
            Rect(left, rect.y, right - left, rect.height),
            px(3),
        )
    shapes.box(ui.surface, theme.hover, track, px(2))
    # Of the marks that fall on one pixel, one is drawn.
    for (x, _), mark in {
        (x_of(mark.time), mark.kind): mark for mark in session.outlook.marks if mark.time <= end
    }.items():
        _draw_mark(ui, session, mark, x, track, time_at)

    def move_end(index: int, point: Point) -> None:
        if playback.loop:
            (start, stop), time, session.repeats_from = playback.loop, time_at(point), None
            playback.loop = (
                (start, max(time, start + SHORTEST_LOOP))
                if index
                else (max(min(time, stop - SHORTEST_LOOP), 0), stop)
            )

    for index, time in enumerate(playback.loop or ()):
        grip = Rect(x_of(time) - px(5), rect.y, px(10), rect.height)
        mover: AtPoint = partial(move_end, index)
        hovered = ui.add(
            Region(
                f"loop {('start', 'end')[index]}",
                grip,
                drag=partial(lambda move, _: move, mover),
                tip="Drag this end of the loop",
            )
        )
        shapes.box(ui.surface, theme.text if hovered else theme.accent, grip.inflate(-px(6), 0), px(2))


def _draw_mark(
    ui: Ui, session: Session, mark: Mark, x: int, track: Rect, time_at: Callable[[Point], float]
) -> None:
    theme, px = ui.style.theme, ui.style.px
    if mark.kind == "corner":
        ui.surface.fill(theme.faint, (x, track.bottom + px(2), px(1), px(5)))
    elif mark.kind == "stop":
        ui.surface.fill(theme.braking, (x - px(2), track.bottom + px(2), px(5), px(5)))
    elif cue := mark.cue:
        y, r = track.y - px(8), px(4)
        region = Region(
            f"mark {cue.label} {mark.time:.3f}",
            Rect(x - px(5), y - px(6), px(11), px(11)),
            lambda _: session.playback.seek(mark.time),
        )
        region.tip = f"{cue.label} at {mark.time:.3f} s"
        if session.editing and (selection := _selection_of(session, mark)):
            region.tip += ". Right-click deletes it. " + (
                "Its distance is in the panel." if cue.when else "Drag moves it."
            )
            region.click = lambda _: setattr(session, "selection", selection)
            region.right_click = lambda _: _delete(session, selection)
            counts_from = mark.time - (cue.after if cue.after is not None else mark.time)

            def move(point: Point) -> None:
                session.selection = selection
                if not cue.when:
                    move_cue(
                        session,
                        selection,
                        max(round(time_at(point) - counts_from, 2), 0),
                        (ui.gesture, "cue"),
                    )

            region.drag = lambda _: move
        colour = theme.text if ui.add(region) else theme.accent if cue.fps else theme.emergency
        shapes.polygon(ui.surface, colour, [(x - r, y), (x, y - r), (x + r, y), (x, y + r)])


def _selection_of(session: Session, mark: Mark) -> Selection | None:
    if mark.cue in session.playback.played:
        return Selection("played", "", session.playback.played.index(mark.cue))
    written = session.source.scene.cue
    return Selection("cue", "", written.index(mark.cue)) if mark.cue in written else None


def _delete(session: Session, selection: Selection) -> None:
    session.selection = selection
    editor.delete_selection(session)
