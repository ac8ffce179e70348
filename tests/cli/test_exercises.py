import shlex
from pathlib import Path

import pytest

from tests.helpers import write

ANSWERS = {
    "follow": ("k = 0.042535", "k = 1 - 2.718281828 ** (-body.rate * dt)", "k = body.rate * dt"),
    "braking": (
        "body.top_speed)",
        "body.top_speed, (2 * body.brake * body.left) ** 0.5)",
        "body.top_speed, (body.brake * body.left) ** 0.5)",
    ),
}


@pytest.mark.parametrize("name", ANSWERS)
def test_one_line_passes_the_right_answer_and_fails_the_start_and_a_near_miss(run, name):
    told = run(f"new 'my task.toml' --exercise {name}").err
    grade, script = told.partition("Grade it:  sandbox ")[2], Path("my task.py")
    start, (old, *answers) = script.read_text(encoding="utf-8"), ANSWERS[name]
    assert (shlex.split(grade)[:2], grade in start) == (["compare", "my task.toml"], True)
    statuses = [(write(script, start.replace(old, each)), run(grade).status)[1] for each in (old, *answers)]
    assert statuses == [1, 0, 1]


def test_the_starting_lerp_is_right_at_60_fps_and_may_be_rescaled(run):
    grade = run("new task.toml --exercise follow").err.partition("Grade it:  sandbox ")[2]
    assert (run(f"{grade} --fps 60").status, "Failed: 2 of 6" in run(grade).err) == (0, True)
    write(
        "task.py", Path("task.py").read_text().replace("k = 0.042535", "k = 1 - (1 - 0.042535) ** (dt * 60)")
    )
    assert run(grade).status == 0


def test_an_existing_script_stops_both_files(run):
    write("task.py", "precious")
    assert "exists already" in run("new task.toml --exercise follow").err
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("task.py", "precious")]
