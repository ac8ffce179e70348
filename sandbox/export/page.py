"""Lessons as one web page that needs nothing else: clips, with captions, code and formulas as text."""

import base64
import io
import math
import tempfile
from collections.abc import Callable, Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import oslex
import pygame
from PIL import Image
from pygame import Surface

from sandbox.bundled import ASSETS
from sandbox.export.mp4 import write_mp4
from sandbox.export.shooting import RecordingOptions, RunningShot, ShotSetup
from sandbox.export.shots import Shot, choose_shots, lesson_shots
from sandbox.lanes import captions, formulas
from sandbox.lanes.specs import LaneSpec
from sandbox.scene.load import Source
from sandbox.view.formula import Formula
from sandbox.view.listings.listing import Listing
from sandbox.view.style import hex_code, theme_named

SIZE, RATE, LOSS = (960, 540), 30, 25
LONGEST_CLIP, LONGEST_TRY = 60.0, 8.0
_FRAMES_TO_A_MOMENT = 3


class PageStep(NamedTuple):
    """One step of a lesson, as the page shows it at the step's pause. `clip` and `picture` are in base 64."""

    caption: str
    clip: str
    picture: str
    formulas: list[list[str]]
    listings: list[Listing]
    moments: list[Any]
    """Each entry holds a time in the clip, the caption from then on, and each listing's lit rows and fields."""
    command: str
    """The command that opens the lesson, if the reader should try this step in the window."""


def shots_of(source: Source, lanes_of: Callable[[Source], Sequence[LaneSpec]]) -> list[Shot]:
    shots = lesson_shots(source, lanes_of) or choose_shots(source, lanes_of, 0.0, None).shots
    longest = [LONGEST_TRY if step.until is None else LONGEST_CLIP for step in source.scene.step] or [
        LONGEST_CLIP
    ]
    return [
        shot._replace(end=min(shot.end, shot.start + seconds * shot.source.scene.slow_motion))
        for shot, seconds in zip(shots, longest, strict=True)
    ]


def frames_in(shot: Shot) -> int:
    return math.ceil(shot.seconds * RATE - 1e-6) + 1


def film_step(shot: Shot, theme: str, count_frame: Callable[[], object]) -> PageStep:
    running = RunningShot(
        ShotSetup(shot._replace(caption=""), RecordingOptions(SIZE, theme=theme, view={"text_size": 1.15})),
        {},
    )
    surface, moments = Surface(SIZE), list[Any]()

    def frames() -> Iterator[Surface]:
        for number in range(count := frames_in(shot)):
            running.go_to(min(shot.start + number / RATE * shot.source.scene.slow_motion, shot.end))
            panels = running.picture.panels(brief=False)
            running.draw(surface, [each for each in panels if not isinstance(each, Listing | Formula)])
            if number % _FRAMES_TO_A_MOMENT == 0 or number == count - 1:
                states = [(each.lit_rows, each.fields_text) for each in panels if isinstance(each, Listing)]
                moment = [captions.fill(shot.caption, running.picture.lanes), states]
                moments.extend(
                    [[round(number / RATE, 3), *moment]] * (not moments or moment != moments[-1][1:])
                )
            count_frame()
            yield surface

    with tempfile.TemporaryDirectory() as folder:
        write_mp4(path := Path(folder, "clip.mp4"), frames(), SIZE, RATE, LOSS)
        clip = path.read_bytes()
    Image.frombytes("RGB", SIZE, pygame.image.tobytes(surface, "RGB")).save(picture := io.BytesIO(), "WEBP")
    panels = running.picture.panels(brief=False)
    is_to_try = any(step.until is None and step.caption == shot.caption for step in shot.source.scene.step)
    lines = [line for each in panels if isinstance(each, Formula) for line in each.lines]
    return PageStep(
        moments[-1][1],
        _base64(clip),
        _base64(picture.getvalue()),
        [list(map(formulas.mathml, formulas.sides(line))) for line in lines],
        [each for each in panels if isinstance(each, Listing)],
        moments,
        f"sandbox teach {oslex.quote(Path(shot.source.name).name)}" if is_to_try else "",
    )


def page(title: str, lessons: Sequence[tuple[str, list[PageStep]]], theme: str) -> str:
    template = jinja2.Template((ASSETS / "page.html").read_text(encoding="utf-8"), autoescape=True)
    colours = {name: hex_code(colour) for name, colour in vars(theme_named(theme)).items() if name != "lanes"}
    chapters = [{"title": name, "steps": steps} for name, steps in lessons]
    # The font is embedded because few systems have one for maths.
    needs_font = any(step.formulas for _, steps in lessons for step in steps)
    font = _base64((files("ziamath.fonts") / "STIXTwoMath-Regular.ttf").read_bytes()) if needs_font else ""
    return str(template.render(title=title, lessons=chapters, colours=colours, size=SIZE, math_font=font))


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
