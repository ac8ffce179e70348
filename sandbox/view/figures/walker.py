"""Draws the walker, a young traveller with a scarf and a pack. His body is posed from the positions of his feet."""

import math

from pygame import Vector3

from sandbox.motion.gait import HALF_STANCE, LEFT, RIGHT
from sandbox.motion.geometry import clamp, lerp, smoothstep
from sandbox.motion.runs import State
from sandbox.view.figures.poses import WalkerPose
from sandbox.view.figures.puppet import (
    INK,
    UP,
    Ball,
    Puppet,
    PuppetPart,
    Sprite,
    axes,
    head_axes,
    painted_once,
)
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
        for side, foot in zip((LEFT, RIGHT), pose.feet, strict=True)
    }
    # A forward swing can't be seen from the front or the back, so those views get more lift and sway.
    end_on, heavy, nimble = forward.y**2, max(pose.heft, 0), max(-pose.heft, 0)
    effort = pose.accel.real * lerp(1, 2.4, heavy)  # a heavy body leans more for the same acceleration
    lean = clamp(2.2 * effort, -30, 17 + 5 * heavy) + min(2.6 * pose.speed, 14) + 4 * heavy
    # Banking is reduced in side view, where leaning toward the viewer would look like shrinking.
    bank = clamp(math.degrees(math.atan(pose.accel.imag / 9.8)) * 0.8, -28, 28) * lerp(0.3, 1, end_on)
    stride = (ankles[1] - ankles[-1]).dot(forward)
    raised = ankles[1].z - ankles[-1].z
    rock = -raised * (lerp(9, 20, end_on) + 14 * heavy)  # he rocks over the supporting foot
    spine = UP.rotate(lean * (1 - 0.45 * end_on), right).rotate(-bank - rock, forward)
    hips = (
        UP * _hip_height(pose, ankles, running, end_on)
        + forward * (lean / 400)
        + right * (bank / 110 - 0.1 * raised * end_on)
    )
    shoulders = hips + spine * (TORSO + 0.006 * pose.rhythm.wave(2.6))
    across = spine.cross(forward).normalize().rotate(stride * 16 * running, spine)

    puppet = Puppet(scale)
    for side, ankle in ankles.items():
        lifted = ankle.z - ANKLE
        shown = ankle + UP * (lifted * 0.45 * end_on) + right * (side * lifted * 0.12 * end_on)
        _leg(
            puppet,
            hips + right * (side * HALF_STANCE * 0.8),
            shown,
            forward,
            right * side,
            0.28 * end_on * running,
        )
    girth = 1 + 0.3 * heavy - 0.14 * nimble
    for side in ankles:  # each arm swings with the other side's leg
        swing = clamp(-side * stride * lerp(34, 58 + 16 * end_on, running), -62, 70) - 0.4 * lean
        bend = lerp(14, 88, running) + max(swing, 0) * (0.3 + 0.4 * end_on * running)
        startle = smoothstep((-pose.accel.real - 4.5) / 7)
        out = 0.045 + 0.05 * heavy + running * end_on * (0.055 - swing / 1500) + max(-side * bank, 0) / 330
        shoulder = shoulders - spine * 0.05 + across * (side * 0.2 * girth)
        _arm(puppet, shoulder, lerp(swing, 72, startle), lerp(bend, 48, startle), right, side, out, coat)
    _body(puppet, hips, shoulders, forward, across, girth, coat)
    _scarf(puppet, pose, shoulders + spine * 0.07, forward, right)
    looking, blinking = puppet.snapped(pose.facing + pose.gaze), pose.rhythm.phase(3.7) > 0.968
    head = _head(scale, looking, round(min(pose.speed, 5)) * 0.012, blinking, pose.alarm)
    puppet.attach(1, head, shoulders + (spine + UP).normalize() * (HEAD + 0.1 - 0.03 * heavy))
    return puppet


def _hip_height(pose: WalkerPose, ankles: dict[int, Vector3], running: float, end_on: float) -> float:
    """Return the hips' height.

    A walk keeps them as high as the legs allow; a run sinks on each foot and rises in flight.
    """
    leg = THIGH + SHIN - 0.004
    lowest = min(ankles.values(), key=lambda ankle: ankle.z)
    borne = (1 - smoothstep(math.hypot(lowest.x, lowest.y) / 0.5)) * (
        1 - smoothstep((lowest.z - ANKLE) / 0.1)
    )
    sink = running * (0.025 + borne * (0.05 + 0.05 * end_on + 0.05 * max(pose.heft, 0))) + 0.04 * max(
        pose.heft, 0
    )
    spring = (0.45 - 0.3 * pose.heft + 0.3 * end_on) * min(lowest.z - ANKLE, 0.2)
    wanted = ANKLE + leg - sink - 0.1 * smoothstep((-pose.accel.real - 4.5) / 7) + spring
    allowed = (
        ankle.z + math.sqrt(max(leg**2 - 0.8 * (ankle.x**2 + ankle.y**2), 0.3)) for ankle in ankles.values()
    )
    return min(wanted, *allowed)


def _leg(
    puppet: Puppet, hip: Vector3, ankle: Vector3, forward: Vector3, outward: Vector3, splay: float
) -> None:
    reach = ankle - hip
    half = min(reach.length() / 2, THIGH)
    kneecap = reach.cross(UP.cross(forward)) + outward * (splay * reach.length()) + UP * 0.001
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
    puppet: Puppet,
    shoulder: Vector3,
    swing: float,
    bend: float,
    right: Vector3,
    side: int,
    out: float,
    coat: RGB,
) -> None:
    elbow = shoulder - UP.rotate(-swing, right) * UPPER_ARM + right * (side * out)
    hand = (
        elbow
        - UP.rotate(-swing - bend, right) * FOREARM
        - right * (side * (out - 0.035) * clamp(swing / 35, -0.4, 1.6))
    )
    nearness = right.y * side
    arm = puppet.part(nearness * 0.3 + (hand.y - shoulder.y) * 0.2)
    sleeve = mix(coat, INK, 0.1 + 0.18 * clamp(0.3 - nearness, 0, 1))
    arm.limb(sleeve, (shoulder, 0.066), (elbow, 0.055), (elbow.lerp(hand, 0.6), 0.05))
    arm.limb(SKIN, (hand, 0.056))


def _body(
    puppet: Puppet,
    hips: Vector3,
    shoulders: Vector3,
    forward: Vector3,
    right: Vector3,
    girth: float,
    coat: RGB,
) -> None:
    spine = (shoulders - hips).normalize()
    body = puppet.part(0)
    for side in (-1, 1):
        body.limb(
            coat,
            (hips + spine * 0.07 + right * (side * 0.05), 0.142 * girth),
            (shoulders - spine * 0.08 + right * (side * 0.06), 0.125 * girth),
        )
    if puppet.detailed:
        _belt(body, hips + spine * 0.11, forward, right, girth)

    back = right.cross(spine) * -1
    centre = shoulders - spine * 0.17 + back * (0.2 * girth)
    pack = puppet.part(-forward.y * 0.35 - 0.01)
    for side in (-1, 1):
        edge = centre + right * (side * 0.045)
        pack.limb(
            PACK,
            (edge + spine * (0.05 * girth**3), 0.095 * girth**1.5),
            (edge - spine * 0.08, 0.105 * girth**1.5),
        )
    flap = centre + spine * 0.06 + back * 0.015
    pack.limb(
        mix(PACK, INK, 0.25), (flap - right * 0.055, 0.078), (flap + right * 0.055, 0.078), marking=True
    )


def _belt(body: PuppetPart, waist: Vector3, forward: Vector3, right: Vector3, girth: float) -> None:
    """Add the half of the belt that faces the viewer."""
    across = Vector3(0.142 * girth + 0.05 * abs(right.x), 0, 0)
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
        ripple = pose.rhythm.wave(0.37, joint * 1.25) * 7 * joint * wind * 0.7
        point = point - UP.rotate(lerp(62 - 13 * joint, 92, wind) + ripple, right) * 0.095 + right * 0.012
        joints.append((point, 0.04 + 0.002 * joint))
    puppet.part(-forward.y * 0.6 + 0.05).limb(SCARF, *joints)


@painted_once
def _head(scale: float, facing: float, swept: float, blinking: bool, alarm: State | None) -> Sprite:
    puppet, (forward, _) = Puppet(scale), head_axes(facing)

    def toward(round_by: float, up_by: float) -> Vector3:
        return (forward * math.cos(math.radians(up_by)) + UP * math.sin(math.radians(up_by))).rotate(
            round_by, UP
        )

    head = puppet.part(1)
    for round_by, up_by, length in (
        (0, 50, 0.09),
        (70, 66, 0.1),
        (-90, 62, 0.09),
        (180, 52, 0.1),
        (170, 18, 0.07),
    ):
        root = toward(round_by, up_by) * HEAD * 0.8
        head.limb(
            HAIR,
            (root, 0.085),
            (root + toward(round_by, up_by + 8) * (length + 0.05) - forward * swept, 0.012),
        )
    ball = Ball(head, HAIR, HEAD)
    ball.patch(SKIN, toward(0, -26), 72)
    if not puppet.detailed:
        for side in (-1, 1):
            ball.patch(INK, toward(side * 29, -6), 8, tall=1.7)
        return puppet.piece()
    for round_by in (-38, 0, 38):
        ball.patch(HAIR, toward(round_by, 46), 20)
    for side in (-1, 1):
        ball.patch(SKIN, toward(side * 84, -16), 14)
        ball.patch(BLUSH, toward(side * 50, -28), 10, tall=0.7)
        if alarm:
            ball.patch(WHITE, toward(side * 29, -5), 15, tall=1.2)
        ball.patch(INK, toward(side * 29, -6), 7.5, tall=0.25 if blinking else 1.0 if alarm else 1.7)
    startled = alarm is State.EMERGENCY
    ball.patch((170, 74, 62), toward(0, -34), 9 if startled else 13, tall=1.3 if startled else 0.6)
    if not alarm:
        ball.patch(SKIN, toward(0, -28), 15, tall=0.5)  # cover the top of the mouth, which leaves a smile
    return puppet.piece()
