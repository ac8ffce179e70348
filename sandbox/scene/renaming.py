"""Renames an actor or a door, everywhere that the scene refers to it."""

import re
from typing import Any

from sandbox.files.errors import BadInput
from sandbox.scene.overrides import NAMED_TABLES, Data

_ANY_ACTOR = "follows", "focus", "arrives", "at", "to", "colour"
REFERENCES = {
    "walker": (*_ANY_ACTOR, "send", "teleport", "steer", "walker"),
    "pet": _ANY_ACTOR,
    "door": ("close", "open", "before"),
}
"""For walkers, pets and doors, the scene keys whose value may be the name of one."""
_LANE_PREFIX = re.compile(r"lane\.\d\.set\.")
"""How a control's key begins if it changes a setting in only one lane."""


def can_name(name: str) -> bool:
    return bool(name) and name.isprintable() and not re.search("[{}]", name)


def renamed(data: Data, kind: str, old: str, new: str) -> Data:
    if not can_name(new):
        raise BadInput("A name needs some letters, and no curly brackets.")
    if new != old and any(new in data.get(table, {}) for table in NAMED_TABLES):
        raise BadInput(f"There is a {new} already.")
    renamer = _Renamer(data, kind, old, new)

    # A preset may have any name, even "walker" or "set", so only what is inside it is rewritten.
    without_presets = {key: value for key, value in data.items() if key != "preset"}
    result = renamer.table(without_presets, "")
    if "preset" in data:
        result["preset"] = {name: renamer.table(preset, "") for name, preset in data["preset"].items()}
    return result


class _Renamer:
    """Rewrites a scene's keys and values for one rename. Each `key` is the key that a value stands under."""

    def __init__(self, data: Data, kind: str, old: str, new: str) -> None:
        self._kind = kind
        self._old = old
        self._new = new
        # A name may hold dots, so the keys of "hero.2" begin as those of "hero" do.
        self._other_prefixes = tuple(f"{kind}.{name}." for name in data[kind] if name.startswith(f"{old}."))

    def table(self, table: Data, key: str) -> Data:
        rewritten = {}
        for name, value in table.items():
            inner_key = "" if key in NAMED_TABLES else name  # an actor's name must not be read as a key
            is_renamed = key == self._kind and name == self._old
            new_name = self._new if is_renamed else self._dotted_key(name)
            rewritten[new_name] = self._value(value, inner_key)
        return rewritten

    def _value(self, value: Any, key: str) -> Any:
        setting = key.rpartition(".")[2]
        if isinstance(value, dict) and setting != "params":
            return self.table(value, key)
        if isinstance(value, list) and setting != "route":
            item_key = key if key == "formula" else ""
            return [self._value(item, item_key) for item in value]
        if key == "set":  # a step's control names its setting
            return self._control_key(value)
        if key in ("caption", "formula", "label") and self._kind != "door":
            return self._text(value)
        is_reference = setting in REFERENCES[self._kind] and ".params." not in key
        if is_reference and value == self._old:
            return self._new
        return value

    def _dotted_key(self, key: str) -> str:
        prefix = f"{self._kind}.{self._old}."
        if key.startswith(prefix) and not key.startswith(self._other_prefixes):
            return f"{self._kind}.{self._new}.{key.removeprefix(prefix)}"
        return key

    def _control_key(self, key: str) -> str:
        lane = _LANE_PREFIX.match(key)
        if lane:
            return lane[0] + self._dotted_key(key[lane.end() :])
        return self._dotted_key(key)

    def _text(self, text: str) -> str:
        r"""Rename the actor in live numbers such as `{2:hero.speed}`, and in colours such as `\color{hero}`."""
        name = re.escape(self._old)
        number = rf"(\{{(?:\d:)?){name}(?=\.\w+[}}*:])"
        colour = rf"(color\{{){name}(?=\}})"
        return re.sub(f"{number}|{colour}", lambda found: (found[1] or found[2]) + self._new, text)
