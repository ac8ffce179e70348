"""What the stage shows, read from its pixels."""

from unittest.mock import patch

import numpy as np
import pygame
import pytest

from sandbox.lanes.readings import Column, Readings
from sandbox.view.camera import Framing, Rig
from sandbox.view.figures.door import POST_HEIGHT, WOOD
from sandbox.view.figures.dragon import dragon_centre
from sandbox.view.figures.looks import SCARF
from sandbox.view.figures.poses import pet_pose
from sandbox.view.options import ViewOptions
from sandbox.view.picture import Picture
from sandbox.view.style import Style, theme_named
from tests.helpers import door_at, lane_of, played, scene_data, steered

THEME = theme_named("dark")
LINE = [(0, 0), (12, 0)]
GREEN = (0x46, 0xC4, 0x8C)


class Shot:
    def __init__(self, data, time, fps=60, **look):
        lane = lane_of(data, fps)
        lane.advance_to(time)
        self.surface = pygame.Surface((1280, 640))
        picture = Picture([lane], ViewOptions(plots=(), **look))
        picture.draw(self.surface, Style(THEME), self.surface.get_rect(), Rig(Framing((6, 0), 16, 6)), time)
        self.cell = picture.view.cells[0]

    def near(self, x, y=0, height=0, reach=0.1):
        """The pixels round a point of the scene."""
        side = max(round(2 * reach * self.cell.camera.scale), 1)
        rect = pygame.Rect(0, 0, side, side)
        rect.center = [round(each) for each in self.cell.to_screen((x, y), height)]
        return pygame.surfarray.array3d(self.surface.subsurface(rect)).reshape(-1, 3).astype(int)

    def count(self, colour, *place, within=12, **options):
        return int((np.abs(self.near(*place, **options) - colour).max(axis=1) <= within).sum())

    def differs(self, other, *place, **options):
        return bool((self.near(*place, **options) != other.near(*place, **options)).any())


def test_the_walker_and_the_dragon_are_drawn_where_they_are():
    shot = Shot(scene_data([(3, 0)], pet={"offset": [6, 0]}), 0)
    assert shot.count(SCARF, 3, height=1.3, reach=0.4) > 20
    assert shot.count(GREEN, 9, height=1.3, reach=0.6) > 200
    assert shot.count(SCARF, 6, height=1.3, reach=1) == 0


@pytest.mark.parametrize("closed", [True, False])
def test_a_door_has_its_leaves_and_its_lamps(closed):
    shot = Shot(scene_data(LINE, doors={"gate": door_at(8, closed)}), 0)
    assert (shot.count(WOOD, 8.6, 1, height=0.5, reach=0.2) > 100) != closed
    assert shot.count(THEME.bad if closed else THEME.good, 8, 1, POST_HEIGHT + 0.1) > 50


def test_the_plan_ahead_is_coloured_and_marks_where_braking_begins():
    shot = Shot(scene_data([(0, 0), {"at": [5, 0], "wait": 1}, (12, 0)]), 0.1)
    for colour, x in (
        (THEME.cruising, 2),
        (THEME.braking, 4),
        (THEME.accelerating, 5.6),
        (THEME.braking, 11),
    ):
        assert shot.count(colour, x) > 10
    assert shot.count(THEME.braking, 10, 0.22, reach=0.04) > 0
    assert shot.count(THEME.braking, 11, 0.22, reach=0.04) == 0


def test_a_corner_shows_its_speed():
    route = [(0, 0), (8, 0), (8, 3)]
    planned, naive = (Shot(scene_data(route, model=model), 0) for model in ("planned", "naive"))
    assert planned.count(THEME.faint, 8.3, -0.3, reach=0.25) > naive.count(THEME.faint, 8.3, -0.3, reach=0.25)


def test_hard_braking_stays_on_the_route_with_dust_and_an_alarm():
    data = scene_data(LINE, doors={"gate": door_at(10)}, cues=[{"at": 2.55, "close": "gate"}])
    assert Shot(data, 4).count(THEME.emergency, 9.27) > 15
    assert Shot(data, 2.8).count(THEME.emergency, 9.7, height=2.35, reach=0.15) > 30
    assert Shot(data, 3.1).differs(Shot(data, 5), 9.3, 0.45, height=0.1)


def test_footprints_lie_beside_the_route_and_fade():
    def prints(time):
        shot = Shot(scene_data(LINE), time, fps=1)
        return sum(shot.differs(bare, x / 10, 0.11, reach=0.01) for x in range(55, 90))

    bare = Shot(scene_data(LINE), 20)
    assert prints(3) >= 1
    assert prints(8) == 0


def test_no_footprint_lies_beyond_where_he_stops():
    with patch("sandbox.view.stage.traces._print") as printed:
        Shot(steered("0 1 0; 1.2 0 0", model="friction", brake_time=0.15, top_speed=5), 3)
    stop = played(steered("0 1 0; 1.2 0 0", model="friction", brake_time=0.15, top_speed=5), 3).walkers[
        "hero"
    ]
    assert max(call.args[3][0] for call in printed.call_args_list) < stop.position_at(3)[0] + 0.3


def test_a_sliding_foot_leaves_a_red_mark():
    def redness(model):
        pixels = Shot(scene_data(LINE, model=model), 1).near(0.6, reach=0.6)
        return int((pixels[:, 0] > pixels[:, 1] + 60).sum())

    assert redness("naive") > 20
    assert redness("planned") == 0


def test_each_frame_leaves_a_dot():
    shot, bare = (Shot(scene_data(LINE), time, fps=2) for time in (2.5, 20))
    assert [shot.differs(bare, x, reach=0.01) for x in (5, 6, 7)] == [True, False, True]


def test_speech_is_shown_in_a_bubble():
    data = scene_data([(3, 0)], behaviour="waiting_timer")
    assert Shot(data, 0.3).count((255, 255, 255), 3.4, height=2.3, reach=0.2) > 100
    assert Shot(data, 0.2).count((255, 255, 255), 3, height=2.3, reach=0.2) == 0


def test_speech_is_shown_beside_a_pet_that_hovers_over_his_head():
    data = scene_data([(3, 0)], pet={}, behaviour="waiting_timer")
    white = [Shot(data, time).count((255, 255, 255), 3.4, height=2.5, reach=1.2) for time in (0.2, 0.3)]
    assert white[1] > white[0] + 100


def test_drift_is_marked_from_where_it_is_to_where_it_should_be():
    def marked(model):
        return Shot(scene_data(LINE, pet={"model": model}), 2, fps=10).count(THEME.bad, 5, reach=0.5)

    assert marked("lerp_fixed") > 50
    assert marked("spring") == 0


def test_an_order_is_ringed_while_he_brakes_for_it():
    data = scene_data(LINE, cues=[{"at": 1, "send": "hero", "to": [1, 2]}])
    assert Shot(data, 1.3).count(THEME.text, 1, 2, reach=0.3, within=40) > 30
    assert Shot(data, 0.9).count(THEME.text, 1, 2, reach=0.3, within=40) == 0


def test_the_dragons_ring_is_at_its_true_position_and_a_line_shows_its_lag():
    near, far = (Shot(scene_data(LINE, pet={"time": time}), 2.5) for time in (0.4, 1.5))
    assert [shot.count(GREEN, 9 - 1.5, reach=0.2) > 40 for shot in (near, far)] == [False, True]
    assert far.count(GREEN, 8.2, reach=0.05) > 10


def test_the_aim_and_the_dead_zone_are_drawn():
    plain, aimed = (
        Shot(scene_data(LINE, pet=pet), 2) for pet in ({}, {"look_ahead": 1, "dead_zone": [2, 4]})
    )
    for x, y in ((11, 0), (10, 2), (10, -2)):
        assert (plain.count(GREEN, x, y, within=25), aimed.count(GREEN, x, y, within=25) > 3) == (0, True)


def test_from_outside_the_cameras_frame_is_drawn():
    shot = Shot(scene_data([(6, 0)]) | {"camera": {"width": 8, "colour": "#ff00ff"}}, 0)
    assert [shot.count((255, 0, 255), x, within=40) > 10 for x in (2, 4, 10)] == [True, False, True]


def test_the_road_takes_the_bend():
    route = [(0, 0), (8, 0), (8, 4)]
    sharp, round_ = (Shot(scene_data(route, corner_distance=reach), 20) for reach in (0, 2))
    assert [shot.count(THEME.path, 7.1, 0.8, within=2) > 100 for shot in (sharp, round_)] == [False, True]


def test_nothing_of_him_shows_beyond_a_closed_door():
    door, cues = {"gate": door_at(10)}, [{"at": 2.7, "close": "gate"}]
    stopped, bare = (
        Shot(scene_data(route, doors=door, cues=cues), 3.6)
        for route in (LINE, [{"at": [0, 0], "wait": 9}, (12, 0)])
    )
    assert stopped.cell.casts[0].walker.position_at(3.6) == pytest.approx((10, 0))
    assert not any(
        stopped.differs(bare, 10.3, y, height, reach=0.1) for y in (-0.6, 0.6) for height in (0, 1.6)
    )


@pytest.mark.parametrize(
    ("setting", "on", "off"),
    [
        ({"limits": {"right": 10, "bottom": 1}}, [(10, -1), (1, 1)], [(10, 1.6), (11, 1)]),
        ({"stop_distance": 2}, [(8, 0), (7.414, 1.414)], [(8, 1.5)]),
        ({"stop_distance": [2, 1.5]}, [(8, 0), (7.9, 1.5)], [(7.414, 1.1)]),
    ],
)
def test_limits_and_the_stop_distance_are_drawn_on_the_ground(setting, on, off):
    plain, shot = (Shot(scene_data([(6, 0)], pet=pet), 0) for pet in ({}, setting))
    assert all(shot.differs(plain, *at) for at in on)
    assert not any(shot.differs(plain, *at) for at in off)


@pytest.mark.parametrize(("cap", "acts"), [(2, True), ([2, 9], True), (9, False), ([9, 2], False)])
def test_max_speed_is_marked_only_while_it_acts(cap, acts):
    shot = Shot(scene_data([(12, 0)], pet={"start": [10 - 6 * acts, 0], "max_speed": cap}), 0.5)
    x, _ = shot.cell.casts[0].readings.pet.position_at(0.5)
    assert (shot.count(THEME.braking, x - 0.55, reach=0.25, within=30) > 10) == acts


def test_a_line_of_pets_on_one_spot_hovers_one_above_another():
    pets = {"a": {}, "b": {"follows": "a"}, "c": {"follows": "b"}}
    world = lane_of(scene_data([(6, 0)]) | {"pet": pets}).world
    a, b, c = (dragon_centre(pet_pose(world.pets[name], 0)) for name in pets)
    assert [(each.x, each.y) for each in (a, b, c)] == [(0, 0)] * 3
    assert min(b.z - a.z, c.z - b.z) > 0.6


def test_a_teleport_leaves_a_ring_at_each_end_for_a_moment():
    data = scene_data([(3, 0)]) | {"cue": [{"at": 1, "teleport": "hero", "to": [9, 0]}]}
    soon, later = (Shot(data, time, hide=("trails",)) for time in (1.1, 1.5))
    assert soon.differs(later, 2.6, reach=0.05)
    assert soon.differs(later, 9.46, reach=0.05)


@pytest.mark.parametrize(("drop", "dusty"), [(0.05, False), (2, True)])
def test_a_hard_landing_raises_dust(drop, dusty):
    data = scene_data([(6, -drop)], model="player") | {"view": "side", "wall": [{"box": [0, 0, 12, 1]}]}
    landed = played(data, 2).walkers["hero"].flights.last.landed
    soon, later = (Shot(data, landed + time, hide=("trails",)) for time in (0.2, 1))
    assert soon.differs(later, 5.5, -0.12, reach=0.03) == dusty


def test_a_shadow_ends_at_the_ledge():
    def standing_at(x):
        wall = {"box": [0, 0, 6, 1]}
        return Shot(scene_data([(x, 0)], model="player") | {"view": "side", "wall": [wall]}, 0.1)

    at_the_edge, far = standing_at(5.95), standing_at(2)
    assert at_the_edge.differs(far, 5.8, 0.07, reach=0.01)
    assert not at_the_edge.differs(far, 6.15, 0.07, reach=0.01)


def test_the_ground_is_a_plain_grid():
    colours = {tuple(pixel) for pixel in Shot(scene_data([(0, 0)]), 0).near(7, reach=2.5).tolist()}
    assert colours == {THEME.ground, THEME.grid}


def test_the_distance_plot_is_to_the_pets_own_leader():
    pets = {"a": {"offset": [3, 0]}, "b": {"follows": "a", "offset": [1, 0]}}
    lane = lane_of(scene_data([(0, 0)]) | {"pet": pets})
    assert Readings.shared(lane, "b").frames(0, 0)[0, Column.GAP] == -1  # it is in front


def test_the_skid_marks_of_a_dead_stop_show_over_his_shadow():
    shot = Shot(scene_data([(0, 0), (6, 0)], model="naive"), 2.3)
    assert shot.count(THEME.skid, 6, reach=0.3) > 60


def test_the_worn_path_has_a_round_end_and_a_smooth_bend():
    shot = Shot(scene_data([(0, -1), (9, -1), (4, 2)], corner_distance=0.4), 0, hide=("plan",))
    assert shot.count(THEME.path, 3.62, 2.2, reach=0.02, within=0) > 0
    pixels = pygame.surfarray.array3d(shot.surface).astype(int)
    top, bottom = (round(shot.cell.to_screen((0, y))[1]) for y in (-1.3, 0.5))
    left, right = (round(shot.cell.to_screen((x, 0))[0]) for x in (5, 9.5))
    on_path = (np.abs(pixels[left:right, top:bottom] - THEME.ground) > 10).all(axis=2)
    outer_edge = [np.flatnonzero(row).max() for row in on_path.T if row.any()]
    tip = np.argmax(outer_edge)
    assert (np.diff(outer_edge[: tip + 1]) >= 0).all()
    assert (np.diff(outer_edge[tip:]) <= 0).all()
