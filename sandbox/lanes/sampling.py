"""The one way to run a scene for its numbers, with no picture."""

from collections.abc import Sequence

from sandbox.lanes.lane import Lane
from sandbox.lanes.specs import LaneSpec
from sandbox.scene.rates import Rate
from sandbox.world.world import MEMORY


def sample_run(
    spec: LaneSpec,
    *,
    poses: bool = False,
    drift: bool = False,
    memory: float = MEMORY,
    look_rate: Rate | None = None,
    beside: Sequence[Lane] = (),
) -> Lane:
    """Return a lane at time 0 that works out positions, and only what else is asked for.

    Step it with `run`, `frames_until` or `next_frame`, and read its actors after each frame.

    `poses` adds footsteps and wing beats, and `drift` adds the reference run. `memory` is how many seconds of the
    past are kept. `look_rate` replaces the spec's frame rate wherever that can't change the motion, to save work.
    `beside` lists lanes that are stepped together with this one, and whose reference run it may share.
    """
    lane = Lane(spec, animated=poses, measured=drift, memory=memory, beside=beside)
    if look_rate and lane.world.ignores_frames:
        lane.fix_rate(look_rate)
    return lane
