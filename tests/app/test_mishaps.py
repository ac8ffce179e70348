"""A day's ordinary mishaps in the window."""

import errno
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pygame
import pytest
from pytest import approx

from sandbox.app import display
from sandbox.scene.document import Document
from sandbox.scene.load import load_scene
from sandbox.view.charts import painting
from sandbox.view.stage.future import outcome_text
from sandbox.view.style import font_for
from tests.driver import Driver, event
from tests.helpers import write
from tests.scene.test_save import STARTER


@pytest.fixture
def driver():
    return Driver(write("mine.toml", STARTER))


def test_a_clash_is_named_and_the_version_that_lost_is_kept(driver):
    driver.click("more walker")
    driver.slide("brake", 0.9)
    theirs = STARTER.replace("brake_distance = 2", "brake_distance = 3").replace("time = 1.0", "time = 2.0")
    write("mine.toml", theirs)
    driver.play(0.5)
    driver.click("Keep my edits")
    assert (
        "walker.hero.brake. The file's version is kept in mine-replaced.toml"
        in driver.session.notices.latest.text
    )
    driver.ctrl("s")
    scene = load_scene("mine.toml").scene
    assert (scene.walker["hero"].brake > 20, scene.pet["dragon"].time) == (True, 2)
    assert Path("mine-replaced.toml").read_text(encoding="utf-8") == theirs


def test_a_broken_file_that_is_saved_over_is_kept(driver):
    write("mine.toml", "half a thought")
    driver.ctrl("s")
    driver.click("Replace")
    assert (Path("mine-replaced.toml").read_text(), load_scene("mine.toml").data) == (
        "half a thought",
        driver.data,
    )


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="Windows has no hang-up")
def test_hanging_up_rescues_the_edits():
    program = """
import os, signal, sys
from sandbox.app.window import Window
from sandbox.cli import main

def frame(window, dt):
    window.session.tuner.set(None, "hero", {"top_speed": 2})
    os.close(2)
    os.kill(os.getpid(), signal.SIGHUP)

signal.signal(signal.SIGHUP, signal.SIG_DFL)  # under nohup it is inherited as ignored
Window.frame, sys.argv = frame, ["sandbox", "play", "mine.toml"]
main()
"""
    write("mine.toml", STARTER)
    subprocess.run([sys.executable, "-c", program], check=False)
    assert load_scene("mine-rescue.toml").scene.walker["hero"].top_speed == 2


def test_a_slow_save_leaves_the_window_running_and_later_edits_unsaved(driver, monkeypatch):
    may_finish, contents = threading.Event(), Document.contents
    monkeypatch.setattr(Document, "contents", lambda *given: may_finish.wait() and contents(*given))
    monkeypatch.setattr("sandbox.app.state.jobs._QUICK", 0)
    driver.slide("top_speed", 0.2)
    saved = driver.data
    try:
        driver.session.saver.save()
        for _ in range(10):
            driver.window.frame(0.05)
        driver.session.tuner.set(None, "hero", {"turn_rate": 99})
        assert driver.playback.playhead.time > 0.2
    finally:
        may_finish.set()
    driver.settle()
    assert (load_scene("mine.toml").data, driver.session.scene.document.unsaved) == (saved, True)


def test_the_road_follows_a_waypoint_from_minus_one_to_minus_two():
    driver = Driver(
        write("mine.toml", "[walker.hero]\nroute = [[0, 0], [5, -1], [9, 3], [0, -3]]\nmodel = 'naive'")
    )
    driver.click("play", "Edit")
    before = driver.picture().get_at(driver.ground(5.1, -2.3))
    driver.drag(driver.ground(5, -1), driver.ground(5, -2))
    assert (
        driver.picture().get_at(driver.ground(5.1, -2.3))[:3]
        == driver.window.ui.style.theme.path
        != before[:3]
    )


def test_a_rate_key_between_an_undo_and_a_restart_is_not_lost():
    driver = Driver("chase")
    driver.key("l")
    driver.click("Presets", "menu Heavy")
    driver.playback.seek(30)
    driver.settle()
    driver.click("play")
    for key, mod in (("z", pygame.KMOD_LCTRL), ("3", 0), ("r", 0)):
        pygame.event.post(event(pygame.KEYDOWN, key=ord(key), mod=mod))
    driver.settle()
    assert driver.playback.rate_of(1).name == "15"


def test_a_lane_is_saved_at_the_rate_that_it_shows(driver):
    for key in "l6r":
        driver.key(key)
    driver.ctrl("s")
    assert (load_scene("mine.toml").scene.lane[1].fps.name, driver.playback.rate_of(1).name) == ("144", "144")


def test_he_arrives_when_he_stops_and_not_when_he_is_teleported():
    assert outcome_text(Driver("chase").session.transport.previewer.future.preview) == "Arrives at 2.75 s"


@pytest.mark.parametrize(
    ("more", "text"),
    [
        ("", "Arrives at 4.50 s"),  # 0.5 s to speed up, 3.5 s at top speed and 0.5 s to brake
        ('loop = true\nbehaviour = "sentry"', ""),
        ('behaviour = "prowler"', ""),
        ('loop = true\n[[cue]]\nat = 1\nteleport = "hero"\nto = [7, 0]', ""),
    ],
)
def test_the_time_in_the_foot_is_true_or_absent(more, text):
    hero = "[walker.hero]\nroute = [[0, 0], [8, 0]]\ntop_speed = 2\naccel = 4\nbrake = 4\n"
    driver = Driver(write("short.toml", "seconds = 2\n" + hero + more))
    assert outcome_text(driver.session.transport.previewer.future.preview) == text


def test_the_route_before_lies_on_the_route():
    driver = Driver(write("mine.toml", "seconds = 900\n[walker.hero]\nroute = [[0, 0], [8, 1.2], [16, 0]]"))
    driver.click("play", "Edit")
    driver.drag(driver.ground(8, 1.2), driver.ground(8, -2))
    picture, theme = driver.picture(), driver.window.ui.style.theme

    def grey_at(x, y):
        across, down = driver.ground(x, y)
        return any(picture.get_at((across, down + n)).r > theme.ground[0] + 30 for n in (-1, 0, 1))

    assert [grey_at(7.5, 1.125), grey_at(8.5, 1.125), grey_at(7.5, 0.8)] == [True, True, False]


def test_plots_that_do_not_fit_are_dropped(monkeypatch):
    scene = 'plots = ["speed", "acceleration", "distance", "drift"]\nshow = ["planned"]\n'
    widths, draw = [], painting.Chart
    monkeypatch.setattr(painting, "Chart", lambda *given: widths.append(given[2].width) or draw(*given))
    Driver(write("mine.toml", scene + "[walker.hero]\nroute = [[0, 0]]"))
    assert min(widths) >= 165


def test_the_window_fits_a_small_screen_and_fills_any_monitor_in_its_own_mode(driver, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "x11")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1280, 720)])
    assert display.first_size() == (1280, 640)
    monkeypatch.undo()
    sizes = [driver.key("f11") or driver.picture().size for _ in range(2)]
    assert sizes == [pygame.display.get_desktop_sizes()[0], (1280, 720)]


def test_on_windows_at_150_percent_the_window_is_sized_in_points_and_fits(driver, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "windows")
    monkeypatch.setattr(display.Display, "density", 1.5)
    for desktop, points in (((1920, 1080), (1280, 640)), ((2880, 1620), (1280, 720))):
        monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda desktop=desktop: [desktop])
        Driver.opened.append(opened := display.Display())
        assert opened.window.size == points
    assert os.environ["SDL_WINDOWS_DPI_SCALING"] == "1"


def test_on_a_high_dpi_screen_the_mouse_is_in_points(monkeypatch):
    driver = Driver(size=(2560, 1440))
    monkeypatch.setattr(display.Display, "density", 2)
    x, y = driver.place("fps 15")
    driver.click((x // 2, y // 2))
    driver.play(0.2)
    assert driver.playback.rate_of(0).value == 15


def test_text_input_is_on_only_while_a_box_is_open(monkeypatch):
    switches = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: switches.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: switches.append("off"))
    driver = Driver()
    assert switches == ["off"]
    driver.click("value top_speed")
    assert switches[-1] == "on"
    driver.type("3")
    assert switches[-1] == "off"


def test_korean_and_a_paste_on_a_russian_layout_reach_a_name(driver):
    driver.click("Edit", "rename hero")
    driver.post(pygame.TEXTINPUT, text="영웅")
    pygame.scrap.put_text(" of\nSeoul\r\n")
    driver.key(ord("м"), pygame.KMOD_LCTRL, pygame.KSCAN_V)
    driver.key("return")
    assert (list(driver.data["walker"]), "KR" in font_for("영웅 of").name) == (["영웅of Seoul"], True)


def test_played_cues_follow_a_rename_and_its_undoing(driver):
    driver.click(driver.ground(4, 2))
    driver.click("Edit", "rename hero")
    driver.type("Ada")
    assert (driver.playback.runs[0].played[0].send, driver.data["pet"]["dragon"]["follows"]) == ("Ada", "Ada")
    driver.click("undo")
    assert driver.playback.runs[0].played[0].send == "hero"
    driver.click("rename dragon")
    driver.type("gate")
    assert "already" in driver.session.notices.latest.text


def test_a_new_scene_a_named_lane_and_a_cue_that_was_never_played():
    driver = Driver()
    driver.click("File", "menu New", "more rates", "menu Add a lane", "lane name")
    driver.type("slow")
    driver.play(1.5)
    driver.click("Edit", "add cue", "menu Close gate")
    driver.ctrl("s")
    driver.type("level")
    scene = load_scene("level.toml").scene
    assert (scene.lane[1].label, scene.cue[-1].close, scene.cue[-1].at) == ("slow", "gate", approx(1.5))
    assert driver.window.display.window.title.startswith("My scene · level.toml")


def test_a_change_after_all_has_come_to_rest_plays_the_scene_again():
    driver = Driver("chase")
    driver.play(8, dt=0.5)
    driver.slide("time", 0.9)
    assert driver.playback.playhead.time == 0


def test_a_dead_ffmpeg_is_quoted_where_its_pipe_raises_einval(run, monkeypatch):
    def tobytes(*_):
        raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))

    monkeypatch.setattr(pygame.image, "tobytes", tobytes)
    monkeypatch.setattr("sandbox.record.mp4._ENCODING", "-c:v no_such_encoder -f mp4")
    assert "no_such_encoder" in run("record chase --seconds 0.1 -o a.mp4").err


def test_a_huge_gif_is_refused_by_its_limit(run):
    assert "3840x2160" in run("record chase --size 7680x4320 -o a.gif").err
