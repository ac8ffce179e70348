"""What a reader takes from a published page, in Chromium: a resting step, its formulas, its file and its print."""

import io
import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from sandbox.extras.page import document
from sandbox.scene.load import Source, load_scene
from sandbox.view.style import hex_code, theme_named
from tests.extras.page.browsing import OVERHANG, open_page, publish, says
from tests.helpers import write

SENTENCE = "the share of the gap that is still left after one whole second of following him about " * 2
LESSON = rf"""
fps = 10
plots = []
seconds = 3
walker.hero.route = [[0, 0], [3, 0]]
pet.dragon = {{ model = "lerp_fixed", time = 0.15 }}

[[step]]
caption = "Some drag, and a press of the key. Covered: {{dragon.covered}}."
until = 0.3
controls = [
  {{ set = "walker.hero.top_speed", values = [1, 2], label = "Höchstgeschwindigkeitsbegrenzung der Figur" }},
]
set.formula = [
  '\textcolor{{dragon}}{{k}} = {{dragon.threshold}}',
  'x = \textcolor{{lane1}}{{\text{{{SENTENCE}}}}} + \frac{{\text{{{SENTENCE}}}}}{{2}}',
]

[[step]]
caption = "Drift: {{dragon.drift*100:0.0}} cm."
start = 0
controls = [{{ set = "fps", values = [5] }}]
set.formula = []

[[step]]
caption = "Попробуйте сами."
start = 0
set = {{ seconds = 0.1, hide = ["stage"] }}
"""


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    return publish(folder, write(folder / "lesson.toml", LESSON), "--theme", "dark")


def drift(tab):
    return float(re.search(r"[\d.]+", tab.locator("#lesson-1-2 .caption").inner_text())[0])


def brightness(locator):
    return np.median(np.array(Image.open(io.BytesIO(locator.screenshot())).convert("L")))


def test_a_step_to_try_rests_where_its_control_makes_a_difference_and_has_a_plot(tab):
    step = tab.locator("#lesson-1-2")
    clock = step.locator(".clock").inner_text()
    before = drift(tab)
    curve = step.locator(".plot path").first.get_attribute("d")
    step.get_by_role("radio", name="5").click()
    tab.wait_for_selector("#lesson-1-2.moved")
    chosen = drift(tab)
    assert chosen > before > 20
    says(step.locator(".plot"), "distance")
    assert step.locator(".plot path").first.get_attribute("d") != curve

    # It plays from its start, and then comes back to rest.
    step.get_by_label("Play").click()
    tab.wait_for_selector(".playing", state="detached")
    tab.wait_for_function("!document.querySelectorAll('video')[1].seeking")
    says(step.locator(".clock"), clock)
    assert drift(tab) == chosen


def test_a_step_with_an_end_rests_there_and_gets_no_plot(tab):
    step = tab.locator("#lesson-1-1")
    assert (step.locator(".clock").inner_text(), step.locator(".plot").count()) == ("0.30 s", 0)


def test_a_steps_keys_and_not_its_words_send_the_reader_to_the_program(tab):
    assert tab.locator(".step:has(.elsewhere)").evaluate_all("all => all.map(each => each.id)") == [
        "lesson-1-3"
    ]


def test_a_copied_formula_has_no_colour_and_no_bare_percent_sign(tab):
    tab.locator(".formula").first.click()
    assert tab.evaluate("getSelection().toString()").strip() == r"{k} = {\text{98\%}}"


@pytest.mark.parametrize(
    ("tab", "media"), [("desktop", "screen"), ("phone", "screen"), ("desktop", "print")], indirect=["tab"]
)
def test_a_long_text_in_a_formula_and_a_long_label_wrap_between_words(tab, media):
    tab.emulate_media(media=media)
    formula = tab.locator(".formula").nth(1)
    assert formula.locator("div").text_content().split().count("following") == 4
    assert tab.evaluate(OVERHANG, "math, mtext, mtext span") < 1
    assert formula.evaluate("each => parseFloat(getComputedStyle(each).fontSize)") > 14
    colours = formula.locator("mtext:has-text('following')").evaluate_all(
        "all => all.slice(0, 2).map(each => getComputedStyle(each).color)"
    )
    assert colours[0] == colours[1] != formula.evaluate("each => getComputedStyle(each).color")

    lines, overhang = tab.locator(".control .label").first.evaluate(
        """label => {
          const word = new Range();
          word.setStart(label.firstChild, 0);
          word.setEnd(label.firstChild, label.textContent.indexOf(" "));
          const overhang = word.getBoundingClientRect().right - label.getBoundingClientRect().right;
          return [word.getClientRects().length, overhang];
        }"""
    )
    assert (lines, overhang < 1) == (1, True)


def test_a_scrubbed_step_prints_its_time(tab):
    scrubber = tab.get_by_label("Time", exact=True).first
    for key in ("Home", "ArrowRight"):
        scrubber.press(key)
    says(tab.locator(".clock"), "0.10 s")
    tab.emulate_media(media="print")
    assert tab.locator(".transport").first.inner_text().split() == ["Time", "0.10", "s"]


def test_a_dark_page_prints_light(tab):
    resting, scrubbed = tab.locator(".screen").all()
    tab.locator("#lesson-1-2").get_by_label("Time", exact=True).press("Home")
    says(tab.locator("#lesson-1-2 .clock"), "0.00 s")
    assert max(map(brightness, (resting, scrubbed, tab.locator("footer")))) < 128
    tab.emulate_media(media="print")
    assert min(map(brightness, (resting, scrubbed, tab.locator("footer")))) > 200
    assert resting.locator(".on-paper").is_visible()

    def colour(selector, name="color"):
        text = tab.locator(selector).first.evaluate("(each, name) => getComputedStyle(each)[name]", name)
        return hex_code(map(int, re.findall(r"\d+", text)))

    light = theme_named("light")
    assert colour(".caption") == hex_code(light.text)
    assert colour(".plot path", "stroke") == colour("mstyle:has(mtext)") == hex_code(light.lanes[0])


def test_the_pages_command_opens_the_downloaded_file_and_not_the_bundled_one(browser, run):
    assert run("publish chase --set seconds=0.1 -o a.html").status == 0
    with browser.new_page() as tab:
        open_page(tab, Path("a.html").resolve().as_uri())
        with tab.expect_download() as download:
            tab.locator("a[download]").click()
        saved = Path(download.value.suggested_filename)
        download.value.save_as(saved)
        named = shlex.split(tab.locator(".step .command").inner_text())[2]
    write(saved, saved.read_text(encoding="utf-8").replace('title = "', 'title = "Edited: ', 1))
    assert load_scene(named).title.startswith("Edited: ")


def test_each_scene_file_has_a_name_of_its_own_that_a_browser_keeps():
    text = load_scene("chase").text
    paths = ["a/x.toml", "b/X.toml", "c/x.toml", "what: next?.toml", ".hidden.toml", "plain"]
    names = document.file_names([Source({}, Path(path), text) for path in paths])
    assert names == ["x.toml", "X-2.toml", "x-3.toml", "what_ next_.toml", "_hidden.toml", "plain.toml"]
