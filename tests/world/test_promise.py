"""Properties of random scenes."""

import math
import random
from itertools import pairwise

from hypothesis import given
from pytest import approx

from sandbox.motion.geometry import short_way
from sandbox.scene.load import Source
from tests.helpers import looks, played, random_scene, seeds, stretches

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


@given(seeds)
def test_with_no_surprise_he_keeps_his_limits_and_arrives_exactly(seed):
    data = random_scene(seed)
    hero = played(data, 240, fps=1).walkers["hero"]
    limits = hero.limits
    for stretch in stretches(hero):
        assert 0 <= stretch.end_speed <= limits.top_speed
        if stretch.duration > 1e-6:
            assert -limits.brake * (1 + 1e-6) <= stretch.accel <= limits.accel * (1 + 1e-6)
        leg = stretch.place.leg
        if stretch.end_left == 0 and leg.next:
            corner = limits.corner_speed(abs(short_way(leg.heading, leg.next.heading)))
            assert stretch.end_speed <= min(corner, leg.end.speed)
    if not hero.settings.loop:
        assert list(hero.position_at(240)) == data["walker"]["hero"]["route"][-1]["at"]


def teleported_between(hero, start, end):
    return any(start - 1e-9 <= time <= end + 1e-9 for time, _ in hero.teleports.history()[1:]) or not start


@given(seeds)
def test_nothing_jumps_but_in_a_teleport(seed):
    hero = played(random_scene(seed, cues=True), 14, fps=1).walkers["hero"]
    for before, after in pairwise(stretches(hero)):
        if not teleported_between(hero, after.start, after.start):
            was = before.place_at(after.start)
            assert after.place.speed == approx(was.speed, abs=1e-6)
            assert after.place.position == approx(was.position, abs=1e-8)
            assert after.place.facing == approx(was.facing, abs=1e-3)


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
            changed = door.history.began(time) > time - 0.0041 or teleported_between(hero, time - 0.004, time)
            if changed or not door.history.at(time) or not -0.01 < here.real < 1.01:
                last = None
            if abs(here.imag) > 1e-7:
                if last is not None and 0.01 < last.real < 0.99 and 0.01 < here.real < 0.99:
                    assert last.imag * here.imag > 0
                last = here
