"""The frames of a recording, drawn one at a time."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, repeat

from pygame import Surface

from sandbox.record.shooting import RecordingOptions, RunningShot, ShotSetup
from sandbox.record.shots import ShotList

HOLD = 0.7
FADE = 0.24
_FADE_STEPS = 3
"""Each step of a fade changes most of a GIF's pixels, and so costs as much as half a second of motion."""


class Film:
    def __init__(
        self, shot_list: ShotList, options: RecordingOptions, rate: float, loops: bool = False
    ) -> None:
        """`rate` is the recording's frames per second, and `loops` is true for a GIF.

        A looping film fades into its first frame unless its ends already match. If it ends at rest, it
        holds its last frame before the fade. Otherwise the fade is within its length, so no one freezes in mid-stride.
        """
        self.shot_list = shot_list
        self.options = options
        self.rate = rate
        self._moving = max(round(shot_list.seconds / options.speed * rate), 1)
        self._step = shot_list.seconds / self._moving if shot_list.seamless else options.speed / rate
        fades = loops and not shot_list.seamless
        self._held = round((HOLD + FADE) * rate) if fades and shot_list.holds else 0
        self._faded = min(round(FADE * rate), max(self._held, self._moving // 12)) if fades else 0
        self.blow_ups: dict[str, None] = {}

    @cached_property
    def _setups(self) -> list[ShotSetup]:
        return [
            ShotSetup(shot, self.options, self.shot_list.seamless, simple=True)
            for shot in self.shot_list.shots
        ]

    @property
    def compares_in_vain(self) -> bool:
        """Whether the lanes' settings change no motion. In a lesson that may be the point."""
        return any(setup.dry_run.compares_in_vain and not setup.shot.step for setup in self._setups)

    def __len__(self) -> int:
        return self._moving + self._held

    def frames(self) -> Iterator[Surface]:
        """Yield every frame. Most share one surface, so use each before asking for the next."""
        surface = first = Surface(self.options.size, depth=32)
        fade_start = len(self) - self._faded
        for number, running in enumerate(chain(self._moments(), repeat(None, self._held))):
            if running:
                running.draw(surface)
            if number == 0 and self._faded:
                first = surface.copy()
            if number < fade_start:
                yield surface
            else:
                step = math.ceil((number + 1 - fade_start) / self._faded * _FADE_STEPS)
                first.set_alpha(round(255 * step / _FADE_STEPS))
                blend = surface.copy()
                blend.blit(first)
                yield blend

    def samples(self, count: int, within: float) -> Iterator[Surface]:
        """Yield about `count` frames, spread over the first `within` seconds."""
        surface = Surface(self.options.size, depth=32)
        span = min(self._moving, round(within * self.rate))
        for number, running in zip(range(span), self._moments(), strict=False):
            if running and number % max(span // count, 1) == 0:
                running.draw(surface)
                yield surface

    def _moments(self) -> Iterator[RunningShot | None]:
        """For each frame, yield the running shot at that frame's time, or None if the last frame is repeated."""
        number = 0
        passed = 0.0
        for setup in self._setups:
            shot = setup.shot
            running = RunningShot(setup, self.blow_ups)
            shown = None
            while number < self._moving and (
                number * self._step < passed + shot.seconds - 1e-9 or setup is self._setups[-1]
            ):
                elapsed = max(number * self._step - passed, 0.0) * shot.source.scene.slow_motion
                time = min(shot.start + elapsed, shot.end)
                running.go_to(time)
                yield None if time == shown else running
                number += 1
                shown = time
            passed += shot.seconds
