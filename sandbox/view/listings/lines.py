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
from itertools import chain
from typing import NamedTuple

from sandbox.scene.words import ENGLISH, Words
from sandbox.scripts.slides import Shown, source_of
from sandbox.world.declarations import Model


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
        ends = [0, *(piece.end for piece in self.pieces)]
        return [(" " * (piece.column - end), piece) for piece, end in zip(self.pieces, ends, strict=False)]


@lru_cache(maxsize=64)
def lines_of(things: tuple[Shown, ...], brief: bool = False) -> list[Line]:
    """Return the source lines of functions or classes. `brief` leaves out imports and one-line docstrings."""
    lines = [line for thing in things for line in (*_tokenized(thing), Line())][:-1]
    if brief:
        lines = [line for line in lines if not re.fullmatch(r'from .* import .*|""".*"""', _text_of(line))]
    return lines if lines[0].pieces else lines[1:]


@lru_cache(maxsize=64)
def essential_lines(model: Model, words: Words = ENGLISH) -> list[Line]:
    """Return the lines that a model runs in each frame: its loop's body, without the bare `yield`.

    An exact model has no such loop, so the first line of its docstring stands for it.
    """
    if model.exact:
        summary = (model.function.__doc__ or model.function.__name__).partition("\n")[0]
        return [_remark("# " + words.plain(summary))]
    lines = _tokenized(model)
    with suppress(OSError, SyntaxError, AttributeError):
        body = ast.parse("\n".join(line.text for line in source_of(model))).body[-1].body  # type: ignore[attr-defined]
        body = next((each.body for each in reversed(body) if isinstance(each, ast.While)), body)
        kept = [each for each in body if not _is_ceremony(each)] or body
        lines = [line for each in kept for line in lines[each.lineno - 1 : each.end_lineno] if line.pieces]
    indent = min(line.pieces[0].column for line in lines if line.pieces)
    return [
        Line(pieces=tuple(each._replace(column=each.column - indent) for each in line.pieces))
        for line in lines
    ]


def _is_ceremony(statement: ast.stmt) -> bool:
    """Whether a statement is an import, a docstring, or a `yield` that only waits for the next frame."""
    value = getattr(statement, "value", None)
    return (
        isinstance(statement, ast.Import | ast.ImportFrom)
        or (isinstance(statement, ast.Expr) and isinstance(value, ast.Constant))
        or (isinstance(value, ast.Yield) and value.value is None)
    )


@lru_cache(maxsize=16)
def difference(old: tuple[Shown, ...], new: tuple[Shown, ...], words: Words = ENGLISH) -> list[Line]:
    """Return a diff of two listings: the changed lines, each under its function's `def` line."""
    before, after, shown = lines_of(old), lines_of(new), list[Line]()
    matcher = SequenceMatcher(None, [line.pieces for line in before], [line.pieces for line in after], False)
    for kind, start, end, new_start, new_end in matcher.get_opcodes()[:200]:
        if kind != "equal":
            heads = [line for line in after[:new_start] if _text_of(line).startswith("def ")][-1:]
            shown += [line for line in heads if line not in shown]
            shown += [line._replace(change="-", place=("", 0)) for line in before[start:end]]
            shown += [line._replace(change="+") for line in after[new_start:new_end]]
    return shown or [_remark(words("(they are the same)"))]


def wrapped(lines: Sequence[Line], columns: int) -> Iterator[Line]:
    """Wrap long lines with an indent. Code breaks after a comma where it can, and a comment between words."""
    for line in lines:
        pieces = list(line.pieces)
        if line.length > columns and pieces[-1].colour == "faint":
            column, comment, _ = pieces.pop()
            pieces += [
                CodeSpan(column + word.start(), word[0], "faint") for word in re.finditer(r"\S+", comment)
            ]
        indent = min(pieces[0].column + 4, columns // 3) if pieces else 0
        while over := next((n for n, each in enumerate(pieces) if n and each.end > columns), 0):
            breaks = (n for n in range(over, over // 2, -1) if _breaks_well(pieces[n - 1], pieces[n]))
            gaps = (n for n in range(over, 0, -1) if pieces[n].column > pieces[n - 1].end)
            cut = next(chain(breaks, gaps), over)
            yield line._replace(pieces=tuple(pieces[:cut]))
            shift = pieces[cut].column - indent
            pieces = [each._replace(column=each.column - shift) for each in pieces[cut:]]
        yield line._replace(pieces=tuple(pieces))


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
        for offset, part in enumerate(token.string.splitlines()):
            if part.strip():
                rows[token.start[0] - 1 + offset].append(
                    CodeSpan(0 if offset else token.start[1], part, _colour(token))
                )
    return [Line(line.place, tuple(row)) for line, row in zip(source, rows, strict=True)]


def _colour(token: tokenize.TokenInfo) -> str:
    if token.string == "yield":
        return "braking"
    if token.type == tokenize.COMMENT or token.string.startswith('"""'):
        return "faint"
    if token.type in (tokenize.STRING, tokenize.NUMBER):
        return "good"
    return "accent" if keyword.iskeyword(token.string) else "text"
