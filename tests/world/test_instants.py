"""Cues that fall on the very instant at which something else happens."""

import math
import random

import pytest
from hypothesis import given
from pytest import approx

from tests.helpers import door_at, played, random_scene, random_take, scene_data, seeds, steered, write


def teleport(at, to=(50, 50)):
    return {"at": at, "teleport": "hero", "to": list(to)}


def test_a_teleport_as_he_reaches_top_speed():
    hero = played(steered("1 1 0", cues=[teleport(1.5)]), 3).walkers["hero"]
    assert hero.position_at(3) == approx((55, 50))
    assert all(math.dist(hero.foot_at(side, 3).at, (55, 50)) < 1.5 for side in (-1, 1))


def an_instant(chance, data, fps):
    """The end of one of his pieces, a frame or a tick."""
    hero = played(data, 6, fps).walkers["hero"]
    ends = [time for time, _ in hero.track.history() if 0 < time < 6] if hero.model.exact else []
    return chance.choice([*ends[:12], chance.randint(1, 5 * fps) / fps, chance.randint(1, 50) / 10])


@given(seeds)
def test_a_teleported_player_moves_as_one_who_starts_there(seed):
    chance, fps = random.Random(seed), 20
    model = chance.choice(["player", "player", "friction", "friction_per_frame"])
    data = steered(
        random_take(chance, 6, analogue=False), {}, model=model, **chance.choice([{}, {"tick": 10}])
    )
    at = an_instant(chance, data, fps)
    last = [{"at": at, "steer": "hero", "stick": [0, 1]}, teleport(at), {"at": at, "close": "gate"}]
    chance.shuffle(last)
    earlier = "; ".join(push for push in data["cue"][0]["take"].split("; ") if float(push.split()[0]) < at)
    data |= {"door": {"gate": door_at(-90)}, "cue": [data["cue"][0] | {"take": earlier}, *last]}
    world = played(data, at + 2, fps)
    fresh = played(data | {"cue": [{"at": at, "steer": "hero", "stick": [0, 1]}]}, at + 2, fps)
    (x, y), hero = fresh.walkers["hero"].position_at(at + 2), world.walkers["hero"]
    per_frame_slack = 0 if hero.model.exact else 0.07
    assert y > 0.5
    assert hero.position_at(at + 2) == approx((50 + x, 50 + y), abs=1e-8 + per_frame_slack)
    assert math.dist(world.pets["dragon"].position_at(at + 2), (50 + x, 50 + y)) < 1.5
    assert all(math.dist(hero.foot_at(side, at + 2).at, (50 + x, 50 + y)) < 1.5 for side in (-1, 1))


@given(seeds)
def test_orders_on_one_instant_all_count(seed):
    chance, data, fps = random.Random(seed), random_scene(seed, bends=seed % 2), 20
    data["walker"]["hero"] |= {"model": chance.choice(["planned", "planned", "planned_per_frame", "naive"])}
    data["walker"]["hero"] |= chance.choice([{}, {"tick": 10}]) | {"door_gap": 0.5, "top_speed": 3}
    data["pet"]["dragon"] = {}
    at = an_instant(chance, data, fps)
    cues = [teleport(at, (20, 0)), {"at": at, "send": "hero", "to": [30, 0]}]
    cues.insert(chance.randint(0, 2), {"at": at, "close": "gate"})
    world = played(data | {"door": {"gate": door_at(25)}, "cue": cues}, at + 12, fps)
    for actor in world.actors.values():
        assert actor.position_at(at + 12) == approx((24.5, 0), abs=1e-6)


def test_a_door_that_opens_as_he_meets_it_and_a_push_on_that_instant():
    cues = [{"at": 1, "open": "gate"}, {"at": 1, "steer": "hero", "stick": [0, 0]}]
    for order in (cues, cues[::-1]):
        hero = played(steered("0 1 0", cues=order, doors={"gate": door_at(3.001, True)}), 4).walkers["hero"]
        assert hero.position_at(4) == approx((5, 0))


@pytest.mark.parametrize("interpolate", ["false", "true"])
def test_a_trace_on_a_fixed_step_ends_at_rest(run, interpolate):
    write("scene.toml", f"[walker.hero]\nroute = [[0, 0], [7.3, 0]]\ntick = 10\ninterpolate = {interpolate}")
    _, _, x, _, _, _, state, *_ = run("trace scene.toml").out.splitlines()[-1].split(",")
    assert (float(x), state) == (approx(7.3, abs=1e-9), "resting")


def test_naive_never_steps_past_a_waypoint():
    hero = played(scene_data([(0, 0), (5, 0)], model="naive", top_speed=10, accept_radius=0.4), 2, 7).walkers[
        "hero"
    ]
    assert max(hero.position_at(frame / 7)[0] for frame in range(15)) == 5
