"""Moving through a published page in Chromium, by keys, links and scrolling."""

import pytest

from tests.extras.page.browsing import open_page, publish, says
from tests.helpers import write

# The steps are so short that several are in view at once.
LESSON = """
hide = ["stage"]
plots = []
walker.hero.route = [[0, 0], [6, 0]]
step = [
  { card = true, caption = "A card." },
  { caption = "Guess.", question = true, until = 0 },
  { caption = "The answer: {time}.", until = 12 },
  { caption = "More: {time}.", start = 0, until = 0.5 },
  { card = true, caption = "Recap." },
]
"""


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    return publish(folder, *(write(folder / f"{name}.toml", LESSON) for name in ("one", "two", "three")))


def place(tab):
    """Return the step that is marked, which the address must name too."""
    marked = tab.locator(".current")
    assert tab.evaluate("location.hash") == f"#{marked.get_attribute('id')}"
    return marked.get_attribute("id").removeprefix("lesson-")


def after(tab, *keys):
    places = []
    for key in keys:
        tab.keyboard.press(key)
        places.append(place(tab))
    return places


def is_covered(tab, step):
    return not tab.locator(f"#lesson-{step} .caption").is_visible()


def test_the_page_keys_visit_every_step_and_then_the_footer(tab):
    steps = [f"{lesson}-{step}" for lesson in (1, 2, 3) for step in range(1, 6)]
    assert after(tab, *["PageDown"] * 17) == [*steps, "program", "program"]
    assert after(tab, *["PageUp"] * 15) == steps[::-1]
    tab.keyboard.press("PageUp")
    assert tab.evaluate("[scrollY, location.hash]") == [0, ""]


@pytest.mark.parametrize("tab", ["desktop", "phone"], indirect=True)
@pytest.mark.parametrize(("title", "number"), [("one", 1), ("two", 2), ("three", 3)])
def test_page_down_starts_the_lesson_that_was_chosen_in_the_contents(tab, title, number):
    tab.get_by_role("link", name=title, exact=True).click()
    tab.wait_for_selector(f"#lesson-{number}.current")
    assert after(tab, "PageDown", "PageDown") == [f"{number}-1", f"{number}-2"]
    assert is_covered(tab, f"{number}-3")


@pytest.mark.parametrize(("linked", "next_step"), [("2", "2-1"), ("2-1", "2-2"), ("3-4", "3-5")])
def test_page_down_goes_on_from_a_linked_step(tab, published, linked, next_step):
    open_page(tab, f"{published.as_uri()}#lesson-{linked}")
    assert after(tab, "PageDown") == [next_step]
    assert tab.locator(".cover").count() == 3


def test_a_covered_step_is_uncovered_before_it_is_left_and_never_by_going_back(tab, published):
    open_page(tab, f"{published.as_uri()}#lesson-2-3")
    assert is_covered(tab, "2-3")
    assert after(tab, "PageDown") == ["2-3"]
    assert not is_covered(tab, "2-3")
    assert after(tab, "PageDown", "PageDown", "PageDown") == ["2-4", "2-5", "3-1"]
    tab.evaluate("location.hash = 'lesson-1-4'")
    tab.wait_for_selector("#lesson-1-4.current")
    assert after(tab, "PageUp") == ["1-3"]
    assert is_covered(tab, "1-3")


def test_the_mark_follows_scrolling_and_skips_no_short_step(tab):
    tab.evaluate("document.getElementById('lesson-2-1').scrollIntoView()")
    tab.wait_for_url("**#lesson-2-1")
    assert after(tab, "PageDown") == ["2-2"]


@pytest.mark.parametrize("step", ["1-5", "3-4", "3-5"])
def test_a_click_on_a_steps_number_names_it_and_marks_it(tab, step):
    tab.locator(f"#lesson-{step} .number").click()
    tab.evaluate(
        "new Promise(resolve => setTimeout(resolve, 300))"
    )  # longer than the address waits after a scroll
    assert place(tab) == step
    shadows = tab.locator(".step").evaluate_all(
        "all => all.filter(each => getComputedStyle(each).boxShadow !== 'none').map(each => each.id)"
    )
    assert shadows == [f"lesson-{step}"]


def test_after_page_down_the_scrubber_has_a_ring_and_takes_space_and_the_arrows(tab):
    after(tab, "PageDown", "PageDown", "PageDown")
    ring = "[document.activeElement.ariaLabel, getComputedStyle(document.activeElement).outlineStyle]"
    assert tab.evaluate(ring) == ["Time", "solid"]
    assert tab.locator("#lesson-1-3.playing").count() == 1
    tab.keyboard.press("Space")
    assert tab.locator(".playing").count() == 0
    for key in ("Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        tab.keyboard.press(key)
    says(tab.locator("#lesson-1-3 .caption"), "0.20")
    tab.keyboard.press("Space")
    assert tab.locator("#lesson-1-3.playing").count() == 1


def test_the_arrows_work_after_a_click_on_play_too(tab):
    tab.locator("#lesson-1-4 button").click()
    for key in ("ArrowLeft", "Home", "ArrowRight"):
        tab.keyboard.press(key)
    says(tab.locator("#lesson-1-4 .caption"), "0.10")
