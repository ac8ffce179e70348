"""The commands that print numbers."""

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from sandbox.cli.options import (
    RATE_HELP,
    Rates,
    Request,
    SceneName,
    ScriptFile,
    Seconds,
    Seed,
    Sets,
    Versus,
    check_not_input,
    check_time,
)
from sandbox.cli.output import print_table
from sandbox.scene.errors import BadInput


def trace(
    scene: SceneName,
    fps: Annotated[
        list[str] | None, Option("--fps", metavar="RATE", help=f"The frame rate: {RATE_HELP}.")
    ] = None,
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="FILE", help="By default, standard output.")
    ] = None,
    sets: Sets = None,
    seconds: Seconds = None,
    script: ScriptFile = None,
    seed: Seed = 0,
) -> None:
    """Write every actor's position at every frame, as CSV.

    \b
    Example: sandbox trace tour --fps 30 --seconds 5 -o tour.csv
    """
    from sandbox.export.trace import write_trace
    from sandbox.scene.files import writing
    from sandbox.world.lane import LaneSpec
    from sandbox.world.length import natural_length

    check_time("--seconds", seconds)
    request = Request(sets, fps, None, script)
    source, loaded = request.open(scene)
    rate, *more = request.rates() or [source.scene.fps]
    if more:
        raise BadInput("--fps: a trace has one frame rate; for several, see `sandbox compare`")
    check_not_input(output, source.path, script, Path(str(rate.value).partition("#")[0]))
    if output and output.suffix.lower() in (".toml", ".py"):
        raise BadInput(f"{output}: a trace is CSV, and must not take the place of a scene or a script")
    spec = LaneSpec(source.scene, rate, seed=seed, script=loaded)
    length = natural_length(spec) if seconds is None else seconds
    if output is None:
        write_trace(spec, length, sys.stdout)
    else:
        with writing(output) as temporary, temporary.open("w", encoding="utf-8", newline="") as file:
            write_trace(spec, length, file)


def compare(
    scene: SceneName,
    fps: Rates = None,
    versus: Versus = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON, with drift in metres.")] = False,
    sets: Sets = None,
    seconds: Seconds = None,
    script: ScriptFile = None,
    seed: Seed = 0,
) -> None:
    """Measure how far each actor drifts at each frame rate.

    Drift is its greatest distance from itself in a run at 1,000 FPS. Without --fps, it uses the scene's
    lanes, or else 5,30,60,144,jitter.

    \b
    Example: sandbox compare tour --fps 10,60 --vs pet.dragon.model=spring,spring_per_frame
    """
    from sandbox.export.drift import DEFAULT_RATES, measure
    from sandbox.world.length import natural_length
    from sandbox.world.lineup import lane_specs
    from sandbox.world.readings import length_text

    check_time("--seconds", seconds)
    request = Request(sets, fps, versus, script)
    source, loaded = request.open(scene)
    specs = lane_specs(source, request.lane_tables(source, DEFAULT_RATES), seed, loaded)
    drifts = [
        row for spec in specs for row in measure(spec, natural_length(spec) if seconds is None else seconds)
    ]
    if as_json:
        print(json.dumps(drifts, indent=2, ensure_ascii=False))
    else:
        rows = [
            (row["lane"], row["fps"], row["actor"], row["model"], length_text(row["drift"])) for row in drifts
        ]
        title = f"{source.title}: each actor's greatest distance from itself in a run at 1,000 FPS"
        print_table(("Lane", "FPS", "Actor", "Model", "Drift"), rows, title, numeric="Drift")
