"""Cached images look the same as freshly painted ones."""

import numpy as np
import pygame
import pytest
from pygame import Rect

from sandbox.lanes.lane import Lane
from sandbox.lanes.specs import lane_specs
from sandbox.scene.load import load_scene
from sandbox.view.cast import Cast
from sandbox.view.charts.plots import Plots
from sandbox.view.options import ViewOptions
from sandbox.view.style import Style, theme_named
from sandbox.view.surfaces import CachedSurface, fill_around


@pytest.mark.parametrize("rates", [[60], [5, "hitch", 144]])
def test_plots_that_slid_by_have_no_seam_and_no_gap(rates):
    specs = lane_specs(
        load_scene("tour"), [{"fps": fps, "set": {"pet.dragon.model": "lerp_dt"}} for fps in rates]
    )
    lanes, kinds = [Lane(spec) for spec in specs], ("speed", "drift")
    casts = [Cast(lane, n, ViewOptions()) for n, lane in enumerate(lanes)]
    kept, surface = Plots(kinds, casts), pygame.Surface((1000, 160))

    def drawn(plots, now):
        plots.draw(surface, Style(theme_named("dark")), surface.get_rect(), 2, now, None, (0, float("inf")))
        return pygame.surfarray.array3d(surface).astype(int)

    for frame in range(1, 221):
        for lane in lanes:
            lane.advance_to(frame / 20)
        slid = drawn(kept, frame / 20)
    fresh = drawn(Plots(kinds, casts), 11)
    # The left edges are skipped, because a freshly drawn line starts at its first sample there.
    differs = np.abs(slid - fresh).max(axis=2)[np.r_[60:500, 560:1000]] > 110
    inked = fresh[60:480, 20:146].max(axis=2) > 130
    assert (differs.sum() < 20, inked.any(axis=1).all()) == (True, True)


def test_a_held_picture_is_painted_only_when_it_changes():
    surface, held, painted = pygame.Surface((4, 4)), CachedSurface(), []
    for colour in ["red"] * 3 + ["blue"] * 3:
        surface.fill("black")
        held.draw(surface, surface.get_rect(), colour, lambda c=colour: painted.append(c) or surface.fill(c))
        assert surface.get_at((3, 3)) == pygame.Color(colour)
    assert painted == ["red", "red", "blue"]


def test_filling_around_leaves_just_the_holes():
    surface, holes = pygame.Surface((20, 20)), [Rect(2, 3, 5, 5), Rect(5, 6, 30, 2), Rect(0, 0, 0, 0)]
    fill_around(surface, (9, 9, 9), Rect(1, 1, 18, 18), holes)
    for x, y in np.ndindex(20, 20):
        filled = 0 < x < 19 and 0 < y < 19 and Rect(x, y, 1, 1).collidelist(holes) < 0
        assert surface.get_at((x, y)).r == 9 * filled
