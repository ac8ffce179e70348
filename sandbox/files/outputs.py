"""The guard that keeps a command's `-o` from replacing a file of the user's.

We recognise our own output by its SHA-256. Each hash is the name of an empty file in a per-user folder, so runs
at the same time need no lock. If the hashes are lost, our files are treated as the user's, which is the safe side.
"""

import hashlib
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from sandbox.files.errors import BadInput
from sandbox.files.writing import OPEN_ELSEWHERE, check_output, retried, writing


@dataclass(frozen=True)
class Output:
    """A file that the user has asked a command to write."""

    path: Path
    force: bool = False
    replaceable: tuple[str, ...] = ()
    """An existing file with one of these suffixes is replaced, whoever wrote it."""

    def check(self, inputs: Iterable[Path | None] = ()) -> None:
        """Refuse to replace one of `inputs`, or, without `force`, anything but our own unedited output."""
        check_output(self.path, inputs)
        if self.force or not os.path.isfile(self.path):  # noqa: PTH113  (it never raises)
            return
        if self.path.resolve().suffix.lower() not in self.replaceable and not is_ours(self.path):
            raise BadInput(
                f"{self.path}: it exists already, and is not known as an unedited output of ours, "
                "so it is left as it is; choose another name, or add --force"
            )

    @contextmanager
    def writing(self) -> Iterator[Path]:
        """Yield a temporary file to write, which then replaces the output and is remembered as ours."""
        with writing(self.path) as temporary:
            yield temporary
            self.check()  # the user may have saved a file of this name during a long run
            remember(temporary)


def is_ours(path: Path) -> bool:
    """Return whether the file holds exactly what a command once wrote. An empty file has nothing to lose."""
    try:
        name = _hash(path)
        if path.stat().st_size == 0:
            return True
        return any(os.path.lexists(folder / name) for folder in _hash_folders())
    except OSError as error:
        raise BadInput(f"{path}: can't read it: {error.strerror}. {OPEN_ELSEWHERE}") from None


def remember(path: Path) -> None:
    """Record the file's contents as our own output, in each folder that can be written."""
    if not path.is_file():  # a pipe or a device can't be read back
        return
    name = _hash(path)
    for folder in _hash_folders():
        with suppress(OSError):
            folder.mkdir(0o700, parents=True, exist_ok=True)
            (folder / name).touch(exist_ok=False)


def _hash(path: Path) -> str:
    with retried(lambda: path.open("rb")) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _hash_folders() -> list[Path]:
    """Return the folders of hashes: the cache, which outlasts a restart, and a temporary one for a read-only HOME."""
    chosen = os.environ.get("MOTION_SANDBOX_CACHE")
    if chosen:
        return [Path(chosen, "outputs")]
    # Windows has no user id, but gives each user a temporary folder.
    user = os.getuid() if hasattr(os, "getuid") else ""
    return [
        platformdirs.user_cache_path("motion-sandbox", appauthor=False) / "outputs",
        Path(tempfile.gettempdir(), f"motion-sandbox-outputs{user}"),
    ]
