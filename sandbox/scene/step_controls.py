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
from sandbox.tuning.settings import Setting, settings_of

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
            keys = _keys_changed(source, key)
            source = source.changed(dict.fromkeys(keys, value))
    return source.without_leftovers(chosen, chosen)


def choices_of(source: Source, control: StepControl) -> ControlChoices:
    """Return what a control offers. `source` is the scene at the control's step."""
    key = control.set
    name = key.rpartition(".")[2]
    values = list(control.values)
    if name in _RATES:
        values = [parse_rate(each, source.path.parent) for each in values]
    are_numbers = not any(isinstance(each, str | bool | Rate) for each in values)

    own = _own_value(source, key)
    if own not in values:
        lower = [each for each in values if _is_below(each, own)]
        values.insert(len(lower), own)

    setting = _declaration(source, key)
    unit = _unit(source, setting)
    words = source.scene.words
    return ControlChoices(
        key=key,
        label=control.label or words.plain(_usual_label(name, setting)),
        values=[None if each == own else _as_written(each) for each in values],
        texts=[_text(name, each, unit, words) for each in values],
        is_slider=are_numbers and own is not None and len(values) > 2,
    )


def _own_value(source: Source, key: str) -> Any:
    """Return the step's own value for a control, or None if it is unset or the lanes differ in it."""
    found = [_read(source, each)[1] for each in _keys_changed(source, key)]
    if all(each == found[0] for each in found):
        return found[0]
    return None


def _declaration(source: Source, key: str) -> Setting | None:
    table, _ = _read(source, key)
    if not hasattr(table, "known_keys"):  # a plain dict or list declares no settings
        return None
    name = key.rpartition(".")[2]
    return settings_of(type(table)).get(name)


def _unit(source: Source, setting: Setting | None) -> str:
    if not setting:
        return ""
    unit = setting.slider.unit
    if source.scene.pixels_per_metre and unit.partition("/")[0] == "m":
        return "px" + unit.removeprefix("m")
    return unit


def _usual_label(name: str, setting: Setting | None) -> str:
    if name == "fps":
        return "Frame rate"
    if setting and setting.slider.label:
        return setting.slider.label
    return name.replace("_", " ").capitalize()


def _keys_changed(source: Source, key: str) -> list[str]:
    """Return the keys that a control sets: each lane's, if every lane has a value of its own, or else the scene's."""
    lanes = source.scene.lane
    if key == "fps":
        in_every_lane = all(lane.fps for lane in lanes)
        key_in_lane = key
    else:
        in_every_lane = all(key in lane.set for lane in lanes)
        key_in_lane = f"set.{key}"
    if lanes and in_every_lane:
        return [f"lane.{number}.{key_in_lane}" for number in range(1, len(lanes) + 1)]
    return [key]


def _read(source: Source, key: str) -> tuple[object, Any]:
    """Return the table that holds a setting, and the setting's value, which is None if it is unset."""

    def member(owner: Any, part: Any) -> Any:
        if isinstance(owner, dict | list | tuple):
            return owner[part]
        return getattr(owner, part)

    scene = source.scene
    path = path_of(source.data, key)
    # Only the scene has the defaults, and only the data has a bare point's x.
    for root in (scene, source.data):
        with suppress(AttributeError, LookupError, TypeError):
            if path[0] == "lane" and isinstance(path[1], int):
                lane, root = source.lanes[path[1]]
                if path[2] == "fps":
                    return lane, lane.fps or root.fps
                if path[2] == "set":
                    key_in_lane = key.split(".", 3)[3]  # what follows "lane.2.set."
                    path = path_of(source.data, key_in_lane)
            table = reduce(member, path[:-1], root)
            value = member(table, path[-1])
            if isinstance(value, str | int | float | Rate):
                return table, value
            return table, None
    return None, None


def _as_written(value: Any) -> Any:
    return value.value if isinstance(value, Rate) else value


def _is_below(first: Any, second: Any) -> bool:
    first = _as_written(first)
    second = _as_written(second)
    return isinstance(first, int | float) and isinstance(second, int | float) and first < second


def _text(name: str, value: Any, unit: str, words: Words) -> str:
    if value is None:
        return words("as written")
    if isinstance(value, bool):
        return words("on" if value else "off")
    if isinstance(value, Rate):
        return value.name_in(words)
    if name in NAMED_CHOICES:
        return words.plain(str(value))
    if isinstance(value, str):
        return value
    return f"{value:.6g} {words.plain(unit)}".rstrip()
