"""Stops a script that never yields. Behaviours share one thread, so it has to be done from another."""

import ctypes
import inspect
import sys
import threading
import time
from types import CodeType, FrameType

PATIENCE = 2.0
_SECOND_OFFENCE = 0.1
"""The same script runs in every lane and preview. Once it is known to hang, each need not wait again."""
_POLL = 0.05


class NeverYields(BaseException):
    """Not an Exception, so that the script's own `except Exception` can't swallow it."""

    def __str__(self) -> str:
        return (
            f"this ran for {PATIENCE:g} s without a yield. Put `dt = yield` or `yield wait(0.1)` in its loop."
        )


_files: set[str] = set()


def watch(filename: str) -> None:
    """From now on, interrupt the calling thread if it stays in that file's code."""
    if not _files:
        threading.Thread(target=_patrol, args=(threading.get_ident(),), daemon=True, name="watchdog").start()
    _files.add(filename)


def _patrol(thread: int) -> None:
    known: set[CodeType] = set()
    caller, polls = None, 0
    while True:
        time.sleep(_POLL)
        inner, outer = _script_frames(sys._current_frames().get(thread))
        # Each resume is a new call, so the same calling frame means that nothing has yielded.
        now_calling = outer.f_back if outer else None
        polls = polls + 1 if now_calling is not None and now_calling is caller else 0
        caller = now_calling
        if inner and polls * _POLL >= (_SECOND_OFFENCE if inner.f_code in known else PATIENCE):
            known.add(inner.f_code)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(NeverYields))
            polls = 0


def _script_frames(frame: FrameType | None) -> tuple[FrameType | None, FrameType | None]:
    """The innermost frame of a script, and the outermost of the generators or calls that lead to it."""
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
