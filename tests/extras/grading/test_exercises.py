import random
import shlex
from functools import cache
from pathlib import Path

import pytest

from sandbox.extras.grading.cases import Attempt
from sandbox.extras.grading.child import run_cases
from sandbox.extras.grading.exercises import EXERCISES
from sandbox.extras.grading.grader import Grader
from tests.extras.grading.homework import NO_CAUSE, RIGHT, WRONG, start_of
from tests.helpers import write


@cache
def grader(name):
    return Grader(EXERCISES[name], time_limit=30)


def fault_of(name, text):
    """Grade in this process, which is quick. test_grading.py has the child processes."""
    return grader(name).judge(run_cases(EXERCISES[name], text))


@pytest.mark.parametrize("name", EXERCISES)
def test_an_exercise_starts_as_a_scene_that_runs_and_a_script_that_fails(run, name):
    told = run(f"new 'my task.toml' --exercise {name}").err
    grade, start = told.partition("Grade it:  sandbox ")[2], Path("my task.py").read_text(encoding="utf-8")
    assert (shlex.split(grade), grade in start) == (["grade", name, "my task.py"], True)
    assert run("trace 'my task.toml' --script 'my task.py' --fps 10").status == 0
    assert fault_of(name, start).startswith(("It is wrong", "It is right at 60 FPS but not"))


@pytest.mark.parametrize("name", EXERCISES)
def test_the_task_names_all_that_may_be_used(name):
    task = start_of(name).partition("From `sandbox` it may use only")[2].partition("members")[0]
    assert [each for each in EXERCISES[name].allowed if each not in task] == []


@pytest.mark.parametrize(("name", "form"), [(name, form) for name in RIGHT for form in RIGHT[name]])
def test_a_right_answer_passes_in_each_usual_form(name, form):
    assert fault_of(name, RIGHT[name][form]) is None


@pytest.mark.parametrize(("name", "mistake"), [(name, each) for name in WRONG for each in WRONG[name]])
def test_a_wrong_answer_is_told_its_mistake(name, mistake):
    text, words = WRONG[name][mistake]
    fault = fault_of(name, text) or "it passes"
    if words is NO_CAUSE:
        assert fault.startswith("It is") and ". " not in fault
    else:
        assert words in fault


@pytest.mark.parametrize("name", ["follow", "braking", "jump"])
def test_no_motion_is_too_odd_to_diagnose(name):
    """One odd answer must not end the grading of a class."""
    chance = random.Random(0)
    exercise = EXERCISES[name]
    expected = [exercise.expected(case) for case in exercise.cases]

    def odd_motion(run):
        moves_for = chance.choice([0, 1, 2, 3, 10, 10_000])
        size = chance.choice([1e-9, 0.01, 1, 1e6])
        x, y = run.positions[0]
        path = [(x, y)]
        for frame in range(1, len(run.times)):
            if frame <= moves_for:
                x += chance.choice([0, size, size])
                y -= chance.choice([0, size, size, -size])
            path.append((x, y))
        return path

    for _ in range(20):
        attempts = [
            Attempt(case, run, odd_motion(run)) for case, run in zip(exercise.cases, expected, strict=True)
        ]
        for attempt in attempts:
            assert exercise.diagnose(attempt, attempts)[-1:] in ("", ".", "?")


def test_the_second_noises_come_when_their_findings_say():
    guard, doing = EXERCISES["guard"], []
    for case in guard.cases[4:8]:
        expected = guard.expected(case)
        doing.append(expected.doing[round(case.noises[1][0] * 60) - 1][:15])
    assert doing == ["on patrol", "walking to the ", "waiting for 1 s", "waiting for 2 s"]


def test_an_existing_script_stops_both_files(run):
    write("task.py", "precious")
    assert "exists already" in run("new task.toml --exercise follow").err
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("task.py", "precious")]
