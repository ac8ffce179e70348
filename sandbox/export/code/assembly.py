"""One file: an example, the port, and the tunings."""

import re
from typing import NamedTuple

from sandbox.bundled import ASSETS
from sandbox.export.code.languages import Language
from sandbox.export.code.literals import escaped, quoted
from sandbox.export.code.omissions import missing_actors, missing_details
from sandbox.export.code.ports import Port
from sandbox.export.code.stage import Stage
from sandbox.export.code.tunings import Scale, tuning_of
from sandbox.files.errors import BadInput

_RETUNE = "To retune, export to this file with --tunings-only."


class Code(NamedTuple):
    text: str
    notes: list[str]
    """What of the stage is not in it."""
    has_every_actor: bool


def code_for(stage: Stage, language: Language, scale: Scale, tunings_only: bool = False) -> Code:
    notes = [*missing_actors(stage), *missing_details(stage)]
    if not stage.ports:
        raise BadInput("\n".join(["there is nothing to export.", *notes[:5]]))
    heading = f"The tunings of {stage.name} for {language.name}, in {scale}. {_RETUNE}"
    tunings = [tuning_of(stage.scene, *each, scale) for each in stage.ports.items()]
    lines = [
        *(f"{language.comment} {escaped(note)}" for note in (heading, *notes)),
        *language.tunings(stage.name, tunings),
    ]
    if not tunings_only:
        header, _, motion = (ASSETS / "ports" / language.file).read_text(encoding="utf-8").partition("\n\n")
        lines = [_example_for(stage, language, header), "", motion, *lines]
    return Code("\n".join(lines) + "\n", notes, len(stage.ports) == len(stage.models))


def _example_for(stage: Stage, language: Language, header: str) -> str:
    """A port's example is written for the tour's hero and dragon. It gets this stage's own."""
    scene, lines, changes = stage.scene, header.split("\n"), language.example_names(stage.name)
    follower = next((name for name in scene.followers if name in stage.ports), None)
    if follower is None:
        walker = next(iter(stage.ports))
        lines = [line for line in lines if "dragon" not in line]
    else:
        walker = scene.walker_named(scene.followers[follower].follows)
        word = "dragon" if follower == "dragon" else "pet" if follower in scene.pet else "cam"
        changes |= language.as_camera if word == "cam" else {}
        changes |= {'["dragon"]': f"[{quoted(follower)}]", "dragon": word, "Dragon": word.title()}
    if walker in stage.ports:
        changes['["hero"]'] = f"[{quoted(walker)}]"
        changes |= language.steering if stage.ports[walker] is Port.PLAYER else {}
    else:
        lines = [line for line in lines if "dragon" in line or not re.search(r"\bhero\b", line)]
        changes |= language.own_target
    # In one pass, so that an actor's name is never taken for something to change.
    return re.sub("|".join(map(re.escape, changes)), lambda found: changes[found[0]], "\n".join(lines))
