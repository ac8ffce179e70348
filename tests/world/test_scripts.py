import json
import math
import re
import textwrap

import pytest
from pytest import approx

from sandbox.lanes.inspection import calls_of, main_line, variables
from sandbox.lanes.lane import Lane
from sandbox.lanes.specs import lane_specs
from sandbox.scene.load import Source
from sandbox.scripts import watchdog
from sandbox.scripts.script import load_script
from tests.helpers import arrival, door_at, phases, scene_data, write

HEAD = "from sandbox import Signal, all_of, race, until, wait\n\ndef act(me):\n"
SCENE = (
    '[walker.hero]\nroute = [[0, 0], [20, 0]]\nbehaviour = "act"\n[walker.other]\nroute = [[0, 3], [20, 3]]\n'
)


def script(body):
    return write("acts.py", HEAD + textwrap.indent(textwrap.dedent(body).strip(), "    ") + "\n")


def world_after(body, seconds=20):
    data = scene_data([(0, 0), (20, 0)], doors={"gate": door_at(30)}, behaviour="act")
    data["walker"]["other"] = {"route": [[20, 3], [0, 3]]}
    lane = Lane(lane_specs(Source(data), script=load_script(script(body)))[0], memory=math.inf)
    lane.advance_to(seconds)
    return lane.world


def test_a_cancelled_walk_brakes_to_a_stop():
    hero = world_after("yield race(me.follow_route(), wait(1))").walkers["hero"]
    assert (hero.position_at(20), hero.speed_at(1.5)) == (approx((5, 0)), approx(2))


def test_a_new_order_at_that_instant_keeps_his_speed():
    hero = world_after("yield race(me.walk_to((9, 0)), wait(1))\nyield me.walk_to((20, 0))").walkers["hero"]
    assert arrival(hero) == approx(5.75)
    assert [state for state, _ in phases(hero, 7)] == ["accelerating", "cruising", "braking", "resting"]


def test_the_verbs():
    world = world_after(
        """
        yield from me.turn_to(90)
        me.say(f"{me.now} {me.facing}", 1)
        yield me.near("other", 5)
        me.close("gate")
        me.teleport((25, 0))
        yield race(me.walk_to((40, 0)), wait(5))
        me.say(me.position)
        me.open("gate")
        yield from me.follow_route([(35, 0), "other"])
        """,
        30,
    )
    hero = world.walkers["hero"]
    assert [hero.speech.at(time) for time in (0.3, 1.3, 9.5)] == ["0.25 90.0", "", "(29.5, 0.0)"]
    assert (hero.position_at(4.23), hero.position_at(4.27)) == ((0, 0), approx((25, 0), abs=0.01))
    assert (hero.position_at(30), world.failures) == ((0, 3), [])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1 / 0", "line 5: ZeroDivisionError"),
        ("yield 2", r"line 5: .*yield wait\(2\)"),
        ("me.open('gat')", "line 5: .*did you mean 'gate'"),
        ("yield me.walk_to(3, 4)", r"line 5: .*write `me.walk_to\(\(3, 4\)\)`"),
        ("yield me.walkto((3, 4))", r"line 5: .*Did you mean `me.walk_to`"),
        ("me.position = 3, 4", r"line 5: .*`me.teleport\(place\)`"),
        ("yield from me.signal('a').fire()", r"line 5: .*takes no time"),
        ("yield me.walk_to((1, float('nan')))", "line 5: ValueError"),
        ("raise SystemExit", "line 5: SystemExit"),
        ("while True: yield wait(0)", "line 5: .*100,000 times"),
    ],
)
def test_an_error_shows_its_line_and_stops_that_actor_only(line, message):
    world = world_after(f"yield race(me.follow_route(), wait(1))\n{line}")
    [failure] = world.failures
    assert re.search(f"hero stopped at 1.000 s: acts.py, {message}", failure.text(""))
    assert world.walkers["hero"].position_at(20) == approx((5, 0))
    assert world.walkers["other"].position_at(20) == (0, 3)


def test_a_loop_that_never_yields_is_stopped_and_named(run, monkeypatch):
    monkeypatch.setattr(watchdog, "PATIENCE", 0.3)
    write("scene.toml", SCENE)
    script("yield wait(1)\nwhile True:\n    try: me.position\n    except Exception: pass")
    status, _, err = run("trace scene.toml --script acts.py -o out.csv")
    assert status == 2
    assert "acts.py, line" in err
    assert "without a yield" in err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("def act(me):\n    yield (", "acts.py, line 2: SyntaxError"),
        ("import absent_module", "acts.py, line 1: ModuleNotFoundError"),
        ("def act(me):\n    pass", "has no `yield`"),
        ("def act():\n    yield", "must take one argument"),
        ("def act(me):\n    me.walk_to((1, 1))\n    yield", "line 2: me.walk_to(...) does nothing by itself"),
        ("from sandbox import wait\ndef act(me):\n    wait(1)\n    yield", "Write `yield wait(...)`"),
        ("def rest(me):\n    yield\ndef act(me):\n    rest(me)\n    yield", "line 4: rest(...) does nothing"),
        ("def act(me):\n    yield from me.say('a')", "line 2: me.say(...) takes no time. Just call it"),
        (
            "def act(me):\n    me.speed = 3\n    yield",
            "line 2: setting me.speed does nothing. Set `top_speed`",
        ),
        ("def acts(me):\n    yield", "did you mean 'acts'"),
        ("#" * (2**21 + 1), "limit of 2 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_script_is_a_clear_error_on_the_command_line(run, text, message):
    write("scene.toml", SCENE)
    write("acts.py", text)
    status, out, err = run("trace scene.toml --script acts.py")
    assert (status, out) == (2, "")
    assert message in err


def test_a_scene_alone_runs_no_code(run):
    write("scene.toml", SCENE.replace('"act"', '"acts.act"'))
    write("acts.py", "open('ran', 'w').close()")
    assert run("trace scene.toml").status == 2
    assert not write("other", "").with_name("ran").exists()


def test_lanes_share_no_state_and_do_not_drift(run):
    write("scene.toml", SCENE)
    text = (
        "steps = []\n"
        + script(
            "while True:\n    steps.append(1)\n    print('step')\n"
            "    yield race(me.walk_to((len(steps), me.random.random())), wait(0.7))"
        ).read_text()
    )
    write("acts.py", text)
    drifts = json.loads(run("compare scene.toml --script acts.py --seconds 8 --json").out)
    assert [row["drift"] < 1e-9 for row in drifts] == [True] * 10


def test_the_inspector_sees_the_tree_its_waits_and_its_variables():
    world = world_after("patience = 7\nyield race(me.walk_to((20, 0)), wait(patience))", 1)
    calls = calls_of(world.walkers["hero"])
    assert [(call.depth, call.name, call.waits_for) for call in calls] == [
        (0, "act", "race"),
        (1, "walk_to", "signal arrived"),
        (1, "wait(7)", ""),
    ]
    assert (calls[0].frame.f_lineno, variables(calls[0].frame)) == (5, [("me", "hero"), ("patience", "7")])
    assert [call.name for call in main_line(calls_of(world.walkers["other"]))] == [
        "walk_route",
        "walk_leg",
        "run_model",
        "planned",
    ]


def test_a_loop_of_walks_that_take_no_time_is_named():
    [failure] = world_after("while True:\n    yield me.walk_to((1, 0))").failures
    assert re.search(r"at 0\.866 s: acts.py, line 5: .*where he already is", failure.text(""))


def test_the_inspector_keeps_the_line_that_failed():
    [call] = calls_of(world_after("loot = 3\nyield wait(1)\nloot / 0").walkers["hero"])
    assert (call.name, call.waits_for, call.frame.f_lineno, variables(call.frame)[1]) == (
        "act",
        "failed",
        6,
        ("loot", "3"),
    )


def test_a_script_may_keep_its_own_values_on_me():
    world = world_after("me.speed = 3\nme.loot = 1\nyield me.walk_to((me.speed, 0))")
    assert world.walkers["hero"].position_at(20) == (3, 0)


def test_a_file_beside_the_script_is_imported_afresh_for_each_run(run, tmp_path):
    (tmp_path / "game").mkdir()
    write("game/steps.py", "taken = []\ndef step():\n    taken.append(1)\n    return len(taken)\n")
    write("game/acts.py", "from steps import step\ndef act(me):\n    yield me.walk_to((step(), 0))\n")
    write("scene.toml", SCENE)
    assert run("trace scene.toml --script game/acts.py").out.splitlines()[-2].split(",")[1:3] == [
        "hero",
        "1.0",
    ]
    assert run("compare scene.toml --script game/acts.py --within 1e-9").status == 0
    assert sorted(each.name for each in (tmp_path / "game").iterdir()) == ["acts.py", "steps.py"]


@pytest.mark.parametrize("model", ["player", "friction_per_frame"])
@pytest.mark.parametrize("verb", ["walk_to((3, 0))", "follow_route()", "turn_to(90)"])
def test_an_order_to_walk_is_refused_on_a_player(run, model, verb):
    write("scene.toml", SCENE)
    script(f"yield wait(1)\nyield me.{verb}")
    status, _, err = run(f"trace scene.toml --script acts.py --set walker.hero.model={model}")
    assert status == 2
    assert f"line 5: TypeError: hero takes no orders to walk or turn, since his model is {model}." in err
