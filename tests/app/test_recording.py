"""Recording from the window."""

from pathlib import Path

import pygame
from PIL import Image

from sandbox.scene.save import to_toml
from tests.driver import Driver
from tests.helpers import scene_data, write


def finish(driver):
    driver.session.recorder.running.wait()
    driver.settle()


def test_g_saves_what_was_just_played_and_never_overwrites():
    driver = Driver()
    driver.play(0.4)
    driver.key("1")
    driver.play(0.8)
    for _ in range(2):
        driver.key("g")
        finish(driver)
    assert str(Path("recordings/tour-2.gif").absolute()) in driver.session.notices.latest.text
    assert Path("recordings/tour.gif").read_bytes() == Path("recordings/tour-2.gif").read_bytes()
    with Image.open("recordings/tour.gif") as gif:
        stages = [
            gif.seek(n) or gif.convert("RGB").crop((0, 30, 960, 400)).tobytes() for n in (10, 11, 41, 48)
        ]
        assert gif.n_frames == 60
    assert (stages[0] != stages[1], stages[2] == stages[3]) == (True, True)


def test_the_dialog_previews_its_choices_and_its_command_makes_the_same_file(run):
    driver = Driver()
    driver.key("l")
    driver.slide("top_speed", 0.3)
    driver.play(0.5)
    driver.click(driver.ground(3, 3))
    driver.play(1.5)
    driver.click("Record")
    dialog = driver.window.ui.popup
    previews = [pygame.image.tobytes(dialog._shown[1], "RGB")]
    for box, text in (("Caption", 'It\'s $5 "off"'), ("Lane 2", "after"), ("From, s", "0,75")):
        driver.click(f"record {box}")
        driver.type(text)
        previews.append(pygame.image.tobytes(dialog._shown[1], "RGB"))
    driver.click("size", "menu 640 × 360", "plots", "menu Follower's distance")
    assert len(set(previews)) == 4
    driver.key("return")
    finish(driver)
    assert run(dialog._shown[2].removeprefix("sandbox ")).status == 0
    assert Path("tour.gif").read_bytes() == Path("recordings/tour.gif").read_bytes()
    with Image.open("tour.gif") as gif:
        assert (gif.size, gif.n_frames, driver.playback.playing) == ((640, 360), 62, True)


def test_the_dialog_starts_on_the_motion_and_the_plot_that_shows_the_difference(run):
    lanes = [{"set": {"pet.dragon.time": time}} for time in (0.4, 1.5)]
    driver = Driver(write("lag.toml", to_toml(scene_data([(0, 0), (5, 0)], pet={}) | {"lane": lanes})))
    driver.play(12, dt=1)
    driver.click("Record")
    choices, command = driver.session.recorder.choices, driver.window.ui.popup._shown[2]
    assert (choices.plots, choices.start, 3.5 < choices.end < 6) == (("distance",), 0, True)
    assert "judder" not in run(command.removeprefix("sandbox ")).err


def test_a_scene_with_no_file_has_no_command_yet():
    driver = Driver()
    driver.ctrl("n")
    driver.click("Record")
    assert driver.window.ui.popup._shown[2].startswith("# Keep the played cues and save")
    driver.click("record now")
    assert "a second or more" in driver.session.notices.latest.text
