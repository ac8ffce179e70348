"""Frame times captured from a real game: PresentMon's CSV, or one column of milliseconds."""

from collections import defaultdict
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sandbox.scene.errors import BadInput, unknown, within
from sandbox.scene.tables import Heading, heading, parse_numbers, read_table
from sandbox.scene.text import IMPORT_LIMIT, read_text

_TIME_COLUMNS = (
    "msbetweenpresents",
    "frametime",
    "frametimems",
    "frametimes",
    "cpuframetime",
    "ms",
    "milliseconds",
)
_STREAM_COLUMNS = ("application", "processid", "swapchainaddress")
_NO_VALUE = ("", "na", "n/a")
_MILLISECONDS = {"": 1.0, "ms": 1.0, "s": 1000.0, "us": 0.001, "µs": 0.001}


class Capture(NamedTuple):
    lengths: tuple[float, ...]
    """Of its frames, in seconds."""
    note: str
    """Which frames were taken, if there was a choice."""


def load_capture(path: Path, choice: str) -> Capture:
    with within(path):
        status = path.stat()
        return _read(path, choice, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=16)  # a scene is checked again on every move of a slider
def _read(path: Path, choice: str, *version: int) -> Capture:
    table = read_table(
        read_text(path, IMPORT_LIMIT, lenient=True).content,
        lambda header: any(each.name in _TIME_COLUMNS for each in header),
        1,
        "expected a MsBetweenPresents or FrameTime column, or one column of milliseconds",
    )
    above = heading(table.above)
    if above.name + above.unit in ("xy", "yx", "xz"):
        raise BadInput("this is a table of points; see `sandbox import`")
    if above.name in ("fps", "framerate", "framespersecond") or above.unit == "fps":
        raise BadInput("this column is frames a second; give each frame's milliseconds")
    header = table.header or [Heading("ms", above.unit if above.unit in _MILLISECONDS else "")]
    names = [each.name for each in header]
    column = next(names.index(name) for name in _TIME_COLUMNS if name in names)
    if header[column].unit not in _MILLISECONDS:
        raise BadInput(f"frame times in '{header[column].unit}' can't be read; give milliseconds")
    streams: dict[tuple[str, ...], list[tuple[int, str]]] = defaultdict(list)
    for row in table.rows:
        if row.cell(column).lower() not in _NO_VALUE:
            stream = tuple(row.cell(names.index(name)) for name in _STREAM_COLUMNS if name in names)
            streams[stream].append((row.line, row.cell(column)))
    if not streams:
        raise BadInput("it holds no frames")

    ranked = sorted(streams, key=lambda stream: -len(streams[stream]))
    wanted = choice.lower().split()
    matching = [stream for stream in ranked if not choice or _matches(stream, choice.lower(), wanted)]
    if not matching:
        raise unknown(
            "program, process or swap chain", choice, dict.fromkeys(part for each in ranked for part in each)
        )
    cells = streams[matching[0]]
    lengths = [
        number * _MILLISECONDS[header[column].unit] / 1000 for number in parse_numbers(cells, table.delimiter)
    ]
    for (line, cell), length in zip(cells, lengths, strict=True):
        if length < 0:
            raise BadInput(f"line {line}: a frame can't last {cell} ms")
    lengths = [length for length in lengths if length > 1e-8]  # a capture's first frame has no length
    mean = sum(lengths) / len(lengths) if lengths else 0.0
    if not 0.001 <= mean * (1 + 1e-9) <= 1 + 2e-9:
        raise BadInput(
            f"its frames average {1000 * mean:.3g} ms, outside the limit of 1 to 1,000 FPS; are they in milliseconds?"
        )

    note = ""
    if len(streams) > 1:
        others = ", ".join(
            f"{' '.join(stream)} ({len(streams[stream])})" for stream in ranked[:7] if stream != matching[0]
        )
        note = (
            f"{path.name}: using the {len(lengths):,} frames of {' '.join(matching[0])}. For another, add "
            f"#PROGRAM, #PROCESS or #SWAPCHAIN to the file's name: {others}"
        )
    return Capture(tuple(lengths), note)


def _matches(stream: tuple[str, ...], choice: str, words: list[str]) -> bool:
    parts = {form for part in stream for form in (part.lower(), part.lower().removesuffix(".exe"))}
    return choice in parts or all(word in parts for word in words)
