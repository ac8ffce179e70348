"""A lesson's words and its picture agree, and the picture stays still from a question to its answer."""

import numpy as np
import pygame
import pytest

from sandbox.lessons import captions, quantities
from sandbox.scene.load import load_scene
from sandbox.view import lanes_view
from sandbox.view.stage.labels import Labels
from tests.driver import Driver
from tests.view.test_lecture import LESSONS, at_pause, own_lesson

ON_MOTION = [
    *("frame-rate", "rubber-band", "jump", "braking", "short-hop", "corners", "door", "feet", "teleport"),
    *("threshold", "moving-target", "make-it-exact", "following-camera", "fixed-step"),
]
BETWEEN_FRAMES = 0.63
"""At this share of a step, its lanes are on frames of different times."""


def pause_in(driver, number, share):
    lesson = driver.session.lesson
    lesson.play_step(number)
    start, end = lesson.span
    driver.playback.seek(start + share * min(end - start, 3))
    driver.playback.playhead.playing = False
    driver.settle()


def instants_read_and_drawn(driver, monkeypatch):
    """Return each lane with the times at which its live numbers are read, and with that of its stage."""
    read = set()
    drawn = set()
    draw_stage = lanes_view.draw_stage

    def moment(lane, actor, time):
        read.add((lane, time))
        return quantities.Moment(lane, actor, time)

    def stage(canvas, ground, backdrop, casts, *more, **named):
        drawn.update((cast.lane, canvas.time) for cast in casts)
        draw_stage(canvas, ground, backdrop, casts, *more, **named)

    with monkeypatch.context() as patch:
        patch.setattr(captions, "Moment", moment)
        patch.setattr(lanes_view, "draw_stage", stage)
        driver.draw_afresh()
    return read, drawn


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_live_number_is_read_at_the_instant_that_its_stage_shows(lesson, monkeypatch):
    driver = Driver(lesson, teaching=True)
    stages = 0
    for number in range(len(driver.session.lesson.steps)):
        pause_in(driver, number, BETWEEN_FRAMES)
        read, drawn = instants_read_and_drawn(driver, monkeypatch)
        if drawn:
            stages += 1
            assert read <= drawn, f"step {number + 1}"
    assert stages > 0


@pytest.mark.parametrize(("overlay", "times"), [(False, [0.6, 0.75]), (True, [0.6, 0.6])])
def test_captions_and_formulas_follow_the_stage_when_lanes_are_overlaid(overlay, times, monkeypatch):
    step = {"caption": "{1:hero.x} {2:hero.x}", "until": 0.75}
    driver = at_pause(own_lesson(step, lane=[{"fps": 5}, {"fps": 60}], formula=["{2:dragon.x}"]), 1)
    if overlay:
        driver.key("o")
    read, drawn = instants_read_and_drawn(driver, monkeypatch)
    assert read == drawn
    assert sorted(round(time, 9) for _, time in read) == times


@pytest.mark.parametrize("lesson", ON_MOTION)
def test_the_stages_stay_where_they_are_from_a_question_to_its_answer(lesson):
    driver = Driver(lesson, teaching=True)
    [question] = [number for number, step in enumerate(load_scene(lesson).scene.step) if step.is_question]
    stages = []
    for number in (question, question + 1):
        pause_in(driver, number, 1)
        driver.play(3, dt=1)
        driver.draw_afresh()
        cells = driver.session.viewport.picture.view.cells
        stages.append([(cell.stage_rect, round(cell.camera.scale)) for cell in cells])
    assert stages[0] == stages[1]


@pytest.mark.parametrize("room_below", [0.3, 0.5, 0.8])
def test_a_label_that_is_pushed_off_its_place_hides_no_marked_point(monkeypatch, room_below):
    marks = [{"at": [6 + n / 5, 0], "label": "a long label"} for n in range(3)]
    lesson = own_lesson({"caption": "", "until": 0}, marks=marks, zoom=[2, room_below - 8, 8, 8])
    driver = at_pause(lesson, 1)
    labelled = pygame.surfarray.array3d(driver.picture())
    monkeypatch.setattr(Labels, "tag", lambda *given, **named: None)
    driver.draw_afresh()
    covered = (labelled != pygame.surfarray.array3d(driver.picture())).any(axis=2)
    assert np.sum(covered) > 5000
    assert not any(covered[driver.ground(*mark["at"])] for mark in marks)
