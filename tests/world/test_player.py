import math
from itertools import pairwise

import pytest
from hypothesis import given
from pytest import approx

from sandbox.files.errors import BadInput
from sandbox.scene.load import Source
from tests.helpers import arrival, door_at, hero_of, played, random_player, scene_data, seeds
from tests.world.test_feet import check_feet


def pushes(*rows):
    return [{"at": time, "steer": "hero", "stick": [x, y]} for time, x, y in rows]


def player(*rows, seconds=10, **settings):
    return hero_of(
        [(0, 0)], seconds, fps=7, model="player", cues=[*pushes(*rows), *settings.pop("cues", [])], **settings
    )


def test_the_worked_example_as_cues_and_as_a_take():
    take = [{"at": 0, "steer": "hero", "take": "0 1 0; 1 0 1\n2 0 0"}]
    for hero in (player((0, 1, 0), (1, 0, 1), (2, 0, 0)), player(cues=take)):
        assert hero.position_at(1) == approx((3, 0), abs=1e-9)
        assert (arrival(hero), *hero.position_at(3)) == approx((3, 4.414213562, 4.585786438), abs=3e-9)


def test_a_long_stick_counts_as_one_and_a_short_one_is_slower():
    assert (player((0, 3, 4)).speed_at(5), player((0, 0.5, 0)).speed_at(5)) == approx((4, 2))


def test_reversing_takes_turn_accel_all_the_way():
    hero = player((0, 1, 0), (1, -1, 0), turn_accel=16)
    assert [hero.speed_at(time) for time in (1.25, 1.375, 1.5)] == approx([0, 2, 4], abs=1e-9)


def test_he_slides_along_a_door_and_round_its_end():
    hero = player((0, 0.8, 0.6), doors={"gate": {"from": [2, -1], "to": [2, 5], "closed": True}})
    assert (hero.position_at(1.5), hero.speed_at(1.5)) == (approx((2, 3), abs=1e-6), approx(2.4))
    assert (hero.position_at(5)[0] > 8, hero.speed_at(5)) == (True, approx(4))


def test_a_door_holds_him_until_it_opens():
    hero = player((0, 1, 0), doors={"gate": door_at(2, True)}, cues=[{"at": 3, "open": "gate"}])
    assert (hero.state_at(2), hero.position_at(3)[0], hero.position_at(4)[0]) == (
        "blocked",
        approx(2),
        approx(5),
    )


def test_a_corner_of_two_doors_and_a_seam_between_two_hold_him():
    ends = [[2, -5], [2, 1], [2, 3], [-5, 3]]
    doors = {str(n): {"from": a, "to": b, "closed": True} for n, (a, b) in enumerate(pairwise(ends))}
    assert player((0, 0.96, 0.28), doors=doors).position_at(10) == approx((2, 3), abs=1e-6)


def test_a_teleport_puts_him_at_rest_and_the_stick_holds():
    hero = player(
        (0, 1, 0),
        cues=[{"at": 1, "teleport": "hero", "to": [0, 9]}, {"at": 1.5, "send": "hero", "to": [0, 0]}],
    )
    assert (hero.speed_at(1), hero.position_at(2)) == (0, approx((3, 9)))


def test_a_when_cue_fires_as_he_comes_near_from_either_side():
    cues = [*pushes((0, 1, 0), (3, -1, 0)), {"when": {"before": "gate", "distance": 1.5}, "open": "gate"}]
    world = played(scene_data([(0, 0)], doors={"gate": door_at(5)}, cues=cues, model="player"), 9)
    assert [world.walkers["hero"].position_at(time)[0] for time, _ in world.happenings] == approx([3.5, 6.5])


@pytest.mark.parametrize(
    ("cue", "message"),
    [
        ({}, "one of stick"),
        ({"take": "0 1"}, "push 1 must be three numbers"),
        ({"take": "2 1 0; 1 0 0"}, "back in time"),
    ],
)
def test_a_bad_push_is_named(cue, message):
    with pytest.raises(BadInput, match=message):
        Source(scene_data([(0, 0)], cues=[{"at": 0, "steer": "hero", **cue}])).checked()


def test_a_stick_that_is_never_let_go_does_not_make_an_hour_long_trace(run):
    options = "--set walker.hero.model=player --set 'cue=[{at=0,steer=\"hero\",stick=[1,0]}]'"
    assert 5 < float(run(f"trace tour --fps 2 {options}").out.splitlines()[-1].split(",")[0]) < 7


@given(seeds)
def test_he_crosses_no_closed_door_and_no_planted_foot_moves(seed):
    data = random_player(seed)
    world, teleports = played(data, 12, fps=3), [cue["at"] for cue in data["cue"] if "teleport" in cue]
    hero = world.walkers["hero"]
    check_feet(hero, 12, teleports)
    for door in world.doors.values():
        for before, after in pairwise(tick / 500 for tick in range(6000)):
            (was, from_along), (now, along) = (
                door.way.local(hero.position_at(time)) for time in (before, after)
            )
            shut = door.history.at(before) and door.history.began(after) < before
            inside = all(0.02 < each < door.way.width - 0.02 for each in (from_along, along))
            if shut and inside and not any(before - 1e-6 <= time <= after + 1e-6 for time in teleports):
                assert was * now > 0 or abs(was) < 1e-9


def test_his_feet_keep_up_with_a_stick_that_never_rests():
    turning = [(n / 60, math.cos(n / 25), math.sin(n / 25)) for n in range(480)]
    check_feet(player(*turning), 8)
