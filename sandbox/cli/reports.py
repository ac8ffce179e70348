"""The `trace` and `compare` commands, which run a scene and report numbers."""

import json
import math
import sys
from dataclasses import replace
from typing import Annotated

from typer import Exit, Option

from sandbox.checks import check_scene
from sandbox.cli.options import (
    RATE_HELP,
    FileOrStdout,
    Force,
    OnePreset,
    Presets,
    Rates,
    SceneName,
    ScriptFile,
    Seconds,
    Seed,
    Sets,
    Versus,
    View,
    with_view,
)
from sandbox.cli.output import plain, print_table, say
from sandbox.cli.ranges import check_range, check_time, note_if_cut
from sandbox.cli.request import Request, changed
from sandbox.files.errors import BadInput, within
from sandbox.files.outputs import Output
from sandbox.lanes.drift import DEFAULT_RATES, Drift, measure
from sandbox.lanes.length import natural_lengths
from sandbox.lanes.specs import LaneSpec
from sandbox.lanes.trace import write_trace
from sandbox.lanes.units import length_text, unit_text
from sandbox.models.bundled import MODELS
from sandbox.scene.load import Source
from sandbox.scene.overrides import parse_assignment
from sandbox.scene.presets import in_lane
from sandbox.scene.rates import parse_rate
from sandbox.scripts.script import catalogue_of


def trace(
    scene: SceneName,
    fps: Annotated[
        list[str] | None, Option("--fps", metavar="RATE", help=f"The frame rate: {RATE_HELP}.")
    ] = None,
    output: FileOrStdout = None,
    force: Force = False,
    preset: OnePreset = None,
    sets: Sets = None,
    view: View = None,
    seconds: Seconds = None,
    script: ScriptFile = None,
    seed: Seed = 0,
) -> None:
    """Write every actor's position at every frame, as CSV.

    \b
    Example: sandbox trace tour --fps 30 --seconds 5 -o tour.csv
    """
    check_time("--seconds", seconds)
    request = Request(with_view(sets, view), fps, None, script, presets=preset)
    source = request.open(scene, runs_lanes=False)
    rate, *more = request.rates() or [source.scene.fps]
    if more:
        raise BadInput("--fps: a trace has one frame rate; for several, see `sandbox compare`")
    if output:
        Output(output, force).check(request.files_read(source))
        if output.suffix.lower() in (".toml", ".py"):
            raise BadInput(f"{output}: a trace is CSV, and must not take the place of a scene or a script")
    spec = LaneSpec(source.scene, rate, seed=seed, script=request.script)
    [length] = _lengths_of([spec], seconds)
    note_if_cut(length, seconds, source.scene.seconds)
    if output is None:
        write_trace(spec, length, sys.stdout)
    else:
        with (
            Output(output, force).writing() as temporary,
            temporary.open("w", encoding="utf-8", newline="") as file,
        ):
            write_trace(spec, length, file)


def compare(
    scene: SceneName,
    fps: Rates = None,
    versus: Versus = None,
    presets: Presets = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON, with drift in the scene's unit.")] = False,
    reference: Annotated[
        str | None, Option(metavar="RATE", help="The frame rate that drift is measured from. By default 60.")
    ] = None,
    against: Annotated[
        list[str] | None,
        Option(metavar="KEY=VALUE", help="Measure from a run with this setting. May be repeated."),
    ] = None,
    tolerance: Annotated[
        float | None,
        Option(
            "--within",
            metavar="LENGTH",
            help="Pass or fail each lane, in the scene's unit; exit with 1 if any fails.",
        ),
    ] = None,
    sets: Sets = None,
    view: View = None,
    seconds: Seconds = None,
    script: ScriptFile = None,
    seed: Seed = 0,
) -> None:
    """Measure how far each actor drifts at each frame rate.

    Drift is its greatest distance from itself in a reference run at 60 FPS, unless --reference or the
    scene gives another rate. Without --fps, it uses the scene's lanes, or else 5,30,60,144,jitter.

    \b
    Examples:
      sandbox compare tour --fps 10,60 --vs pet.dragon.model=spring,spring_per_frame
      sandbox compare tour --set pet.dragon.model=lerp_fixed --reference 30 --within 0.01
    """
    check_time("--seconds", seconds)
    check_range("--within", tolerance, 0, math.inf)
    request = Request(with_view(sets, view), fps, versus, script, seed, presets)
    source = request.open(scene, default_rates=DEFAULT_RATES)
    if reference is not None:
        with within("--reference"):
            rate = parse_rate(reference)
            source = source.changed({"reference": rate.value})
        if rate.note:
            say(rate.note)
    specs = request.lanes(source, DEFAULT_RATES)
    if against:
        specs = _against(request, source, specs, against)
    lengths = _lengths_of(specs, seconds)
    note_if_cut(max(lengths), seconds, source.scene.seconds)
    drifts = list(measure(specs, lengths, tolerance))
    if tolerance is not None and all(row["pass"] for row in drifts):
        _refuse_untested(drifts)
    if as_json:
        print(json.dumps(drifts, indent=2, ensure_ascii=False))
    else:
        _report(_title(source, specs, against), drifts, tolerance, source.scene.pixels_per_metre)
    if _failures(drifts):
        raise Exit(1)


def _lengths_of(specs: list[LaneSpec], seconds: float | None) -> list[float]:
    """Return how long to run each lane: `seconds`, or else until it and the run that it is measured from have ended."""
    if seconds is not None:
        return [seconds] * len(specs)
    others = [replace(spec, scene=spec.against) for spec in specs if spec.against]
    lengths = natural_lengths(specs)
    if others:
        return list(map(max, lengths, natural_lengths(others)))
    return lengths


def _refuse_untested(drifts: list[Drift]) -> None:
    """Refuse to pass a per-frame model that ran only at the reference rate, where it can't drift."""
    tested = {(row["actor"], row["model"]) for row in drifts if not row.get("is_reference")}
    untested = [row["actor"] for row in drifts if (row["actor"], row["model"]) not in tested]
    if untested:
        raise BadInput(
            f"--within: {untested[0]} ran only at the reference rate, where it can't drift, so a pass would "
            "mean nothing; give other rates, as in --fps 30,144"
        )


def _against(request: Request, source: Source, specs: list[LaneSpec], settings: list[str]) -> list[LaneSpec]:
    """Return the lanes, each measured from a run of its own scene with those settings."""
    with within("--against"):
        keys = [key for key, _ in map(parse_assignment, settings)]
        repeated = [key for key in keys if keys.count(key) > 1]
        if repeated:
            raise BadInput(f"{repeated[0]} is given twice; run the command once for each value")
    lanes = [in_lane(source.data, table) for table in request.lane_tables(source, DEFAULT_RATES)]
    others = [changed(replace(source, data=lane), "--against", settings).scene for lane in lanes]
    check_scene(source, request.script, [*others, *(spec.scene for spec in specs)])
    if others[0].actors.keys() != specs[0].scene.actors.keys():
        raise BadInput("--against must leave the same actors in the scene")
    catalogue = catalogue_of(request.script)
    for name, actor in others[0].actors.items():
        is_replaced = MODELS.get(actor.model) not in (None, catalogue.model_of(others[0], name))
        if is_replaced and actor.model != specs[0].scene.actor(name).model:
            say(
                f"Warning: --against uses the script's own {actor.model}, not the bundled model of that name."
            )
    return [replace(spec, against=other) for spec, other in zip(specs, others, strict=True)]


def _failures(drifts: list[Drift]) -> list[Drift]:
    return [row for row in drifts if not row.get("pass", True)]


def _title(source: Source, specs: list[LaneSpec], against: list[str] | None) -> str:
    rates = dict.fromkeys(spec.scene.reference.label for spec in specs)
    run = " or ".join(rates)
    if against:
        run += f" with {', '.join(against)}"
    return f"{source.title}: each actor's greatest distance from where it is in the reference run at {run}"


def _report(title: str, drifts: list[Drift], tolerance: float | None, pixels_per_metre: float | None) -> None:
    """Print the table of drifts, its notes, and the verdict if there is a tolerance."""
    headings = ["Lane", "FPS", "Actor", "Model", "Drift"]
    allowed = ""
    if tolerance is not None:
        allowed = f"{tolerance:g} {unit_text('m', pixels_per_metre)}"
        headings.append(f"Within {allowed}")
    rows = [_cells(row, pixels_per_metre) for row in drifts]
    print_table(headings, rows, title, numeric="Drift")

    notes = dict.fromkeys(row.get("blew_up") or row.get("note") for row in drifts)
    for note in notes:
        if note:
            print(plain(note))

    if tolerance is None:
        return
    failed = len(_failures(drifts))
    if failed:
        say(f"Failed: {failed} of {len(drifts)} are further off than {allowed}, blew up or never moved.")
    else:
        say("Passed.")


def _cells(row: Drift, pixels_per_metre: float | None) -> list[object]:
    if row.get("is_reference"):
        drift = "reference"
    elif row["drift"] is None:
        drift = "blew up"
    else:
        drift = length_text(row["drift"], pixels_per_metre)
    cells: list[object] = [row["lane"], row["fps"], row["actor"], row["model"], drift]
    if "pass" in row:
        cells.append("pass" if row["pass"] else "fail")
    return cells
