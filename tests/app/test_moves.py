"""The action button, and a behaviour's sliders, in the window."""

import pygame
import pytest
from pytest import approx

from sandbox.scene.load import load_scene
from sandbox.scripts.script import load_script
from sandbox.view.listings.inspector import TREE_ROWS, Inspector
from sandbox.view.stage import stage
from tests.driver import Driver
from tests.helpers import played, write

PLAYER = '[walker.hero]\nmodel = "player"\nroute = [[0, 0]]\nbehaviour = "dash"\n'
PRESSES = {
    "X": (pygame.KEYDOWN, pygame.KEYUP, {"key": pygame.K_x, "scancode": pygame.KSCAN_X}),
    "J": (pygame.KEYDOWN, pygame.KEYUP, {"key": pygame.K_j, "scancode": pygame.KSCAN_J}),
    "west": (
        pygame.CONTROLLERBUTTONDOWN,
        pygame.CONTROLLERBUTTONUP,
        {"instance_id": 0, "button": pygame.CONTROLLER_BUTTON_X},
    ),
}


def x_of(driver):
    return driver.hero().position_at(driver.lane().time)[0]


@pytest.mark.parametrize("button", PRESSES)
def test_the_action_button_dashes_and_is_saved_in_the_take(button):
    driver = Driver(write("scene.toml", PLAYER))
    down, up, fields = PRESSES[button]
    for kind in (down, up):
        driver.post(kind, **fields)
        driver.play(0.3)
    driver.ctrl("s")
    assert x_of(driver) == approx(1.8)
    assert [push.action for push in load_scene("scene.toml").scene.cue[0].take.pushes] == [True, False]


def test_a_behaviours_arguments_have_sliders_and_live_in_params():
    driver = Driver(write("scene.toml", PLAYER + '[[cue]]\nat = 0\nsteer = "hero"\naction = true\n'))
    driver.click("value params.speed")
    driver.type("20")
    driver.play(1)
    assert (driver.data["walker"]["hero"]["params"], x_of(driver)) == ({"speed": 20}, approx(3))
    driver.click("walker behaviour", "menu double_jump")
    assert "params" not in driver.data["walker"]["hero"]
    assert driver.shows("params.lift") and not driver.shows("params.speed")


def test_a_scripts_behaviour_on_a_route_has_sliders_too():
    script = write(
        "mine.py",
        "def errand(me, far=3, *rest, seen=[]):\n    seen.append(1)\n    yield me.walk_to((far, 0))\n",
    )
    scene = write("scene.toml", '[walker.hero]\nroute = [[0, 0]]\nbehaviour = "errand"\n')
    driver = Driver(scene, script=load_script(script))
    driver.slide("params.far", 1)
    driver.play(5)
    assert x_of(driver) == approx(12)


def test_the_usual_way_leaves_a_player_with_moves_his_exact_model():
    driver = Driver("moves")
    driver.key("u")
    driver.play(2)
    assert driver.session.transport.errors == []
    assert driver.hero(1).model.exact and not driver.lane(1).world.pets["dragon"].model.exact


@pytest.mark.parametrize(
    ("time", "move"), [(1.3, "double_jump"), (3, "dash"), (5.2, "wall_jump"), (5.6, "wall_jump")]
)
def test_the_inspector_shows_the_move_that_he_is_making(time, move):
    inspector = Inspector(played(load_scene("moves").data, time).walkers["hero"])
    assert inspector.chosen.name == move
    assert {"wall_jump", "double_jump", "dash"} <= {call.name for call in inspector.calls[:TREE_ROWS]}


ON_A_FLOOR = 'view = "side"\n[[wall]]\nbox = [-20, 0, 40, 1]\n'


@pytest.mark.parametrize(
    ("setting", "drawn"),
    [("params.speed", False), ("brake", False), ("top_speed", True), ("jump_height", True)],
)
def test_the_arc_is_drawn_only_for_a_setting_that_changes_it(setting, drawn, monkeypatch):
    arcs = []
    monkeypatch.setattr(stage, "draw_jump", lambda *arguments: arcs.append(arguments))
    driver = Driver(write("scene.toml", ON_A_FLOOR + PLAYER))
    driver.slide(setting, 0.8, let_go=False)
    assert bool(arcs) == drawn


@pytest.mark.parametrize(("behaviour", "last"), [("dash", "cooldown"), ("moves", "climb")])
def test_the_sliders_of_a_chosen_behaviour_come_into_view(behaviour, last):
    driver = Driver(
        write("scene.toml", ON_A_FLOOR + PLAYER.replace('behaviour = "dash"', "")), size=(1280, 600)
    )
    driver.click("more walker")
    driver.session.tuner.set(None, "hero", {"behaviour": behaviour})
    driver.settle()
    for name in ("walker behaviour", f"params.{last}"):
        assert driver.window.ui.rect_of(name).height >= 18
