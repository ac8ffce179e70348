"""The `fit` command, which finds the exact follower that moves most like the user's."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import oslex
from typer import Argument, Option

from sandbox.cli.importing import Columns, Units, YUp, save_scene, table_options
from sandbox.cli.options import RATE_HELP, Force, Request, ScriptFile, Seconds, Seed, Sets, check_time
from sandbox.cli.output import plain, print_table, say
from sandbox.files.errors import BadInput, unknown, within
from sandbox.files.outputs import Output

if TYPE_CHECKING:
    from sandbox.lanes.fit.verdict import Verdict
    from sandbox.readers.tables.quantities import ReadOptions
    from sandbox.scene.load import Source


def fit(
    file: Annotated[
        str, Argument(metavar="SCENE|LOG", help="A scene, or a table of t, target_x, target_y, x, y.")
    ],
    actor: Annotated[
        str | None, Option(metavar="NAME", help="The follower in a scene or a trace. By default, its first.")
    ] = None,
    fps: Annotated[
        list[str] | None,
        Option("--fps", metavar="RATE", help=f"The rate that it feels right at: {RATE_HELP}."),
    ] = None,
    to: Annotated[str | None, Option(metavar="spring|damped", help="Try only this model.")] = None,
    scale: Annotated[float | None, Option(metavar="M", help="Metres to a log's unit. By default 1.")] = None,
    columns: Columns = None,
    unit: Units = None,
    y_up: YUp = False,
    as_json: Annotated[bool, Option("--json", help="Print JSON, with errors in metres.")] = False,
    output: Annotated[
        Path | None,
        Option("-o", "--output", metavar="SCENE.toml", help="Write a scene with your follower and its fit."),
    ] = None,
    force: Force = False,
    sets: Sets = None,
    seconds: Seconds = None,
    script: ScriptFile = None,
    seed: Seed = 0,
) -> None:
    """Find the exact follower that moves most like yours.

    \b
    Examples:
      sandbox fit tour --script mine.py --set pet.dragon.model=rubber --fps 60
      sandbox fit camera.csv --scale 0.01 -o fitted.toml
    """
    from sandbox.lanes.readings import length_text
    from sandbox.scene.importing import TABLE_SUFFIXES

    check_time("--seconds", seconds)
    request = Request(sets, fps, None, script, seed)
    if Path(file).suffix.lower() in TABLE_SUFFIXES:
        if fps or sets or script or seconds is not None:
            raise BadInput("--fps, --set, --script and --seconds go with a scene, not with a log")
        if output:
            Output(output, force).check([Path(file)])
        title, verdict, scene = _fit_log(Path(file), actor, table_options(scale, y_up, columns, unit), to)
    else:
        if scale is not None or y_up or columns or unit:
            raise BadInput("--scale, --unit, --columns and --y-up go with a log, not with a scene")
        source = request.open(file, runs_lanes=False)
        if output:
            Output(output, force).check(request.files_read(source))
        title, verdict, scene = _fit_actor(request, source, actor, seconds, to)

    if as_json:
        print(json.dumps([each._asdict() for each in verdict.fits], indent=2))
    else:
        rows = [
            (each.model, each.text, length_text(each.rms), length_text(each.worst)) for each in verdict.fits
        ]
        print_table(("Model", "Settings", "RMS error", "Worst"), rows, title)
    for note in verdict.notes:
        say(note) if as_json else print(plain(note))
    if output:
        save_scene(scene, Output(output, force))
        opening = oslex.join([str(output), *(["--script", str(script)] if script else [])])
        say(f"Wrote {output}. Open it with: sandbox play {opening}")
        say(f"Export it with: sandbox code {opening}{' --lane 2' if scene.scene.lane else ''} --for unity")
    elif not as_json:
        say("To see it beside yours and export it as code, add: -o fitted.toml")


def _fit_log(
    path: Path, actor: str | None, options: ReadOptions, to: str | None
) -> tuple[str, Verdict, Source]:
    from sandbox.lanes.fit import samples, scenes
    from sandbox.lanes.fit.verdict import judge
    from sandbox.readers.logs import read_log
    from sandbox.scene.load import Source

    log = read_log(path, options, actor)
    say(log.summary)
    rows = samples.of_log(log.times, log.target, log.follower)
    with within(path):
        verdict = judge(rows, to)
    scene = Source(scenes.of_log(path.stem, rows, verdict.fits[0]), path.with_suffix(".toml"))
    return f"Exact followers like the one in {path.name}", verdict, scene


def _fit_actor(
    request: Request, source: Source, actor: str | None, seconds: float | None, to: str | None
) -> tuple[str, Verdict, Source]:
    from dataclasses import replace

    from sandbox.lanes.fit import samples, scenes
    from sandbox.lanes.fit.verdict import judge
    from sandbox.lanes.length import length_in_slices
    from sandbox.lanes.playback import finish
    from sandbox.lanes.specs import LaneSpec

    scene = source.scene
    if not scene.followers:
        raise BadInput(f"{source.name} has no pet or camera to fit")
    name = next(iter(scene.followers)) if actor is None else actor
    if name not in scene.followers:
        raise unknown("pet or camera", name, scene.followers)
    rate, *more = request.rates() or [scene.fps]
    if more:
        raise BadInput("--fps: a fit is made at one frame rate, the one that it feels right at")
    spec, follower = LaneSpec(scene, rate, seed=request.seed, script=request.script), scene.followers[name]
    length = finish(length_in_slices(spec, samples.LONGEST_RUN)) if seconds is None else seconds
    with within(name):
        verdict = judge(finish(samples.of_run(spec, name, length)), to, follower.threshold)
    lanes = [
        {"fps": rate.value, "label": follower.model},
        scenes.fitted_lane(scene.key_of(name), verdict.fits[0], rate),
    ]
    data = {key: value for key, value in source.data.items() if key != "step"} | {
        "lane": lanes,
        "focus": name,
    }
    return (
        f"Exact followers like {name}'s {follower.model} at {rate.label}",
        verdict,
        replace(source, data=data),
    )
