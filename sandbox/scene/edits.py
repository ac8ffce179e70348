"""The editor's changes to a scene's data. Each returns new data, and updates what refers to the thing changed."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from sandbox.files.errors import BadInput
from sandbox.files.limits import MAX_LANES
from sandbox.files.numbers import as_list, tidy
from sandbox.motion.geometry import Point
from sandbox.scene.fields import flatten
from sandbox.scene.model import CAMERA, Scene
from sandbox.scene.overrides import NAMED_TABLES, OFF, OPTIONAL, OTHER_FORM, Data, with_value
from sandbox.scene.presets import in_lane, preset_holds, with_preset, with_way_back, without_lost_actors
from sandbox.scene.rates import Rate
from sandbox.scene.renaming import REFERENCES


def actor_path(kind: str, name: str) -> tuple[str, ...]:
    return (kind,) if kind == CAMERA else (kind, name)


def own_value(data: Data, kind: str, name: str, setting: str, lane: int) -> Data:
    """Return the keys with which a lane (from 0) overrides a setting, in any of its forms."""
    forms = {
        ".".join((*actor_path(kind, name), each)) for each in (setting, OTHER_FORM.get(setting, setting))
    }
    settings = flatten((data.get("lane") or [{}])[lane].get("set", {}))
    return {key: value for key, value in settings.items() if forms & {key, key.rpartition(".")[0]}}


def from_preset(data: Data, kind: str, name: str, setting: str, lane: int) -> str | None:
    """Return the name of a lane's preset, if that gives the lane this setting."""
    table = (data.get("lane") or [{}])[lane]
    if preset_holds(data, table, actor_path(kind, name), setting):
        return str(table["preset"])
    return None


def set_setting(data: Data, kind: str, name: str, setting: str, value: Any, lane: int | None = None) -> Data:
    """Change an actor's setting in one lane (from 0), or else in the scene.

    A value of None removes it, so that a lane has the scene's value again. OFF switches it off, in a lane too.
    """
    path = actor_path(kind, name)
    inherited = data
    if lane is not None and from_preset(data, kind, name, setting, lane):
        inherited = with_preset(data, data["lane"][lane]["preset"])
    is_inherited = lane is not None and setting in actor_data(inherited, kind, name)
    if value == OFF and setting in OPTIONAL and not is_inherited:
        value = None
    if lane is None:
        if value is None and setting in OTHER_FORM:
            data = with_value(data, (*path, OTHER_FORM[setting]), None)
        data = with_value(data, (*path, *setting.split(".")), value)
    elif data.get("lane"):
        before, old = flatten(data["lane"][lane].get("set", {})), own_value(data, kind, name, setting, lane)
        new = {} if value is None else {".".join((*path, setting)): value}
        if new != old:
            after = {key: each for key, each in before.items() if key not in old or key in new} | new
            data = with_value(data, ("lane", lane, "set"), after or None)
    return (
        with_value(data, (*path, "params"), None)
        if actor_data(data, kind, name).get("params") == {}
        else data
    )


def actor_data(data: Data, kind: str, name: str) -> Data:
    """Return an actor's table, which is empty if the scene lacks it."""
    table = data.get(kind) if kind == CAMERA else data.get(kind, {}).get(name)
    return table if isinstance(table, dict) else {}


def without_param(data: Data, kind: str, name: str, key: str) -> Data:
    """Remove a model's parameter from the scene, and from every lane and step."""
    if name in data.get(kind, {}) or (kind == CAMERA and isinstance(data.get(kind), dict)):
        data = set_setting(data, kind, name, f"params.{key}", None)
    param = ".".join((*actor_path(kind, name), "params", key))
    return without_settings(data, lambda setting, _: setting == param)


def with_sets(data: Data, change: Callable[[Data], Data], tables: Sequence[str] = ("lane", "step")) -> Data:
    """Apply a change to the `set` of every lane and step."""
    for table in tables:
        for index, entry in enumerate(data.get(table, [])):
            if (after := change(before := flatten(entry.get("set", {})))) != before:
                data = with_value(data, (table, index, "set"), after or None)
    return data


def without_settings(data: Data, doomed: Callable[[str, Any], bool]) -> Data:
    """Remove from every lane and step the settings that `doomed` picks, and the controls for them."""
    for index, step in enumerate(data.get("step", [])):
        controls = step.get("controls", [])
        left = [each for each in controls if each == "fps" or not doomed(each["set"], None)]
        if left != controls:
            data = with_value(data, ("step", index, "controls"), left or None)
    return with_sets(data, lambda each: {key: value for key, value in each.items() if not doomed(key, value)})


def with_keys_renumbered(data: Data, key_of_list: str, origins: Sequence[int | None]) -> Data:
    """Renumber keys such as `cue.2.at` after their list has changed. `origins` gives each item's old index."""
    numbers = {old + 1: new for new, old in enumerate(origins, 1) if old is not None}

    def renumbered(settings: Data) -> Iterator[tuple[str, Any]]:
        for key, value in settings.items():
            found = re.fullmatch(rf"{re.escape(key_of_list)}\.(\d+)(.*)", key)
            if not found or key_of_list in settings:  # a lane or a step with its own list keeps its numbers
                yield key, value
            elif number := numbers.get(int(found[1])):
                yield f"{key_of_list}.{number}{found[2]}", value

    return with_sets(data, lambda settings: dict(renumbered(settings)))


def move_waypoint(data: Data, walker: str, index: int, to: Point) -> Data:
    path = "walker", walker, "route", index
    is_table = isinstance(data["walker"][walker]["route"][index], dict)
    return with_value(data, (*path, "at") if is_table else path, as_list(to))


def set_on_waypoint(data: Data, walker: str, index: int, setting: str, value: float | None) -> Data:
    path = "walker", walker, "route", index
    data = with_value(data, (*path, setting), value)
    point = data["walker"][walker]["route"][index]
    return with_value(data, path, point["at"]) if list(point) == ["at"] else data


def insert_waypoint(data: Data, walker: str, index: int, at: Point) -> Data:
    route = data["walker"][walker]["route"]
    data = with_keys_renumbered(
        data, f"walker.{walker}.route", [*range(index), None, *range(index, len(route))]
    )
    return with_value(data, ("walker", walker, "route"), [*route[:index], as_list(at), *route[index:]])


def delete_waypoint(data: Data, walker: str, index: int) -> Data:
    if len(data["walker"][walker]["route"]) == 1:
        raise BadInput("A route needs at least one waypoint.")
    return _without_item(data, ("walker", walker, "route"), index, len(data["walker"][walker]["route"]))


def set_wall(data: Data, index: int, corner: Point, opposite: Point) -> Data:
    """Set a wall from two opposite corners. An index past the last wall adds a new wall."""
    (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
    walls, box = data.get("wall", []), [tidy(each) for each in (left, top, right - left, bottom - top)]
    if index >= len(walls):
        return with_value(data, ("wall",), [*walls, {"box": box}])
    return with_value(data, ("wall", index, "box"), box)


def delete_wall(data: Data, index: int) -> Data:
    data = _without_item(data, ("wall",), index, len(data["wall"]))
    return with_value(data, ("wall",), data["wall"] or None)


def _without_item(data: Data, path: tuple[str, ...], index: int, count: int) -> Data:
    data = with_keys_renumbered(data, ".".join(path), [each for each in range(count) if each != index])
    return with_value(data, (*path, index), None)


def _free_name(data: Data, stem: str) -> str:
    taken = {name for kind in NAMED_TABLES for name in data.get(kind, {})}
    return next(name for n in itertools.count(1) if (name := f"{stem}{n if n > 1 else ''}") not in taken)


def add_door(data: Data, a: Point, b: Point) -> tuple[Data, str]:
    name = _free_name(data, "door")
    return with_value(data, ("door", name), {"from": as_list(a), "to": as_list(b)}), name


def add_walker(data: Data, route: Sequence[Point]) -> tuple[Data, str]:
    name, first = _free_name(data, "walker"), next(iter(data["walker"]))
    # Pets, the camera and cues may omit the walker's name only while there is one walker.
    for path, table in _followers(data):
        data = with_value(data, (*path, "follows"), table.get("follows", first))
    for index, cue in enumerate(data.get("cue", [])):
        if "when" in cue:
            data = with_value(data, ("cue", index, "when", "walker"), cue["when"].get("walker", first))
    return with_value(data, ("walker", name), {"route": [as_list(point) for point in route]}), name


def add_pet(data: Data, leader: str) -> tuple[Data, str]:
    """Add a pet, and return its name too. A leader's later pets get an offset, so that they don't hide the first."""
    name = _free_name(data, "dragon")
    first = next(iter(data["walker"]))
    others = sum(pet.get("follows", first) == leader for pet in data.get("pet", {}).values())
    metres = -others if data.get("view") == "side" else others  # in side view, down is into the floor
    offset = as_list((0, metres * data.get("pixels_per_metre", 1)))
    table = {"follows": leader} | ({"offset": offset} if others else {})
    return with_value(data, ("pet", name), table), name


def delete_named(data: Data, kind: str, name: str) -> Data:
    """Delete a walker, a pet, a door or the camera, with the pets, cues and lane settings that need it."""
    if kind == "walker":
        if len(data["walker"]) == 1:
            raise BadInput("A scene needs at least one walker.")
        while behind := [path for path, table in _followers(data) if table.get("follows") == name]:
            data = delete_named(data, behind[0][0], behind[0][-1])
    elif kind != "door":  # its followers follow its leader, which closes the gap in their line
        leader = actor_data(data, kind, name).get("follows")
        for path in (path for path, table in _followers(data) if table.get("follows") == name):
            data = with_value(data, (*path, "follows"), leader)
    keys = REFERENCES.get(kind, ())
    data = _without_cues(data, lambda _, cue: name in map((cue | cue.get("when", {})).get, keys))
    data = without_settings(data, partial(refers_to, ".".join((*actor_path(kind, name), "")), name))
    marks = data.get("marks", [])
    kept = [mark for mark in marks if name not in map(mark.get, ("at", "to", "colour"))]
    if kind != "door" and kept != marks:
        data = with_value(data, ("marks",), kept or None)
    if kind != "door" and data.get("focus") == name:
        data = with_value(data, ("focus",), None)
    data = without_lost_actors(with_value(data, actor_path(kind, name), None))
    return with_value(data, (kind,), data.get(kind) or None)


def refers_to(prefix: str, name: str, key: str, value: Any) -> bool:
    """Return whether a setting in a lane or a step belongs to the named actor, or has that name as its value."""
    return key.startswith(prefix) or (key.rpartition(".")[2] in ("follows", "focus") and value == name)


def _followers(data: Data) -> list[tuple[tuple[str, ...], Data]]:
    """Return the key path and the table of each pet, and of the camera."""
    camera = [((CAMERA,), data[CAMERA])] if isinstance(data.get(CAMERA), dict) else []
    return [*((("pet", name), table) for name, table in data.get("pet", {}).items()), *camera]


def what_is_gone(before: Scene, after: Scene) -> list[str]:
    """Return the names of the actors, doors and cues that an edit deleted."""
    kept = after.actors.keys() | after.door.keys()
    cues = [cue for cue in before.cue if cue not in after.cue] if len(after.cue) < len(before.cue) else []
    return [name for name in (*before.actors, *before.door) if name not in kept] + [cue.label for cue in cues]


def delete_cue(data: Data, index: int) -> Data:
    return _without_cues(data, lambda number, _: number == index)


def _without_cues(data: Data, doomed: Callable[[int, Data], bool]) -> Data:
    """Remove the `doomed` cues, and any cue that is timed `after` a removed one."""
    cues, kept, dropping = data.get("cue", []), [], False
    for index, cue in enumerate(cues):
        dropping = doomed(index, cue) or (dropping and "after" in cue)
        kept += [] if dropping else [index]
    if len(kept) == len(cues):
        return data
    return with_value(
        with_keys_renumbered(data, "cue", kept), ("cue",), [cues[index] for index in kept] or None
    )


def add_lane(data: Data, rate: Rate, like: int) -> Data:
    """Add a lane that runs at `rate`, with the settings of the lane `like`."""
    lanes = data.get("lane") or [{}]
    if len(lanes) == MAX_LANES:
        raise BadInput(f"A picture holds at most {MAX_LANES} lanes.")
    copied = {key: value for key, value in lanes[like].items() if key in ("preset", "set")}
    return with_value(data, ("lane",), [*lanes, {"fps": rate.value} | copied])


def remove_lane(data: Data, index: int) -> Data:
    data = _without_cues(data, lambda _, cue: cue.get("lane") == index + 1)
    for number, cue in enumerate(data.get("cue", [])):
        if cue.get("lane", 0) > index + 1:
            data = with_value(data, ("cue", number, "lane"), cue["lane"] - 1)
    data = with_value(data, ("lane", index), None)
    if len(data["lane"]) != 1:
        return data
    # The only remaining lane's settings become the scene's own.
    [last] = data["lane"]
    alone = without_lost_actors(in_lane(data, last))
    if "preset" in last:
        alone = with_way_back(data, alone)
    if "fps" in last:
        alone = with_value(alone, ("fps",), last["fps"])
    return with_value(alone, ("lane",), None)
