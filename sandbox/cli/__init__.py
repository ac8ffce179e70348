"""The commands, which are the only code that prints or exits. Each imports its own heavy modules, to start fast."""

import errno
import glob
import io
import os
import sys

import oslex

from sandbox.bundled import SCENES
from sandbox.cli.collector import collect_less_often
from sandbox.cli.commands import app
from sandbox.cli.output import say
from sandbox.export.interrupts import end_gracefully
from sandbox.files.errors import BadInput

BAD_INPUT, INTERRUPTED = 2, 130


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", encoding=None if stream.isatty() else "utf-8")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # standard output may be carrying data
    # Looking for pydantic's plugins reads every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    end_gracefully()
    collect_less_often()
    try:
        try:
            if len(sys.argv) > 1 and (
                sys.argv[1].endswith(".toml") or sys.argv[1] in (each.stem for each in SCENES.iterdir())
            ):
                raise BadInput(f"a command comes first, as in: sandbox play {oslex.quote(sys.argv[1])}")
            app([each for word in sys.argv[1:] for each in _expanded(word)], prog_name="sandbox")
        finally:
            sys.stdout.flush()
    except BadInput as error:
        say(f"sandbox: {error}")
        sys.exit(BAD_INPUT)
    except SystemExit as stop:
        if stop.code == INTERRUPTED:
            say("sandbox: interrupted")
        raise
    except OSError as error:  # standard output is full, or its reader has gone
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.filename or error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives EINVAL
            say(f"sandbox: {error.filename or 'output'}: {error.strerror or error}")
            sys.exit(BAD_INPUT)


def _expanded(word: str) -> list[str]:
    """Expand `~/` and `*.toml`, which cmd.exe leaves alone. Typer's own way would also change the caption "~5 m"."""
    if word.startswith(("~/", f"~{os.sep}")):
        word = os.path.expanduser(word)  # noqa: PTH111
    is_pattern = "*" in word and word.endswith(".toml")
    return (is_pattern and sorted(glob.glob(word))) or [word]  # noqa: PTH207
