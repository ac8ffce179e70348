"""Makes a scene from the routes in another tool's file."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sandbox.extras.maps.ldtk_files import is_project
from sandbox.extras.maps.routes import ldtk, tiled
from sandbox.extras.maps.tiled_files import is_map, read_tiled
from sandbox.extras.tables import points
from sandbox.extras.tables.quantities import ReadOptions
from sandbox.extras.tables.reading import WrongKind
from sandbox.extras.tables.route import ImportJob, Route
from sandbox.extras_table import MAP_SUFFIXES, TABLE_SUFFIXES
from sandbox.files.errors import BadInput, within
from sandbox.files.summaries import count, listed, rounded
from sandbox.scene.load import Source
from sandbox.scene.model import VERSION
from sandbox.scene.overrides import Data


class Imported(NamedTuple):
    source: Source
    summary: str
    """A message that says what was read and what was ignored."""
    files: list[Path]
    """Every file that was read: the imported file, and its templates, tilesets or levels."""


def import_routes(
    path: Path, options: ReadOptions | None = None, only: Sequence[str] = (), timed: bool = False
) -> Imported:
    """Return a scene with a walker and a pet for each route. With `timed`, the walkers replay a log."""
    job = ImportJob(path, options or ReadOptions(), only, timed, [path])
    with within(path):
        if path.suffix.lower() in MAP_SUFFIXES:
            routes = _read_map(job)
        elif path.suffix.lower() in TABLE_SUFFIXES:
            routes = points.read_routes(job)
        else:
            raise WrongKind(
                "only Tiled maps (.tmx, .tmj), LDtk projects (.ldtk) and tables of points (.csv, .tsv, .txt) "
                "can be imported"
            )
        source = Source(_scene(path.stem, routes, timed), path.with_suffix(".toml")).checked()
    standing = [name for name, walker in source.scene.walker.items() if len(walker.route) == 1]
    if standing:
        job.summary.hints.append(f"Routes of one point: {listed(standing)}.")
    return Imported(source, job.summary.text(path, _contents(source)), job.files)


def _read_map(job: ImportJob) -> list[Route]:
    options = job.options
    for_tables = {
        "--timed": job.timed,
        "--y-up": options.y_up,
        "--columns": options.columns,
        "--unit": options.units,
    }
    given = [name for name, value in for_tables.items() if value]
    if given:
        raise BadInput(f"{given[0]} is for tables, and this is a map")
    root = read_tiled(job.path)  # this reads any JSON, so LDtk's too
    if is_map(root):
        return tiled.read_routes(root, job)
    if is_project(root):
        return ldtk.read_routes(root, job)
    raise WrongKind("this is not a Tiled map or an LDtk project")


def _scene(title: str, routes: list[Route], timed: bool) -> Data:
    uses = Counter(route.name for route in routes)
    walkers: Data = {}
    for route in routes:
        name = route.name if route.name and uses[route.name] == 1 else f"{route.name or 'walker'}-{route.id}"
        while name in walkers:
            name += "_"
        walkers[name] = ({"model": "replay"} if timed else {}) | {"route": route.points}
        if route.loop:
            walkers[name]["loop"] = True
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


def _contents(source: Source) -> str:
    """Describe the imported routes. The description gives their size, so that a wrong unit shows at once."""
    walkers = source.scene.walker
    waypoints = [waypoint for walker in walkers.values() for waypoint in walker.route]
    axes = zip(*(waypoint.at for waypoint in waypoints), strict=True)
    size = " × ".join(rounded(max(axis) - min(axis)) for axis in axes)
    seconds = max(waypoint.t or 0 for waypoint in waypoints)
    return (
        f"{count(len(walkers), 'route')} ({listed(walkers, 6)}), {count(len(waypoints), 'waypoint')} in {size} m"
        + (f" and {rounded(seconds)} s" if seconds else "")
    )
