"""Sets up one shot of a recording, runs its lanes and draws its frames."""

import math
import re
from dataclasses import dataclass, field, replace
from typing import Any

from pygame import Rect, Surface

from sandbox.files.errors import BadInput
from sandbox.lanes.lane import Lane, side_by_side
from sandbox.lanes.specs import LaneSpec
from sandbox.motion.geometry import clamp
from sandbox.record import looks
from sandbox.record.shots import Shot
from sandbox.scene.model import CAMERA
from sandbox.view.camera import FOLLOWED_HEIGHT, SMALLEST_AREA, Framing, Rig
from sandbox.view.cast import Cast
from sandbox.view.charts.fixed_plots import FixedPlots
from sandbox.view.options import ViewOptions
from sandbox.view.panels import Panel
from sandbox.view.picture import Picture
from sandbox.view.style import Style, theme_named

_CAMERA_RUN_UP = 2.0
_LARGE_ENOUGH = 36
"""At this many pixels to a metre, a gait can be read in a GIF, and larger figures gain nothing."""
_WORTH_OF_A_PLOT = 1.45
"""A default plot is left out if the figures would be this many times larger without it."""
_WORTH_OF_A_LONE_PLOT = 1.1
"""The same for one lane, whose plot has no difference to show."""
_WORTH_OF_STILLNESS = 1.6
"""The view follows the walker if that makes him this many times larger.

A still view shows the whole route, and makes a smaller file.
"""
_WORTH_OF_ONE_ORIGIN = 2.0
"""The same where the lanes' walkers differ. Views that follow them scroll apart, and hide who is ahead."""


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,5})\s*[xX×х*]\s*(\d{1,5})\s*", text)
    if not match or not (160 <= int(match[1]) <= 7680 and 90 <= int(match[2]) <= 4320):
        raise BadInput(f"a size is WIDTHxHEIGHT, from 160x90 to 7680x4320, not '{text}'")
    return int(match[1]), int(match[2])


@dataclass(frozen=True)
class RecordingOptions:
    size: tuple[int, int] = (960, 540)
    speed: float = 1.0
    theme: str = "dark"
    caption: str = ""
    view: dict[str, Any] = field(default_factory=dict)
    """View options that replace the scene's own."""
    framing: Framing | None = None
    """A fixed camera, in place of one that fits the scene."""

    @property
    def style(self) -> Style:
        share = min(self.size[0] / 960, self.size[1] / 540)
        least = 1 if math.prod(self.size) >= 640 * 360 else 0.85  # below 1, a decimal point is hard to see
        return Style(theme_named(self.theme), clamp(share, least, 8))


class ShotSetup:
    """A shot's view options and camera framing, which are chosen once, before it runs."""

    def __init__(
        self,
        shot: Shot,
        options: RecordingOptions,
        seamless: bool = False,
        simple: bool = False,
        dry_run: looks.DryRun | None = None,
    ) -> None:
        """With `simple`, each lane has one label and at most one number. A given `dry_run` is reused."""
        self.shot = shot
        self.options = options
        self.dry_run = dry_run or looks.DryRun(shot)
        scene = shot.source.scene
        simple = simple and (
            len(shot.specs) > 1 or not scene.step
        )  # a lesson's only lane keeps every readout

        view = replace(ViewOptions.of(scene, shot.plots_drift and len(shot.specs) > 1), **options.view)
        if seamless:
            view = replace(view, lap=shot.end - shot.start)
        if not options.caption:  # a caption of one's own replaces all of a step's words
            view = replace(view, step=shot.step)
        if not scene.step:
            focus = options.view.get("focus") or self.dry_run.focus
            view = replace(view, focus=focus, lag=self.dry_run.lag(focus))
        if simple:
            view = self._with_one_readout(view)
        self._is_snug = simple and not view.overlay
        self.framing = options.framing or self.dry_run.framing(self._is_snug)

        if self._is_foreseen and len(shot.specs) > 1 and self.dry_run.focus == view.focus == CAMERA:
            view = replace(view, camera_band=self.dry_run.camera_band())
        self._ignores_camera = self._is_not_about_its_camera(view)
        choices = [
            replace(view, plots=plots, follow=follow)
            for follow in self._camera_choices(view)
            for plots in self._plot_choices(view, simple)
        ]
        self.view = choices[0]
        if len(choices) > 1:  # judging a look typesets its formulas, which is slow
            self.view = max(choices, key=self._merit)
        if self._ignores_camera:
            self.view = replace(self.view, hide=(*self.view.hide, CAMERA))

        # Where the whole run is known, the view pans only as far as it must, since a moving ground makes a GIF larger.
        if self.view.follow and self._is_foreseen and not (scene.has_camera or scene.step):
            self.view = replace(self.view, limits=self.framing.bounds)

    @property
    def _is_foreseen(self) -> bool:
        """Whether `framing` is fitted to all the motion that the shot will show."""
        return self._is_snug and self.dry_run.is_whole

    def _with_one_readout(self, view: ViewOptions) -> ViewOptions:
        """Return the view with only the most telling readout, and with the frame rate only if it matters."""
        scene = self.shot.source.scene
        telling = self.dry_run.readouts(view.focus, view.overlay and len(self.shot.specs) > 1)
        allowed = [kind for kind in telling if kind not in (*scene.hide, *view.hide)]
        readout = next(iter(allowed), "")
        if scene.step and "drift" in allowed:
            readout = "drift"
        hide = list(view.hide)
        if not self.dry_run.rate_matters():
            hide.append("rate")
        if readout != "drift":
            hide.append("drift")
        return replace(view, readout=readout, hide=tuple(hide))

    def _is_not_about_its_camera(self, view: ViewOptions) -> bool:
        """Whether the scene has a [camera], but its lanes compare something else, which may suit a still view."""
        scene = self.shot.source.scene
        compares = len(self.shot.specs) > 1 and view.focus != CAMERA and not scene.step
        return scene.has_camera and compares and self._is_foreseen and "follow" not in self.options.view

    def _camera_choices(self, view: ViewOptions) -> list[bool]:
        """Return the values of `follow` to choose from."""
        scene = self.shot.source.scene
        is_chosen = "camera" in scene.model_fields_set and not self._ignores_camera
        is_chosen = is_chosen or "follow" in self.options.view or bool(self.options.framing or scene.zoom)
        is_a_still = self.shot.end <= self.shot.start
        if is_chosen or is_a_still or scene.step or view.overlay or len(scene.walker) != 1:
            return [view.follow]
        return [False, True]

    def _plot_choices(self, view: ViewOptions, simple: bool) -> list[tuple[str, ...]]:
        scene = self.shot.source.scene
        if scene.plots is not None or "plots" in self.options.view or (scene.step and not simple):
            return [view.plots]
        run = self.dry_run
        if self.shot.answer:  # a question often stands still, and would have no plot until its answer
            run = looks.DryRun(self.shot.answer)
        return list(dict.fromkeys([run.plots(view.focus), ()]))

    @property
    def specs(self) -> list[LaneSpec]:
        watched = (self.view.focus or "") if self.view.follow else None
        return [replace(spec, watched=watched) for spec in self.shot.specs]

    def picture_of(self, lanes: list[Lane]) -> Picture:
        """Return the picture of lanes that run `specs`. A clip's plots have fixed axes."""
        picture = Picture(lanes, self.view)
        view = self.view
        dry_lanes = self.dry_run.lanes
        # A dry run moves no feet, so it can't plot their animation.
        if view.readout is not None and self.dry_run.is_whole and "animation" not in view.plots:
            casts = [Cast(lane, index, view) for index, lane in enumerate(dry_lanes)]
            span = self.shot.start, self.shot.end
            picture.fixed_plots = FixedPlots(view.plots, casts, span, loops=view.lap < math.inf)
        return picture

    def subject(self, picture: Picture) -> Framing:
        """Return the framing of the overview. It is fixed, unless the motion has gone beyond that of the dry run."""
        shows_camera = picture.cast.lane.world.camera and not self._ignores_camera
        if self.options.framing or (self._is_foreseen and not shows_camera):
            return self.framing
        return picture.subject(self.framing)

    def _merit(self, view: ViewOptions) -> float:
        """Return how well a look serves the reader. Large figures, a plot and a still camera each count."""
        picture = Picture(self.dry_run.lanes, view)
        area = Rect((0, 0), self.options.size)
        style = picture.style_in(area, self.options.style)
        area = picture.below_caption(area, style, self.options.caption or self.shot.caption)
        framing = self.framing
        if view.follow:
            width, height = (side * framing.metre for side in (SMALLEST_AREA[0], FOLLOWED_HEIGHT))
            close = framing._replace(width=width, height=height).with_room_for(view.lag)
            framing = picture.view.shape(close, through=True)
        layout = picture.layout(area, style, picture.panels(brief=True), framing)
        scale = picture.view.scale_in(layout.stage, style, framing)

        merit = min(scale / style.scale, _LARGE_ENOUGH)
        if layout.plots and len(picture.lanes) > 1:
            merit *= _WORTH_OF_A_PLOT
        elif layout.plots:
            merit *= _WORTH_OF_A_LONE_PLOT
        if not view.follow and self.dry_run.walkers_differ:
            merit *= _WORTH_OF_ONE_ORIGIN
        elif not view.follow:
            merit *= _WORTH_OF_STILLNESS
        return merit


class RunningShot:
    def __init__(self, setup: ShotSetup, blow_ups: dict[str, None]) -> None:
        """A model that blows up is recorded like any other, and its message is added to `blow_ups`."""
        shot = setup.shot
        view = setup.view
        scene = setup.shot.source.scene
        self._setup = setup
        self._style = setup.options.style
        self._blow_ups = blow_ups
        self.caption = setup.options.caption or shot.caption
        texts = [self.caption, *scene.formula, *(mark.label or "" for mark in scene.marks)]
        measured = view.readout in (None, "drift") or "drift" in view.plots or "drift" in "".join(texts)
        self.picture = setup.picture_of([*side_by_side(setup.specs, measured)])
        self._now = max(shot.start - _CAMERA_RUN_UP, 0.0)
        self._advance_lanes(self._now)
        self._rig = Rig(setup.subject(self.picture))
        while self._now < shot.start:
            self.go_to(min(self._now + 0.02, shot.start))

    @property
    def moment(self) -> tuple[list[float], Framing]:
        """Each lane's time, and the view. Until one of them changes, the stage and the panels stay as they are."""
        return [lane.time for lane in self.picture.lanes], self._rig.framing

    def go_to(self, time: float) -> None:
        self._advance_lanes(time)
        self._rig.subject = self._setup.subject(self.picture)
        self._rig.advance(max(time - self._now, 0.0))
        self._now = time

    def draw(self, surface: Surface, panels: list[Panel] | None = None) -> None:
        shot = self._setup.shot
        area = surface.get_rect()
        span = (
            (shot.start, shot.end) if shot.end > shot.start else (0.0, shot.end if shot.caption else math.inf)
        )
        self.picture.draw(surface, self._style, area, self._rig, self._now, self.caption, None, span, panels)
        self._tag_slow_motion(surface)

    def _tag_slow_motion(self, surface: Surface) -> None:
        """Say in a corner of each stage that the recording is slowed, or a reader would take that for the feel."""
        speed = self._setup.options.speed
        cast = self.picture.cast
        is_a_still = self._setup.shot.end <= self._setup.shot.start
        if speed >= 1 or is_a_still or "slow" in cast.hidden:
            return
        style = self.picture.style_in(surface.get_rect(), self._style)
        text = cast.words("{speed}× speed", speed=f"{speed:g}")
        margin = style.px(4)
        tag = Rect(0, 0, style.width(text, 11) + 2 * margin, style.px(17))
        for cell in self.picture.view.cells:
            tag.topright = cell.stage_rect.right - margin, cell.stage_rect.top + margin
            if cell.stage_rect.contains(tag):
                surface.fill(style.theme.panel, tag)
                style.text(surface, text, tag.center, style.theme.text, 11, anchor="center")

    def _advance_lanes(self, time: float) -> None:
        for lane in self.picture.lanes:
            lane.advance_to(time)
            for failure in lane.world.failures:
                text = failure.text(lane.rates.at(failure.time).label)
                if not failure.blew_up:
                    raise BadInput(text)
                self._blow_ups[text] = None
