"""The commands that open the window."""

from typing import Annotated

from typer import Argument, Option

from sandbox.cli.launching import DEFAULT_SCENE, open_window
from sandbox.cli.options import (
    SCENE_HELP,
    Presets,
    Rates,
    ScriptFile,
    Seed,
    Sets,
    TextSize,
    Theme,
    Versus,
    View,
    with_view,
)
from sandbox.cli.request import Request

COURSE = ("frame-rate", "rubber-band", "jump", "braking", "short-hop", "guard", "dash")

CloseAfter = Annotated[
    float | None, Option("--seconds", metavar="N", help="Close the window after this long.")
]


def play(
    scene: Annotated[str, Argument(metavar="SCENE", help=SCENE_HELP)] = DEFAULT_SCENE,
    fps: Rates = None,
    versus: Versus = None,
    presets: Presets = None,
    sets: Sets = None,
    seconds: CloseAfter = None,
    script: ScriptFile = None,
    seed: Seed = 0,
    theme: Theme = "dark",
    view: View = None,
) -> None:
    """Open a scene or a map in the window. F1 there lists the keys.

    \b
    Example: sandbox play tour --fps 10,144 --vs pet.dragon.model=spring,lerp_dt
    """
    sets = with_view(sets, view)
    open_window([scene], Request(sets, fps, versus, script, seed, presets), seconds, theme)


def teach(
    lessons: Annotated[list[str] | None, Argument(metavar="LESSON", help="Lesson files or names.")] = None,
    step: Annotated[int, Option(metavar="N", help="Start at this step of the first lesson.")] = 1,
    sets: Sets = None,
    seconds: CloseAfter = None,
    script: ScriptFile = None,
    seed: Seed = 0,
    theme: Theme = "dark",
    text_size: TextSize = 1.0,
) -> None:
    """Present lessons; by default, a 25-minute course. PageDown goes on.

    \b
    Example: sandbox teach braking door --theme light
    """
    request = Request(sets, script_file=script, seed=seed)
    open_window(lessons or COURSE, request, seconds, theme, teaching=True, text_size=text_size, step=step)
