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
_ONE_HEADING = (*SINGLE_TABLES, "words")
_STRING_OR_GAP = re.compile(r"""("(?:\\.|[^"\\])*"|'[^']*')|(?<=,) {2,}""")


def to_toml(data: Data) -> str:
    """Return the text of a new scene file."""
    single = [kind for kind in _ONE_HEADING if isinstance(data.get(kind), dict)]
    tables = (*NAMED_TABLES, *NUMBERED_TABLES, *single, "preset")
    blocks = [_pairs({key: value for key, value in data.items() if key not in tables})]
    for kind in NAMED_TABLES:
        blocks += [f"[{kind}.{_key(name)}]\n{_pairs(table)}" for name, table in data.get(kind, {}).items()]
    blocks += [f"[{kind}]\n{_pairs(data[kind])}" for kind in single]
    for name, preset in data.get("preset", {}).items():
        blocks += _preset_blocks(name, preset)
    for kind in NUMBERED_TABLES:
        blocks += [f"[[{kind}]]\n{_pairs(table)}" for table in data.get(kind, [])]
    return "\n".join(filter(None, blocks))


def _preset_blocks(name: str, preset: Data) -> list[str]:
    blocks = []
    for path, tuning in actor_tables(preset).items():
        heading = ".".join(map(_key, ("preset", name, *path)))
        blocks.append(f"[{heading}]\n{_pairs(tuning)}")
    return blocks or [f"[preset.{_key(name)}]\n"]


def updated_toml(text: str, data: Data) -> str:
    """Return `text` edited to hold the values of `data`. No comment is lost, even that of something deleted."""
    old = tomllib.loads(text)
    return text if old == data else edit_folded(_updated, text, old, data)


def _updated(text: str, old: Data, data: Data) -> str:
    with suppress(TOMLKitError, ValueError, TypeError, KeyError, AttributeError):
        # Deletions go first, or their comments would land among what is added.
        shorter = _edited(text, old, _without_deleted(old, data, ()))
        return _edited(shorter, old if shorter is text else tomllib.loads(shorter), data)
    # tomlkit can't edit every layout that TOML allows, so write the file anew, with its comments at the top.
    return "".join(f"{comment}\n" for comment in comments_of(text).values()) + to_toml(data)


def _edited(text: str, old: Data, new: Data) -> str:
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
    successors = _successors(old, new, path)
    return {
        key: _without_deleted(value, new[key], (*path, key))
        if isinstance(value, dict) and isinstance(new.get(key), dict)
        else value
        for key, value in old.items()
        if key in new or key in successors
    }


def _holds_names(path: tuple[str | int, ...]) -> bool:
    """Return whether the keys at a path are the user's names, as in [walker] and in [preset.NAME.walker]."""
    if path[:1] == ("preset",) and len(path) == 3:
        return path[2] != "camera"
    return len(path) == 1


def _successors(old: Data, new: Data, path: tuple[str | int, ...]) -> dict[str, str]:
    """Map each replaced key to its successor: a setting to its other form, and an actor to its new name."""
    gone, come = old.keys() - new.keys(), new.keys() - old.keys()
    if not _holds_names(path):
        return {key: OTHER_FORM[key] for key in gone if OTHER_FORM.get(key) in come}
    return {
        key: other
        for key, other in zip(old, new, strict=False)
        if key in gone
        and other in come
        and isinstance(old[key], dict)
        and isinstance(new[other], dict)
        and sum(new[other].get(name) == each for name, each in old[key].items()) >= len(old[key]) // 2
    }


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
    return repr(value) if type(value) in (int, float) else tomlkit.item(value).as_string()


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
    if not inline and len(path) <= depth and not isinstance(value, str):
        if isinstance(value, list):
            return AoT([_item(each, (*path, n), False) for n, each in enumerate(value)])  # type: ignore[misc]
        holds_tables = len(path) < depth and (bool(value) or path[0] != "preset")
        table = tomlkit.table(is_super_table=holds_tables)
        for key, each in value.items():
            table[key] = _item(each, (*path, key), False)
        return table if holds_tables else table.add(tomlkit.nl())
    return tomlkit.value(value_text(value, may_break=not inline))


def _update(parent: Any, old: Any, new: Any, path: tuple[str | int, ...], inline: bool) -> None:
    if old == new:
        return
    if (
        path[0] == "preset" and len(path) == 2 and not _filled(new)
    ):  # it has no actor's heading left to show it
        parent[path[-1]] = _item({}, path, inline)
    elif isinstance(old, dict) and isinstance(new, dict):
        table = parent[path[-1]]
        before = table.as_string() if isinstance(table, InlineTable) and old.keys() != new.keys() else ""
        _update_table(table, old, new, path)
        if before and "\n" not in before:
            parent[path[-1]] = _respaced(table, " " if before.startswith(("{ ", "{}")) else "")
    elif isinstance(old, list) and isinstance(new, list):
        _update_list(parent[path[-1]], old, new, path)
    else:
        parent[path[-1]] = _item(new, path, inline)


def _respaced(table: InlineTable, padding: str) -> Item:
    """Return an inline table without the uneven spaces that tomlkit leaves when it adds or removes a key."""
    pairs = _STRING_OR_GAP.sub(lambda found: found[1] or " ", table.as_string()[1:-1].strip())
    return tomlkit.value(f"{{{padding}{pairs}{padding}}}" if pairs else "{}")


def _update_table(table: MutableMapping[str, Any], old: Data, new: Data, path: tuple[str | int, ...]) -> None:
    inline = isinstance(table, InlineTable)
    successors = {}
    if isinstance(table, Table):
        successors = _successors(old, new, path)
    for key, successor in successors.items():
        if _holds_names(
            path
        ):  # a renamed actor keeps his table, and gets a blank line after it if he has none
            table[key] = table[key]
            _update(table, old[key], new[successor], (*path, key), inline)
        else:
            table[key] = item = _item(new[successor], (*path, successor), inline)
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
    inline, following = not isinstance(items, AoT), len(old)
    for was, now in reversed(list(aligned(old, new))):
        following = following if was is None else was
        if now is None:
            del items[following]
        elif was is None:
            items.insert(following, _item(new[now], (*path, following), inline))
        else:
            _update(items, old[was], new[now], (*path, was), inline)
