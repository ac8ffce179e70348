"""What an exact model is started with, for a stick and for a log. A follower's is a `Pursuit`."""

from collections.abc import Sequence
from typing import NamedTuple

from sandbox.motion.barriers import Barriers
from sandbox.motion.steering import Kinetics
from sandbox.motion.velocities import Command, Gravity


class Steering(NamedTuple):
    start: Kinetics
    command: Command
    barriers: Barriers = Barriers()
    gravity: Gravity | None = None
    """The player's gravity, or None unless the scene is in side view."""
    metre: float = 1.0


class LoggedPath(NamedTuple):
    rows: Sequence[tuple[float, complex]]
    metre: float
