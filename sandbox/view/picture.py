"""The whole picture that the window, a recording and the page share: caption, lanes, plots and panels."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import pairwise

from pygame import Rect, Surface

from sandbox.lanes.lane import Lane
from sandbox.lessons import captions
from sandbox.motion.geometry import Point
from sandbox.scene.lessons import LessonStep
from sandbox.view.arrangement import GAP
from sandbox.view.camera import Framing, Rig, frame_camera, frame_points
from sandbox.view.card import draw_card
from sandbox.view.cast import Cast
from sandbox.view.charts.fixed_plots import FixedPlots
from sandbox.view.charts.plots import OtherTuning, Plots
from sandbox.view.charts.whole_run import draw_future_plots
from sandbox.view.code_bands import code_bands
from sandbox.view.instants import caption_shown
from sandbox.view.lanes_view import LanesView
from sandbox.view.layout import LEAST_PLOT, PADDING, Contents, PictureLayout, lay_out
from sandbox.view.listings.inspector import Inspector
from sandbox.view.options import ViewOptions
from sandbox.view.panels import Panel, lane_code, panels_of
from sandbox.view.stage.future import Future
from sandbox.view.style import SMALLEST_TEXT, Style
from sandbox.view.surfaces import fill_around

SMALLEST_IN_A_LECTURE = 20
"""The smallest text size in a lesson, in pixels at 1280×720."""
_LECTURE_SIZE = (1280, 720)
_GIF_SIZE = (768, 432)
"""The size at which a simple picture's text has its usual scale. A blog shows a GIF smaller than it was made."""

_CAPTION_SIZES = (20, 18, 16, 15)
"""The text sizes that a caption tries in turn, until it fits in one row."""
_LECTURE_CAPTION_SIZE = 14.5
"""A lesson's caption has one size, so that it doesn't change from step to step."""
_CAPTION_SHRINKING = (1, 0.9, 0.8, 0.65)
"""The shares of its size that a caption tries in turn, if its live numbers make it outgrow its band."""
_MOST_CAPTION_ROWS = 4
_CAPTION_MARGIN = 14
_ROW_HEIGHT = 1.3
_CAPTION_PADDING = 0.3
"""The height of a caption's row, and the space above and below the rows, as multiples of the text size."""

_MOST_SCRIPTED = 50
"""The overview keeps at most this many scripted walkers in view, because each is looked up in every frame."""
_ROOM_ROUND_CAMERA = 1.08
"""The overview shows this much more than a camera's view, so that the outline of that view can be seen."""
_TILTED_CAMERA_SHAPE = 0.62
"""In the tilted view, the height that is kept for a camera's view, as a share of its width."""


@dataclass
class Extras:
    """The parts of a picture that only the window has, such as the pointer and the tuning preview."""

    pointer: Point | None = None
    future: Future | None = None
    pinned_call: str = ""
    shown_fps: float = math.inf
    """How many frames the window really shows per second of scene time."""
    needs_stage: bool = False
    """Whether the sliders, the inspector or the editor are open, so that even a card must show the stage."""
    other: OtherTuning | None = None
    """The run under the tuning that a flip would put on, which the plots show in grey."""
    call_rows: list[tuple[Rect, str]] = field(default_factory=list)
    """`Picture.draw` fills this with the inspector's rows, so that the window can make them clickable."""


class Picture:
    def __init__(self, lanes: Sequence[Lane], options: ViewOptions, before: Picture | None = None) -> None:
        """`before` is the picture that this one replaces. Its caches are reused where they still apply."""
        self.lanes = lanes
        self.options = options
        overlay = options.overlay and len(lanes) > 1
        casts = [Cast(lane, index, options, overlay) for index, lane in enumerate(lanes)]

        bands = []
        if "code" in options.show:
            bands = code_bands(lane_code(casts))
        self._shared_code = []
        """In a lesson, code that the lanes share is a panel, which has the room to be read from the back of a hall."""
        if options.lecture and len(bands) == 1:
            self._shared_code = [bands.pop().listing._replace(for_a_hall=True)]

        self.view: LanesView = LanesView(casts, overlay, bands, before.view if before else None)
        self.cast = self.view.casts[min(options.lane or 0, len(lanes) - 1)]
        """The actors in focus, in the selected lane."""
        self._plots = Plots(options.plots, casts)
        self.fixed_plots: FixedPlots | None = None
        """A recording's plots, which replace those that scroll."""

        self._roamed: Framing | None = None
        """The framing of all the places where scripts have taken their walkers."""
        if before and before.lanes[0].spec.scene is lanes[0].spec.scene:
            self._roamed = before._roamed
        scripted = []
        for lane in lanes:
            scripted += [(lane, walker) for walker in lane.world.walkers.values() if walker.script]
        self._scripted = scripted[:_MOST_SCRIPTED]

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
        style = self.style_in(area, style)
        options = self.options
        shown_fps = extras.shown_fps if extras else None
        extras = extras or Extras()
        if options.step and options.step.card and not extras.needs_stage:
            self.view.draw(surface, style, Rect(), rig)  # an empty area, so that no stage is left to click on
            draw_card(surface, style, area, options.step.title, caption_shown(caption, self.view.casts))
            return

        below = self.below_caption(area, style, caption)
        band_height = max(area.height - below.height - style.px(GAP), 0)
        band = area.move_to(height=band_height)
        if caption:
            self._draw_caption(surface, style, band, caption)

        if panels is None:
            panels = self.panels(options.lecture, extras.pinned_call)
        layout = self.layout(below, style, panels, self.view.shape(rig.framing, options.follow))
        plots_that_fit = layout.plots.width // style.px(LEAST_PLOT[0])
        plot_kinds = options.plots[:plots_that_fit]

        # Each part paints its own background, so only the gaps between the parts are filled here.
        painted = [band, layout.stage, *layout.panels]
        if plot_kinds:
            painted.append(layout.plots)
        fill_around(surface, style.theme.window, area, painted)

        for panel, rect in zip(panels, layout.panels, strict=True):
            surface.fill(style.theme.panel, rect)
            surface.set_clip(rect)
            inside = rect.inflate([-style.px(each) for each in PADDING])
            panel.draw(surface, style, inside)
            surface.set_clip(None)
            if isinstance(panel, Inspector):
                extras.call_rows += panel.rows

        future = extras.future
        self.view.draw(surface, style, layout.stage, rig, options.follow, shown_fps, future)

        if not plot_kinds:
            return
        if future and future.is_ready:
            draw_future_plots(
                surface,
                style,
                layout.plots,
                plot_kinds,
                future.preview,
                future.previous_run,
                now - self.lanes[0].origin,
                extras.other,
            )
        elif self.fixed_plots:
            self.fixed_plots.draw(surface, style, layout.plots, len(plot_kinds), now)
        else:
            is_slow_motion = self.lanes[0].spec.scene.slow_motion < 1
            if not is_slow_motion:  # only slow motion narrows the plots to the span
                span = (0.0, span[1])
            self._plots.draw(
                surface, style, layout.plots, len(plot_kinds), now, extras.pointer, span, extras.other
            )

    def subject(self, whole_scene: Framing) -> Framing:
        """Return the overview's framing: the scene, wherever scripts have walked, and the camera or the player."""
        lane = self.cast.lane
        metre = self.cast.metre
        view = self.cast.view
        if lane.spec.scene.zoom:
            return whole_scene
        if self._scripted:
            places = [walker.position_at(its_lane.time) for its_lane, walker in self._scripted]
            now = frame_points(places, metre, view)
            self._roamed = (self._roamed or now).including(now)
            whole_scene = whole_scene.including(self._roamed)
        if lane.world.camera:
            seen = frame_camera(lane.world.camera, lane.time, view)
            width = seen.width * _ROOM_ROUND_CAMERA
            height = seen.height * _ROOM_ROUND_CAMERA
            if view == "tilted":
                height = seen.width * _TILTED_CAMERA_SHAPE
            return whole_scene.including(seen._replace(width=width, height=height))
        if self.cast.walker.name in lane.world.controllers:
            at = self.cast.walker.position_at(lane.time)
            return whole_scene.including(frame_points([at], metre, view))
        return whole_scene

    def panels(self, brief: bool, pinned: str = "") -> list[Panel]:
        """Return the panels that the options show, such as the inspector and listings of code."""
        names = [name for name in self.options.show if name != "code"]
        return [*panels_of(names, self.view.casts, self.cast, brief, pinned), *self._shared_code]

    def style_in(self, area: Rect, style: Style) -> Style:
        """Return the style with its scale raised, so that text can be read in a hall or in a shrunken GIF."""
        scale = style.scale
        if self.options.lecture:
            share = min(area.width / _LECTURE_SIZE[0], area.height / _LECTURE_SIZE[1])
            percent = math.ceil(100 * share * SMALLEST_IN_A_LECTURE / SMALLEST_TEXT)
            scale = max(percent / 100, scale)
        elif self.cast.simple:
            share = min(area.width / _GIF_SIZE[0], area.height / _GIF_SIZE[1])
            scale = max(share, scale)
        return Style(style.theme, scale * self.options.text_size, self.cast.words)

    def layout(self, area: Rect, style: Style, panels: Sequence[Panel], framing: Framing) -> PictureLayout:
        """Divide the area between the stage, the plots and the panels."""
        plot_count = len(self.options.plots)
        stage_scale = partial(self.view.scale_in, style=style, framing=framing)
        contents = Contents(style, panels, plot_count, stage_scale, self.cast.simple)
        if "stage" in self.cast.hidden and (panels or plot_count):
            contents = contents._replace(stage_scale=None)
        return lay_out(area, contents)

    def below_caption(self, area: Rect, style: Style, caption: str) -> Rect:
        """Return what a caption leaves of the area. Live numbers never change its height, so the stage stays still."""
        if not caption:
            return area.copy()
        size, rows = self._caption_shape(area, style, caption)
        if self._title:
            rows += 1
        for step in self._question_and_answer:
            _, its_rows = self._caption_shape(area, style, step.caption)
            rows = max(rows, its_rows + bool(step.title))
        height = style.px(size * (rows * _ROW_HEIGHT + 2 * _CAPTION_PADDING)) + style.px(GAP)
        return area.move_to(height=area.height - height, bottom=area.bottom)

    @cached_property
    def _question_and_answer(self) -> list[LessonStep]:
        """The question and its answer, if the step is either. Their captions get one height, so the stage stays."""
        for pair in pairwise(self.lanes[0].spec.scene.step):
            if pair[0].is_question and self.options.step in pair:
                return [step for step in pair if not step.card]
        return []

    @property
    def _title(self) -> str:
        if not self.options.step:
            return ""
        return self.options.step.title

    def _caption_shape(self, area: Rect, style: Style, caption: str) -> tuple[float, int]:
        """Return a caption's text size and its number of rows. Outside a lesson it shrinks to fit one row."""
        sizes: Sequence[float] = _CAPTION_SIZES
        if self.options.lecture:
            sizes = (_LECTURE_CAPTION_SIZE,)
        text = captions.widest(caption)
        room = area.width - 2 * style.px(_CAPTION_MARGIN)
        for size in sizes:
            rows = len(style.wrap(text, room, size))
            if rows == 1:
                break
        return size, min(rows, _MOST_CAPTION_ROWS)

    def _draw_caption(self, surface: Surface, style: Style, band: Rect, caption: str) -> None:
        full_size, rows = self._caption_shape(band, style, caption)
        margin = style.px(_CAPTION_MARGIN)
        left = band.x + margin
        room = band.width - 2 * margin
        text = caption_shown(caption, self.view.casts)

        # Smaller text has more rows in the same height.
        for share in _CAPTION_SHRINKING:
            size = full_size * share
            if len(style.wrap(text, room, size)) <= rows * full_size / size:
                break
        else:
            size = full_size / 2
        rows_that_fit = int(rows * full_size / size)

        surface.fill(style.theme.panel, band)
        top = band.y
        if self._title:
            middle = top + style.px(full_size * (_CAPTION_PADDING + _ROW_HEIGHT / 2))
            style.text(surface, self._title, (left, middle), style.theme.accent, full_size, "bold", room=room)
            top += style.px(full_size * _ROW_HEIGHT)
        for row, line in enumerate(style.wrap(text, room, size)[:rows_that_fit]):
            middle = top + style.px(full_size * _CAPTION_PADDING + size * _ROW_HEIGHT * (row + 0.5))
            style.text(surface, line, (left, middle), size=size, room=room)
