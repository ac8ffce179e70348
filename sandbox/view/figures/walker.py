"""The walker: a young traveller with a scarf and a pack. His feet are given, and the rest follows them."""

import math

from pygame import Vector3

from sandbox.motion.gait import HALF_STANCE
from sandbox.motion.geometry import clamp, lerp, smoothstep
from sandbox.motion.runs import State
from sandbox.view.figures.poses import WalkerPose
from sandbox.view.figures.puppet import INK, UP, Ball, Part, Puppet, axes, head_axes
from sandbox.view.style import RGB, WHITE, mix

SKIN: RGB = (248, 204, 165)
BLUSH: RGB = (243, 166, 140)
HAIR: RGB = (124, 72, 44)
TROUSERS: RGB = (226, 214, 188)
BOOTS: RGB = (139, 86, 52)
PACK: RGB = (190, 134, 76)
SCARF: RGB = (240, 96, 62)

THIGH = SHIN = 0.385
ANKLE = 0.07
UPPER_ARM = FOREARM = 0.225
TORSO = 0.44
HEAD = 0.23


def walker_puppet(pose: WalkerPose, coat: RGB, scale: float) -> Puppet:
    forward, right = axes(pose.facing)
    running = smoothstep((pose.speed - 1.9) / 1.2)
    ankles = {
        side: Vector3(foot.at[0] - pose.at[0], foot.at[1] - pose.at[1], ANKLE + foot.height)
        for side, foot in pose.feet.items()
    }
    lean = clamp(2.2 * pose.accel, -30, 17) + min(2.6 * pose.speed, 14)
    spine = UP.rotate(lean, right)
    hips = UP * _hip_height(pose, ankles, running) + forward * (lean / 400)
    breath = 0.006 * math.sin(pose.time * 2.4)
    shoulders = hips + spine * (TORSO + breath)

    puppet = Puppet(scale)
    for side, ankle in ankles.items():
        _leg(puppet, hips + right * (side * HALF_STANCE * 0.8), ankle, forward, right * side)
    stride = (ankles[1] - ankles[-1]).dot(forward)
    for side in ankles:  # each arm swings with the other side's leg
        swing = clamp(-side * stride * lerp(34, 58, running), -62, 62) - 0.4 * lean
        bend = lerp(14, 88, running) + max(swing, 0) * 0.3
        startle = smoothstep((-pose.accel - 4.5) / 7)
        shoulder = shoulders - spine * 0.05 + right * (side * 0.2)
        _arm(puppet, shoulder, lerp(swing, 72, startle), lerp(bend, 48, startle), right, side, coat)
    _body(puppet, hips, shoulders, forward, right, coat)
    _scarf(puppet, pose, shoulders + spine * 0.07, forward, right)
    _head(puppet, pose, shoulders + (spine + UP).normalize() * (HEAD + 0.1))
    return puppet


def _hip_height(pose: WalkerPose, ankles: dict[int, Vector3], running: float) -> float:
    """As high as straight legs allow, which gives a walk its bob. A run crouches, and rises in flight."""
    leg = THIGH + SHIN - 0.004
    flight = min(foot.height for foot in pose.feet.values())
    crouch = 0.085 * running + 0.1 * smoothstep((-pose.accel - 4.5) / 7)
    wanted = ANKLE + leg - crouch + 0.45 * min(flight, 0.2)
    allowed = (
        ankle.z + math.sqrt(max(leg**2 - 0.8 * (ankle.x**2 + ankle.y**2), 0.3)) for ankle in ankles.values()
    )
    return min(wanted, *allowed)


def _leg(puppet: Puppet, hip: Vector3, ankle: Vector3, forward: Vector3, outward: Vector3) -> None:
    reach = ankle - hip
    half = min(reach.length() / 2, THIGH)
    kneecap = forward - reach * (forward.dot(reach) / (reach.length_squared() or 1)) + UP * 0.001
    knee = hip + reach / 2 + kneecap.normalize() * math.sqrt(THIGH**2 - half**2)
    boot_top = ankle.lerp(knee, 0.42)
    # In the air the foot hangs from the shin; on the ground it lies flat.
    hanging = smoothstep((ankle.z - ANKLE) / 0.16)
    square_to_shin = (knee - ankle).cross(UP.cross(forward)) * -1
    toe = ankle + forward.lerp(square_to_shin / SHIN, hanging) * 0.13 - UP * 0.012
    shade = 0.16 * clamp(0.5 - outward.y, 0, 1)
    leg = puppet.part(-1 + outward.y * 0.1 + ankle.y * 0.1)
    leg.limb(mix(TROUSERS, INK, shade), (hip, 0.088), (knee, 0.07), (boot_top, 0.058))
    leg.limb(mix(BOOTS, INK, shade), (boot_top, 0.064), (ankle, 0.062), (toe, 0.054))


def _arm(
    puppet: Puppet, shoulder: Vector3, swing: float, bend: float, right: Vector3, side: int, coat: RGB
) -> None:
    elbow = shoulder - UP.rotate(-swing, right) * UPPER_ARM + right * (side * 0.045)
    hand = elbow - UP.rotate(-swing - bend, right) * FOREARM - right * (side * 0.01)
    nearness = right.y * side
    arm = puppet.part(nearness * 0.3 + (hand.y - shoulder.y) * 0.2)
    sleeve = mix(coat, INK, 0.1 + 0.18 * clamp(0.3 - nearness, 0, 1))
    arm.limb(sleeve, (shoulder, 0.066), (elbow, 0.055), (elbow.lerp(hand, 0.6), 0.05))
    arm.limb(SKIN, (hand, 0.056))


def _body(
    puppet: Puppet, hips: Vector3, shoulders: Vector3, forward: Vector3, right: Vector3, coat: RGB
) -> None:
    spine = (shoulders - hips).normalize()
    body = puppet.part(0)
    for side in (-1, 1):
        body.limb(
            coat,
            (hips + spine * 0.07 + right * (side * 0.05), 0.142),
            (shoulders - spine * 0.08 + right * (side * 0.06), 0.125),
        )
    if puppet.detailed:
        _belt(body, hips + spine * 0.11, forward, right)

    back = right.cross(spine) * -1
    centre = shoulders - spine * 0.17 + back * 0.2
    pack = puppet.part(-forward.y * 0.35 - 0.01)
    for side in (-1, 1):
        edge = centre + right * (side * 0.045)
        pack.limb(PACK, (edge + spine * 0.05, 0.095), (edge - spine * 0.08, 0.105))
    flap = centre + spine * 0.06 + back * 0.015
    pack.limb(
        mix(PACK, INK, 0.25), (flap - right * 0.055, 0.078), (flap + right * 0.055, 0.078), marking=True
    )


def _belt(body: Part, waist: Vector3, forward: Vector3, right: Vector3) -> None:
    """The half of it that is toward the viewer."""
    across = Vector3(0.142 + 0.05 * abs(right.x), 0, 0)
    belt = [waist + across * x - UP * (0.04 * (1 - x * x)) for x in (-0.86, -0.4, 0.4, 0.86)]
    body.limb(BOOTS, *((point, 0.024) for point in belt), marking=True)
    if forward.y > 0.15:
        body.limb(
            (250, 210, 90), (waist + Vector3(forward.x * 0.13, 0, -0.036 * forward.y), 0.032), marking=True
        )


def _scarf(puppet: Puppet, pose: WalkerPose, neck: Vector3, forward: Vector3, right: Vector3) -> None:
    puppet.part(0.5).limb(SCARF, (neck - right * 0.06, 0.078), (neck + right * 0.06, 0.078))
    wind = smoothstep(pose.speed / 3.5)
    point = neck - forward * 0.1 + right * 0.07
    joints = [(point, 0.04)]
    for joint in range(1, 6):
        ripple = math.sin(pose.time * 17 - joint * 1.25) * 7 * joint * wind * 0.7
        point = point - UP.rotate(lerp(62 - 13 * joint, 92, wind) + ripple, right) * 0.095 + right * 0.012
        joints.append((point, 0.04 + 0.002 * joint))
    puppet.part(-forward.y * 0.6 + 0.05).limb(SCARF, *joints)


def _head(puppet: Puppet, pose: WalkerPose, centre: Vector3) -> None:
    forward, _ = head_axes(pose.facing)

    def toward(round_by: float, up_by: float) -> Vector3:
        return (forward * math.cos(math.radians(up_by)) + UP * math.sin(math.radians(up_by))).rotate(
            round_by, UP
        )

    head = puppet.part(1)
    swept = min(pose.speed, 5) * 0.012
    for round_by, up_by, length in (
        (0, 50, 0.09),
        (70, 66, 0.1),
        (-90, 62, 0.09),
        (180, 52, 0.1),
        (170, 18, 0.07),
    ):
        root = centre + toward(round_by, up_by) * HEAD * 0.8
        head.limb(
            HAIR,
            (root, 0.085),
            (root + toward(round_by, up_by + 8) * (length + 0.05) - forward * swept, 0.012),
        )
    ball = Ball(head, HAIR, centre, HEAD)
    ball.patch(SKIN, toward(0, -26), 72)
    if not puppet.detailed:
        for side in (-1, 1):
            ball.patch(INK, toward(side * 29, -6), 8, tall=1.7)
        return
    for round_by in (-38, 0, 38):
        ball.patch(HAIR, toward(round_by, 46), 20)
    blinking = pose.time % 3.7 > 3.58
    for side in (-1, 1):
        ball.patch(SKIN, toward(side * 84, -16), 14)
        ball.patch(BLUSH, toward(side * 50, -28), 10, tall=0.7)
        if pose.alarm:
            ball.patch(WHITE, toward(side * 29, -5), 15, tall=1.2)
        ball.patch(INK, toward(side * 29, -6), 7.5, tall=0.25 if blinking else 1.0 if pose.alarm else 1.7)
    startled = pose.alarm is State.EMERGENCY
    ball.patch((170, 74, 62), toward(0, -34), 9 if startled else 13, tall=1.3 if startled else 0.6)
    if not pose.alarm:
        ball.patch(SKIN, toward(0, -28), 15, tall=0.5)  # leaves a smile
