"""What a new user sees, the comparison, and the ways in for their own code."""

from itertools import pairwise, repeat
from pathlib import Path

import pygame
import pytest

from sandbox.app.panels import toolbar
from sandbox.app.state.jobs import SlicedJob
from sandbox.scene.load import bundled_scenes, load_scene
from sandbox.scripts.script import load_script
from sandbox.view.header import header_of
from tests.driver import Driver
from tests.helpers import write

SIZE = 1130, 700


def drift(driver, lane, actor):
    time = driver.lane(lane).time
    here, there = (world.actors[actor].position_at(time) for world in driver.lane(lane).worlds)
    return abs(complex(*here) - complex(*there))


def test_the_first_screen_has_at_most_35_controls_and_a_hint():
    driver = Driver()
    names = [each.name for each in driver.window.ui.regions if each.click or each.drag]
    controls = [name for name in names if not name.startswith(("stage ", "mark "))]
    assert len(controls) <= 35
    assert {"compare", "fps 60", "top_speed", "time", "control", "Presets"} <= {*controls}
    top = driver.session.viewport.picture.view.headers[0].top
    line = pygame.surfarray.array3d(driver.picture())[:900, 46 : top - 6]
    assert (line.min(axis=2) > 150).sum() > 500  # the hint's letters, above the picture


@pytest.mark.parametrize(
    ("scene", "actor", "model", "least"),
    [
        ("tour", "dragon", "lerp_fixed", 2),
        ("playground", "hero", "friction_per_frame", 2),
        ("platforms", "hero", "jump_per_frame", 0.15),
        ("capped.toml", "dragon", "lerp_fixed", 2),
    ],
)
def test_compare_adds_a_lane_that_fails_and_removes_it_again(scene, actor, model, least):
    capped = "[walker.hero]\nroute = [[0, 0], [50, 0]]\n[pet.dragon]\nmax_speed = 9\ntime = [1, 2]\n"
    write("capped.toml", capped)
    driver = Driver(scene, size=SIZE)
    before = driver.data
    driver.click("compare")
    if scene == "playground":
        driver.post(pygame.KEYDOWN, key=pygame.K_a, scancode=pygame.KSCAN_A, mod=0)
    driver.play(2.2 if scene != "platforms" else 1.1, dt=0.55)
    assert driver.lane(1).spec.scene.actors[actor].model == model
    assert drift(driver, 1, actor) > least
    driver.click("fps 144")
    assert [driver.playback.rate_of(lane).value for lane in (0, 1)] == [144, 144]
    driver.click("compare")
    assert driver.data | {"cue": 0} == before | {"cue": 0}


def test_an_exact_lane_claims_no_drift_only_once_it_has_its_own_run_again():
    driver = Driver(size=SIZE)
    driver.click("compare", "fps 5")
    driver.play(3, dt=1)

    def drifts():
        casts, style = driver.session.viewport.picture.view.casts, driver.window.ui.style
        return [header_of(cast, casts, style, 3, 1, False).readouts[0].text for cast in casts]

    driver.slide("top_speed", 0.3, let_go=False)
    exact, usual = drifts()
    assert exact == "" and "from 60 FPS" in usual
    driver.release(driver.place("top_speed", 0.3))
    assert drifts() == ["no drift", usual]


def test_comparing_on_the_tour_shows_large_figures_and_each_lanes_drift():
    driver = Driver(size=SIZE)
    driver.click("compare", "fps 5")
    driver.play(3, dt=1)
    view, style = driver.session.viewport.picture.view, driver.window.ui.style
    for cell in view.cells:
        assert cell.camera.scale > 40
        assert cell.stage_rect.collidepoint(cell.to_screen(cell.casts[0].readings.pet.position_at(3)))
    exact, usual = (header_of(cast, view.casts, style, 3, 1, False).readouts[0] for cast in view.casts)
    assert exact.text == "no drift" and usual.text.startswith("drift ")
    driver.click("Edit")
    assert driver.session.viewport.rig.framing.width > 16  # the whole route
    driver.click("Edit", "compare")
    assert not driver.session.viewport.options.follow


def test_a_frame_rate_plays_a_resting_scene_again():
    driver = Driver("chase", size=SIZE)
    driver.click("compare")
    driver.play(12, dt=2)
    driver.click("fps 5")
    assert (driver.playback.playhead.time < 0.1, driver.playback.rate_of(1).value) == (True, 5)


def test_comparing_a_camera_leaves_its_player_alone():
    driver = Driver("camera", size=SIZE)
    driver.click("compare")
    assert [each.model for each in driver.lane(1).spec.scene.actors.values()] == ["player", "lerp_fixed"]


def test_three_lanes_line_up_on_one_scale():
    driver = Driver()
    driver.key("l")
    driver.key("l")
    cells = driver.session.viewport.picture.view.cells
    assert len({(cell.stage_rect.top, cell.stage_rect.size, cell.camera) for cell in cells}) == 1


def test_errors_and_long_notices_stand_above_the_picture():
    driver, tops = Driver(size=SIZE), []
    notices = driver.session.notices
    for say in (str, lambda text: notices.problems.update(scene=text), notices.tell):
        say("Many words. " * 40)
        driver.settle()
        tops.append(driver.session.viewport.picture.view.headers[0].top)
    pixels = pygame.surfarray.array3d(driver.picture())
    assert all((pixels[:800, top:end].min(axis=2) > 150).sum() > 1000 for top, end in pairwise(tops))


@pytest.mark.parametrize("mode", ["tuning", "editing", "lesson"])
@pytest.mark.parametrize("kind", ["notice", "progress"])
def test_a_message_shows_in_the_top_line_and_neither_covers_nor_moves_the_stage(mode, kind):
    driver = Driver("tour" if mode in ("tuning", "editing") else "braking")
    driver.key({"editing": "e"}.get(mode, "page down"))  # a lesson's first step is a card
    driver.settle()  # the timeline's marks come last
    before, stage = pygame.surfarray.array3d(driver.picture()), driver.window.ui.rect_of("stage 1")
    if kind == "notice":
        driver.session.notices.tell("Two lines of words. " * 10)
    else:
        driver.session.jobs.sliced["test"] = SlicedJob("Working", repeat(None))
    driver.settle()
    [changed] = (pygame.surfarray.array3d(driver.picture()) != before).any(axis=(0, 2)).nonzero()
    top = toolbar.HEIGHT
    assert top == changed.min() < changed.max() < min(top + 44, stage.top)
    driver.session.notices.latest, driver.session.jobs.sliced = None, {}
    driver.settle()
    assert (pygame.surfarray.array3d(driver.picture()) == before).all()


def test_an_error_that_comes_back_without_any_input_is_drawn_again():
    driver, pictures = Driver(size=SIZE), []
    for problem in ("It broke.", "", "It broke."):
        driver.session.notices.problems["scene"] = problem
        driver.settle()
        pictures.append(pygame.surfarray.array3d(driver.picture())[:700, :125])
    assert (pictures[0] != pictures[1]).any() and (pictures[0] == pictures[2]).all()


def test_a_tip_does_not_cover_the_hint_after_a_click():
    driver = Driver(size=SIZE)
    driver.click("fps 5")
    before = pygame.surfarray.array3d(driver.picture())[:800, 46:80]
    driver.play(2, dt=1)
    assert (pygame.surfarray.array3d(driver.picture())[:800, 46:80] == before).all()


def test_the_scene_menu_lists_places_first_folds_the_lessons_and_describes_each():
    driver = Driver(size=SIZE)
    driver.click("scene")
    places = driver.window.ui.popup._items
    assert [item.label for item in places[:2]] == ["PLACES TO PLAY", "The tour"]
    assert not driver.shows("menu Plan the braking")
    driver.click("menu Lessons")
    described = [item.hint for item in (*places, *driver.window.ui.popup._items) if item.note and item.hint]
    assert sorted(described) == sorted(bundled_scenes())
    driver.click("menu Plan the braking")
    assert driver.session.lesson.steps


@pytest.mark.parametrize(
    ("scene", "role", "actor"),
    [("tour", "camera", "camera"), ("braking", "player", "hero"), ("platforms", "player", "hero")],
)
@pytest.mark.parametrize("unit", ["Pixels", "Metres"])
def test_a_starter_runs_at_two_rates_and_moves_differently_at_each(scene, role, actor, unit):
    driver = Driver(scene, size=SIZE)
    driver.session.starters.start(role)
    driver.settle()
    driver.click(unit)
    assert f"in {unit.lower()}" in Path(f"my_{role}.py").read_text()
    assert bool(driver.lane().spec.scene.pixels_per_metre) == (unit == "Pixels")
    driver.play(1.5, dt=0.5)
    assert ([spec.rate.value for spec in driver.playback.specs], driver.session.transport.errors) == (
        [60, 144],
        [],
    )
    assert driver.lane().world.actors[actor].settings.model == f"my_{role}"
    assert drift(driver, 1, actor) > 0.2


def test_a_starter_spares_the_users_files_keeps_their_script_and_reloads(run):
    write("my_companion.py", "# mine\n")
    scene = 'pixels_per_metre = 32\n[walker.hero]\nroute = [[0, 0], [900, 0]]\nbehaviour = "idle"\n'
    script = load_script(write("mine.py", "def idle(me):\n    yield\n"))
    driver = Driver(write("level.toml", scene), script=script, size=SIZE)
    driver.click("File", "menu My companion…")
    assert (Path("my_companion.py").read_text(), Path("level.toml").read_text()) == ("# mine\n", scene)
    text = Path("my_companion_2.py").read_text()
    assert 'slider(32, 0, 130, "px")' in text
    assert driver.shows("params.keep_away")
    write("my_companion_2.py", text.replace("keep_away", "distance"))
    driver.play(0.5, dt=0.5)
    assert driver.shows("params.distance")
    assert run("check my_companion_2.toml --script my_companion_2.py").status == 0
    assert load_scene("my_companion_2.toml").scene.walker["hero"].behaviour == "idle"


def test_a_cue_that_has_no_effect_is_told_once():
    scene = '[walker.hero]\nroute = [[0, 0], [9, 0]]\n[[cue]]\nat = 1\nsteer = "hero"\nstick = [1, 0]\n'
    driver = Driver(write("idle.toml", scene), size=SIZE)
    assert "cue.1 (steer hero) has no effect" in driver.session.notices.latest.text
    driver.slide("top_speed", 0.3)
    assert driver.session.notices.latest is None


@pytest.mark.parametrize("size", [(800, 480), SIZE])
def test_the_help_fits_the_window(size, monkeypatch):
    driver = Driver(size=size)
    plates = []
    monkeypatch.setattr(driver.window.ui, "plate", plates.append)
    driver.key("f1")
    assert driver.window.display.surface.get_rect().contains(plates[-1])
