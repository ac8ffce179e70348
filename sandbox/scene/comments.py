"""Keeps a user's TOML comments where they still make sense, as the lines around them change."""

import re
from collections import Counter
from difflib import SequenceMatcher

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*''', re.S
)
"""A comment, or any of TOML's four kinds of string, in which a `#` starts no comment."""
_HEADER_START = re.compile(r"\s*\[\[?\s*[\w\"']")


def comments_of(text: str) -> dict[int, str]:
    """Return the comments in TOML text, by their line's index."""
    found = {}
    line = 0
    counted_to = 0
    for match in _STRING_OR_COMMENT.finditer(text):
        if match[0].startswith("#"):
            line += text.count("\n", counted_to, match.start())
            counted_to = match.start()
            found[line] = match[0].rstrip()
    return found


def with_lost_comments(old: str, new: str) -> str:
    """Put back the comments that `new` lost. Their deleted lines return commented out, to show whose they are."""
    comments = comments_of(old)
    if not comments:
        return new
    lost = Counter(comments.values()) - Counter(comments_of(new).values())
    old_lines = old.split("\n")
    lines = new.split("\n")
    changes = SequenceMatcher(None, old_lines, lines).get_opcodes()
    for change, start, end, new_start, _ in reversed(changes):
        if change == "equal":
            continue
        restored = []
        has_lost_comment = False
        for number in range(start, end):
            line = old_lines[number]
            comment = comments.get(number, "")
            if lost[comment] > 0:
                lost[comment] -= 1
                has_lost_comment = True
                restored.append(line)
            elif change == "delete" and (_is_header(line) or not line.strip()):
                restored.append(line)

        # A comment above a deleted table would otherwise seem to be about the next one.
        follows_comment = start - 1 in comments and old_lines[start - 1].lstrip().startswith("#")
        was_introduced = follows_comment and restored and restored[0].strip()
        if has_lost_comment or was_introduced:
            lines[new_start:new_start] = [_commented_out(line) for line in restored]
    still_lost = "".join(f"{comment}\n" for comment in lost.elements())
    return "\n".join(lines) + still_lost


def _is_header(line: str) -> bool:
    is_list_item = line.rstrip().endswith(",")
    return bool(_HEADER_START.match(line)) and not is_list_item


def _is_blank_or_comment(line: str) -> bool:
    code = line.lstrip()
    return not code or code.startswith("#")


def _commented_out(line: str) -> str:
    if _is_blank_or_comment(line):
        return line
    code = line.lstrip()
    indent = line.removesuffix(code)
    return f"{indent}# {code}"


def with_additions_placed(old: str, new: str) -> str:
    """Move added lines above the comments that introduce the next table, since tomlkit adds them below those."""
    lines = new.split("\n")
    changes = SequenceMatcher(None, old.split("\n"), lines).get_opcodes()
    for change, _, _, start, end in reversed(changes):
        if change == "insert" and start > 0:
            _place_addition(lines, start, end)
    old_ending = old.removeprefix(old.rstrip("\n"))
    return "\n".join(lines).rstrip("\n") + (old_ending or "\n")


def _place_addition(lines: list[str], start: int, end: int) -> None:
    """Move the added `lines[start:end]` up past the next table's comments, and set an added table apart."""
    added = "\n".join(lines[start:end]).strip("\n").split("\n")
    if not added[0]:
        return
    above = start
    while above > 0 and _is_blank_or_comment(lines[above - 1]):
        above -= 1
    # The comments before the first blank line belong to the table above, and the rest introduce the next.
    first_blank = next((number for number in range(above, start) if not lines[number].strip()), start)
    introduction = lines[first_blank:start]
    gap = [""] if added[0].startswith("[") else []
    if any(line.strip() for line in introduction):
        lines[first_blank:end] = gap + added + introduction
    elif lines[start - 1].strip() and lines[start].strip():
        lines[start:start] = gap
