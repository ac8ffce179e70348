"""Generated inputs of any size. Those that are files are written in the working folder."""

import math
import random
from pathlib import Path

from sandbox.scene.load import load_scene
from sandbox.scene.save import to_toml

PLAYER = {
    "walker": {"hero": {"model": "player", "route": [[0, 0]]}},
    "pet": {"dragon": {}},
    "camera": {"look_ahead": 0.3, "dead_zone": [1, 1]},
}
HOMEWORK = """
import math
from sandbox import follow_model

@follow_model
def mine(body):
    while True:
        dt = yield
        body.position += (body.target - body.position) * (1 - math.exp(-body.rate * dt))
"""


def with_take(scene, seconds=62):
    """The scene with a random take for its player: three pushes a second, with jumps in side view."""
    chance, rows, at = random.Random(0), [], 0.0
    while (at := at + chance.uniform(0.15, 0.5)) < seconds:
        x, y, jump = chance.choice([-1, -1, 0, 1, 1]), chance.choice([-1, 0, 1]), int(chance.random() < 0.4)
        rows.append(f"{at:.3f} {x} 0 {jump}" if scene.get("view") == "side" else f"{at:.3f} {x} {y}")
    return scene | {"cue": [{"at": 0, "steer": "hero", "take": "; ".join(rows)}]}


def walkers_with_pets(walkers, waypoints=8):
    chance = random.Random(1)

    def route():
        return [[chance.uniform(0, 20), chance.uniform(0, 12)] for _ in range(waypoints)]

    return {
        "walker": {f"w{n}": {"route": route(), "loop": True} for n in range(walkers)},
        "pet": {f"p{n}": {"follows": f"w{n}"} for n in range(walkers)},
    }


def _written(name, text):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def _scene(name, data):
    return _written(f"{name}.toml", to_toml(data))


def take(seconds):
    return _scene(f"take-{seconds}", with_take(PLAYER, seconds))


def jumps(seconds):
    return _scene(f"jumps-{seconds}", with_take(load_scene("platforms").data, seconds))


def crowd(walkers):
    return _scene(f"crowd-{walkers}", walkers_with_pets(walkers))


def line(followers):
    """A line of followers, each behind the one before. The walker's loop keeps the front of it moving."""
    pets = {f"p{n}": {"follows": f"p{n - 1}"} for n in range(1, followers)}
    data = walkers_with_pets(1)
    data["pet"] |= pets
    return _scene(f"line-{followers}", data)


def route(waypoints):
    return _scene(f"route-{waypoints}", walkers_with_pets(1, waypoints))


def lesson(steps):
    tables = [
        {
            "caption": f"Step {n + 1}: he goes at {{w0.speed}}.",
            "start": 0,
            "until": 1,
            "set": {"walker.w0.top_speed": 3 + n / 100},
        }
        for n in range(steps)
    ]
    return _scene(f"lesson-{steps}", walkers_with_pets(1) | {"step": tables})


def log(seconds):
    """A log in whole pixels, of a follower that lerps in each frame at 60 FPS."""
    rows = ["t,target_x,target_y,x,y"]
    chance = random.Random(0)
    target = follower = velocity = 0j
    for frame in range(60 * seconds):
        if frame % 45 == 0:
            velocity = complex(chance.choice([-3, 0, 3]), chance.choice([-3, 0, 3]))
        target += velocity
        follower += (target - follower) * 0.08
        rows.append(f"{frame / 60:.6f},{target.real},{target.imag},{follower.real:.0f},{follower.imag:.0f}")
    return _written(f"log-{seconds}.csv", "\n".join(rows))


def points(count):
    rows = [f"{n / 2},{3 * math.sin(n):.3f}" for n in range(count)]
    return _written(f"points-{count}.csv", "\n".join(["x,y", *rows]))


def submissions(count):
    paths = [_written(f"class-{count}/student-{n}.py", HOMEWORK) for n in range(count)]
    return paths[0].parent
