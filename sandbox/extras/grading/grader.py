"""Runs each submission in a process of its own, and judges the motion that it reports."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from pathlib import Path

import psutil
from pydantic import ValidationError

import sandbox
from sandbox.extras.grading import child
from sandbox.extras.grading.allowance import supervise
from sandbox.extras.grading.cases import Attempt, Exercise
from sandbox.extras.grading.child import REPORT_FILE, SCRIPT_FILE, MotionReport
from sandbox.extras.grading.submissions import read_submission
from sandbox.files.errors import BadInput
from sandbox.files.text import SCENE_LIMIT, read_text

_MOST_AT_ONCE = 4
_NO_MOTION = "It ended the program, or crashed Python, before its motion could be measured."
_FURTHEST = 1e9
"""No model gets this many metres away, and a judge's arithmetic could overflow beyond it."""


class Grader:
    def __init__(self, exercise: Exercise, time_limit: float) -> None:
        self._exercise = exercise
        self._time_limit = time_limit
        self._expected = [exercise.expected(case) for case in exercise.cases]

    def faults(self, paths: Iterable[Path]) -> Iterator[str | None]:
        """Yield why each submission fails, in order, or None for one that passes."""
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE)) as pool:
            for report in pool.map(self._report, paths):
                yield self.judge(report)  # on this thread, since a diagnosis may run scenes

    def judge(self, report: MotionReport) -> str | None:
        """Return what is wrong in the first case that fails, if one does, and its cause if that can be told."""
        if not report.loaded:
            return report.error or _NO_MOTION
        cases = self._exercise.cases
        attempts = list(takewhile(_is_measured, map(Attempt, cases, self._expected, report.runs)))
        for attempt in attempts:
            fault = self._exercise.judge(attempt.expected, attempt.positions)
            if fault:
                cause = self._exercise.diagnose(attempt, attempts)
                return f"{attempt.case.finding}: {fault}. {cause}".rstrip()
        if len(attempts) == len(cases):
            return None
        if len(attempts) < len(report.runs) or not report.error:
            return _NO_MOTION
        if not attempts:
            return f"It fails as it runs: {report.error}"
        return f"{cases[len(attempts)].finding}: {report.error}"

    def _report(self, path: Path) -> MotionReport:
        try:
            text = read_submission(path)
        except BadInput as error:
            return MotionReport(error=str(error))
        # Alone in a new folder, it can't import a classmate's answer, and the files that it writes are removed.
        with tempfile.TemporaryDirectory(prefix="sandbox-grade-", ignore_cleanup_errors=True) as folder:
            Path(folder, SCRIPT_FILE).write_text(text, encoding="utf-8")
            stopped = self._run_child(folder)
            try:
                content = read_text(Path(folder, REPORT_FILE), SCENE_LIMIT).content
                return MotionReport.model_validate_json(content)
            except (BadInput, ValidationError):
                return MotionReport(error=stopped or _NO_MOTION)

    def _run_child(self, folder: str) -> str | None:
        """Run the submission in that folder, and return why it had to be stopped, if it had to be."""
        # The child must find this copy of the package, which a relative PYTHONPATH would not lead it to.
        start = (
            f"import runpy, sys; sys.path.insert(0, {str(Path(sandbox.__file__).parent.parent)!a}); "
            f"import sandbox; del sys.path[0]; runpy.run_module({child.__name__!r}, run_name='__main__')"
        )
        process = psutil.Popen(
            [sys.executable, "-P", "-X", "utf8", "-c", start, self._exercise.name, str(self._time_limit)],
            cwd=folder,
            env=os.environ | {"SDL_VIDEODRIVER": "dummy", "MPLBACKEND": "agg"},  # it opens no windows
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        return supervise(process, self._time_limit)


def _is_measured(attempt: Attempt) -> bool:
    """Whether the report has a believable position for each frame of a case."""
    if len(attempt.positions) != len(attempt.expected.times):
        return False
    return all(abs(value) <= _FURTHEST for point in attempt.positions for value in point)
