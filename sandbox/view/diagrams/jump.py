"""A frame's error in a jump: the rectangles that the frames add up, against the true area under his speed."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from sandbox.coroutines import SAME_INSTANT
from sandbox.lessons.quantities import Moment, latest_flight
from sandbox.view.cast import Cast
from sandbox.view.diagrams.graph import (
    Area,
    Axis,
    Graph,
    Note,
    Part,
    Polyline,
    Tick,
    axis_end,
    number_tick,
    time_tick,
)
from sandbox.view.instants import time_shown

MOST_LANES = 3
"""More graphs than this are too small to read."""
_FRAMES_COLOUR = "cruising"
"""The rectangles are blue in every lane, because the second lane's colour is too like that of a lost sliver."""


class Rectangle(NamedTuple):
    """One frame of a jump. Its times count from the take-off, and its area is the height that he gained."""

    start: float
    end: float
    speed: float

    @property
    def area(self) -> float:
        return self.speed * (self.end - self.start)


class TrueRise(NamedTuple):
    """The rise that a player's settings describe. His speed falls evenly, from `speed` to 0 after `duration`."""

    speed: float
    duration: float

    def speed_at(self, time: float) -> float:
        return self.speed * max(1 - time / self.duration, 0)

    def height_at(self, time: float) -> float:
        time = min(time, self.duration)
        return (self.speed + self.speed_at(time)) / 2 * time

    def time_of(self, speed: float) -> float:
        return (1 - speed / self.speed) * self.duration


def frame_error(cast: Cast, casts: Sequence[Cast]) -> list[Graph]:
    """A graph of each lane's latest jump. All have the same axes."""
    shown = casts[:MOST_LANES]
    rises = [_true_rise(each) for each in shown]
    longest = max(rise.duration for rise in rises)
    fastest = max(rise.speed for rise in rises)
    speed_axis = Axis(axis_end(fastest), [number_tick(fastest), number_tick(0)])
    title = cast.words("Upward speed, {unit}", unit=cast.unit("m/s"))

    graphs = []
    for each, rise in zip(shown, rises, strict=True):
        now = time_shown(each, casts)
        frames = _rectangles(each, rise, now)
        notes = _sums(frames, rise, each)
        if len(casts) > 1:
            notes.insert(0, Note(each.title(now)))
        ticks = [time_tick(cast.words, longest), time_tick(cast.words, 0)]
        if frames and not each.walker.model.exact:  # an exact jump may take off in mid-frame
            ticks.insert(0, Tick(frames[0].end, "dt", _FRAMES_COLOUR))
        time_axis = Axis(axis_end(longest), ticks)
        graphs.append(Graph(title, time_axis, speed_axis, list(_shapes(frames, rise)), notes))
    return graphs


def _true_rise(cast: Cast) -> TrueRise:
    settings = cast.walker.settings
    return TrueRise(settings.jump_speed(button_down=True), settings.jump_time)


def _rectangles(cast: Cast, rise: TrueRise, now: float) -> list[Rectangle]:
    """Return the frames of his latest jump that have been shown, up to the time of its true peak."""
    walker = cast.walker
    flight = latest_flight(Moment(cast.lane, walker, now))
    if not flight:
        return []
    take_off = flight[0].start
    times = [take_off, *(frame for frame in cast.lane.frames if take_off + SAME_INSTANT < frame <= now)]
    frames = []
    for start, end in pairwise(times):
        if start - take_off >= rise.duration - SAME_INSTANT:
            break
        gained = walker.position_at(start)[1] - walker.position_at(end)[1]  # y runs down
        frames.append(Rectangle(start - take_off, end - take_off, max(gained, 0) / (end - start)))
    return frames


def _shapes(frames: list[Rectangle], rise: TrueRise) -> Iterator[Part]:
    for start, end, speed in frames:
        yield Area([(start, 0), (start, speed), (end, speed), (end, 0)], _FRAMES_COLOUR, 0.35, outlined=True)
    for start, end, speed in frames:
        # The true speed passes the rectangle's top at this time. Before it height is lost, and after it gained.
        crossing = min(max(rise.time_of(speed), start), end)
        for edge, ink in ((start, "bad"), (end, "good")):
            if abs(edge - crossing) > SAME_INSTANT:
                on_line = [(crossing, rise.speed_at(crossing)), (edge, rise.speed_at(edge))]
                yield Area([*on_line, (edge, speed), (crossing, speed)], ink, 0.9)
    yield Polyline([(0, rise.speed), (rise.duration, 0)], "text", 1.2)


def _sums(frames: list[Rectangle], rise: TrueRise, cast: Cast) -> list[Note]:
    """Return the true area so far, the rectangles' area and their difference."""

    def length(value: float) -> str:
        return cast.amount(value, "z.3f", "m")

    true = 0.0
    if frames:
        true = rise.height_at(frames[-1].end)
    added = sum(frame.area for frame in frames)
    return [
        Note(cast.words("true: {height}", height=length(true))),
        Note(cast.words("frames: {height}", height=length(added)), _FRAMES_COLOUR),
        Note(cast.words("lost: {height}", height=length(true - added)), "bad"),
    ]
