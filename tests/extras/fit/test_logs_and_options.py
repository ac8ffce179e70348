"""Logs as games write them, the command's options, and whether the stated error is the true one."""

import json
import math
import random
import re
from pathlib import Path

import numpy as np
import pygame
import pytest
from pytest import approx

from docs.examples import blocks
from sandbox.extras.fit.verdict import Fit, Unit, Verdict
from sandbox.scene.load import load_scene
from tests.driver import Driver
from tests.extras.fit import games, rules
from tests.extras.fit.games import fitted, log_of, play, replayed, scene_of
from tests.helpers import lane_of, write

SCRIPT = f"--script '{rules.__file__}'"
FOLLOWER, PLAYER = "target_x,target_y,x,y", "stick_x,stick_y,x,y"


def table(clock, columns, times, inputs, positions):
    rows = zip(times, inputs, positions, strict=True)
    lines = (f"{t},{a.real:.6f},{a.imag:.6f},{b.real:.6f},{b.imag:.6f}\n" for t, a, b in rows)
    return write("log.csv", f"{clock},{columns}\n" + "".join(lines))


def lerped(target, share, offset=0, snaps=()):
    path = [target[0] + offset]
    for frame, at in enumerate(target[1:] + offset, 1):
        path.append(at if frame in snaps else path[-1] + (at - path[-1]) * share)
    return np.array(path)


WALK = np.cumsum(np.repeat([0, 2, 0, 2j, 0, -2, 0], [10, 120, 90, 100, 90, 150, 120]))
TIMES = np.arange(len(WALK)) / 60


@pytest.mark.parametrize("whole", [np.round, lambda z: np.floor(z.real) + 1j * np.floor(z.imag)])
def test_an_offset_in_whole_pixels_is_scaled_to_metres(run, whole):
    log = table("t", FOLLOWER, TIMES, WALK, whole(lerped(WALK, 1 / 20, -152 - 106j)))
    fit = fitted(run, f"{log} --scale 0.0625")
    assert (fit.good, fit.model) == (True, "spring")
    assert fit.settings == {"time": approx(1.24, abs=0.01), "offset": approx([-9.5, -6.625], abs=0.04)}


@pytest.mark.parametrize("snaps", [(), (300,), (301,)], ids=["it flies", "it snaps", "it snaps a frame late"])
def test_a_respawn_does_not_spoil_the_numbers(run, snaps):
    target = WALK + 900 * (np.arange(len(WALK)) >= 300)
    fit = fitted(run, table("t", FOLLOWER, TIMES, target, lerped(target, 0.08, snaps=snaps).round()))
    assert (fit.good, fit.settings, "1 respawn" in fit.said) == (True, {"time": approx(0.75, abs=0.01)}, True)


def test_a_player_may_respawn_and_be_moving_when_the_log_begins(run):
    sticks, positions = (each[60:] for each in play("slippery", 1))
    positions[400:] += 700
    fit = fitted(run, table("t", PLAYER, np.arange(len(sticks)) / 60, sticks, positions.round()))
    assert fit.good and fit.settings == approx({"top_speed": 264, "accel_time": 0.478}, rel=0.02)


def test_dt_may_be_in_whole_milliseconds(run):
    dts = np.diff((np.arange(len(WALK) + 1) * 1000 / 60).round())
    fit = fitted(run, table("dt", FOLLOWER, dts, WALK, lerped(WALK, 0.1).round()))
    assert (fit.settings, "in ms" in fit.said) == ({"time": approx(0.587, abs=0.01)}, True)


def test_a_player_who_ignores_dt_is_fitted_through_a_hitch(run):
    sticks, positions = play("slippery", 1)
    chance = random.Random(0)
    dts = [80 if frame == 70 else chance.choice([16, 17, 17]) for frame in range(len(sticks))]
    fit = fitted(run, table("dt", PLAYER, dts, sticks, positions.round()))
    assert fit.good and fit.settings["top_speed"] == approx(264, rel=0.01) and "no notice of dt" in fit.said


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("uses_dt", [False, True])
def test_whole_pixels_do_not_hide_whether_the_code_uses_dt(run, seed, uses_dt):
    sticks = np.array([complex(*each) for each in games.sticks(seed, 20)])
    dts = np.random.default_rng(seed).choice([16, 17, 17], len(sticks))
    path = np.cumsum(sticks * (0.24 * dts if uses_dt else 4))
    fit = fitted(run, table("dt", PLAYER, dts, sticks, path.round()))
    assert (fit.good, fit.worst < 1.5, "no notice of dt" in fit.said) == (True, True, not uses_dt)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda sticks, path: (sticks.conjugate(), path), "against stick_y"),
        (lambda sticks, path: (sticks, path.real.clip(max=100) + 1j * path.imag), "open ground"),
    ],
)
def test_a_poor_fit_of_a_player_names_the_likely_cause(run, spoil, cause):
    sticks, path = spoil(*play("slippery", 1, 8))
    fit = fitted(run, table("t", PLAYER, np.arange(len(sticks)) / 60, sticks, path))
    assert (fit.good, cause in fit.said) == (False, True)


def test_a_player_who_is_faster_on_diagonals_is_fitted(run):
    keys = np.repeat([0, 1, -1, 1 + 1j, 0, -1j, 1j, -1 - 1j, 0], 40)
    fit = fitted(run, table("t", PLAYER, np.arange(len(keys)) / 60, keys, np.cumsum(4 * keys)))
    assert (fit.good, fit.settings["top_speed"]) == (True, approx(240 * 2**0.5, rel=0.005))
    assert "stick divided by 1.414" in fit.said


def test_a_log_says_what_it_does_not_show(run):
    camera = lerped(WALK, 0.1)
    for rows, path, note in (
        (60, camera, "too short"),
        (300, camera.real.clip(max=150) + 1j * camera.imag, "no limit at the left or top or bottom"),
        (60, -camera, "x moves against target_x"),
    ):
        log = table("t", FOLLOWER, TIMES[:rows], WALK[:rows], path[:rows])
        assert note in fitted(run, f"{log} --to spring --set time=0.587").said


@pytest.mark.parametrize(
    ("name", "moves", "doubt"),
    [
        ("bat", [0, 1, 1j, 0, -1, 0], "never came to rest"),
        ("tag_along", [0, 1 + 1j, 1 + 1j, 0], "to settle max_speed"),
        ("box", [0, 1, 0, 1j, 0, -1, 0], "to settle dead_zone, stop_distance"),
        ("skid", [0, 1, 1j, -1, -1j], "to settle brake_time"),
        ("steady", [0, 1, 0, 1j, 0, -1, 0], "to settle turn_accel"),
        ("leading_a_little", [0, 1, 0, 1j, 0, -1, 0], "only just near enough"),
    ],
)
def test_a_log_that_never_shows_a_behaviour_is_not_called_good(run, monkeypatch, name, moves, doubt):
    pushes = [pygame.Vector2(z.real, z.imag) / (abs(z) or 1) for z in np.repeat(moves, 90)]
    with monkeypatch.context() as patch:
        patch.setattr(games, "sticks", lambda *_: pushes)
        log = log_of(name)
    fit = fitted(run, f"{log} --unit px -o fitted.toml")
    assert (fit.good, "The fit is unsure" in fit.said, doubt in fit.said) == (False, True, True), fit.said
    assert ("Log half a minute" in fit.said) == ("to settle" in doubt)
    actors = load_scene("fitted.toml").scene.actors
    assert (actors["fitted"].model, actors["logged"].tick) == (fit.model, 60)


def test_what_a_log_leaves_open_can_be_given_with_set(run):
    sticks = np.repeat([0, 1, 1j, -1, -1j], 60)
    log = table("t", PLAYER, TIMES[:300], sticks, np.cumsum(lerped(sticks * 3, 0.2)))
    assert " unsure" in run(f"fit {log}").out and "FixedStep" in run(f"fit {log} --unit px --for python").out
    assert fitted(run, f"{log} --set brake_time=1").good


@pytest.mark.parametrize(("worst", "narrow"), [(2.2, False), (4.49, True)])
def test_a_fit_that_is_only_just_good_says_so(worst, narrow):
    fit = Fit("spring", {"time": 1}, 1, worst, True, worst)
    assert ("only just good" in Verdict([fit], [], 4.53, 60, Unit(32)).advice) == narrow


CORNER_CAMERA = """
from sandbox import follow_model
@follow_model
def camera(body):
    while True:
        yield
        x, y = body.position + (body.target - (320, 180) - body.position) * 0.08
        body.position = {}
"""


def camera_scene(position, unit="pixels_per_metre = 16\n"):
    write("mine.py", CORNER_CAMERA.format(position))
    hero = "[walker.hero]\nroute = [[400, 300]]\ntop_speed = 400\n"
    write("scene.toml", f'{unit}{hero}[camera]\nmodel = "camera"')
    return "scene.toml --script mine.py --to spring"


@pytest.mark.parametrize("right", [600, 9000])
def test_a_limit_is_found_behind_a_large_offset_and_in_a_long_level(run, right):
    fit = fitted(run, camera_scene(f"min(max(x, 0), {right}), y"))
    assert (fit.good, fit.settings["limits"]) == (True, {"left": 0, "right": right})


def test_a_camera_that_is_pinned_from_the_first_frame_is_not_called_good(run):
    outcome = run(f"fit {camera_scene('900, 700', unit='')}")
    assert (outcome.status, "never moved" in outcome.err) == (2, True)


def test_a_locked_axis_puts_no_speed_cap_on_the_other(run):
    fit = fitted(run, camera_scene("x + 25.6, body.position.y"))
    assert fit.good and fit.settings.get("max_speed", [1e6])[0] == 1e6


def test_a_platformers_log_is_fitted_in_x_alone(run):
    sticks, path = play("slippery", 1, 8)
    fit = fitted(run, table("t", PLAYER, np.arange(len(sticks)) / 60, sticks.real, path))
    assert (fit.good, fit.model, "Only x is fitted" in fit.said) == (True, "friction", True)


def test_a_long_log_is_searched_in_excerpts_and_measured_whole(run):
    target = np.append(np.tile(np.append(WALK, WALK[::-1]) / 4, 6), WALK)
    camera = lerped(target, 0.1)
    for frame in range(1, len(target)):  # it meets its limit only near the end
        camera[frame] = camera[frame - 1] + (target[frame] - camera[frame - 1]) / 10
        camera[frame] = complex(min(camera[frame].real, 150), camera[frame].imag)
    fit = fitted(run, table("t", FOLLOWER, np.arange(len(target)) / 60, target, camera))
    assert (fit.good, fit.settings["limits"]) == (True, {"right": 150})


@pytest.mark.parametrize("name", ["heel", "skid"])
def test_the_stated_error_of_a_log_is_the_true_one(run, name):
    inputs, positions = play(name, 1, 8)
    fit = fitted(
        run, table("t", PLAYER if name == "skid" else FOLLOWER, np.arange(481) / 60, inputs, positions)
    )
    errors = np.abs(replayed(fit, inputs, name == "skid") - positions)
    assert (fit.worst, fit.rms) == approx((errors.max(), math.sqrt(np.mean(errors**2))), rel=1e-3)


def test_the_stated_error_covers_a_scene_on_a_fixed_step(run):
    sets = " ".join(
        f"--set pet.dragon.{each}" for each in ("model=unity_smooth_damp", "tick=20", "interpolate=true")
    )
    fit = fitted(run, f"tour {sets} --seconds 8 -o fitted.toml")
    assert (fit.settings["tick"], fit.settings["interpolate"], fit.good) == (20, True, True)
    source = load_scene("fitted.toml")
    worlds = [
        lane_of(source.changed(lane.get("set", {})).data, measured=False) for lane in source.data["lane"]
    ]
    gaps = [
        math.dist(*(each.world.pets["dragon"].position_at(time) for each in worlds))
        for time, _ in zip(*(each.run(8) for each in worlds), strict=True)
    ]
    assert max(gaps) <= fit.worst < 0.07


def test_both_axes_are_tested_though_the_scene_has_one(run):
    fit = fitted(run, f"chase {SCRIPT} --set pet.dragon.model=lazy_y")
    assert fit.good and fit.settings == {"time": approx([0.587, 3.19], rel=0.02)}


def test_a_speed_cap_above_the_leaders_speed_is_found(run):
    fit = fitted(run, f"{scene_of('heel')} {SCRIPT} --set walker.hero.top_speed=100")
    assert fit.settings["max_speed"] == approx(192, rel=0.02) and "at up to 250 px/s" in fit.said


@pytest.mark.parametrize("key", ["stop_distance", "pet.dragon.stop_distance"])
def test_set_fixes_a_setting_of_a_log_and_of_a_model(run, key):
    for source in (log_of("heel", seconds=8), f"{scene_of('heel')} {SCRIPT}"):
        fit = fitted(run, f"{source} --set {key}=47 --set time=0.03")
        assert fit.settings == {"time": 0.03, "max_speed": approx(192, rel=0.02), "stop_distance": 47}


def test_set_tunes_a_model_that_uses_the_setting(run):
    fit = fitted(run, "tour --set pet.dragon.model=lerp_fixed --set pet.dragon.time=0.5 --seconds 3")
    assert fit.settings["time"] == approx(0.467, abs=0.005)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("log.csv --set max_speed=-1", "max_speed: must be above 0"),
        ("log.csv --set limits.left=5 --set limits.right=1", "left (5) beyond right (1)"),
        ("log.csv --set threshold=[0.9,0.9]", "must be a number"),
        ("log.csv --set top_speed=3", "setting of an exact follower"),
        ("log.csv --set max_speed=3 --to damped", "damped can't have max_speed"),
        ("log.csv --set max_speed=3 --set time=1e-6", "time must be at least"),
        ("log.csv --to friction", "exact follower"),
        ("log.csv --unit px --unit cm", "one unit of length"),
        ("log.csv --for js --json", "give one of them"),
        ("log.csv --for gdot", "did you mean 'godot'"),
        ("frames.csv", "looks like a count of frames"),
        ("raw.csv", "line 3: stick_x is 32767, and a stick runs from -1 to 1"),
        ("idle.csv", "the stick was never pushed"),
        ("half.csv", "lacks stick_x"),
        ("short.csv", "5 frames are too few"),
        ("tour --actor hero", "pet, camera or player"),
    ],
)
def test_bad_input_is_refused_with_its_cause(run, arguments, message):
    table("t", FOLLOWER, TIMES[:60], WALK[:60], lerped(WALK[:60], 0.1))
    write("frames.csv", f"t,{FOLLOWER}\n" + "".join(f"{n},{n},0,{n / 2},0\n" for n in range(20)))
    write("short.csv", f"t,{FOLLOWER}\n" + "".join(f"{n / 9},{n},0,{n / 2},0\n" for n in range(5)))
    write("raw.csv", f"t,{PLAYER}\n0,0,0,0,0\n0.1,32767,0,1,0\n0.2,0,0,2,0")
    write("idle.csv", f"t,{PLAYER}\n0,0,0,0,0\n0.1,0,0,1,0\n0.2,0,0,2,0")
    write("half.csv", "t,stick_y,x,y\n0,0,0,0\n0.1,1,0,1\n0.2,0,0,2")
    outcome = run(f"fit {arguments}")
    assert (outcome.status, message in outcome.err) == (2, True), outcome.err


def recipe_cells(language, pattern):
    """The header of the manual's recipe, and the expression that it writes in each cell."""
    [recipe] = blocks("fit.md", language)
    return re.search(r'"(d?t,target_x[^"]*)"', recipe)[1], re.search(pattern, recipe)[1]


def test_the_unity_recipe_makes_the_round_trip(run):
    header, cells = recipe_cells("csharp", r'\$"\{Time.timeAsDouble\},(.*)"')
    rows = []
    walk = np.append(WALK, WALK[::-1]) / 32
    for time, a, b in zip(np.arange(len(walk)) / 60, walk, lerped(walk, 0.1, -6j), strict=True):
        points = {"a": pygame.Vector3(a.real, 0, a.imag), "b": pygame.Vector3(b.real, 0, b.imag)}
        rows.append(f"{time}," + eval(f'f"{cells}"', points))
    write("camera.csv", "\n".join([header, *rows]))
    run("fit camera.csv --unit m -o fitted.toml")
    for code in (run("code fitted.toml --for unity").out, run("fit camera.csv --unit m --for unity").out):
        assert "Offset = new UnityEngine.Vector3(0, 0, -6)" in code
    assert "Start = " not in code


def test_the_godot_recipe_makes_the_round_trip(run):
    header, cells = recipe_cells("gdscript", r"store_line\((\"%f.*)\)\n")
    line = cells.replace("[", "(").replace("]", ")")
    rows = [
        eval(
            line,
            {
                "dt": 1 / 60,
                "global_position": pygame.Vector2(a.real, a.imag),
                "at": pygame.Vector2(b.real, b.imag),
            },
        )
        for a, b in zip(WALK, lerped(WALK, 0.1, 20 - 40j), strict=True)
    ]
    write("camera.csv", "\n".join([header, *rows]))
    assert '"offset": {"x": 20, "y": -40}' in run("fit camera.csv --unit px --for godot").out


def test_the_pygame_recipe_takes_rects_and_milliseconds(run, capsys):
    exec(blocks("fit.md", "python")[-1], game := {})
    assert str(Path("camera.csv").absolute()) in capsys.readouterr().out
    for frame, (a, b) in enumerate(zip(WALK, lerped(WALK, 0.1, -152 - 106j).round(), strict=True)):
        game["write_row"](
            16 + bool(frame % 3), pygame.Rect(a.real, a.imag, 16, 16), pygame.Rect(b.real, b.imag, 320, 240)
        )
    assert len(Path("camera.csv").read_text().splitlines()) == 1 + len(WALK)  # it is still open
    game["log"].close()
    fit = fitted(run, "camera.csv --unit px -o fitted.toml")
    assert fit.settings == {"time": approx(0.587, abs=0.01), "offset": approx([-152, -106], abs=0.5)}
    assert load_scene("fitted.toml").scene.pixels_per_metre == 32


def test_for_prints_code_that_runs_or_else_the_fixed_step_loop(run):
    exec(run(f"fit {log_of('slippery', seconds=4)} --unit px --for python").out, code := {})
    hero = code["Player"](code["tunings"]["fitted"])
    hero.step(1, 0, 2)
    assert hero.x == approx(4.4 * (120 - 0.88 / 0.12), abs=2)

    sticks, path = play("slippery", 1, 4)
    log = table("t", PLAYER, np.arange(len(sticks)) / 60, sticks.conjugate(), path)
    run(f"fit {log} --unit px --for python -o motion.py")
    exec(text := Path("motion.py").read_text(encoding="utf-8"), code := {})
    assert "hero.x += (held[pygame.K_RIGHT]" in text
    assert ("FixedStep" in code, "Player" in code, code["tunings"]["logged"]["tick"]) == (True, False, 60)


def test_a_players_log_opens_as_a_scene_with_both(run):
    fit = fitted(run, f"{log_of('slippery', seconds=8)} --unit px -o fitted.toml")
    world = lane_of(load_scene("fitted.toml").data).world
    world.clock.frame(7)
    gap = math.dist(*(each.position_at(7) for each in world.walkers.values()))
    assert 0 < gap <= fit.worst + 1e-3


def test_the_window_makes_a_player_exact_and_shows_its_progress():
    driver, notices = (
        Driver(write("scene.toml", '[walker.hero]\nmodel = "friction_per_frame"\nroute = [[0, 0]]')),
        set(),
    )
    driver.session.extra_button("Make it exact").start("hero", 0)
    while driver.session.jobs.doing:
        notices.add(driver.session.jobs.doing)
        driver.settle()
    exact = driver.playback.lanes[1].world.walkers["hero"].settings
    assert (exact.model, exact.top_speed, exact.accel_time) == ("friction", 4, approx(0.478, abs=0.003))
    assert any(each.startswith("Fitting hero: ") for each in notices)


def test_json_is_all_that_standard_output_has(run):
    rows = json.loads(run(f"fit {log_of('slippery', seconds=4)} --json").out)
    assert [list(row) for row in rows] == [["model", "settings", "rms", "worst", "good"]] * 2


def test_the_window_gives_the_fixed_step_when_no_fit_is_good():
    """A jump's gravity has no exact form when it is seen from above."""
    driver = Driver(write("scene.toml", '[walker.hero]\nmodel = "jump_per_frame"\nroute = [[0, 0]]'))
    driver.click("Make him exact")
    while driver.session.jobs.doing:
        driver.settle()
    own = driver.playback.lanes[1].world.walkers["hero"].settings
    assert (own.model, own.tick, own.interpolate) == ("jump_per_frame", 60, True)
    assert "The fit is poor" in driver.session.notices.latest.text
