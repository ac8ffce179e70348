"""The plots of a lesson that names none."""

import pygame
import pytest

from sandbox.lanes.specs import lane_specs
from sandbox.record.shooting import RecordingOptions, ShotSetup
from sandbox.record.shots import lesson_shots
from sandbox.scene.load import load_scene
from tests.driver import Driver
from tests.helpers import write
from tests.lessons.question_lesson import LESSON, NAIVE


def recorded_plots(path, simple):
    shots = lesson_shots(load_scene(path), lane_specs)
    return [ShotSetup(shot, RecordingOptions((1280, 720)), simple=simple).view.plots for shot in shots]


@pytest.mark.parametrize(
    ("answer", "plots"),
    [
        ("", ("speed",)),
        ("set = { fps = 10 }", ("speed",)),
        (f"set = {{ {NAIVE} }}", ("speed",)),
        (f"set = {{ {NAIVE}, fps = 10 }}", ("speed", "drift")),
        (f'set = {{ {NAIVE} }}\ncontrols = ["fps"]', ("speed", "drift")),
    ],
)
def test_a_question_and_its_answer_plot_drift_only_if_a_lane_can_drift(answer, plots):
    path = write("lesson.toml", LESSON + answer)
    expected = [("speed",), plots, plots]
    assert recorded_plots(path, simple=False) == expected

    driver = Driver(path, teaching=True)
    shown = []
    for _ in expected:
        shown.append(driver.session.viewport.options.plots)
        driver.key(pygame.K_PAGEDOWN)
        driver.settle()
    assert shown == expected


def test_a_recorded_question_that_stands_still_has_the_plot_of_its_answer():
    assert recorded_plots(write("lesson.toml", LESSON), simple=True)[1:] == [("speed",), ("speed",)]
