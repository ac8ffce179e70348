"""Holding, copying and clearing large areas, which is most of what a big window costs."""

from collections.abc import Callable, Iterable, Iterator

from pygame import Rect, Surface

from sandbox.view.style import RGB


def blank(size: tuple[int, int]) -> Surface:
    """A surface to copy from. With rows of an even length SDL copies past the processor's cache, at half the speed."""
    width, height = (max(side, 0) for side in size)
    return Surface((width | 1, height)).subsurface(0, 0, width, height)


def copy_of(surface: Surface, rect: Rect) -> Surface:
    picture = blank(rect.size)
    picture.blit(surface, (0, 0), rect)
    return picture


class CachedSurface:
    """A picture that is painted only when what it shows has changed.

    A copy costs time, so none is made while it changes every time.
    """

    def __init__(self) -> None:
        self._shows: object = None
        self._copy: Surface | None = None
        self._was_repeated = False

    def draw(self, surface: Surface, rect: Rect, shows: object, paint: Callable[[], object]) -> None:
        repeated, self._shows = (shows, rect.size) == self._shows, (shows, rect.size)
        if repeated and self._copy:
            surface.blit(self._copy, rect)
        else:
            paint()
            self._copy = copy_of(surface, rect) if repeated or self._was_repeated else None
        self._was_repeated = repeated


def fill_around(surface: Surface, colour: RGB, area: Rect, holes: Iterable[Rect]) -> None:
    """Fill the area but for the holes, which their owners will paint."""
    rest = [area]
    for hole in holes:
        rest = [piece for rect in rest for piece in _without(rect, hole)]
    for rect in rest:
        surface.fill(colour, rect)


def _without(rect: Rect, hole: Rect) -> Iterator[Rect]:
    if not (hole := hole.clip(rect)):
        return iter([rect])
    above = Rect(rect.x, rect.y, rect.width, hole.y - rect.y)
    below = Rect(rect.x, hole.bottom, rect.width, rect.bottom - hole.bottom)
    left = Rect(rect.x, hole.y, hole.x - rect.x, hole.height)
    right = Rect(hole.right, hole.y, rect.right - hole.right, hole.height)
    return filter(None, (above, below, left, right))
