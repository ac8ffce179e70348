"""Adds a walker's legs and arms to his puppet.

An arm's angles are one complex number: its swing forward + i × the bend of its elbow, in degrees.
"""

import math

from pygame import Vector3

from sandbox.motion.gait import HALF_STANCE, LEFT
from sandbox.motion.geometry import clamp, lerp, smoothstep
from sandbox.view.camera import DEPTH
from sandbox.view.figures.looks import SKIN, Look
from sandbox.view.figures.poses import WalkerPose
from sandbox.view.figures.posture import ANKLE, SHIN, THIGH, Posture
from sandbox.view.figures.puppet import INK, UP, Puppet, PuppetPart
from sandbox.view.figures.reactions import NO_REACTIONS
from sandbox.view.figures.stunts import StuntPose
from sandbox.view.style import RGB, mix

UPPER_ARM = 0.225
FOREARM = UPPER_ARM
_BOOT_LENGTH = 0.13
_BOOT_SHARE = 0.42
"""How much of the shin a boot covers."""
_FLOOR_SCALES = {"tilted": (DEPTH, DEPTH), "top": (1.0, 0.5), "side": (0.0, 0.0)}
"""For each view, how much a leg's depth is foreshortened: when the foot is planted, and when it is in the air."""

# Each pair is the angles of the far arm and of the near one.
_ARMS_RISING = 128 + 30j, -42 + 50j
_ARMS_HANGING = 78 + 35j, -72 + 30j
_ARMS_FALLING = 118 + 32j, -118 - 12j
_ARM_CARRYING = 12 + 70j


def add_leg(puppet: Puppet, pose: WalkerPose, posture: Posture, look: Look, side: int, toe: float) -> None:
    """Add a leg, whose boot points `toe` degrees away from the body's facing."""
    react = pose.reactions
    right = posture.right
    end_on = posture.end_on
    ankle = posture.ankles[side]

    lifted = max(ankle.z - ANKLE, 0) * end_on * (1 - 0.7 * react.air)
    drawn_ankle = ankle + UP * (lifted * 0.45) + right * (side * lifted * 0.12)
    hip = posture.hips + right * (side * HALF_STANCE * 0.8)
    splay = end_on * max(0.28 * posture.running, 0.7 * react.air, 2 * react.crouch)
    knee, drawn_ankle = _bent_leg(hip, drawn_ankle, posture.forward, right * side, splay)
    boot_top = drawn_ankle.lerp(knee, _BOOT_SHARE)

    planted_scale, lifted_scale = _FLOOR_SCALES[pose.view]
    off_the_floor = smoothstep((ankle.z - ANKLE) / 0.14)
    y_scale = lerp(planted_scale, lifted_scale, off_the_floor)
    nearness = right.y * side
    leg = puppet.part(-1 + nearness * 0.1 + ankle.y * 0.1, y_scale)

    shade = 0.16 * clamp(0.5 - nearness, 0, 1)
    trousers = mix(look.trousers, INK, shade)
    boots = mix(look.boots, INK, shade)
    leg.limb(trousers, (hip, 0.088), (knee, 0.07), (boot_top, 0.058))
    _add_boot(leg, boots, boot_top, drawn_ankle, posture.forward.rotate_z(toe), side)


def _bent_leg(
    hip: Vector3, ankle: Vector3, forward: Vector3, outward: Vector3, splay: float
) -> tuple[Vector3, Vector3]:
    """Return where the knee is, and the ankle, which is pulled along if the leg can't reach it."""
    reach = ankle - hip
    length = reach.length()
    below_floor = smoothstep((ANKLE - ankle.z) / 0.1)
    longest = (THIGH + SHIN) * lerp(1.25, 1.06, below_floor)
    if length > longest:
        length = longest
        reach.scale_to_length(length)
        ankle = hip + reach

    # This is two-bone IK. The bones are equally long, so the knee stands out from the middle of the reach.
    sideways = UP.cross(forward)
    kneecap = reach.cross(sideways) + outward * (splay * length) + UP * 0.001
    half_length = min(length / 2, THIGH)
    knee_out = math.sqrt(THIGH**2 - half_length**2)
    knee = hip + reach / 2 + kneecap.normalize() * knee_out
    return knee, ankle


def _add_boot(
    leg: PuppetPart, colour: RGB, top: Vector3, ankle: Vector3, pointing: Vector3, side: int
) -> None:
    """Add a boot. In the air it hangs from the shin, and on the ground it lies flat.

    A flat boot that pointed straight at the viewer would look like one on tiptoe, so it is short, wide
    and turned out.
    """
    hanging = smoothstep((ankle.z - ANKLE) / 0.16)
    end_on = pointing.y**2
    right = UP.cross(pointing)
    flat = pointing * (1 - 0.6 * end_on) + right * (side * 0.22 * end_on)
    square_to_shin = right.cross(top - ankle) / (_BOOT_SHARE * SHIN) * (1 - 0.4 * end_on)
    toe = ankle + flat.lerp(square_to_shin, hanging) * _BOOT_LENGTH - UP * 0.012
    leg.limb(colour, (top, 0.064), (ankle, 0.062), (toe, 0.054))
    if end_on > 0.1:
        half_width = Vector3(0.036 * end_on, 0, 0)
        leg.limb(colour, (toe - half_width, 0.054), (toe + half_width, 0.054))


def add_arm(puppet: Puppet, pose: WalkerPose, posture: Posture, look: Look, side: int, coat: RGB) -> Vector3:
    """Add an arm that stays out of the wall ahead, and return where its hand is."""
    right = posture.right
    nearness = right.y * side
    near = smoothstep(0.5 + nearness)

    walking = _walking_arm(posture, side)
    startled = lerp(58, 22, near) + 78j
    angles = _blended(walking, startled, posture.startle)
    angles = _reacting_arm(pose, angles, near)
    if pose.stunt:
        angles = _stunt_arm(pose.stunt, angles, near, posture.end_on)
    if look.carries and side == LEFT:
        angles = _blended(angles, _ARM_CARRYING, 0.85)
    swing = angles.real
    bend = angles.imag

    out = _elbow_out(pose, posture, side, walking.real)
    inward = (min(out, 0.15) - 0.035) * clamp(swing / 35, -0.4, 1.6) - 3 * max(out - 0.15, 0)
    shoulder = posture.shoulders - posture.spine * 0.05 + posture.across * (side * 0.2 * posture.girth)
    elbow = shoulder - UP.rotate(-swing, right) * UPPER_ARM + right * (side * out)
    hand = elbow - UP.rotate(-swing - bend, right) * FOREARM - right * (side * inward)
    for joint in (elbow, hand):
        into_wall = max(joint.x * right.y - pose.reactions.room + 0.06, 0)
        joint.x -= math.copysign(into_wall, right.y)

    arm = puppet.part(nearness * 0.3 + (hand.y - shoulder.y) * 0.2)
    shade = 0.1 + 0.18 * clamp(0.3 - nearness, 0, 1)
    cuff = elbow.lerp(hand, 0.6)
    arm.limb(mix(coat, INK, shade), (shoulder, 0.066), (elbow, 0.055), (cuff, 0.05))
    arm.limb(SKIN, (hand, 0.056))
    return hand


def _walking_arm(posture: Posture, side: int) -> complex:
    """Return the angles of an arm that swings with the other side's leg."""
    running = posture.running
    end_on = posture.end_on
    swing_per_metre = lerp(34, 58 + 16 * end_on, running)
    swing = clamp(-side * posture.stride * swing_per_metre, -62, 70) - 0.4 * posture.lean
    bend_from_swing = max(swing, 0) * (0.3 + 0.4 * end_on * running)
    bend = lerp(14, 88, running) + bend_from_swing
    return complex(swing, bend)


def _elbow_out(pose: WalkerPose, posture: Posture, side: int, swing: float) -> float:
    """Return how far an elbow is held out to the side."""
    at_rest = 0.045 + 0.05 * posture.heavy
    pumping = posture.running * posture.end_on * (0.055 - swing / 1500)
    balancing = max(-side * posture.bank, 0) / 330
    jumping = 0.14 * pose.reactions.air * posture.end_on
    return at_rest + pumping + balancing + jumping


def _reacting_arm(pose: WalkerPose, angles: complex, near: float) -> complex:
    """Blend an arm's angles with those for balancing, jumping, landing and pushing. `near` is 1 for the near arm."""
    react = pose.reactions
    if react is NO_REACTIONS:
        return angles

    hanging = _blended(*_ARMS_HANGING, near)
    balancing = hanging + 26 * pose.rhythm.wave(0.9, 1)
    angles = _blended(angles, balancing, react.teeter)

    if react.rise > 0:
        moving = _blended(*_ARMS_RISING, near)
    else:
        moving = _blended(*_ARMS_FALLING, near)
    flail = 9 * pose.rhythm.wave(0.45, 2 * near) * max(-react.rise, 0)
    flying = _blended(hanging, moving, smoothstep(abs(react.rise))) + flail
    angles = _blended(angles, flying, react.air)

    crouching = lerp(48, -28, near) + 45j
    crouch = min(2.4 * react.crouch, 1) * (1 - react.air)
    angles = _blended(angles, crouching, crouch)

    bumped = lerp(75, -70, near) + 15j
    angles = _blended(angles, bumped, react.bump)

    pushing = lerp(74, 58, near) + lerp(58, 50, near) * 1j
    return _blended(angles, pushing, react.push)


def _stunt_arm(stunt: StuntPose, angles: complex, near: float, end_on: float) -> complex:
    """Blend an arm's angles with a stunt's. `near` is 1 for the near arm."""
    target = _blended(stunt.key.far_arm, stunt.key.near_arm, near)
    target *= 1 - 0.45 * end_on  # seen from the front, arms that are flung right back would look raised
    return _blended(angles, target, stunt.weight)


def _blended(angles: complex, target: complex, share: float) -> complex:
    return angles + (target - angles) * share
