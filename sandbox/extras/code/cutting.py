"""Cuts from a port's source the lines that no exported actor needs.

A line may end with a mark: `//: a & !b | c`, or `#: ...`. Unless that holds of the features in use, the line goes,
with the comment above it and the block that it opens. After `~` comes a second condition, for a line such as an `if`:
unless that holds too, the line goes but its block stays.
"""

import re
from collections.abc import Iterator, Set

_MARK = re.compile(r"  (?://|#): ([\w !&|]*)(?:~ (.*))?$")


def cut(source: str, features: Set[str]) -> str:
    text = "\n".join(_kept(source.split("\n"), features))
    text = re.sub(r"\n{3,}(?=[ \t])", "\n\n", re.sub(r"\n{4,}", "\n\n\n", text))
    return re.sub(r"(?<={)\n+(?=\n)|\n+(?=\n *})", "", text).strip("\n")


def _kept(lines: list[str], features: Set[str]) -> list[str]:
    kept: list[str] = []
    at = 0
    while at < len(lines):
        line = lines[at]
        at = at + 1
        mark = _MARK.search(line)
        if not mark or (_holds(mark[1], features) and _holds(mark[2] or "", features)):
            kept.append(_MARK.sub("", line))
            continue
        block = [*_block(line, lines[at:])]
        at += len(block)
        if _holds(mark[1], features):
            body = [each for each in block if _depth(each) != _depth(line)]
            excess = _depth(body[0]) - _depth(line)
            kept += _kept([each[excess:] for each in body], features)
        else:
            while kept and _depth(kept[-1]) == _depth(line) and re.match(r"\s*(//|#+ |@|/\*\*)", kept[-1]):
                kept.pop()
    return kept


def _block(opening: str, lines: list[str]) -> Iterator[str]:
    """Yield the lines that are indented under an opening line, with their closing brace."""
    blanks: list[str] = []
    for line in lines:
        if not line:
            blanks.append(line)
            continue
        brace = _depth(line) == _depth(opening) and line.strip() == "}"
        if _depth(line) <= _depth(opening) and not brace:
            return
        yield from (*blanks, line)
        blanks = []
        if brace:
            return


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip()) if line else -1


def _holds(condition: str, features: Set[str]) -> bool:
    return any(
        all((word.lstrip("!") in features) != word.startswith("!") for word in re.findall(r"!?\w+", option))
        for option in condition.split("|")
    )
