"""Default labels for lanes that the user has not named."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import reduce
from itertools import starmap
from typing import Any

from sandbox.scene.model import LaneSettings, Scene

_LONGEST = 26


def describe(settings: Mapping[str, Any]) -> str:
    return ", ".join(starmap(_one, settings.items()))


def short_labels(lanes: Sequence[tuple[LaneSettings, Scene]]) -> list[str]:
    """Label each lane with the settings in which the lanes differ. If that is too long, use "before" and "after"."""
    keys = dict.fromkeys(key for lane, _ in lanes for key in lane.set)
    values = [{key: lane.set.get(key, _value(scene, key)) for key in keys} for lane, scene in lanes]
    differing = [
        key for key in keys if len(lanes) == 1 or any(each[key] != values[0][key] for each in values)
    ]
    labels = [describe({key: each[key] for key in differing if each[key] is not None}) for each in values]
    if max(map(len, labels)) > _LONGEST:
        kinds = list(dict.fromkeys(labels))
        words = ["before", "after"] if len(kinds) == 2 else [f"tuning {n}" for n in range(1, len(kinds) + 1)]
        labels = [words[kinds.index(each)] for each in labels]
    return [
        label if lane.label is None else lane.label for label, (lane, _) in zip(labels, lanes, strict=True)
    ]


def _one(key: str, value: Any) -> str:
    name = key.rpartition(".")[2]
    if name in ("model", "behaviour"):
        return str(value)
    if isinstance(value, dict):
        return f"{name} {describe(value)}"
    return f"{name} {value:g}" if isinstance(value, float) else f"{name} {value}"


def _value(scene: Scene, key: str) -> Any:
    """Return a scene's value for a dotted key, or None if that is not a number or a string."""

    def member(owner: Any, name: str) -> Any:
        return owner[name] if isinstance(owner, dict) else getattr(owner, name)

    with suppress(AttributeError, KeyError):
        value = reduce(member, key.split("."), scene)
        return value if isinstance(value, str | int | float) else None
    return None
