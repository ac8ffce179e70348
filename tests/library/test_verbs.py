"""A behaviour moves a walker alike on the stage, in the library and in an exported file."""

import gc
import math
import random

import numpy
import pygame
import pytest
from hypothesis import example, given
from pytest import approx

from sandbox import Scheduler, Walker, race, wait
from sandbox.scripts.verbs import Me
from sandbox.view.cast import Cast, ViewOptions
from sandbox.view.panels import panels_of
from sandbox.world import orders
from tests.helpers import WALKER_MODELS, lane_of, random_frames, random_scene, scene_data, seeds
from tests.library.behaviours import HOMES, Run, random_behaviour

AT_THE_ORIGIN = scene_data([(0, 0)])
in_every_home = pytest.mark.parametrize("home", HOMES)


@given(seeds)
@example(810)  # an order comes in the middle of an about-turn
@example(2802)  # just as he stops
@example(3809)  # just as he sets out
@example(6785)  # he halts a hair from the first waypoint
@example(12598)  # he turns to where he faces already
def test_a_random_behaviour_moves_him_alike_in_every_home_at_any_frames(seed):
    chance = random.Random(seed)
    data = random_scene(seed, bends=chance.random() < 0.5)
    data["walker"]["hero"]["stop_at_end"] = chance.random() < 0.8
    looks = [count * 0.37 for count in range(1, 60)]
    seen = {}
    for home in HOMES:
        run = Run(home, data, random_behaviour(seed))
        frames = sorted([*looks, *random_frames(chance, looks[-1])])
        positions = {time: run.position_at(time) for time in frames}
        seen[home] = [complex(*positions[time]) for time in looks]
    for home in HOMES[1:]:
        assert seen[home] == approx(seen["stage"], abs=1e-6), home


@in_every_home
@pytest.mark.parametrize("fps", [7, 30, 60, 144])
def test_a_patrol_is_at_the_same_places_at_any_rate(home, fps):
    def patrol(me, names):
        while True:
            for corner in [(6, 0), (6, 3), (0, 0)]:
                yield me.walk_to(corner)
                yield names.wait(0.5)

    run = Run(home, AT_THE_ORIGIN, patrol)
    assert run.play(2, fps) == approx((5.875, 0), abs=1e-6)
    assert run.play(57.5, fps) == approx((2.108743, 0), abs=1e-6)


@in_every_home
def test_a_speed_is_for_one_walk_and_may_be_above_his_top_speed(home):
    ends = []

    def errands(me, names):
        for x, speed in [(10, 2), (20, None), (44, 8)]:
            yield me.walk_to((x, 0), speed=speed)
            ends.append((me.now, me.position))

    run = Run(home, AT_THE_ORIGIN, errands)
    assert run.play(3, 60) == approx((5.75, 0))
    run.position_at(20)
    assert ends == [(approx(5.375), (10, 0)), (approx(8.625), (20, 0)), (approx(13.125), (44, 0))]


@pytest.mark.parametrize("model", WALKER_MODELS)
@pytest.mark.parametrize("speed", [1, 7])
def test_every_walk_model_takes_a_speed(model, speed):
    def stroll(me, names):
        yield me.follow_route([(100, 0)], speed=speed)

    run = Run("stage", scene_data([(0, 0)], model=model), stroll)
    x, _ = run.play(2, 60)
    assert run.play(3, 60) == approx((x + speed, 0))


def test_the_speed_triangle_is_that_of_the_walk_that_he_is_on():
    lane = lane_of(AT_THE_ORIGIN)
    hero = lane.world.walkers["hero"]
    hero.start(Me(hero, lane.world, 0).walk_to((10, 0), speed=2))
    lane.advance_to(1)
    cast = Cast(lane, 0, ViewOptions())
    [triangle] = panels_of(["triangle"], [cast], cast, brief=False)
    assert triangle.graphs[0].y.end == 2


def test_a_teleport_keeps_the_speed_of_a_walk_and_a_click_ends_it():
    def stroll(me, names):
        yield me.walk_to((100, 0), speed=1)

    run = Run("stage", AT_THE_ORIGIN, stroll)
    run.position_at(1)
    run.me.teleport((10, 0))
    assert run.position_at(3) == approx((11.9375, 0))
    orders.send(run.world.navigators["hero"], (100, 0))
    run.position_at(5)
    assert run.world.walkers["hero"].speed_at(5) == approx(4)


@in_every_home
@pytest.mark.parametrize("corner_distance", [0, 1])
@pytest.mark.parametrize("xs", [[20], [5.1], [3.5, 4, 4.5, 5, 9]])
def test_a_runner_who_is_told_to_stroll_straight_on_slows_at_brake(home, corner_distance, xs):
    def tire(me, names):
        yield names.race(me.walk_to((100, 0)), names.wait(1))
        yield me.follow_route([(x, 0) for x in xs], speed=1)

    run = Run(home, scene_data([(0, 0)], corner_distance=corner_distance), tire)
    assert run.position_at(1.5) == approx((4.5, 0))
    assert run.position_at(1.85) == approx((4.975, 0))
    assert run.position_at(30) == approx((xs[-1], 0))


@in_every_home
def test_a_runner_who_is_told_to_stroll_a_little_aside_does_not_stop(home):
    def tire(me, names):
        yield names.race(me.walk_to((100, 0)), names.wait(1))
        yield me.walk_to((27, 7), speed=1)

    assert Run(home, AT_THE_ORIGIN, tire).position_at(1.5) == approx((3 + 1.5 * 0.96, 1.5 * 0.28))


@in_every_home
def test_a_cancelled_walk_brakes_to_a_stop_and_a_turn_ends_facing_its_way(home):
    def startled(me, names):
        yield names.race(me.walk_to((100, 0)), names.wait(1))
        yield names.wait(2)
        yield me.turn_to((5, 9))

    run = Run(home, scene_data([(0, 0)], turn_rate=90), startled)
    assert run.position_at(3.5) == approx((5, 0))
    assert run.me.facing == approx(45)
    run.position_at(9)
    assert (run.me.facing, run.me.now) == approx((90, 9))


@in_every_home
@pytest.mark.parametrize("rounding", [-1e-12, 0, 1e-12])
@pytest.mark.parametrize(
    ("start", "sets_out", "halfway"),
    [(0, True, 90), (180, True, 90), (-30, True, 60), (30, True, -60), (180, False, -90), (30, False, 120)],
)
def test_rounding_does_not_choose_the_way_of_an_about_turn(home, rounding, start, sets_out, halfway):
    def about_turn(me, names):
        yield names.all_of(me.turn_to(start), names.wait(5))
        heading = start + 180 + rounding
        if sets_out:
            yield me.walk_to((math.cos(math.radians(heading)), math.sin(math.radians(heading))))
        else:
            yield me.turn_to(heading)

    run = Run(home, scene_data([(0, 0)], turn_rate=90), about_turn)
    run.play(6, 30)
    assert math.remainder(run.me.facing, 360) == approx(halfway)


@in_every_home
def test_his_route_is_the_scenes_with_every_point(home):
    def once_round(me, names):
        yield me.follow_route()

    route = [(0, 0), (4, 0), (4, 3), (0, 0)]
    run = Run(home, scene_data(route, loop=True), once_round)
    assert run.me.route == route
    assert run.position_at(30) == (0, 0)


@in_every_home
@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda me, names: me.walk_to((1, 0), speed=0), "speed must be a finite number above 0, not 0"),
        (lambda me, names: me.walk_to((1, 0), speed=-2), "speed must be"),
        (lambda me, names: me.walk_to((1, 0), speed="2"), "speed must be"),
        (lambda me, names: me.follow_route(speed=math.inf), "speed must be"),
        (lambda me, names: me.follow_route(speed=math.nan), "speed must be"),
        (lambda me, names: me.walk_to((1, 0), 2), r"walk_to\(\(1, 0\), speed=2\)"),
        (lambda me, names: me.walk_to(3, 1), r"walk_to\(\(3, 1\)\)"),
        (lambda me, names: me.walk_to((1, 2, 3)), "a place is a point"),
        (lambda me, names: me.walk_to("12"), "12"),
        (lambda me, names: me.walk_to((math.nan, 0)), "must be finite"),
        (lambda me, names: me.follow_route([]), "at least one point"),
        (lambda me, names: me.turn_to(math.inf), "a finite number of degrees"),
        (lambda me, names: names.wait(-1), "0 or more"),
    ],
)
def test_a_mistake_is_explained_at_the_users_line(home, mistake, message):
    def careless(me, names):
        yield mistake(me, names)

    with pytest.raises(Exception, match=message) as raised:
        Run(home, AT_THE_ORIGIN, careless).position_at(1)
    line = mistake.__code__.co_firstlineno
    assert (__file__, line) in [(str(entry.path), entry.lineno + 1) for entry in raised.traceback]
    if home != "stage":
        assert raised.value.__notes__ == [f"in <lambda>() at {__file__}, line {line}"]


@in_every_home
def test_walks_in_no_time_are_stopped(home):
    def fidget(me, names):
        while True:
            yield me.walk_to((0, 0))

    with pytest.raises(RuntimeError, match="500 walks in no time"):
        Run(home, AT_THE_ORIGIN, fidget).position_at(1)


@in_every_home
@pytest.mark.parametrize("point", [pygame.Vector2(3, 4), numpy.array([3, 4], "float32"), [3, 4]])
@pytest.mark.parametrize("speed", [numpy.float32(2), 1e308])
def test_any_pair_of_numbers_is_a_place(home, point, speed):
    def go(me, names):
        yield me.turn_to(point)
        yield me.walk_to(point, speed=speed)

    assert Run(home, AT_THE_ORIGIN, go).position_at(9) == (3, 4)


@in_every_home
def test_a_discarded_game_is_not_set_going_again(home):
    resumed = []

    def turning(me, names):
        yield me.turn_to(90)
        resumed.append(me.now)

    Run(home, AT_THE_ORIGIN, turning)
    gc.collect()
    assert resumed == []


# The library's walker, under the game's own orders


def walking_to_ten():
    """A walker who is at x = 3 and at full speed, and the time and place at which his verb ends."""
    scheduler = Scheduler()
    hero = Walker({"route": [(0, 0)]}, scheduler)

    def go():
        yield hero.walk_to((10, 0))
        return hero.now, *hero.position

    task = scheduler.start(go())
    scheduler.advance(1)
    return scheduler, hero, task


@pytest.mark.parametrize(
    ("order", "end"),
    [
        (lambda hero: hero.set_route([(14, 0)]), (4.25, 14, 0)),
        (lambda hero: hero.set_route([]), (2, 5, 0)),
        (lambda hero: hero.nudge(-2, 0.5), (3.75, 10, 0)),
        (lambda hero: hero.teleport(7, 7), (1, 7, 7)),
    ],
)
def test_a_verb_ends_when_he_has_carried_out_the_games_order(order, end):
    scheduler, hero, task = walking_to_ten()
    order(hero)
    scheduler.advance(60)
    assert task.result == approx(end)
    assert hero.arrived


def test_a_verb_waits_while_a_door_stops_him():
    scheduler, hero, task = walking_to_ten()
    hero.stop_ahead(3.5)
    scheduler.advance(9)
    assert (hero.x, hero.speed, hero.arrived, task.done) == (approx(6), 0, False, False)
    hero.lift_stop()
    scheduler.advance(9)
    assert task.result == approx((11.75, 10, 0))


def test_a_walk_that_a_teleport_sets_off_can_be_replaced():
    scheduler = Scheduler()
    hero = Walker({"route": [(0, 0)]}, scheduler)

    def go():
        yield hero.walk_to((10, 0))
        yield race(hero.walk_to((10, 0)), wait(1))

    scheduler.start(go())
    hero.teleport(0, 0)
    scheduler.advance(60)
    assert hero.position == approx((5, 0))


@pytest.mark.parametrize("loop", [False, True])
def test_with_no_order_he_walks_his_route_as_a_stepped_walker_does(loop):
    tuning = {"route": [(0, 0), (5, 0), {"at": (5, 4), "wait": 1}], "loop": loop, "corner_distance": 1}
    scheduler = Scheduler()
    walkers = [Walker(tuning, scheduler), Walker(tuning)]
    for _ in range(300):
        scheduler.advance(1 / 31)
        walkers[1].step(1 / 31)
        scheduled, stepped = [(w.x, w.y, w.vx, w.vy, w.speed, w.heading, w.arrived) for w in walkers]
        assert scheduled == approx(stepped, abs=1e-6)


def test_he_is_either_stepped_or_scheduled():
    with pytest.raises(RuntimeError, match=r"has a scheduler.*scheduler\.advance"):
        Walker({"route": [(0, 0)]}, Scheduler()).step(0.1)
    with pytest.raises(RuntimeError, match=r"has no scheduler.*Walker\(tuning, scheduler\)"):
        Walker({"route": [(0, 0)]}).walk_to((1, 0))
    with pytest.raises(TypeError, match="must be a Scheduler"):
        Walker({"route": [(0, 0)]}, Scheduler)
