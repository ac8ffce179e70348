"""Limits, pairs, walls and the view in dotted keys, lanes, saving and merging; and keys that number a list."""

import tomllib

import pytest

from sandbox.scene import edits
from sandbox.scene.cues import Cue
from sandbox.scene.load import Source, load_scene
from sandbox.scene.merging import merge
from sandbox.scene.overrides import with_settings
from sandbox.scene.played_cues import keep_cues
from sandbox.scene.save import to_toml, updated_toml
from sandbox.scene.step_edits import through_steps
from sandbox.scene.takes import as_take

TEXT = """# top
title = "Mine"

[walker.hero]
model = "player"
route = [[0, 0], [1, 0]]

[camera]  # the camera
time = 2  # slow
max_speed = 3
limits = { left = 0, right = 9 }  # the room

# the floor
[[wall]]
box = [-4, 1, 20, 1]  # wide

[[wall]]
box = [3, -3, 2, 1]  # a ledge
"""
DATA = tomllib.loads(TEXT)


def in_lane(settings, data=DATA):
    return Source(data | {"lane": [{"set": settings}]}).lanes[0][1]


@pytest.mark.parametrize(
    ("settings", "sides"),
    [
        ({"camera.limits.top": 1}, {"left": 0, "right": 9, "top": 1}),
        ({"camera": {"limits": {"top": 1}}}, {"left": 0, "right": 9, "top": 1}),
        ({"camera.limits": {"top": 1}}, {"top": 1}),
        ({"camera.limits.left": "none"}, {"right": 9}),
        ({"camera.limits": "level", "camera.limits.top": 1}, {"top": 1}),
    ],
)
def test_a_lane_changes_one_side_of_the_limits_or_all_of_them(settings, sides):
    assert in_lane(settings).camera.limits.sides == sides


def test_none_switches_off_a_behaviour():
    assert (
        load_scene("moves").changed({"walker.hero.behaviour": "none"}).scene.walker["hero"].behaviour is None
    )


def test_none_switches_off_only_an_optional_setting():
    scene = in_lane({"camera.max_speed": "none", "title": "none", "wall.2.box.1": 5, "view": "top"})
    assert (scene.camera.max_speed, scene.title, scene.wall[1].box[0], scene.view) == (None, "none", 5, "top")


@pytest.mark.parametrize(
    "settings",
    [
        {"view": "side"},
        {"camera.time": [1, 2]},
        {"camera.limits": "level"},
        {"camera.limits.top": -3},
        {"camera.max_speed": "none", "camera.stop_distance": [1, 2]},
        {"wall.2.one_way": True, "wall.1.box.3": 30},
        {"level.file": "map.tmx"},
        {"camera": "fit"},
    ],
)
def test_saving_keeps_each_comment_on_its_line(settings):
    data = with_settings(DATA, settings)
    text = updated_toml(TEXT, data)
    assert tomllib.loads(text) == tomllib.loads(to_toml(data)) == data
    assert "# the floor\n[[wall]]" in text
    assert all(f"  # {each}" in text for each in ("the camera", "slow", "the room", "wide", "a ledge"))


def test_walls_and_limits_merge_one_by_one():
    base = with_settings(DATA, {"camera.limits": "none"})
    mine = with_settings(edits.set_wall(base, 2, (7, 0), (8, 1)), {"camera.limits.left": 1})
    theirs = with_settings(base, {"wall.2.one_way": True, "camera.limits.top": 2, "view": "side"})
    data, clashes = merge(base, mine, theirs, lambda _: True)
    assert (clashes, data["view"], data["camera"]["limits"]) == ([], "side", {"left": 1, "top": 2})
    assert [each.get("one_way") for each in data["wall"]] == [None, True, None]


def test_numbered_keys_stay_on_their_walls_and_waypoints():
    data = DATA | {
        "lane": [{"set": {"wall.1.one_way": True, "wall.2.box.1": 5, "walker.hero.route.2.wait": 1}}]
    }
    data = edits.insert_waypoint(edits.delete_wall(data, 0), "hero", 1, (4, 4))
    assert data["lane"][0]["set"] == {"wall.1.box.1": 5, "walker.hero.route.3.wait": 1}


def with_take(data):
    return keep_cues(data, [Cue(at=0, steer="hero", take=as_take("1 0 1; 2 0 0"))])


def pushes(scene):
    return [(push.time, push.stick) for cue in scene.cue if cue.take for push in cue.take.pushes]


def test_a_take_that_replaces_a_cue_leaves_a_lanes_keys_on_their_cues():
    cues = [{"at": 3, "steer": "hero", "stick": [1, 0]}, {"at": 4, "fps": 10}]
    data = with_take(DATA | {"cue": cues, "lane": [{"set": {"cue.1.stick": [0, 1], "cue.2.at": 9}}]})
    scene = Source(data).lanes[0][1]
    assert (scene.cue[0].at, pushes(scene)) == (9, [(1, 1j), (2, 0)])


@pytest.mark.parametrize(
    "own",
    [{"cue.1.take": "0 -1 0; 1.5 1 1"}, {"cue": [{"at": 0, "steer": "hero", "take": "0 -1 0; 1.5 1 1"}]}],
)
def test_a_take_reaches_a_lane_that_has_its_own(own):
    cues = [{"at": 0, "steer": "hero", "take": "0 1 0; 3 0 0"}]
    lanes = Source(with_take(DATA | {"cue": cues, "lane": [{}, {"set": own}]})).lanes
    assert [pushes(scene) for _, scene in lanes] == [[(0, first), (1, 1j), (2, 0)] for first in (1, -1)]


def test_a_take_in_a_later_step_leaves_an_earlier_steps_keys_alone():
    cues = [{"at": 3, "steer": "hero", "stick": [1, 0]}, {"at": 4, "fps": 10}]
    lesson = Source(DATA | {"cue": cues, "step": [{"caption": "", "set": {"cue.2.at": 9}}, {"caption": ""}]})
    before = lesson.at_step(1).data
    first, second = Source(through_steps(lesson.data, 1, before, with_take(before))).steps
    assert ([cue.at for cue in first.scene.cue], [cue.at for cue in second.scene.cue]) == ([3, 9], [9, 0])
