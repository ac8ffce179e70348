"""Each lesson's captions are true throughout their steps."""

import math
import re
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from sandbox.export.shots import lesson_shots
from sandbox.lanes import captions
from sandbox.lanes.lane import Lane
from sandbox.lanes.quantities import Moment, present_run
from sandbox.lanes.readings import Column, Readings
from sandbox.lanes.specs import lane_specs
from sandbox.motion.runs import peak_quadratic, plan_run
from sandbox.scene.load import bundled_scenes, load_scene
from sandbox.scripts.slides import listing_named
from sandbox.view.listings.lines import difference
from tests.helpers import arrival, braking, phases


class Step:
    """A lesson step, played as the window plays it and sampled 30 times per second of real time."""

    def __init__(self, lesson, number):
        self.shot = lesson_shots(load_scene(lesson), lane_specs)[number - 1]
        self.lanes = [Lane(spec, memory=math.inf) for spec in self.shot.specs]
        self.times = np.linspace(self.shot.start, self.shot.end, 2 + round(30 * self.shot.seconds)).tolist()

    def moments(self):
        for time in self.times:
            for lane in self.lanes:
                lane.advance_to(time)
            yield self.lanes

    def says(self, text=None):
        return [
            captions.fill(text or self.shot.caption, lanes).replace("\xa0", " ") for lanes in self.moments()
        ]

    def numbers(self, text=None):
        """Return the live numbers as they are shown, with one row for each sample."""
        fields = " ".join(field[0] for field in captions.FIELD.finditer(text or self.shot.caption))
        return np.array([re.findall(r"-?[\d.]+", said) for said in self.says(fields)], float)

    def at_pause(self):
        return list(self.moments())[-1]


def hero(lane):
    return lane.world.walkers["hero"]


def dragon_x(lane, time=None):
    return lane.world.pets["dragon"].position_at(lane.time if time is None else time)[0]


def rising(values):
    return bool((np.diff(values) >= 0).all())


def test_frame_rate():
    rates = [set(Step("frame-rate", number).says("{fps}")) for number in (1, 2, 3)]
    assert rates == [{"60 FPS"}, {"5 FPS"}, {"144 FPS", "jitter"}]
    for number in (2, 3):
        assert not Step("frame-rate", number).numbers("{hero.drift} {dragon.drift}").any()
    step = Step("frame-rate", 4)
    for ours, usual in step.moments():
        assert hero(ours).position_at(ours.time) == hero(usual).position_at(usual.time)
        assert ours.drift("dragon", ours.time) < 1e-9
        assert usual.should_be("dragon", usual.time)[0] == approx(dragon_x(ours), abs=0.04)
    assert (step.shot.source.scene.reference.value, usual.drift("dragon", usual.time) > 4) == (60, True)


def test_braking():
    slide = Step("braking", 1).numbers()[:, 0]
    assert (rising(slide), slide[-1] > 100) == (True, True)
    planned, arrive, naive = (hero(Step("braking", number).at_pause()[0]) for number in (3, 2, 1))
    assert [planned.position_at(time) for state, time in phases(planned, 5) if state == "braking"] == [
        approx((10, 0))
    ]
    assert Step("braking", 3).numbers()[-1, 0] == 0
    slowing = [a - b for a, b in pairwise(arrive.speed_at(frame / 60) for frame in range(155, 230))]
    assert (min(slowing) > 0, slowing) == (True, sorted(slowing, reverse=True))
    assert naive.speed_at(arrival(naive) - 0.01) == approx(4)
    assert set(Step("braking", 4).says("{fps} {hero.drift}")) == {"10 FPS 0.000 mm"}


def test_short_hop():
    def runs(number):
        return [
            present_run(Moment(lane, hero(lane), lane.time)) for [lane] in Step("short-hop", number).moments()
        ]

    assert "cruising" not in dict(phases(hero(Step("short-hop", 1).at_pause()[0]), 3))
    assert {run[:3] for run in runs(3)} == {(1, 0, 0)}
    assert Step("short-hop", 3).numbers()[-1, 0] == round(8 * peak_quadratic(1, 0, 0, 8, 4).root, 2)
    assert [run[:3] for run in runs(4)] == [approx((1.5, 2, 1))] * len(runs(4))
    assert "cruising" in dict(phases(hero(Step("short-hop", 5).at_pause()[0]), 3.5))


@pytest.mark.parametrize(("speed", "end_speed"), [(0, 0), (1, 0.5), (0.5, 2)])
def test_the_derived_quadratic_gives_the_planners_peak(speed, end_speed):
    quadratic = peak_quadratic(3, speed, end_speed, 2, 5)
    assert speed + 2 * quadratic.root == approx(plan_run(3, speed, end_speed, 9, 2, 5).peak_speed)


def test_corners():
    assert rising(speeds := Step("corners", 1).numbers()[:, 0]) and speeds[-1] == 4
    due, now = Step("corners", 2).numbers().T
    assert (len(set(due)), rising(-now), now[-1]) == (1, True, due[-1])
    [lane] = Step("corners", 3).at_pause()
    assert hero(lane).state_at(lane.time) == "turning"
    [whole] = Step("corners", 4).at_pause()
    *_, (state, begins), _ = phases(hero(whole), 13)
    assert (state, math.dist(hero(whole).position_at(begins), (3, 2.05))) == ("braking", approx(2, abs=0.01))
    assert max(braking(hero(whole), 13)) == 4

    def sharpest_turn(lane):
        headings = [hero(lane).track.at(n / 1000).heading(n / 1000) for n in range(100, 2500)]
        return np.abs(np.diff(headings)).max()

    assert list(map(sharpest_turn, Step("corners", 5).at_pause())) == approx([90, 0], abs=0.5)
    [lane] = Step("corners", 6).at_pause()
    assert Readings.shared(lane, "hero").curve(0, 4)[:, Column.SIDEWAYS].max() == approx(4, abs=0.01)


@pytest.mark.parametrize(("number", "hardest", "x"), [(1, 4, 9), (2, 8, 9), (3, 16, 9.5), (4, 40, 10)])
def test_door(number, hardest, x):
    numbers = Step("door", number).numbers("{hero.hardest_braking} {hero.x}")
    assert (rising(numbers[:, 0]), *numbers.max(axis=0)) == (True, hardest, x)


def test_feet():
    def lateness(number):
        rows = Readings.shared(Step("feet", number).at_pause()[0], "hero").curve(0, 4)
        return np.abs(rows[:, Column.SPEED] - rows[:, Column.ANIMATION]).max()

    assert (lateness(1) > 3, lateness(2)) == (True, 0)
    assert Step("feet", 1).numbers()[-1, 0] > 100
    assert not any(Step("feet", number).numbers().any() for number in (2, 3))


def test_the_walk_clip_is_fair_at_a_steady_speed():
    [lane] = Step("braking", 2).at_pause()
    assert Readings.shared(lane, "hero").curve(0.5, 2.4)[:, Column.SLIDE].sum() < 1e-6


def test_rubber_band():
    halving = Step("rubber-band", 1)
    [lane], marks = halving.at_pause(), halving.shot.source.scene.marks
    assert [dragon_x(lane, time) / 12 for time in (1, 2, 3)] == approx([mark.at for mark in marks])
    assert Step("rubber-band", 3).numbers()[-1].tolist() == [98, 3, 98]
    long, short, one, other = Step("rubber-band", 4).numbers().T
    assert ((long > short).all(), one.tolist(), one[-1]) == (True, other.tolist(), 98)
    fixed = Step("rubber-band", 5).numbers()
    assert (np.diff(fixed[fixed[:, 0] > 0]) > 4).all() and np.diff(fixed[-1]).min() > 25
    _, eager, _, close = Step("rubber-band", 6).numbers().T
    assert (eager >= close).all() and eager[-1] - close[-1] > 14
    spring, smooth = Step("rubber-band", 7).numbers().T
    assert ((spring >= smooth).all(), spring[-1], smooth[-1]) == (True, 98, 98)


def test_make_it_exact(run):
    pet = load_scene("make-it-exact").scene.pet["dragon"]
    said = f"frequency = {pet.frequency}, damping = {pet.damping}, response = {pet.response}"
    assert said in run("fit make-it-exact --fps 60").out
    assert Step("make-it-exact", 1).numbers("{dragon.x}").max() > 9.1
    gaps = Step("make-it-exact", 2).numbers("{1:dragon.gap} {2:dragon.gap} {3:dragon.gap}")
    assert (np.diff(gaps) <= 0).all() and np.diff(gaps[-1]).max() < -0.5
    assert np.abs(np.diff(Step("make-it-exact", 4).numbers())).max() <= 0.0101
    assert not np.diff(Step("make-it-exact", 5).numbers("{3:dragon.x} {4:dragon.x}")).any()


def test_teleport():
    assert Step("teleport", 1).numbers()[[0, -1]].tolist() == [[2, 98, 0], [2, 98, 98]]
    assert not np.diff(Step("teleport", 2).numbers()).any()


def test_threshold():
    rows = Step("threshold", 1).numbers("{1:dragon.x} {2:dragon.x} {3:dragon.x}")
    assert not np.diff(rows).any()
    assert (np.diff(Step("threshold", 2).numbers()) > 0.05).all()


def test_moving_target():
    slow, _, fast, _ = Step("moving-target", 1).numbers().T
    assert (slow <= fast).all() and (slow[-1], fast[-1]) == (0.84, 1.01)
    exact = Step("moving-target", 2).numbers()
    assert (np.diff(exact).any(), exact[-1, 0]) == (False, 1.02)
    lerp, spring = (Lane(spec) for spec in lane_specs(load_scene("moving-target").steps[2]))
    for lane in (lerp, spring):
        lane.advance_to(3)
    assert (lerp.drift("dragon", 3), spring.drift("dragon", 3)) == (approx(0.185, abs=0.001), 0)


def test_following_camera():
    def camera_x(lane, time):
        return lane.world.camera.position_at(time)[0]

    [nailed], [calm], [ahead], [zoned] = (
        Step("following-camera", number).at_pause() for number in (1, 2, 3, 4)
    )
    fidgets = [max(abs(camera_x(lane, n / 10)) for n in range(24)) for lane in (calm, nailed, ahead, zoned)]
    assert (fidgets[0] < fidgets[1] < fidgets[2], fidgets[3]) == (True, 0)
    assert camera_x(calm, 5) < hero(calm).position_at(5)[0] < camera_x(ahead, 5)


def test_fixed_step():
    def jitter(lane):
        return np.ptp(
            [hero(lane).position_at(t)[0] - lane.world.camera.position_at(t)[0] for t in lane.frames[-36:]]
        )

    assert set(Step("fixed-step", 1).says("{fps} {hero.drift}")) == {"144 FPS 0.000 mm"}
    held, interpolated = Step("fixed-step", 3).at_pause()
    assert (jitter(held), jitter(interpolated)) == approx((0.11, 0), abs=0.01)
    assert hero(held).position_at(3)[0] - hero(interpolated).position_at(3)[0] == approx(6 / 50)


def test_timers():
    for number in (2, 3):
        step = Step("timers", number)
        for _, other in step.moments():
            assert hero(other).position_at(other.time)[0] / 0.4 == approx(math.floor(4 * other.time + 1e-6))
        assert hero(step.lanes[0]).speech.at(6) == "20"


@pytest.mark.parametrize(
    "behaviours",
    [
        ("guard", "guard_machine", "guard_callbacks"),
        ("impatient_guard", "impatient_machine", "impatient_callbacks"),
    ],
    ids=["patient", "impatient"],
)
@pytest.mark.parametrize("clicks", [[], [{"at": 6.5 + n, "send": "thief", "to": [7, n]} for n in range(3)]])
def test_guard(behaviours, clicks):
    source = load_scene("guard").changed({"cue": clicks, "walker.thief.top_speed": 4 + len(clicks)})
    tables = [{"fps": 7, "set": {"walker.guard.behaviour": name}} for name in behaviours]
    lanes = [Lane(spec, measured=False, memory=math.inf) for spec in lane_specs(source, tables)]
    guards = [(list(lane.run(60)), lane.world.walkers["guard"])[1] for lane in lanes]
    places = np.array([[each.position_at(time) for time in lanes[0].frames] for each in guards])
    said = [[each.speech.at(time) for time in lanes[0].frames] for each in guards]
    assert (np.ptp(places, axis=0).max() < 1e-9, said[1:]) == (True, said[:2])
    assert list(dict.fromkeys(said[0])) == ["", "Who's there?", "Just the wind."]
    heard, gave_up = [time for time, words in guards[0].speech.history() if words][:2]
    assert (gave_up - heard == approx(2)) == (behaviours[0] != "guard")


def test_the_new_rule_changes_one_line_of_the_coroutine_and_more_of_the_others():
    pairs = (name.split(" -> ") for name in Step("guard", 7).shot.source.scene.show)
    changes = (difference(*(tuple(listing_named(each, None)) for each in pair)) for pair in pairs)
    assert [sum(line.change == "+" for line in lines) for lines in changes] == [1, 2, 6]


def test_jump():
    def ends(number):
        return [hero(lane).position_at(lane.time)[1] for lane in Step("jump", number).at_pause()]

    assert (ends(1), ends(4), ends(5)) == ([-1.42, 0], [-1.42, -1.42], [-1.42, -1.42])
    peaks = "{hero.jump_peak} {2:hero.jump_peak}"
    assert Step("jump", 3).numbers(peaks)[-1] == approx([1.5 - 7.5 / 144 / 2, 1.5 - 7.5 / 30 / 2], abs=0.006)
    assert Step("jump", 4).numbers(peaks)[-1].tolist() == [1.5, 1.5]


def test_every_lesson_has_a_test_and_something_to_try():
    for name, path in bundled_scenes().items():
        if steps := load_scene(path).scene.step:
            assert f"test_{name.replace('-', '_')}" in globals()
            assert "Try it" in steps[-1].caption
