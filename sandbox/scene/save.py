"""From data back to TOML, changing only what has changed in the user's own text."""

import re
import tomllib
from collections import Counter
from collections.abc import MutableMapping, MutableSequence
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable, Item, Table

from sandbox.scene.overrides import NAMED_TABLES, NUMBERED_TABLES, OTHER_FORM, Data

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*''', re.S
)
_LONGEST_INLINE_LIST = 70


def to_toml(data: Data) -> str:
    """A new file."""
    blocks = [
        _pairs({key: value for key, value in data.items() if key not in NAMED_TABLES + NUMBERED_TABLES})
    ]
    for kind in NAMED_TABLES:
        blocks += [f"[{kind}.{_key(name)}]\n{_pairs(table)}" for name, table in data.get(kind, {}).items()]
    for kind in NUMBERED_TABLES:
        blocks += [f"[[{kind}]]\n{_pairs(table)}" for table in data.get(kind, [])]
    return "\n".join(filter(None, blocks))


def updated_toml(text: str, data: Data) -> str:
    """`text` with the values of `data`. No comment is lost, not even that of something deleted."""
    old = tomllib.loads(text)
    if old == data:
        return text
    with suppress(TOMLKitError, ValueError, TypeError, KeyError, AttributeError):
        document = tomlkit.parse(text if text.endswith("\n") else text + "\n")
        _update_table(document, old, data, ())
        updated = _with_lost_comments(text, document.as_string())
        for candidate in (_with_additions_placed(text, updated), updated):
            with suppress(tomllib.TOMLDecodeError):
                if _filled(tomllib.loads(candidate)) == _filled(data):
                    return candidate
    # tomlkit can't edit every layout that TOML allows. The layout gives way; values and comments don't.
    return "".join(f"{comment}\n" for _, comment in _comments(text)) + to_toml(data)


def _filled(data: Data) -> Data:
    return {key: value for key, value in data.items() if value or key not in NAMED_TABLES + NUMBERED_TABLES}


def _key(name: str) -> str:
    return tomlkit.key(name).as_string()


def _pairs(table: Data) -> str:
    return "".join(f"{_key(key)} = {_value(value, may_break=True)}\n" for key, value in table.items())


def _value(value: Any, may_break: bool = False) -> str:
    if isinstance(value, dict):
        return (
            "{ " + ", ".join(f"{_key(key)} = {_value(each)}" for key, each in value.items()) + " }"
            if value
            else "{}"
        )
    if isinstance(value, list):
        items = [_value(each) for each in value]
        if may_break and sum(map(len, items)) > _LONGEST_INLINE_LIST:
            return "[\n" + "".join(f"  {item},\n" for item in items) + "]"
        return f"[{', '.join(items)}]"
    return repr(value) if type(value) in (int, float) else tomlkit.item(value).as_string()


def _item(value: Any, path: tuple[str | int, ...], inline: bool) -> Item:
    """Written as a person would write it at that place."""
    if not inline and path[0] in NAMED_TABLES + NUMBERED_TABLES and len(path) <= 2:
        if isinstance(value, list):
            return AoT([_item(each, (*path, n), False) for n, each in enumerate(value)])  # type: ignore[misc]
        table = tomlkit.table(is_super_table=len(path) == 1)
        for key, each in value.items():
            table[key] = _item(each, (*path, key), False)
        return table if len(path) == 1 else table.add(tomlkit.nl())
    return tomlkit.value(_value(value, may_break=not inline))


def _update(parent: Any, old: Any, new: Any, path: tuple[str | int, ...], inline: bool) -> None:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        _update_table(parent[path[-1]], old, new, path)
    elif isinstance(old, list) and isinstance(new, list):
        _update_list(parent[path[-1]], old, new, path)
    else:
        parent[path[-1]] = _item(new, path, inline)


def _update_table(table: MutableMapping[str, Any], old: Data, new: Data, path: tuple[str | int, ...]) -> None:
    inline = isinstance(table, InlineTable)
    for key, value in new.items():
        if key in old:
            _update(table, old[key], value, (*path, key), inline)
        elif isinstance(table, Table) and (other := OTHER_FORM.get(key)) in old.keys() - new.keys():
            table.value._replace(other, key, _item(value, (*path, key), inline))  # on the same line
            old = {each: kept for each, kept in old.items() if each != other}
        else:
            table[key] = _item(value, (*path, key), inline)
    for key in old.keys() - new.keys():
        del table[key]


def _update_list(
    items: MutableSequence[Any], old: list[Any], new: list[Any], path: tuple[str | int, ...]
) -> None:
    """In place, since replacing a list would drop the comments in it."""
    inline = not isinstance(items, AoT)
    matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)))
    for _, start, end, new_start, new_end in reversed(matcher.get_opcodes()):
        shared = min(end - start, new_end - new_start)
        for offset in range(shared):
            _update(items, old[start + offset], new[new_start + offset], (*path, start + offset), inline)
        for _ in range(end - start - shared):
            del items[start + shared]
        for offset in range(shared, new_end - new_start):
            items.insert(start + offset, _item(new[new_start + offset], (*path, start + offset), inline))


def _with_additions_placed(old: str, new: str) -> str:
    """Comments after a blank line introduce what follows, but tomlkit adds to a table below them."""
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


def _comments(text: str) -> list[tuple[int, str]]:
    """Each with the number of its line."""
    found, line, position = [], 0, 0
    for match in _STRING_OR_COMMENT.finditer(text):
        if match[0].startswith("#"):
            line, position = line + text.count("\n", position, match.start()), match.start()
            found.append((line, match[0].rstrip()))
    return found


def _with_lost_comments(old: str, new: str) -> str:
    """Put each comment that an edit took away back where it was, on a line of its own."""
    lost = Counter(comment for _, comment in _comments(old)) - Counter(
        comment for _, comment in _comments(new)
    )
    if not lost:
        return new
    old_lines, lines, comments = old.split("\n"), new.split("\n"), _comments(old)
    for change, start, end, new_start, new_end in reversed(
        SequenceMatcher(None, old_lines, lines).get_opcodes()
    ):
        for line, comment in reversed(comments) if change != "equal" else ():
            if start <= line < end and lost[comment] > 0:
                lost[comment] -= 1
                indent = old_lines[line].removesuffix(old_lines[line].lstrip())
                lines.insert(min(new_start + line - start, new_end), indent + comment)
    return "\n".join(lines) + "".join(f"{comment}\n" for comment in lost.elements())
