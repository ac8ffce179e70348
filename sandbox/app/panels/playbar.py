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
    def choose(fps: int) -> None:
        scene.set(("reference",), None if Rate(fps) == default else fps)

    default, current = Scene.model_fields["reference"].default, scene.source.scene.reference
    rates = {fps: f"A run at {fps:,} FPS" for fps in (30, 60, 144, 1000)}
    return radio_items(rates, current.value, choose)


def speed_items(playback: Playback) -> list[Item]:
    return radio_items(
        {each: f"{each:g}×" for each in SPEEDS},
        playback.playhead.speed,
        partial(setattr, playback.playhead, "speed"),
    )


def _view_items(session: Session, anchor: Rect) -> list[Item]:
    ui, viewport, transport, scene = session.ui, session.viewport, session.transport, session.scene
    options, has_camera = viewport.options, scene.source.scene.has_camera

    def toggle_plot(kind: str) -> None:
        viewport.change(plots=toggled(options.plots, kind))

    looking = "Look through the camera" if has_camera else "Follow the walker"
    return [
        Item("PLOTS"),
        *(
            Item(each.title, partial(toggle_plot, kind), kind in options.plots)
            for kind, each in PLOTS.items()
        ),
        submenu(ui, anchor, "Measure drift from", _reference_items(scene)),
        Item("PLAYING"),
        submenu(ui, anchor, "Slow motion", speed_items(transport.playback)),
        Item("Loop a range", transport.toggle_loop, bool(transport.playback.playhead.loop), "A"),
        Item("CAMERA"),
        Item(looking, viewport.toggle_follow, options.follow, "F"),
        *([] if has_camera else [Item("Add a camera to tune", session.editor.add_camera)]),
        Item("Undo zoom and pan", viewport.fit_camera, hint="0"),
        Item("WINDOW"),
        Item("Sliders", partial(viewport.toggle_panel, "tune"), viewport.panel == "tune", "P"),
        Item("Light", viewport.toggle_theme, viewport.theme == "light", "T"),
    ]


def draw_playbar(session: Session, rect: Rect) -> None:
    ui, transport = session.ui, session.transport
    shows = (
        transport.waiting,
        transport.playback.playhead.loop,
        id(transport.previewer.marks),
        timeline_end(transport),
    )
    ui.draw_cached("playbar", rect, shows, partial(_draw_controls, session, rect), drawn_over=True)
    timeline = ui.rect_of("timeline")
    at = timeline.right + ui.style.px(66), rect.centery
    clock = f"{transport.playback.playhead.time:.2f} {ui.style.words('s')}"
    ui.style.text(ui.surface, clock, at, anchor="midright", room=ui.style.px(66))
    draw_playhead(ui, transport, timeline)


def _draw_controls(session: Session, rect: Rect) -> None:
    ui, transport, viewport, steps = session.ui, session.transport, session.viewport, session.lesson.steps
    playback, waiting, strip = transport.playback, transport.waiting, Strip(ui.style, rect)
    words = ui.style.words
    width = partial(width_of, ui.style)

    icon, lit = "play" if waiting else "pause", waiting and not steps
    ui.button("play", strip.left(40), transport.toggle_pause, icon=icon, on=lit, tip="Play or pause (Space)")
    ui.button("restart", strip.left(30), session.lesson.restart, icon="restart", tip="Restart (R)")
    if not playback.playhead.playing:
        back, on = partial(transport.step, False), partial(transport.step, True)
        ui.button("step back", strip.left(30, 2), back, icon="step-back", tip="One frame back (Left)")
        ui.button("step", strip.left(30), on, icon="step", tip="One frame on (Right)")
    if "coroutines" in viewport.picture.options.show:
        tip = "Step to when one of this actor's coroutines next goes on (N)"
        place = strip.left(width(NEXT_RESUME, 96))
        ui.button(NEXT_RESUME, place, transport.step_to_resume, words(NEXT_RESUME), tip=tip)

    if steps:
        turn_page = session.opener.turn_page
        place = strip.right(width(NEXT, 62))
        ui.button(NEXT, place, partial(turn_page, 1), words(NEXT), on=waiting, tip="The next step (PageDown)")
        ui.style.text(
            ui.surface, f"{session.scene.step + 1} / {len(steps)}", strip.right(40).center, anchor="center"
        )
        place = strip.right(width(BACK, 50), 14)
        ui.button(BACK, place, partial(turn_page, -1), words(BACK), tip="The step before (PageUp)")
    inspect, tune = partial(viewport.toggle_panel, "coroutines"), partial(viewport.toggle_panel, "tune")
    tip = "Look inside the running coroutines (I)"
    place = strip.right(width(COROUTINES, 88))
    ui.button(COROUTINES, place, inspect, words(COROUTINES), on=viewport.panel == "coroutines", tip=tip)
    if viewport.panel != "tune":
        ui.button(TUNE, strip.right(width(TUNE, 50)), tune, words(TUNE), tip="Show the sliders (P)")
    place = strip.right(width(VIEW, 64), 8)
    menu_button(
        ui, VIEW, place, words(VIEW), _view_items(session, place), "Plots, slow motion, camera and colours"
    )
    if playback.playhead.speed != 1:
        speeds = speed_items(playback)
        menu_button(
            ui, "speed menu", strip.right(66), f"{playback.playhead.speed:g}×", speeds, "Slow motion (S)"
        )
    if playback.playhead.loop:
        tip = "Stop looping; or drag the loop's ends on the timeline (A)"
        ui.button("loop", strip.right(30, 8), transport.toggle_loop, icon="loop", on=True, tip=tip)
    strip.right(62, 8)  # leave room for the clock
    strip.left(4)
    draw_timeline(ui, transport, session.editor, strip.rest)
