"""An MP4, encoded by the ffmpeg that the `video` extra brings."""

import subprocess
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import pygame
from pygame import Surface

from sandbox.files.errors import BadInput

_ENCODING = (
    # Odd sizes are padded, as yuv420p needs even ones. The colour tags keep players from guessing.
    "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,"
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709 -pix_fmt yuv420p "
    "-colorspace bt709 -color_primaries bt709 -color_trc bt709 "
    "-c:v libx264 -preset veryfast -fflags +bitexact -movflags +faststart -f mp4"
)
_SHARP = "-crf 16 -threads 2"
"""The number of threads is fixed, so that the same command gives the same bytes."""


def find_ffmpeg() -> str:
    try:
        import imageio_ffmpeg

        return str(imageio_ffmpeg.get_ffmpeg_exe())
    except (ImportError, RuntimeError):
        raise BadInput(
            'MP4 needs the video extra: in the project\'s folder, run pip install ".[video]" '
            "(or anywhere, pip install imageio-ffmpeg). GIF and PNG work without it."
        ) from None


def write_mp4(path: Path, frames: Iterable[Surface], size: tuple[int, int], rate: float) -> None:
    source = f"-f rawvideo -pix_fmt rgb24 -s {size[0]}x{size[1]} -r {rate}"
    encode(path, source, (pygame.image.tobytes(frame, "RGB") for frame in frames), _SHARP)


def encode(path: Path, source: str, chunks: Iterable[bytes], quality: str) -> None:
    """Write an MP4. `source` and `quality` are ffmpeg's options for reading the chunks, and for x264."""
    command = [find_ffmpeg(), *f"-y -v error {source} -i - {quality} {_ENCODING}".split(), f"file:{path}"]
    with tempfile.TemporaryFile() as log:
        ffmpeg = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=log)
        assert ffmpeg.stdin
        try:
            # EPIPE, or EINVAL on Windows, means that ffmpeg has died. Its log says why.
            with suppress(OSError), ffmpeg.stdin:
                ffmpeg.stdin.writelines(chunks)
            status = ffmpeg.wait()
        finally:
            ffmpeg.kill()
            ffmpeg.wait()
        log.seek(0)
        complaint = log.read().decode(errors="replace").strip().splitlines()
    if status or complaint:
        raise OSError(
            complaint[0].rpartition(": ")[2] if complaint else f"ffmpeg stopped with status {status}"
        )
