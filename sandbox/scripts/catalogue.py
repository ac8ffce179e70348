"""The models and behaviours that a scene can name."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from sandbox.coroutines import Behaviour
from sandbox.files.errors import BadInput, unknown
from sandbox.models.bundled import MODELS
from sandbox.scene.model import Scene
from sandbox.scripts.behaviours import BEHAVIOURS, PLAYER_MOVES, WALKS
from sandbox.scripts.verbs import Me
from sandbox.world.declarations import DECORATORS, Input, Kind, Model
from sandbox.world.params import Param

Routine: TypeAlias = Callable[..., Behaviour]
"""A generator function that takes `me`, and any settings. Calling it makes a behaviour."""


class Catalogue(NamedTuple):
    """Models and behaviours by name: the bundled ones, and any from a script."""

    models: Mapping[Kind, Mapping[str, Model]]
    behaviours: Mapping[str, Routine]

    def extended(self, models: Mapping[str, Model], functions: Mapping[str, Routine]) -> Catalogue:
        """Return a catalogue with these added. Each replaces any that has its name."""
        models_by_kind = {kind: dict(known) for kind, known in self.models.items()}
        for name, model in models.items():
            models_by_kind[model.kind][name] = model
        return Catalogue(models_by_kind, {**self.behaviours, **functions})

    def model_of(self, scene: Scene, actor: str) -> Model:
        return self.model(scene.kind_of(actor), scene.actor(actor).model)

    def model(self, kind: Kind, name: str) -> Model:
        """Return the model of that name, or raise BadInput with the likeliest reason why there is none."""
        if name in self.models[kind]:
            return self.models[kind][name]
        if any(name in known for known in self.models.values()):
            raise BadInput(f"'{name}' is not a model for a {kind}, which needs {DECORATORS[kind]}")
        if name in self.behaviours and name not in BEHAVIOURS:  # a plain function of the script
            raise BadInput(f"'{name}' is not a model yet: write {DECORATORS[kind]} on the line above its def")
        raise self._unknown("model", name, self.models[kind])

    def behaviour(self, name: str) -> Routine:
        if name not in self.behaviours:
            raise self._unknown("behaviour", name, self.behaviours)
        _check_behaviour(self.behaviours[name])
        return self.behaviours[name]

    def behaviour_params(self, scene: Scene, actor: str) -> dict[str, Param]:
        """Return the keyword arguments of an actor's behaviour, in the scene's unit."""
        routine = self.behaviours.get(scene.actor(actor).behaviour or "")
        if not routine:
            return {}
        arguments = list(inspect.signature(routine).parameters.values())[1:]
        return {
            argument.name: Param.of(argument).in_pixels(scene.pixels_per_metre)
            for argument in arguments
            if argument.default is not argument.empty
        }

    def param_names(self, kind: Kind) -> list[str]:
        """Return each key of `params` that some model of that kind, or some behaviour, takes."""
        names = []
        for model in self.models[kind].values():
            names += list(model.params)
        for routine in self.behaviours.values():
            names += list(inspect.signature(routine).parameters)[1:]
        return names

    def start_behaviour(self, scene: Scene, me: Me) -> Behaviour:
        """Call an actor's behaviour, with those of its `params` that the behaviour has."""
        actor = scene.actor(me.name)
        arguments = {}
        for name, param in self.behaviour_params(scene, me.name).items():
            if name in actor.params:
                arguments[name] = param.value(actor.params[name])
            elif param.slider and param.slider.unit:
                arguments[name] = param.default  # it may have been converted to pixels
        return self.behaviour(actor.behaviour or "")(me, **arguments)

    def behaviours_for(self, model: Model) -> list[str]:
        """Return the script's behaviours, and the bundled ones that suit an actor with that model."""
        if model.input is Input.ROUTE:
            suited = WALKS
        elif model.input is Input.STICK and model.exact:
            suited = set(PLAYER_MOVES)
        else:
            suited = set()
        return [
            name
            for name, each in self.behaviours.items()
            if name in suited or each is not BEHAVIOURS.get(name)
        ]

    def _unknown(self, kind: str, name: str, known: Mapping[str, object]) -> BadInput:
        message = str(unknown(kind, name, known))
        if self is BUNDLED:
            message += " (your own come from --script FILE.py)"
        return BadInput(message)


BUNDLED = Catalogue({"walker": {}, "pet": {}}, {}).extended(MODELS, BEHAVIOURS)
"""The catalogue when there is no script."""


def _check_behaviour(routine: Routine) -> None:
    """Refuse a function that can't be run as a behaviour."""
    code = routine.__code__
    where = f"{code.co_filename}, line {code.co_firstlineno}: {routine.__name__}()"
    if not inspect.isgeneratorfunction(routine):
        raise BadInput(f"{where} has no `yield`, so it is not a behaviour.")
    try:
        inspect.signature(routine).bind("me")
    except TypeError:
        raise BadInput(
            f"{where} must take one argument, and have a default for any other: `def {routine.__name__}(me, k=1):`."
        ) from None
