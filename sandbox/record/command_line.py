"""The `sandbox record` command that makes the same file as a recording from the window."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import oslex

from sandbox.files.errors import BadInput
from sandbox.record.background import Order
from sandbox.scene.load import Source
from sandbox.scene.overrides import NAMED_TABLES, Data, with_value
from sandbox.scene.played_cues import keep_cues
from sandbox.scene.presets import tunings_of
from sandbox.scene.save import value_text
from sandbox.view.options import ViewOptions

_LONGEST = 500


def command_line(order: Order, file: Source | None, step: int) -> str:
    """Return the command, or a comment that says why there is none.

    `file` is the scene as it is on disk, and what differs from it becomes --set. `step` counts from 0.
    """
    options = order.options
    view = replace(ViewOptions.of(order.source.scene), **order.options.view)
    if options.framing or (order.source.scene.has_camera and not view.follow):
        return "# A command can't show this view of the scene. Press 0, and look through its camera."
    wanted = _as_recorded(order, view)
    compared = _presets_compared(wanted)
    sets = None
    if file:
        if "lane" in file.data or file.steps or wanted.get("preset") != file.data.get("preset"):
            compared = []
        wanted = with_value(wanted, ("flip",), file.data.get("flip"))  # it changes nothing in the picture
        sets = _settings(file, step, wanted, compared)
    if not file or sets is None or sum(map(len, sets)) > _LONGEST:
        return "# Save the scene, with any played cues kept, for a command line that makes this."
    span = (
        {"--at": order.end} if order.still else {"--start": order.start, "--seconds": order.end - order.start}
    )
    given: dict[str, Any] = {
        "--script": order.script and order.script.path,
        "--step": bool(file.steps) and step + 1,
        **{option: f"{seconds:.9g}" for option, seconds in span.items()},
        "--size": "{}x{}".format(*options.size),
        "--speed": options.speed != 1 and options.speed,
        "--seed": order.seed,
        "--theme": options.theme != "dark" and options.theme,
        "--text-size": view.text_size != 1 and view.text_size,
        "--caption": options.caption,
    }
    pairs = [(option, value) for option, value in given.items() if value]
    pairs += [("--preset", name) for name in compared]
    pairs += [*(("--label", each) for each in view.labels), *(("--set", each) for each in sets)]
    words = [str(word) for pair in pairs for word in pair]
    return oslex.join(["sandbox", "record", file.name, *words, "-o", order.path.name])


def _as_recorded(order: Order, view: ViewOptions) -> Data:
    """Return the scene's data with the played cues, and with the user's choices of the view."""
    scene = order.source.scene
    usual = ViewOptions.of(order.source.scene)
    chosen = order.options.view
    data: Data = {
        key: chosen[key] for key in ("overlay", "focus", "show") if getattr(view, key) != getattr(usual, key)
    }
    data |= {"plots": view.plots} if "plots" in chosen else {}
    data |= {"hide": [*dict.fromkeys([*scene.hide, *view.hide])]} if view.hide else {}
    if "follow" in chosen and not scene.has_camera:
        data["camera"] = "follow" if view.follow else "fit"
    listed = {key: list(value) if isinstance(value, tuple) else value for key, value in data.items()}
    return keep_cues(order.source.data, order.played) | listed


def _presets_compared(data: Data) -> list[str]:
    """Return the names for --preset, if the scene has several lanes and each is nothing but a preset."""
    lanes = data.get("lane", [])
    if len(lanes) < 2 or any(lane.keys() != {"preset"} for lane in lanes):
        return []
    return [lane["preset"] for lane in lanes]


def _settings(file: Source, step: int, wanted: Data, compared: list[str]) -> list[str] | None:
    """Return the --set assignments that turn the file's step into `wanted`, or None if there are none that do."""
    has_preset_lanes = any("preset" in lane for lane in wanted.get("lane", []))
    if has_preset_lanes and tunings_of(wanted) != tunings_of(file.at_step(step).data):
        return None  # --set would change the presets' lanes too
    if compared:
        wanted = with_value(wanted, ("lane",), None)
    changes = dict(_changes(file.at_step(step).data, wanted))
    with suppress(BadInput):
        if file.changed(changes).at_step(step).data == wanted:
            return [
                f"{key}={value if str(value).isalpha() and isinstance(value, str) else value_text(value)}"
                for key, value in changes.items()
            ]
    return None


def _changes(old: Data, new: Data) -> Iterator[tuple[str, Any]]:
    for key, value in new.items():
        if key in NAMED_TABLES and value.keys() == old.get(key, {}).keys():
            for name, table in value.items():
                for setting in (each for each in table if table[each] != old[key][name].get(each)):
                    yield f"{key}.{name}.{setting}", table[setting]
        elif value != old.get(key):
            yield key, value
