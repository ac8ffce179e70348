"""The "Make it exact" button: it fits a follower or a player while the window runs, and opens a new lane."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace

from sandbox.app.state.lanes import Lanes
from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import Change, OpenScene
from sandbox.app.state.transport import Transport, after_its_turn
from sandbox.lanes.specs import LaneSpec
from sandbox.scene.fields import flatten


class Fitter:
    def __init__(self, scene: OpenScene, transport: Transport, lanes: Lanes, notices: Notices) -> None:
        self._scene, self._transport, self._lanes, self._notices = scene, transport, lanes, notices
        self._thread = ThreadPoolExecutor(1)  # on the shared one, a search would hold up saving and reloading
        self._actor = self._doing = ""
        self.sampling: Iterator[None] | None = None
        """The time-sliced job of the fit that is under way, if there is one."""
        scene.listeners.append(self._follow)

    def start(self, actor: str, lane: int) -> None:
        """Begin fitting a follower or a player, at its lane's present frame rate and with the played cues."""
        playback = self._transport.playback
        self._actor, self._doing = actor, f"watching it at {playback.rate_of(lane).label}"
        self.sampling = self._fit(replace(playback.runs[lane], rate=playback.rate_of(lane)), actor)

    def tick(self) -> None:
        if job := self.sampling:
            self._notices.tell(f"Fitting {self._actor}: {self._doing}…")
            self.sampling = None  # an error in the user's code ends the fit
            self.sampling = after_its_turn(job)

    def _fit(self, spec: LaneSpec, actor: str) -> Iterator[None]:
        from sandbox.lanes.fit.from_model import study  # the first picture must not wait for these
        from sandbox.lanes.fit.scenes import fitted_lane

        found = yield from study(spec, actor)
        search = self._thread.submit(found.search, lambda doing: setattr(self, "_doing", doing))
        while not wait([search], 0.002).done:
            yield
        self._doing = "measuring the answer"
        verdict = yield from found.judge(search.result())
        if (spec.number, spec.scene) not in ((each.number, each.scene) for each in self._scene.specs):
            self._notices.tell("The scene changed during the fit. Press Make it exact again.")
            return
        settings = flatten(self._scene.data.get("lane", [{}])[spec.number - 1].get("set", {}))
        self._lanes.add_table(fitted_lane(spec, actor, verdict, settings))
        has = "has" if verdict.good else "has the fixed step."
        self._notices.tell(f"Lane {len(self._scene.specs)} {has} {verdict.text}")

    def _follow(self, change: Change) -> None:
        if change is Change.OPENED:
            self.sampling = None
