import io
import tempfile
from pathlib import Path

import pygame
from PIL import Image

from sandbox.lanes.specs import lane_specs
from sandbox.record import gif
from sandbox.record.film import Film
from sandbox.record.record import palette_for
from sandbox.record.shooting import RecordingOptions
from sandbox.record.shots import choose_shots
from sandbox.scene.load import load_scene
from tests.benchmarks.measure import Figure, best_of, python


def command(path, seconds):
    return python(*f"-m sandbox record tour --fps 10,25,50 --seconds {seconds} -o".split(), path)


def against_save_all():
    """Both sides get the same pictures, drawn beforehand and in the form that each takes."""
    lanes = [{"fps": fps} for fps in (10, 25, 50)]
    film = Film(
        choose_shots(load_scene("tour"), lambda source: lane_specs(source, lanes), None, 10),
        RecordingOptions(),
        50,
    )
    surfaces = [picture.copy() for picture in film.frames()]
    images = [Image.frombytes("RGB", each.get_size(), pygame.image.tobytes(each, "RGB")) for each in surfaces]
    ours, theirs = best_of(
        1,
        lambda: gif.write_gif(io.BytesIO(), surfaces, (960, 540), 50, palette_for(film)),
        lambda: images[0].save(
            io.BytesIO(), "GIF", save_all=True, append_images=images[1:], duration=20, loop=0
        ),
    )
    return Figure("… encoding alone, with its palette", ours, theirs, "Pillow's `save_all`", "s", 1 / 3)


def figures():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "out.gif")
        short = min(command(path, 10) for _ in range(3))
        size = path.stat().st_size
        long = command(path, 100)
    yield Figure(
        "A GIF of 10 s, three lanes, 960×540: the whole command",
        short.seconds,
        10,
        "its length",
        "s",
        0.33,
        felt=True,
    )
    yield Figure("… its size", size, 3e6, "the budget", "MB", 1, felt=True)
    yield against_save_all()
    yield Figure("… peak memory for 100 s", long.peak_memory, short.peak_memory, "for 10 s", "MB", 1.2)
