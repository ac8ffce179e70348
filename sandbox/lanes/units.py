"""Numbers as text with their units, in a scene that is in metres or in pixels."""

import re

from sandbox.motion.geometry import Axes
from sandbox.scene.words import ENGLISH, Words


def length_text(length: float, pixels_per_metre: float | None = None, words: Words = ENGLISH) -> str:
    """Return a length in a scene's unit as text: in pixels if the scene is, and else in the handiest metric unit."""
    if pixels_per_metre:
        for below, decimals in ((0.1, 3), (10, 2), (100, 1), (1e6, 0)):
            if length < below:
                return f"{length:.{decimals}f} {words('px')}"
        return f"{length:.3g} {words('px')}"
    words.expect("mm", "cm", "m")
    if length < 0.001:
        return f"{length * 1000:.3f} {words('mm')}"
    if length < 0.01:
        return f"{length * 1000:.1f} {words('mm')}"
    if length < 1:
        return f"{length * 100:.1f} {words('cm')}"
    if length < 1000:
        return f"{length:.2f} {words('m')}"
    return f"{length / 1000:.3g} {words('km')}"


def unit_text(unit: str, pixels_per_metre: float | None, words: Words = ENGLISH) -> str:
    """Return a metric unit, such as "cm" or "m/s²", as a scene with that `pixels_per_metre` has it."""
    if pixels_per_metre:
        unit = re.sub(r"^c?m\b", "px", unit)
    return words.plain(unit)


def amount_text(
    value: Axes, form: str, unit: str, pixels_per_metre: float | None, words: Words = ENGLISH
) -> str:
    """Return a number, or a pair for x and y, with its unit. `form` and `unit` are those of a scene in metres."""
    shown = unit_text(unit, pixels_per_metre)
    factor = {"cm": 100, "ms": 1000}.get(shown, 1)
    values = value if isinstance(value, tuple) else (value,)
    if shown == unit:
        numbers = [format(each * factor, form) for each in values]
    else:
        numbers = [f"{round(each, 1):zg}" for each in values]
    text = ", ".join(numbers)
    if len(numbers) > 1:
        text = f"[{text}]"
    return f"{text} {words(shown)}".rstrip()
