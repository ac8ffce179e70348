"""A three-way merge of the window's edits with changes made to the file. Where they clash, the window wins."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from sandbox.scene.actors import TWO_FORMS
from sandbox.scene.alignment import aligned
from sandbox.scene.fields import flatten
from sandbox.scene.overrides import NAMED_TABLES, NUMBERED_TABLES, Data, dotted_key
from sandbox.scene.renaming import can_name, renamed

Key: TypeAlias = tuple[str | int, ...]

_MOST_TRIED = 40
"""The most changes, or new names, that are tried one by one. Each try of a change checks the whole scene."""


class Merged(NamedTuple):
    data: Data
    clashes: list[str]
    """The keys at which the file's change was dropped, because it clashed with the window's."""


def merge(base: Data, mine: Data, theirs: Data, is_right: Callable[[Data], bool]) -> Merged:
    """Merge the window's data, `mine`, with the file's. `is_right` says whether a result is a valid scene."""
    for kind, old, new in _renames(base, mine, theirs):
        base = renamed(base, kind, old, new)
        theirs = renamed(theirs, kind, old, new)
    for kind, old, new in _renames(base, theirs, mine):
        base = renamed(base, kind, old, new)
        mine = renamed(mine, kind, old, new)

    # Two takes for one player would be interleaved if both were kept, so they clash wherever their cues are.
    contested = [name for name in mine.get("walker", {}) if _both_steered(name, base, mine, theirs)]
    base = _without_takes(base, contested)
    theirs = _without_takes(theirs, contested)

    whole = _Merger(may_take=lambda key: True)
    whole.clashes += [(f"the take of {name}",) for name in contested]
    data = whole.value(base, mine, theirs, ())
    if is_right(data):
        return Merged(data, _names(whole.clashes))

    # Changes to different keys may still not fit together, such as a new cue for a deleted door.
    depth = _grouping_depth(whole.taken)
    changes = list(dict.fromkeys(key[:depth] for key in whole.taken))

    def without(left_out: list[Key]) -> Data:
        merger = _Merger(may_take=lambda key: key[:depth] not in left_out)
        merged: Data = merger.value(base, mine, theirs, ())
        return merged

    left_out = _changes_to_drop(changes, lambda keys: is_right(without(keys)))
    return Merged(without(left_out), _names(whole.clashes + left_out))


def _grouping_depth(keys: list[Key]) -> int:
    """Return how many parts of each key to keep, so that the changes fall into few enough groups to try."""
    for depth in (4, 3, 2):
        groups = {key[:depth] for key in keys}
        if len(groups) <= _MOST_TRIED:
            return depth
    return 1


def _changes_to_drop(changes: list[Key], is_right_without: Callable[[list[Key]], bool]) -> list[Key]:
    """Return the file's changes that must go for the scene to be valid: one if that will do, or else a few."""
    suspects = changes
    for key in changes:
        if is_right_without([key]):
            suspects = [key]
            break

    left_out = suspects
    for _ in range(2):  # one change may need a later one, and then it fits only in the second pass
        for key in suspects:
            fewer = [each for each in left_out if each != key]
            if key in left_out and is_right_without(fewer):
                left_out = fewer
    return left_out


def _takes(data: Data, players: list[str]) -> list[Data]:
    return [cue for cue in data.get("cue", []) if "take" in cue and cue.get("steer") in players]


def _both_steered(player: str, *sides: Data) -> bool:
    """Return whether the window and the file have each changed a player's takes, and not in the same way."""
    base, mine, theirs = (_takes(side, [player]) for side in sides)
    return mine != base and theirs != base and mine != theirs


def _without_takes(data: Data, players: list[str]) -> Data:
    takes = _takes(data, players)
    if not takes:
        return data
    return data | {"cue": [cue for cue in data["cue"] if cue not in takes]}


def _renames(base: Data, side: Data, other: Data) -> list[tuple[str, str, str]]:
    """Return the renames in `side` that can be applied to `other`. A table replaced by a similar one is a rename."""
    taken: set[str] = set()
    for kind in NAMED_TABLES:
        taken.update(base.get(kind, {}), other.get(kind, {}))

    found = []
    for kind in NAMED_TABLES:
        before = base.get(kind, {})
        after = side.get(kind, {})
        old_names = [name for name in before if name not in after and name in other.get(kind, {})]
        new_names = [name for name in after if name not in taken and can_name(name)][:_MOST_TRIED]
        for old in old_names:
            new = next((name for name in new_names if _alike(before[old], after[name])), None)
            if new:
                new_names.remove(new)
                found.append((kind, old, new))
    return found


def _alike(one: Data, other: Data) -> bool:
    """Return whether two tables agree in at least half of their keys."""
    keys = (one.keys() | other.keys()) - {"follows"}  # the leader may have been renamed too
    agreeing = [key for key in keys if one.get(key) == other.get(key)]
    return 2 * len(agreeing) >= len(keys)


def _names(keys: list[Key]) -> list[str]:
    return list(dict.fromkeys(map(dotted_key, keys)))


class _Merger:
    """Merges values recursively, noting the clashes. None stands for an absent value."""

    def __init__(self, may_take: Callable[[Key], bool]) -> None:
        self.taken: list[Key] = []
        """The keys that only the file has changed. `may_take` says which of those changes are applied."""
        self.clashes: list[Key] = []
        self._may_take = may_take

    def value(self, base: Any, mine: Any, theirs: Any, key: Key) -> Any:
        if theirs in (base, mine):
            return mine
        sides = [base, mine, theirs]
        everywhere = None not in sides
        match key:
            case ("walker", _, "route", _) if everywhere:
                return self._waypoint(sides, key)
            case ("walker", _, "route"):
                return self._list(base, mine, theirs, key)
            case (name,) if name in NUMBERED_TABLES:
                return self._list(base or [], mine or [], theirs or [], key) or None
            case ("lane" | "step", _, "set"):
                return self._table([flatten(each or {}) for each in sides], key) or None
            case ("flip",) if mine != base:  # it holds none of the user's work, so this is no clash
                return mine
            case ("preset", _) if everywhere:
                return self._table(sides, key)
            case ("walker" | "pet" | "door" | "preset",) | (*_, "params"):
                # An absent table counts as an empty one.
                return self._table([each or {} for each in sides], key) or None
            case (*_, "limits") if base is None and isinstance(mine, dict) and isinstance(theirs, dict):
                return self._table([{}, mine, theirs], key)
            case _ if all(isinstance(each, dict) for each in sides):
                return self._table(sides, key)
        return self._single(base, mine, theirs, key)  # other lists, such as a point, merge as one value

    def _waypoint(self, sides: list[Any], key: Key) -> Any:
        """Merge a waypoint, which each side may write as a bare point or as a table."""
        tables = [{"at": each} if isinstance(each, list) else each for each in sides]
        point = self._table(tables, key)
        if list(point) == ["at"]:
            return point["at"]
        return point

    def _single(self, base: Any, mine: Any, theirs: Any, key: Key) -> Any:
        if theirs in (base, mine):
            return mine
        if mine != base:
            self.clashes.append(key)
            return mine
        self.taken.append(key)
        return theirs if self._may_take(key) else mine

    def _table(self, sides: list[Data], key: Key) -> Data:
        base, mine, theirs = sides
        merged = {}
        for name in theirs | mine:
            forms = _both_forms(name)
            if forms and len(key) > 1:  # a rate and its distance form are one setting
                held = [{form: side[form] for form in forms if form in side} for side in sides]
                setting = self._single(held[0], held[1], held[2], (*key, forms[0]))
                value = setting.get(name)
            else:
                value = self.value(base.get(name), mine.get(name), theirs.get(name), (*key, name))
            if value is not None:
                merged[name] = value
        return merged

    def _list(self, base: list[Any], mine: list[Any], theirs: list[Any], key: Key) -> list[Any]:
        my_items, my_inserts = _changes(base, mine)
        their_items, their_inserts = _changes(base, theirs)
        merged = []
        for index in range(len(base) + 1):
            merged += my_inserts[index]
            if their_inserts[index] != my_inserts[index]:
                for offset, item in enumerate(their_inserts[index]):
                    merged.append(self._single(None, None, item, (*key, index + offset)))
            if index < len(base):
                item = self.value(base[index], my_items.get(index), their_items.get(index), (*key, index))
                merged.append(item)
        return [item for item in merged if item is not None]


def _both_forms(name: str) -> list[str]:
    """Return the keys of a rate and of its distance form, given either. Any other key gives an empty list."""
    stem, dot, last = name.rpartition(".")
    for rate, distance in TWO_FORMS.items():
        if last in (rate, distance):
            return [stem + dot + rate, stem + dot + distance]
    return []


def _changes(base: list[Any], side: list[Any]) -> tuple[dict[int, Any], dict[int, list[Any]]]:
    """Return what each item of the list `base` has become in `side`, and what was inserted before each."""
    items = {}
    inserted = defaultdict(list)
    following = 0
    for old, new in aligned(base, side):
        if old is not None:
            following = old + 1
        if old is not None and new is not None:
            items[old] = side[new]
        elif new is not None:
            inserted[following].append(side[new])
    return items, inserted
