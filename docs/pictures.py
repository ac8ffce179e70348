"""Draws the manual's pictures, by doing what its guides say."""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from docs.examples import DOCS, commands, save_files
from sandbox.scripts.script import load_script
from tests.driver import Driver

IMAGES = DOCS / "images"
GIFS = {"both.gif": "tune.md", "lerp.gif": "record.md", "brake.gif": "record.md", "jump.gif": "record.md"}
"""Each is made by the command that its page prints."""
STILLS = {
    "short-hop.png": "short-hop --step 4 --size 800x450 --theme light",
    "corners.png": "corners --step 3 --size 800x450 --theme light",
    "rubber-band.png": "rubber-band --step 3 --size 800x500 --theme light",
    "moving-target.png": "moving-target --step 3 --size 800x450 --theme light",
    "lesson.png": "rubber-band --step 2 --size 1280x720",
    "own-lesson.png": "stop.toml --step 4 --size 1280x720",
}


def sandbox(arguments: str) -> None:
    environment = os.environ | {"PYTHONPATH": str(DOCS.parent)}
    subprocess.run([sys.executable, "-m", "sandbox", *shlex.split(arguments)], check=True, env=environment)


def the_usual_way() -> Driver:
    driver = Driver()
    driver.key("u")
    driver.play(3.6)
    return driver


def two_tunings() -> Driver:
    """Keep the two tunings of "Tune a feel" in mine.toml, which is a copy of `run`."""
    driver = Driver("mine.toml")
    for preset, values in {"brisk": (16, 16, 0.4), "lazy": (4, 3, 2)}.items():
        for setting, value in zip(("accel", "brake", "time"), values, strict=True):
            driver.click(f"value {setting}")
            driver.type(str(value))
        driver.click("Presets", "menu Keep this tuning as…")
        driver.type(preset)
    driver.play(2.2)
    return driver


def dash() -> Driver:
    driver = Driver("platforms")
    driver.click("more walker", "walker behaviour", "menu dash")
    driver.post(pygame.MOUSEWHEEL, x=0, y=-5)  # the pointer is still on the panel
    driver.click("more walker")
    driver.play(0.3)
    driver.post(pygame.KEYDOWN, key=pygame.K_x, scancode=pygame.KSCAN_X)
    driver.play(0.12, dt=0.02)
    return driver


def guard() -> Driver:
    driver = Driver("watch.toml", script=load_script(Path("watch.py")))
    driver.key("i")
    driver.play(3.8)
    return driver


WINDOWS = {"window.png": the_usual_way, "two-tunings.png": two_tunings, "dash.png": dash, "guard.png": guard}


def draw_one(name: str) -> None:
    for page in ("record.md", "teach.md", "behaviours.md"):
        save_files(page)
    sandbox("new mine.toml --from run")
    if name == "both.gif":
        two_tunings().ctrl("s")

    if name in WINDOWS:
        pygame.image.save(WINDOWS[name]().picture(), name)
    elif name in GIFS:
        [command] = [each for each in commands(GIFS[name]) if each.endswith(f"-o {name}")]
        sandbox(command)
    else:
        sandbox(f"record {STILLS[name]} -o {name}")


def draw(names: list[str]) -> None:
    """Draw the pictures of those names, or all of them."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    for name in names or [*GIFS, *STILLS, *WINDOWS]:
        with TemporaryDirectory() as folder, chdir(folder):
            draw_one(name)
            shutil.copyfile(name, IMAGES / name)
