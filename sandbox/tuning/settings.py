"""How a setting is declared and checked."""

from __future__ import annotations

import math
import operator
import reprlib
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from enum import Enum
from functools import cache
from numbers import Real
from typing import Any, Literal, Self, get_type_hints

from sandbox.motion.bounds import Bounds
from sandbox.tuning.sliders import Slider


class Shape(Enum):
    """The form of a setting's value. Each member's text says how to write it."""

    NUMBER = "a number"
    AXES = "a number, or a pair for x and y, as in [1, 0.5]"
    POINT = "two numbers, as in [3, 1.5]"
    BOUNDS = "a table with any of left, right, top and bottom, as in { left = 0, right = 20 }"
    SWITCH = "true or false"


_COMPARISONS = {
    "above": (operator.gt, "above {:g}", "exclusiveMinimum"),
    "at_least": (operator.ge, "{:g} or more", "minimum"),
    "below": (operator.lt, "below {:g}", "exclusiveMaximum"),
    "at_most": (operator.le, "at most {:,g}", "maximum"),
}


@dataclass(frozen=True)
class Setting:
    """What a setting means and which values it takes. It goes in the `Annotated` type of a tuning's field."""

    help: str
    slider: Slider
    shape: Shape = Shape.NUMBER
    above: float | None = None
    at_least: float | None = None
    below: float | None = None
    at_most: float | None = None
    rare: bool = False
    """Whether the panel hides the setting under More until it is given a value."""
    exclusive: bool = False
    """Whether it is an error to give the setting to a model that would ignore it."""
    needs: Literal["", "side view", "walls"] = ""
    """What a scene must have for the setting to matter. The panel hides it otherwise."""
    word: str = ""
    """A word that a scene may give in place of a value. The scene then works out the value itself."""

    def checked(self, value: Any) -> Any:
        """Return the value in the form that models get, or raise a ValueError that says what it must be."""
        if self.shape is Shape.SWITCH:
            if isinstance(value, bool):
                return value
        elif self.shape is Shape.BOUNDS:
            if isinstance(value, Mapping):
                return Bounds.from_sides({side: self._number(each) for side, each in value.items()})
        elif isinstance(value, Real | str | Mapping) or not hasattr(value, "__len__"):
            if self.shape is not Shape.POINT:
                return self._number(value)
        elif self.shape is not Shape.NUMBER and len(value) == 2:
            return self._number(value[0]), self._number(value[1])
        raise ValueError(f"must be {self.shape.value}, not {reprlib.repr(value)}")

    def _number(self, value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, Real):
            if isinstance(value, str) and value.strip("+-").replace(",", "").replace(".", "").isdigit():
                raise ValueError("must be a number; take the quotes off, and use a decimal point")
            raise ValueError(f"must be a number, not {reprlib.repr(value)}")
        number = math.inf
        with suppress(OverflowError):
            number = float(value)
        if not math.isfinite(number):
            raise ValueError(f"must be a finite number, not {reprlib.repr(value)}")
        for name, (holds, words, _) in _COMPARISONS.items():
            if (bound := getattr(self, name)) is not None and not holds(number, bound):
                percent = self.slider.nearly_all and 1 < number < 100
                hint = f"; for {number:g}%, write {number / 100:g}" if percent else ""
                raise ValueError(f"must be {words.format(bound)}, not {number:g}{hint}")
        return number

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        """Let a scene's table check the setting. Only scenes load pydantic; the library must not."""
        from pydantic_core import core_schema

        return core_schema.no_info_plain_validator_function(
            lambda value: value if self.word and value == self.word else self.checked(value)
        )

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        bounds = {key: getattr(self, name) for name, (_, _, key) in _COMPARISONS.items()}
        number = {"type": "number"} | {key: bound for key, bound in bounds.items() if bound is not None}
        pair = {"type": "array", "items": number, "minItems": 2, "maxItems": 2}
        sides = dict.fromkeys(Bounds._fields, number)
        forms: dict[Shape, dict[str, Any]] = {
            Shape.NUMBER: number,
            Shape.AXES: {"anyOf": [number, pair]},
            Shape.POINT: pair,
            Shape.BOUNDS: {"type": "object", "properties": sides, "additionalProperties": False},
            Shape.SWITCH: {"type": "boolean"},
        }
        form = {"anyOf": [forms[self.shape], {"const": self.word}]} if self.word else forms[self.shape]
        return form | {"description": self.help}


def _settings_of(owner: type) -> dict[str, Setting]:
    """Return the settings that a tuning or a scene's table declares, by name."""
    return {
        name: each
        for name, hint in get_type_hints(owner, include_extras=True).items()
        for each in getattr(hint, "__metadata__", ())
        if isinstance(each, Setting)
    }


settings_of: Callable[[type], dict[str, Setting]] = cache(_settings_of)


@dataclass(kw_only=True, eq=False)
class Tuning:
    """A group of settings. A scene's actor inherits these groups, and the library builds them from a dict."""

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        """Build the tuning with every value checked. An unknown key is a TypeError, and a bad value a ValueError."""
        checked, optional = dict(values), {each.name for each in fields(cls) if each.default is None}
        for name, setting in settings_of(cls).items():
            if name in values and not (values[name] is None and name in optional):
                try:
                    checked[name] = setting.checked(values[name])
                except ValueError as error:
                    raise ValueError(f"{name} {error}") from None
        tuning = cls(**checked)
        tuning.check_together()
        return tuning

    def check_exclusive(self, model: str, uses: Collection[str]) -> None:
        """Raise a ValueError for a setting that the model would ignore, where that would mislead."""
        for name, setting in settings_of(type(self)).items():
            if setting.exclusive and name not in uses and getattr(self, name) is not None:
                raise ValueError(
                    f"{name} is not a setting of the model {model}. {setting.help}".replace("`", "")
                )

    def check_together(self) -> None:
        """Raise a ValueError if settings that are each valid contradict one another."""
