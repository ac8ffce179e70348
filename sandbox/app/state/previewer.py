"""Simulates ahead of the playhead, for the tuning preview, the previous run and the timeline's marks."""

import math
from collections.abc import Iterator
from dataclasses import replace

from sandbox.lanes.playback import Playback
from sandbox.lanes.preview import Preview, TimelineMark, TimelineMarks, work_out
from sandbox.lanes.slices import work_on
from sandbox.lanes.specs import LaneSpec
from sandbox.view.stage.future import Future

LINGER = 2.5
"""How many seconds the preview stays visible after an edit."""
_REST_STEP = 5.0


class Previewer:
    def __init__(self) -> None:
        self.future: Future | None = None
        self.marks: list[TimelineMark] = []
        self.end = 10.0
        """The timeline's end. It grows past the playhead by whole laps, or by a few seconds once all is at rest."""
        self.on_show = 0.0
        """How many more seconds the preview stays visible."""
        self._shown: Future | None = None
        self._latest: LaneSpec | None = None
        self._retuned_in_place = False
        self._outdated: Future | None = None
        """A preview that was hidden when an edit came. It must not appear while the new one is worked out."""
        self._previous_run: Preview | LaneSpec | None = None
        """The run before the last edit. It is a spec until it has been worked out."""
        self._wanted: tuple[LaneSpec, str | None] | None = None
        self._subject: tuple[int | None, str | None] = None, None
        self._run: tuple[object, object] | None = None
        self._job: Iterator[None] | None = None
        self._timeline_marks: TimelineMarks | None = None
        self._marking: Iterator[None] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._wanted or self._job or self._marking)

    @property
    def shown(self) -> Future | None:
        return self._shown if self.on_show else None

    def _choose_what_to_show(self, latest: LaneSpec) -> None:
        """The runs are hidden while they are older than an edit. A tuning that took effect in place shows at once."""
        future = self.future
        is_ready = future is not self._outdated
        if not future or not (is_ready or self._retuned_in_place):
            self._shown = None
        elif not self._retuned_in_place:
            self._shown = future
        else:
            previous = self._previous_run
            if isinstance(previous, LaneSpec):
                previous = replace(future.preview, spec=previous)
            if is_ready:
                previous = future.previous_run
            self._shown = Future(
                future.preview, previous, future.lane, replace(future.preview, spec=latest), is_ready
            )

    def look_at(self, playback: Playback, lane: int | None, focus: str | None) -> None:
        """Start a new preview if the run, the lane or the focus has changed.

        A new lane or focus drops the previous run.
        """
        if (lane, focus) != self._subject:
            self.forget_previous_run()
        elif self._has_seen(playback):
            return
        self._subject = (lane, focus)
        self._run = (playback.specs, playback.revision)
        self._latest = playback.runs[lane or 0]
        self._wanted = self._latest, focus
        self._retuned_in_place = playback.replayer.retuned
        self._choose_what_to_show(self._latest)

    def keep_as_previous_run(self, playback: Playback) -> None:
        """Keep this run as the previous run, as an edit begins. Its preview may lack a take that just ended."""
        ready = self.future if self._has_seen(playback) and not (self._wanted or self._job) else None
        self._previous_run = ready.preview if ready else playback.runs[self._subject[0] or 0]
        self._job = None
        self._outdated = self.future
        if self.shown and self.shown.is_ready:
            self._outdated = None

    def forget_previous_run(self) -> None:
        self._previous_run = None
        self.on_show = 0.0

    def work(self, clock: float, deadline: float, with_marks: bool = True) -> None:
        """Work until `deadline`.

        A preview in progress is finished first, so that a steady drag still shows results. The timeline's marks
        take a run of their own, so they can be left until later.
        """
        if not self._job and self._wanted:
            self._job = self._work_out(*self._wanted)
            self._wanted = None
        job = self._job
        if job and work_on(job, deadline):
            self._job = None
        if self.future:
            length = self.future.preview.length
            step = min(length, _REST_STEP) if self.future.preview.ends_at_rest else length
            self.end = max(self.end, length + step * math.ceil((clock - length) / step - 1e-9))
        if job or not with_marks:
            return
        if self._timeline_marks and not self._marking and self._timeline_marks.reached < self.end:
            self._marking = self._timeline_marks.extend(self.end)
        if self._timeline_marks and self._marking and work_on(self._marking, deadline):
            self.marks = self._timeline_marks.marks
            self._marking = None

    def _has_seen(self, playback: Playback) -> bool:
        return self._run is not None and self._run[0] is playback.specs and self._run[1] == playback.revision

    def _work_out(self, spec: LaneSpec, focus: str | None) -> Iterator[None]:
        preview = yield from work_out(spec, focus)
        while isinstance(self._previous_run, LaneSpec):
            before = self._previous_run
            previous_run = yield from work_out(before, focus)
            if self._previous_run is before:  # another may have been kept in the meantime
                self._previous_run = previous_run
        self.future = Future(preview, self._previous_run, spec.number - 1)
        self.end = preview.length
        self._choose_what_to_show(self._latest or spec)
        self._timeline_marks = TimelineMarks(spec, focus)
        self._marking = None
