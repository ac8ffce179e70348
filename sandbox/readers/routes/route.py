"""What the importers share: their job, and the routes that they find and choose from."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from sandbox.files.errors import BadInput, unknown, within
from sandbox.files.limits import MAX_ACTORS, MAX_COORDINATE, MAX_WAYPOINTS
from sandbox.files.numbers import as_list
from sandbox.readers.summaries import Summary, count, listed
from sandbox.readers.tables.quantities import ReadOptions

MAX_ROUTES = MAX_ACTORS // 2
"""Each gets a walker and a pet."""
Course = tuple[list[Any], bool]
"""A route's points, and whether they loop."""


@dataclass(frozen=True)
class ImportJob:
    path: Path
    options: ReadOptions
    only: Sequence[str]
    timed: bool
    files: list[Path]
    """Those read so far."""
    summary: Summary = field(default_factory=Summary)


class Route(NamedTuple):
    name: str
    id: str
    points: list[Any]
    """As a scene file holds them."""
    loop: bool = False


class Exclusion(NamedTuple):
    """Why something is left out, unless it is asked for."""

    reason: str
    last_resort: bool = False
    """It is taken if there is nothing better."""


class Candidate(NamedTuple):
    """Something that could be a route. A fault in it matters only if it is taken."""

    name: str
    id: str
    build: Callable[[], Course]
    groups: Sequence[str] = ()
    """The other names that --only finds it by, such as its layer's and its class."""
    place: str = ""
    """Its layer or its level."""
    exclusion: Exclusion | None = None

    @property
    def label(self) -> str:
        return f"object {self.id}" + (f" ({self.name})" if self.name else "")


def choose(candidates: list[Candidate], job: ImportJob) -> list[Candidate]:
    if job.only:
        chosen = _asked_for(candidates, job.only)
        if others := len(candidates) - len(chosen):
            job.summary.ignored.append(f"{count(others, 'route')} outside --only")
    else:
        chosen = _not_excluded(candidates, job.summary)
    if len(chosen) > MAX_ROUTES:
        raise BadInput(f"{len(chosen):,} routes are over the limit of {MAX_ROUTES:,}; choose with --only")
    return chosen


def build_routes(chosen: Iterable[Candidate]) -> list[Route]:
    routes, waypoints = [], 0
    for candidate in chosen:
        with within(candidate.label):
            points, loop = candidate.build()
            check_count(waypoints := waypoints + len(points))
        routes.append(Route(candidate.name, candidate.id, points, loop))
    return routes


def existing_file(folder: Path, name: str) -> Path | None:
    """One that a map names, by its one true path."""
    path = folder / name.replace("\\", "/")
    return path.resolve() if os.path.isfile(path) else None  # noqa: PTH113  (it never raises, whatever the name)


def point(x: float, y: float) -> list[float]:
    if not (abs(x) <= MAX_COORDINATE and abs(y) <= MAX_COORDINATE):
        raise BadInput(f"({x:g}, {y:g}) is outside the limit of ±{MAX_COORDINATE // 1000} km; see --scale")
    return as_list((x, y))


def check_count(waypoints: int) -> None:
    if waypoints > MAX_WAYPOINTS:
        raise BadInput(f"it is over the limit of {MAX_WAYPOINTS:,} waypoints")


def _asked_for(candidates: list[Candidate], only: Sequence[str]) -> list[Candidate]:
    """A route's own name comes before a group's."""
    own = dict.fromkeys(key for each in candidates for key in (each.name, each.id) if key)
    known = own | dict.fromkeys(key for each in candidates for key in each.groups if key)
    for wanted in only:
        if wanted not in known:
            raise unknown("route, id, layer or class", wanted, known)
    groups = set(only) - own.keys()
    return [
        each
        for each in candidates
        if each.name in only or each.id in only or groups.intersection(each.groups)
    ]


def _not_excluded(candidates: list[Candidate], summary: Summary) -> list[Candidate]:
    chosen = [each for each in candidates if not each.exclusion]
    desperate = not chosen
    left_out = defaultdict(list)
    for each in candidates:
        if each.exclusion and each.exclusion.last_resort and desperate:
            chosen.append(each)
            summary.hints.append(f"For want of other routes, it takes what is {each.exclusion.reason}.")
        elif each.exclusion:
            left_out[each.exclusion.reason].append(each.label)
    reasons = [f"{listed(labels, 3)}, {reason}" for reason, labels in left_out.items()]
    cure = "--only takes a name, an id, a layer or a class, and brings it back"
    if not chosen:
        raise BadInput(f"no route is left without {listed(reasons, 4, '; ')}. {cure}")
    if reasons:
        summary.ignored += reasons
        summary.hints.append(f"{cure}.")
    return chosen
