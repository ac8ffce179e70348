"""The editor's changes to a scene's data. Each returns new data, and updates what refers to the thing changed."""

import re
from collections.abc import Callable, Sequence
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
    if kind == CAMERA:
        return (CAMERA,)
    return (kind, name)


def _lane_table(data: Data, lane: int) -> Data:
    """Return a lane's table, counted from 0. A scene with no lanes has one, which sets nothing."""
    tables: list[Data] = data.get("lane") or [{}]
    return tables[lane]


def own_value(data: Data, kind: str, name: str, setting: str, lane: int) -> Data:
    """Return the keys with which a lane (from 0) overrides a setting, in any of its forms."""
    actor = ".".join(actor_path(kind, name))
    other_form = OTHER_FORM.get(setting, setting)
    forms = (f"{actor}.{setting}", f"{actor}.{other_form}")
    own = {}
    for key, value in flatten(_lane_table(data, lane).get("set", {})).items():
        parent = key.rpartition(".")[0]  # a key may set one part of a setting, as `limits.left` does
        if key in forms or parent in forms:
            own[key] = value
    return own


def from_preset(data: Data, kind: str, name: str, setting: str, lane: int) -> str | None:
    """Return the name of a lane's preset, if that gives the lane this setting."""
    table = _lane_table(data, lane)
    if preset_holds(data, table, actor_path(kind, name), setting):
        return str(table["preset"])
    return None


def set_setting(data: Data, kind: str, name: str, setting: str, value: Any, lane: int | None = None) -> Data:
    """Change an actor's setting in one lane (from 0), or else in the scene.

    A value of None removes it, so that a lane has the scene's value again. OFF switches it off, in a lane too.
    """
    path = actor_path(kind, name)
    is_inherited = lane is not None and _lane_inherits(data, kind, name, setting, lane)
    if value == OFF and setting in OPTIONAL and not is_inherited:
        value = None  # there is nothing to switch off, so removing the key is enough
    if lane is None:
        if value is None and setting in OTHER_FORM:
            data = with_value(data, (*path, OTHER_FORM[setting]), None)
        data = with_value(data, (*path, *setting.split(".")), value)
    elif data.get("lane"):
        data = _set_in_lane(data, kind, name, setting, value, lane)
    if actor_data(data, kind, name).get("params") == {}:
        data = with_value(data, (*path, "params"), None)
    return data


def _lane_inherits(data: Data, kind: str, name: str, setting: str, lane: int) -> bool:
    """Return whether the scene, or the lane's preset, gives the lane a value for the setting."""
    if from_preset(data, kind, name, setting, lane):
        data = with_preset(data, data["lane"][lane]["preset"])
    return setting in actor_data(data, kind, name)


def _set_in_lane(data: Data, kind: str, name: str, setting: str, value: Any, lane: int) -> Data:
    old = own_value(data, kind, name, setting, lane)
    new = {}
    if value is not None:
        key = ".".join((*actor_path(kind, name), setting))
        new[key] = value
    if new == old:
        return data
    before = flatten(data["lane"][lane].get("set", {}))
    # A key that only gets a new value keeps its place among the others.
    staying = {key: each for key, each in before.items() if key not in old or key in new}
    after = staying | new
    return with_value(data, ("lane", lane, "set"), after or None)


def actor_data(data: Data, kind: str, name: str) -> Data:
    """Return an actor's table, which is empty if the scene lacks it."""
    table = data.get(kind) if kind == CAMERA else data.get(kind, {}).get(name)
    return table if isinstance(table, dict) else {}


def without_param(data: Data, kind: str, name: str, key: str) -> Data:
    """Remove a model's parameter from the scene, and from every lane and step."""
    is_camera_table = kind == CAMERA and isinstance(data.get(kind), dict)
    if name in data.get(kind, {}) or is_camera_table:
        data = set_setting(data, kind, name, f"params.{key}", None)
    param = ".".join((*actor_path(kind, name), "params", key))
    return without_settings(data, lambda setting, _: setting == param)


def with_sets(data: Data, change: Callable[[Data], Data], tables: Sequence[str] = ("lane", "step")) -> Data:
    """Apply a change to the `set` of every lane and step."""
    for table in tables:
        for index, entry in enumerate(data.get(table, [])):
            before = flatten(entry.get("set", {}))
            after = change(before)
            if after != before:
                data = with_value(data, (table, index, "set"), after or None)
    return data


def without_settings(data: Data, doomed: Callable[[str, Any], bool]) -> Data:
    """Remove from every lane and step the settings that `doomed` picks, and the controls for them."""
    for index, step in enumerate(data.get("step", [])):
        controls = step.get("controls", [])
        left = [each for each in controls if each == "fps" or not doomed(each["set"], None)]
        if left != controls:
            data = with_value(data, ("step", index, "controls"), left or None)

    def spared(settings: Data) -> Data:
        return {key: value for key, value in settings.items() if not doomed(key, value)}

    return with_sets(data, spared)


def with_keys_renumbered(data: Data, key_of_list: str, origins: Sequence[int | None]) -> Data:
    """Renumber keys such as `cue.2.at` after their list has changed. `origins` gives each item's old index."""
    numbers = {old + 1: new for new, old in enumerate(origins, 1) if old is not None}

    def renumbered(settings: Data) -> Data:
        if key_of_list in settings:  # a lane or a step with its own list keeps its numbers
            return settings
        changed = {}
        for key, value in settings.items():
            found = re.fullmatch(rf"{re.escape(key_of_list)}\.(?P<number>\d+)(?P<rest>.*)", key)
            if not found:
                changed[key] = value
                continue
            number = numbers.get(int(found["number"]))
            if number:  # otherwise its item was deleted, and the key goes too
                changed[f"{key_of_list}.{number}{found['rest']}"] = value
        return changed

    return with_sets(data, renumbered)


def move_waypoint(data: Data, walker: str, index: int, to: Point) -> Data:
    path = "walker", walker, "route", index
    point = data["walker"][walker]["route"][index]
    if isinstance(point, dict):
        return with_value(data, (*path, "at"), as_list(to))
    return with_value(data, path, as_list(to))


def set_on_waypoint(data: Data, walker: str, index: int, setting: str, value: float | None) -> Data:
    path = "walker", walker, "route", index
    data = with_value(data, (*path, setting), value)
    point = data["walker"][walker]["route"][index]
    if list(point) == ["at"]:  # with no settings left, it is written as a bare point again
        return with_value(data, path, point["at"])
    return data


def insert_waypoint(data: Data, walker: str, index: int, at: Point) -> Data:
    route = data["walker"][walker]["route"]
    origins = [*range(index), None, *range(index, len(route))]
    data = with_keys_renumbered(data, f"walker.{walker}.route", origins)
    longer = [*route[:index], as_list(at), *route[index:]]
    return with_value(data, ("walker", walker, "route"), longer)


def delete_waypoint(data: Data, walker: str, index: int) -> Data:
    route = data["walker"][walker]["route"]
    if len(route) == 1:
        raise BadInput("A route needs at least one waypoint.")
    return _without_item(data, ("walker", walker, "route"), index, len(route))


def set_wall(data: Data, index: int, corner: Point, opposite: Point) -> Data:
    """Set a wall from two opposite corners. An index past the last wall adds a new wall."""
    left, right = sorted((corner[0], opposite[0]))
    top, bottom = sorted((corner[1], opposite[1]))
    box = [tidy(each) for each in (left, top, right - left, bottom - top)]
    walls = data.get("wall", [])
    if index >= len(walls):
        return with_value(data, ("wall",), [*walls, {"box": box}])
    return with_value(data, ("wall", index, "box"), box)


def delete_wall(data: Data, index: int) -> Data:
    data = _without_item(data, ("wall",), index, len(data["wall"]))
    return with_value(data, ("wall",), data["wall"] or None)


def _without_item(data: Data, path: tuple[str, ...], index: int, count: int) -> Data:
    origins = [each for each in range(count) if each != index]
    data = with_keys_renumbered(data, ".".join(path), origins)
    return with_value(data, (*path, index), None)


def _free_name(data: Data, stem: str) -> str:
    taken = {name for kind in NAMED_TABLES for name in data.get(kind, {})}
    name = stem
    number = 1
    while name in taken:
        number += 1
        name = f"{stem}{number}"
    return name


def add_door(data: Data, a: Point, b: Point) -> tuple[Data, str]:
    name = _free_name(data, "door")
    table = {"from": as_list(a), "to": as_list(b)}
    return with_value(data, ("door", name), table), name


def add_walker(data: Data, route: Sequence[Point]) -> tuple[Data, str]:
    name = _free_name(data, "walker")
    first = next(iter(data["walker"]))
    # Pets, the camera and cues may omit the walker's name only while there is one walker.
    for path, table in _followers(data):
        data = with_value(data, (*path, "follows"), table.get("follows", first))
    for index, cue in enumerate(data.get("cue", [])):
        if "when" in cue:
            data = with_value(data, ("cue", index, "when", "walker"), cue["when"].get("walker", first))
    points = [as_list(point) for point in route]
    return with_value(data, ("walker", name), {"route": points}), name


def add_pet(data: Data, leader: str) -> tuple[Data, str]:
    """Add a pet, and return its name too. A leader's later pets get an offset, so that they don't hide the first."""
    name = _free_name(data, "dragon")
    first = next(iter(data["walker"]))
    others = [pet for pet in data.get("pet", {}).values() if pet.get("follows", first) == leader]
    table: Data = {"follows": leader}
    if others:
        metres = len(others)
        if data.get("view") == "side":  # there, down is into the floor
            metres = -metres
        table["offset"] = as_list((0, metres * data.get("pixels_per_metre", 1)))
    return with_value(data, ("pet", name), table), name


def delete_named(data: Data, kind: str, name: str) -> Data:
    """Delete a walker, a pet, a door or the camera, with the pets, cues and lane settings that need it."""
    if kind == "walker":
        if len(data["walker"]) == 1:
            raise BadInput("A scene needs at least one walker.")
        data = _without_followers(data, name)
    elif kind != "door":  # its followers follow its leader, which closes the gap in their line
        leader = actor_data(data, kind, name).get("follows")
        for path in _paths_behind(data, name):
            data = with_value(data, (*path, "follows"), leader)

    path = actor_path(kind, name)
    data = _without_cues(data, lambda _, cue: _cue_names(cue, kind, name))
    prefix = ".".join(path) + "."
    data = without_settings(data, partial(refers_to, prefix, name))
    if kind != "door":
        data = _without_marks(data, name)
        if data.get("focus") == name:
            data = with_value(data, ("focus",), None)

    data = with_value(data, path, None)
    data = without_lost_actors(data)
    return with_value(data, (kind,), data.get(kind) or None)


def _without_followers(data: Data, walker: str) -> Data:
    """Delete the whole line behind a walker. Each deletion moves the next follower up to him."""
    while True:
        behind = _paths_behind(data, walker)
        if not behind:
            return data
        path = behind[0]
        data = delete_named(data, kind=path[0], name=path[-1])


def _paths_behind(data: Data, leader: str) -> list[tuple[str, ...]]:
    """Return the key path of each follower that names this leader."""
    return [path for path, table in _followers(data) if table.get("follows") == leader]


def _cue_names(cue: Data, kind: str, name: str) -> bool:
    """Return whether a cue names an actor or a door, in its action or in its `when`."""
    values = cue | cue.get("when", {})
    return any(values.get(key) == name for key in REFERENCES.get(kind, ()))


def _without_marks(data: Data, actor: str) -> Data:
    marks = data.get("marks", [])
    kept = [mark for mark in marks if actor not in (mark.get("at"), mark.get("to"), mark.get("colour"))]
    if kept == marks:
        return data
    return with_value(data, ("marks",), kept or None)


def refers_to(prefix: str, name: str, key: str, value: Any) -> bool:
    """Return whether a setting in a lane or a step belongs to the named actor, or has that name as its value."""
    if key.startswith(prefix):
        return True
    setting = key.rpartition(".")[2]
    return setting in ("follows", "focus") and value == name


def _followers(data: Data) -> list[tuple[tuple[str, ...], Data]]:
    """Return the key path and the table of each pet, and of the camera."""
    followers: list[tuple[tuple[str, ...], Data]] = []
    for name, table in data.get("pet", {}).items():
        followers.append((("pet", name), table))
    if isinstance(data.get(CAMERA), dict):
        followers.append(((CAMERA,), data[CAMERA]))
    return followers


def what_is_gone(before: Scene, after: Scene) -> list[str]:
    """Return the names of the actors, doors and cues that an edit deleted."""
    kept = after.actors.keys() | after.door.keys()
    gone = [name for name in (*before.actors, *before.door) if name not in kept]
    if len(after.cue) < len(before.cue):
        gone += [cue.label for cue in before.cue if cue not in after.cue]
    return gone


def delete_cue(data: Data, index: int) -> Data:
    return _without_cues(data, lambda number, _: number == index)


def _without_cues(data: Data, doomed: Callable[[int, Data], bool]) -> Data:
    """Remove the `doomed` cues, and any cue that is timed `after` a removed one."""
    cues = data.get("cue", [])
    kept = []
    dropping = False
    for index, cue in enumerate(cues):
        dropping = doomed(index, cue) or (dropping and "after" in cue)
        if not dropping:
            kept.append(index)
    if len(kept) == len(cues):
        return data
    data = with_keys_renumbered(data, "cue", kept)
    remaining = [cues[index] for index in kept]
    return with_value(data, ("cue",), remaining or None)


def add_lane(data: Data, rate: Rate, like: int) -> Data:
    """Add a lane that runs at `rate`, with the settings of the lane `like`."""
    lanes = data.get("lane") or [{}]
    if len(lanes) == MAX_LANES:
        raise BadInput(f"A picture holds at most {MAX_LANES} lanes.")
    copied = {key: value for key, value in lanes[like].items() if key in ("preset", "set")}
    added = {"fps": rate.value} | copied
    return with_value(data, ("lane",), [*lanes, added])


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
