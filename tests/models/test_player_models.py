"""A user's own player code, and which sliders a user's model gets."""

import csv
import io
import json

import pytest
from pytest import approx

from sandbox.lanes.trials import settings_used
from sandbox.scripts.script import load_script
from tests.helpers import write

SLIPPERY = """from sandbox import player_model

@player_model
def mine(body, push=0.02, friction=0.88):
    velocity = body.position * 0
    while True:
        yield
        velocity = (velocity + body.stick * push) * friction
        body.position += velocity
"""


def scene(take="0 1 0; 1 0 1; 2 0 0", more="", settings=""):
    cue = f"[[cue]]\nat = 0\nsteer = 'hero'\ntake = '{take}'"
    write("scene.toml", f"[walker.hero]\nmodel = 'mine'\nroute = [[0, 0]]\n{settings}\n{cue}\n{more}")


def trace(run, options="", script=SLIPPERY):
    status, out, err = run(f"trace scene.toml {options} --script", write("mine.py", script))
    assert (status, err) == (0, "")
    return [row for row in csv.DictReader(io.StringIO(out)) if row["actor"] == "hero"]


def positions(rows):
    return [complex(float(row["x"]), float(row["y"])) for row in rows]


def in_a_game(sticks):
    position, velocity, path = 0j, 0j, [0j]
    for stick in sticks:
        velocity = (velocity + stick * 0.02) * 0.88
        path.append(position := position + velocity)
    return path


@pytest.mark.parametrize("fps", [30, 144])
def test_it_moves_as_the_same_lines_do_in_a_game(run, fps):
    scene()
    expected = in_a_game([1] * fps + [1j] * fps + [0] * fps)
    assert positions(trace(run, f"--fps {fps} --seconds 3")) == approx(expected, abs=1e-9)


def test_a_push_inside_a_frame_counts_from_the_next(run):
    scene("0.05 3 4")
    assert positions(trace(run, "--fps 10 --seconds 0.3")) == approx(in_a_game([0, 0.6 + 0.8j, 0.6 + 0.8j]))


def test_the_trace_runs_until_he_rests_and_his_feet_move(run):
    scene()
    rows = trace(run)
    assert 3 < float(rows[-1]["t"]) < 3.5
    assert [rows[n]["state"] for n in (5, 55, 125, -1)] == ["accelerating", "cruising", "braking", "resting"]
    assert {row["left_down"] for row in rows} == {"0", "1"}
    assert float(rows[115]["heading"]) == approx(90, abs=1)


def test_a_stick_that_is_never_let_go_gives_a_short_trace(run):
    scene("0.5 1 0")
    assert 5 < float(trace(run)[-1]["t"]) < 7


def test_on_a_fixed_step_he_has_no_drift_and_without_one_he_has(run):
    scene()
    command = "compare scene.toml --json --fps 144 --script mine.py"
    write("mine.py", SLIPPERY)
    assert json.loads(run(command).out)[0]["drift"] > 10
    assert json.loads(run(command, "--set", "walker.hero.tick=60").out)[0]["drift"] < 1e-9


@pytest.mark.parametrize("fps", [5, 60])
def test_a_closed_door_stops_him_and_he_slides_along_it(run, fps):
    scene("0 1 0; 1 1 1", "[door.gate]\nfrom = [1, -5]\nto = [1, 5]\nclosed = true")
    script = SLIPPERY[: SLIPPERY.index("    velocity")] + (
        "    while True:\n        dt = yield\n        body.position += body.stick * 30 * dt\n"
        "        assert body.on_wall == (abs(body.position.x - 1) < 1e-6) or body.position.y > 5\n"
    )
    rows = trace(run, f"--fps {fps} --seconds 1.2", script)
    assert rows[fps]["state"] == "blocked"
    assert [positions(rows)[n] for n in (fps, -1)] == approx([1, 1 + 6j / 2**0.5], abs=1e-5)


def test_a_teleport_puts_him_at_rest(run):
    scene("0 1 0; 1 0 0", "[[cue]]\nat = 1\nteleport = 'hero'\nto = [50, 50]")
    assert positions(trace(run, "--seconds 2"))[60:] == [50 + 50j] * 61


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("body.position += 1 / 0", "ZeroDivisionError"),
        ("body.position = body.position * 1e3 + (1, 0)", "the model blew up at 60 FPS"),
        ("while True: pass", "without a yield"),
        ("body.position += body.stik", "Did you mean `body.stick`?"),
        ("body.velocity = velocity", "`body.velocity` can't be set"),
    ],
)
def test_a_fault_is_told_with_its_file_and_line(run, line, message):
    scene()
    status, _, err = run(
        "trace scene.toml --script", write("mine.py", SLIPPERY.replace("body.position += velocity", line))
    )
    assert status == 2
    assert "mine.py, line 9: " in err
    assert message in err


def test_a_formula_in_an_imported_helper_keeps_its_sliders():
    write(
        "helper.py",
        "def share(body, dt):\n    return min(body.rate * dt, 1)\ndef pace(body):\n    return body.top_speed\n",
    )
    script = load_script(
        write(
            "mine.py",
            "from sandbox import follow_model, walk_model\nimport helper\n"
            "@follow_model\ndef lerp(body):\n    while True:\n        dt = yield\n"
            "        body.position += (body.target - body.position) * helper.share(body, dt)\n"
            "@follow_model\ndef nailed(body):\n    while True:\n        yield\n        body.position = body.target\n"
            "@walk_model\ndef walk(body):\n    while True:\n        body.advance(helper.pace(body) * (yield))\n",
        )
    )
    assert settings_used("pet", "lerp", script) == {"time", "threshold"}
    assert settings_used("pet", "nailed", script) == set()
    assert settings_used("walker", "walk", script) == {"top_speed", "stop_angle", "turn_rate", "door_gap"}


@pytest.mark.parametrize("command", ["trace", "compare --within 0.01", "record -o run.gif"])
@pytest.mark.parametrize(
    ("line", "message"),
    [("body.velocity = 1", "line 9: AttributeError"), ("return", "line 3: the model has ended")],
)
@pytest.mark.parametrize("take", ["0 1 0; 1 0 0", "0 0 0"])
def test_a_model_that_stops_before_he_has_moved_is_an_error(run, command, line, message, take):
    scene(take)
    status, _, err = run(
        f"{command} scene.toml --script",
        write("mine.py", SLIPPERY.replace("body.position += velocity", line)),
    )
    assert (status, message in err) == (2, True)


def test_compare_says_that_a_player_without_a_take_is_not_tested(run):
    outcome = run("compare playground --set walker.hero.model=mine --script", write("mine.py", SLIPPERY))
    assert "this run doesn't test mine. Steer him" in outcome.out + outcome.err
