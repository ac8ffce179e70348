"""The docs' examples run, their links hold, and what is generated is up to date."""

import json
import re
import sys
import tomllib
from itertools import count
from pathlib import Path

import pygame
import pytest

import sandbox
from docs import pictures
from docs.examples import DOCS, blocks, commands, save_files, text_of
from docs.generate import generated
from sandbox.lessons import quantities
from sandbox.scripts.verbs import Me
from sandbox.world.follow_bodies import FollowBody
from sandbox.world.player_bodies import PlayerBody
from sandbox.world.walk_bodies import PlannerBody, StepperBody
from tests.helpers import played, write

README = DOCS.parent / "README.md"
PAGES = [README, *sorted(DOCS.glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_generated_parts_are_up_to_date():
    stale = [path.name for path, text in generated().items() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "run: python -m docs.generate"


@pytest.mark.parametrize("page", [*PAGES, DOCS.parent / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / (file or page.name)
        assert target.exists()
        assert not anchor or anchor in anchors(target), target.name


def test_the_readme_leads_to_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text_of(README)] == []


def test_every_picture_is_shown_is_small_and_can_be_drawn_again():
    shown = {name for page in PAGES for name in re.findall(r"images/([\w.-]+)\)", text_of(page))}
    assert shown == {*pictures.GIFS, *pictures.STILLS, *pictures.WINDOWS}
    assert shown == {path.name for path in pictures.IMAGES.iterdir()}
    assert [name for name in shown if (pictures.IMAGES / name).stat().st_size > 1_500_000] == []
    for name, page in pictures.GIFS.items():
        assert sum(each.endswith(f"-o {name}") for each in commands(page)) == 1


def test_ci_runs_the_readmes_test_command():
    [command] = [line for block in blocks(README, "sh") for line in block.splitlines() if "pytest" in line]
    assert command in (DOCS.parent / ".ci" / "run").read_text(encoding="utf-8")


def test_the_public_surface_is_documented():
    def missing(page, names):
        return [name for name in names if not re.search(rf"`[^`\n]*\b{name}\b", text_of(page))]

    assert missing("library.md", sandbox.__all__) == []
    assert missing("library.md", [name for name in dir(Me) if not name.startswith("_")]) == []
    bodies = (FollowBody, PlayerBody, StepperBody, PlannerBody)
    assert missing("models.md", [name for body in bodies for name in dir(body) if name[0] != "_"]) == []
    assert missing("scenes.md", [*quantities.OF_LANE, *quantities.OF_WALKER, *quantities.OF_PET]) == []


@pytest.mark.parametrize("page", ["scenes.md", "teach.md", "record.md"])
def test_the_example_scenes_are_right(page, run):
    assert blocks(page, "toml")
    for scene in blocks(page, "toml"):
        write("scene.toml", scene)
        assert "is OK" in run("check scene.toml").out


@pytest.mark.parametrize("text", blocks("scenes.md", "toml"), ids=["walker", "platformer"])
def test_the_example_scenes_move_alike_at_three_frame_rates(text):
    seen = []
    for fps in (30, 60, 144):
        actors = played(tomllib.loads(text), 8, fps).actors.values()
        seen.append([complex(*actor.position_at(tenth / 10)) for actor in actors for tenth in range(80)])
    assert len(set(seen[0])) > 10
    assert seen[1] == pytest.approx(seen[0], abs=1e-9)
    assert seen[2] == pytest.approx(seen[0], abs=1e-9)


def test_the_tuning_guide_keeps_two_tunings_and_records_both(run):
    new, _, record, *_ = commands("tune.md")
    run(new)
    driver = pictures.two_tunings()
    driver.key("b")
    assert driver.data["pet"]["dragon"]["time"] == 0.4
    driver.ctrl("s")
    assert run(record.replace(".gif", ".png")).status == 0


def test_the_tuning_guide_adds_a_dash_with_sliders():
    driver = pictures.dash()
    assert driver.hero().speed_at(driver.lane().time) == 12
    assert all(driver.shows(f"params.{name}") for name in ("speed", "seconds", "cooldown"))


def test_the_recording_guides_options_work(run):
    cells = re.findall(r"^\| .* \| (`--.*) \|$", text_of("record.md"), re.MULTILINE)
    assert len(cells) > 8
    for options in re.findall("`(.*?)`", " ".join(cells)):
        lanes = "--fps 10,50" if "--label" in options else ""
        outcome = run(f"record chase {lanes} {options} -o look.png")
        assert outcome.status == 0, outcome.err


def test_the_guard_runs_without_drift(run):
    save_files("behaviours.md")
    compare = commands("behaviours.md")[1]
    assert [row["drift"] < 1e-9 for row in json.loads(run(f"{compare} --json").out)] == [True] * 10


@pytest.mark.parametrize("fps", [10, 60, 144])
def test_the_guard_moves_in_the_game_as_on_the_stage(fps, run, monkeypatch):
    save_files("behaviours.md")
    rows = [row.split(",") for row in run("trace watch.toml --script watch.py --fps 2").out.splitlines()]
    on_stage = [complex(float(row[2]), float(row[3])) for row in rows if row[1] == "guard"]
    assert 10 + 3j in on_stage

    game = {}
    in_game = []
    frames = count()

    class Clock:
        def tick(self, _):
            frame = next(frames)
            in_game.append(complex(*game["guard"].position))
            if (
                frame == 3 * fps - 1
            ):  # the click is handled as this frame ends, when the thief makes his noise
                pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(500, 150)))
            if frame == 12 * fps:
                monkeypatch.setattr(
                    pygame.event, "get", lambda *kinds: [*map(pygame.Event, kinds)]
                )  # it quits
            return 1000 / fps

    monkeypatch.setattr(pygame.time, "Clock", Clock)
    monkeypatch.syspath_prepend(Path.cwd())
    pygame.display.quit()
    exec(Path("game.py").read_text(), game)
    del sys.modules["watch"]
    assert in_game[:: fps // 2] == pytest.approx(on_stage, abs=1e-6)


def test_the_example_model_drifts_and_takes_its_setting(run):
    save_files("models.md")
    compare = commands("models.md")[1]
    assert [row["drift"] > 0.1 for row in json.loads(run(f"{compare} --json").out)][1:6:2] == [
        True,
        True,
        False,
    ]
    assert run(f"{compare} --set pet.dragon.params.k=0.1").out != run(compare).out


def test_the_example_moves_are_the_same_at_three_frame_rates(run):
    save_files("behaviours.md")
    command = commands("behaviours.md")[2].replace("play", "trace")
    take = "--set 'cue.1.take=\"1 0 0 1; 1.2 0 0; 1.4 0 0 1; 3 0 0 2\"' --seconds 4"
    traces = [run(f"{command} {take} --fps {fps}").out.splitlines() for fps in (10, 60, 140)]
    places = [
        [
            round(float(cell), 9)
            for row in rows
            if row.startswith(("1.7,hero", "4.0,hero"))
            for cell in row.split(",")[2:4]
        ]
        for rows in traces
    ]
    assert places[0] == places[1] == places[2]
    assert places[0][1] < -2.2 and places[0][2] == 1.8
