"""Which lanes to run."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

from sandbox.scene.errors import within
from sandbox.scene.load import Source
from sandbox.scene.model import LaneSettings
from sandbox.scene.overrides import Data
from sandbox.scene.rates import Rate
from sandbox.world.lane import LaneSpec
from sandbox.world.scripts import Script


def lane_tables(source: Source, rates: Sequence[Rate], versus: Mapping[str, Sequence[Any]]) -> list[Data]:
    """A [[lane]] table for each combination of values at each rate; with no rates, in each of the scene's."""
    bases: list[Data] = [{"fps": rate.value} for rate in rates] or source.data.get("lane") or [{}]
    if not versus:
        return bases
    tables = []
    for values in itertools.product(*versus.values()):
        varied = dict(zip(versus, values, strict=True))
        for base in bases:
            label = {"label": f"{base['label']}, {describe(varied)}"} if "label" in base else {}
            tables.append(base | {"set": base.get("set", {}) | varied} | label)
    return tables


def lane_specs(
    source: Source, tables: Sequence[Data] | None = None, seed: int = 0, script: Script | None = None
) -> list[LaneSpec]:
    """The lanes of those tables, or else the scene's own; a scene with none has one."""
    specs = []
    for number, table in enumerate(tables or source.data.get("lane") or [{}], 1):
        lane = LaneSettings.model_validate(table, context={"folder": source.path.parent})
        with within(describe(lane.set)):
            scene = source.changed(lane.set).scene
        label = describe(lane.set) if lane.label is None else lane.label
        specs.append(LaneSpec(scene, lane.fps or scene.fps, label, number, seed, script))
    return specs


def describe(settings: Mapping[str, Any]) -> str:
    """What differs in a lane, in few words."""

    def one(key: str, value: Any) -> str:
        name = key.rpartition(".")[2]
        if name in ("model", "behaviour"):
            return str(value)
        return f"{name} {value:g}" if isinstance(value, float) else f"{name} {value}"

    return ", ".join(itertools.starmap(one, settings.items()))
