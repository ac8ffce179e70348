"""The commands, which are the only code that prints or exits. A command's module is imported only when it is run."""

import errno
import glob
import io
import os
import sys
from collections.abc import Callable
from functools import partial

import oslex

from sandbox.bundled import SCENES
from sandbox.cli.collector import collect_less_often, import_first, importing_for_good
from sandbox.cli.output import say
from sandbox.files.errors import BadInput
from sandbox.record.interrupts import end_gracefully

BAD_INPUT = 2
INTERRUPTED = 130
"""The exit statuses that shells use for a wrong command line, and for Ctrl-C."""


def main() -> None:
    _set_up_process()
    try:
        try:
            words = []
            for word in sys.argv[1:]:
                words += _expanded(word)
            _run(words)
        finally:
            sys.stdout.flush()
    except BadInput as error:
        say(f"sandbox: {error}")
        sys.exit(BAD_INPUT)
    except (KeyboardInterrupt, SystemExit) as stop:  # Typer turns Ctrl-C into an exit
        if isinstance(stop, SystemExit) and stop.code != INTERRUPTED:
            raise
        say("sandbox: interrupted")
        sys.exit(INTERRUPTED)
    except OSError as error:  # standard output is full, or its reader has gone
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        is_broken_pipe = error.errno in (errno.EPIPE, errno.EINVAL)  # Windows gives EINVAL
        if error.filename or not is_broken_pipe:
            say(f"sandbox: {error.filename or 'output'}: {error.strerror or error}")
            sys.exit(BAD_INPUT)


def _set_up_process() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"  # a terminal keeps its own
            stream.reconfigure(errors="replace", encoding=encoding)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # standard output may be carrying data
    # Looking for pydantic's plugins reads every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    end_gracefully()
    collect_less_often()


def _names_a_scene(word: str) -> bool:
    return word.endswith(".toml") or any(path.stem == word for path in SCENES.iterdir())


def _run(words: list[str]) -> None:
    if words and _names_a_scene(words[0]):
        raise BadInput(f"a command comes first, as in: sandbox play {oslex.quote(words[0])}")
    with importing_for_good():
        if words:
            from sandbox.cli.commands import program_for

            command: Callable[[], None] = partial(program_for(words[0]), words, prog_name="sandbox")
        else:
            import_first("sandbox.scene.fields")
            from sandbox.cli.launching import play_or_compare as command
    command()


def _expanded(word: str) -> list[str]:
    """Expand `~/` and `*.toml`, which cmd.exe leaves alone. Typer's own way would also change the caption "~5 m"."""
    if word.startswith(("~/", f"~{os.sep}")):
        word = os.path.expanduser(word)  # noqa: PTH111
    if "*" in word and word.endswith(".toml"):
        matches = sorted(glob.glob(word))  # noqa: PTH207
        if matches:
            return matches
    return [word]
