"""Dotted keys, such as `walker.hero.top_speed`: the one way to name a setting from outside its table."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from sandbox.files.errors import BadInput, unknown, within
from sandbox.scene.actors import TWO_FORMS, CameraSettings, RoutePoint, WalkerSettings
from sandbox.scene.model import CAMERA, CAMERAS, Scene
from sandbox.tuning.settings import settings_of

Data: TypeAlias = dict[str, Any]
"""A scene as TOML gives it. It is never changed in place, so old versions can be kept for undo."""
KeyPath: TypeAlias = Sequence[str | int]

NAMED_TABLES = ("walker", "pet", "door")
SINGLE_TABLES = ("level", CAMERA)
NUMBERED_TABLES = ("wall", "cue", "lane", "step")
OTHER_FORM = TWO_FORMS | {distance: rate for rate, distance in TWO_FORMS.items()}
"""For a rate such as `accel`, the key of its distance form, and the other way round."""
OFF = "none"
"""In a lane, a step or --set, this value switches an optional setting off. TOML has no null."""
OPTIONAL = {
    name
    for table in (WalkerSettings, CameraSettings)
    for name in (*settings_of(table), "behaviour")
    if table.model_fields[name].default is None
}
"""The settings that `OFF` can switch off."""


def parse_value(text: str) -> Any:
    """Parse text as a TOML value, or else return it as a string, so that `model=spring` needs no quotes."""
    text = text.strip()
    if re.fullmatch(r"[+-]?(\d*\.\d+|\d+\.)", text):  # TOML refuses ".5" and "5."
        return float(text)
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text


def parse_assignment(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise BadInput(f"'{text}' is not KEY=VALUE, as in walker.hero.top_speed=5")
    return key.strip(), value


def path_of(data: Data, key: str) -> KeyPath:
    """Return the path to the value that a dotted key names. Lists count from 1, and a name may hold dots."""
    table, _, rest = key.partition(".")
    if table not in Scene.known_keys():
        error = unknown("key", table, Scene.known_keys())
        raise BadInput(f"{error} (a full key is like walker.hero.top_speed)")
    path: list[str | int] = [table]
    if table in NAMED_TABLES:
        names = data.get(table, {})
        if rest in names or "." not in rest:
            raise BadInput(f"name an actor and its setting, as in {table}.NAME.SETTING")
        matching = [name for name in names if rest.startswith(name + ".")]
        if not matching:
            raise unknown(table, rest.partition(".")[0], names)
        name = max(matching, key=len)
        path.append(name)
        rest = rest.removeprefix(name + ".")
    elif rest and table == "preset":
        raise BadInput("a preset stays as it is; choose it with --preset, and set the actor's own key")
    elif rest and table == "words":
        raise BadInput("words hold for a whole lesson, so write them in the file's [words] table")
    elif rest and table not in (*NUMBERED_TABLES, *SINGLE_TABLES):
        raise BadInput(f"{table} is a single value")
    if rest:
        for part in rest.split("."):
            path.append(int(part) - 1 if part.isdecimal() else part)
    return path


def dotted_key(path: KeyPath) -> str:
    """Return the dotted key for a path, which is the reverse of `path_of`."""
    return ".".join(str(part + 1) if isinstance(part, int) else part for part in path)


def with_value(data: Data, path: KeyPath, value: Any) -> Data:
    """Return a copy with one value replaced, or removed if `value` is None. Unchanged parts are shared."""
    changed: Data = _replaced(data, path, value)
    return changed


def _replaced(data: Any, path: KeyPath, value: Any) -> Any:
    if not path:
        return value
    step = path[0]
    rest = path[1:]
    if isinstance(step, int):
        if not isinstance(data, list) or not 0 <= step < len(data):
            raise BadInput(f"there is no number {step + 1} here")
        changed = _replaced(data[step], rest, value)
        items = list(data)
        if changed is None:
            del items[step]
        else:
            items[step] = changed
        return items
    if isinstance(data, list):
        if step not in RoutePoint.model_fields:
            raise BadInput(f"this is a list: put a number, from 1, before '{step}'")
        data = {"at": data}  # a bare waypoint becomes a table
    # Setting a key turns a camera's mode, or the level's limits, into a table.
    if data in (*CAMERAS, "level"):
        data = {}
    if not isinstance(data, dict):
        raise BadInput(f"this is a single value, with no '{step}' in it")
    copy = {**data, step: _replaced(data.get(step, {}), rest, value)}
    if copy[step] is None:
        del copy[step]
    elif not rest and step in OTHER_FORM:
        copy.pop(OTHER_FORM[step], None)
    return copy


def with_settings(data: Data, settings: Mapping[str, Any]) -> Data:
    for key, value in settings.items():
        with within(key):
            path = path_of(data, key)
            setting = path[1:2] if path[0] == CAMERA else path[2:3]
            is_off = value == OFF and not OPTIONAL.isdisjoint(setting)
            data = with_value(data, path, None if is_off else value)
    return data
