"""Numbers about the past are read from the moves that he made, and not from those that he had planned."""

import pytest
from pytest import approx

from sandbox.lanes.arcs import last_footing
from sandbox.lessons.quantities import Moment, _peak_speed, jump_peak
from tests.helpers import lane_of, steered

FLOOR = {"box": [-20, 0, 40, 1]}


def after(take, seconds, walls=(FLOOR,)):
    data = steered(take, jump_height=2, jump_time=0.4, min_jump_height=0.4)
    lane = lane_of(data | {"view": "side", "wall": list(walls)})
    lane.advance_to(seconds)
    return Moment(lane, lane.world.walkers["hero"], seconds)


def highest(at, since):
    times = (since + (at.time - since) * n / 2000 for n in range(2001))
    return max(-at.actor.position_at(time)[1] for time in times)


@pytest.mark.parametrize("held", [0.02, 0.1, 0.2, 1])
def test_a_jump_that_is_cut_short_has_its_true_height(held):
    at = after(f"0.1 0 0 1; {0.1 + held} 0 0", 1.5)
    assert jump_peak(at) == approx(highest(at, 0), abs=1e-4)
    assert (jump_peak(at) < 1.95) == (held < 1)


def test_a_buffered_jump_is_a_jump_of_its_own():
    at = after("0 0 0 1; 0.5 0 0; 0.78 0 0 1; 0.85 0 0", 1.6)
    assert 0.4 < jump_peak(at) == approx(highest(at, 0.8), abs=1e-4)
    assert jump_peak(at) < 1.5


def test_he_last_stood_where_he_took_off():
    at = after("0 1 0; 0.75 1 0 1", 1.1)
    assert last_footing(at.actor, at.time) == (approx(at.actor.position_at(0.75)), 1)


def test_his_peak_speed_is_remembered_after_a_wall_has_stopped_him():
    at = after("0 1 0", 1, [FLOOR, {"box": [0.5, -3, 1, 3]}])
    assert at.actor.speed_at(1) == 0
    assert _peak_speed(at) == approx((2 * at.actor.settings.accel * 0.25) ** 0.5)
