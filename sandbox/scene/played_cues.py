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

    def written(value: Any) -> Any:
        return (
            value.value if isinstance(value, Rate) else as_list(value) if isinstance(value, tuple) else value
        )

    for cue in cues:
        if not (cue.steer and cue.take):
            table = {
                key: written(value) for key, value in cue if value is not None and key in Cue.model_fields
            }
            data = with_value(data, ("cue",), [*data.get("cue", []), table])
        elif cue.steer in data["walker"]:
            data = _with_take(data, cue.steer, cue.take)
    return data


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
    before, since = data.get("cue", []), take.pushes[0].time

    def in_set(settings: Data) -> Data:
        if "cue" in settings:
            return settings | {"cue": _with_take({"cue": settings["cue"]}, player, take)["cue"]}
        own = with_settings(
            {"cue": before}, {key: each for key, each in settings.items() if key[:4] == "cue."}
        )
        left = dict(_without_pushes(own["cue"], player, since))
        takes = {f"cue.{index + 1}.take": left.get(index, {}).get("take", "") for index in range(len(before))}
        return {key: takes.get(key, value) for key, value in settings.items()}

    kept = dict(_without_pushes(before, player, since))
    data, cues = with_keys_renumbered(with_sets(data, in_set, ["lane"]), "cue", [*kept]), [*kept.values()]
    for index, cue in enumerate(cues):
        varies = without_settings(data, partial(refers_to, f"cue.{index + 1}.", "")) is not data
        if cue.get("steer") == player and cue.get("at") == 0 and cue.get("take") and not varies:
            cues[index] = cue | {"take": f"{cue['take'].rstrip('; ')}; {take.text}"}
            return with_value(data, ("cue",), cues)
    return with_value(data, ("cue",), [*cues, {"at": 0, "steer": player, "take": take.text}])


def _without_pushes(cues: list[Data], player: str, since: float) -> Iterator[tuple[int, Data]]:
    """Drop the player's steering from the time `since` on, and yield the other cues with their indices.

    A cue that was timed `after` a dropped one gets an absolute time, `at`.
    """
    time, dropped = 0.0, False
    for index, cue in enumerate(cues):
        time = -math.inf if "when" in cue else cue.get("at", time + cue.get("after", 0))
        if dropped and "after" in cue:
            cue = {"at": tidy(time)} | with_value(cue, ("after",), None)
        is_his = cue.get("steer") == player
        if is_his and "take" in cue and "when" not in cue:
            pushes = as_take(cue["take"]).pushes
            if not pushes or time + pushes[-1].time >= since:  # a long take is slow to write again
                kept = Take(tuple(push for push in pushes if time + push.time < since))
                cue = cue | {"take": kept.text}
        if not (dropped := is_his and (time >= since or cue.get("take") == "")):
            yield index, cue
