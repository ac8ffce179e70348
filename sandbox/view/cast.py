"""A lane as the view sees it: who is in focus, their colours, and their readings."""

from __future__ import annotations

from sandbox.motion.geometry import Point
from sandbox.view.style import RGB, Theme, rgb
from sandbox.world.actor import Actor
from sandbox.world.lane import Lane
from sandbox.world.readings import Readings
from sandbox.world.walker import Walker

WALKER_COLOURS = ("#4296e2", "#e69f00", "#cc79a7", "#e8e05a", "#9487ee", "#e8edf2")
PET_COLOURS = ("#46c48c", "#f07850", "#b08cf0", "#58c4e8", "#f08cc8", "#c8d860")


class Cast:
    def __init__(self, lane: Lane, index: int, focus: str | None, tinted: bool) -> None:
        """`tinted` gives every actor the lane's colour, to tell ghosts apart."""
        self.lane, self.index, self.tinted = lane, index, tinted
        world = lane.world
        self.readings = Readings.shared(lane, focus)
        self.walker = self.readings.walker
        self.actor = world.actors.get(focus or "") or self.walker
        self._colours = {
            name: rgb(settings.colour or palette[number % len(palette)])
            for palette, table in ((WALKER_COLOURS, world.scene.walker), (PET_COLOURS, world.scene.pet))
            for number, (name, settings) in enumerate(table.items())
        }

    def readings_of(self, walker: Walker) -> Readings:
        return self.readings if walker is self.walker else Readings.shared(self.lane, walker.name)

    def colour_of(self, actor: Actor, theme: Theme) -> RGB:
        return theme.of_lane(self.index) if self.tinted else self._colours[actor.name]

    def should_be(self, actor: Actor, time: float) -> Point:
        assert self.lane.reference
        return self.lane.reference.actors[actor.name].position_at(time)

    def title(self, time: float) -> str:
        return " · ".join(filter(None, (self.lane.rates.at(time).label, self.lane.spec.label)))
