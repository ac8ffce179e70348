"""Writes scene data as TOML, changing only what has changed in the user's own text."""

import re
import tomllib
from collections.abc import MutableMapping, MutableSequence
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable, Item, Table

from sandbox.scene.alignment import aligned
from sandbox.scene.comments import comments_of, with_additions_placed, with_lost_comments
from sandbox.scene.folding import edit_folded
from sandbox.scene.overrides import NAMED_TABLES, NUMBERED_TABLES, OTHER_FORM, SINGLE_TABLES, Data
from sandbox.scene.presets import actor_tables

_LONGEST_INLINE_LIST = 70
"""A list whose items have more characters than this is too wide for one line."""
_ONE_HEADING = (*SINGLE_TABLES, "words")
"""The tables whose heading is a single key, as in [level]."""
_STRING_OR_GAP = re.compile(r"""("(?:\\.|[^"\\])*"|'[^']*')|(?<=,) {2,}""")
"""Several spaces after a comma. Strings are matched too, so that the spaces inside them are passed over."""


def to_toml(data: Data) -> str:
    """Return the text of a new scene file."""
    single = [kind for kind in _ONE_HEADING if isinstance(data.get(kind), dict)]
    tables = (*NAMED_TABLES, *NUMBERED_TABLES, *single, "preset")
    top_level = {key: value for key, value in data.items() if key not in tables}

    blocks = []
    if top_level:
        blocks.append(_pairs(top_level))
    for kind in NAMED_TABLES:
        for name, table in data.get(kind, {}).items():
            blocks.append(f"[{kind}.{_key(name)}]\n{_pairs(table)}")
    for kind in single:
        blocks.append(f"[{kind}]\n{_pairs(data[kind])}")
    for name, preset in data.get("preset", {}).items():
        blocks += _preset_blocks(name, preset)
    for kind in NUMBERED_TABLES:
        for table in data.get(kind, []):
            blocks.append(f"[[{kind}]]\n{_pairs(table)}")
    return "\n".join(blocks)


def _preset_blocks(name: str, preset: Data) -> list[str]:
    blocks = []
    for path, tuning in actor_tables(preset).items():
        heading = ".".join(map(_key, ("preset", name, *path)))
        blocks.append(f"[{heading}]\n{_pairs(tuning)}")
    return blocks or [f"[preset.{_key(name)}]\n"]


def updated_toml(text: str, data: Data) -> str:
    """Return `text` edited to hold the values of `data`. No comment is lost, even that of something deleted."""
    old = tomllib.loads(text)
    if old == data:
        return text
    return edit_folded(_updated, text, old, data)


def _updated(text: str, old: Data, data: Data) -> str:
    with suppress(TOMLKitError, ValueError, TypeError, KeyError, AttributeError):
        # Deletions go first, or their comments would land among what is added.
        shorter = _edited(text, old, _without_deleted(old, data, ()))
        remaining = old if shorter is text else tomllib.loads(shorter)
        return _edited(shorter, remaining, data)
    # tomlkit can't edit every layout that TOML allows, so write the file anew, with its comments at the top.
    comments = "".join(f"{comment}\n" for comment in comments_of(text).values())
    return comments + to_toml(data)


def _edited(text: str, old: Data, new: Data) -> str:
    """Edit text that holds `old`. The result is read back, and `ValueError` is raised unless it holds `new`."""
    if old == new:
        return text
    document = tomlkit.parse(text if text.endswith("\n") else text + "\n")
    _update_table(document, old, new, ())
    updated = with_lost_comments(text, document.as_string())
    for candidate in (with_additions_placed(text, updated), updated):
        with suppress(tomllib.TOMLDecodeError):
            if _filled(tomllib.loads(candidate)) == _filled(new):
                return candidate
    raise ValueError("the edit did not come out as it should")


def _without_deleted(old: Data, new: Data, path: tuple[str, ...]) -> Data:
    """Return `old` without the keys that `new` has neither kept nor replaced."""
    successors = _successors(old, new, path)
    remaining = {}
    for key, value in old.items():
        if isinstance(value, dict) and isinstance(new.get(key), dict):
            remaining[key] = _without_deleted(value, new[key], (*path, key))
        elif key in new or key in successors:
            remaining[key] = value
    return remaining


def _holds_names(path: tuple[str | int, ...]) -> bool:
    """Return whether the keys at a path are the user's names, as in [walker] and in [preset.NAME.walker]."""
    if path[:1] == ("preset",) and len(path) == 3:
        return path[2] != "camera"
    return len(path) == 1


def _successors(old: Data, new: Data, path: tuple[str | int, ...]) -> dict[str, str]:
    """Map each replaced key to its successor: a setting to its other form, and an actor to its new name."""
    removed = old.keys() - new.keys()
    added = new.keys() - old.keys()
    if not _holds_names(path):
        return {key: OTHER_FORM[key] for key in removed if OTHER_FORM.get(key) in added}
    successors = {}
    for old_name, new_name in zip(old, new, strict=False):  # a rename keeps the table's place
        if old_name in removed and new_name in added and _is_mostly_kept(old[old_name], new[new_name]):
            successors[old_name] = new_name
    return successors


def _is_mostly_kept(old: object, new: object) -> bool:
    """Return whether both are tables, and `new` still has half of the values of `old`."""
    if not isinstance(old, dict) or not isinstance(new, dict):
        return False
    kept = [key for key, value in old.items() if new.get(key) == value]
    return len(kept) >= len(old) // 2


def _filled(data: Data) -> Data:
    """Return a scene or a preset without its empty groups of tables, which leave no trace in the text."""
    groups = (*NAMED_TABLES, *NUMBERED_TABLES, "preset")
    filled = {key: value for key, value in data.items() if value or key not in groups}
    if "preset" in filled:
        filled["preset"] = {name: _filled(preset) for name, preset in data["preset"].items()}
    return filled


def _key(name: str) -> str:
    return tomlkit.key(name).as_string()


def _pairs(table: Data) -> str:
    return "".join(f"{_key(key)} = {value_text(value, may_break=True)}\n" for key, value in table.items())


def value_text(value: Any, may_break: bool = False) -> str:
    """Return a value as inline TOML. With `may_break`, a long list has a line for each item."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {value_text(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        items = [value_text(each) for each in value]
        if may_break and sum(map(len, items)) > _LONGEST_INLINE_LIST:
            return "[\n" + "".join(f"  {item},\n" for item in items) + "]"
        return f"[{', '.join(items)}]"
    if type(value) in (int, float):  # `isinstance` would let a bool through
        return repr(value)
    item: Item = tomlkit.item(value)
    return item.as_string()


def _heading_depth(path: tuple[str | int, ...]) -> int:
    """Return how many keys are in the heading of the table that `path` leads to or through."""
    if path[0] == "preset":
        is_camera = path[2:3] == ("camera",)
        if is_camera:
            return len(("preset", "NAME", "camera"))
        return len(("preset", "NAME", "walker", "ACTOR"))
    if path[0] in _ONE_HEADING:
        return 1
    if path[0] in NAMED_TABLES + NUMBERED_TABLES:
        return 2
    return 0


def _item(value: Any, path: tuple[str | int, ...], inline: bool) -> Item:
    """Return a value as a TOML item, in the style that a person would use at `path`."""
    depth = _heading_depth(path)
    if inline or len(path) > depth or isinstance(value, str):
        return tomlkit.value(value_text(value, may_break=not inline))
    if isinstance(value, list):
        tables: list[Any] = [_item(each, (*path, index), inline=False) for index, each in enumerate(value)]
        return AoT(tables)

    is_empty_preset = path[0] == "preset" and not value  # only a heading of its own can show it
    holds_tables = len(path) < depth and not is_empty_preset
    table = tomlkit.table(is_super_table=holds_tables)
    for key, each in value.items():
        table[key] = _item(each, (*path, key), inline=False)
    if not holds_tables:
        table.add(tomlkit.nl())
    return table


def _update(parent: Any, old: Any, new: Any, path: tuple[str | int, ...], inline: bool) -> None:
    """Change the item of `parent` that `path` ends at from `old` to `new`."""
    if old == new:
        return
    key = path[-1]
    is_preset = path[0] == "preset" and len(path) == 2
    if is_preset and not _filled(new):  # it has no actor's heading left to show it
        parent[key] = _item({}, path, inline)
    elif isinstance(old, dict) and isinstance(new, dict):
        table = parent[key]
        inline_text = ""
        if isinstance(table, InlineTable) and old.keys() != new.keys():
            inline_text = table.as_string()
        _update_table(table, old, new, path)
        if inline_text and "\n" not in inline_text:
            padding = " " if inline_text.startswith(("{ ", "{}")) else ""
            parent[key] = _respaced(table, padding)
    elif isinstance(old, list) and isinstance(new, list):
        _update_list(parent[key], old, new, path)
    else:
        parent[key] = _item(new, path, inline)


def _respaced(table: InlineTable, padding: str) -> Item:
    """Return an inline table without the uneven spaces that tomlkit leaves when it adds or removes a key."""
    inside_braces = table.as_string()[1:-1].strip()
    pairs = _STRING_OR_GAP.sub(lambda found: found[1] or " ", inside_braces)
    if not pairs:
        return tomlkit.value("{}")
    return tomlkit.value("{" + padding + pairs + padding + "}")


def _update_table(table: MutableMapping[str, Any], old: Data, new: Data, path: tuple[str | int, ...]) -> None:
    inline = isinstance(table, InlineTable)
    successors = {}
    if isinstance(table, Table):
        successors = _successors(old, new, path)
    for key, successor in successors.items():
        if _holds_names(path):
            # A renamed actor keeps his table. Assigning it gives it a blank line after it, if it has none.
            table[key] = table[key]
            _update(table, old[key], new[successor], (*path, key), inline)
        else:
            item = _item(new[successor], (*path, successor), inline)
            table[key] = item
            item.trivia.comment = ""  # it was about the setting's other form
            item.trivia.comment_ws = ""
    for key, value in new.items():
        if key in old:
            _update(table, old[key], value, (*path, key), inline)
        elif key not in successors.values():
            table[key] = _item(value, (*path, key), inline)
    for key in old.keys() - new.keys() - successors.keys():
        del table[key]
    if isinstance(table, Table):
        _rename_keys(table, successors)


def _rename_keys(table: Table, successors: dict[str, str]) -> None:
    """Give keys new names where they stand. This must be the table's last edit, since look-ups use the old names."""
    entries = table.value.body
    for index, (key, item) in enumerate(entries):
        if key is not None and key.key in successors:
            entries[index] = (tomlkit.key(successors[key.key]), item)
            if isinstance(item, Table):
                item.invalidate_display_name()


def _update_list(
    items: MutableSequence[Any], old: list[Any], new: list[Any], path: tuple[str | int, ...]
) -> None:
    """Edit a list in place, since replacing it would drop the comments in it."""
    inline = not isinstance(items, AoT)
    position = len(old)
    # Going backwards leaves the old indices right for the items that are still to be edited.
    for old_index, new_index in reversed(list(aligned(old, new))):
        if old_index is not None:
            position = old_index
        if new_index is None:
            del items[position]
        elif old_index is None:
            items.insert(position, _item(new[new_index], (*path, position), inline))
        else:
            _update(items, old[old_index], new[new_index], (*path, old_index), inline)
