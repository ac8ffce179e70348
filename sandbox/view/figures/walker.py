"""Draws the walker. His body is posed from the positions of his feet, and dressed in his look."""

from pygame import Vector3

from sandbox.motion.gait import LEFT, RIGHT
from sandbox.motion.geometry import lerp, smoothstep
from sandbox.view.figures.limbs import add_arm, add_leg
from sandbox.view.figures.looks import HEAD, LEATHER, LOOKS, Face, Look, Torso, head_of
from sandbox.view.figures.poses import WalkerPose
from sandbox.view.figures.posture import Posture, posture_of, tuck
from sandbox.view.figures.puppet import UP, Puppet, PuppetPart
from sandbox.view.style import RGB

_BUCKLE: RGB = (250, 210, 90)
_SLIDE_DRAUGHT = 0.8
"""The draught that lifts the scarf in a wall slide. Any more would hide it behind his head."""


def walker_puppet(pose: WalkerPose, coat: RGB, scale: float) -> Puppet:
    look = LOOKS[pose.look]
    react = pose.reactions
    posture = posture_of(pose, look)
    puppet = Puppet(scale * pose.size, pose.view)

    left_toe, right_toe = pose.toes
    add_leg(puppet, pose, posture, look, LEFT, left_toe)
    add_leg(puppet, pose, posture, look, RIGHT, right_toe)
    if pose.stunt:
        left_wall, right_wall = pose.stunt.leg_walls
        puppet.keep_between(left_wall - react.shift, right_wall - react.shift)

    left_hand = add_arm(puppet, pose, posture, look, LEFT, coat)
    add_arm(puppet, pose, posture, look, RIGHT, coat)
    _add_body(puppet, posture, coat)
    torso = Torso(posture.shoulders, posture.spine, posture.forward, posture.across, posture.girth, left_hand)
    look.gear(puppet, torso)
    if look.scarf:
        _add_scarf(puppet, pose, posture, look.scarf)
    if pose.stunt:  # he spins round and flings his limbs out right beside a wall
        left_wall, right_wall = pose.stunt.body_walls
        puppet.keep_between(left_wall - react.shift, right_wall - react.shift)

    _add_head(puppet, pose, posture, look, coat)
    if react.air:
        puppet.lower(tuck(pose, posture.ankles))
    return puppet


def _add_body(puppet: Puppet, posture: Posture, coat: RGB) -> None:
    across = posture.across
    girth = posture.girth
    spine = (posture.shoulders - posture.hips).normalize()
    waist = posture.hips + spine * 0.07
    chest = posture.shoulders - spine * 0.08
    body = puppet.part(0)
    if not puppet.detailed:  # one tube of the same width looks the same as the two halves
        wider = 0.05 * abs(across.x)
        body.limb(coat, (waist, 0.142 * girth + wider), (chest, 0.13 * girth + wider))
        return
    for side in (LEFT, RIGHT):
        bottom = waist + across * (side * 0.05)
        top = chest + across * (side * 0.06)
        body.limb(coat, (bottom, 0.142 * girth), (top, 0.125 * girth))
    _add_belt(body, posture, spine)


def _add_belt(body: PuppetPart, posture: Posture, spine: Vector3) -> None:
    """Add the half of the belt that faces the viewer."""
    middle = posture.hips + spine * 0.11
    half_width = 0.142 * posture.girth + 0.05 * abs(posture.across.x)
    to_edge = Vector3(spine.z, 0, -spine.x).normalize() * half_width
    joints = []
    for x in (-0.86, 0, 0.86):
        sag = 0.04 * (1 - x * x)
        joints.append((middle + to_edge * x - UP * sag, 0.024))
    body.limb(LEATHER, *joints, marking=True)

    forward = posture.forward
    if forward.y > 0.25:
        buckle = middle + Vector3(forward.x * 0.13, 0, -0.036 * forward.y)
        body.limb(_BUCKLE, (buckle, 0.032), marking=True)


def _add_scarf(puppet: Puppet, pose: WalkerPose, posture: Posture, colour: RGB) -> None:
    react = pose.reactions
    forward = posture.forward
    right = posture.right
    neck = posture.shoulders + posture.spine * 0.07
    collar = puppet.part(0.5)
    collar.limb(colour, (neck - right * 0.06, 0.078), (neck + right * 0.06, 0.078))

    wind = smoothstep(pose.speed / 3.5)
    # The scarf floats at the top of a jump, and streams up in a fall.
    updraught = react.air * smoothstep(0.35 - react.rise)
    if pose.stunt:
        wind = max(wind, pose.stunt.dash)
        updraught = lerp(updraught, _SLIDE_DRAUGHT, pose.stunt.wall_slide)
    streaming_angle = 92 - 45 * max(react.rise, 0)

    point = neck - forward * 0.1 + right * 0.07
    joints = [(point, 0.04)]
    for joint in range(1, 6):
        hanging_angle = 62 - 13 * joint
        floating_angle = 95 + joint * (15 - 5 * wind)
        angle = lerp(hanging_angle, streaming_angle, wind)
        angle = lerp(angle, floating_angle, updraught)
        ripple = pose.rhythm.wave(0.37, joint * 1.25) * 4.9 * joint * max(wind, updraught)
        point = point - UP.rotate(angle + ripple, right) * 0.095 + right * 0.012
        joints.append((point, 0.04 + 0.002 * joint))
    if not puppet.detailed:
        joints = [joints[0], joints[3], joints[5]]
    loose_end = puppet.part(-forward.y * 0.6 + 0.05)
    loose_end.limb(colour, *joints)


def _add_head(puppet: Puppet, pose: WalkerPose, posture: Posture, look: Look, coat: RGB) -> None:
    react = pose.reactions
    swept_back = round(min(pose.speed, 5)) * 0.012
    swept_up = round(2 * max(-react.rise, 0) * react.air) * 0.025
    blinking = pose.rhythm.phase(3.7) > 0.968
    wincing = react.bump > 0.15 or react.crouch > 0.36
    face = Face(
        facing=puppet.snapped(pose.facing + pose.gaze),
        swept=complex(swept_back, swept_up),
        eyes_shut=blinking or wincing,
        alarm=pose.alarm,
    )
    neck_length = HEAD + 0.1 - 0.03 * posture.heavy - 0.15 * react.crouch - 0.1 * react.bump
    neck = (posture.spine + UP).normalize() * neck_length
    puppet.attach(1, head_of(look, puppet.scale, face, coat), posture.shoulders + neck)
