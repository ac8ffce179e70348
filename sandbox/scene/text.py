"""Reading a user's text file, however it was saved."""

import codecs
from pathlib import Path
from typing import NamedTuple

from sandbox.scene.errors import BadInput

MEGABYTE = 1024 * 1024
SCENE_LIMIT = 2 * MEGABYTE
IMPORT_LIMIT = 50 * MEGABYTE
UNREADABLE = "\N{REPLACEMENT CHARACTER}"

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class Text(NamedTuple):
    """A file's text with plain line ends, and what it takes to write it back as it was."""

    content: str
    encoding: str = "utf-8"
    newline: str = "\n"

    def encode(self) -> bytes:
        return self.content.replace("\n", self.newline).encode(self.encoding)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.is_dir():
            raise BadInput("this is a folder, not a file")
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"can't read it: {error.strerror}") from None
    if len(raw) > limit:
        raise BadInput(f"the file is over the limit of {limit // MEGABYTE} MB")
    return raw


def read_text(path: Path, limit: int, lenient: bool = False) -> Text:
    """`lenient` suits a table, whose numbers are the same in every legacy encoding: the rest is UNREADABLE."""
    raw = read_bytes(path, limit)
    encoding = _encoding_of(raw)
    try:
        content = raw.decode(encoding, "replace" if lenient else "strict")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line}: this is not UTF-8 text; save the file as UTF-8") from None
    if "\0" in content:
        raise BadInput("this is not a text file")
    newline = "\r\n" if "\r\n" in content else "\r" if "\r" in content else "\n"
    return Text(content.replace("\r\n", "\n").replace("\r", "\n"), encoding, newline)


def _encoding_of(raw: bytes) -> str:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    # UTF-16 with no mark: the zero halves of its ASCII characters all fall on one side.
    even, odd = raw[0:2000:2].count(0), raw[1:2000:2].count(0)
    if max(even, odd) > len(raw[:2000]) / 8 and min(even, odd) == 0:
        return "utf-16-le" if odd else "utf-16-be"
    return "utf-8"
