"""Tables as people and spreadsheets save them: any delimiter, a title above, blank rows, decimal commas."""

import csv
import math
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sandbox.scene.errors import BadInput

_DELIMITERS = ("\t", ";", ",", "|", " ")
_LINES_TO_SNIFF = 60
_NUMBER = re.compile(r"[+-]?(\d[\d.,]*|[.,]\d+)([eE][+-]?\d+)?", re.ASCII)
_GROUPING_SPACES = re.compile(r"(?<=\d)[ \u00a0\u202f'’](?=\d{3}(\D|$))")
_HASHED_HEADER = re.compile(r"# (?:x[ ,;\t]+y|ms|frame_?time)\b", re.IGNORECASE)  # as numpy writes one
_UNIT = re.compile(r"(.*?)\s*(?:[(\[]\s*(.*?)\s*[)\]]|,\s*(\w+))")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Heading(NamedTuple):
    name: str
    """In lower case, with nothing but its letters and digits."""
    unit: str


class Table(NamedTuple):
    header: list[Heading] | None
    rows: Iterator[Row]
    delimiter: str
    above: str = ""
    """With no header, the line above the first row."""


def heading(cell: str) -> Heading:
    match = _UNIT.fullmatch(cell[:200])
    name, unit = (match[1], match[2] or match[3] or "") if match else (cell, "")
    return Heading(re.sub(r"[\W_]", "", name).lower(), unit.lower())


def _plain(cell: str) -> str:
    return _GROUPING_SPACES.sub("", cell.replace("−", "-"))


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(_plain(cell)))


def read_table(
    text: str, is_header: Callable[[list[Heading]], bool], bare_columns: int, expected: str
) -> Table:
    """Find the header; or, if there is none, the first row of `bare_columns` numbers."""
    lines = text.split("\n")
    start = [line if len(line) < 20_000 else "" for line in lines[: 20 * _LINES_TO_SNIFF]]
    sniffed = {
        delimiter: list(_rows(start, delimiter, strict=False))[:_LINES_TO_SNIFF] for delimiter in _DELIMITERS
    }
    headers = [
        (-len(row.cells) if delimiter != " " else 0, row.line, order, delimiter, row)
        for order, (delimiter, rows) in enumerate(sniffed.items())
        for row, following in zip(rows, [*rows[1:], None], strict=False)
        if is_header([heading(cell) for cell in row.cells])
        and (not following or _could_follow(row, following, is_header))
    ]
    if headers:
        *_, delimiter, header = min(headers)
        rows = (
            row for row in _rows(lines, delimiter) if row.line > header.line and row.cells != header.cells
        )
        return Table(
            [heading(cell) for cell in header.cells], _no_wider(rows, len(header.cells), delimiter), delimiter
        )

    numeric = {
        delimiter: [row for row in rows if all(map(is_number, filter(None, row.cells)))]
        for delimiter, rows in sniffed.items()
    }
    fitting = {
        each: sum(len(list(filter(None, row.cells))) == bare_columns for row in rows)
        for each, rows in numeric.items()
    }
    delimiter = max(fitting, key=lambda each: fitting[each])
    if not fitting[delimiter]:
        raise BadInput(expected)
    first = next(row for row in numeric[delimiter] if len(list(filter(None, row.cells))) == bare_columns)
    for row in sniffed[delimiter]:
        if row.line < first.line and is_number(row.cells[0]) and len(row.cells) > 1:
            raise BadInput(f"line {row.line}: {expected}")
    indent = next(column for column, cell in enumerate(first.cells) if cell)
    rows = (Row(row.line, row.cells[indent:]) for row in _rows(lines, delimiter) if row.line >= first.line)
    above = next((line for line in reversed(lines[: first.line - 1]) if line.strip()), "")
    return Table(None, _no_wider(rows, bare_columns, delimiter), delimiter, above)


def _could_follow(header: Row, row: Row, is_header: Callable[[list[Heading]], bool]) -> bool:
    """A title may hold the columns' names too, but no numbers come straight under it."""
    units = len(row.cells) <= len(header.cells) and all(len(cell) <= 6 for cell in row.cells)
    return any(map(is_number, row.cells)) or (units and not is_header([heading(cell) for cell in row.cells]))


def _rows(lines: Iterable[str], delimiter: str, strict: bool = True) -> Iterator[Row]:
    lines = (line.removeprefix("# ") if _HASHED_HEADER.match(line) else line for line in lines)
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    try:
        for raw in reader:
            cells = [cell.strip() for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not (cells[0].startswith(("# ", "//")) or (cells[0] == "#" and delimiter == " ")):
                yield Row(reader.line_num, cells)
    except csv.Error as error:
        if strict:
            raise BadInput(f"line {reader.line_num}: {error}") from None


def _no_wider(rows: Iterable[Row], width: int, delimiter: str) -> Iterator[Row]:
    for row in rows:
        if len(row.cells) > width:
            hint = "; decimal commas need semicolons between the columns" if delimiter == "," else ""
            raise BadInput(f"line {row.line}: {len(row.cells)} cells where {width} were expected{hint}")
        yield row


def parse_numbers(cells: list[tuple[int, str]], delimiter: str) -> list[float]:
    """The cells of one table, each with its line. They decide together which mark is the decimal one."""
    plain = [_plain(cell) for _, cell in cells]
    evidence: dict[str, tuple[int, str]] = {}
    doubtful: dict[str, tuple[int, str]] = {}
    for (line, cell), text in zip(cells, plain, strict=True):
        if not _NUMBER.fullmatch(text):
            raise BadInput(
                f"line {line}: " + (f"'{cell[:40]}' is not a number" if cell else "a number is missing")
            )
        marks = [letter for letter in text if letter in ".,"]
        if marks:
            could_group = re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", text)
            decimal = marks[-1] if marks.count(marks[-1]) == 1 else ",."[marks[-1] == ","]
            (doubtful if could_group else evidence).setdefault(decimal, (line, cell))
    if len(evidence) == 2:
        (line, cell), (other_line, other) = sorted(evidence.values())
        raise BadInput(f"line {line} has '{cell}' and line {other_line} has '{other}'; use one decimal mark")
    decimal = next(iter(evidence), "," if "," in doubtful and delimiter in "; " else ".")
    if unsure := doubtful.get(",."[decimal == ","]):
        raise BadInput(
            f"line {unsure[0]}: '{unsure[1]}' could be a decimal or thousands; "
            "write it with a decimal point and no thousands mark"
        )
    grouping = ",."[decimal == ","]
    numbers = []
    for (line, cell), text in zip(cells, plain, strict=True):
        badly_grouped = grouping in text and not re.match(
            rf"[+-]?\d{{1,3}}([{grouping}]\d{{3}})+([{decimal}]|$)", text
        )
        number = (
            math.nan
            if badly_grouped or text.count(decimal) > 1
            else float(text.replace(grouping, "").replace(",", "."))
        )
        if not math.isfinite(number):
            raise BadInput(f"line {line}: '{cell[:40]}' is not a finite number")
        numbers.append(number)
    return numbers
