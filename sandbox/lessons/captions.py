"""Live numbers in captions: `{hero.speed}`, `{2:dragon.drift}` for lane 2, or `{hero.speed:0,00}` with no unit."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from difflib import get_close_matches

from sandbox.files.errors import BadInput, unknown, within
from sandbox.lanes.lane import Lane
from sandbox.lessons.quantities import OF_LANE, OF_PET, OF_WALKER, Moment, Quantity
from sandbox.scene.model import Scene

_ALIKE = 0.8
"""A lone word in braces that is this near to a number's name, from 0 to 1, counts as a mistyped number."""
_BARE = r"(?:(?:\*(?P<factor>\d{1,9}))?:(?P<digits>0(?:[.,]0{1,9})?))?"
"""The optional ending that asks for a number with no unit: a factor and a pattern of digits, as in `*100:0.0`."""
FIELD = re.compile(rf"\{{(?:(?P<lane>\d):)?(?:(?P<actor>[^{{}}]+)\.)?(?P<name>[^\W\d]\w*){_BARE}\}}")
FIELD_OF_ACTOR = re.compile(
    rf"\{{(?:(?P<lane>\d):)?(?P<actor>[^{{}}\\]+)\.(?P<name>[a-z_]{{1,30}}){_BARE}\}}"
)
"""A live number in a formula. It must name an actor, because all other braces belong to LaTeX."""
_DOUBLE_BRACES_OR_FIELD = re.compile(r"\{\{(?P<literal>(?:[^{}]|\{[^{}]*\})*)\}\}|" + FIELD.pattern)


def check(caption: str, scenes: Sequence[Scene]) -> None:
    """Raise `BadInput` if a live number in a caption names a lane, an actor or a number that doesn't exist."""

    def checked(field: re.Match[str]) -> str:
        try:
            _look_up(field, scenes)
        except BadInput as error:
            raise BadInput(f"{field[0]}: {error} (to show this as text, write {{{field[0]}}})") from None
        return ""

    _substitute(caption, checked)


def check_formula(line: str, scenes: Sequence[Scene]) -> None:
    """Raise `BadInput` if a live number in a formula names something that doesn't exist."""
    for field in FIELD_OF_ACTOR.finditer(line):
        with within(field[0]):
            _look_up(field, scenes)


def fill(caption: str, lanes: Sequence[Lane], times: Sequence[float] = ()) -> str:
    """Return the caption with each live number's value in it.

    `times` has the instant at which to read each lane. By default, that is its latest frame.
    """
    return _substitute(caption, lambda field: value_of(field, lanes, times))


def widest(caption: str) -> str:
    """Return the caption with a wide placeholder for each number, so that its layout stays still as they change."""

    def placeholder(field: re.Match[str]) -> str:
        if field["digits"]:
            return f"00{field['digits']}"
        return "000.00mm"

    return _substitute(caption, placeholder)


def value_of(field: re.Match[str], lanes: Sequence[Lane], times: Sequence[float] = ()) -> str:
    """Return a caption's live number as text. One that names nothing, as after an edit, is returned as written."""
    with suppress(BadInput):
        index, quantity = _look_up(field, [lane.spec.scene for lane in lanes])
        lane = lanes[index]
        digits = field["digits"]
        time = lane.time
        if times:
            time = times[index]
        actor = lane.world.actors.get(field["actor"])
        value = quantity.value(Moment(lane, actor, time))
        if digits and not isinstance(value, str):
            number = quantity.number(value) * int(field["factor"] or 1)
            decimal_mark = digits[1:2]
            decimals = len(digits[2:])
            return f"{number:z.{decimals}f}".replace(".", decimal_mark)
        return quantity.text(value, lane.spec.scene).replace(" ", "\N{NO-BREAK SPACE}")
    return field[0]


def sample_of(field: re.Match[str], scenes: Sequence[Scene]) -> str:
    """Return an actor's live number with a made-up value, and with its unit as the scene's words have it."""
    if field["digits"]:
        return "0"
    index, quantity = _look_up(field, scenes)
    return quantity.text(1.0, scenes[index])


def _substitute(caption: str, text_of: Callable[[re.Match[str]], str]) -> str:
    """Replace each live number with `text_of(number)`. Doubled braces, as in `{{hero.speed}}`, become single ones."""

    def replacement(match: re.Match[str]) -> str:
        if match["literal"] is not None:
            is_escape = FIELD.search(match[0])
            if is_escape:
                return "{" + _substitute(match["literal"], text_of) + "}"
        elif _is_meant_as_number(match):
            return text_of(match)
        return match[0]

    return _DOUBLE_BRACES_OR_FIELD.sub(replacement, caption)


def _is_meant_as_number(field: re.Match[str]) -> bool:
    """Whether braces hold a live number. A lone word such as `{x}` is text, unless it resembles a number's name."""
    name = field["name"]
    if field["lane"] or field["actor"] or name in OF_LANE:
        return True
    if field["digits"] or len(name) == 1:
        return False
    has_swapped_letters = sorted(name.lower()) in map(sorted, OF_LANE)
    if has_swapped_letters:
        return True
    return bool(get_close_matches(name, OF_LANE | OF_WALKER | OF_PET, cutoff=_ALIKE))


def _look_up(field: re.Match[str], scenes: Sequence[Scene]) -> tuple[int, Quantity]:
    """Return the index of a live number's lane, and its quantity."""
    index = int(field["lane"] or 1) - 1
    actor = field["actor"]
    name = field["name"]
    if not 0 <= index < len(scenes):
        raise BadInput(f"there is no lane {index + 1}")
    if actor and actor not in scenes[index].actors:
        raise unknown("actor", actor, scenes[index].actors)
    if not actor:
        table = OF_LANE
    elif actor in scenes[index].walker:
        table = OF_WALKER
    else:
        table = OF_PET
    if name not in table:
        raise unknown("number", name, table)
    return index, table[name]
