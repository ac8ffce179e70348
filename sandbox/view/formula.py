"""Typesets formulas and draws them in a panel."""

import io
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

import pygame
from pygame import Rect, Surface

from sandbox.files.errors import BadInput, within
from sandbox.lessons.captions import FIELD_OF_ACTOR, sample_of
from sandbox.lessons.formulas import as_text, clauses, mathml, recoloured, sample_sides
from sandbox.motion.geometry import clamp
from sandbox.scene.load import Source
from sandbox.view.style import RGB, Style, Theme, hex_code

SIZE = 16
LARGEST = 24
_LEADING = 0.7
"""The gap between lines, as a fraction of the font size."""
_SPACE = 0.04
"""The gap between the sides of an equation, as a fraction of the font size."""
_WORD_SPACE = 0.25
"""The width of a space in the font, as a fraction of its size."""


class Typeset(NamedTuple):
    image: Surface
    ascent: int


@lru_cache(maxsize=512)
def typeset(latex: str, size: int, colour: RGB) -> Typeset:
    try:
        return _typeset(latex, size, colour)
    except BadInput:  # a slip in one formula must not stop a lecture
        return _typeset(r"\text{(this can't be typeset)}", size, colour)


def check_formulas(source: Source) -> None:
    """Typeset every formula of a scene and its steps, and refuse one that can't be drawn.

    The typesetter takes long to load, so this is not among the checks that opening a scene runs.
    """
    sources = {source.name: source}
    for number, step in enumerate(source.steps, 1):
        sources[f"{source.name}: step.{number}"] = step
    for where, each in sources.items():
        scenes = [scene for _, scene in each.lanes]
        for number, line in enumerate(each.scene.formula, 1):
            with within(f"{where}: formula.{number}"):
                for side in sample_sides(line):
                    _check_side(side)
                for field in FIELD_OF_ACTOR.finditer(line):
                    with within(f"the unit of {field[0]}, in [words]"):
                        _check_side(as_text(sample_of(field, scenes)))


@lru_cache(maxsize=512)  # a formula stays on for several steps
def _check_side(latex: str) -> None:
    import ziamath

    _typeset(latex, SIZE, (0, 0, 0))
    font = ziamath.Latex("x").font
    for letter in "".join(_tree(latex).itertext()):
        if letter.isprintable() and not font.glyphindex(letter):
            raise BadInput(f"the font of formulas has no {letter}")


def _typeset(latex: str, size: int, colour: RGB) -> Typeset:
    import ziamath  # slow to import, and seldom needed

    ziamath.config.svg2 = False  # SDL can't read SVG 2's shared glyphs
    root = _tree(latex)
    root.set("mathcolor", hex_code(colour))
    if not "".join(root.itertext()):  # SDL can't read an image with no area
        SubElement(root, "mspace", width="1px", height="1px")
    try:
        math = ziamath.Math(root, size)
        image = pygame.image.load(io.BytesIO(math.svg().encode()), ".svg")
    except Exception:  # ziamath has no error class; a fraction with one part raises IndexError
        raise BadInput(f"this can't be typeset; does a command lack a part? {latex.strip()[:80]}") from None
    return Typeset(image, round(math.node.bbox.ymax))


def _tree(latex: str) -> Element:
    """Return the MathML, with no text that is empty or begins with a space.

    ziamath fails on the first, and gives the colour of the second to the letter before it.
    """
    from defusedxml.ElementTree import fromstring

    root: Element = fromstring(mathml(latex))
    for element in [each for each in root.iter() if each.tag.endswith("mtext")]:
        text = element.text or ""
        words = text.lstrip()
        if words and words == text:
            continue
        spaces = len(text) - len(words)
        element.tag = "mrow"
        element.text = None
        SubElement(element, "mspace", width=f"{spaces * _WORD_SPACE}em")
        if words:
            SubElement(element, "mtext", element.attrib).text = words
    return root


class Formula(NamedTuple):
    lines: Sequence[str]
    colour_named: Callable[[str, Theme], RGB]

    def lines_in(self, theme: Theme) -> list[str]:
        """Return the lines with a colour code in place of each colour's name."""
        return [
            recoloured(line, lambda name: hex_code(self.colour_named(name, theme))) for line in self.lines
        ]

    def size(self, style: Style, room: Rect) -> tuple[int, int]:
        """Return the size needed, rounded up in steps so that a changing number seldom moves the layout."""
        bounds = self._bounds(self._placed(style, style.px(SIZE), room.width))
        step = style.px(12)
        return -(-bounds.width // step) * step, -(-bounds.height // step) * step

    def draw(self, surface: Surface, style: Style, rect: Rect) -> None:
        width, height = self.size(style, rect)
        size = style.px(int(clamp(SIZE * min(rect.width / width, rect.height / height), SIZE / 2, LARGEST)))
        placed = self._placed(style, size, rect.width)
        corner = self._bounds(placed).move_to(center=rect.center).topleft
        surface.blits([(image, place.move(corner)) for image, place in placed])

    def _placed(self, style: Style, size: int, room: int) -> list[tuple[Surface, Rect]]:
        rows: list[list[tuple[int, Typeset]]] = []
        gap = round(_SPACE * size)
        for line in self.lines_in(style.theme):
            x = 0
            for sides in clauses(line):
                pieces = [typeset(side, size, style.theme.text) for side in sides]
                if x + sum(each.image.width + gap for each in pieces) > room:
                    x = 0
                for piece in pieces:
                    if not x or x + piece.image.width > room:
                        rows.append([])
                        x = 2 * size if x else 0
                    rows[-1].append((x, piece))
                    x += piece.image.width + gap
        placed = []
        top = 0
        for row in rows:
            baseline = top + max(size * 3 // 4, *(piece.ascent for _, piece in row))
            placed += [(image, image.get_rect(topleft=(x, baseline - ascent))) for x, (image, ascent) in row]
            top = max(baseline + size // 4, *(place.bottom for _, place in placed)) + round(_LEADING * size)
        return placed

    @staticmethod
    def _bounds(placed: list[tuple[Surface, Rect]]) -> Rect:
        return Rect(0, 0, 1, 1).unionall([place for _, place in placed])
