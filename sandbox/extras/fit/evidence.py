"""Decides whether a log settles its answer, since a log may fit well only because of what it never shows.

The user's code can't be run on other input, but the answer's alternatives can: the other settings that reproduce the
log as well. If they all move alike on a test run, then it doesn't matter which of them is right.
"""

import numpy as np

from sandbox.extras.fit.candidates import Candidate
from sandbox.extras.fit.exact_models import EXACT_MODELS, Answer, answer_from
from sandbox.extras.fit.replays import replayed
from sandbox.extras.fit.samples import SampledStretch, Settings, as_axes, joined, top_speed, usual_frame
from sandbox.extras.fit.search import Search
from sandbox.extras.fit.trials import LIVELY
from sandbox.extras.fit.verdict import NARROW, Fit
from sandbox.files.summaries import listed
from sandbox.motion.bounds import Bounds

_MOST_CHANGES = 3
_SHORTEST = 3.0
"""A log must last this many seconds."""
_REST = 0.25
"""An actor who stands almost still for this many seconds has come to rest."""
_LOG_MORE = "Log half a minute of starts, long stops, turns and reversals, or give what you know with --set."


def against_alternatives(
    search: Search, found: list[Candidate], stretches: list[SampledStretch]
) -> tuple[list[Candidate], list[str]]:
    """Test the first candidate against its alternatives, and put one in its place if that is clearly nearer.

    Return the candidates, and the settings that the log leaves open.
    """
    for _ in range(_MOST_CHANGES):
        best, *others = found
        as_near = [each for each in others if each.worst < 1 and not best.beats(each)]
        alternatives = [each for each in (*search.alternatives(best), *as_near) if best.differences(each)]
        alternatives = _moving_otherwise(alternatives, answer_from(best), stretches)
        nearest = min(alternatives, key=lambda each: each.rms, default=best)
        if not nearest.beats(best):
            break
        found = [nearest.rounded(), *(each for each in found if each.surrogate is not nearest.surrogate)]
    return found, [key for each in alternatives for key in best.differences(each)]


def doubt_about(fit: Fit, open_settings: list[str], stretches: list[SampledStretch]) -> str:
    """Return why a fit that is near to its log may not hold on other input, and what to do, if there is a reason."""
    log = joined(stretches)
    if not EXACT_MODELS[fit.model].steered and (log.inputs == log.inputs[0]).all():
        return f"The target never moved, so the log doesn't show how it trails. {_LOG_MORE}"
    if np.ptp(log.times) < _SHORTEST:
        return f"The log is too short to settle the numbers: it lasts under {_SHORTEST:g} s. {_LOG_MORE}"
    if open_settings:
        return (
            f"The log is too short or too dull to settle {listed(open_settings)}: "
            f"other answers reproduce it as well, but move differently on other input. {_LOG_MORE}"
        )
    # The user's code may also be of a kind that no exact model is, and for which no alternative can speak.
    if "max_speed" in fit.settings and not any(_comes_to_rest(each, fit.settings) for each in stretches):
        return (
            "It never came to rest, and at full speed one that stops moves just like one that overshoots. "
            "Log it again, and wait for it to catch up."
        )
    if fit.worst_when_calm > NARROW * np.median(log.allowed):
        return (
            "It is only just near enough to the log that it was tuned to, so other input may take it too far. "
            "Paste your code into a script and fit that, which tests it on more input."
        )
    return ""


def _moving_otherwise(
    alternatives: list[Candidate], answer: Answer, stretches: list[SampledStretch]
) -> list[Candidate]:
    """Return the alternatives that get further than a frame's travel from the answer on a test run."""
    run = _test_run(answer, stretches)
    surrogates = {
        name: EXACT_MODELS[name].surrogate([run]) for name in {each.surrogate.model for each in alternatives}
    }
    return [
        each
        for each in alternatives
        if np.hypot(*surrogates[each.surrogate.model].errors([each.settings], whole=True)[0]).max() > 1
    ]


def _test_run(answer: Answer, stretches: list[SampledStretch]) -> SampledStretch:
    """Return the answer's motion on lively input, which keeps to the axes and the speed that the log has."""
    log = joined(stretches)
    steered = EXACT_MODELS[answer.model].steered
    frame = max(usual_frame(log.times), 1 / 60)
    allowed = np.median(log.allowed)
    inputs = np.repeat([complex(stick) for _, stick in LIVELY], [round(held / frame) for held, _ in LIVELY])
    used = log.inputs if steered else log.inputs - log.inputs[0]
    inputs = inputs.real * used.real.any() + 1j * inputs.imag * used.imag.any()
    start = complex(
        *((each.min() + each.max()) / 2 for each in as_axes(log.positions))
    )  # away from any limits
    if not steered:
        speed = max(top_speed(each.times, each.inputs) for each in stretches)
        inputs = start - complex(*answer.settings.get("offset", (0, 0))) + speed * frame * np.cumsum(inputs)
    rows = len(inputs)
    run = SampledStretch(
        np.arange(rows, dtype=float) * frame, inputs, np.full(rows, start), np.full(rows, allowed)
    )
    return run._replace(positions=replayed(answer, [run]))


def _comes_to_rest(stretch: SampledStretch, settings: Settings) -> bool:
    """Whether the actor comes to rest after it has set off, other than in a corner of its limits."""
    times, _, path, allowed = stretch
    span = round(_REST / usual_frame(times)) + 1 if len(times) > 1 else 1
    near = allowed.min() / 2
    still = np.abs(path[span:] - path[:-span]) <= near
    rests = path[span:][still & (np.cumsum(~still) > 0)]
    left, right, top, bottom = Bounds(**settings.get("limits", {}))
    room = np.maximum(
        np.minimum(rests.real - left, right - rests.real), np.minimum(rests.imag - top, bottom - rests.imag)
    )
    return bool((room > near).any())
