"""The exact followers. Each solves its equation behind one piece of its target's motion."""

from collections.abc import Generator
from typing import TypeAlias

from sandbox.motion.aims import kept_inside
from sandbox.motion.equations import CappedEquation, DampedEquation, chase_on_each_axis
from sandbox.motion.pieces import Motion
from sandbox.motion.replays import replayed
from sandbox.motion.solver import Pursuit, solve
from sandbox.tuning.followers import DampedTuning, FollowerTuning, SpringTuning
from sandbox.world.declarations import Input, exact_model
from sandbox.world.inputs import LoggedPath

Motions: TypeAlias = Generator[Motion, None, None]


@exact_model("pet", Input.TARGET, SpringTuning)
def spring(start: Pursuit, tuning: FollowerTuning) -> Motions:
    """The endless spring, solved exactly: p' = rate × (target − p)."""
    # An eased target stays inside the limits, so the spring does too.
    limits = None if tuning.ease_at_limits else tuning.limits
    if tuning.max_speed or tuning.stop_distance or limits:
        equation = CappedEquation(tuning.rates, tuning.stop_distance, tuning.max_speed)
        yield from solve(equation, start, limits)
    else:
        # p(t) = trail(t) + transient × exp(−rate × t)
        yield chase_on_each_axis(start, tuning.rates)


@exact_model("pet", Input.TARGET, DampedTuning)
def damped(start: Pursuit, tuning: FollowerTuning) -> Motions:
    """The second-order spring, solved exactly: y'' = w² (x − y) − 2 z w y' + r z w x'."""
    equation = DampedEquation(tuning.damped_springs)
    if tuning.limits:
        yield from solve(equation, start, tuning.limits)
    else:
        yield equation.motion(start)


@exact_model("pet", Input.LOG)
def logged(log: LoggedPath, tuning: FollowerTuning) -> Motions:
    """The ghost of a game's own follower: it plays back its `log`."""
    for move in replayed(*log):
        yield from kept_inside(move, tuning.limits) if tuning.limits else [move]
