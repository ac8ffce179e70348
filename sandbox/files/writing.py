"""Atomic writes: if writing fails or the process is killed, the old file is untouched."""

import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from sandbox.files.errors import BadInput

OPEN_ELSEWHERE = "Is it open in another program?"
T = TypeVar("T")

_RETRIES = 40
_RETRY_PAUSE = 0.025
"""The pauses add up to a second, since a virus scanner or an indexer holds a file only for a moment."""
_LONGEST_STEM = 40
"""A temporary file's name holds this much of its target's, so that it is never too long for the file system."""


def retried(action: Callable[[], T]) -> T:
    """Retry an action for a second while access is denied, as on Windows while another program holds the file."""
    for _ in range(_RETRIES):
        with suppress(PermissionError):
            return action()
        time.sleep(_RETRY_PAUSE)
    return action()


@contextmanager
def writing(path: Path, overwrite: bool = True) -> Iterator[Path]:
    """Yield a temporary file to write, which replaces `path` if no error is raised."""
    temporary = None
    try:
        if path.is_dir():
            raise BadInput(f"{path}: this is a folder, not a file")
        if not overwrite and os.path.lexists(path):
            raise BadInput(f"{path}: it exists already, and is left as it is; choose another name")
        if path.exists() and not path.is_file():  # a pipe or a device can't be replaced
            yield path
            return
        target = path.resolve()  # write through a symbolic link, so that it stays a link
        if target.exists() and not os.access(target, os.W_OK):
            raise BadInput(f"{path}: can't write it: the file is read-only")
        temporary = target.with_name(f".{target.stem[:_LONGEST_STEM]}-{secrets.token_hex(4)}.partial")
        temporary.touch(exist_ok=False)
        yield temporary
        with temporary.open("ab") as file:
            os.fsync(file.fileno())
        if not overwrite:
            target.touch(exist_ok=False)  # someone may have taken the name meanwhile
        elif target.exists():
            shutil.copymode(target, temporary)
        try:
            retried(partial(temporary.replace, target))
        except PermissionError as error:  # Windows says only "Access is denied" if a program holds the file
            raise BadInput(f"{path}: can't write it: {error.strerror}. {OPEN_ELSEWHERE}") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = error.strerror or error
        if isinstance(error, FileNotFoundError):
            cause = "its folder does not exist"
        raise BadInput(f"{path}: can't write it: {cause}") from None
    finally:
        if temporary:
            with suppress(OSError):
                temporary.unlink()


def free_name(folder: Path, stem: str, suffix: str) -> Path:
    path = folder / f"{stem}{suffix}"
    number = 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def set_aside(path: Path, content: bytes) -> Path:
    """Save `content` as a backup beside `path`, and return the backup's path."""
    copy = free_name(path.parent, f"{path.stem}-replaced", path.suffix)
    with writing(copy, overwrite=False) as temporary:
        temporary.write_bytes(content)
    return copy


def check_output(output: Path, inputs: Iterable[Path | None]) -> None:
    """Refuse an output that is one of `inputs`, under any name."""
    if not os.path.isfile(output):  # noqa: PTH113  (it never raises)
        return
    for path in inputs:
        if path and path.is_file() and output.samefile(path):
            raise BadInput(f"{output}: this is a file that is being read; choose another name")
