"""The commands that open the window."""

from typing import Annotated

from typer import Argument, Option

from sandbox.cli import reports
from sandbox.cli.collector import importing_for_good
from sandbox.cli.options import SCENE_HELP, Rates, Request, ScriptFile, Seed, Sets, Versus, View, check_range
from sandbox.cli.output import say
from sandbox.files.errors import BadInput

DEFAULT_SCENE = "tour"
COURSE = ("frame-rate", "rubber-band", "jump", "braking", "short-hop", "guard")
NO_DISPLAY = "there is no display to open a window on"

Theme = Annotated[str, Option("--theme", metavar="dark|light", help="The colours.")]
TextSize = Annotated[float, Option("--text-size", metavar="X", help="1.25 makes text a quarter larger.")]
CloseAfter = Annotated[
    float | None, Option("--seconds", metavar="N", help="Close the window after this long.")
]


def play(
    scene: Annotated[str, Argument(metavar="SCENE", help=SCENE_HELP)] = DEFAULT_SCENE,
    fps: Rates = None,
    versus: Versus = None,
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
    sets = [f"view={view}", *(sets or [])] if view else sets
    _show([scene], Request(sets, fps, versus, script, seed), theme, seconds, teaching=False)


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
    _show(
        lessons or list(COURSE),
        Request(sets, None, None, script, seed),
        theme,
        seconds,
        True,
        text_size,
        step,
    )


def play_or_compare() -> None:
    require_pygame_ce()
    from sandbox.app.display import start_display

    if start_display():
        play()
    else:
        say(f"sandbox: {NO_DISPLAY}, so here is `sandbox compare {DEFAULT_SCENE}` in its place.\n")
        reports.compare(DEFAULT_SCENE)


def require_pygame_ce() -> None:
    try:
        import pygame

        whole = bool(getattr(pygame, "IS_CE", False))
    except ImportError:
        whole = False
    if not whole:
        raise BadInput(
            "this needs pygame-ce, and installing pygame beside it breaks it. "
            "Run: pip uninstall -y pygame pygame-ce && pip install pygame-ce"
        )


def _show(
    names: list[str],
    request: Request,
    theme: str,
    seconds: float | None,
    teaching: bool,
    text_size: float = 1.0,
    step: int = 1,
) -> None:
    check_range("--seconds", seconds, 0, 1e9)
    require_pygame_ce()
    with importing_for_good():
        from sandbox.app.display import start_display
        from sandbox.app.state.open_scene import Launch
        from sandbox.app.window import Window
        from sandbox.view.style import TEXT_SIZES, theme_named

    sources = [request.with_lanes(request.open(name)) for name in names]
    theme_named(theme)
    check_range("--text-size", text_size, *TEXT_SIZES)
    if not 1 <= step <= max(count := len(sources[0].steps), 1):
        raise BadInput(f"--step must be from 1 to {count}" if count else "--step needs a lesson, with steps")
    if not start_display():
        raise BadInput(f"{NO_DISPLAY}. `sandbox record`, `compare` and `trace` need none.")
    launch = Launch(
        sources,
        request.script,
        request.seed,
        theme,
        teaching,
        lambda source: request.with_lanes(request.with_sets(source)),
        text_size,
        step=step - 1,
    )
    Window(launch, say).run(seconds)
