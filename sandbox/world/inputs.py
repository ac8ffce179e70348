"""What an exact model is started with, for a stick and for a log. A follower's is a `Pursuit`."""

from collections.abc import Sequence
from typing import NamedTuple

from sandbox.motion.steering import Command, DoorsNear, Kinetics


class Steering(NamedTuple):
    start: Kinetics
    command: Command
    doors_near: DoorsNear = lambda *points: ()
    metre: float = 1.0


class Log(NamedTuple):
    rows: Sequence[tuple[float, complex]]
    metre: float
