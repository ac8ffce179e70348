"""The commands that make, check and list scene files, and print their JSON Schema."""

import json
import re
from pathlib import Path
from typing import Annotated, Any

import oslex
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema
from typer import Argument, Option

from sandbox.bundled import ASSETS
from sandbox.checks import Depth, check_scene
from sandbox.checks.warnings import cues_off_the_route
from sandbox.cli.launching import require_pygame_ce
from sandbox.cli.options import SceneName, ScriptFile, Sets, View, with_view
from sandbox.cli.output import plain, print_table, say
from sandbox.cli.ranges import check_range
from sandbox.cli.request import Request
from sandbox.extras_table import load_extra
from sandbox.files.errors import BadInput
from sandbox.files.summaries import count
from sandbox.scene.document import Document
from sandbox.scene.load import Source, bundled_scenes, load_scene, parse_toml
from sandbox.scene.model import Scene
from sandbox.scene.preset_tables import ACTOR_TABLES, tuning_keys
from sandbox.scripts.catalogue import BUNDLED


def new(
    file: Annotated[Path, Argument(metavar="FILE", help="The scene file to make. It never overwrites one.")],
    like: Annotated[str | None, Option("--from", metavar="SCENE", help="Copy this scene or lesson.")] = None,
    exercise: Annotated[
        str | None,
        Option(metavar="NAME", help="Start a scene and a script to finish: follow, braking, jump or guard."),
    ] = None,
    pixels_per_metre: Annotated[
        float | None, Option(metavar="N", help="Start a scene whose lengths are in pixels.")
    ] = None,
    level: Annotated[
        Path | None, Option(metavar="MAP", help="Start a scene in this Tiled or LDtk map, or on this PNG.")
    ] = None,
    view: View = None,
) -> None:
    """Start a commented scene of your own, or an exercise.

    \b
    Example: sandbox new my-lesson.toml --from braking
    """
    starts = {"--from": like, "--exercise": exercise, "--level": level}
    given = [option for option, value in starts.items() if value is not None]
    if len(given) > 1:
        raise BadInput(f"give {given[0]} or {given[1]}, not both")
    if view and not level:
        raise BadInput("--view goes with --level; for a side view with no map, use --from platforms")
    if pixels_per_metre is not None and (like or exercise is not None):
        raise BadInput("--pixels-per-metre starts a scene afresh, so it can't go with --from or --exercise")
    check_range("--pixels-per-metre", pixels_per_metre, 0.01, 10_000)
    if exercise is not None:
        start_exercise = load_extra("maker", "exercises")
        commands = start_exercise(exercise, file)
        say(f"Wrote {file} and {file.with_suffix('.py')}, which has the task.\n{commands}")
        return
    if level:
        choices = {"view": view, "pixels_per_metre": pixels_per_metre}
        scene_for_level = load_extra("maker", "scenes from maps")
        settings = {key: value for key, value in choices.items() if value}
        source = scene_for_level(level, settings, file)
        say(source.level_notes)
    else:
        source = load_scene(like or ASSETS / "starter.toml")
    if pixels_per_metre and source.text and not level:
        text = _in_pixels(source.text.content, pixels_per_metre)
        source = Source(parse_toml(text), source.path, source.text._replace(content=text))
    Document(source).save(file, overwrite=False)
    say(f"Wrote {file}. Open it with: sandbox play {oslex.quote(file)}")


def _in_pixels(starter: str, scale: float) -> str:
    """Return the starter scene's text with its points, speeds, distances and comments in pixels."""
    lengths = r"(?:(?<=speed = )|(?<=distance = )|(?<=\[)|(?<=\d, ))\d[\d.]*"
    text = re.sub(lengths, lambda number: f"{float(number[0]) * scale:.12g}", starter)
    scale_line = f"pixels_per_metre = {scale:.12g}  # he is drawn 1.8 metres tall"
    text = re.sub(r"# pixels_per_metre = .*", scale_line, text)
    text = text.replace("in metres", "in pixels")
    text = text.replace("are metres", "are pixels")
    return text.replace("m/s²", "px/s²")


def check(
    scene: SceneName,
    sets: Sets = None,
    view: View = None,
    script: ScriptFile = None,
    lists_words: Annotated[
        bool,
        Option("--words", help="Print the built-in phrases that it shows, as a [words] table to translate."),
    ] = False,
) -> None:
    """Check a scene, and say what is in it."""
    request = Request(with_view(sets, view), script_file=script)
    source = request.open(scene)
    if any(each.scene.formula for each in (source, *source.steps)):
        require_pygame_ce()
    check_scene(source, request.script, depth=Depth.RUN)
    for number in cues_off_the_route(source.scene):
        say(
            f"Note: cue.{number} waits for a door that the walker's route doesn't cross. Only an order can set it off."
        )
    if lists_words or source.scene.words.table:
        _check_words(source, request, lists_words)
    if lists_words:
        return
    counts = []
    for kind in ("walker", "pet", "door", "cue", "preset", "lane", "step"):
        tables = getattr(source.scene, kind)
        if tables:
            counts.append(count(len(tables), kind))
    print(plain(f"{source.name} is OK: {', '.join(counts)}"))


def _check_words(source: Source, request: Request, prints_table: bool) -> None:
    require_pygame_ce()
    from sandbox.cli import words  # it loads pygame, which is slow to import

    phrases = words.phrases_of(source, request.lanes)
    for note in words.unused_entries(source.scene.words, phrases):
        say(f"Note: words: {note}")
    missing = [phrase for phrase in phrases if not source.scene.words.table.get(phrase)]
    if prints_table:
        print(words.table_text(phrases, source.scene.words))
    elif missing:
        say(
            f"Note: words: no translation yet for {count(len(missing), 'phrase')}. To list them, add --words."
        )


def scenes() -> None:
    """List the bundled scenes and lessons."""
    sources = [load_scene(path) for path in bundled_scenes().values()]
    rows = [(source.name, "scene", source.title) for source in sources if not source.scene.step]
    rows += [(source.name, "lesson", source.title) for source in sources if source.scene.step]
    print_table(("Name", "Kind", "Title"), rows)


def schema() -> None:
    """Print the JSON Schema of scene files, for an editor."""
    print(scene_schema(), end="")


class _ForToml(GenerateJsonSchema):
    """Generates a schema without nulls, which TOML lacks, and without titles that only repeat the key."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        default: Any = schema.get("default")
        if default is None:
            return self.generate_inner(schema["schema"])
        return self.generate_inner(schema["schema"]) | {"default": getattr(default, "value", default)}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _describe_presets(tables: dict[str, Any]) -> None:
    """Give a preset's actors tables of their own, with only the keys of a tuning."""
    for kind in ACTOR_TABLES:
        keys = f"#/$defs/{kind.title()}Settings/properties"
        table = {
            "type": "object",
            "additionalProperties": False,
            "properties": {key: {"$ref": f"{keys}/{key}"} for key in tuning_keys(kind)},
        }
        entry = tables["Preset"]["properties"][kind]
        if kind == "camera":
            del entry["$ref"]
            entry.update(table)
        else:
            entry["additionalProperties"] = table


def scene_schema() -> str:
    schema: dict[str, Any] = {"$schema": _ForToml.schema_dialect}
    schema |= Scene.model_json_schema(schema_generator=_ForToml)
    # A script may add others, so the bundled models are only suggested.
    for kind, models in BUNDLED.models.items():
        known = [{"const": name, "description": model.summary} for name, model in models.items()]
        settings = schema["$defs"][f"{kind.title()}Settings"]["properties"]
        settings["model"]["anyOf"] = [*known, {"type": "string"}]
    _describe_presets(schema["$defs"])
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"
