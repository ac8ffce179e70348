"""Each lesson's captions are true throughout their steps."""

import math
import re
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from sandbox.cli.windows import COURSE
from sandbox.lanes.lane import Lane
from sandbox.lanes.readings import Column, Readings
from sandbox.lanes.specs import lane_specs
from sandbox.lessons import captions
from sandbox.lessons.quantities import Moment, present_run
from sandbox.motion.runs import peak_quadratic, plan_run
from sandbox.record.shots import lesson_shots
from sandbox.scene.load import bundled_scenes, load_scene
from sandbox.scene.step_controls import with_choices
from sandbox.scripts.slides import CHANGE, PANELS, listing_named, source_of
from sandbox.view.listings.lines import difference
from tests.helpers import arrival, braking, phases

LESSONS = [name for name, path in bundled_scenes().items() if load_scene(path).scene.step]


@cache
def shots_of(lesson):
    return lesson_shots(load_scene(lesson), lane_specs)


class Step:
    """A lesson step, played as the window plays it and sampled 30 times per second of real time."""

    def __init__(self, lesson, number):
        self.shot = shots_of(lesson)[number - 1]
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


def level_at_shared_frames(fast, slow, actor="dragon"):
    one, other = (
        [lane.world.actors[actor].position_at(time) for time in slow.frames] for lane in (fast, slow)
    )
    return len(one) > 1 and np.allclose(one, other, rtol=0, atol=1e-9)


def rising(values):
    return bool((np.diff(values) >= 0).all())


def chosen(lesson, number, **values):
    """Return a step's lanes, with its controls set."""
    return [
        Lane(spec, memory=math.inf)
        for spec in lane_specs(with_choices(shots_of(lesson)[number - 1].source, values))
    ]


def test_frame_rate():
    [lane] = Step("frame-rate", 2).at_pause()
    assert Step("frame-rate", 2).numbers("{dragon.k} {fps}")[-1].tolist() == [0.1, 60]
    assert Step("frame-rate", 4).numbers()[-1].tolist() == [3.4, 0.6]
    fast, slow = Step("frame-rate", 5).at_pause()
    assert [dragon_x(slow, n / 10) for n in range(7)] == approx([dragon_x(fast, n / 60) for n in range(7)])
    assert dragon_x(fast, 1 / 60) == approx(0.1 * 8, abs=1e-3)
    assert level_at_shared_frames(*Step("frame-rate", 6).at_pause())
    switching = Step("frame-rate", 7)
    assert list(dict.fromkeys(switching.says("{2:fps}"))) == ["20 FPS", "5 FPS", "30 FPS"]
    assert set(Step("frame-rate", 7).says("{1:fps}")) == {"60 FPS"}
    assert level_at_shared_frames(*switching.lanes)
    ours, usual = chosen("frame-rate", 8)
    for each in (ours, usual):
        each.advance_to(3)
    assert (ours.drift("dragon", 3), usual.drift("dragon", 3)) == approx(
        (0, dragon_x(lane) - dragon_x(usual))
    )


def test_braking():
    slide = Step("braking", 2).numbers()[:, 0]
    assert (rising(slide), slide[-1] > 100) == (True, True)
    planned, arrive, naive = (hero(Step("braking", number).at_pause()[0]) for number in (4, 3, 2))
    starts = [planned.position_at(time) for state, time in phases(planned, 2.5) if state == "braking"]
    assert (starts, planned.position_at(2.5)) == ([approx((6 - 4**2 / (2 * 5), 0))], approx((6, 0)))
    slowing = [a - b for a, b in pairwise(arrive.speed_at(frame / 60) for frame in range(65, 140))]
    assert (min(slowing) > 0, slowing) == (True, sorted(slowing, reverse=True))
    assert naive.speed_at(arrival(naive) - 0.01) == approx(4)
    rooms = "{1:hero.top_speed} {1:hero.brake_distance} {2:hero.top_speed} {2:hero.brake_distance}"
    rooms += " {1:hero.x} {2:hero.x}"
    assert [Step("braking", number).numbers(rooms)[-1].tolist() for number in (5, 6)] == [
        [2, 0.4, 4, 1.6, 6, 0],
        [2, 0.4, 4, 1.6, 6, 6],
    ]
    assert Step("braking", 7).says("{1:fps}, {2:fps}")[-1] == "60 FPS, 10 FPS"
    assert level_at_shared_frames(*Step("braking", 7).at_pause(), "hero")
    to_go, room, speed = Step("braking", 7).numbers("{hero.to_go} {hero.room_to_stop} {hero.speed}").T
    is_braking = speed < 4
    assert to_go[is_braking] == approx(room[is_braking], abs=0.011)
    assert (to_go >= room)[~is_braking].all() and 0 < is_braking.mean() < 1
    jumps = [
        np.abs(np.diff([hero(each).speed_at(n / 60 - 0.01) * (n > 0) for n in range(230)])).max()
        for each in Step("braking", 8).at_pause()
    ]
    assert [each > 1 for each in jumps] == [False, True, True]


def test_short_hop():
    def runs(number):
        return [
            present_run(Moment(lane, hero(lane), lane.time)) for [lane] in Step("short-hop", number).moments()
        ]

    assert Step("short-hop", 2).numbers()[-1].tolist() == [8, 4, 4]
    assert {run[:3] for run in runs(3) + runs(4)} == {(1, 0, 0)}
    a, b, s = 8, 4, 1
    t = math.sqrt(2 * s * b / (a * (a + b)))
    assert (a * t**2 / 2 + (a * t) ** 2 / (2 * b), Step("short-hop", 3).numbers()[-1, 0]) == (
        approx(s),
        round(a * t, 2),
    )
    assert [run[:3] for run in runs(5)] == [approx((1.52, 2, 1.2))] * len(runs(5))
    t = peak_quadratic(1.52, 2, 1.2, a, b).root
    assert 2 * t + a * t**2 / 2 + ((2 + a * t) ** 2 - 1.2**2) / (2 * b) == approx(1.52)
    _, speeding_up = Step("short-hop", 3).shot.source.scene.marks
    assert speeding_up.to == approx((plan_run(1).speed_up.distance, 0), abs=1e-4)
    for distance, cruises in ((1.5, False), (4, True)):
        [lane] = chosen("short-hop", 6, **{"walker.hero.route.2.1": distance})
        lane.advance_to(4)
        assert ("cruising" in dict(phases(hero(lane), 4))) == cruises


@pytest.mark.parametrize(("speed", "end_speed"), [(0, 0), (1, 0.5), (0.5, 2)])
def test_the_derived_quadratic_gives_the_planners_peak(speed, end_speed):
    quadratic = peak_quadratic(3, speed, end_speed, 2, 5)
    assert speed + 2 * quadratic.root == approx(plan_run(3, speed, end_speed, 9, 2, 5).peak_speed)


def test_corners():
    [naive] = Step("corners", 2).at_pause()
    rows = Readings.shared(naive, "hero").curve(0.1, 7)
    assert set(rows[:, Column.SPEED].round(6)) == {0, 4}
    for corner in hero(naive).settings.route[1:5]:
        assert (
            rows[np.hypot(*(rows[:, Column.X : Column.Y + 1] - corner.at).T) < 1, Column.SLIDE].sum() > 0.01
        )
    due, now = Step("corners", 3).numbers("{hero.corner_speed} {hero.speed}").T
    limits = [mark.label for mark in Step("corners", 3).shot.source.scene.marks]
    assert limits == [f"gentle: {due[0]:g} m/s", f"sharp: {due[-1]:g} m/s"]
    assert (due[0], now[np.flatnonzero(due == 4)[-1]], now[-1]) == (4, 4, due[-1]) and due[-1] < 1
    [lane] = Step("corners", 4).at_pause()
    assert (hero(lane).state_at(lane.time), hero(lane).position_at(lane.time)) == ("turning", approx((5, 4)))
    step = Step("corners", 6)
    (leg, start), [lane] = step.shot.source.scene.marks, step.lanes
    lane.advance_to(3)
    [begins] = [time for state, time in phases(hero(lane), 3) if state == "braking"]
    assert (math.dist(leg.at, leg.to), hero(lane).position_at(begins)) == (
        approx(0.3, abs=1e-3),
        approx(start.at, abs=1e-3),
    )
    assert (max(braking(hero(lane), 3)), hero(lane).position_at(3)) == (4, approx(leg.to))

    def sharpest_turn(lane):
        headings = [hero(lane).track.at(n / 1000).heading(n / 1000) for n in range(100, 2500)]
        return np.abs(np.diff(headings)).max()

    assert list(map(sharpest_turn, Step("corners", 7).at_pause())) == approx([90, 0], abs=0.5)
    [lane] = Step("corners", 8).at_pause()
    rows = Readings.shared(lane, "hero").curve(0, lane.time)
    assert rows[:, Column.SIDEWAYS].max() == approx(4, abs=0.02) == rows[-1, Column.SIDEWAYS]
    limit = math.sqrt(4 * 2 / math.sin(math.pi / 4))
    assert 0.99 * limit < rows[rows[:, Column.X] > 3, Column.SPEED].max() <= limit


@pytest.mark.parametrize(("number", "hardest", "x"), [(3, 4, 9), (5, 8, 9), (6, 16, 9.5), (7, 40, 10)])
def test_door(number, hardest, x):
    numbers = Step("door", number).numbers("{hero.hardest_braking} {hero.x}")
    assert (rising(numbers[:, 0]), *numbers.max(axis=0)) == (True, hardest, x)


def test_door_stops_a_naive_walker_dead_and_asks_at_the_right_moment():
    slide, speed = Step("door", 2).numbers("{hero.slide} {hero.speed}").T
    assert (slide[-1] > 100, set(speed), speed[-1]) == (True, {0, 4}, 0)
    assert Step("door", 4).numbers("{hero.brake_distance} {hero.x}")[-1] == approx([2, 9 - 1], abs=0.08)
    assert hero(Step("door", 4).lanes[0]).handling.emergency_brake == 16


def test_feet():
    def lateness(number):
        rows = Readings.shared(Step("feet", number).at_pause()[0], "hero").curve(0, 4)
        return np.abs(rows[:, Column.SPEED] - rows[:, Column.ANIMATION]).max()

    assert (lateness(3) > 3, lateness(5)) == (True, 0)
    assert Step("feet", 2).numbers()[-1, 0] > 100
    assert not Step("feet", 5).numbers("{hero.slide}").any()
    assert not Step("feet", 6).numbers("{1:hero.slide} {2:hero.slide} {3:hero.slide}").any()


def test_the_walk_clip_is_fair_at_a_steady_speed():
    [lane] = Step("braking", 3).at_pause()
    assert Readings.shared(lane, "hero").curve(0.5, 0.9)[:, Column.SLIDE].sum() < 1e-6


def test_rubber_band():
    halving = Step("rubber-band", 2)
    [lane], marks = halving.at_pause(), halving.shot.source.scene.marks
    assert [dragon_x(lane, time) / 12 for time in (1, 2, 3)] == approx([mark.at for mark in marks])
    lefts = "{1:dragon.left:0.00} {2:dragon.left:0.00}"
    assert [Step("rubber-band", n).numbers(lefts)[-1].tolist() for n in (3, 6)] == [[0.31, 0.43], [0.5, 0.5]]
    assert Step("rubber-band", 4).numbers("{dragon.rate:0.000}")[-1] == round(math.log(2), 3)
    assert Step("rubber-band", 5).numbers()[-1].tolist() == [50, round(100 * (1 - math.sqrt(0.5)))]
    solved = Step("rubber-band", 7).numbers("{dragon.threshold} {time} {dragon.rate} {dragon.covered}")
    assert solved[-1].tolist() == [98, 1, round(-math.log(0.02), 2), 98]
    spring, smooth, time = Step("rubber-band", 8).numbers("{1:dragon.covered} {2:dragon.covered} {time}").T
    assert ((spring >= smooth).all(), spring[-1], smooth[-1], time[-1]) == (True, 98, 98, 3)
    for fps in (5, 144):
        lanes = chosen("rubber-band", 9, fps=fps, **{"pet.dragon.time": 3})
        for each in lanes:
            each.advance_to(3)
        assert [dragon_x(each) == approx(0.98 * 12) for each in lanes] == [True, False]


def test_make_it_exact():
    gaps = Step("make-it-exact", 2).numbers("{1:dragon.gap} {2:dragon.gap} {3:dragon.gap}")
    assert np.diff(gaps[-1]).max() < -0.5
    places = Step("make-it-exact", 5).numbers("{1:dragon.x} {2:dragon.x} {3:dragon.x} {4:dragon.x}")
    assert [mark.label for mark in shots_of("make-it-exact")[4].source.scene.marks] == ["{dragon.gap} behind"]
    *_, slow, fast = Step("make-it-exact", 5).at_pause()
    assert (level_at_shared_frames(fast, slow), len(set(places[-1]))) == (True, 3)
    assert np.abs(np.diff(Step("make-it-exact", 6).numbers("{1:dragon.gap} {2:dragon.gap}"))).max() <= 0.0101


def test_teleport():
    assert Step("teleport", 2).numbers("{dragon.max_speed} {1:dragon.gap} {2:dragon.gap}")[-1] == approx(
        [3, 0.1, 9], abs=0.05
    )
    covering = Step("teleport", 3).numbers("{dragon.threshold} {dragon.time} {dragon.covered}")
    assert covering[[0, -1]].tolist() == [[98, 2, 0], [98, 2, 98]]
    assert not np.diff(Step("teleport", 5).numbers("{1:dragon.covered} {2:dragon.covered}")).any()
    near, far = (each.world.pets["dragon"].speed_at(1.5) for each in Step("teleport", 5).at_pause())
    assert far == approx(5 * near)


def test_threshold():
    lefts = [1 - dragon_x(lane, 1.5) / 12 for lane in Step("threshold", 3).at_pause()]
    assert lefts == approx([2 ** (-1.5 / 0.693), 10 ** (-1.5 / 2.303), math.exp(-1.5)], abs=1e-4)
    assert lefts == approx([lefts[0]] * 3) and set(Step("threshold", 3).numbers().flat) == {1}
    speed, gap = Step("threshold", 3).numbers("{dragon.speed} {dragon.gap}")[-1]
    assert speed == gap
    firsts = Step("threshold", 4).at_pause()
    assert [lane.frames for lane in firsts] == [[0, 0.1]] * 3
    assert (np.diff([dragon_x(lane) for lane in firsts]) > 0.5).all()


def test_moving_target():
    slow, _, fast, _ = Step("moving-target", 3).numbers().T
    assert (slow <= fast).all() and (slow[-1], fast[-1]) == (0.84, 1.01)
    step = Step("moving-target", 4)
    [lane] = step.at_pause()
    _, used = step.shot.source.scene.marks
    before = dragon_x(lane)
    gap_used = used.to[0] - before
    lane.advance_to(3)
    k = 1 - math.exp(-lane.spec.scene.pet["dragon"].spring.rate * 0.1)
    assert hero(lane).position_at(3) == approx(used.to)
    assert dragon_x(lane) - before == approx(k * gap_used)
    assert used.label.endswith(f"{gap_used:.2f} m")
    slow, fast = Step("moving-target", 5).at_pause()
    rate = slow.spec.scene.pet["dragon"].spring.rate
    gap, new_gap = (hero(slow).position_at(time)[0] - dragon_x(slow, time) for time in (0.6, 0.7))
    assert new_gap == approx(4 / rate + (gap - 4 / rate) * math.exp(-rate * 0.1)) != gap
    assert dragon_x(slow) == approx(dragon_x(fast))
    lerp, spring = chosen("moving-target", 6)
    for lane in (lerp, spring):
        lane.advance_to(3)
    assert (lerp.drift("dragon", 3), spring.drift("dragon", 3)) == (approx(0.185, abs=0.001), 0)


def test_following_camera():
    def camera_x(lane, time):
        return lane.world.camera.position_at(time)[0]

    nailed, calm = Step("following-camera", 4).at_pause()
    [ahead] = Step("following-camera", 5).at_pause()
    _, zoned = Step("following-camera", 6).at_pause()
    zoned.advance_to(2.4)
    fidgets = [max(abs(camera_x(lane, n / 10)) for n in range(24)) for lane in (calm, nailed, ahead, zoned)]
    assert (fidgets[0] < fidgets[1] < fidgets[2], fidgets[3]) == (True, 0)
    assert camera_x(calm, 5) < hero(calm).position_at(5)[0] < camera_x(ahead, 5)
    speeds = "{hero.speed} {1:camera.speed} {2:camera.speed}"
    fidget, when_nailed, on_a_spring = Step("following-camera", 3).numbers(speeds)[-1]
    assert fidget == when_nailed > 4 * on_a_spring
    fidget, looking_ahead, in_the_zone = Step("following-camera", 6).numbers(speeds)[-1]
    assert looking_ahead > fidget > in_the_zone == 0


def test_fixed_step():
    def jitter(lane):
        return np.ptp(
            [hero(lane).position_at(t)[0] - lane.world.camera.position_at(t)[0] for t in lane.frames[-36:]]
        )

    assert set(Step("fixed-step", 3).says("{fps} {hero.drift}")) == {"144 FPS 0.000 mm"}
    held, interpolated = Step("fixed-step", 5).at_pause()
    assert (jitter(held), jitter(interpolated)) == approx((0.11, 0), abs=0.01)
    assert hero(held).position_at(3)[0] - hero(interpolated).position_at(3)[0] == approx(6 / 50)


def test_timers():
    hops = [time for time, words in hero(Step("timers", 3).at_pause()[0]).speech.history() if words]
    assert hops == approx([0.3 * n for n in range(1, 21)])
    for number, first in ((5, "20"), (7, "24")):
        step = Step("timers", number)
        for _, other in step.moments():
            assert hero(other).position_at(other.time)[0] / 0.4 == approx(math.floor(4 * other.time + 1e-6))
        assert [hero(lane).speech.at(6) for lane in step.lanes] == [first, "24"]
    assert hero(other).position_at(6) == approx(shots_of("timers")[1].source.scene.marks[0].at)


def test_the_first_coroutine_walks_waits_and_walks_back_and_the_sentry_drops_his_patrol():
    [lane] = Step("guard", 4).lanes
    lane.advance_to(6)
    xs = [lane.world.walkers["guard"].position_at(time)[0] for time in (1.7, 2.6, 6)]
    assert xs == approx([3, 3, 0])
    assert set(Step("guard", 5).says("{guard.says} {thief.says}")) == {"… …"}
    [lane] = Step("guard", 6).lanes
    lane.advance_to(12)
    assert lane.world.walkers["guard"].position_at(12) == approx((4.5, 7))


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
    pairs = (name.split(" -> ") for name in Step("guard", 9).shot.source.scene.show)
    changes = (difference(*(tuple(listing_named(each, None)) for each in pair)) for pair in pairs)
    assert [sum(line.change == "+" for line in lines) for lines in changes] == [1, 2, 4]


def test_dash():
    for lane in Step("dash", 2).at_pause():
        assert -hero(lane).position_at(lane.time)[1] > 1.8 > hero(lane).settings.jump_height
    step = Step("dash", 4)
    first, second = step.shot.source.scene.marks
    for lane in step.at_pause():
        buttons = lane.world.controllers["hero"].pad.action.down.history()
        presses = [time for time, down in buttons if down]
        assert [hero(lane).position_at(time) for time in presses] == [
            approx(mark.at, abs=0.02) for mark in (first, second)
        ]
        assert [time for time, velocity in hero(lane).dashes.history() if velocity] == presses[:1]
        assert hero(lane).position_at(lane.time)[1] == approx(-1.8)


def test_jump():
    def ends(lanes):
        return [hero(lane).position_at(lane.time)[1] for lane in lanes]

    assert [ends(Step("jump", number).at_pause()) for number in (3, 7)] == [[-1.42, 0], [-1.42] * 3]
    peaks = "{hero.jump_peak:0.0000} {2:hero.jump_peak:0.0000}"
    lost = 1.5 - Step("jump", 5).numbers(peaks)[-1]
    assert lost == approx([7.5 / 144 / 2, 7.5 / 30 / 2], abs=0.002) == [0.026, 0.125]
    assert Step("jump", 6).numbers()[-1].tolist() == [1.5]
    assert [ends(Step("jump", number).at_pause()) for number in (4, 6)] == [approx([-1.125]), approx([-1.5])]
    fast, half_steps, slow = Step("jump", 7).at_pause()
    assert hero(fast).position_at(1)[1] < hero(half_steps).position_at(1)[1] == 0
    assert all(hero(slow).position_at(time) == approx(hero(fast).position_at(time)) for time in slow.frames)
    for model, end in (("jump_per_frame", 0), ("jump_half_step", -1.42)):
        lanes = chosen("jump", 8, **{"walker.hero.model": model})
        for lane in lanes:
            lane.advance_to(3)
        assert ends(lanes) == [end]


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_has_a_test_a_title_a_question_something_to_try_and_a_recap(lesson):
    first, *middle, to_try, recap = load_scene(lesson).scene.step
    assert f"test_{lesson.replace('-', '_')}" in globals()
    assert (first.card, recap.card, recap.title, to_try.caption[:7]) == (True, True, "Recap", "Try it:")
    assert [step.title for step in middle if step.is_question] == ["What will happen?"]


@pytest.mark.parametrize("lessons", [COURSE, *([each] for each in LESSONS if each not in COURSE)], ids=str)
def test_the_first_yield_on_show_is_in_the_three_line_coroutine(lessons):
    steps = (source for lesson in lessons for source in load_scene(lesson).steps)
    names = (name for source in steps for name in source.scene.show if name not in PANELS)
    listings = (
        [line.text for each in listing_named(name.split(CHANGE)[-1], None) for line in source_of(each)]
        for name in names
    )
    first = next((lines for lines in listings if "yield" in "".join(lines)), None)
    assert first is None or (first[0], len(first[1:])) == ("def errand(me):", 3)


def test_the_course_takes_about_25_minutes():
    """A step is played, read aloud at 130 words a minute, and talked over for 8 s.

    A card takes only its reading, a question waits 20 s more for answers, and a step to try takes 45 s more.
    """

    def seconds(shot):
        step = shot.step
        reading = len(f"{step.title} {step.caption}".split()) / 130 * 60
        if step.card or step.is_open_ended:
            return reading + 45 * step.is_open_ended
        return shot.seconds + reading + 8 + 20 * step.is_question

    minutes = sum(seconds(shot) for lesson in COURSE for shot in shots_of(lesson)) / 60
    assert 22 < minutes < 27
