import pytest
from pytest import approx

from tests.helpers import WALKER_MODELS, arrival, door_at, hero_of, played, scene_data

LINE = [(0, 0), (20, 0)]


def send(time, *to):
    return {"at": time, "send": "hero", "to": list(to)}


def teleport(time, *to):
    return {"at": time, "teleport": "hero", "to": list(to)}


def test_a_gentle_change_of_course_is_made_at_speed():
    hero = hero_of(LINE, cues=[send(1, 27, 7)])
    assert arrival(hero) == approx(1 + 25 / 4 + 0.5)


@pytest.mark.parametrize("model", ["planned", "planned_per_frame"])
def test_he_brakes_along_his_line_before_a_turn_that_he_cannot_make(model):
    hero = hero_of(LINE, fps=7, cues=[send(1, 0, 0)], model=model)
    assert hero.position_at(2.2) == approx((5, 0))
    assert hero.state_at(2.2) == "turning"
    assert arrival(hero) == approx(4.5)


def test_he_overruns_a_point_too_near_to_stop_on_and_comes_back():
    hero = hero_of(LINE, cues=[send(1, 4, 0)])
    assert (hero.position_at(2), hero.position_at(40)) == (approx((5, 0)), (4, 0))


def test_sending_him_where_he_is_going_changes_nothing():
    assert arrival(hero_of(LINE, cues=[send(time, 20, 0) for time in (0, 0.2, 3, 5.3)])) == approx(5.75)


def test_braking_for_an_order_obeys_doors():
    doors = {"gate": door_at(5.2)}
    hero = hero_of(LINE, doors=doors, cues=[send(1, 0, 0), {"at": 1, "close": "gate"}])
    assert max(hero.position_at(ms / 1000)[0] for ms in range(3000)) == approx(4.7)
    assert hero.position_at(40) == (0, 0)


@pytest.mark.parametrize("model", WALKER_MODELS)
def test_send_ends_a_loop(model):
    hero = hero_of([*LINE, (5, 5)], loop=True, cues=[send(2.1, -3, 4)], model=model)
    assert hero.position_at(40) == approx((-3, 4), abs=0.1)
    assert hero.state_at(40) == "resting"


@pytest.mark.parametrize("model", WALKER_MODELS)
def test_a_teleport_puts_him_at_rest_facing_his_next_waypoint(model):
    hero = hero_of([*LINE, (20, 9)], cues=[teleport(1, 20, -10)], model=model)
    assert (hero.position_at(1), hero.speed_at(1), hero.facing_at(1)) == ((20, -10), 0, 90)
    assert hero.position_at(40) == approx((20, 9), abs=0.1)


def test_with_no_waypoint_left_he_stays():
    assert hero_of(LINE, cues=[teleport(10, 1, 2)]).position_at(40) == (1, 2)


def test_teleported_during_a_wait_he_goes_on_to_the_next_waypoint():
    hero = hero_of([{"at": [0, 0], "wait": 9}, (20, 0)], cues=[teleport(1, 10, 0)])
    assert arrival(hero) == approx(4.25)


def test_teleported_while_he_brakes_for_an_order_he_still_obeys_it():
    assert hero_of(LINE, cues=[send(1, 0, 3), teleport(1.5, 9, 9)]).position_at(40) == (0, 3)


@pytest.mark.parametrize("distance", [1, 10, 1000])
def test_the_pet_arrives_in_the_same_time_from_any_distance(distance):
    dragon = played(scene_data([(0, 0)], pet={}, cues=[teleport(0.37, distance, 0)]), 2, fps=5).pets["dragon"]
    assert dragon.position_at(1.37)[0] == approx(0.98 * distance)
