"""Default labels for lanes that the user has not named."""

from collections.abc import Mapping, Sequence
from typing import Any

from sandbox.lanes.units import unit_text
from sandbox.scene.fields import Table
from sandbox.scene.model import LaneSettings, Scene
from sandbox.scene.overrides import OFF
from sandbox.scene.words import ENGLISH, NAMED_CHOICES, Words
from sandbox.tuning.settings import settings_of

_ONE_ROW = 26
_LONGEST = 48
"""The most characters in a short label, which then takes two rows. A longer one would crowd a lane's header."""
_CUE_WORDS = {"at": ("at {value}", "s"), "after": ("after {value}", "s"), "distance": ("{value} away", "m")}
"""A cue's numbers have no sliders to name them, so their words and units are here."""


def describe(settings: Mapping[str, Any], words: Words = ENGLISH) -> str:
    """Return settings as a label. {"pet.dragon.model": "lerp", "pet.dragon.time": 2} gives "lerp, time 2"."""
    parts = []
    for key, value in settings.items():
        name = key.rpartition(".")[2]
        if name in ("model", "behaviour"):
            parts.append(words.plain(str(value)))
        elif isinstance(value, dict):
            parts.append(f"{words.plain(name)} {describe(value, words)}")
        elif isinstance(value, float):
            parts.append(f"{words.plain(name)} {value:g}")
        elif isinstance(value, bool) or name in NAMED_CHOICES:
            parts.append(f"{words.plain(name)} {words.plain(str(value))}")
        else:
            parts.append(f"{words.plain(name)} {value}")
    return ", ".join(parts)


def after_preset(lane: LaneSettings, label: str) -> str:
    """Return a label with the name of the lane's preset in front, if it has one."""
    return ", ".join(filter(None, (lane.preset, label)))


def short_labels(lanes: Sequence[tuple[LaneSettings, Scene]]) -> list[str]:
    """Label each lane that has no name with the settings in which the lanes differ, or more briefly if need be."""
    names = [_name(lane, scene, lanes) for lane, scene in lanes]
    unnamed = [index for index, name in enumerate(names) if name is None]

    def longer(labels: list[str], most: int) -> bool:
        return any(len(labels[index]) > most for index in unnamed)

    # The form is chosen in English, so that a translation needs the same phrases as the original.
    words = lanes[0][1].words
    setters = [lane for lane, _ in lanes]
    labels = _differences(lanes, setters, ENGLISH)
    if longer(labels, _ONE_ROW):  # a lane's name stands for the settings that only it changes
        setters = [lanes[index][0] for index in unnamed]
        labels = _differences(lanes, setters, ENGLISH)
    if longer(labels, _LONGEST):
        distinct = list(dict.fromkeys(labels))
        if len(distinct) == 2 and len(unnamed) == len(lanes):
            brief = [words("before"), words("after")]
        else:
            brief = [words("tuning {number}", number=number) for number in range(1, len(distinct) + 1)]
        labels = [brief[distinct.index(label)] for label in labels]
    elif unnamed and words is not ENGLISH:
        labels = _differences(lanes, setters, words)

    for index, name in enumerate(names):
        if name is None:
            labels[index] = after_preset(lanes[index][0], labels[index])
        else:
            labels[index] = name
    return labels


def _name(lane: LaneSettings, scene: Scene, lanes: Sequence[tuple[LaneSettings, Scene]]) -> str | None:
    """Return a lane's own name, or else that of a lane of which it is an unchanged copy."""
    if lane.label is not None:
        return lane.label
    for other, other_scene in lanes:
        same_tuning = (other.preset, other.set) == (lane.preset, lane.set)
        same_rate = (other.fps or other_scene.fps) == (lane.fps or scene.fps)
        if other.label and same_tuning and same_rate:
            return other.label
    return None


def _differences(
    lanes: Sequence[tuple[LaneSettings, Scene]], setters: Sequence[LaneSettings], words: Words
) -> list[str]:
    """Describe each lane by its values of the settings that one of `setters` sets, and in which the lanes differ."""
    keys = dict.fromkeys(key for lane in setters for key in lane.set)
    shown: list[dict[str, Any]] = [{} for _ in lanes]
    for key in keys:
        values = [lane.set.get(key, _value(scene, key)) for lane, scene in lanes]
        differs = any(value != values[0] for value in values)
        by_presets = len({repr(lane.set.get(key)) for lane, _ in lanes}) == 1  # their names say so already
        if (differs and not by_presets) or len(lanes) == 1:
            for settings, value in zip(shown, values, strict=True):
                if value is not None:
                    settings[key] = value
    return [
        ", ".join(_in_words(scene, key, value, words) for key, value in settings.items())
        for (_, scene), settings in zip(lanes, shown, strict=True)
    ]


def _in_words(scene: Scene, key: str, value: Any, words: Words) -> str:
    """Return a setting as its slider names it, with its unit, as in "top speed 3 m/s"."""
    table_key, _, name = key.rpartition(".")
    table = _look_up(scene, table_key)
    if isinstance(table, Table) and name in settings_of(type(table)):
        slider = settings_of(type(table))[name].slider
        form, unit = slider.label.lower() + " {value}", slider.unit
    elif key.startswith("cue.") and name in _CUE_WORDS:
        form, unit = _CUE_WORDS[name]
    else:
        return describe({key: value}, words)

    if isinstance(value, bool):
        return words(form, value=words("on" if value else "off"))
    if value == OFF:
        return words(form, value=words(OFF))
    if isinstance(value, str | dict):
        return describe({key: value}, words)
    numbers = value if isinstance(value, list | tuple) else [value]
    amount = " × ".join(f"{number:g}" for number in numbers)
    unit = unit_text(unit, scene.pixels_per_metre, words)
    return words(form, value=f"{amount} {unit}".rstrip().replace(" °", "°"))


def _look_up(scene: Scene, key: str) -> Any:
    """Return what a scene has at a dotted key, or None."""
    value: Any = scene
    for name in key.split("."):
        if isinstance(value, dict):
            value = value.get(name)
        else:
            value = getattr(value, name, None)
    return value


def _value(scene: Scene, key: str) -> Any:
    """Return a scene's value for a dotted key, or None if that is not a number or a string."""
    value = _look_up(scene, key)
    if isinstance(value, str | int | float):
        return value
    return None
