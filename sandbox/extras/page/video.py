"""Encodes a step's frames as H.264, with little work for the parts of a frame that don't change.

Only a few percent of a lesson's picture change from one frame to the next, and in a lane of 5 FPS mostly nothing does.
So only the changed tiles are converted to YUV, and a repeated frame is left out: the one before it lasts longer.
"""

import struct
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pygame import Surface

from sandbox.record.mp4 import encode

TILE_WIDTH = 16
"""A tile is this wide and two rows high, since two rows share one row of chroma."""

_TIMED_FRAMES = "-f ivf -c:v rawvideo -colorspace bt709 -color_range tv"
"""IVF is the simplest container that gives each frame a time."""
_IVF_HEADER = struct.Struct("<4sHH4sHHIIII")
_IVF_FRAME = struct.Struct("<IQ")

_SETTINGS = (
    # Several steps are encoded at once, so one thread each is enough.
    "-fps_mode passthrough -threads 1 -filter_threads 1 "
    # Looking for cuts, fades and grain takes time, and a drawing has none. Its thin coloured lines need sharper chroma.
    "-x264-params bframes=0:scenecut=0:weightp=0:psy=0:chroma-qp-offset=-2"
)

_LUMA = (47, 157, 16)
_BLUE_CHROMA = (-26, -86, 112)
_RED_CHROMA = (112, -102, -10)
"""BT.709's weights of red, green and blue for video's limited range, in 256ths, so that the sums fit 16 bits."""
_BLACK = 16
_NO_CHROMA = 128


class YuvFrame:
    """A picture in the planar 4:2:0 form that the encoder takes, which follows a surface as it changes."""

    def __init__(self, size: tuple[int, int]) -> None:
        width, height = size
        rows = height // 2
        columns = width // TILE_WIDTH
        self.data = np.zeros(width * height * 3 // 2, np.uint8)
        self._luma = self.data[: width * height].reshape(rows, 2, columns, TILE_WIDTH)
        self._chroma = self.data[width * height :].reshape(2, rows, columns, TILE_WIDTH // 2)
        self._pixels = np.zeros(self._luma.shape, np.uint32)
        self._is_blank = True

    def update(self, surface: Surface) -> bool:
        """Convert the tiles that differ from the last surface's, and return whether there were any."""
        pixels = np.asarray(surface.get_view("1")).reshape(self._pixels.shape)
        changed = np.flatnonzero(self._changed_tiles(pixels) | self._is_blank)
        self._is_blank = False
        if not len(changed):
            return False

        rows, columns = np.divmod(changed, pixels.shape[2])
        tiles = pixels[rows, :, columns]
        self._pixels[rows, :, columns] = tiles
        channels = [(tiles >> shift).astype(np.uint16) & 0xFF for shift in surface.get_shifts()[:3]]
        self._luma[rows, :, columns] = _weighted(channels, _LUMA, _BLACK)
        means = [_halved(channel) for channel in channels]
        self._chroma[0, rows, columns] = _weighted(means, _BLUE_CHROMA, _NO_CHROMA)
        self._chroma[1, rows, columns] = _weighted(means, _RED_CHROMA, _NO_CHROMA)
        return True

    def _changed_tiles(self, pixels: NDArray[np.uint32]) -> NDArray[np.bool_]:
        # Pixels are compared in pairs. A tile's row then has eight answers, which are read as one number.
        differs = pixels.view(np.uint64) != self._pixels.view(np.uint64)
        by_row = differs.view(np.uint64)[..., 0]
        changed: NDArray[np.bool_] = (by_row[:, 0] | by_row[:, 1]) != 0
        return changed


def _weighted(channels: list[NDArray[np.uint16]], weights: tuple[int, ...], zero: int) -> NDArray[np.uint8]:
    total = np.full_like(channels[0], 256 * zero + 128)  # the 128 rounds it
    for channel, weight in zip(channels, weights, strict=True):
        if weight > 0:
            total += channel * weight
        else:
            total -= channel * -weight
    return (total >> 8).astype(np.uint8)


def _halved(tiles: NDArray[np.uint16]) -> NDArray[np.uint16]:
    """Return the rounded mean of each square of four pixels."""
    line = tiles.reshape(-1)  # NumPy is several times quicker on one long line than on many short ones
    pairs = (line[0::2] + line[1::2]).reshape(len(tiles), 2, -1)
    return np.asarray((pairs[:, 0] + pairs[:, 1] + 2) >> 2)


def video_of(frames: Iterable[Surface | None], size: tuple[int, int], rate: int, loss: int) -> bytes:
    """Return an MP4 of 32-bit surfaces. None repeats the frame before.

    The width must be a whole number of tiles, and the height even.
    """
    return _encoded(_TIMED_FRAMES, _timed_frames(frames, size, rate), loss)


def recompressed(video: bytes, loss: int) -> bytes:
    return _encoded("-f mp4", [video], loss)


def _timed_frames(frames: Iterable[Surface | None], size: tuple[int, int], rate: int) -> Iterator[bytes]:
    yield _IVF_HEADER.pack(b"DKIF", 0, _IVF_HEADER.size, b"I420", *size, rate, 1, 0, 0)
    frame = YuvFrame(size)
    number = 0
    has_changed = True
    for number, surface in enumerate(frames):
        has_changed = surface is not None and frame.update(surface)
        if has_changed:
            yield _timed(frame, number)
    if not has_changed:  # the video would end with its last change
        yield _timed(frame, number)


def _timed(frame: YuvFrame, number: int) -> bytes:
    return _IVF_FRAME.pack(frame.data.size, number) + frame.data.data


def _encoded(source: str, chunks: Iterable[bytes], loss: int) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "clip.mp4")
        encode(path, source, chunks, f"-crf {loss} {_SETTINGS}")
        return path.read_bytes()
