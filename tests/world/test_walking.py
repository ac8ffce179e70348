import math
import random
from itertools import accumulate, pairwise

import pytest
from pytest import approx

from tests.helpers import WALKER_MODELS, arrival, braking, hero_of, lane_of, phases, scene_data


@pytest.mark.parametrize("model", ["planned", "planned_per_frame"])
@pytest.mark.parametrize(
    ("route", "seconds"),
    [
        ([(0, 0), (100, 0)], 25.75),
        ([(0, 0), (1, 0)], 0.866025404),
        ([(0, 0), (9.9, 0), (10, 0)], 3.25),
        ([(0, 0), (5, 0), (5, 5)], 3.6175),
        ([(0, 0), (5, 0), (0, 0)], 4.5),
        ([(0, 0), (0, 0), (1, 0)], 0.866025404),
        ([(0, 0), (5, 0), (5, 5e-6), (10, 0)], 3.25),
        ([(3, 4)], 0),
        ([{"at": [0, 0], "wait": 1}, (10, 0)], 4.25),
        ([(0, 0), {"at": [5, 0], "wait": 0.2}, (0, 0)], 4.5),
        ([(0, 0), {"at": [5, 0], "wait": 2}, (0, 0)], 6),
        ([(0, 0), {"at": [5, 0], "wait": 0.1}, (5, 5)], 4.1),
        ([(0, 0), {"at": [5, 0], "wait": 1}, {"at": [5, 0], "wait": 2}, (10, 0)], 6),
        ([(0, 0), {"at": [5, 0], "speed": 1.2}, (10, 0)], 3.6175),
    ],
)
def test_he_arrives_exactly_and_on_time(route, seconds, model):
    hero = hero_of(route, fps=7, model=model)
    assert arrival(hero) == approx(seconds, abs=3e-9)
    assert hero.position_at(40) == route[-1]


def test_a_right_angle_is_taken_at_its_corner_speed():
    hero = hero_of([(0, 0), (5, 0), (5, 5)])
    _, corner = phases(hero, 4)[3]
    assert (hero.position_at(corner), hero.speed_at(corner)) == (approx((5, 0), abs=1e-8), approx(1.2))


def test_he_turns_on_the_spot_at_his_turn_rate():
    hero = hero_of([(0, 0), (5, 0), (0, 0)])
    assert [hero.state_at(t) for t in (1.99, 2.01, 2.49, 2.51)] == [
        "braking",
        "turning",
        "turning",
        "accelerating",
    ]
    assert abs(hero.facing_at(2.25)) == approx(90)


def test_distances_stand_for_acceleration_and_braking():
    assert arrival(hero_of([(0, 0), (10, 0)], top_speed=2, accel_distance=1, brake_distance=4)) == approx(7.5)


def test_a_straight_line_in_a_thousand_pieces_takes_the_same_time():
    chance = random.Random(1)
    cuts = sorted(chance.uniform(0, 100) for _ in range(999))
    assert arrival(hero_of([(0.6 * s, 0.8 * s) for s in (0, *cuts, 100)])) == approx(25.75, abs=3e-9)


def test_the_corners_of_an_equilateral_triangle_are_alike():
    hero = hero_of([(0, 0), (5, 0), (2.5, 2.5 * math.sqrt(3))], loop=True, seconds=8)
    turns = [end - start for (state, start), (_, end) in pairwise(phases(hero, 8)) if state == "turning"]
    assert turns == approx([1 / 3] * 3)


def test_on_a_loop_the_first_waypoint_is_an_ordinary_corner():
    hero = hero_of([(0, 0), (5, 0), (5, 5), (0, 5), (0, 0)], loop=True, seconds=20)
    corners = [time for state, time in phases(hero, 16) if state == "accelerating"]
    assert [hero.position_at(time) for time in corners[::4]] == [approx((0, 0), abs=1e-8)] * 3
    assert [hero.speed_at(time) for time in corners[::4]] == approx([0, 1.2, 1.2], abs=1e-8)


def test_look_ahead_reaches_over_the_seam_of_a_loop():
    hero = hero_of([(9.9, 0), {"at": [10, 0], "wait": 1}, (10, 5), (0, 5), (0, 0)], loop=True)
    assert max(braking(hero)) == 4


@pytest.mark.parametrize("model", WALKER_MODELS)
def test_a_fast_walker_in_long_frames_neither_overshoots_nor_orbits(model):
    lane = lane_of(scene_data([(0, 0), (10.5, 0)], top_speed=20, accel=200, brake=200, model=model), fps=20)
    xs = [lane.world.walkers["hero"].position_at(time)[0] for time in lane.run(5)]
    assert xs == sorted(xs)
    assert 10.4 <= xs[-1] <= 10.5
    assert lane.world.walkers["hero"].state_at(5) == "resting"


@pytest.mark.parametrize(("model", "tolerance"), [("planned", 1e-9), ("planned_per_frame", 1e-6)])
def test_many_waypoints_in_one_frame(model, tolerance):
    route = [(x, 0.01 * (n % 2)) for n, x in enumerate(accumulate([0.3] * 300))]
    slow, fast = (hero_of(route, 3, fps, top_speed=50, accel=100, brake=100, model=model) for fps in (5, 240))
    for frame in range(16):
        assert slow.position_at(frame / 5) == approx(fast.position_at(frame / 5), abs=tolerance)
    assert slow.speed_at(1) == approx(50)


@pytest.mark.parametrize("model", WALKER_MODELS)
def test_his_facing_never_jumps(model):
    route = [(0, 0), (3, 0), (3, 3), {"at": [1, 3], "wait": 0.3}, (1, 5), (1, 1)]
    hero = hero_of(route, seconds=12, fps=1000, model=model, loop=True)
    facings = [hero.facing_at(ms / 1000) for ms in range(12_000)]
    assert max(abs(b - a) for a, b in pairwise(facings)) < 2


def test_arrive_slows_in_proportion_and_naive_stops_dead():
    arrive, naive = (hero_of([(0, 0), (10, 0)], fps=1000, model=model) for model in ("arrive", "naive"))
    assert arrive.speed_at(2.5) == approx(2 * (10 - arrive.position_at(2.5)[0]), rel=0.01)
    assert (naive.speed_at(0.001), naive.speed_at(2.47), naive.speed_at(2.48)) == approx((4, 4, 0))
    assert naive.anim_speed_at(2.6) > 1


def test_a_loop_too_quick_for_time_to_pass_is_a_clear_error():
    data = scene_data([(0, 0), (1, 0), (1, 1), (0, 1)], loop=True, top_speed=1e30, accel=1e30, brake=1e30)
    with pytest.raises(ValueError, match=r"hero stopped.*1,000 waypoints a second"):
        list(lane_of(data, measured=False).run(1))


def test_a_loop_of_a_millimetre_is_refused_by_name_at_once():
    route = [(0.001 * math.cos(math.tau * n / 24), 0.001 * math.sin(math.tau * n / 24)) for n in range(24)]
    with pytest.raises(ValueError, match=r"hero stopped at 0\.[0-5].*loop is so small"):
        list(lane_of(scene_data(route, loop=True)).run(10))
