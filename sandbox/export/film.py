"""The pictures of a recording, drawn one at a time."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from pygame import Surface

from sandbox.export.shots import Shot, ShotList
from sandbox.lanes.lane import Lane
from sandbox.motion.geometry import clamp, smoothstep
from sandbox.scene.errors import BadInput
from sandbox.view.camera import Framing, Rig, frame_scenes
from sandbox.view.picture import Picture, ViewOptions
from sandbox.view.style import Style, theme_named

HOLD, FADE = 0.6, 0.3
_CAMERA_RUN_UP = 2.0


@dataclass(frozen=True)
class Options:
    size: tuple[int, int] = (960, 540)
    speed: float = 1.0
    theme: str = "dark"
    caption: str = ""
    view: dict[str, Any] = field(default_factory=dict)
    """What differs from the scene's own view."""
    framing: Framing | None = None
    """A fixed camera, in place of one that fits the scene."""


class Film:
    def __init__(self, shot_list: ShotList, options: Options, rate: float) -> None:
        """`rate` is pictures a second."""
        self.shot_list, self.options, self.rate = shot_list, options, rate
        self._moving = max(round(shot_list.seconds / options.speed * rate), 1)
        self._step = shot_list.seconds / self._moving if shot_list.seamless else options.speed / rate
        self._held, self._faded = (round(HOLD * rate), round(FADE * rate)) if shot_list.fades else (0, 0)
        self.blow_ups: dict[str, None] = {}
        """The messages of models that blew up. Such a model is part of the picture."""
        width, height = options.size
        self.style = Style(theme_named(options.theme), clamp(min(width / 960, height / 540), 0.85, 8))

    def __len__(self) -> int:
        return self._moving + self._held + self._faded

    def pictures(self) -> Iterator[Surface]:
        """Each is drawn over the one before, so use it before asking for the next."""
        surface = first = Surface(self.options.size, depth=32)
        for number, draw in enumerate(self._moments()):
            draw(surface)
            if number == 0 and self.shot_list.fades:
                first = surface.copy()
            yield surface
        last = surface.copy() if self.shot_list.fades else surface
        for _ in range(self._held):
            yield surface
        for number in range(1, self._faded + 1):
            first.set_alpha(round(255 * smoothstep(number / (self._faded + 1))))
            surface.blits([(last, (0, 0)), (first, (0, 0))])
            yield surface

    def samples(self, count: int, within: float) -> Iterator[Surface]:
        """Some pictures, spread over the first seconds."""
        surface = Surface(self.options.size, depth=32)
        span = min(self._moving, round(within * self.rate))
        for number, draw in zip(range(span), self._moments(), strict=False):
            if number % max(span // count, 1) == 0:
                draw(surface)
                yield surface

    def _moments(self) -> Iterator[Callable[[Surface], None]]:
        number, passed = 0, 0.0
        for shot in self.shot_list.shots:
            take = _Take(shot, self.options, self.style, self.blow_ups)
            length = shot.end - shot.start
            while number < self._moving and (
                number * self._step < passed + length - 1e-9 or shot is self.shot_list.shots[-1]
            ):
                take.go_to(shot.start + max(number * self._step - passed, 0.0))
                yield take.draw
                number += 1
            passed += length


class _Take:
    """One shot, running."""

    def __init__(self, shot: Shot, options: Options, style: Style, blow_ups: dict[str, None]) -> None:
        self._blow_ups = blow_ups
        self._style, self._caption = style, options.caption or shot.caption
        self._end = shot.end if shot.end > shot.start else math.inf
        view = replace(ViewOptions.of(shot.source.scene, len(shot.specs)), **options.view)
        self._lanes = [
            Lane(replace(spec, watched=(view.focus or "") if view.follow else None)) for spec in shot.specs
        ]
        self._picture = Picture(self._lanes, view)
        visited = [cue.to for cue in shot.specs[0].played if cue.to]
        self._whole = options.framing or frame_scenes((spec.scene for spec in shot.specs), visited)
        self._now = max(shot.start - _CAMERA_RUN_UP, 0.0)
        self._advance_lanes(self._now)
        self._rig = Rig(self._picture.subject(self._whole))
        while self._now < shot.start:
            self.go_to(min(self._now + 0.02, shot.start))

    def go_to(self, time: float) -> None:
        self._advance_lanes(time)
        self._rig.subject = self._picture.subject(self._whole)
        self._rig.advance(max(time - self._now, 0.0))
        self._now = time

    def draw(self, surface: Surface) -> None:
        surface.fill(self._style.theme.window)
        self._picture.draw(
            surface,
            self._style,
            surface.get_rect(),
            self._rig,
            self._now,
            self._caption,
            end=self._end,
        )

    def _advance_lanes(self, time: float) -> None:
        for lane in self._lanes:
            lane.advance_to(time)
            for failure in lane.world.failures:
                text = failure.text(lane.rates.at(failure.time).label)
                if not failure.blew_up:
                    raise BadInput(text)
                self._blow_ups[text] = None
