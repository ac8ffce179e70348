"""From lines to cells."""

import csv
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sandbox.files.errors import BadInput


class Row(NamedTuple):
    line: int
    cells: list[str]
    """Without the empty ones at its end, or a comment's mark."""
    comment: bool = False

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def split_rows(lines: Iterable[str], delimiter: str, first_line: int = 1) -> Iterator[Row]:
    """All but the blank ones."""
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    try:
        for raw in reader:
            cells = list(map(str.strip, raw))
            while cells and not cells[-1]:
                cells.pop()
            if not cells:
                continue
            line = first_line + reader.line_num - 1
            if cells[0].startswith(("#", "//")) and _is_comment(cells, delimiter):
                first = cells[0].lstrip("#/ ")
                yield Row(line, [first, *cells[1:]] if first or delimiter != " " else cells[1:], comment=True)
            else:
                yield Row(line, cells)
    except csv.Error as error:
        raise BadInput(f"line {first_line + reader.line_num - 1}: {error}") from None


def _is_comment(cells: list[str], delimiter: str) -> bool:
    """A `#` may also head a column of row numbers, or start a name such as `#1` or an error such as `#DIV/0!`."""
    alone = len(cells) == 1 or delimiter == " "
    return cells[0].startswith(("# ", "//")) or (
        alone and not cells[0][1:2].isdigit() and not cells[0].isupper()
    )
