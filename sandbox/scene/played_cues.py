"""Writes what the user has played into a scene's data: clicks as cues, and steering as takes."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from sandbox.files.numbers import as_list, tidy
from sandbox.motion.geometry import Point, short_way
from sandbox.scene.cues import Cue
from sandbox.scene.edits import refers_to, with_keys_renumbered, with_sets, without_settings
from sandbox.scene.overrides import Data, with_settings, with_value
from sandbox.scene.rates import Rate
from sandbox.scene.takes import Push, Take, as_take

_EMPTY_TAKE = Take((Push(0.0, 0j),))


def keep_cues(data: Data, cues: Sequence[Cue]) -> Data:
    """Add cues to the scene. A take replaces its player's steering from its first push onwards."""
    for cue in cues:
        if not (cue.steer and cue.take):
            table = {}
            for key, value in cue:
                if value is not None and key in Cue.model_fields:
                    table[key] = _as_written(value)
            data = with_value(data, ("cue",), [*data.get("cue", []), table])
        elif cue.steer in data["walker"]:
            data = _with_take(data, cue.steer, cue.take)
    return data


def _as_written(value: Any) -> Any:
    if isinstance(value, Rate):
        return value.value
    if isinstance(value, tuple):
        return as_list(value)
    return value


def with_new_take(data: Data, player: str, start: Point, facing: float) -> Data:
    """Replace all of a player's steering by a take that has only its start so far."""
    data = _with_take(data, player, _EMPTY_TAKE)
    cue = data["cue"][-1] | {"start": as_list(start)}
    degrees = round(short_way(0, facing))
    if degrees:
        cue["facing"] = degrees
    return with_value(data, ("cue", len(data["cue"]) - 1), cue)


def _with_take(data: Data, player: str, take: Take) -> Data:
    """Append the take to the player's earlier one, so that he has a single cue, unless a lane changes that cue.

    A lane that has its own steering for him gets the take too, since it was played there as well.
    """
    before = data.get("cue", [])
    kept = dict(_without_pushes(before, player, since=take.pushes[0].time))
    data = with_sets(data, lambda settings: _with_take_in_lane(settings, before, player, take), ["lane"])
    data = with_keys_renumbered(data, "cue", list(kept))

    cues = list(kept.values())
    for index, cue in enumerate(cues):
        is_his_take = cue.get("steer") == player and cue.get("at") == 0 and cue.get("take")
        if is_his_take and not _varies(data, index):
            earlier = cue["take"].rstrip("; ")
            cues[index] = cue | {"take": f"{earlier}; {take.text}"}
            return with_value(data, ("cue",), cues)
    cues.append({"at": 0, "steer": player, "take": take.text})
    return with_value(data, ("cue",), cues)


def _with_take_in_lane(settings: Data, scene_cues: list[Data], player: str, take: Take) -> Data:
    """Return a lane's settings with the take added to its own cues, or with its own takes cut off at the new one."""
    if "cue" in settings:
        own = _with_take({"cue": settings["cue"]}, player, take)
        return settings | {"cue": own["cue"]}
    cue_settings = {key: value for key, value in settings.items() if key.startswith("cue.")}
    own = with_settings({"cue": scene_cues}, cue_settings)
    kept = dict(_without_pushes(own["cue"], player, since=take.pushes[0].time))
    changed = dict(settings)
    for index in range(len(scene_cues)):
        key = f"cue.{index + 1}.take"
        if key in settings:
            changed[key] = kept.get(index, {}).get("take", "")
    return changed


def _varies(data: Data, index: int) -> bool:
    """Return whether a lane, a step or a control changes the cue at that index."""
    is_about_cue = partial(refers_to, f"cue.{index + 1}.", "")
    return without_settings(data, is_about_cue) is not data


def _without_pushes(cues: list[Data], player: str, since: float) -> Iterator[tuple[int, Data]]:
    """Drop the player's steering from the time `since` on, and yield the other cues with their indices.

    A cue that was timed `after` a dropped one gets an absolute time, `at`.
    """
    time = 0.0
    dropped = False
    for index, cue in enumerate(cues):
        if "when" in cue:  # its time is not known ahead, so it counts as earlier than the take
            time = -math.inf
        elif "at" in cue:
            time = cue["at"]
        else:
            time += cue.get("after", 0)
        if dropped and "after" in cue:
            cue = {"at": tidy(time)} | with_value(cue, ("after",), None)
        is_his = cue.get("steer") == player
        if is_his and "take" in cue and "when" not in cue:
            pushes = as_take(cue["take"]).pushes
            if not pushes or time + pushes[-1].time >= since:  # a long take is slow to write again
                kept = Take(tuple(push for push in pushes if time + push.time < since))
                cue = cue | {"take": kept.text}
        dropped = is_his and (time >= since or cue.get("take") == "")
        if not dropped:
            yield index, cue
