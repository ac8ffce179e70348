"""A lesson as a lecturer gives it."""

import numpy as np
import pygame
import pytest

from sandbox.lanes import captions, formulas
from sandbox.scene.load import bundled_scenes, load_scene
from sandbox.view import formula, style
from sandbox.view.listings.lines import CodeSpan, Line, wrapped
from sandbox.view.listings.listing import Listing
from sandbox.view.style import Style
from tests.driver import Driver
from tests.helpers import door_at, lane_of, scene_data, write
from tests.view.test_stage import LINE, THEME, Shot

LESSONS = [name for name, path in bundled_scenes().items() if load_scene(path).scene.step]


def at_pause(lesson, number):
    driver = Driver(lesson, teaching=True)
    driver.session.lesson.play_step(number - 1)
    driver.playback.seek(driver.playback.stop_at)
    driver.settle()
    return driver


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_text_of_any_step_is_small_or_cut_off(lesson, monkeypatch):
    driver, written, render, typeset = Driver(lesson, teaching=True), set(), style._render, formula.typeset

    def spy(text, face, size, colour, room):
        written.add((text, size, room is None or style._width(text, face, size) <= room))
        return render(text, face, size, colour, room)

    for number, step in enumerate(driver.session.lesson.steps):
        driver.session.lesson.play_step(number)
        driver.playback.seek(step.until or 1)
        driver.settle()
        with monkeypatch.context() as patch:
            patch.setattr(style, "_render", spy)
            patch.setattr(
                formula, "typeset", lambda *given: written.add((*given[:2], True)) or typeset(*given)
            )
            driver.draw_afresh()
    assert len(written) > 5
    assert [each for each in written if each[1] < 20 or not each[2]] == []


def test_a_key_that_was_held_through_a_slow_frame_turns_one_page():
    driver = Driver("braking", teaching=True)
    for kind in [pygame.KEYDOWN] * 5 + [pygame.KEYUP]:
        pygame.event.post(pygame.Event(kind, key=pygame.K_PAGEDOWN, mod=0, unicode=""))
    driver.settle()
    assert driver.session.scene.step == 1


def test_code_that_is_cut_short_has_a_scroll_bar():
    look, bars = style.Style(style.theme_named("dark")), []
    for height in (400, 100):
        surface = pygame.Surface((320, 400))
        Listing([Line(pieces=(CodeSpan(0, "pass", "text"),))] * 12).draw(
            surface, look, pygame.Rect(0, 0, 300, height)
        )
        bars.append(surface.get_at((301, 2))[:3] == look.theme.accent)
    assert bars == [False, True]


def test_the_controls_come_at_the_edge_and_cover_nothing_and_text_can_grow():
    driver = Driver("braking", teaching=True)
    stage = driver.session.viewport.picture.view.cells[0].stage_rect
    assert not driver.shows("Next")
    driver.move((600, 300))
    assert (driver.shows("Next"), driver.session.viewport.picture.view.cells[0].stage_rect) == (False, stage)
    driver.move((600, 715))
    assert driver.shows("Next")
    assert driver.session.viewport.picture.view.cells[0].stage_rect.top > stage.top + 20  # so is the caption
    driver.play(2.3)
    assert not driver.shows("Next")
    driver.key("=")
    assert driver.session.viewport.picture.view.cells[0].stage_rect.top > stage.top + 8


def test_trying_things_asks_no_question_but_editing_does():
    own = write("own.toml", load_scene("short-hop").text.content)
    driver = Driver(own, "door", teaching=True)
    driver.session.lesson.play_step(5)
    driver.play(1)
    driver.drag(driver.ground(1.5, 0), driver.ground(2.5, 0))
    assert driver.data["step"][5]["set"]["walker.hero.route"][1][0] > 2
    driver.key("page down")
    assert (driver.session.scene.source.name, driver.window.ui.popup) == ("door", None)
    driver.key("e")
    driver.click(driver.ground(5, 2))
    driver.ctrl("q")
    assert driver.shows("Discard")


def test_a_step_can_give_the_whole_screen_to_a_formula():
    driver = at_pause("rubber-band", 2)
    ink = (pygame.surfarray.array3d(driver.picture())[:, 120:700] == THEME.text).all(axis=2)
    assert not driver.session.viewport.picture.view.cells[0].stage_rect
    assert np.ptp(np.flatnonzero(ink.any(axis=1))) > 450


def test_the_machines_fields_are_live_beside_the_coroutines_lit_lines():
    story, machine = at_pause("guard", 5).session.viewport.picture.panels(brief=True)
    assert (len(story.lit_rows), machine.lit_rows) == (3, [])
    assert dict(machine.fields).keys() == {"mode", "timer", "spot", "looks"}
    assert dict(machine.fields)["spot"] == dict(story.fields)["spot"] == "(4.5, 7)"


def test_a_long_line_wraps_and_loses_nothing():
    words = ["total", "=", "one", "(", "alpha", ",", "beta", ",", "gamma", ")", "# a long remark about it"]
    columns = np.cumsum([0, *(len(word) + 1 for word in words)]).tolist()
    line = Line(
        pieces=tuple(
            CodeSpan(at, word, "faint" if word[0] == "#" else "text")
            for at, word in zip(columns, words, strict=False)
        )
    )
    rows = list(wrapped([line], 24))
    assert max(row.length for row in rows) <= 24
    assert " ".join(piece.text for row in rows for piece in row.pieces) == " ".join(words)
    surface = pygame.Surface((200, 200))
    Listing([line]).draw(surface, Style(THEME), surface.get_rect())
    assert pygame.surfarray.array3d(surface)[:, 16:].any()


@pytest.mark.parametrize(("mark", "xs"), [("braking_distance", (10, 12)), ("door_gap", (7.5,)), (0.75, (3,))])
def test_marks_are_drawn_where_they_measure(mark, xs):
    data = scene_data(LINE, pet={"start": [12, 0]}, doors={"gate": door_at(8)}) | {"hide": ["plan"]}
    bare, marked = Shot(data, 0), Shot(data | {"marks": [{"at": mark}]}, 0)
    for x in xs:
        assert [shot.count(THEME.braking, x, 0.3, within=40) > 4 for shot in (bare, marked)] == [False, True]


def test_a_lesson_keeps_skid_marks_and_braking_until_its_pause():
    step = {"step": [{"caption": ""}]}
    planned, naive = (Shot(scene_data(LINE, model=model) | step, 7.5) for model in ("planned", "naive"))
    skids = naive.near(0.6, reach=0.6)
    assert (planned.count(THEME.braking, 11) > 10, (skids[:, 0] > skids[:, 2] + 20).sum() > 20) == (
        True,
        True,
    )


def test_a_scripted_actor_stays_in_view(run):
    from sandbox.scripts.script import load_script

    script = load_script(write("far.py", "def far(me):\n    yield me.walk_to((30, 9))"))
    driver = Driver(write("scene.toml", "[walker.hero]\nroute = [[0, 0]]\nbehaviour = 'far'"), script=script)
    for _ in range(10):
        driver.play(1)
        assert driver.session.viewport.picture.view.cells[0].camera.sees(
            driver.hero().position_at(driver.lane().time), 0
        )


def test_numbers_can_be_bare_for_another_language():
    lane = lane_of(scene_data(LINE, pet={}))
    lane.advance_to(2)
    text = "{hero.speed:0,00} м/с, {hero.brake_distance*100:0} см, {fps:0} к/с, {1:dragon.threshold*100:0.0} {x:0}"
    assert captions.fill(text, [lane]) == "4,00 м/с, 200 см, 60 к/с, 98.0 {x:0}"
    assert formulas.fill(r"\frac{hero.speed:0}{2} = {0.5}", [lane]) == r"\frac{\text{4}}{2} = {0.5}"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("formula = ['\\frac{']", "formula.1: this is not LaTeX"),
        ("formula = ['\\fraq{1}{2}']", "\\fraq is not"),
        ("formula = ['{hero.sped}']", "did you mean 'speed'"),
        ("marks = [{ at = 98 }]", "from 0 to 1"),
        ("show = ['guard -> gaurd']", "did you mean 'guard'"),
    ],
)
def test_slips_in_a_lesson_are_named(run, line, message):
    assert message in run("check", write("scene.toml", f"{line}\n[walker.hero]\nroute = [[0, 0]]")).err
