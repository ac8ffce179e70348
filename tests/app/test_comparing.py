"""What the window shows by default when tunings are compared: the new lane's rate, its title and the plots."""

import pytest

from sandbox.lanes.specs import lane_specs
from sandbox.record.looks import DryRun
from sandbox.record.shots import Shot
from tests.driver import Driver
from tests.helpers import write


def plots(driver):
    return driver.session.viewport.options.plots


def titles(driver):
    return [cast.title(cast.lane.time) for cast in driver.session.viewport.picture.view.casts]


def test_an_added_lane_keeps_the_frame_rate_that_is_on_show():
    driver = Driver()
    driver.click("fps 30")
    driver.play(0.5)
    driver.key("l")
    assert titles(driver) == ["30 FPS", "30 FPS"]


def test_a_copy_has_the_name_of_its_original_until_it_is_changed():
    driver = Driver("platforms")
    driver.key("u")
    driver.key("l")
    assert titles(driver) == ["60 FPS · Exact", "15 FPS · The usual way", "60 FPS · Exact"]
    driver.session.tuner.set(2, "hero", {"jump_height": 3})
    driver.settle()
    assert titles(driver)[2] == "60 FPS · jump height 3 m"


@pytest.mark.parametrize(
    ("scene", "actor", "settings", "plot"),
    [
        ("tour", "hero", {}, "speed"),
        ("tour", "hero", {"top_speed": 6}, "speed"),
        ("tour", "dragon", {"time": 3}, "distance"),
        ("platforms", "hero", {"jump_height": 3}, "height"),
        ("platforms", "hero", {"top_speed": 5}, "speed"),
        ("platforms", "dragon", {"damping": 1.5}, "distance"),
    ],
)
def test_the_window_and_a_recording_plot_what_differs(scene, actor, settings, plot):
    driver = Driver(scene)
    driver.key("l")
    driver.click("fps 15")
    driver.session.tuner.set(1, actor, settings)
    driver.settle()
    assert plots(driver) == (plot,)
    source = driver.session.scene.source
    assert DryRun(Shot(source, lane_specs(source), 0, 1.2)).plots(None) == (plot,)


def test_drift_is_plotted_only_once_a_lane_can_drift():
    driver = Driver()
    driver.key("l")
    driver.click("pet model", "menu lerp_fixed")
    assert plots(driver) == ("distance",)
    driver.click("fps 15")
    assert plots(driver) == ("distance", "drift")


@pytest.mark.parametrize(
    ("scene", "lanes", "follows"), [("tour", 2, False), ("tour", 3, True), ("chase", 3, False)]
)
def test_lanes_follow_the_walker_only_where_he_would_be_tiny(scene, lanes, follows):
    driver = Driver(scene)
    for _ in range(lanes - 1):
        driver.key("l")
    driver.play(0.2)
    assert driver.session.viewport.options.follow == follows


def test_a_player_with_moves_of_his_own_gets_a_plot_of_his_speed_too():
    hero = 'view = "side"\nwall = [{ box = [-9, 0, 18, 1] }]\n[walker.hero]\nmodel = "player"\nroute = [[0, 0]]\n'
    assert plots(Driver(write("plain.toml", hero))) == ("height",)
    assert plots(Driver(write("dash.toml", hero + 'behaviour = "dash"'))) == ("speed", "height")
