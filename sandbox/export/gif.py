"""A GIF written as a stream: one palette for all pictures, and only the pixels that change in each."""

import struct
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image
from pygame import Surface

from sandbox.view.style import RGB

MOST_PICTURES_A_SECOND = 50
"""Delays are whole centiseconds, and browsers slow down any under 2."""
_UNCHANGED = 255
_LEAVE_IN_PLACE = 1
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"


def _pixels(surface: Surface) -> NDArray[np.uint32]:
    """The rows of a 32-bit surface, as 0xRRGGBB."""
    width, height = surface.get_size()
    rows = np.asarray(surface.get_view("1"), np.uint32).reshape(height, -1)
    return rows[:, :width] & np.uint32(0xFFFFFF)


def _cell(colours: NDArray[np.uint32]) -> NDArray[Any]:
    """A colour's place in a table of 6 bits a channel."""
    return (colours >> 6 & 0x3F000) | (colours >> 4 & 0xFC0) | (colours >> 2 & 0x3F)


def _image(colours: NDArray[np.uint32]) -> Image.Image:
    return Image.frombytes("RGB", (len(colours), 1), colours.astype("<u4").tobytes(), "raw", "BGRX")


class Palette:
    def __init__(self, samples: Iterable[Surface], exact: Sequence[RGB]) -> None:
        """The `exact` colours are kept as they are; the rest of the palette is fitted to the samples."""
        weighted = []
        for sample in samples:
            colours, counts = np.unique(_pixels(sample), return_counts=True)
            weighted.append(
                np.repeat(colours, np.sqrt(counts).astype(int))
            )  # or the ground would take it all
        kept = list(dict.fromkeys(exact))
        fitted = _image(np.concatenate(weighted)).quantize(
            _UNCHANGED - len(kept), Image.Quantize.MEDIANCUT, kmeans=50
        )
        channels = [channel for colour in kept for channel in colour] + (fitted.getpalette() or [])
        self.channels = bytes((channels + channels[:3] * 256)[: 3 * 256])

        entries = np.frombuffer(self.channels, np.uint8).reshape(-1, 3)[:_UNCHANGED].astype(np.float32)
        levels = np.arange(64, dtype=np.float32) * 4 + 1.5
        red, green, blue = (
            weight * (levels[:, None] - entries[:, n]) ** 2 for n, weight in enumerate((3, 4, 2))
        )
        green_and_blue = green[:, None] + blue
        self._nearest = np.array([(green_and_blue + row).argmin(axis=2) for row in red], np.uint8).ravel()
        self._nearest[_cell(np.array([r << 16 | g << 8 | b for r, g, b in kept], np.uint32))] = range(
            len(kept)
        )

    def indices(self, colours: NDArray[np.uint32]) -> NDArray[np.uint8]:
        return self._nearest.take(_cell(colours))


def write_gif(
    output: BinaryIO, pictures: Iterable[Surface], size: tuple[int, int], rate: float, palette: Palette
) -> None:
    width, height = size
    output.write(
        b"GIF89a" + struct.pack("<HHBBB", width, height, 0xF7, 0, 0) + palette.channels + _LOOP_FOR_EVER
    )
    before = np.full(width * height, 0xFFFFFFFF, np.uint32)
    shown = np.full(width * height, _UNCHANGED, np.uint8)
    for number, picture in enumerate(pictures):
        now = _pixels(picture).ravel()
        changed = np.flatnonzero(now != before)
        indices = palette.indices(now[changed])
        visibly = indices != shown[changed]
        changed, indices, before = changed[visibly], indices[visibly], now
        shown[changed] = indices

        patch, corner = np.full((1, 1), _UNCHANGED, np.uint8), (0, 0)
        if len(changed):
            ys, xs = np.divmod(changed, width)
            corner = int(xs.min()), int(ys[0])
            patch = np.full((ys[-1] - ys[0] + 1, xs.max() - corner[0] + 1), _UNCHANGED, np.uint8)
            patch[ys - corner[1], xs - corner[0]] = indices
        centiseconds = round((number + 1) * 100 / rate) - round(number * 100 / rate)
        transparency = {"transparency": _UNCHANGED} if number else {}
        image = Image.frombuffer("P", patch.shape[::-1], patch, "raw", "P", 0, 1)
        chunks = GifImagePlugin.getdata(
            image, corner, duration=10 * centiseconds, disposal=_LEAVE_IN_PLACE, **transparency
        )
        output.write(b"".join(chunks))
        chunks.clear()  # Pillow keeps the list on a class, which only the cycle collector would free
    output.write(b";")
