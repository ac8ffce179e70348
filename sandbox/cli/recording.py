"""The `record` command, which writes a GIF, an MP4 or a PNG."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from sandbox.cli.launching import require_pygame_ce
from sandbox.cli.options import (
    Force,
    Presets,
    Rates,
    SceneName,
    ScriptFile,
    Seconds,
    Seed,
    Sets,
    TextSize,
    Theme,
    Versus,
    View,
    with_view,
)
from sandbox.cli.output import progress_bar, say
from sandbox.cli.ranges import check_range, check_time, note_if_cut
from sandbox.cli.request import Request
from sandbox.files.errors import BadInput, within
from sandbox.files.outputs import Output


def record(
    scene: SceneName,
    output: Annotated[Path, Option("-o", "--output", metavar="FILE", help="A .gif, .mp4 or .png.")],
    fps: Rates = None,
    versus: Versus = None,
    presets: Presets = None,
    size: Annotated[str, Option(metavar="WxH", help="In pixels.")] = "960x540",
    start: Annotated[float | None, Option(metavar="T", help="The scene time to start at.")] = None,
    seconds: Seconds = None,
    at: Annotated[
        float | None, Option(metavar="T", help="The moment of a PNG. By default, a third of the way.")
    ] = None,
    speed: Annotated[float, Option(metavar="X", help="0.25 is slow motion, four times as long.")] = 1.0,
    overlay: Annotated[
        bool | None, Option("--overlay/--no-overlay", help="Overlay the lanes on one stage.")
    ] = None,
    plots: Annotated[bool | None, Option("--plots/--no-plots", help="Plots under the stage.")] = None,
    code: Annotated[bool, Option("--code", help="Show the lines that each lane's model runs.")] = False,
    theme: Theme = "dark",
    caption: Annotated[str, Option(metavar="TEXT", help="A line above the stage.")] = "",
    labels: Annotated[
        list[str] | None,
        Option("--label", metavar="TEXT", help="A lane's name. Repeat it for the next lane."),
    ] = None,
    step: Annotated[
        int | None, Option(metavar="N", help="One step of a lesson. A PNG shows its pause.")
    ] = None,
    text_size: TextSize = 1.0,
    pictures: Annotated[
        float | None,
        Option(metavar="N", help="The file's frames a second: by default 50 in a GIF, 60 in an MP4."),
    ] = None,
    force: Force = False,
    sets: Sets = None,
    view: View = None,
    script: ScriptFile = None,
    seed: Seed = 0,
) -> None:
    """Record a GIF, an MP4 or one PNG. It needs no display.

    \b
    Examples:
      sandbox record chase --fps 5,50 --vs pet.dragon.model=spring,lerp_dt -o chase.gif
      sandbox record tour --at 9.5 --theme light -o door.png
    """
    require_pygame_ce()
    from sandbox.lanes.specs import LaneSpec, lane_specs
    from sandbox.record import record as recorder
    from sandbox.record.looks import at_video_rate
    from sandbox.record.shooting import RecordingOptions, parse_size
    from sandbox.record.shots import ShotList, choose_shots, lesson_shots, step_shot
    from sandbox.scene.load import Source
    from sandbox.view.style import TEXT_SIZES, theme_named

    for option, value in (("--start", start), ("--seconds", seconds), ("--at", at)):
        check_time(option, value)
    check_range("--speed", speed, 0.01, 100)
    check_range("--text-size", text_size, *TEXT_SIZES)
    check_range("--pictures", pictures, 1, 240)
    theme_named(theme)
    kind = recorder.kind_of(output)
    still = kind == ".png"
    if at is not None and not still:
        raise BadInput("--at is the moment of a .png; for a GIF or an MP4, use --start")

    request = Request(with_view(sets, view), fps, versus, script, seed, presets)
    source = request.open(scene)
    Output(output, force, replaceable=tuple(recorder.FRAME_RATES)).check(request.files_read(source))

    rate = (pictures or recorder.FRAME_RATES[kind]) / speed

    def lanes_of(stepped: Source) -> list[LaneSpec]:
        specs = lane_specs(request.with_lanes(stepped), None, seed, request.script)
        if len(labels or ()) > len(specs) and not stepped.scene.step:
            raise BadInput(f"--label: there are more labels than lanes, of which there are {len(specs)}")
        return specs if still else at_video_rate(specs, rate)

    def shots(start: float | None, seconds: float | None) -> ShotList:
        if step is None:
            return choose_shots(source, lanes_of, start, seconds)
        steps = [each._replace(caption=caption or each.caption) for each in lesson_shots(source, lanes_of)]
        return step_shot(steps, step, start, seconds)

    if still:
        at = start if at is None else at
        if at is None:
            at = shots(0.0, seconds).seconds / 3 if step is None else shots(None, seconds).shots[0].end
        start = at
        seconds = 0.0
    shown: dict[str, Any] = {"text_size": text_size, "labels": tuple(labels or ())}
    shown |= {} if overlay is None else {"overlay": overlay}
    shown |= {"show": ("code",)} if code else {}
    if plots is False or (plots and source.scene.plots == []):
        shown["plots"] = ("speed",) if plots else ()
    with within("--size"):
        options = RecordingOptions(parse_size(size), speed, theme, caption, shown)
    film = recorder.film_for(output, shots(start, seconds), options, pictures)
    uneven = [] if still else recorder.juddering(film)
    if uneven:
        say(
            f"Note: {', '.join(uneven)} FPS will judder at the {film.rate / speed:g} frames that this file shows "
            "in a second of the scene. --fps 5, 10, 25 or 50 suits a GIF; 5, 10, 15, 30 or 60 an MP4."
        )
    with progress_bar(len(film)) as progress:
        recorder.record(film, output, progress)
    if film.compares_in_vain:
        say(
            "Note: the lanes all move alike. Check that the model uses the setting, and that the scene tests it."
        )
    for message in film.blow_ups:
        say(f"Note: {message}")
    note_if_cut(film.shot_list.seconds, seconds, source.scene.seconds)
    length = f"the scene at {at:g} s" if still else f"{len(film) / film.rate:.2f} s"
    say(f"Wrote {output}: {length}, {output.stat().st_size / 1e6:.2f} MB")
