"""Keeping a follower's settings valid for its model, in the scene and in each lane."""

from sandbox.lanes.trials import settings_used
from sandbox.scene import edits
from sandbox.scene.actors import PetSettings
from sandbox.scene.fields import flatten
from sandbox.scene.overrides import OFF, Data, with_settings
from sandbox.scripts.script import Script, catalogue_of
from sandbox.tuning.settings import settings_of


def without_refused(data: Data, kind: str, name: str, script: Script | None) -> Data:
    """Switch off the exclusive settings that an actor's model lacks, and give a per-frame model a single time.

    `kind` is the name of the actor's table.
    """
    for lane in (None, *range(len(data.get("lane", [])))) if kind != "walker" else ():
        run = data if lane is None else with_settings(data, flatten(data["lane"][lane].get("set", {})))
        table = edits.table_of(run, kind, name)
        chosen = table.get("model", PetSettings.model_fields["model"].default)
        model = catalogue_of(script).model("pet", chosen)
        for key, setting in settings_of(PetSettings).items():
            if setting.exclusive and key in table and key not in model.settings:
                data = edits.set_setting(data, kind, name, key, OFF, lane)
        paired = isinstance(table.get("time"), list)
        if paired and not model.exact and "time" in settings_used("pet", chosen, script):
            data = edits.set_setting(data, kind, name, "time", table["time"][0], lane)
    return data
