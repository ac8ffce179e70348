"""A scene's cues. Each has one time and one action, such as closing a door or pushing a player's stick."""

from typing import Annotated, Self

from pydantic import Field, PlainValidator, WithJsonSchema, model_validator

from sandbox.files.errors import BadInput
from sandbox.files.limits import MAX_LANES
from sandbox.scene.fields import FrameRate, NotNegative, Position, Table
from sandbox.scene.takes import Take, as_take

CUE_TIMES = ("at", "after", "when")
CUE_ACTIONS = ("close", "open", "teleport", "send", "steer", "fps")


class Nearing(Table):
    walker: str | None = Field(
        default=None, description="Who approaches. It may be left out if there is only one."
    )
    before: str = Field(description="The door that his route crosses.")
    distance: NotNegative = Field(description="How far along his route before the door.")


class Cue(Table):
    at: NotNegative | None = Field(default=None, description="Time: this scene time.")
    after: NotNegative | None = Field(
        default=None, description="Time: this long after the cue above, each time."
    )
    when: Nearing | None = Field(default=None, description="Time: on every approach of a walker to a door.")
    close: str | None = Field(default=None, description="Action: close this door.")
    open: str | None = Field(default=None, description="Action: open this door.")
    teleport: str | None = Field(default=None, description="Action: put this walker at `to`.")
    send: str | None = Field(
        default=None, description="Action: replace the rest of this walker's route by `to`."
    )
    steer: str | None = Field(
        default=None, description="Action: push this player's stick. It holds until the next push."
    )
    fps: FrameRate | None = Field(default=None, description="Action: switch to this frame rate.")
    to: Position | None = Field(default=None, description="Where `teleport` or `send` takes him.")
    stick: Position | None = Field(
        default=None, description="For `steer`: [x, y]. A length over 1 counts as 1."
    )
    take: Annotated[Take, PlainValidator(as_take), WithJsonSchema({"type": "string"})] | None = Field(
        default=None,
        description='For `steer`, in place of `stick`: many pushes, each as time, x and y, as in "0 1 0; 1.5 0 0". '
        "A fourth number is 1 while the jump button is down.",
    )
    jump: bool | None = Field(
        default=None,
        description="For `steer`, in side view: true presses the jump button, and false lets it go.",
    )
    lane: int | None = Field(
        default=None,
        ge=1,
        le=MAX_LANES,
        description="The one lane that `fps` switches, from 1. By default, all.",
    )

    @model_validator(mode="after")
    def _one_time_and_one_action(self) -> Self:
        for kind, keys in (("time", CUE_TIMES), ("action", CUE_ACTIONS)):
            given = [key for key in keys if getattr(self, key) is not None]
            if len(given) != 1:
                found = f"this has {' and '.join(given)}" if given else "this has none"
                raise BadInput(f"a cue needs one {kind} ({', '.join(keys)}); {found}")
        if (self.to is None) == (self.action in ("teleport", "send")):
            raise BadInput(f"{self.action} {'needs to = [x, y]' if self.to is None else 'takes no `to`'}")
        pushes = self.stick is not None or self.jump is not None
        if pushes + (self.take is not None) != (self.steer is not None):
            raise BadInput(
                "steer goes with one of stick = [x, y] and take; jump = true may stand in for a stick, or beside one"
            )
        if self.lane is not None and self.fps is None:
            raise BadInput("lane goes only with fps")
        return self

    @property
    def action(self) -> str:
        return next(key for key in CUE_ACTIONS if getattr(self, key) is not None)

    @property
    def label(self) -> str:
        return self.fps.label if self.fps else f"{self.action} {getattr(self, self.action)}"
