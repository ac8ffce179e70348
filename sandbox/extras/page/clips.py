"""Runs each combination of a step's controls, and records what the page shows in each frame.

The stage and the diagrams go into one video, in which the combinations' clips follow one another. All else is HTML.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import chain, starmap
from typing import NamedTuple

from pygame import Rect, Surface

from sandbox.extras.page import markup
from sandbox.extras.page.effect import effect_of
from sandbox.extras.page.painting import TEXT_SIZE, WIDTH, Painter
from sandbox.extras.page.plans import StepPlan
from sandbox.extras.page.plots import PlotLog, time_axis
from sandbox.extras.page.printing import PAPER
from sandbox.extras.page.video import video_of
from sandbox.record.shooting import RecordingOptions, RunningShot, ShotSetup
from sandbox.view.camera import Framing
from sandbox.view.cast import Cast
from sandbox.view.instants import caption_shown, times_shown
from sandbox.view.panels import Panel
from sandbox.view.style import theme_named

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
    panes: list[Rect]
    """The places of the stage and of each diagram in the video's frames."""
    video: bytes
    """It is empty if nothing is painted, or if the step has only one frame."""
    stills: list[bytes]
    """Each pane where the step rests with its default controls."""
    stills_on_paper: list[bytes]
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
    kinds = [() if plan.is_card else _plots_of(each) for each in setups]
    for setup, own in zip(setups, framings, strict=True):
        alike = (each for each in framings if (each.view, each.metre) == (own.view, own.metre))
        setup.framing = reduce(Framing.including, alike)
        setup.view = replace(setup.view, plots=(), lecture=False, text_size=TEXT_SIZE / options.style.scale)
    return list(zip(setups, kinds, strict=True))


def _plots_of(setup: ShotSetup) -> tuple[str, ...]:
    """Return a shot's plots. A recording may drop its default plot for want of room, but a page always has room."""
    scene = setup.shot.source.scene
    if scene.plots is None and not scene.step:
        return setup.dry_run.plots(setup.view.focus)
    return setup.view.plots


class Filming:
    """Films one step of a lesson."""

    def __init__(self, plan: StepPlan, theme: str, count_frame: Callable[[], object]) -> None:
        self._plan = plan
        self._setups = setups_of(plan, theme)
        self._effect = effect_of(plan, [setup.dry_run for setup, _ in self._setups])
        self._count_frame = count_frame
        self._theme = theme_named(theme)
        self._clips: list[Clip] = []
        self._logs: list[list[PlotLog]] = []
        self._panels: dict[int, dict[str, None]] = {}
        self._stills: list[bytes] = []
        self._own_setup = self._setups[plan.own][0]
        self._painter = Painter(self._own_setup, plan.is_card)

    def run(self, loss: int) -> FilmedStep:
        frames = chain.from_iterable(starmap(self._frames, self._setups))
        video = b""
        if self._painter.panes and self._plan.frame_count > 1:
            video = video_of(frames, self._painter.surface.size, self._plan.rate, loss)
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
            panes=self._painter.panes,
            video=video,
            stills=self._stills,
            stills_on_paper=self._stills_on_paper(),
        )

    def _frames(self, setup: ShotSetup, kinds: tuple[str, ...]) -> Iterator[Surface | None]:
        """Record one combination's clip, and yield its frames. None repeats the frame before."""
        running = RunningShot(setup, {})
        times = self._plan.times_in(setup.shot)
        first = sum(len(each.times) + _HELD_FRAMES for each in self._clips)
        rest = max(bisect_right(times, self._effect.time) - 1, 0)
        self._clips.append(Clip(first, [round(each, 6) for each in times], rest))
        axis = time_axis(self._plan.shots)
        casts = running.picture.view.casts
        logs = [PlotLog(kind, casts, axis, self._theme) for kind in kinds or self._effect.plots]
        self._logs.append(logs)

        shown = None
        for frame, time in enumerate(times):
            running.go_to(time)
            for log in logs:
                log.collect(time, is_last=frame == len(times) - 1)
            if running.moment == shown:
                yield None
            else:
                shown = running.moment
                panels = self._painter.panels_of(running.picture)
                self._painter.paint(setup, running, panels)
                self._record_text(frame, casts, panels)
                yield self._painter.surface
            if frame == rest and setup is self._own_setup:
                self._stills = self._painter.stills()
            self._count_frame()
        yield from [None] * _HELD_FRAMES

    def _record_text(self, frame: int, casts: Sequence[Cast], panels: Sequence[Panel]) -> None:
        clip = self._clips[-1]
        caption = caption_shown(self._plan.shots[0].caption, casts)
        clip.show(frame, "caption", markup.part("text", caption))
        for index, panel in enumerate(filter(markup.is_text, panels)):
            for number, html in enumerate(markup.parts_of(panel, self._theme)):
                name = f"panel{index}-{number}"
                self._panels.setdefault(index, {})[name] = None
                clip.show(frame, name, html)
        for index, log in enumerate(self._logs[-1]):
            clip.show(frame, f"readouts{index}", markup.part("readouts", log.readouts(times_shown(casts))))

    def _stills_on_paper(self) -> list[bytes]:
        if self._own_setup.options.theme == PAPER or not self._stills:
            return []
        setup = copy(self._own_setup)
        setup.options = replace(setup.options, theme=PAPER)
        running = RunningShot(setup, {})
        rest = self._clips[self._plan.own].rest
        for time in self._plan.times_in(setup.shot)[: rest + 1]:  # the view eases from frame to frame
            running.go_to(time)
        self._painter.paint(setup, running, self._painter.panels_of(running.picture))
        return self._painter.stills()
