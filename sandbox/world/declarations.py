"""What makes a generator a model. Bundled models and a user's are declared alike."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from dis import get_instructions
from functools import cached_property
from types import CodeType
from typing import Any, Literal, NamedTuple, TypeAlias, overload

from sandbox.coroutines import Behaviour
from sandbox.files.errors import BadInput
from sandbox.scene.sliders import Slider

Kind: TypeAlias = Literal["walker", "pet"]
ModelFunction: TypeAlias = Callable[..., Behaviour]

DECORATORS: dict[Kind, str] = {"walker": "@walk_model", "pet": "@follow_model"}


class _Ranged(float):
    slider: Slider


def slider(default: float, low: float, high: float, unit: str = "") -> float:
    """The default of a model's setting, with the range of its slider."""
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
        """What the model is called with, for a value from a scene."""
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


@dataclass(frozen=True)
class Model:
    function: ModelFunction
    kind: Kind
    plans: bool = False
    """It keeps to the planner's runs, so that the forecast holds."""
    animation_lag: float = 0.0
    exact: bool = False
    """It lays its pieces itself, and frames play no part."""
    free: bool = False
    """It moves a walker by itself, along no route."""

    def __post_init__(self) -> None:
        name = getattr(self.function, "__name__", "it")
        if not inspect.isgeneratorfunction(self.function):
            raise TypeError(
                f"{name}() has no `yield`, so it is not a model. Begin its loop with `dt = yield`."
            )
        arguments = list(inspect.signature(self.function).parameters.values())
        if not arguments or any(each.default is each.empty for each in arguments[1:]):
            raise TypeError(
                f"write `def {name}(body, k=0.1):`, with the body first and a default for each setting."
            )

    def __call__(self, body: Any, *settings: Any, **named: Any) -> Behaviour:
        """So that one model can `yield from` another."""
        return self.function(body, *settings, **named)

    @property
    def summary(self) -> str:
        return " ".join((self.function.__doc__ or "").strip().partition("\n\n")[0].split())

    @property
    def steered(self) -> bool:
        return self.free and "stick" in self.names_used

    @property
    def plays_a_log(self) -> bool:
        return self.exact and "log" in self.names_used

    @cached_property
    def params(self) -> dict[str, Param]:
        _, *settings = inspect.signature(self.function).parameters.values()
        return {each.name: Param.of(each) for each in settings}

    @cached_property
    def names_used(self) -> set[str]:
        """In its code, and in the functions of its own file that it calls."""
        namespace, codes = self.function.__globals__, [self.function.__code__]
        for code in codes:
            called = (
                namespace.get(each.argval) for each in get_instructions(code) if each.opname == "LOAD_GLOBAL"
            )
            helpers = filter(inspect.isfunction, (getattr(each, "function", each) for each in called))
            inner = [each for each in code.co_consts if isinstance(each, CodeType)]
            codes += {*inner, *(each.__code__ for each in helpers if each.__globals__ is namespace)} - {
                *codes
            }
        return {name for code in codes for name in code.co_names}

    def start(self, body: Any, params: Mapping[str, Any]) -> Behaviour:
        """It takes those of a scene's `params` that it has."""
        return self(
            body, **{name: each.value(params.get(name, each.default)) for name, each in self.params.items()}
        )


def follow_model(function: ModelFunction | None = None) -> Model:
    """Declare a generator as a way to trail a walker. In each frame it sets `body.position`."""
    if function is None:
        raise TypeError("write `@follow_model`, with no brackets.")
    return Model(function, "pet")


@overload
def walk_model(function: ModelFunction) -> Model: ...
@overload
def walk_model(*, plans: bool = False, animation_lag: float = 0) -> Callable[[ModelFunction], Model]: ...
def walk_model(
    function: ModelFunction | None = None, *, plans: bool = False, animation_lag: float = 0
) -> Model | Callable[[ModelFunction], Model]:
    """Declare a generator as a way to walk one leg of a route. In each frame it calls `body.advance`."""
    if not 0 <= animation_lag < math.inf:
        raise ValueError(f"animation_lag must be a number of seconds, 0 or more, not {animation_lag}")

    def declare(function: ModelFunction) -> Model:
        return Model(function, "walker", plans, animation_lag)

    return declare(function) if function else declare


def exact(model: Model) -> Model:
    return replace(model, exact=True)


def free_model(function: ModelFunction) -> Model:
    return Model(function, "walker", plans=True, exact=True, free=True)
