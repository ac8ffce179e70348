import math
from itertools import combinations, pairwise

import numpy as np
import pygame
import pytest
from pytest import approx

from sandbox.lanes.lane import Lane, shared_instant
from sandbox.lanes.specs import lane_specs
from sandbox.scene.load import load_scene
from sandbox.view.arrangement import HeaderRoom, arrange
from sandbox.view.camera import Framing, Rig
from sandbox.view.figures.poses import walker_pose
from sandbox.view.figures.walker import walker_puppet
from sandbox.view.style import Style, theme_named
from tests.driver import Driver
from tests.helpers import hero_of


@pytest.mark.parametrize("direction", [1, -1])
def test_a_tenth_of_a_pixel_a_frame_is_smooth_both_ways(direction):
    puppet, centres = walker_puppet(walker_pose(hero_of([(0, 0)], 1), 0), (0, 0, 255), 48), []
    for frame in range(31):
        surface = pygame.Surface((100, 200))
        puppet.sprite((50 + direction * frame * 0.1, 100)).draw(surface)
        weights = pygame.surfarray.array3d(surface).sum(axis=(1, 2))
        centres.append(direction * np.average(np.arange(100), weights=weights))
    assert centres[-1] - centres[0] == approx(3, abs=0.02)
    assert all(0 < b - a < 0.25 for a, b in pairwise(centres))


@pytest.mark.parametrize(("width", "height", "columns"), [(30, 3, 1), (5, 9, 4), (16, 9, 2)])
def test_lanes_are_arranged_to_give_the_scene_most_room(width, height, columns):
    cells = arrange(pygame.Rect(0, 0, 1280, 720), 4, Framing((0, 0), width, height), HeaderRoom((200, 24)), 5)
    assert len({cell.pane.x for cell in cells}) == columns


@pytest.mark.parametrize("rates", [(10, 144), (5, "jitter", "hitch")])
def test_an_overlay_shows_one_instant_at_which_exact_models_coincide(rates):
    lanes = [Lane(spec) for spec in lane_specs(load_scene("tour"), [{"fps": rate} for rate in rates])]
    shown = []
    for picture in range(300):
        for lane in lanes:
            lane.advance_to(picture / 50)
        shown.append(shared_instant(lanes))
        first, *others = (lane.world.pets["dragon"].position_at(shown[-1]) for lane in lanes)
        assert all(math.dist(first, other) < 1e-9 for other in others)
    assert shown == sorted(shown)
    assert shown[-1] > 5.6


def test_the_camera_eases_on_the_spring_at_any_rate():
    framings = []
    for fps in (5, 240):
        rig = Rig(Framing((0, 0), 10, 10))
        rig.subject = Framing((8, 0), 10, 10)
        rig.advance(0)
        rig.zoom_by(2)
        for _ in range(fps // 5):
            rig.advance(1 / fps)
        framings.append((*rig.framing.centre, rig.framing.width))
    assert framings[0] == approx(framings[1])
    assert framings[0][0] == approx(8 * Rig.SPRING.lerp_k(0.2))


@pytest.mark.parametrize("size", [(960, 600), (1280, 720), (1920, 1080), (3840, 2160)])
@pytest.mark.parametrize("keys", ["", "e", "llllllll", "llo", "i", ["f1"]])
def test_no_text_is_off_the_window_or_on_other_text(size, keys, monkeypatch):
    driver = Driver(size=size)
    driver.playback.seek(11)
    for key in keys:
        driver.key(key)
    written, write = [], Style.text

    def spy(style, surface, text, *place, **options):
        rect = write(style, surface, text, *place, **options)
        if surface is driver.window.display.surface and text.strip():
            written.append((text, rect.inflate(-3, -rect.height // 2)))
        return rect

    monkeypatch.setattr(Style, "text", spy)
    if keys == ["f1"]:
        driver.session.ui.popup.draw(driver.window.ui)
    else:
        driver.draw_afresh()
    assert len(written) > 30
    assert [text for text, rect in written if not pygame.Rect((0, 0), size).contains(rect)] == []
    assert [(a, b) for (a, one), (b, other) in combinations(written, 2) if one.colliderect(other)] == []


def test_letters_that_the_main_font_lacks_are_still_drawn():
    def drawn(letter):
        surface = pygame.Surface((40, 30))
        Style(theme_named("dark")).text(surface, letter, (5, 15))
        return pygame.image.tobytes(surface, "RGB")

    letters = "я≈→√≤日本한"
    assert len({drawn(letter) for letter in letters}) == len(letters)
