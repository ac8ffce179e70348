"""How each language writes a scene's tunings."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import ClassVar

from sandbox.extras.code.literals import camel_case, number, pascal_case, quoted
from sandbox.extras.code.tunings import (
    ActorTuning,
    Bearing,
    Coordinates,
    ExportedWaypoint,
    Size,
    Twofold,
    Value,
)
from sandbox.motion.bounds import Bounds

WIDTH = 120
"""The longest line of an exported file, with a tab as four columns."""


class Language:
    label: ClassVar[str]
    file: ClassVar[str]
    """The usual name of an exported file."""
    folder: ClassVar[str]
    """The folder of the language's port in assets/ports."""
    comment: ClassVar[str]
    indent: ClassVar[str]
    pad: ClassVar[str] = ""
    """The space inside the braces of a one-line table."""
    entry_depth: ClassVar[int] = 1
    """How many levels an actor's tuning is indented."""
    usual_scale: ClassVar[float] = 1
    """The game's units in a metre, unless the user or the scene says otherwise."""
    route_brackets: ClassVar[tuple[str, str]]
    table_opening: ClassVar[str]
    table_closing: ClassVar[str] = "}"
    table_words: ClassVar[str] = r"(?:true|false)\b"
    """A pattern for all that the tunings may hold besides plain data. Retuning refuses anything else."""

    @property
    def name(self) -> str:
        return type(self).__name__

    def tunings(self, scene: str, tunings: Sequence[ActorTuning], features: Set[str]) -> Iterator[str]:
        """Yield the lines of the table of tunings, for code that has those features."""
        raise NotImplementedError

    def class_named(self, kind: str) -> str:
        return kind

    def holder(self, scene: str) -> str:
        """Name the tunings' class, where there is one, so that a project can hold several scenes' tunings."""
        words = re.findall(r"[A-Za-z0-9À-ÖØ-öø-ſΑ-Ρα-ωЀ-ѿ]+", scene)
        name = "".join(word[0].upper() + word[1:] for word in words)
        return f"{name}Tunings" if name[:1].isalpha() else f"Scene{name}Tunings"

    def _values(self, tuning: ActorTuning, features: Set[str]) -> dict[str, Value]:
        """Return just the settings that code with those features reads."""
        unread = () if "corner_distance" in features else ("corner_distance", "grip")
        return {key: value for key, value in tuning.values.items() if key not in unread}

    def _entry(
        self, opening: str, settings: Sequence[str], route: Sequence[str], closing: str
    ) -> Iterator[str]:
        """Write an actor's tuning: on one line if that fits, and else as a block of full lines."""
        line = f"{opening}{self.pad}{', '.join(settings)}{self.pad}{closing},"
        room = WIDTH - 4 * self.entry_depth
        if len(line) <= room and not route:
            return iter([line])
        rows = [f"{settings[0]},"]
        for each in settings[1:]:
            rows += [f"{rows.pop()} {each},"] if len(rows[-1] + each) + 6 <= room else [f"{each},"]
        if route:
            start, end = self.route_brackets
            rows += self._block(start, (f"{point}," for point in route), f"{end},")
        return self._block(opening, rows, f"{closing},")

    def _block(self, opening: str, lines: Iterable[str], closing: str) -> Iterator[str]:
        yield opening
        yield from (line and self.indent + line for line in lines)
        yield closing


class _Literal(Language):
    """A language in which the tunings are one dictionary literal, keyed by actor name."""

    entry_brackets: ClassVar = "{", "}"

    def tunings(self, scene: str, tunings: Sequence[ActorTuning], features: Set[str]) -> Iterator[str]:
        opening, closing = self.entry_brackets
        lines = list[str]()
        for tuning in tunings:
            settings = self._settings(self._values(tuning, features))
            route = [*map(self._waypoint, tuning.route)]
            lines += self._entry(f"{self._key(tuning.actor)}: {opening}", settings, route, closing)
        return self._block(self.table_opening, lines, self.table_closing)

    def _key(self, actor: str) -> str:
        return quoted(actor)

    def _settings(self, values: Mapping[str, Value]) -> list[str]:
        return [self._setting(name, self._value(value)) for name, value in values.items()]

    def _setting(self, name: str, text: str) -> str:
        raise NotImplementedError

    def _record(self, values: Mapping[str, Value]) -> str:
        opening, closing = self.entry_brackets
        return f"{opening}{self.pad}{', '.join(self._settings(values))}{self.pad}{closing}"

    def _value(self, value: Value) -> str:
        match value:
            case bool():
                return str(value).lower()
            case str():
                return quoted(value)
            case Bearing(degrees):
                return number(degrees)
            case Bounds():
                return self._record(value.sides)
            case (x, y):  # a record, because an engine's own vector might round it to single precision
                return self._record({"x": x, "y": y})
        return number(value)

    def _waypoint(self, point: ExportedWaypoint) -> str:
        return self._record({**point.at._asdict(), **point.extras})


class JavaScript(_Literal):
    label = "JavaScript"
    file = "motion.mjs"
    folder = "js"
    comment = "//"
    indent = "  "
    table_opening = "export const tunings = {"
    table_closing = "};"
    route_brackets = ("route: [", "]")
    pad = " "

    def _key(self, actor: str) -> str:
        # Without brackets, a key named __proto__ would set the table's prototype.
        return f"[{quoted(actor)}]" if actor == "__proto__" else quoted(actor)

    def _setting(self, name: str, text: str) -> str:
        return f"{camel_case(name)}: {text}"


class Godot(_Literal):
    label = "GDScript for Godot"
    file = "motion.gd"
    folder = "godot"
    comment = "#"
    indent = "\t"
    table_opening = "const TUNINGS = {"
    usual_scale = 32
    route_brackets = '"route": [', "]"

    def class_named(self, kind: str) -> str:
        return "PlayerMotion" if kind == "Player" else kind

    def _setting(self, name: str, text: str) -> str:
        return f'"{name}": {text}'


class Python(_Literal):
    label = "Python"
    file = "motion.py"
    folder = "python"
    comment = "#"
    indent = "    "
    table_opening = "tunings = {"
    table_words = r"(?:True|False|dict)\b"
    entry_brackets = ("dict(", ")")
    route_brackets = ("route=[", "]")

    def _setting(self, name: str, text: str) -> str:
        return f"{name}={text}"

    def _value(self, value: Value) -> str:
        if isinstance(value, Coordinates | Size | Twofold):
            return f"({', '.join(map(number, value))})"
        return str(value) if isinstance(value, bool) else super()._value(value)

    def _waypoint(self, point: ExportedWaypoint) -> str:
        return self._record({"at": point.at, **point.extras}) if point.extras else self._value(point.at)


class Unity(Language):
    """Writes tunings in C#. Unity's second axis, y or z, runs up the screen, whereas a scene's y runs down."""

    label = "C# for Unity"
    file = "Motion.cs"
    folder = "unity"
    comment = "//"
    indent = "    "
    route_brackets = ("Route = new[] {", "}")
    pad = " "
    entry_depth = 3
    table_opening = "namespace MotionSandbox"
    table_words = (
        r"using System\.Collections\.Generic;|public static class \w+Tunings\b|FollowModel\.\w+"
        r"|(?:public static readonly|new) Dictionary<string, \w+Tuning>(?: \w+s\b)?"
        r"|(?:new|true|false|Point|Pair|UnityEngine\.Vector[23]|Waypoint|\w+Tuning)\b"
    )

    def tunings(self, scene: str, tunings: Sequence[ActorTuning], features: Set[str]) -> Iterator[str]:
        tables: dict[str, list[ActorTuning]] = {}
        for tuning in tunings:
            tables.setdefault(tuning.kind, []).append(tuning)
        members = [line for kind, ones in tables.items() for line in ("", *self._table(kind, ones, features))]
        holder = self._block(f"public static class {self.holder(scene)} {{", members[1:], "}")
        opening = f"{self.table_opening} {{"
        return self._block(opening, ("using System.Collections.Generic;", *holder), self.table_closing)

    def _table(self, kind: str, tunings: Sequence[ActorTuning], features: Set[str]) -> list[str]:
        lines: list[str] = []
        for tuning in tunings:
            values = self._values(tuning, features).items()
            settings = [text for each in values for text in self._setting(*each, kind, "xy" in features)]
            opening = f"[{quoted(tuning.actor)}] = new {kind}Tuning {{"
            lines += self._entry(opening, settings, [*map(self._waypoint, tuning.route)], "}")
        table = f"Dictionary<string, {kind}Tuning>"
        field = f"public static readonly {table} {kind}s ="
        opening, *rest = self._block(f"new {table} {{", lines, "};")
        if len(f"{self.indent * 2}{field} {opening}") <= WIDTH:
            return [f"{field} {opening}", *rest]
        return [field, *(self.indent + line for line in (opening, *rest))]

    def _setting(self, name: str, value: Value, kind: str, xy: bool) -> list[str]:
        def vector(x: float, y: float) -> str:
            parts = (x, y) if xy else (x, 0, y)
            return f"new UnityEngine.Vector{len(parts)}({', '.join(map(_float, parts))})"

        match value:
            case bool():
                text = str(value).lower()
            case "damped":
                text = "FollowModel.Damped"
            case str():  # the other models are told by the settings that they have
                return []
            case Bounds():
                sides = value._replace(top=-value.top, bottom=-value.bottom)._asdict()
                return [f"{side.title()} = {_float(sides[side])}" for side in value.sides]
            case Coordinates(x, y):
                text = vector(x, -y)
            case Size(x, y):
                text = vector(x, y)
            case Twofold(x, y):
                text = f"new Pair({_float(x)}, {_float(y)})"
            case Bearing(degrees):
                text = number(degrees + 90)
            case _:
                text = _float(value) if kind == "Follower" else number(value)
        return [f"{pascal_case(name)} = {text}"]

    def _waypoint(self, point: ExportedWaypoint) -> str:
        extras = ", ".join(f"{pascal_case(name)} = {number(value)}" for name, value in point.extras.items())
        return f"new Waypoint({number(point.at.x)}, {number(-point.at.y)})" + (extras and f" {{ {extras} }}")


def _float(value: float) -> str:
    """Write a C# float, within that type's range."""
    text = number(max(min(value, 1e38), -1e38))
    return text if re.fullmatch(r"-?\d{1,7}", text) else f"{text}f"


LANGUAGES = {"unity": Unity(), "godot": Godot(), "js": JavaScript(), "python": Python()}
