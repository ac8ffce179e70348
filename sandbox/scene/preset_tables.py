"""The [preset.NAME] table, which holds a whole tuning for each actor that it names."""

from functools import cache, partial
from typing import Annotated

from pydantic import BeforeValidator, Field

from sandbox.files.errors import BadInput
from sandbox.scene.actors import ActorSettings, CameraSettings, PetSettings, WalkerSettings
from sandbox.scene.fields import Table
from sandbox.tuning.settings import settings_of

ACTOR_TABLES: dict[str, type[ActorSettings]] = {
    "walker": WalkerSettings,
    "pet": PetSettings,
    "camera": CameraSettings,
}
_NOT_TUNING = ("size", "width", "height", "limits", "start")
"""These have sliders, but they fit an actor to his level, so they stay the scene's."""
PLAYER_MODELS = {"player", "friction", "friction_per_frame", "jump_per_frame", "jump_half_step"}
UNSTEERED_MODELS = {"planned", "planned_per_frame", "arrive", "naive", "replay"}
"""The bundled models of a walker, by whether he is steered. A scene is read before any model is imported."""


def changes_control(model: str, other: str) -> bool:
    """Return whether one of two bundled models makes a walker a player, and the other doesn't."""
    both = {model, other}
    return bool(both & PLAYER_MODELS and both & UNSTEERED_MODELS)


@cache
def tuning_keys(kind: str) -> tuple[str, ...]:
    """Return the keys that a preset holds for a "walker", a "pet" or the "camera"."""
    settings = [key for key in settings_of(ACTOR_TABLES[kind]) if key not in _NOT_TUNING]
    return ("model", *settings, "params")


def _as_actor(kind: str, tuning: object) -> object:
    """Refuse the keys that stay the scene's, and return a table that can be checked as an actor's."""
    if not isinstance(tuning, dict):
        return tuning
    for key in tuning:
        if key not in tuning_keys(kind) and key in ACTOR_TABLES[kind].model_fields:
            raise BadInput(f"{key} stays the scene's; a preset holds only a model, its settings and params")
    if kind == "walker":
        return tuning | {"route": [[0, 0]]}
    return tuning


class Preset(Table):
    walker: dict[str, Annotated[WalkerSettings, BeforeValidator(partial(_as_actor, "walker"))]] = Field(
        default={}, description="For each walker by name, his `model`, its settings and `params`."
    )
    pet: dict[str, Annotated[PetSettings, BeforeValidator(partial(_as_actor, "pet"))]] = Field(
        default={}, description="The same for each pet."
    )
    camera: Annotated[CameraSettings, BeforeValidator(partial(_as_actor, "camera"))] | None = Field(
        default=None, description="The same for the camera."
    )
