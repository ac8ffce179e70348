"""Properties of random scenes."""

import cmath
import math
import random
from itertools import pairwise
from pathlib import Path

from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx

from sandbox.lanes.lane import Lane
from sandbox.lanes.specs import LaneSpec
from sandbox.scene.load import Source
from sandbox.scene.rates import parse_rate
from sandbox.scripts.script import Script
from tests.helpers import hero_of, looks, played, random_scene, seeds

TIMES = {n * 0.73 for n in range(1, 17)}


@given(seeds, seeds)
def test_everything_agrees_across_frame_schedules(seed, frames_seed):
    data, chance = random_scene(seed, cues=True), random.Random(frames_seed)
    uneven, even = [chance.uniform(0, 12) for _ in range(200)], [n / 144 for n in range(1700)]
    expected = approx(looks(data, TIMES), abs=1e-9, rel=0)
    assert looks(data, TIMES, uneven) == expected
    assert looks(data, TIMES, even) == expected


@given(seeds)
def test_planning_in_each_frame_agrees_with_planning_once(seed):
    data, fps = random_scene(seed, cues=seed % 2), random.Random(seed).choice([5, 60, 144])
    per_frame = Source(data).changed({"walker.hero.model": "planned_per_frame"}).data
    once, anew = (played(each, 12, fps).walkers["hero"] for each in (data, per_frame))
    for frame in range(12 * fps):
        assert math.dist(once.position_at(frame / fps), anew.position_at(frame / fps)) < 1e-6


WANDERER = """
from sandbox import race, wait

def wander(me):
    def spot():
        return me.random.uniform(-5, 5), me.random.uniform(-5, 5)

    while True:
        match me.random.randrange(8):
            case 0: yield race(me.walk_to(spot()), wait(me.random.random()))
            case 1: yield me.turn_to(spot())
            case 2: yield me.follow_route()
            case 3: yield race(me.follow_route([spot(), spot()]), me.near(spot(), 3))
            case 4: me.teleport((me.position[1], me.position[0]))
            case 5: yield wait(me.random.random())
            case _: yield me.walk_to(spot())
"""


def wanderer(seed, model, fps):
    data = random_scene(seed, cues=seed % 2)
    data["walker"]["hero"] |= {"behaviour": "wander", "model": model}
    spec = LaneSpec(
        Source(data).scene, parse_rate(fps), seed=seed, script=Script(Path("wander.py"), WANDERER)
    )
    lane = Lane(spec, measured=False, memory=math.inf)
    return list(lane.run(12)), lane.world.walkers["hero"]


@given(
    seeds,
    st.sampled_from([("planned", 1e-9), ("planned_per_frame", 1e-6)]),
    st.sampled_from([5, 60, "jitter"]),
)
@example(4950, ("planned_per_frame", 1e-6), 60)  # he teleports a rounding error after he stops
def test_a_script_walks_the_same_at_any_rate(seed, model, fps):
    (_, once), (frames, hero) = wanderer(seed, "planned", 1), wanderer(seed, model[0], fps)
    assert max(math.dist(once.position_at(time), hero.position_at(time)) for time in frames) < model[1]


def test_the_guard_planned_in_each_frame_does_not_drift(run):
    assert run("compare guard --fps 5 --vs walker.guard.model=planned_per_frame --within 1e-6").status == 0


@given(seeds)
def test_with_no_surprise_he_keeps_his_limits_and_arrives_exactly(seed):
    data = random_scene(seed)
    hero = played(data, 240, fps=1).walkers["hero"]
    limits = hero.handling
    speeds = [hero.speed_at(tick / 200) for tick in range(4000)]
    assert 0 <= min(speeds) <= max(speeds) <= limits.top_speed * (1 + 1e-12)
    for before, after in pairwise(speeds):
        assert -limits.brake - 1e-5 <= (after - before) * 200 <= limits.accel + 1e-5
    if not hero.settings.loop:
        assert list(hero.position_at(240)) == data["walker"]["hero"]["route"][-1]["at"]


@given(seeds)
def test_he_takes_a_corner_no_faster_than_its_limit(seed):
    chance = random.Random(seed)
    turn, limit = chance.uniform(0, 180), chance.uniform(0, 6)
    beyond = 5 + cmath.rect(chance.uniform(0.1, 5), math.radians(turn))
    hero = hero_of([(0, 0), {"at": [5, 0], "speed": limit}, (beyond.real, beyond.imag)], 5, fps=1)
    early, late = 0, 5
    for _ in range(50):
        middle = (early + late) / 2
        x, y = hero.position_at(middle)
        early, late = (middle, late) if x < 5 and y == 0 else (early, middle)
    assert hero.speed_at(early) <= min(limit, 4 * max(120 - turn, 0) / 100) + 1e-6


def teleported_between(data, start, end):
    times = [cue["at"] for cue in data["cue"] if "teleport" in cue]
    return any(start - 1e-9 <= time <= end + 1e-9 for time in times) or start <= 0


@given(seeds)
def test_nothing_jumps_but_in_a_teleport(seed):
    data = random_scene(seed, cues=True)
    hero = played(data, 14, fps=1).walkers["hero"]
    limits = hero.handling
    for before, after in pairwise(tick / 500 for tick in range(7000)):
        if not teleported_between(data, before, after):
            moved = math.dist(hero.position_at(before), hero.position_at(after))
            gained = hero.speed_at(after) - hero.speed_at(before)
            assert moved <= (max(map(hero.speed_at, (before, after))) + limits.accel / 500) / 500 + 1e-8
            assert gained <= limits.accel / 500 + 1e-6
            assert abs(hero.facing_at(after) - hero.facing_at(before)) < 4.1
            if {hero.state_at(before), hero.state_at(after)} <= {"accelerating", "cruising", "braking"}:
                assert gained >= -limits.brake / 500 - 1e-6


@given(seeds)
def test_he_never_passes_a_closed_door(seed):
    data = random_scene(seed, cues=True)
    data["walker"]["hero"]["model"] = random.Random(seed).choice(["planned", "planned", "naive", "arrive"])
    world = played(data, 14, fps=250)
    hero = world.walkers["hero"]
    for door in world.doors.values():
        a, b = complex(*door.way.a), complex(*door.way.b)
        last = None  # where he last was clear of the door's line, while it was closed
        for frame in range(3500):
            time = frame / 250
            here = (complex(*hero.position_at(time)) - a) / (b - a)
            changed = door.history.began(time) > time - 0.0041 or teleported_between(data, time - 0.004, time)
            if changed or not door.history.at(time) or not -0.01 < here.real < 1.01:
                last = None
            if abs(here.imag) > 1e-7:
                if last is not None and 0.01 < last.real < 0.99 and 0.01 < here.real < 0.99:
                    assert last.imag * here.imag > 0
                last = here
