"""Puts the filmed steps together as one HTML file, with each lesson's scene file and commands."""

import base64
import gzip
import json
import math
import re
from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import NamedTuple

import oslex
from markupsafe import Markup

from sandbox.extras.page import markup, printing, video
from sandbox.extras.page.clips import FilmedStep
from sandbox.extras.page.plots import time_axis
from sandbox.scene.load import Source
from sandbox.scene.words import LANGUAGE
from sandbox.view.style import theme_named

LARGEST = 15e6
_LEAST_LOSS = 27
_WORST_LOSS = 42
"""The range of x264's rate factor: from sharp, to the point beyond which the labels in a clip can't be read."""
_LOSS_TO_HALVE = 8
"""Adding this to it halves a video's size."""
_SECONDS_THAT_FIT = 340
"""About this many seconds of the sharpest clips fit a page."""


class Chapter(NamedTuple):
    """One lesson, as the web page shows it."""

    source: Source
    steps: list[FilmedStep]
    file_name: str
    """The name under which a reader has the scene file."""
    options: Sequence[str] = ()
    """The command-line options with which the program shows the same as the page."""
    other_files: Sequence[str] = ()
    """The names of the files that the lesson needs, and that the page does not carry."""

    def phrase(self, english: str, /, **fields: object) -> Markup:
        return markup.html_phrase(self.source.scene.words, english, **fields)

    @property
    def language(self) -> str:
        """The code of the language that the page's own phrases have in this lesson."""
        return self.source.scene.words(LANGUAGE)

    def command(self, number: int) -> str:
        """Return the command that opens a step, counted from 1, in the folder that holds the scene file.

        Even a bundled lesson is named by its file, so that the reader's edits show.
        """
        name = re.sub("^-", "./-", self.file_name)
        words = ["teach", name, "--step", str(number)] if self.source.steps else ["play", name]
        return str(oslex.join(["sandbox", *words, *self.options]))

    def recompressed(self, loss: int) -> "Chapter":
        steps = [
            each._replace(video=each.video and video.recompressed(each.video, loss)) for each in self.steps
        ]
        return self._replace(steps=steps)


def file_names(sources: Sequence[Source]) -> list[str]:
    """Return a name for each scene file that a browser saves unchanged, and that no other of them has."""
    names: list[str] = []
    for source in sources:
        if not source.text:  # a level, which the page doesn't carry
            names.append(source.path.name)
            continue
        stem = re.sub(r'[<>:"/\\|?*~\x00-\x1f]|^[. ]', "_", source.path.stem)
        taken = {name.lower() for name in names}
        candidates = [f"{stem}.toml", *(f"{stem}-{number}.toml" for number in range(2, len(names) + 2))]
        names.append(next(name for name in candidates if name.lower() not in taken))
    return names


def loss_for(seconds: float) -> int:
    """Return the videos' rate factor, with which most pages fit at the first try."""
    halvings = math.log2(max(seconds / _SECONDS_THAT_FIT, 1))
    return min(_LEAST_LOSS + round(_LOSS_TO_HALVE * halvings), _WORST_LOSS)


def fitted(render: Callable[[Sequence[Chapter]], str], chapters: Sequence[Chapter], loss: int) -> bytes:
    """Return the page, with its videos compressed harder until it fits or their labels would be lost."""
    content = render(chapters).encode(errors="replace")
    while len(content) > LARGEST and loss < _WORST_LOSS:
        loss = min(loss + 2 + round(_LOSS_TO_HALVE * math.log2(len(content) / LARGEST)), _WORST_LOSS)
        content = render([chapter.recompressed(loss) for chapter in chapters]).encode(errors="replace")
    return content


def page(
    title: str, chapters: Sequence[Chapter], theme: str, language: str | None, repository: str | None
) -> str:
    clips = [clip for chapter in chapters for step in chapter.steps for clip in step.clips]
    parts = [html for clip in clips for changes in clip.parts.values() for _, html in changes]
    math_font = b""
    if any("<math" in html for html in parts):  # the font is embedded because few systems have one for maths
        math_font = _zipped((files("ziamath.fonts") / "STIXTwoMath-Regular.ttf").read_bytes())
    screen = theme_named(theme)
    paper = theme_named(printing.PAPER)
    return markup.template("page.html").render(
        title=title,
        chapters=chapters,
        colours=printing.colours_of(screen),
        paper=None if screen is paper else printing.colours_of(paper),
        colours_on_paper=printing.colours_on_paper(parts, screen, paper),
        math_font=math_font,
        language=language,
        repository=repository,
        base64=lambda content: base64.b64encode(content).decode(),
        packed=_packed,
        time_axis=time_axis,
    )


def _packed(step: FilmedStep) -> bytes:
    plan = step.plan
    clips = [vars(clip) for clip in step.clips]
    data = {"rate": plan.rate, "axis": time_axis(plan.shots), "own": plan.own, "clips": clips}
    return _zipped(json.dumps(data, separators=(",", ":")).encode())


def _zipped(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6, mtime=0)  # the highest level is much slower, and saves 1%
