"""The process that runs one submission. It only reports motion, since the student's code could alter a verdict."""

import sys
import time
from pathlib import Path

from pydantic import BaseModel, FiniteFloat

from sandbox.extras.grading.cases import Exercise
from sandbox.extras.grading.exercises import EXERCISES
from sandbox.extras.grading.rules import check_rules
from sandbox.files.errors import BadInput
from sandbox.scripts import watchdog
from sandbox.scripts.script import Script

SCRIPT_FILE = "submission.py"
REPORT_FILE = "motion.json"
"""The files in the child's working folder."""


class MotionReport(BaseModel):
    runs: list[list[tuple[FiniteFloat, FiniteFloat]]] = []
    """The actor's position in each frame of each case, up to the case that failed to run."""
    error: str = ""
    loaded: bool = False


def run_cases(exercise: Exercise, text: str) -> MotionReport:
    report = MotionReport()
    try:
        check_rules(text, exercise.allowed)
        script = Script(Path(SCRIPT_FILE), text, replaces_bundled=False)
        _check_mine(exercise, script)
        report.loaded = True
        for case in exercise.cases:
            report.runs.append(exercise.positions(case, script))
    except BadInput as error:
        message = str(error).replace(f"{SCRIPT_FILE}, ", "")[:400]
        hint = ". A submission is one file, and is run alone." * ("ModuleNotFoundError" in message)
        report.error = message.encode(errors="replace").decode() + hint
    return report


def _check_mine(exercise: Exercise, script: Script) -> None:
    models = [each["mine"] for each in script.catalogue.models.values() if "mine" in each]
    function = models[0].function if models else script.catalogue.behaviours.get("mine")
    if not function:
        raise BadInput("It has no function named `mine`. Keep the name that the exercise gave it.")
    if (models[0].input if models else None) is not exercise.input:
        decorator = f"@{exercise.allowed[0]}" if exercise.input else "no decorator"
        raise BadInput(
            f"In the exercise {exercise.name}, `mine` needs {decorator} on the line above its def."
        )
    if function.__code__.co_filename != SCRIPT_FILE or (models and models[0].exact):
        raise BadInput("`mine` is one of the package's own models. Write the answer yourself.")


if __name__ == "__main__":
    # Neither a slow import nor a busy machine may be taken for a loop without a yield.
    watchdog.CLOCK = time.process_time
    watchdog.PATIENCE = max(watchdog.PATIENCE, float(sys.argv[2]) / 5)
    destination = Path(REPORT_FILE).absolute()  # the script may change the working folder
    found = run_cases(EXERCISES[sys.argv[1]], Path(SCRIPT_FILE).read_text(encoding="utf-8"))
    destination.write_text(found.model_dump_json(), encoding="utf-8")
