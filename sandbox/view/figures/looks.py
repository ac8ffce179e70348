"""The looks that a walker can have: each one's colours, head and gear. His coat is always the actor's colour."""

import math
from collections.abc import Callable
from typing import NamedTuple

from pygame import Vector3

from sandbox.motion.runs import State
from sandbox.view.figures.puppet import INK, UP, Ball, Puppet, Sprite, head_axes, painted_once
from sandbox.view.style import RGB, WHITE, mix

SKIN: RGB = (248, 204, 165)
BLUSH: RGB = (243, 166, 140)
MOUTH: RGB = (170, 74, 62)
HAIR: RGB = (124, 72, 44)
LEATHER: RGB = (139, 86, 52)
PACK: RGB = (190, 134, 76)
SCARF: RGB = (240, 96, 62)
STEEL: RGB = (188, 200, 214)
HOOD: RGB = (112, 98, 156)
SACK: RGB = (214, 192, 144)
HEAD = 0.23


class Torso(NamedTuple):
    """A walker's posed torso, to which his look's gear is attached."""

    shoulders: Vector3
    spine: Vector3
    forward: Vector3
    right: Vector3
    girth: float
    hand: Vector3
    """The position of the left hand."""


class Face(NamedTuple):
    """Everything that a head's image depends on. Each number is rounded, so that the image can be cached."""

    facing: float
    swept: complex
    """How far the wind blows the walker's hair back (the real part) and up (the imaginary part)."""
    eyes_shut: bool
    alarm: State | None

    def toward(self, round_by: float, up_by: float) -> Vector3:
        """Return a direction from the centre of the head, given in degrees round and up from the nose."""
        nose, _ = head_axes(self.facing)
        pitch = math.radians(up_by)
        raised = nose * math.cos(pitch) + UP * math.sin(pitch)
        return raised.rotate(round_by, UP)


class Look(NamedTuple):
    trousers: RGB
    boots: RGB
    head: Callable[[Puppet, Face, RGB], None]
    gear: Callable[[Puppet, Torso], None]
    scarf: RGB | None = None
    girth: float = 1.0
    stoop: float = 0.0
    """How many degrees further forward than usual a walker with this look leans."""
    carries: bool = False
    """Whether the left hand holds the gear, so that it hardly swings."""


@painted_once
def head_of(look: Look, scale: float, face: Face, coat: RGB) -> Sprite:
    puppet = Puppet(scale)
    look.head(puppet, face, coat)
    return puppet.piece()


def _features(ball: Ball, face: Face, detailed: bool, masked: bool = False) -> None:
    """Paint the eyes and the mouth."""
    wide = detailed and face.alarm is not None
    for side in (-1, 1):
        eye = face.toward(side * 29, -6)
        if face.eyes_shut:
            _shut_eye(ball, eye, wide, masked)
        else:
            _open_eye(ball, eye, wide, masked)
    if detailed:
        _mouth(ball, face, masked)


def _open_eye(ball: Ball, eye: Vector3, wide: bool, masked: bool) -> None:
    if wide:
        ball.patch(WHITE, eye, 15, tall=1.2)
    elif masked:
        ball.patch(WHITE, eye, 12, tall=0.9)

    if masked:
        ball.patch(INK, eye, 6)
    elif wide:
        ball.patch(INK, eye, 7.8)
    else:
        ball.patch(INK, eye, 7.8, tall=1.7)


def _shut_eye(ball: Ball, eye: Vector3, wide: bool, masked: bool) -> None:
    if wide:
        ball.patch(WHITE, eye, 15, tall=0.25)
    elif masked:
        ball.patch(WHITE, eye, 12, tall=0.25)

    if not masked:
        ball.patch(INK, eye, 7.8, tall=0.25)


def _mouth(ball: Ball, face: Face, masked: bool) -> None:
    up_by = -38 if masked else -34
    mouth = face.toward(0, up_by)
    if face.alarm is State.EMERGENCY:
        ball.patch(MOUTH, mouth, 9, tall=1.3)
    else:
        ball.patch(MOUTH, mouth, 13, tall=0.6)
    if not face.alarm:
        # Skin covers the top of the mouth, and what is left of it is a smile.
        tall = 0.4 if masked else 0.5
        ball.patch(SKIN, face.toward(0, up_by + 6), 15, tall)


def _travellers_head(puppet: Puppet, face: Face, coat: RGB) -> None:
    head = puppet.part(1)
    toward = face.toward
    blown = UP * face.swept.imag - toward(0, 0) * face.swept.real
    tufts = (0, 50, 0.14), (70, 66, 0.15), (-90, 62, 0.14), (180, 52, 0.15), (170, 18, 0.12)
    for round_by, up_by, length in tufts:
        root = toward(round_by, up_by) * HEAD * 0.8
        tip = root + toward(round_by, up_by + 8) * length + blown
        head.limb(HAIR, (root, 0.085), (tip, 0.012))
    ball = Ball(head, HAIR, HEAD)
    ball.patch(SKIN, toward(0, -26), 72)
    if puppet.detailed:
        for round_by in (-38, 0, 38):
            fringe = toward(round_by, 46)
            ball.patch(HAIR, fringe, 20)
        for side in (-1, 1):
            ear = toward(side * 84, -16)
            cheek = toward(side * 50, -28)
            ball.patch(SKIN, ear, 14)
            ball.patch(BLUSH, cheek, 10, tall=0.7)
    _features(ball, face, puppet.detailed)


def _guards_head(puppet: Puppet, face: Face, coat: RGB) -> None:
    ball = Ball(puppet.part(1), mix(STEEL, INK, 0.35), HEAD)
    ball.patch(SKIN, face.toward(0, -22), 64)
    _features(ball, face, puppet.detailed)
    for side in (-1, 1):
        moustache = face.toward(side * 17, -29)
        ball.patch(HAIR, moustache, 19, tall=0.45)
    _plume(puppet, face, coat)
    _helmet(puppet)


def _plume(puppet: Puppet, face: Face, colour: RGB) -> None:
    nose = face.toward(0, 0)
    back = Vector3(-nose.x, -0.4 * nose.y, 0)
    root = UP * 0.3
    middle = UP * 0.39 + back * 0.1
    tip = UP * (0.25 + face.swept.imag) + back * (0.27 + face.swept.real)
    plume = puppet.part(2.5 + back.y * 3)
    plume.limb(colour, (root, 0.035), (middle, 0.065), (tip, 0.025))


def _helmet(puppet: Puppet) -> None:
    helmet = puppet.part(2)
    angles = [math.radians(degrees) for degrees in range(0, 181, 15)]
    dome = [Vector3(0.235 * math.cos(angle), 0, 0.1 + 0.215 * math.sin(angle)) for angle in angles]
    helmet.sheet(STEEL, dome)
    glint = (Vector3(-0.12, 0, 0.2), 0.022), (Vector3(-0.06, 0, 0.25), 0.022)
    helmet.limb(mix(STEEL, WHITE, 0.7), *glint, marking=True)
    brim = [(Vector3(x, 0, z), 0.026) for x, z in ((-0.29, 0.07), (0, 0.095), (0.29, 0.07))]
    helmet.limb(mix(STEEL, INK, 0.2), *brim)


def _thiefs_head(puppet: Puppet, face: Face, coat: RGB) -> None:
    head = puppet.part(1)
    toward = face.toward
    peak_x = toward(180, 42).x * (0.42 + face.swept.real)
    peak_height = 0.3 + 0.1 * abs(toward(0, 0).y) + face.swept.imag
    peak = Vector3(peak_x, 0, peak_height)
    head.limb(HOOD, (toward(180, 50) * 0.1, 0.16), (peak, 0.02))
    ball = Ball(head, HOOD, HEAD + 0.012)
    ball.patch(mix(HOOD, INK, 0.5), toward(0, -14), 66)
    ball.patch(SKIN, toward(0, -20), 57)
    for round_by in (-42, -22, 0, 22, 42):
        mask_height = 0.6 if round_by == 0 else 0.95  # the mask narrows over the nose
        ball.patch(INK, toward(round_by, -5), 19, tall=mask_height)
    _features(ball, face, puppet.detailed, masked=True)


def _pack(puppet: Puppet, torso: Torso) -> None:
    shoulders, spine, forward, right, girth, _ = torso
    back = spine.cross(right)
    centre = shoulders - spine * 0.17 + back * (0.2 * girth)
    pack = puppet.part(-forward.y * 0.35 - 0.01)
    bulk = girth**1.5
    for side in (-1, 1):
        edge = centre + right * (side * 0.045)
        top = edge + spine * (0.05 * girth**3)
        bottom = edge - spine * 0.08
        pack.limb(PACK, (top, 0.095 * bulk), (bottom, 0.105 * bulk))
    flap = centre + spine * 0.06 + back * 0.015
    half_flap = right * 0.055
    pack.limb(mix(PACK, INK, 0.25), (flap - half_flap, 0.078), (flap + half_flap, 0.078), marking=True)


def _spear_and_armour(puppet: Puppet, torso: Torso) -> None:
    shoulders, spine, forward, right, girth, hand = torso
    for side in (-1, 1):
        plate = puppet.part(right.y * side * 0.3 + 0.09)
        shoulder = shoulders - spine * 0.035 + right * (side * 0.19 * girth)
        plate.limb(STEEL, (shoulder, 0.088))
    along = Vector3(spine.x + forward.x * 0.25 - right.x * 0.12, 0, 2).normalize()
    spear = puppet.part(-right.y * 0.3 + (hand.y - shoulders.y) * 0.2 - 0.01)
    spear.limb(PACK, (hand - along * 0.6, 0.02), (hand + along * 0.95, 0.02))
    spear.limb(STEEL, (hand + along * 0.92, 0.022), (hand + along * 1.0, 0.052), (hand + along * 1.22, 0.004))


def _sack(puppet: Puppet, torso: Torso) -> None:
    shoulders, spine, forward, right, girth, _ = torso
    back = spine.cross(right)
    centre = shoulders - spine * 0.13 + back * (0.17 + 0.15 * girth) - right * 0.11
    neck = shoulders + spine * 0.06 + back * 0.08 - right * 0.15
    sack = puppet.part(-forward.y * 0.35 - 0.01)
    sack.limb(SACK, (neck, 0.04), (centre, 0.2), (centre - UP * 0.07, 0.215))
    patch = centre - UP * 0.08 + back * 0.05
    sack.limb(mix(SACK, LEATHER, 0.55), (patch, 0.05), (patch + Vector3(0.03, 0, 0.03), 0.05), marking=True)
    throat = shoulders + spine * 0.03
    collar = puppet.part(0.5)
    collar.limb(HOOD, (throat - right * 0.08, 0.1), (throat + right * 0.08, 0.1))


LOOKS = {
    "traveller": Look(
        trousers=(226, 214, 188), boots=LEATHER, head=_travellers_head, gear=_pack, scarf=SCARF
    ),
    "guard": Look(
        trousers=(138, 150, 172),
        boots=(104, 84, 76),
        head=_guards_head,
        gear=_spear_and_armour,
        girth=1.16,
        stoop=-3,
        carries=True,
    ),
    "thief": Look(trousers=HOOD, boots=(78, 70, 104), head=_thiefs_head, gear=_sack, girth=0.88, stoop=13),
}
