"""The panel's rows for an actor's declared settings. Each shape of value has its own kind of row."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from sandbox.app.panels.section import Section
from sandbox.app.widgets.popups import Item
from sandbox.app.widgets.rows import declared
from sandbox.app.widgets.ui import Action
from sandbox.files.numbers import as_list, tidy
from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import as_pair
from sandbox.scene.actors import LevelLimits
from sandbox.scene.model import Scene
from sandbox.scene.overrides import OFF, OPTIONAL
from sandbox.tuning.settings import Shape, settings_of
from sandbox.tuning.sliders import Slider

_ONLY_WITH = {"interpolate": "tick", "ease_at_limits": "limits"}
"""For each switch that does nothing without another setting, that other setting."""
_OPPOSITE = {"left": "right", "right": "left", "top": "bottom", "bottom": "top"}


def draw_settings(
    section: Section, names: Iterable[str], implied: dict[str, Any], usual: Iterable[str] = ()
) -> None:
    """Draw a row for each of these settings that can matter in the scene, unless it is rare, unused and folded away.

    `implied` gives what an optional setting comes to while it is off. The `usual` ones show even if they are rare.
    """
    for name in names:
        setting = settings_of(type(section.settings))[name]
        if name in _ONLY_WITH:
            shown = getattr(section.settings, _ONLY_WITH[name]) is not None
        else:
            shown = not setting.rare or name in usual or section.shows(name)
        if shown and section.scene.offers(setting):
            _SettingRow(section, name, implied.get(name)).draw(setting.shape)


class _SettingRow:
    def __init__(self, section: Section, name: str, implied: Any) -> None:
        self._section = section
        self._rows = section.rows
        self._name = name
        self._slider, self._tip = declared(type(section.settings), name, section.scene, section.name)

        settings = section.as_used(name)
        given = getattr(settings, name)
        if name == "look_ahead" and section.scene.view == "side" and name not in settings.model_fields_set:
            given = (given, given)  # start with x and y apart, since a look-ahead on y bobs with every jump
        self._value = implied if given is None else given
        self._dim = given is None

        self._set = partial(section.set, name)
        self._reset = section.reset(name)
        self._off = partial(self._set, OFF) if name in OPTIONAL else None

    def draw(self, shape: Shape) -> None:
        name = self._section.row_name(self._name)
        other = self._section.other(self._name)
        if shape is Shape.SWITCH:
            self._rows.switch(name, self._slider.label, self._value, self._set, self._tip, other)
        elif shape is Shape.BOUNDS:
            self._limits()
        elif shape is Shape.POINT or isinstance(self._value, tuple):
            self._pair(linkable=shape is Shape.AXES)
        else:
            link = None
            if shape is Shape.AXES and self._value is not None and self._section.can_split(self._name):
                split = partial(self._set, as_list(as_pair(self._value)))
                link = (True, split)
            declaration = self._slider, self._tip
            self._rows.number(
                name, declaration, self._value, self._set, self._reset, self._dim, self._off, link, other
            )

    def _pair(self, linkable: bool) -> None:
        """Draw a row for x and one for y. The buttons that act on both are in the first."""
        x, y = self._value or (0, 0)
        link = None
        if linkable:
            join = partial(self._set, tidy(x))
            link = (False, join)
        self._axis(0, lambda to: self._set(as_list((to, y))), self._reset, link)
        self._axis(1, lambda to: self._set(as_list((x, to))), reset=None, link=None)

    def _axis(
        self,
        axis: int,
        change: Callable[[float], object],
        reset: Action | None,
        link: tuple[bool, Action] | None,
    ) -> None:
        letter = "xy"[axis]
        name = f"{self._name} {letter}"
        slider = replace(self._slider, label=f"{self._slider.label} {letter}")
        value = self._value[axis] if self._value else None
        other = self._section.other(self._name, axis)
        self._rows.number(name, (slider, self._tip), value, change, reset, self._dim, self._off, link, other)

    def _limits(self) -> None:
        """Draw the choice of a follower's limits and, for a box, a row for each side."""
        limits = self._value
        scene = self._section.scene
        room = _room(scene)
        box = limits or room
        sides = {side: tidy(level) for side, level in box.sides.items()}
        if isinstance(limits, LevelLimits):
            current = "The level"
        elif limits:
            current = "A box"
        else:
            current = "None"

        choices: dict[str, object] = {"None": OFF}
        if scene.walls.extent:
            choices["The level"] = "level"
        choices["A box"] = sides
        items = [Item(label, partial(self._set, value), label == current) for label, value in choices.items()]
        self._rows.choice(self._name, self._slider.label, items, self._tip)

        if current == "A box":
            self._side("left", sides, room.left, room.right)
            self._side("right", sides, room.left, room.right)
            self._side("top", sides, room.top, room.bottom)
            self._side("bottom", sides, room.top, room.bottom)

    def _side(self, side: str, sides: dict[str, float], low: float, high: float) -> None:
        """Draw the row for one side of the box. Its slider reaches a little beyond `low` and `high`."""

        def move(to: float) -> None:
            """Move the side, but not past the opposite one."""
            opposite = getattr(self._value, _OPPOSITE[side])
            if side in ("left", "top"):
                level = min(to, opposite)
            else:
                level = max(to, opposite)
            self._set(sides | {side: tidy(level)})

        margin = (high - low) / 4
        slider = Slider(f"   {side}", self._slider.unit, low - margin, high + margin, even=True)
        other_sides = {key: level for key, level in sides.items() if key != side}
        remove = partial(self._set, other_sides or OFF)
        reset = remove if side in sides else None
        declaration = slider, self._tip
        self._rows.number(
            f"limits {side}", declaration, sides.get(side), move, reset, dim=not reset, switch_off=remove
        )


def _room(scene: Scene) -> Bounds:
    """Return a box round the walls, or else round the routes, which gives the limits' sliders their range."""
    if scene.walls.extent:
        return scene.walls.extent
    waypoints = [point.at for walker in scene.walker.values() for point in walker.route]
    xs, ys = zip(*waypoints, strict=True)
    margin = scene.metre
    if len(waypoints) == 1:  # a lone start says nothing of how far he will go
        margin *= 5
    return Bounds(min(xs) - margin, max(xs) + margin, min(ys) - margin, max(ys) + margin)
