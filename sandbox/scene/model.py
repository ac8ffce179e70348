"""The top-level table of a scene, with the checks and lookups that span several of its tables."""

from __future__ import annotations

import math
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, PlainValidator, ValidationInfo, WithJsonSchema, model_validator

from sandbox.files.errors import BadInput, unknown, within
from sandbox.files.limits import MAX_ACTORS, MAX_LANES, MAX_SECONDS, MAX_WALLS, MAX_WAYPOINTS
from sandbox.motion.barriers import Barriers
from sandbox.motion.bounds import Bounds
from sandbox.scene.actors import CameraSettings, DoorSettings, LevelLimits, PetSettings, WalkerSettings
from sandbox.scene.cues import Cue
from sandbox.scene.fields import FrameRate, Settings, Table, known_name, one_of
from sandbox.scene.lessons import LessonStep, Mark, Zoom
from sandbox.scene.preset_tables import Preset
from sandbox.scene.rates import Rate
from sandbox.scene.walls import LevelSettings, Walls, WallSettings
from sandbox.scene.words import ENGLISH, Words, as_words
from sandbox.tuning.settings import Setting

VERSION = 1
PARTS = ("stage", "plan", "trails", "slow", "rate", "drift", "slide", "tick", "gap", "jump")
VIEWS = ("tilted", "top", "side")
CAMERAS = ("fit", "follow")
CAMERA = "camera"
"""The actor name of a scene's [camera] table."""

PLOT_KINDS = ("speed", "acceleration", "sideways", "animation", "distance", "height", "drift")

PLAYER_WIDTH = 0.5
"""The default width of a player's collision box, in metres. Seen from above, the box is square."""
PLAYER_HEIGHT = 1.6
"""The default height of that box in side view."""
_LONGEST_RING = 11
"""An error about a ring of followers lists at most this many names, so that it stays readable."""


class LaneSettings(Table):
    fps: FrameRate | None = Field(default=None, description="Its frame rate. By default, the scene's.")
    label: str | None = Field(default=None, description="Its name. By default, what differs in it.")
    preset: str | None = Field(default=None, description="A preset that it runs. `set` applies on top.")
    set: Settings = Field(default={}, description='Settings that differ, as in { "pet.dragon.time" = 2 }.')


def _camera(value: object, info: ValidationInfo) -> str | CameraSettings:
    """Read `camera`, which is either a word or a [camera] table."""
    if not isinstance(value, str):
        return CameraSettings.model_validate(value, context=info.context)
    return known_name("camera", value, CAMERAS)


def _readable_version(version: int) -> int:
    if version > VERSION:
        raise BadInput(f"the scene is of version {version}; update Motion Sandbox, which reads {VERSION}")
    return version


def _raw_part(table: object, key: str, kind: type) -> Any:
    """Return the list or dict at a key of data that has not been checked yet, or an empty one if there is none."""
    if isinstance(table, dict) and isinstance(table.get(key), kind):
        return table[key]
    return kind()


class Scene(Table):
    """A Motion Sandbox scene. Units are metres, seconds and degrees; x runs right and y runs down."""

    version: Annotated[int, AfterValidator(_readable_version)] = Field(
        default=VERSION, ge=1, description="The version of this format."
    )
    title: str | None = Field(default=None, description="Shown in the window. By default, the file's name.")
    description: str | None = Field(default=None, description="One line that says what the scene is for.")
    pixels_per_metre: float | None = Field(
        default=None,
        ge=0.01,
        le=10_000,
        description="With this, every length in the scene is in pixels, and the defaults scale to match.",
    )
    view: Annotated[str, *one_of("view", VIEWS)] = Field(
        default="tilted",
        description="`tilted`; `top`, which is flat and to scale; or `side`, with gravity and jumps.",
    )
    seconds: float | None = Field(
        default=None,
        ge=0,
        le=MAX_SECONDS,
        description="The length of a trace or recording. By default, until all rests, or one lap of a loop.",
    )
    fps: FrameRate = Field(default=Rate(60), description="The frame rate. By default 60.")
    reference: FrameRate = Field(
        default=Rate(60), description="The frame rate that drift is measured from. By default 60."
    )
    camera: Annotated[
        str | CameraSettings,
        PlainValidator(_camera, json_schema_input_type=Literal["fit", "follow"] | CameraSettings),
    ] = Field(
        default="fit",
        description="`fit` the whole scene, `follow` the walker in focus, or a `[camera]` table.",
    )
    focus: str | None = Field(
        default=None, description="The actor that plots show. By default, the first walker."
    )
    overlay: bool = Field(default=False, description="Overlay the lanes on one stage.")
    aim_marks: bool = Field(
        default=False, description="Show the camera's aim and dead zone from inside it too."
    )
    slow_motion: float = Field(
        default=1, ge=0.01, le=1, description="The speed at which it is played and recorded."
    )
    plots: list[Annotated[str, *one_of("plot", PLOT_KINDS)]] | None = Field(
        default=None,
        max_length=4,
        description="From `speed`, `acceleration`, `sideways`, `animation`, `distance`, `height` and `drift`.",
    )
    show: list[str] = Field(
        default=[],
        max_length=3,
        description="Panels: `coroutines`, each lane's `code`, the diagrams `equal-shares`, `two-frames`, "
        "`spring-rate`, `frame-error`, `braking-area`, `triangle` and `quadratic`, "
        "a model's or a behaviour's source, or `old -> new`.",
    )
    formula: list[Annotated[str, Field(max_length=500)]] = Field(
        default=[], max_length=12, description="A panel of typeset lines, in LaTeX, with live numbers."
    )
    marks: list[Mark] = Field(default=[], max_length=12, description="Labels and measures on the stage.")
    zoom: Zoom = Field(
        default=[],
        description="The region that the stage shows, as [x, y, width, height]. `[]` shows it all.",
    )
    hide: list[Annotated[str, *one_of("part", PARTS)]] = Field(
        default=[],
        description="Parts of the picture to leave out: `stage`, `plan`, `trails`, the tag on a `slow` recording, "
        "the `rate` in a lane's label, and the readouts `drift`, `slide`, `tick`, `gap` and `jump`.",
    )
    walker: dict[str, WalkerSettings] = Field(description="Walkers, by name.")
    pet: dict[str, PetSettings] = Field(default={}, description="Pets, by name.")
    door: dict[str, DoorSettings] = Field(default={}, description="Doors, by name.")
    level: LevelSettings | None = Field(
        default=None, description="A map from Tiled or LDtk, with its tiles and walls."
    )
    wall: list[WallSettings] = Field(default=[], description="Boxes that stop players.")
    cue: list[Cue] = Field(default=[], description="Things that happen: each has one time and one action.")
    preset: dict[str, Preset] = Field(default={}, description="Tunings of your own, by name.")
    flip: list[str] = Field(
        default=[],
        description="The presets last used, the latest first. B flips to the first that is not on.",
    )
    lane: list[LaneSettings] = Field(default=[], description="Independent runs, shown side by side.")
    step: list[LessonStep] = Field(default=[], description="The steps of a lesson.")
    words: Annotated[
        Words,
        PlainValidator(as_words),
        WithJsonSchema({"type": "object", "additionalProperties": {"type": "string"}}),
    ] = Field(
        default_factory=lambda: ENGLISH,
        description="The picture's and the page's built-in phrases in your language. `check --words` lists them.",
    )

    @model_validator(mode="before")
    @classmethod
    def _within_limits(cls, data: Any) -> Any:
        """Count actors, waypoints and lanes before checking anything else, so that a huge scene is refused at once."""
        if not isinstance(data, dict):
            return data

        walkers = _raw_part(data, "walker", dict)
        pets = _raw_part(data, "pet", dict)
        waypoint_count = sum(len(_raw_part(walker, "route", list)) for walker in walkers.values())
        for count, limit, what in (
            (len(walkers) + len(pets), MAX_ACTORS, "actors"),
            (waypoint_count, MAX_WAYPOINTS, "waypoints"),
            (len(_raw_part(data, "lane", list)), MAX_LANES, "lanes"),
            (len(_raw_part(data, "wall", list)), MAX_WALLS, "walls"),
        ):
            if count > limit:
                raise BadInput(f"{count:,} {what} are over the limit of {limit:,}")
        return data

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        """Check that every name which the scene uses stands for exactly one actor or door."""
        if not self.walker:
            raise BadInput("a scene needs a walker: [walker.hero], then route = [[0, 0], [5, 0]]")
        if self.focus is not None:
            with within("focus"):
                known_name("actor", self.focus, self.actors)
        if self.has_camera and (CAMERA in self.walker or CAMERA in self.pet):
            raise BadInput("camera: an actor has this name too")
        for name, pet in self.followers.items():
            if name in self.walker:
                raise BadInput(f"pet.{name}: a walker has this name too")
            with within(f"{self.key_of(name)}.follows"):
                self.leader_of(pet)
        self.leaders_first()  # this refuses a ring of followers

        for number, cue in enumerate(self.cue, 1):
            with within(f"cue.{number}"):
                if cue.after is not None and number == 1:
                    raise BadInput("after counts from the cue above, and this is the first; use at")
                if cue.when:
                    self.walker_named(cue.when.walker)
                    known_name("door", cue.when.before, self.door)
                if cue.kind in ("close", "open"):
                    known_name("door", getattr(cue, cue.kind), self.door)
                elif cue.kind != "fps":
                    self.walker_named(getattr(cue, cue.kind))
        return self

    @model_validator(mode="after")
    def _fit_to_level(self) -> Self:
        """Check what depends on the level and the view, and work out each `limits = "level"`."""
        if self.level and not (self.pixels_per_metre or self.level.loaded.tile_size):
            raise BadInput("level: an image has no tiles to take a metre from, so give pixels_per_metre")
        for name, door in self.door.items():
            is_slanted = door.from_[0] != door.to[0] and door.from_[1] != door.to[1]
            if self.view == "side" and is_slanted:
                raise BadInput(
                    f"door.{name}: the side view has no slopes, so a door must be upright or level"
                )
        for name, pet in self.followers.items():
            # The table is frozen, so the word is replaced past pydantic's guard.
            if isinstance(vars(pet)["limits"], str):
                with within(f"{self.key_of(name)}.limits"):
                    vars(pet)["limits"] = self._level_limits(pet)
        return self

    def _level_limits(self, pet: PetSettings) -> LevelLimits:
        """Return the limits that the level gives a follower. A camera's whole view stays inside, or is centred."""
        extent = self.walls.extent
        if not extent:
            raise BadInput('"level" needs a [level], or a [[wall]] to take the size from')
        if self.view == "side" and not self.level:  # he may stand on the highest wall, under the open sky
            extent = extent._replace(top=-math.inf)
        view_width = 0.0
        view_height = 0.0
        if isinstance(pet, CameraSettings):
            view_width = pet.width
            view_height = pet.height or pet.width * 9 / 16  # by default, the shape of a 16:9 screen
            vars(pet)["height"] = view_height

        margin_x = min(view_width, extent.right - extent.left) / 2
        margin_y = min(view_height, extent.bottom - extent.top) / 2
        left = extent.left + margin_x
        top = extent.top + margin_y
        right = max(extent.right - margin_x, left)
        bottom = max(extent.bottom - margin_y, top)
        return LevelLimits(left, right, top, bottom)

    @property
    def level_scale(self) -> float:
        """The length of one of the level's pixels. In a scene in metres, a tile is a metre."""
        if self.pixels_per_metre or not self.level:
            return 1.0
        return 1 / (self.level.loaded.tile_size or 1)

    @cached_property
    def walls(self) -> Walls:
        """All that stops a player: the [[wall]] tables, and the level's walls and edges."""
        boxes = [each.wall for each in self.wall]
        level = None
        if self.level:
            boxes += self.level.edges(self.level_scale, self.view == "side")
            level = self.level.loaded
        return Walls(boxes, level, self.level_scale, self.metre)

    def box_of(self, player: str) -> Bounds:
        """Return a player's collision box, relative to his position."""
        size = self.walker[player].size
        if self.view == "side":  # his position is at his feet, and y runs down
            width, height = size or (PLAYER_WIDTH * self.metre, PLAYER_HEIGHT * self.metre)
            return Bounds(left=-width / 2, right=width / 2, top=-height, bottom=0.0)
        width, height = size or (PLAYER_WIDTH * self.metre, PLAYER_WIDTH * self.metre)
        return Bounds(left=-width / 2, right=width / 2, top=-height / 2, bottom=height / 2)

    def barriers_for(self, player: str) -> Barriers:
        """Return the walls as barriers for that player, each grown by the size of his collision box."""
        return self.walls.barriers(self.box_of(player), self.view == "side")

    def offers(self, setting: Setting) -> bool:
        """Whether a setting can matter in this scene."""
        if setting.needs == "side view":
            return self.view == "side"
        if setting.needs == "walls":
            return bool(self.walls)
        return True

    @property
    def actors(self) -> dict[str, WalkerSettings | PetSettings]:
        return {**self.walker, **self.followers}

    def actor(self, name: str) -> WalkerSettings | PetSettings:
        """Return one actor. In a crowd this is far quicker than `actors[name]`, which lists them all first."""
        if name == CAMERA and not isinstance(self.camera, str):
            return self.camera
        return self.walker.get(name) or self.pet[name]

    @property
    def has_camera(self) -> bool:
        return not isinstance(self.camera, str)

    @property
    def followers(self) -> dict[str, PetSettings]:
        """The pets, and the camera if the scene has a [camera] table."""
        if isinstance(self.camera, str):
            return self.pet
        return {**self.pet, CAMERA: self.camera}

    def table_of(self, actor: str) -> str:
        """Return the top-level key that holds an actor: "walker", "pet" or "camera"."""
        if actor == CAMERA and self.has_camera:
            return CAMERA
        return self.kind_of(actor)

    def key_of(self, actor: str) -> str:
        """Return the dotted key of an actor's table, such as "walker.hero"."""
        if actor == CAMERA and self.has_camera:
            return CAMERA
        return f"{self.kind_of(actor)}.{actor}"

    def kind_of(self, actor: str) -> Literal["walker", "pet"]:
        """Return the kind of model that moves an actor. The camera is moved by a pet's model."""
        if actor in self.walker:
            return "walker"
        return "pet"

    @property
    def metre(self) -> float:
        """The length of a metre in the scene's unit."""
        return self.pixels_per_metre or 1.0

    def in_focus(self, name: str | None) -> tuple[str, str | None]:
        """Return the names of a walker and one of his followers, given either. The default is the first walker."""
        followers = self.followers
        if name is not None and name in followers:
            return self.walker_ahead_of(name), name
        walker = next(iter(self.walker))
        if name is not None and name in self.walker:
            walker = name
        for follower, settings in followers.items():
            if self.leader_of(settings) == walker:
                return walker, follower
        return walker, None

    def leader_of(self, pet: PetSettings) -> str:
        """Return the name of the actor that a follower follows."""
        if pet.follows is None or pet.follows in self.walker:
            return self.walker_named(pet.follows)
        if pet.follows not in self.pet and not (pet.follows == CAMERA and self.has_camera):
            raise unknown("actor", pet.follows, self.actors)
        return pet.follows

    def walker_ahead_of(self, name: str) -> str:
        """Return the walker that an actor follows, directly or through other followers."""
        followers = self.followers
        while name in followers:
            name = self.leader_of(followers[name])
        return name

    def leaders_first(self) -> list[str]:
        """Return the followers' names, each after its leader's. A ring of followers is refused."""
        followers = self.followers
        try:
            graph = {name: [self.leader_of(pet)] for name, pet in followers.items()}
            return [name for name in TopologicalSorter(graph).static_order() if name in followers]
        except CycleError as error:
            ring = error.args[1][::-1]
            if len(ring) > _LONGEST_RING:
                ring = [*ring[: _LONGEST_RING - 1], "…"]
            names = " follows ".join(ring)
            raise BadInput(
                f"{self.key_of(ring[0])}.follows: {names}, in a ring; a line of followers must end at a walker"
            ) from None

    def walker_named(self, name: str | None) -> str:
        """Check a walker's name and return it. None stands for the scene's only walker."""
        if name is None:
            if len(self.walker) > 1:
                raise BadInput(f"name the walker, as there are several: {', '.join(list(self.walker)[:20])}")
            return next(iter(self.walker))
        return known_name("walker", name, self.walker)
