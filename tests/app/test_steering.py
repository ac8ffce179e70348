"""A player under the hand, and a camera to see him through."""

import gc
import math
import random
import signal
import tomllib
from pathlib import Path

import pygame
import pytest
from pytest import approx

from sandbox.lanes.playback import Playback
from sandbox.lanes.readings import CURVE_RATE, Column, Readings
from sandbox.lanes.specs import lane_specs
from sandbox.scene.cues import Cue
from sandbox.scene.document import Document
from sandbox.scene.load import Source, load_scene
from sandbox.scene.played_cues import keep_cues
from sandbox.view.charts import plots
from sandbox.view.charts.plots import WINDOW
from tests.driver import Driver
from tests.helpers import scene_data, write

PLAYER = '[walker.hero]\nmodel = "player"\nroute = [[0, 0]]\n[pet.dragon]\n'


@pytest.fixture
def driver():
    return Driver(write("scene.toml", PLAYER))


def key(driver, kind, place, letter="z", mod=0):
    """The letter is whatever a layout has at that place."""
    driver.post(kind, key=pygame.key.key_code(letter), scancode=place, mod=mod, unicode="")


def hold(driver, place, seconds, letter="z"):
    key(driver, pygame.KEYDOWN, place, letter)
    driver.play(seconds)
    key(driver, pygame.KEYUP, place, letter)


def place(driver, lane=0):
    return driver.hero(lane).position_at(driver.lane(lane).time)


def sticks(source):
    return [push.stick for cue in source.scene.cue if cue.take for push in cue.take.pushes]


def velocity(driver):
    time = driver.lane().time
    return driver.hero().track.at(time).velocity(time)


@pytest.mark.parametrize(
    ("name", "way"), [("W", -1j), ("A", -1), ("S", 1j), ("D", 1), ("UP", -1j), ("LEFT", -1), ("RIGHT", 1)]
)
def test_keys_steer_by_their_place_and_are_no_shortcuts(driver, name, way):
    hold(driver, getattr(pygame, f"KSCAN_{name}"), 1, name.lower())
    assert velocity(driver) == approx(4 * way)
    assert (
        driver.playback.playhead.speed,
        driver.playback.playhead.loop,
        driver.playback.playhead.playing,
    ) == (1, None, True)
    driver.play(1.2)
    assert velocity(driver) == 0


def test_shortcuts_stay_with_shift_and_in_other_scenes(driver):
    key(driver, pygame.KEYDOWN, pygame.KSCAN_S, "s", pygame.KMOD_LSHIFT)
    assert (driver.playback.playhead.speed, driver.playback.takes) == (0.5, {})
    tour = Driver()
    key(tour, pygame.KEYDOWN, pygame.KSCAN_S, "s")
    assert tour.playback.playhead.speed == 0.5


def test_a_press_moves_him_in_the_next_picture(driver):
    driver.play(1)
    pygame.event.post(
        pygame.Event(pygame.KEYDOWN, key=pygame.K_d, scancode=pygame.KSCAN_D, mod=0, unicode="")
    )
    driver.window.frame(1 / 60)
    assert place(driver)[0] > 0.0009


def test_a_gamepad_has_a_dead_zone_and_lets_go_when_it_is_unplugged(driver):
    for tilt, speed in ((0.15, 0), (0.59, 2), (1, 4)):
        driver.post(pygame.JOYAXISMOTION, instance_id=0, axis=1, value=tilt)
        driver.play(1)
        assert velocity(driver) == approx(speed * 1j)
    driver.post(pygame.JOYDEVICEREMOVED, instance_id=0)
    driver.play(1.2)
    assert velocity(driver) == 0


def test_a_dpad_made_of_buttons_steers_and_so_does_a_mapped_stick(driver):
    driver.post(pygame.CONTROLLERBUTTONDOWN, instance_id=0, button=pygame.CONTROLLER_BUTTON_DPAD_UP)
    driver.play(1)
    assert velocity(driver) == approx(-4j)
    driver.post(pygame.CONTROLLERBUTTONUP, instance_id=0, button=pygame.CONTROLLER_BUTTON_DPAD_UP)
    driver.post(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=pygame.CONTROLLER_AXIS_LEFTX, value=-32768)
    driver.post(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=pygame.CONTROLLER_AXIS_RIGHTY, value=32767)
    driver.play(2)
    assert velocity(driver) == approx(-4)


def test_losing_the_focus_lets_go(driver):
    key(driver, pygame.KEYDOWN, pygame.KSCAN_D)
    driver.play(1)
    driver.post(pygame.WINDOWFOCUSLOST)
    driver.play(1.2)
    assert (velocity(driver), place(driver)[0]) == (0, approx(5, abs=0.02))


def test_the_held_mouse_draws_him_to_it(driver):
    driver.press(spot := driver.ground(-3, 0))
    driver.play(0.5)
    assert velocity(driver).real < -3
    driver.release(spot)
    driver.play(1.2)
    assert velocity(driver) == 0


def test_one_take_drives_every_lane_and_plays_again_under_new_tuning(driver):
    driver.key("l")
    driver.click("lane rate", "menu 10 FPS")
    driver.key("escape")
    hold(driver, pygame.KSCAN_D, 1)
    hold(driver, pygame.KSCAN_S, 1)
    driver.play(1.5)
    assert place(driver) == place(driver, 1) == approx((4.414, 4.586), abs=0.01)
    driver.click("value top_speed")
    driver.type("2")
    driver.key("r")
    driver.play(3.5)
    assert place(driver) == approx((2.10, 2.15), abs=0.01)


def test_steering_records_over_the_rest(driver):
    hold(driver, pygame.KSCAN_D, 1)
    hold(driver, pygame.KSCAN_S, 1)
    driver.key("r")
    driver.play(0.5)
    hold(driver, pygame.KSCAN_W, 0.2)
    driver.key("r")
    assert (sticks(driver.session.scene.source), len(driver.data["cue"])) == ([1, -1j, 0], 1)
    driver.ctrl("z")
    assert sticks(driver.session.scene.source) == [1, 1j, 0]


def test_a_take_follows_its_player_through_a_rename(driver):
    hold(driver, pygame.KSCAN_D, 1)
    driver.session.editor.rename("walker", "hero", "Ada")
    driver.settle()
    assert driver.lane().world.walkers["Ada"].position_at(1)[0] == approx(3, abs=0.01)


def test_ten_minutes_with_a_stick_save_and_reopen():
    source, chance = load_scene(write("scene.toml", PLAYER)), random.Random(0)
    playback = Playback(lane_specs(source.changed({"fps": 5})))
    for push in range(18_000):
        playback.playhead.time = push / 30
        playback.steer("hero", complex(round(math.sin(push / 40), 2), round(chance.uniform(-0.1, 0.1), 2)))
    (document := Document(source)).edit(keep_cues(source.data, playback.runs[0].played))
    document.save(source.path)
    assert load_scene(source.path).scene.cue[0].take.pushes == tuple(playback.takes["hero"])
    assert source.path.stat().st_size < 400_000


def test_each_lane_is_seen_through_its_own_camera_until_you_step_outside():
    lanes = '[[lane]]\n[[lane]]\nset = { "camera.time" = 3 }\n'
    driver = Driver(
        write("scene.toml", f"[walker.hero]\nroute = [[0, 0], [30, 0]]\n[camera]\nwidth = 9\n{lanes}")
    )
    driver.play(4)
    for cell, lane in zip(driver.session.viewport.picture.view.cells, driver.playback.lanes, strict=True):
        assert cell.camera.centre[0] == lane.world.camera.position_at(lane.time)[0]
    assert driver.ground(15, 0, 0)[0] != approx(driver.ground(15, 0, 1)[0], abs=20)
    driver.key("f")
    driver.play(2)
    one, other = (cell.camera for cell in driver.session.viewport.picture.view.cells)
    assert (one == other, one.sees((0, 0), 0), one.sees((30, 0), 0)) == (True, True, True)


def test_the_first_screen_offers_the_scenes_for_playing():
    driver = Driver()
    driver.click("scene", "menu Steer him yourself")
    assert driver.session.controls.player == "hero"


def test_a_take_survives_a_step_while_paused_and_comes_back_with_undo(driver):
    hold(driver, pygame.KSCAN_D, 2)
    driver.ctrl("s")
    driver.key("r")
    driver.key("space")
    hold(driver, pygame.KSCAN_RIGHT, 0.1, "right")
    assert (driver.playback.takes, driver.playback.playhead.time) == ({}, approx(1 / 60))
    driver.key("space")
    hold(driver, pygame.KSCAN_W, 0.5)
    assert "Undo brings it back" in driver.session.notices.latest.text
    driver.ctrl("z")
    assert (driver.playback.takes, place(driver)[1]) == ({}, 0)
    driver.ctrl("y")
    assert place(driver)[1] < -0.5
    driver.ctrl("q")
    assert driver.shows("Discard")


def test_steering_neither_edits_nor_replays_until_the_take_is_needed(driver):
    data, lanes = driver.data, driver.playback.lanes
    for way in (pygame.KSCAN_D, pygame.KSCAN_S, pygame.KSCAN_A):
        hold(driver, way, 0.3)
    assert (driver.data is data, driver.playback.lanes is lanes) == (True, True)


def test_a_take_and_a_slider_undo_in_the_order_that_they_were_made(driver):
    hold(driver, pygame.KSCAN_D, 1)
    driver.slide("top_speed", 0.9)
    assert sticks(driver.session.scene.source) == [1, 0]
    driver.ctrl("z")
    assert (sticks(driver.session.scene.source), driver.hero().handling.top_speed) == ([1, 0], 4)
    driver.ctrl("z")
    assert (driver.data, driver.session.scene.unsaved) == (tomllib.loads(PLAYER), False)


def test_saving_with_a_key_held_does_not_interrupt_him(driver):
    key(driver, pygame.KEYDOWN, pygame.KSCAN_D)
    driver.play(1)
    driver.ctrl("s")
    driver.play(1)
    assert (sticks(load_scene("scene.toml")), place(driver)[0]) == ([1, 0], approx(7, abs=0.1))
    key(driver, pygame.KEYUP, pygame.KSCAN_D)
    before = place(driver)
    driver.ctrl("s")
    assert place(driver) == approx(before)


@pytest.mark.parametrize("scene", ["scene.toml", "playground"])
def test_ctrl_c_rescues_a_take(scene, monkeypatch):
    write("scene.toml", PLAYER)
    driver = Driver(scene)
    key(driver, pygame.KEYDOWN, pygame.KSCAN_W)
    driver.play(0.5)
    monkeypatch.setattr(driver.window, "frame", lambda dt: signal.default_int_handler(signal.SIGINT, None))
    with pytest.raises(KeyboardInterrupt):
        driver.window.run()
    assert sticks(load_scene(f"{Path(scene).stem}-rescue.toml")) == [-1j, 0]


@pytest.mark.parametrize("leave", ["q", "n"])
def test_leaving_a_bundled_scene_asks_about_its_take(leave):
    driver = Driver("playground")
    hold(driver, pygame.KSCAN_W, 0.5)
    driver.ctrl(leave)
    assert (driver.session.running, driver.session.scene.source.name) == (True, "playground")
    driver.click("Save")
    driver.key("return")
    assert sticks(load_scene("my-playground.toml")) == [-1j, 0]


def test_a_reload_asks_about_a_take_and_undo_brings_it_back(driver):
    hold(driver, pygame.KSCAN_D, 0.5)
    write("scene.toml", PLAYER + "time = 2\n")
    driver.play(0.5)
    driver.click("Reload")
    assert sticks(driver.session.scene.source) == []
    driver.ctrl("z")
    assert sticks(driver.session.scene.source) == [1, 0]


@pytest.mark.parametrize("earlier", ["", '[[cue]]\nat = 0\nsteer = "hero"\ntake = "5 0 0"\n'])
def test_takes_from_two_windows_clash_and_neither_is_lost(earlier):
    path = write("scene.toml", PLAYER + earlier)
    one, other = Driver(path), Driver(path)
    hold(one, pygame.KSCAN_D, 0.5)
    hold(other, pygame.KSCAN_W, 0.5)
    other.ctrl("s")
    one.ctrl("s")
    one.click("Keep my edits")
    assert "the take of hero" in one.session.notices.latest.text
    one.ctrl("s")
    assert (sticks(load_scene(path)), sticks(load_scene("scene-replaced.toml"))) == ([1, 0], [-1j, 0])


def test_a_take_replaces_chained_pushes_and_keeps_the_cues_timed_after_them():
    chain = [
        {"at": 0, "steer": "hero", "stick": [1, 0]},
        {"after": 1, "steer": "hero", "stick": [0, 1]},
        {"after": 1, "fps": 10},
    ]
    data = keep_cues(tomllib.loads(PLAYER) | {"cue": chain}, [Cue(at=0, steer="hero", take="0.5 0 0")])
    assert data["cue"] == [chain[0], {"at": 2, "fps": 10}, {"at": 0, "steer": "hero", "take": "0.5 0 0"}]


@pytest.mark.parametrize("slices", [1, 2, 3, 4])
def test_a_push_in_the_middle_of_a_replay_reaches_every_lane(slices):
    playback = Playback(lane_specs(Source(scene_data([(0, 0)], model="player")), [{}] * 3))
    playback.tick(1)
    playback.retune(playback.specs)
    for _ in range(slices):
        playback.tick(0, budget=0)
    playback.steer("hero", 1)
    playback.tick(2)
    assert [lane.world.walkers["hero"].speed_at(3) for lane in playback.lanes] == [4] * 3


def test_a_release_never_comes_before_its_press():
    playback = Playback(lane_specs(Source(scene_data([(0, 0)], model="player")), [{"fps": 1000}]))
    playback.tick(0.002)
    playback.steer("hero", 1)
    playback.playhead.time += 0.002
    playback.steer("hero", 0)
    playback.tick(2)
    playback.tick(1)
    assert playback.lanes[0].world.walkers["hero"].speed_at(1) == 0


def test_a_take_by_gamepad_alone_shows_as_unsaved():
    driver, bar = Driver("playground"), (0, 0, 1280, 40)
    before = pygame.image.tobytes(driver.picture().subsurface(bar), "RGB")
    driver.post(pygame.JOYAXISMOTION, instance_id=0, axis=0, value=1.0)
    driver.play(0.2)
    assert pygame.image.tobytes(driver.picture().subsurface(bar), "RGB") != before


def test_enter_keeps_a_take_when_the_file_has_changed(driver):
    hold(driver, pygame.KSCAN_D, 0.5)
    write("scene.toml", PLAYER + "time = 2\n")
    driver.play(0.5)
    driver.key("return")
    assert (sticks(driver.session.scene.source), driver.data["pet"]["dragon"]["time"]) == ([1, 0], 2)


@pytest.mark.parametrize("presses", [1, 2, 3])
@pytest.mark.parametrize("steered", [False, True])
def test_comparing_with_the_usual_way_is_no_work_to_save_but_a_take_is(presses, steered):
    driver = Driver("playground")
    if steered:
        hold(driver, pygame.KSCAN_D, 0.3)
    for _ in range(presses):
        driver.key("u")
    assert len(driver.session.scene.specs) == 1 + presses % 2
    assert bool(driver.session.saver.rescue()) == steered
    driver.ctrl("q")
    assert driver.session.running == steered


def test_steering_neither_draws_the_panel_again_nor_leaves_work_for_the_collector(driver, request):
    hold(driver, pygame.KSCAN_D, 0.3)
    inputs = driver.window.ui.inputs
    gc.collect()
    gc.freeze()  # the suspended generators of earlier tests take several collections to go
    request.addfinalizer(gc.unfreeze)
    hold(driver, pygame.KSCAN_A, 0.5)
    driver.post(pygame.JOYBUTTONDOWN, instance_id=0, button=0)
    assert (driver.window.ui.inputs, gc.collect()) == (inputs, 0)
    driver.key("5")
    assert driver.window.ui.inputs > inputs


def test_the_plot_keeps_the_last_motion_after_a_replay_long_after_it(driver):
    hold(driver, pygame.KSCAN_D, 1)
    driver.play(30, dt=2)
    driver.playback.playhead.playing = False
    driver.click("value top_speed")
    driver.type("2")
    driver.playback.seek(driver.playback.playhead.time - 0.5)
    driver.settle()
    readings = Readings.shared(driver.lane(), "hero")
    stopped = readings.last_moved()
    speeds = readings.curve(stopped - WINDOW + 1, stopped + 1)[:, Column.SPEED]
    assert (driver.playback.playhead.time > 30, stopped < 5, speeds.max()) == (True, True, approx(2))


@pytest.mark.parametrize(
    ("take", "playhead"),
    [("0 -1 0; 10 0 0", 13), ("0 -1 0; 10 0 0", 14), ("0 -1 0; 10 0 0", 30), ("0 1 0; 20 0 0", 40)],
    ids=["just after the stop", "a second later", "long after", "after pushing on a wall"],
)
def test_a_plot_at_rest_has_no_blank_part_after_a_replay(take, playhead, monkeypatch):
    more = f'[[wall]]\nbox = [3, -1, 1, 2]\n[[cue]]\nat = 0\nsteer = "hero"\ntake = "{take}"\n'
    driver = Driver(write("scene.toml", PLAYER + more))
    driver.playback.playhead.playing = False
    driver.click("value top_speed")
    driver.type("2")
    driver.playback.seek(playhead)
    driver.playback.set_played(())
    driver.play(5, dt=1)  # until the preview's plot has gone
    shown, series_of = [], plots.series_of
    monkeypatch.setattr(plots, "series_of", lambda *given: shown.append(given[2]) or series_of(*given))
    driver.draw_afresh()
    start, end = shown[0]
    rows = Readings.shared(driver.lane(), "hero").curve(start, end)
    assert len(rows) == approx(WINDOW * CURVE_RATE, abs=2)
