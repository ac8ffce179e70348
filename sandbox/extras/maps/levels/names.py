"""Tells from the names in a map what is solid, and where the player starts."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from sandbox.extras.tables.headings import words
from sandbox.files.errors import unknown
from sandbox.scene.walls import Collision


def _any_word(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})")


_SOLID = _any_word(
    r"colli|solid|walls?\b|obstacle|block(s|ed|ers?|ing)?\b|physics|platforms?\b|impassable|коллизи|стен"
)
_ONE_WAY = _any_word(r"(one|1) ?way|(jump|pass|drop) ?thr(ough|u)|semi ?solid")
_SCENERY = _any_word(
    r"shadow|deco|back ?(ground|drop)|bg\b|(no|non|not) ?(colli|solid)|"
    r"patrol|route|path|waypoint|trigger|sensor|spawn"
)
_PASSABLE = _any_word(
    r"ladder|water(s|falls?)?\b|slope|ramps?\b|lava|spike|hazard|ropes?\b|vines?\b|лестниц|вода"
)
_GROUND = _any_word(r"(fore ?)?ground|terrain|floor|land\b|dirt|tile layer|земля")
_SIDE_ON = _any_word(r"ladder|platform|gravity|jump|лестниц")
_PLAYER = _any_word(r"player|hero(ine)?\b|игрок")
_START = _any_word(r"(player|hero)?(start(ing)?|spawn)(point|pos\w*)?\b|старт")
_OTHERS = _any_word(r"enem|mob|monster|npc|boss|item|coin|door|house|trigger|camera")
SHAPES = "tile collision shapes"
"""The name by which `walls` lists the shapes from Tiled's Tile Collision Editor."""


class Kind(Enum):
    OPEN, SOLID, ONE_WAY, LEFT_OUT = range(4)


class Label(NamedTuple):
    """The names of one group, layer, tile or object."""

    names: Sequence[str]
    """The name and the class of the group, layer, tile or object."""
    switches: Sequence[tuple[str, bool]] = ()
    """Its boolean properties, such as `collides`."""
    properties: Sequence[str] = ()
    """All of its properties, in words."""

    @property
    def description(self) -> str:
        """What sets it apart from others in its layer: its class, or else its name, or else its properties."""
        names = [name for name in self.names if name]
        if names:
            return names[-1]
        return ", ".join(self.properties)


class Thing(NamedTuple):
    """A tile or an object in a layer, which may be solid."""

    layer: Sequence[Label]
    """The labels of the layer's groups, outermost first, and then the layer's own."""
    own: Sequence[Label]
    name: str
    """The class under which it is listed."""
    is_named: bool = True
    has_shapes: bool = False
    is_decoration: bool = False
    """Whether it is solid only if the user says so, whatever its name."""
    is_value: bool = False
    """Whether it is a named value of an IntGrid. The summary then names it, even if its layer made it solid."""

    @property
    def layer_name(self) -> str:
        return self.layer[-1].names[0]

    @property
    def key(self) -> str:
        """Its class's key in the scene's `level.collision`."""
        return f"{self.layer_name}/{self.name}"


class Solidity(NamedTuple):
    kind: Kind
    name: str
    """The name in the map that decided whether the thing is solid."""

    @property
    def holds(self) -> bool:
        return self.kind in (Kind.SOLID, Kind.ONE_WAY)

    @property
    def collision(self) -> Collision:
        return _COLLISIONS.get(self.kind, "neither")


_COLLISIONS: dict[Kind, Collision] = {Kind.SOLID: "solid", Kind.ONE_WAY: "one-way", Kind.OPEN: "neither"}
_KINDS = {collision: kind for kind, collision in _COLLISIONS.items()}


class Naming:
    """Decides what is solid in one map: what the user chose, what `walls` names, or what is named like "collision"."""

    def __init__(self, walls: Sequence[str] | None, chosen: Mapping[str, Collision]) -> None:
        self.chosen = chosen
        self.walls = walls
        self.side_on = False
        self._known: dict[str, None] = {}
        self._switches: dict[str, None] = {}

    def decide(self, thing: Thing) -> Solidity:
        """Decide whether a tile or an object is solid. A choice for its class overrules one for its layer."""
        if thing.is_decoration and self.walls is None:
            guess = Solidity(Kind.OPEN, "")
        else:
            guess = self.judge([*thing.layer, *thing.own], thing.has_shapes)
        if thing.is_value and guess.holds:
            guess = guess._replace(name=thing.name)
        if thing.key in self.chosen:
            return Solidity(_KINDS[self.chosen[thing.key]], thing.name)
        if thing.layer_name not in self.chosen:
            return guess

        of_layer = Solidity(_KINDS[self.chosen[thing.layer_name]], thing.layer_name)
        if not of_layer.holds:
            return of_layer
        own = self.judge(thing.own, outer=of_layer)
        if own.kind is Kind.SOLID:
            return of_layer
        return own  # a ladder stays open in a solid layer, and a bridge stays one-way

    def judge(
        self, labels: Sequence[Label], has_shapes: bool = False, outer: Solidity | None = None
    ) -> Solidity:
        """Decide whether a thing is solid from its labels, outermost group first. An inner label overrules an outer."""
        solidity = outer or Solidity(Kind.OPEN, "")
        if has_shapes and (self.walls is None or SHAPES in self.walls):
            solidity = Solidity(Kind.SOLID, SHAPES)
        one_way = False
        for label in labels:
            self._known.update(dict.fromkeys(filter(None, label.names)))
            self._switches.update(dict.fromkeys(name for name, _ in label.switches))
            for name, on in (*((name, True) for name in label.names), *label.switches):
                solidity = self._after(solidity, name, on)
                if _ONE_WAY.search(_plain(name)):
                    one_way = on
                self.side_on |= on and (one_way or bool(_SIDE_ON.search(_plain(name))))
            asked = next((name for name in label.names if name in (self.walls or ())), None)
            if asked:
                solidity = Solidity(Kind.SOLID, asked)
        return Solidity(Kind.ONE_WAY, solidity.name) if one_way and solidity.holds else solidity

    def _after(self, solidity: Solidity, name: str, on: bool) -> Solidity:
        plain = _plain(name)
        says_solid = bool(_SOLID.search(plain))
        if not on:
            return Solidity(Kind.LEFT_OUT, f"{name} = false") if solidity.holds and says_solid else solidity
        if name in (self.walls or ()):
            return Solidity(Kind.SOLID, name)
        if _PASSABLE.search(plain):
            return Solidity(Kind.LEFT_OUT, name)
        if self.walls is not None:
            return solidity
        if _SCENERY.search(plain):
            return Solidity(Kind.LEFT_OUT, name) if solidity.holds or says_solid else solidity
        return Solidity(Kind.SOLID, name) if says_solid or _ONE_WAY.search(plain) else solidity

    @property
    def grounds(self) -> list[str]:
        """The map's names that mean a floor to walk over when seen from above, and a wall when seen from the side."""
        return [
            name
            for name in self._known
            if _GROUND.search(plain := _plain(name))
            and not (_SCENERY.search(plain) or _PASSABLE.search(plain))
        ]

    def check_walls(self) -> None:
        """Refuse a name in `walls`, or a layer in `collision`, that nothing in the map has."""
        known = self._known | self._switches
        for key in self.chosen:
            if key and not any(f"{key}/".startswith(f"{name}/") for name in ("", *self._known)):
                raise unknown("layer", key, self._known)
        for name in self.walls or ():
            if name not in known and name != SHAPES:
                raise unknown("layer or class", name, known)


def start_rank(*names: str) -> int:
    """Return how likely an object with these names is to be the player's start, where 0 means that it isn't."""
    plain = " ".join(map(_plain, names))
    if _OTHERS.search(plain) or _SOLID.search(plain):
        return 0
    return 2 * bool(_PLAYER.search(plain)) + bool(_START.search(plain))


@lru_cache(4096)
def _plain(name: str) -> str:
    return " ".join(words(name[:200]))
