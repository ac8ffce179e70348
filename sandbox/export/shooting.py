"""Sets up one shot of a recording, runs its lanes and draws its frames."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

from pygame import Rect, Surface

from sandbox.export import looks
from sandbox.export.shots import Shot
from sandbox.files.errors import BadInput
from sandbox.lanes.lane import Lane
from sandbox.motion.geometry import clamp
from sandbox.view.camera import SMALLEST_AREA, Framing, Rig, frame_scenes
from sandbox.view.panels import Panel
from sandbox.view.picture import Picture, ViewOptions
from sandbox.view.style import Style, theme_named

_CAMERA_RUN_UP = 2.0


@dataclass(frozen=True)
class RecordingOptions:
    size: tuple[int, int] = (960, 540)
    speed: float = 1.0
    theme: str = "dark"
    caption: str = ""
    view: dict[str, Any] = field(default_factory=dict)
    """These view options replace the scene's own."""
    framing: Framing | None = None
    """A fixed camera, in place of one that fits the scene."""

    @property
    def style(self) -> Style:
        share = min(self.size[0] / 960, self.size[1] / 540)
        least = 1 if share >= 2 / 3 else 0.85  # below 1, a decimal point is hard to see
        return Style(theme_named(self.theme), clamp(share, least, 8))


class ShotSetup:
    """A shot's view options and camera framing, which are chosen once, before it runs."""

    def __init__(self, shot: Shot, options: RecordingOptions, seamless: bool = False) -> None:
        self.shot, self.options, scene = shot, options, shot.source.scene
        self.framing = options.framing or frame_scenes(
            (each.scene for each in shot.specs), looks.visited(shot)
        )
        view = replace(
            ViewOptions.of(scene, len(shot.specs)), lap=shot.end - shot.start if seamless else math.inf
        )
        if scene.plots is None and not scene.step and "plots" not in options.view:
            view = replace(view, plots=looks.telling_plots(shot))
        self.view = replace(view, **options.view)
        chosen = "camera" in scene.model_fields_set or "follow" in options.view or options.framing
        may_follow = not (chosen or scene.step or self.view.overlay) and len(scene.walker) == 1
        if may_follow and shot.end > shot.start and self._too_small():
            self.view = replace(self.view, follow=True)

    def _too_small(self) -> bool:
        style, area = self.options.style, Rect((0, 0), self.options.size)
        picture = Picture([Lane(spec, measured=False) for spec in self.shot.specs], self.view)
        fitted, following = (
            picture.view.scale_in(picture.layout(area, style, [], each).stage, style, each)
            for each in (self.framing, Framing((0, 0), *SMALLEST_AREA))
        )
        return fitted < min(looks.LEAST_SCALE, following / looks.WORTH_FOLLOWING)


class RunningShot:
    def __init__(self, setup: ShotSetup, blow_ups: dict[str, None]) -> None:
        """A model that blows up is recorded like any other, and its message is added to `blow_ups`."""
        shot, view = setup.shot, setup.view
        self._setup, self._style, self._blow_ups = setup, setup.options.style, blow_ups
        self.caption = setup.options.caption or shot.caption
        watched = (view.focus or "") if view.follow else None
        self.picture = Picture([Lane(replace(spec, watched=watched)) for spec in shot.specs], view)
        self._now = max(shot.start - _CAMERA_RUN_UP, 0.0)
        self._advance_lanes(self._now)
        self._rig = Rig(self.picture.subject(setup.framing))
        while self._now < shot.start:
            self.go_to(min(self._now + 0.02, shot.start))

    def go_to(self, time: float) -> None:
        self._advance_lanes(time)
        self._rig.subject = self.picture.subject(self._setup.framing)
        self._rig.advance(max(time - self._now, 0.0))
        self._now = time

    def draw(self, surface: Surface, panels: list[Panel] | None = None) -> None:
        shot, area = self._setup.shot, surface.get_rect()
        span = (
            (shot.start, shot.end) if shot.end > shot.start else (0.0, shot.end if shot.caption else math.inf)
        )
        self.picture.draw(surface, self._style, area, self._rig, self._now, self.caption, None, span, panels)

    def _advance_lanes(self, time: float) -> None:
        for lane in self.picture.lanes:
            lane.advance_to(time)
            for failure in lane.world.failures:
                text = failure.text(lane.rates.at(failure.time).label)
                if not failure.blew_up:
                    raise BadInput(text)
                self._blow_ups[text] = None
