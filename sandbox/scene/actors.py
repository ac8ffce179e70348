"""The tables of walkers, pets and doors. Each setting is declared here once, for files, sliders and docs."""

from __future__ import annotations

import math
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from sandbox.motion.geometry import clamp
from sandbox.motion.routes import SAME_POINT, Limits, Waypoint
from sandbox.motion.runs import ramp
from sandbox.motion.springs import EndlessSpring, check_threshold
from sandbox.scene.errors import BadInput
from sandbox.scene.fields import Colour, NotNegative, Position, Positive, Table
from sandbox.scene.sliders import Slider

TWO_FORMS = {"accel": "accel_distance", "brake": "brake_distance"}
DEFAULT_ACCEL, DEFAULT_BRAKE, EMERGENCY_FACTOR = 8.0, 4.0, 4


class RoutePoint(Table):
    at: Position = Field(description="Where it is.")
    speed: Annotated[NotNegative | None, Slider("Speed limit", "m/s", 0, 10)] = Field(
        default=None, description="The most that his speed may be here."
    )
    wait: Annotated[NotNegative, Slider("Wait", "s", 0, 5)] = Field(
        default=0, description="If above 0, he stops here for this long."
    )
    t: NotNegative | None = Field(default=None, description="For `replay`: the time at which he is here.")


def _as_table(point: object) -> object:
    return point if isinstance(point, dict) else {"at": point}


class Actor(Table):
    colour: Colour | None = Field(
        default=None, description='As in "#56b4e9". By default, the next of the palette.'
    )
    behaviour: str | None = Field(
        default=None, description="A generator that ships with the app, or one from --script."
    )
    params: dict[str, Any] = Field(default={}, description="The model's own settings, as in { k = 0.1 }.")


class WalkerSettings(Actor):
    route: list[
        Annotated[RoutePoint, BeforeValidator(_as_table, json_schema_input_type=Position | RoutePoint)]
    ] = Field(min_length=1, description="Waypoints: [x, y], or { at = [x, y], speed = 1, wait = 0.5 }.")
    loop: bool = Field(default=False, description="The last waypoint leads back to the first.")
    model: str = Field(
        default="planned", description="How he is moved: a bundled model, or one from --script."
    )
    top_speed: Annotated[Positive, Slider("Top speed", "m/s", 0.5, 10)] = Field(
        default=4, description="The speed at which he cruises."
    )
    accel: Annotated[Positive | None, Slider("Acceleration", "m/s²", 0.5, 40)] = Field(
        default=None, description=f"How hard he speeds up. By default {DEFAULT_ACCEL:g}."
    )
    accel_distance: Annotated[Positive | None, Slider("Speed-up distance", "m", 0.1, 8)] = Field(
        default=None, description="The distance from rest to top speed, in place of `accel`."
    )
    brake: Annotated[Positive | None, Slider("Braking", "m/s²", 0.5, 40)] = Field(
        default=None,
        description=f"How hard he slows down when nothing surprises him. By default {DEFAULT_BRAKE:g}.",
    )
    brake_distance: Annotated[Positive | None, Slider("Braking distance", "m", 0.1, 8)] = Field(
        default=None, description="The distance from top speed to rest, in place of `brake`."
    )
    emergency_brake: Annotated[Positive | None, Slider("Emergency brake", "m/s²", 2, 80)] = Field(
        default=None,
        description="The hardest that he brakes to keep his gap from a slammed door. "
        f"By default {EMERGENCY_FACTOR} × `brake`.",
    )
    full_speed_angle: Annotated[float, Slider("Full-speed turn", "°", 0, 90)] = Field(
        default=20, ge=0, lt=180, description="A turn up to this is taken at top speed."
    )
    stop_angle: Annotated[float, Slider("Stopping turn", "°", 30, 180)] = Field(
        default=120, gt=0, le=180, description="At a turn of this or more he stops, and turns on the spot."
    )
    turn_rate: Annotated[Positive, Slider("Turn rate", "°/s", 60, 1080)] = Field(
        default=360, description="How fast he turns on the spot."
    )
    door_gap: Annotated[NotNegative, Slider("Door gap", "m", 0, 2)] = Field(
        default=0.5, description="How far along the route before a closed door he stands."
    )
    accept_radius: Annotated[Positive, Slider("Accept radius", "m", 0.01, 1)] = Field(
        default=0.1, description="For a model that doesn't plan: a waypoint this near counts as reached."
    )

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        for rate, distance in TWO_FORMS.items():
            if getattr(self, rate) is not None and getattr(self, distance) is not None:
                raise BadInput(f"give {rate} or {distance}, not both")
        if self.stop_angle <= self.full_speed_angle:
            raise BadInput(
                f"stop_angle ({self.stop_angle:g}) must exceed full_speed_angle ({self.full_speed_angle:g})"
            )
        return self

    @property
    def limits(self) -> Limits:
        def tame(value: float) -> float:
            # Beyond these no motion could show a difference, and squares would leave the range of a float.
            return clamp(value, 1e-30, 1e30)

        def rate(given: float | None, distance: float | None, default: float) -> float:
            return tame(ramp(0, top_speed, distance) if distance else given or default)

        top_speed = tame(float(self.top_speed))
        brake = rate(self.brake, self.brake_distance, DEFAULT_BRAKE)
        return Limits(
            top_speed=top_speed,
            accel=rate(self.accel, self.accel_distance, DEFAULT_ACCEL),
            brake=brake,
            emergency_brake=tame(self.emergency_brake or EMERGENCY_FACTOR * brake),
            full_speed_angle=self.full_speed_angle,
            stop_angle=self.stop_angle,
            turn_rate=self.turn_rate,
            door_gap=self.door_gap,
            accept_radius=self.accept_radius,
        )

    @property
    def waypoints(self) -> list[Waypoint]:
        return [
            Waypoint(point.at, math.inf if point.speed is None else point.speed, point.wait, number)
            for number, point in enumerate(self.route)
        ]


class PetSettings(Actor):
    follows: str | None = Field(
        default=None, description="A walker's name. It may be left out if there is only one."
    )
    model: str = Field(
        default="spring", description="How it is moved: a bundled model, or one from --script."
    )
    time: Annotated[Positive, Slider("Catch-up time", "s", 0.1, 4)] = Field(
        default=1, description="The time in which it covers `threshold` of any distance."
    )
    threshold: Annotated[
        float, AfterValidator(check_threshold), Slider("Threshold", "", 0.5, 0.999, nearly_all=True)
    ] = Field(
        default=0.98, description="The share that it covers in `time`. Higher makes a harder first jump."
    )
    offset: Position = Field(default=(0, 0), description="Its target is the walker's position plus this.")
    start: Position | None = Field(default=None, description="Where it starts. By default, on its target.")

    @property
    def spring(self) -> EndlessSpring:
        return EndlessSpring(self.time, self.threshold)


class DoorSettings(Table):
    from_: Position = Field(alias="from", description="One end.")
    to: Position = Field(description="The other end.")
    closed: bool = Field(default=False, description="Whether it starts closed.")

    @model_validator(mode="after")
    def _has_width(self) -> Self:
        if math.dist(self.from_, self.to) <= SAME_POINT:
            raise BadInput("from and to are the same point; a door needs a width")
        return self
