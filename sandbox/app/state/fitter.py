"""The "Make it exact" button: it fits an exact follower while the window runs, and shows it in a new lane."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from sandbox.app.state.jobs import Jobs
from sandbox.app.state.lanes import Lanes
from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import Change, OpenScene
from sandbox.app.state.transport import Transport, after_its_turn
from sandbox.lanes.fit import samples, scenes
from sandbox.lanes.fit.verdict import Verdict, judge
from sandbox.lanes.length import length_in_slices
from sandbox.lanes.specs import LaneSpec
from sandbox.scene.fields import flatten


class Fitter:
    def __init__(
        self, scene: OpenScene, transport: Transport, lanes: Lanes, notices: Notices, jobs: Jobs
    ) -> None:
        self._scene, self._transport, self._lanes, self._notices, self._jobs = (
            scene,
            transport,
            lanes,
            notices,
            jobs,
        )
        self.sampling: Iterator[None] | None = None
        scene.listeners.append(self._follow)

    def start(self, actor: str, lane: int) -> None:
        """Begin fitting a follower, at its lane's present frame rate and with the played cues."""
        playback = self._transport.playback
        self.sampling = self._sample(replace(playback.runs[lane], rate=playback.rate_of(lane)), actor)
        self._notices.tell(f"Fitting {actor} as it moves at {playback.rate_of(lane).label}…")

    def tick(self) -> None:
        self.sampling = after_its_turn(self.sampling)

    def _sample(self, spec: LaneSpec, actor: str) -> Iterator[None]:
        seconds = yield from length_in_slices(spec, samples.LONGEST_RUN)
        rows = yield from samples.of_run(spec, actor, seconds)
        work = partial(judge, rows, None, spec.scene.followers[actor].threshold)
        self._jobs.run("Fitting", work, partial(self._show, spec, actor))

    def _show(self, spec: LaneSpec, actor: str, verdict: Verdict) -> None:
        if (spec.number, spec.scene) not in ((each.number, each.scene) for each in self._scene.specs):
            return self._notices.tell("The scene changed during the fit. Press Make it exact again.")
        settings = flatten(self._scene.data.get("lane", [{}])[spec.number - 1].get("set", {}))
        self._lanes.add_table(
            scenes.fitted_lane(spec.scene.key_of(actor), verdict.fits[0], spec.rate, settings)
        )
        return self._notices.tell(f"Lane {len(self._scene.specs)} has {verdict.text}")

    def _follow(self, change: Change) -> None:
        if change is Change.OPENED:
            self.sampling = None
