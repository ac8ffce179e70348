"""Renumbers the lanes in the user's frame rate switches when a lane is added or removed."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sandbox.scene.cues import Cue
from sandbox.scene.overrides import Data


@dataclass
class LaneChange:
    """An edit that added or removed a lane. Undo and redo apply it in either direction."""

    without_lane: Data
    with_lane: Data
    number: int
    """The number of the lane that was added or removed, from 1."""
    count: int
    """The number of lanes, including that one."""
    _shelved: list[Cue] = field(default_factory=list)

    def carry(self, played: Sequence[Cue], before: Data, after: Data) -> list[Cue] | None:
        """Return the played cues renumbered, if going from `before` to `after` is this change or its reverse."""
        if (before, after) == (self.with_lane, self.without_lane):
            return self._take_out(played)
        return self._put_in(played) if (before, after) == (self.without_lane, self.with_lane) else None

    def _take_out(self, played: Sequence[Cue]) -> list[Cue]:
        self._shelved = [
            _for(cue, self.number) for cue in played if cue.fps and cue.lane in (None, self.number)
        ]
        return [
            _for(cue, cue.lane - 1) if cue.lane and cue.lane > self.number else cue
            for cue in played
            if cue.lane != self.number
        ]

    def _put_in(self, played: Sequence[Cue]) -> list[Cue]:
        """Renumber the cues for an added lane.

        A lane that Undo restores gets back its own frame-rate switches, and not those made for all lanes.
        """
        others = [n for n in range(1, self.count + 1) if n != self.number]
        cues = []
        for cue in played:
            if not cue.fps:
                cues.append(cue)
            else:
                cues += [_for(cue, new) for old, new in enumerate(others, 1) if cue.lane in (None, old)]
        return cues + self._shelved


def _for(cue: Cue, lane: int) -> Cue:
    return cue.model_copy(update={"lane": lane})
