"""A player who falls out of the level leaves the height plot through its bottom edge."""

from pathlib import Path

import numpy as np
import pygame
import pytest
from pytest import approx

from sandbox.lanes.readings import Column
from sandbox.lanes.specs import lane_specs
from sandbox.record.shooting import RecordingOptions, RunningShot, ShotSetup
from sandbox.record.shots import choose_shots
from sandbox.scene.load import Source
from sandbox.view.charts.fixed_plots import FixedPlots
from sandbox.view.charts.kinds import PLOTS, value_range
from tests.helpers import steered

SECONDS = 2.5
OFF_A_LEDGE = steered("0 1 0; 1 0 0") | {"view": "side", "wall": [{"box": [-2, 0, 3, 1]}], "lane": [{}, {}]}


@pytest.fixture
def casts():
    (shot,) = choose_shots(Source(OFF_A_LEDGE, Path("scene.toml")), lane_specs, None, SECONDS).shots
    running = RunningShot(ShotSetup(shot, RecordingOptions(), simple=True), {})
    running.go_to(shot.end)
    return running.picture.view.casts


def test_his_height_is_true_all_the_way_down_but_the_axis_ends_with_the_level(casts):
    rows = casts[0].readings.curve(0, SECONDS)
    assert rows[:, Column.HEIGHT] == approx(-rows[:, Column.Y])
    assert rows[:, Column.HEIGHT].min() < -3
    assert value_range(PLOTS["height"].for_scene(casts[0].lane.spec.scene), [rows]) == (-1, 1)


def test_no_curve_is_drawn_while_he_is_out_of_the_level(casts):
    style, surface = RecordingOptions().style, pygame.Surface((1000, 200))
    FixedPlots(["height"], casts, (0, SECONDS), loops=False).draw(surface, style, surface.get_rect(), 1, 9)
    under_the_legend = pygame.surfarray.array3d(surface)[:, 24:]
    is_inked = (abs(under_the_legend - np.array(style.theme.of_lane(1))).max(axis=2) < 40).any(axis=1)
    inked = np.flatnonzero(is_inked)
    longest_gap = np.diff(inked).max() / np.ptp(inked) * SECONDS

    heights = casts[0].readings.curve(0, SECONDS)[:, Column.HEIGHT]
    assert longest_gap == approx((heights < -1).mean() * SECONDS, abs=0.04)
    assert longest_gap > 0.3
