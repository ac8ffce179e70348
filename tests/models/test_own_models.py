"""A user's own models, from --script."""

import csv
import json
import math
import re
import textwrap

import pytest
from pytest import approx

from sandbox.models.bundled import MODELS
from sandbox.scene.load import load_scene
from sandbox.scripts import watchdog
from sandbox.scripts.script import load_script
from sandbox.scripts.slides import source_of
from tests.driver import Driver
from tests.helpers import write

SCRIPT = '''from sandbox import follow_model, slider, wait, walk_model

@follow_model
def rubber(body, k=slider(0.05, 0, 0.3), drag=0.8):
    """The follow code of my game."""
    velocity = body.position * 0
    while True:
        dt = yield
        velocity = (velocity + (body.target - body.position) * k) * drag
        body.position += velocity

@walk_model
def steady(body, pace=2.0):
    while body.left > 0:
        dt = yield
        body.advance(pace * dt)
'''
SCENE = "[walker.hero]\nroute = [[0, 0], [6, 0], [6, 4]]\n[pet.dragon]\n"
GATE = '[door.gate]\nfrom = [4, -1]\nto = [4, 1]\nclosed = true\n[[cue]]\nat = 3.03\nopen = "gate"\n'


@pytest.fixture(autouse=True)
def files():
    write("mine.py", SCRIPT)
    write("scene.toml", SCENE)


def mine(kind, body, arguments=""):
    """Its first line is line 3 of the file."""
    head = f"from sandbox import *\n@{kind}_model\ndef mine(body{arguments}):\n"
    write("mine.py", head + textwrap.indent(textwrap.dedent(body).strip(), "    ") + "\n")
    return f"--set {'pet.dragon' if kind == 'follow' else 'walker.hero'}.model=mine"


def trace(run, options, actor="dragon"):
    status, out, err = run(f"trace scene.toml --script mine.py {options}")
    assert status == 0, err
    return [row for row in csv.DictReader(out.splitlines()) if row["actor"] == actor]


def xs(rows):
    return [float(row["x"]) for row in rows]


def test_a_follower_is_stepped_as_its_game_would(run):
    options = "--fps 30 --seconds 1 --set pet.dragon.model=rubber --set pet.dragon.params.k=0.1"
    x, velocity, expected = 0, 0, []
    for target in xs(trace(run, options, "hero")):
        velocity = (velocity + (target - x) * 0.1) * 0.8
        expected.append(x := x + velocity)
    assert xs(trace(run, options)) == approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    "step",
    [
        "body.position.x += 1",
        "body.position.x += body.position.y + 1",
        "body.position[0] += 1",
        "body.position.update(body.position + (1, 0))",
        "gap = body.position; gap -= (9, 9); body.position += (1, 0)",
        "before = body.position; body.position.x += 5; body.position = before + (1, 0)",
        "body.position = body.position.x + 1, 0",
        "body.position.move_towards_ip((99, 0), 1)",
        "body.position += (0.5, 0); body.position += (0.5, 0)",
        "before = body.position; body.position += (5, 0); body.position = before + (1, 0)",
    ],
)
def test_every_way_to_move_a_follower_counts(run, step):
    rows = trace(run, mine("follow", f"while True:\n    yield\n    {step}") + " --fps 10 --seconds 0.3")
    assert (xs(rows), float(rows[-1]["speed"])) == ([0, 1, 2, 3], approx(10))


def test_a_model_may_wait_and_may_end(run):
    rows = trace(run, mine("follow", "yield wait(0.15)\nbody.position = 2, 0") + " --fps 10 --seconds 0.3")
    assert (xs(rows), rows[-1]["state"]) == ([0, 0, 2, 2], "hovering")


def test_a_walker_keeps_to_doors_and_waypoints_and_his_feet_move(run):
    write("scene.toml", SCENE + GATE)
    rows = trace(run, "--fps 10 --set walker.hero.model=steady", "hero")
    assert (xs(rows)[10], xs(rows)[30], rows[30]["state"], xs(rows)[31]) == (
        approx(2),
        3.5,
        "blocked",
        approx(3.64),
    )
    assert (rows[-1]["x"], rows[-1]["y"], rows[-1]["state"]) == ("6.0", "4.0", "resting")
    assert ({row["left_down"] for row in rows[:15]}, float(rows[10]["anim_speed"])) == ({"0", "1"}, approx(2))


def test_a_walk_model_starts_anew_on_each_leg_and_after_a_door_and_keeps_its_speed(run):
    write("scene.toml", SCENE + GATE)
    body = """
        print(round(body.left, 6), body.speed, round(body.end_speed, 6))
        while True:
            dt = yield
            body.advance(3 * dt)
        """
    err = run(f"trace scene.toml --script mine.py --fps 4 --seconds 9 {mine('walk', body)}").err
    assert [list(map(float, line.split())) for line in err.splitlines()] == [
        [3.5, 0, 0],
        [2.5, 0, 1.2],
        [4, 3, 0],
    ]


@pytest.mark.parametrize("name", [name for name, model in MODELS.items() if not model.exact])
def test_what_a_lesson_shows_can_be_pasted_into_a_script(run, name):
    slide = [line.text for line in source_of(MODELS[name])]
    assert len(slide) <= 17
    write("mine.py", "\n".join(slide).replace(f"def {name}(", "def pasted("))
    write("scene.toml", SCENE + GATE)
    key = "--set walker.hero.model" if MODELS[name].kind == "walker" else "--set pet.dragon.model"
    assert trace(run, f"--fps 7 {key}=pasted") == trace(run, f"--fps 7 {key}={name}")


@pytest.mark.parametrize(
    ("kind", "body", "message"),
    [
        ("follow", "yield\n1 / 0", "line 5: ZeroDivisionError"),
        ("follow", "yield\nbody.position = 3", "line 5: TypeError: body.position takes a vector"),
        ("follow", "yield\nbody.position = None", "line 5: TypeError: body.position takes a vector"),
        (
            "follow",
            "yield\nbody.pos = 3, 4",
            r"line 5: .*`body.pos` can't be set. Move it with `body.position",
        ),
        ("follow", "yield\nbody.target = 3, 4", r"line 5: .*`body.target` can't be set"),
        ("follow", "yield\nbody.traget", r"line 5: .*Did you mean `body.target`"),
        ("follow", "yield\nbody.position.lerp(body.target, 2)", r"line 5: .*Clamp it with min\(k, 1\)"),
        ("follow", "yield\nbody.position = 1e9, 0", r"0.100 s: mine.py, line 5: the model blew up at 10 FPS"),
        (
            "follow",
            "body.position.y = float('nan')\nyield",
            r"line 4: the model blew up at 10 FPS: .*\(0, nan\)",
        ),
        ("follow", "pass", r"line 2: .*mine\(\) has no `yield`"),
        ("follow", "yield\nwhile True: pass", r"line 5: .*without a yield"),
        ("walk", "yield\nbody.advance(float('nan'))", "line 5: the model blew up at 10 FPS"),
        ("walk", "yield\nbody.advance(-1)", "line 5: .*0 or more"),
        ("walk", "yield\nbody.advance((1, 0))", "line 5: .*a distance"),
        ("walk", "yield\nbody.left = 0", r"line 5: .*Move him with `body.advance"),
        ("walk", "while body.left: body.advance(0)\nyield", r"line 4: .*without a yield"),
    ],
)
def test_a_fault_is_told_with_its_file_and_line(run, monkeypatch, kind, body, message):
    if "without a yield" in message:
        monkeypatch.setattr(watchdog, "PATIENCE", 0.2)
    status, _, err = run(f"trace scene.toml --script mine.py --fps 10 --seconds 1 {mine(kind, body)}")
    assert status == 2
    assert re.search(message, err), err
    assert "mine.py, line" in err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--set pet.dragon.model=ruber", "unknown model 'ruber'; did you mean 'rubber'"),
        ("--set pet.dragon.model=steady", "not a model for a pet, which needs @follow_model"),
        ("--set pet.dragon.model=rubber --set pet.dragon.params.darg=1", "did you mean 'drag'"),
        ("--set pet.dragon.model=rubber --set pet.dragon.params.k=soft", "params.k: must be a finite number"),
        ("--set pet.dragon.model=rubber --set pet.dragon.params.k=nan", "params.k: must be a finite number"),
        ("--set pet.dragon.params.k=0.1", "pet.dragon.params: unknown setting 'k'"),
        ("--vs pet.dragon.model=spring,rubbr", "did you mean 'rubber'"),
        ("--against pet.dragon.model=sprung", "did you mean 'spring'"),
    ],
)
def test_a_wrong_name_or_value_is_refused(run, options, message):
    status, _, err = run(f"compare scene.toml --script mine.py {options}")
    assert (status, message in err) == (2, True), err


def test_a_scene_alone_cannot_have_it_and_a_bare_function_is_no_model(run):
    assert "--script FILE.py" in run("check scene.toml --set pet.dragon.model=rubber").err
    write("mine.py", SCRIPT.replace("@follow_model", ""))
    assert "write @follow_model" in run("check scene.toml --script mine.py --set pet.dragon.model=rubber").err


def drifts(run, options, status=0):
    outcome = run(f"compare scene.toml --script mine.py --json {options}")
    assert outcome.status == status, outcome.err
    return [row for row in json.loads(outcome.out) if row["actor"] == "dragon"]


def test_over_models_each_lane_takes_the_params_that_it_has(run):
    both = "--fps 30 --vs pet.dragon.model=rubber,spring"
    usual, soft = (drifts(run, f"{both} --set pet.dragon.params.k={k}") for k in (0.05, 0.02))
    assert soft[0]["drift"] > 1.5 * usual[0]["drift"]
    assert soft[1]["drift"] < 1e-9


def test_the_reference_is_the_rate_that_it_was_tuned_at(run):
    rows = drifts(run, "--set pet.dragon.model=rubber --fps 30,60,144 --reference 60 --within 0.01", status=1)
    assert [row["pass"] for row in rows] == [False, True, False]
    assert rows[1]["drift"] == 0
    assert max(row["drift"] for row in drifts(run, "--fps 7,144,jitter --reference 5")) < 1e-9


def test_between_its_frames_the_reference_moves_steadily(run):
    steady = mine("follow", "while True:\n    dt = yield\n    body.position += (3 * dt, 0)")
    assert drifts(run, f"{steady} --fps 7 --seconds 2 --reference 2")[0]["drift"] < 1e-12


def test_against_another_model_one_that_never_moves_does_not_score_zero(run):
    lazy = mine("follow", "while True:\n    yield") + " --fps 10 --within 0.01"
    assert drifts(run, lazy, status=1)[0]["drift"] == 0
    assert drifts(run, f"{lazy} --against pet.dragon.model=spring", 1)[0]["drift"] == approx(math.hypot(6, 4))


def test_a_blow_up_is_a_finding_for_its_lane(run):
    eager = mine(
        "follow", "while True:\n    dt = yield\n    body.position += (body.target - body.position) * 20 * dt"
    )
    slow, fast = drifts(run, f"{eager} --fps 5,144 --seconds 5")
    assert (slow["drift"], "blew up at 5 FPS" in slow["blew_up"], 0 < fast["drift"] < 0.1) == (
        None,
        True,
        True,
    )
    status, out, _ = run(f"compare scene.toml --script mine.py {eager} --fps 5,60 --seconds 5 --within 1")
    assert (status, out.count("fail"), out.count("pass"), "mine.py, line 6" in out) == (1, 1, 3, True)
    assert "blew up" in run(f"record scene.toml --script mine.py {eager} --fps 5 --at 4 -o a.png").err


def test_a_model_that_gets_nowhere_does_not_make_an_hour_long_trace(run):
    assert float(trace(run, mine("walk", "while True:\n    yield") + " --fps 2")[-1]["t"]) < 30


def test_a_trace_that_is_cut_says_so(run):
    status, out, err = run("trace scene.toml --fps 1 --set walker.hero.route=[[0,0],[20000,0]]")
    assert (status, out.splitlines()[-1][:6], "limit of 3,600 s" in err) == (0, "3600.0", True)


def window(scene=SCENE + 'model = "rubber"\n'):
    return Driver(write("scene.toml", scene), script=load_script(write("mine.py", SCRIPT)))


def test_the_panel_shows_its_settings_and_no_others_and_they_are_saved():
    driver = window()
    assert [driver.shows(name) for name in ("params.k", "params.drag", "time")] == [True, True, False]
    driver.play(1)
    before = driver.lane().world.pets["dragon"].position_at(1)
    driver.slide("params.k", 1)
    assert driver.lane().world.pets["dragon"].position_at(1)[0] > before[0] + 0.1
    driver.click("walker model", "menu steady", "more walker")
    assert [driver.shows(name) for name in ("params.pace", "top_speed", "door_gap")] == [True, False, True]
    driver.ctrl("s")
    assert load_scene("scene.toml").scene.pet["dragon"].params == {"k": 0.3}
    driver.click("pet model", "menu spring")
    assert (driver.data["pet"]["dragon"], driver.shows("time")) == ({"model": "spring"}, True)


def test_with_a_model_in_each_lane_the_panel_has_the_sliders_of_both():
    driver = window(SCENE + '[[lane]]\n[[lane]]\nset = { "pet.dragon.model" = "rubber" }\n')
    driver.slide("params.k", 1)
    assert (driver.shows("time"), driver.lane(1).spec.scene.pet["dragon"].params) == (True, {"k": 0.3})


def test_it_reloads_and_its_faults_leave_the_window_running():
    driver = window()
    driver.slide("params.k", 1)
    for old, new, message in (
        ("+= velocity", "+= velocity * 1e9", "line 10: the model blew up at 60 FPS"),
        ("+= velocity", "= 'here'", "line 10: TypeError"),
        ("def rubber", "def rubbish", "The last good script runs on"),
    ):
        write("mine.py", SCRIPT.replace(old, new))
        driver.play(0.5)
        assert message in driver.session.transport.errors[0]
    write("mine.py", re.sub(r"\bk\b", "pull", SCRIPT))
    driver.play(0.5)
    assert (driver.session.transport.errors, driver.shows("params.pull")) == ([], True)
    assert driver.hero().position_at(2)[0] > 5


def test_the_inspector_and_the_recorder_have_it():
    driver = window()
    driver.play(1.2)
    driver.key("tab")
    driver.key("i")
    assert driver.shows("call rubber")
    driver.key("g")
    driver.session.recorder.running.wait()
    driver.settle()
    assert driver.session.notices.latest.text.startswith("Recorded")


def test_the_window_measures_from_a_chosen_rate_and_a_click_is_no_drift():
    driver = window()
    driver.play(1)
    assert driver.lane().drift("dragon", 1) == 0
    driver.click("View", "menu Measure drift from", "menu A run at 30 FPS")
    assert driver.lane().drift("dragon", 1) > 0.1
    driver.play(0.02, dt=0.02)
    driver.click(driver.ground(1, 3))
    driver.play(1)
    assert driver.lane().drift("hero", 2) < 1e-9


def test_code_that_goes_untested_does_not_look_perfect(run):
    def compare(options):
        return "".join(run(f"compare scene.toml --script mine.py --fps 10 --seconds 1 {options}")[1:])

    assert "--set pet.dragon.model=rubber" in compare("")
    assert "ended at 0.100 s" in compare(mine("follow", "yield\nbody.position = body.target"))
    assert "never moved" in compare(mine("walk", "while True:\n    yield\n    body.speed = 4"))
