"""A lesson's `[words]`: what it translates, the list of phrases, and mistaken entries."""

import tomllib
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pygame
import pytest
from defusedxml.ElementTree import fromstring

from sandbox.cli.words import phrases_of
from sandbox.files.errors import BadInput
from sandbox.lanes.specs import lane_specs
from sandbox.lessons import formulas
from sandbox.record.shooting import RecordingOptions, RunningShot, ShotSetup
from sandbox.record.shots import lesson_shots
from sandbox.scene.load import Source, load_scene
from sandbox.scene.save import to_toml
from sandbox.scripts.script import load_script
from sandbox.view.charts.chart import Chart
from sandbox.view.style import Style
from tests.driver import Driver
from tests.helpers import lane_of, write
from tests.marked_words import LESSONS, english_in, marked_file, texts_drawn

LESSON = """
[walker.hero]
route = [[0, 0], [8, 0]]

[[step]]
caption = "After {time}"
until = 3
"""
EXAMPLE = """
[words]
"Speed, m/s" = "Скорость, м/с"  # the plot
"s" = "с"
"""


def saved(text):
    return write("lesson.toml", text)


def recorded_texts(source, script=None, simple=True, moments=5, size=(960, 540)):
    """Return what recordings of the steps write, at moments that listing the phrases doesn't look at."""
    surface = pygame.Surface(size)
    with texts_drawn() as texts:
        for shot in lesson_shots(source, lambda each: lane_specs(each, script=script)):
            running = RunningShot(ShotSetup(shot, RecordingOptions(size), simple=simple), {})
            for time in np.unique(np.linspace(shot.start, shot.end, moments)).tolist():
                running.go_to(time)
                running.draw(surface)
    return texts


def with_marks(data):
    phrases = phrases_of(Source(data), lane_specs)
    return Source(data | {"words": {phrase: "ж" for phrase in phrases if phrase != "en"}})


def test_a_title_and_a_unit_are_translated():
    texts = recorded_texts(load_scene(saved(LESSON + EXAMPLE)))
    assert {"Скорость, м/с", "1 с", "After 3.00\N{NO-BREAK SPACE}с", "cruising"} <= set(texts)


@pytest.mark.parametrize("name", LESSONS)
def test_the_listed_phrases_are_all_the_english_in_a_recording_and_in_the_window(name):
    path = marked_file(name)
    source = load_scene(path)
    assert english_in(recorded_texts(source), source) == set()

    with texts_drawn() as texts:
        driver = Driver(path, teaching=True, size=(960, 540))
        for index in range(len(source.steps)):
            driver.session.lesson.play_step(index)
            for control in driver.session.lesson.controls:
                driver.session.lesson.choose(control.key, control.values[-1])
            driver.play(1.5, dt=1.5)
        driver.move((480, 535))  # this shows the bars
    assert "?" in texts
    assert english_in(texts, source) == set()


PARTS = {
    "plots": {"plots": ["acceleration", "sideways", "animation", "drift"], "lane": [{}, {"fps": "jitter"}]},
    "lane labels": {
        "lane": [{"set": {"walker.hero.top_speed": 2}}, {"set": {"pet.dragon.model": "lerp_dt"}}]
    },
    "code": {"show": ["code"], "marks": [{"at": "grip"}], "pixels_per_metre": 2},
    "camera": {
        "camera": {"limits": {"left": 1}, "max_speed": 1},
        "zoom": [-9, -9, 26, 18],
        "focus": "camera",
    },
    "cues": {"door": {"gate": {"from": [5, -1], "to": [5, 1]}}, "cue": [{"at": 1, "close": "gate"}]},
    "inspector": {"show": ["coroutines"], "focus": "dragon"},
}


@pytest.mark.parametrize("part", PARTS)
def test_so_are_they_in_the_parts_that_no_bundled_lesson_shows(part):
    data = tomllib.loads(LESSON) | {"pet": {"dragon": {}}, "step": [{"caption": "я", "until": 4}]}
    source = with_marks(data | PARTS[part])
    for simple in (False, True):
        assert english_in(recorded_texts(source, simple=simple, size=(1920, 720)), source) == set()


def test_the_playbar_is_translated_and_makes_room():
    driver = Driver(saved(LESSON + '[words]\nBack = "Zurückblättern"\ns = "сек"'), teaching=True)
    with texts_drawn() as texts:
        driver.move((600, 715))
    assert "Zurückblättern" in texts
    assert any(text.endswith(" сек") for text in texts)
    assert driver.window.ui.rect_of("Back").width >= driver.window.ui.style.width("Zurückblättern")


def test_a_long_title_shrinks_before_it_is_cut():
    title = "Скорость героя вдоль всего его пути, метры в секунду"
    source = load_scene(saved(LESSON + f'[words]\n"Speed, m/s" = "{title}"'))
    with patch.object(Style, "text", autospec=True, side_effect=Style.text) as text:
        recorded_texts(source, size=(292, 540))
    call = next(call for call in text.call_args_list if call.args[2] == title)
    style, _, _, _, _, size, face = call.args
    assert style.width(title, size, face) <= call.kwargs["room"] < style.width(title, 12, face)


def test_a_long_legend_shrinks_before_it_is_left_out():
    source = load_scene(saved(LESSON + '[words]\ncruising = "движется с постоянной скоростью"'))
    with patch.object(Chart, "legend", autospec=True, side_effect=Chart.legend) as legend:
        recorded_texts(source, size=(350, 540))
    tries = [call.args for call in legend.call_args_list if len(call.args[1]) == 3]
    assert [Chart.legend(*each) for each in tries[-2:]] == [False, True]


def test_the_window_follows_a_change_of_the_table():
    driver = Driver(saved(LESSON + EXAMPLE), teaching=True)
    saved(LESSON + EXAMPLE.replace("Скорость", "Быстрота героя"))
    with texts_drawn() as texts:
        driver.play(3, dt=0.5)
    assert "Быстрота героя, м/с" in texts


def test_check_refuses_a_unit_that_a_formula_cannot_draw(run):
    formula = 'set = { formula = ["v = {hero.speed}"] }\n[words]\n"m/s" = "米/秒"'
    assert "the unit of {hero.speed}, in [words]: the font" in run("check", saved(LESSON + formula)).err


def test_a_field_can_move():
    lanes = "[pet.dragon]\n[[lane]]\n[[lane]]\nset.pet.dragon.time = 3\n"
    source = load_scene(saved(LESSON + lanes + '[words]\n"{distance} behind" = "отстаёт на {distance}"'))
    assert any(text.startswith("отстаёт на ") and text.endswith(" m") for text in recorded_texts(source))


def test_a_users_own_text_is_never_translated():
    write("mine.py", 'def talk(me):\n    me.say("Clang!", 9)\n    yield me.walk_to((8, 0))\n')
    data = {
        "walker": {"stop": {"route": [[0, 0]], "behaviour": "talk"}, "s": {"route": [[4, 3]]}},
        "lane": [{"label": "cruising"}, {"label": "FPS"}],
        "marks": [{"at": [2, 0], "label": "m/s"}],
        "step": [{"title": "Next", "caption": "Back", "until": 1}],
        "words": dict.fromkeys(["Clang!", "stop", "cruising", "FPS", "m/s", "Next", "Back"], "ж"),
    }
    texts = recorded_texts(Source(data), load_script(Path("mine.py")), size=(1280, 720))
    assert {"Clang!", "stop", "cruising", "FPS", "m/s", "Next", "Back"} <= set(texts)


def test_a_translation_stays_text_in_a_formula():
    unit = r"}}\frac{{1}} $ & <b> % ^_ ~"
    lane = lane_of(tomllib.loads(LESSON) | {"words": {"m/s": unit}})
    [[side]] = formulas.clauses(formulas.fill("{hero.top_speed}", [lane]))
    shown = "".join(fromstring(formulas.mathml(side)).itertext())
    assert shown.split() == ["4", r"}\frac{1}", "$", "&", "<b>", "%", "^_", "~"]


def test_the_list_is_ready_to_paste_and_keeps_what_is_translated(run):
    listed = run("check", saved(LESSON + EXAMPLE), "--words").out
    words = tomllib.loads(listed)["words"]
    assert (words["s"], words["cruising"], words["Next"]) == ("с", "", "")
    assert not {"Height, m", "waits for", "Frame rate", "slam {name}"} & set(words)
    assert "cruising" in recorded_texts(load_scene(saved(LESSON + listed)))

    filled = run("check", saved(LESSON + listed.replace('= ""', '= "ru"')))
    assert (filled.status, filled.err) == (0, "")


def test_check_points_out_entries_that_do_nothing(run):
    notes = run("check", saved(LESSON + '[words]\n"speed,m/s" = "a"\n"crusing" = "b"\n"Height, m" = "c"')).err
    assert 'differs only in letter case or spacing from "Speed, m/s"' in notes
    assert 'Did you mean "cruising"?' in notes
    assert 'doesn\'t show "Height, m".\n' in notes
    assert "no translation yet for" in notes


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('"jump {value}" = "{высота}"', r'words: "jump \{value\}": .* no field \{высота\}; it has \{value\}'),
        ('"s" = "{}"', "it has none"),
        ('"jump {value}" = "{value.__class__}"', "has no field"),
        ('"jump {value}" = "{value:>999999999}"', "only its name"),
        ('"jump {value}" = "{value"', "no partner"),
        ('"s" = 3', '"s": must be text in quotes'),
        ('a.b = "c"', "a key with a dot needs quotes"),
        ('"en" = "Русский"', "such as de or pt-BR"),
        (f'"s" = "{"с" * 401}"', "400 characters"),
    ],
    ids=range(9),
)
def test_a_mistaken_entry_is_refused_at_load(entry, message):
    with pytest.raises(BadInput, match=message):
        load_scene(saved(f"{LESSON}[words]\n{entry}"))


def test_words_must_be_one_table_of_the_whole_lesson():
    with pytest.raises(BadInput, match=r"write \[words\]"):
        load_scene(saved(f'words = ["s"]\n{LESSON}'))
    with pytest.raises(BadInput, match="hold for a whole lesson"):
        load_scene(saved(LESSON + 'set = { words = { s = "с" } }'))


def test_the_table_survives_an_edit_and_a_save():
    table = EXAMPLE + '"Guess first. Then click here for the answer." = "# [a] \\"б\\""\n'
    path = saved(LESSON + table)
    driver = Driver(path)
    driver.slide("top_speed", 0.3)
    driver.ctrl("s")
    text = Path(path).read_text(encoding="utf-8")
    assert "top_speed" in text
    assert table in text
    assert "\n[words]\n" in to_toml(driver.data)
    assert tomllib.loads(to_toml(driver.data)) == driver.data


@pytest.mark.parametrize(
    ("key", "phrase"),
    [(pygame.K_PAGEDOWN, "That was the last step."), (pygame.K_PAGEUP, "This is the first step.")],
)
def test_the_notice_at_each_end_of_a_lesson_is_listed_and_translated(key, phrase):
    path = saved(f'{LESSON}[words]\n"{phrase}" = "Ende"')
    assert phrase in phrases_of(load_scene(path), lane_specs)
    driver = Driver(path, teaching=True)
    driver.key(key)
    assert driver.session.notices.latest.text == "Ende"
