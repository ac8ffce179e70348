"""Terminal output. A user's text stays text: it is never read as markup or as an escape sequence."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import monotonic


def plain(text: object) -> str:
    """Return the text with its control characters escaped, so that a terminal can't act on them."""
    return "".join(
        letter if letter.isprintable() or letter == "\n" else ascii(letter)[1:-1] for letter in str(text)
    )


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
        table.add_column(heading, justify="right" if heading == numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(plain(cell)) for cell in row))
    if title:
        print(plain(title), end="\n\n")
    Console(width=None if sys.stdout.isatty() else 160).print(table)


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

    console, last = Console(stderr=True), monotonic()

    def tell(doing: str) -> None:
        nonlocal last
        status.update(Text(plain(f"{title}: {doing}…")))
        if not console.is_terminal and monotonic() > last + 3:
            last = monotonic()
            say(f"{title}: {doing}…")

    with console.status(title) as status:
        yield tell
