"""The public scheduler, which runs behaviours in a game's own loop."""

from sandbox.coroutines.clock import Clock
from sandbox.coroutines.task import Behaviour, Task
from sandbox.motion.springs import check_dt


class Scheduler:
    """Runs behaviours.

    An exception that no behaviour catches ends its own task only. It is raised, with its traceback, by
    the call that ran it, once the other tasks have had their turn.
    """

    def __init__(self) -> None:
        self._clock = Clock()

    @property
    def now(self) -> float:
        return self._clock.now

    def start(self, behaviour: Behaviour) -> Task:
        """Run `behaviour` now, up to its first `yield`. The task has no parent, wherever it is started."""
        return Task.start(self._clock, behaviour)

    def advance(self, dt: float) -> None:
        """Run one frame, `dt` seconds after the last."""
        check_dt(dt)
        self._clock.frame(*self._clock.after_last_frame(float(dt)))
