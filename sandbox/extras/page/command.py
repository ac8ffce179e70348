"""The `publish` command, which writes lessons as one web page."""

import re
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sandbox.cli.launching import require_pygame_ce
from sandbox.cli.options import Force, Presets, ScriptFile, Seed, Sets, Theme, View, with_view
from sandbox.cli.output import progress_bar, say
from sandbox.cli.request import Request
from sandbox.cli.windows import COURSE
from sandbox.files.errors import BadInput
from sandbox.files.limits import MAX_SECONDS
from sandbox.files.outputs import Output
from sandbox.scene.words import LANGUAGE_CODE

_QUOTES = "\"'"


def publish(
    output: Annotated[Path, Option("-o", "--output", metavar="FILE.html", help="The page to write.")],
    lessons: Annotated[
        list[str] | None, Argument(metavar="LESSON", help="Lessons or scenes. By default, the course.")
    ] = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The page's heading.")] = None,
    language: Annotated[
        str | None,
        Option(
            metavar="CODE", help="The captions' language, for screen readers. By default, that of [words]."
        ),
    ] = None,
    repository: Annotated[
        str | None, Option(metavar="URL", help="The Git repository that readers install this program from.")
    ] = None,
    theme: Theme = "light",
    force: Force = False,
    presets: Presets = None,
    sets: Sets = None,
    view: View = None,
    script: ScriptFile = None,
    seed: Seed = 0,
) -> None:
    """Write lessons as one web page, which opens from disk and prints as a handout.

    \b
    Example: sandbox publish braking door -o week-1.html
    """
    require_pygame_ce()
    from sandbox.extras.page import document, plans, workers
    from sandbox.record.mp4 import find_ffmpeg
    from sandbox.view.style import theme_named

    if output.suffix.lower() not in (".html", ".htm"):
        raise BadInput(f"{output}: a page's name must end in .html")
    if language is not None and not LANGUAGE_CODE.fullmatch(language):
        raise BadInput(f"--language must be a code such as en or pt-BR, not '{language}'")
    if repository is not None and not re.fullmatch(r"https?://[\w.:-]+(/[\w.~/-]*)?", repository):
        raise BadInput("--repository must be a plain https:// address, with no user name or password in it")
    theme_named(theme)
    find_ffmpeg()
    request = Request(with_view(sets, view), None, None, script, seed, presets)
    sources = [request.open(name) for name in lessons or COURSE]
    Output(output, force).check(path for source in sources for path in request.files_read(source))
    for source in sources:
        plans.check_combinations(source)
    planned = [plans.plans_of(source, request.lanes) for source in sources]
    steps = [plan for each in planned for plan in each]
    seconds = sum(shot.seconds for plan in steps for shot in plan.shots)
    if seconds > MAX_SECONDS:
        raise BadInput(
            f"the clips would last {seconds:,.0f} s, over the limit of {MAX_SECONDS:,} s on a page; "
            "publish fewer lessons, or give their controls fewer values"
        )

    loss = document.loss_for(seconds)
    total = sum(plan.frame_count for plan in steps)
    with Output(output, force).writing() as temporary, progress_bar(total) as progress:
        filmed = iter(workers.film_steps(steps, theme, loss, progress))
        chapters = []
        for source, each, file_name in zip(sources, planned, document.file_names(sources), strict=True):
            others = [path for path in request.files_read(source) if path and path != source.path]
            names = list(dict.fromkeys(path.name for path in others))
            options = _chapter_options(request, others)
            chapters.append(document.Chapter(source, [*islice(filmed, len(each))], file_name, options, names))
        heading = title or (sources[0].title if len(sources) == 1 else "Motion Sandbox")
        page = document.fitted(
            lambda each: document.page(heading, each, theme, language, repository), chapters, loss
        )
        temporary.write_bytes(page)
    say(f"Wrote {output}: {len(steps)} steps, {len(page) / 1e6:.1f} MB")
    if len(page) > document.LARGEST:
        say(
            f"It can't be compressed to {document.LARGEST / 1e6:g} MB. For a smaller page, publish fewer lessons on it."
        )


def _chapter_options(request: Request, files: list[Path]) -> list[str]:
    """Return the options with which a reader can run the same lesson. Paths leave out the author's folders."""
    options = ["--script", request.script_file.name] if request.script_file else []
    for names in request.presets or ():
        options += ["--preset", names]
    for key, _, value in (each.partition("=") for each in request.sets or ()):
        name = next((path.name for path in files if path.name in value), None)
        options += ["--set", f"{key}={name + value.rpartition(name)[2].rstrip(_QUOTES) if name else value}"]
    return options + (["--seed", str(request.seed)] if request.seed else [])
