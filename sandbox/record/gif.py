"""A GIF written as a stream: one palette for all frames, and only the pixels that change in each."""

import struct
import sys
from collections import deque
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from tempfile import TemporaryFile
from typing import IO, Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pygame import Surface

from sandbox.view.style import RGB

MAX_FRAME_RATE = 50
"""A GIF's frame delays are whole centiseconds, and browsers slow down any delay under 2."""
_UNCHANGED = 255
_WEIGHTS = 3, 4, 2
"""How much the eye makes of a difference in red, in green and in blue."""
_MOST_ERROR = 54
"""A pixel on a moving outline is at most this far from its true colour, of 255."""
_MOST_LEFT_BEHIND = 8
"""The same for a pixel of the scenery, which a figure has just uncovered."""
_FLEETING = 4
"""A frame that is shown for more than this many centiseconds can be studied, so it is exact."""
_MOST_STILL = 10
"""A pixel that has stood still for this many frames gets its true colour. A lane at 5 FPS stands for nine."""
_LEAVE_IN_PLACE = 1
_MOST_WAITING = 3
_BEFORE_THE_DATA = 13 + 3 * 256 + 10
"""In a greyscale GIF of one frame, the header, palette and image descriptor take this many bytes."""
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"


def _pixels(surface: Surface) -> NDArray[np.uint32]:
    """Return the rows of a 32-bit surface, with each pixel as 0xRRGGBB."""
    width, height = surface.get_size()
    rows = np.asarray(surface.get_view("1"), np.uint32).reshape(height, -1)
    return rows[:, :width] & np.uint32(0xFFFFFF)


def _cell(colours: NDArray[np.uint32]) -> NDArray[Any]:
    """Return each colour's index in a lookup table of 6 bits a channel."""
    return (colours >> 6 & 0x3F000) | (colours >> 4 & 0xFC0) | (colours >> 2 & 0x3F)


def _image(colours: NDArray[np.uint32]) -> Image.Image:
    return Image.frombytes("RGB", (len(colours), 1), colours.astype("<u4").tobytes(), "raw", "BGRX")


class Palette:
    def __init__(self, samples: Iterable[Surface], exact: Sequence[RGB]) -> None:
        """The `exact` colours are kept as they are; the rest of the palette is fitted to the samples."""
        weighted = []
        for sample in samples:
            colours, counts = np.unique(_pixels(sample), return_counts=True)
            # The square root keeps the ground's many pixels from taking the whole palette.
            weighted.append(np.repeat(colours, np.sqrt(counts).astype(int)))
        kept = list(dict.fromkeys(exact))
        fitted = _image(np.concatenate(weighted)).quantize(
            _UNCHANGED - len(kept), Image.Quantize.MEDIANCUT, kmeans=50
        )
        channels = [channel for colour in kept for channel in colour] + (fitted.getpalette() or [])
        self.channels = bytes((channels + channels[:3] * 256)[: 3 * 256])

        entries = np.frombuffer(self.channels, np.uint8).reshape(-1, 3)[:_UNCHANGED].astype(np.float32)
        levels = np.arange(64, dtype=np.float32) * 4 + 1.5
        red, green, blue = (
            weight * (levels[:, None] - entries[:, n]) ** 2 for n, weight in enumerate(_WEIGHTS)
        )
        green_and_blue = green[:, None] + blue
        self._nearest = np.array([(green_and_blue + row).argmin(axis=2) for row in red], np.uint8).ravel()
        self._nearest[_cell(np.array([r << 16 | g << 8 | b for r, g, b in kept], np.uint32))] = range(
            len(kept)
        )

        differences = entries[:, None] - entries
        self._distances = np.full((256, 256), 255, np.uint8)  # the transparent index is far from every colour
        self._distances[:_UNCHANGED, :_UNCHANGED] = np.sqrt(np.average(differences**2, 2, _WEIGHTS))

    def distances(self, a: NDArray[np.uint8], b: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Return how unlike pairs of the palette's colours look, from 0 to 255."""
        return self._distances.take(a.astype(np.uint16) << 8 | b)

    def indices(self, colours: NDArray[np.uint32]) -> NDArray[np.uint8]:
        return self._nearest.take(_cell(colours))


def write_gif(
    output: BinaryIO, frames: Iterable[Surface], size: tuple[int, int], rate: float, palette: Palette
) -> None:
    """Write the frames as a looping GIF. Each is encoded on a thread while the next is drawn."""
    output.write(b"GIF89a" + struct.pack("<HHBBB", *size, 0xF7, 0, 0) + palette.channels + _LOOP_FOR_EVER)
    # By default the encoder would wait 5 ms for the GIL after each of its calls into numpy.
    sys.setswitchinterval(0.0001)
    with TemporaryFile() as scratch, ThreadPoolExecutor(1) as thread:
        encoder = _Encoder(size, palette, scratch)
        queue = deque[Future[bytes]]()
        for number, frame in enumerate(frames):
            centiseconds = round((number + 1) * 100 / rate) - round(number * 100 / rate)
            queue.append(thread.submit(encoder.frame, _pixels(frame), centiseconds, is_first=not number))
            if len(queue) > _MOST_WAITING:
                output.write(queue.popleft().result())
        output.writelines(each.result() for each in queue)
    output.write(b";")


class _Encoder:
    def __init__(self, size: tuple[int, int], palette: Palette, scratch: IO[bytes]) -> None:
        self._width = size[0]
        self._palette = palette
        self._scratch = scratch
        self._before = np.full(size[0] * size[1], 0xFFFFFFFF, np.uint32)
        self._drawn = np.full(size[0] * size[1], _UNCHANGED, np.uint8)
        """Each pixel's colour in the latest frame, as an index of the palette."""
        self._shown = self._drawn.copy()
        """Each pixel's colour in the file so far."""
        self._put_off: NDArray[np.intp] = np.empty(0, np.intp)
        """The pixels in which those two differ."""
        self._frame_number = 0
        self._changed_at = np.zeros(size[0] * size[1], np.int32)
        """The number of the frame in which each pixel last changed."""
        self._scenery = self._drawn.copy()
        """The colour that each pixel had when it last stood still for long, or else in the first frame."""

    def frame(self, pixels: NDArray[np.uint32], centiseconds: int, is_first: bool) -> bytes:
        patch, corner = self._patch(self._to_write(pixels.ravel(), centiseconds))
        if is_first:
            self._scenery = self._drawn.copy()
        control = struct.pack("<BHBx", _LEAVE_IN_PLACE << 2 | (not is_first), centiseconds, _UNCHANGED)
        place = struct.pack("<HHHHx", *corner, *patch.shape[::-1])
        return b"!\xf9\x04" + control + b"," + place + self._compressed(patch)

    def _to_write(self, now: NDArray[np.uint32], centiseconds: int) -> NDArray[np.intp]:
        """Return the pixels that this frame must write.

        Most of a file's bytes would go to small changes along moving outlines, where the outline's own contrast hides
        them. Such a change is put off until the outline has moved on or stood still.
        """
        differs = now != self._before
        changed = np.flatnonzero(differs)
        self._before = now
        self._frame_number += 1
        newly_covered = changed[self._frame_number - self._changed_at[changed] > _MOST_STILL]
        self._scenery[newly_covered] = self._drawn[newly_covered]
        self._drawn[changed] = self._palette.indices(now[changed])
        self._changed_at[changed] = self._frame_number
        unchanged = self._put_off[~differs[self._put_off]]

        miscoloured = changed[self._drawn[changed] != self._shown[changed]]
        wrong: NDArray[np.intp] = np.concatenate([miscoloured, unchanged])
        if centiseconds > _FLEETING or not len(changed):
            self._put_off = wrong[:0]
            return wrong

        colours = self._drawn[wrong]
        contrast = np.zeros(len(wrong), np.uint8)
        for step in -1, 1, -self._width, self._width:
            neighbours = self._drawn.take(wrong + step, mode="clip")
            contrast = np.maximum(contrast, self._palette.distances(colours, neighbours))
        error = self._palette.distances(colours, self._shown[wrong])
        is_hidden = error < np.minimum(contrast, _MOST_ERROR)
        is_recent = self._frame_number - self._changed_at[wrong] < _MOST_STILL
        # An edge of the scenery doesn't move, so it would show what a figure had left on it.
        is_left_behind = (colours == self._scenery[wrong]) & (error > _MOST_LEFT_BEHIND)
        can_wait = is_hidden & is_recent & ~is_left_behind
        self._put_off = wrong[can_wait]
        return wrong.compress(~can_wait)

    def _patch(self, pixels: NDArray[np.intp]) -> tuple[NDArray[np.uint8], tuple[int, int]]:
        """Return the smallest rectangle that holds the pixels, with the others transparent, and its corner."""
        if not len(pixels):
            return np.full((1, 1), _UNCHANGED, np.uint8), (0, 0)
        colours = self._drawn[pixels]
        self._shown[pixels] = colours
        ys, xs = np.divmod(pixels, self._width)
        left = int(xs.min())
        top = int(ys.min())
        patch = np.full((ys.max() - top + 1, xs.max() - left + 1), _UNCHANGED, np.uint8)
        patch[ys - top, xs - left] = colours
        return patch, (left, top)

    def _compressed(self, patch: NDArray[np.uint8]) -> bytes:
        """Return the patch's LZW data. It goes through a real file, since only then does Pillow release the GIL."""
        self._scratch.seek(0)
        Image.fromarray(patch).save(self._scratch, "GIF", optimize=False, interlace=False)
        end = self._scratch.tell()
        self._scratch.seek(_BEFORE_THE_DATA)
        return self._scratch.read(end - _BEFORE_THE_DATA - len(b";"))
