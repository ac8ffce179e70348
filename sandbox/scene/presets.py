"""A scene's own presets: applying, keeping, renaming and deleting them, and flipping between two tunings.

The tuning that plays is always the one in the actors' own tables. A preset is a copy that is put into those tables.
A tuning with no name is kept as the preset "unnamed" while another one is on, so that switching loses nothing.
"""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from sandbox.files.errors import BadInput, unknown
from sandbox.scene.fields import flatten
from sandbox.scene.model import CAMERA
from sandbox.scene.overrides import Data, with_settings, with_value
from sandbox.scene.preset_tables import ACTOR_TABLES, changes_control, tuning_keys

ActorPath: TypeAlias = tuple[str, ...]
"""The keys that lead to an actor's table, in a scene or in a preset: ("walker", "hero") or ("camera",)."""
Tunings: TypeAlias = dict[ActorPath, Data]

UNNAMED = "unnamed"
_AUTOMATIC_NAME = re.compile(rf"{UNNAMED}( \d+)?")
_MOST_LISTED = 20
"""An error lists at most this many presets, so that it stays readable."""


def actor_tables(data: Data) -> Tunings:
    """Return the table of each actor in a scene or in a preset."""
    tables: Tunings = {}
    for kind in ("walker", "pet"):
        for name, table in data.get(kind, {}).items():
            tables[kind, name] = table
    if isinstance(data.get(CAMERA), dict):
        tables[CAMERA,] = data[CAMERA]
    return tables


def _with_actor_tables(data: Data, tables: Tunings) -> Data:
    """Return a copy of a scene or a preset with those actors' tables replaced or added."""
    changed = dict(data)
    for kind in ("walker", "pet"):
        named = {path[1]: table for path, table in tables.items() if path[0] == kind}
        if named:
            changed[kind] = data.get(kind, {}) | named
    if (CAMERA,) in tables:
        changed[CAMERA] = tables[CAMERA,]
    return changed


def _default(kind: str, key: str) -> Any:
    return ACTOR_TABLES[kind].model_fields[key].default


def tunings_of(data: Data) -> Tunings:
    """Return each actor's tuning as the scene writes it, and always with his model."""
    tunings = {}
    for path, table in actor_tables(data).items():
        kind = path[0]
        written = {key: value for key, value in table.items() if key in tuning_keys(kind)}
        tunings[path] = {"model": _default(kind, "model")} | written
    return tunings


def check_actor_names(data: Data) -> None:
    """Refuse a preset that names an actor whom the scene doesn't have."""
    actors = actor_tables(data)
    for name, preset in data.get("preset", {}).items():
        for path in actor_tables(preset):
            if path in actors:
                continue
            kind = path[0]
            if kind == CAMERA:
                raise BadInput(f"preset.{name}.camera: the scene has no [camera] table")
            raise BadInput(f"preset.{name}: {unknown(kind, path[1], data.get(kind, {}))}")


def preset_named(data: Data, name: str) -> Data:
    presets: dict[str, Data] = data.get("preset", {})
    if name in presets:
        return presets[name]
    if not presets:
        raise BadInput(
            f"unknown preset '{name:.100}'; the scene has none. Keep one under Presets in the window"
        )
    known = ", ".join(f"'{each}'" for each in list(presets)[:_MOST_LISTED])
    raise BadInput(f"unknown preset '{name:.100}'; choose from {known}")


def _keeps_own_model(kind: str, own: Data, tuning: Data) -> bool:
    """Return whether a preset's model would take control of a walker or let go of him, which is no tuning."""
    if kind != "walker" or "model" not in tuning:
        return False
    return changes_control(own.get("model", _default(kind, "model")), tuning["model"])


def _keys_held(kind: str, own: Data, tuning: Data) -> set[str]:
    """Return the keys of an actor's table that a preset's tuning replaces, or else sets back to their defaults."""
    held = set(tuning_keys(kind))
    if _keeps_own_model(kind, own, tuning):
        return held - {"model", "params"}
    if "model" not in tuning:
        return held - {"model"}
    return held


def with_preset(data: Data, name: str) -> Data:
    """Return the scene with a preset's tunings in place of its actors' own."""
    actors = actor_tables(data)
    changed = {}
    for path, tuning in actor_tables(preset_named(data, name)).items():
        if path not in actors:
            continue
        kind = path[0]
        own = actors[path]
        held = _keys_held(kind, own, tuning)
        staying = {key: value for key, value in own.items() if key == "model" or key not in held}
        table = staying | {key: value for key, value in tuning.items() if key in held}
        if "model" not in own and table.get("model") == _default(kind, "model"):
            del table["model"]  # so that a flip and a flip back leave the file as it was
        changed[path] = table
    return _with_actor_tables(data, changed)


def in_lane(data: Data, lane: Data) -> Data:
    """Return the scene as a [[lane]] table runs it: with the lane's preset, and then its own settings."""
    if "preset" in lane:
        data = with_preset(data, lane["preset"])
    return with_settings(data, flatten(lane.get("set", {})))


def preset_holds(data: Data, lane: Data, actor: ActorPath, setting: str) -> bool:
    """Return whether a lane takes an actor's setting, such as "time" or "params.k", from its preset."""
    if "preset" not in lane:
        return False
    tuning = actor_tables(preset_named(data, lane["preset"])).get(actor)
    if tuning is None:
        return False
    own = actor_tables(data).get(actor, {})
    return setting.partition(".")[0] in _keys_held(actor[0], own, tuning)


def _latest_first(data: Data) -> list[str]:
    """Return the names in `flip`, without any whose preset has been deleted from the file by hand."""
    return [name for name in data.get("flip", []) if name in data.get("preset", {})]


def _with_latest(data: Data, name: str) -> Data:
    others = [each for each in _latest_first(data) if each != name]
    return data | {"flip": [name, *others]}


def _names_giving(wanted: Tunings, data: Data) -> Iterator[str]:
    """Yield each preset that gives the scene those tunings, the latest first."""
    for name in dict.fromkeys([*_latest_first(data), *data.get("preset", {})]):
        has_actors = bool(actor_tables(data["preset"][name]))
        if has_actors and tunings_of(with_preset(data, name)) == wanted:
            yield name


def name_on(data: Data) -> str | None:
    """Return the name of the preset that the scene's tuning equals, if there is one."""
    return next(_names_giving(tunings_of(data), data), None)


def describe_preset(data: Data, lane: Data, asked: str | None = None) -> str:
    """Return words that name the preset whose tuning a [[lane]] table runs, or "" if there is none.

    `asked` is a preset that was put on, and that other settings may have changed since.
    """
    run = in_lane(data, lane)
    origin = lane.get("preset", asked)
    if origin is not None:
        run = _with_latest(run, origin)  # of several equal presets, this is the one to name
    name = name_on(run)
    if name is not None:
        return f"the preset '{name}'"
    if origin is not None:
        return f"the preset '{origin}', with changes"
    return ""


def other_name(data: Data) -> str | None:
    """Return the preset that a flip goes to: the latest one that differs from the scene's tuning."""
    for name in _latest_first(data):
        if tunings_of(with_preset(data, name)) != tunings_of(data):
            return name
    return None


def free_name(data: Data) -> str:
    """Return the name that the scene's tuning would be kept under automatically."""
    name = UNNAMED
    number = 1
    while name in data.get("preset", {}):
        number += 1
        name = f"{UNNAMED} {number}"
    return name


def _check_name(name: str) -> None:
    if not name.strip() or re.search(r"[\x00-\x1f\x7f]", name):
        raise BadInput("A preset's name needs some letters, on one line.")
    if _AUTOMATIC_NAME.fullmatch(name):
        raise BadInput(f"'{name}' is for a tuning that has no name yet. Choose another name.")


def _stored(data: Data, name: str, tunings: Tunings) -> Data:
    return with_value(data, ("preset", name), _with_actor_tables({}, tunings))


def kept(data: Data, name: str, shown: Data | None = None) -> Data:
    """Keep the tuning of every actor under a name, replacing any preset of that name. `shown` is a lane's scene."""
    _check_name(name)
    data = _stored(data, name, tunings_of(shown or data))
    return _with_latest(data, name)


def with_way_back(before: Data, after: Data) -> Data:
    """Return `after`, from which a flip now goes back to the tuning of `before`. That is kept if no preset has it."""
    left = tunings_of(before)
    if left == tunings_of(after):
        return after
    name = next(_names_giving(left, after), None)
    if name is None:
        name = free_name(before)  # the name that it was shown under
        after = _stored(after, name, left)
    return _with_latest(after, name)


def switched_to(data: Data, name: str) -> Data:
    """Put a preset on, as a flip does. An unnamed tuning becomes the scene's own again, and leaves the presets."""
    after = with_preset(data, name)
    if _AUTOMATIC_NAME.fullmatch(name) and not _lanes_running(data, name):
        after = deleted(after, name)
    return with_way_back(data, after)


def chosen(data: Data, name: str) -> Data:
    """Put a preset on. A flip goes back to the tuning before it or, once it has been tuned further, to the preset."""
    if _AUTOMATIC_NAME.fullmatch(name):
        return switched_to(data, name)
    return applied(data, name)


def applied(data: Data, name: str) -> Data:
    """Put a preset on as `chosen` does, but leave it among the presets even if it is an unnamed tuning."""
    after = with_way_back(data, with_preset(data, name))
    return _with_latest(after, name)


def _lanes_running(data: Data, name: str) -> list[int]:
    return [index for index, lane in enumerate(data.get("lane", [])) if lane.get("preset") == name]


def deleted(data: Data, name: str) -> Data:
    lanes = _lanes_running(data, name)
    if lanes:
        raise BadInput(f"Lane {lanes[0] + 1} runs '{name}'. Remove that lane first.")
    data = with_value(data, ("preset", name), None)
    data = with_value(data, ("preset",), data["preset"] or None)
    return with_value(data, ("flip",), _latest_first(data) or None)


def preset_renamed(data: Data, old: str, new: str) -> Data:
    if new == old:
        return data
    _check_name(new)
    if new in data["preset"]:
        raise BadInput(f"There is a preset '{new}' already.")
    successor = {old: new}
    latest = [successor.get(name, name) for name in _latest_first(data)]
    data = with_value(data, ("flip",), latest or None)
    for index in _lanes_running(data, old):
        data = with_value(data, ("lane", index, "preset"), new)
    return data | {"preset": {successor.get(name, name): each for name, each in data["preset"].items()}}


def without_lost_actors(data: Data) -> Data:
    """Remove from the presets each actor that the scene no longer has."""
    if not data.get("preset"):
        return data
    actors = actor_tables(data)
    presets = {}
    for name, preset in data["preset"].items():
        remaining = {path: table for path, table in actor_tables(preset).items() if path in actors}
        presets[name] = _with_actor_tables({}, remaining)
    return data | {"preset": presets}
