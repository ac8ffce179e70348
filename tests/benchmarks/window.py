import math
import statistics
import tempfile
import time
from functools import partial
from itertools import count
from pathlib import Path

import pygame

from sandbox.scene.load import load_scene
from sandbox.scene.save import to_toml
from tests.benchmarks.inputs import PLAYER, with_take
from tests.benchmarks.measure import Figure, python, timed
from tests.driver import Driver

FRAME, BLIT = 1 / 60, "a blit of the window"
LONG_ROUTE = {
    "seconds": 60,
    "walker": {
        "hero": {"route": [[round(3.6 * n, 2), round(1.5 * math.sin(2.1 * n), 2)] for n in range(50)]}
    },
    "pet": {"dragon": {}},
}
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


def steered(name, path, felt=False):
    """The stick moves 7 times a second, and the jump button, which only a side view has, is pressed once."""
    driver, frames = Driver(path, size=(1920, 1080)), count()
    driver.key("6")

    def frame():
        if (n := next(frames)) % 20 == 0:
            stick = {"axis": n // 20 % 2, "value": math.sin(n / (150 + n // 20 % 2 * 70))}
            pygame.event.post(pygame.Event(pygame.JOYAXISMOTION, instance_id=0, **stick))
        if button := {10: pygame.JOYBUTTONDOWN, 50: pygame.JOYBUTTONUP}.get(n % 144):
            pygame.event.post(pygame.Event(button, instance_id=0, button=0))
        driver.window.frame(1 / 144)

    mean, slowest, blit = frame_costs(driver, frame)
    take = driver.playback.takes["hero"]
    assert len(take) > 50 and any(push.jump for push in take) == driver.session.controls.can_jump
    assert driver.lane().rates.last.value == 144
    yield Figure(name, mean, blit, BLIT, "ms", 13, felt)
    yield Figure("… the slowest 1%", slowest, blit, BLIT, "ms", 20)


def in_lanes(scene, apart=False):
    driver = Driver(scene)
    for key in ["l", "l", "l", "escape", "5"]:
        driver.key(key)
    for lane in (1, 2, 3) if apart else ():
        driver.session.tuner.set(lane, "hero", {"top_speed": 4 - lane / 5}, lane)
    assert len(driver.playback.lanes) == 4
    return driver


def whole_frames():
    for name, apart in (
        ("A frame at 1280×720: four lanes", False),
        ("A frame at 1280×720: four lanes with four top speeds", True),
    ):
        driver = in_lanes("tour", apart)
        driver.play(10)
        mean, _, blit = frame_costs(driver, partial(driver.window.frame, FRAME))
        yield Figure(name, mean, blit, BLIT, "ms", 50, felt=apart)


def slider_to_places(name, scene, seconds, most, felt=False):
    driver = in_lanes(scene)
    playback, speeds = driver.playback, count(driver.hero().settings.top_speed + 0.01, 0.01)
    driver.press("top_speed")
    # The slider stays held, but its values are given here: one that came again might find its plans remembered.
    tune = partial(driver.session.tuner.set, None, "hero")
    tune({"top_speed": next(speeds)}, "drag")
    driver.settle()
    playback.seek(seconds)
    driver.settle()

    def change():
        lanes = playback.lanes
        tune({"top_speed": next(speeds)}, "drag")
        while playback.lanes is lanes:
            driver.window.frame(0)
        assert driver.window.ui.dragging and playback.playhead.time > 0.8 * seconds, (
            "the replay must be a whole one"
        )

    cost = min(statistics.mean(timed(change) for _ in range(12)) for _ in range(5))
    return Figure(name, cost, FRAME, "a 60 FPS frame", "ms", most, felt)


def tuning_while_playing(path):
    """Ten minutes into a take, beside a per-frame lane, with the stick held. The preview gets its usual share."""
    driver = Driver(path)
    driver.key("u")
    driver.playback.seek(600.5)
    driver.settle()
    session, heights = driver.session, count(1.81, 0.01)
    worlds = [lane.world for lane in driver.playback.lanes]
    pygame.event.post(pygame.Event(pygame.JOYAXISMOTION, instance_id=0, axis=0, value=1.0))
    driver.window.frame(FRAME)

    def change():
        height = next(heights)
        session.tuner.set(None, "hero", {"jump_height": height}, "drag")
        driver.window.frame(FRAME)
        while driver.hero().settings.jump_height != height:
            driver.window.frame(FRAME)

    def cost_of(action):
        return min(statistics.mean(timed(action) for _ in range(12)) for _ in range(5))

    name = "A change to the screen, ten minutes into steering in side view, beside a per-frame lane"
    yield Figure(name, cost_of(change), FRAME, "a 60 FPS frame", "ms", 2)

    def flip():
        height = session.presets.other_tuning("hero", "jump_height").jump_height
        session.presets.flip()
        driver.window.frame(FRAME)
        while driver.hero().settings.jump_height != height:
            driver.window.frame(FRAME)

    session.presets.keep("first")
    change()
    yield Figure(
        "A flip between two tunings, ten minutes into steering",
        cost_of(flip),
        FRAME,
        "a 60 FPS frame",
        "ms",
        2,
        felt=True,
    )
    assert [lane.world for lane in driver.playback.lanes] == worlds, "nothing may be replayed"


def slider_to_preview(path):
    session, speeds = Driver(path).session, count(4, 0.001)

    def change():
        before = session.transport.previewer.future
        session.tuner.set(None, "hero", {"top_speed": next(speeds)}, "drag")
        session.transport.previewer.look_at(session.transport.playback, None, None)
        session.transport.previewer.work(0, math.inf)
        future = session.transport.previewer.future
        assert future is not before and len(future.preview.pet_path)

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
        "Processor time in 3 s, paused",
        processor_time(True),
        processor_time(False),
        "playing",
        "ms",
        0.1,
        felt=True,
    )


def figures():
    with tempfile.TemporaryDirectory() as folder:

        def saved(name, scene):
            (path := Path(folder, f"{name}.toml")).write_text(to_toml(scene))
            return path

        yield from steered(
            "A frame at 1920×1080: a steered player, pet and camera", saved("player", PLAYER), felt=True
        )
        yield from whole_frames()
        route = saved("route", LONG_ROUTE)
        yield slider_to_places(
            "A slider's change to the actors' new places, four lanes, 10 s in", "tour", 10, 2, felt=True
        )
        for name, scene in (
            ("… 60 s along a route", route),
            ("… 60 s into a player's take that goes on", saved("take", with_take(PLAYER))),
        ):
            yield slider_to_places(name, scene, 60, 6)
        yield from tuning_while_playing(saved("jumps", with_take(load_scene("platforms").data, 600)))
        yield slider_to_preview(route)

    starts = [
        [python("-c", each).seconds for each in (FIRST_PICTURE, "import pygame, numpy")] for _ in range(5)
    ]
    first, imports = map(min, zip(*starts, strict=True))
    yield Figure(
        "From the command to the first picture",
        first,
        imports,
        "`import pygame, numpy`",
        "ms",
        3.2,
        felt=True,
    )
    yield paused()
