"""Editing during a lesson. A value that a step has set changes in the present step, and any other in the scene."""

from collections.abc import Iterator
from typing import Any

from sandbox.scene.fields import flatten
from sandbox.scene.overrides import NAMED_TABLES, NUMBERED_TABLES, OTHER_FORM, SINGLE_TABLES, Data, with_value


def _differences(
    before: Data, after: Data, path: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Yield the path and the new value of each change, as deep as an actor's settings. Removals come first."""
    for key in [*(key for key in before if key not in after), *after]:
        old, new = before.get(key), after.get(key)
        table = (*path, key)[0]
        depth = 2 if table in NAMED_TABLES else table in SINGLE_TABLES
        if old != new and len(path) < depth and isinstance(old, dict) and isinstance(new, dict):
            yield from _differences(old, new, (*path, key))
        elif old != new:
            yield (*path, key), new


def _set_of(step: Data) -> Data:
    return flatten(step.get("set", {}))


def through_steps(data: Data, index: int, before: Data, after: Data) -> Data:
    """Apply the edit from `before` to `after`, both as seen at step `index`, to a lesson's whole `data`."""
    steps, data = data["step"], with_value(data, ("step",), after["step"])
    for path, value in _differences(before | {"step": 0}, after | {"step": 0}):
        key = ".".join(path)
        forms = (f"{key}.", ".".join((*path[:-1], OTHER_FORM.get(path[-1], path[-1]), "")))
        sets = [_set_of(step) for step in data["step"][: index + 1]]
        others = [
            {name: each for name, each in settings.items() if not f"{name}.".startswith(forms)}
            for settings in sets
        ]
        if others == sets:
            data = with_value(data, path, value)
        elif value is not None or key in NUMBERED_TABLES:
            for number in range(index) if key in NUMBERED_TABLES else ():  # their list keeps its numbers
                kept = {
                    name: each
                    for name, each in _set_of(steps[number]).items()
                    if f"{name}.".startswith(forms)
                }
                if others[number] | kept != sets[number]:
                    data = with_value(data, ("step", number, "set"), others[number] | kept)
            data = with_value(
                data, ("step", index, "set"), others[index] | {key: [] if value is None else value}
            )
        else:  # a step can't remove a value, so remove it from the earlier steps and the scene
            for number in (number for number in range(index + 1) if others[number] != sets[number]):
                data = with_value(data, ("step", number, "set"), others[number] or None)
            data = with_value(data, path, None)
    return data
