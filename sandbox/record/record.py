"""Writes a film's frames as a GIF, an MP4 or a PNG."""

import math
from collections.abc import Callable, Iterator
from dataclasses import astuple
from pathlib import Path

import pygame
from PIL import Image
from pygame import Surface

from sandbox.files.errors import BadInput
from sandbox.files.limits import MAX_SECONDS
from sandbox.files.writing import writing
from sandbox.record import gif, mp4
from sandbox.record.film import Film
from sandbox.record.shooting import RecordingOptions
from sandbox.record.shots import ShotList
from sandbox.view.figures.door import DOOR_COLOURS
from sandbox.view.style import RGB, WHITE, mix

FRAME_RATES = {".gif": float(gif.MAX_FRAME_RATE), ".mp4": 60.0, ".png": 1.0}
LARGEST_GIF = 3840, 2160


def kind_of(path: Path) -> str:
    if path.suffix.lower() not in FRAME_RATES:
        raise BadInput(f"{path}: a recording's name must end in .gif, .mp4 or .png")
    if path.suffix.lower() == ".mp4":
        mp4.find_ffmpeg()
    return path.suffix.lower()


def film_for(path: Path, shot_list: ShotList, options: RecordingOptions, rate: float | None = None) -> Film:
    kind = kind_of(path)
    if kind == ".gif" and rate and rate > gif.MAX_FRAME_RATE:
        raise BadInput(f"a GIF can show at most {gif.MAX_FRAME_RATE} frames a second; an MP4 can show more")
    if kind == ".gif" and math.prod(options.size) > math.prod(LARGEST_GIF):
        raise BadInput(
            "a GIF's size is limited to the area of {}x{}; an MP4 or a PNG can be larger".format(*LARGEST_GIF)
        )
    if shot_list.seconds / options.speed > MAX_SECONDS:
        raise BadInput(
            f"a recording of {shot_list.seconds / options.speed:,.0f} s is over the limit of {MAX_SECONDS:,} s"
        )
    return Film(
        shot_list, options, rate or _default_rate(kind, shot_list, options.speed), loops=kind == ".gif"
    )


def _default_rate(kind: str, shot_list: ShotList, speed: float) -> float:
    """Return the file's usual frame rate, or else the next lower one that shows a 60 FPS lane's frames evenly.

    A per-frame model's motion depends on its lane's rate, so there the file's rate has to give way.
    """
    usual = FRAME_RATES[kind]
    specs = shot_list.specs
    rates = [spec.rate.value for spec in specs]
    suits = 60 in rates and all(
        not isinstance(each, str) and (each in (30, 60) or each >= 120) for each in rates
    )
    if kind != ".gif" or not suits or any(spec.scene.step for spec in specs):
        return usual
    frames = 60 * speed
    return frames / math.ceil(frames / usual) if frames > usual else frames * (usual // frames)


def juddering(film: Film) -> list[str]:
    """Return the chosen lane rates that will judder, as they neither divide the film's rate nor are a multiple.

    A lane with four or more frames to each picture is never out by enough to see.
    """
    rates = {spec.rate.value for spec in film.shot_list.specs if spec.rate_is_chosen and not spec.scene.step}
    frames = film.rate / film.options.speed
    ratios = {rate: max(rate / frames, frames / rate) for rate in rates if not isinstance(rate, str)}
    return [
        f"{rate:g}"
        for rate in sorted(ratios)
        if rate < 4 * frames and abs(math.remainder(ratios[rate], 1)) > 1e-9
    ]


def record(
    film: Film, path: Path, progress: Callable[[int], None] = lambda done: None, overwrite: bool = True
) -> None:
    def frames() -> Iterator[Surface]:
        for done, frame in enumerate(film.frames(), 1):
            yield frame
            progress(done)

    kind = kind_of(path)
    size = film.options.size
    with writing(path, overwrite) as temporary:
        if kind == ".mp4":
            mp4.write_mp4(temporary, frames(), size, film.rate)
        elif kind == ".png":
            Image.frombytes("RGB", size, pygame.image.tobytes(next(frames()), "RGB")).save(temporary, "PNG")
        else:
            with temporary.open("wb") as output:
                gif.write_gif(output, frames(), size, film.rate, palette_for(film))


def palette_for(film: Film) -> gif.Palette:
    """Return a GIF's palette. It always has the theme's and the doors' colours, which the samples may miss."""
    theme = film.options.style.theme
    flat: list[RGB] = [*astuple(theme)[:-1], *theme.lanes, *DOOR_COLOURS, WHITE]
    late = (theme.emergency, theme.braking_hard)
    blends = [mix(theme.ground, colour, share) for colour in late for share in (0.33, 0.66, 0.8)]
    return gif.Palette(film.samples(8, within=20), flat + blends)
