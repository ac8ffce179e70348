"""Finds routes made of points that each link to the next."""

from collections.abc import Iterator, Mapping, Sequence

from sandbox.extras.tables.headings import words
from sandbox.extras.tables.reading import Summary
from sandbox.extras.tables.route import check_count
from sandbox.files.summaries import listed

Links = Mapping[str, Sequence[str]]
"""For each point's id, the ids that it leads to. A route takes the first."""

_LEADING_WORDS = {"next", "path", "route", "patrol", "waypoint", "waypoints", "successor", "goto"}


def is_link_name(name: str) -> bool:
    """Whether a reference with this name leads to the next waypoint, and not to a door or the previous point."""
    parts = {word.rstrip("0123456789") for word in words(name)}
    return (name.lower().startswith("next") or bool(parts & _LEADING_WORDS)) and not parts & {
        "prev",
        "previous",
    }


def starts(links: Links) -> Iterator[str]:
    """Yield each route's start: the points that nothing leads to, then one point of each ring that those miss."""
    led_to = {target for targets in links.values() for target in targets}
    reached: set[str] = set()
    for start in sorted(links, key=lambda each: each in led_to):
        if links[start] and start not in reached:
            yield start
            waiting = [start]
            while waiting:
                current = waiting.pop()
                if current not in reached:
                    reached.add(current)
                    waiting += links.get(current, ())


def follow(links: Links, start: str, summary: Summary) -> tuple[list[str], bool]:
    """Follow the links from `start`. Return the ids on the way, and whether it loops back to its start."""
    way = {start: None}
    current = start
    while targets := links.get(current):
        if len(targets) > 1:
            summary.hints.append(
                f"At object {current} the way branches: it takes {targets[0]}, not {listed(targets[1:])}."
            )
        current = targets[0]
        if current == start:
            return list(way), True
        if current in way:
            summary.hints.append(
                f"The way from object {start} runs into a ring at {current}, and goes round it once."
            )
            return [*way, current], False
        way[current] = None
        check_count(len(way))
    return list(way), False
