"""The bar along the bottom: play and step, the timeline, and what is shown."""

from functools import partial

from pygame import Rect

from sandbox.app.lecture_words import BACK, COROUTINES, NEXT, NEXT_RESUME, TUNE, VIEW, width_of
from sandbox.app.panels.timeline import draw_playhead, draw_timeline, timeline_end
from sandbox.app.session import Session
from sandbox.app.state.open_scene import OpenScene
from sandbox.app.state.transport import SPEEDS
from sandbox.app.widgets.popups import Item, menu_button, radio_items, submenu
from sandbox.app.widgets.ui import Strip
from sandbox.lanes.playback import Playback
from sandbox.scene.model import Scene
from sandbox.scene.rates import Rate
from sandbox.view.charts.kinds import PLOTS, toggled

HEIGHT = 44


def _reference_items(scene: OpenScene) -> list[Item]:
    default = Scene.model_fields["reference"].default
    current = scene.source.scene.reference

    def choose(fps: int) -> None:
        scene.set(("reference",), None if Rate(fps) == default else fps)

    rates = {fps: f"A run at {fps:,} FPS" for fps in (30, 60, 144, 1000)}
    return radio_items(rates, current.value, choose)


def speed_items(playback: Playback) -> list[Item]:
    playhead = playback.playhead
    labels = {speed: f"{speed:g}×" for speed in SPEEDS}
    return radio_items(labels, playhead.speed, partial(setattr, playhead, "speed"))


def _view_items(session: Session, anchor: Rect) -> list[Item]:
    ui = session.ui
    viewport = session.viewport
    transport = session.transport
    options = viewport.options

    def toggle_plot(kind: str) -> None:
        viewport.change(plots=toggled(options.plots, kind))

    items = [Item("PLOTS")]
    for kind, plot in PLOTS.items():
        items.append(Item(plot.title, partial(toggle_plot, kind), kind in options.plots))
    items += [
        submenu(ui, anchor, "Measure drift from", _reference_items(session.scene)),
        Item("PLAYING"),
        submenu(ui, anchor, "Slow motion", speed_items(transport.playback)),
        Item("Loop a range", transport.toggle_loop, bool(transport.playback.playhead.loop), "A"),
        Item("CAMERA"),
    ]
    if session.scene.source.scene.has_camera:
        items.append(Item("Look through the camera", viewport.toggle_follow, options.follow, "F"))
    else:
        items.append(Item("Follow the walker", viewport.toggle_follow, options.follow, "F"))
        items.append(Item("Add a camera to tune", session.editor.add_camera))
    items += [
        Item("Undo zoom and pan", viewport.fit_camera, hint="0"),
        Item("WINDOW"),
        Item("Sliders", partial(viewport.toggle_panel, "tune"), viewport.panel == "tune", "P"),
        Item("Light", viewport.toggle_theme, viewport.theme == "light", "T"),
    ]
    return items


def draw_playbar(session: Session, rect: Rect) -> None:
    ui = session.ui
    transport = session.transport
    shows = (
        transport.waiting,
        transport.playback.playhead.loop,
        transport.previewer.marks,
        timeline_end(transport),
    )
    ui.draw_cached("playbar", rect, shows, partial(_draw_controls, session, rect), drawn_over=True)

    # The clock and the playhead change in every frame, so they are drawn over the cached bar.
    timeline = ui.rect_of("timeline")
    at = timeline.right + ui.style.px(66), rect.centery
    clock = f"{transport.playback.playhead.time:.2f} {ui.style.words('s')}"
    ui.style.text(ui.surface, clock, at, anchor="midright", room=ui.style.px(66))
    draw_playhead(ui, transport, timeline)


def _draw_controls(session: Session, rect: Rect) -> None:
    strip = Strip(session.ui.style, rect)
    _draw_play_buttons(session, strip)
    if session.lesson.steps:
        _draw_lesson_buttons(session, strip)
    _draw_view_buttons(session, strip)
    _draw_speed_and_loop(session, strip)
    strip.right(62, 8)  # leave room for the clock
    strip.left(4)
    draw_timeline(session.ui, session.transport, session.editor, strip.rest)


def _draw_play_buttons(session: Session, strip: Strip) -> None:
    ui = session.ui
    transport = session.transport
    icon = "play" if transport.waiting else "pause"
    lit = transport.waiting and not session.lesson.steps  # in a lesson, Next is lit instead
    ui.button("play", strip.left(40), transport.toggle_pause, icon=icon, on=lit, tip="Play or pause (Space)")
    ui.button("restart", strip.left(30), session.lesson.restart, icon="restart", tip="Restart (R)")
    if not transport.playback.playhead.playing:
        step_back = partial(transport.step, False)
        ui.button("step back", strip.left(30, 2), step_back, icon="step-back", tip="One frame back (Left)")
        step_on = partial(transport.step, True)
        ui.button("step", strip.left(30), step_on, icon="step", tip="One frame on (Right)")
    if "coroutines" in session.viewport.picture.options.show:
        tip = "Step to when one of this actor's coroutines next goes on (N)"
        place = strip.left(width_of(ui.style, NEXT_RESUME, 96))
        ui.button(NEXT_RESUME, place, transport.step_to_resume, ui.style.words(NEXT_RESUME), tip=tip)


def _draw_lesson_buttons(session: Session, strip: Strip) -> None:
    ui = session.ui
    style = ui.style
    turn_page = session.opener.turn_page

    place = strip.right(width_of(style, NEXT, 62))
    tip = "The next step (PageDown)"
    ui.button(NEXT, place, partial(turn_page, 1), style.words(NEXT), on=session.transport.waiting, tip=tip)

    progress = f"{session.scene.step + 1} / {len(session.lesson.steps)}"
    style.text(ui.surface, progress, strip.right(40).center, anchor="center")

    place = strip.right(width_of(style, BACK, 50), 14)
    ui.button(BACK, place, partial(turn_page, -1), style.words(BACK), tip="The step before (PageUp)")


def _draw_view_buttons(session: Session, strip: Strip) -> None:
    ui = session.ui
    style = ui.style
    viewport = session.viewport

    place = strip.right(width_of(style, COROUTINES, 88))
    inspect = partial(viewport.toggle_panel, "coroutines")
    tip = "Look inside the running coroutines (I)"
    ui.button(COROUTINES, place, inspect, style.words(COROUTINES), on=viewport.panel == "coroutines", tip=tip)

    if viewport.panel != "tune":
        place = strip.right(width_of(style, TUNE, 50))
        tune = partial(viewport.toggle_panel, "tune")
        ui.button(TUNE, place, tune, style.words(TUNE), tip="Show the sliders (P)")

    place = strip.right(width_of(style, VIEW, 64), 8)
    tip = "Plots, slow motion, camera and colours"
    menu_button(ui, VIEW, place, style.words(VIEW), _view_items(session, place), tip)


def _draw_speed_and_loop(session: Session, strip: Strip) -> None:
    """Draw a control for the speed and one for the loop, each only while it is in use."""
    ui = session.ui
    playback = session.transport.playback
    if playback.playhead.speed != 1:
        label = f"{playback.playhead.speed:g}×"
        menu_button(ui, "speed menu", strip.right(66), label, speed_items(playback), "Slow motion (S)")
    if playback.playhead.loop:
        tip = "Stop looping; or drag the loop's ends on the timeline (A)"
        ui.button("loop", strip.right(30, 8), session.transport.toggle_loop, icon="loop", on=True, tip=tip)
