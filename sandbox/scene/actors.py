"""The tables of walkers, pets and doors. Their models' settings come from `sandbox.tuning`."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from sandbox.files.errors import BadInput, within
from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import Point, tamed
from sandbox.motion.routes import SAME_POINT, Handling, Waypoint
from sandbox.motion.runs import ramp
from sandbox.motion.ticks import Ticks
from sandbox.scene.fields import Colour, NotNegative, Position, Table, check_coordinates, metre_in
from sandbox.tuning.followers import FollowerTuning
from sandbox.tuning.settings import Setting, Shape, Tuning, settings_of
from sandbox.tuning.sliders import Slider
from sandbox.tuning.walkers import FrictionTuning, PlayerTuning, RouteTuning, WaypointTuning

TWO_FORMS = {"accel": "accel_distance", "brake": "brake_distance"}
"""For each setting that a scene may also give as a distance, the key of that distance."""


class RoutePoint(Table, WaypointTuning):
    at: Position = Field(description="Where it is.")
    t: NotNegative | None = Field(default=None, description="For `replay`: the time at which he is here.")


def _as_table(point: object) -> object:
    """Expand a waypoint's short form, [x, y], to { at = [x, y] }."""
    if isinstance(point, dict):
        return point
    return {"at": point}


class ActorSettings(Table, Tuning):
    """The keys that walkers, pets and the camera share."""

    model: str
    colour: Colour | None = Field(
        default=None, description='As in "#56b4e9". By default, the next of the palette.'
    )
    behaviour: str | None = Field(
        default=None, description="A generator that ships with the app, or one from --script."
    )
    params: dict[str, Any] = Field(default={}, description="The model's own settings, as in { k = 0.1 }.")
    tick: Annotated[
        float | None,
        Setting(
            "It moves only this many times a second, whatever the frame rate.",
            Slider("Fixed step", "Hz", 5, 240),
            at_least=1,
            at_most=1000,
            rare=True,
        ),
    ] = None
    interpolate: Annotated[
        bool,
        Setting(
            "With `tick`: show it between its last two ticks, one tick late.",
            Slider("Interpolate", "", 0, 1),
            Shape.SWITCH,
            rare=True,
        ),
    ] = False

    @property
    def ticks(self) -> Ticks | None:
        """The actor's fixed time step, or None if it has none."""
        if not self.tick:
            return None
        return Ticks(self.tick, self.interpolate)

    @model_validator(mode="after")
    def _complete(self, info: ValidationInfo) -> Self:
        """Scale the default lengths to the scene's unit, and check the settings against each other."""
        for name, setting in settings_of(type(self)).items():
            value = getattr(self, name)
            if not setting.slider.is_length or value is None:
                continue
            is_default = name not in self.model_fields_set
            if is_default and not isinstance(value, tuple):
                # The table is frozen, so the value is written past pydantic's guard.
                vars(self)[name] = value * metre_in(info)
            elif isinstance(value, tuple) and setting.shape is not Shape.AXES:
                coordinates = list(value)
                if isinstance(value, Bounds):
                    coordinates = list(value.sides.values())  # its open sides are infinite, and are left out
                with within(name):
                    check_coordinates(coordinates, info)
        self._derive()
        self.check_together()
        return self

    def _derive(self) -> None:
        """Fill in the settings that the scene gives in another form."""


class SetAside(Table):
    """What a walker had before he was taken over or let go. It does nothing until he gets it back."""

    model: str | None = None
    behaviour: str | None = None
    params: dict[str, Any] = Field(default={})


class WalkerSettings(ActorSettings, FrictionTuning, RouteTuning, PlayerTuning):
    model: str = Field(
        default="planned", description="How he is moved: a bundled model, or one from --script."
    )
    route: list[
        Annotated[RoutePoint, BeforeValidator(_as_table, json_schema_input_type=Position | RoutePoint)]
    ] = Field(min_length=1, description="Waypoints: [x, y], or { at = [x, y], speed = 1, wait = 0.5 }.")
    look: Literal["traveller", "guard", "thief"] = Field(
        default="traveller", description="How he is dressed. His coat has his `colour`."
    )
    loop: bool = Field(default=False, description="The last waypoint leads back to the first.")
    when_steered: SetAside | None = Field(
        default=None,
        description="The `model`, `behaviour` and `params` that he gets when you take control. The window writes it.",
    )
    when_let_go: SetAside | None = Field(default=None, description="The same, for when you let go of him.")
    accel_distance: Annotated[
        float | None,
        Setting(
            "The distance from rest to top speed, in place of `accel`.",
            Slider("Speed-up distance", "m", 0.1, 8),
            above=0,
        ),
    ] = None
    brake_distance: Annotated[
        float | None,
        Setting(
            "The distance from top speed to rest, in place of `brake`.",
            Slider("Braking distance", "m", 0.1, 8),
            above=0,
        ),
    ] = None
    accept_radius: Annotated[
        float,
        Setting(
            "For a model that doesn't plan: a waypoint this near counts as reached.",
            Slider("Accept radius", "m", 0.01, 1),
            above=0,
            rare=True,
        ),
    ] = 0.1

    size: Annotated[
        Point | None,
        Setting(
            "[width, height] of a player's box, which walls stop. By default [0.5, 0.5] round his position, "
            "or in side view [0.5, 1.6] above it.",
            Slider("Size", "m", 0.1, 3),
            Shape.POINT,
            at_least=1e-3,
            rare=True,
            needs="walls",
        ),
    ] = None

    def _derive(self) -> None:
        """Work out `accel` and `brake` where the scene gives them as distances."""
        for rate_key, distance_key in TWO_FORMS.items():
            distance = getattr(self, distance_key)
            if distance is None:
                continue
            if rate_key in self.model_fields_set:
                raise BadInput(f"give {rate_key} or {distance_key}, not both")
            acceleration = ramp(0, tamed(self.top_speed), distance)
            vars(self)[rate_key] = tamed(acceleration)

    def handling_for(self, plans: bool) -> Handling:
        """Return the walker's limits for the planner. Only a model that `plans` can run past the last waypoint."""
        if plans:
            return self.handling
        return replace(self.handling, stop_at_end=True)

    def waypoints(self, rounded: bool = True) -> list[Waypoint]:
        """Return the walker's route for the planner. Only a model that plans can take `rounded` corners."""
        return [point.waypoint(point.at, self, number, rounded) for number, point in enumerate(self.route)]


class LevelLimits(Bounds):
    """A follower's limits that were worked out from the level's size, for `limits = "level"`."""


_LogRow = Annotated[list[float], Field(min_length=3, max_length=3), AfterValidator(check_coordinates)]
"""One row of a pet's `log`: [t, x, y]."""


class PetSettings(ActorSettings, FollowerTuning):
    model: str = Field(
        default="spring", description="How it is moved: a bundled model, or one from --script."
    )
    follows: str | None = Field(
        default=None,
        description="Its leader: any other actor. It may be left out if there is only one walker.",
    )
    log: list[_LogRow] | None = Field(
        default=None, min_length=1, description="For `logged`: rows of [t, x, y]."
    )

    @property
    def limited_by_level(self) -> bool:
        """Whether the scene gave `limits = "level"`. `limits` then holds the bounds that were worked out."""
        return isinstance(self.limits, LevelLimits)


class CameraSettings(PetSettings):
    width: Annotated[
        float,
        Setting(
            "The width of its view.", Slider("Width in view", "m", 4, 100), above=0, at_most=1e7, rare=True
        ),
    ] = 11
    height: Annotated[
        float | None,
        Setting(
            "The height of its view. With this, the frame keeps its shape, whatever the window's.",
            Slider("Height in view", "m", 3, 60),
            above=0,
            at_most=1e7,
            rare=True,
        ),
    ] = None


class DoorSettings(Table):
    from_: Position = Field(alias="from", description="One end.")
    to: Position = Field(description="The other end.")
    closed: bool = Field(default=False, description="Whether it starts closed.")

    @model_validator(mode="after")
    def _has_width(self) -> Self:
        if math.dist(self.from_, self.to) <= SAME_POINT:
            raise BadInput("from and to are the same point; a door needs a width")
        return self
