import cmath
import math
import random
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from pytest import approx

from sandbox.scene.load import Source
from tests.helpers import arrival, hero_of, played, random_scene, scene_data, seeds
from tests.world.test_feet import check_feet

CORNER = [(0, 0), (5, 0), (5, 5)]
planners = pytest.mark.parametrize("model", ["planned", "planned_per_frame"])


def velocity(hero, time):
    return hero.track.at(time).velocity(time)


@planners
def test_the_right_angle(model):
    world = played(scene_data(CORNER, pet={}, corner_distance=1, grip=6, model=model), 5, fps=10)
    hero = world.walkers["hero"]
    assert arrival(hero) == approx(3.491980126, abs=3e-9)
    assert hero.position_at(1.5) == approx((4.524362193, 0.096307814), abs=1e-9)
    apex = min(
        (ms / 10_000 for ms in range(15_000, 18_000)),
        key=lambda time: math.dist(hero.position_at(time), (4.75, 0.25)),
    )
    assert (hero.position_at(apex), hero.speed_at(apex)) == (
        approx((4.75, 0.25), abs=1e-3),
        approx(2.912950630 / 2**0.5),
    )
    assert hero.facing_at(apex) == approx(45, abs=0.1)
    if model == "planned":
        assert world.pets["dragon"].position_at(2) == approx((4.757848947, 0.565531427), abs=1e-9)


def test_a_short_last_leg_in_line_changes_nothing():
    assert arrival(hero_of([(0, 0), (9.9, 0), (10, 0)], corner_distance=1)) == approx(3.25, abs=3e-9)


def test_a_curve_is_taken_at_the_speed_of_its_radius_however_it_was_sampled():
    circle = [(3 * math.cos(math.tau * n / 36), 3 * math.sin(math.tau * n / 36)) for n in range(36)]
    hero = hero_of(circle, 10, corner_distance=1, grip=3, loop=True)
    assert max(hero.speed_at(5 + ms / 1000) for ms in range(500)) == approx(3, abs=1e-3)
    turn = [
        (5 + 0.05 * math.sin(math.pi * n / 10), 0.05 - 0.05 * math.cos(math.pi * n / 10)) for n in range(11)
    ]
    hero = hero_of([(0, 0), *turn, (0, 0.1)], 6, corner_distance=1)
    assert max(
        hero.speed_at(ms / 1000) for ms in range(6000) if hero.position_at(ms / 1000)[0] > 5.04
    ) == approx(0.632, abs=1e-3)


def test_a_waypoint_has_its_own_corner_distance_and_a_stop_stays_sharp():
    def nearest(corner, **settings):
        hero = hero_of([(0, 0), {"at": [5, 0], **corner}, (5, 5)], 6, **settings)
        return min(math.dist(hero.position_at(ms / 1000), (5, 0)) for ms in range(4000))

    assert nearest({"corner_distance": 2}) == approx(0.5**0.5, abs=1e-3)
    for corner in ({"corner_distance": 0}, {"wait": 1}, {"speed": 0}):
        assert nearest(corner, corner_distance=1) < 1e-3
    assert nearest({}, corner_distance=1, model="naive") < 0.1


@planners
def test_a_door_is_met_where_the_bend_crosses_it(model):
    doors = {
        "across": {"from": [4.6, 0.4], "to": [4.9, 0.1], "closed": True},
        "cut": {"from": [4.9, 0.1], "to": [6, -1], "closed": True},
    }
    cues = [{"when": {"before": "across", "distance": 0.75}, "close": "across"}, {"at": 5, "open": "across"}]
    world = played(scene_data(CORNER, doors=doors, cues=cues, corner_distance=1, model=model), 9, fps=7)
    hero = world.walkers["hero"]
    assert hero.position_at(4) == approx((4.4375, 0.0625))
    assert hero.position_at(world.happenings[0].time) == approx((4.234375, 0.015625))
    assert hero.position_at(9) == (5, 5)


def test_an_order_is_curved_into_if_it_can_be_and_else_he_stops_first():
    def slowest(to):
        hero = hero_of([(0, 0), (30, 0)], corner_distance=1, cues=[{"at": 1, "send": "hero", "to": to}])
        assert hero.position_at(40) == tuple(to)
        return min(hero.speed_at(1 + ms / 1000) for ms in range(1200))

    assert (slowest([20, 8]) > 3.85, slowest([6, 9]) > 1.5, slowest([-5, 1])) == (True, True, 0)


def brute_force(walker):
    """The time of the fastest walk under the limits, by passes forward and back over small steps."""
    points = [complex(*point["at"]) for point in walker["route"]]
    starts = np.concatenate([[0], np.cumsum(np.abs(np.diff(points)))])
    caps, pauses = [(0, 0, 0), (starts[-1], starts[-1], 0)], 0
    for n in range(1, len(points) - 1):
        before, after = points[n] - points[n - 1], points[n + 1] - points[n]
        turn, reach = (
            abs(cmath.phase(after / before)),
            min(walker["corner_distance"], abs(before) / 2, abs(after) / 2),
        )
        if math.degrees(turn) >= 120:
            caps, pauses = [*caps, (starts[n], starts[n], 0)], pauses + math.degrees(turn) / 360
        else:
            caps.append(
                (starts[n] - reach, starts[n] + reach, math.sqrt(walker["grip"] * reach / math.sin(turn / 2)))
            )
    s = np.unique([*np.linspace(0, starts[-1], 40_000), *(end for cap in caps for end in cap[:2])])
    limit = np.full(len(s), float(walker["top_speed"]) ** 2)
    for start, end, speed in caps:
        limit[(s >= start) & (s <= end)] = np.minimum(limit[(s >= start) & (s <= end)], speed**2)
    limit = np.minimum.accumulate(limit - 2 * walker["accel"] * s) + 2 * walker["accel"] * s
    limit = np.minimum.accumulate((limit + 2 * walker["brake"] * s)[::-1])[::-1] - 2 * walker["brake"] * s
    speeds = np.sqrt(np.maximum(limit, 0))
    return pauses + np.sum(2 * np.diff(s) / np.maximum(speeds[1:] + speeds[:-1], 1e-6))


@given(seeds)
def test_his_timing_agrees_with_a_brute_force_solver(seed):
    chance = random.Random(seed)
    route = [{"at": [chance.uniform(-6, 6), chance.uniform(-6, 6)]} for _ in range(chance.randint(3, 8))]
    limits = {
        key: chance.uniform(0.5, 6) for key in ("top_speed", "accel", "brake", "grip", "corner_distance")
    }
    assert arrival(hero_of(route, 300, fps=1, **limits)) == approx(
        brute_force({"route": route, **limits}), abs=1e-4
    )


@given(seeds)
def test_his_velocity_never_jumps_and_he_keeps_his_grip_his_feet_and_the_doors(seed):
    data = random_scene(seed, cues=True, bends=True)
    world, teleports = played(data, 14, fps=1), [cue["at"] for cue in data["cue"] if "teleport" in cue]
    hero = world.walkers["hero"]
    check_feet(hero, 14, teleports)
    moves = [move for _, move in hero.track.history() if move.end > move.start]
    for before, after in pairwise(moves):
        if not any(abs(time - after.start) < 1e-8 for time in teleports):
            assert abs(before.position(after.start) - after.terms[0]) < 1e-8
            assert abs(before.velocity(after.start) - after.velocity(after.start)) < 1e-6
    for before, after in pairwise(tick / 250 for tick in range(3500)):
        if way := velocity(hero, after):
            assert (
                abs((hero.track.at(after).acceleration(after) / way).imag * abs(way))
                <= hero.handling.grip + 1e-4
            )
        for door in (
            world.doors.values()
            if not any(before - 1e-6 <= time <= after + 1e-6 for time in teleports)
            else ()
        ):
            (was, from_along), (now, along) = (
                door.way.local(hero.position_at(time)) for time in (before, after)
            )
            if door.history.at(before) and door.history.began(after) < before - 0.004:
                inside = all(0.03 < each < door.way.width - 0.03 for each in (from_along, along))
                assert not inside or was * now > 0 or min(abs(was), abs(now)) < 1e-7


@given(seeds)
def test_planning_in_each_frame_takes_the_same_bends(seed):
    data = random_scene(seed, cues=seed % 2, bends=True)
    per_frame = Source(data).changed({"walker.hero.model": "planned_per_frame"}).data
    once, anew = (played(each, 12, 7).walkers["hero"] for each in (data, per_frame))
    assert (
        max(math.dist(once.position_at(frame / 7), anew.position_at(frame / 7)) for frame in range(84)) < 1e-6
    )
