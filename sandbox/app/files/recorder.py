"""Records what was just played in the window, as a GIF, an MP4 or a PNG."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sandbox.app.state.lesson import Lesson
from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import OpenScene
from sandbox.app.state.preset_switch import PresetSwitch
from sandbox.app.state.transport import Transport
from sandbox.app.state.viewport import Viewport
from sandbox.files.errors import BadInput
from sandbox.files.writing import free_name
from sandbox.lanes.length import length_in_slices
from sandbox.lanes.slices import finish
from sandbox.motion.geometry import clamp
from sandbox.scene.load import Source
from sandbox.view.options import ViewOptions

if TYPE_CHECKING:
    from sandbox.record.background import Order, Recording

FOLDER = Path("recordings")
LONGEST = 60.0
"""A span that the user has not chosen lasts at most this many seconds of the recording."""
SHORTEST = 1.0
"""A shorter recording is refused, since the key was probably pressed before anything had played."""
_REST_SHOWN = 0.5
"""A span ends this many seconds after everything has stopped."""


@dataclass
class Choices:
    """The record dialog's choices, which are kept from one recording to the next."""

    suffix: str = ".gif"
    size: tuple[int, int] = 960, 540
    caption: str = ""
    labels: tuple[str, ...] = ()
    plots: tuple[str, ...] | None = None
    """The plots to record. Like `follow`, this is None until the user chooses, and the recording then decides."""
    follow: bool | None = None
    hide: tuple[str, ...] = ()
    code: bool = False
    both_tunings: bool = False
    """Whether to record the tuning that is on and the other one, in a lane each."""
    start: float = 0.0
    end: float = 0.0


class Recorder:
    def __init__(
        self,
        scene: OpenScene,
        transport: Transport,
        viewport: Viewport,
        lesson: Lesson,
        presets: PresetSwitch,
        notices: Notices,
    ) -> None:
        self._scene = scene
        self._transport = transport
        self._viewport = viewport
        self._lesson = lesson
        self._notices = notices
        self._presets = presets
        self.running: Recording | None = None
        self.choices = Choices()

    def choose_what_was_played(self) -> None:
        """Choose the span and the plots to record.

        The span is the looped range, or else up to a minute that ends at the playhead or where motion stops.
        """
        choices = self.choices
        start, end = self._span_played()
        choices.start = round(start, 2)
        choices.end = round(end, 2)

        shown = self._viewport.picture.options
        choices.plots = None
        if shown.plots != self._viewport.defaults.plots:
            choices.plots = shown.plots
        choices.follow = None
        if ViewOptions.of(self._scene.source.scene).follow:
            choices.follow = shown.follow
        if len(choices.labels) != len(self.source().lanes):
            choices.labels = ()

    def _span_played(self) -> tuple[float, float]:
        playback = self._transport.playback
        if playback.playhead.loop:
            return playback.playhead.loop
        end = self._end_of_motion()
        start = self._lesson.span[0]
        if playback.detour:  # what came before it would be replayed with his new model
            start = max(start, playback.detour.at or 0.0)
        return clamp(start, end - LONGEST * playback.playhead.speed, end), end

    def _end_of_motion(self) -> float:
        playback = self._transport.playback
        future = self._transport.previewer.future
        now = playback.playhead.time
        has_stopped = future and future.preview.ends_at_rest and future.preview.length < now
        if self._lesson.steps or not has_stopped:
            return now
        lengths = [finish(length_in_slices(run, now)) for run in playback.runs]
        longest = max(*lengths, SHORTEST * playback.playhead.speed)
        return min(longest + _REST_SHOWN, now)

    def set_both_tunings(self, both: bool) -> None:
        """Record both tunings, or only the one that is on. The span grows until both have come to their end."""
        from sandbox.record.ending import ending_of

        choices = self.choices
        choices.both_tunings = both
        choices.labels = ()
        playback = self._transport.playback
        longest = LONGEST * playback.playhead.speed
        is_long = max(choices.end, playback.steered_until) > longest
        if not both or is_long or playback.playhead.loop or self._lesson.steps:
            return
        settled = max(ending_of(spec).settled for spec in self.order().shot.specs)
        choices.end = round(clamp(settled, choices.end, longest), 2)

    def record_now(self) -> None:
        self.choose_what_was_played()
        self.start()

    def source(self) -> Source:
        """Return the scene to record. For both tunings, each gets a copy of the first lane."""
        source = self._scene.source
        if not self.choices.both_tunings or self._presets.other is None:
            return replace(source)
        first = (source.data.get("lane") or [{}])[0]
        shared = {key: value for key, value in first.items() if key in ("fps", "set")}
        on = {"label": self._presets.on}
        if self._presets.on in source.scene.preset:
            on = {"preset": self._presets.on}
        lanes = [shared | on, shared | {"preset": self._presets.other}]
        return replace(source, data=source.data | {"lane": lanes})

    def order(self) -> Order:
        from sandbox.record.background import Order
        from sandbox.record.shooting import RecordingOptions

        scene = self._scene
        viewport = self._viewport
        choices = self.choices
        framing = None
        if viewport.rig.adjusted and not viewport.options.follow:
            framing = viewport.rig.framing
        options = RecordingOptions(
            size=choices.size,
            speed=scene.playback.playhead.speed / scene.source.scene.slow_motion,
            theme=viewport.theme,
            caption=choices.caption,
            view=self._view_choices(),
            framing=framing,
        )
        return Order(
            free_name(FOLDER.absolute(), scene.source.path.stem, choices.suffix),
            self.source(),
            scene.playback.runs[0].played,
            scene.launch.seed,
            scene.script,
            choices.end if choices.suffix == ".png" else choices.start,
            choices.end,
            options,
            viewport.picture.options.step,
        )

    def _view_choices(self) -> dict[str, Any]:
        """Return the view options that the user has chosen. The recording chooses the others, as `record` does."""
        shown = self._viewport.picture.options
        choices = self.choices
        scene = self._scene.source.scene
        panels = shown.show
        if choices.code and "code" not in panels:
            panels = (*panels[:2], "code")
        focus = None
        if scene.in_focus(shown.focus) != scene.in_focus(scene.focus):
            focus = shown.focus
        view: dict[str, Any] = {
            "overlay": shown.overlay,
            "show": panels,
            "text_size": shown.text_size,
            "labels": choices.labels,
            "hide": choices.hide,
            "plots": choices.plots,
            "follow": choices.follow,
            "focus": focus,
        }
        return {key: value for key, value in view.items() if value is not None}

    def start(self) -> None:
        from sandbox.record.background import Recording
        from sandbox.record.record import kind_of

        order = self.order()
        if self.running:
            raise BadInput(f"Still writing {self.running.path.name}.")
        if not order.still and order.end - order.start < SHORTEST * self._transport.playback.playhead.speed:
            raise BadInput("A recording lasts a second or more. Play for a moment first, or choose a span.")
        kind_of(order.path)
        try:
            FOLDER.mkdir(exist_ok=True)
        except OSError as error:
            raise BadInput(f"{order.path.parent}: can't make it: {error.strerror}") from None
        self.running = Recording(order)

    def poll(self) -> str:
        """If a recording has just finished, show a notice and return its text."""
        if not (self.running and self.running.done):
            return ""
        finished = self.running
        self.running = None
        message = finished.error or f"Recorded {finished.path}"
        self._notices.tell(message, bad=bool(finished.error))
        return message
