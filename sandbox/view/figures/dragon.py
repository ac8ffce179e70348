"""Draws the dragon. Only its height is cosmetic: its body is straight above its true position."""

import cmath
import math
from itertools import pairwise
from typing import NamedTuple

from pygame import Vector3

from sandbox.motion.geometry import clamp, lerp, smoothstep
from sandbox.view.camera import HEIGHT, STACKING_HEIGHT
from sandbox.view.figures.poses import TAIL_JOINT_LENGTH, TAIL_JOINTS, PetPose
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

BELLY: RGB = (252, 236, 178)
HORN: RGB = (255, 247, 224)
MEMBRANE: RGB = (255, 184, 92)
FLYING_HEIGHT = 0.95
PERCHING_HEIGHT = 2.1
HEAD = 0.18

_HOVERING_TILT = 48
"""How many degrees the dragon sits up to hover."""
_MOST_BANK = 42
"""The dragon banks into a turn by at most this many degrees, however sharp it is."""
_SHADED_MEMBRANE: RGB = (226, 110, 60)
_RIB: RGB = (176, 84, 44)
# A wing's points are how far out they are + i × how far up, when it is held level.
_WRIST = 0.3 + 0.1j
_FINGERS = 0.45 - 0.05j, 0.28 - 0.33j, 0.01 - 0.39j
"""The tips of a wing's fingers, from its wrist."""
_WING_HEEL = 0.04 - 0.17j
_SWEEP = 1.6
"""Both wings sweep back until the dragon has turned this slope away from profile, which is past a diagonal."""
_NARROWEST_WING = 0.8
"""The share of its width that a wing keeps as it changes sides."""


def dragon_centre(pose: PetPose) -> Vector3:
    """Return the offset of the dragon's body from its true position, which is always straight up.

    It climbs over the walker's head as it nears him, and over each pet ahead of it in its line.
    """
    height = lerp(FLYING_HEIGHT, PERCHING_HEIGHT, pose.over_walker) + STACKING_HEIGHT * pose.over_pets
    # An offset that already holds it up takes the place of that much of its height.
    height = max(height - pose.raised / HEIGHT, 0)
    wingbeat = math.sin(math.tau * pose.wing_phase - 2.0)
    bob = 0.04 * wingbeat + 0.03 * pose.rhythm.wave(3.7)
    return UP * (height + bob)


class _Trunk(NamedTuple):
    """The directions of the dragon's body, and the place of its head from the body's centre."""

    level: Vector3
    """The way that it flies. It sits up to hover, so `forward` is higher than this."""
    forward: Vector3
    right: Vector3
    up: Vector3
    head: Vector3

    def at(self, ahead: float, aside: float, above: float) -> Vector3:
        return self.forward * ahead + self.right * aside + self.up * above


def _trunk(facing: float, climb: float, bank: float, flying: float) -> _Trunk:
    level, right = axes(facing)
    level = level.rotate(-climb, right)
    right = right.rotate(-bank, level)
    tilt = lerp(_HOVERING_TILT, 10, flying)
    forward = level.rotate(-tilt, right)
    up = forward.cross(right)
    neck = forward * 0.2 + up * 0.02
    head = neck + level * lerp(0.07, 0.2, flying) + UP * lerp(0.23, 0.14, flying)
    return _Trunk(level, forward, right, up, head)


def dragon_puppet(pose: PetPose, hide: RGB, scale: float) -> Puppet:
    flying = smoothstep(pose.speed / 3.5)
    bank = clamp(pose.turn_rate * 0.22, -_MOST_BANK, _MOST_BANK) * lerp(0.3, 1, flying)
    pitch = pose.pitch[0]
    diving = smoothstep((-pitch - 15) / 30)
    flying = max(flying, smoothstep(-pitch / 30))
    climb = pitch * lerp(0.4, 1, flying)
    trunk = _trunk(pose.facing, climb, bank, flying)
    centre = dragon_centre(pose)

    puppet = Puppet(scale * pose.size, pose.view)
    looking = puppet.snapped(pose.facing)
    tilt = puppet.snapped(flying * _HOVERING_TILT)
    body = _body(puppet.scale, pose.view, looking, puppet.snapped(climb), puppet.snapped(bank), tilt, hide)
    puppet.attach(0, body, centre)
    for side in (-1, 1):
        root = centre + trunk.at(0.06, side * 0.08, 0.12)
        _wing(puppet, pose.wing_phase, diving, root, trunk.level, trunk.right * side, hide)
    _tail(puppet, pose, centre + trunk.at(-0.19, 0, -0.01), flying, hide)
    blinking = pose.rhythm.phase(4.3) > 0.972
    head_pitch = round(pitch / 6) * 4
    head = _head(puppet.scale, looking, head_pitch, blinking, hide)
    head_forward, _ = head_axes(looking)
    puppet.attach(0.3 + 0.25 * head_forward.y, head, centre + trunk.head)
    return puppet


@painted_once
def _body(
    scale: float, view: str, facing: float, climb: float, bank: float, tilt: float, hide: RGB
) -> Sprite:
    """Paint the body and the legs, which change only as the dragon turns or changes its speed."""
    flying = min(tilt / _HOVERING_TILT, 1)
    trunk = _trunk(facing, climb, bank, flying)
    at = trunk.at
    dark = mix(hide, INK, 0.14)
    puppet = Puppet(scale, view)
    body = puppet.part(0)
    for ahead, height in ((0.1, 0.24), (-0.03, 0.27), (-0.16, 0.24)):
        spike_root = at(ahead, 0, 0.12)
        spike_tip = at(ahead - 0.05, 0, height)
        body.limb(dark, (spike_root, 0.055), (spike_tip, 0.008))
    body.limb(hide, (at(-0.1, 0, 0), 0.175), (at(0.08, 0, 0), 0.155), (trunk.head, 0.085))
    shown = clamp(1.2 + 1.6 * trunk.level.y, 0, 1)  # the belly is hidden from behind
    if shown:
        under = (trunk.up * -0.075 + trunk.level * 0.02).elementwise() * Vector3(1, 0, 1)
        belly = at(-0.1, 0, 0) + under
        chest = at(0.12, 0, 0) + under
        body.limb(BELLY, (belly, 0.1 * shown), (chest, 0.08 * shown), marking=True)
    for side in (-1, 1):
        legs = puppet.part(trunk.right.y * side * 0.1)
        paw = at(-0.17 - 0.12 * flying, side * 0.13, -0.15) - UP * 0.08 * (1 - flying)
        haunch = at(-0.12, side * 0.12, -0.06)
        toe = paw + trunk.level * 0.04
        legs.limb(dark, (haunch, 0.075), (paw, 0.04), (toe, 0.036))
        shoulder = at(0.11, side * 0.11, -0.07)
        forepaw = at(0.13, side * 0.1, -0.19)
        legs.limb(dark, (shoulder, 0.04), (forepaw, 0.032))
    return puppet.piece()


def _wing(
    puppet: Puppet,
    phase: float,
    diving: float,
    root: Vector3,
    forward: Vector3,
    outward: Vector3,
    hide: RGB,
) -> None:
    """Add a wing as a cartoon draws it: a flat shape that always faces the viewer, and turns about the shoulder.

    A true wing is edge-on twice in every stroke. This one spreads sideways when it is seen from the front or
    the back, and sweeps back toward the tail in profile.
    """
    spread = outward.x - _SWEEP * forward.x
    unfolded = smoothstep(abs(spread) / 0.8)
    width = math.copysign(lerp(_NARROWEST_WING, 1, unfolded), spread)
    # The far wing is held higher, so that it shows behind the near one. Both tip as the body banks and climbs.
    tipped = outward.z - forward.z * abs(forward.x)
    held = lerp(32, 14, diving) - 14 * outward.y + 45 * tipped
    swing = lerp(42, 6, diving)
    arm_angle = held + swing * math.cos(math.tau * phase)
    # The hand lags behind the arm, which makes the beat look like a wave.
    hand_angle = held + swing * math.cos(math.tau * phase - 0.6)
    arm = cmath.rect(1, math.radians(arm_angle))
    hand = cmath.rect(1, math.radians(hand_angle))

    def at(point: complex) -> Vector3:
        return root + Vector3(point.real * width, 0, point.imag)

    wrist = at(_WRIST * arm)
    tips = [at(_WRIST * arm + finger * hand) for finger in _FINGERS]
    rim = [root, wrist, tips[0]]
    heel = at(_WING_HEEL * arm)
    for a, b in pairwise([*tips, heel]):
        scallop = a.lerp(b, 0.5).lerp(wrist, 0.2)
        rim += [scallop, b]
    depth = outward.y * 0.3 - forward.y * 0.12
    membrane = mix(MEMBRANE, _SHADED_MEMBRANE, 0.6 * smoothstep(-outward.y))
    wing = puppet.part(depth)
    wing.sheet(membrane, rim)
    if puppet.detailed:
        for tip in tips[1:]:
            wing.limb(mix(membrane, _RIB, 0.6), (wrist, 0.012), (tip, 0.006), marking=True)
    wing.limb(hide, (root, 0.04), (wrist, 0.03), (tips[0], 0.01))


def _tail(puppet: Puppet, pose: PetPose, root: Vector3, flying: float, hide: RGB) -> None:
    span = 3  # a small figure's tail is drawn with a third of the joints
    if puppet.detailed:
        span = 1
    joints = [(root, 0.1)]
    tip = root
    along = Vector3()
    for end in range(span, TAIL_JOINTS + 1, span):
        joint = end - span // 2
        share = joint / TAIL_JOINTS
        sway = 16 * share * pose.rhythm.wave(2, joint * 0.55)
        ripple = 13 * math.sin(math.tau * pose.wing_phase - joint * 0.6)
        forward, right = axes(pose.tail[joint - 1] + sway)
        hovering_curl = -62 + 125 * share**1.3
        flying_curl = -12 + 22 * share - pose.pitch[joint]
        curl = lerp(hovering_curl, flying_curl, flying)
        along = -forward.rotate(curl + ripple * 0.8, right)
        tip = tip + along * (span * TAIL_JOINT_LENGTH * 0.85)
        radius = 0.02 + 0.075 * (1 - end / TAIL_JOINTS) ** 1.6
        joints.append((tip, radius))
    body_forward, _ = axes(pose.facing)
    tail = puppet.part(-0.1 - 0.25 * body_forward.y)
    tail.limb(hide, *joints)
    tail.limb(MEMBRANE, (tip + along * 0.03, 0.058), (tip + along * 0.17, 0.006))


@painted_once
def _head(scale: float, facing: float, pitch: float, blinking: bool, hide: RGB) -> Sprite:
    puppet = Puppet(scale)
    forward, right = head_axes(facing)
    forward = forward.rotate(-pitch, right)
    # The snout and horns are projected as if seen nearly level, to match the face.
    flattened = Vector3(1, 0.5, 1)
    ahead = forward.elementwise() * flattened
    aside = right.elementwise() * flattened
    _horns_and_ears(puppet.part(-0.02 * forward.y - 0.01), ahead, aside)

    head = puppet.part(0)
    muzzle = ahead * 0.21 - UP * 0.075
    faces_away = forward.y < -0.3
    if faces_away:
        _snout(head, muzzle, ahead, aside, hide)
    ball = Ball(head, hide, HEAD)
    if not faces_away:
        _snout(head, muzzle, ahead, aside, hide)
    for side in (-1, 1):
        _eye(ball, forward, side, blinking, puppet.detailed)
        nostril_faces = forward + right * side * 0.9
        if puppet.detailed and nostril_faces.y > 0:
            nostril = muzzle + ahead * 0.035 + aside * (side * 0.05) + UP * 0.035
            head.limb(INK, (nostril, 0.013), marking=True)
    return puppet.piece()


def _horns_and_ears(part: PuppetPart, ahead: Vector3, aside: Vector3) -> None:
    for side in (-1, 1):
        root = UP * 0.15 + aside * (side * 0.09) - ahead * 0.04
        middle = root + UP * 0.1 - ahead * 0.06 + aside * (side * 0.035)
        tip = middle + UP * 0.06 - ahead * 0.09
        part.limb(HORN, (root, 0.042), (middle, 0.03), (tip, 0.007))
        ear = aside * (side * 0.14) - ahead * 0.08
        ear_tip = ear + aside * (side * 0.11) - ahead * 0.13 + UP * 0.05
        part.limb(MEMBRANE, (ear, 0.045), (ear_tip, 0.006))


def _snout(head: PuppetPart, muzzle: Vector3, ahead: Vector3, aside: Vector3, hide: RGB) -> None:
    jaw = ahead * 0.07 - UP * 0.12
    chin = muzzle - UP * 0.045
    head.limb(BELLY, (jaw, 0.075), (chin, 0.066))
    pale = mix(hide, WHITE, 0.16)
    root = ahead * 0.11 - UP * 0.06
    for side in (-1, 1):
        shift = aside * (side * 0.03)
        head.limb(pale, (root + shift, 0.08), (muzzle + shift, 0.078))


def _eye(ball: Ball, forward: Vector3, side: int, blinking: bool, detailed: bool) -> None:
    eye = (forward + UP * 0.3).rotate(side * 47, UP)
    if blinking:
        ball.patch(INK, eye, 17, tall=0.2)
        return
    ball.patch(WHITE, eye, 21, tall=1.2)
    pupil = eye.rotate(-side * 6, UP)
    ball.patch(INK, pupil, 13, tall=1.3)
    if detailed:
        glint = eye.rotate(-side * 8, UP) + UP * 0.13
        ball.patch(WHITE, glint, 4.5)
