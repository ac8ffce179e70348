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


def through_steps(data: Data, index: int, before: Data, after: Data) -> Data:
    """Apply the edit from `before` to `after`, both as seen at step `index`, to a lesson's whole `data`."""
    written = [flatten(step.get("set", {})) for step in data["step"][:index]]
    data = with_value(data, ("step",), after["step"])
    for path, value in _differences(before | {"step": 0}, after | {"step": 0}):
        key = ".".join(path)
        forms = f"{key}.", ".".join((*path[:-1], OTHER_FORM.get(path[-1], path[-1]), ""))
        sets = [flatten(step.get("set", {})) for step in data["step"][: index + 1]]
        others = [_picked(each, forms, False) for each in sets]
        if others == sets:  # no step so far sets it
            data = with_value(data, path, value)
        elif value is not None or key in NUMBERED_TABLES:
            # The earlier steps still see the old list, so they get back their keys with its old numbers.
            for number, old in enumerate(written) if key in NUMBERED_TABLES else ():
                if (restored := others[number] | _picked(old, forms, True)) != sets[number]:
                    data = with_value(data, ("step", number, "set"), restored)
            own: Data = others[index] | {key: [] if value is None else value}
            data = with_value(data, ("step", index, "set"), own)
        else:  # a step can't remove a value, so remove it from the earlier steps and the scene
            for number in (number for number in range(index + 1) if others[number] != sets[number]):
                data = with_value(data, ("step", number, "set"), others[number] or None)
            data = with_value(data, path, None)
    return data


def _picked(settings: Data, prefixes: tuple[str, ...], under: bool) -> Data:
    """Return the settings whose keys are `under` one of the prefixes, or else those that are not."""
    return {key: value for key, value in settings.items() if f"{key}.".startswith(prefixes) == under}
