"""The whole picture that the window, a recording and the page share: caption, lanes, plots and panels."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from pygame import Rect, Surface

from sandbox.lanes import captions
from sandbox.lanes.lane import Lane
from sandbox.motion.geometry import Point
from sandbox.scene.model import Scene
from sandbox.view.camera import Framing, Rig, frame_camera, frame_points
from sandbox.view.cast import Cast
from sandbox.view.charts.plots import Plots
from sandbox.view.charts.whole_run import draw_future_plots
from sandbox.view.lanes_view import GAP, LanesView
from sandbox.view.layout import LEAST_PLOT, PADDING, PictureLayout, lay_out
from sandbox.view.listings.inspector import Inspector
from sandbox.view.panels import Panel, panels_of
from sandbox.view.stage.future import Future
from sandbox.view.style import SMALLEST_TEXT, Style
from sandbox.view.surfaces import fill_around

SMALLEST_IN_A_LECTURE = 20
"""The smallest text size in a lesson, in pixels at 1280×720."""
_CAPTION, _LECTURE_CAPTION = 24, 14.5


@dataclass(frozen=True)
class ViewOptions:
    """Options for how a run is shown. None of them changes the motion."""

    overlay: bool = False
    plots: tuple[str, ...] = ("speed",)
    show: tuple[str, ...] = ()
    follow: bool = False
    focus: str | None = None
    lecture: bool = False
    lane: int | None = None
    """The index, from 0, of the lane that the side panels describe."""
    text_size: float = 1.0
    labels: tuple[str, ...] = ()
    """Labels that replace those of the first lanes."""
    lap: float = math.inf
    """The length of a looping recording, in seconds."""

    @classmethod
    def of(cls, scene: Scene, lanes: int) -> ViewOptions:
        plots = scene.plots if scene.plots is not None else ["speed", "drift"] if lanes > 1 else ["speed"]
        follow = scene.camera != "fit"
        return cls(scene.overlay, tuple(plots), tuple(scene.show), follow, scene.focus, bool(scene.step))


@dataclass
class Extras:
    """The parts of a picture that only the window has, such as the pointer and the tuning preview."""

    pointer: Point | None = None
    future: Future | None = None
    pinned_call: str = ""
    shown_fps: float = math.inf
    """How many frames the window really shows per second of scene time."""
    call_rows: list[tuple[Rect, str]] = field(default_factory=list)


class Picture:
    def __init__(self, lanes: Sequence[Lane], options: ViewOptions, before: Picture | None = None) -> None:
        """`before` is the picture that this one replaces. Its caches are reused where they still apply."""
        self.lanes, self.options = lanes, options
        overlay, labels = options.overlay and len(lanes) > 1, dict(enumerate(options.labels))
        casts = [
            Cast(lane, index, options.focus, overlay, options.lap, labels.get(index, lane.spec.short_label))
            for index, lane in enumerate(lanes)
        ]
        self.view: LanesView = LanesView(casts, overlay, before.view if before else None)
        self.cast = self.view.casts[min(options.lane or 0, len(lanes) - 1)]
        self._plots = Plots(options.plots, casts)
        same_scene = before and before.lanes[0].spec.scene is lanes[0].spec.scene
        self._roamed: Framing | None = before._roamed if before and same_scene else None
        self._scripted = [
            (lane, each) for lane in lanes for each in lane.world.walkers.values() if each.script
        ][:50]

    def subject(self, whole_scene: Framing) -> Framing:
        """Return the framing of the overview: the whole scene, wherever scripts have walked, and the camera or
        player.
        """
        lane, metre, view = self.cast.lane, self.cast.metre, self.cast.view
        if self._scripted:
            now = frame_points([walker.position_at(its.time) for its, walker in self._scripted], metre, view)
            self._roamed = (self._roamed or now).including(now)
            whole_scene = whole_scene.including(self._roamed)
        if lane.world.camera:
            seen = frame_camera(lane.world.camera, lane.time, view)
            height = seen.width * 0.62 if view == "tilted" else seen.height * 1.08
            return whole_scene.including(seen._replace(width=seen.width * 1.08, height=height))
        if self.cast.walker.name in lane.world.controllers:
            at = self.cast.walker.position_at(lane.time)
            return whole_scene.including(frame_points([at], metre, view))
        return whole_scene

    def panels(self, brief: bool, pinned: str = "") -> list[Panel]:
        return list(panels_of(self.options.show, self.view.casts, self.cast, brief, pinned))

    def style_in(self, area: Rect, style: Style) -> Style:
        scale = style.scale
        if self.options.lecture:
            share = min(area.width / 1280, area.height / 720)
            scale = max(math.ceil(100 * share * SMALLEST_IN_A_LECTURE / SMALLEST_TEXT) / 100, scale)
        return Style(style.theme, scale * self.options.text_size)

    def layout(self, area: Rect, style: Style, panels: Sequence[Panel], framing: Framing) -> PictureLayout:
        stage_scale, plots = (
            partial(self.view.scale_in, style=style, framing=framing),
            len(self.options.plots),
        )
        hidden = "stage" in self.cast.hidden and (panels or plots)
        return lay_out(area, style, panels, plots, None if hidden else stage_scale)

    def draw(
        self,
        surface: Surface,
        style: Style,
        area: Rect,
        rig: Rig,
        now: float,
        caption: str = "",
        extras: Extras | None = None,
        span: tuple[float, float] = (0.0, math.inf),
        panels: Sequence[Panel] | None = None,
    ) -> None:
        """Paint the whole area.

        `span` is the time range of the lesson step or the shot. `panels`, if given, replace the picture's own.
        """
        style, options, shown_fps = (
            self.style_in(area, style),
            self.options,
            extras.shown_fps if extras else None,
        )
        extras, unpainted = extras or Extras(), area
        if caption:
            height = self._draw_caption(surface, style, area, caption)
            unpainted = area.move_to(height=area.height - height, bottom=area.bottom)
            area = area.move_to(height=unpainted.height - style.px(GAP), bottom=area.bottom)
        panels = self.panels(options.lecture, extras.pinned_call) if panels is None else panels
        layout = self.layout(area, style, panels, rig.framing)
        kinds = options.plots[: layout.plots.width // style.px(LEAST_PLOT[0])]
        painted = [layout.stage, *layout.panels, *([layout.plots] if kinds else [])]
        fill_around(surface, style.theme.window, unpainted, painted)
        for panel, rect in zip(panels, layout.panels, strict=True):
            surface.fill(style.theme.panel, rect)
            surface.set_clip(rect)
            panel.draw(surface, style, rect.inflate([-style.px(each) for each in PADDING]))
            surface.set_clip(None)
            extras.call_rows += panel.rows if isinstance(panel, Inspector) else ()
        self.view.draw(surface, style, layout.stage, rig, options.follow, shown_fps, extras.future)
        if kinds and (future := extras.future):
            draw_future_plots(surface, style, layout.plots, kinds, future.preview, future.ghost, now)
        elif kinds:
            span = span if self.lanes[0].spec.scene.slow_motion < 1 else (0.0, span[1])
            self._plots.draw(surface, style, layout.plots, len(kinds), now, extras.pointer, span)

    def _draw_caption(self, surface: Surface, style: Style, area: Rect, caption: str) -> int:
        """Draw the caption and return its height. Live numbers never change that height, so the stage stays still."""
        full, margin = _LECTURE_CAPTION if self.options.lecture else _CAPTION, style.px(14)
        text, room = captions.fill(caption, self.lanes), area.width - 2 * margin
        rows = min(len(style.wrap(captions.widest(caption), room, full)), 4)
        sizes = (full * share for share in (1, 0.9, 0.8, 0.65))
        size = next(
            (each for each in sizes if len(style.wrap(text, room, each)) <= rows * full / each), full / 2
        )
        band = area.move_to(height=style.px(full * (rows * 1.3 + 0.6)))
        surface.fill(style.theme.panel, band)
        for n, line in enumerate(style.wrap(text, room, size)[: int(rows * full / size)]):
            y = band.y + style.px(full * 0.3 + size * 1.3 * (n + 0.5))
            style.text(surface, line, (band.x + margin, y), size=size, room=room)
        return band.height
