"""The published page: what it holds, and how it behaves in Chromium."""

import base64
import csv
import html
import io
import re
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from PIL import Image

from sandbox.cli.windows import COURSE
from sandbox.extras.page import clips, document, painting, plans
from sandbox.lanes.specs import lane_specs
from sandbox.scene.load import bundled_scenes, load_scene
from sandbox.view.style import SMALLEST_TEXT, theme_named
from tests.extras.page.browsing import DESKTOP, OVERHANG, publish, says
from tests.helpers import write

HOSTILE = """</script><img src=x onerror="document.title='broken'"> & 'so' {{ 1 + 1 }}"""
SCRIPT = """
from sandbox import follow_model

@follow_model
def mine(body):
    while True:
        yield
        body.position += (body.target - body.position) * 0.2
"""
NINE_TERMS = " + ".join(rf"\frac{{a_{n} x^{n} y}}{{b_{n} c}} \sin(\omega t)" for n in range(9))
WIDE = " + ".join(["abc"] * 14)
LESSON = f"""
title = '''{HOSTILE}'''
fps = 10
hide = ["plan"]
walker.hero = {{ route = [[0, 0], [6, 0]] }}
pet.dragon = {{ model = "mine" }}

[[step]]
caption = '''{HOSTILE} x = {{hero.x:0.000}} and {{dragon.x:0.000}}'''
until = 0.8
controls = [
  {{ set = "fps", values = [5, 10] }},
  {{ set = "walker.hero.top_speed", values = [1, 2], label = '''{HOSTILE}''' }},
]
[step.set]
plots = ["distance"]
show = ["mine"]
formula = ['\\text{{<b>&}} \\href{{javascript:x}}{{y}} = \\frac{{hero.x}}{{2}}']

[[step]]
caption = "Второй шаг: {{time}}"
until = 9
set = {{ hide = ["stage"], plots = [], show = [], formula = ['{NINE_TERMS}', '\\frac{{{WIDE}}}{{2}}'] }}

[[step]]
caption = "Now try it."
start = 0
set = {{ seconds = 0.3, hide = [], formula = [], show = ["coroutines", "quadratic"] }}
"""
ARGUMENTS = "lesson.toml --script mine.py"


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    return publish(
        folder, write(folder / "lesson.toml", LESSON), "--script", write(folder / "mine.py", SCRIPT)
    )


def scrub_to(tab, tenths):
    scrubber = tab.get_by_label("Time", exact=True).first
    for key in ["Home", *["ArrowRight"] * tenths]:
        scrubber.press(key)
    says(tab.locator(".clock"), f"{tenths / 10:.2f} s")


def picture_of(locator):
    return np.array(Image.open(io.BytesIO(locator.screenshot())).convert("RGB"), int)


def stage(tab):
    return picture_of(tab.locator(".screen").first)


def differ(first, second):
    return (abs(first - second).max(axis=2) > 80).sum() > 150


def comes_to_show(tab, picture, *, instead=False):
    """Wait until the stage shows this picture, or another instead. A video's frame may come after the text."""
    while differ(picture, stage(tab)) != instead:
        pass


def test_a_users_words_stay_text_and_the_page_reads_without_its_script(published):
    page = published.read_text(encoding="utf-8")
    text = html.unescape(re.sub(r"<[^>]*>", "", page))
    for expected in (f"{HOSTILE} x = 2.200", "Второй шаг: 9.00\xa0s", "    while True:", "<b>&"):
        assert expected in text
    assert not re.search(r"<img src=x|<b>&|=\"javascript:|(src|href)=\"(?!data:|#)", page)
    assert '<html lang="en">' in page


def test_it_carries_the_scene_and_gives_each_steps_command_without_the_authors_folder(published):
    page = published.read_text(encoding="utf-8")
    assert (
        base64.b64decode(re.search(r'download="lesson.toml" href="[^,]*,([^"]*)', page)[1]).decode() == LESSON
    )
    commands = re.findall(r'<p class="(elsewhere|hint open)".*?>(sandbox [^<]*)', page)
    assert commands == [
        (kind, f"sandbox teach lesson.toml --step {number} --script mine.py")
        for number, kind in enumerate(["hint open", "hint open", "elsewhere"], 1)
    ]
    assert ("It also needs mine.py" in page, "pipx install" in page, str(published.parent) in page) == (
        True,
        True,
        False,
    )


def test_a_plain_scene_is_one_step_and_the_options_reach_the_page(run, tmp_path):
    write("scene.toml", "seconds = 0.1\nwalker.hero.route = [[0, 0], [1, 0]]")
    times = write(tmp_path / "times.txt", "20\n21\n" * 20)
    options = "--language pt-BR --repository https://example.org/a.git --seed 3"
    assert run(f"publish scene.toml -o a.html {options} --set", f"fps={times}").status == 0
    page = Path("a.html").read_text(encoding="utf-8")
    for expected in (
        'lang="pt-BR"',
        "git+https://example.org/a.git",
        "play scene.toml --set fps=times.txt --seed 3",
    ):
        assert expected in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o page.pdf", "must end in .html"),
        ("brakes -o a.html", "braking"),
        ("-o a.html --repository https://me:secret@example.org/a", "no user name or password"),
        ("-o a.html --language 'en\"'", "such as en"),
        ("many.toml -o a.html", "45 combinations, over the limit of 36"),
        ("long.toml -o a.html", "over the limit of 3,600 s"),
    ],
)
def test_slips_and_oversized_pages_are_refused_before_any_filming(run, arguments, message):
    step = 'walker.hero.route = [[0, 0]]\n[[step]]\ncaption = ""\nuntil = 60\n'
    write(
        "many.toml",
        step + f'controls = ["fps", {{ set = "walker.hero.top_speed", values = {[*range(1, 10)]} }}]',
    )
    write("long.toml", step + '[[step]]\ncaption = ""\nstart = 0\nuntil = 60\n' * 60)
    with patch.object(clips, "Filming", side_effect=AssertionError):
        assert message in run(f"publish {arguments}").err
    assert len(list(Path().iterdir())) == 2


def test_every_bundled_control_fits_a_page_and_the_course_is_short_enough_for_15_mb():
    for path in bundled_scenes().values():
        plans.check_combinations(load_scene(path))
    steps = [plan for name in COURSE for plan in plans.plans_of(load_scene(name), lane_specs)]
    assert sum(bool(plan.controls) for plan in steps) >= 5
    assert sum(shot.seconds for plan in steps for shot in plan.shots) < 900


def test_a_long_plot_keeps_its_start_and_a_lanes_colour():
    lesson = 'hide = ["stage"]\nfps = 5\nplots = ["speed"]\nlane = [{}, {}]\nwalker.hero.route = [[0, 0], [80, 0]]\n'
    (plan,) = plans.plans_of(
        load_scene(write("a.toml", f'{lesson}[[step]]\ncaption = ""\nuntil = 14')), lane_specs
    )
    plot = clips.Filming(plan, "light", lambda: None).run(30).clips[0].parts["plot0"][0][1]
    path = re.search(rf'd="([^"]*)" stroke="#{bytes(theme_named("light").lanes[1]).hex()}"', plot)[1]
    points = np.array(re.findall(r"([\d.]+) ([\d.]+)", path), float)
    # He reaches 4 m/s, the top of the axis, after 0.5 s.
    assert np.interp([1000 * 0.25 / 14, 500, 1000], *points.T) == pytest.approx([150, 0, 0], abs=2)


def test_the_drift_plots_readout_is_the_captions_drift():
    top = 'hide = ["stage"]\nfps = 5\nplots = ["drift"]\nwalker.hero.route = [[0, 0], [9, 0]]\n'
    step = '[[step]]\ncaption = "{dragon.drift*100:0.00}"\nuntil = 1'
    lesson = write("a.toml", f'{top}pet.dragon.model = "lerp_fixed"\n{step}')
    (plan,) = plans.plans_of(load_scene(lesson), lane_specs)
    parts = clips.Filming(plan, "light", lambda: None).run(30).clips[0].parts
    drift = parts["caption"][-1][1]
    assert float(drift) > 10 and f"<b>{drift} cm</b>" in parts["readouts0"][-1][1]


def test_the_combinations_share_one_view_and_a_panel_that_is_not_text_is_painted():
    step = 'caption = ""\nuntil = 0\ncontrols = [{ set = "walker.hero.route.2.1", values = [30] }]'
    lesson = write("a.toml", f'show = ["quadratic"]\nwalker.hero.route = [[0, 0], [2, 0]]\n[[step]]\n{step}')
    (plan,) = plans.plans_of(load_scene(lesson), lane_specs)
    near, far = (setup.framing for setup, _ in clips.setups_of(plan, "light"))
    assert near == far and near.width > 30
    picture = Image.open(io.BytesIO(clips.Filming(plan, "light", lambda: None).run(30).stills[1]))
    diagram = np.array(picture.convert("RGB"), int)
    assert (abs(diagram - theme_named("light").braking).max(axis=2) < 40).sum() > 100


@pytest.mark.parametrize(
    ("tab", "hand"), [("desktop", "mouse"), ("desktop", "keyboard"), ("phone", "touch")], indirect=["tab"]
)
def test_the_controls_change_the_figures_the_plot_and_the_numbers_at_the_playhead(tab, hand, run):
    write("lesson.toml", LESSON), write("mine.py", SCRIPT)

    def agrees_with_the_trace(options, before):
        rows = csv.DictReader(io.StringIO(run(f"trace {ARGUMENTS} --seconds 0.6 {options}").out))
        hero, dragon = (float(row["x"]) for row in list(rows)[-2:])
        says(tab.locator(".caption"), f"x = {hero:.3f} and {dragon:.3f}")
        says(tab.locator(".readouts"), f"{hero - dragon:.2f} m")
        says(tab.locator(".formula math mfrac"), f"{hero:.2f}")
        says(tab.locator(".clock"), "0.60 s")
        comes_to_show(tab, before, instead=True)
        return stage(tab), tab.locator(".plot path").first.get_attribute("d")

    at_the_end = stage(tab)
    scrub_to(tab, 6)
    first = agrees_with_the_trace("--fps 10", at_the_end)
    radio, slider = tab.get_by_role("radio", name="5"), tab.locator(".control [type=range]")
    {
        "mouse": radio.click,
        "touch": radio.tap,
        "keyboard": lambda: tab.get_by_role("radio", name="10").press("ArrowLeft"),
    }[hand]()
    second = agrees_with_the_trace("--fps 5", first[0])
    box, start = slider.bounding_box(), {"x": 5, "y": 20}
    if hand == "mouse":
        slider.drag_to(slider, source_position={"x": box["width"] - 8, "y": 20}, target_position=start)
    else:
        slider.tap(position=start) if hand == "touch" else slider.press("Home")
    third = agrees_with_the_trace("--fps 5 --set walker.hero.top_speed=1", second[0])
    says(tab.locator("[type=range] + .chosen"), "1 m/s")
    assert (len({first[1], second[1], third[1]}), tab.title()) == (3, HOSTILE)


def test_a_clip_plays_on_through_a_change_and_stops_at_its_own_end(tab):
    at_the_end = stage(tab)
    tab.get_by_role("radio", name="5").click()
    tab.evaluate(
        """async () => {
          const clock = document.querySelector(".clock"), frame = () => new Promise(requestAnimationFrame);
          document.querySelector("button").click();
          while (clock.textContent === "0.80 s" && document.querySelector(".playing")) await frame();
          document.querySelectorAll("[type=radio]")[1].click();
          while (document.querySelector(".playing") || document.querySelector("video").seeking) await frame();
        }"""
    )
    says(tab.locator(".caption"), "x = 2.200")
    comes_to_show(tab, at_the_end)


def test_the_picture_catches_up_when_the_browser_reports_a_seek_before_it_has_the_frame(tab):
    at_the_end = stage(tab)
    scrub_to(tab, 2)
    comes_to_show(tab, at_the_end, instead=True)
    tab.evaluate(
        """() => {
          const video = document.querySelector("video");
          const { get, set } = Object.getOwnPropertyDescriptor(HTMLMediaElement.prototype, "currentTime");
          addEventListener("seeked", event => event.isTrusted && event.stopPropagation(), true);
          Object.defineProperty(video, "currentTime", { get, set(time) {
            video.dispatchEvent(new Event("seeked"));
            set.call(video, time);
          } });
        }"""
    )
    tab.get_by_label("Time", exact=True).first.press("End")
    says(tab.locator(".caption"), "x = 2.200")
    comes_to_show(tab, at_the_end)


def test_a_pause_during_a_seek_reaches_the_video_only_after_it(tab):
    scrub_to(tab, 2)
    while_seeking = tab.evaluate(
        """async () => {
          const video = document.querySelector("video"), button = document.querySelector("button");
          const paused = new Promise(resolve => video.pause = () => {
            resolve(video.seeking);
            HTMLMediaElement.prototype.pause.call(video);
          });
          video.play = async () => {
            HTMLMediaElement.prototype.play.call(video).catch(() => {});
            button.click();
          };
          button.click();
          return paused;
        }"""
    )
    assert not while_seeking
    says(tab.locator(".clock"), "0.20 s")


def test_a_picture_that_runs_ahead_of_the_clock_does_not_show_the_next_choice(monkeypatch):
    step = 'caption = ""\nuntil = 0.1\ncontrols = [{ set = "walker.hero.route.1.1", values = [2, 4] }]'
    lesson = write("a.toml", f"walker.hero.route = [[0, 0], [6, 0]]\n[[step]]\n{step}")
    (plan,), video = plans.plans_of(load_scene(lesson), lane_specs), []

    def keep(frames, *_):
        for frame in frames:
            video.append(hash(frame.get_buffer().raw) if frame else video[-1])

    monkeypatch.setattr(clips, "video_of", keep)
    filmed = clips.Filming(plan, "light", lambda: None).run(30).clips
    assert len(filmed) == 3
    for clip in filmed:
        before, end, *ahead = video[clip.first + len(clip.times) - 2 :][:10]
        assert before != end and ahead == [end] * 8


def test_a_diagram_is_beside_the_stage_and_follows_the_playhead(tab):
    stage, diagram = tab.locator("#lesson-1-3 .screen").all()
    assert diagram.bounding_box()["x"] > stage.bounding_box()["x"] + stage.bounding_box()["width"]
    still = picture_of(diagram)
    scrubber = tab.locator("#lesson-1-3 .transport input")
    for key, differs in (("Home", True), ("End", False)):
        scrubber.press(key)
        while differ(still, picture_of(diagram)) != differs:
            pass


def test_a_scrubbed_step_prints_one_moment_and_no_formula_is_cut_off(tab):
    scrub_to(tab, 2)
    tab.emulate_media(media="print")
    printed = stage(tab)
    says(tab.locator(".caption"), "x = 0.160")
    tab.evaluate("document.querySelector('canvas').hidden = true")
    assert differ(printed, stage(tab)), "the picture under the canvas is the last moment"
    assert (tab.locator("input:visible").count(), tab.locator(".chosen:visible").count()) == (0, 2)
    tab.set_viewport_size({"width": 400, "height": 625})
    try:
        assert tab.evaluate(OVERHANG, "math") < 1
    finally:
        tab.set_viewport_size(DESKTOP)


def test_a_questions_answer_is_covered_until_it_is_asked_for_or_printed(browser, run):
    steps = [
        ("Why?", "a", "true"),
        ("Will he?", "b", "false"),
        ("", "Yes. And then?", "false"),
        ("", "d", "false"),
    ]
    tables = "".join(f'[[step]]\ntitle = "{a}"\ncaption = "{b}"\ncard = {c}\n' for a, b, c in steps)
    write("a.toml", f'seconds = 0.1\nhide = ["stage"]\nplots = []\nwalker.hero.route = [[0, 0]]\n{tables}')
    assert run("publish a.toml -o a.html").status == 0
    with browser.new_page() as tab:
        tab.goto(Path("a.html").resolve().as_uri())
        shown = tab.locator(".caption:visible")
        assert shown.all_inner_texts() == ["a", "b"]
        tab.emulate_media(media="print")
        assert (shown.count(), tab.locator(".cover:visible").count()) == (4, 0)
        tab.emulate_media(media="screen")
        tab.locator(".cover").first.click()
        assert shown.count() == 3
        tab.keyboard.press("PageDown")
        assert shown.count() == 4


def test_a_page_that_is_too_large_is_compressed_until_it_fits_and_keeps_its_frames(run, monkeypatch):
    import imageio_ffmpeg

    write("a.toml", "seconds = 1\nplots = []\nwalker.hero.route = [[0, 0], [3, 0]]")
    run("publish a.toml -o a.html")
    monkeypatch.setattr(document, "LARGEST", limit := Path("a.html").stat().st_size - 3000)
    assert "can't" not in run("publish a.toml -o a.html").err
    Path("a.mp4").write_bytes(
        base64.b64decode(re.search(r'"video">([^<]*)', Path("a.html").read_text("utf-8"))[1])
    )
    assert Path("a.html").stat().st_size <= limit
    frames, seconds = imageio_ffmpeg.count_frames_and_secs("a.mp4")
    assert (frames, seconds) == (32, pytest.approx((31 + clips._HELD_FRAMES) / 30, abs=0.05))
    monkeypatch.setattr(document, "LARGEST", 1000)
    assert "can't be compressed" in run("publish a.toml -o a.html --set seconds=0.1").err


def test_a_copied_formula_is_its_latex(tab):
    tab.locator(".formula").nth(1).click()
    assert tab.evaluate("getSelection().toString()").strip() == NINE_TERMS


def test_space_on_the_scrubber_plays_and_only_one_step_plays(tab):
    scrubber = tab.locator("#lesson-1-2 input")
    scrubber.focus()
    before = tab.evaluate("scrollY")
    tab.evaluate("() => { performance.now = () => 0; }")  # a step with no video plays by this clock
    scrubber.press("Space")
    says(tab.locator("#lesson-1-2 .clock"), re.compile(r"^0\.80"))  # it starts only once it has been unpacked
    tab.evaluate("() => { performance.now = () => 2000; }")
    says(tab.locator("#lesson-1-2 .caption"), re.compile(r": [1-8]\."))
    assert tab.evaluate("[scrollY, document.querySelector('.playing').id]") == [before, "lesson-1-2"]
    playing = (
        "document.querySelector('button').click(), [...document.querySelectorAll('.playing')].map(e => e.id)"
    )
    assert tab.evaluate(playing) == ["lesson-1-1"]


def test_on_a_low_screen_the_formula_and_the_lit_line_are_beside_the_clip(tab):
    tab.evaluate("document.querySelector('.step').scrollIntoView()")
    screen, *others = (
        tab.locator(each).first.bounding_box() for each in (".screen", ".formula", ".lit", ".plot")
    )
    assert all(box["x"] > screen["x"] + screen["width"] and box["y"] + box["height"] < 625 for box in others)


@pytest.mark.parametrize("tab", ["phone"], indirect=True)
def test_on_a_phone_text_is_12_px_or_more_and_nothing_scrolls_sideways(tab):
    sizes = tab.locator(".plot *, .line").evaluate_all(
        "all => all.map(each => parseFloat(getComputedStyle(each).fontSize))"
    )
    in_the_clip = (
        SMALLEST_TEXT
        * painting.TEXT_SIZE
        * tab.locator("canvas").first.bounding_box()["width"]
        / painting.WIDTH
    )
    assert min(*sizes, in_the_clip) >= 12
    assert (tab.evaluate("document.documentElement.scrollWidth"), tab.locator(".keys").is_visible()) == (
        390,
        False,
    )
    assert tab.evaluate(OVERHANG, "math, .line") < 1


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_inspector_is_text_and_code_has_contrast_on_a_lit_line(tab, theme):
    says(tab.locator("#lesson-1-3 .panel"), re.compile(r"Tasks of hero.*yield", re.DOTALL))
    colours = {name: list(each) for name, each in vars(theme_named(theme)).items() if name != "lanes"}
    ratios = tab.evaluate(
        """colours => {
          for (const name in colours) document.documentElement.style.setProperty(`--${name}`, `rgb(${colours[name]})`);
          const light = colour => colour.match(/[\\d.]+/g).reduce(
            (sum, each, n) => sum + [0.2126, 0.7152, 0.0722][n] * ((+each + 0.055) / 1.055) ** 2.4, 0.05);
          const line = document.querySelector(".line.lit"), back = light(getComputedStyle(line).backgroundColor);
          return ["braking", "accent", "good", "faint"].map(name => {
            line.firstElementChild.className = name;
            const ink = light(getComputedStyle(line.firstElementChild).color);
            return Math.max(ink / back, back / ink);
          });
        }""",
        colours,
    )
    assert min(ratios) >= 4.5
