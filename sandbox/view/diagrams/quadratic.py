"""The quadratic that gives a run's peak speed, worked out with the numbers of the present run."""

from sandbox.lessons.formulas import as_text
from sandbox.lessons.quantities import PresentRun
from sandbox.motion.routes import Handling
from sandbox.motion.runs import Quadratic, peak_quadratic
from sandbox.scene.words import Words

_ONLY_BRAKES = "he brakes all the way"
_ONLY_SPEEDS_UP = "he speeds up all the way"
_CRUISES = "he cruises"
_PEAK = "peak"


def worked_quadratic(leg: PresentRun, handling: Handling, unit: str, words: Words) -> list[str]:
    """Return the steps of solving for the peak speed, as lines of LaTeX. Terms that are zero are left out."""
    quadratic = peak_quadratic(leg.distance, leg.speed, leg.end_speed, handling.accel, handling.brake)
    given = [f"s = {leg.distance:.2f}", f"a = {handling.accel:.3g}", f"b = {handling.brake:.3g}"]
    speeding_up = r"\tfrac{1}{2} a t^2"
    peak = "at"
    lost_squares = "(at)^2"
    if leg.speed:
        given.append(f"v_0 = {leg.speed:.3g}")
        speeding_up = f"v_0 t + {speeding_up}"
        peak = "v_0 + at"
        lost_squares = "(v_0 + at)^2"
    if leg.end_speed:
        given.append(f"v_1 = {leg.end_speed:.3g}")
        lost_squares += " - v_1^2"
    braking = rf"\frac{{{lost_squares}}}{{2b}}"

    peak_speed = leg.speed + handling.accel * quadratic.root
    words.expect(_ONLY_BRAKES, _ONLY_SPEEDS_UP, _CRUISES, _PEAK)
    if quadratic.root < 0:
        ending = _with_meaning("t < 0", words(_ONLY_BRAKES))
    elif peak_speed < leg.end_speed:
        ending = _with_meaning(f"{peak} < v_1", words(_ONLY_SPEEDS_UP))
    elif peak_speed > handling.top_speed:
        ending = _with_meaning(f"{peak} = {peak_speed:.2f} > {handling.top_speed:.3g}", words(_CRUISES))
    else:
        ending = f"{as_text(words(_PEAK))} = {peak} = {peak_speed:.2f} {as_text(' ' + unit)}"
    return [
        r" \quad ".join(given),
        rf"\textcolor{{accelerating}}{{{speeding_up}}} + \textcolor{{braking}}{{{braking}}} = s",
        *_solution(quadratic, words),
        ending,
    ]


def _with_meaning(condition: str, meaning: str) -> str:
    return f"{condition} {as_text(': ' + meaning)}"


def _solution(quadratic: Quadratic, words: Words) -> list[str]:
    """Return the equation in numbers, and its root."""
    square, linear, constant = quadratic
    seconds = as_text(" " + words("s"))
    root = f"{quadratic.root:z.3f} {seconds}"
    if not linear:
        return [rf"{square:.4g} t^2 = {-constant:z.4g} \quad t = {root}"]
    terms = f"{square:.4g} t^2 + {linear:.4g} t"
    if constant:
        terms += f" {constant:+.4g}"
    formula = rf"\frac{{\sqrt{{{quadratic.discriminant:.4g}}} - {linear:.4g}}}{{{2 * square:.4g}}}"
    return [f"{terms} = 0", f"t = {formula} = {root}"]
