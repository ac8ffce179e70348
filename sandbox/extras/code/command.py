"""The command that writes code for an engine."""

from typing import Annotated

from typer import Option

from sandbox.cli.options import FileOrStdout, Force, OnePreset, SceneName, ScriptFile, Sets, View, with_view
from sandbox.cli.output import say
from sandbox.cli.request import Request
from sandbox.extras.code.assembly import code_for
from sandbox.extras.code.destination import open_destination, save, scale_for
from sandbox.extras.code.exported_scene import ExportedScene
from sandbox.extras.code.languages import LANGUAGES
from sandbox.extras.code.numbers import as_numbers, measure
from sandbox.files.errors import BadInput, unknown, within
from sandbox.files.outputs import Output
from sandbox.lanes.slices import finish
from sandbox.lanes.specs import LaneSpec
from sandbox.scene.overrides import Data
from sandbox.scene.presets import describe_preset

NUMBERS = "numbers"
Plane = Annotated[
    str | None, Option(metavar="xy|xz", help="Unity's axes. By default xz for a tilted scene, and else xy.")
]


def check_plane(plane: str | None, target: str | None) -> None:
    if plane is not None and (target != "unity" or plane not in ("xy", "xz")):
        raise BadInput("--plane is xy or xz, and goes with --for unity")


def code(
    scene: SceneName,
    target: Annotated[
        str, Option("--for", metavar="ENGINE", help="unity, godot, js or python; or numbers, for any engine.")
    ],
    actor: Annotated[str | None, Option(metavar="NAME", help="Export only this actor.")] = None,
    pixels_per_metre: Annotated[
        float | None,
        Option(
            metavar="N",
            help="Your game's units to a metre. By default the scene's own, or 1, or 32 for Godot.",
        ),
    ] = None,
    pixels_per_unit: Annotated[
        float | None,
        Option(metavar="N", help="For a scene in pixels: your sprites' Pixels Per Unit in Unity."),
    ] = None,
    plane: Plane = None,
    lane: Annotated[int | None, Option(metavar="N", help="Use the settings of the scene's Nth lane.")] = None,
    tunings_only: Annotated[
        bool,
        Option("--tunings-only", help="Leave out the motion. In an existing file, replace only the tunings."),
    ] = False,
    coroutines: Annotated[
        bool,
        Option("--coroutines", help="For Python: add the scheduler, the awaitables and a walker's verbs."),
    ] = False,
    output: FileOrStdout = None,
    force: Force = False,
    preset: OnePreset = None,
    sets: Sets = None,
    view: View = None,
    script: ScriptFile = None,
) -> None:
    """Write the motion and each actor's tuning as one file of code.

    \b
    Examples:
      sandbox code tour --for unity -o Motion.cs
      sandbox code camera --for godot --actor camera -o motion.gd
    """
    if target not in (*LANGUAGES, NUMBERS):
        raise BadInput(f"--for: {unknown('engine', target, [*LANGUAGES, NUMBERS])}")
    scaled = pixels_per_metre not in (None, 1) or pixels_per_unit is not None
    if target == NUMBERS and (tunings_only or scaled or actor is not None):
        raise BadInput(
            "--actor, --pixels-per-metre, --pixels-per-unit and --tunings-only go with code, not with numbers"
        )
    check_plane(plane, target)
    if coroutines and target != "python":
        raise BadInput("--coroutines goes with --for python. In another engine, use its own coroutines")
    request = Request(with_view(sets, view), script_file=script, presets=preset)
    source = request.open(scene)
    request.refuse_several_presets(source)
    existing = None
    if output:
        tunings_for = None
        if tunings_only:
            tunings_for = LANGUAGES[target]
        existing = open_destination(Output(output, force), request.files_read(source), source, tunings_for)

    spec = LaneSpec(source.scene, source.scene.fps, script=request.script)
    lane_table: Data = {}
    if lane is not None:
        lanes = request.lanes(source)
        if not 1 <= lane <= len(lanes):
            raise BadInput(f"--lane: {source.name} has no lane {lane}; its last is {len(lanes)}")
        spec = lanes[lane - 1]
        lane_table = request.lane_tables(source)[lane - 1]
    holds = describe_preset(source.data, lane_table, *request.preset_names(source))
    if target == NUMBERS:
        text = as_numbers(spec, finish(measure(spec, spec.scene.focus)), holds)
    else:
        other_lanes = not lane and any(each.set or each.preset for each in source.scene.lane)
        with within("--actor"):
            exported = ExportedScene(
                spec, source, sets or (), other_lanes, actor, plane, coroutines, preset or (), holds
            )
        scale = scale_for(exported, existing, pixels_per_metre, pixels_per_unit)
        with within(existing.path if existing else source.name):
            text, notes, *_ = code_for(exported, LANGUAGES[target], scale, tunings_only, existing)
        for note in notes:
            say(f"Note: {note}")
    if output:
        save(text, Output(output, force), existing)
    else:
        print(text, end="")


def write_or_print(text: str, file: Output | None) -> None:
    if file:
        save(text, file)
    else:
        print(text, end="")
