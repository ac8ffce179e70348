"""The panel's row for each shape of setting, and the editor's walls and lines of followers."""

import pygame
import pytest
from pytest import approx

from sandbox.app.panels.presets_menu import bundled_items
from sandbox.app.widgets.rows import Rows
from sandbox.scene.bundled_presets import PRESETS
from tests.driver import Driver
from tests.helpers import write

RUN = "[walker.hero]\nroute = [[0, 0], [10, 0]]\n[pet.dragon]\n"
PLAYER = '[walker.hero]\nmodel = "player"\nroute = [[0, 0]]\n'
SIDE = f'view = "side"\n{PLAYER}[[wall]]\nbox = [-4, 0, 12, 1]  # the floor\n'


def opened(text):
    return Driver(write("scene.toml", text), size=(1130, 900))


def enter(driver, name, text):
    driver.click(name)
    driver.type(text)


def dragons(driver):
    return [spec.scene.pet["dragon"] for spec in driver.playback.specs]


def test_the_link_splits_a_slider_and_joins_it_again():
    driver = opened(RUN)
    driver.click("more pet", "link time")
    enter(driver, "value time y", "3")
    driver.click("more pet")
    assert driver.data["pet"]["dragon"] == {"time": [1, 3]}
    driver.click("link time x")
    assert (driver.data["pet"]["dragon"], driver.shows("time y")) == ({"time": 1}, False)


def test_a_rare_setting_shows_while_it_is_used_and_can_be_switched_off():
    driver = opened(RUN)
    assert not driver.shows("max_speed")
    driver.click("more pet")
    enter(driver, "value max_speed", "3")
    enter(driver, "value stop_distance", "1")
    driver.click("more pet", "reset stop_distance")
    assert (driver.shows("max_speed"), driver.shows("stop_distance")) == (True, False)
    enter(driver, "value max_speed", "none")
    assert driver.data["pet"]["dragon"] == {}


def test_a_lane_switches_off_what_it_inherits_and_a_model_drops_what_it_lacks():
    driver = opened(RUN + "max_speed = 3\nstop_distance = 1\ntime = [1, 2]\n")
    driver.key("l")
    driver.click("reset max_speed")
    assert [(each.max_speed, each.stop_distance) for each in dragons(driver)] == [(3, 1), (None, 1)]
    driver.click("pet model", "menu lerp_dt")
    assert [(each.stop_distance, each.time) for each in dragons(driver)] == [(1, (1, 2)), (None, 1)]
    driver.click("remove lane 2", "pet model", "menu damped")
    assert driver.data["pet"]["dragon"] == {"time": [1, 2], "model": "damped"}


def test_a_slider_for_all_lanes_reaches_the_one_lane_whose_model_has_it():
    own = '{ "pet.dragon.model" = "spring", "pet.dragon.max_speed" = 3 }'
    driver = opened(f'{RUN}model = "lerp_dt"\n[[lane]]\n[[lane]]\nset = {own}')
    enter(driver, "value max_speed", "5")
    assert [each.max_speed for each in dragons(driver)] == [None, 5]


def test_limits_are_a_box_or_the_level():
    driver = opened(SIDE + "[camera]\n")
    assert not driver.shows("ease_at_limits")
    driver.click("limits", "menu A box", "reset limits top", "ease_at_limits")
    enter(driver, "value limits left", "99")
    assert driver.data["camera"] == {"limits": {"left": 8, "right": 8, "bottom": 1}, "ease_at_limits": True}
    driver.key("l")
    driver.click("reset limits left")
    assert [[*spec.scene.camera.limits.sides] for spec in driver.playback.specs] == [
        ["left", "right", "bottom"],
        ["right", "bottom"],
    ]
    driver.click("limits", "menu The level")
    assert [spec.scene.camera.limited_by_level for spec in driver.playback.specs] == [False, True]


def test_jump_and_wall_settings_show_only_where_they_matter():
    for text, offered in ((PLAYER, False), (SIDE, True)):
        driver = opened(text)
        driver.click("more walker", "Presets")
        names = [each.name for each in driver.window.ui.regions]
        assert len(names) == len(set(names))
        assert [driver.shows(each) for each in ("jump_height", "coyote_time", "size x", "menu Precise")] == [
            offered
        ] * 4


@pytest.mark.parametrize("models", [("player", "spring"), ("friction", "damped"), ("planned", "lerp_dt")])
def test_every_preset_is_valid_and_is_in_the_scenes_unit(models):
    text = f"pixels_per_metre = 16\n{SIDE}[pet.dragon]\nmodel = '{models[1]}'".replace("player", models[0])
    driver = opened(text)
    speeds = set()
    for item in filter(lambda each: each.action, bundled_items(driver.session)):
        item.action()
        speeds.add(driver.session.scene.source.scene.walker["hero"].top_speed / 16)
    group = PRESETS[{"player": "turn_accel", "friction": "accel_time", "planned": "grip"}[models[0]]]
    assert speeds == {each["top_speed"] for each in group.tunings.values()}


def test_sliders_and_readouts_are_in_pixels(monkeypatch):
    readouts = {}
    monkeypatch.setattr(Rows, "readout", lambda _, name, value: readouts.update({name: value}))
    driver = opened("pixels_per_metre = 32\n" + PLAYER.replace("player", "friction") + "brake_time = 1")
    assert readouts == {"To top speed": "0.5 s", "To stop": "32.7 px, 1 s", "To reverse": "0.5 s"}
    driver.slide("top_speed", 1)
    assert driver.hero().settings.top_speed == 30 * 32
    enter(driver, "value top_speed", "90 px/s")
    assert driver.hero().settings.top_speed == 90


@pytest.mark.parametrize("metre", [1, 16])
def test_a_wall_is_drawn_moved_resized_made_one_way_and_deleted(metre):
    scale = f"pixels_per_metre = {metre}\n" * (metre > 1)
    driver = opened(scale + SIDE.replace("-4, 0, 12, 1", ", ".join(str(n * metre) for n in (-4, 0, 12, 1))))

    def drag(*numbers):
        x0, y0, x1, y1 = (each * metre for each in numbers)
        driver.drag(driver.ground(x0, y0), driver.ground(x1, y1))
        return [each / metre for each in driver.data["wall"][-1]["box"]]

    driver.click("Edit", "add wall")
    assert drag(4.1, -0.9, 2, -1.6) == [2, -1.5, 2, 0.5]
    assert drag(3, -1.25, 4.1, -1.75) == [3, -2, 2, 0.5]
    assert drag(5, -1.5, 6, -1) == [3, -2, 3, 1]
    assert drag(4.5, -1.5, 0, -0.5) != [-1.5, -1, 3, 1]  # it would hold his start
    driver.click("one way")
    assert driver.data["wall"][1]["one_way"]
    driver.key("delete")
    assert len(driver.data["wall"]) == 1
    for _ in range(6):
        driver.ctrl("z")
    assert not driver.session.scene.unsaved


def test_the_side_view_comes_with_a_floor():
    driver = opened(PLAYER)
    driver.click("Edit")
    driver.click(driver.ground(1.5, 0.5), "scene view", "menu side")
    assert driver.data["walker"]["hero"]["route"] == [[0, 0]]  # a player has no use for waypoints
    driver.play(1, dt=0.5)
    assert (driver.data["view"], driver.hero().position_at(1)) == ("side", approx((0, 0)))
    driver.click("scene view", "menu top")
    assert (driver.data["view"], driver.data["walker"]["hero"]["route"]) == ("top", [[0, -0.25]])


def test_a_line_of_pets_is_made_reordered_renamed_and_closed_up():
    def leaders():
        return {name: pet.get("follows") for name, pet in driver.data["pet"].items()}

    driver = opened(RUN)
    driver.click("Edit", "actor dragon", "add pet", "add pet")
    assert leaders() == {"dragon": None, "dragon2": "dragon", "dragon3": "dragon2"}
    driver.click("actor dragon2", "follows")
    assert [item.label for item in driver.window.ui.popup._items] == ["hero", "dragon"]
    driver.click("menu hero", "undo")
    enter(driver, "rename dragon", "first")
    driver.click("delete dragon2")
    assert leaders() == {"first": None, "dragon3": "first"}


@pytest.mark.parametrize("scene", ["camera", "platforms"])
def test_the_fullest_panels_fit_a_small_laptop_and_scroll_only_when_unfolded(scene):
    driver = Driver(scene, size=(1280, 688))  # the first size on a screen of 1366×768
    driver.click("compare", "lane 1")
    for _ in driver.session.selection.scene.actors:
        driver.key("tab")
        assert not driver.shows("scroll")
    driver.click("more pet")
    driver.move("scope")
    driver.post(pygame.MOUSEWHEEL, y=-2)
    assert driver.shows("scroll") and not driver.window.ui.rect_of("scope")


def test_the_panel_shows_the_last_of_several_edits_in_one_frame():
    """No input comes with these edits, so only the scene itself tells the panel to redraw."""
    driver = opened(RUN)
    panel = driver.window.ui.rect_of("panel")
    speeds = iter(range(20, 100))
    for edits in [1, 2, 3, 4]:
        for _ in range(edits):
            driver.session.scene.set(("walker", "hero", "top_speed"), next(speeds) / 10, gesture="a drag")
        driver.window.layout.draw()
        shown = pygame.image.tobytes(driver.picture().subsurface(panel), "RGB")
        driver.draw_afresh()
        assert panel and shown == pygame.image.tobytes(driver.picture().subsurface(panel), "RGB")
        driver.window.layout.draw()
