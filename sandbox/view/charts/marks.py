"""The marks on a plot's time axis, for cues and for presses of a button."""

from collections.abc import Sequence

from sandbox.lanes.lane import Lane
from sandbox.scene.cues import Cue
from sandbox.view.charts.series import Series, Span
from sandbox.view.style import RGB, Theme

_MOST_PRESSES = 3
"""A recording's plot marks the presses of buttons only if there are this few. More would hide the time axis."""


def marks_of(series: Sequence[Series], theme: Theme, start: float) -> list[tuple[float, str, RGB]]:
    """Return the time, label and colour of each cue since `start`. A lane's own cue has that lane's colour."""
    casts = [each.cast for each in series]
    cues = [_cues_since(cast.lane, start, name_lanes=len(casts) > 1) for cast in casts]
    marks = {}
    for cast, own in zip(casts, cues, strict=True):
        for (time, label), cue in own.items():
            # A lane whose next frame is still to come may yet have the same cue.
            shared = all(
                (time, label) in its or other.lane.time < time for other, its in zip(casts, cues, strict=True)
            )
            colour = theme.accent if cue.fps else theme.text
            marks[time, label] = colour if shared else theme.of_lane(cast.index)
    return [(time, label, colour) for (time, label), colour in marks.items()]


def press_marks(series: Sequence[Series], theme: Theme, times: Span) -> list[tuple[float, str, RGB]]:
    """Return a mark for each press of a button, since one that comes too late shows in no other way."""
    lanes_of: dict[tuple[float, str], list[int]] = {}
    for cast, _, _ in series:
        controller = cast.lane.world.controllers.get(cast.walker.name)
        if not controller:
            continue
        for phrase, button in (("press jump", controller.pad.jump), ("press action", controller.pad.action)):
            for time, count in button.presses.history():
                if count and times[0] <= time <= times[1]:
                    lanes_of.setdefault((time, cast.words(phrase)), []).append(cast.index)
    if len(lanes_of) > _MOST_PRESSES:
        return []

    marks = []
    for (time, label), lanes in lanes_of.items():
        colour = theme.of_lane(lanes[0])
        if len(lanes) == len(series):
            colour = theme.text
        marks.append((time, label, colour))
    return marks


def _cues_since(lane: Lane, start: float, name_lanes: bool) -> dict[tuple[float, str], Cue]:
    """Return a lane's cues by their time, to the millisecond, and their label."""
    words = lane.spec.scene.words
    cues = {}
    for time, cue in lane.world.happenings:
        if start <= time <= lane.time + 0.3 and not cue.steer:
            label = cue.label_in(words)
            if cue.lane and name_lanes:
                label = f"{cue.lane}: {label}"
            cues[round(time, 3), label] = cue
    return cues
