import math
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import count
from pathlib import Path

import pygame

from sandbox.scene.save import to_toml
from tests.benchmarks.measure import Figure, best_of, timed
from tests.driver import Driver

FRAME = 1 / 60
FIRST_PICTURE = """
import os, sys
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame
pygame.display.flip = lambda: os._exit(0)
sys.argv = ["sandbox"]
from sandbox.cli import main
main()
"""


def whole_frames():
    for name, keys, share in (
        ("one lane", "", 1 / 3),
        ("four lanes as added: 60, 10, 144 and 5 FPS", "lll", 2 / 3),
        ("four lanes at 60 FPS, each redrawn every time", ["l", "l", "l", "escape", "5"], 2 / 3),
    ):
        driver = Driver()
        for key in keys:
            driver.key(key)
        driver.play(30)
        lap = [partial(driver.window.frame, FRAME)] * 900
        frame = min(sum(map(timed, lap)) for _ in range(3)) / len(lap)
        screen, copy = pygame.display.get_surface(), driver.picture()
        blit = statistics.median(timed(lambda s=screen, c=copy: s.blit(c)) for _ in range(200))
        yield Figure(f"A whole frame at 1280×720, {name}", frame, FRAME, "a 60 FPS frame", "ms", share)
        yield Figure("… the same", frame, blit, "a full-window blit", "ms")


def slider_change(folder):
    route = [[round(3.6 * n, 2), round(1.5 * math.sin(2.1 * n), 2)] for n in range(50)]
    path = folder / "long.toml"
    path.write_text(to_toml({"seconds": 60, "walker": {"hero": {"route": route}}, "pet": {"dragon": {}}}))
    session, speeds = Driver(path).session, count(4, 0.001)

    def change():
        before = session.transport.previewer.future
        session.scene.set_settings(None, "hero", {"top_speed": next(speeds)}, "drag")
        session.transport.previewer.look_at(session.transport.playback, None, None)
        session.transport.previewer.work(0, math.inf)
        assert session.transport.previewer.future is not before

    cost = statistics.median(timed(change) for _ in range(50))
    return Figure(
        "A slider's change to its preview: 60 s, 50 waypoints", cost, FRAME, "a 60 FPS frame", "ms", 1
    )


def paused():
    def processor_time(pause):
        driver = Driver()
        if pause:
            driver.key("space")
            driver.play(3)
        started = time.process_time()
        driver.window.run(3)
        return time.process_time() - started

    return Figure(
        "Processor time in 3 s, paused", processor_time(True), processor_time(False), "playing", "ms", 0.1
    )


def figures():
    yield from whole_frames()
    with tempfile.TemporaryDirectory() as folder:
        yield slider_change(Path(folder))

    def python(program):
        return lambda: subprocess.run([sys.executable, "-c", program], check=True)

    first, imports = best_of(5, python(FIRST_PICTURE), python("import pygame, numpy"))
    yield Figure("From the command to the first picture", first, imports, "`import pygame, numpy`", "ms", 5)
    yield paused()
