"""A scene's cues. Each has one time and one action, such as closing a door or pushing a player's stick."""

from typing import Annotated, Self

from pydantic import Field, PlainValidator, WithJsonSchema, model_validator

from sandbox.files.errors import BadInput
from sandbox.files.limits import MAX_LANES
from sandbox.scene.fields import FrameRate, NotNegative, Position, Table
from sandbox.scene.takes import Take, as_take
from sandbox.scene.words import ENGLISH, Words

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
        "A fourth number adds 1 while the jump button is down, and 2 while the action button is.",
    )
    start: Position | None = Field(
        default=None,
        description="For a `take` at time 0: where he stands at first, in place of his route's first point.",
    )
    facing: float | None = Field(
        default=None, allow_inf_nan=False, description="For `start`: the way that he faces there, in degrees."
    )
    jump: bool | None = Field(
        default=None,
        description="For `steer`, in side view: true presses the jump button, and false lets it go.",
    )
    action: bool | None = Field(
        default=None,
        description="For `steer`: true presses the action button, and false lets it go.",
    )
    lane: int | None = Field(
        default=None,
        ge=1,
        le=MAX_LANES,
        description="The one lane that `fps` switches, from 1. By default, all.",
    )

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        """Refuse a cue that lacks a key which its action needs, or has one that its action would ignore."""
        self._require_one("time", CUE_TIMES)
        self._require_one("action", CUE_ACTIONS)

        needs_place = self.kind in ("teleport", "send")
        if needs_place and self.to is None:
            raise BadInput(f"{self.kind} needs to = [x, y]")
        if not needs_place and self.to is not None:
            raise BadInput(f"{self.kind} takes no `to`")

        has_push = any(each is not None for each in (self.stick, self.jump, self.action))
        has_take = self.take is not None
        has_input = has_push or has_take
        steers = self.steer is not None
        if steers != has_input or (has_push and has_take):
            raise BadInput(
                "steer goes with one of stick = [x, y] and take; "
                "jump = true or action = true may stand in for a stick, or beside one"
            )

        if self.start is not None and not (has_take and self.at == 0):
            raise BadInput("start goes only with a take, and at = 0")
        if self.facing is not None and self.start is None:
            raise BadInput("facing goes only with start")
        if self.lane is not None and self.fps is None:
            raise BadInput("lane goes only with fps")
        return self

    def _require_one(self, kind: str, keys: tuple[str, ...]) -> None:
        given = [key for key in keys if getattr(self, key) is not None]
        if len(given) != 1:
            found = " and ".join(given) or "none"
            raise BadInput(f"a cue needs one {kind} ({', '.join(keys)}); this has {found}")

    @property
    def kind(self) -> str:
        """The one key of `CUE_ACTIONS` that this cue gives."""
        return next(key for key in CUE_ACTIONS if getattr(self, key) is not None)

    @property
    def label(self) -> str:
        """A short name for the timeline and for messages, such as "close gate" or "10 FPS"."""
        return self.label_in(ENGLISH)

    def label_in(self, words: Words) -> str:
        if self.fps:
            return self.fps.label_in(words)
        return words(f"{self.kind} {{name}}", name=getattr(self, self.kind))


class Detour(Cue):
    """The moment at which the user took a walker over or let him go, as a teleport to where he stood.

    The replay that gives him his new model has another past, so this puts things back. No scene's file has one.
    """

    heading: float = 0.0
    """The way that he faced, in degrees."""
    followers: dict[str, Position] = Field(default_factory=dict)
    """Where each of his followers was."""
