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
            _run([each for word in sys.argv[1:] for each in _expanded(word)])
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
        if error.filename or error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives EINVAL
            say(f"sandbox: {error.filename or 'output'}: {error.strerror or error}")
            sys.exit(BAD_INPUT)


def _run(words: list[str]) -> None:
    if words and (words[0].endswith(".toml") or words[0] in (each.stem for each in SCENES.iterdir())):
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
    is_pattern = "*" in word and word.endswith(".toml")
    return (is_pattern and sorted(glob.glob(word))) or [word]  # noqa: PTH207
