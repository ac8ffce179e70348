"""Each engine's follower, two frames of 0.1 s toward a target at 1, worked by hand from its formula."""

import math

import pytest
from pytest import approx

from tests.helpers import lane_of, played, scene_data


def xs(model, fps=10, frames=2, **params):
    data = scene_data([(1, 0)], pet={"model": model, "start": [0, 0], "params": params})
    dragon = played(data, frames / fps, fps).pets["dragon"]
    return [dragon.position_at(frame / fps)[0] for frame in range(1, frames + 1)]


@pytest.mark.parametrize(
    ("model", "params", "expected"),
    [
        ("unity_smooth_damp", {"smooth_time": 0.2}, [1 - 2 / 2.715, 1 - 3 / 2.715**2]),
        ("cinemachine", {"damping": 0.2}, [0.9, 0.99]),
        ("cinemachine", {"damping": 0}, [1, 1]),
        ("godot_camera", {"speed": 15}, [1.5, 0.75]),
        ("godot_camera", {"speed": 30}, [3, -3]),
        ("unreal_interp", {"speed": 5}, [0.5, 0.75]),
        ("unreal_interp", {"speed": 15}, [1, 1]),
        ("unreal_interp", {"speed": 0}, [1, 1]),
        ("phaser_lerp", {"lerp": 0.25}, [0.25, 0.4375]),
        ("spring_drag", {"k": 0.1, "drag": 0.5}, [0.05, 0.1225]),
    ],
)
def test_two_frames(model, params, expected):
    assert xs(model, **params) == approx(expected)


def test_unitys_snaps_to_a_target_that_it_passes_and_ours_does_not():
    def furthest(pet):
        cues = [
            {"at": 2.05, "teleport": "hero", "to": [6.5, 0]},
            {"at": 2.05, "send": "hero", "to": [6.5, 0]},
        ]
        dragon = played(scene_data([(0, 0), (99, 0)], pet=pet, cues=cues), 4, 10).pets["dragon"]
        return max(dragon.position_at(frame / 10)[0] for frame in range(41))

    assert furthest({"model": "unity_smooth_damp", "params": {"smooth_time": 0.2}}) == 6.5
    assert furthest({"model": "smooth_damp", "time": 0.58}) > 6.51


def test_lerp_dt_is_unreals():
    data = scene_data([(0, 0), (9, 0)], pet={"model": "lerp_dt"})
    data["pet"]["unreal"] = {"model": "unreal_interp", "params": {"speed": math.log(50)}}
    lane = lane_of(data, 3)
    for time in lane.run(3):
        assert lane.world.pets["unreal"].position_at(time) == approx(
            lane.world.pets["dragon"].position_at(time)
        )
