"""Assembles an exported file: an example, the code that its actors use, and their tunings."""

import re
from textwrap import wrap
from typing import NamedTuple

from sandbox.extras.code.examples import example
from sandbox.extras.code.exported_scene import ExportedScene
from sandbox.extras.code.features import listed, needs, with_helpers
from sandbox.extras.code.languages import WIDTH, Language, Unity
from sandbox.extras.code.literals import escaped, quoted
from sandbox.extras.code.omissions import FIT_ADVICE, missing_actors, missing_details, preset_note
from sandbox.extras.code.retuning import ExportedFile
from sandbox.extras.code.scale import Scale
from sandbox.extras.code.sources import motion
from sandbox.extras.code.tunings import tuning_of
from sandbox.files.errors import BadInput


class Code(NamedTuple):
    text: str
    notes: list[str]
    """Notes that tell the user which parts of the scene the code leaves out."""
    has_every_actor: bool
    scale: Scale


def code_for(
    exported: ExportedScene,
    language: Language,
    scale: Scale | None = None,
    tunings_only: bool = False,
    existing: ExportedFile | None = None,
) -> Code:
    """Return the file for a scene's actors, or for the one that `exported.actor` names.

    With `existing`, return the tunings that are to replace that file's.
    """
    scene = exported.scene
    notes = [*missing_actors(exported), *missing_details(exported)]
    if not exported.ports:
        raise BadInput("\n".join(["there is nothing to export.", *notes[:5]]))
    scale = (scale or Scale()).for_scene(scene, language.usual_scale)
    has_coroutines = exported.coroutines or (existing is not None and "coroutines" in existing.features)
    tunings = [tuning_of(scene, *each, scale, has_coroutines) for each in exported.ports.items()]
    features = needs(tunings)
    if has_coroutines:
        features.add("coroutines")
    if isinstance(language, Unity):
        upright = "xy" in existing.features if existing else scene.view != "tilted"
        features |= {"xy"} if (exported.plane == "xy" if exported.plane else upright) else set()
    if existing:
        _check_fits(exported, features, existing)
        features |= existing.features

    command = "--tunings-only" if exported.actor is None else "--actor and --tunings-only"
    comments = [
        escaped(f"The tunings of {exported.name} for {language.name}, in {scale}."),
        *wrap(f"To retune, export here with {command}. The code supports: {listed(features)}.", WIDTH - 3),
        *preset_note(exported.holds),
        *(line for note in notes for line in re.split(f" (?={FIT_ADVICE})", escaped(note))),
    ]
    lines = [
        *(f"{language.comment} {line}" for line in comments),
        *language.tunings(exported.name, tunings, features),
    ]
    if not tunings_only:
        header = example(exported, language, tunings, scale, "xy" in features)
        lines = [header, "", motion(language, with_helpers(features, tunings)), *lines]
    return Code("\n".join(lines) + "\n", notes, len(exported.ports) == len(exported.models), scale)


def _check_fits(exported: ExportedScene, features: set[str], existing: ExportedFile) -> None:
    """Refuse tunings that the existing file's code would ignore, or that would remove another actor's tuning."""
    if exported.plane and ("xy" in features) != ("xy" in existing.features):
        raise BadInput("its code is for the other plane; leave out --plane, or export the whole file again")
    missing = features - existing.features
    if missing:
        raise BadInput(
            f"these tunings need code for {listed(missing)}, which the file lacks, so it is left as it is. "
            "Export a whole new file, without --tunings-only, and move your edits to it. "
            "If this file is for one actor, give --actor"
        )
    others = (name for name in exported.scene.actors if exported.actor not in (None, name))
    other = next((name for name in others if existing.holds(quoted(name))), None)
    if other:
        raise BadInput(f"it has the tuning of {other} too, which would be lost; leave out --actor")
