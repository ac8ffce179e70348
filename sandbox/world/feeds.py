"""What followers see of a walker, and what they make of it."""

import math

from sandbox.coroutines import Behaviour, Signal, race, wait, wait_till
from sandbox.motion.aims import looking_ahead, through_dead_zone
from sandbox.motion.geometry import Point
from sandbox.motion.pieces import Piece
from sandbox.motion.polynomials import Terms, derivative
from sandbox.motion.tracks import Track
from sandbox.world.actor import AnyActor


class Feed:
    """The latest piece of some motion."""

    def __init__(self, piece: Piece) -> None:
        self.piece = piece
        self.velocity: Terms | None = None
        """For a piece that is held still though he moves."""
        self.changed = Signal("moved")

    def publish(self, piece: Piece, velocity: Terms | None = None) -> None:
        self.piece, self.velocity = piece, velocity
        self.changed.fire()


def join_frames(actor: AnyActor, feed: Feed) -> Behaviour:
    """One who is stepped once a frame moves steadily between frames."""
    while True:
        before = actor.clock.now, complex(*actor.position_at(actor.clock.now))
        yield
        now = actor.clock.now
        feed.publish(Piece.steady(*before, now, complex(*actor.position_at(now))))


def pass_on_ticks(actor: AnyActor, feed: Feed) -> Behaviour:
    """One on a fixed step is followed as he is shown."""
    ticks = actor.ticks
    while ticks:
        start, end = ((ticks.count(actor.clock.now) + n) / ticks.rate for n in (0, 1))
        shown, last = complex(*actor.position_at(start)), actor.track.at(start)
        if ticks.interpolate:
            feed.publish(Piece.steady(start, shown, end, last.position(start)))
        else:
            feed.publish(Piece(start, end, (shown,)), (last.velocity(start),))
        yield


def aim(
    seen: Feed,
    target: Feed,
    anchors: Track[Piece],
    actor: AnyActor,
    look_ahead: float,
    dead_zone: Point | None,
) -> Behaviour:
    def lay(pieces: list[Piece]) -> Behaviour:
        for piece in pieces:
            yield wait_till(piece.start)
            anchors.add_since(piece.start, piece, actor.clock.now)
            target.publish(piece)
            if piece.end <= actor.clock.now and piece is not pieces[-1]:
                yield wait(0)  # the follower takes a frame's pieces one at a time
        yield wait(math.inf)

    anchor = None
    while True:
        aimed = looking_ahead(seen.piece, seen.velocity or derivative(seen.piece.terms), look_ahead)
        anchor = aimed.terms[0] if anchor is None else anchors.last.position(aimed.start)
        yield race(lay(through_dead_zone(aimed, anchor, dead_zone) if dead_zone else [aimed]), seen.changed)
