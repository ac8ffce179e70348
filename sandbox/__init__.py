"""Motion that is the same at any frame rate, for use in your own game. Importing this loads no pygame.

The names in `__all__` are the public library; every module below this one is internal.
"""

from sandbox.coroutines import Scheduler, Signal, all_of, race, until, wait
from sandbox.motion.runs import plan_run
from sandbox.motion.springs import EndlessSpring

__all__ = ["EndlessSpring", "Scheduler", "Signal", "all_of", "plan_run", "race", "until", "wait"]
