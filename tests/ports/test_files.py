"""What `sandbox code` writes, used as a game would: its example runs, and any name finds its tuning."""

import re
import textwrap
from pathlib import Path

import pytest
import tomlkit
from gdtoolkit.parser import parser as godot_4
from pytest import approx

from sandbox.export.code.languages import LANGUAGES
from tests.helpers import played, write
from tests.ports.runtimes import TARGETS, run_in

NAMES = [
    'he said "go"',
    "back\\slash\\",
    "two\nlines\r\tand a tab",
    "*/ /* // # '''",
    "class",
    "__proto__",
    "line\u2028paragraph\u2029next\x85reversed\u202e",
    "Герой",
    "🐉\U000e0041",
    "${x} {0} %s \\u0041",
    '["dragon"] Walker hero.step(dt)',
    "",
]
HERO, DRAGON = NAMES[2] + NAMES[0], NAMES[6] + NAMES[10]
ROUTE = [[0, 0], [9, 3]]
TAKE = [{"at": 0, "steer": HERO, "stick": [1, 0]}]
STAGES = {
    "walker": {"walker": {HERO: {"route": ROUTE}}, "pet": {DRAGON: {}}},
    "player": {
        "walker": {HERO: {"route": ROUTE, "model": "player"}},
        "camera": {"model": "damped"},
        "cue": TAKE,
    },
    "no follower": {"walker": {HERO: {"route": ROUTE}}, "pet": {DRAGON: {"model": "lerp_dt"}}},
    "no walker": {
        "walker": {HERO: {"route": [[0, 0]], "model": "naive"}},
        "pet": {DRAGON: {"start": [3, 1]}},
    },
}

# Each plays EXAMPLE for a second, with the stick held right, and prints where the hero and the dragon are drawn.
GAMES = {
    "js": """
const stick = { x: 1, y: 0 }, target = { x: 0, y: 0 }, drawn = { hero: [0, 0], dragon: [0, 0] };
const draw = (who, x, y) => (drawn[who] = [x, y]);
EXAMPLE
for (let frame = 0; frame < 64; frame++) update(1 / 64);
console.log("=", ...drawn.hero, ...drawn.dragon);
""",
    "python": """
from types import SimpleNamespace
stick, target, drawn = SimpleNamespace(x=1, y=0), SimpleNamespace(x=0, y=0), {"hero": (0, 0), "dragon": (0, 0)}
def draw(who, position, heading=0): drawn[who] = position
EXAMPLE
for frame in range(64): update(1 / 64)
print("=", *drawn["hero"], *drawn["dragon"])
""",
    "unity": """
using MotionSandbox;
using UnityEngine;
class Player { }  // a game often has one
public class Game : MonoBehaviour
{
EXAMPLE
    static void Main()
    {
        System.Globalization.CultureInfo.CurrentCulture = System.Globalization.CultureInfo.InvariantCulture;
        Game game = new Game();
        Transform hero = new Transform(), dragon = new Transform();
        typeof(Game).GetField("heroBody").SetValue(game, hero);
        typeof(Game).GetField("dragonBody")?.SetValue(game, dragon);
        typeof(Game).GetMethod("Start", (System.Reflection.BindingFlags)(-1))?.Invoke(game, null);
        for (int frame = 0; frame < 64; frame++) game.Update();
        System.Console.WriteLine($"= {hero.position.x} {-hero.position.z} {dragon.position.x} {-dragon.position.z}");
    }
}
""",
    "godot": """
extends SceneTree
func _init():
	var game = load("res://example.gd").new()
	for who in ["Hero", "Dragon"]:
		game.add_child(Node2D.new())
		game.get_children().back().name = who
	Input.action_press("ui_right")
	for _frame in range(64):
		game._process(1.0 / 64)
	var hero = game.get_node("Hero").position
	var dragon = game.get_node("Dragon").position
	print("= %f %f %f %f" % [hero.x, hero.y, dragon.x, dragon.y])
""",
}
# Each prints every follower's name as its code points.
LISTINGS = {
    "js": """
import { tunings } from "./motion.mjs";
for (const name of Object.keys(tunings).slice(1)) console.log("=", [...name].map((c) => c.codePointAt(0)).join(" "));
""",
    "python": """
from motion import tunings
for name in list(tunings)[1:]: print("=", " ".join(str(ord(c)) for c in name))
""",
    "unity": """
using System;
using System.Linq;
static class Listing
{
    static void Main()
    {
        foreach (string name in MotionSandbox.Scene2МояСценаTunings.Followers.Keys)
        {
            var starts = Enumerable.Range(0, name.Length).Where(i => !char.IsLowSurrogate(name[i]));
            Console.WriteLine("= " + string.Join(" ", starts.Select(i => char.ConvertToUtf32(name, i))));
        }
    }
}
""",
    "godot": """
extends SceneTree
func _init():
	var names = preload("res://motion.gd").TUNINGS.keys()
	for name in names.slice(1, names.size() - 1):
		var points = PoolStringArray()
		for i in range(name.length()):
			points.append(str(name.ord_at(i)))
		print("= " + points.join(" "))
""",
}


def export(run, data, target):
    file = Path(LANGUAGES[target].file)
    scene = write("2 моя сцена.toml", tomlkit.dumps(data))
    assert run("code", scene, "--for", target, "--pixels-per-metre", "1", "-o", file).status == 0
    return file.absolute()


def example_in(file):
    header = file.read_text(encoding="utf-8").partition("\n\n")[0]
    header = re.sub(r"\b(pet|cam)(?=\b|Body)", "dragon", re.sub(r"\$(Pet|Cam)", "$Dragon", header))
    return textwrap.dedent("\n".join(re.sub("^(//|#)", "", line) for line in header.split("\n")[3:]))


def with_every_name():
    pets = {name: {} for name in NAMES} | {f"{name} left out": {"model": "lerp_dt"} for name in NAMES}
    return {"walker": {"hero": {"route": ROUTE}}, "pet": pets}


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize("target", TARGETS)
def test_the_example_plays_this_stage(run, target, stage):
    file = export(run, STAGES[stage], target)
    if target == "godot":
        write("example.gd", example_in(file))
    game = write(file.with_stem("game"), GAMES[target].replace("EXAMPLE", example_in(file)))
    [drawn] = run_in(target, game)
    hero, dragon = (actor.position_at(1) for actor in played(STAGES[stage], 1).actors.values())
    expected = [*hero, *((0, 0) if stage == "no follower" else dragon)]
    assert list(map(float, drawn.split())) == approx(expected, abs=1e-3)


@pytest.mark.parametrize("target", LANGUAGES)
def test_the_example_calls_a_camera_no_dragon(run, target):
    assert "dragon" not in run(f"code camera --for {target}").out.lower()


@pytest.mark.parametrize("target", [each for each in TARGETS if each.values == ("js",)])
def test_a_javascript_waypoint_may_be_a_pair_and_must_be_numbers(run, target):
    program = """
import { Walker, tunings } from "./motion.mjs";
const hero = new Walker(Object.values(tunings)[0]);
hero.setRoute([[3, 4]]);
hero.step(9);
try { hero.setRoute([{ at: [1, 1] }]); } catch (error) { console.log("=", hero.x, hero.y, error.name); }
"""
    file = export(run, STAGES["walker"], target)
    assert run_in(target, write(file.with_stem("pairs"), program)) == ["3 4 TypeError"]


@pytest.mark.parametrize("target", LANGUAGES)
def test_new_tunings_leave_a_files_motion_in_place(run, target):
    retuned = f"code tour --for {target} --set pet.dragon.time=0.5"
    run(f"code tour --for {target} --pixels-per-metre 32.5 -o motion.txt")
    run(f"{retuned} --tunings-only -o motion.txt")
    assert Path("motion.txt").read_text(encoding="utf-8") == run(f"{retuned} --pixels-per-metre 32.5").out


def test_tunings_go_into_no_file_of_another_kind(run):
    run("code tour --for godot -o motion.gd")
    for path, message in (
        (Path("motion.gd"), "are for Godot"),
        (write("mine.py", "x = 1"), "no tunings of ours"),
    ):
        before = path.read_bytes()
        assert message in run("code tour --for python --tunings-only -o", path).err
        assert path.read_bytes() == before


def test_a_fit_goes_home_by_the_command_that_it_prints(run):
    said = run("fit chase --set pet.dragon.model=spring_drag --fps 60 -o fitted.toml").err
    assert "Frequency = 2.02" in run(said.rpartition("sandbox ")[2]).out
    assert "its last is 2" in run("code fitted.toml --lane 3 --for js").err


@pytest.mark.parametrize("target", TARGETS)
def test_names_stay_text(run, target):
    file = export(run, with_every_name(), target)
    lines = run_in(target, write(file.with_stem("listing"), LISTINGS[target]))
    assert ["".join(chr(int(point)) for point in line.split()) for line in lines] == NAMES


@pytest.mark.parametrize("data", [*STAGES.values(), with_every_name()], ids=[*STAGES, "names"])
def test_godot_4s_grammar_takes_the_file_and_its_example(run, data):
    file = export(run, data, "godot")
    for text, defines in ((file.read_text(encoding="utf-8"), "class_def"), (example_in(file), "func_def")):
        assert list(godot_4.parse(text + "\n").find_data(defines))


def test_the_gdscript_uses_only_what_godot_3_and_4_both_have(run):
    """A parser can't tell that a function was renamed. Each of these is in both."""
    shared = {"abs", "atan2", "cos", "exp", "fmod", "log", "range", "sin", "sqrt", "Vector2"}
    shared |= {"append", "back", "get", "has", "new", "pop_back", "pop_front", "size"}
    code = re.sub("#.*", "", export(run, STAGES["walker"], "godot").read_text(encoding="utf-8"))
    assert set(re.findall(r"(\w+)\(", code)) - set(re.findall(r"func (\w+)", code)) == shared
