"""Keeping tunings in the window, and flipping between two."""

import random
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import oslex
import pygame
import pytest

from sandbox.app.panels.record_dialog import RecordDialog
from sandbox.app.panels.section import Section
from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import Launch, OpenScene
from sandbox.app.state.preset_switch import PresetSwitch
from sandbox.app.state.selection import Selection
from sandbox.app.widgets.ui import Ui
from sandbox.cli.request import Request
from sandbox.files.errors import BadInput
from sandbox.lanes.readings import Column
from sandbox.scene import edits, presets
from sandbox.scene.load import load_scene
from sandbox.scene.renaming import renamed
from sandbox.view.charts.plots import grey
from tests.driver import Driver
from tests.scene.test_presets import ODD_NAMES, PRESETS, SCENE, write


def keep(driver, name):
    driver.click("Presets", "menu Keep this tuning as…")
    driver.type(name)


def set_speed(driver, speed):
    driver.click("value top_speed")
    driver.type(str(speed))


def speeds(driver):
    return [spec.scene.walker["hero"].top_speed for spec in driver.session.scene.specs]


@pytest.fixture
def driver():
    """Return a window in which "slow" has been kept, at 6 m/s, and the walker has then been tuned to 8."""
    driver = Driver(write(SCENE))
    keep(driver, "slow")
    assert not driver.shows("flip")
    set_speed(driver, 8)
    return driver


def test_the_key_and_the_button_flip_and_both_tunings_are_there_after_reopening(driver):
    driver.key("b")
    assert speeds(driver) == [6]
    driver.ctrl("s")

    driver = Driver("s.toml")
    assert (driver.session.presets.on, driver.session.presets.other) == ("slow", "unnamed")
    driver.click("flip")
    assert speeds(driver) == [8]
    assert list(driver.data["preset"]) == ["slow"]


def test_a_flip_while_steering_leaves_the_player_where_he_is():
    driver = Driver(write('flip = ["fast, v1.2"]\n' + SCENE.partition("[[cue]]")[0] + PRESETS))
    driver.post(pygame.KEYDOWN, key=pygame.K_d, scancode=pygame.KSCAN_D)
    driver.play(1.5)
    before = driver.hero().position_at(1.5)
    driver.key("b", scancode=pygame.KSCAN_B)
    driver.play(1)
    assert driver.hero().position_at(1.5) == pytest.approx(before)
    assert driver.hero().speed_at(2.4) == pytest.approx(9)


def test_tuning_on_after_a_flip_changes_neither_the_preset_nor_the_other_tuning(driver):
    driver.key("b")
    set_speed(driver, 5)
    driver.key("b")
    assert speeds(driver) == [8]
    driver.key("b")
    assert speeds(driver) == [5]
    assert driver.data["preset"]["slow"]["walker"]["hero"]["top_speed"] == 6


def test_a_flip_goes_to_the_one_last_kept_or_else_to_the_one_before(driver):
    keep(driver, "fast")
    assert driver.session.presets.other == "slow"
    set_speed(driver, 9)
    assert driver.session.presets.other == "fast"


def test_the_menu_chooses_renames_and_deletes(driver):
    driver.click("Presets", "menu slow")
    assert speeds(driver) == [6]
    driver.click("Presets", "menu Rename", "menu unnamed")
    driver.type("быстро, v2")
    driver.click("Presets", "menu Delete", "menu slow")
    assert list(driver.data["preset"]) == ["быстро, v2"]


def test_a_name_is_replaced_only_when_the_user_says_so(driver):
    keep(driver, "slow")
    driver.key("return")
    assert driver.data["preset"]["slow"]["walker"]["hero"]["top_speed"] == 6
    keep(driver, "slow")
    driver.click("Replace")
    assert driver.data["preset"]["slow"]["walker"]["hero"]["top_speed"] == 8


def test_trying_bundled_presets_keeps_the_users_tuning_once():
    driver = Driver(write(SCENE))
    driver.click("Presets", "menu Heavy", "Presets", "menu On ice")
    assert list(driver.data["preset"]) == ["unnamed"]
    driver.key("b")
    assert speeds(driver) == [6]


def test_a_flip_reaches_every_lane_but_leaves_what_is_a_lanes_own():
    lanes = '[[lane]]\n[[lane]]\nset = { "walker.hero.top_speed" = 2 }\n[[lane]]\npreset = "fast, v1.2"\n'
    driver = Driver(write('flip = ["floaty"]\n' + SCENE + PRESETS + lanes))
    driver.key("b")
    assert speeds(driver) == [4, 2, 9]
    set_speed(driver, 5)
    assert speeds(driver) == [5, 2, 9]


def test_a_slider_reaches_lanes_that_all_run_presets_once_the_user_agrees():
    driver = Driver(write(SCENE + PRESETS + '[[lane]]\npreset = "floaty"\n[[lane]]\npreset = "fast, v1.2"\n'))
    set_speed(driver, 5)
    driver.click("Make them the same")
    assert speeds(driver) == [5, 5]


def test_the_panel_marks_the_settings_that_differ_with_the_other_value(driver, monkeypatch):
    driver.session.tuner.set(None, "dragon", {"model": "damped", "offset": [0, 2]})
    driver.key("b")
    driver.key("b")
    written = []
    write_text = Ui.write

    def spy(ui, text, *more, **named):
        written.append(text)
        return write_text(ui, text, *more, **named)

    monkeypatch.setattr(Ui, "write", spy)
    driver.draw_afresh()
    assert [text for text in written if text.startswith("slow: ")] == ["slow: 6", "slow: spring", "slow: 0"]
    assert {"On: unnamed", "On: unnamed. Press B to flip to slow."} <= set(written)


def test_the_plot_shows_the_other_tuning_in_grey_also_while_steering():
    text = SCENE.partition("[[cue]]")[0]
    driver = Driver(write('flip = ["fast, v1.2"]\nplots = ["speed"]\n' + text + PRESETS))
    driver.post(pygame.KEYDOWN, key=pygame.K_d, scancode=pygame.KSCAN_D)
    driver.play(2)
    assert driver.session.other_run.shown.run.readings.walker.speed_at(1.9) == pytest.approx(9)

    def grey_pixels():
        driver.draw_afresh()
        colour = grey(driver.window.ui.style.theme)
        return pygame.mask.from_threshold(driver.picture(), colour, (2, 2, 2)).count()

    with_curve = grey_pixels()
    driver.session.other_run.shown = None
    assert with_curve > grey_pixels() + 100


def test_both_tunings_are_recorded_in_a_lane_each_and_the_command_says_so(driver, run):
    keep(driver, "fast, v2")
    driver.ctrl("s")
    driver.play(1.5)
    dialog = RecordDialog(driver.session)
    driver.window.ui.open(dialog)
    driver.settle()
    driver.click("both tunings")
    specs = driver.session.recorder.order().shot.specs
    assert [(each.short_label, each.scene.walker["hero"].top_speed) for each in specs] == [
        ("fast, v2", 8),
        ("slow", 6),
    ]
    words = oslex.split(dialog._shown[2])
    assert words[words.index("--preset") :][:4] == ["--preset", "fast, v2", "--preset", "slow"]


@pytest.mark.parametrize("flips", [0, 1])
def test_the_command_for_an_unsaved_comparison_makes_the_same_lanes_or_asks_for_a_save(driver, flips):
    for _ in range(flips):
        driver.key("b")
    driver.session.recorder.choices.both_tunings = True
    dialog = RecordDialog(driver.session)
    driver.window.ui.open(dialog)
    driver.settle()
    command = dialog._shown[2]
    if not flips:  # --set would reach both lanes
        assert command.startswith("# ")
        return
    words = oslex.split(command)
    request = Request([value for option, value in pairwise(words) if option == "--set"])
    assert "--preset" not in words
    assert [spec.scene.walker["hero"].top_speed for spec in request.lanes(request.open("s.toml"))] == [6, 8]


def tuning(data):
    """Return the tunings without the actors' names, which a rename changes."""
    return list(presets.tunings_of(data).values())


def kept_tunings(data):
    return {name: tuning(presets.with_preset(data, name)) for name in data.get("preset", {})}


@pytest.mark.parametrize("seed", range(12))
def test_no_order_of_actions_loses_a_tuning(seed):
    chance = random.Random(seed)
    path = Path(write(SCENE))
    scene = OpenScene(Launch([load_scene(path)]), Notices())
    switch = PresetSwitch(scene, Selection(scene), Notices())
    history = [scene.data]

    def tune():
        hero = next(iter(scene.data["walker"]))
        pet = next(iter(scene.data["pet"]))
        change = chance.choice(
            [
                ("walker", hero, "top_speed", chance.randint(1, 9)),
                ("walker", hero, chance.choice(["accel", "accel_distance"]), chance.choice([None, 2])),
                ("walker", hero, "model", chance.choice(["player", "friction"])),
                ("pet", pet, "model", chance.choice(["spring", "damped"])),
                ("camera", "camera", "time", chance.choice([None, 2, [1, 3]])),
            ]
        )
        scene.edit(edits.set_setting(scene.data, *change))

    def rename_actor():
        kind = chance.choice(["walker", "pet"])
        scene.edit(
            renamed(scene.data, kind, next(iter(scene.data[kind])), chance.choice(["a.b", "jo", "é x"]))
        )

    def save():
        scene.document.save(path)
        assert load_scene(path).data == scene.data
        assert "]  # the one we steer\n" in path.read_text(encoding="utf-8")

    def reload():
        save()
        scene.change(lambda document: document.reload(load_scene(path)))

    for _ in range(60):
        name = chance.choice(switch.names or ["none"])
        new_name = chance.choice(ODD_NAMES)
        actions = {
            "tune": tune,
            "flip": switch.flip,
            "keep": lambda: switch.keep(new_name),  # noqa: B023
            "choose": lambda: switch.choose(name),  # noqa: B023
            "rename": lambda: switch.rename(name, new_name),  # noqa: B023
            "delete": lambda: switch.delete(name),  # noqa: B023
            "rename actor": rename_actor,
            "undo": scene.undo,
            "redo": scene.redo,
            "save": save,
            "reload": reload,
        }
        action = chance.choice([*actions, "tune", "tune", "flip", "flip"])
        if action in ("rename", "delete") and not switch.names:
            continue
        before = scene.data
        other = switch.other
        with suppress(BadInput):
            actions[action]()
        after = scene.data
        if action in ("undo", "redo"):
            assert after in history
            continue
        history.append(after)

        wanted = kept_tunings(before)
        wanted.pop({"keep": new_name, "delete": name}.get(action), None)
        there = [tuning(after), *kept_tunings(after).values()]
        assert all(each in there for each in wanted.values()), action
        if action != "tune":
            assert tuning(before) in there, action
        if action != "rename":
            named = {key: each for key, each in wanted.items() if not key.startswith("unnamed")}
            assert named.items() <= kept_tunings(after).items(), action
        if action == "flip" and other:
            assert tuning(after) == wanted[other]
            assert kept_tunings(after)[switch.other] == tuning(before)
        if after != before:
            scene.undo()
            assert scene.data == before
            scene.redo()


@pytest.mark.parametrize("other_speed", [2.5, 5])
@pytest.mark.parametrize("jumps_there", [False, True])
def test_each_lap_of_the_grey_curve_begins_with_the_walkers(other_speed, jumps_there):
    walker = "[walker.hero]\nloop = true\nroute = [[0, 0], [6, 0]]\n"
    driver = Driver(write(f'flip = ["a"]\n{walker}[preset.a.walker.hero]\ntop_speed = {other_speed}'))
    if jumps_there:
        driver.playback.seek(23)
    else:
        driver.play(23, dt=0.5)
    driver.play(0.5)
    now = driver.playback.playhead.time
    starts = [time for time, _ in driver.lane().world.navigators["hero"].laps.history()[-2:]]
    curves = driver.session.other_run.shown.run.curves(starts[0], now)
    assert len(curves) == len(starts) == 2
    for start, rows in zip(starts, curves, strict=True):
        assert rows[0, [Column.TIME, Column.X, Column.SPEED]] == pytest.approx([start, 0, 0], abs=0.1)
    assert curves[0][:, Column.SPEED].max() == pytest.approx(other_speed)


def test_a_setting_that_the_other_tunings_model_lacks_has_no_other_value(driver):
    driver.session.tuner.set(None, "dragon", {"model": "damped", "frequency": 3})
    driver.key("b")
    driver.key("b")
    section = Section(None, driver.session, "dragon")
    assert section.other("model")
    assert section.other("frequency") is None


def test_both_tunings_are_recorded_to_the_end_of_the_slower_one():
    driver = Driver(write("[walker.hero]\nroute = [[0, 0], [8, 0]]\ntop_speed = 1"))
    keep(driver, "slow")
    set_speed(driver, 4)
    driver.play(1.5)
    driver.window.ui.open(RecordDialog(driver.session))
    driver.settle()
    driver.click("both tunings")
    assert 8.25 < driver.session.recorder.choices.end < 9.5
