"""The words in a picture: the name of drift's reference, and a user's captions and formulas."""

from unittest.mock import patch
from xml.etree.ElementTree import fromstring

import pygame
import pytest

from sandbox.checks import check_scene
from sandbox.files.errors import BadInput
from sandbox.lessons import captions, formulas
from sandbox.scene.load import Source
from sandbox.view.camera import Framing, Rig
from sandbox.view.options import ViewOptions
from sandbox.view.picture import Picture
from sandbox.view.style import Style, theme_named
from tests.driver import Driver
from tests.helpers import lane_of, scene_data, write

LINE = [(0, 0), (12, 0)]


def texts_drawn(data, rates=(60,), caption="", size=(1280, 720)):
    lanes = [lane_of(data, fps) for fps in rates]
    for lane in lanes:
        lane.advance_to(2)
    surface, picture = pygame.Surface(size), Picture(lanes, ViewOptions(plots=("speed", "drift")))
    with patch.object(Style, "text", autospec=True, side_effect=Style.text) as text:
        style = Style(theme_named("dark"))
        picture.draw(surface, style, surface.get_rect(), Rig(Framing((6, 0), 16, 6)), 2, caption)
    return [call.args[2] for call in text.call_args_list]


def test_the_reference_is_named_wherever_drift_is_shown():
    drawn = texts_drawn(scene_data(LINE, {"model": "lerp_fixed"}), (60, 144), size=(740, 720))
    assert [text for text in drawn if "drift" in text.lower() or " off" in text] == [
        "drift reference",
        "dragon 57.6 cm off vs 60 FPS",
        "drift 57.6 cm from 60 FPS",
        "Drift from 60 FPS, cm",
    ]


@pytest.mark.parametrize(("fps", "readout"), [(60, "drift reference"), (144, "cm from 60 FPS")])
def test_a_header_counts_the_drift_of_a_pet_further_down_the_line(fps, readout):
    data = scene_data(LINE, {})
    data["pet"]["last"] = {"model": "lerp_fixed", "follows": "dragon"}
    assert any(text.endswith(readout) for text in texts_drawn(data, [fps]))


def test_a_narrow_header_still_names_the_reference():
    assert "57.6 cm vs 60" in texts_drawn(scene_data(LINE, {"model": "lerp_fixed"}), [144], size=(200, 400))


@pytest.mark.parametrize(
    ("model", "scene", "readout"),
    [
        ("spring", {"fps": 60, "step": [{"caption": "A lesson"}]}, "drift 0.000 mm from 60 FPS"),
        ("spring_per_frame", {"reference": 1000}, "drift 3.1 cm from 1000 FPS"),
    ],
)
def test_a_lane_at_60_fps_shows_its_drift_when_that_means_something(model, scene, readout):
    assert readout in texts_drawn(scene_data(LINE, {"model": model}) | scene)


@pytest.mark.parametrize(
    ("caption", "shown"),
    [
        ("A set {x}, {name} or {x:0}", "A set {x}, {name} or {x:0}"),
        ("{{x}} and {{hero.sped}} at {fps}", "{x} and {hero.sped} at 60\xa0FPS"),
        ("{{ 1 + 1 }}", "{{ 1 + 1 }}"),
        ("{{{hero.speed:0}}}", "{4}"),
        ("if (a) { b = {c: {d: 1}}; }", "if (a) { b = {c: {d: 1}}; }"),
    ],
)
def test_braces_in_a_caption_are_shown_as_meant(caption, shown):
    data = scene_data(LINE) | {"step": [{"caption": caption}]}
    check_scene(Source(data), None)
    assert shown in texts_drawn(data, caption=caption)


@pytest.mark.parametrize("field", ["{hero.sped}", "{heor.speed}", "{speed}", "{fsp}", "{times}", "{2:fps}"])
def test_a_mistyped_live_number_is_reported(field):
    with pytest.raises(BadInput) as error:
        captions.check(f"Now {field}.", [Source(scene_data(LINE)).scene])
    assert str(error.value).startswith(field) and f"write {{{field}}}" in str(error.value)


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"\text{R\&D 5\% a\_b \#1 \$2}", "R&D 5% a_b #1 $2"),
        (r"\text{\{a = b\}} = \{1\}", "{a = b}={1}"),
        (r"\textbf{a\&b}\text{\ c\,\textbackslash n}", r"a&b c \n"),
        (r"\text{a {b} is {hero.top_speed}}", "a b is 4 m/s"),
        (r"a \& b \% \_", "a&b%_"),
        (r"\text{\&lt; <b>}", "&lt; <b>"),
    ],
)
def test_escapes_in_a_formula_are_shown_as_meant(latex, shown):
    (sides,) = formulas.clauses(formulas.fill(latex, [lane_of(scene_data(LINE))]))
    text = "".join(piece for side in sides for piece in fromstring(formulas.mathml(side)).itertext())
    assert text.replace("\xa0", " ") == shown


@pytest.mark.parametrize(
    ("scene", "named"), [({}, False), ({"fps": 60}, True), ({"cue": [{"at": 9, "fps": 5}]}, True)]
)
def test_a_lesson_names_the_frame_rate_only_if_it_sets_one(scene, named):
    texts = texts_drawn(scene_data(LINE, {}) | {"step": [{"caption": "A lesson"}]} | scene)
    assert any("FPS" in text for text in texts) == named


def test_the_stage_stays_put_from_a_question_to_its_longer_answer():
    steps = '[[step]]\ncaption = "Who wins?"\n[[step]]\ntitle = "He does"\ncaption = "%s"\n' % (
        "He is far quicker. " * 9
    )
    driver = Driver(write("quiz.toml", "[walker.hero]\nroute = [[0, 0], [9, 0]]\n" + steps), teaching=True)
    stages = []
    for step in 0, 1:
        driver.session.lesson.play_step(step)
        driver.settle()
        stages.append(driver.session.viewport.picture.view.cells[0].stage_rect.copy())
    assert stages[0] == stages[1]
