"""Rewrites the parts of the docs that come from the code: python -m docs.generate [--images [NAME...]]"""

import re
import sys
from pathlib import Path

from docs.examples import DOCS
from sandbox.app.keys import HELP
from sandbox.cli.files import scene_schema
from sandbox.scene import actors, cues, lessons, model, preset_tables, walls
from sandbox.scene.fields import Table
from sandbox.scripts.catalogue import BUNDLED
from sandbox.tuning.settings import settings_of

TABLES = {
    "`[walker.NAME]`": actors.WalkerSettings,
    "A waypoint": actors.RoutePoint,
    "`[pet.NAME]`": actors.PetSettings,
    "`[door.NAME]`": actors.DoorSettings,
    "`[camera]`, which also takes a pet's keys": actors.CameraSettings,
    "`[level]`": walls.LevelSettings,
    "`[[wall]]`": walls.WallSettings,
    "`[[cue]]`": cues.Cue,
    "A cue's `when`": cues.Nearing,
    "A mark": lessons.Mark,
    "`[preset.NAME]`": preset_tables.Preset,
    "`[[lane]]`": model.LaneSettings,
    "`[[step]]`": lessons.LessonStep,
    "A step's `until`": lessons.StepEnd,
    "A step's control": lessons.StepControl,
}
OF_ANY_ACTOR = ["colour", "behaviour", "params", "tick", "interpolate"]
LISTED_ABOVE = {
    actors.WalkerSettings: OF_ANY_ACTOR,
    actors.PetSettings: OF_ANY_ACTOR,
    actors.CameraSettings: list(actors.PetSettings.model_fields),
}


def markdown_table(headings: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [headings, ["---"] * len(headings), *rows])


def default_of(table: type[Table], name: str) -> str:
    """Return a key's default and its unit, as far as it has them."""
    field = table.model_fields[name]
    setting = settings_of(table).get(name)
    words = []
    if field.is_required():
        words.append("required")
    elif field.default in ((0, 0), [0, 0]):
        words.append("`[0, 0]`")
    elif isinstance(field.default, int | float | str) and field.default != "":
        words.append(f"`{str(field.default).lower()}`")
    if setting and setting.slider.unit:
        words.append(setting.slider.unit)
    return " ".join(words)


def meaning_of(table: type[Table], name: str) -> str:
    if name in settings_of(table):
        return settings_of(table)[name].help
    return table.model_fields[name].description or ""


def keys_of(table: type[Table], names: list[str]) -> str:
    rows = []
    for name in sorted(names, key=lambda name: name in settings_of(table)):
        key = table.model_fields[name].alias or name
        rows.append([f"`{key}`", default_of(table, name), meaning_of(table, name)])
    if any(default for _, default, _ in rows):
        return markdown_table(["Key", "Default, unit", "Meaning"], rows)
    return markdown_table(["Key", "Meaning"], [[key, meaning] for key, _, meaning in rows])


def scene_reference() -> str:
    sections = {"At the top": keys_of(model.Scene, [*filter(is_plain_key, model.Scene.model_fields)])}
    sections["Any actor"] = keys_of(actors.PetSettings, OF_ANY_ACTOR)
    for title, table in TABLES.items():
        names = [name for name in table.model_fields if name not in LISTED_ABOVE.get(table, ())]
        sections[title] = keys_of(table, names)
    return "\n".join(f"### {title}\n\n{keys}" for title, keys in sections.items())


def is_plain_key(name: str) -> bool:
    """Return whether a key at the top of a scene lacks a section of its own."""
    headings = [f"`[{name}.NAME]`", f"`[[{name}]]`"]
    return not any(heading in TABLES for heading in headings)


def models_of(kind: str) -> str:
    rows = [[f"`{name}`", each.summary] for name, each in BUNDLED.models[kind].items()]
    return markdown_table(["`model`", "How it moves"], rows)


def generated() -> dict[Path, str]:
    parts = {
        "controls": "\n".join(
            markdown_table([title, ""], list(map(list, rows))) for title, rows in HELP.items()
        ),
        "scene-reference": scene_reference(),
        "walker-models": models_of("walker"),
        "follower-models": models_of("pet"),
    }
    marked = re.compile(r"(<!-- generated: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
    pages = {
        page: marked.sub(
            lambda found: f"{found[1]}{parts[found[2]]}{found[3]}", page.read_text(encoding="utf-8")
        )
        for page in DOCS.glob("*.md")
    }
    return pages | {DOCS / "scene.schema.json": scene_schema()}


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, encoding="utf-8", newline="\n")
    if "--images" in sys.argv:
        from docs.pictures import draw  # it loads the whole window

        draw(sys.argv[sys.argv.index("--images") + 1 :])
