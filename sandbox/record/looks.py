"""Chooses a recording's default framing, plot and readout from a dry run, which draws nothing."""

import math
from dataclasses import replace

import numpy as np

from sandbox.lanes.lane import VISIBLE_DRIFT
from sandbox.lanes.readings import SPAN, Column, Readings, lowest_shown
from sandbox.lanes.sampling import sample_run
from sandbox.lanes.specs import LaneSpec
from sandbox.lessons.quantities import Moment, jump_peak
from sandbox.motion.geometry import Point, as_point, lerp_point
from sandbox.record.shots import Shot
from sandbox.scene.model import CAMERA
from sandbox.scene.rates import Rate
from sandbox.view.camera import ROOMY, Framing, Margins, frame_points, frame_scenes
from sandbox.view.charts.choice import Outlook, choose_plots
from sandbox.view.charts.kinds import PLOTS
from sandbox.world.pet import Pet
from sandbox.world.world import MEMORY

_LOOK_EVERY = 0.05
_LONGEST_LOOK = 90.0
_MOST_ACTORS = 24
_SMOOTH_RATE = 20
_SNUG = Margins(1.0, 1.9, 0.4)
_SNUG_WITH_PETS = Margins(1.3, 2.62, 0.33)
_ROUND_A_DOOR = Margins(1.2, 1.6, 0.35)
_IN_A_BAND = Margins(1.0, 2.3, 0.7)
_LOST = 8.0
"""A pet that is more than this many metres from its walker may leave the picture."""


def at_video_rate(specs: list[LaneSpec], rate: float) -> list[LaneSpec]:
    """Step the lanes once for each video frame, if nobody chose their rate and no motion depends on it.

    All the lanes change or none does, so that a comparison of models stays at one frame rate.
    """
    is_free = 1 <= rate <= 1000 and all(
        not (spec.rate_is_chosen or spec.scene.step) and spec.world(animated=False).ignores_frames
        for spec in specs
    )
    return [replace(spec, rate=Rate(rate)) for spec in specs] if is_free else specs


class DryRun:
    """A run of a shot's lanes that draws nothing, to find where the actors go and in what the lanes differ.

    A still covers the seconds before it, which its plots show.
    """

    def __init__(self, shot: Shot) -> None:
        self.shot = shot
        self._scene = shot.source.scene
        self._least = VISIBLE_DRIFT * self._scene.metre
        start = shot.start if shot.end > shot.start else max(shot.start - SPAN, 0)
        length = min(shot.end - start, _LONGEST_LOOK)
        self.is_whole = shot.end > shot.start and length == shot.end - start
        """Whether the shot is a clip, and short enough for the dry run to reach its end."""
        # A run whose motion ignores frames has no drift to measure.
        self.lanes = [
            sample_run(spec, drift=not spec.world(animated=False).ignores_frames, memory=length + MEMORY)
            for spec in shot.specs
        ]
        for lane in self.lanes:
            lane.advance_to(start + length)
        end = min(lane.time for lane in self.lanes)
        self._times = np.linspace(min(start, end), end, math.ceil(length / _LOOK_EVERY) + 1).tolist()
        worlds = [lane.world for lane in self.lanes]
        names = [name for name in self._scene.actors if all(name in each.actors for each in worlds)]
        self._places = {
            name: np.array(
                [[complex(*each.actors[name].position_at(t)) for t in self._times] for each in worlds]
            )
            for name in names[:_MOST_ACTORS]
        }
        """For each actor, its positions by lane and time."""
        differing = list(filter(self._differs, self._places))
        focus = self._scene.focus
        only_camera = differing == [CAMERA] and focus not in self._scene.pet
        self.focus = CAMERA if only_camera else focus or next(iter(differing), None)
        """The actor in focus: the camera if only it differs between lanes, else the scene's, else one that differs."""

    def plots(self, focus: str | None) -> tuple[str, ...]:
        """Return the one plot that shows the most about the lanes, or no plot if each would be flat."""
        readings = [Readings.shared(lane, focus) for lane in self.lanes]
        rows = readings[0].curve(self._times[0], self._times[-1])
        moving = [
            kind
            for kind in ("height", "speed", "distance")
            if len(rows) and np.ptp(rows[:, PLOTS[kind].column]) > self._least
        ]
        pet = readings[0].pet
        outlook = Outlook(moving, self._differing_plots(readings[0]))
        return choose_plots(outlook, self._scene.view == "side", bool(pet and focus == pet.name), most=1)

    def readouts(self, focus: str | None, overlaid: bool) -> list[str]:
        """Return the readouts that differ between the lanes, the most telling first."""
        lanes = self.lanes
        side = self._scene.view == "side"
        readings = [Readings.shared(lane, focus) for lane in lanes]
        peaks = [
            max(jump_peak(Moment(each.lane, each.walker, time)) for time in self._times[::4])
            for each in (readings if side else ())
        ]
        ticks = {
            tuple((it.ticks.rate, it.ticks.interpolate) for it in (each.walker, each.pet) if it and it.ticks)
            for each in readings
        }
        drifts = (each.frames(self._times[0], self._times[-1])[:, Column.DRIFT] for each in readings)
        by_rate = len({lane.rates.last for lane in lanes}) > 1
        pet = readings[0].pet
        telling = {
            "jump": side and np.ptp(peaks) > self._least,
            "tick": len(ticks) > 1,
            # Overlaid lanes are read at one instant, so there equal distances prove that the lanes agree.
            "gap": pet and (overlaid or self._differs(pet.name)) and not self._differs(pet.walker.name),
            "drift": by_rate and any(each.max(initial=0) > self._least for each in drifts),
            "slide": not side and len(lanes) > 1 and not all(each.walker.model.plans for each in readings),
        }
        return [kind for kind, tells in telling.items() if tells]

    def lag(self, focus: str | None) -> Point:
        """Return the greatest distance in metres, along x and y, between the walker in focus and his pet."""
        walker, pet = self._scene.in_focus(focus)
        if self._scene.has_camera or not (pet in self._places and walker in self._places):
            return 0.0, 0.0
        gaps = (self._places[pet] - self._places[walker]) / self._scene.metre
        gaps = gaps[abs(gaps) < _LOST]
        return float(abs(gaps.real).max(initial=0)), float(abs(gaps.imag).max(initial=0))

    def camera_band(self) -> Framing | None:
        """Return the band that holds the walker and the dead zone all through the shot, with the camera at (0, 0)."""
        walker, _ = self._scene.in_focus(CAMERA)
        if not {walker, CAMERA} <= self._places.keys():
            return None
        strays = (self._places[walker] - self._places[CAMERA]).imag
        ys = [float(strays.min()), float(strays.max()), 0.0]
        for lane in self.lanes:
            settings = lane.world.pets[CAMERA].settings
            _, zone_height = settings.dead_zone or (0, 0)
            _, offset = settings.offset
            ys += [-offset - zone_height / 2, -offset + zone_height / 2]
        size = self.lanes[0].world.walkers[walker].figure_metre / self._scene.metre
        margins = Margins(*(each * size for each in _IN_A_BAND))
        return frame_points([(0, y) for y in ys], self._scene.metre, self._scene.view, margins)

    @property
    def walkers_differ(self) -> bool:
        return any(map(self._differs, self._scene.walker))

    @property
    def compares_in_vain(self) -> bool:
        """Whether the lanes have different settings, and yet every actor takes the same path in all of them."""
        first, *others = self.shot.specs
        saw_all = self.is_whole and len(self._places) == len(self._scene.actors)
        settings_differ = not all(map(first.has_same_world, others))
        return saw_all and settings_differ and not any(map(self._differs, self._places))

    def rate_matters(self) -> bool:
        """Whether the lanes' labels need their frame rates.

        They do if the rates differ or change, if they are low enough to look choppy, or if a lone lane's was chosen.
        """
        rates = {rate for lane in self.lanes for _, rate in lane.rates.history()}
        return (
            len(rates) > 1
            or any(isinstance(rate.value, str) or rate.value < _SMOOTH_RATE for rate in rates)
            or self.shot.end - self.shot.start > _LONGEST_LOOK
            or (len(self.lanes) == 1 and self.shot.specs[0].rate_is_chosen)
        )

    def framing(self, snug: bool) -> Framing:
        """Return a fixed framing of all the motion. A `snug` one leaves the figures only the room that they need."""
        scene = self._scene
        scenes = [spec.scene for spec in self.shot.specs]
        margins = (_SNUG_WITH_PETS if scene.pet else _SNUG) if snug else ROOMY
        size = max(walker.figure_metre for walker in self.lanes[0].world.walkers.values()) / scene.metre
        margins = Margins(*(each * size for each in margins))
        visited = self._visited()
        if (
            snug
            and self.is_whole
            and not (scene.step or scene.marks or scene.zoom)
            and len(scene.actors) <= _MOST_ACTORS
        ):
            framing = frame_points(visited, scene.metre, scene.view, margins.for_pets_of(scene))
            return self._with_doors(framing).widened(margins)
        return frame_scenes(
            scenes, visited + [cue.to for cue in self.shot.specs[0].played if cue.to], margins
        )

    def _with_doors(self, framing: Framing) -> Framing:
        """Return the framing with room for the whole of each door whose middle is in it."""
        scene = self._scene
        left, right, top, bottom = framing.bounds
        for door in scene.door.values():
            x, y = lerp_point(door.from_, door.to, 0.5)
            if left < x < right and top < y < bottom:
                ends = door.from_, door.to
                framing = framing.including(frame_points(ends, scene.metre, scene.view, _ROUND_A_DOOR))
        return framing

    def _visited(self) -> list[Point]:
        """Return the corners of the box round each figure's path. A fall is followed only to the foot of the walls."""
        world = self.lanes[0].world
        corners = []
        lowest = lowest_shown(self._scene)
        for name, places in self._places.items():
            actor = world.actors[name]
            if isinstance(actor, Pet):
                leader = self._places.get(actor.walker.name, places)
                places = places[(abs(places - leader) < _LOST * actor.metre) & (actor is not world.camera)]
            if places.size:
                xs = places.real
                ys = np.minimum(places.imag, lowest)
                corners += [as_point(complex(xs.min(), ys.min())), as_point(complex(xs.max(), ys.max()))]
        return corners

    def _differs(self, name: str) -> bool:
        places = self._places.get(name)
        return places is not None and abs(places - places[0]).max() > self._least

    def _differing_plots(self, readings: Readings) -> list[str]:
        """Return the plots in which the walker differs between the lanes or, if he doesn't, his follower does."""
        walker = readings.walker.name
        if self._differs(walker):
            heights = self._places[walker].imag
            if np.ptp(heights, axis=0).max() > self._least:
                return ["height", "speed"]
            return ["speed"]
        if readings.pet and self._differs(readings.pet.name):
            return ["distance"]
        return []
