"""How each language writes a scene's tunings."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from sandbox.export.code.literals import camel_case, number, pascal_case, quoted
from sandbox.export.code.ports import Port
from sandbox.export.code.tunings import Bearing, Coordinates, ExportedWaypoint, Row, Size, Tuning, Value


class Language:
    label: ClassVar[str]
    file: ClassVar[str]
    """The name of the language's port in assets/ports."""
    comment: ClassVar[str]
    indent: ClassVar[str]
    usual_scale: ClassVar[float] = 1
    """The game's units to a metre, unless the user or the scene says otherwise."""
    steering: ClassVar[dict[str, str]]
    """These replacements turn the usage example's walker into a player."""
    own_target: ClassVar[dict[str, str]] = {"hero.": "target."}
    """These replacements make the example's follower trail one of the game's objects, if no walker is exported."""
    as_camera: ClassVar[dict[str, str]] = {}
    """These further replacements apply if the example's follower is the camera."""
    route_brackets: ClassVar[tuple[str, str]]
    table_opening: ClassVar[str]
    table_closing: ClassVar[str] = "}"
    table_words: ClassVar[str] = r"(?:true|false)\b"
    """A pattern for all that the tunings may hold besides plain data. Retuning refuses anything else."""

    @property
    def name(self) -> str:
        return type(self).__name__

    def tunings(self, scene: str, tunings: Sequence[Tuning]) -> Iterator[str]:
        raise NotImplementedError

    def example_names(self, scene: str) -> dict[str, str]:
        return {}

    def _setting(self, name: str, text: str) -> str:
        raise NotImplementedError

    def _pair(self, x: float, y: float) -> str:
        raise NotImplementedError

    def _value(self, value: Value) -> str:
        match value:
            case bool():
                return str(value).lower()
            case Port():
                return quoted(value)
            case Bearing(degrees):
                return number(degrees)
            case Coordinates(x, y) | Size(x, y):
                return self._pair(x, y)
        return number(value)

    def _waypoint(self, point: ExportedWaypoint) -> str:
        raise NotImplementedError

    def _row(self, row: Row) -> str:
        return ", ".join(self._setting(name, self._value(value)) for name, value in row.items())

    def _settings(self, tuning: Tuning) -> Iterator[str]:
        yield from (f"{self._row(row)}," for row in tuning.rows)
        if tuning.route:
            opening, closing = self.route_brackets
            points = (f"{self._waypoint(point)}," for point in tuning.route)
            yield from self._block(self._setting("route", opening), points, f"{closing},")

    def _block(self, opening: str, lines: Iterable[str], closing: str) -> Iterator[str]:
        yield from opening.split("\n")
        yield from (line and self.indent + line for line in lines)
        yield closing


class _Literal(Language):
    """A language in which the tunings are one dictionary literal, keyed by actor name."""

    entry_brackets: ClassVar = "{", "}"
    route_brackets = "[", "]"

    def tunings(self, scene: str, tunings: Sequence[Tuning]) -> Iterator[str]:
        entries = (line for each in tunings for line in self._entry(each))
        return self._block(self.table_opening, entries, self.table_closing)

    def _entry(self, tuning: Tuning) -> Iterator[str]:
        opening, closing = self.entry_brackets
        return self._block(f"{self._key(tuning.actor)}: {opening}", self._settings(tuning), f"{closing},")

    def _key(self, actor: str) -> str:
        return quoted(actor)

    def _pair(self, x: float, y: float) -> str:
        """Write a pair as an x, y record, because an engine's own vector might round it to single precision."""
        return self._waypoint(ExportedWaypoint(Coordinates(x, y), {}))


class JavaScript(_Literal):
    label, file, comment, indent = "JavaScript", "motion.mjs", "//", "  "
    steering: ClassVar = {"Walker": "Player", "hero.step(dt)": "hero.step(stick.x, stick.y, dt)"}
    table_opening, table_closing = "export const tunings = {", "};"

    def _key(self, actor: str) -> str:
        # Without brackets, a key named __proto__ would set the table's prototype.
        return f"[{quoted(actor)}]" if actor == "__proto__" else quoted(actor)

    def _setting(self, name: str, text: str) -> str:
        return f"{camel_case(name)}: {text}"

    def _waypoint(self, point: ExportedWaypoint) -> str:
        return f"{{ {self._row({**point.at._asdict(), **point.extras})} }}"


class Godot(_Literal):
    label, file, comment, indent = "GDScript for Godot", "motion.gd", "#", "\t"
    steering: ClassVar = {
        "Walker": "PlayerMotion",
        "hero.step(delta)": "\n#\t\t".join(
            (
                'var x = Input.get_action_strength("ui_right") - Input.get_action_strength("ui_left")',
                'var y = Input.get_action_strength("ui_down") - Input.get_action_strength("ui_up")',
                "hero.step(Vector2(x, y), delta)",
            )
        ),
    }
    own_target: ClassVar = {"hero.position)": "Vector2.ZERO)", "hero.position,": "$Hero.position,"}
    table_opening, usual_scale = "const TUNINGS = {", 32

    def _setting(self, name: str, text: str) -> str:
        return f'"{name}": {text}'

    def _waypoint(self, point: ExportedWaypoint) -> str:
        return f"{{{self._row({**point.at._asdict(), **point.extras})}}}"


class Python(_Literal):
    label, file, comment, indent = "Python", "motion.py", "#", "    "
    steering: ClassVar = {"Walker": "Player", "hero.step(dt)": "hero.step(stick.x, stick.y, dt)"}
    table_opening, table_words = "tunings = {", r"(?:True|False|dict)\b"
    entry_brackets = "dict(", ")"

    def _setting(self, name: str, text: str) -> str:
        return f"{name}={text}"

    def _pair(self, x: float, y: float) -> str:
        return f"({number(x)}, {number(y)})"

    def _value(self, value: Value) -> str:
        return str(value) if isinstance(value, bool) else super()._value(value)

    def _waypoint(self, point: ExportedWaypoint) -> str:
        return (
            f"dict({self._row({'at': point.at, **point.extras})})" if point.extras else self._pair(*point.at)
        )


class Unity(Language):
    """Seen from above with x to the right, Unity's z runs up the screen, where our y runs down."""

    label, file, comment, indent = "C# for Unity", "Motion.cs", "//", "    "
    steering: ClassVar = {
        "Walker hero = new Walker(": "MotionSandbox.Player hero = new MotionSandbox.Player(",
        ".Walkers": ".Players",
        "hero.Step(": 'hero.Step(new Vector2(Input.GetAxisRaw("Horizontal"), Input.GetAxisRaw("Vertical")), ',
    }
    own_target: ClassVar = {"hero.Position": "heroBody.position"}
    as_camera: ClassVar = {
        "Transform dragonBody;": "Transform camBody;  // the camera's parent, on the ground"
    }
    route_brackets = "new[]\n{", "}"
    table_opening = "namespace MotionSandbox"
    table_words = (
        r"using System\.Collections\.Generic;|public static class \w+Tunings\b|FollowModel\.\w+"
        r"|(?:public static readonly|new) Dictionary<string, \w+Tuning>(?: (?:Walker|Player|Follower)s\b)?"
        r"|(?:new|true|false|Point|Waypoint|(?:Walker|Player|Follower)Tuning)\b"
    )
    _KINDS: ClassVar = {
        Port.WALKER: "Walker",
        Port.PLAYER: "Player",
        Port.SPRING: "Follower",
        Port.DAMPED: "Follower",
    }

    def tunings(self, scene: str, tunings: Sequence[Tuning]) -> Iterator[str]:
        tables: dict[str, list[Tuning]] = {}
        for tuning in tunings:
            tables.setdefault(self._KINDS[tuning.port], []).append(tuning)
        members = [line for kind, ones in tables.items() for line in ("", *self._table(kind, ones))][1:]
        holder = self._block(f"public static class {self._class_for(scene)}\n{{", members, "}")
        return self._block(
            f"{self.table_opening}\n{{",
            ("using System.Collections.Generic;", "", *holder),
            self.table_closing,
        )

    def example_names(self, scene: str) -> dict[str, str]:
        return {"TourTunings": self._class_for(scene)}

    def _class_for(self, scene: str) -> str:
        """Name the tunings class after the scene, so that one project can hold several scenes' tunings."""
        words = re.findall(r"[A-Za-z0-9À-ÖØ-öø-ſΑ-Ρα-ωЀ-ѿ]+", scene)
        name = "".join(word[0].upper() + word[1:] for word in words)
        return f"{name}Tunings" if name[:1].isalpha() else f"Scene{name}Tunings"

    def _table(self, kind: str, tunings: Sequence[Tuning]) -> Iterator[str]:
        table = f"Dictionary<string, {kind}Tuning>"
        entries = (
            line
            for each in tunings
            for line in self._block(
                f"[{quoted(each.actor)}] = new {kind}Tuning\n{{", self._settings(each), "},"
            )
        )
        return self._block(f"public static readonly {table} {kind}s = new {table}\n{{", entries, "};")

    def _setting(self, name: str, text: str) -> str:
        return f"{pascal_case(name)} = {text}"

    def _pair(self, x: float, y: float) -> str:
        return f"new Point({number(x)}, {number(y)})"

    def _value(self, value: Value) -> str:
        match value:
            case Port():
                return f"FollowModel.{pascal_case(value)}"
            case Coordinates(x, y):
                return self._pair(x, -y)
            case Bearing(degrees):
                return number(degrees + 90)
        return super()._value(value)

    def _waypoint(self, point: ExportedWaypoint) -> str:
        extras = f" {{ {self._row({**point.extras})} }}" if point.extras else ""
        return f"new Waypoint({number(point.at.x)}, {number(-point.at.y)}){extras}"


LANGUAGES = {"unity": Unity(), "godot": Godot(), "js": JavaScript(), "python": Python()}
