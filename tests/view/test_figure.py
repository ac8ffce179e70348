"""The walker's pose and figure reflect his motion."""

from itertools import pairwise

import numpy as np
import pygame
import pytest
from pytest import approx

from sandbox.view.figures.door import OPENING_TIME
from sandbox.view.figures.dragon import MEMBRANE, dragon_puppet
from sandbox.view.figures.footing import BODY_ROOM, FOOT_ROOM, MOST_TWIST
from sandbox.view.figures.looks import HAIR, HOOD, SACK, SCARF, SKIN, STEEL
from sandbox.view.figures.poses import pet_pose, walker_pose
from sandbox.view.figures.walker import walker_puppet
from sandbox.view.style import WHITE, mix
from tests.helpers import door_at, hero_of, played, scene_data

CORNER = [(0, 0), (5, 0), (5, 5)]


def pixels_of(colour, pose, puppet=walker_puppet, found=True):
    """Positions are in metres across and down the screen, from the ground under the walker."""
    surface = pygame.Surface((300, 400))
    puppet(pose, (0, 0, 255), 100).sprite((150, 300)).draw(surface)
    return (
        np.argwhere((pygame.surfarray.array3d(surface) == colour).all(axis=2) == found) - (150, 300)
    ) / 100


@pytest.mark.parametrize("reach", [0, 1])
def test_his_head_turns_into_a_corner_before_his_body(reach):
    hero = hero_of(CORNER, corner_distance=reach)
    last_straight = max(n / 100 for n in range(300) if hero.facing_at(n / 100) == 0)
    assert (walker_pose(hero, 0.3).gaze, walker_pose(hero, last_straight).gaze > 30) == (0, True)


@pytest.mark.parametrize("side", [-1, 1])
def test_he_leans_into_a_bend(side):
    hero = hero_of([(0, 0), (0, 6), (side * 3, 12)], corner_distance=1)
    straight, bending = (
        np.mean([pixels_of(HAIR, walker_pose(hero, time + n / 20))[:, 0].mean() for n in range(-2, 3)])
        for time in (1, 1.85)
    )
    assert side * (bending - straight) > 0.12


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


def slammed(**more):
    cues = [{"at": 2.7, "close": "gate"}, {"at": 4, "open": "gate"}]
    return played(scene_data([(0, 0), (14, 0)], doors={"gate": door_at(10)}, cues=cues, **more), 7)


def test_he_waits_for_a_door_to_open_and_then_passes_it_smoothly():
    world = slammed()
    xs = [walker_pose(world.walkers["hero"], 4 + n / 100, [*world.doors.values()]).at[0] for n in range(60)]
    assert xs[round(OPENING_TIME * 100)] < 10 - 0.25
    assert 0 <= np.diff(xs).min() < np.diff(xs).max() < 0.06


def test_he_straightens_up_slowly_after_a_sudden_stop():
    hero = slammed().walkers["hero"]
    heads = [pixels_of(HAIR, walker_pose(hero, 2.85 + n / 20))[:, 0].mean() for n in range(17)]
    assert heads[-1] - heads[0] > 0.25
    assert np.diff(heads).max() < 0.07


@pytest.mark.parametrize("time", [0.05, 0.3, 0.8])
def test_the_dragon_is_straight_above_its_position_and_climbs_over_his_head(time):
    world = slammed(pet={"time": time})
    for moment in np.arange(2, 7, 0.2):
        his, its = walker_pose(world.walkers["hero"], moment), pet_pose(world.pets["dragon"], moment)
        assert abs(pixels_of((0, 0, 255), its, dragon_puppet)[:, 0].mean()) < 0.15
        if its.gap < 0.7:
            snout = pixels_of(mix((0, 0, 255), WHITE, 0.16), its, dragon_puppet)
            assert snout[:, 1].max() < pixels_of(HAIR, his)[:, 1].min()


@pytest.mark.parametrize("look", ["traveller", "guard", "thief"])
def test_each_look_has_its_own_head_and_gear_and_the_actors_colour(look):
    pose = walker_pose(hero_of([(0, 0)], 1, look=look), 0)
    for owner, colours in {"traveller": (SCARF,), "guard": (STEEL,), "thief": (HOOD, SACK)}.items():
        assert all((len(pixels_of(colour, pose)) > 200) == (owner == look) for colour in colours)
    assert len(pixels_of((0, 0, 255), pose)) > 200


@pytest.mark.parametrize(("view", "y_scale"), [("tilted", 0.6), ("top", 1)])
def test_a_planted_foot_is_drawn_on_its_spot(view, y_scale):
    hero = hero_of([(0, 0), (0, 20)], 4)
    poses = [walker_pose(hero, 2 + n / 50, view=view) for n in range(40)]
    ahead, pose = max((foot.at[1] - pose.at[1], pose) for pose in poses for foot in pose.feet if foot.down)
    assert ahead > 0.25
    assert pixels_of((0, 0, 0), pose, found=False)[:, 1].max() == approx(
        (ahead + 0.05) * y_scale + 0.02, abs=0.03
    )


def boots_of(pose):
    """The heel and the toe of each boot, in metres across and down the screen from the scene's origin."""
    origin = np.multiply(pose.at, (1, 0.6))
    legs = walker_puppet(pose, (0, 0, 255), 100).parts[:2]
    return [np.array(leg.shapes[1][1])[1:, :2] + origin for leg in legs]


def check_planted_boots(hero, times, doors=()):
    poses = [walker_pose(hero, time, doors) for time in times]
    planted = 0
    for (before, was), (after, now) in pairwise((pose, boots_of(pose)) for pose in poses):
        for foot in (0, 1):
            if before.feet[foot].down and after.feet[foot].down:
                planted += 1
                heel, toe = np.abs(now[foot] - was[foot]).max(axis=1)
                assert heel < 1e-6
                assert toe < 1e-6 or max(abs(before.toes[foot]), abs(after.toes[foot])) == MOST_TWIST
    assert planted > len(times) / 5


@pytest.mark.parametrize("corner_distance", [0, 1.5])
@pytest.mark.parametrize("top_speed", [1, 2, 4, 7, 10])
def test_no_planted_boot_moves_in_starts_turns_and_stops(top_speed, corner_distance):
    route = np.array([(0, 0), (2, 0), (3, 1), (3, 2.5), (3, 1.5)]) * top_speed / 2
    rate = 2 * top_speed
    settings = {"top_speed": top_speed, "accel": rate, "brake": rate, "corner_distance": corner_distance}
    hero = hero_of(route.tolist(), 6, **settings)
    check_planted_boots(hero, np.arange(0, 6, 1 / 40))


def test_a_door_that_opens_drags_no_planted_boot():
    world = slammed()
    check_planted_boots(world.walkers["hero"], np.arange(2.85, 4.8, 1 / 60), [*world.doors.values()])


@pytest.mark.parametrize("top_speed", [4, 7, 10])
def test_he_runs_with_bent_knees(top_speed):
    hero = hero_of([(0, 0), (200, 0)], 5, top_speed=top_speed)
    bends = []
    for time in np.arange(4, 4.6, 0.01):
        hip, knee, shin = np.array(walker_puppet(walker_pose(hero, time), WHITE, 100).parts[0].shapes[0][1])
        bends.append(abs(np.angle(complex(*(shin - knee)[:2]) / complex(*(knee - hip)[:2]), deg=True)))
    assert np.mean(np.array(bends) > 25) > 0.75


def test_boots_seen_from_the_front_are_flat_and_wide():
    hero = hero_of([(0, 0), (0, 2)], 4)
    pose = walker_pose(hero, 4)
    figure = pixels_of((0, 0, 0), pose, found=False)
    sole = figure[:, 1].max()
    assert sole - 0.6 * (pose.feet[0].at[1] - pose.at[1]) < 0.07
    assert np.isclose(figure[:, 1], sole - 0.02).sum() > 2 * 15  # centimetres of both soles


@pytest.mark.parametrize("speed", [0, 4])
@pytest.mark.parametrize("facing", range(0, 360, 30))
def test_a_wing_shows_its_membrane_all_through_the_stroke(facing, speed):
    pose = pet_pose(played(scene_data([(0, 0)], pet={}), 1).pets["dragon"], 0.5)
    for phase in np.arange(0, 1, 0.125):
        beating = pose._replace(facing=facing, speed=speed, wing_phase=phase, tail=(facing,) * 9)
        assert len(pixels_of(MEMBRANE, beating, dragon_puppet)) > 550  # square centimetres


@pytest.mark.parametrize("time", [2.08, 2.17])
def test_a_player_who_reverses_doesnt_do_the_splits(time):
    cues = [{"at": 0, "steer": "hero", "take": f"0 1 0; {time} -1 0"}]
    hero = hero_of([(0, 0)], 4, model="player", cues=cues)
    for moment in np.arange(2, 3.5, 0.02):
        pose = walker_pose(hero, moment)
        assert all(abs(heel[0] - pose.at[0]) < 0.72 for heel, _ in boots_of(pose))
