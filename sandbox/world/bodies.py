"""What every model's `body` shares: its slips get an answer, and it keeps up with the frames."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from sandbox.coroutines import Task
from sandbox.coroutines.task import NextFrame, Outcome
from sandbox.world.declarations import Model
from sandbox.world.failures import no_such_member


class Body:
    _ASSIGNABLE: ClassVar[tuple[str, ...]] = ()
    _TO_MOVE: ClassVar[str] = ""
    _SETTINGS: ClassVar[dict[str, tuple[str, ...]]] = {}
    """For a member, the scene's settings behind it."""

    if not TYPE_CHECKING:  # or a checker would let every slip pass

        def __getattr__(self, name: str) -> Any:
            raise no_such_member("body", name, dir(self))

        def __setattr__(self, name: str, value: Any) -> None:
            if name[0] != "_" and name not in self._ASSIGNABLE:
                raise AttributeError(
                    f"`body.{name}` can't be set. {self._TO_MOVE}, and keep your own state in local variables."
                )
            object.__setattr__(self, name, value)


def settings_read(body: type[Body], model: Model) -> set[str]:
    return {setting for name in model.names_used for setting in body._SETTINGS.get(name, ())}


class ModelFrames(NextFrame):
    """A model's `dt = yield`. First `end_frame` lays what the model did; it may give a `dt` that is owed at once."""

    def __init__(self, end_frame: Callable[[], float | None], frames: NextFrame) -> None:
        self._end_frame, self._frames = end_frame, frames

    def suspend(self, task: Task) -> Outcome | None:
        owed = self._end_frame()
        return self._frames.suspend(task) if owed is None else (owed, None)

    def __repr__(self) -> str:
        return repr(self._frames)
