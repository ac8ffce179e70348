"""Matches the items of an old list with those of its edited version."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product
from typing import Any

_MOST_COMPARED = 400
"""Comparing more pairs of items than this is slow, so a longer run is paired in order."""


def aligned(old: Sequence[Any], new: Sequence[Any]) -> Iterator[tuple[int | None, int | None]]:
    """Yield (old index, new index) pairs in order. None on the left is an insertion, and on the right a deletion."""
    before = [repr(item) for item in old]
    after = [repr(item) for item in new]
    for change, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        olds = range(start, end)
        news = range(new_start, new_end)
        if change == "equal" or len(olds) == len(news):
            yield from zip(olds, news, strict=True)
        else:
            yield from _by_likeness(olds, news, before, after)


def _by_likeness(
    olds: range, news: range, before: list[str], after: list[str]
) -> Iterator[tuple[int | None, int | None]]:
    """Pair the old and new items of a run whose length changed. The two most alike count as one edited item."""

    def likeness(pair: tuple[int, int]) -> float:
        i, j = pair
        return SequenceMatcher(None, before[olds[i]], after[news[j]]).ratio()

    if not olds or not news:
        yield from ((index, None) for index in olds)
        yield from ((None, index) for index in news)
    elif len(olds) * len(news) > _MOST_COMPARED:
        shared = min(len(olds), len(news))
        yield from zip(olds, news, strict=False)
        yield from _by_likeness(olds[shared:], news[shared:], before, after)
    else:
        pairs = product(range(len(olds)), range(len(news)))
        i, j = max(pairs, key=likeness)
        yield from _by_likeness(olds[:i], news[:j], before, after)
        yield olds[i], news[j]
        yield from _by_likeness(olds[i + 1 :], news[j + 1 :], before, after)
