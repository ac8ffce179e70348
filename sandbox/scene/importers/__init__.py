"""Routes from other tools' files."""

import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sandbox.scene.errors import BadInput, within
from sandbox.scene.importers import points, tiled
from sandbox.scene.importers.route import Route, chosen
from sandbox.scene.load import Source
from sandbox.scene.model import VERSION
from sandbox.scene.overrides import Data

TILED_SUFFIXES = (".tmx", ".tmj", ".json", ".xml")
TABLE_SUFFIXES = (".csv", ".tsv", ".txt")


def import_routes(path: Path, only: Sequence[str] = (), scale: float | None = None) -> Source:
    """A scene with a walker and a pet for each route. `scale` is metres to a tile, or to a table's unit."""
    if scale is not None and not 0 < scale < math.inf:
        raise BadInput(f"--scale must be a finite number above 0, not {scale}")
    with within(path):
        if path.suffix.lower() in TILED_SUFFIXES:
            routes = tiled.read_routes(path, only, scale or 1.0)
        elif path.suffix.lower() in TABLE_SUFFIXES:
            routes = chosen(points.read_routes(path, scale), only)
        else:
            raise BadInput(
                "only Tiled maps (.tmx, .tmj) and tables of points (.csv, .tsv, .txt) can be imported"
            )
        return Source(_scene(path.stem, routes), path.with_suffix(".toml")).checked()


def _scene(title: str, routes: list[Route]) -> Data:
    uses = Counter(route.name for route in routes)
    walkers: Data = {}
    for route in routes:
        name = route.name if route.name and uses[route.name] == 1 else f"{route.name or 'walker'}-{route.id}"
        while name in walkers:
            name += "_"
        walkers[name] = {"route": route.points} | ({"loop": True} if route.loop else {})
    pets: Data = {}
    for walker in walkers:
        name = "dragon" if len(walkers) == 1 else f"{walker}-dragon"
        while name in walkers or name in pets:
            name += "_"
        pets[name] = {"follows": walker}
    return {
        "version": VERSION,
        "title": title.encode(errors="replace").decode(),
        "walker": walkers,
        "pet": pets,
    }
