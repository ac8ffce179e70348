"""The two ways to run a model: play the pieces that an exact one yields, or resume a per-frame one in each frame."""

from collections.abc import Callable, Iterable
from typing import Protocol, TypeVar

from sandbox.coroutines import Behaviour, Task, wait_till
from sandbox.coroutines.task import NextFrame, Outcome, UseFrames
from sandbox.world.actor import AnyActor, FrameOrder
from sandbox.world.bodies import Body
from sandbox.world.feeds import INTERRUPTED


class Timed(Protocol):
    @property
    def end(self) -> float: ...


AnyPiece = TypeVar("AnyPiece", bound=Timed)


def run_exact(
    pieces: Iterable[AnyPiece],
    append: Callable[[AnyPiece], None],
    wait_till: Callable[[float], object] = wait_till,
) -> Behaviour:
    """Append each piece to the actor's track, and sleep until it ends. Stop if that sleep is interrupted."""
    for piece in pieces:
        append(piece)
        if (yield wait_till(piece.end)) is INTERRUPTED:
            return


def run_per_frame(actor: AnyActor, body: Body, order: FrameOrder) -> Behaviour:
    """Run the actor's model, with its bare `yield` waiting for the actor's next frame or tick."""
    yield UseFrames(_ModelFrames(body, actor.frames(order)))
    yield actor.model.start(body, actor.settings.params)


def from_time(time: float, behaviour: Behaviour) -> Behaviour:
    yield wait_till(time)
    yield behaviour


class _ModelFrames(NextFrame):
    """What a model's `dt = yield` waits on. The body first finishes its frame, which may give a `dt` at once."""

    def __init__(self, body: Body, frames: NextFrame) -> None:
        self._body, self._frames = body, frames

    def suspend(self, task: Task) -> Outcome | None:
        owed = self._body._end_frame()
        return self._frames.suspend(task) if owed is None else (owed, None)

    def __repr__(self) -> str:
        return repr(self._frames)
