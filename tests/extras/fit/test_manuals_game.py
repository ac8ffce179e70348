"""The game that the manual converts moves at any rate as the original does at 60 FPS."""

import json
import sys
from pathlib import Path

import numpy as np
from pygame import Vector2
from pygame.math import clamp

from docs.examples import blocks, commands, save_files

_, SETUP, MOVE, _ = blocks("fit.md", "python")
STICKS = [(1, 0)] * 4 + [(-(0.5**0.5), -(0.5**0.5))] * 2 + [(0, 0), (0, 0), (-1, 0), (0, 0), (0, 0)]
"""The stick in each half second."""


def original():
    """The three positions after every half second, by the game's own per-frame rules."""
    hero, camera, dog, velocity = Vector2(480, 270), Vector2(480, 270), Vector2(480, 270), Vector2()
    for stick in STICKS:
        for _ in range(30):
            velocity = (velocity + Vector2(stick) * 0.6) * 0.88
            hero += velocity
            camera += (hero - camera) / 20
            camera = Vector2(clamp(camera.x, 160, 800), clamp(camera.y, 90, 450))
            dog = dog.move_towards(hero, clamp(dog.distance_to(hero) - 48, 0, 3.2))
        yield [complex(*each) for each in (hero, camera, dog)]


def converted(fps):
    exec(SETUP, game := {})
    for stick in STICKS:
        for _ in range(fps // 2):
            exec(MOVE, game | {"stick": stick, "dt": 1 / fps})
        yield [complex(*game[each].position) for each in ("hero", "camera", "dog")]


def test_the_manual_converts_its_game(run, monkeypatch):
    save_files("fit.md")
    compare, fit_to_scene, fit_to_code, _ = commands("fit.md")
    assert max(row["drift"] for row in json.loads(run(f"{compare} --json").out)) > 200

    best = {row["actor"]: row for row in reversed(json.loads(run(f"{fit_to_scene} --json").out))}
    assert {actor: (fit["good"], fit["model"], set(fit["settings"])) for actor, fit in best.items()} == {
        "hero": (True, "friction", {"top_speed", "accel_time"}),
        "camera": (True, "spring", {"time", "limits"}),
        "dog": (True, "spring", {"time", "max_speed", "stop_distance"}),
    }
    assert run("check exact.toml --script mine.py").status == run(fit_to_code).status == 0

    monkeypatch.syspath_prepend(Path.cwd())
    monkeypatch.delitem(sys.modules, "motion", raising=False)
    wanted = np.array([*original()])
    assert wanted[:, 1].real.max() == 800  # the camera meets its limit
    for fps in (30, 60, 144):
        assert np.abs(np.array([*converted(fps)]) - wanted).max() < 4.4
    del sys.modules["motion"]
