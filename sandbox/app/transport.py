"""The bar along the bottom: play and step, the timeline, and what is shown."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from sandbox.app.popups import Item, Menu
from sandbox.app.session import Session
from sandbox.app.timeline import draw_playhead, draw_timeline, timeline_end, toggle_loop
from sandbox.app.ui import Strip
from sandbox.view.plots import PLOTS

if TYPE_CHECKING:
    from sandbox.app.window import Window

HEIGHT = 44
SPEEDS = (2.0, 1.0, 0.5, 0.25, 0.1)


def slower(session: Session) -> None:
    """The next slower speed, and from the slowest back to 1."""
    session.playback.speed = next((speed for speed in SPEEDS if speed < session.playback.speed), 1.0)


def step(session: Session, forward: bool) -> None:
    session.playback.step_frame(session.lane or 0, forward)


def step_to_resume(session: Session) -> None:
    session.playback.step_to_resume(session.lane or 0, session.picture.cast.actor.name)


def toggle_panel(session: Session, panel: str) -> None:
    if session.panel != panel:
        session.panel = panel
    else:
        session.panel = "tune" if panel == "coroutines" and not session.launch.teaching else None


def toggle_follow(session: Session) -> None:
    session.change_look(follow=not session.look.follow)
    session.fit_camera()


def toggle_theme(session: Session) -> None:
    session.theme = "light" if session.theme == "dark" else "dark"


def _view_items(session: Session) -> list[Item]:
    look = session.look

    def toggle_plot(kind: str) -> None:
        session.change_look(plots=tuple(each for each in PLOTS if (each in look.plots) != (each == kind)))

    return [
        Item("PLOTS"),
        *(
            Item(quantity.title, partial(toggle_plot, kind), kind in look.plots)
            for kind, quantity in PLOTS.items()
        ),
        Item("CAMERA"),
        Item("Follow the walker", partial(toggle_follow, session), look.follow, "F"),
        Item("Undo zoom and pan", session.fit_camera, hint="0"),
        Item("COLOURS"),
        Item("Light", partial(toggle_theme, session), session.theme == "light", "T"),
    ]


def draw_transport(window: Window, rect: Rect) -> None:
    ui, session = window.ui, window.session
    shows = session.waiting, session.playback.loop, id(session.outlook.marks), timeline_end(session)
    ui.kept("transport", rect, shows, partial(_draw_controls, window, rect))
    timeline = ui.rect_of("timeline")
    ui.style.text(
        ui.surface,
        f"{session.playback.clock:.2f} s",
        (timeline.right + ui.style.px(66), rect.centery),
        anchor="midright",
    )
    draw_playhead(ui, session, timeline)


def _draw_controls(window: Window, rect: Rect) -> None:
    ui, session, playback = window.ui, window.session, window.session.playback
    strip = Strip(ui.style, rect)

    def menu(name: str, width: float, label: str, items: list[Item], tip: str) -> None:
        place = strip.right(width)
        ui.button(name, place, lambda: session.popups.append(Menu(place, items)), label, menu=True, tip=tip)

    ui.button(
        "play",
        strip.left(40),
        session.toggle_pause,
        icon="play" if session.waiting else "pause",
        on=session.waiting and not session.lesson,
        tip="Play or pause (Space)",
    )
    ui.button("restart", strip.left(30), session.restart, icon="restart", tip="Restart (R)")
    ui.button(
        "step back",
        strip.left(30, 2),
        partial(step, session, False),
        icon="step-back",
        tip="One frame back (Left)",
    )
    ui.button("step", strip.left(30), partial(step, session, True), icon="step", tip="One frame on (Right)")
    if "coroutines" in session.picture.look.show:
        ui.button(
            "Next resume",
            strip.left(96),
            partial(step_to_resume, session),
            tip="Step to when one of this actor's coroutines next goes on (N)",
        )

    if lesson := session.lesson:
        ui.button(
            "Next",
            strip.right(62),
            partial(window.filing.turn_page, 1),
            on=session.waiting,
            tip="The next step (PageDown)",
        )
        ui.style.text(
            ui.surface, f"{lesson.index + 1} / {len(lesson.steps)}", strip.right(40).center, anchor="center"
        )
        ui.button(
            "Back", strip.right(50, 14), partial(window.filing.turn_page, -1), tip="The step before (PageUp)"
        )
    ui.button(
        "Coroutines",
        strip.right(88),
        partial(toggle_panel, session, "coroutines"),
        on=session.panel == "coroutines",
        tip="Look inside the running coroutines (I)",
    )
    ui.button(
        "Tune",
        strip.right(50, 12),
        partial(toggle_panel, session, "tune"),
        on=session.panel == "tune",
        tip="Show or hide the sliders (P)",
    )
    menu("View", 64, "View", _view_items(session), "Plots, camera and colours")
    speeds = [
        Item(f"{speed:g}×", partial(setattr, playback, "speed", speed), speed == playback.speed)
        for speed in SPEEDS
    ]
    menu("speed menu", 66, f"{playback.speed:g}×", speeds, "Slow motion (S)")
    ui.button(
        "loop",
        strip.right(30, 8),
        partial(toggle_loop, session),
        icon="loop",
        on=bool(playback.loop),
        tip="Loop a range; drag its ends on the timeline (A)",
    )
    strip.right(62, 8)  # for the clock
    strip.left(4)
    draw_timeline(ui, session, strip.rest)
