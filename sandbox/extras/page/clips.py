"""Runs each combination of a step's controls, and records what the page shows in each frame.

The view paints the stage into one video, in which the combinations' clips follow one another. All else is HTML.
"""

import io
from bisect import bisect_right
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import chain, filterfalse, starmap
from typing import NamedTuple

import pygame
from PIL import Image
from pygame import Rect, Surface

from sandbox.extras.page import markup
from sandbox.extras.page.effect import effect_of
from sandbox.extras.page.plans import StepPlan
from sandbox.extras.page.plots import PlotLog, time_axis
from sandbox.extras.page.printing import PAPER
from sandbox.extras.page.video import video_of
from sandbox.record.shooting import RecordingOptions, RunningShot, ShotSetup
from sandbox.view.camera import Framing
from sandbox.view.instants import caption_shown, times_shown
from sandbox.view.layout import PADDING
from sandbox.view.panels import Panel
from sandbox.view.picture import Picture
from sandbox.view.style import Style, theme_named

WIDTH, TEXT_SIZE = 768, 2.25
"""At this text size, the smallest text in a clip is 12 px high on a phone that is 390 px wide."""
_TALLEST_STAGE = 640
_HELD_FRAMES = 15
"""How often a clip's last frame is repeated. A browser's picture runs ahead of its clock, and would show the next clip.
WebKitGTK may also never finish a seek once the video has ended."""


@dataclass
class Clip:
    """The recorded run of one combination of a step's controls. The page's script reads these fields."""

    first: int
    """The number of the clip's first frame in the step's video."""
    times: list[float]
    """The scene time of each frame."""
    rest: int
    """The frame that is shown before and after the clip plays."""
    parts: dict[str, list[tuple[int, str]]] = field(default_factory=dict)
    """For each HTML part of the step, the frames in which it changes, each with the new HTML."""

    def show(self, frame: int, name: str, html: str) -> None:
        changes = self.parts.setdefault(name, [])
        if not changes or changes[-1][1] != html:
            changes.append((frame, html))

    def at_rest(self, name: str) -> str:
        """Return a part's HTML in the frame at which the clip rests."""
        shown = [html for frame, html in self.parts.get(name, []) if frame <= self.rest]
        return "".join(shown[-1:])


class FilmedStep(NamedTuple):
    plan: StepPlan
    clips: list[Clip]
    panels: list[list[str]]
    """The names of each panel's parts."""
    plots: int
    size: tuple[int, int]
    video: bytes
    """It is empty if nothing is painted, or if the picture is the only frame."""
    picture: bytes
    """The frame at which the step rests with its default controls. It is empty if nothing is painted."""
    picture_on_paper: bytes
    """The same in the theme for printing, if the page has another."""

    @property
    def is_live(self) -> bool:
        """Whether any of the step's text changes as it plays."""
        return any(changes[1:] for clip in self.clips for changes in clip.parts.values())


def setups_of(plan: StepPlan, theme: str) -> list[tuple[ShotSetup, tuple[str, ...]]]:
    """Return each shot's setup for painting its stage alone, with the kinds of plot that it would have had.

    The shots share one view, since a change of scale would hide what a control does.
    """
    options = RecordingOptions((WIDTH, WIDTH * 9 // 16), theme=theme)
    setups = [ShotSetup(shot._replace(caption="", step=None), options) for shot in plan.shots]
    framings = [each.framing for each in setups]
    kinds = [() if plan.is_card else each.view.plots for each in setups]
    for setup, own in zip(setups, framings, strict=True):
        alike = (each for each in framings if (each.view, each.metre) == (own.view, own.metre))
        setup.framing = reduce(Framing.including, alike)
        setup.view = replace(setup.view, plots=(), lecture=False, text_size=TEXT_SIZE / options.style.scale)
    return list(zip(setups, kinds, strict=True))


class Filming:
    """Films one step of a lesson."""

    def __init__(self, plan: StepPlan, theme: str, count_frame: Callable[[], object]) -> None:
        self._plan = plan
        self._setups = setups_of(plan, theme)
        self._effect = effect_of(plan)
        self._count_frame = count_frame
        self._style = Style(theme_named(theme), TEXT_SIZE)
        self._clips: list[Clip] = []
        self._logs: list[list[PlotLog]] = []
        self._panels: dict[int, dict[str, None]] = {}
        self._picture = b""
        self._own_setup = self._setups[plan.own][0]
        self._stage, self._painted = self._lay_out(self._own_setup)
        self._surface = Surface(self._stage.unionall(self._painted).size, depth=32)

    def run(self, loss: int) -> FilmedStep:
        frames = chain.from_iterable(starmap(self._frames, self._setups))
        video = b""
        if self._surface.height and self._plan.frame_count > 1:
            video = video_of(frames, self._surface.size, self._plan.rate, loss)
        else:
            for _ in frames:
                pass
        for clip, logs in zip(self._clips, self._logs, strict=True):
            for index, log in enumerate(logs):
                plot = log.plot([each[index] for each in self._logs if each[index:]])
                clip.show(0, f"title{index}", markup.part("text", plot.title))
                clip.show(0, f"plot{index}", markup.part("plot", plot))
        return FilmedStep(
            self._plan,
            self._clips,
            panels=[list(names) for names in self._panels.values()],
            plots=max(map(len, self._logs)),
            size=self._surface.size,
            video=video,
            picture=self._picture,
            picture_on_paper=self._picture_on_paper(),
        )

    def _lay_out(self, setup: ShotSetup) -> tuple[Rect, list[Rect]]:
        """Return the shortest stage that shows the figures at nearly their largest, and the painted panels below it."""
        picture, stage = RunningShot(setup, {}).picture, Rect(0, 0, WIDTH, 0)
        if "stage" not in picture.cast.hidden and not self._plan.is_card:
            lowest = min(112 + 48 * len(picture.lanes) + 112 * len(picture.view.cells), _TALLEST_STAGE)
            heights = range(lowest, min(lowest + 160, _TALLEST_STAGE) + 1, 16)
            framing = setup.subject(picture)
            scales = [
                picture.view.scale_in(Rect(0, 0, WIDTH, each), self._style, framing) for each in heights
            ]
            fitting = (
                each for each, scale in zip(heights, scales, strict=True) if scale >= 0.9 * max(scales)
            )
            stage.height = heights[-1] if setup.view.follow else next(fitting)
        rects = [stage]
        for panel in self._panels_of(picture):
            if not markup.is_text(panel):
                _, height = panel.size(self._style, Rect(0, 0, WIDTH, WIDTH // 2))
                height += self._style.px(PADDING[1])
                rects.append(Rect(rects[-1].bottomleft, (WIDTH, height + height % 2)))
        return stage, rects[1:]

    def _frames(self, setup: ShotSetup, kinds: tuple[str, ...]) -> Iterator[Surface]:
        shot, running = setup.shot, RunningShot(setup, {})
        caption = self._plan.shots[0].caption
        picture, times, before = running.picture, self._plan.times_in(shot), self._clips[-1:]
        first = sum(each.first + len(each.times) + _HELD_FRAMES for each in before)
        rest = max(bisect_right(times, self._effect.time) - 1, 0)
        clip = Clip(first, [round(each, 6) for each in times], rest)
        logs = [
            PlotLog(kind, picture.view.casts, time_axis(self._plan.shots), self._style.theme)
            for kind in kinds or self._effect.plots
        ]
        self._clips.append(clip)
        self._logs.append(logs)
        for frame, time in enumerate(times):
            running.go_to(time)
            panels = self._panels_of(picture)
            self._paint(running, panels, self._style)
            if frame == rest and setup is self._own_setup:
                self._picture = _webp(self._surface)
            clip.show(frame, "caption", markup.part("text", caption_shown(caption, picture.view.casts)))
            for index, panel in enumerate(filter(markup.is_text, panels)):
                for number, html in enumerate(markup.parts_of(panel, self._style.theme)):
                    self._panels.setdefault(index, {})[name := f"panel{index}-{number}"] = None
                    clip.show(frame, name, html)
            for index, log in enumerate(logs):
                log.collect(time, is_last=frame == len(times) - 1)
                readouts = log.readouts(times_shown(picture.view.casts))
                clip.show(frame, f"readouts{index}", markup.part("readouts", readouts))
            self._count_frame()
            yield self._surface
        yield from [self._surface] * _HELD_FRAMES

    def _picture_on_paper(self) -> bytes:
        if self._own_setup.options.theme == PAPER or not self._picture:
            return b""
        setup = copy(self._own_setup)
        setup.options = replace(setup.options, theme=PAPER)
        running = RunningShot(setup, {})
        rest = self._clips[self._plan.own].rest
        for time in self._plan.times_in(setup.shot)[: rest + 1]:  # the view eases from frame to frame
            running.go_to(time)
        self._paint(running, self._panels_of(running.picture), Style(theme_named(PAPER), TEXT_SIZE))
        return _webp(self._surface)

    def _panels_of(self, picture: Picture) -> list[Panel]:
        return [] if self._plan.is_card else picture.panels(brief=False)

    def _paint(self, running: RunningShot, panels: list[Panel], style: Style) -> None:
        if self._stage:
            running.draw(self._surface.subsurface(self._stage), [])
        painted = filterfalse(markup.is_text, panels)
        for panel, rect in zip(painted, self._painted, strict=False):
            self._surface.set_clip(rect)
            self._surface.fill(style.theme.panel)
            panel.draw(self._surface, style, rect.inflate([-style.px(each) for each in PADDING]))
            self._surface.set_clip(None)


def _webp(surface: Surface) -> bytes:
    if not surface.height:
        return b""
    file = io.BytesIO()
    Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB")).save(file, "WEBP", quality=85)
    return file.getvalue()
