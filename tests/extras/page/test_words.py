"""A lesson's `[words]` on its page."""

import re
from html.parser import HTMLParser
from unittest.mock import patch

import pytest

from sandbox.extras.page import clips, document
from sandbox.extras.page.plans import StepPlan, plans_of
from sandbox.lanes.specs import lane_specs
from sandbox.scene.load import Source
from tests.extras.page.browsing import publish, says
from tests.marked_words import LESSONS, english_in, marked, texts_drawn

_CODE = ("style", "script", "pre", "code", "kbd", "mi")
_SPOKEN = ("alt", "aria-label", "aria-valuetext", "data-play", "data-pause", "data-seconds", "data-no-video")
LESSON = """
[walker.hero]
route = [[0, 0], [4, 0]]

[[step]]
caption = "Скорость: {hero.top_speed}"
until = 0.2
set = { formula = ["v = {hero.top_speed}"] }
"""
WORDS = """
[words]
"en" = "ru"
"s" = "с"
"m/s" = "<i id=made>м/с</i>"
"Play" = "\\"><i id=made>Пуск"
"In the program: {command}" = "{command} <i id=made>в программе"
"""


class Prose(HTMLParser):
    """Collects the words that a page shows or speaks, except code."""

    def __init__(self):
        super().__init__()
        self.texts = []
        self._skipped = None

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        self.texts += [named[name] for name in _SPOKEN if name in named]
        if not self._skipped and (tag in _CODE or named.get("class") == "latex" or "download" in named):
            self._skipped = tag

    def handle_endtag(self, tag):
        if tag == self._skipped:
            self._skipped = None

    def handle_data(self, data):
        if not self._skipped:
            self.texts.append(data)


def _with_one_choice(step):
    controls = []
    for control in step.get("controls", []):
        if control == "fps":
            control = {"set": "fps", "values": [5]}
        controls.append(control | {"values": control["values"][-1:]})
    return step | {"controls": controls}


@pytest.mark.parametrize("name", LESSONS)
def test_the_listed_phrases_are_all_the_english_on_a_page(name):
    data = marked(name)
    source = Source(data | {"step": [_with_one_choice(step) for step in data["step"]]})
    with (
        texts_drawn() as painted,
        patch.object(StepPlan, "times_in", lambda plan, shot: [(shot.start + shot.end) / 2, shot.end]),
        patch.object(clips, "video_of", lambda frames, *_: bytes(len(list(frames)))),
        patch.object(clips.Painter, "stills", lambda painter: [b""] * len(painter.panes)),
    ):
        steps = [clips.Filming(plan, "light", lambda: None).run(30) for plan in plans_of(source, lane_specs)]
    prose = Prose()
    prose.feed(
        document.page("я", [document.Chapter(source, steps, "я", other_files=["ю"])], "light", None, None)
    )
    for clip in [clip for step in steps for clip in step.clips]:
        for changes in clip.parts.values():
            prose.feed("".join(html for _, html in changes))
    assert any("ж" in text for text in prose.texts)
    assert english_in([*painted, *prose.texts], source) == set()


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    folder = tmp_path_factory.mktemp("words")
    (folder / "russian.toml").write_text(LESSON + WORDS, encoding="utf-8")
    (folder / "english.toml").write_text(LESSON, encoding="utf-8")
    return publish(folder, folder / "russian.toml", folder / "english.toml")


def test_a_translation_stays_text_and_each_lesson_has_its_own(tab):
    russian = tab.locator("#lesson-1-1")
    english = tab.locator("#lesson-2-1")
    russian.locator(".transport input").press("Home")
    english.locator(".transport input").press("Home")
    says(russian.locator(".clock"), "0.00 с")
    says(english.locator(".clock"), "0.00 s")
    assert russian.locator(".transport button").get_attribute("aria-label") == '"><i id=made>Пуск'
    says(russian.locator(".open"), re.compile(r"^sandbox teach .* <i id=made>в программе$"))
    says(russian.locator(".caption"), "4 <i id=made>м/с</i>")
    says(russian.locator(".formula"), "м/с</i>")
    assert tab.locator("#made").count() == 0
    assert [each.get_attribute("lang") for each in (tab.locator("html"), russian, english)] == [
        "ru",
        "ru",
        "en",
    ]
