"""Colour themes, interface scaling and text drawing."""

import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Literal, TypeAlias

import pygame
from pygame import Rect, Surface

from sandbox.bundled import ASSETS
from sandbox.files.errors import unknown
from sandbox.motion.geometry import Point
from sandbox.scene.words import ENGLISH, Words

RGB: TypeAlias = tuple[int, int, int]
Face: TypeAlias = Literal["regular", "bold", "code"]

SMALLEST_TEXT = 11
"""The size of the smallest text that a picture uses, before scaling."""
TEXT_SIZES = 0.6, 2.0
WHITE: RGB = (255, 255, 255)
_FONT_FILES = {"regular": "NotoSans-Regular.ttf", "bold": "NotoSans-Bold.ttf", "code": "FiraCode-Regular.ttf"}
_FALLBACK_FONTS = (
    "FiraCode-Regular.ttf",
    "NotoSansJP-Regular.otf",
    "NotoSansSC-Regular.otf",
    "NotoSansKR-Regular.ttf",
)
_LONGEST_LINE = 400
_SHRINKING = (1, 0.92, 0.84, 0.76)
"""The shares of its size that a long text tries in turn. Any smaller, it couldn't be read."""


def rgb(text: str) -> RGB:
    return int(text[1:3], 16), int(text[3:5], 16), int(text[5:7], 16)


def hex_code(colour: RGB) -> str:
    return "#" + bytes(colour).hex()


@lru_cache(maxsize=256)
def mix(a: RGB, b: RGB, share: float) -> RGB:
    return (
        round(a[0] + (b[0] - a[0]) * share),
        round(a[1] + (b[1] - a[1]) * share),
        round(a[2] + (b[2] - a[2]) * share),
    )


@dataclass(frozen=True, eq=False)
class Theme:
    window: RGB
    panel: RGB
    control: RGB
    hover: RGB
    ground: RGB
    grid: RGB
    path: RGB
    road: RGB
    shadow: RGB
    sky: RGB
    cloud: RGB
    hill: RGB
    wall: RGB
    ledge: RGB
    plank: RGB
    text: RGB
    faint: RGB
    accent: RGB
    good: RGB
    bad: RGB
    accelerating: RGB
    cruising: RGB
    braking: RGB
    braking_hard: RGB
    emergency: RGB
    turning: RGB
    rising: RGB
    falling: RGB
    footprint: RGB
    skid: RGB
    lanes: tuple[RGB, ...]

    def of_state(self, state: str) -> RGB:
        return getattr(self, state, self.faint)

    def of_lane(self, index: int) -> RGB:
        return self.lanes[index % len(self.lanes)]


@cache
def theme_named(name: str) -> Theme:
    themes = tomllib.loads((ASSETS / "themes.toml").read_text(encoding="utf-8"))
    if name not in themes:
        raise unknown("theme", name, themes)
    table = themes[name]
    lanes = tuple(map(rgb, table.pop("lanes")))
    return Theme(**{key: rgb(value) for key, value in table.items()}, lanes=lanes)


def font_for(text: str) -> Path:
    """Return the bundled font file that covers the most characters of the text."""
    files = (_FONT_FILES["regular"], *(() if text.isascii() else _FALLBACK_FONTS))
    return _font_folder() / max(
        files, key=lambda file: sum(_has_letter(file, letter) for letter in set(text))
    )


@cache
def _font_folder() -> Path:
    """Return the folder of pygame_gui's fonts, without the slow import of that package."""
    spec = find_spec("pygame_gui")
    assert spec and spec.origin, "pygame_gui is not installed"
    return Path(spec.origin).parent / "data"


@lru_cache(maxsize=128)
def _open_font(file: str, size: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(_font_folder() / file, size)


@lru_cache(maxsize=4096)
def _has_letter(file: str, letter: str) -> bool:
    """Whether a font has a character. It is compared with the box that the font draws for a missing one."""
    drawn, box = (
        pygame.image.tobytes(_open_font(file, 12).render(each, True, WHITE), "RGBA")
        for each in (f"{letter} ", "\uffff ")
    )
    return drawn != box


def _runs(text: str, face: Face, size: int) -> list[tuple[pygame.Font, str]]:
    """Split the text into runs, each with the first font that has its characters."""
    own = _FONT_FILES[face]
    if text.isascii():
        return [(_open_font(own, size), text)]

    def file_for(letter: str) -> str:
        return next((file for file in (own, *_FALLBACK_FONTS) if _has_letter(file, letter)), own)

    return [(_open_font(file, size), "".join(letters)) for file, letters in groupby(text, file_for)]


def _one_line(text: str) -> str:
    text = text[:_LONGEST_LINE]
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


@lru_cache(maxsize=2048)
def _width(text: str, face: Face, size: int) -> int:
    return sum(font.size(run)[0] for font, run in _runs(_one_line(text), face, size))


@lru_cache(maxsize=1024)
def _render(text: str, face: Face, size: int, colour: RGB, room: int | None) -> Surface:
    text = _one_line(text)
    if room is not None and _width(text, face, size) > room:
        while text and _width(text + "…", face, size) > room:
            text = text[: -1 - len(text) // 50]
        text = text.rstrip() + "…" if text else ""
    own = _open_font(_FONT_FILES[face], size)
    x = 0
    image = Surface((_width(text, face, size), own.get_height()), pygame.SRCALPHA)
    for font, run in _runs(text, face, size):
        width = font.size(run)[0]
        if width:
            image.blit(font.render(run, True, colour), (x, own.get_ascent() - font.get_ascent()))
            x += width
    return image


@lru_cache(maxsize=256)
def _icon(name: str, size: int, colour: RGB) -> Surface:
    icon = pygame.image.load_sized_svg(ASSETS / "icons" / f"{name}.svg", (size, size))
    icon.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return icon


@dataclass(frozen=True, slots=True)
class Style:
    """A theme, an interface scale and a language. Its methods take sizes for a 1280×720 window, and scale them."""

    theme: Theme
    scale: float = 1.0
    words: Words = ENGLISH

    def px(self, size: float) -> int:
        return round(size * self.scale) or 1

    def width(self, text: str, size: float = 13, face: Face = "regular") -> int:
        return _width(text, face, self.px(size))

    def size_to_fit(self, text: str, room: float, size: float = 13, face: Face = "regular") -> float:
        """Return `size`, or a somewhat smaller one if the text is wider than `room`, as a translation often is."""
        for share in _SHRINKING:
            if self.width(text, size * share, face) <= room:
                break
        return size * share

    def text(
        self,
        surface: Surface,
        text: str,
        at: Point,
        colour: RGB | None = None,
        size: float = 13,
        face: Face = "regular",
        anchor: str = "midleft",
        room: float | None = None,
    ) -> Rect:
        """Write one line, exactly as given. If it is wider than `room`, it ends in an ellipsis."""
        image = _render(
            text, face, self.px(size), colour or self.theme.text, None if room is None else int(room)
        )
        place = image.get_rect(**{anchor: (round(at[0]), round(at[1]))})
        surface.blit(image, place)
        return place

    def wrap(self, text: str, room: float, size: float = 13, face: Face = "regular") -> list[str]:
        return list(_wrap(text, int(room), face, self.px(size)))

    def icon(self, surface: Surface, name: str, centre: Point, colour: RGB, size: float = 18) -> None:
        image = _icon(name, self.px(size), colour)
        surface.blit(image, image.get_rect(center=centre))


@lru_cache(maxsize=256)
def _wrap(text: str, room: int, face: Face, size: int) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text[:4000].split("\n"):
        line = ""
        for word in filter(None, paragraph.split(" ")):
            if line and _width(f"{line} {word}", face, size) > room:
                lines.append(line)
                line = ""
            for letter in f" {word}" if line else word:  # a long path is broken wherever it must be
                if line and _width(word, face, size) > room < _width(line + letter, face, size):
                    lines.append(line)
                    line = ""
                line += letter
        lines.append(line)
    return tuple(lines)
