"""Runs the scene unseen under the tuning that a flip would put on, so that the plots can show it in grey."""

from collections.abc import Iterator
from dataclasses import replace

from sandbox.app.state.open_scene import Change, OpenScene
from sandbox.app.state.preset_switch import PresetSwitch
from sandbox.app.state.selection import Selection
from sandbox.app.state.transport import Transport
from sandbox.checks.actors import check_actors
from sandbox.files.errors import BadInput
from sandbox.lanes.in_step import RunInStep
from sandbox.lanes.lane import Lane, add_cue
from sandbox.lanes.preview import work_out
from sandbox.lanes.readings import Readings
from sandbox.lanes.sampling import sample_run
from sandbox.lanes.slices import deadline_in, work_on
from sandbox.lanes.specs import LaneSpec
from sandbox.scene import presets
from sandbox.scene.cues import Cue
from sandbox.scene.overrides import Data
from sandbox.scene.rates import Rate
from sandbox.scene.variants import scenes_of
from sandbox.view.charts.plots import OtherTuning
from sandbox.world.pad import Author

BUDGET = 0.002
"""Seconds in each frame for this run. It is only looked at, so it must not cost the stage a frame."""
_LOOK_RATE = Rate(20)
"""The frame rate of a run whose motion doesn't depend on it. The curve ends at most one such frame early."""
_MOST_BEHIND = 0.5
"""The curve is hidden while the run is more than this many seconds behind the playhead."""


class OtherRun:
    def __init__(
        self, scene: OpenScene, selection: Selection, transport: Transport, switch: PresetSwitch
    ) -> None:
        self._scene = scene
        self._selection = selection
        self._transport = transport
        self._switch = switch
        self.busy = False
        self.shown: OtherTuning | None = None
        self._subject: object = None
        """All that the run depends on. It starts again when this changes."""
        self._data: Data | None = None
        self._data_of: object = None
        """The source and the lane that `_data` was made from."""
        self._run: OtherTuning | None = None
        self._is_refused = False
        self._spec: LaneSpec | None = None
        self._previewing: Iterator[None] | None = None
        self._pushes_given: dict[str, int] = {}
        scene.listeners.append(self._follow)

    def tick(self) -> None:
        playback = self._transport.playback
        data = self._other_data()
        subject = (data, self._switch.other, self._selection.lane, self._selection.focus, playback.played)
        if subject != self._subject or not self._can_follow():
            self._subject = subject
            self._start_again()
            self.busy = data is not None
            return  # the frame of an edit has enough to do
        if data is None or self._is_refused:
            self.busy = False
            return
        self.busy = not work_on(self._work(data), deadline_in(BUDGET))
        self.shown = None
        if self._run and self._run.run.seconds_behind < _MOST_BEHIND:
            self.shown = self._run

    def _can_follow(self) -> bool:
        """Aim the run at the playhead, and return whether it can still get there."""
        if not self._run:
            return True
        playback = self._transport.playback
        return self._run.run.follow(playback.lane_on_show(self._selection.lane or 0), playback.playhead.time)

    def _follow(self, change: Change) -> None:
        if change in (Change.OPENED, Change.REFRESHED):  # the script or the level may be another
            self._subject = None

    def _start_again(self) -> None:
        self.shown = None
        self._run = None
        self._previewing = None
        self._is_refused = False

    def _other_data(self) -> Data | None:
        """Return the selected lane's scene after a flip, or None if a flip would not change it."""
        source = self._scene.source
        index = self._selection.lane or 0
        if self._switch.other is None:
            return None
        if self._data_of != (source, index):
            self._data_of = (source, index)
            lane = (source.data.get("lane") or [{}])[index]
            self._data = presets.in_lane(presets.with_preset(source.data, self._switch.other), lane)
            if self._data == presets.in_lane(source.data, lane):
                self._data = None
        return self._data

    def _work(self, data: Data) -> Iterator[None]:
        """Bring the run up to the playhead. It may be dropped at any `yield`, and called again."""
        if not self._run:
            self._begin(data)
            yield
        if not self._run:
            return
        self._give_new_pushes(self._run.run.readings.lane)
        yield from self._run.run.catch_up()
        if self._transport.previewer.on_show:
            self._previewing = self._previewing or self._preview()
            for _ in self._previewing:
                yield

    def _begin(self, data: Data) -> None:
        playback = self._transport.playback
        source = replace(self._scene.source, data=data)
        try:
            check_actors([*scenes_of(self._scene.source), source.scene], self._scene.script)
        except BadInput:
            self._is_refused = True  # a flip will say why
            return
        spec = playback.runs[self._selection.lane or 0]
        played = spec.played
        if not playback.awaits_take:  # a flip would end the detour
            played = tuple(cue for cue in played if cue is not playback.detour)
        self._spec = replace(spec, scene=source.scene, played=played)
        lane = sample_run(self._spec, look_rate=_LOOK_RATE)
        run = RunInStep(Readings.shared(lane, self._selection.focus))
        self._run = OtherTuning(self._switch.other or "", run)
        self._can_follow()
        self._pushes_given = {player: len(take) for player, take in playback.takes.items()}

    def _give_new_pushes(self, lane: Lane) -> None:
        for player, take in self._transport.playback.takes.items():
            for push in take[self._pushes_given.get(player, 0) :]:
                stick = (push.stick.real, push.stick.imag)
                cue = Cue(at=push.time, steer=player, stick=stick, jump=push.jump, action=push.action)
                add_cue([lane], cue, Author.HAND)
            self._pushes_given[player] = len(take)

    def _preview(self) -> Iterator[None]:
        assert self._spec and self._run
        preview = yield from work_out(self._spec, self._selection.focus)
        self._run = self._run._replace(preview=preview)
