"""Splits source code into lines of syntax-coloured spans."""

import ast
import io
import keyword
import re
import tokenize
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from sandbox.scene.words import ENGLISH, Words
from sandbox.scripts.slides import Shown, source_of
from sandbox.world.declarations import Model

_IMPORT_OR_DOCSTRING = re.compile(r'from .* import .*|""".*"""')
_MOST_DIFF_BLOCKS = 200
"""A diff stops after this many blocks of lines, which is far more than a panel can show."""


class CodeSpan(NamedTuple):
    column: int
    text: str
    colour: str
    """The name of a colour in the theme."""

    @property
    def end(self) -> int:
        return self.column + len(self.text)


class Line(NamedTuple):
    place: tuple[str, int] = "", 0
    """The line's file and line number."""
    pieces: tuple[CodeSpan, ...] = ()
    change: str = ""
    """In a diff, "+" for an added line and "-" for a removed one."""

    @property
    def length(self) -> int:
        return self.pieces[-1].end if self.pieces else 0

    @property
    def spaced(self) -> list[tuple[str, CodeSpan]]:
        """The line's spans, each with the spaces that come before it."""
        spaced = []
        end = 0
        for piece in self.pieces:
            spaces = " " * (piece.column - end)
            spaced.append((spaces, piece))
            end = piece.end
        return spaced


@lru_cache(maxsize=64)
def lines_of(things: tuple[Shown, ...], brief: bool = False) -> list[Line]:
    """Return the source lines of functions or classes. `brief` leaves out imports and one-line docstrings."""
    lines = []
    for n, thing in enumerate(things):
        if n > 0:
            lines.append(Line())
        lines += _tokenized(thing)
    if brief:
        lines = [line for line in lines if not _IMPORT_OR_DOCSTRING.fullmatch(_text_of(line))]
    starts_blank = not lines[0].pieces
    return lines[1:] if starts_blank else lines


@lru_cache(maxsize=64)
def essential_lines(model: Model, words: Words = ENGLISH) -> list[Line]:
    """Return the lines that a model runs in each frame: its loop's body, without the bare `yield`.

    An exact model has no such loop, so the first line of its docstring stands for it.
    """
    if model.exact:
        description = model.function.__doc__ or model.function.__name__
        summary = description.partition("\n")[0]
        return [_remark("# " + words.plain(summary))]
    lines = _tokenized(model)
    with suppress(OSError, SyntaxError, AttributeError):
        essential = []
        for statement in _frame_statements(model):
            essential += lines[statement.lineno - 1 : statement.end_lineno]
        lines = [line for line in essential if line.pieces]
    indent = min(line.pieces[0].column for line in lines if line.pieces)
    return [Line(pieces=_moved_left(line.pieces, indent)) for line in lines]


def _frame_statements(model: Model) -> list[ast.stmt]:
    """Return the statements that do the work in a model's last `while` loop, or in its body if it has no loop."""
    source = "\n".join(line.text for line in source_of(model))
    definition = ast.parse(source).body[-1]
    body: list[ast.stmt] = definition.body  # type: ignore[attr-defined]
    loops = [statement for statement in body if isinstance(statement, ast.While)]
    if loops:
        body = loops[-1].body
    working = [statement for statement in body if not _is_ceremony(statement)]
    return working or body


def _moved_left(pieces: Sequence[CodeSpan], columns: int) -> tuple[CodeSpan, ...]:
    return tuple(piece._replace(column=piece.column - columns) for piece in pieces)


def _is_ceremony(statement: ast.stmt) -> bool:
    """Whether a statement is an import, a docstring, or a `yield` that only waits for the next frame."""
    value = getattr(statement, "value", None)
    is_import = isinstance(statement, ast.Import | ast.ImportFrom)
    is_docstring = isinstance(statement, ast.Expr) and isinstance(value, ast.Constant)
    is_bare_yield = isinstance(value, ast.Yield) and value.value is None
    return is_import or is_docstring or is_bare_yield


@lru_cache(maxsize=16)
def difference(old: tuple[Shown, ...], new: tuple[Shown, ...], words: Words = ENGLISH) -> list[Line]:
    """Return a diff of two listings: the changed lines, each under its function's `def` line."""
    before = lines_of(old)
    after = lines_of(new)
    old_code = [line.pieces for line in before]
    new_code = [line.pieces for line in after]
    matcher = SequenceMatcher(a=old_code, b=new_code, autojunk=False)
    shown: list[Line] = []
    for kind, start, end, new_start, new_end in matcher.get_opcodes()[:_MOST_DIFF_BLOCKS]:
        if kind == "equal":
            continue
        defs_above = [line for line in after[:new_start] if _text_of(line).startswith("def ")]
        if defs_above and defs_above[-1] not in shown:
            shown.append(defs_above[-1])
        shown += [line._replace(change="-", place=("", 0)) for line in before[start:end]]
        shown += [line._replace(change="+") for line in after[new_start:new_end]]
    return shown or [_remark(words("(they are the same)"))]


def wrapped(lines: Sequence[Line], columns: int) -> Iterator[Line]:
    """Wrap long lines with an indent. Code breaks after a comma where it can, and a comment between words."""
    for line in lines:
        if line.length <= columns or not line.pieces:
            yield line
            continue
        pieces = line.pieces
        if pieces[-1].colour == "faint":
            pieces = pieces[:-1] + _words_of(pieces[-1])
        indent = min(pieces[0].column + 4, columns // 3)
        cut = _where_to_break(pieces, columns)
        while cut is not None:
            yield line._replace(pieces=pieces[:cut])
            pieces = _moved_left(pieces[cut:], pieces[cut].column - indent)
            cut = _where_to_break(pieces, columns)
        yield line._replace(pieces=pieces)


def _words_of(comment: CodeSpan) -> tuple[CodeSpan, ...]:
    words = re.finditer(r"\S+", comment.text)
    return tuple(CodeSpan(comment.column + word.start(), word[0], comment.colour) for word in words)


def _where_to_break(pieces: Sequence[CodeSpan], columns: int) -> int | None:
    """Return the index of the piece that starts the next row, or None if no piece after the first overflows."""
    overflowing = (n for n in range(1, len(pieces)) if pieces[n].end > columns)
    first_over = next(overflowing, None)
    if first_over is None:
        return None
    # A good break is taken only in the second half of the row, so that no row is left nearly empty.
    for n in range(first_over, first_over // 2, -1):
        if _breaks_well(pieces[n - 1], pieces[n]):
            return n
    for n in range(first_over, 0, -1):
        follows_a_space = pieces[n].column > pieces[n - 1].end
        if follows_a_space:
            return n
    return first_over


def _breaks_well(before: CodeSpan, after: CodeSpan) -> bool:
    return before.text in ",(" or after.text[0] in "#*+" or before.colour == "faint"


def _text_of(line: Line) -> str:
    return " ".join(piece.text for piece in line.pieces)


def _remark(text: str) -> Line:
    return Line(pieces=(CodeSpan(0, text, "faint"),))


def _tokenized(thing: Shown) -> list[Line]:
    try:
        source = source_of(thing)
        text = io.StringIO("".join(f"{line.text}\n" for line in source))
        tokens = list(tokenize.generate_tokens(text.readline))
    except (OSError, SyntaxError, tokenize.TokenError):
        return [_remark("(its source is not available)")]
    rows: list[list[CodeSpan]] = [[] for _ in source]
    for token in tokens:
        line_number, column = token.start
        for row, part in enumerate(token.string.splitlines(), start=line_number - 1):
            if part.strip():
                rows[row].append(CodeSpan(column, part, _colour(token)))
            column = 0  # the later lines of a long string hold their own indents
    return [Line(line.place, tuple(row)) for line, row in zip(source, rows, strict=True)]


def _colour(token: tokenize.TokenInfo) -> str:
    if token.string == "yield":
        return "braking"
    if token.type == tokenize.COMMENT or token.string.startswith('"""'):
        return "faint"
    if token.type in (tokenize.STRING, tokenize.NUMBER):
        return "good"
    if keyword.iskeyword(token.string):
        return "accent"
    return "text"
