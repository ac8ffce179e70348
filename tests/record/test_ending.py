"""Where a recording ends when no length is given, and which cues its plot marks."""

import math
from pathlib import Path

import pytest
from pytest import approx

from sandbox.lanes.length import natural_length
from sandbox.lanes.specs import lane_specs
from sandbox.record.shooting import RecordingOptions, RunningShot, ShotSetup
from sandbox.record.shots import choose_shots
from sandbox.scene.load import Source
from sandbox.view.charts.kinds import PLOTS
from sandbox.view.charts.marks import marks_of
from sandbox.view.charts.series import series_of
from sandbox.view.figures.poses import walker_pose
from sandbox.view.style import theme_named
from tests.helpers import door_at, played, scene_data, steered

RUN = [(0, 0), (11, 0)]


def shot_of(data, start=None):
    (shot,) = choose_shots(Source(data, Path("scene.toml")), lane_specs, start, None).shots
    return shot


def slam(distance):
    cue = {"when": {"before": "gate", "distance": distance}, "close": "gate"}
    return scene_data(RUN, doors={"gate": door_at(8, False)}, top_speed=5) | {"cue": [cue]}


def test_it_does_not_wait_for_a_pet_that_only_creeps():
    data = scene_data(RUN, pet={"model": "lerp_fixed"}) | {"fps": 10}
    shot = shot_of(data)
    assert shot.end < 9 < 15 < natural_length(shot.specs[0])
    dragon = played(data, shot.end, 10).pets["dragon"]
    last_half_second = math.dist(dragon.position_at(shot.end - 0.5), dragon.position_at(shot.end))
    assert last_half_second < 0.15  # 10 px a second


@pytest.mark.parametrize("distance", [0.3, 1.6, 4])
def test_he_has_straightened_up_by_the_last_frame(distance):
    end = shot_of(slam(distance)).end
    pose = walker_pose(played(slam(distance), end).walkers["hero"], end)
    assert (pose.accel, pose.alarm) == (approx(0), None)
    assert all(foot.down for foot in pose.feet)


def test_a_slow_walker_is_watched_to_his_stop():
    assert shot_of(scene_data([(0, 0), (1, 0)], top_speed=0.05)).end > 20


def test_a_run_that_never_rests_keeps_its_length():
    shot = shot_of(steered("0 1 0"))
    assert shot.end == natural_length(shot.specs[0])


def test_a_start_after_the_picture_has_settled_still_records():
    shot = shot_of(scene_data(RUN, pet={"model": "lerp_fixed"}) | {"fps": 10}, start=12)
    assert shot.end == natural_length(shot.specs[0])


@pytest.mark.parametrize(("distances", "colours"), [((2, 2), ["text"]), ((1, 3), [0, 1])])
def test_a_lanes_own_cue_is_marked_in_its_colour(distances, colours):
    theme = theme_named("dark")
    shot = shot_of(slam(2) | {"lane": [{"set": {"cue.1.when.distance": each}} for each in distances]})
    running = RunningShot(ShotSetup(shot, RecordingOptions(), simple=True), {})
    running.go_to(shot.end)
    series = [series_of(cast, PLOTS["speed"], (0, shot.end)) for cast in running.picture.view.casts]
    wanted = [theme.text if each == "text" else theme.of_lane(each) for each in colours]
    assert [colour for _, _, colour in marks_of(series, theme, 0)] == wanted


def test_it_does_not_wait_for_a_player_who_only_glides():
    shot = shot_of(steered("0 1 0; 1 0 0", model="friction", brake_time=3))
    assert shot.end < 5 < 7 < natural_length(shot.specs[0])
