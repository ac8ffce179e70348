"""What `sandbox code` writes, used as a game would: its example runs, and any name finds its tuning."""

import json
import re
import sys
import textwrap
from collections import Counter
from itertools import cycle
from pathlib import Path
from types import ModuleType, SimpleNamespace
from urllib.parse import quote

import pygame
import pytest
import tomlkit
from gdtoolkit.parser import parser as godot_4
from pytest import approx

from sandbox.bundled import ASSETS
from sandbox.extras.code.languages import LANGUAGES
from tests.extras.code.runtimes import TARGETS, run_in
from tests.helpers import played, write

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
CAMERA = {"model": "damped", "look_ahead": 0.3, "dead_zone": [2, 1], "limits": {"left": 0, "right": 20}}
HELD = [{"at": 0, "steer": HERO, "take": "0 1 0 1"}]
STAGES = {
    "walker": {"walker": {HERO: {"route": ROUTE}}, "pet": {DRAGON: {}, "tail": {"follows": DRAGON}}},
    "player": {
        "walker": {HERO: {"route": ROUTE, "model": "player"}},
        "camera": CAMERA,
        "view": "top",
        "cue": HELD,
    },
    "friction": {"walker": {HERO: {"route": ROUTE, "model": "friction"}}, "pet": {DRAGON: {}}, "cue": HELD},
    "jumper": {
        "walker": {HERO: {"route": ROUTE, "model": "player", "jump_time": 0.7}},
        "camera": CAMERA,
        "view": "side",
        "wall": [{"box": [-9, 0, 99, 1]}],
        "cue": HELD,
    },
    "own player": {
        "walker": {HERO: {"route": ROUTE, "model": "friction_per_frame", "tick": 640}},
        "pet": {DRAGON: {"start": [3, 1]}},
    },
    "own jumper": {
        "walker": {HERO: {"route": ROUTE, "model": "friction_per_frame", "tick": 640, "jump_time": 0.7}},
        "camera": {"model": "phaser_lerp", "tick": 50, "interpolate": True},
        "view": "side",
        "wall": [{"box": [-9, 0, 99, 1]}],
    },
    "no walker": {
        "walker": {HERO: {"route": [[0, 0]], "model": "naive"}},
        "pet": {DRAGON: {"start": [3, 1], "model": "damped"}, "own": {"model": "lerp_fixed", "tick": 50}},
    },
}
"""Each example is played for a second at 64 FPS, with the stick held right and the jump button down."""

UNITY_GAME = """
namespace GameN {
using MotionSandboxN;
using UnityEngine;
class Player { }  // a game often has one
public class Game : MonoBehaviour
{
EXAMPLE
} }
"""
UNITY_LOOP = """
using System;
using System.Linq;
using System.Reflection;
using UnityEngine;
static class Loop
{
    static void Main()
    {
        System.Globalization.CultureInfo.CurrentCulture = System.Globalization.CultureInfo.InvariantCulture;
        foreach (Type type in typeof(Loop).Assembly.GetTypes().Where(each => each.Name == "Game").OrderBy(each => each.Namespace))
        {
            object game = Activator.CreateInstance(type);
            foreach (var field in type.GetFields())
                field.SetValue(game, field.Name == "stick" && field.FieldType == typeof(Vector2) ? new Vector2(1, 0) : field.Name == "jumpHeld" ? true : Activator.CreateInstance(field.FieldType));
            var shown = type.GetFields().Where(each => each.Name.EndsWith("ody") || each.Name == "target").Select(each => each.GetValue(game));
            foreach (var body in shown.OfType<Transform>()) body.position = new Vector3(0, 0, 0);
            Action<string> call = name => type.GetMethod(name, (BindingFlags)(-1))?.Invoke(game, null);
            call("Awake");
            call("Start");
            for (int frame = 0; frame < 64; frame++) {
                call("FixedUpdate");
                foreach (var body in shown.OfType<Rigidbody2D>()) body.Simulate();
                call("Update");
                call("LateUpdate");
            }
            var places = shown.Select(each => each is Rigidbody2D body ? body.transform.position : ((each as CharacterController)?.transform ?? (Transform)each).position);
            Console.WriteLine("= " + string.Join(" ", places.Select(at => $"{at.x} {-at.y - at.z}")));
        }
    }
}
"""
GODOT_LOOP = """
extends SceneTree
var games = []
var frames = 0

func solid(body, centre, half):
	body.add_child(CollisionShape2D.new())
	body.get_children().back().shape = RectangleShape2D.new()
	body.get_children().back().shape.extents = half
	body.get_children().back().position = centre
	return body

func _init():
	Engine.iterations_per_second = 64
	Input.action_press("ui_right")
	Input.action_press("ui_accept")
	for stage in STAGES:
		var world = Viewport.new()
		var game = load("res://example%d.gd" % games.size()).new()
		for who in ["Hero", "Target", "Floor", "Cam", "Pet1", "Pet2"]:
			game.add_child(Node2D.new())
			game.get_children().back().name = who
		if game is KinematicBody2D:
			solid(game, Vector2(0, -8), Vector2(8, 8))
			world.add_child(solid(StaticBody2D.new(), Vector2(WALL + 58, 0), Vector2(50, 500)))
			world.add_child(solid(StaticBody2D.new(), Vector2(0, 50 if stage == "jumper" else 500), Vector2(500, 50)))
		world.add_child(game)
		root.add_child(world)
		games.append(game)

func _iteration(_delta):
	frames += 1
	for game in games if frames in [65, 129] else []:
		var hero = game.position if game is KinematicBody2D else game.get_node("Target" if not "hero" in game else "Hero").position
		var other = game.get_node("Cam" if "cam" in game else "Pet1").global_position
		print("= %f %f %f %f" % [hero.x, hero.y, other.x, other.y])
	if frames == 129:
		quit()
"""
GODOT_3 = {
    "extends CharacterBody2D": "extends KinematicBody2D\nvar velocity\nvar floor_snap_length\nvar floor_max_angle = PI / 4",
    "@onready": "onready",
    "move_and_slide()  #": "move_and_slide(velocity)  #",
    "move_and_slide()": "move_and_slide_with_snap(velocity, Vector2(0, floor_snap_length * int(velocity.y >= 0)), Vector2.UP, true, 4, floor_max_angle)",
    "get_slide_collision_count": "get_slide_count",
    'Input.get_axis("ui_left", "ui_right")': 'Input.get_action_strength("ui_right")',
    'Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")': "Vector2.RIGHT",
}
"""What Godot 3.2 calls the few things that the examples take from Godot 4."""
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


def export(run, data, target, *options):
    file = Path(LANGUAGES[target].file)
    scene = write("2 моя сцена.toml", tomlkit.dumps(data))
    assert run("code", scene, "--for", target, "-o", file, *options).status == 0
    return file.absolute()


def example_in(file):
    header = file.read_text(encoding="utf-8").partition("\n\n")[0]
    return textwrap.dedent("\n".join(re.sub("^(//|#)", "", line) for line in header.split("\n")[1:]))


def on_stage(stage, seconds=1):
    """Where the hero and his first follower are."""
    changes = {}
    if stage.startswith("own"):  # the example's stand-in for his code has no acceleration
        stand_in = STAGES[stage]["walker"][HERO] | {"model": "player", "accel": 1e6}
        changes = {"walker": {HERO: stand_in}, "cue": HELD}
    hero, follower, *_ = played(STAGES[stage] | changes, seconds).actors.values()
    return [*hero.position_at(seconds), *follower.position_at(seconds)]


def middle(stage):
    """Where an example draws the hero's start."""
    return (0, 0) if stage == "no walker" else (320, 180)


def only(target):
    return pytest.mark.parametrize("target", [each for each in TARGETS if each.values == (target,)])


def with_every_name():
    pets = {name: {} for name in NAMES} | {f"{name} left out": {"model": "lerp_dt"} for name in NAMES}
    return {"walker": {"hero": {"route": ROUTE}}, "pet": pets}


@pytest.mark.parametrize("stage", STAGES)
def test_the_example_runs_in_pygame(run, stage, monkeypatch):
    frames, drawn, circle = iter([[]] * 64), [], pygame.draw.circle
    monkeypatch.setattr(pygame.event, "get", lambda: next(frames, [pygame.Event(pygame.QUIT)]))
    monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda fps: 1000 / 64))
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: Counter([pygame.K_RIGHT, pygame.K_SPACE]))
    monkeypatch.setattr(pygame.mouse, "get_pos", lambda: (0, 0))
    monkeypatch.setattr(
        pygame.draw, "circle", lambda *said: (circle(*said), drawn.append((said[2] - middle(stage)) / 32))
    )
    file = export(run, STAGES[stage], "python")
    monkeypatch.setitem(sys.modules, "motion", module := ModuleType("motion"))
    exec(file.read_text(encoding="utf-8"), vars(module))
    exec(example_in(file), {})
    last = [number for point in drawn[-len(drawn) // 64 :] for number in point]
    assert ([0, 0] * (stage == "no walker") + last)[:4] == approx(on_stage(stage), abs=0.02)
    imported = re.findall(r"^(?:import|from) (\w+)", file.read_text(encoding="utf-8"), re.M)
    assert set(imported) <= sys.stdlib_module_names and "pygame.Clock" not in example_in(file)


def test_the_examples_run_in_chromium(run, browser):
    frames = """
    const drawn = [], fill = CanvasRenderingContext2D.prototype.fillRect;
    CanvasRenderingContext2D.prototype.fillRect = function (...box) { fill.apply(this, box); drawn.push(box[0] + 4, box[1] + 4); };
    let next; window.requestAnimationFrame = (frame) => (next = frame);
    function play() { for (let n = 0; n <= 64; n++) { drawn.length = 0; next(n * 1000 / 64); } return drawn; }
    """
    with browser.new_page() as tab:
        for stage in STAGES:
            example = example_in(export(run, STAGES[stage], "js"))
            motion = "data:text/javascript," + quote(Path("motion.mjs").read_text(encoding="utf-8"))
            files = json.dumps({"imports": {"./motion.mjs": motion}})
            scripts = f'<script type="importmap">{files}</script><script type="module">{example}</script>'
            page = write("game.html", f'<meta charset="utf-8"><body><script>{frames}</script>{scripts}')
            tab.goto(page.absolute().as_uri())
            tab.keyboard.down("ArrowRight")
            tab.keyboard.down("Space")
            drawn = [0, 0] * (stage == "no walker") + [
                (each - shift) / 32 for each, shift in zip(tab.evaluate("play()"), cycle(middle(stage)))
            ]
            assert drawn[:4] == approx(on_stage(stage), abs=0.02), stage


@only("godot")
def test_the_examples_run_in_godot_with_a_real_body_and_walls(run, target):
    """By default a metre is 32 pixels. In the second second, the players run into a wall 5 m away."""
    for number, data in enumerate(STAGES.values()):
        example = example_in(file := export(run, data, target)).replace("motion.gd", f"motion{number}.gd")
        for new, old in GODOT_3.items():
            example = example.replace(new, old)
        assert "in pixels, at 32 to a metre" in file.read_text(encoding="utf-8").partition("\n")[0]
        file.rename(f"motion{number}.gd")
        write(f"example{number}.gd", example)
    loop = GODOT_LOOP.replace("STAGES", json.dumps(list(STAGES))).replace("WALL", "160")
    seen = [
        [float(each) / 32 for each in line.split()]
        for line in run_in(target, write("loop.gd", loop).absolute(), 64)
    ]
    for stage, early, late in zip(STAGES, seen[: len(STAGES)], seen[len(STAGES) :], strict=True):
        assert early == approx(on_stage(stage), abs=0.07), stage
        assert "cue" not in STAGES[stage] or late[:2] == approx([5, 0], abs=0.01), stage


@only("unity")
def test_the_examples_run_in_a_stand_in_for_unity(run, target):
    """A top or side scene is on x and y, and a camera there keeps its own z."""
    for number, (stage, data) in enumerate(STAGES.items()):
        file = export(run, data, target)
        game = (
            UNITY_GAME.replace("EXAMPLE", example := example_in(file))
            .replace("N ", f"{number} ")
            .replace("N;", ";")
        )
        write(
            f"Stage{number}.cs",
            (file.read_text(encoding="utf-8") + game).replace("MotionSandbox", f"Motion{number}"),
        )
        file.unlink()
        assert "Input." not in example and ("camBody.position.z)" in example) == ("view" in data), stage
    for stage, line in zip(STAGES, run_in(target, write("Loop.cs", UNITY_LOOP).absolute()), strict=True):
        assert [float(each) for each in line.split()[:4]] == approx(on_stage(stage), abs=0.02), stage


@pytest.mark.parametrize("target", LANGUAGES)
def test_the_example_calls_a_camera_no_dragon(run, target):
    assert "dragon" not in run(f"code camera --for {target}").out.lower()


@only("js")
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
    assert "Frequency = 2.0" in run(said.rpartition("sandbox ")[2]).out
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


def test_the_gdscript_uses_only_what_godot_3_and_4_both_have():
    """A parser can't tell that a function was renamed. Each of these is in both."""
    shared = {
        "abs",
        "atan2",
        "clamp",
        "cos",
        "exp",
        "float",
        "fmod",
        "log",
        "max",
        "min",
        "pow",
        "range",
        "sign",
    }
    shared |= {
        "sin",
        "sqrt",
        "wrapf",
        "Vector2",
        "append",
        "back",
        "get",
        "has",
        "new",
        "pop_back",
        "pop_front",
    }
    shared |= {"size", "angle_to", "distance_to", "length_squared", "normalized"}
    code = "".join(
        re.sub("#.*", "", each.read_text(encoding="utf-8")) for each in (ASSETS / "ports/godot").glob("*.gd")
    )
    assert set(re.findall(r"(\w+)\(", code)) - set(re.findall(r"func (\w+)", code)) == shared
