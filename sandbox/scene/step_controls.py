"""A lesson step's `controls`: the values that each one offers, and what choosing a value changes."""

from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from typing import Any, NamedTuple

from sandbox.scene.lessons import StepControl
from sandbox.scene.load import Source
from sandbox.scene.overrides import path_of
from sandbox.scene.rates import Rate, parse_rate
from sandbox.scene.words import NAMED_CHOICES, Words
from sandbox.tuning.settings import settings_of

_RATES = ("fps", "reference")


class ControlChoices(NamedTuple):
    """A lesson's control as it is shown. Its values always include None, which stands for the step's own value."""

    key: str
    label: str
    values: list[Any]
    texts: list[str]
    is_slider: bool


def with_choices(source: Source, chosen: Mapping[str, Any]) -> Source:
    """Return the scene with the controls' values. A lane keeps its own value, unless every lane has one."""
    for key, value in chosen.items():
        if value is not None:
            source = source.changed(dict.fromkeys(_keys_changed(source, key), value))
    return source.without_leftovers(chosen, chosen)


def choices_of(source: Source, control: StepControl) -> ControlChoices:
    """Return what a control offers. `source` is the scene at the control's step."""
    key, name = control.set, control.set.rpartition(".")[2]
    values = [parse_rate(each, source.path.parent) if name in _RATES else each for each in control.values]
    numbers = not any(isinstance(each, str | bool | Rate) for each in values)
    found = [_read(source, each)[1] for each in _keys_changed(source, key)]
    own = found[0] if all(each == found[0] for each in found) else None
    if own not in values:
        is_below = (_is_below(each, own) for each in values)
        values.insert(sum(is_below), own)
    table = _read(source, key)[0]
    setting = settings_of(type(table)).get(name) if hasattr(table, "known_keys") else None
    unit = setting.slider.unit if setting else ""
    if source.scene.pixels_per_metre and unit.partition("/")[0] == "m":
        unit = f"px{unit[1:]}"
    usual = "Frame rate" if name == "fps" else setting and setting.slider.label
    words = source.scene.words
    return ControlChoices(
        key,
        control.label or words.plain(usual or name.replace("_", " ").capitalize()),
        [None if each == own else each.value if isinstance(each, Rate) else each for each in values],
        [_text(name, each, unit, words) for each in values],
        numbers and own is not None and len(values) > 2,
    )


def _keys_changed(source: Source, key: str) -> list[str]:
    lanes = source.scene.lane
    if lanes and all(lane.fps if key == "fps" else key in lane.set for lane in lanes):
        inner = key if key == "fps" else f"set.{key}"
        return [f"lane.{number}.{inner}" for number in range(1, len(lanes) + 1)]
    return [key]


def _read(source: Source, key: str) -> tuple[object, Any]:
    """Return the table that holds a setting, and the setting's value, which is None if it is unset."""

    def member(owner: Any, part: Any) -> Any:
        return owner[part] if isinstance(owner, dict | list | tuple) else getattr(owner, part)

    scene, path = source.scene, path_of(source.data, key)
    # Only the scene has the defaults, and only the data has a bare point's x.
    for root in (scene, source.data):
        with suppress(AttributeError, LookupError, TypeError):
            if path[0] == "lane" and isinstance(path[1], int):
                lane, root = source.lanes[path[1]]
                if path[2] == "fps":
                    return lane, lane.fps or root.fps
                path = path_of(source.data, key.split(".", 3)[3]) if path[2] == "set" else path
            table = reduce(member, path[:-1], root)
            value = member(table, path[-1])
            return table, value if isinstance(value, str | int | float | Rate) else None
    return None, None


def _is_below(first: Any, second: Any) -> bool:
    a, b = (each.value if isinstance(each, Rate) else each for each in (first, second))
    return isinstance(a, int | float) and isinstance(b, int | float) and a < b


def _text(name: str, value: Any, unit: str, words: Words) -> str:
    if value is None or isinstance(value, bool):
        return words({None: "as written", True: "on", False: "off"}[value])
    if isinstance(value, Rate):
        return value.name_in(words)
    if name in NAMED_CHOICES:
        return words.plain(str(value))
    if isinstance(value, str):
        return value
    return f"{value:.6g} {words.plain(unit)}".rstrip()
