"""Putting a level right in the window."""

from pathlib import Path

import numpy as np
import pygame
import pytest

from sandbox.app.editor.starts import with_start
from sandbox.extras.maps.levels import load_level
from sandbox.extras.maps.panel import ONE_WAY_MARK, POINTED_MARK, SOLID_MARK
from sandbox.files.errors import BadInput
from sandbox.scene.load import load_scene
from tests.app.random_tuning import RandomTuner
from tests.driver import Driver
from tests.extras.maps.small_maps import layer, ldtk, ldtk_layer, ldtk_level, objects, room, switch, tmx
from tests.extras.maps.test_playing import HALL, START, dropped, shows
from tests.helpers import write

FULL = HALL.replace(".", "#")
DUNGEON = "######## #222222# #222222# ########"


def level(body, tiles=""):
    return tmx(body, (8, 4), 16, f'<tileset firstgid="1" tilewidth="16" tileheight="16">{tiles}</tileset>')


def scene_of(driver):
    return driver.session.scene.source.scene


def walls_of(driver):
    return sorted(scene_of(driver).level.loaded.walls.tolist())


def start_of(driver):
    return scene_of(driver).walker["hero"].route[0].at


def place_after_running_right(driver):
    driver.key("escape")
    driver.playback.play_cue(steer="hero", stick=(1, 0))
    driver.play(3, dt=0.5)
    return driver.hero().position_at(driver.lane().time)


def test_only_a_scene_with_a_level_offers_the_panel():
    driver = Driver("platforms")
    assert not driver.shows("level")
    driver.post(pygame.DROPFILE, file=str(room(HALL, START)))
    driver.click("level")
    assert driver.shows("Collision: solid")
    driver.click("level done")
    assert driver.shows("top_speed")


@pytest.mark.parametrize(
    ("tiles", "floor"),
    [
        (f'<tile id="1">{switch("walkable")}</tile>', "walkable"),
        ('<tile id="1" type="Paving"/>', "Paving"),
        ('<tile id="1"><properties><property name="kind" value="air"/></properties></tile>', "kind = air"),
        ("", "tile 1"),
    ],
)
def test_a_layer_of_both_walls_and_floor_takes_three_clicks(tiles, floor):
    driver = dropped(level(layer(DUNGEON, "dungeon"), tiles))
    driver.click("level", "dungeon: solid")
    assert "no room" in driver.session.notices.latest.text
    driver.click(f"dungeon/{floor}: neither")
    assert place_after_running_right(driver)[0] == pytest.approx(108)


def test_tile_objects_become_walls():
    house = '<object gid="1" x="64" y="64" width="48" height="48"/>'
    driver = dropped(level(layer(FULL, "grass") + objects(START, house)))
    assert "'tile 0' in 'Objects' (1)" in driver.session.notices.latest.text
    driver.click("level", "Objects: solid")
    assert place_after_running_right(driver) == pytest.approx((60, 48))


def test_scenery_that_is_named_like_walls_is_opened_and_he_gets_his_own_start_back():
    scenery = layer("####.... ####.... ####.... ........", "Platforms")
    driver = dropped(level(layer(HALL, "Collision") + scenery + objects(START)))
    assert start_of(driver) != (24, 48)
    driver.click("level", "Platforms: neither")
    assert (walls_of(driver), start_of(driver)) == ([[0, 48, 128, 64]], (24, 48))


def test_choices_are_undone_and_saved():
    driver = dropped(level(layer(HALL, "Collision") + layer("........ ..##....", "v1.2/x") + objects(START)))
    before = driver.data
    driver.click("level", "v1.2/x: one-way")
    driver.ctrl("z")
    assert driver.data == before
    driver.ctrl("y")
    driver.ctrl("s")
    driver.key("return")
    driver.click("Collision: one-way")
    driver.ctrl("s")
    saved = load_scene("map.toml").scene.level
    assert saved.collision == {"v1.2/x": "one-way", "Collision": "one-way"}
    assert saved.loaded.one_way.tolist() == [True, True]


def test_the_walls_are_marked_and_so_is_the_layer_that_is_pointed_at():
    layers = layer(HALL, "Collision") + layer("....##..", "OneWay") + layer("##......", "Clouds")
    driver = dropped(level(layers + objects(START)))
    marks = SOLID_MARK, ONE_WAY_MARK, POINTED_MARK
    assert [shows(driver, mark) for mark in marks] == [False, False, False]
    driver.click("level")
    driver.move("level done")
    assert [shows(driver, mark) for mark in marks] == [True, True, False]
    driver.move("part Clouds")
    rows, columns = np.nonzero((pygame.surfarray.array3d(driver.picture()) == POINTED_MARK).all(axis=2).T)
    assert (columns.max(), rows.max()) == pytest.approx(driver.ground(32, 16), abs=2)


def test_another_view_gives_what_opening_in_that_view_gives_but_keeps_what_was_tuned(run):
    driver = dropped(level(layer(HALL) + objects(START)))
    driver.slide("accel", 0.9)
    accel = driver.data["walker"]["hero"]["accel"]
    driver.click("level")
    for view in ("top", "side"):
        driver.click(f"view {view}")
        run(f"new {view}.toml --level map.tmx --view {view}")
        expected = load_scene(f"{view}.toml").changed({"walker.hero.accel": accel}).data
        assert driver.data == expected


def test_a_click_sets_the_start_beside_any_wall_and_a_later_choice_keeps_it():
    driver = dropped(level(layer(HALL, "Collision") + layer("##......", "Clouds") + objects(START)))
    driver.click("level")
    driver.click(driver.ground(96, 55))
    assert start_of(driver) == (96, 48)
    assert driver.hero().position_at(driver.lane().time) == (96, 48)
    driver.click("Clouds: solid")
    assert start_of(driver) == (96, 48)


def test_a_scene_in_metres_is_put_right_too():
    level(layer(HALL, "rock"))
    hero = '[walker.hero]\nmodel = "player"\nroute = [[2, 3.25]]'
    driver = Driver(write("mine.toml", f'view = "top"\n[level]\nfile = "map.tmx"\n{hero}'))
    driver.click("level", "rock: solid", "view side")
    driver.play(1, dt=0.5)
    assert driver.hero().position_at(driver.lane().time) == pytest.approx((2, 3))


def test_a_new_start_drops_the_start_of_his_take():
    take = {"at": 0, "steer": "hero", "take": "0 1 0"}
    others = take | {"steer": "other", "start": [1, 1]}
    data = {"walker": {"hero": {"route": [[0, 0]]}}, "cue": [take | {"start": [5, 5], "facing": 90}, others]}
    assert with_start(data, "hero", (2, 3)) == {
        "walker": {"hero": {"route": [[2, 3]]}},
        "cue": [take, others],
    }


def test_opening_another_scene_closes_the_panel():
    driver = dropped(room(HALL, START))
    driver.click("level")
    driver.session.new_scene()
    driver.settle()
    assert not (driver.session.editor.active or driver.shows("level done"))


def test_a_solid_layer_keeps_its_ladders_open_and_its_bridges_one_way_until_they_are_chosen():
    path = level(layer([[1, 2, 3]], "main"), '<tile id="1" type="Ladder"/><tile id="2" type="OneWay"/>')
    chosen = load_level(path, collision={"main": "solid"})
    assert (chosen.walls[:, 0].tolist(), chosen.one_way.tolist()) == ([0, 32], [False, True])
    chosen = load_level(path, collision={"main": "neither", "main/Ladder": "solid"})
    assert chosen.walls.tolist() == [[16, 0, 32, 16]]


def test_ldtk_values_entities_and_auto_layers_are_listed_and_can_be_chosen():
    crate = {"__identifier": "Crate", "px": [0, 8], "width": 4, "height": 4}
    layers = (
        ldtk_layer("Grid", "IntGrid", layerDefUid=1, intGridCsv=[1, 2]),
        ldtk_layer("Things", "Entities", entityInstances=[crate]),
        ldtk_layer("Walls", "AutoLayer", autoLayerTiles=[{"px": [0, 16], "src": [0, 0], "t": 0}]),
    )
    path = ldtk(ldtk_level("A", *layers), values=["moss"])
    assert len(load_level(path).walls) == 0
    choices = dict.fromkeys(["Grid/value 2", "Things/Crate", "Walls"], "solid")
    assert sorted(load_level(path, collision=choices).walls[:, :2].tolist()) == [[0, 8], [0, 16], [4, 0]]


def test_a_choice_for_something_that_the_map_lacks_is_named():
    path = room(HALL)
    with pytest.raises(BadInput, match="unknown layer 'Colision'; did you mean 'Collision'"):
        load_level(path, collision={"Colision": "solid"})
    assert "'Collision/gone'" in load_level(path, collision={"Collision/gone": "solid"}).summary


def test_the_map_is_not_written():
    before = room(HALL, START).read_bytes()
    dropped(Path("map.tmx")).click("level", "Collision: neither", "view top")
    assert Path("map.tmx").read_bytes() == before


def test_a_take_begins_at_the_start_that_was_clicked():
    driver = dropped(room(HALL, START))
    take = {"at": 0, "steer": "hero", "take": "0 0 0", "start": [40, 48], "facing": 180}
    driver.session.scene.set(("cue",), [take])
    driver.settle()
    driver.click("level")
    driver.click(driver.ground(96, 47))
    assert driver.hero().position_at(driver.lane().time) == (96, 48)


def test_random_tuning_in_a_level_loses_nothing(run):
    run("new s.toml --level", room(HALL, START))
    user = RandomTuner("s.toml", seed=0)
    user.tune_for(rounds=1)
    assert "level" in user.touched
