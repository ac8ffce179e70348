"""The numbers in a lane's header: which of them matter, and how each is worded."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sandbox.lanes.lane import VISIBLE_DRIFT
from sandbox.lanes.readings import distance_behind
from sandbox.lessons.quantities import Moment, jump_peak
from sandbox.scene.words import ENGLISH, Words
from sandbox.view.cast import Cast
from sandbox.view.style import RGB, Theme
from sandbox.world.pet import Pet

READOUTS = {
    "jump": "Jump height",
    "tick": "Cost of the fixed step",
    "gap": "Follower's distance",
    "drift": "Drift",
    "slide": "Foot slide",
}
"""The readouts that a lane can show, by their names in a scene's `hide`."""
_DRIFT = "drift {distance} from {rate}"
_COMPACT_DRIFT = "{distance} vs {rate}"
_SIMPLE_DRIFT = "{distance} off {rate}"
_IS_REFERENCE = "drift reference", "reference"
"""What the lane that drift is measured from says, in full and in short."""
_AHEAD = "{distance} ahead"
_BEHIND = "{distance} behind"
_CAMERA_AHEAD = "camera {distance} ahead"
_CAMERA_BEHIND = "camera {distance} behind"
_NEARLY_ALL = 0.95
_ARRIVED = 0.05
"""In a recording, a follower this many metres from a leader at rest, or about two pixels, has no distance to name."""


class Readout(NamedTuple):
    text: str
    widest: str
    """The widest text expected. Room is kept for it, so that the readouts don't move as values change."""
    colour: RGB
    compact: str = ""
    """A shorter form, for a header too narrow for the whole text."""
    widest_compact: str = ""


def readouts_of(
    cast: Cast, casts: Sequence[Cast], theme: Theme, time: float, shown_fps: float | None, brief: bool
) -> Iterator[Readout]:
    """Yield the readouts that matter, the most important first, since a narrow header drops the last ones."""
    actors = [actor for actor in (cast.walker, cast.readings.pet) if actor]
    failure = next((actor.failure for actor in actors if actor.failure), None)
    if failure:
        verdict = cast.words("blew up" if failure.blew_up else "stopped")
        yield Readout(verdict, verdict, theme.bad)
    if cast.simple:
        if not failure:
            yield from _recorded_readout(cast, theme, time)
        return
    if cast.in_lesson:
        drift_matters = cast.rate_matters(time)
    else:
        may_drift = any(each.depends_on_frames for each in cast.readings.measured)
        drift_matters = bool(may_drift or len(casts) > 1 or cast.lane.spec.against)
    matters = {
        "drift": drift_matters and not failure,
        "tick": any(actor.ticks for actor in actors),
        "jump": cast.view == "side" and len(casts) > 1,
        "slide": cast.view != "side" and not all(each.walker.model.plans for each in casts),
    }
    for kind, shown in matters.items():
        if shown and kind not in cast.hidden:
            yield readout_named(kind, cast, theme, time)
    # How well the window keeps up is nothing to an audience.
    if shown_fps is not None and not cast.in_lesson:
        yield from _rate_readout(cast, theme, time, shown_fps, brief)


def readout_named(kind: str, cast: Cast, theme: Theme, time: float) -> Readout:
    """Return one of `READOUTS`. Its text is empty if the lane has no such thing, or if it is 0, except in a lesson."""
    walker = cast.walker
    pet = cast.readings.pet
    pixels = cast.pixels_per_metre
    words = cast.words
    least = VISIBLE_DRIFT * cast.metre if cast.simple or not cast.in_lesson else 0.0

    def length(value: float, form: str = ".2f", unit: str = "m") -> str:
        text = cast.amount(round(value) if pixels else value, form, unit)
        return text if value >= least else ""

    if kind == "drift" and cast.simple:
        drift = cast.readings.drift(time)
        rate = cast.lane.spec.scene.reference.label_in(words)
        text = words(_SIMPLE_DRIFT, distance=cast.length(drift), rate=rate)
        widest = words(_SIMPLE_DRIFT, distance=f"00.0 {cast.unit('cm')}", rate=rate)
        return Readout(text if drift >= least else "", widest, theme.bad)
    if kind == "drift":
        return _drift_readout(cast, theme, time)
    if kind == "jump":
        peak = length(jump_peak(Moment(cast.lane, walker, time)))
        return _named(words, "jump {value}", peak, f"00.00 {cast.unit('m')}", theme.text)
    if kind == "gap" and pet:
        gap = distance_behind(pet, pet.position_at(time), time)
        if cast.simple:
            least = 0.0 if pet.leader.speed_at(time) > least else _ARRIVED * cast.metre
        return _gap_readout(cast, pet, gap, length(abs(gap)), theme)
    ticks = walker.ticks or (pet and pet.ticks)
    if kind == "tick" and ticks:
        cost = "late by {value}" if ticks.interpolate else "jerks every {value}"
        unit = words("ms")
        return _named(words, cost, f"{1000 / ticks.rate:.3g} {unit}", f"00.0 {unit}", theme.braking)
    if kind == "slide":
        least = 0.0 if cast.simple else least  # beside a lane that slides, 0 is the point
        slide = cast.readings.slide(time)
        colour = theme.skid if slide > 0.01 * cast.metre else theme.faint
        return _named(
            words, "foot slide {value}", length(slide, ".0f", "cm"), f"000 {cast.unit('cm')}", colour
        )
    return Readout("", "", theme.faint)


def _recorded_readout(cast: Cast, theme: Theme, time: float) -> Iterator[Readout]:
    """Yield a recorded lane's one readout, if it has any. A player who fell is back at his start, and looks safe."""
    controller = cast.lane.world.controllers.get(cast.walker.name)
    if controller and controller.fell_out_at <= time:
        verdict = cast.words("he fell")
        yield Readout(verdict, verdict, theme.bad)
    elif cast.readout:
        yield readout_named(cast.readout, cast, theme, time)


def _drift_readout(cast: Cast, theme: Theme, time: float) -> Readout:
    lane = cast.lane
    words = cast.words
    no_drift = words("no drift")
    if not lane.reference:
        return Readout("", no_drift, theme.good)
    reference = lane.spec.scene.reference
    rate = reference.label_in(words)
    drift = cast.readings.drift(time)
    distance = cast.length(drift)
    widest = words(_DRIFT, distance=cast.length(0), rate=rate)
    is_visible = drift > VISIBLE_DRIFT * cast.metre
    words.expect(_COMPACT_DRIFT, *_IS_REFERENCE)
    if not is_visible and any(lane.is_reference(each.name, time) for each in cast.readings.measured):
        text, compact = map(words, _IS_REFERENCE)
        return Readout(text, widest, theme.faint, compact)
    if distance.startswith("0.000 ") and not cast.in_lesson:
        return Readout(no_drift, no_drift, theme.good)
    colour = theme.bad if is_visible else theme.good
    compact = words(_COMPACT_DRIFT, distance=distance, rate=reference.name_in(words))
    return Readout(words(_DRIFT, distance=distance, rate=rate), widest, colour, compact)


def _gap_readout(cast: Cast, pet: Pet, gap: float, distance: str, theme: Theme) -> Readout:
    """Return a follower's distance. A camera is named, or the reader would take the number for the walker's."""
    behind = _BEHIND
    ahead = _AHEAD
    if pet is cast.lane.world.camera:
        behind = _CAMERA_BEHIND
        ahead = _CAMERA_AHEAD
    text = distance and cast.words(ahead if gap < 0 else behind, distance=distance)
    samples = [cast.words(side, distance=f"00.00 {cast.unit('m')}") for side in (behind, ahead)]
    return Readout(text, max(samples, key=len), theme.text)


def _rate_readout(cast: Cast, theme: Theme, time: float, shown_fps: float, brief: bool) -> Iterator[Readout]:
    """Yield how many of a lane's frames the window shows, if it misses some, or else what an uneven rate comes to."""
    rate = cast.lane.measured_rate()
    if not rate:
        return
    if shown_fps < _NEARLY_ALL * rate:
        yield Readout(f"{shown_fps:.0f} of {rate:.0f} shown", "000 of 000 shown", theme.braking)
    elif isinstance(cast.lane.rates.at(time).value, str) and not brief:
        yield _named(ENGLISH, "measured {value}", f"{rate:.1f} FPS", "000.0 FPS", theme.faint)


def _named(words: Words, phrase: str, value: str, widest: str, colour: RGB) -> Readout:
    """Return a value in a phrase that names it. Its compact form is the value alone."""
    return Readout(value and words(phrase, value=value), words(phrase, value=widest), colour, value, widest)
