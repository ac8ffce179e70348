import gc
import math
import random

import pytest
import simpy
from hypothesis import given
from pytest import approx

from sandbox import Scheduler, Signal, all_of, race, until, wait
from tests.helpers import seeds


def ticking(scheduler, period, count=math.inf):
    times = []

    def ticker():
        while len(times) < count:
            yield wait(period)
            times.append(scheduler.now)

    scheduler.start(ticker())
    return times


@pytest.mark.parametrize("fps", [1, 7, 60, 144])
def test_waits_add_up_exactly(fps):
    scheduler = Scheduler()
    times = ticking(scheduler, 0.125, 480)
    for _ in range(61 * fps):
        scheduler.advance(1 / fps)
    assert times[-1] == 60


def test_a_wait_of_one_frame_fires_in_every_frame_for_an_hour():
    scheduler = Scheduler()
    times = ticking(scheduler, 0.1)
    for frame in range(1, 36_001):
        scheduler.advance(0.1)
        assert len(times) == frame
    assert scheduler.now == approx(3600, abs=1e-12)


def test_waits_shorter_than_a_frame_lose_no_time():
    scheduler = Scheduler()
    times = ticking(scheduler, 0.11)
    for _ in range(50):
        scheduler.advance(0.2)
    assert len(times) == 90


def test_what_is_due_just_after_a_frame_runs_in_it():
    scheduler = Scheduler()
    inside, outside = ticking(scheduler, 1 + 5e-10), ticking(scheduler, 1 + 5e-9)
    scheduler.advance(1)
    assert (inside, outside, scheduler.now) == ([1 + 5e-10], [], 1)


def test_dt_is_the_time_since_the_task_last_ran():
    def behaviour():
        first = yield
        yield wait(0.05)
        second = yield
        yield wait(0.2)  # ends on a frame, so the next frame is a whole one later
        return first, second, (yield)

    scheduler = Scheduler()
    task = scheduler.start(behaviour())
    for _ in range(4):
        assert not task.done
        scheduler.advance(0.2)
    assert task.result == approx((0.2, 0.15, 0.2))


def test_a_paused_game_may_advance_by_nothing_for_ever():
    frames = []

    def counter():
        while True:
            frames.append((yield))

    scheduler = Scheduler()
    scheduler.start(counter())
    for _ in range(100_010):
        scheduler.advance(0)
    assert frames == [0] * 100_010


@pytest.mark.parametrize("bad", [-0.1, math.nan, math.inf])
def test_a_bad_dt_is_refused(bad):
    with pytest.raises(ValueError, match="dt"):
        Scheduler().advance(bad)


@pytest.mark.parametrize("bad", [-0.1, math.nan])
def test_a_bad_wait_is_refused(bad):
    with pytest.raises(ValueError, match="wait"):
        wait(bad)


def test_one_instant_runs_in_the_order_of_scheduling():
    order = []

    def sleeper(name, *words):
        for word in words:
            yield from word
        order.append(name)

    scheduler = Scheduler()
    scheduler.start(sleeper("last", wait(0.5), wait(0.5)))
    scheduler.start(sleeper("first", race(wait(1))))
    scheduler.start(sleeper("second", wait(1)))
    scheduler.advance(1)
    assert order == ["first", "second", "last"]


@pytest.mark.parametrize("fps", [3, 60])
def test_until_polls_on_a_grid_of_scene_time(fps):
    scheduler = Scheduler()

    def behaviour():
        yield wait(0.013)
        found = yield until(lambda: scheduler.now > 0.42 and "yes", every=0.1)
        return found, scheduler.now, (yield until(lambda: True)), scheduler.now

    task = scheduler.start(behaviour())
    for _ in range(fps):
        scheduler.advance(1 / fps)
    assert task.result == ("yes", 0.5, True, 0.5)


def test_a_signal_wakes_at_the_instant_of_firing():
    scheduler, bell = Scheduler(), Signal()

    def listener():
        return (yield bell), scheduler.now

    def ringer():
        yield wait(0.3)
        bell.fire("inside")

    first = scheduler.start(listener())
    scheduler.start(ringer())
    scheduler.advance(1)
    second = scheduler.start(listener())
    assert not second.done
    bell.fire("outside")
    assert (first.result, second.result) == (("inside", 0.3), ("outside", 1))


def test_lost_races_leave_nothing_behind():
    scheduler, never = Scheduler(), Signal()

    def racer():
        while True:
            yield race(wait(0.01), wait(1e6), never)

    def objects_after(seconds):
        scheduler.advance(seconds)
        gc.collect()
        return len(gc.get_objects())

    scheduler.start(racer())
    early = objects_after(1)
    assert objects_after(50) < early + 1000


@given(seeds)
def test_timing_agrees_with_simpy(seed):
    chance = random.Random(seed)
    scripts = [
        [
            (chance.choice(["race", "all"]), [chance.random() for _ in range(chance.randint(1, 3))])
            for _ in range(8)
        ]
        for _ in range(5)
    ]

    def follow(name, clock, words, timer, log):
        for kind, delays in scripts[name]:
            yield words[kind]([timer(delay) for delay in delays])
            log.append((name, clock.now))

    ours, theirs, scheduler, env = [], [], Scheduler(), simpy.Environment()
    for name in range(5):
        words = {"race": lambda each: race(*each), "all": lambda each: all_of(*each)}
        scheduler.start(follow(name, scheduler, words, wait, ours))
        env.process(follow(name, env, {"race": env.any_of, "all": env.all_of}, env.timeout, theirs))
    env.run()
    while scheduler.now < 9:
        scheduler.advance(chance.random())
    assert ours == [(name, approx(time, abs=1e-12)) for name, time in theirs]
