"""Reads a user's text file, in any Unicode encoding and with any line endings, and tells when it is saved again."""

import codecs
import json
from pathlib import Path
from typing import NamedTuple

from sandbox.files.errors import BadInput

MEGABYTE = 1024 * 1024
SCENE_LIMIT = 2 * MEGABYTE
UNREADABLE = "\N{REPLACEMENT CHARACTER}"

Stamp = tuple[int, int] | None


class Text(NamedTuple):
    """A file's text with LF line endings, and the encoding and line ending needed to write it back as it was."""

    content: str
    encoding: str = "utf-8"
    newline: str = "\n"
    mark: str = ""
    """A byte-order mark that the encoding doesn't write itself."""

    def encode(self) -> bytes:
        as_written = self.mark + self.content.replace("\n", self.newline)
        return as_written.encode(self.encoding)


def read_text(path: Path, limit: int, lenient: bool = False) -> Text:
    """Read a text file of at most `limit` bytes.

    With `lenient`, bytes that can't be decoded become UNREADABLE. That suits a table, whose numbers are the same
    in every legacy encoding.
    """
    raw = _read_bytes(path, limit + 1)
    if len(raw) > limit:
        raise BadInput(f"the file is over the limit of {limit // MEGABYTE} MB")
    return _decode(raw, lenient)


def read_start(path: Path, size: int) -> str:
    """Return the text of a file's first `size` bytes, which may end inside a character."""
    return _decode(_read_bytes(path, size), lenient=True).content


def _read_bytes(path: Path, size: int) -> bytes:
    try:
        if path.is_dir():
            raise BadInput("this is a folder, not a file")
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise BadInput(f"can't read it: {error.strerror}") from None


def _decode(raw: bytes, lenient: bool) -> Text:
    encoding = json.detect_encoding(raw)  # this works for any Unicode text, not only JSON
    try:
        content = raw.decode(encoding, "replace" if lenient else "strict")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line}: this is not UTF-8 text; save the file as UTF-8") from None
    if "\0" in content:
        raise BadInput("this is not a text file; if it should be, save it as UTF-8")
    newline = _line_ending(content)
    content = content.replace("\r\n", "\n").replace("\r", "\n")
    if raw.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):  # Python writes the machine's byte order
        return Text(content, f"{encoding}-be", newline, "\N{BYTE ORDER MARK}")
    return Text(content, encoding, newline)


def _line_ending(content: str) -> str:
    if "\r\n" in content:
        return "\r\n"
    if "\r" in content:
        return "\r"
    return "\n"


def stamp_of(path: Path) -> Stamp:
    """Return a value that changes whenever the file is saved, or None if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size
