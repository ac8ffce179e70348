"""The tables that a lesson adds to a scene: its steps, their controls, and labels and measures on the stage."""

from typing import Annotated, Any, Literal, Self, TypeGuard

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    TypeAdapter,
    ValidationInfo,
    model_validator,
)

from sandbox.files.errors import BadInput
from sandbox.files.limits import MAX_LANES, MAX_SECONDS
from sandbox.motion.geometry import Point
from sandbox.scene.fields import NotNegative, Position, Settings, Table, check_coordinates

MEASURES = ("braking_distance", "door_gap", "grip")
LONGEST_WAIT = 60.0
"""A step waits this many seconds at most for the event that ends it."""


def _is_number_up_to(value: object, most: float) -> TypeGuard[float]:
    """Return whether a value is a number from 0 to `most`. Python counts a bool as a number, and this doesn't."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return False
    return 0 <= value <= most


def _region(box: list[float], info: ValidationInfo) -> list[float]:
    if box and (len(box) != 4 or min(box[2:]) < 0.01):
        raise BadInput("write [x, y, width, height], with sizes of 0.01 or more, or [] for the whole scene")
    return check_coordinates(box, info)


Zoom = Annotated[list[float], AfterValidator(_region)]


def _place(value: object, info: ValidationInfo) -> str | Point:
    if isinstance(value, str):
        return value
    if not isinstance(value, list | tuple):
        raise BadInput("must be an actor's name, or a point such as [3, 1.5]")
    return TypeAdapter(Position, config=Table.model_config).validate_python(value, context=info.context)


def _marked(value: object, info: ValidationInfo) -> str | float | Point:
    if isinstance(value, str | list | tuple):
        return _place(value, info)
    if _is_number_up_to(value, 1):
        return value
    raise BadInput(f"must be an actor, a point, a share from 0 to 1, or one of {', '.join(MEASURES)}")


class Mark(Table):
    at: Annotated[
        str | float | Point, PlainValidator(_marked, json_schema_input_type=str | float | Point)
    ] = Field(
        description="An actor, a point, a share of the follower's way to its target, "
        "or `braking_distance`, `door_gap` or `grip`."
    )
    to: Annotated[str | Point, PlainValidator(_place, json_schema_input_type=str | Point)] | None = Field(
        default=None, description="Another actor or point. The mark then measures the distance to it."
    )
    label: str | None = Field(
        default=None, description="Its text, with live numbers. By default, its size, name or place."
    )
    colour: str = Field(
        default="braking",
        description="An actor, a lane as in `lane2`, or a state of the speed plot, to match.",
    )
    lane: int | None = Field(
        default=None,
        ge=1,
        le=MAX_LANES,
        description="The one lane that it marks, from 1. By default, each stage.",
    )

    @model_validator(mode="after")
    def _measures_between_places(self) -> Self:
        if self.to is not None and (self.at in MEASURES or isinstance(self.at, int | float)):
            raise BadInput("`to` goes only with an `at` that is an actor or a point")
        return self


class StepEnd(Table):
    arrives: str | None = Field(
        default=None,
        description="Event: this walker comes to rest, or this follower has covered its `threshold` of the gap.",
    )
    signal: str | None = Field(default=None, description="Event: a behaviour fires `me.signal` of this name.")
    after: NotNegative = Field(
        default=0, le=LONGEST_WAIT, description="It plays on for this long after the event."
    )

    @model_validator(mode="after")
    def _has_one_event(self) -> Self:
        if (self.arrives is None) == (self.signal is None):
            raise BadInput('name one event, as in { arrives = "hero" } or { signal = "noise" }')
        return self


def _end(value: object) -> float | StepEnd:
    if isinstance(value, dict):
        return StepEnd.model_validate(value)
    if _is_number_up_to(value, MAX_SECONDS):
        return float(value)
    raise BadInput(f'must be a time from 0 to {MAX_SECONDS:,g}, or an event such as {{ arrives = "hero" }}')


def _choice(value: object) -> object:
    if not isinstance(value, bool | int | float | str):
        raise BadInput("must be a number, a name, true or false")
    return value


class StepControl(Table):
    set: str = Field(description="The setting that it changes, as in `pet.dragon.time` or `lane.2.fps`.")
    values: list[Annotated[Any, PlainValidator(_choice, json_schema_input_type=bool | float | str)]] = Field(
        min_length=1,
        max_length=9,
        description="Up to 9 values to choose from. The step's own value is added.",
    )
    label: str | None = Field(default=None, description="Its name. By default, the setting's.")

    @model_validator(mode="after")
    def _offers_each_value_once(self) -> Self:
        if len(set(self.values)) < len(self.values):
            raise BadInput("values holds the same value twice")
        if self.set.partition(".")[0] == "step":
            raise BadInput("a control can't change a step; name the setting itself, as in pet.dragon.time")
        return self


def _control(value: object) -> object:
    """Expand a control's short form, "fps", to its table."""
    if value == "fps":
        return {"set": "fps", "values": [5, 10, 30, 60, 144]}
    if isinstance(value, str):
        raise BadInput(f'write "fps", or a table such as {{ set = "{value:.60}", values = [1, 2, 4] }}')
    return value


class LessonStep(Table):
    title: str = Field(
        default="", max_length=80, description="A heading for the caption, such as a question."
    )
    card: bool = Field(
        default=False, description="The title and the caption fill the screen, and nothing plays."
    )
    question: bool | None = Field(
        default=None,
        description="The published page covers the next step until the reader has guessed. "
        "By default, it does so if the title or the caption ends in `?`, unless the step is a card.",
    )
    caption: str = Field(description="What the step says. It may hold live numbers, as in `{hero.speed}`.")
    start: NotNegative | None = Field(
        default=None, le=MAX_SECONDS, description="It goes to this time first. By default it plays on."
    )
    until: (
        Annotated[float | StepEnd, PlainValidator(_end, json_schema_input_type=NotNegative | StepEnd)] | None
    ) = Field(default=None, description="It plays up to this time or this event, and waits.")
    set: Settings = Field(default={}, description="Settings that change from this step on.")
    controls: list[
        Annotated[StepControl, BeforeValidator(_control, json_schema_input_type=Literal["fps"] | StepControl)]
    ] = Field(
        default=[],
        max_length=3,
        description='Up to 3 large controls for this step, in the window and on the page: `"fps"`, or a table.',
    )

    @property
    def is_open_ended(self) -> bool:
        """Whether the step has no end, and so repeats while the viewer experiments."""
        return self.until is None and not self.card

    @property
    def is_question(self) -> bool:
        """Whether the next step gives an answer that the audience should guess first."""
        if self.question is not None:
            return self.question
        texts = (self.title, self.caption)
        return not self.card and any(text.rstrip().endswith(("?", "？")) for text in texts)

    @model_validator(mode="after")
    def _plays_forward(self) -> Self:
        if self.card and (self.until is not None or self.controls):
            raise BadInput("a card shows only words, so it takes no until and no controls")
        if self.start is not None and isinstance(self.until, float) and self.until < self.start:
            raise BadInput("until is before start")
        if len({control.set for control in self.controls}) < len(self.controls):
            raise BadInput("two controls change the same setting")
        return self
