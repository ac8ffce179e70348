"""Finds routes in an LDtk project: entities with a field of points, and entities that each link to the next."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sandbox.extras.maps.ldtk_files import level_file, placed_levels, worlds_of
from sandbox.extras.maps.links import existing_file
from sandbox.extras.maps.routes import chains
from sandbox.extras.tables.reading import IMPORT_LIMIT, quoted
from sandbox.extras.tables.route import (
    ImportJob,
    Route,
    RouteCandidate,
    RoutePoints,
    build_routes,
    check_count,
    choose,
    hidden_in,
    point,
)
from sandbox.extras.tables.trees import Node, parse_json
from sandbox.files.errors import BadInput, within
from sandbox.files.summaries import count, listed
from sandbox.files.text import read_text
from sandbox.motion.geometry import Point


class _Entity(NamedTuple):
    fields: Node
    layer: Node
    level: str
    world: str
    origin: Point
    """The origin of the entity's layer, in world pixels."""

    @property
    def name(self) -> str:
        own = (
            each.text("__value")
            for each in self.of_type("String")
            if each.text("__identifier").lower() == "name"
        )
        return next(own, "") or self.fields.text("__identifier")

    @property
    def cell(self) -> Node:
        grid = self.fields.get("__grid")
        return Node(zip(("cx", "cy"), grid if isinstance(grid, list) else (), strict=False))

    def of_type(self, kind: str) -> list[Node]:
        """Return the entity's fields of that type, or of arrays of that type."""
        fields = self.fields.children("fieldInstances")
        return [each for each in fields if each.text("__type") in (kind, f"Array<{kind}>")]

    def candidate(self, number: str, build: Callable[[], RoutePoints], field: str = "") -> RouteCandidate:
        layer = self.layer.text("__identifier")
        own = self.fields.text("__identifier"), self.fields.text("iid"), field
        hidden = hidden_in(layer) if self.layer.get("visible") is False else None
        return RouteCandidate(
            self.name, number, build, (*own, layer, self.level, self.world), self.level, hidden
        )


def read_routes(root: Node, job: ImportJob) -> list[Route]:
    return _Project(root, job).routes()


class _Project:
    def __init__(self, root: Node, job: ImportJob) -> None:
        self._job = job
        self._scale = job.options.scale or 1.0
        self._looping = {
            field.text("uid")
            for entity in root.child("defs").children("entities")
            for field in entity.children("fieldDefs")
            if field.text("editorDisplayMode") == "PointPathLoop"
        }
        """The ids of the point fields that LDtk draws as loops."""
        self._missing: list[str] = []
        self._level_files: set[Path] = set()
        self._entities = [entity for world in worlds_of(root) for entity in self._entities_in(world)]
        self._cell_size = 0.0
        """The pixels in a cell of the first route's layer. Layers may differ, but all must share one scale."""

    def routes(self) -> list[Route]:
        summary = self._job.summary
        candidates = self._candidates()
        if self._missing and not candidates:
            raise BadInput(f"its level files are missing: {listed(self._missing)}")
        if not candidates:
            raise BadInput("no entity has a field with points in it, or one such as next that names another")
        chosen = choose(candidates, self._job)
        levels = {quoted(each.place): None for each in chosen}
        summary.read.append(f"from the level{'s' * (len(levels) > 1)} {listed(levels)}")
        summary.read.append(f"a cell of {self._cell_size:g} px is {self._scale:g} m")
        if self._missing:
            summary.ignored.append(f"the missing level files {listed(self._missing)}")
        worlds = {each.groups[-1]: None for each in chosen}
        if len(worlds) > 1:
            summary.hints.append(
                f"The worlds {listed(map(quoted, worlds))} lie on each other; --only takes one."
            )
        return build_routes(chosen)

    def _entities_in(self, world: Node) -> Iterator[_Entity]:
        for level, (x, y) in placed_levels(world):
            with within(f"level {level.text('identifier')[:100]}"):
                for layer in self._layers_of(level):
                    origin = x + layer.number("__pxTotalOffsetX"), y + layer.number("__pxTotalOffsetY")
                    for fields in layer.children("entityInstances"):
                        yield _Entity(
                            fields, layer, level.text("identifier"), world.text("identifier"), origin
                        )

    def _layers_of(self, level: Node) -> list[Node]:
        name = level_file(level)
        if not name:
            return level.children("layerInstances")
        path = existing_file(self._job.path.parent, name)
        if not path:
            self._missing.append(name[:200])
            return []
        with within(name):
            if path in self._level_files:
                raise BadInput("another level is in this file too")
            self._level_files.add(path)
            self._job.files.append(path)
            return parse_json(read_text(path, IMPORT_LIMIT).content).children("layerInstances")

    def _candidates(self) -> list[RouteCandidate]:
        """List the possible routes. They are numbered from 1, since LDtk's own ids are too long for names."""
        found: list[RouteCandidate] = []
        empty = 0
        for entity in self._entities:
            for field in entity.of_type("Point"):
                if _values(field):
                    build = partial(self._build_field, entity, field)
                    found.append(entity.candidate(str(len(found) + 1), build, field.text("__identifier")))
                    self._cell_size = self._cell_size or _cell_size(entity)
                else:
                    empty += 1
        if empty:
            self._job.summary.ignored.append(f"{count(empty, 'empty field')} of points")
        by_iid = {each.fields.text("iid"): each for each in self._entities}
        links = {iid: [each for each in _next_of(entity) if each in by_iid] for iid, entity in by_iid.items()}
        for start in chains.starts(links):
            found.append(
                by_iid[start].candidate(str(len(found) + 1), partial(self._build_chain, by_iid, links, start))
            )
            self._cell_size = self._cell_size or _cell_size(by_iid[start])
        return found

    def _build_field(self, entity: _Entity, field: Node) -> RoutePoints:
        cells = [entity.cell, *_values(field)]
        check_count(len(cells))
        points = [self._centre(entity, cell) for cell in cells]
        if len(points) > 2 and points[0] == points[-1]:
            return RoutePoints(points[:-1], loop=True)
        return RoutePoints(points, field.text("defUid") in self._looping)

    def _build_chain(self, by_iid: dict[str, _Entity], links: chains.Links, start: str) -> RoutePoints:
        way, loop = chains.follow(links, start, self._job.summary)
        return RoutePoints([self._centre(by_iid[iid], by_iid[iid].cell) for iid in way], loop)

    def _centre(self, entity: _Entity, cell: Node) -> list[float]:
        size = _cell_size(entity)
        metres = self._scale / self._cell_size
        x, y = ((cell.number(key, None) + 0.5) * size for key in ("cx", "cy"))
        return point((entity.origin[0] + x) * metres, (entity.origin[1] + y) * metres)


def _cell_size(entity: _Entity) -> float:
    size = entity.layer.number("__gridSize", None)
    if size <= 0:
        raise BadInput("__gridSize must be above 0")
    return size


def _values(field: Node) -> list[Node]:
    """Return a field's values, without those that were never set."""
    value = field.get("__value")
    values = [each for each in (value if isinstance(value, list) else [value]) if each is not None]
    return Node(values=values).children("values")


def _next_of(entity: _Entity) -> list[str]:
    fields = [each for each in entity.of_type("EntityRef") if chains.is_link_name(each.text("__identifier"))]
    return [value.text("entityIid") for field in fields for value in _values(field)]
