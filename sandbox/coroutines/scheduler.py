"""The public scheduler, which runs behaviours in a game's own loop."""

from sandbox.coroutines.clock import Clock
from sandbox.coroutines.forgotten import refuse_forgotten_yields
from sandbox.coroutines.task import Behaviour, Task
from sandbox.motion.springs import check_dt


class Scheduler:
    """Runs behaviours, which are generators, and resumes each at the exact time that it waits for.

    An exception that no behaviour catches ends its own task only. It is raised, with its traceback, by
    the call that ran it, once the other tasks have had their turn.

    Example:
        >>> from sandbox import Scheduler, wait
        >>> scheduler = Scheduler()
        >>> def fuse():
        ...     yield wait(0.25)
        ...     print("bang at", scheduler.now)
        >>> task = scheduler.start(fuse())
        >>> scheduler.advance(1.0)  # however long the frame is, the bang is on time
        bang at 0.25
        >>> task.done
        True
    """

    def __init__(self) -> None:
        self._clock = Clock()

    @property
    def now(self) -> float:
        """The time in seconds. Inside a behaviour, it is the time of the event that woke it."""
        return self._clock.now

    def start(self, behaviour: Behaviour) -> Task:
        """Run `behaviour` now, up to its first `yield`, and return its task.

        The task has `done`, `result` and `cancel()`. It has no parent, wherever it is started.

        Raises:
            TypeError: `behaviour` is not a generator. Write `start(patrol())`, not `start(patrol)`.
            RuntimeError: It, or a behaviour that it calls, has a line such as `wait(1)` with no `yield`.
        """
        refuse_forgotten_yields(behaviour)
        return Task.start(self._clock, behaviour)

    def advance(self, dt: float) -> None:
        """Run one frame, `dt` seconds after the last: first what is due, then what waits for the frame.

        Raises:
            ValueError: `dt` is negative or not finite.
        """
        check_dt(dt)
        time, residue = self._clock.after_last_frame(float(dt))
        self._clock.frame(time, residue)
