"""The tables of walkers, pets and doors. Each setting is declared here once, for files, sliders and docs."""

from __future__ import annotations

import math
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from sandbox.files.errors import BadInput
from sandbox.files.limits import MAX_COORDINATE, MAX_SECONDS
from sandbox.motion.damped import DampedSpring
from sandbox.motion.geometry import clamp
from sandbox.motion.routes import SAME_POINT, Limits, Waypoint
from sandbox.motion.runs import ramp
from sandbox.motion.springs import EndlessSpring, check_threshold
from sandbox.motion.ticks import Ticks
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
    corner_distance: Annotated[NotNegative | None, Slider("Corner distance", "m", 0, 4)] = Field(
        default=None, description="In place of the walker's, for this corner."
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
    tick: Annotated[float | None, Slider("Fixed step", "Hz", 5, 240)] = Field(
        default=None,
        ge=1,
        le=1000,
        description="It moves only this many times a second, whatever the frame rate.",
    )
    interpolate: bool = Field(
        default=False, description="With `tick`: show it between its last two ticks, one tick late."
    )

    @property
    def ticks(self) -> Ticks | None:
        return Ticks(self.tick, self.interpolate) if self.tick else None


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
    turn_accel: Annotated[Positive | None, Slider("Reversing", "m/s²", 0.5, 80)] = Field(
        default=None,
        description="A player's acceleration when the stick points against his velocity. By default `accel`.",
    )
    corner_distance: Annotated[NotNegative, Slider("Corner distance", "m", 0, 4)] = Field(
        default=0,
        description="How far before and after a corner his bend reaches. 0 keeps corners sharp.",
    )
    grip: Annotated[Positive, Slider("Grip", "m/s²", 0.5, 40)] = Field(
        default=8, description="The most acceleration that a bend may ask of him."
    )
    emergency_brake: Annotated[Positive | None, Slider("Emergency brake", "m/s²", 2, 80)] = Field(
        default=None,
        description="The hardest that he brakes to keep his gap from a slammed door. "
        f"By default {EMERGENCY_FACTOR} × `brake`.",
    )
    full_speed_angle: Annotated[float, Slider("Full-speed turn", "°", 0, 90)] = Field(
        default=20, ge=0, lt=180, description="A sharp turn up to this is taken at top speed."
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
        accel = rate(self.accel, self.accel_distance, DEFAULT_ACCEL)
        brake = rate(self.brake, self.brake_distance, DEFAULT_BRAKE)
        return Limits(
            top_speed=top_speed,
            accel=accel,
            brake=brake,
            emergency_brake=tame(self.emergency_brake or EMERGENCY_FACTOR * brake),
            full_speed_angle=self.full_speed_angle,
            stop_angle=self.stop_angle,
            turn_rate=self.turn_rate,
            door_gap=self.door_gap,
            accept_radius=self.accept_radius,
            turn_accel=tame(self.turn_accel or accel),
            grip=tame(self.grip),
        )

    def waypoints(self, rounded: bool = True) -> list[Waypoint]:
        """Only a model that plans can take bends."""
        return [
            Waypoint(
                point.at,
                math.inf if point.speed is None else point.speed,
                point.wait,
                number,
                rounded * (self.corner_distance if point.corner_distance is None else point.corner_distance),
            )
            for number, point in enumerate(self.route)
        ]


def _size(size: tuple[float, float]) -> tuple[float, float]:
    if min(size) < 0:
        raise BadInput("a width and a height must be 0 or more")
    return size


LogRow = Annotated[
    list[Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]], Field(min_length=3, max_length=3)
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
    frequency: Annotated[Positive, Slider("Frequency", "Hz", 0.1, 8)] = Field(
        default=1, description="For `damped`: how quickly it swings."
    )
    damping: Annotated[NotNegative, Slider("Damping", "", 0, 2)] = Field(
        default=0.7, description="For `damped`: under 1 it overshoots, and at 0 it swings for ever."
    )
    response: Annotated[float, Slider("Response", "", -2, 3)] = Field(
        default=0,
        description="For `damped`: above 0 it starts at once, at 2 it doesn't trail, and below 0 it winds up first.",
    )
    look_ahead: Annotated[float, Slider("Look-ahead", "s", 0, 1.5)] = Field(
        default=0,
        ge=-MAX_SECONDS,
        le=MAX_SECONDS,
        description="It aims where the walker's velocity would take him in this time.",
    )
    dead_zone: Annotated[Position, AfterValidator(_size)] | None = Field(
        default=None,
        description="[width, height] of a box in which the aim can move without moving the target.",
    )
    log: list[LogRow] | None = Field(
        default=None, min_length=1, description="For `logged`: rows of [t, x, y]."
    )
    offset: Position = Field(default=(0, 0), description="It aims at the walker's position plus this.")
    start: Position | None = Field(default=None, description="Where it starts. By default, on its target.")

    @property
    def spring(self) -> EndlessSpring:
        return EndlessSpring(self.time, self.threshold)

    @property
    def damped_spring(self) -> DampedSpring:
        return DampedSpring(self.frequency, self.damping, self.response)


class CameraSettings(PetSettings):
    width: Annotated[Positive, Slider("Width in view", "m", 4, 40)] = Field(
        default=11, le=MAX_COORDINATE, description="Metres across the picture."
    )


class DoorSettings(Table):
    from_: Position = Field(alias="from", description="One end.")
    to: Position = Field(description="The other end.")
    closed: bool = Field(default=False, description="Whether it starts closed.")

    @model_validator(mode="after")
    def _has_width(self) -> Self:
        if math.dist(self.from_, self.to) <= SAME_POINT:
            raise BadInput("from and to are the same point; a door needs a width")
        return self
