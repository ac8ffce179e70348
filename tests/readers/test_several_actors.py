"""The rows of several actors are never merged into one, and one actor's are never split."""

from pathlib import Path

import pytest

from sandbox.files.errors import BadInput
from sandbox.readers.logs import read_log
from tests.helpers import write
from tests.readers.test_importers import imported, routes

FRAMES = range(12)
LOGS = {
    "shared times": [(n, who, n / 10, 5 * who) for n in FRAMES for who in (1, 2)],
    "side by side": [(n, who, n, who / 10) for n in FRAMES for who in (1, 2)],
    "own times": [(n + who / 4, who, n / 10, 5 * who) for n in FRAMES for who in (1, 2)],
    "one after another": [(n, who, n / 10, 5 * who) for who in (1, 2) for n in FRAMES],
    "a short visit": [(n, who, n / 10, 5 * who) for n in FRAMES for who in (1, 2) if who == 1 or n in (4, 5)],
}
ONE_ACTOR = {
    "a state": [(n, "run" if n % 4 else "walk", n, 0) for n in FRAMES],
    "the foot that is down": [(n, "LR"[n % 2], n, 0) for n in FRAMES],
    "a frame number": [(n // 3, n, n, 0) for n in FRAMES],
    "a frame within the second": [(n // 4, n % 4, n, 0) for n in range(40)],
    "lives": [(n, 3 - n // 6, n % 6 / 10 + n // 6 * 50, 0) for n in FRAMES],
    "a tile on a patrol": [(n, abs(n % 8 - 4), abs(n % 8 - 4), 0) for n in range(40)],
    "respawns": [
        row
        for n in range(30)
        for row in [(n, "move", n % 10 or 10 * (n > 0), 0), *[(n, "respawn", 0, 0)] * (n in (10, 20))]
    ],
}


def log(rows, heading="participant_id"):
    lines = (f"{t},{who},{x},{y},{x},{y}\n" for t, who, x, y in rows)
    return f"t,{heading},x,y,target_x,target_y\n" + "".join(lines)


@pytest.mark.parametrize("rows", LOGS.values(), ids=LOGS)
@pytest.mark.parametrize("heading", ["participant_id", "Spieler"])
def test_any_column_may_name_the_actors(rows, heading):
    expected = {str(who): [[x, y] for _, each, x, y in rows if each == who] for who in (1, 2)}
    assert routes("log.csv", log(rows, heading)) == expected
    timed = routes("log.csv", log(rows, heading), timed=True)
    assert {who: timed[who][-1]["at"] for who in timed} == {who: expected[who][-1] for who in expected}
    with pytest.raises(BadInput, match=f"mixes the rows of '1', '2', by its column '{heading}'"):
        read_log(Path("log.csv"))


@pytest.mark.parametrize("time", ["", "oops"])
def test_a_bad_time_does_not_hide_the_actors(time):
    text = log(LOGS["shared times"]).replace("\n3,", f"\n{time},", 1)
    assert list(routes("log.csv", text)) == ["1", "2"]
    with pytest.raises(BadInput, match=r"line 8: .*number"):
        imported("log.csv", text, timed=True)


def test_a_log_of_frame_lengths_may_have_several_actors():
    text = "dt" + log((0.1, *rest) for _, *rest in LOGS["shared times"])[1:]
    assert [each[-1]["t"] for each in routes("log.csv", text, timed=True).values()] == [1.1, 1.1]


@pytest.mark.parametrize("rows", ONE_ACTOR.values(), ids=ONE_ACTOR)
def test_other_columns_name_no_actors(rows):
    assert list(routes("log.csv", log(rows, "extra"), timed=True)) == ["hero"]
    assert read_log(Path("log.csv")).positions[-1] == rows[-1][2]


def test_actors_that_no_column_names_are_refused_unless_the_user_insists():
    text = log((t, "same", x, y) for t, _, x, y in LOGS["shared times"])
    for timed in (False, True):
        with pytest.raises(BadInput, match=r"line 3: one time has several positions.*--columns route="):
            imported("log.csv", text, timed=timed)
    with pytest.raises(BadInput, match="line 3: one time has several positions"):
        read_log(write("log.csv", text))
    assert list(routes("log.csv", text, timed=True, columns={"route": ""})) == ["hero"]
