"""Keeping a follower's settings valid for its model, in the scene and in each lane."""

from sandbox.lanes.trials import settings_used
from sandbox.scene import edits
from sandbox.scene.actors import PetSettings
from sandbox.scene.overrides import OFF, Data
from sandbox.scene.presets import in_lane
from sandbox.scripts.script import Script, catalogue_of
from sandbox.tuning.settings import settings_of


def without_refused(data: Data, kind: str, name: str, script: Script | None) -> Data:
    """Switch off the exclusive settings that an actor's model lacks, and give a per-frame model a single time.

    A lane whose own model takes such a value keeps it. `kind` is the name of the actor's table.
    """
    if kind == "walker":
        return data
    table = edits.actor_data(data, kind, name)
    lanes = range(len(data.get("lane", [])))
    for key, value in _corrections(table, script).items():
        for lane in lanes:
            own = edits.own_value(data, kind, name, key, lane)
            has_own = own or edits.from_preset(data, kind, name, key, lane)
            if not has_own and key not in _in_lane(data, kind, name, lane, script):
                data = edits.set_setting(data, kind, name, key, table[key], lane)
        data = edits.set_setting(data, kind, name, key, value)
    for lane in lanes:
        for key, value in _in_lane(data, kind, name, lane, script).items():
            data = edits.set_setting(data, kind, name, key, value, lane)
    return data


def _in_lane(data: Data, kind: str, name: str, lane: int, script: Script | None) -> Data:
    run = in_lane(data, data["lane"][lane])
    return _corrections(edits.actor_data(run, kind, name), script)


def _corrections(table: Data, script: Script | None) -> Data:
    """Return a replacement for each value in a follower's table that its model would refuse."""
    name = table.get("model", PetSettings.model_fields["model"].default)
    model = catalogue_of(script).model("pet", name)
    declared = settings_of(PetSettings).items()
    found: Data = {
        key: OFF for key, each in declared if each.exclusive and key in table and key not in model.settings
    }
    is_pair = isinstance(table.get("time"), list)
    if is_pair and not model.exact and "time" in settings_used("pet", name, script):
        found["time"] = table["time"][0]
    return found
