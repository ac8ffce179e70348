"""The walker's pose and figure reflect his motion."""

import numpy as np
import pygame
import pytest

from sandbox.view.figures.looks import HAIR, SKIN
from sandbox.view.figures.poses import BODY_ROOM, FOOT_ROOM, walker_pose
from sandbox.view.figures.walker import walker_puppet
from tests.helpers import door_at, hero_of, played, scene_data

CORNER = [(0, 0), (5, 0), (5, 5)]


def pixels_of(colour, pose):
    """Positions are in metres across and down the screen, from the ground under the walker."""
    surface = pygame.Surface((300, 400))
    walker_puppet(pose, (0, 0, 255), 100).sprite((150, 300)).draw(surface)
    return (np.argwhere((pygame.surfarray.array3d(surface) == colour).all(axis=2)) - (150, 300)) / 100


@pytest.mark.parametrize("reach", [0, 1])
def test_his_head_turns_into_a_corner_before_his_body(reach):
    hero = hero_of(CORNER, corner_distance=reach)
    last_straight = max(n / 100 for n in range(300) if hero.facing_at(n / 100) == 0)
    assert (walker_pose(hero, 0.3).gaze, walker_pose(hero, last_straight).gaze > 30) == (0, True)


@pytest.mark.parametrize("side", [-1, 1])
def test_he_leans_into_a_bend(side):
    hero = hero_of([(0, 0), (0, 6), (side * 3, 12)], corner_distance=1)
    straight, bending = (pixels_of(HAIR, walker_pose(hero, time))[:, 0].mean() for time in (1, 1.85))
    assert side * (bending - straight) > 0.2


def test_he_bounces_and_swings_his_arms_toward_the_viewer_as_much_as_across():
    def swings(goal):
        poses = [walker_pose(hero_of([(0, 0), goal], 4), 2 + n / 25) for n in range(18)]
        return [
            np.ptp([pixels_of(HAIR, pose)[:, 1].min() for pose in poses]),
            np.ptp([pixels_of(SKIN, pose)[:, 1].max() for pose in poses]),
        ]

    assert all(np.array(swings((0, 20))) > 0.7 * np.array(swings((20, 0))))


def test_a_heavy_tuning_is_stouter_than_a_nimble_one():
    heavy, nimble = (walker_pose(hero_of([(0, 0)], 1, accel=rate, brake=rate), 0) for rate in (2, 20))
    assert len(pixels_of((0, 0, 255), heavy)) > 1.3 * len(pixels_of((0, 0, 255), nimble))


def test_stopped_on_a_door_he_is_drawn_on_his_own_side():
    world = played(
        scene_data([(0, 0), (12, 0)], doors={"gate": door_at(10)}, cues=[{"at": 2.7, "close": "gate"}]), 5
    )
    for time in (2.8, 3, 4):
        pose = walker_pose(world.walkers["hero"], time, world.doors.values())
        assert pose.at[0] <= 10 - BODY_ROOM + 1e-9
        assert max(foot.at[0] for foot in pose.feet) <= 10 - FOOT_ROOM + 1e-9
