"""A lesson as a lecturer gives it."""

import numpy as np
import pygame
import pytest
from pytest import approx

from sandbox.lanes.specs import lane_specs
from sandbox.lessons import captions, formulas
from sandbox.record.shots import lesson_shots
from sandbox.scene.edits import delete_named
from sandbox.scene.load import bundled_scenes, load_scene
from sandbox.scene.save import to_toml
from sandbox.scripts.script import load_script
from sandbox.view import formula, style
from sandbox.view.listings.lines import CodeSpan, Line, wrapped
from sandbox.view.listings.listing import Listing
from sandbox.view.options import ViewOptions
from sandbox.view.picture import Picture
from sandbox.view.stage.labels import Labels
from sandbox.view.style import Style
from tests.driver import Driver, event
from tests.helpers import door_at, lane_of, scene_data, write
from tests.view.test_stage import GREEN, LINE, THEME, Shot

LESSONS = [name for name, path in bundled_scenes().items() if load_scene(path).scene.step]
BELL = """
from sandbox import wait

def bell(me):
    for _ in range(2):
        yield wait(1.01)
        me.signal("ding").fire()
"""


def at_pause(lesson, number):
    driver = Driver(lesson, teaching=True)
    driver.session.lesson.play_step(number - 1)
    driver.playback.seek(driver.playback.playhead.stop_at)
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
        driver.playback.seek(1 if step.is_open_ended else driver.playback.playhead.stop_at)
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
        pygame.event.post(event(kind, key=pygame.K_PAGEDOWN))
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
    driver = at_pause("braking", 2)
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
    driver.key("page down")
    assert (driver.session.scene.source.name, driver.window.ui.popup) == ("door", None)
    driver.key("e")
    driver.click(driver.ground(5, 2))
    driver.ctrl("q")
    assert driver.shows("Discard")


def test_a_step_can_give_the_whole_screen_to_a_formula():
    driver = at_pause("make-it-exact", 3)
    ink = (pygame.surfarray.array3d(driver.picture())[:, 120:700] == THEME.text).all(axis=2)
    assert not driver.session.viewport.picture.view.cells[0].stage_rect
    assert np.ptp(np.flatnonzero(ink.any(axis=1))) > 400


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
        ("marks = [{ at = 'heor' }]", "marks.1: unknown actor or measure 'heor'; did you mean 'hero'"),
        ("marks = [{ at = [1, 2, 3] }]", "a point is two numbers"),
        ("marks = [{ at = [1, 'a'] }]", "marks.1.at.2: must be a number"),
        ("marks = [{ at = 'hero', to = 3 }]", "marks.1.to: must be an actor's name, or a point"),
        ("marks = [{ at = 0.5, to = 'hero' }]", "goes only with"),
        ("marks = [{ at = 'hero', lane = 2 }]", "there is no lane 2"),
        ("marks = [{ at = 'hero', colour = 'breaking' }]", "did you mean 'braking'"),
        ("formula = ['\\textcolor{lane2}{x}']", "formula.1: unknown colour 'lane2'"),
        ("zoom = [0, 0, 4]", "zoom: write [x, y, width, height]"),
        ("zoom = [0, 0, 4, -1]", "zoom: write [x, y, width, height]"),
        ("step = [{ caption = '', card = true, until = 1 }]", "takes no until"),
        ("step = [{ caption = '', until = 'hero' }]", "step.1.until: must be a time"),
        ("step = [{ caption = '', until = { after = 1 } }]", "name one event"),
        ("step = [{ caption = '', until = { arrive = 'hero' } }]", "did you mean 'arrives'"),
        ("step = [{ caption = '', until = { arrives = 'heor' } }]", "did you mean 'hero'"),
        (
            "step = [{ caption = '', until = { arrives = 'hero' } }]",
            "step.1: until: hero does not arrive within 60 s",
        ),
        ("step = [{ caption = '', until = { signal = 'go' } }]", "nothing fires the signal 'go'"),
        ("show = ['guard -> gaurd']", "did you mean 'guard'"),
    ],
)
def test_slips_in_a_lesson_are_named(run, line, message):
    assert message in run("check", write("scene.toml", f"{line}\n[walker.hero]\nroute = [[0, 0]]")).err


def pixels_of(surface, colour):
    """Return the x and the y of each pixel that has a colour."""
    return np.nonzero((pygame.surfarray.array3d(surface) == colour).all(axis=2))


def own_lesson(*steps, **keys):
    data = scene_data(LINE, pet={}) | {"plots": [], "hide": ["plan", "trails"], "step": list(steps)} | keys
    return write("own.toml", to_toml(data))


def pictures_of(run, lesson, number):
    """Return a step's pause as the window shows it, and as `record` does."""
    driver = at_pause(lesson, number)
    driver.play(3, dt=1)
    assert run(f"record {lesson} --step {number} --size 1280x720 -o step.png").status == 0
    return driver.picture(), pygame.image.load("step.png")


def test_a_card_fills_the_picture_and_a_title_heads_the_caption(run):
    lesson = own_lesson(
        {"title": "Why?", "caption": "Look.", "card": True}, {"title": "Why?", "caption": "Look.", "until": 0}
    )
    for number, rows, has_stage in ((1, range(250, 400), False), (2, range(50), True)):
        for picture in pictures_of(run, lesson, number):
            title = pixels_of(picture.subsurface((0, 0, 1280, 400)), THEME.accent)[1]
            assert (len(title) > 100, int(np.median(title)) in rows) == (True, True)
            assert (len(pixels_of(picture, THEME.ground)[0]) > 1000) == has_stage
    driver = Driver(lesson, teaching=True)
    driver.play(1)
    assert driver.playback.playhead.time == 0
    driver.key("p")
    assert driver.session.viewport.picture.view.cells[0].stage_rect


def test_a_zoom_fills_the_stage_with_its_region_until_a_step_undoes_it(run):
    steps = ({"caption": "", "until": 0, "set": {"zoom": zoom}} for zoom in ([4, -1, 4, 2], []))
    lesson = own_lesson(*steps, marks=[{"at": [5, 0], "to": [7, 0]}])
    for number, width in ((1, 1280 / 2), (2, 1280 * 2 / 15.8)):
        for picture in pictures_of(run, lesson, number):
            assert np.ptp(pixels_of(picture, THEME.braking)[0]) == approx(width, abs=20)


def test_a_mark_follows_its_actor_in_its_own_lane_and_colour():
    lanes = [{}, {"set": {"walker.hero.top_speed": 2}}]
    marks = [{"at": "hero", "lane": 2, "colour": "emergency", "label": "here"}]
    for overlay in (False, True):
        driver = at_pause(
            own_lesson({"caption": "", "until": 2}, lane=lanes, marks=marks, overlay=overlay), 1
        )
        xs, ys = pixels_of(driver.picture(), THEME.emergency)
        x, y = driver.ground(*driver.hero(1).position_at(2), cell=-1)
        assert (len(xs) > 80, np.median(xs), y < np.median(ys) < y + 70) == (True, approx(x, abs=12), True)


def test_a_marks_label_is_written_even_where_there_is_no_free_place():
    labels = Labels(surface := pygame.Surface((200, 40)), Style(THEME))
    labels.keep_clear(surface.get_rect())
    for always in (False, True):
        labels.tag("here", (100, 20), THEME.text, always=always)
        assert pygame.surfarray.array3d(surface).any() == always


def test_marks_labels_move_sideways_on_a_stage_that_is_too_low_to_stack_them():
    labels = Labels(surface := pygame.Surface((400, 30)), Style(THEME))
    labels.tag("1.53 m behind", (200, 15), THEME.text, always=True)
    first = pygame.surfarray.array3d(surface)
    labels.tag("the target", (220, 15), THEME.text, always=True)
    changed = (pygame.surfarray.array3d(surface) != first).any(axis=2)
    assert changed.any() and not first[changed].any()


def test_a_formula_wraps_between_its_clauses_and_keeps_the_space_between_them():
    def width(line, room):
        return formula.Formula([line], None).size(Style(THEME), pygame.Rect(0, 0, room, 500))[0]

    whole = width(line := r"abcdef = 1 \qquad b = 123456", 1000)
    assert whole > width(r"abcdef = 1 b = 123456", 1000) + 20
    assert width(line, whole - 20) == width(r"\qquad b = 123456", 1000)


def test_an_actors_colour_is_legible_as_text_in_the_light_theme():
    cast = Shot(scene_data(LINE) | {"pet": {"dragon": {}}}, 0).cell.casts[0]
    red, green, blue = (np.array(cast.colour_named("dragon", style.theme_named("light"))) / 255) ** 2.2
    assert 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05) > 4


def test_a_step_or_a_control_that_switches_the_model_sets_aside_what_only_the_spring_takes(run):
    top = "walker.hero.route = [[0, 0], [9, 0]]\npet.dragon.max_speed = 3\n"
    step = '[[step]]\ncaption = ""\nset = {{ "pet.dragon.model" = "{}"{} }}\n'.format
    control = 'controls = [{ set = "pet.dragon.model", values = ["damped"] }]'
    lesson = write("a.toml", top + step("lerp_fixed", "") + step("spring", "") + control)
    assert run("check a.toml").status == 0
    assert [each.scene.pet["dragon"].max_speed for each in load_scene(lesson).steps] == [None, 3]
    write("a.toml", top + step("damped", ', "pet.dragon.max_speed" = 2'))
    assert "max_speed is not a setting of the model damped" in run("check a.toml").err


def test_the_grip_is_a_ring_that_the_arrow_reaches_in_the_middle_of_a_bend():
    data = scene_data([(0, 0), (5, 0), (5, 4.5)], corner_distance=2, grip=4) | {"hide": ["plan", "trails"]}
    bare, marked = Shot(data, 1.65), Shot(data | {"marks": [{"at": "grip"}]}, 1.65)
    (x, y), reach = marked.cell.casts[0].walker.position_at(1.65), 1.35 / 2**0.5
    for colour, place in ((THEME.braking, (x + 1.5, y)), (THEME.of_lane(0), (x - reach, y + reach))):
        assert [shot.count(colour, *place, within=40) > 8 for shot in (bare, marked)] == [False, True]


@pytest.mark.parametrize(
    ("name", "colour"),
    [
        ("lane1", THEME.of_lane(0)),
        ("braking", THEME.braking),
        ("dragon", GREEN),
        ("red", (255, 0, 0)),
        ("#123456", (18, 52, 86)),
    ],
)
def test_a_term_takes_the_colour_of_what_it_names_and_no_other_term_does(name, colour):
    lane = lane_of(
        scene_data(LINE, pet={}) | {"formula": [rf"\textcolor{{{name}}}{{\text{{H}}}} \text{{ is not HH}}"]}
    )
    [panel], surface = Picture([lane], ViewOptions()).panels(brief=True), pygame.Surface((600, 200))
    panel.draw(surface, Style(THEME, 2), surface.get_rect())
    assert pixels_of(surface, colour)[0].max() < pixels_of(surface, THEME.text)[0].min()


def test_the_diagram_names_its_symbols(monkeypatch):
    driver, written, render = at_pause("short-hop", 5), set(), style._render
    monkeypatch.setattr(style, "_render", lambda text, *more: written.add(text) or render(text, *more))
    driver.draw_afresh()
    assert written >= {"a", "b", "t", "v₀", "v₁"}


def test_a_step_ends_when_every_lane_has_arrived_and_the_next_plays_on_from_there():
    control = {"set": "walker.hero.top_speed", "values": [2]}
    arrival = {"caption": "", "until": {"arrives": "hero", "after": 0.5}, "controls": [control]}
    lesson = own_lesson(arrival, {"caption": "", "until": {"arrives": "dragon"}}, lane=[{}, {"fps": 5}])
    driver = Driver(lesson, teaching=True)
    driver.play(6, dt=0.5)
    assert driver.playback.playhead.time == approx(
        3.8 + 0.5
    )  # he rests at 3.75 s, which 5 FPS shows at 3.8 s
    driver.click("walker.hero.top_speed = 2 m/s")
    driver.play(6, dt=0.5)
    assert driver.playback.playhead.time == approx(driver.session.lesson.span[1]) == 6.4 + 0.5
    driver.key("page down")
    start, end = driver.session.lesson.span
    assert [(each.start, each.end) for each in lesson_shots(load_scene(lesson), lane_specs)] == [
        (0, start),
        (start, end),
    ]
    assert start == approx(4.3) and start < end < start + 1.5


def test_a_step_ends_on_the_next_firing_of_a_signal_or_says_that_none_comes():
    script = load_script(write("bell.py", BELL))
    steps = [{"caption": "", "until": {"signal": "ding"}, "set": {"walker.hero.behaviour": "bell"}}] * 3
    driver = Driver(own_lesson(*steps, fps=10), teaching=True, script=script)
    for span in ((0, 1.1), (1.1, 2.1)):
        assert (driver.session.lesson.span, driver.session.notices.latest) == (approx(span), None)
        driver.key("page down")
    assert "step.3: until: nothing fires the signal 'ding'" in driver.session.notices.latest.text


def test_a_recording_from_the_window_shows_the_card_too():
    driver = Driver("braking", teaching=True)
    assert driver.session.recorder.order().shot.step.card


def test_deleting_an_actor_deletes_its_marks():
    marks = [{"at": "hero"}, {"at": "hero", "to": "dragon"}, {"at": [1, 2], "colour": "dragon"}]
    assert delete_named(scene_data(LINE, pet={}) | {"marks": marks}, "pet", "dragon")["marks"] == marks[:1]
