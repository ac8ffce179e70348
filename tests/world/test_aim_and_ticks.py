import json
import math
import random

import pytest
from hypothesis import given
from pytest import approx

from tests.helpers import (
    lane_of,
    looks,
    played,
    random_player,
    random_scene,
    scene_data,
    seeds,
    with_random_follower,
    write,
)

LONG_RUN = [(0, 0), (100, 0)]
TIMES = {n * 0.73 for n in range(1, 17)}


@pytest.mark.parametrize("fps", [1, "jitter"])
@pytest.mark.parametrize(
    ("aim", "behind"), [({"dead_zone": [2, 0]}, 2.022488875), ({"look_ahead": 0.5}, -0.977511125)]
)
def test_behind_the_long_run(fps, aim, behind):
    assert 79 - played(scene_data(LONG_RUN, pet=aim), 20, fps).pets["dragon"].position_at(20)[0] == approx(
        behind, abs=1e-9
    )


@given(seeds)
def test_the_anchor_is_where_dragging_it_in_small_steps_leaves_it(seed):
    data = random_player(seed) if seed % 2 else random_scene(seed, bends=True)
    data["pet"]["dragon"] |= {"dead_zone": [1.5, 0.6], "look_ahead": 0.4, "offset": [1, 2]}
    data["door"], data["cue"] = {}, [cue for cue in data.get("cue", []) if "steer" in cue]
    world = played(data, 6, fps=2)
    hero, anchor = world.walkers["hero"], None
    for tick in range(6000):
        time = tick / 1000
        aim = complex(*hero.position_at(time)) + 0.4 * hero.track.at(time).velocity(time) + 1 + 2j
        x, y = anchor or (aim.real, aim.imag)
        anchor = min(max(x, aim.real - 0.75), aim.real + 0.75), min(max(y, aim.imag - 0.3), aim.imag + 0.3)
        assert math.dist(anchor, world.pets["dragon"].target_at(time)) < 0.02


@pytest.mark.parametrize("walker", ["planned", "naive"])
@pytest.mark.parametrize("model", ["spring", "damped", "lerp_dt"])
def test_every_follower_has_a_dead_zone_behind_every_walker(walker, model):
    data = scene_data(
        [(0, 0), (5, 0), (3.9, 0)], pet={"model": model, "dead_zone": [2, 2], "damping": 1}, model=walker
    )
    assert played(data, 12, fps=30).pets["dragon"].position_at(12) == approx((4, 0), abs=0.11)


@pytest.mark.parametrize(("interpolate", "x"), [(False, 3), (True, 2.98)])
def test_on_a_fixed_step_he_is_where_his_ticks_leave_him(interpolate, x):
    hero = played(scene_data(LONG_RUN, tick=50, interpolate=interpolate), 1.015, fps=200).walkers["hero"]
    assert (hero.position_at(1.015)[0], hero.speed_at(1.015)) == approx((x, 4), abs=1e-9)


@pytest.mark.parametrize("fps", [7, 144])
def test_a_per_frame_model_is_stepped_at_its_tick_whatever_the_lanes_rate(fps):
    def x(fps, **tick):
        data = scene_data(LONG_RUN, pet={"model": "spring_drag", **tick}, model="arrive", **tick)
        return played(data, 2, fps).pets["dragon"].position_at(2)[0]

    assert x(fps, tick=50) == approx(x(50), abs=1e-9)


def test_a_follower_sees_the_judder_of_a_fixed_step_and_interpolation_cures_it():
    def steps(**settings):
        world = played(scene_data(LONG_RUN, pet={}, tick=50, **settings), 6, fps=144)
        hero, camera = world.walkers["hero"], world.pets["dragon"]
        on_screen = [hero.position_at(n / 144)[0] - camera.position_at(n / 144)[0] for n in range(800, 860)]
        return max(on_screen) - min(on_screen)

    assert steps() == approx(0.08, abs=0.005)
    assert steps(interpolate=True) < 1e-6


@given(seeds, seeds)
def test_sticks_doors_dead_zones_and_ticks_agree_across_frame_schedules(seed, frames_seed):
    chance = random.Random(frames_seed)
    data = random_player(seed) if seed % 2 else random_scene(seed, cues=True, bends=seed % 4)
    with_random_follower(data, seed)
    for actor, stepped in (
        (data["walker"]["hero"], ["naive", "planned_per_frame"]),
        (data["pet"]["dragon"], ["spring_drag"]),
    ):
        if chance.random() < 0.4:
            actor |= {"tick": chance.choice([20, 50]), "interpolate": chance.random() < 0.5}
            actor |= {"model": chance.choice(stepped)} if chance.random() < 0.5 and not seed % 2 else {}
    expected = approx(looks(data, TIMES), abs=1e-9, rel=0)
    assert looks(data, TIMES, [chance.uniform(0, 12) for _ in range(200)]) == expected
    assert looks(data, TIMES, [n / 144 for n in range(1700)]) == expected


def test_the_camera_is_an_actor(run):
    write("scene.toml", "[walker.hero]\nroute = [[0, 0], [100, 0]]\n[camera]\nmodel = 'lerp_dt'\nwidth = 9")
    rows = json.loads(
        run("compare scene.toml --fps 10 --seconds 5 --vs camera.model=lerp_dt,spring --json").out
    )
    assert [(row["actor"], row["drift"] > 0.1) for row in rows[1::2]] == [("camera", True), ("camera", False)]
    last = run("trace chase --set camera.time=0.5 --seconds 3").out.splitlines()[-1].split(",")
    assert (last[1], float(last[2])) == ("camera", approx(8, abs=0.02))
    assert "camera: unknown key 'widht'" in run("check chase --set camera.widht=3").err
    assert "camera" not in run("trace chase --set camera=follow").out


def test_a_replay_moves_steadily_between_its_rows_with_planted_feet():
    route = [
        {"at": [0, 0], "t": 0.5},
        {"at": [4, 0], "t": 2.5},
        {"at": [4, 0], "t": 3},
        {"at": [4, 3], "t": 4},
    ]
    lane = lane_of(scene_data(route, pet={}, model="replay"), fps=7)
    assert max(lane.drift("dragon", time) for time in lane.run(5)) < 1e-9
    hero = lane.world.walkers["hero"]
    assert [hero.position_at(t) for t in (0.2, 1, 2.7, 3.5, 9)] == [(0, 0), (1, 0), (4, 0), (4, 1.5), (4, 3)]
    assert math.dist(hero.foot_at(1, 5).at, (4, 3)) == approx(0.11, abs=0.02)


@pytest.mark.parametrize(
    ("route", "message"),
    [("[[0, 0]]", "route.1: replay needs a time"), ("[{at=[0,0],t=1},{at=[1,0],t=1}]", "must rise")],
)
def test_a_replay_needs_rising_times(run, route, message):
    write("scene.toml", f"[walker.hero]\nmodel = 'replay'\nroute = {route}")
    assert message in run("check scene.toml").err
