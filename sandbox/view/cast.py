"""The view's handle on one lane: the actors in focus, their colours and their readings."""

import re
from itertools import islice

from sandbox.lanes.lane import Lane
from sandbox.lanes.readings import Readings
from sandbox.lanes.units import amount_text, length_text, unit_text
from sandbox.motion.geometry import Axes, Point
from sandbox.motion.runs import State
from sandbox.scene.model import Scene
from sandbox.view.options import ViewOptions
from sandbox.view.stage.ground import Scenery
from sandbox.view.style import RGB, Theme, mix, rgb
from sandbox.world.actor import AnyActor
from sandbox.world.doors import Door
from sandbox.world.walker import WalkerActor

COLOURS = {
    "Blue": "#4296e2",
    "Amber": "#e69f00",
    "Rose": "#cc79a7",
    "Yellow": "#e8e05a",
    "Violet": "#9487ee",
    "Silver": "#d5dde6",
    "Green": "#46c48c",
    "Coral": "#f07850",
    "Lilac": "#c4a4f4",
    "Sky": "#58c4e8",
}
"""The actors' default colours. Walkers take the first six in turn, and pets take the rest."""


def actor_colours(scene: Scene) -> dict[str, RGB]:
    codes = list(COLOURS.values())
    return {
        name: rgb(settings.colour or palette[number % len(palette)])
        for palette, table in ((codes[:6], scene.walker), (codes[6:], scene.followers))
        for number, (name, settings) in enumerate(table.items())
    }


class Cast:
    def __init__(self, lane: Lane, index: int, options: ViewOptions, tinted: bool = False) -> None:
        """`tinted` gives every actor the lane's colour, to tell overlaid lanes apart."""
        self.lane = lane
        self.index = index
        self.tinted = tinted
        self.lap = options.lap
        self.label = options.labels[index] if index < len(options.labels) else lane.spec.short_label
        self.simple = options.readout is not None
        self.readout = options.readout
        focus = options.focus
        self.lag = options.lag
        self.limits = options.limits
        self.camera_band = options.camera_band
        self._title: tuple[object, str] = None, ""
        self.hidden = {*lane.spec.scene.hide, *options.hide}
        self.in_lesson = bool(lane.spec.scene.step)
        world = lane.world
        self.metre = world.scene.metre
        self.pixels_per_metre = world.scene.pixels_per_metre
        self.words = lane.spec.scene.words
        self.view = world.scene.view
        self.readings = Readings.shared(lane, focus)
        self.walker = self.readings.walker
        self.actor = world.actors.get(focus or "") or self.walker
        self.scenery = Scenery.of(world)
        self._colours = actor_colours(world.scene)

    def readings_of(self, walker: WalkerActor) -> Readings:
        return self.readings if walker is self.walker else Readings.shared(self.lane, walker.name)

    def doors_near(self, at: Point, metres: float) -> list[Door]:
        reach = metres * self.metre
        return [
            door for door in islice(self.lane.world.doors.values(), 200) if door.way.distance_to(at) < reach
        ]

    def colour_of(self, actor: AnyActor, theme: Theme) -> RGB:
        return theme.of_lane(self.index) if self.tinted else self._colours.get(actor.name, theme.faint)

    def colour_named(self, name: str, theme: Theme) -> RGB:
        """Return the colour of an actor, a lane or a state, or one that a browser knows by that name."""
        if name in self.lane.world.actors:
            colour = self.colour_of(self.lane.world.actors[name], theme)
            # Actors' colours are chosen for a dark ground, and are too pale for text on a light one.
            return mix(colour, theme.text, 0.35) if theme.text < theme.panel and not self.tinted else colour
        lane = re.fullmatch(r"lane([1-9])", name)
        if lane:
            return theme.of_lane(int(lane[1]) - 1)
        if name in list(State):
            return theme.of_state(name)
        from PIL.ImageColor import getrgb  # slow to import, and seldom needed

        try:
            return getrgb(name)[:3]
        except ValueError:  # an edit has removed the actor
            return theme.text

    def unit(self, metric: str) -> str:
        """Return a metric unit as this scene has it, in its words."""
        return unit_text(metric, self.pixels_per_metre, self.words)

    def amount(self, value: Axes, form: str, unit: str) -> str:
        return amount_text(value, form, unit, self.pixels_per_metre, self.words)

    def length(self, length: float) -> str:
        return length_text(length, self.pixels_per_metre, self.words)

    def title(self, time: float) -> str:
        rate = self.lane.rates.at(time)
        if rate is not self._title[0]:
            parts = [self.label]
            if "rate" not in self.hidden and self.rate_matters(time):
                parts.insert(0, rate.label_in(self.words))
            self._title = rate, " · ".join(filter(None, parts))
        return self._title[1]

    def rate_matters(self, time: float) -> bool:
        """Whether the frame rate is worth naming. In a lesson it is not, until a step or the lecturer sets one."""
        spec = self.lane.spec
        if not self.in_lesson or spec.rate_is_chosen or self.lane.rates.at(time) != spec.rate:
            return True
        return any(cue.fps for cue in spec.scene.cue)
