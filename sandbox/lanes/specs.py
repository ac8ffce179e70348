"""Describes the lanes to run, and makes the world of each.

A lane is one run of a scene, at one frame rate and with some settings changed. Lanes are shown side by side.
"""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sandbox.coroutines import Clock
from sandbox.coroutines.task import NextFrame
from sandbox.lanes.labels import after_preset, describe, short_labels
from sandbox.scene.actors import CameraSettings
from sandbox.scene.cues import Cue
from sandbox.scene.load import Source
from sandbox.scene.model import LaneSettings, Scene
from sandbox.scene.overrides import Data
from sandbox.scene.rates import Rate
from sandbox.scene.variants import rates_of, scenes_of, scenes_of_controls
from sandbox.scene.words import ENGLISH
from sandbox.scripts.catalogue import BUNDLED, Catalogue
from sandbox.scripts.script import SCRIPT_ERRORS, Script, catalogue_of
from sandbox.scripts.verbs import Me
from sandbox.world.cues import CueSheet
from sandbox.world.declarations import Input
from sandbox.world.pad import Author
from sandbox.world.world import MEMORY, World

DEFAULT_CAMERA_TIME = 1.1
"""The `time` of the spring that moves the default camera, in seconds."""
DEFAULT_CAMERA_WIDTH = 11
"""How many metres the default camera shows. It is the same as for a [camera] table with no `width`."""
SHARED_CAMERA_WIDTH = 7
"""How many metres it shows when several lanes share the window. Fewer metres keep the figures large enough."""


@dataclass(frozen=True)
class LaneSpec:
    """Everything that is needed to run a lane again with the same motion."""

    scene: Scene
    rate: Rate
    label: str = ""
    number: int = 0
    """The lane's number, from 1. A run with the number 0 ignores cues that are for one lane."""
    seed: int = 0
    script: Script | None = None
    played: tuple[Cue, ...] = ()
    """The user's clicks, steering and frame rate switches, as cues."""
    against: Scene | None = None
    """The scene whose run drift is measured from, if that is not the lane's own scene."""
    watched: str | None = None
    """If the scene has no camera, a default camera is added that follows this actor's walker."""
    short_label: str = ""
    """The label that recordings use."""
    posed_from: float = 0.0
    """When the planned footsteps and the pets' turns begin. They cost half of a run, and change no position."""

    @property
    def rate_is_chosen(self) -> bool:
        """Whether the scene names a frame rate, for itself or for a lane."""
        return "fps" in self.scene.model_fields_set or any(lane.fps for lane in self.scene.lane)

    def is_player(self, name: str) -> bool:
        if name not in self.scene.walker:
            return False
        return catalogue_of(self.script).model_of(self.scene, name).input is Input.STICK

    @property
    def _steering(self) -> list[Cue]:
        """The takes and `steer` cues that reach a player. A walker who has been let go ignores his."""
        return [cue for cue in (*self.scene.cue, *self.played) if cue.steer and self.is_player(cue.steer)]

    @property
    def last_push_time(self) -> float:
        """The time of the last push in any take or `steer` cue, or 0 if there is none."""
        latest = 0.0
        for cue in self._steering:
            time = cue.at or 0.0
            if cue.take and cue.take.pushes:
                time += cue.take.pushes[-1].time
            latest = max(latest, time)
        return latest

    @property
    def first_push_time(self) -> float:
        """The time of the first push in any take that moves anyone, or 0 if there is none."""
        times: list[float] = []
        for cue in self._steering:
            if cue.take and cue.at is not None:
                pushes = (cue.at + push.time for push in cue.take.pushes if push.is_held)
                times += itertools.islice(pushes, 1)
        return min(times, default=0.0)

    @property
    def has_timed_input(self) -> bool:
        """Whether a take, a click or a cue ties the run to fixed times."""
        has_click = any(not cue.fps for cue in self.played)
        has_timed_cue = any(cue.at and not cue.steer for cue in self.scene.cue)
        return has_click or has_timed_cue or self.last_push_time > 0

    def has_same_world(self, other: "LaneSpec") -> bool:
        """Return whether the two lanes have the same actors and the same input, whatever their frame rates."""
        same_input = (self.script, self.seed, self.played) == (other.script, other.seed, other.played)
        return same_input and self.scene is other.scene

    def can_play(self, cue: Cue) -> bool:
        """Return whether the door or the walker that a played cue names is still in the scene."""
        if cue.fps:
            return True
        name = getattr(cue, cue.kind)
        if cue.kind in ("close", "open"):
            return name in self.scene.door
        return name in self.scene.walker

    def world(
        self,
        animated: bool = True,
        memory: float = MEMORY,
        scene: Scene | None = None,
        with_cues: bool = False,
    ) -> World:
        """Make the lane's world at time 0, with its behaviours started.

        `with_cues` also schedules the scene's cues and the played ones.
        """
        scene = scene or self.scene
        catalogue = BUNDLED
        if self.script:
            catalogue = self.script.run(
                scene.pixels_per_metre
            )  # afresh, so that lanes share none of its globals
        actors = scene.actors
        models = {name: catalogue.model_of(scene, name) for name in actors}
        world = World(scene, models, Clock(SCRIPT_ERRORS), animated, memory, self.posed_from)

        if animated and self.watched is not None and not world.camera:
            _add_default_camera(world, scene, self.watched)

        for name in world.actors:
            if actors[name].behaviour:
                self.start_behaviour(world, scene, name, catalogue)

        if with_cues:
            CueSheet(world, scene.cue).start()
            CueSheet(world, self.played, Author.TAKE).start()
        return world

    def start_behaviour(self, world: World, scene: Scene, name: str, catalogue: Catalogue) -> None:
        actor = world.actors[name]
        routine = scene.actor(name).behaviour or ""
        words = ENGLISH  # what a user's own behaviour says is never translated
        if catalogue.behaviours.get(routine) is BUNDLED.behaviours.get(routine):
            words = scene.words
        behaviour = catalogue.start_behaviour(scene, Me(actor, world, self.seed, words))
        actor.script = actor.start(behaviour, NextFrame(late=True))


def _add_default_camera(world: World, scene: Scene, watched: str) -> None:
    """Add a camera on a spring. It follows `watched`, or the walker whom `watched` follows."""
    metres = DEFAULT_CAMERA_WIDTH
    if len(scene.lane) > 1:
        metres = SHARED_CAMERA_WIDTH
    walker, _ = scene.in_focus(watched)
    settings = CameraSettings(follows=walker, time=DEFAULT_CAMERA_TIME, width=metres * scene.metre)
    world.camera = world.add_follower("the view", settings, BUNDLED.model("pet", settings.model))


def lane_tables(
    source: Source, rates: Sequence[Rate], versus: Mapping[str, Sequence[Any]], presets: Sequence[str] = ()
) -> list[Data]:
    """Return a [[lane]] table for each combination of values, at each rate or else in each of the scene's lanes.

    `versus` has the values to compare for each dotted key, as in {"pet.dragon.time": [1, 2]}. Each of `presets`
    is compared in the same way.
    """
    bases: list[Data] = [{"fps": rate.value} for rate in rates]
    if not bases:
        bases = source.data.get("lane") or [{}]
    if presets:
        bases = _with_each_preset(bases, presets)
    if not versus:
        return bases
    tables = []
    for values in itertools.product(*versus.values()):
        varied = dict(zip(versus, values, strict=True))
        for base in bases:
            table = dict(base)
            table["set"] = base.get("set", {}) | varied
            if "label" in base:
                table["label"] = f"{base['label']}, {describe(varied)}"
            tables.append(table)
    return tables


def _with_each_preset(bases: Sequence[Data], presets: Sequence[str]) -> list[Data]:
    tables = []
    for name in presets:
        for base in bases:
            table = base | {"preset": name}
            if "preset" in base:
                table.pop("label", None)  # it described the preset that is replaced
            elif "label" in base:
                table["label"] = f"{name}, {base['label']}"
            if table not in tables:  # the scene's lanes may have differed only in their presets
                tables.append(table)
    return tables


def lane_specs(
    source: Source, tables: Sequence[Data] | None = None, seed: int = 0, script: Script | None = None
) -> list[LaneSpec]:
    """Return the specs of the lanes in those [[lane]] tables, or else of the scene's own lanes."""
    if tables:
        context = {"folder": source.path.parent}
        asked = [LaneSettings.model_validate(table, context=context) for table in tables]
        lanes = _with_scenes(source, asked)
    else:
        lanes = source.lanes

    short = short_labels(lanes)
    specs = []
    for index, (settings, scene) in enumerate(lanes):
        label = settings.label
        if label is None:
            label = after_preset(settings, describe(settings.set))
        spec = LaneSpec(
            scene,
            rate=settings.fps or scene.fps,
            label=label,
            number=index + 1,
            seed=seed,
            script=script,
            short_label=short[index],
        )
        specs.append(spec)
    return specs


def _with_scenes(source: Source, lanes: Sequence[LaneSettings]) -> list[tuple[LaneSettings, Scene]]:
    """Pair each lane with its scene. Lanes with the same changes get one object, so that they can share runs."""
    scenes: dict[str, Scene] = {}
    pairs = []
    for lane in lanes:
        changes = repr((lane.preset, lane.set))
        if changes not in scenes:
            _, scenes[changes] = source.with_preset(lane.preset).lane(lane, describe(lane.set))
        pairs.append((lane, scenes[changes]))
    return pairs


def files_read(source: Source, script: Script | None, lanes: Sequence[LaneSpec] = ()) -> list[Path | None]:
    """Return every file that running a scene reads, with its own first, so that no output replaces one."""
    scenes = scenes_of(source)
    rates = rates_of([*scenes, *scenes_of_controls(source), *(spec.scene for spec in lanes)])
    rates += [spec.rate for spec in lanes]
    files: list[Path | None] = [source.path]
    if script:
        files += script.files
    files += [rate.path for rate in rates]
    for scene in scenes:
        if scene.level:
            files += scene.level.loaded.files
    return files
