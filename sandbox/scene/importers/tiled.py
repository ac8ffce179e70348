"""Polylines and polygons from a Tiled map. An XML map is first put into the shape of a JSON one."""

import json
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from xml.parsers import expat

from sandbox.motion.geometry import Point, offset_from
from sandbox.scene.errors import BadInput, within
from sandbox.scene.importers.route import Route, check_count, chosen, point
from sandbox.scene.text import IMPORT_LIMIT, read_text

DEEPEST = 64
_SHAPES = ("polyline", "polygon")
_TOO_DEEP = f"it is nested too deeply: the limit is {DEEPEST} levels"


class _Placed(NamedTuple):
    name: str
    id: str
    fields: dict[str, Any]
    offset: Point
    """Of its layer and all the groups round that."""
    problem: str = ""


def read_routes(path: Path, only: Sequence[str], scale: float) -> list[Route]:
    root = _read(path)
    if "tilewidth" not in root or "layers" not in root:
        raise BadInput("this is not a Tiled map")
    if (orientation := root.get("orientation", "orthogonal")) != "orthogonal":
        raise BadInput(f"the map is {orientation}, and only an orthogonal one can be placed rightly")
    tile = _number(root, "tilewidth"), _number(root, "tileheight")
    if min(tile) <= 0:
        raise BadInput("tilewidth and tileheight must be above 0")

    templates: dict[str, dict[str, Any]] = {}
    objects = [_with_template(each, path.parent, templates) for each in _objects(root, (0.0, 0.0), 0)]
    candidates = [each for each in objects if each.problem or any(shape in each.fields for shape in _SHAPES)]
    if not candidates:
        raise BadInput("the map has no polyline or polygon; draw one in an object layer")
    routes, count = [], 0
    for placed in chosen(candidates, only):
        with within(f"object {placed.id}" + (f" ({placed.name})" if placed.name else "")):
            if placed.problem:
                raise BadInput(placed.problem)
            shape = next(shape for shape in _SHAPES if shape in placed.fields)
            corners = _corners(placed.fields[shape])
            check_count(count := count + len(corners))
            origin = (
                _number(placed.fields, "x") + placed.offset[0],
                _number(placed.fields, "y") + placed.offset[1],
            )
            pixels = (offset_from(origin, _number(placed.fields, "rotation"), x, y) for x, y in corners)
            points = [point(x / tile[0] * scale, y / tile[1] * scale) for x, y in pixels]
        routes.append(Route(placed.name, placed.id, points, loop=shape == "polygon"))
    return routes


def _objects(layer: dict[str, Any], offset: Point, depth: int) -> Iterator[_Placed]:
    if depth > DEEPEST:
        raise BadInput(_TOO_DEEP)
    offset = offset[0] + _number(layer, "offsetx"), offset[1] + _number(layer, "offsety")
    for fields in _tables(layer, "objects"):
        yield _Placed(_text(fields, "name"), _text(fields, "id"), fields, offset)
    for inner in _tables(layer, "layers"):
        yield from _objects(inner, offset, depth + 1)


def _with_template(placed: _Placed, folder: Path, templates: dict[str, dict[str, Any]]) -> _Placed:
    """A template that can't be read matters only if its object is wanted."""
    if not (name := _text(placed.fields, "template")):
        return placed
    try:
        if name not in templates:
            if not (folder / name).is_file():
                raise BadInput("it is missing")
            template = _read(folder / name)
            templates[name] = (
                _tables(template, "objects") or _tables({"objects": [template.get("object")]}, "objects")
            )[0]
    except (BadInput, OSError) as error:
        return placed._replace(problem=f"its template {name}: {error}")
    fields = templates[name] | placed.fields
    return placed._replace(name=_text(fields, "name"), fields=fields)


def _corners(shape: Any) -> list[Point]:
    if isinstance(shape, str):
        pairs = shape.split()
        check_count(len(pairs))
        shape = [dict(zip("xy", pair.partition(",")[::2], strict=True)) for pair in pairs]
    corners = [(_number(each, "x"), _number(each, "y")) for each in _tables({"points": shape}, "points")]
    if not corners:
        raise BadInput("it has no points")
    return corners


def _tables(owner: dict[str, Any], key: str) -> list[dict[str, Any]]:
    found = owner.get(key, [])
    if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
        raise BadInput(f"its {key} are not as Tiled writes them")
    return found


def _text(owner: dict[str, Any], key: str) -> str:
    value = owner.get(key)
    return str(value).encode(errors="replace").decode() if isinstance(value, str | int) else ""


def _number(owner: dict[str, Any], key: str) -> float:
    try:
        if math.isfinite(number := float(owner.get(key, 0))):
            return number
    except (TypeError, ValueError, OverflowError):
        pass
    raise BadInput(f"{key} is '{_text(owner, key)[:40]}', which is not a finite number")


def _read(path: Path) -> dict[str, Any]:
    text = read_text(path, IMPORT_LIMIT).content.lstrip()
    if not text:
        raise BadInput("the file is empty")
    if text.startswith("<"):
        return _from_xml(text)
    try:
        root = json.loads(text)
    except RecursionError:
        raise BadInput(_TOO_DEEP) from None
    except ValueError as error:
        raise BadInput(f"not valid JSON: {error}") from None
    return root if isinstance(root, dict) else {}


def _from_xml(text: str) -> dict[str, Any]:
    document: dict[str, Any] = {}
    open_elements: list[dict[str, Any]] = [{}]

    def start(tag: str, attributes: dict[str, Any]) -> None:
        if len(open_elements) > DEEPEST:
            raise BadInput(_TOO_DEEP)
        parent = open_elements[-1]
        element: dict[str, Any] = attributes | {"layers": [], "objects": []}
        if len(open_elements) == 1:
            element = document if tag in ("map", "template") else {}
            element.update(attributes, layers=[], objects=[])
        elif tag in (
            "group",
            "objectgroup",
        ):  # those of a tileset's tiles hang from an element that is dropped
            parent["layers"].append(element)
        elif tag == "object":
            parent["objects"].append(element)
        elif tag in _SHAPES:
            parent[tag] = attributes.get("points", "")
        open_elements.append(element)

    def refuse_entity(name: str, *_: object) -> None:
        raise BadInput(
            f"it declares the XML entity '{name}'. Tiled writes none, and entity expansion is refused"
        )

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: open_elements.pop()
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise BadInput(f"not valid XML: {error}") from None
    return document
