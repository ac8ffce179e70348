"""The instant at which each lane is shown. Captions, formulas and diagrams read it there, as its stage does."""

from collections.abc import Sequence

from sandbox.lanes.lane import shared_instant
from sandbox.lessons import captions
from sandbox.view.cast import Cast


def time_shown(cast: Cast, casts: Sequence[Cast]) -> float:
    """Return the time of the lane's latest frame or, for overlaid lanes, of the latest that they share."""
    if cast.tinted:
        return shared_instant([each.lane for each in casts])
    return cast.lane.time


def times_shown(casts: Sequence[Cast]) -> list[float]:
    return [time_shown(cast, casts) for cast in casts]


def caption_shown(caption: str, casts: Sequence[Cast]) -> str:
    """Return the caption with the live numbers of what the stages show."""
    return captions.fill(caption, [cast.lane for cast in casts], times_shown(casts))
