"""Taking control of a walker who has a route, and letting go of him."""

import math

import pygame
import pytest
from pytest import approx

from sandbox.checks.warnings import idle_cues
from sandbox.lanes.readings import Column
from sandbox.scene.load import load_scene
from sandbox.scripts.catalogue import BUNDLED
from sandbox.scripts.script import load_script
from tests.app.test_presets import keep, set_speed, speeds
from tests.app.test_steering import hold, place, sticks
from tests.driver import Driver
from tests.helpers import write

SQUARE = "[walker.hero]\nloop = true\nroute = [[0, 0], [20, 0], [20, 20], [0, 20]]\n"


def square(more=""):
    return Driver(write("s.toml", SQUARE + more))


def steered_off_the_route(more=""):
    """Return a window in which he was taken over on the first leg, steered a little way, and let go."""
    driver = square(more)
    driver.play(2)
    driver.key("c")
    hold(driver, pygame.KSCAN_S, 0.5)
    driver.play(1)
    stood = place(driver)
    assert stood[0] > 3
    assert stood[1] > 1
    driver.key("c")
    return driver, stood


def test_he_is_taken_over_where_he_stands_and_one_undo_gives_him_back():
    driver = square()
    before = driver.data
    driver.play(7)
    stood = place(driver)
    driver.click("control")
    assert place(driver) == approx(stood, abs=1e-3)
    assert driver.hero().facing_at(driver.lane().time) == approx(90)
    driver.ctrl("z")
    assert driver.data == before


@pytest.mark.parametrize("model", ["planned", "naive"])
def test_when_he_is_let_go_he_walks_on_from_there_to_his_next_waypoint(model):
    driver, stood = steered_off_the_route(f'model = "{model}"')
    driver.play(0.04, dt=0.02)
    assert math.dist(place(driver), stood) < 0.2
    driver.play(2)
    x, y = place(driver)
    assert x > stood[0] + 5
    assert y == approx(stood[1] * (20 - x) / (20 - stood[0]), abs=0.01)
    assert not driver.session.notices.latest
    assert driver.data["walker"]["hero"]["model"] == model
    assert sticks(driver.session.scene.source) == [0, 1j, 0]


def test_a_take_that_he_ignores_neither_moves_the_restart_nor_makes_a_slider_lose_his_place():
    driver = square('[[cue]]\nat = 0\nsteer = "hero"\ntake = "3 1 0; 4 0 0"')
    driver.play(4)
    stood = place(driver)
    set_speed(driver, 1)
    assert place(driver) == approx(stood, abs=0.1)
    driver.key("r")
    assert driver.playback.playhead.time == 0


def test_tuning_after_letting_go_keeps_him_on_that_part_of_the_lap():
    driver, _ = steered_off_the_route()
    driver.play(5)
    stood = place(driver)
    set_speed(driver, 1)
    assert place(driver) == approx(stood, abs=0.1)


def test_taking_control_and_letting_go_with_no_steering_changes_nothing():
    driver = square()
    before = driver.data
    driver.play(7)
    stood = place(driver)
    driver.key("c")
    driver.key("c")
    assert driver.data == before
    assert place(driver) == approx(stood, abs=0.15)


def test_a_player_gets_his_own_model_and_its_params_back():
    driver = square('model = "friction_per_frame"\nparams = { keep = 0.7 }')
    before = driver.data
    driver.key("c")
    assert not driver.session.controls.player
    driver.key("c")
    assert driver.data == before


def test_a_flip_changes_the_tuning_and_never_who_steers():
    driver = square()
    keep(driver, "walked")
    driver.key("c")
    set_speed(driver, 7)
    keep(driver, "steered")
    for player in ("hero", None):
        for speed in (4, 7):
            driver.key("b")
            assert (driver.session.controls.player, speeds(driver)) == (player, [speed])
        assert (driver.session.presets.on, driver.session.presets.other) == ("steered", "walked")
        driver.key("c")
    assert [each["walker"]["hero"]["model"] for each in driver.data["preset"].values()] == [
        "planned",
        "player",
    ]


def test_lanes_that_run_presets_are_taken_over_together():
    presets = '[preset.a.walker.hero]\nmodel = "planned"\n[preset.b.walker.hero]\nmodel = "naive"\n'
    driver = square(presets + '[[lane]]\npreset = "a"\n[[lane]]\npreset = "b"\n')
    before = driver.data
    driver.key("c")
    assert [spec.is_player("hero") for spec in driver.session.scene.specs] == [True, True]
    driver.key("c")
    assert driver.data == before


def test_a_flip_to_a_scripts_player_is_refused_once_he_has_been_let_go():
    code = (
        "from sandbox import player_model\n@player_model\ndef mine(body):\n    while True:\n        yield\n"
    )
    scene = write("s.toml", 'flip = ["a"]\n' + SQUARE + '[preset.a.walker.hero]\nmodel = "mine"')
    driver = Driver(scene, script=load_script(write("mine.py", code)))
    driver.key("b")
    assert not driver.session.controls.player
    assert "Take control of him first" in driver.session.notices.latest.text


def test_he_is_not_taken_over_while_a_lane_has_a_behaviour_that_walks_him():
    driver = square('[[lane]]\n[[lane]]\nset = { "walker.hero.behaviour" = "errand" }')
    driver.key("c")
    assert (driver.session.controls.player, driver.session.transport.errors) == (None, [])
    assert "In lane 2, errand moves him" in driver.session.notices.latest.text


PATROL = "def patrol(me, pace=1):\n    yield me.follow_route(loop=True, speed=pace)\n"
OWN_BEHAVIOUR = 'behaviour = "patrol"\nparams = { pace = 2 }\n'


def test_his_own_behaviour_is_set_aside_while_he_is_steered_and_outlasts_a_save():
    path = write("s.toml", SQUARE + OWN_BEHAVIOUR)
    script = load_script(write("mine.py", PATROL))
    driver = Driver(path, script=script)
    before = driver.data["walker"]
    driver.play(2)
    driver.key("c")
    hold(driver, pygame.KSCAN_S, 0.5)
    assert (driver.session.controls.player, driver.session.transport.errors) == ("hero", [])
    driver.ctrl("s")

    reopened = Driver(path, script=script)
    assert reopened.session.controls.player == "hero"
    reopened.key("c")
    reopened.play(2)
    assert reopened.data["walker"]["hero"] == before["hero"] | {"when_steered": {"model": "player"}}
    assert reopened.hero().speed_at(reopened.lane().time) == approx(2)


@pytest.mark.parametrize("more", ["", OWN_BEHAVIOUR])
def test_neither_way_moves_the_clock_or_anyone(more):
    other = "[walker.cat]\nroute = [[0, 5], [90, 5]]\n"
    driver = Driver(write("s.toml", SQUARE + more + other), script=load_script(write("mine.py", PATROL)))

    def places():
        return [
            complex(*each.position_at(driver.lane().time)) for each in driver.lane().world.walkers.values()
        ]

    for _ in ("take control", "let go"):
        driver.play(3)
        time = driver.playback.playhead.time
        stood = places()
        driver.key("c")
        assert driver.playback.playhead.time == time
        assert places() == approx(stood, abs=0.01)


def test_a_restart_that_a_cue_forces_is_announced():
    driver = square('[[cue]]\nat = 1\nteleport = "hero"\nto = [9, 9]')
    driver.play(3)
    driver.key("c")
    assert driver.playback.playhead.time == 0
    assert "starts again" in driver.session.notices.latest.text


def test_a_take_that_is_kept_for_the_next_time_draws_no_warning():
    driver, _ = steered_off_the_route()
    driver.ctrl("s")
    saved = load_scene(driver.session.scene.document.source.path).scene
    assert [cue.steer for cue in saved.cue] == ["hero"]
    assert list(idle_cues([saved], BUNDLED, 1)) == []


def test_a_player_with_a_dash_is_let_go_and_gets_it_back():
    hero = '[walker.hero]\nmodel = "player"\nroute = [[0, 0]]\nbehaviour = "dash"\nparams = { speed = 20 }'
    driver = Driver(write("s.toml", hero))
    before = driver.data
    driver.click("control")
    assert (driver.session.controls.player, driver.session.transport.errors) == (None, [])
    assert not driver.session.notices.latest.bad
    driver.click("control")
    assert driver.data == before


def test_a_lane_does_not_lose_its_own_setting_of_his_behaviour():
    lanes = '[[lane]]\n[[lane]]\nset = { "walker.hero.params.speed" = 5 }'
    driver = square('model = "player"\nbehaviour = "dash"\n' + lanes)
    before = driver.data
    driver.key("c")
    assert driver.data == before
    assert "Lane 2 has its own speed" in driver.session.notices.latest.text


def test_he_rejoins_a_loop_with_rounded_corners():
    driver, stood = steered_off_the_route("corner_distance = 2")
    driver.play(1)
    assert place(driver)[0] > stood[0] + 1


PETS = ["", 'model = "damped"', 'model = "lerp_dt"', "look_ahead = 0.3\ndead_zone = [1, 1]", "tick = 20"]


@pytest.mark.parametrize("pet", PETS)
@pytest.mark.parametrize("more", ["", OWN_BEHAVIOUR])
def test_his_followers_stay_where_they_are_both_ways(more, pet):
    followers = f'[pet.dragon]\ntime = 2.5\n{pet}\n[pet.pup]\nfollows = "dragon"\n'
    driver = Driver(write("s.toml", SQUARE + more + followers), script=load_script(write("mine.py", PATROL)))

    def places():
        return [complex(*each.position_at(driver.lane().time)) for each in driver.lane().world.pets.values()]

    driver.play(3)
    for _ in ("take control", "let go"):
        before = places()
        assert abs(before[0] - complex(*place(driver))) > 0.4
        driver.key("c")
        driver.play(0.04, dt=0.02)
        assert places() == approx(before, abs=0.35)
        hold(driver, pygame.KSCAN_S, 1)
    assert abs(places()[0] - before[0]) > 0.5
    assert driver.session.transport.errors == []


def test_his_take_outlasts_a_handover_in_which_he_is_not_steered():
    driver, _ = steered_off_the_route()
    cues = driver.data["cue"]
    driver.play(3)
    for _ in ("take control", "let go"):
        driver.key("c")
        assert driver.data["cue"] == cues


def test_the_rest_of_his_old_take_does_not_move_him():
    driver = square(
        'when_steered = { model = "player" }\n[[cue]]\nat = 0\nsteer = "hero"\ntake = "0 0 1; 9 0 0"'
    )
    driver.play(2)
    stood = place(driver)
    driver.key("c")
    driver.play(1)
    set_speed(driver, 1)
    driver.key("l")
    assert place(driver) == approx(stood, abs=1e-3)


@pytest.mark.parametrize(("more", "waits"), [("", False), ("[[cue]]\nat = 90\nfps = 30", True)])
def test_a_take_begins_with_his_first_push_unless_another_cue_needs_the_time(more, waits):
    driver = square(more)
    driver.play(12)
    driver.key("c")
    driver.play(1)
    hold(driver, pygame.KSCAN_A, 0.5)
    driver.play(1)
    stood = place(driver)
    driver.ctrl("s")

    reopened = Driver(driver.session.scene.document.source.path)
    assert (reopened.session.scene.specs[0].first_push_time > 12) == waits
    reopened.playback.seek(16)
    reopened.play(0.1)
    assert place(reopened) == approx(stood, abs=0.01)


def test_the_plots_show_no_past_that_the_user_did_not_see():
    driver, _ = steered_off_the_route()
    let_go_at = driver.playback.playhead.time
    driver.play(1)
    rows = driver.session.viewport.picture.cast.readings.curve(0, math.inf)
    assert rows[0, Column.TIME] == approx(let_go_at, abs=0.03)


def test_a_player_who_is_let_go_in_mid_jump_is_put_on_the_floor():
    scene = (
        'view = "side"\nwall = [{ box = [-9, 0, 18, 1] }]\n[walker.hero]\nmodel = "player"\nroute = [[0, 0]]'
    )
    driver = Driver(write("s.toml", scene + '\n[[cue]]\nat = 0\nsteer = "hero"\njump = true'))
    driver.play(0.3)
    assert place(driver)[1] < -1
    driver.key("c")
    assert place(driver) == approx((0, 0))
