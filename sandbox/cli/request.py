"""Opens a scene as the command line asks: with its settings, lanes, script and seed."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from sandbox.checks import check_scene
from sandbox.checks.warnings import idle_cues, unused_models
from sandbox.cli.output import say
from sandbox.extras_table import LEVEL_SUFFIXES, load_extra
from sandbox.files.errors import BadInput, within
from sandbox.files.limits import MAX_LANES
from sandbox.lanes.specs import LaneSpec, files_read, lane_specs, lane_tables
from sandbox.scene import presets
from sandbox.scene.fields import flatten
from sandbox.scene.load import Source, load_scene
from sandbox.scene.model import CAMERA
from sandbox.scene.overrides import Data, parse_assignment, parse_value, path_of
from sandbox.scene.rates import Rate, parse_rate, split_rates
from sandbox.scene.variants import rates_of, scenes_of
from sandbox.scripts.script import Script, catalogue_of, load_script


@dataclass(frozen=True)
class Request:
    """The changes that the command line asks for in a scene: settings, presets, lanes, a script and a seed."""

    sets: list[str] | None = None
    fps: list[str] | None = None
    versus: list[str] | None = None
    script_file: Path | None = None
    seed: int = 0
    presets: list[str] | None = None

    @cached_property
    def script(self) -> Script | None:
        return load_script(self.script_file) if self.script_file else None

    def open(self, name: str, runs_lanes: bool = True, default_rates: str | None = None) -> Source:
        """Load and check the scene with --preset, --set and --vs applied, and print any warnings about it."""
        source = self.with_sets(self.load(name))
        compares_presets = len(self.preset_names(source)) > 1
        if not runs_lanes:
            self.refuse_several_presets(source)
        if source.level_notes:
            say(source.level_notes)
        lanes = []
        if self.versus or compares_presets:
            lanes = [spec.scene for spec in self.lanes(source)]
        check_scene(source, self.script, lanes)
        unused = unused_models([*scenes_of(source), *lanes], self.script)
        if unused:
            say(f"Note: {unused}")
        for warning in self._idle_cues(source, runs_lanes, default_rates):
            say(f"Warning: {source.name}: {warning}")
        rates = [*rates_of(scenes_of(source)), *self.rates()]
        for note in dict.fromkeys(rate.note for rate in rates if rate.note):
            say(note)
        return source

    def refuse_several_presets(self, source: Source) -> None:
        if len(self.preset_names(source)) > 1:
            raise BadInput("--preset: this command takes one name; `record` and `play` show several")

    def load(self, name: str) -> Source:
        """Read a scene, or make one for a map."""
        if Path(name).suffix.lower() not in LEVEL_SUFFIXES:
            return load_scene(name)
        with within(name):
            scene_for_level = load_extra("maker", "scenes from maps")
            with within("--set"):
                sets = dict(map(parse_assignment, self.sets or []))
                settings = {key: parse_value(text) for key, text in sets.items()}
        source: Source = scene_for_level(Path(name), settings)
        return source

    def _idle_cues(self, source: Source, runs_lanes: bool, default_rates: str | None) -> Iterable[str]:
        catalogue = catalogue_of(self.script)
        if not runs_lanes:
            return idle_cues([source.scene], catalogue, None)
        steps = [self.lanes(each, default_rates) for each in (source, *source.steps) if each.scene.cue]
        scenes = [spec.scene for lanes in steps for spec in lanes]
        most_lanes = max(map(len, steps), default=0)
        return idle_cues(scenes, catalogue, most_lanes)

    def files_read(self, source: Source) -> list[Path | None]:
        return files_read(source, self.script, self.lanes(source))

    def lanes(self, source: Source, default_rates: str | None = None) -> list[LaneSpec]:
        tables = self.lane_tables(source, default_rates)
        with within(f"{source.name}: --vs"):
            return lane_specs(source, tables, self.seed, self.script)

    def with_sets(self, source: Source) -> Source:
        """Return the scene with the preset put on, if --preset names just one, and then with --set applied."""
        names = self.preset_names(source)
        if len(names) == 1:
            with within(f"{source.name}: --preset {names[0]}"):
                source = replace(source, data=presets.applied(source.data, names[0])).checked()
        if not self.sets:
            return source
        source = changed(source, "--set", self.sets)
        if not any(lane.preset for lane in source.scene.lane):
            return source
        with within(f"{source.name}: --set"):
            lanes = [self._with_sets_on_top(source, table) for table in source.data["lane"]]
            return replace(source, data=source.data | {"lane": lanes}).checked()

    def _with_sets_on_top(self, source: Source, lane: Data) -> Data:
        """Return a lane's table with the values of --set that its preset would otherwise replace."""
        on_top = {}
        for key, text in map(parse_assignment, self.sets or []):
            path = [str(part) for part in path_of(source.data, key)]
            depth = 2
            if path[0] == CAMERA:
                depth = 1
            actor = tuple(path[:depth])
            setting = ".".join(path[depth:])
            if presets.preset_holds(source.data, lane, actor, setting):
                on_top[key] = parse_value(text)
        if not on_top:
            return lane
        return lane | {"set": on_top | flatten(lane.get("set", {}))}

    def preset_names(self, source: Source) -> list[str]:
        names = []
        for text in self.presets or []:
            names += _split_names(text, source.scene.preset)
        with within(f"{source.name}: --preset"):
            for name in names:
                presets.preset_named(source.data, name)
        return names

    def with_lanes(self, source: Source) -> Source:
        """Return the scene with the lanes that --fps, --vs and --preset ask for, in place of its own."""
        if not self.fps and not self.versus and len(self.preset_names(source)) < 2:
            return source
        tables = self.lane_tables(source)
        if len(tables) > MAX_LANES:
            options = "--fps and --vs"
            if self.presets:
                options = "--fps, --vs and --preset"
            raise BadInput(f"{options} make {len(tables)} lanes, over the limit of {MAX_LANES} in a picture")
        return replace(source, data=source.data | {"lane": tables})

    def lane_tables(self, source: Source, default_rates: str | None = None) -> list[dict[str, Any]]:
        rates = self.rates(None if source.scene.lane else default_rates)
        compared = self.preset_names(source)
        if len(compared) == 1:  # it has been put on already
            compared = []
        with within(f"{source.name}: --vs"):
            versus: dict[str, list[Any]] = {}
            for key, text in map(parse_assignment, self.versus or []):
                values = [parse_value(part) for part in _split(text)]
                versus.setdefault(key, []).extend(values)
            tables = lane_tables(source, rates, versus, compared)
        return [self._with_sets_on_top(source, table) for table in tables]

    def rates(self, default: str | None = None) -> list[Rate]:
        texts = self.fps or []
        if not texts and default:
            texts = [default]
        rates = []
        with within("--fps"):
            for text in texts:
                rates += [parse_rate(each) for each in split_rates(text)]
        return rates


def changed(source: Source, option: str, assignments: list[str]) -> Source:
    """Return the scene with an option's KEY=VALUE assignments applied, and check it."""
    with within(f"{source.name}: {option}"):
        for key, text in map(parse_assignment, assignments):
            is_bare_title = key == "title" and not text.startswith('"')  # it is text, even if it is "1984"
            value = text if is_bare_title else parse_value(text)
            source = source.changed({key: value})
        if source.scene.preset:  # a value such as camera=fit deletes an actor
            source = replace(source, data=presets.without_lost_actors(source.data))
        return source.checked()


def _split_names(text: str, known: Collection[str]) -> list[str]:
    """Split at the commas, except those inside a known name."""
    names = []
    parts = text.split(",")
    while parts:
        count = len(parts)
        while count > 1 and ",".join(parts[:count]).strip() not in known:
            count -= 1
        name = ",".join(parts[:count])
        if name not in known:
            name = name.strip()
        names.append(name)
        parts = parts[count:]
    return names


def _split(text: str) -> list[str]:
    """Split at the commas outside brackets, so that a value can be a point such as [1, 2]."""
    parts = [""]
    depth = 0
    for letter in text:
        if letter in "[{":
            depth += 1
        elif letter in "]}":
            depth -= 1
        if letter == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += letter
    return parts
