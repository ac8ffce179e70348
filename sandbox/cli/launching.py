"""Opens the window. This imports no Typer, since the bare `sandbox` command has no arguments to parse."""

from collections.abc import Sequence

from sandbox.cli.collector import import_first, importing_for_good
from sandbox.cli.output import say
from sandbox.cli.ranges import check_range
from sandbox.cli.request import Request
from sandbox.files.errors import BadInput

DEFAULT_SCENE = "tour"
_NO_DISPLAY = "there is no display to open a window on"


def play_or_compare() -> None:
    """Open the default scene, or print its comparison if there is no display."""
    require_pygame_ce()
    from sandbox.app.display import start_display

    if start_display():
        open_window([DEFAULT_SCENE], Request())
    else:
        from sandbox.cli.reports import compare

        say(f"sandbox: {_NO_DISPLAY}, so here is `sandbox compare {DEFAULT_SCENE}` in its place.\n")
        compare(DEFAULT_SCENE)


def open_window(
    names: Sequence[str],
    request: Request,
    seconds: float | None = None,
    theme: str = "dark",
    teaching: bool = False,
    text_size: float = 1.0,
    step: int = 1,
) -> None:
    """Show the scenes, from that step of the first, until the user quits or `seconds` have passed."""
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
    _check_step(step, len(sources[0].steps))
    if not start_display():
        raise BadInput(f"{_NO_DISPLAY}. `sandbox record`, `compare` and `trace` need none.")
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


def _check_step(step: int, step_count: int) -> None:
    if step == 1:  # this is the default, so it suits a scene with no steps too
        return
    if step_count == 0:
        raise BadInput("--step needs a lesson, with steps")
    if not 1 <= step <= step_count:
        raise BadInput(f"--step must be from 1 to {step_count}")


def require_pygame_ce() -> None:
    """Refuse a broken pygame, and load NumPy. A command calls this before it imports anything that draws."""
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
    import_first("numpy")
