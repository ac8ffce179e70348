"""The `publish` command, which writes lessons as one web page."""

from itertools import count
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sandbox.cli.options import Force, Request, ScriptFile, Seed, Sets
from sandbox.cli.output import progress_bar, say
from sandbox.cli.windows import COURSE, Theme, require_pygame_ce
from sandbox.files.errors import BadInput
from sandbox.files.outputs import Output


def publish(
    output: Annotated[Path, Option("-o", "--output", metavar="FILE.html", help="The page to write.")],
    lessons: Annotated[
        list[str] | None, Argument(metavar="LESSON", help="Lessons or scenes. By default, the course.")
    ] = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The page's heading.")] = None,
    theme: Theme = "light",
    force: Force = False,
    sets: Sets = None,
    script: ScriptFile = None,
    seed: Seed = 0,
) -> None:
    """Write lessons as one web page, which opens from disk and prints as a handout.

    \b
    Example: sandbox publish braking door -o week-1.html
    """
    require_pygame_ce()
    from sandbox.export import mp4, page
    from sandbox.view.style import theme_named

    if output.suffix.lower() not in (".html", ".htm"):
        raise BadInput(f"{output}: a page's name must end in .html")
    theme_named(theme)
    mp4.find_ffmpeg()
    request = Request(sets, None, None, script, seed)
    sources = [request.open(name) for name in lessons or COURSE]
    Output(output, force).check(path for source in sources for path in request.files_read(source))
    shots = [page.shots_of(source, request.lanes) for source in sources]

    chapters, done = [], count(1)
    total = sum(page.frames_in(shot) for each in shots for shot in each)
    with Output(output, force).writing() as temporary, progress_bar(total) as progress:
        for number, (source, each) in enumerate(zip(sources, shots, strict=True), 1):
            say(f"{number} of {len(sources)}: {source.title}")
            steps = [page.film_step(shot, theme, lambda: progress(next(done))) for shot in each]
            chapters.append((source.title, steps))
        heading = title or (sources[0].title if len(sources) == 1 else "Motion Sandbox")
        temporary.write_text(page.page(heading, chapters, theme), encoding="utf-8", errors="replace")
    say(f"Wrote {output}: {sum(map(len, shots))} steps, {output.stat().st_size / 1e6:.1f} MB")
