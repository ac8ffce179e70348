"""Look-ahead and the dead zone. Each turns polynomial pieces into others, so a follower stays exact."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from sandbox.motion.geometry import Point, clamp
from sandbox.motion.pieces import Piece
from sandbox.motion.polynomials import Terms, along, derivative, roots, shifted, value


def looking_ahead(piece: Piece, velocity: Terms, seconds: float) -> Piece:
    return Piece(
        piece.start, piece.end, [x + v * seconds for x, v in zip_longest(piece.terms, velocity, fillvalue=0j)]
    )


def through_dead_zone(aim: Piece, anchor: complex, size: Point) -> list[Piece]:
    """The motion of a box's centre, which stays still until the aim drags it along."""
    duration = aim.end - aim.start if len(aim.terms) > 1 else 0.0
    xs = dict(_dragged(along(aim.terms, 1), anchor.real, size[0] / 2, duration))
    ys = dict(_dragged(along(aim.terms, 1j), anchor.imag, size[1] / 2, duration))
    times, pieces, x, y = sorted(xs.keys() | ys.keys()), [], xs[0.0], ys[0.0]
    for t, end in zip(times, [*(aim.start + t for t in times[1:]), aim.end], strict=True):
        x, y = xs.get(t, x), ys.get(t, y)
        pieces.append(
            Piece(
                aim.start + t, end, shifted([complex(*pair) for pair in zip_longest(x, y, fillvalue=0.0)], t)
            )
        )
    return pieces


def _dragged(
    aim: Sequence[float], anchor: float, half: float, duration: float
) -> Iterator[tuple[float, Sequence[float]]]:
    """On one axis: from when on each polynomial holds."""
    anchor = clamp(anchor, aim[0] - half, aim[0] + half)
    for start, end in pairwise([0.0, *roots(derivative(aim) or [0.0], duration), duration]):
        yield start, [anchor]
        reached = value(aim, end)
        edge = half if reached > anchor else -half
        if abs(reached - anchor) > half:
            touches = [t for t in roots(aim, end, anchor + edge) if t > start + 1e-12]
            yield (touches or [start])[-1], [aim[0] - edge, *aim[1:]]
            anchor = reached - edge
