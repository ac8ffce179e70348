"""The whole picture that the window and a recording share: caption, lanes, plots and side panels."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from pygame import Rect, Surface

from sandbox.lanes import captions
from sandbox.lanes.inspection import calls_of
from sandbox.lanes.lane import Lane
from sandbox.motion.geometry import Point
from sandbox.motion.routes import lay_route
from sandbox.scene.errors import BadInput
from sandbox.scene.model import Scene
from sandbox.scripts.slides import listing_named
from sandbox.view.camera import Framing, Rig, frame_camera
from sandbox.view.charts.plots import draw_plots
from sandbox.view.charts.quadratic import draw_quadratic
from sandbox.view.charts.whole_run import draw_future_plots
from sandbox.view.lanes_view import GAP, LanesView
from sandbox.view.listings.inspector import draw_inspector
from sandbox.view.listings.listing import draw_listing
from sandbox.view.stage.stage import Future
from sandbox.view.style import Style

PLOT_HEIGHT = 128


@dataclass(frozen=True)
class ViewOptions:
    """What is shown of a run, as opposed to what happens in it."""

    overlay: bool = False
    plots: tuple[str, ...] = ("speed",)
    show: tuple[str, ...] = ()
    follow: bool = False
    focus: str | None = None
    lane: int | None = None
    """The one that the side panels show, from 0."""

    @classmethod
    def of(cls, scene: Scene, lanes: int) -> ViewOptions:
        plots = scene.plots if scene.plots is not None else ["speed", "drift"] if lanes > 1 else ["speed"]
        return cls(scene.overlay, tuple(plots), tuple(scene.show), scene.camera != "fit", scene.focus)


@dataclass
class Extras:
    """What only the window adds."""

    pointer: Point | None = None
    future: Future | None = None
    pinned_call: str = ""
    call_rows: list[tuple[Rect, str]] = field(default_factory=list)


class Picture:
    def __init__(self, lanes: Sequence[Lane], options: ViewOptions, before: Picture | None = None) -> None:
        """It takes over what is still of use from the picture `before`."""
        self.lanes, self.options = lanes, options
        self.view: LanesView = LanesView(
            lanes, options.overlay, options.focus, before.view if before else None
        )
        self.cast = self.view.casts[min(options.lane or 0, len(lanes) - 1)]

    def subject(self, whole_scene: Framing) -> Framing:
        """What is shown from outside: the scene, and wherever its camera or its player has gone."""
        lane = self.cast.lane
        if lane.world.camera or self.cast.walker.model.steered:
            seen = (
                frame_camera(lane.world.camera, lane.time)
                if lane.world.camera
                else Framing(self.cast.walker.position_at(lane.time), 5, 5)
            )
            return whole_scene.including(seen._replace(width=seen.width * 1.08, height=seen.width * 0.62))
        return whole_scene

    def draw(
        self,
        surface: Surface,
        style: Style,
        area: Rect,
        rig: Rig,
        now: float,
        caption: str = "",
        extras: Extras | None = None,
        end: float = math.inf,
    ) -> None:
        gap, area = style.px(GAP), area.copy()
        if caption:
            height = self._draw_caption(surface, style, area, caption) + gap
            area.update(area.x, area.y + height, area.width, area.height - height)
        width = round(area.width * (0.4 if len(self.options.show) == 1 else 0.31))
        for name in reversed(self.options.show):
            panel = Rect(area.right - width, area.y, width, area.height)
            surface.fill(style.theme.panel, panel)
            self._draw_panel(surface, style, panel.inflate(-style.px(24), -style.px(18)), name, extras)
            area.width -= width + gap
        plots = Rect(area.x, 0, area.width, min(style.px(PLOT_HEIGHT), area.height // 3))
        plots.bottom = area.bottom
        kinds = self.options.plots[: area.width // style.px(170)] if plots.height >= style.px(75) else ()
        if kinds:
            area.height -= plots.height + gap
        future = extras.future if extras else None
        self.view.draw(surface, style, area, rig, self.options.follow, extras is not None, future)
        if kinds and future:
            draw_future_plots(surface, style, plots, kinds, future.preview, future.ghost, now)
        elif kinds:
            draw_plots(
                surface,
                style,
                plots,
                kinds,
                self.view.casts,
                now,
                extras.pointer if extras else None,
                end,
            )

    def _draw_caption(self, surface: Surface, style: Style, area: Rect, caption: str) -> int:
        """Its height depends on the written text only, so that live numbers never move the stage."""
        text, room = captions.fill(caption, self.lanes), area.width - style.px(36)
        rows = min(len(style.wrap(caption, room, 24)), 3)
        size = next(
            (size for size in (24, 21, 18, 15) if len(style.wrap(text, room, size)) <= rows * 24 // size), 13
        )
        band = Rect(area.x, area.y, area.width, style.px(rows * 32 + 16))
        surface.fill(style.theme.panel, band)
        lines, leading = style.wrap(text, room, size)[: rows * 24 // size], style.px(size * 4 / 3)
        for n, line in enumerate(lines):
            y = band.centery + (n - (len(lines) - 1) / 2) * leading
            style.text(surface, line, (band.x + style.px(18), y), size=size, room=room)
        return band.height

    def _draw_panel(
        self, surface: Surface, style: Style, rect: Rect, name: str, extras: Extras | None
    ) -> None:
        cast = self.cast
        if name == "coroutines":
            rows = draw_inspector(surface, style, rect, cast.actor, extras.pinned_call if extras else "")
            if extras:
                extras.call_rows += rows
        elif name == "quadratic":
            route = lay_route(cast.walker.settings.waypoints(False)[:50], cast.walker.limits)
            draw_quadratic(
                surface,
                style,
                rect,
                route.next or route,
                cast.walker.limits,
                max(cast.lane.time - route.stay, 0),
            )
        else:
            actors = [
                actor for each in self.view.casts for actor in list(each.lane.world.actors.values())[:8]
            ]
            frames = [call.frame for actor in actors for call in calls_of(actor) if call.frame]
            with suppress(
                BadInput
            ):  # a script's function, while the lanes on show are still the old script's
                listing = listing_named(name, cast.lane.spec.script)
                draw_listing(
                    surface, style, rect, listing, {(f.f_code.co_filename, f.f_lineno) for f in frames}
                )
