"""Setting a value finely: a slider's width, range and steps, the fine drag, and the arrow keys."""

from itertools import pairwise

import pygame
import pytest

from sandbox.app.widgets.rows import declared
from sandbox.scene.actors import CameraSettings, WalkerSettings
from sandbox.scene.load import load_scene
from sandbox.tuning.settings import settings_of
from sandbox.tuning.sliders import Slider
from tests.driver import Driver, event
from tests.helpers import write

SIDE = 'view = "side"\n[[wall]]\nbox = [-99, 0, 198, 9]\n[walker.hero]\nmodel = "player"\nroute = [[0, 0]]\n'
SLIDERS = [each.slider for table in (WalkerSettings, CameraSettings) for each in settings_of(table).values()]


def value(driver, name="top_speed"):
    return getattr(driver.session.scene.source.scene.walker["hero"], name)


def thumb(driver, name="top_speed"):
    """Return the pixel at which the slider's thumb is drawn."""
    rect = driver.window.ui.rect_of(name)
    picture = driver.picture()
    accent = driver.window.ui.style.theme.accent
    xs = [x for x in range(rect.left, rect.right) if picture.get_at((x, rect.bottom - 3))[:3] == accent]
    return xs[len(xs) // 2], rect.centery


def arrow(driver, way, mod=0):
    driver.key(way, mod, getattr(pygame, f"KSCAN_{way.upper()}"))


@pytest.mark.parametrize("scene", ["tour", "platforms"])
def test_sliders_are_wide_and_the_panel_does_not_scroll(scene):
    driver = Driver(scene)
    driver.key("l")
    assert driver.window.ui.rect_of("top_speed").width > 250
    assert not driver.shows("scroll")


@pytest.mark.parametrize("pixels_per_metre", [None, 28.25])
@pytest.mark.parametrize("steps", [250, 2500])
def test_each_pixel_changes_the_value(pixels_per_metre, steps):
    for slider in SLIDERS:
        slider = slider.in_pixels(pixels_per_metre)
        values = [slider.value_at(n / steps, 1 / steps) for n in range(steps + 1)]
        assert all(low < high for low, high in pairwise(values)), slider


@pytest.mark.parametrize("outside", [-7, 0, 1e-4, 0.9999, 300, 1e9])
def test_a_range_grows_to_hold_a_value(outside):
    for slider in SLIDERS:
        if slider.nearly_all and not 0 < outside < 1:
            continue
        grown = slider.reaching(outside)
        assert grown.value_at(grown.share_of(outside), 1e-9) == pytest.approx(outside, abs=1e-6), slider


def test_a_whole_number_steps_by_one():
    assert Slider("jumps", "", 0, 4, whole=True).stepped(2, 1) == 3


def test_ranges_of_lengths_shrink_with_the_hero():
    usual = load_scene(write("usual.toml", SIDE)).scene
    small = load_scene(write("small.toml", SIDE + "size = [0.2, 0.4]")).scene
    for setting, ratio in {"jump_height": 4, "top_speed": 4, "jump_time": 1, "size": 1}.items():
        large_slider, _ = declared(WalkerSettings, setting, usual)
        small_slider, _ = declared(WalkerSettings, setting, small)
        assert large_slider.high == pytest.approx(ratio * small_slider.high)


def test_a_press_on_the_thumb_changes_nothing_and_shift_drags_finely(monkeypatch):
    driver = Driver()
    x, y = thumb(driver)
    driver.click((x + 4, y))
    assert not driver.session.scene.can_undo
    driver.drag((x + 4, y), (x + 5, y))
    assert value(driver) == pytest.approx(4.07, abs=0.011)
    driver.ctrl("z")
    monkeypatch.setattr(pygame.key, "get_mods", lambda: pygame.KMOD_LSHIFT)
    driver.drag((x + 60, y), (x + 61, y))
    assert value(driver) == pytest.approx(4.007, abs=0.0011)


def test_the_thumb_stays_under_the_pointer_outside_the_usual_range():
    driver = Driver(write("fast.toml", "[walker.hero]\nroute = [[0, 0], [900, 0]]\ntop_speed = 300"))
    x, y = thumb(driver)
    driver.press((x, y))
    for to in (x + 15, x - 150, x - 30):
        driver.move((to, y))
        assert abs(thumb(driver)[0] - to) <= 1
    driver.move((x, y))
    assert value(driver) == 300


def test_arrows_step_the_pressed_slider_and_undo_together():
    driver = Driver()
    driver.slide("top_speed", 0.7)
    dragged = value(driver)
    for kind in (pygame.KEYDOWN, pygame.KEYUP) * 3:  # all in one frame
        pygame.event.post(event(kind, key=pygame.K_RIGHT))
    arrow(driver, "left")
    assert value(driver) == pytest.approx(round(dragged, 1) + 0.2)
    assert driver.playback.playhead.playing
    driver.ctrl("z")
    assert value(driver) == dragged


@pytest.mark.parametrize("then", ["point elsewhere", "pause", "click elsewhere"])
def test_arrows_step_frames_again_once_the_user_has_turned_to_something_else(then):
    driver = Driver()
    place = thumb(driver)
    driver.click(place)
    if then == "point elsewhere":
        driver.move("accel")
    elif then == "pause":
        driver.key("space")
    else:
        driver.click("fps 60")
        driver.move(place)
    arrow(driver, "right")
    assert not driver.session.scene.can_undo
    assert driver.playback.playhead.time == pytest.approx(1 / 60)


def test_arrows_that_steer_are_never_taken_by_a_slider():
    driver = Driver(write("side.toml", SIDE))
    driver.click(thumb(driver))
    arrow(driver, "right")
    assert driver.playback.takes and value(driver) == 4
    arrow(driver, "right", pygame.KMOD_LSHIFT)
    assert value(driver) == 4.1


def test_in_side_view_look_ahead_acts_on_x_until_the_axes_are_linked():
    driver = Driver(write("side.toml", 'focus = "camera"\n' + SIDE + "[camera]\n"))
    driver.slide("look_ahead x", 1)
    assert driver.data["camera"]["look_ahead"] == [1.5, 0]
    driver.click("link look_ahead x")
    driver.slide("look_ahead", 0)
    driver.slide("look_ahead", 1)
    assert driver.data["camera"]["look_ahead"] == 1.5


@pytest.mark.parametrize("text_sizes", [0, 2])
def test_nothing_that_moves_along_a_slider_touches_its_label(text_sizes):
    driver = Driver(write("s.toml", SIDE))
    for _ in range(text_sizes):
        driver.session.viewport.resize_text(1)
    labels = []
    for speed in (0.6, 1, 2, 11):
        driver.session.tuner.set(None, "hero", {"top_speed": speed})
        driver.settle()
        driver.draw_afresh()
        rect = driver.window.ui.rect_of("top_speed")
        pixels = pygame.surfarray.array3d(driver.picture().subsurface(rect))
        is_ink = pixels.min(axis=2) > 150
        lowest = is_ink.any(axis=0).nonzero()[0].max()
        labels.append(pixels[:, : lowest + 1].tobytes())
    assert len(set(labels)) == 1
