"""The friction player, and what an analogue stick does to the other one."""

import math
import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from pytest import approx

from sandbox import Player
from sandbox.lanes.length import natural_length
from tests.helpers import door_at, lane_of, looks, played, random_frames, random_player, seeds, steered


@pytest.mark.parametrize("fps", [5, 60, "jitter"])
def test_the_worked_example(fps):
    hero = played(steered("0 1 0; 1 0 1; 2 0 0", model="friction", brake_time=1), 3, fps).walkers["hero"]
    assert hero.position_at(1) == approx((3.488960061, 0), abs=1e-9)
    assert hero.position_at(3) == approx((4.000196239, 4.490598342), abs=1e-9)


def test_the_library_has_him_too():
    hero = Player({"model": "friction", "brake_time": 1})
    for stick in [(1, 0)] * 7 + [(0, 1)] * 7 + [(0, 0)] * 7:
        hero.step(*stick, 1 / 7)
    assert hero.position == approx((4.000196239, 4.490598342), abs=1e-9)


def test_he_comes_to_rest_with_his_feet_under_him():
    data = steered("0 1 0; 1 0 0", model="friction")
    hero = played(data, 30).walkers["hero"]
    assert [hero.state_at(t) for t in (0.2, 0.95, 1.2, 2)] == [
        "accelerating",
        "cruising",
        "braking",
        "resting",
    ]
    assert hero.position_at(30) == approx((4, 0), abs=1e-9)
    assert hero.track.last.end == math.inf
    assert natural_length(lane_of(data).spec) == approx(1.8, abs=0.01)
    for side in (-1, 1):
        foot = hero.foot_at(side, 2.3)
        assert foot.down
        assert foot.at == approx((4, 0.11 * side), abs=0.021)


def test_a_closed_door_stops_him_and_he_slides_along_it():
    hero = played(steered("0 1 0; 2 1 1", model="friction", doors={"gate": door_at(2, True)}), 4).walkers[
        "hero"
    ]
    assert (hero.position_at(2), hero.state_at(1.9)) == (approx((2, 0), abs=1e-6), "blocked")
    assert hero.position_at(2.3)[0] == approx(2, abs=1e-6)
    assert hero.position_at(4)[0] > 4


@settings(max_examples=settings().max_examples // 3)
@given(seeds)
def test_among_doors_he_is_exact_and_no_planted_foot_moves(seed):
    chance, data = random.Random(seed), random_player(seed)
    data["walker"]["hero"] |= {"model": "friction", "accel_time": 10 ** chance.uniform(-2, 0.5)}
    times = sorted(chance.uniform(0, 12) for _ in range(10))
    assert looks(data, times) == approx(looks(data, times, random_frames(chance, 12)), abs=1e-9)
    world = played(data, 12, 10)
    hero = world.walkers["hero"]
    for before, after in pairwise(n / 50 for n in range(600)):
        if hero.teleports.at(before) != hero.teleports.at(after):
            continue
        for side in (-1, 1):
            a, b = hero.foot_at(side, before), hero.foot_at(side, after)
            assert not (a.down and b.down) or a.at == b.at
    for _, move in hero.track.history():
        for door in world.doors.values():
            if door.history.at(move.start) and door.history.began(min(move.end, 12)) <= move.start:
                points = [(z.real, z.imag) for z in (move.terms[0], move.position(move.start + 1e-3))]
                assert not door.way.crossing(*points) or hero.track.ended(move.start, 12) < move.start + 1e-3


def position(take, at=3):
    return played(steered(take, turn_accel=40), at).walkers["hero"].position_at(at)


def test_stick_noise_does_not_end_a_reversal():
    noisy = "; ".join(f"{1 + n / 100} {-1 + 0.001 * (n % 2)} {0.001 * (n % 3 - 1)}" for n in range(50))
    assert position(f"0 1 0; {noisy}; 1.5 -1 0") == approx(position("0 1 0; 1 -1 0"), abs=0.002)


def test_a_stick_that_is_eased_back_brakes():
    # From 4 to 2 m/s at 4 m/s² takes 0.5 s and 1.5 m.
    assert position("0 1 0; 1 0.5 0", 2) == approx((3 + 1.5 + 1, 0))


def test_a_turn_on_a_stick_that_falls_short_of_its_rim_is_still_a_turn():
    assert position("0 1 0; 1 0 0.999") == approx(position("0 1 0; 1 0 1"), abs=0.01)


def test_a_finished_reversal_does_not_go_on():
    assert position("0 1 0; 1 -0.5 0; 2 -1 0") == approx(position("0 1 0; 1 -0.5 0; 2 0 0; 2 -1 0"))


@pytest.mark.parametrize("time", [1e-300, 1e-9, 1e9, 1e300])
def test_extreme_times(time):
    hero = played(steered("0 1 0; 1 0 0", model="friction", accel_time=time), 2).walkers["hero"]
    assert hero.position_at(2) == approx((4 * (time < 1), 0), abs=1e-6)
