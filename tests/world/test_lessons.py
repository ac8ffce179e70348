"""Each lesson's claim, measured in the lesson's own scene."""

import math
from itertools import pairwise

import pytest
from pytest import approx

from sandbox.lanes import captions
from sandbox.lanes.lane import Lane
from sandbox.lanes.readings import Column, Readings
from sandbox.lanes.specs import lane_specs
from sandbox.motion.runs import peak_quadratic, plan_run
from sandbox.scene.load import bundled_scenes, load_scene
from tests.helpers import arrival, braking, phases


def step(lesson, number):
    """The lanes at the end of a step, counted from 1."""
    source = load_scene(lesson)
    lanes = [Lane(spec, memory=math.inf) for spec in lane_specs(source.at_step(number - 1))]
    for lane in lanes:
        list(lane.run(source.scene.step[number - 1].until or 3))
    return lanes


def hero(lane):
    return lane.world.walkers["hero"]


def dragon_x(lane, time=None):
    return lane.world.pets["dragon"].position_at(lane.time if time is None else time)[0]


def worst(lane, name):
    return max(lane.drift(name, time) for time in lane.frames)


def test_frame_rate():
    ours, usual = step("frame-rate", 4)
    assert [rate.name for _, rate in ours.rates.history()] == ["60", "5", "144", "jitter"]
    assert max(worst(ours, "hero"), worst(ours, "dragon")) < 1e-9
    assert usual.drift("hero", usual.time) > 0.2


def test_braking():
    planned, arrive, naive = (hero(step("braking", number)[0]) for number in (3, 2, 1))
    assert [planned.position_at(time) for state, time in phases(planned, 5) if state == "braking"] == [
        approx((10, 0))
    ]
    assert planned.position_at(5) == (12, 0)
    slowing = [a - b for a, b in pairwise(arrive.speed_at(frame / 60) for frame in range(155, 230))]
    assert min(slowing) > 0
    assert slowing == sorted(slowing, reverse=True)
    assert naive.speed_at(arrival(naive) - 0.01) == approx(4)
    assert worst(step("braking", 4)[0], "hero") < 1e-6


def test_short_hop():
    quadratic = peak_quadratic(1, 0, 0, 8, 4)
    assert (*quadratic, quadratic.discriminant, quadratic.root) == approx((12, 0, -1, 48, 0.288675135))
    assert 1 + 2 * peak_quadratic(3, 1, 0.5, 2, 5).root == approx(plan_run(3, 1, 0.5, 9, 2, 5).peak_speed)
    assert captions.fill("{hero.peak_speed}", step("short-hop", 2)).split() == ["2.31", "m/s"]
    assert "cruising" in dict(phases(hero(step("short-hop", 3)[0]), 4))


def test_corners():
    [gentle], [sharp], [about_turn], [whole] = (step("corners", number) for number in (1, 2, 3, 4))
    assert hero(gentle).speed_at(gentle.time) == 4
    assert hero(sharp).position_at(sharp.time) == approx((13, 1.5), abs=0.1)
    assert "turning" in dict(phases(hero(about_turn), 9.6))
    *_, (state, begins), _ = phases(hero(whole), 13)
    assert (state, math.dist(hero(whole).position_at(begins), (3, 2.45))) == ("braking", approx(2, abs=0.01))
    assert max(braking(hero(whole), 13)) == 4


@pytest.mark.parametrize(
    ("number", "said"),
    [(1, "4 m/s² 9.50 m"), (2, "8 m/s² 9.50 m"), (3, "16 m/s² 9.70 m"), (4, "40 m/s² 10.00 m")],
)
def test_door(number, said):
    assert captions.fill("{hero.hardest_braking} {hero.x}", step("door", number)).split() == said.split()


def test_feet():
    def slide(lane):
        return Readings.shared(lane, "hero").slide(lane.time)

    assert slide(step("feet", 1)[0]) > 1
    assert [slide(lane) for lane in (*step("feet", 2), *step("feet", 3))] == [0] * 4


def test_the_walk_clip_is_fair_at_a_steady_speed():
    [lane] = step("braking", 2)
    rows = Readings.shared(lane, "hero").curve(0.5, 2.4)
    assert rows[:, Column.SLIDE].sum() < 1e-6


def test_rubber_band():
    [halving] = step("rubber-band", 1)
    assert [12 - dragon_x(halving, time) for time in (1, 2, 3)] == approx([6, 3, 1.5])
    assert [dragon_x(lane) for lane in (*step("rubber-band", 3), *step("rubber-band", 6))] == approx(
        [0.98 * 12] * 5
    )
    slow, fast, _ = step("rubber-band", 4)
    assert dragon_x(slow) < 4 < 11.9 < dragon_x(fast)
    slow, fast, uneven = (worst(lane, "dragon") for lane in step("rubber-band", 5))
    assert slow > 0.5 > uneven > fast
    spring, smooth = step("rubber-band", 6)
    assert dragon_x(smooth, 0.1) < dragon_x(spring, 0.1) / 4


def test_teleport():
    near, far = step("teleport", 2)
    assert (dragon_x(near) / 3, dragon_x(far) / 15) == approx((0.98, 0.98))


def test_threshold():
    assert [dragon_x(lane, 1.7) for lane in step("threshold", 1)] == approx([12 * (1 - math.exp(-1.7))] * 3)
    low, usual, high = (dragon_x(lane, 0.1) for lane in step("threshold", 2))
    assert 4 * low < 2 * usual < high


def test_moving_target():
    slow, fast = step("moving-target", 1)
    assert dragon_x(slow) - dragon_x(fast) == approx(0.18, abs=0.005)
    slow, fast = step("moving-target", 2)
    assert dragon_x(slow) == approx(dragon_x(fast), abs=1e-9)


def test_following_camera():
    def camera_x(lane, time):
        return lane.world.camera.position_at(time)[0]

    [nailed], [calm], [ahead], [zoned] = (step("following-camera", number) for number in (1, 2, 3, 4))
    fidgets = [max(abs(camera_x(lane, n / 10)) for n in range(24)) for lane in (calm, nailed, ahead, zoned)]
    assert fidgets[0] < fidgets[1] < fidgets[2]
    assert fidgets[3] == 0
    assert camera_x(calm, 5) < hero(calm).position_at(5)[0] < camera_x(ahead, 5)


def test_fixed_step():
    def jitter(lane):
        gaps = [hero(lane).position_at(t)[0] - lane.world.camera.position_at(t)[0] for t in lane.frames[-80:]]
        return max(gaps) - min(gaps)

    held, interpolated = step("fixed-step", 3)
    assert (jitter(held), jitter(interpolated)) == approx((0.12, 0), abs=0.012)
    assert hero(held).position_at(3)[0] - hero(interpolated).position_at(3)[0] == approx(6 / 50)
    assert worst(held, "hero") < 1e-9


def test_timers():
    hops = [hero(lane).position_at(6)[0] / 0.4 for number in (2, 3) for lane in step("timers", number)]
    assert hops == approx([20, 24, 20, 24])


@pytest.mark.parametrize("clicks", [[], [{"at": 6.5 + n, "send": "thief", "to": [7, n]} for n in range(3)]])
def test_guard(clicks):
    source = (
        load_scene("guard").at_step(3).changed({"cue": clicks, "walker.thief.top_speed": 4 + len(clicks)})
    )
    coroutine, machine = (Lane(spec, memory=math.inf) for spec in lane_specs(source))
    for lane in (coroutine, machine):
        lane.advance_to(60)
    one, other = (lane.world.walkers["guard"] for lane in (coroutine, machine))
    assert [one.position_at(time) for time in coroutine.frames] == [
        other.position_at(time) for time in machine.frames
    ]
    said = [one.speech.at(time) for time in coroutine.frames]
    assert said == [other.speech.at(time) for time in machine.frames]
    assert list(dict.fromkeys(said)) == ["", "Who's there?", "Just the wind."]


def test_every_lesson_has_a_test_and_something_to_try():
    for name, path in bundled_scenes().items():
        if steps := load_scene(path).scene.step:
            assert f"test_{name.replace('-', '_')}" in globals()
            assert "Try it" in steps[-1].caption
