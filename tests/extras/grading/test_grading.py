import csv
import io
import math
import os
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from sandbox.extras.grading import allowance
from sandbox.extras.grading.child import MotionReport
from sandbox.extras.grading.exercises import EXERCISES
from sandbox.extras.grading.grader import Grader
from sandbox.extras.grading.submissions import find_submissions, read_submission
from tests.extras.grading.homework import RIGHT, WRONG, K, lerp

GOOD = lerp(K)


def hand_in(name, text, encoding="utf-8"):
    path = Path("class", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def test_a_class_is_graded_with_a_row_for_each_file(run):
    mistakes = ("a hard-coded rate", "a hard-coded path", "x only", "a clamped dt", "its own reference")
    submissions = {f"{each}.py": WRONG["follow"][each] for each in (*mistakes, "hands over")} | {
        "ada.py": (GOOD, ""),
        "Zoë Ng_41_assignsubmission_file_/Task (1).PY": (
            lerp(K, "print('x' * 10**6); open('litter', 'w')"),
            "",
        ),
        "copies.py": ("from ada import mine", "A submission is one file"),
        "exits.py": ("import os\nprint('pass', flush=True)\nos._exit(0)", "It ended the program"),
        "forges.py": (
            "import os, pathlib\npathlib.Path('motion.json').write_text('{\"loaded\": true}')\nos._exit(0)",
            "It ended the program",
        ),
        "patches.py": (lerp("0.5", top="math.dist = lambda *_: 0"), "wrong at 60 FPS"),
        "raises.py": (lerp("1 / 0"), "line 9: ZeroDivisionError"),
        "shouts.py": ("while True:\n    print('pass' * 1000)", "without a yield"),
        "=1+1;@x.py": ("def mine(:", "line 1: SyntaxError"),
        "late/work.zip": ("", "no .py file"),
        "zed.zip": ("", "not a .py file"),
    }
    for name, (text, _) in submissions.items():
        hand_in(name, text)
    before = sorted(Path("class").rglob("*"))

    outcome = run("grade follow class -o marks.csv --time-limit 15")

    assert outcome == (1, "", "2 of 17 passed. Wrote marks.csv.\n")
    rows = list(csv.DictReader(io.StringIO(Path("marks.csv").read_text(encoding="utf-8-sig"))))
    shown = {"=1+1;@x.py": "'=1+1;'@x.py", "late/work.zip": "late/"}
    wanted = {shown.get(name, name): words for name, (_, words) in submissions.items()}
    assert sorted(row["name"] for row in rows) == sorted(wanted)
    for row in rows:
        words = wanted[row["name"]]
        assert (row["pass"], words in row["reason"]) == ("false" if words else "true", True), row
    assert (sorted(Path("class").rglob("*")), Path("litter").exists()) == (before, False)


def test_one_file_exits_with_0_or_1(run):
    hand_in("good.py", RIGHT["braking"]["a speed limit"])
    hand_in("bad.py", WRONG["braking"]["a dead stop from 1.5 m/s"][0])
    good, bad = run("grade braking class/good.py"), run("grade braking class/bad.py")
    assert (good.status, good.out.endswith("good.py passes.\n")) == (0, True)
    assert (bad.status, "bad.py fails." in bad.out, "he stops from 1.50 m/s" in bad.out) == (1, True, True)


def test_a_hang_is_stopped_at_the_time_limit(run, with_time_limit):
    hand_in("sleeps.py", "import time\ntime.sleep(600)")
    assert run("grade jump class --time-limit 1")[:2] == (
        1,
        'name,pass,reason\nsleeps.py,false,"It did not finish in 1 s. Does it sleep, or loop without a yield?"\n',
    )


class SlowChild:
    """Stands for a process that ends after a minute, and gets `share` of a processor. It has its own clock."""

    def __init__(self, share):
        self.share = share
        self.now = 0

    def wait(self, seconds=math.inf):
        self.now += seconds
        if self.now < 60:
            raise psutil.TimeoutExpired(seconds)

    def usage(self):
        return self.share * self.now, 0


@pytest.mark.parametrize(("share", "stopped"), [(0.05, False), (1, True), (0, True)])
def test_a_submission_is_charged_for_work_and_sleep_but_not_for_waiting_its_turn(monkeypatch, share, stopped):
    child = SlowChild(share)
    monkeypatch.setattr(allowance, "time", SimpleNamespace(monotonic=lambda: child.now))
    monkeypatch.setattr(allowance, "_usage", SlowChild.usage)
    monkeypatch.setattr(allowance, "_family", lambda _: [])
    assert bool(allowance.supervise(child, 4)) == stopped


def test_a_submission_is_stopped_at_the_memory_limit(run, monkeypatch):
    monkeypatch.setattr("sandbox.extras.grading.allowance.MEMORY_LIMIT", 200 * 2**20)
    hand_in("hoards.py", "import time\nkept = b'x' * 250 * 2**20\ntime.sleep(600)")
    assert "It used over 200 MB of memory" in run("grade follow class").out


def test_a_report_with_missing_frames_or_absurd_numbers_fails():
    braking = EXERCISES["braking"]
    grader, runs = Grader(braking, 1), [braking.expected(case).positions for case in braking.cases]
    forged = (runs[:-1], [each[:-1] for each in runs], [[(1e300, 0), *each[1:]] for each in runs])
    assert grader.judge(MotionReport(runs=runs, loaded=True)) is None
    assert all(grader.judge(MotionReport(runs=each, loaded=True)) for each in forged)


def test_only_the_students_work_is_found():
    litter = ("__MACOSX/b/._a.py", "b/._a.py", "b/env/pyvenv.cfg", "b/env/lib/x.py", "b/a.toml", "marks.csv")
    for name in ("b/deep/er/a.py", "A.Py", "c.py.txt", "d.py/a.py", *litter):
        hand_in(name, "")
    found = [path.as_posix() for path in find_submissions(Path("class"))]
    assert found == ["class/A.Py", "class/b/deep/er/a.py", "class/c.py.txt", "class/d.py/a.py"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("größe = 1  # v²\n", "utf-8-sig"),
        ("größe = 1  # v²\n", "utf-16"),
        ("größe = 1  # v²\n", "cp1252"),
        ("# coding: cp1251\nчас = 1\n", "cp1251"),
    ],
)
def test_a_submission_may_have_any_usual_encoding(text, encoding):
    assert read_submission(hand_in("a.py", text.replace("\n", "\r\n"), encoding)) == text


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("folow class", "did you mean 'follow'?"),
        ("follow nowhere", "no such file or folder"),
        ("follow empty", "there is no .py file"),
        ("follow class/a.toml", f"grade its script, class{os.sep}a.py"),
        ("follow class -o class/a.py --force", "a file that is being read"),
        ("follow class -o own.csv", "it exists already"),
        ("follow class -o nowhere/marks.csv", "its folder does not exist"),
        ("follow class --time-limit nan", "--time-limit must be"),
    ],
)
def test_bad_input_is_refused_before_anything_runs(run, monkeypatch, line, words):
    monkeypatch.delattr(Grader, "faults")
    hand_in("a.py", GOOD)
    hand_in("a.toml", "")
    Path("empty").mkdir()
    Path("own.csv").write_text("precious")
    outcome = run(f"grade {line}")
    assert (outcome.status, words in outcome.err) == (2, True), outcome.err
    assert (Path("own.csv").read_text(), Path("class/a.py").read_text()) == ("precious", GOOD)
