"""Small scenes for tests, and random ones."""

import math
import random
import re
from itertools import groupby, pairwise
from pathlib import Path

from hypothesis import strategies as st

from sandbox.lanes.lane import Lane
from sandbox.lanes.specs import LaneSpec
from sandbox.scene.load import Source
from sandbox.scene.rates import parse_rate
from sandbox.scripts.catalogue import BUNDLED
from sandbox.world.declarations import Input

WALKER_MODELS = [name for name, model in BUNDLED.models["walker"].items() if model.input is Input.ROUTE]
PET_MODELS = ["spring", "spring_per_frame", "smooth_damp", "lerp_dt", "lerp_fixed"]


def scene_data(route, pet=None, doors=None, cues=(), **walker):
    data = {"walker": {"hero": {"route": [p if isinstance(p, dict) else list(p) for p in route], **walker}}}
    if pet is not None:
        data["pet"] = {"dragon": pet}
    if doors:
        data["door"] = doors
    if cues:
        data["cue"] = list(cues)
    return data


def lane_of(data, fps=60, **options):
    return Lane(LaneSpec(Source(data).scene, parse_rate(fps)), memory=math.inf, **options)


def played(data, seconds, fps=60):
    """The world after that long, with its whole past."""
    lane = lane_of(data, fps, measured=False)
    list(lane.run(seconds))
    return lane.world


def hero_of(route, seconds=40, fps=60, **settings):
    return played(scene_data(route, **settings), seconds, fps).walkers["hero"]


def phases(walker, seconds=40):
    """Each state that he shows for a millisecond or more, with the time at which it begins."""
    states = groupby(range(round(seconds * 1000)), lambda ms: walker.state_at((ms + 0.5) / 1000))
    return [(state, _begins(walker, state, (next(run) + 0.5) / 1000)) for state, run in states]


def _begins(walker, state, known):
    early, late = max(known - 0.001, 0), known
    for _ in range(40):
        middle = (early + late) / 2
        early, late = (early, middle) if walker.state_at(middle) == state else (middle, late)
    return late


def arrival(walker):
    """When he came to rest for good. A look shows what begins within 1e-9 s, so it is no finer than that."""
    early, late = 0, 1000
    assert walker.state_at(late) == "resting"
    while late - early > 1e-4:
        middle = (early + late) / 2
        early, late = (early, middle) if walker.state_at(middle) == "resting" else (middle, late)
    return _begins(walker, "resting", late)


def accelerations(walker, seconds=40):
    """How his speed changes in each millisecond that lies within one state."""
    samples = [
        (walker.state_at(ms / 1000), walker.speed_at(ms / 1000)) for ms in range(round(seconds * 1000))
    ]
    return [(after - before) * 1000 for (was, before), (state, after) in pairwise(samples) if state == was]


def braking(walker, seconds=40):
    """The rates at which he brakes, each once."""
    return {round(-each, 6) for each in accelerations(walker, seconds) if each < -1e-6}


def door_at(x, closed=False):
    return {"from": [x, -1], "to": [x, 1], "closed": closed}


def looks(data, times, frames=()):
    """All that can be seen at `times`, in a world that also makes frames at `frames`."""
    world = lane_of(data, measured=False).world
    seen = []
    for time in sorted({*times, *frames}):
        world.clock.frame(time)
        if time in times:
            hero = world.walkers["hero"]
            seen += [
                n for actor in world.actors.values() for n in (*actor.position_at(time), actor.speed_at(time))
            ]
            seen += [n for side in (-1, 1) for n in hero.foot_at(side, time).at]
    assert not world.failures
    return seen


def random_scene(seed, cues=False, bends=False):
    """Half of them lie on a coarse grid, where doors, waypoints and instants coincide."""
    chance = random.Random(seed)
    on_grid = chance.random() < 0.5

    def number(low, high):
        return round(chance.uniform(low, high) * 2) / 2 if on_grid else chance.uniform(low, high)

    def point():
        return [number(-5, 5), number(-5, 5)]

    def waypoint():
        extra = chance.choice([{}, {}, {}, {"wait": number(0, 1)}, {"speed": number(0, 3)}])
        return {"at": point(), **extra}

    data = scene_data(
        [waypoint() for _ in range(chance.randint(1, 7))],
        pet={"time": number(0.5, 3), "threshold": chance.uniform(0.5, 0.999), "offset": point()},
        top_speed=number(0.5, 6),
        accel=number(1, 12),
        brake=number(1, 8),
        full_speed_angle=number(0, 45),
        stop_angle=number(60, 180),
        door_gap=number(0, 1),
        loop=chance.random() < 0.4,
    )
    if cues:
        data["door"] = {}
        for name in "abc":
            start, end = point(), point()
            end[0] += start == end
            data["door"][name] = {"from": start, "to": end, "closed": chance.random() < 0.2}
        data["cue"] = [
            {"when": {"before": "a", "distance": number(0, 1.5)}, "close": "a"},
            {"after": number(0.5, 2), "open": "a"},
        ]
        for _ in range(chance.randint(1, 10)):
            action = chance.choice(["close", "close", "open", "send", "send", "teleport"])
            what = (
                {action: chance.choice("abc")}
                if action in ("close", "open")
                else {action: "hero", "to": point()}
            )
            data["cue"].append({"at": number(0, 10), **what})
    if bends:
        data["walker"]["hero"] |= {"corner_distance": number(0.5, 2), "grip": number(1, 12)}
    return data


def random_player(seed):
    """Among doors, of which some meet at their ends."""
    chance, data = random.Random(seed), random_scene(seed, cues=True)
    data["walker"]["hero"] |= {"model": "player", "turn_accel": chance.uniform(1, 30)}
    data["door"]["b"]["from"] = (
        data["door"]["a"]["to"] if data["door"]["a"]["to"] != data["door"]["b"]["to"] else [9, 9]
    )
    for door in data["door"].values():
        door["closed"] = chance.random() < 0.7
    time = 0
    while time < 12:
        analogue = chance.random() < 0.5
        stick = [chance.uniform(-1, 1) if analogue else chance.randint(-1, 1) for _ in "xy"]
        data["cue"].append({"at": time, "steer": "hero", "stick": stick})
        time += chance.choice([0.03, 0.25, 0.5, 1, chance.random()])
    return data


def with_random_follower(data, seed):
    chance = random.Random(seed)
    data["pet"]["dragon"] |= {
        "model": chance.choice(["spring", "damped", "damped"]),
        "frequency": 10 ** chance.uniform(-1, 0.7),
        "damping": chance.choice([0, 1, 1 + 1e-9, 1 - 1e-12, chance.uniform(0, 2), chance.uniform(1, 6)]),
        "response": chance.uniform(-2, 3),
    }
    data["pet"]["dragon"] |= chance.choice([{}, {"look_ahead": chance.random()}])
    data["pet"]["dragon"] |= chance.choice([{}, {"dead_zone": [chance.randint(0, 3), chance.random()]}])
    return data


seeds = st.integers(0, 2**32)


def write(name, content):
    path = Path(name)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def damaged(content, seed):
    """A file's bytes after a few random accidents."""
    chance, raw = random.Random(seed), bytearray(content.encode())
    splinters = [
        b"[",
        b"]",
        b"{",
        b'"',
        b"=",
        b",",
        b";",
        b"\n",
        b"-",
        b"1e999",
        b"nan",
        b"\xff",
        b"\0",
        b"true",
        b"<",
        b"9" * 400,
        b".",
        b"[]",
        b"{}",
        b"null",
        b"0",
    ]
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(raw) + 1)
        match chance.randrange(5):
            case 0:
                del raw[at : at + chance.randint(1, 30)]
            case 1:
                raw[at:at] = chance.choice(splinters)
            case 2:
                raw[at:at] = raw[chance.randrange(at + 1) : at]
            case _:
                values = list(re.finditer(rb'-?\d+(\.\d+)?|"[^"\n]*"', bytes(raw)))
                if values:
                    raw[slice(*chance.choice(values).span())] = chance.choice(splinters)
    return bytes(raw)


LONG_RUN = [(0, 0), (100, 0)]
"""With the default settings he is at x = 3 at 1 s, and at x = 79 at 20 s."""


def steered(take, pet=None, cues=(), doors=None, model="player", **walker):
    take = {"at": 0, "steer": "hero", "take": take}
    return scene_data([(0, 0)], pet, doors, [take, *cues], model=model, **walker)


def random_take(chance, seconds=8, analogue=True):
    time, pushes = 0, []
    while time < seconds:
        tilted = analogue and chance.random() < 0.4
        x, y = (round(chance.uniform(-1, 1), 3) if tilted else chance.randint(-1, 1) for _ in "xy")
        pushes.append(f"{time:.3f} {x} {y}")
        time += chance.choice([0.1, 0.25, 0.5, 1, 1.5])
    return "; ".join(pushes)


def random_frames(chance, seconds):
    return [chance.uniform(0, seconds) for _ in range(chance.choice([0, 7, 300]))]
