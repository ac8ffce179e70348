import base64
import html
import json
import os
import re
import shutil
from pathlib import Path

import pytest

from tests.export.test_record import mp4_pictures
from tests.helpers import write

HOSTILE = """</script><img src=x onerror="document.title='broken'"> & 'so' {{ 1 + 1 }}"""
LESSON = f"""
title = '''{HOSTILE}'''
[walker.hero]
route = [[0, 0], [3, 0]]
model = "planned_per_frame"
[[step]]
caption = '''{HOSTILE} x = {{hero.x}}'''
until = 0.5
set = {{ show = ["planned_per_frame"], formula = ['\\text{{<b>&}} \\href{{javascript:x}}{{y}} = {{hero.top_speed}}'] }}
[[step]]
caption = "Второй шаг"
until = 0.7
"""


@pytest.fixture
def page(run):
    outcome = run("publish", write("lesson.toml", LESSON), "-o", "page.html")
    assert (outcome.status, "1 of 1" in outcome.err, "2 steps" in outcome.err) == (0, True, True)
    return Path("page.html").read_text(encoding="utf-8")


def test_each_step_has_a_clip_and_its_words_as_text(page):
    clips = re.findall(r"data:video/mp4;base64,([^\"]+)", page)
    assert [len(mp4_pictures(str(write("clip.mp4", base64.b64decode(clip))))) for clip in clips] == [16, 7]
    text = html.unescape(re.sub(r"<[^>]*>", "", page))
    for expected in (
        f"{HOSTILE} x = 1.00\xa0m",
        "Второй шаг",
        "    while body.left > 0:",
        "<b>&",
        "4\xa0m/s",
    ):
        assert expected in text
    assert not re.search(r"<img src=x|<b>|javascript:|(src|href)=\"(?!data:|#)", page)
    moments = json.loads(re.search(r"data-moments='([^']*)'", page)[1])
    assert (moments[1][0], moments[1][1][-6:]) == (0.1, "0.04\xa0m")


@pytest.mark.parametrize(
    ("arguments", "message"), [("-o page.pdf", "must end in .html"), ("brakes -o a.html", "braking")]
)
def test_slips_are_refused_before_any_work(run, arguments, message):
    assert (message in run(f"publish {arguments}").err, list(Path().iterdir())) == (True, [])


@pytest.mark.skipif(not (shutil.which("chromium") or os.environ.get("CI")), reason="needs chromium")
def test_in_a_browser_it_plays_by_keyboard_fits_a_phone_prints_and_asks_for_nothing(page):
    from playwright.sync_api import sync_playwright

    quiet = "--disable-background-networking --disable-component-update --disable-sync --no-first-run --disable-quic"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet.split())
        tab, requests, errors = browser.new_page(viewport={"width": 360, "height": 640}), [], []
        tab.on("request", lambda request: requests.append(request.url.partition(":")[0]))
        tab.on("pageerror", lambda error: errors.append(error))
        tab.goto(Path("page.html").absolute().as_uri())
        tab.keyboard.press("PageDown")
        tab.evaluate(
            "new Promise(done => { const v = document.querySelector('video'); v.ended ? done() : v.onended = done })"
        )
        slider = tab.locator("input").first
        slider.press("Home")
        tab.locator(".caption", has_text="x = 0.00").wait_for()
        assert (tab.title(), tab.evaluate("document.documentElement.scrollWidth")) == (HOSTILE, 360)
        tab.emulate_media(media="print")
        assert [tab.locator(f"{tag}:visible").count() for tag in ("img", "video")] == [2, 0]
        assert ([each for each in requests if each != "data"], errors) == (["file"], [])
