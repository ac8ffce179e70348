"""A route as an importer finds it."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from sandbox.scene.edits import as_list
from sandbox.scene.errors import BadInput, unknown
from sandbox.scene.fields import MAX_COORDINATE, MAX_WAYPOINTS


class Route(NamedTuple):
    name: str
    id: str
    points: list[Any]
    """As a scene file holds them."""
    loop: bool = False


class _Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def id(self) -> str: ...


Named = TypeVar("Named", bound=_Named)


def chosen(found: list[Named], only: Sequence[str]) -> list[Named]:
    known = dict.fromkeys(key for each in found for key in (each.name, each.id) if key)
    for wanted in only:
        if wanted not in known:
            raise unknown("route name or id", wanted, known)
    return [each for each in found if not only or each.name in only or each.id in only]


def point(x: float, y: float) -> list[float]:
    if not (abs(x) <= MAX_COORDINATE and abs(y) <= MAX_COORDINATE):
        raise BadInput(f"({x:g}, {y:g}) is outside the limit of ±{MAX_COORDINATE // 1000} km; see --scale")
    return as_list((x, y))


def check_count(waypoints: int) -> None:
    if waypoints > MAX_WAYPOINTS:
        raise BadInput(f"it is over the limit of {MAX_WAYPOINTS:,} waypoints")
