"""The arguments that commands share, and what they make of them."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sandbox.cli.output import say
from sandbox.scene.errors import BadInput, within

if TYPE_CHECKING:
    from sandbox.scene.load import Source
    from sandbox.scene.rates import Rate
    from sandbox.world.scripts import Script

SCENE_HELP = "A scene file, or the name of a bundled scene."
RATE_HELP = "a number, jitter, hitch, or a file of captured frame times"

SceneName = Annotated[str, Argument(metavar="SCENE", help=SCENE_HELP, show_default=False)]
Rates = Annotated[
    list[str] | None, Option("--fps", metavar="RATE,...", help=f"One lane for each: {RATE_HELP}.")
]
Sets = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="As in walker.hero.top_speed=5. May be repeated."),
]
Versus = Annotated[
    list[str] | None,
    Option(
        "--vs",
        metavar="KEY=A,B",
        help="A lane for each value at each rate, as in pet.dragon.model=spring,lerp_dt.",
    ),
]
Seconds = Annotated[
    float | None, Option("--seconds", metavar="N", help="How long. By default, until all rests, or one lap.")
]
ScriptFile = Annotated[
    Path | None, Option("--script", metavar="FILE.py", help="A file of your own behaviours.")
]
Seed = Annotated[int, Option("--seed", metavar="N", help="For jitter, hitch and a script's random numbers.")]


@dataclass(frozen=True)
class Request:
    """How the command line changes whatever scene it is given."""

    sets: list[str] | None = None
    fps: list[str] | None = None
    versus: list[str] | None = None
    script_file: Path | None = None

    def open(self, name: str) -> tuple[Source, Script | None]:
        """The scene with --set applied, and the script, both checked."""
        from sandbox.scene.load import load_scene
        from sandbox.world.check import check_runs
        from sandbox.world.scripts import load_script

        source = self.with_sets(load_scene(name))
        script = load_script(self.script_file) if self.script_file else None
        check_runs(source, script)
        scene = source.scene
        named = [
            scene.fps,
            *(each.fps for each in scene.lane),
            *(each.fps for each in scene.cue),
            *self.rates(),
        ]
        for note in dict.fromkeys(rate.note for rate in named if rate and rate.note):
            say(note)
        return source, script

    def with_sets(self, source: Source) -> Source:
        from sandbox.scene.overrides import parse_assignment, parse_value

        if not self.sets:
            return source
        with within(f"{source.name}: --set"):
            for key, text in map(parse_assignment, self.sets):
                source = source.changed(
                    {key: text if key == "title" and text[:1] != '"' else parse_value(text)}
                )
            return source.checked()

    def with_lanes(self, source: Source) -> Source:
        """With the lanes that --fps and --vs ask for in place of its own."""
        from sandbox.scene.fields import MAX_LANES

        if not self.fps and not self.versus:
            return source
        tables = self.lane_tables(source)
        if len(tables) > MAX_LANES:
            raise BadInput(
                f"--fps and --vs make {len(tables)} lanes, over the limit of {MAX_LANES} in a picture"
            )
        return replace(source, data=source.data | {"lane": tables})

    def lane_tables(self, source: Source, default_rates: str | None = None) -> list[dict[str, Any]]:
        from sandbox.scene.overrides import parse_assignment, parse_value
        from sandbox.world.lineup import lane_specs, lane_tables

        rates = self.rates(None if source.scene.lane else default_rates)
        with within(f"{source.name}: --vs"):
            versus = {
                key: list(map(parse_value, _split(text)))
                for key, text in map(parse_assignment, self.versus or [])
            }
            tables = lane_tables(source, rates, versus)
            lane_specs(source, tables)
        return tables

    def rates(self, default: str | None = None) -> list[Rate]:
        from sandbox.scene.rates import parse_rate

        text = ",".join(self.fps) if self.fps else default
        with within("--fps"):
            return [] if text is None else [parse_rate(each) for each in text.split(",")]


def _split(text: str) -> list[str]:
    """At the commas that are outside brackets, so that a value can be a point."""
    parts, depth = [""], 0
    for letter in text:
        depth += (letter in "[{") - (letter in "]}")
        if letter == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += letter
    return parts


def check_time(option: str, seconds: float | None) -> None:
    from sandbox.scene.fields import MAX_SECONDS

    if seconds is not None and not 0 <= seconds <= MAX_SECONDS:
        raise BadInput(f"{option} must be from 0 to the limit of {MAX_SECONDS:,} s, not {seconds:g}")


def check_range(option: str, value: float | None, low: float, high: float) -> None:
    if value is not None and not low <= value <= high:
        raise BadInput(f"{option} must be from {low:g} to {high:g}, not {value:g}")


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,5})\s*[xX×х*]\s*(\d{1,5})\s*", text)
    if not match or not (160 <= int(match[1]) <= 7680 and 90 <= int(match[2]) <= 4320):
        raise BadInput(f"--size must be WIDTHxHEIGHT, from 160x90 to 7680x4320, not '{text}'")
    return int(match[1]), int(match[2])


def check_not_input(output: Path | None, *inputs: Path | None) -> None:
    if (
        output
        and output.is_file()
        and any(each and each.is_file() and output.samefile(each) for each in inputs)
    ):
        raise BadInput(f"{output}: this is the file that is being read; choose another name")
