from pathlib import Path

from tests.cli import guards
from tests.helpers import write
from tests.view.test_lecture import own_lesson


def test_only_our_unedited_output_is_replaced_without_force(run):
    guards.check_only_our_unedited_output_is_replaced(
        run, "publish scene.toml -o index.html", "--title Other"
    )


def test_a_formulas_spaces_have_widths_that_a_browser_knows(run):
    lesson = own_lesson(
        {"caption": "Look.", "until": 0}, formula=[r"D = 2\ \text{s}\thinspace\mkern9mu \text{a~b}"]
    )
    assert run(f"publish {lesson} -o page.html").status == 0
    spaces = "".join(f'<mspace width="{width}em" />' for width in ("0.167", "0.500"))
    expected = f'<mn>2</mn><mspace width="0.278em" /><mtext>s</mtext>{spaces}<mtext>a\xa0b</mtext>'
    assert expected in Path("page.html").read_text(encoding="utf-8")


def test_the_page_has_cards_titles_and_coloured_terms(run):
    card = {"title": "<Why?>", "caption": "Look.", "card": True}
    asked = {"title": "What next?", "caption": "Guess.", "until": 0}
    lesson = own_lesson(card, asked, plots=["speed"], formula=[r"\textcolor{lane1}{x}"])
    assert run(f"publish {lesson} --theme light -o page.html").status == 0
    _, card, asked = Path("page.html").read_text(encoding="utf-8").split("<section")
    assert (">&lt;Why?&gt;</h3>" in card, ">What next?</h3>" in asked) == (True, True)
    for part in ("<img", "<figure", 'mathcolor="#0072b2"'):
        assert (part in card, part in asked) == (False, True)


def test_a_level_is_named_but_not_carried(run):
    wall = '<object id="1" x="0" y="48" width="64" height="16"/>'
    size = 'width="4" height="4" tilewidth="16" tileheight="16"'
    write(
        "cave.tmx",
        f'<map orientation="orthogonal" {size}><objectgroup name="walls">{wall}</objectgroup></map>',
    )
    assert run("publish cave.tmx --set seconds=0.1 -o page.html").status == 0
    page = Path("page.html").read_text(encoding="utf-8")
    assert ("It also needs cave.tmx, which" in page, "play cave.tmx" in page, "download=" in page) == (
        True,
        True,
        False,
    )


def test_the_key_question_decides_for_its_own_step_whether_the_next_is_covered(run):
    steps = [
        {"caption": "Guess.", "question": True, "until": 0},
        {"caption": "So.", "until": 0},
        {"caption": "Who knew?", "question": False, "until": 0},
        {"caption": "Guess;", "question": True, "card": True},
        {"caption": "And then?", "until": 0},
        {"caption": "That.", "until": 0},
    ]
    assert run(f"publish {own_lesson(*steps, hide=['stage'], plots=[])} -o page.html").status == 0
    sections = Path("page.html").read_text(encoding="utf-8").split("<section")[1:]
    assert [number for number, each in enumerate(sections, 1) if 'class="cover' in each] == [2, 5, 6]
