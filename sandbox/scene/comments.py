"""Keeps a user's TOML comments where they still make sense, as the lines around them change."""

import re
from collections import Counter
from difflib import SequenceMatcher

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*''', re.S
)


def comments_of(text: str) -> dict[int, str]:
    """Return the comments in TOML text, by their line's index."""
    found, line, position = {}, 0, 0
    for match in _STRING_OR_COMMENT.finditer(text):
        if match[0].startswith("#"):
            line, position = line + text.count("\n", position, match.start()), match.start()
            found[line] = match[0].rstrip()
    return found


def with_lost_comments(old: str, new: str) -> str:
    """Put back the comments that `new` lost. Their deleted lines return commented out, to show whose they are."""
    comments = comments_of(old)
    lost = Counter(comments.values()) - Counter(comments_of(new).values())
    old_lines, lines = old.split("\n"), new.split("\n")
    changes = SequenceMatcher(None, old_lines, lines).get_opcodes() if comments else []
    for change, start, end, new_start, _ in reversed(changes):
        kept = []
        for number in range(start, end) if change != "equal" else ():
            line, comment = old_lines[number], comments.get(number, "")
            is_header = (
                change == "delete"
                and bool(re.match(r"\s*\[\[?\s*[\w\"']", line))
                and not line.rstrip().endswith(",")
            )
            if lost[comment] > 0 or is_header or (not line.strip() and change == "delete"):
                kept.append((line, lost[comment] > 0))
                lost[comment] -= 1
        introduced = start - 1 in comments and old_lines[start - 1].lstrip().startswith("#")
        if any(had_comment for _, had_comment in kept) or (introduced and kept and kept[0][0].strip()):
            lines[new_start:new_start] = [_commented_out(line) for line, _ in kept]
    return "\n".join(lines) + "".join(f"{comment}\n" for comment in lost.elements())


def _commented_out(line: str) -> str:
    code = line.lstrip()
    return line if not code or code.startswith("#") else f"{line.removesuffix(code)}# {code}"


def with_additions_placed(old: str, new: str) -> str:
    """Move added lines above the comments that introduce the next table, since tomlkit adds them below those."""
    lines = new.split("\n")
    for change, _, _, start, end in reversed(SequenceMatcher(None, old.split("\n"), lines).get_opcodes()):
        added = "\n".join(lines[start:end]).strip("\n").split("\n")
        if change != "insert" or not added[0] or not start:
            continue
        above = start
        while above and lines[above - 1].strip()[:1] in ("", "#"):
            above -= 1
        blank = next((n for n in range(above, start) if not lines[n].strip()), start)
        gap = [""] if added[0].startswith("[") else []
        if any(map(str.strip, lines[blank:start])):
            lines[blank:end] = gap + added + lines[blank:start]
        elif lines[start - 1].strip() and lines[start].strip():
            lines[start:start] = gap
    return "\n".join(lines).rstrip("\n") + (old[len(old.rstrip("\n")) :] or "\n")
