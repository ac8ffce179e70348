"""Editing during a lesson. A value that a step has set changes in the present step, and any other in the scene."""

from collections.abc import Iterator
from typing import Any

from sandbox.scene.fields import flatten
from sandbox.scene.overrides import NAMED_TABLES, NUMBERED_TABLES, OTHER_FORM, SINGLE_TABLES, Data, with_value


def _differences(
    before: Data, after: Data, path: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Yield the path and the new value of each change, as deep as an actor's settings. Removals come first."""
    removed = [key for key in before if key not in after]
    for key in [*removed, *after]:
        old = before.get(key)
        new = after.get(key)
        if old == new:
            continue
        inner = (*path, key)
        are_tables = isinstance(old, dict) and isinstance(new, dict)
        if are_tables and len(path) < _depth_of_settings(inner[0]):
            yield from _differences(before[key], after[key], inner)
        else:
            yield inner, new


def _depth_of_settings(table: str) -> int:
    """Return how many keys lead to the settings in a top-level table: 2 for `walker.hero`, and 1 for `camera`."""
    if table in NAMED_TABLES:
        return 2
    if table in SINGLE_TABLES:
        return 1
    return 0


def through_steps(data: Data, index: int, before: Data, after: Data) -> Data:
    """Apply the edit from `before` to `after`, both as seen at step `index`, to a lesson's whole `data`."""
    earlier_sets = [flatten(step.get("set", {})) for step in data["step"][:index]]
    data = with_value(data, ("step",), after["step"])
    # The steps have been taken whole, so they are made equal for the comparison.
    for path, value in _differences(before | {"step": 0}, after | {"step": 0}):
        data = _with_change(data, index, path, value, earlier_sets)
    return data


def _with_change(data: Data, index: int, path: tuple[str, ...], value: Any, earlier_sets: list[Data]) -> Data:
    """Apply one change that was made at step `index`. `earlier_sets` has the steps before it, as they were."""
    key = ".".join(path)
    other_form = ".".join((*path[:-1], OTHER_FORM.get(path[-1], path[-1])))
    prefixes = (f"{key}.", f"{other_form}.")
    sets = [flatten(step.get("set", {})) for step in data["step"][: index + 1]]
    others = [_picked(settings, prefixes, under=False) for settings in sets]
    if others == sets:  # no step so far sets it
        return with_value(data, path, value)

    if key in NUMBERED_TABLES:
        # The earlier steps still see the old list, so they get back their keys with its old numbers.
        for number, old in enumerate(earlier_sets):
            restored = others[number] | _picked(old, prefixes, under=True)
            if restored != sets[number]:
                data = with_value(data, ("step", number, "set"), restored)
        if value is None:
            value = []
    if value is not None:
        return with_value(data, ("step", index, "set"), others[index] | {key: value})

    # A step can't remove a value, so remove it from the earlier steps and the scene.
    for number in range(index + 1):
        if others[number] != sets[number]:
            data = with_value(data, ("step", number, "set"), others[number] or None)
    return with_value(data, path, None)


def _picked(settings: Data, prefixes: tuple[str, ...], under: bool) -> Data:
    """Return the settings whose keys are `under` one of the prefixes, or else those that are not."""
    return {key: value for key, value in settings.items() if f"{key}.".startswith(prefixes) == under}
