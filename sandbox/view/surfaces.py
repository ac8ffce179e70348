"""Caching, copying and clearing large areas, which take most of the drawing time in a big window."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from pygame import Rect, Surface

from sandbox.view.style import RGB


def blank(size: tuple[int, int]) -> Surface:
    """Return a surface that is fast to blit from.

    Its rows have an odd length, because SDL copies even rows past the processor's cache, at half the speed.
    """
    width, height = (max(side, 0) for side in size)
    return Surface((width | 1, height)).subsurface(0, 0, width, height)


def copy_of(surface: Surface, rect: Rect) -> Surface:
    image = blank(rect.size)
    image.blit(surface, (0, 0), rect)
    return image


class CachedSurface:
    """A cached image that is repainted only when what it shows has changed.

    Keeping a copy costs time, so none is kept while the content changes in every frame.
    """

    def __init__(self) -> None:
        self._shows: object = None
        self._copy: Surface | None = None
        self._was_repeated = False

    def draw(self, surface: Surface, rect: Rect, shows: object, paint: Callable[[], object]) -> None:
        repeated = (shows, rect.size) == self._shows
        self._shows = (shows, rect.size)
        if repeated and self._copy:
            surface.blit(self._copy, rect)
        else:
            paint()
            self._copy = copy_of(surface, rect) if repeated or self._was_repeated else None
        self._was_repeated = repeated


def fill_around(surface: Surface, colour: RGB, area: Rect, holes: Iterable[Rect]) -> None:
    """Fill the area except for the holes, which other code will paint."""
    rest = [area]
    for hole in holes:
        rest = [piece for rect in rest for piece in _without(rect, hole)]
    surface.fblits([(_plain(colour, rect.size), rect.topleft) for rect in rest])


@lru_cache(maxsize=32)
def _plain(colour: RGB, size: tuple[int, int]) -> Surface:
    """Return an image of one colour. SDL copies a tall bar up to ten times as fast as it fills one."""
    image = blank(size)
    image.fill(colour)
    return image


def _without(rect: Rect, hole: Rect) -> Iterator[Rect]:
    hole = hole.clip(rect)
    if not hole:
        return iter([rect])
    above = Rect(rect.x, rect.y, rect.width, hole.y - rect.y)
    below = Rect(rect.x, hole.bottom, rect.width, rect.bottom - hole.bottom)
    left = Rect(rect.x, hole.y, hole.x - rect.x, hole.height)
    right = Rect(hole.right, hole.y, rect.right - hole.right, hole.height)
    return filter(None, (above, below, left, right))
