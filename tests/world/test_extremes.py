"""Files accept any positive, finite setting. Whatever it is, numbers stay numbers and the picture is drawn."""

import math
from itertools import product

import pygame
import pytest

from sandbox.view.camera import Rig, frame_scenes
from sandbox.view.charts.kinds import PLOTS
from sandbox.view.options import ViewOptions
from sandbox.view.picture import Picture
from sandbox.view.style import Style, theme_named
from tests.helpers import PET_MODELS, WALKER_MODELS, door_at, lane_of, scene_data

EXTREMES = [5e-324, 1e-300, 1e-9, 1e9, 1e300, 1.7e308]
ROUTE = [(0, 0), (3, 0), (6, 1), (0, 2)]
CUES = [{"at": 0.4, "close": "gate"}, {"at": 0.6, "send": "hero", "to": [1, 5]}]
CUES += [{"at": time, "steer": "hero", "stick": [1, time - 0.5]} for time in (0, 0.3, 0.7)]


def check(pet, **walker):
    lane = lane_of(
        scene_data(
            ROUTE, pet, {"gate": door_at(2)}, CUES, **{"corner_distance": int("grip" in walker)} | walker
        ),
        10,
    )
    for time in lane.run(1):
        for actor in lane.world.actors.values():
            assert all(abs(each) < 1e40 for each in actor.position_at(time))
            assert math.isfinite(actor.facing_at(time))
            assert not math.isnan(actor.speed_at(time))
        assert all(
            abs(each) < 1e40 for side in (-1, 1) for each in lane.world.walkers["hero"].foot_at(side, time).at
        )
    surface = pygame.Surface((1280, 400))
    picture = Picture([lane], ViewOptions(plots=tuple(PLOTS), show=("quadratic",)))
    picture.draw(
        surface, Style(theme_named("dark")), surface.get_rect(), Rig(frame_scenes([lane.spec.scene])), 1
    )


@pytest.mark.parametrize("model", [*WALKER_MODELS, "player"])
@pytest.mark.parametrize(
    "setting",
    [
        "top_speed",
        "accel",
        "brake",
        "emergency_brake",
        "turn_rate",
        "door_gap",
        "accept_radius",
        "corner_distance",
        "grip",
    ],
)
def test_one_extreme_setting_of_a_walker(model, setting):
    for value in EXTREMES:
        check({}, model=model, **{setting: value})


@pytest.mark.parametrize("model", ["planned", "planned_per_frame"])
def test_extreme_limits_together(model):
    for top_speed, accel, brake in product([1e-300, 1e12, 1e300], repeat=3):
        check({}, model=model, top_speed=top_speed, accel=accel, brake=brake)


@pytest.mark.parametrize("model", PET_MODELS)
def test_an_extreme_spring(model):
    for time, threshold in product(EXTREMES[::2] + EXTREMES[-1:], [1e-300, 1 - 1e-16]):
        check({"model": model, "time": time, "threshold": threshold})


def test_an_extreme_damped_spring():
    for frequency, damping in product(EXTREMES[::2] + EXTREMES[-1:], [0, 1, *EXTREMES[::2], 1.7e308]):
        check(
            {
                "model": "damped",
                "frequency": frequency,
                "damping": damping,
                "response": 1,
                "dead_zone": [1, 0],
            }
        )
