"""The copies of a scene share its steps and presets as they were checked, until those are edited."""

import pytest

from sandbox.files.errors import BadInput
from sandbox.scene.load import Source

DATA = {
    "walker": {"hero": {"route": [[0, 0], [5, 0]]}},
    "preset": {"slow": {"walker": {"hero": {"accel": 2}}}},
    "step": [{"caption": "One", "until": 1, "set": {"walker.hero.top_speed": 2}}],
}


def test_a_copy_does_not_check_them_again():
    source = Source(DATA).checked()
    assert source.steps[0].scene.step[0] is source.scene.step[0]
    assert source.with_preset("slow").scene.preset["slow"] is source.scene.preset["slow"]


def test_an_edit_of_them_is_checked():
    source = Source(DATA).checked()
    assert source.changed({"step.1.caption": "Two"}).scene.step[0].caption == "Two"
    with pytest.raises(BadInput, match="accel"):
        source.changed({"preset.slow.walker.hero.accel": -1}).checked()


def test_a_new_unit_scales_a_presets_defaults():
    source = Source(DATA).checked()
    in_pixels = source.changed({"pixels_per_metre": 10})
    in_metres = source.scene.preset["slow"].walker["hero"].top_speed
    assert in_pixels.scene.preset["slow"].walker["hero"].top_speed == 10 * in_metres
