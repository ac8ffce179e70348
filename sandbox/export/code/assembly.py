"""Assembles an exported file from a usage example, the language's port of the motion, and the tunings."""

import re
from typing import NamedTuple

from sandbox.bundled import ASSETS
from sandbox.export.code.exported_scene import ExportedScene
from sandbox.export.code.languages import Language
from sandbox.export.code.literals import escaped, quoted
from sandbox.export.code.omissions import missing_actors, missing_details
from sandbox.export.code.ports import Port
from sandbox.export.code.tunings import Scale, tuning_of
from sandbox.files.errors import BadInput

_RETUNE = "To retune, export to this file with --tunings-only."


class Code(NamedTuple):
    text: str
    notes: list[str]
    """The notes say which parts of the scene the code leaves out."""
    has_every_actor: bool
    scale: Scale


def code_for(
    exported: ExportedScene, language: Language, scale: Scale | None = None, tunings_only: bool = False
) -> Code:
    """Return the file for a scene's actors, or for the one that `exported.actor` names."""
    notes = [*missing_actors(exported), *missing_details(exported)]
    if not exported.ports:
        raise BadInput("\n".join(["there is nothing to export.", *notes[:5]]))
    scale = (scale or Scale()).for_scene(exported.scene, language.usual_scale)
    heading = f"The tunings of {exported.name} for {language.name}, in {scale}. {_RETUNE}"
    tunings = [tuning_of(exported.scene, *each, scale) for each in exported.ports.items()]
    lines = [
        *(f"{language.comment} {escaped(note)}" for note in (heading, *notes)),
        *language.tunings(exported.name, tunings),
    ]
    if not tunings_only:
        header, _, motion = (ASSETS / "ports" / language.file).read_text(encoding="utf-8").partition("\n\n")
        lines = [_example_for(exported, language, header), "", motion, *lines]
    return Code("\n".join(lines) + "\n", notes, len(exported.ports) == len(exported.models), scale)


def _example_for(exported: ExportedScene, language: Language, header: str) -> str:
    """Return a port's usage example, with this scene's actors in place of the tour's hero and dragon."""
    scene, lines, changes = exported.scene, header.split("\n"), language.example_names(exported.name)
    follower = next((name for name in scene.followers if name in exported.ports), None)
    if follower is None:
        walker = next(iter(exported.ports))
        lines = [line for line in lines if "dragon" not in line]
    else:
        walker = scene.walker_ahead_of(follower)
        word = "dragon" if follower == "dragon" else "pet" if follower in scene.pet else "cam"
        changes |= language.as_camera if word == "cam" else {}
        changes |= {'["dragon"]': f"[{quoted(follower)}]", "dragon": word, "Dragon": word.title()}
    if walker in exported.ports:
        changes['["hero"]'] = f"[{quoted(walker)}]"
        changes |= language.steering if exported.ports[walker] is Port.PLAYER else {}
    else:
        lines = [line for line in lines if "dragon" in line or not re.search(r"\bhero\b", line)]
        changes |= language.own_target
    # All are replaced in one pass, so that an actor's name is never itself replaced.
    return re.sub("|".join(map(re.escape, changes)), lambda found: changes[found[0]], "\n".join(lines))
