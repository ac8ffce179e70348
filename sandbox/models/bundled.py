"""The models that ship with the app."""

from collections.abc import Mapping

from sandbox.models import engines, lerps, players, springs, usual_players, walkers
from sandbox.world.declarations import Model


def models_in(namespace: Mapping[str, object]) -> dict[str, Model]:
    return {name: value for name, value in namespace.items() if isinstance(value, Model)}


MODELS = models_in(
    vars(walkers) | vars(players) | vars(usual_players) | vars(springs) | vars(lerps) | vars(engines)
)
