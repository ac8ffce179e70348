"""The public Walker, Player and Follower. tests/ports runs them against the stage."""

import math

import pygame
import pytest
from pytest import approx

from sandbox import Follower, Player, Walker
from tests.helpers import played, scene_data
from tests.test_docs import blocks

ROUTE = [(0, 0), (5, 0), (5, 4), (1, 1)]


@pytest.mark.parametrize("model", ["spring", "damped"])
@pytest.mark.parametrize("walker", [{}, {"corner_distance": 1}])
def test_the_defaults_are_a_scenes(walker, model):
    world = played(scene_data(ROUTE, {"model": model}, **walker), 5)
    hero, dragon = Walker({"route": ROUTE, **walker}), Follower({"model": model}, 0, 0)
    for frame in range(1, 301):
        hero.step(1 / 60)
        dragon.step(*hero.position, 1 / 60)
        assert hero.position == approx(world.walkers["hero"].position_at(frame / 60), abs=1e-9)
        assert dragon.position == approx(world.pets["dragon"].position_at(frame / 60), abs=1e-3)


def test_the_manuals_example_runs():
    names = {}
    exec(blocks("library.md", "python")[1], names)
    assert names["hero"].position == (5, 5) and 0.5 < math.dist(names["dragon"].position, (5, 5)) < 2


def test_a_player_with_the_defaults():
    hero = Player({})
    for stick in ((1, 0), (0, 1), (0, 0)):
        hero.step(*stick, 1)
    assert (hero.position, hero.velocity) == (approx((4.414213562, 4.585786438)), (0, 0))
    hero.teleport(1, 1, velocity=(4, 0))
    hero.step(0, 0, 5)
    assert hero.position == approx((3, 1))


def test_a_stop_and_a_route_may_be_given_anew_in_each_frame():
    hero = Walker({"route": [(0, 0)]})
    for _ in range(300):
        hero.set_route([pygame.Vector2(9, 0)])
        hero.stop_ahead(6 - hero.x)
        hero.step(1 / 60)
    assert (hero.x, hero.speed, hero.arrived) == (approx(5.5), 0, False)
    hero.lift_stop()
    hero.step(10)
    assert (hero.position, hero.arrived) == ((9, 0), True)


def test_a_frame_of_no_time_changes_nothing():
    hero, player, dragon = Walker({"route": ROUTE}), Player({}), Follower({"look_ahead": 1}, 0, 0)
    hero.step(0)
    player.step(1, 0, 0)
    dragon.step(1, 1, 0)
    assert hero.position == player.position == dragon.position == (0, 0)


@pytest.mark.parametrize(
    ("slip", "name"),
    [
        (lambda: Walker({"route": []}), "route"),
        (lambda: Walker({"route": [(0, 0, 0)]}), "waypoint"),
        (lambda: Walker({"route": [{"at": (0, 0), "wait": -1}]}), "wait"),
        (lambda: Walker({"route": ROUTE, "brake": 0}), "brake"),
        (lambda: Walker({"route": ROUTE, "stop_angle": 10}), "stop_angle"),
        (lambda: Walker({"route": ROUTE}).step(-1), "dt"),
        (lambda: Walker({"route": ROUTE}).stop_ahead(math.nan), "distance"),
        (lambda: Player({"top_speed": math.inf}), "top_speed"),
        (lambda: Player({}).step(math.nan, 0, 1), "stick"),
        (lambda: Follower({"model": "lerp_dt"}, 0, 0), "model"),
        (lambda: Follower({"dead_zone": (-1, 0)}, 0, 0), "dead_zone"),
        (lambda: Follower({"threshold": 98}, 0, 0), "threshold"),
    ],
)
def test_a_bad_value_is_refused_by_name(slip, name):
    with pytest.raises(ValueError, match=name):
        slip()


def test_an_unknown_setting_is_refused_by_name():
    with pytest.raises(TypeError, match="topspeed"):
        Player({"topspeed": 3})
