"""The options that several commands share, and the code that applies them to a scene."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sandbox.cli.output import say
from sandbox.files.errors import BadInput, within

if TYPE_CHECKING:
    from sandbox.lanes.specs import LaneSpec
    from sandbox.scene.load import Source
    from sandbox.scene.rates import Rate
    from sandbox.scripts.script import Script

SCENE_HELP = "A scene file, a bundled scene's name, or a Tiled or LDtk map."
RATE_HELP = "a number, jitter, hitch, or a file of captured frame times"

SceneName = Annotated[str, Argument(metavar="SCENE", help=SCENE_HELP, show_default=False)]
Rates = Annotated[
    list[str] | None, Option("--fps", metavar="RATE,...", help=f"One lane for each: {RATE_HELP}.")
]
Sets = Annotated[
    list[str] | None,
    Option(
        "--set", metavar="KEY=VALUE", help="Change a setting, as in walker.hero.top_speed=5. May be repeated."
    ),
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
    Path | None, Option("--script", metavar="FILE.py", help="A file of your own models and behaviours.")
]
FileOrStdout = Annotated[
    Path | None, Option("-o", "--output", metavar="FILE", help="By default, standard output.")
]
View = Annotated[
    str | None, Option("--view", metavar="top|side", help="For a map: from above, or with gravity and jumps.")
]
Force = Annotated[
    bool, Option("--force", help="Replace the output file even if it is your own, or you have edited it.")
]
Seed = Annotated[int, Option("--seed", metavar="N", help="For jitter, hitch and a script's random numbers.")]


@dataclass(frozen=True)
class Request:
    """The changes that the command line asks for in a scene: settings, lanes, a script and a seed."""

    sets: list[str] | None = None
    fps: list[str] | None = None
    versus: list[str] | None = None
    script_file: Path | None = None
    seed: int = 0

    @cached_property
    def script(self) -> Script | None:
        from sandbox.scripts.script import load_script

        return load_script(self.script_file) if self.script_file else None

    def open(self, name: str, runs_lanes: bool = True, default_rates: str | None = None) -> Source:
        """Load and check the scene with --set and --vs applied, and print any warnings about it."""
        from sandbox.lanes.check import check_runs, rates_of, scenes_of, unused_models

        source = self.with_sets(self._load(name))
        if source.level_notes:
            say(source.level_notes)
        lanes = [spec.scene for spec in self.lanes(source)] if self.versus else []
        check_runs(source, self.script, lanes)
        if note := unused_models([*scenes_of(source), *lanes], self.script):
            say(f"Note: {note}")
        for warning in self._idle_cues(source, runs_lanes, default_rates):
            say(f"Warning: {source.name}: {warning}")
        for note in dict.fromkeys(
            rate.note for rate in (*rates_of(scenes_of(source)), *self.rates()) if rate.note
        ):
            say(note)
        return source

    def _load(self, name: str) -> Source:
        from sandbox.scene.level_scenes import CHOICES, LEVEL_SUFFIXES, scene_for_level
        from sandbox.scene.load import load_scene
        from sandbox.scene.overrides import parse_assignment, parse_value

        if Path(name).suffix.lower() not in LEVEL_SUFFIXES:
            return load_scene(name)
        with within(f"{name}: --set"):
            sets = dict(map(parse_assignment, self.sets or []))
            choices = {key: parse_value(sets[key]) for key in CHOICES if key in sets}
        return scene_for_level(Path(name), choices)

    def _idle_cues(self, source: Source, runs_lanes: bool, default_rates: str | None) -> Iterable[str]:
        from sandbox.lanes.idle_cues import idle_cues
        from sandbox.scripts.script import catalogue_of

        catalogue = catalogue_of(self.script)
        if not runs_lanes:
            return idle_cues([source.scene], catalogue, None)
        steps = [self.lanes(each, default_rates) for each in (source, *source.steps) if each.scene.cue]
        scenes = [spec.scene for lanes in steps for spec in lanes]
        return idle_cues(scenes, catalogue, max(map(len, steps), default=0))

    def files_read(self, source: Source) -> list[Path | None]:
        from sandbox.lanes.check import files_read

        return files_read(source, self.script, self.lanes(source))

    def lanes(self, source: Source, default_rates: str | None = None) -> list[LaneSpec]:
        from sandbox.lanes.specs import lane_specs

        tables = self.lane_tables(source, default_rates)
        with within(f"{source.name}: --vs"):
            return lane_specs(source, tables, self.seed, self.script)

    def with_sets(self, source: Source) -> Source:
        return changed(source, "--set", self.sets) if self.sets else source

    def with_lanes(self, source: Source) -> Source:
        """Return the scene with the lanes that --fps and --vs ask for, in place of its own."""
        from sandbox.files.limits import MAX_LANES

        if not self.fps and not self.versus:
            return source
        tables = self.lane_tables(source)
        if len(tables) > MAX_LANES:
            raise BadInput(
                f"--fps and --vs make {len(tables)} lanes, over the limit of {MAX_LANES} in a picture"
            )
        return replace(source, data=source.data | {"lane": tables})

    def lane_tables(self, source: Source, default_rates: str | None = None) -> list[dict[str, Any]]:
        from sandbox.lanes.specs import lane_tables
        from sandbox.scene.overrides import parse_assignment, parse_value

        rates = self.rates(None if source.scene.lane else default_rates)
        with within(f"{source.name}: --vs"):
            versus: dict[str, list[Any]] = {}
            for key, text in map(parse_assignment, self.versus or []):
                versus.setdefault(key, []).extend(map(parse_value, _split(text)))
            return lane_tables(source, rates, versus)

    def rates(self, default: str | None = None) -> list[Rate]:
        from sandbox.scene.rates import parse_rate, split_rates

        texts = self.fps or ([default] if default else [])
        with within("--fps"):
            return [parse_rate(each) for text in texts for each in split_rates(text)]


def changed(source: Source, option: str, assignments: list[str]) -> Source:
    from sandbox.scene.overrides import parse_assignment, parse_value

    with within(f"{source.name}: {option}"):
        for key, text in map(parse_assignment, assignments):
            source = source.changed({key: text if key == "title" and text[:1] != '"' else parse_value(text)})
        return source.checked()


def length_of(spec: LaneSpec, seconds: float | None) -> float:
    from sandbox.lanes.length import natural_length

    scenes = filter(None, (spec.scene, spec.against))
    return max(natural_length(replace(spec, scene=each)) for each in scenes) if seconds is None else seconds


def note_if_cut(length: float, *asked: float | None) -> None:
    from sandbox.files.limits import MAX_SECONDS

    if length >= MAX_SECONDS and all(each is None for each in asked):
        say(f"Note: the scene has not come to rest by the limit of {MAX_SECONDS:,} s, so it is cut there.")


def _split(text: str) -> list[str]:
    """Split at the commas outside brackets, so that a value can be a point such as [1, 2]."""
    parts, depth = [""], 0
    for letter in text:
        depth += (letter in "[{") - (letter in "]}")
        if letter == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += letter
    return parts


def check_time(option: str, seconds: float | None) -> None:
    from sandbox.files.limits import MAX_SECONDS

    if seconds is not None and not 0 <= seconds <= MAX_SECONDS:
        raise BadInput(f"{option} must be from 0 to the limit of {MAX_SECONDS:,} s, not {seconds:g}")


def check_range(option: str, value: float | None, low: float, high: float) -> None:
    if value is not None and not low <= value <= high:
        raise BadInput(f"{option} must be from {low:g} to {high:g}, not {value:g}")
