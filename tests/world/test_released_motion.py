"""A released scene moves as it did. The traces are those of commit 089a635, and are never made anew."""

import json
from pathlib import Path

import pytest
from pytest import approx

from sandbox.scene.save import to_toml
from tests.helpers import write

RELEASED = Path(__file__).parent / "released"
CASES = json.loads((RELEASED / "traces.json").read_text(encoding="utf-8"))


def cells(row):
    _, actor, *rest = row.rstrip(",").split(",")
    return [actor, *(cell if cell.replace("_", "").isalpha() else float(cell) for cell in rest)]


def pinned_cells(row):
    return [cell if isinstance(cell, str) else approx(cell, abs=1e-9, rel=0) for cell in cells(row)]


def check_trace(run, case, scene, script):
    write("scene.toml", to_toml(scene))
    status, out, err = run(
        f"trace scene.toml --fps {case['fps']} --seconds {case['seconds']} --script", script
    )
    assert (status, err) == (0, "")
    pinned = {round(float(row.partition(",")[0]), 6) for row in case["rows"]}
    rows = [row for row in out.splitlines()[1:] if round(float(row.partition(",")[0]), 6) in pinned]
    assert list(map(cells, rows)) == list(map(pinned_cells, case["rows"]))


@pytest.mark.parametrize("name", CASES)
def test_a_released_scene_moves_as_it_did(run, name):
    check_trace(run, CASES[name], CASES[name]["scene"], RELEASED / "script.py")
