import math
from itertools import pairwise

import pytest
from hypothesis import given
from pytest import approx

from tests.helpers import arrival, door_at, hero_of, played, random_scene, seeds

SIDES = (-1, 1)
CORNERS = [(0, 0), (7, 0), (11, 2), (11, 6), {"at": [9, 6], "wait": 1}, (8.7, 6), (12, 7), (3, 3)]


def steps_of(hero, start, end):
    """When each foot lifts, in order."""
    times = [ms / 1000 for ms in range(round(start * 1000), round(end * 1000), 5)]
    return sorted(
        (after, side)
        for side in SIDES
        for before, after in pairwise(times)
        if hero.foot_at(side, before).down and not hero.foot_at(side, after).down
    )


def check_feet(hero, seconds, teleports=(), reach=0.75):
    for side in SIDES:
        times = [n / 250 for n in range(int(seconds * 250))]
        for (t0, before), (t1, after) in pairwise((time, hero.foot_at(side, time)) for time in times):
            if any(t0 <= time + 1e-9 and time <= t1 + 1e-9 for time in teleports):
                continue
            moved = math.dist(before.at, after.at)
            assert moved < (15 + 3 * hero.handling.top_speed) / 250, f"a foot jumps at {t1}"
            assert abs(before.height - after.height) < 0.05
            if before.down and after.down:
                assert moved == 0
            if after.down:
                assert math.dist(after.at, hero.position_at(t1)) <= reach, f"out of reach at {t1}"


@pytest.mark.parametrize("top_speed", [0.5, 1, 2, 2.5, 3, 4, 6, 10])
def test_planted_feet_stay_put_and_in_reach(top_speed):
    hero = hero_of(CORNERS, seconds=70, top_speed=top_speed)
    check_feet(hero, arrival(hero) + 1)


@given(seeds)
def test_feet_hold_through_random_routes_doors_and_orders(seed):
    data = random_scene(seed, cues=seed % 2)
    teleports = [cue["at"] for cue in data.get("cue", []) if "teleport" in cue]
    check_feet(played(data, 12).walkers["hero"], 12, teleports)


@pytest.mark.parametrize(
    ("speed", "cadence", "flies"), [(1, 100, False), (2, 140, False), (3, 188, True), (6, 240, True)]
)
def test_stride_and_cadence_are_those_of_a_person(speed, cadence, flies):
    hero = hero_of([(0, 0), (500, 0)], seconds=65, fps=1, top_speed=speed)
    steps = steps_of(hero, 5, 65)
    assert len(steps) == approx(cadence, abs=1.5)
    assert all(a[1] != b[1] for a, b in pairwise(steps))
    airborne = [not any(hero.foot_at(side, 5 + n / 100).down for side in SIDES) for n in range(200)]
    assert any(airborne) == flies


@pytest.mark.parametrize("length", [0.05, 0.3, 1, 2.2, 5, 10.3])
@pytest.mark.parametrize("top_speed", [1, 4])
def test_the_last_step_lands_under_him_as_he_stops_and_then_they_rest(length, top_speed):
    hero = hero_of([(0, 0), (length, 0)], top_speed=top_speed)
    for side in SIDES:
        foot = hero.foot_at(side, arrival(hero) + 0.25)
        assert (foot.at, foot.down) == (approx((length, 0.11 * side)), True)
        assert hero.foot_at(side, 40) == foot


@pytest.mark.parametrize(
    ("top_speed", "rate"), [(2, 4), (4, 4), (7, 4), (7, 12), (10, 10), (10, 30), (20, 30)]
)
@pytest.mark.parametrize("extra", [5, 5.3, 5.7, 6.1])
def test_he_never_does_the_splits_and_his_last_step_is_no_lunge(top_speed, rate, extra):
    length = top_speed**2 / rate + extra
    hero = hero_of([(0, 0), (length, 0)], seconds=8, fps=1, top_speed=top_speed, accel=rate, brake=rate)
    for time in (n / 100 for n in range(round(100 * arrival(hero)) + 30)):
        apart = abs(hero.foot_at(1, time).at[0] - hero.foot_at(-1, time).at[0])
        assert apart < 1.15
        if length - hero.position_at(time)[0] < 0.4:
            assert apart < 0.55


def test_he_steps_round_as_he_turns_on_the_spot():
    hero = hero_of([(0, 0), (5, 0), (0, 0)], turn_rate=120)
    assert len(steps_of(hero, 1.995, 3.5)) >= 4
    assert hero.foot_at(1, 3.5).at == approx((5, -0.11), abs=0.05)


@pytest.mark.parametrize("time", [2.375, 2.55, 2.7, 2.74])
def test_after_a_slammed_door_they_come_to_rest_under_him(time):
    hero = hero_of([(0, 0), (20, 0)], doors={"gate": door_at(10)}, cues=[{"at": time, "close": "gate"}])
    check_feet(hero, 5)
    for side in SIDES:
        assert math.dist(hero.foot_at(side, time + 0.9).at, hero.position_at(40)) == approx(0.11, abs=0.02)
        assert hero.foot_at(side, time + 0.9) == hero.foot_at(side, 40)


def test_the_animation_parameter_is_his_ground_speed():
    hero = hero_of(CORNERS)
    assert all(hero.anim_speed_at(n / 10) == hero.speed_at(n / 10) for n in range(150))


def test_the_per_frame_planner_takes_the_same_steps():
    once, anew = (hero_of(CORNERS, fps=10, model=model) for model in ("planned", "planned_per_frame"))
    for frame in range(200):
        assert anew.foot_at(1, frame / 10).at == approx(once.foot_at(1, frame / 10).at, abs=1e-6)
