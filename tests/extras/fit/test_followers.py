import json
import random

import pytest
from pytest import approx

from docs.examples import blocks
from sandbox.scene.load import load_scene
from tests.driver import Driver
from tests.helpers import lane_of, scene_data, write

ROUTE = [[0, 0], [6, 0], [6, 4], [0, 4]]
SCENE = f"[walker.hero]\nroute = {ROUTE}\n[pet.dragon]\n"
TUNINGS = [
    {"model": "spring", "time": 0.4},
    {"model": "spring", "time": 2.5},
    {"model": "damped", "frequency": 2, "damping": 0.3, "response": 1.5},
    {"model": "damped", "frequency": 0.6, "damping": 1, "response": -1},
    {"model": "damped", "frequency": 1, "damping": 0.7, "response": 0.5},
]


def log_of(pet, fps=60, noise=0.0, route=ROUTE, start=0, seconds=8, units=1, **walker):
    lane, chance = lane_of(scene_data(route, pet=pet, **walker), fps, measured=False), random.Random(1)
    rows = ["t,target_x,target_y,x,y"]
    for time in list(lane.run(seconds))[start:-1]:
        places = [each for actor in lane.world.actors.values() for each in actor.position_at(time)]
        rows.append(",".join(map(str, [time, *(units * (each + chance.gauss(0, noise)) for each in places)])))
    return write("log.csv", "\n".join(rows))


def best(run, arguments):
    outcome = run(f"fit {arguments} --json")
    assert outcome.status == 0, outcome.err
    fit = json.loads(outcome.out)[0]
    return {"model": fit["model"], **fit["settings"]}, fit["worst"], outcome.err


def like(tuning, share):
    return {
        key: value if key == "model" else approx(value, share, 0.02 * (key in ("damping", "response")))
        for key, value in tuning.items()
    }


def test_a_users_rubber_is_a_second_order_spring(run):
    write("mine.py", blocks("models.md", "python")[0])
    write("scene.toml", SCENE + 'model = "rubber"')
    found, worst, _ = best(run, "scene.toml --actor dragon --fps 60 --script mine.py")
    assert found == approx(
        {"model": "damped", "frequency": 2.02, "damping": 0.53, "response": 0.42}, abs=0.01
    )
    assert worst < 0.003


@pytest.mark.parametrize("tuning", TUNINGS[1:4], ids=str)
def test_known_settings_come_back_from_a_scene_and_from_its_trace(run, tuning):
    write("scene.toml", SCENE + "".join(f"{key} = {value!r}\n" for key, value in tuning.items()))
    run("trace scene.toml --fps 60 -o trace.csv")
    assert best(run, "scene.toml --fps 30")[0] == like(tuning, 0.01)
    assert best(run, "trace.csv")[0] == like(tuning, 0.01)


@pytest.mark.parametrize("tuning", TUNINGS[::2], ids=str)
def test_noise_and_uneven_frames_cost_under_two_percent(run, tuning):
    log = log_of(tuning, "jitter", noise=0.005, route=ROUTE * 4, start=40, seconds=25)
    assert best(run, f"{log} --to {tuning['model']}")[0] == like(tuning, 0.02)


@pytest.mark.parametrize("model", ["lerp_dt", "phaser_lerp"])
def test_a_lerp_gets_the_simpler_spring(run, model):
    write("scene.toml", SCENE + f'model = "{model}"')
    found, worst, _ = best(run, "scene.toml --fps 60")
    assert (found["model"], worst < 0.03) == ("spring", True)
    assert best(run, "scene.toml --fps 60 --to damped")[0]["model"] == "damped"


def test_a_target_that_moves_steadily_between_rows_is_fitted_at_10_fps(run):
    log = log_of(TUNINGS[2], 10, model="naive", accept_radius=1e-9, route=[[0, 0], [4, 0], [4, 2], [0, 2]])
    assert best(run, f"{log} --to damped")[0] == like(TUNINGS[2], 0.04)


def test_the_aim_is_kept_in_a_scene_and_an_offset_is_found_in_a_log(run):
    write("scene.toml", SCENE + "time = 0.7\nlook_ahead = 0.3\ndead_zone = [1, 1]\noffset = [1, 2]")
    assert best(run, "scene.toml")[0]["time"] == approx(0.7, rel=0.01)
    found, _, _ = best(run, log_of({"time": 0.7, "offset": [1, -2]}))
    assert (found["time"], *found["offset"]) == approx((0.7, 1, -2), rel=1e-3)


def test_a_dull_run_is_named(run):
    steady = log_of(TUNINGS[4], route=[[0, 0], [100, 0]], start=400, seconds=10)
    assert "too dull" in best(run, f"{steady} --to damped")[2]
    assert "never moved" in best(run, log_of({"start": [3, 0]}, route=[[0, 0]]))[2]
    *_, advice, extent = best(run, log_of(TUNINGS[4]))[2].splitlines()
    assert advice.startswith("Take damped") and "as far as the log goes: over x from 0 to 6" in extent


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("still.csv", "the target never moved"),
        ("backwards.csv", "line 4"),
        ("partial.csv", "lacks target_x"),
        ("scene.toml --actor dargon", "did you mean 'dragon'"),
        ("scene.toml --to lerp_dt", "exact follower"),
        ("scene.toml --fps 30,60", "one frame rate"),
        ("scene.toml -o scene.toml", "scene.toml"),
        ("still.csv --fps 60", "go with a scene"),
    ],
)
def test_what_cannot_be_fitted_is_refused(run, arguments, message):
    header = "t,target_x,target_y,x,y\n"
    write("scene.toml", SCENE)
    write("still.csv", header + "".join(f"{n / 10},1,1,1,1\n" for n in range(20)))
    write("backwards.csv", header + "0,0,0,0,0\n0.2,1,0,0,0\n0.1,2,0,1,0\n0.3,3,0,2,0\n")
    write("partial.csv", "t,x,y\n0,0,0\n1,1,1\n2,2,2")
    outcome = run(f"fit {arguments}")
    assert (outcome.status, message in outcome.err) == (2, True), outcome.err


def test_the_unit_does_not_change_the_fit(run):
    assert best(run, log_of(TUNINGS[2], units=64))[0] == like(TUNINGS[2], 0.01)
    assert best(run, "log.csv --scale 0.015625")[0] == like(TUNINGS[2], 0.01)


def test_the_written_scene_has_both_side_by_side(run):
    write("scene.toml", SCENE + 'model = "spring_drag"')
    run("fit scene.toml --fps 60 -o fitted.toml")
    rows = json.loads(
        run("compare fitted.toml --against pet.dragon.model=spring_drag --reference 60 --json").out
    )
    assert [(row["model"], row["drift"] < 0.002) for row in rows[1::2]] == [
        ("spring_drag", True),
        ("damped", True),
    ]

    run(f"fit {log_of({'model': 'spring_drag'}, start=30)} --unit m -o logged.toml")
    world = lane_of(load_scene("logged.toml").data).world
    world.clock.frame(4)
    assert world.pets["fitted"].position_at(4) == approx(world.pets["logged"].position_at(4), abs=0.002)


def test_make_it_exact_opens_a_lane_while_the_window_runs():
    driver = Driver(write("scene.toml", SCENE + 'model = "spring_drag"'))
    driver.key("4")
    driver.click("Make it exact")
    while driver.session.jobs.doing:
        driver.settle()
    driver.play(2)
    yours, exact = (lane.world.pets["dragon"] for lane in driver.playback.lanes)
    assert (exact.settings.model, exact.settings.frequency) == ("damped", approx(1.01, abs=0.01))
    assert exact.position_at(1.9) == approx(yours.position_at(1.9), abs=0.01)
    assert "frequency = 1.0" in driver.session.notices.latest.text


def test_an_exact_follower_has_no_such_button_and_a_spring_shows_only_its_own_settings():
    driver = Driver(write("scene.toml", SCENE + 'model = "damped"'))
    assert [driver.shows(name) for name in ("Make it exact", "time", "frequency")] == [False, False, True]
    before = driver.picture()
    driver.slide("damping", 0.05)
    card = driver.window.ui.rect_of("response").move(-120, 40).inflate(0, 30)
    assert (
        before.subsurface(card).copy().get_buffer().raw
        != driver.picture().subsurface(card).copy().get_buffer().raw
    )


def test_a_teleport_does_not_spoil_the_numbers(run):
    found, worst, said = best(run, "chase --set pet.dragon.model=spring_drag")
    assert (found["frequency"], 0.5 < worst < 1.2, "Otherwise it keeps within" in said) == (
        approx(2.02, abs=0.02),
        True,
        True,
    )


def test_a_log_that_was_cut_off_is_read_up_to_there(run):
    path = log_of(TUNINGS[0])
    path.write_text(path.read_text() + "\n8.0,0.0,4")
    found, _, said = best(run, path)
    assert (found, "cut short" in said) == (like(TUNINGS[0], 0.001), True)


def test_the_panel_shows_the_fitted_lanes_numbers(run):
    write("scene.toml", SCENE + 'model = "spring_drag"')
    run("fit scene.toml -o fitted.toml")
    driver = Driver("fitted.toml")
    driver.click("value frequency")
    assert float(driver.window.ui.popup._typed.value) == approx(2.02, abs=0.01)
