import csv
import io
import json
import os
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
from pytest import approx

from sandbox.scene.load import bundled_scenes
from tests.cli import guards
from tests.helpers import write

RUN = "[walker.hero]\nroute = [[0, 0], [100, 0]]\n"


def rows(outcome):
    assert outcome.status == 0, outcome.err
    return list(csv.DictReader(io.StringIO(outcome.out)))


def shell(*arguments, **environment):
    hidden = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY")
    env = {key: value for key, value in os.environ.items() if key not in hidden} | environment
    return subprocess.run(
        [sys.executable, *arguments], env=env, capture_output=True, text=True, encoding="utf-8"
    )


def test_a_trace_has_every_frame_and_ends_on_the_second_asked_for(run):
    write("run.toml", RUN + "[pet.dragon]")
    outcome = run("trace run.toml --fps 4 --seconds 1.1")
    assert outcome.out.startswith(
        "t,actor,x,y,speed,heading,state,anim_speed,left_x,left_y,left_down,right_x,right_y,right_down\n"
    )
    trace = rows(outcome)
    assert [row["t"] for row in trace[::2]] == ["0.0", "0.25", "0.5", "0.75", "1.0", "1.1"]
    hero, dragon = trace[8:10]
    assert (hero["x"], hero["state"], hero["anim_speed"]) == ("3.0", "cruising", "4.0")
    assert (float(dragon["x"]), dragon["left_x"]) == (approx(2.040983138, abs=1e-9), "")


def test_by_default_a_trace_lasts_until_all_rests_or_for_one_lap(run):
    write("run.toml", RUN)
    last = rows(run("trace run.toml --fps 7"))[-1]
    assert (last["t"], last["x"], last["state"], last["left_down"]) == ("25.75", "100.0", "resting", "1")
    assert rows(run("trace run.toml --fps 1 --set walker.hero.loop=true"))[-1]["t"] == "52.0"
    write("run.toml", RUN + "[pet.dragon]")
    assert float(rows(run("trace run.toml --fps 1"))[-1]["x"]) == approx(100, abs=1e-3)


def test_144_fps_makes_144_frames_a_second(run):
    write("run.toml", RUN)
    assert [float(row["t"]) for row in rows(run("trace run.toml --fps 144 --seconds 1"))] == [
        n / 144 for n in range(145)
    ]


@pytest.mark.parametrize(
    ("rate", "shortest", "longest"), [("jitter", 1 / 120, 1 / 15), ("hitch", 1 / 60, 0.25)]
)
def test_uneven_rates_keep_their_bounds_and_their_seed(run, rate, shortest, longest):
    write("run.toml", RUN)
    first, again, other = (
        [float(row["t"]) for row in rows(run(f"trace run.toml --fps {rate} --seed {seed}"))]
        for seed in (1, 1, 2)
    )
    lengths = [b - a for a, b in pairwise(first[:-1])]
    assert first == again != other
    assert (min(lengths), max(lengths)) == approx((shortest, longest), rel=0.05)


def test_a_switch_of_rate_takes_hold_inside_a_long_frame(run):
    write("run.toml", RUN + "[[cue]]\nat = 0.55\nfps = 10\n[[cue]]\nat = 0.7\nfps = 5\nlane = 1")
    assert [row["t"] for row in rows(run("trace run.toml --fps 2 --seconds 0.9"))] == [
        "0.0",
        "0.5",
        "0.6",
        "0.7",
        "0.8",
        "0.9",
    ]


def test_compare_measures_every_model_alike(run):
    write("run.toml", RUN + "[pet.dragon]")
    drifts = json.loads(
        run(
            "compare run.toml --seconds 5 --fps 10,jitter --vs pet.dragon.model=spring,spring_per_frame --json"
        ).out
    )
    assert drifts[5] == {
        "lane": "spring_per_frame",
        "fps": 10,
        "actor": "dragon",
        "model": "spring_per_frame",
        "drift": approx(0.154, abs=0.002),
        "reference": 60,
    }
    assert [row["drift"] < 1e-9 for row in drifts] == [True] * 5 + [False, True, False]


def test_compare_uses_the_scenes_lanes_or_else_five_rates(run):
    def rates():
        return [row["fps"] for row in json.loads(run("compare run.toml --seconds 1 --json").out)]

    write("run.toml", RUN)
    assert rates() == [5, 30, 60, 144, "jitter"]
    write("run.toml", RUN + "[[lane]]\nfps = 29.97\n[[lane]]")
    assert rates() == [29.97, 60]


def test_a_users_text_stays_text(run):
    write("run.toml", 'title = "[red]Дверь\\u001b[2J"\n' + RUN.replace("hero", '"=[bold]1+1"'))
    assert rows(run("trace run.toml --seconds 0"))[0]["actor"] == "'=[bold]1+1"
    table = run("compare run.toml --seconds 1").out
    assert r"[red]Дверь\x1b[2J" in table
    assert "=[bold]1+1" in table


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("trace tuor", "did you mean 'tour'"),
        ("trace absent.toml", "absent.toml: can't read it"),
        ("trace .", "folder"),
        ("trace tour --fps 0", "--fps: a frame rate must be from 1 to 1,000"),
        ("trace tour --fps nan", "--fps"),
        ("trace tour --fps 5,10", "one frame rate"),
        ("trace tour --fps absent.csv", "no such file"),
        ("trace tour --seconds 3601", "3,600"),
        ("trace tour --seconds nan", "--seconds"),
        ("trace tour --set top_speed=5", "walker.hero.top_speed"),
        ("trace tour --set walker.hero.top_speed", "KEY=VALUE"),
        ("trace tour --set walker.her.top_speed=5", "did you mean 'hero'"),
        ("trace tour --set walker.hero.top_speed=fast", "must be a number"),
        ("trace tour --set walker.hero.behaviour=gaurd", "did you mean 'guard'"),
        ("trace tour --set walker.hero.behaviour=evil.py", "--script"),
        ("trace tour -o absent/out.csv", "folder does not exist"),
        ("trace tour --script absent.py", "absent.py"),
        ("compare tour --vs pet.dragon.model=spring,lerp", "did you mean 'lerp_dt'"),
        ("play tour --fps 1,2,3,4,5 --vs pet.dragon.time=1,2", "limit of 9"),
        ("play --theme lihgt", "did you mean 'light'"),
        ("record tour -o out.avi", ".gif, .mp4 or .png"),
        ("record tour -o out.gif --size 10", "WIDTHxHEIGHT"),
        ("record tour -o out.gif --pictures 60", "at most 50"),
        ("record tour -o out.gif --at 2", "--start"),
        ("record tour -o out.gif --seconds 3600 --speed 0.5", "limit of 3,600"),
        ('check tour --set show=[\\"planed\\"]', "did you mean 'planned'"),
        ("check braking --set step.1.caption={hero.sped}", "did you mean 'speed'"),
        ("teach brakes", "did you mean 'braking'"),
        ("trace tour --fps 5 --fps 10", "one frame rate"),
        ("trace tour -o other.toml", "a trace is CSV"),
        ("tour", "sandbox play tour"),
        ("tarce tour", "trace"),
    ],
)
def test_bad_input_exits_with_2_and_a_short_message(run, line, message):
    status, out, err = run(line)
    assert (status, out, list(Path().iterdir())) == (2, "", [])
    assert message in err
    assert len(err) < 400


def test_new_never_overwrites(run):
    assert run("new mine.toml").status == run("new lesson.toml --from door").status == 0
    assert run("check lesson.toml").out == "lesson.toml is OK: 1 walker, 1 pet, 1 door, 2 cues, 9 steps\n"
    mine = Path("mine.toml").read_bytes()
    for line in (
        "new mine.toml --from tour",
        "trace mine.toml -o mine.toml",
    ):
        assert run(line).status == 2
    assert Path("mine.toml").read_bytes() == mine


def test_only_the_home_folder_and_a_pattern_of_scenes_are_expanded(run, monkeypatch, tmp_path):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    write("a.toml", RUN)
    assert [run("check", name).status for name in ("~/a.toml", "*.toml")] == [0, 0]
    for name in ("~5 m.toml", "[a].toml", "%HOME%.toml", "100%%.toml"):
        assert f"sandbox: {name}: can't read it" in run("check", name).err


def test_a_reader_that_stops_early_is_no_error():
    command = [sys.executable, "-m", "sandbox", "trace", "tour"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"t")
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_small_commands(run):
    assert "rubber-band" in run("scenes").out
    assert "sandbox play tour --fps 10,144" in run("--help").out
    assert run("--version").out.startswith("Motion Sandbox 0.")
    assert json.loads(run("schema").out)["required"] == ["walker"]


def test_installing_pygame_over_pygame_ce_gets_the_cure(run, monkeypatch):
    monkeypatch.delattr("pygame.IS_CE")
    assert "pip uninstall -y pygame pygame-ce" in run("play").err


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_it_says_so():
    bare, play = shell("-m", "sandbox"), shell("-m", "sandbox", "play")
    assert (bare.returncode, play.returncode) == (0, 2)
    assert "no display" in bare.stderr
    assert "no display" in play.stderr
    assert bare.stdout.count("0.000 mm") == 10


def test_the_dummy_driver_is_honoured_if_it_is_asked_for():
    closed = shell("-m", "sandbox", "play", "--seconds", "0.3", SDL_VIDEODRIVER="dummy")
    assert (closed.returncode, closed.stdout, closed.stderr) == (0, "", "")


def test_the_library_loads_nothing_heavy():
    loaded = shell("-c", "import sandbox, sys; print(*sys.modules)").stdout.split()
    assert "sandbox.coroutines" in loaded
    assert not {"pygame", "numpy", "pydantic"} & set(loaded)


@pytest.mark.parametrize(
    ("command", "target"),
    [
        ("trace scene.toml --script mine.py", "mine.py"),
        ("record scene.toml", "link.gif"),
    ],
)
def test_no_output_replaces_an_input(run, command, target):
    guards.write_inputs()
    write("mine.py", "x = 1")
    Path("link.gif").hardlink_to("scene.toml")
    guards.check_input_is_never_replaced(run, command, target)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("trace tour --script a.py --script=b.py", "--script can be given only once"),
        ("trace tour -o a.csv --output b.csv", "--output can be given only once"),
        ("compare tour --against pet.dragon.time=1 --against pet.dragon.time=2", "given twice"),
    ],
)
def test_a_repeated_option_is_never_dropped_in_silence(run, line, message):
    outcome = run(line)
    assert (outcome.status, message in outcome.err) == (2, True)


def test_a_repeated_vs_key_keeps_every_value(run):
    table = run(
        "compare chase --fps 10 --seconds 0 --json --vs pet.dragon.time=1 --vs pet.dragon.time=2,3"
    ).out
    assert len({row["lane"] for row in json.loads(table)}) == 3


STEER = RUN + '[[cue]]\nat = 0\nsteer = "hero"\nstick = [1, 0]\n'
SEND = RUN + 'model = "player"\n[[cue]]\nat = 0\nsend = "hero"\nto = [1, 0]\n'
PLAYER_LANE = '[[lane]]\n[[lane]]\nset = { "walker.hero.model" = "player" }\n'
REPLAY = '[walker.hero]\nmodel = "replay"\nroute = [{ at = [0, 0], t = 0 }, { at = [1, 0], t = 1 }]\n'


@pytest.mark.parametrize(
    ("scene", "command", "warned"),
    [
        *((STEER, each, "steer hero") for each in ("check", "trace", "compare", "record -o a.png")),
        (STEER, "check --set walker.hero.model=player", None),
        (STEER, "compare --vs walker.hero.model=planned,player", None),
        (STEER, "compare --set walker.hero.model=player --vs walker.hero.model=planned,naive", "steer hero"),
        (STEER + PLAYER_LANE, "compare", None),
        (STEER + PLAYER_LANE, "compare --fps 10", "steer hero"),
        (STEER + PLAYER_LANE, "trace", "steer hero"),
        (SEND, "check", "send hero"),
        (SEND.replace("send", "teleport"), "check", None),
        (REPLAY + '[[cue]]\nat = 0\nteleport = "hero"\nto = [1, 0]\n', "check", "teleport hero"),
        (RUN + "[[cue]]\nat = 0\nfps = 5\nlane = 2\n", "compare --fps 10", "5 FPS"),
        (RUN + "[[cue]]\nat = 0\nfps = 5\nlane = 2\n", "compare --fps 10,20", None),
        (RUN + "[[cue]]\nat = 0\nfps = 5\nlane = 2\n", "compare", None),
    ],
)
def test_a_cue_that_has_no_effect_in_any_lane_is_named(run, scene, command, warned):
    outcome = run(command, write("run.toml", "seconds = 0.1\n" + scene))
    assert outcome.status == 0
    assert re.findall(r"cue\.1 \((.*)\) has no effect", outcome.err) == ([warned] if warned else [])


@pytest.mark.parametrize("scene", bundled_scenes())
def test_no_bundled_scene_has_an_idle_cue(run, scene):
    assert "Warning" not in run("check", scene).err


def test_one_script_can_bring_in_the_models_of_another(run):
    write("other.py", "from sandbox import follow_model\n@follow_model\ndef mine(body):\n    yield\n")
    write("both.py", "from other import *\n")
    assert run("check chase --script both.py --set pet.dragon.model=mine").status == 0
