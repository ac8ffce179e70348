"""The bundled dash goes the way that he is pushed, or else the way that he faces."""

import pytest
from pytest import approx

from tests.helpers import played, steered

SIDE = {"view": "side", "wall": [{"box": [-20, 0, 40, 1]}]}


def velocity_in_dash(take, **scene):
    hero = played(steered(take, behaviour="dash") | scene, 1.1).walkers["hero"]
    return hero.track.at(1.05).velocity(1.05)


@pytest.mark.parametrize("stick", [(0, -1), (0, 1), (1, 1), (-0.3, 0.4), (-1, 0)])
@pytest.mark.parametrize("is_held", [True, False])
def test_from_above_it_goes_any_way(stick, is_held):
    push = "{} {}".format(*stick)
    take = f"0 {push}; 1 {push} 2" if is_held else f"0 {push}; 0.5 0 0; 1 0 0 2"
    way = complex(*stick)
    assert velocity_in_dash(take) == approx(12 * way / abs(way), abs=0.2)


@pytest.mark.parametrize("take", ["1 -1 -1 2", "0.8 -1 0; 0.95 0 0; 1 0 0 2"])
def test_in_side_view_it_is_level_even_in_mid_turn(take):
    assert velocity_in_dash(take, **SIDE) == approx(-12)
