"""The `fit` command, which finds the exact follower or player that moves most like the user's."""

from __future__ import annotations

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import oslex
from typer import Argument, Option

from sandbox.cli.options import RATE_HELP, Force, OnePreset, ScriptFile, Seconds, Seed, View, with_view
from sandbox.cli.output import plain, print_table, say
from sandbox.cli.ranges import check_time
from sandbox.cli.request import Request
from sandbox.extras.code.command import Plane, check_plane, write_or_print
from sandbox.extras.tables.options import Columns, YUp, save_scene, table_options
from sandbox.files.errors import BadInput, unknown
from sandbox.files.outputs import Output

if TYPE_CHECKING:
    from sandbox.extras.fit.tasks import Result
    from sandbox.extras.tables.quantities import ReadOptions


def fit(
    file: Annotated[
        str,
        Argument(
            metavar="SCENE|LOG",
            help="A scene, or a table of t, x, y and either target_x, target_y or stick_x, stick_y.",
        ),
    ],
    actor: Annotated[
        str | None,
        Option(metavar="NAME", help="The follower or player. By default, the first with a per-frame model."),
    ] = None,
    every_actor: Annotated[
        bool, Option("--all", help="Fit every per-frame actor. With --for, write one file for all of them.")
    ] = False,
    fps: Annotated[
        list[str] | None,
        Option("--fps", metavar="RATE", help=f"The rate that it feels right at: {RATE_HELP}."),
    ] = None,
    to: Annotated[
        str | None, Option(metavar="MODEL", help="Try only this one of spring, damped, player and friction.")
    ] = None,
    preset: OnePreset = None,
    sets: Annotated[
        list[str] | None,
        Option(
            "--set",
            metavar="KEY=VALUE",
            help="Fix a setting of the answer, as in max_speed=3, or change the scene. May be repeated.",
        ),
    ] = None,
    scale: Annotated[float | None, Option(metavar="M", help="Metres to a log's unit.")] = None,
    columns: Columns = None,
    unit: Annotated[
        list[str] | None,
        Option("--unit", metavar="UNIT", help="Of a log's lengths or times: px, m, cm, ms. May be repeated."),
    ] = None,
    y_up: YUp = False,
    as_json: Annotated[bool, Option("--json", help="Print JSON, with errors in the answer's unit.")] = False,
    engine: Annotated[
        str | None,
        Option("--for", metavar="ENGINE", help="Print the answer's code, for unity, godot, js or python."),
    ] = None,
    plane: Plane = None,
    output: Annotated[
        Path | None,
        Option(
            "-o",
            "--output",
            metavar="FILE",
            help="A .toml scene with yours beside the answer, or the code of --for.",
        ),
    ] = None,
    force: Force = False,
    seconds: Seconds = None,
    view: View = None,
    script: ScriptFile = None,
    seed: Seed = 0,
) -> None:
    """Find the exact follower or player that moves most like yours.

    \b
    Examples:
      sandbox fit tour --script mine.py --set pet.dragon.model=rubber --fps 60
      sandbox fit game.toml --script mine.py --all --for python -o motion.py
      sandbox fit camera.csv --unit px -o fitted.toml
      sandbox fit player.csv --unit px --for godot -o motion.gd
    """
    from sandbox.extras.code.languages import LANGUAGES
    from sandbox.extras.fit import tasks
    from sandbox.extras_table import TABLE_SUFFIXES

    check_time("--seconds", seconds)
    check_plane(plane, engine)
    if engine is not None and engine not in LANGUAGES:
        raise BadInput(f"--for: {unknown('engine', engine, LANGUAGES)}")
    if engine and as_json:
        raise BadInput("--for and --json both print to standard output; give one of them")
    if every_actor and (actor is not None or to is not None):
        raise BadInput("--actor and --to are for one actor, so they don't go with --all")
    request = Request(with_view(sets, view), fps, None, script, seed, preset)
    saved = None
    if output:
        saved = Output(output, force)

    if Path(file).suffix.lower() in TABLE_SUFFIXES:
        if fps or script or seconds is not None or every_actor:
            raise BadInput("--all, --fps, --script and --seconds go with a scene, not with a log")
        if preset:
            raise BadInput("--preset goes with a scene, not with a log")
        if view:
            raise BadInput("--view goes with a scene or a map, not with a log")
        if saved:
            saved.check([Path(file)])
        options = _log_options(scale, y_up, columns, unit or [])
        result = _fit_log(Path(file), actor, options, sets or [], to, needs_unit=bool(saved or engine))
    elif scale is not None or y_up or columns or unit:
        raise BadInput("--scale, --unit, --columns and --y-up go with a log, not with a scene")
    elif every_actor:
        result = tasks.of_all(tasks.SceneRequest(request, file, seconds, to, saved))
    else:
        result = tasks.of_actor(tasks.SceneRequest(request, file, seconds, to, saved), actor)

    exported = None
    if not every_actor:
        exported = result.actors[0].actor
    if as_json:
        _print_json(result, every_actor)
    if as_json or engine:
        _say_verdicts(result, every_actor, with_settings=not as_json)
    else:
        _print_tables(result)
    code_file = None
    if engine and saved and saved.path.suffix.lower() != ".toml":
        code_file = saved
    elif saved:
        _write_scene(result, exported, saved, script)
    if engine:
        _write_code(result, exported, request, engine, plane, code_file)
    elif not (saved or as_json):
        say(
            f"To see the answer beside yours, add -o fitted.toml. For its code, add --for {'|'.join(LANGUAGES)}."
        )


def _print_json(result: Result, names_actors: bool) -> None:
    rows = []
    for actor, _, verdict in result.actors:
        for each in verdict.fits:
            row = {key: getattr(each, key) for key in ("model", "settings", "rms", "worst", "good")}
            if names_actors:
                row = {"actor": actor} | row
            rows.append(row)
    print(json.dumps(rows, indent=2))


def _say_verdicts(result: Result, names_actors: bool, with_settings: bool) -> None:
    """Tell the verdicts on standard error, since standard output has data."""
    for actor, _, verdict in result.actors:
        text = verdict.advice
        if with_settings:
            text = verdict.text
        if names_actors:
            text = f"{actor}: {text}"
        say("\n".join([text, *verdict.notes]))


def _print_tables(result: Result) -> None:
    for number, (_, title, verdict) in enumerate(result.actors):
        rows = [
            (each.model, each.text, verdict.length(each.rms), verdict.length(each.worst), each.grade)
            for each in verdict.fits
        ]
        if number:
            print()
        print_table(("Model", "Settings", "RMS error", "Worst", "Fit"), rows, title)
        print(plain("\n".join(["", verdict.advice, *verdict.notes])))


def _write_scene(result: Result, actor: str | None, file: Output, script: Path | None) -> None:
    save_scene(result.scene, file)
    arguments = [str(file.path)]
    if script:
        arguments += ["--script", str(script)]
    say(f"Wrote {file.path}. Open it with: sandbox play {oslex.join(arguments)}")
    if not any(each.verdict.good for each in result.actors):
        return
    if result.scene.scene.lane:
        arguments += ["--lane", "2"]
    if actor is not None:
        arguments += ["--actor", actor]
    say(f"Export it with: sandbox code {oslex.join(arguments)} --for unity")


def _write_code(
    result: Result, actor: str | None, request: Request, engine: str, plane: str | None, file: Output | None
) -> None:
    """Write the code of one actor, or else of all."""
    from sandbox.extras.code.assembly import code_for
    from sandbox.extras.code.exported_scene import ExportedScene
    from sandbox.extras.code.languages import LANGUAGES
    from sandbox.lanes.specs import lane_specs

    source = result.scene
    if not source.scene.lane and actor in source.scene.pet:  # a game needn't start where its log did
        source = source.changed({f"pet.{actor}.start": None})
    spec = lane_specs(source, script=request.script)[-1]
    code = code_for(ExportedScene(spec, source, actor=actor, plane=plane), LANGUAGES[engine])
    for note in code.notes:
        say(f"Note: {note}")
    write_or_print(code.text, file)


def _log_options(scale: float | None, y_up: bool, columns: str | None, units: list[str]) -> ReadOptions:
    from sandbox.extras.tables.headings import unit_named
    from sandbox.extras.tables.units import LENGTH, PIXELS

    others = [each for each in units if unit_named(each) not in PIXELS]
    options = table_options(scale, y_up, columns, others)
    if others != units and LENGTH.keys() & options.units:
        raise BadInput("--unit: give one unit of length")
    return replace(options, pixels=others != units and not scale)


def _fit_log(
    path: Path, actor: str | None, options: ReadOptions, sets: list[str], to: str | None, needs_unit: bool
) -> Result:
    from sandbox.extras.fit import tasks
    from sandbox.extras.tables.logs import read_log

    log = read_log(path, options, actor)
    if needs_unit and not log.unit:
        raise BadInput(
            f"{path.name} doesn't name the unit of its positions, which -o and --for need; "
            "give --unit px, --unit m or --scale"
        )
    return tasks.of_log(path, log, sets, to)
