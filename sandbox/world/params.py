"""A model's keyword arguments, which a scene sets in `params`."""

from __future__ import annotations

import inspect
import math
from dataclasses import replace
from typing import Any, NamedTuple

from sandbox.files.errors import BadInput
from sandbox.tuning.sliders import Slider


class _Ranged(float):
    slider: Slider


def slider(default: float, low: float, high: float, unit: str = "") -> float:
    """Use this as the default of a model's keyword argument, to give its slider a range and a unit."""
    if not (-1e15 < low < high < 1e15 and high - low > 1e-12 * abs(high) and math.isfinite(default)):
        raise ValueError("write slider(default, low, high), with finite numbers and low below high")
    value = _Ranged(default)
    value.slider = Slider("", unit, low, high)
    return value


class Param(NamedTuple):
    """One of a model's keyword arguments."""

    default: Any
    slider: Slider | None
    whole: bool

    @classmethod
    def of(cls, argument: inspect.Parameter) -> Param:
        default, whole = argument.default, argument.annotation in (int, "int")
        if isinstance(default, _Ranged):
            return cls(float(default), replace(default.slider, label=argument.name), whole)
        if not _is_number(default) or not 1e-12 < abs(default or 1) < 1e12:
            return cls(default, None, whole)
        reach = 1 if default == 0 or 0.25 < abs(default) < 1 else 4 * abs(default)
        return cls(default, Slider(argument.name, "", *((-reach, 0) if default < 0 else (0, reach))), whole)

    def value(self, given: Any) -> Any:
        """Check a value from a scene, and return it as the model is called with it."""
        if (kind := _kind_of(self.default)) and kind != _kind_of(given):
            raise BadInput(f"must be {kind}, not {given!r:.40}")
        if self.whole and _is_number(given):
            if given != int(given):
                raise BadInput(f"must be a whole number, not {given}")
            return int(given)
        return tuple(given) if isinstance(given, list) else given


def _kind_of(value: Any) -> str:
    kinds = {bool: "true or false", str: "text in quotes", list: "a list", tuple: "a list"}
    return "a finite number" if _is_number(value) else kinds.get(type(value), "")


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e308
