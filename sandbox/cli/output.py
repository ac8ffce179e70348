"""Terminal output. A user's text stays text: it is never read as markup or as an escape sequence."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import monotonic

_PIPED_WIDTH = 160
"""The columns of a table that goes to a file or a pipe, which is enough to keep each row on one line."""
_PROGRESS_INTERVAL = 3
"""The seconds between lines of progress when there is no terminal, so that a log stays short."""


def plain(text: object) -> str:
    """Return the text with its control characters escaped, so that a terminal can't act on them."""
    shown = []
    for letter in str(text):
        if letter.isprintable() or letter == "\n":
            shown.append(letter)
        else:
            shown.append(ascii(letter)[1:-1])  # its escape, without the quotes round it
    return "".join(shown)


def say(message: object) -> None:
    """Print a message on standard error, since standard output may be carrying data."""
    with suppress(OSError):  # the terminal may have gone
        print(plain(message), file=sys.stderr)


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], title: str = "", numeric: str = ""
) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        is_numeric = heading == numeric
        table.add_column(heading, justify="right" if is_numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(plain(cell)) for cell in row))
    if title:
        print(plain(title), end="\n\n")
    width = None if sys.stdout.isatty() else _PIPED_WIDTH
    Console(width=width).print(table)


@contextmanager
def progress_bar(total: int, label: str = "Recording") -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as progress:
        task = progress.add_task(label, total=total)
        yield lambda done: progress.update(task, completed=done)


@contextmanager
def progress_line(title: str) -> Iterator[Callable[[str], None]]:
    """Show what a job of unknown length is doing. Without a terminal, print a line every few seconds."""
    from rich.console import Console
    from rich.text import Text

    console = Console(stderr=True)
    last = monotonic()

    def tell(doing: str) -> None:
        nonlocal last
        status.update(Text(plain(f"{title}: {doing}…")))
        if not console.is_terminal and monotonic() > last + _PROGRESS_INTERVAL:
            last = monotonic()
            say(f"{title}: {doing}…")

    with console.status(title) as status:
        yield tell
