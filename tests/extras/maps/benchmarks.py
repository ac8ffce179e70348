import base64
import tempfile
import time
import zlib
from contextlib import chdir
from itertools import count
from pathlib import Path

import numpy as np
import pygame

from sandbox.extras.maps.level_scenes import scene_for_level
from sandbox.scene.document import Document
from tests.benchmarks.measure import Figure, python
from tests.benchmarks.window import FIRST_PICTURE, FRAME, steered
from tests.driver import Driver
from tests.extras.maps.small_maps import tiles_png, tmx

TILESET = '<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>'
TURNS = pygame.KSCAN_D, pygame.KSCAN_S, pygame.KSCAN_A, pygame.KSCAN_W


def layer(name, cells):
    data, (height, width) = base64.b64encode(zlib.compress(cells.astype("<u4").tobytes())), cells.shape
    return (
        f'<layer name="{name}" width="{width}" height="{height}">'
        f'<data encoding="base64" compression="zlib">{data.decode()}</data></layer>'
    )


def level_of(side):
    """A map of three layers that repeat every 50 tiles, so that the player meets the same walls in any size."""
    chance, layers = np.random.default_rng(0), ""
    for name, share in (("Ground", 1), ("Plants", 0.3), ("Walls", 0.08)):
        cells = chance.integers(1, 257, (50, 50)) * (chance.random((50, 50)) < share)
        layers += layer(name, np.tile(cells, (side // 50,) * 2))
    start = '<objectgroup><object name="start" x="250" y="250"/></objectgroup>'
    return tmx(layers + start, (side, side), 16, TILESET, name=f"{side}.tmx")


def platforms_of(columns):
    """A map in side view: plants behind a floor with steps, and ledges above it."""
    chance = np.random.default_rng(0)
    plants = chance.integers(1, 257, (30, columns)) * (chance.random((30, columns)) < 0.3)
    walls = np.zeros_like(plants)
    walls[24:] = walls[23, ::9] = walls[:, [0, -1]] = 1
    walls[19, np.arange(columns) % 12 < 4] = 2
    start = f'<objectgroup><object name="start" x="{8 * columns}" y="360"/></objectgroup>'
    layers = layer("Plants", plants) + layer("Walls", walls)
    return tmx(layers + start, (columns, 30), 16, TILESET, name="platforms.tmx")


def running_in(path):
    """Return a function that plays one frame, in which the player runs round a square."""
    scene, frames = path.with_suffix(".toml"), count()
    Document(scene_for_level(path, {"view": "top"}, scene)).save(scene)
    driver = Driver(scene)

    def frame():
        turn, rest = divmod(next(frames), 150)
        for kind, key in () if rest else ((pygame.KEYUP, turn - 1), (pygame.KEYDOWN, turn)):
            pygame.event.post(pygame.Event(kind, key=0, mod=0, scancode=TURNS[key % 4], unicode=""))
        driver.window.frame(FRAME)

    return frame


def cpu_time(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def first_picture(*arguments):
    """The time to the app's first picture, and the most memory that it used until then."""
    return python("-c", FIRST_PICTURE.replace('["sandbox"]', repr(["sandbox", *arguments])))


def figures():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        tiles_png((256, 256))
        scene = Path(folder, "platforms.toml")
        Document(scene_for_level(platforms_of(400), {"view": "side"}, scene)).save(scene)
        scene.write_text(scene.read_text(encoding="utf-8") + "\n[pet.dragon]\n", encoding="utf-8")
        yield from steered("A steered frame at 1920×1080 on a tiled level in side view, with jumps", scene)

        paths = level_of(1000), level_of(50)
        starts = [(first_picture("play", str(paths[0])), first_picture()) for _ in range(3)]
        opening, usual = map(min, zip(*starts, strict=True))
        yield Figure(
            "To the first picture of a level of 1,000 × 1,000 tiles",
            opening.seconds,
            usual.seconds,
            "of the tour",
            "s",
            3,
            felt=True,
        )
        yield Figure("… its memory", opening.peak_memory, 500e6, "the limit", "MB", 1)
        players = [running_in(path) for path in paths]
        # They take turns to go first, because whichever draws the same frame second is a fifth quicker.
        times = [[cpu_time(frame) for frame in players[::way]][::way] for way in (1, -1) * 600]
        big, small = np.mean(times, axis=0)
        yield Figure("… a frame while he runs through it", big, small, "in 50 × 50 tiles", "ms", 1.2)
