"""A scene and a script for a student to finish."""

from pathlib import Path

import oslex

from sandbox.bundled import ASSETS
from sandbox.files.errors import BadInput, unknown
from sandbox.files.writing import writing

GRADED = {
    "follow": "--against pet.dragon.model=spring --within 0.001",
    "braking": "--against walker.hero.model=planned --within 0.1",
}


def start_exercise(name: str, scene: Path) -> str:
    """Write an exercise's scene and script, both or neither, and return the commands that play and grade it."""
    if name not in GRADED:
        raise unknown("exercise", name, GRADED)
    if scene.suffix.lower() != ".toml" or not scene.name.isprintable():
        raise BadInput(f"{scene}: give the scene a name that ends in .toml; its script goes beside it")
    script = scene.with_suffix(".py")

    def commands(folder: Path) -> str:
        files = oslex.join([str(folder / scene.name), "--script", str(folder / script.name)])
        return f"# Watch it:  sandbox play {files}\n# Grade it:  sandbox compare {files} {GRADED[name]}\n"

    with writing(scene, overwrite=False) as new_scene, writing(script, overwrite=False) as new_script:
        new_scene.write_bytes((ASSETS / "exercises" / f"{name}.toml").read_bytes())
        new_script.write_bytes(commands(Path()).encode() + (ASSETS / "exercises" / f"{name}.py").read_bytes())
    return commands(scene.parent).replace("# ", "").rstrip()
