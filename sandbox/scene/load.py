"""Loads and checks a scene, from a file or by a bundled scene's name.

`load_scene` reads the TOML into a `Source`, and `Source.scene` checks that data and makes a `Scene` of it.
"""

from __future__ import annotations

import re
import reprlib
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from sandbox.bundled import ASSETS, SCENES
from sandbox.files.errors import BadInput, unknown, within
from sandbox.files.text import SCENE_LIMIT, Text, read_text
from sandbox.scene.actors import PetSettings
from sandbox.scene.model import LaneSettings, Scene
from sandbox.scene.overrides import NAMED_TABLES, OFF, Data, dotted_key, with_settings
from sandbox.scene.presets import check_actor_names, with_preset
from sandbox.tuning.settings import settings_of

_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){100}""")
"""A key with a hundred dots. tomllib takes quadratic time over such a key, so it is refused before parsing."""
_NUMBER_AS_TEXT = re.compile(r"[-+−]?[\d.,' ]*\d([eE][-+]?\d+)?")
_EXPECTED = {
    "float_type": "a number",
    "finite_number": "a finite number",
    "int_type": "a whole number",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "list_type": "a list",
    "dict_type": "a table",
    "model_type": "a table",
    "greater_than": "above {gt:g}",
    "greater_than_equal": "{ge:g} or more",
    "less_than": "below {lt:g}",
    "less_than_equal": "at most {le:,g}",
    "too_long": "a list of at most {max_length}",
    "too_short": "a list of at least one",
}
"""For each type of pydantic error, what the value must be, in words for the author of a scene."""
_ERRORS_IN_A_KEY = ("Expected ']", "Expected '='", "Invalid initial character", "Invalid statement")
"""How tomllib's messages begin when it can't read a key."""
_NAME = re.compile(r"""[^\s.=,#"'\[\]{}]+(?: +[^\s.=,#"'\[\]{}]+)*""")
"""Words with spaces between them, up to any of TOML's punctuation."""
_LARGEST_SCALE = 1e9
"""A larger `pixels_per_metre` is not used to scale the defaults. It is invalid, and they could overflow."""


class _CheckedPart(NamedTuple):
    written: object
    checked: object


@dataclass(frozen=True)
class Source:
    """A scene's data, and the file that it came from."""

    data: Data
    path: Path = Path("scene.toml")
    text: Text | None = None
    levels: dict[object, Any] = field(default_factory=dict, compare=False, repr=False)
    """The cache of levels as first read. Edited copies share it, so a map that breaks on disk blocks no edit."""
    remark: str = ""
    """For a scene that was made from a map, a message that says which view and which start were chosen."""
    checked_parts: dict[object, _CheckedPart] = field(default_factory=dict, compare=False, repr=False)
    """The steps and the presets as last checked. Edited copies share it."""

    @cached_property
    def scene(self) -> Scene:
        """The checked scene. A fault in the data raises `BadInput`."""
        # The tables inside the scene need its unit of length before the scene itself has been checked.
        metre: float = 1
        scale = self.data.get("pixels_per_metre")
        if isinstance(scale, int | float) and 0 < scale < _LARGEST_SCALE:
            metre = scale  # a bad scale is left for the scene's own check to report
        context = {"folder": self.path.parent, "metre": metre, "levels": self.levels}

        # Each step and each preset makes a copy of the scene, which holds all the others. To check them all
        # again in every copy would take quadratic time.
        data = dict(self.data)
        slots = {key: (key, self.path.parent, metre) for key in ("step", "preset") if key in data}
        for key, slot in slots.items():
            part = self.checked_parts.get(slot)
            if part and part.written is data[key]:
                data[key] = part.checked
        try:
            scene = Scene.model_validate(data, context=context)
        except ValidationError as error:
            raise BadInput(_explain(error.errors()[0])) from None
        for key, slot in slots.items():
            self.checked_parts[slot] = _CheckedPart(self.data[key], getattr(scene, key))
        return scene

    @property
    def bundled(self) -> bool:
        return self.path.parent in (SCENES, ASSETS)

    @property
    def name(self) -> str:
        """The scene's name in messages, which is also what opens it on the command line."""
        if self.bundled:
            return self.path.stem
        return str(self.path)

    @property
    def title(self) -> str:
        return self.scene.title or self.path.stem

    @property
    def level_notes(self) -> str:
        """The summary of what was read from the scene's level, if it has one."""
        if not self.scene.level:
            return ""
        return f"{self.scene.level.loaded.summary}\n{self.remark}".strip()

    def changed(self, settings: Mapping[str, Any]) -> Source:
        """Return a source with some settings changed, given by dotted key, as in {"pet.dragon.time": 2}."""
        if not settings:
            return self
        return replace(self, data=with_settings(self.data, settings))

    def without_leftovers(self, changed: Collection[str], kept: Collection[str]) -> Source:
        """Switch off the settings that only `spring` takes, for each follower whose model a lesson has changed.

        `changed` has the dotted keys that the lesson has set so far. The keys in `kept` are left as they are.
        """
        scene = self.scene
        spring_only = [key for key, setting in settings_of(PetSettings).items() if setting.exclusive]
        set_by_lanes: set[str] = set()
        for lane in scene.lane:
            set_by_lanes.update(lane.set)

        leftovers = {}
        for name, actor in scene.actors.items():
            where = scene.key_of(name)
            model_key = f"{where}.model"
            if model_key not in changed or actor.model == "spring":
                continue
            if model_key in set_by_lanes:
                continue  # a lane's own model may still need the settings
            for key in spring_only:
                if getattr(actor, key, None) is not None and f"{where}.{key}" not in kept:
                    leftovers[f"{where}.{key}"] = OFF
        return self.changed(leftovers)

    @cached_property
    def lanes(self) -> list[tuple[LaneSettings, Scene]]:
        """Each lane's settings, with the scene that the lane runs. A scene with no lanes gets one default lane."""
        if not self.scene.lane:
            return [(LaneSettings(), self.scene)]
        lanes = []
        for number, settings in enumerate(self.scene.lane, 1):
            with within(f"lane.{number}.preset"):
                tuned = self.with_preset(settings.preset)
            lanes.append(tuned.lane(settings, f"lane.{number}.set"))
        return lanes

    def with_preset(self, name: str | None) -> Source:
        """Return a source with a preset's tunings in place of the scene's own. None changes nothing."""
        if name is None:
            return self
        return replace(self, data=with_preset(self.data, name))

    def lane(self, settings: LaneSettings, where: str) -> tuple[LaneSettings, Scene]:
        """Return a lane's settings, with this scene as its `set` changes it. An error is reported at `where`."""
        with within(where):
            return settings, self.changed(settings.set).scene

    @cached_property
    def steps(self) -> list[Source]:
        """For each step of a lesson, the scene with the settings of the steps up to that one."""
        steps = []
        written = self
        keys_set: set[str] = set()
        for number, step in enumerate(self.scene.step, 1):
            with within(f"step.{number}.set"):
                written = written.changed(step.set)
                keys_set.update(step.set)
                at_step = written.without_leftovers(keys_set, kept=step.set)
                _ = at_step.lanes  # building them checks them
            with within(f"step.{number}.controls"):
                first_values = {control.set: control.values[0] for control in step.controls}
                with_settings(at_step.data, first_values)  # this checks each control's key
            steps.append(at_step)
        return steps

    def at_step(self, index: int) -> Source:
        """Return the scene at a step of its lesson, counted from 0. A scene with no steps returns itself."""
        if not self.steps:
            return self
        return self.steps[min(index, len(self.steps) - 1)]

    def checked(self) -> Source:
        """Validate the scene in each of its lanes and steps, and return this source."""
        _ = self.lanes, self.steps  # building them checks them
        check_actor_names(self.data)
        return self


def bundled_scenes() -> dict[str, Path]:
    return {path.stem: path for path in sorted(SCENES.glob("*.toml"))}


def find_scene(name: str | Path) -> Path:
    """Return a scene's path. A file takes priority over a bundled scene of the same name."""
    path = Path(name)
    bundled = bundled_scenes()
    try:
        if str(name) in bundled and not path.is_file():
            return bundled[str(name)]
        is_bare_name = not path.suffix and path.name == str(name)
        if not path.exists() and is_bare_name:
            files_here = [each.name for each in Path().glob("*.toml")]
            raise unknown("scene", name, [*bundled, *files_here])
    except OSError as error:
        raise BadInput(f"{name}: can't read it: {error.strerror}") from None
    return path


def load_scene(name: str | Path) -> Source:
    """Read and check a scene, given its path or a bundled scene's name. A fault raises `BadInput`."""
    path = find_scene(name)
    with within(name):
        text = read_text(path, SCENE_LIMIT)
        return Source(parse_toml(text.content), path, text).checked()


def parse_toml(content: str) -> Data:
    try:
        if _ENDLESS_KEY.search(content):
            raise RecursionError
        return tomllib.loads(content + "\n")
    except RecursionError:
        raise BadInput("its lists or tables are nested too deeply") from None
    except ValueError as error:
        raise BadInput(f"not valid TOML: {error}{_quote_line(content, str(error))}") from None


def _quote_line(content: str, message: str) -> str:
    """Return the line that a TOML error points at, with a hint if it has a common mistake."""
    found = re.search(r"at line (\d+)", message)
    if not found:
        return ""
    lines = (content + "\n").split("\n")
    line = lines[int(found[1]) - 1]
    if not line.strip():
        return ""
    return f": {line.strip()[:80]}{_hint_for(line, message)}"


def _hint_for(line: str, message: str) -> str:
    """Return the end of an error's message that names a common mistake in the line, or "" if it has none."""
    code = line.strip()
    if re.search(r"=\s*(True|False)\b", code):
        return "; write true and false in lower case"
    if re.search(r"=\s*-?\d+,\d+\s*(#|$)", code):
        return "; write a decimal point, not a comma"
    if "\N{NO-BREAK SPACE}" in code:
        return "; it holds a no-break space, as pasted text may"
    if message.startswith("Invalid value") and re.search(r"=\s*[^\W\d]", code):
        return "; text needs quotes"
    name = _name_without_quotes(line, message)
    if name:
        return f'; a name with a space, or a letter outside A to Z, needs quotes: write "{name:.40}"'
    return ""


def _name_without_quotes(line: str, message: str) -> str:
    """Return the name in a key or a table's header that a TOML error points at, if it only lacks quotes."""
    column = re.search(r"column (\d+)", message)
    if not column or not message.startswith(_ERRORS_IN_A_KEY):
        return ""
    for name in _NAME.finditer(line):
        is_pointed_at = name.start() < int(column[1]) <= name.end()
        ends_as_a_key = line[name.end() :].lstrip().startswith((".", "]", "="))
        if is_pointed_at and ends_as_a_key and re.search(r"[^A-Za-z0-9_-]", name[0]):
            return name[0]
    return ""


def _explain(error: ErrorDetails) -> str:
    """Reword one of pydantic's errors for the author of a scene."""
    kind = error["type"]
    given = error["input"]
    location = list(error["loc"])
    context = error.get("ctx", {})
    is_quoted_number = kind == "float_type" and isinstance(given, str) and _NUMBER_AS_TEXT.fullmatch(given)
    # These two errors come of writing [[walker]] or [walker] in place of [walker.hero].
    may_lack_name = (kind, len(location)) in (("dict_type", 1), ("model_type", 2))

    if kind == "value_error":
        cause = str(context["error"])
    elif kind == "missing":
        cause = f"{location.pop()} is missing"
        if not location:
            cause += ": write [walker.hero], then route = [[0, 0], [5, 0]]"
    elif kind == "list_type" and len(location) == 1:
        cause = f"write each one under [[{location[0]}]], in double brackets"
    elif is_quoted_number:
        cause = "must be a number; take the quotes off, and use a decimal point"
    elif may_lack_name and location[0] in NAMED_TABLES:
        cause = f"each {location[0]} needs a name, as in [{location[0]}.NAME]"
    elif kind == "model_type" and location[:1] == ["preset"]:
        cause = "a preset is written as [preset.NAME.walker.ACTOR], [preset.NAME.pet.ACTOR] or [preset.NAME.camera]"
    elif kind in _EXPECTED:
        expected = _EXPECTED[kind].format(**context)
        cause = f"must be {expected}, not {reprlib.repr(given)}"
    else:
        cause = error["msg"]

    if not location:
        return cause
    return f"{dotted_key(location)}: {cause}"
