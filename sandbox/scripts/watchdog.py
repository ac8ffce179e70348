"""Stops a script that never yields.

A timer thread signals the main thread, which then inspects its own stack. No other thread can do that safely,
because the stack frames change as it reads them.
"""

import _thread
import inspect
import signal
import threading
import time
from types import CodeType, FrameType

PATIENCE = 2.0
CLOCK = time.monotonic
_SECOND_OFFENCE = 0.1
"""The time limit for code that has hung once. It is short, because every lane runs the same script."""
_POLL = 0.05
_SIGNAL = getattr(signal, "SIGUSR1", signal.SIGABRT)
"""The signal is only simulated, so it interrupts no system call. Windows has no SIGUSR1, so it uses SIGABRT."""


class NeverYields(BaseException):
    """Raised in a script that hangs. It isn't an Exception, so that `except Exception` can't swallow it."""

    def __str__(self) -> str:
        return (
            f"this ran for {PATIENCE:g} s without a yield. Put `dt = yield` or `yield wait(0.1)` in its loop."
        )


_files: set[str] = set()


def watch(filename: str) -> None:
    """From now on, interrupt the main thread if it runs that file's code for too long without yielding."""
    if not _files:
        signal.signal(_SIGNAL, _Watchdog().look)
        threading.Thread(target=_signal_regularly, daemon=True, name="watchdog").start()
    _files.add(filename)


def _signal_regularly() -> None:
    while True:
        time.sleep(_POLL)
        _thread.interrupt_main(_SIGNAL)


class _Watchdog:
    def __init__(self) -> None:
        self._offenders: set[CodeType] = set()
        self._caller: FrameType | None = None
        self._since = 0.0

    def look(self, number: int, frame: FrameType | None) -> None:
        inner, outer = _script_frames(frame)
        # Each resume is a new call, so the same calling frame means that nothing has yielded.
        caller = outer.f_back if outer else None
        now = CLOCK()
        if caller is not self._caller:
            self._caller = caller
            self._since = now
        elif inner and now - self._since >= (
            _SECOND_OFFENCE if inner.f_code in self._offenders else PATIENCE
        ):
            self._offenders.add(inner.f_code)
            raise NeverYields


def _script_frames(frame: FrameType | None) -> tuple[FrameType | None, FrameType | None]:
    """Return the innermost stack frame of a script, and the outermost generator or call that leads to it."""
    inner = outer = None
    while frame:
        in_script = frame.f_code.co_filename in _files
        if in_script:
            inner = inner or frame
        if in_script or (
            outer is not None and outer.f_back is frame and frame.f_code.co_flags & inspect.CO_GENERATOR
        ):
            outer = frame
        frame = frame.f_back
    return inner, outer
