"""The exported fixed step, in a file that it shares with exact actors, ticking a small game in each language."""

import math
import runpy
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest
import tomlkit
from pytest import approx

from docs.examples import blocks
from sandbox.extras.code.languages import LANGUAGES
from tests.extras.code.runtimes import TARGETS, run_in
from tests.helpers import write

FPS, TICK, FRAMES = 144, 20, 288
SCENE = {
    "view": "side",
    "walker": {
        "own": {"route": [[0, 0]], "model": "friction_per_frame", "tick": TICK, "interpolate": True},
        "exact": {"route": [[0, 0]], "model": "player"},
        "guard": {"route": [[0, 0], [3, 0]]},
    },
    "pet": {"cat": {"model": "phaser_lerp", "tick": TICK, "follows": "exact"}, "dog": {"follows": "own"}},
}
# A tick is 7.2 frames long. "jump" is tapped for one frame in 19, and "dash" twice between two ticks.
# Two things move, at 1 and 3 a tick. Each frame prints where they are shown, the presses so far,
# the ticks in which "jump" was held, and the last tick's target, which moves at 1 a frame.
PROGRAMS = {
    "python": """
from motion import FixedStep, tunings
step, a, b, jumps, dashes, held, target = FixedStep(tunings["own"]), 0, 0, 0, 0, 0, 0
for n in range(1, FRAMES + 1):
    for bad in (0, -1, float("nan"), float("inf")): step.advance(bad)
    step.advance(1 / FPS); step.watch(n, 0)
    step.button("jump", n % 19 == 1); step.button("dash", n in (9, 11))
    while step.tick():
        step.remember("a", a, 0); step.remember("b", 0, b)
        a += 1; b += 3
        jumps += step.pressed("jump"); dashes += step.pressed("dash"); held += step.held("jump"); target = step.target[0]
    print("=", step.shown("a", a, 0)[0], step.shown("b", 0, b)[1], step.shown("new", 7, 0)[0], jumps, dashes, held, target)
""",
    "js": """
import { FixedStep, tunings } from "./motion.mjs";
let [step, a, b, jumps, dashes, held, target] = [new FixedStep(tunings.own), 0, 0, 0, 0, 0, 0];
for (let n = 1; n <= FRAMES; n++) {
  for (const bad of [0, -1, NaN, Infinity]) step.advance(bad);
  step.advance(1 / FPS); step.watch(n, 0);
  step.button("jump", n % 19 === 1); step.button("dash", n === 9 || n === 11);
  while (step.tick()) {
    step.remember("a", a, 0); step.remember("b", 0, b);
    a += 1; b += 3;
    jumps += step.pressed("jump"); dashes += step.pressed("dash"); held += step.held("jump"); target = step.target.x;
  }
  console.log("=", step.shown("a", a, 0).x, step.shown("b", 0, b).y, step.shown("new", 7, 0).x, jumps, dashes, held, target);
}
""",
    "godot": """
extends SceneTree
const Motion = preload("res://motion.gd")
func _init():
	var step = Motion.FixedStep.new(Motion.TUNINGS.own)
	var a = Vector2.ZERO; var b = a; var jumps = 0; var dashes = 0; var held = 0; var target = 0
	for n in range(1, FRAMES + 1):
		for bad in [0.0, -1.0, NAN, INF]: step.advance(bad)
		step.advance(1.0 / FPS); step.watch(Vector2(n, 0))
		step.button("jump", n % 19 == 1); step.button("dash", n in [9, 11])
		while step.tick():
			step.remember("a", a); step.remember("b", b)
			a.x += 1; b.y += 3
			jumps += int(step.pressed("jump")); dashes += int(step.pressed("dash")); held += int(step.held("jump")); target = step.target.x
		print("= %f %f %f %d %d %d %f" % [step.shown("a", a).x, step.shown("b", b).y, step.shown("new", Vector2(7, 0)).x, jumps, dashes, held, target])
""",
    "unity": """
using MotionSandbox;
using UnityEngine;
static class Game { static void Main() {
    var step = new FixedStep(MixedTunings.FixedSteps["own"]);
    Vector2 a = Vector2.zero, b = a; float jumps = 0, dashes = 0, held = 0, target = 0;
    for (int n = 1; n <= FRAMES; n++) {
        foreach (double bad in new[] { 0, -1, double.NaN, double.PositiveInfinity }) step.Advance(bad);
        step.Advance(1.0 / FPS); step.Watch(new Vector2(n, 0));
        step.Button("jump", n % 19 == 1); step.Button("dash", n == 9 || n == 11);
        while (step.Tick()) {
            step.Remember("a", a); step.Remember("b", b);
            a.x += 1; b.y += 3;
            jumps += step.Pressed("jump") ? 1 : 0; dashes += step.Pressed("dash") ? 1 : 0; held += step.Held("jump") ? 1 : 0; target = step.Target.x;
        }
        System.Console.WriteLine(System.FormattableString.Invariant(
            $"= {step.Shown("a", a).x} {step.Shown("b", b).y} {step.Shown("new", new Vector2(7, 0)).x} {jumps} {dashes} {held} {target}"));
    }
} }
""",
}


def export(run, target, *options):
    file = Path(LANGUAGES[target].file)
    scene = write("mixed.toml", tomlkit.dumps(SCENE))
    assert run("code", scene, "--for", target, "-o", file, *options).status == 0
    return file.absolute()


def play(run, target, *options):
    program = PROGRAMS[target].replace("FRAMES", str(FRAMES)).replace("FPS", str(FPS))
    lines = run_in(target, write(export(run, target, *options).with_stem("game"), program))
    return [[float(each) for each in line.split()] for line in lines]


@pytest.mark.parametrize("target", TARGETS)
def test_it_ticks_a_whole_game_draws_between_ticks_and_loses_no_press(run, target):
    frames = play(run, target)
    assert len(frames) == FRAMES
    for n, (a, b, new, *_, seen) in enumerate(frames, 1):
        ticks = n * TICK / FPS
        late = max(ticks - 1, 0)
        assert (a, b, new) == approx((late, 3 * late, 7), abs=1e-4)
        assert seen == approx(math.floor(ticks + 1e-9) * FPS / TICK, abs=1e-3)
    taps = len(range(1, FRAMES + 1, 19))
    assert frames[-1][3:6] == [taps, 2, taps]


@pytest.mark.parametrize("target", TARGETS)
def test_without_interpolation_it_shows_the_last_tick(run, target):
    frames = play(run, target, "--set", "walker.own.interpolate=false")
    assert [each[0] for each in frames] == [n * TICK // FPS for n in range(1, FRAMES + 1)]


def test_the_manuals_loop_shows_the_same_motion_at_three_frame_rates(run):
    [loop] = [block for block in blocks("code.md", "python") if "step.tick()" in block]
    motion = runpy.run_path(export(run, "python"))

    class Sprite:
        image = None
        position = (0, 0)
        speed = 0

        def update(self, dash):
            self.speed = self.speed * 0.9 + 0.1 + 5 * dash
            self.position = (self.position[0] + self.speed, 0)

    def shown_at(fps):
        hero = Sprite()
        shown = []
        game = {
            "step": motion["FixedStep"](motion["tunings"]["own"]),
            "dt": 1 / fps,
            "pygame": pygame,
            "sprites": [hero],
            "update_game": hero.update,
            "screen": SimpleNamespace(blit=lambda image, at: shown.append(at[0])),
        }
        for frame in range(2 * fps):
            exec(loop, game | {"keys": {pygame.K_x: frame >= fps}})
        return shown[fps // 6 - 1 :: fps // 6]

    usual = shown_at(60)
    assert usual[7] - usual[6] > 3 * (usual[5] - usual[4])  # the dash
    assert shown_at(30) == approx(usual)
    assert shown_at(144) == approx(usual)


def test_one_file_has_the_exact_actors_and_a_fixed_step_for_the_others(run):
    exec(export(run, "python").read_text(encoding="utf-8"), names := {})
    assert set(names["tunings"]) == {"own", "exact", "guard", "cat", "dog"}
    assert {"FixedStep", "Jumper", "Walker", "Follower"} <= names.keys()
