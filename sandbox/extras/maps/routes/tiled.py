"""Finds routes in a Tiled map: polylines, polygons and linked points."""

import math
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from sandbox.extras.maps.routes import chains
from sandbox.extras.maps.routes.tiled_projection import MapProjection
from sandbox.extras.maps.tiled_files import (
    LINES,
    SHAPES,
    LinkedFiles,
    TiledLayer,
    class_of,
    corners,
    is_hidden,
    layers_in,
    properties,
)
from sandbox.extras.tables.headings import words
from sandbox.extras.tables.reading import quoted
from sandbox.extras.tables.route import (
    Exclusion,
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
from sandbox.extras.tables.trees import Node
from sandbox.files.errors import BadInput
from sandbox.files.summaries import count, listed
from sandbox.motion.geometry import Point

_COLLISION = re.compile("colli|solid|wall|obstacle|block|physics|hitbox|navmesh|коллизи|стен")
"""The beginnings of words that mark a layer or a class as collision."""
_WALKING = re.compile("patrol|route|path|waypoint|guard|маршрут|патрул")
"""The beginnings of words that mark a layer or a class as routes, even if it is named for collision too."""
_SAME_PLACE = 1 / 32
"""A polyline whose ends are this near, in tiles, is a loop: a line drawn by hand never quite closes."""


class _ObjectLayer(NamedTuple):
    """An object layer, with the offset, names and exclusions that it inherits from its groups."""

    name: str
    offset: Point
    groups: list[str]
    hidden: Exclusion | None
    collision: Exclusion | None

    @classmethod
    def of(cls, layer: TiledLayer) -> "_ObjectLayer":
        groups = []
        hidden = None
        collision = None
        for fields in layer.lineage:
            name = fields.text("name")
            kind = fields.text("class")
            groups += [name, kind]
            hidden = hidden or (hidden_in(name) if is_hidden(fields) else None)
            collision = _for_collision(f"{name} {kind}", f"in the collision layer {quoted(name)}", collision)
        return cls(name, layer.offset, groups, hidden, collision)


class _Object(NamedTuple):
    fields: Node
    layer: _ObjectLayer

    @property
    def line(self) -> str | None:
        return next((shape for shape in LINES if shape in self.fields), None)

    @property
    def is_point(self) -> bool:
        sized = any(self.fields.get(key) not in (None, 0, "0") for key in ("width", "height", *SHAPES))
        return bool(self.fields.get("point")) or not sized

    def candidate(
        self, build: Callable[[], RoutePoints], exclusion: Exclusion | None = None
    ) -> RouteCandidate:
        fields, layer = self
        kind = class_of(fields)
        collision = _for_collision(kind, f"of the class {quoted(kind)}", otherwise=layer.collision)
        hidden = Exclusion("hidden", last_resort=True) if is_hidden(fields) else layer.hidden
        name = fields.text("name")
        groups = (*layer.groups, kind)
        return RouteCandidate(
            name, fields.text("id"), build, groups, layer.name, collision or hidden or exclusion
        )


def read_routes(root: Node, job: ImportJob) -> list[Route]:
    return _Map(root, job).routes()


class _Map:
    def __init__(self, root: Node, job: ImportJob) -> None:
        self._job = job
        self._projection = MapProjection(root)
        self._scale = job.options.scale or 1.0
        self._linked = LinkedFiles(root, job.path.parent, job.files)
        self._unread: dict[str, str] = {}
        """The error for each object whose template can't be read, by the object's id."""
        self._objects = [each for layer in layers_in(root) for each in self._objects_in(layer)]
        self._by_id = {each.fields.text("id"): each for each in self._objects}

    def routes(self) -> list[Route]:
        summary = self._job.summary
        links, exclusion = self._links()
        candidates = [each.candidate(partial(self._build_line, each)) for each in self._objects if each.line]
        linked = {*links, *(target for targets in links.values() for target in targets)}
        others = len(self._objects) - len(candidates) - len(linked)
        candidates += [
            self._by_id[start].candidate(partial(self._build_chain, links, start), exclusion)
            for start in chains.starts(links)
        ]
        self._report_templates(nothing_else=not candidates)
        if not candidates:
            raise BadInput(
                "the map has no polyline or polygon, and no points linked by a property such as next"
            )
        chosen = choose(candidates, self._job)
        layers = {quoted(each.place): None for each in chosen if each.place}
        if layers:
            summary.read.append(f"from the layer{'s' * (len(layers) > 1)} {listed(layers)}")
        summary.read.append(f"{self._projection.unit} is {self._scale:g} m")
        if others:
            summary.ignored.append(count(others, "other object"))
        lines = (self._by_id[each.id].fields for each in chosen)
        own = {each.text("name"): None for line in lines for each in properties(line)}
        unused = [quoted(name) for name in own if not chains.is_link_name(name)]
        if unused:
            summary.ignored.append(f"the propert{'ies' if unused[1:] else 'y'} {listed(unused)}")
        return build_routes(chosen)

    def _objects_in(self, source: TiledLayer) -> Iterator[_Object]:
        layer = _ObjectLayer.of(source)
        for own in source.lineage[-1].children("objects"):
            try:
                yield _Object(self._linked.apply_template(own), layer)
            except BadInput as error:
                self._unread[own.text("id")] = f"its template {own.text('template')[:200]}: {error}"
                yield _Object(own, layer)

    def _report_templates(self, nothing_else: bool) -> None:
        """Report templates that can't be read. Most are only sprites, so it is an error only for a needed object."""
        for key, problem in self._unread.items():
            if not self._by_id[key].line and (nothing_else or key in self._job.only):
                raise BadInput(f"object {key}: {problem}")
        first_users = {problem: key for key, problem in reversed(self._unread.items())}
        self._job.summary.hints += [f"Object {key}: {problem}." for problem, key in first_users.items()]

    def _links(self) -> tuple[chains.Links, Exclusion | None]:
        """Find the links between objects: properties such as `next`, or if there are none, any from point to point."""
        named: dict[str, list[str]] = {}
        unnamed: dict[str, list[str]] = {}
        exclusion = None
        for key, source in self._by_id.items():
            for name, target in () if source.line else _references(source.fields):
                if target not in self._by_id:
                    if chains.is_link_name(name):
                        self._job.summary.hints.append(
                            f"Object {key} leads to {target[:20]}, which is not in the map."
                        )
                elif chains.is_link_name(name) and not self._by_id[target].line:
                    named.setdefault(key, []).append(target)
                elif source.is_point and self._by_id[target].is_point:
                    exclusion = exclusion or Exclusion(f"linked by {quoted(name)}", last_resort=True)
                    unnamed.setdefault(key, []).append(target)
        return (named, None) if named else (unnamed, exclusion)

    def _build_line(self, line: _Object) -> RoutePoints:
        place = partial(self._projection.place, line.fields, line.layer.offset)
        points = [self._in_metres(place(corner)) for corner in _corners(line.fields[line.line or ""])]
        closes = len(points) > 2 and math.dist(points[0], points[-1]) <= _SAME_PLACE * self._scale
        if closes and line.line == "polyline":
            return RoutePoints(points[:-1], loop=True)
        return RoutePoints(points, line.line == "polygon")

    def _build_chain(self, links: chains.Links, start: str) -> RoutePoints:
        way, loop = chains.follow(links, start, self._job.summary)
        return RoutePoints([self._in_metres(self._centre(self._by_id[key])) for key in way], loop)

    def _centre(self, waypoint: _Object) -> Point:
        fields = waypoint.fields
        offset = waypoint.layer.offset
        if "gid" not in fields:
            return self._projection.place(
                fields, offset, (fields.number("width") / 2, fields.number("height") / 2)
            )
        try:
            alignment = self._linked.alignment(fields)
        except BadInput as error:
            alignment = "unspecified"
            self._job.summary.hints.append(
                f"Sprites are placed by Tiled's default alignment, for want of their {error}."
            )
        return self._projection.place_sprite(fields, offset, alignment)

    def _in_metres(self, tiles: Point) -> list[float]:
        return point(tiles[0] * self._scale, tiles[1] * self._scale)


def _for_collision(name: str, reason: str, otherwise: Exclusion | None) -> Exclusion | None:
    """Exclude a collision name for that reason, but not a route's, such as "wall patrol". Others get `otherwise`."""
    parts = words(name)
    if any(map(_WALKING.match, parts)):
        return None
    return Exclusion(reason) if any(map(_COLLISION.match, parts)) else otherwise


def _references(fields: Node) -> Iterator[tuple[str, str]]:
    """Yield the name and target id of each object property, `next` first. Before Tiled 1.4 an id was a number."""
    for each in sorted(properties(fields), key=lambda each: each.text("name").lower() != "next"):
        name = each.text("name")
        value = each.text("value")
        is_reference = each.text("type") == "object" or (
            name.lower() in ("next", "next_id", "nextid") and value.isdigit()
        )
        if is_reference and value not in ("", "0"):
            yield name, value


def _corners(shape: Any) -> list[Point]:
    check_count(len(shape.split() if isinstance(shape, str) else Node(points=shape).children("points")))
    found = corners(shape)
    if not found:
        raise BadInput("it has no points")
    return found
