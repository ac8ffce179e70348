"""Draws the walker. His body is posed from the positions of his feet, and dressed in his look."""

import math

from pygame import Vector3

from sandbox.motion.gait import HALF_STANCE, LEFT, RIGHT
from sandbox.motion.geometry import clamp, lerp, smoothstep
from sandbox.view.camera import DEPTH
from sandbox.view.figures.looks import HEAD, LEATHER, LOOKS, SKIN, Face, Look, Torso, head_of
from sandbox.view.figures.poses import WalkerPose
from sandbox.view.figures.puppet import INK, UP, Puppet, PuppetPart, axes
from sandbox.view.figures.reactions import NO_REACTIONS
from sandbox.view.figures.stunts import StuntPose
from sandbox.view.style import RGB, mix

THIGH = SHIN = 0.385
ANKLE = 0.07
UPPER_ARM = FOREARM = 0.225
TORSO = 0.44
_SWING_REACH = 0.56
"""A swinging foot is drawn within this distance of the body. In a reversal, the body overshoots both its prints."""
_BOOT_LENGTH = 0.13
_BOOT_SHARE = 0.42
"""How much of the shin a boot covers."""
_TOE_DROP = 0.03
"""How far below a level sole the toe of a foot in the air hangs."""
_HIPS_TO_HEAD = 0.8
"""The distance from the hips to the middle of the head."""
_FACE_ROOM = 0.32
"""The middle of the head stays this far from a wall, which leaves room for the hair."""
_SLIDE_DRAUGHT = 0.8
"""The draught that lifts the scarf in a wall slide. Any more would hide it behind his head."""
_FLOOR_SCALES = {"tilted": (DEPTH, DEPTH), "top": (1.0, 0.5), "side": (0.0, 0.0)}
"""For each view, how much a leg's depth is foreshortened: when the foot is planted, and when it is in the air."""

# An arm's pose is its swing forward + i × the bend of its elbow, in degrees. Each pair is the far arm and the near one.
_ARMS_RISING = 128 + 30j, -42 + 50j
_ARMS_HANGING = 78 + 35j, -72 + 30j
_ARMS_FALLING = 118 + 32j, -118 - 12j


def walker_puppet(pose: WalkerPose, coat: RGB, scale: float) -> Puppet:
    look, react, (forward, right) = LOOKS[pose.look], pose.reactions, axes(pose.facing)
    running = smoothstep((pose.speed - 1.9) / 1.2)
    ankles = _ankles(pose, forward)
    # A forward swing can't be seen from the front or the back, so those views get more lift and sway.
    end_on, heavy, nimble = forward.y**2, max(pose.heft, 0), max(-pose.heft, 0)
    startle = smoothstep((-pose.accel.real - 4.5) / 7) * (1 - react.air) * (1 - react.push)
    lean = _lean(pose, look)
    # Banking is reduced in profile, where leaning toward the viewer would look like shrinking.
    bank = clamp(math.degrees(math.atan(pose.accel.imag / 9.8)) * 0.8, -28, 28) * lerp(0.3, 1, end_on)
    stride = (ankles[1] - ankles[-1]).dot(forward) * (1 - react.push)
    raised = (ankles[1].z - ankles[-1].z) * (1 - react.air)
    rock = -raised * (lerp(9, 20, end_on) + 14 * heavy)  # he rocks over the supporting foot
    if pose.stunt:
        lean = lerp(lean, _stunt_lean(pose.stunt, react.room), pose.stunt.weight)
        bank *= 1 - pose.stunt.weight
        rock *= 1 - pose.stunt.weight
        stride *= 1 - pose.stunt.weight
    spine = UP.rotate(lean * (1 - 0.45 * end_on), right).rotate(-bank - rock, forward)
    cramped = (1 - smoothstep((react.room - 0.25) / 0.4)) * react.air  # he keeps his knees out of a wall
    hips = (
        UP * _hip_height(pose, ankles, running, end_on, startle)
        + forward * (lean / 400 - 0.5 * react.crouch - 0.46 * react.push - 0.2 * cramped)
        + right * (bank / 110 - 0.1 * raised * end_on)
    )
    if pose.stunt:
        key_hips = pose.stunt.key.hips
        hips = hips.lerp(forward * key_hips.real + UP * key_hips.imag, pose.stunt.weight)
        hips += forward * pose.stunt.reach
    stretch = 1 + 0.16 * react.air * react.rise**2 - 0.5 * react.crouch - 0.22 * react.bump
    shoulders = hips + spine * (TORSO * stretch + 0.006 * pose.rhythm.wave(2.6))
    twist = stride * 16 * running * (1 - react.air)
    across = spine.cross(forward).normalize().rotate(twist, spine)

    puppet = Puppet(scale * pose.size, pose.view)
    for (side, ankle), toe in zip(ankles.items(), pose.toes, strict=True):
        lifted = max(ankle.z - ANKLE, 0) * end_on * (1 - 0.7 * react.air)
        shown = ankle + UP * (lifted * 0.45) + right * (side * lifted * 0.12)
        splay = end_on * max(0.28 * running, 0.7 * react.air, 2 * react.crouch)
        y_scale = lerp(*_FLOOR_SCALES[pose.view], smoothstep((ankle.z - ANKLE) / 0.14))
        leg = puppet.part(-1 + right.y * side * 0.1 + ankle.y * 0.1, y_scale)
        hip = hips + right * (side * HALF_STANCE * 0.8)
        knee, shown = _bent_leg(hip, shown, forward, right * side, splay)
        shade = 0.16 * clamp(0.5 - right.y * side, 0, 1)
        boot_top = shown.lerp(knee, _BOOT_SHARE)
        leg.limb(mix(look.trousers, INK, shade), (hip, 0.088), (knee, 0.07), (boot_top, 0.058))
        _boot(leg, mix(look.boots, INK, shade), boot_top, shown, forward.rotate_z(toe), side)
    if pose.stunt:
        puppet.keep_between(*(x - react.shift for x in pose.stunt.leg_walls))
    girth, hands = (1 + 0.3 * heavy - 0.14 * nimble) * look.girth / math.sqrt(stretch), {}
    for side in ankles:  # each arm swings with the other side's leg
        swing = clamp(-side * stride * lerp(34, 58 + 16 * end_on, running), -62, 70) - 0.4 * lean
        arm = complex(swing, lerp(14, 88, running) + max(swing, 0) * (0.3 + 0.4 * end_on * running))
        near = smoothstep(0.5 + right.y * side)
        arm = _reacting_arm(pose, arm + (lerp(58, 22, near) + 78j - arm) * startle, near)
        if pose.stunt:
            arm = _stunt_arm(pose.stunt, arm, near, end_on)
        if look.carries and side == LEFT:
            arm += (12 + 70j - arm) * 0.85
        out = 0.045 + 0.05 * heavy + running * end_on * (0.055 - swing / 1500) + max(-side * bank, 0) / 330
        shoulder = shoulders - spine * 0.05 + across * (side * 0.2 * girth)
        hands[side] = _arm(
            puppet, shoulder, arm, right, side, out + 0.14 * react.air * end_on, coat, react.room
        )
    _body(puppet, hips, shoulders, forward, across, girth, coat)
    look.gear(puppet, Torso(shoulders, spine, forward, across, girth, hands[LEFT]))
    if look.scarf:
        _scarf(puppet, pose, look.scarf, shoulders + spine * 0.07, forward, right)
    if pose.stunt:  # he spins round and flings his limbs out right beside a wall
        puppet.keep_between(*(x - react.shift for x in pose.stunt.body_walls))
    swept = complex(round(min(pose.speed, 5)) * 0.012, round(2 * max(-react.rise, 0) * react.air) * 0.025)
    shut = pose.rhythm.phase(3.7) > 0.968 or react.bump > 0.15 or react.crouch > 0.36
    face = Face(puppet.snapped(pose.facing + pose.gaze), swept, shut, pose.alarm)
    neck = HEAD + 0.1 - 0.03 * heavy - 0.15 * react.crouch - 0.1 * react.bump
    puppet.attach(1, head_of(look, puppet.scale, face, coat), shoulders + (spine + UP).normalize() * neck)
    if react.air:
        puppet.lower(_tuck(pose, ankles))
    return puppet


def _tuck(pose: WalkerPose, ankles: dict[int, Vector3]) -> float:
    """Return how far a jump's pose has drawn his soles up from his true position.

    The figure is lowered by this much, or he would seem to clear a ledge that he misses.
    """
    raised = max(min(ankle.z for ankle in ankles.values()) - ANKLE, 0)
    hanging_toe = _TOE_DROP * smoothstep(raised / 0.16)
    in_stunt = min(4 * pose.stunt.weight, 1) if pose.stunt else 0.0  # a stunt places his legs by the walls
    return max(raised - hanging_toe, 0) * pose.reactions.air * (1 - in_stunt)


def _ankles(pose: WalkerPose, forward: Vector3) -> dict[int, Vector3]:
    """Return where the walker's ankles are. He steps back to push on a wall, and in the air he reaches down."""
    (x, y), push, ankles = pose.at, pose.reactions.push, {}
    for side, foot in zip((LEFT, RIGHT), pose.feet, strict=True):
        ankle = Vector3(
            (foot.at[0] - x) / pose.size, (foot.at[1] - y) / pose.size + foot.depth, ANKLE + foot.height
        )
        away = math.hypot(ankle.x, ankle.y)
        if away > _SWING_REACH and not pose.stunt:
            swinging = smoothstep(foot.height / 0.03) * (1 - pose.reactions.air)
            kept = lerp(1, _SWING_REACH / away, swinging)
            ankle.x *= kept
            ankle.y *= kept
        if push:
            step = pose.reactions.shift - forward.x * push * (0.8 if side * forward.x > 0 else 0.26)
            ankle += (step, 0, 0.08 * math.sin(math.pi * push))
        ankles[side] = ankle
    if not pose.reactions.air:
        return ankles
    # Lowering the whole figure by his whole tuck would make his head dip at the top of a jump.
    reach = UP * (_tuck(pose, ankles) / 2)
    return {side: ankle - reach for side, ankle in ankles.items()}


def _lean(pose: WalkerPose, look: Look) -> float:
    """Return how many degrees the walker leans forward."""
    react, heavy = pose.reactions, max(pose.heft, 0)
    effort = pose.accel.real * lerp(1, 2.4, heavy)  # a heavy body leans more for the same acceleration
    lean = clamp(2.2 * effort, -30, 17 + 5 * heavy) + min(2.6 * pose.speed, 14) + 4 * heavy + look.stoop
    if react is NO_REACTIONS:
        return lean
    # He arches as he rises, curls over his knees at the top, and straightens to land.
    lean = lerp(lean, 0.4 * lean + 13 * (1 - abs(react.rise)) - 4 * abs(react.rise), react.air)
    lean += 80 * react.crouch + 14 * react.bump + react.teeter * 7 * pose.rhythm.wave(0.9)
    upright = 70 * (react.room - 0.27 + 0.6 * react.crouch)  # any more would put his head in the wall
    return lerp(min(lean, upright), 27 + 1.5 * pose.rhythm.wave(0.8), react.push)


def _stunt_lean(stunt: StuntPose, room: float) -> float:
    """Return a stunt's lean, or as much of it as keeps his head out of a wall that is `room` ahead."""
    head_room = room - stunt.reach - stunt.key.hips.real - _FACE_ROOM
    upright = math.degrees(math.asin(clamp(head_room / _HIPS_TO_HEAD, 0, 1)))
    return min(stunt.key.lean, upright)


def _stunt_arm(stunt: StuntPose, arm: complex, near: float, end_on: float) -> complex:
    """Blend an arm's pose with a stunt's. `near` is 1 for the near arm."""
    key = stunt.key
    target = key.far_arm + (key.near_arm - key.far_arm) * near
    target *= 1 - 0.45 * end_on  # seen from the front, arms that are flung right back would look raised
    return arm + (target - arm) * stunt.weight


def _reacting_arm(pose: WalkerPose, arm: complex, near: float) -> complex:
    """Blend an arm's pose with those for jumping, landing, pushing and balancing. `near` is 1 for the near arm."""
    react = pose.reactions
    if react is NO_REACTIONS:
        return arm
    hanging, moving = (
        far + (close - far) * near
        for far, close in (_ARMS_HANGING, _ARMS_RISING if react.rise > 0 else _ARMS_FALLING)
    )
    flail = 9 * pose.rhythm.wave(0.45, 2 * near) * max(-react.rise, 0)
    for target, share in (
        (hanging + 26 * pose.rhythm.wave(0.9, 1), react.teeter),
        (hanging + (moving - hanging) * smoothstep(abs(react.rise)) + flail, react.air),
        (lerp(48, -28, near) + 45j, min(2.4 * react.crouch, 1) * (1 - react.air)),
        (lerp(75, -70, near) + 15j, react.bump),
        (lerp(74, 58, near) + lerp(58, 50, near) * 1j, react.push),
    ):
        arm += (target - arm) * share
    return arm


def _hip_height(
    pose: WalkerPose, ankles: dict[int, Vector3], running: float, end_on: float, startle: float
) -> float:
    """Return the hips' height.

    A walk keeps them as high as the legs allow; a run sinks on each foot and rises in flight.
    """
    leg, heavy, react = THIGH + SHIN - 0.004, max(pose.heft, 0), pose.reactions
    lowest = min(ankles.values(), key=lambda ankle: ankle.z)
    lifted = max(lowest.z - ANKLE, 0)
    borne = (1 - smoothstep(math.hypot(lowest.x, lowest.y) / 0.5)) * (1 - smoothstep(lifted / 0.1))
    sink = running * (0.04 + borne * 0.05 * (1 + end_on + heavy)) + 0.04 * heavy + 0.07 * startle
    spring = (0.45 - 0.3 * pose.heft + 0.3 * end_on) * min(lifted, 0.2)
    giving = react.crouch + 0.03 * react.push + 0.05 * react.teeter
    wanted = ANKLE + leg + (spring - sink) * (1 - react.air) - giving
    allowed = min(
        ankle.z + math.sqrt(max(leg**2 - 0.8 * (ankle.x**2 + ankle.y**2), 0.3)) for ankle in ankles.values()
    )
    return min(wanted, max(allowed, lerp(0.55, 0.76, react.push)))


def _bent_leg(
    hip: Vector3, ankle: Vector3, forward: Vector3, outward: Vector3, splay: float
) -> tuple[Vector3, Vector3]:
    """Return where the knee is, and the ankle, which is pulled along if the leg can't reach it."""
    reach = ankle - hip
    longest = (THIGH + SHIN) * lerp(1.25, 1.06, smoothstep((ANKLE - ankle.z) / 0.1))
    if (length := reach.length()) > longest:
        reach.scale_to_length(length := longest)
        ankle = hip + reach
    sideways = UP.cross(forward)
    kneecap = reach.cross(sideways) + outward * (splay * length) + UP * 0.001
    knee = hip + reach / 2 + kneecap.normalize() * math.sqrt(THIGH**2 - min(length / 2, THIGH) ** 2)
    return knee, ankle


def _boot(leg: PuppetPart, colour: RGB, top: Vector3, ankle: Vector3, pointing: Vector3, side: int) -> None:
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


def _arm(
    puppet: Puppet,
    shoulder: Vector3,
    pose: complex,
    right: Vector3,
    side: int,
    out: float,
    coat: RGB,
    room: float,
) -> Vector3:
    """Add an arm that stays out of a wall `room` ahead, and return where its hand is."""
    swing, bend = pose.real, pose.imag
    elbow = shoulder - UP.rotate(-swing, right) * UPPER_ARM + right * (side * out)
    inward = (min(out, 0.15) - 0.035) * clamp(swing / 35, -0.4, 1.6) - 3 * max(out - 0.15, 0)
    hand = elbow - UP.rotate(-swing - bend, right) * FOREARM - right * (side * inward)
    for joint in (elbow, hand):
        joint.x -= math.copysign(max(joint.x * right.y - room + 0.06, 0), right.y)
    nearness = right.y * side
    arm = puppet.part(nearness * 0.3 + (hand.y - shoulder.y) * 0.2)
    sleeve = mix(coat, INK, 0.1 + 0.18 * clamp(0.3 - nearness, 0, 1))
    arm.limb(sleeve, (shoulder, 0.066), (elbow, 0.055), (elbow.lerp(hand, 0.6), 0.05))
    arm.limb(SKIN, (hand, 0.056))
    return hand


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
    waist = hips + spine * 0.07
    chest = shoulders - spine * 0.08
    if not puppet.detailed:  # one tube of the same width looks the same as the two halves
        wider = 0.05 * abs(right.x)
        body.limb(coat, (waist, 0.142 * girth + wider), (chest, 0.13 * girth + wider))
        return
    for side in (-1, 1):
        body.limb(
            coat,
            (waist + right * (side * 0.05), 0.142 * girth),
            (chest + right * (side * 0.06), 0.125 * girth),
        )
    _belt(body, hips + spine * 0.11, spine, forward, right, girth)


def _belt(
    body: PuppetPart, waist: Vector3, spine: Vector3, forward: Vector3, right: Vector3, girth: float
) -> None:
    """Add the half of the belt that faces the viewer."""
    across = Vector3(spine.z, 0, -spine.x).normalize() * (0.142 * girth + 0.05 * abs(right.x))
    belt = [waist + across * x - UP * (0.04 * (1 - x * x)) for x in (-0.86, 0, 0.86)]
    body.limb(LEATHER, *((point, 0.024) for point in belt), marking=True)
    if forward.y > 0.25:
        body.limb(
            (250, 210, 90), (waist + Vector3(forward.x * 0.13, 0, -0.036 * forward.y), 0.032), marking=True
        )


def _scarf(
    puppet: Puppet, pose: WalkerPose, colour: RGB, neck: Vector3, forward: Vector3, right: Vector3
) -> None:
    puppet.part(0.5).limb(colour, (neck - right * 0.06, 0.078), (neck + right * 0.06, 0.078))
    wind, react = smoothstep(pose.speed / 3.5), pose.reactions
    # The scarf floats at the top of a jump, and streams up in a fall.
    updraught = react.air * smoothstep(0.35 - react.rise)
    if pose.stunt:
        wind = max(wind, pose.stunt.dash)
        updraught = lerp(updraught, _SLIDE_DRAUGHT, pose.stunt.wall_slide)
    point = neck - forward * 0.1 + right * 0.07
    joints = [(point, 0.04)]
    for joint in range(1, 6):
        ripple = pose.rhythm.wave(0.37, joint * 1.25) * 4.9 * joint * max(wind, updraught)
        angle = lerp(62 - 13 * joint, 92 - 45 * max(react.rise, 0), wind)
        angle = lerp(angle, 95 + joint * (15 - 5 * wind), updraught)
        point = point - UP.rotate(angle + ripple, right) * 0.095 + right * 0.012
        joints.append((point, 0.04 + 0.002 * joint))
    if not puppet.detailed:
        joints = [joints[0], joints[3], joints[5]]
    puppet.part(-forward.y * 0.6 + 0.05).limb(colour, *joints)
