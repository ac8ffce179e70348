"""The timeline: scrubbing, a looped range, and marks for corners, stops and cues."""

from collections.abc import Callable

from pygame import Rect

from sandbox.app.editor.editor import Editor
from sandbox.app.state.selection import Part
from sandbox.app.state.transport import Transport
from sandbox.app.widgets.ui import AtPoint, Region, Ui
from sandbox.lanes.preview import TimelineMark
from sandbox.motion.geometry import Point, clamp
from sandbox.scene.cues import Cue
from sandbox.view import shapes
from sandbox.view.style import mix

SHORTEST_LOOP = 0.1
"""A loop's ends stay this many seconds apart, so that a drag can't cross them."""
_SHORTEST_TIMELINE = 0.5
"""The timeline spans at least this many seconds, even if nothing moves."""


def timeline_end(transport: Transport) -> float:
    playhead = transport.playback.playhead
    loop_end = playhead.loop[1] if playhead.loop else 0.0
    return max(transport.previewer.end, playhead.time, loop_end, _SHORTEST_TIMELINE)


def _track(ui: Ui, rect: Rect) -> Rect:
    px = ui.style.px
    return Rect(rect.x + px(6), rect.centery + px(1), max(rect.width - px(12), 1), px(5))


def draw_playhead(ui: Ui, transport: Transport, rect: Rect) -> None:
    theme = ui.style.theme
    track = _track(ui, rect)
    track.width = round(track.width * transport.playback.playhead.time / timeline_end(transport))
    shapes.box(ui.surface, theme.accent, track, ui.style.px(2))
    shapes.oval(ui.surface, theme.text, track.midright, ui.style.px(6))


def draw_timeline(ui: Ui, transport: Transport, editor: Editor, rect: Rect) -> None:
    theme = ui.style.theme
    px = ui.style.px
    playback = transport.playback
    end = timeline_end(transport)
    track = _track(ui, rect)

    def x_of(time: float) -> int:
        return round(track.x + track.width * time / end)

    def time_at(point: Point) -> float:
        return clamp((point[0] - track.x) / track.width, 0.0, 1.0) * end

    def scrub(point: Point) -> None:
        playback.playhead.held = True
        playback.seek(time_at(point))

    def move_loop_start(point: Point) -> None:
        if playback.playhead.loop:
            _, stop = playback.playhead.loop
            start = min(time_at(point), stop - SHORTEST_LOOP)
            playback.playhead.loop = max(start, 0), stop

    def move_loop_end(point: Point) -> None:
        if playback.playhead.loop:
            start, _ = playback.playhead.loop
            stop = max(time_at(point), start + SHORTEST_LOOP)
            playback.playhead.loop = start, stop

    tip = "Drag to scrub. Ticks are corners, squares are stops, diamonds are cues."
    ui.add_draggable("timeline", rect, scrub, tip)
    loop = playback.playhead.loop
    if loop:
        left, right = map(x_of, loop)
        looped = rect.move_to(x=left, width=right - left)
        shapes.box(ui.surface, mix(theme.window, theme.accent, 0.25), looped, px(3))
    shapes.box(ui.surface, theme.hover, track, px(2))
    # Of the marks that fall on one pixel, one is drawn.
    marks = {(x_of(mark.time), mark.kind): mark for mark in transport.previewer.marks if mark.time <= end}
    for (x, _), mark in marks.items():
        _draw_mark(ui, editor, mark, x, track, time_at)
    if loop:
        _draw_loop_grip(ui, "loop start", rect, x_of(loop[0]), move_loop_start)
        _draw_loop_grip(ui, "loop end", rect, x_of(loop[1]), move_loop_end)


def _draw_loop_grip(ui: Ui, name: str, timeline: Rect, x: int, move: AtPoint) -> None:
    theme = ui.style.theme
    px = ui.style.px
    grip = timeline.move_to(x=x - px(5), width=px(10))
    hovered = ui.add_draggable(name, grip, move, "Drag this end of the loop")
    colour = theme.text if hovered else theme.accent
    shapes.box(ui.surface, colour, grip.inflate(-px(6), 0), px(2))


def _draw_mark(
    ui: Ui, editor: Editor, mark: TimelineMark, x: int, track: Rect, time_at: Callable[[Point], float]
) -> None:
    theme = ui.style.theme
    px = ui.style.px
    if mark.kind == "corner":
        ui.surface.fill(theme.faint, (x, track.bottom + px(2), px(1), px(5)))
    elif mark.kind == "stop":
        ui.surface.fill(theme.braking, (x - px(2), track.bottom + px(2), px(5), px(5)))
    elif mark.cue:
        y = track.y - px(8)
        rect = Rect(x - px(5), y - px(6), px(11), px(11))
        hovered = ui.add(_cue_region(ui, editor, mark.cue, mark.time, rect, time_at))
        if hovered:
            colour = theme.text
        elif mark.cue.fps:
            colour = theme.accent
        else:
            colour = theme.emergency
        radius = px(4)
        diamond = [(x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius)]
        shapes.polygon(ui.surface, colour, diamond)


def _cue_region(
    ui: Ui, editor: Editor, cue: Cue, time: float, rect: Rect, time_at: Callable[[Point], float]
) -> Region:
    """Return the region of a cue's mark. A click seeks to it, or in edit mode selects it."""
    region = Region(f"mark {cue.label} {time:.3f}", rect, tip=f"{cue.label} at {time:.3f} s")
    part = _part_of(editor, cue) if editor.active else None
    if not part:
        region.click = lambda _: editor.playback.seek(time)
        return region

    counts_from = 0.0
    if cue.after is not None:
        counts_from = time - cue.after

    def move(point: Point) -> None:
        editor.selection.select(part)
        if not cue.when:
            seconds = round(time_at(point) - counts_from, 2)
            editor.retime(part, max(seconds, 0), (ui.gesture, "cue"))

    moving = "Its distance is in the panel." if cue.when else "Drag moves it."
    region.tip += f". Right-click deletes it. {moving}"
    region.click = lambda _: editor.selection.select(part)
    region.right_click = lambda _: editor.delete(part)
    region.drag = lambda _: move
    return region


def _part_of(editor: Editor, cue: Cue) -> Part | None:
    played = editor.playback.played
    if cue in played:
        return Part("played", "", played.index(cue))
    written = editor.scene.cue
    if cue in written:
        return Part("cue", "", written.index(cue))
    return None
