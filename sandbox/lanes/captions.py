"""Live numbers in a lesson's text: `{hero.speed}`, `{2:dragon.drift}` for lane 2, or bare, `{hero.speed:0,00}`."""

import re
from collections.abc import Sequence
from contextlib import suppress

from sandbox.files.errors import BadInput, unknown, within
from sandbox.lanes.lane import Lane, shared_instant
from sandbox.lanes.quantities import OF_LANE, OF_PET, OF_WALKER, Moment, Quantity
from sandbox.scene.model import Scene

_BARE = r"(?:(?:\*(?P<factor>\d{1,9}))?:(?P<digits>0(?:[.,]0{1,9})?))?"
FIELD = re.compile(rf"\{{(?:(?P<lane>\d):)?(?:(?P<actor>[^{{}}]+)\.)?(?P<name>[^\W\d]\w*){_BARE}\}}")
FIELD_OF_ACTOR = re.compile(
    rf"\{{(?:(?P<lane>\d):)?(?P<actor>[^{{}}\\]+)\.(?P<name>[a-z_]{{1,30}}){_BARE}\}}"
)
"""In a formula, other braces are LaTeX's."""


def check(text: str, scenes: Sequence[Scene], pattern: re.Pattern[str] = FIELD) -> None:
    for field in pattern.finditer(text):
        if field["actor"] or not field["digits"]:  # `{x:0}` may be plain text
            with within(field[0]):
                _look_up(field, scenes)


def fill(caption: str, lanes: Sequence[Lane]) -> str:
    return FIELD.sub(lambda field: value_of(field, lanes), caption)


def widest(caption: str) -> str:
    """With room for each number, so that a layout can stay still while they change."""
    return FIELD.sub(lambda field: f"00{field['digits']}" if field["digits"] else "000.00mm", caption)


def value_of(field: re.Match[str], lanes: Sequence[Lane]) -> str:
    """All lanes are read at one instant. A field that names nothing, as after an edit, stays as it is written."""
    with suppress(BadInput):
        index, quantity = _look_up(field, [lane.spec.scene for lane in lanes])
        lane, digits = lanes[index], field["digits"]
        value = quantity.value(Moment(lane, lane.world.actors.get(field["actor"]), shared_instant(lanes)))
        if digits and not isinstance(value, str):
            number = f"{quantity.number(value) * int(field['factor'] or 1):z.{len(digits[2:])}f}"
            return number.replace(".", digits[1:2])
        return quantity.text(value).replace(" ", "\N{NO-BREAK SPACE}")
    return field[0]


def _look_up(field: re.Match[str], scenes: Sequence[Scene]) -> tuple[int, Quantity]:
    index, actor, name = int(field["lane"] or 1) - 1, field["actor"], field["name"]
    if not 0 <= index < len(scenes):
        raise BadInput(f"there is no lane {index + 1}")
    if actor and actor not in scenes[index].actors:
        raise unknown("actor", actor, scenes[index].actors)
    table = OF_LANE if not actor else OF_WALKER if actor in scenes[index].walker else OF_PET
    if name not in table:
        raise unknown("number", name, table)
    return index, table[name]
