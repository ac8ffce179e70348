"""Works out a walker's posture from his pose: where his ankles, hips and shoulders are, and how he leans.

Points are in metres of the figure, from the spot on the ground under him.
"""

import math
from typing import NamedTuple

from pygame import Vector3

from sandbox.motion.gait import LEFT, RIGHT
from sandbox.motion.geometry import clamp, lerp, smoothstep
from sandbox.view.figures.looks import Look
from sandbox.view.figures.poses import WalkerPose
from sandbox.view.figures.puppet import UP, axes
from sandbox.view.figures.reactions import NO_REACTIONS
from sandbox.view.figures.stunts import StuntPose

THIGH = 0.385
SHIN = THIGH
ANKLE = 0.07
TORSO = 0.44
_GRAVITY = 9.8
_MOST_BANK = 28
"""He banks into a turn by at most this many degrees, however sharp it is."""
_SWING_REACH = 0.56
"""A swinging foot is drawn within this distance of the body. In a reversal, the body overshoots both its prints."""
_TOE_DROP = 0.03
"""How far below a level sole the toe of a foot in the air hangs."""
_HIPS_TO_HEAD = 0.8
"""The distance from the hips to the middle of the head."""
_FACE_ROOM = 0.32
"""The middle of the head stays this far from a wall, which leaves room for the hair."""


class Posture(NamedTuple):
    """The skeleton on which a walker's limbs, body and head are hung."""

    forward: Vector3
    right: Vector3
    end_on: float
    """1 when he is seen from the front or the back, and 0 in profile.

    A forward swing can't be seen end-on, so those views get more lift and sway.
    """
    running: float
    """0 in a walk, and 1 in a run."""
    heavy: float
    """How heavy he looks, from 0 to 1."""
    startle: float
    """How much hard braking throws up his arms, from 0 to 1."""
    lean: float
    """How many degrees he leans forward."""
    bank: float
    """How many degrees he leans to his right."""
    stride: float
    """How far his right foot is ahead of his left."""
    girth: float
    ankles: dict[int, Vector3]
    hips: Vector3
    spine: Vector3
    """The unit vector from the hips to the shoulders."""
    shoulders: Vector3
    across: Vector3
    """The unit vector along the shoulders, to his right. It twists with the stride."""


def posture_of(pose: WalkerPose, look: Look) -> Posture:
    react = pose.reactions
    stunt = pose.stunt
    forward, right = axes(pose.facing)
    end_on = forward.y**2
    running = smoothstep((pose.speed - 1.9) / 1.2)
    heavy = max(pose.heft, 0)
    nimble = max(-pose.heft, 0)
    hard_braking = smoothstep((-pose.accel.real - 4.5) / 7)
    startle = hard_braking * (1 - react.air) * (1 - react.push)

    ankles = _ankles(pose, forward)
    between_feet = ankles[RIGHT] - ankles[LEFT]
    stride = between_feet.dot(forward) * (1 - react.push)
    right_foot_lift = between_feet.z * (1 - react.air)

    lean = _lean(pose, look)
    bank = _bank(pose, end_on)
    rock = -right_foot_lift * (lerp(9, 20, end_on) + 14 * heavy)  # he rocks over the supporting foot
    if stunt:
        lean = lerp(lean, _stunt_lean(stunt, react.room), stunt.weight)
        bank *= 1 - stunt.weight
        rock *= 1 - stunt.weight
        stride *= 1 - stunt.weight
    shown_lean = lean * (1 - 0.45 * end_on)
    spine = UP.rotate(shown_lean, right).rotate(-bank - rock, forward)

    cramped = (1 - smoothstep((react.room - 0.25) / 0.4)) * react.air  # he keeps his knees out of a wall
    hip_height = _hip_height(pose, ankles, running, end_on, startle)
    hips_ahead = lean / 400 - 0.5 * react.crouch - 0.46 * react.push - 0.2 * cramped
    hips_aside = bank / 110 - 0.1 * right_foot_lift * end_on
    hips = UP * hip_height + forward * hips_ahead + right * hips_aside
    if stunt:
        key_hips = forward * stunt.key.hips.real + UP * stunt.key.hips.imag
        hips = hips.lerp(key_hips, stunt.weight)
        hips += forward * stunt.reach

    # Squash and stretch keeps his volume: as the torso grows longer, it grows thinner.
    stretch = 1 + 0.16 * react.air * react.rise**2 - 0.5 * react.crouch - 0.22 * react.bump
    build = 1 + 0.3 * heavy - 0.14 * nimble
    girth = build * look.girth / math.sqrt(stretch)
    breath = 0.006 * pose.rhythm.wave(2.6)
    shoulders = hips + spine * (TORSO * stretch + breath)
    twist = stride * 16 * running * (1 - react.air)
    across = spine.cross(forward).normalize().rotate(twist, spine)
    return Posture(
        forward=forward,
        right=right,
        end_on=end_on,
        running=running,
        heavy=heavy,
        startle=startle,
        lean=lean,
        bank=bank,
        stride=stride,
        girth=girth,
        ankles=ankles,
        hips=hips,
        spine=spine,
        shoulders=shoulders,
        across=across,
    )


def tuck(pose: WalkerPose, ankles: dict[int, Vector3]) -> float:
    """Return how far a jump's pose has drawn his soles up from his true position.

    The figure is lowered by this much, or he would seem to clear a ledge that he misses.
    """
    lowest_ankle = min(ankle.z for ankle in ankles.values())
    raised = max(lowest_ankle - ANKLE, 0)
    hanging_toe = _TOE_DROP * smoothstep(raised / 0.16)
    in_stunt = 0.0
    if pose.stunt:  # a stunt places his legs by the walls
        in_stunt = min(4 * pose.stunt.weight, 1)
    return max(raised - hanging_toe, 0) * pose.reactions.air * (1 - in_stunt)


def _ankles(pose: WalkerPose, forward: Vector3) -> dict[int, Vector3]:
    """Return where the walker's ankles are. He steps back to push on a wall, and in the air he reaches down."""
    x, y = pose.at
    react = pose.reactions
    ankles = {}
    for side, foot in zip((LEFT, RIGHT), pose.feet, strict=True):
        ankle_x = (foot.at[0] - x) / pose.size
        ankle_y = (foot.at[1] - y) / pose.size + foot.depth
        ankle = Vector3(ankle_x, ankle_y, ANKLE + foot.height)
        away = math.hypot(ankle_x, ankle_y)
        if away > _SWING_REACH and not pose.stunt:
            swinging = smoothstep(foot.height / 0.03) * (1 - react.air)
            kept = lerp(1, _SWING_REACH / away, swinging)
            ankle.x *= kept
            ankle.y *= kept
        if react.push:
            is_near_foot = side * forward.x > 0
            step_back = 0.8 if is_near_foot else 0.26
            step = react.shift - forward.x * react.push * step_back
            lift = 0.08 * math.sin(math.pi * react.push)
            ankle += (step, 0, lift)
        ankles[side] = ankle
    if not react.air:
        return ankles
    # Lowering the whole figure by his whole tuck would make his head dip at the top of a jump.
    reach = UP * (tuck(pose, ankles) / 2)
    return {side: ankle - reach for side, ankle in ankles.items()}


def _lean(pose: WalkerPose, look: Look) -> float:
    """Return how many degrees the walker leans forward."""
    react = pose.reactions
    heavy = max(pose.heft, 0)
    effort = pose.accel.real * lerp(1, 2.4, heavy)  # a heavy body leans more for the same acceleration
    from_effort = clamp(2.2 * effort, -30, 17 + 5 * heavy)
    from_speed = min(2.6 * pose.speed, 14)
    lean = from_effort + from_speed + 4 * heavy + look.stoop
    if react is NO_REACTIONS:
        return lean

    # He arches as he rises, curls over his knees at the top, and straightens to land.
    curl = 13 * (1 - abs(react.rise))
    arch = 4 * abs(react.rise)
    lean = lerp(lean, 0.4 * lean + curl - arch, react.air)
    wobble = react.teeter * 7 * pose.rhythm.wave(0.9)
    lean += 80 * react.crouch + 14 * react.bump + wobble
    most_lean = 70 * (react.room - 0.27 + 0.6 * react.crouch)  # any more would put his head in the wall
    pushing_lean = 27 + 1.5 * pose.rhythm.wave(0.8)
    return lerp(min(lean, most_lean), pushing_lean, react.push)


def _bank(pose: WalkerPose, end_on: float) -> float:
    """Return how many degrees the walker leans into a turn."""
    balanced = math.degrees(math.atan(pose.accel.imag / _GRAVITY))
    bank = clamp(balanced * 0.8, -_MOST_BANK, _MOST_BANK)
    # Banking is reduced in profile, where leaning toward the viewer would look like shrinking.
    return bank * lerp(0.3, 1, end_on)


def _stunt_lean(stunt: StuntPose, room: float) -> float:
    """Return a stunt's lean, or as much of it as keeps his head out of a wall that is `room` ahead."""
    head_room = room - stunt.reach - stunt.key.hips.real - _FACE_ROOM
    sine = clamp(head_room / _HIPS_TO_HEAD, 0, 1)
    most_lean = math.degrees(math.asin(sine))
    return min(stunt.key.lean, most_lean)


def _hip_height(
    pose: WalkerPose, ankles: dict[int, Vector3], running: float, end_on: float, startle: float
) -> float:
    """Return the hips' height.

    A walk keeps them as high as the legs allow; a run sinks on each foot and rises in flight.
    """
    react = pose.reactions
    heavy = max(pose.heft, 0)
    leg = THIGH + SHIN - 0.004
    lowest = min(ankles.values(), key=lambda ankle: ankle.z)
    lifted = max(lowest.z - ANKLE, 0)
    under_body = 1 - smoothstep(math.hypot(lowest.x, lowest.y) / 0.5)
    planted = 1 - smoothstep(lifted / 0.1)
    borne = under_body * planted

    running_sink = 0.04 + borne * 0.05 * (1 + end_on + heavy)
    sink = running * running_sink + 0.04 * heavy + 0.07 * startle
    springiness = 0.45 - 0.3 * pose.heft + 0.3 * end_on
    spring = springiness * min(lifted, 0.2)
    giving = react.crouch + 0.03 * react.push + 0.05 * react.teeter
    wanted = ANKLE + leg + (spring - sink) * (1 - react.air) - giving

    allowed = math.inf
    for ankle in ankles.values():
        away_squared = ankle.x**2 + ankle.y**2
        above_ankle = math.sqrt(max(leg**2 - 0.8 * away_squared, 0.3))
        allowed = min(allowed, ankle.z + above_ankle)
    always_allowed = lerp(0.55, 0.76, react.push)
    return min(wanted, max(allowed, always_allowed))
