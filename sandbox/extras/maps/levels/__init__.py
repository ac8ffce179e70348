"""Reads a level, with its tiles and walls, from a Tiled map, an LDtk project or an image."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from threading import Lock

from cachetools import LRUCache

from sandbox.extras.maps.ldtk_files import is_project
from sandbox.extras.maps.levels.builder import LevelBuilder
from sandbox.extras.maps.levels.ldtk import LdtkProject
from sandbox.extras.maps.levels.tiled import TiledMap
from sandbox.extras.maps.tiled_files import is_map, read_tiled
from sandbox.extras.tables.reading import WrongKind
from sandbox.files.errors import BadInput, within
from sandbox.files.text import stamp_of
from sandbox.motion.bounds import Bounds
from sandbox.scene.level import Level, TileSprite
from sandbox.scene.walls import Collision

_recent: LRUCache[object, Level] = LRUCache(3)
_lock = Lock()


def load_level(
    path: Path,
    name: str | None = None,
    walls: Sequence[str] | None = None,
    collision: Mapping[str, Collision] = {},
) -> Level:
    """Read a level. The same object is returned until one of its files changes.

    `name` chooses a level of an LDtk project, and `walls` names the layers or classes that are solid.
    `collision` holds the user's own choices, which overrule all else.
    """
    path = path.absolute()
    key = path, name, None if walls is None else tuple(walls), tuple(collision.items())
    with _lock, within(path.name if stamp_of(path) else path):
        if key not in _recent or _recent[key].outdated:
            _recent[key] = _read(LevelBuilder(path, walls, collision), name)
        return _recent[key]


def _read(builder: LevelBuilder, name: str | None) -> Level:
    is_image = builder.path.suffix.lower() == ".png"
    root = None if is_image else read_tiled(builder.path, tiles=True)
    if root and is_project(root):
        return LdtkProject(root, builder).read(name)
    if name is not None:
        raise BadInput("name chooses a level of an LDtk project, and this is not one")
    if root is None:
        return _read_image(builder)
    if not is_map(root) or "tilecount" in root:
        raise WrongKind("this is not a Tiled map (.tmx, .tmj), an LDtk project (.ldtk) or a .png")
    return TiledMap(root, builder).read()


def _read_image(builder: LevelBuilder) -> Level:
    image = builder.image(builder.path.name)
    if not image:
        raise BadInput(
            "it can't be read as an image" if builder.stamps[builder.path] else "there is no such file"
        )
    width, height = image.size
    builder.add_sprites(
        [((0, 0), TileSprite(image.size, (width / 2, height / 2), image, (0, 0, width, height)))]
    )
    builder.summary.read.append("a backdrop, with no walls")
    return builder.finish(Bounds(0, width, 0, height), None, None)
