import math

import pytest
from hypothesis import given
from pytest import approx

from sandbox import EndlessSpring
from tests.helpers import PET_MODELS, lane_of, played, random_scene, scene_data, seeds

LONG_RUN = [(0, 0), (100, 0)]


def drift(model, fps):
    lane = lane_of(scene_data(LONG_RUN, pet={"model": model}), fps)
    return max(lane.drift("dragon", time) for time in lane.run(6))


@pytest.mark.parametrize("fps", [1, 60, "jitter"])
def test_behind_the_long_run(fps):
    world = played(scene_data(LONG_RUN, pet={}), 20, fps)
    assert world.pets["dragon"].position_at(1)[0] == approx(2.040983138, abs=1e-9)
    assert 79 - world.pets["dragon"].position_at(20)[0] == approx(1.022488875, abs=1e-9)


@pytest.mark.parametrize("model", ["spring", "spring_per_frame", "smooth_damp"])
@pytest.mark.parametrize("fps", [1, 10, 144, "hitch"])
def test_a_still_target_is_reached_to_the_threshold(model, fps):
    world = played(scene_data([(9, 2)], pet={"model": model, "start": [0, 0], "offset": [1, -2]}), 1, fps)
    assert world.pets["dragon"].position_at(1) == approx((9.8, 0), abs=1e-9)


def test_the_beginners_lerps_are_what_they_say():
    def after_one_frame(model, fps):
        data = scene_data([(1, 0)], pet={"model": model, "start": [0, 0]})
        return played(data, 1 / fps, fps).pets["dragon"].position_at(1 / fps)[0]

    assert after_one_frame("lerp_dt", 10) == approx(math.log(50) / 10)
    assert after_one_frame("lerp_dt", 2) == 1
    assert after_one_frame("lerp_fixed", 10) == approx(1 - 0.02 ** (1 / 60))


def test_the_per_frame_spring_drifts_by_15_cm_where_the_exact_one_does_not():
    assert drift("spring_per_frame", 10) == approx(0.154, abs=0.002)
    assert drift("spring", 10) < 1e-9


@pytest.mark.parametrize("model", list(PET_MODELS)[1:])
def test_every_per_frame_model_drifts(model):
    assert drift(model, 10) > 0.1
    assert drift(model, 60) == 0


@pytest.mark.parametrize("model", PET_MODELS)
def test_a_frame_of_no_length_changes_nothing(model):
    world = lane_of(scene_data([(1, 2)], pet={"model": model})).world
    world.clock.frame(0)
    assert (world.pets["dragon"].position_at(0), world.pets["dragon"].speed_at(0)) == ((1, 2), 0)


@pytest.mark.parametrize("model", ["naive", "planned_per_frame"])
def test_a_walker_who_is_stepped_by_frames_counts_as_moving_steadily(model):
    world = played(scene_data([(0, 0), {"at": [2, 0], "wait": 0.25}, (5, 0)], pet={}, model=model), 4, 10)
    x, hero = 0, world.walkers["hero"]
    for frame in range(40):
        x = EndlessSpring().follow(
            x, hero.position_at(frame / 10)[0], hero.position_at((frame + 1) / 10)[0], 0.1
        )
        assert world.pets["dragon"].position_at((frame + 1) / 10)[0] == approx(x, abs=1e-9)


@given(seeds)
def test_the_exact_spring_agrees_with_runge_kutta(seed):
    dragon = played(random_scene(seed), 3, fps=3).pets["dragon"]
    p, h = complex(*dragon.position_at(0)), 1 / 1000

    def slope(time, p):
        return dragon.settings.spring.rate * (complex(*dragon.target_at(time)) - p)

    for step in range(3000):
        t = step * h
        a = slope(t, p)
        b = slope(t + h / 2, p + a * h / 2)
        c = slope(t + h / 2, p + b * h / 2)
        p += h / 6 * (a + 2 * b + 2 * c + slope(t + h, p + c * h))
    assert dragon.position_at(3) == approx((p.real, p.imag), abs=1e-5)
    assert dragon.speed_at(3) == approx(abs(slope(3, p)), abs=1e-3)


def test_wings_beat_faster_in_flight():
    dragon = played(scene_data([{"at": [0, 0], "wait": 2}, (100, 0)], pet={}), 6).pets["dragon"]
    hovering, flying = ((dragon.wing_phase_at(t + 0.01) - dragon.wing_phase_at(t)) % 1 for t in (1, 5))
    assert hovering < 0.7 * flying
