"""What a new scene makes of a map with no options: its view, the player's size, and what it says is left out."""

import re
from pathlib import Path

import pytest

from sandbox.extras.maps.level_scenes import scene_for_level
from sandbox.extras.maps.levels import load_level
from sandbox.scene.load import load_scene
from tests.extras.maps.small_maps import layer, objects, switch, tmx
from tests.extras.maps.test_playing import HALL, last_place

IN_THE_AIR = '<object name="player" x="16" y="8" width="16" height="16"/>'
FULL = HALL.replace(".", "#")
FLOOR_BOX = '<object y="48" width="128" height="16"/>'


@pytest.mark.parametrize("start", [IN_THE_AIR, ""], ids=["a start in the air", "no start"])
@pytest.mark.parametrize(
    "body",
    [
        layer(HALL, "ground"),
        layer("........ ........ ........ ###..###", "Terrain"),
        layer(FULL, "Sky") + layer(HALL, "Floor"),
        objects(FLOOR_BOX, name="Ground"),
        layer(HALL, "Collision"),
    ],
    ids=["tiles", "with a pit", "before a sky", "boxes", "named for collision"],
)
def test_ground_under_open_air_is_seen_from_the_side(run, body, start):
    assert scene_for_level(tmx(body + objects(start), (8, 4), 16, "")).scene.view == "side"
    assert last_place(run, "map.tmx", [0, 0])[1] == 48


@pytest.mark.parametrize(
    "body",
    [
        layer(FULL),
        layer("........ .######. .######. ........"),
        layer(FULL, "grass") + layer(HALL, "Collision"),
        layer("######## #......# #......# ########", "Walls"),
        layer("........ ######## ######## ########") + objects('<object name="player" x="40" y="40"/>'),
    ],
    ids=["a field", "an island", "a wall on grass", "a room", "a shore"],
)
def test_a_floor_is_still_seen_from_above(body):
    assert scene_for_level(tmx(body, (8, 4), 16, "")).scene.view == "top"


@pytest.mark.parametrize(("gap_at", "height"), [(900, 160), (200, 160), (0, 64)])
def test_he_is_as_tall_as_his_start_object_unless_it_is_itself_in_a_low_corridor(gap_at, height):
    floor = '<object y="600" width="1280" height="40"/>'
    ceiling = f'<object x="{gap_at}" y="440" width="256" height="96"/>'
    hero = '<object name="hero" x="40" y="440" width="128" height="160"/>'
    path = tmx(objects(floor, ceiling, name="walls") + objects(hero), (40, 20), 32, "")
    assert scene_for_level(path).scene.metre * 1.8 == pytest.approx(height, abs=0.5)


def test_tiles_with_a_class_or_a_property_are_listed_if_they_are_not_solid():
    slope = '<properties><property name="slope" value="up"/></properties>'
    tiles = [switch("solid"), slope, switch("unisolid")]
    described = "".join(f'<tile id="{n}">{each}</tile>' for n, each in enumerate(tiles))
    tileset = f'<tileset firstgid="1">{described}<tile id="3" type="Bridge"/></tileset>'
    summary = load_level(tmx(layer([[1, 2, 3, 3, 4]], "main"), (5, 1), tileset=tileset)).summary
    assert "Ignored: 'slope = up' in 'main' (1); 'unisolid' in 'main' (2); 'Bridge' in 'main' (1)" in summary


def test_a_level_of_large_tiles_may_be_wider_than_100_000_pixels(run):
    floor = objects('<object y="1536" width="153600" height="512"/>', name="Ground")
    tmx(floor + objects('<object name="player" x="150000" y="1000"/>'), (300, 4), 512, "")
    assert last_place(run, "map.tmx", [0, 0]) == [150000, 1536]


FIT = """fit --to spring --seconds 1 --set camera.limits=none --set 'cue=[{at=0,steer="hero",stick=[1,0]}]'"""


@pytest.mark.parametrize(
    "command",
    [
        "check",
        "trace --seconds 0.1",
        "compare --seconds 0.1",
        "record --at 0 -o a.png",
        "code --for python",
        FIT,
        "publish --set seconds=0.2 --force -o a.html",
    ],
)
def test_every_command_that_takes_a_map_takes_a_view(run, command):
    tmx(layer(FULL, "grass") + layer(HALL, "Collision"), (8, 4), 16, "")
    assert "The view is top" in run(f"{command} map.tmx").err
    status, _, told = run(f"{command} map.tmx --view side")
    assert status == 0
    assert "he starts in a free place" in told
    assert "The view is top" not in told


def test_a_fit_on_a_map_writes_a_scene_in_the_view_that_was_asked_for(run):
    tmx(layer(FULL, "grass") + layer(HALL, "Collision"), (8, 4), 16, "")
    assert run(f"{FIT} map.tmx --view side -o fitted.toml").status == 0
    assert load_scene("fitted.toml").scene.view == "side"
    assert "not with a log" in run("fit log.csv --view side").err


def test_a_page_shows_a_map_in_the_view_that_was_asked_for(run):
    tmx(layer(FULL, "grass") + layer(HALL, "Collision"), (8, 4), 16, "")
    pages = []
    for options in ("", "--view top", "--view side"):
        assert run(f"publish map.tmx --set seconds=0.2 {options} --force -o a.html").status == 0
        pages.append(re.findall(r"base64,([^\"]+)", Path("a.html").read_text(encoding="utf-8")))
    assert pages[0] == pages[1] != pages[2]
