"""The panels that a scene's `show` and `formula` keys put beside the stage."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Protocol

from pygame import Rect, Surface

from sandbox.files.errors import BadInput
from sandbox.lanes.inspection import calls_of, lit_lines, state_of
from sandbox.lessons import formulas
from sandbox.scripts.slides import CHANGE, listing_named
from sandbox.view.cast import Cast
from sandbox.view.diagrams import braking, jump, runs, spring
from sandbox.view.diagrams.panel import Diagram
from sandbox.view.diagrams.quadratic import worked_quadratic
from sandbox.view.formula import Formula
from sandbox.view.instants import times_shown
from sandbox.view.listings.inspector import Inspector
from sandbox.view.listings.lines import difference, essential_lines, lines_of
from sandbox.view.listings.listing import Listing
from sandbox.view.style import Style

GRAPHS_OF = {
    "equal-shares": spring.equal_shares,
    "two-frames": spring.two_frames,
    "spring-rate": spring.spring_rate,
    "frame-error": jump.frame_error,
    "braking-area": braking.braking_area,
    "triangle": runs.triangle,
    "quadratic": runs.triangle,
}
"""What makes each diagram's graphs, from the selected lane and all the lanes, by the diagram's name in `show`."""


class Panel(Protocol):
    def size(self, style: Style, room: Rect) -> tuple[int, int]:
        """Return the smallest size at which the panel is whole and legible."""

    def draw(self, surface: Surface, style: Style, rect: Rect) -> None: ...


def panels_of(
    names: Sequence[str], casts: Sequence[Cast], cast: Cast, brief: bool, pinned: str = ""
) -> Iterator[Panel]:
    """Yield the scene's formula panel and then the named panels, which describe the lane of `cast`."""
    lines = casts[0].lane.spec.scene.formula
    if lines:
        lanes = [each.lane for each in casts]
        times = times_shown(casts)
        yield Formula([formulas.fill(line, lanes, times) for line in lines], casts[0].colour_named)
    for name in names:
        if name == "coroutines":
            yield Inspector(cast.actor, pinned, cast.words)
        elif name in GRAPHS_OF:
            graphs = GRAPHS_OF[name](cast, casts)
            if graphs:  # there are none if the walker in focus has no follower to describe
                yield Diagram(graphs, cast.colour_named)
            if name == "quadratic":
                leg, handling = runs.Plan.of(cast, casts)
                yield Formula(
                    worked_quadratic(leg, handling, cast.unit("m/s"), cast.words), cast.colour_named
                )
        else:
            # Just after a reload, the lanes on screen may still run an old script that lacks this function.
            with suppress(BadInput):
                yield _listing(name, casts, brief, titled=len(names) > 1)


def lane_code(casts: Sequence[Cast]) -> list[Listing]:
    """Return each lane's code: that of the actor whose model differs between lanes, or else runs once a frame."""
    worlds = [cast.lane.world for cast in casts]

    def interest(name: str) -> tuple[int, bool, bool]:
        models = {world.scene.actor(name).model for world in worlds}
        return len(models), not worlds[0].actors[name].model.exact, name == casts[0].actor.name

    name = max(
        set.intersection(*(set(world.scene.actors) for world in worlds)),
        key=lambda name: (interest(name), name),
    )
    return [Listing(essential_lines(world.actors[name].model, casts[0].words)) for world in worlds]


def _listing(name: str, casts: Sequence[Cast], brief: bool, titled: bool) -> Listing:
    *old, things = (tuple(listing_named(each, casts[0].lane.spec.script)) for each in name.split(CHANGE, 1))
    title = name.partition(CHANGE)[0] if titled else ""
    if old:
        return Listing(difference(old[0], things, casts[0].words), title=title)
    actors = [actor for each in casts for actor in list(each.lane.world.actors.values())[:8]]
    frames = [call.frame for actor in actors for call in calls_of(actor) if call.frame]
    lit = lit_lines(frames)
    return Listing(lines_of(things, brief), lit, title, state_of(things, frames), for_a_hall=brief)
