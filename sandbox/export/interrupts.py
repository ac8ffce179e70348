"""Treats SIGTERM and a closed terminal as Ctrl-C, so that temporary files are removed and edits are rescued."""

import signal
from types import FrameType

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


def end_gracefully() -> None:
    for number in _ENDINGS:
        if signal.getsignal(number) != signal.SIG_IGN:  # an ignored signal, as under nohup, stays ignored
            signal.signal(number, _interrupt)


def _interrupt(number: int, frame: FrameType | None) -> None:
    for each in _ENDINGS:  # a closing terminal hangs up twice, and the second must not cut the rescue short
        signal.signal(each, lambda *_: None)
    raise KeyboardInterrupt
