"""Released scenes, users' models and the library move as they did.

The pinned values are never made anew, but for the feet, which are redrawn when the gait is changed on purpose.
Those in traces.json come from commit 089a635, and the other files name their commit.
"""

import inspect
import json
import re
from pathlib import Path

import pytest
from pytest import approx

from sandbox.models import lerps, springs, walkers
from sandbox.models.bundled import MODELS
from sandbox.scene.save import to_toml
from tests.helpers import write
from tests.world.released import games

RELEASED = Path(__file__).parent / "released"
SCRIPTS = {"5d4e530": "models.py", "46552d1": "players.py"}
"""The user's script that goes with each commit's traces."""


def pinned(name):
    return json.loads((RELEASED / name).read_text(encoding="utf-8"))


CASES = pinned("traces.json")
LATER_CASES = {commit: pinned(f"traces-{commit}.json") for commit in SCRIPTS}
GAMES = pinned("games-5d4e530.json") | pinned("games-46552d1.json")

FEET = 7
"""The first column of the feet, which are pinned to fewer decimals."""


def cells(row):
    _, actor, *rest = row.rstrip(",").split(",")
    return [actor, *(cell if cell.replace("_", "").isalpha() else float(cell) for cell in rest)]


def pinned_cells(row):
    return [
        cell if isinstance(cell, str) else approx(cell, abs=1e-9 if column < FEET else 1e-7, rel=0)
        for column, cell in enumerate(cells(row))
    ]


def check_trace(run, case, scene, script):
    write("scene.toml", to_toml(scene))
    options = ("--script", script) if script else ()
    status, out, err = run(f"trace scene.toml --fps {case['fps']} --seconds {case['seconds']}", *options)
    assert (status, err) == (0, "")
    times = {round(float(row.partition(",")[0]), 6) for row in case["rows"]}
    rows = [row for row in out.splitlines()[1:] if round(float(row.partition(",")[0]), 6) in times]
    assert list(map(cells, rows)) == list(map(pinned_cells, case["rows"]))


@pytest.mark.parametrize("name", CASES)
def test_a_released_scene_moves_as_it_did(run, name):
    check_trace(run, CASES[name], CASES[name]["scene"], RELEASED / "script.py")


@pytest.mark.parametrize("name", [name for name in CASES if " at " in name or "script" in name])
def test_a_verbatim_copy_of_a_model_under_another_name_moves_the_same(run, name):
    source = "\n".join(map(inspect.getsource, (walkers, springs, lerps)))
    copies = re.sub(rf"def ({'|'.join(MODELS)})\(", r"def my_\1(", source)
    scene = json.loads(json.dumps(CASES[name]["scene"]))
    for kind, default in (("walker", "planned"), ("pet", "spring")):
        for actor in scene[kind].values():
            actor["model"] = f"my_{actor.get('model', default)}"
    check_trace(run, CASES[name], scene, write("copies.py", copies + (RELEASED / "script.py").read_text()))


@pytest.mark.parametrize(
    ("commit", "name", "fps"),
    [
        (commit, name, fps)
        for commit, cases in LATER_CASES.items()
        for name in cases
        for fps in cases[name]["rows"]
    ],
)
def test_bundled_scenes_and_a_users_models_move_as_they_did(run, commit, name, fps):
    case = LATER_CASES[commit][name]
    script = RELEASED / SCRIPTS[commit] if case["script"] else None
    check_trace(run, case | {"fps": fps, "rows": case["rows"][fps]}, case["scene"], script)


@pytest.mark.parametrize("name", GAMES)
def test_the_library_moves_as_it_did(name):
    assert games.play(*name.split(", ")) == [approx(row, abs=1e-9, rel=0) for row in GAMES[name]]
