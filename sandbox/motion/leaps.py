"""Where a player's feet go while he is in the air, in side view. Lengths are in metres, for a figure of normal size."""

import cmath
import math
from typing import NamedTuple

from sandbox.motion.gait import LEFT, RIGHT, FootPose, cycle_pose
from sandbox.motion.geometry import lerp, short_way, smoothstep

_PUSH_OFF, _TOUCH_DOWN = 0.13, 0.05
"""How many seconds the feet take to go from the floor to their pose in the air, and back."""

# Each pose is the leading foot and then the trailing one, as forward + i × height.
_RISING = (0.14 + 0.26j, -0.06 - 0.04j), (0.3 + 0.44j, -0.5 + 0.1j)
_HANGING = (0.13 + 0.46j, -0.1 + 0.38j), (0.56 + 0.34j, -0.58 + 0.42j)
"""The feet's poses in the air. Each has one for a standing jump, and one for a running jump."""


class Flight(NamedTuple):
    """One period that a player spends in the air. The default stands for a player who has never left the floor."""

    start: float = -math.inf
    launch: float = 0.0
    """The player's upward speed at take-off, which is 0 if he ran off an edge."""
    origin: complex = 0j
    feet: tuple[complex, complex] = (0j, 0j)
    """Where the leading foot and the trailing one were at the start, as x + i × height."""
    lead: int = LEFT
    bumped: float = -math.inf
    """When the player's head last hit a ceiling."""
    landed: float = -math.inf
    impact: float = 0.0
    """The player's downward speed as he landed."""

    @property
    def in_air(self) -> bool:
        return self.landed == math.inf

    def rise(self, upward_speed: float) -> float:
        """Return the stage of the jump, from 1 at take-off, through 0 at the top, to -1 in a full fall."""
        if upward_speed > 0:
            return min(upward_speed / max(self.launch, 4.0), 1.0)
        return max(upward_speed / max(0.7 * self.launch, 4.0), -1.0)

    def foot(self, side: int, time: float, position: complex, velocity: complex, facing: float) -> FootPose:
        """Return the pose of a foot in the air. Its height is measured from the bottom of the player's box."""
        which, ahead = side != self.lead, math.cos(math.radians(facing))
        speed, rise = max(velocity.real * ahead, 0.0), self.rise(-velocity.imag)
        running = smoothstep(speed / 3.5)
        rising, hanging = (
            still[which] + (fast[which] - still[which]) * running for still, fast in (_RISING, _HANGING)
        )
        contact = cycle_pose((0.0, 0.0), abs(short_way(0, facing)), side, self.landing_phase, speed, True)
        falling = complex(contact.at[0], contact.height)
        rising, hanging = (complex(each.real * ahead, each.imag) for each in (rising, hanging))
        # A drop from an edge, or a small hop, gives him no time to draw his legs right up.
        hanging = falling + (hanging - falling) * lerp(0.45, 1, smoothstep(self.launch / 6))
        pose = hanging + ((rising if rise > 0 else falling) - hanging) * smoothstep(abs(rise))
        # The feet keep moving, so that a long fall doesn't look frozen.
        pedalling = smoothstep(-rise) * smoothstep((time - self.start - 0.2) / 0.8)
        wheel = cmath.rect(0.09 * pedalling, math.pi * which - 11 * (time - self.start))
        pose += complex(wheel.real * ahead, wheel.imag + abs(wheel))
        # The trailing foot stays on the floor until his leg is straight, and the leading one goes with him.
        pushes = lerp(1, which, running if self.launch else 1)
        source = self.feet[which] - self.origin.real - (position - self.origin).conjugate() * pushes
        age = time - self.start - 0.03 * pushes * bool(self.launch)
        pose = source + (pose - source) * smoothstep(age / _PUSH_OFF)
        return FootPose((position.real + pose.real, 0.0), pose.imag, False)

    @property
    def landing_phase(self) -> float:
        """The phase of the walk clip at which the leading foot touches down."""
        return 0.5 if self.lead == RIGHT else 0.0

    def unsettled(self, time: float) -> float:
        """Return the weight of the airborne pose in the feet, from 1 at the landing to 0 a moment later."""
        return 1 - smoothstep((time - self.landed) / _TOUCH_DOWN)
