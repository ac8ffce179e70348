"""The window's plots and readouts say only what matters."""

import pygame
from pytest import approx

from sandbox.lanes.lane import Lane
from sandbox.lanes.readings import STATES, Column, Readings
from sandbox.scene.load import load_scene
from sandbox.view.cast import Cast
from sandbox.view.charts.plots import Plots
from sandbox.view.header import header_of
from sandbox.view.options import ViewOptions
from sandbox.view.style import Style, theme_named
from tests.helpers import lane_of, played, scene_data, steered

STYLE = Style(theme_named("dark"))
LINE = [(0, 0), (6, 0)]


def test_a_plot_stops_scrolling_at_rest_and_keeps_the_run():
    lane, surface = Lane(lane_of(scene_data(LINE), 20).spec), pygame.Surface((500, 120))
    plots, pictures = Plots(["speed"], [Cast(lane, 0, ViewOptions())]), []
    for time in range(1, 41):
        lane.advance_to(time)
        plots.draw(surface, STYLE, surface.get_rect(), 1, time, None, (0, float("inf")))
        pictures.append(pygame.image.tobytes(surface, "RGB"))
    assert (pictures[0] != pictures[8], pictures[8] == pictures[-1]) == (True, True)
    assert Readings.shared(lane, None).curve(0, 3)[:, Column.SPEED].max() == approx(4)


def test_the_distance_is_negative_while_the_follower_leads():
    def distance(**pet):
        lane = lane_of(scene_data([(0, 0), (100, 0)], pet))
        lane.advance_to(8)
        return Readings.shared(lane, None).frames(8, 8)[0, Column.GAP]

    assert (distance(), distance(look_ahead=0.5)) == approx((1.0225, -0.9775), abs=1e-3)


def test_a_follower_that_is_left_behind_by_a_turn_or_a_teleport_still_trails():
    for scene, seconds in (("tour", 14), ("chase", 5)):
        lane = lane_of(load_scene(scene).changed({"pet.dragon.model": "lerp_fixed"}).data, 5)
        for time in range(1, seconds + 1):
            lane.advance_to(time)
            assert Readings.shared(lane, None).frames(time - 1, time)[:, Column.GAP].min() >= 0


def test_a_players_turn_is_not_coloured_as_speeding_up():
    lane = lane_of(steered("0 1 0; 1 0 1; 2 0 -1"))
    lane.advance_to(3)
    curve = Readings.shared(lane, None).curve

    def states(start, end):
        return list(dict.fromkeys(STATES[int(each)] for each in curve(start, end)[:, Column.STATE]))

    assert (states(0.1, 0.4), states(1.02, 1.6)) == (["accelerating"], ["turning"])
    assert states(2.02, 2.95) == ["braking", "accelerating"]


def test_one_exact_lane_has_no_readout_until_frames_are_dropped():
    def readouts(data, shown_fps=60):
        lane = lane_of(data)
        lane.advance_to(1)
        cast = Cast(lane, 0, ViewOptions())
        return [each.text for each in header_of(cast, [cast], STYLE, 1, shown_fps, False).readouts]

    assert readouts(scene_data(LINE, {})) == []
    assert readouts(scene_data(LINE, {}), shown_fps=30) == ["30 of 60 shown"]
    assert [each[:10] for each in readouts(scene_data(LINE, model="naive"))] == ["drift refe", "foot slide"]


def test_the_partys_companions_never_stand_on_each_other():
    actors = list(played(load_scene("party").data, 30, fps=2).actors.values())
    for tenth in range(300):
        places = [complex(*each.position_at(tenth / 10)) for each in actors]
        assert min(abs(a - b) for n, a in enumerate(places) for b in places[:n]) > 1.4
