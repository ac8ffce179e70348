"""Makes a playable scene from a map, with a camera and a player whose size suits the map."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, Template

from sandbox.bundled import ASSETS
from sandbox.extras.maps.levels.builder import MapLevel
from sandbox.extras.maps.levels.room import (
    covers_most_ground,
    free_place,
    has_empty_sky,
    has_floor_below,
    headroom,
    lies_under_open_air,
    spans_most_of_the_width,
    stands_on_floor,
)
from sandbox.extras.tables.reading import quoted
from sandbox.files.errors import BadInput
from sandbox.files.numbers import as_list, tidy
from sandbox.files.text import Text
from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import Point, clamp
from sandbox.scene.load import Source, parse_toml
from sandbox.scene.model import Scene
from sandbox.scene.overrides import Data
from sandbox.scene.paths import relative_path
from sandbox.scene.save import value_text

_CHOICES = ("view", "pixels_per_metre", "level.name", "level.walls", "level.collision")
"""The settings that the user may choose for a new scene, on which the rest of that scene depends."""


def scene_for_level(file: Path, settings: Mapping[str, Any] = {}, saved_as: Path | None = None) -> Source:
    """Make a scene for a map. With `saved_as`, it has the commented text for a file of that name."""
    choices = {key: settings[key] for key in _CHOICES if key in settings}
    path = saved_as or file
    data = {
        "pixels_per_metre": 1,
        "level": {"file": relative_path(file, path.parent)},
        "walker": {"hero": {"route": [[0, 0]]}},
    }
    draft = Source(data, path).changed(choices)  # validating it reads the level, and checks the choices
    try:
        draft.checked()
    except BadInput as error:
        raise type(error)(str(error).removeprefix("level: ")) from None
    if "level.walls" not in choices:
        draft = with_solid_ground(draft, choices.get("view"))
    level = level_of(draft.scene)
    view, why = (draft.scene.view, "") if "view" in choices else _likely_view(draft)
    metre = choices.get("pixels_per_metre") or metre_for(level, view)
    values = _template_values(level, view, metre)
    across, down = values["size"]
    body = Bounds(-across / 2, across / 2, -down / 2, down / 2)
    if view == "side":
        body = body._replace(top=-down, bottom=0)

    start, where = start_in(level, body, view)
    if start is None:
        if "level.walls" in choices or "level.collision" in choices or not len(level.walls):
            raise BadInput(f"{file.name}: its walls leave no room for a player")
        opened = scene_for_level(file, {**settings, "level.walls": []}, saved_as)
        return replace(opened, remark=f"{opened.remark} Its walls left him no room, so none is solid.")
    if view == "side" and not has_floor_below(level, (start[0], start[1])):
        where += " Nothing solid is under him: press Level in the window, or set level.collision."
    title = file.stem.encode(errors="replace").decode()
    text = _template().render(values, title=title, level=draft.data["level"], start=start)
    remark = f"{where} {why}".strip()
    return Source(parse_toml(text), path, Text(text) if saved_as else None, draft.levels, remark).checked()


def player_and_camera(level: MapLevel, view: str, metre: float) -> tuple[Data, Data]:
    """Return the settings that a new scene gives its player, but for his start, and those of its camera."""
    text = _template().render(_template_values(level, view, metre), title="", level={}, start=[0, 0])
    data = parse_toml(text)
    player = data["walker"]["hero"]
    del player["route"]
    return player, data["camera"]


@cache
def _template() -> Template:
    templates = Environment(trim_blocks=True, keep_trailing_newline=True)
    templates.filters["toml"] = lambda value: value_text(tidy(value) if isinstance(value, float) else value)
    return templates.from_string((ASSETS / "level.toml.jinja").read_text("utf-8"))


def _template_values(level: MapLevel, view: str, metre: float) -> Data:
    left, right, top, bottom = level.bounds
    tile = level.tile_size or metre
    unit = max(tile, metre)
    across = tidy(min(metre, tile) / 2)
    down = across
    if view == "side":
        down = tidy(metre * 1.6)
    widest_frame = min(20 * unit, right - left, (bottom - top) * 16 // 9)
    frame = max(widest_frame, 10 * unit)
    return {"view": view, "metre": metre, "unit": unit, "size": [across, down], "frame": frame}


def metre_for(level: MapLevel, view: str) -> float:
    """Return the length of a metre that suits the level, in its pixels."""
    height = level.bounds.bottom - level.bounds.top
    tile = level.tile_size or 16 * clamp(round(height / 360), 1, 4)
    if view == "side":
        return _metre_in_side_view(level, tile)
    return tile


def with_solid_ground(draft: Source, view: str | None) -> Source:
    """Make the layers with names such as "ground" solid, if that gives a platformer the floor that it lacks."""
    level = level_of(draft.scene)
    if view not in (None, "side"):
        return draft
    feet = _wanted_start(level, "side")
    has_floor = has_floor_below(level, feet) or not (level.start or level.one_way.all())
    if has_floor and not view and _likely_view(draft)[0] == "top" and spans_most_of_the_width(level):
        return draft  # these are the walls of a map that is seen from above
    grounded = _ground_as_walls(draft)
    if grounded is None:
        return draft
    solid = level_of(grounded.scene)
    if has_floor and covers_most_ground(level, solid):
        return draft  # the map has its own walls for the ground, and not just a lift or a crate
    has_room = has_floor_below(solid, feet) or (len(solid.walls) and not solid.start and view)
    if not view and _is_ground_from_the_side(solid):
        return grounded
    if has_room and (view or _likely_view(grounded)[0]) == "side":
        return grounded
    return draft


def _ground_as_walls(draft: Source) -> Source | None:
    """Return the scene with the layers that have names such as "ground" among its walls, if it has any."""
    names = level_of(draft.scene).walls_from_the_side
    if not names:
        return None
    return draft.changed({"level.walls": names}).checked()


def level_of(scene: Scene) -> MapLevel:
    assert scene.level
    assert isinstance(scene.level.loaded, MapLevel)
    return scene.level.loaded


def start_in(level: MapLevel, body: Bounds, view: str) -> tuple[list[float] | None, str]:
    """Return where a player with the collision box `body` starts, or None with no room, and a sentence for the user."""
    wanted = _wanted_start(level, view)
    on_floor = view == "side" and not level.start and len(level.walls) > 0
    place = free_place(level, wanted, body, on_floor)
    if not place:
        return None, ""
    if not level.start:
        return as_list(place), 'No object is named "player" or "start", so he starts in a free place.'
    if as_list(place) != as_list(wanted):
        return as_list(place), f"He doesn't fit on {quoted(level.start.name)}, so he starts beside it."
    return as_list(place), f"He starts on {quoted(level.start.name)}."


def with_start_moved(source: Source, before: Scene) -> Source:
    """Move each player who was on the start of the level `before` to the start of the level as it is now."""
    now = source.scene
    if not (before.level and now.level):
        return source
    for name in before.walker.keys() & now.walker.keys():
        old, _ = start_in(level_of(before), before.box_of(name), before.view)
        new, _ = start_in(level_of(now), now.box_of(name), now.view)
        if new and old != new and [list(point.at) for point in before.walker[name].route] == [old]:
            source = source.changed({f"walker.{name}.route": [new]})
    return source


def _wanted_start(level: MapLevel, view: str) -> Point:
    left, right, top, bottom = level.start.box if level.start else level.bounds
    return (left + right) / 2, bottom if level.start and view == "side" else (top + bottom) / 2


def _likely_view(draft: Source) -> tuple[str, str]:
    level = level_of(draft.scene)
    if len(level.walls) and level.side_on:
        return "side", "It has ladders, platforms or parallax, so the view is side; --view top changes that."
    x, y = _wanted_start(level, "side")
    if level.start and stands_on_floor(level, (x, y)):
        # From the side he stands in the air above the ground. If ground is all round him, it is seen from above.
        ground = _ground_as_walls(draft)
        if not ground or has_floor_below(level_of(ground.scene), (x, y - 1)):
            return "side", "That is on a floor, so the view is side; --view top changes that."
    ground_is_solid = bool(draft.data["level"].get("walls") and level.walls_from_the_side)
    if _is_ground_from_the_side(level) and (ground_is_solid or has_empty_sky(level)):
        return "side", "Its ground has open air above it, so the view is side; --view top changes that."
    return "top", "The view is top; --view side gives gravity and jumps."


def _is_ground_from_the_side(ground: MapLevel) -> bool:
    """Return whether a level's walls are ground with open air above it, and he starts in that air."""
    if ground.start and not has_floor_below(ground, _wanted_start(ground, "side")):
        return False
    return lies_under_open_air(ground)


def _metre_in_side_view(level: MapLevel, tile: float) -> float:
    """Return the length of a metre at which the player is as tall as the start object, or else fits the corridors."""
    least = 0.75 * tile
    height = 1.8 * tile
    only_in = None
    if level.start and least <= level.start.box.bottom - level.start.box.top <= 6 * tile:
        only_in = level.start.box
        height = only_in.bottom - only_in.top
    height = headroom(level, _wanted_start(level, "side"), least, height, only_in)
    return max(height / 1.8 // 0.25 / 4, 0.25)  # in quarters of a pixel
