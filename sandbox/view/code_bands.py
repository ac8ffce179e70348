"""The code that each lane runs, in a band above that lane, or once above all the lanes that share it."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect, Surface

from sandbox.view.header import draw_lane_bar
from sandbox.view.listings.listing import Listing
from sandbox.view.style import Style

_MARGINS = 12, 3
_ENLARGED = 1.25
"""A band has room for code of this many times the smallest size."""


class CodeBand(NamedTuple):
    listing: Listing
    lane: int | None
    """The index of the lane whose colour it has, or None if the lanes share it."""

    def height(self, style: Style, width: int) -> int:
        beside, above = map(style.px, _MARGINS)
        _, least = self.listing.size(style, Rect(0, 0, width - 2 * beside, 0))
        return round(least * _ENLARGED) + 2 * above

    def draw(self, surface: Surface, style: Style, rect: Rect) -> None:
        beside, above = map(style.px, _MARGINS)
        surface.fill(style.theme.panel, rect)
        if self.lane is not None:
            draw_lane_bar(surface, style, rect, self.lane)
        surface.set_clip(rect)
        self.listing.draw(surface, style, rect.inflate(-2 * beside, -2 * above))
        surface.set_clip(None)


def code_bands(listings: Sequence[Listing]) -> list[CodeBand]:
    """Return a band for each lane's listing, or a single band if they are all the same."""
    if len({tuple(listing.lines) for listing in listings}) == 1:
        return [CodeBand(listings[0], None)]
    return [CodeBand(listing, lane) for lane, listing in enumerate(listings)]
