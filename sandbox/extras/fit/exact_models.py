"""The exact models that a fit may give: their surrogates, and the settings that each can have."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from sandbox.extras.fit.candidates import Candidate, Surrogate
from sandbox.extras.fit.followers import DampedSurrogate, SpringSurrogate
from sandbox.extras.fit.players import FrictionSurrogate, PlayerSurrogate
from sandbox.extras.fit.samples import Settings
from sandbox.files.errors import BadInput, unknown, within
from sandbox.motion.bounds import Bounds
from sandbox.scene.actors import PetSettings, WalkerSettings
from sandbox.scripts.catalogue import BUNDLED
from sandbox.tuning.settings import settings_of
from sandbox.tuning.walkers import JumpTuning
from sandbox.world.declarations import Model

AIM = ("offset", "look_ahead", "dead_zone", "limits", "ease_at_limits")
"""The settings that act on every follower, whatever its model."""


class ExactModel(NamedTuple):
    real: Model
    surrogate: Callable[..., Surrogate]
    """The class of the model's surrogate, which is made from the stretches of motion to fit."""

    @property
    def steered(self) -> bool:
        return self.real.kind == "walker"

    @property
    def keys(self) -> tuple[str, ...]:
        return (*self.real.settings, *(() if self.steered else AIM))


EXACT_MODELS = {
    "spring": ExactModel(BUNDLED.model("pet", "spring"), SpringSurrogate),
    "damped": ExactModel(BUNDLED.model("pet", "damped"), DampedSurrogate),
    "player": ExactModel(BUNDLED.model("walker", "player"), PlayerSurrogate),
    "friction": ExactModel(BUNDLED.model("walker", "friction"), FrictionSurrogate),
}


class Answer(NamedTuple):
    model: str
    settings: Settings


def fixable(steered: bool) -> list[str]:
    """Return the settings that a fit searches or uses, which are those that the user may fix."""
    return [*dict.fromkeys(key for model in _models_of(steered).values() for key in model.keys)]


def checked(settings: Mapping[str, Any], steered: bool) -> Settings:
    """Check the settings that the user has fixed, and return them in the form that the search takes."""
    declared = settings_of(WalkerSettings if steered else PetSettings)
    found = {}
    for key, value in settings.items():
        if key not in fixable(steered):
            raise unknown(f"setting of an exact {'player' if steered else 'follower'}", key, fixable(steered))
        with within(key):
            try:
                value = declared[key].checked(value)
            except ValueError as error:
                raise BadInput(str(error)) from None
        found[key] = value.sides if isinstance(value, Bounds) else value
    return found


def models_to_try(steered: bool, only: str | None, keys: Iterable[str]) -> list[str]:
    """Return the exact models that have all these settings."""
    models = _models_of(steered)
    keys = set(keys)
    if only is not None and only not in models:
        raise unknown(f"exact {'player' if steered else 'follower'}", only, models)
    able = [name for name, model in models.items() if only in (None, name) and keys <= {*model.keys}]
    if not able:
        raise BadInput(f"{only or 'one model'} can't have {' and '.join(sorted(keys))}")
    return able


def answer_from(candidate: Candidate, more: Settings | None = None) -> Answer:
    """Turn the search's settings into a scene's keys and values, with those of the jump last."""
    model = candidate.surrogate.model
    settings = candidate.settings | (more or {})
    if model == "player":
        settings = {"brake": settings["accel"]} | settings
    if "limits" in settings:  # the two sides of a locked axis may have crossed by a hair
        left, right, top, bottom = Bounds(**settings["limits"])
        settings = settings | {"limits": Bounds(min(left, right), right, min(top, bottom), bottom).sides}
    order = sorted(EXACT_MODELS[model].keys, key=lambda key: key in settings_of(JumpTuning))
    return Answer(model, {key: settings[key] for key in order if key in settings})


def _models_of(steered: bool) -> dict[str, ExactModel]:
    return {name: each for name, each in EXACT_MODELS.items() if each.steered == steered}
