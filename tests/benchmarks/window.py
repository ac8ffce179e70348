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

FRAME, BLIT = 1 / 60, "a blit of the window"
FIRST_PICTURE = """
import os, sys
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame
class Window(pygame.Window):
    def flip(self):
        os._exit(0)
pygame.Window = Window
sys.argv = ["sandbox"]
from sandbox.cli import main
main()
"""


def frame_costs(driver, frame):
    """The mean and the slowest 1% of the best of five laps, and a blit of the whole window timed in that lap."""
    screen, copy, laps = driver.window.display.surface, driver.picture(), []
    for _ in range(5):
        frames, blits = [], []
        for _ in range(9):
            frames += [timed(frame) for _ in range(100)]
            blits += [timed(partial(screen.blit, copy)) for _ in range(20)]
        laps.append((statistics.mean(frames), sorted(frames)[891], statistics.median(blits)))
    driver.draw_afresh()
    return min(laps)


def steered(folder):
    path, frames = folder / "player.toml", count()
    scene = {"walker": {"hero": {"model": "player", "route": [[0, 0]]}}, "pet": {"dragon": {}}}
    path.write_text(to_toml(scene | {"fps": 144, "camera": {"look_ahead": 0.3, "dead_zone": [1, 1]}}))
    driver = Driver(path, size=(1920, 1080))

    def frame():
        if (n := next(frames)) % 20 == 0:
            stick = {"axis": n // 20 % 2, "value": math.sin(n / (150 + n // 20 % 2 * 70))}
            pygame.event.post(pygame.Event(pygame.JOYAXISMOTION, instance_id=0, **stick))
        driver.window.frame(1 / 144)

    mean, slowest, blit = frame_costs(driver, frame)
    assert len(driver.playback.takes["hero"]) > 50, "he must have been steered"
    yield Figure("A frame at 1920×1080: a steered player, pet and camera", mean, blit, BLIT, "ms", 13)
    yield Figure("… the slowest 1%", slowest, blit, BLIT, "ms", 26)


def tour_in(lanes, apart=False):
    driver = Driver()
    for key in ["l"] * (lanes - 1) + ["escape", "5"]:
        driver.key(key)
    for lane in range(1, lanes) if apart else ():
        driver.session.tuner.set(lane, "hero", {"top_speed": 4 - lane / 5}, lane)
    return driver


def whole_frames():
    for name, lanes, apart, most in (
        ("A frame at 1280×720: one lane", 1, False, None),
        ("… four lanes, all redrawn", 4, False, 50),
        ("… four lanes with four top speeds", 4, True, 50),
    ):
        driver = tour_in(lanes, apart)
        driver.play(10)
        mean, _, blit = frame_costs(driver, partial(driver.window.frame, FRAME))
        yield Figure(name, mean, blit, BLIT, "ms", most)


def slider_to_picture():
    driver, previews, replays = tour_in(4), [], []
    driver.play(10)
    driver.press("top_speed")
    for n in range(100):
        future, lanes = driver.session.transport.previewer.future, driver.playback.lanes
        place = driver.place("top_speed", 0.6 + n % 10 / 50)
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=place, rel=(0, 0), buttons=(1, 0, 0)))
        started = time.perf_counter()
        while driver.session.transport.previewer.future is future:
            driver.window.frame(0)
        previews.append(time.perf_counter() - started)
        while driver.playback.lanes is lanes:
            driver.window.frame(0)
        replays.append(time.perf_counter() - started)
    preview, replay = (
        min(statistics.median(each[n : n + 20]) for n in range(0, 100, 20)) for each in (previews, replays)
    )
    yield Figure(
        "A slider's change to the picture of the new run, four lanes",
        preview,
        FRAME,
        "a 60 FPS frame",
        "ms",
        2,
    )
    yield Figure("… and to the actors' new places, 10 s in", replay, FRAME, "a 60 FPS frame", "ms")


def slider_change(folder):
    route = [[round(3.6 * n, 2), round(1.5 * math.sin(2.1 * n), 2)] for n in range(50)]
    path = folder / "long.toml"
    path.write_text(to_toml({"seconds": 60, "walker": {"hero": {"route": route}}, "pet": {"dragon": {}}}))
    session, speeds = Driver(path).session, count(4, 0.001)

    def change():
        before = session.transport.previewer.future
        session.tuner.set(None, "hero", {"top_speed": next(speeds)}, "drag")
        session.transport.previewer.look_at(session.transport.playback, None, None)
        session.transport.previewer.work(0, math.inf)
        assert session.transport.previewer.future is not before

    cost = min(statistics.median(timed(change) for _ in range(40)) for _ in range(5))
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
    with tempfile.TemporaryDirectory() as folder:
        yield from steered(Path(folder))
        yield from whole_frames()
        yield from slider_to_picture()
        yield slider_change(Path(folder))

    def python(program):
        return lambda: subprocess.run([sys.executable, "-c", program], check=True)

    first, imports = best_of(5, python(FIRST_PICTURE), python("import pygame, numpy"))
    yield Figure("From the command to the first picture", first, imports, "`import pygame, numpy`", "ms", 3.7)
    yield paused()
