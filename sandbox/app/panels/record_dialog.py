"""The choices for a recording, beside a preview and the command line that makes the same file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Event, Rect, Surface

from sandbox.app.files.copying import copy_text
from sandbox.app.panels.playbar import speed_items
from sandbox.app.session import Session
from sandbox.app.widgets.popups import ENTER, Item, Popup, radio_items
from sandbox.app.widgets.rows import Rows, parse_number
from sandbox.app.widgets.ui import Strip, Ui
from sandbox.files.errors import BadInput
from sandbox.files.limits import MAX_SECONDS
from sandbox.lanes.lane import Lane, side_by_side
from sandbox.motion.geometry import Point, clamp, lerp
from sandbox.record.background import Order
from sandbox.record.command_line import command_line
from sandbox.record.shooting import ShotSetup, parse_size
from sandbox.scene.load import Source, parse_toml
from sandbox.view import shapes
from sandbox.view.camera import Rig
from sandbox.view.charts.kinds import PLOTS, toggled
from sandbox.view.readouts import READOUTS
from sandbox.view.style import Style

_FORMATS = {".gif": "GIF", ".mp4": "MP4", ".png": "PNG of the last moment"}
_SIZES = (640, 360), (640, 640), (960, 540), (1280, 720), (1920, 1080)
_PARTS = {"rate": "Frame rate", "plan": "The plan", "trails": "Trails and footprints", **READOUTS}
_LARGEST_PREVIEW = 1920
"""A larger recording is previewed with its longer side at this many pixels, to keep the dialog quick."""
_MOST_PLOTS = 4
"""A recording shows at most this many plots, which is as many as a scene may ask for."""
_MOST_COMMAND_LINES = 6
"""This many lines of the command fit above the buttons. The copied command is whole."""


class _KeptSetup(NamedTuple):
    motion: object
    """The choices that decided the motion. While they stay, the dry run can be used again."""
    setup: ShotSetup


class _KeptPreview(NamedTuple):
    shows: object
    """Everything that the picture and the command were made from."""
    picture: Surface
    command: str


class RecordDialog(Popup):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._choices = session.recorder.choices
        playhead = session.transport.playback.playhead
        self._was_playing = playhead.playing
        playhead.playing = False
        session.recorder.choose_what_was_played()
        self._file = _as_on_disk(session)
        self._lanes: list[Lane] = []
        self._setup: _KeptSetup | None = None
        self._shown = _KeptPreview(None, Surface((1, 1)), "")

    def close(self) -> None:
        super().close()
        self._session.transport.playback.playhead.playing = self._was_playing

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in ENTER:
            self._record()
        super().handle(event)

    def draw(self, ui: Ui) -> None:
        style = ui.style
        px = style.px
        room = self.dialog(ui, "Record", 960, 620)
        pane = room.move_to(size=(px(600), px(360)))
        preview, command = self._preview_and_command(pane.size)
        ui.surface.blit(preview, preview.get_rect(center=pane.center))
        self._draw_scrubber(ui, pane.move_to(y=pane.bottom + px(4), height=px(20)))
        column = room.move_to(width=px(300), right=room.right)
        self._draw_choices(Rows(ui, column, room.y))
        lines = style.wrap(command, pane.width, 12)
        for n, line in enumerate(lines[:_MOST_COMMAND_LINES]):
            style.text(ui.surface, line, (pane.x, pane.bottom + px(40 + 16 * n)), style.theme.faint, 12)
        self._draw_buttons(ui, room.move_to(height=px(30), bottom=room.bottom), command)

    def _draw_buttons(self, ui: Ui, rect: Rect, command: str) -> None:
        style = ui.style
        strip = Strip(style, rect, 30, 0)
        ui.button("Cancel", strip.right(76, 8), self.close)
        ui.button("record now", strip.right(84), self._record, "Record", on=True)
        copy = None
        if not command.startswith("#"):  # a comment says why there is no command
            copy = partial(self._copy, command)
        ui.button("Copy the command", strip.left(140), copy)
        notice = self._session.notices.latest
        if notice:  # the dialog covers the message line
            colour = style.theme.bad if notice.bad else style.theme.faint
            ui.write(notice.text, strip.rest.inflate(-style.px(16), 0), colour)

    def _draw_scrubber(self, ui: Ui, rect: Rect) -> None:
        """Draw a bar that moves the preview through the span to record."""
        choices = self._choices
        playback = self._session.transport.playback
        theme = ui.style.theme
        px = ui.style.px
        track = rect.inflate(-px(14), px(4) - rect.height)

        def scrub(pointer: Point) -> None:
            share = clamp((pointer[0] - track.x) / track.width, 0, 1)
            playback.seek(lerp(choices.start, choices.end, share))

        ui.add_draggable("record scrub", rect, scrub, "Drag to see any moment of the recording")
        length = choices.end - choices.start
        progress = 1.0
        if length > 0:
            progress = clamp((playback.playhead.time - choices.start) / length, 0, 1)
        shapes.box(ui.surface, theme.control, track, px(2))
        shapes.oval(ui.surface, theme.accent, (track.x + progress * track.width, track.centery), px(7))

    def _copy(self, command: str) -> None:
        self._session.notices.tell(copy_text(command, Path("command.txt"), "the command"))

    def _draw_choices(self, rows: Rows) -> None:
        assert self._setup, "the preview is drawn first"
        self._draw_format_rows(rows)
        self._draw_time_rows(rows)
        self._draw_picture_rows(rows, self._setup.setup)
        self._draw_text_rows(rows, self._setup.setup)

    def _draw_format_rows(self, rows: Rows) -> None:
        choices = self._choices
        formats = radio_items(_FORMATS, choices.suffix, partial(setattr, choices, "suffix"))
        rows.choice("format", "Format", formats)
        labels = {size: _size_text(size) for size in _SIZES}
        sizes = radio_items(labels, choices.size, partial(setattr, choices, "size"))
        rows.choice("size", "Usual sizes", sizes, otherwise="other")
        _typed(rows, "Size", _size_text(choices.size), self._set_size)

    def _draw_time_rows(self, rows: Rows) -> None:
        _typed(rows, "From, s", f"{self._choices.start:g}", partial(self._set_time, "start"))
        _typed(rows, "To, s", f"{self._choices.end:g}", partial(self._set_time, "end"))
        playback = self._session.transport.playback
        tip = "Slow motion, here and in the window"
        rows.choice("record speed", "Speed", speed_items(playback), tip, f"{playback.playhead.speed:g}×")

    def _draw_picture_rows(self, rows: Rows, setup: ShotSetup) -> None:
        choices = self._choices
        viewport = self._session.viewport
        view = setup.view

        plots = []
        for kind, plot in PLOTS.items():
            kinds = toggled(view.plots, kind)[:_MOST_PLOTS]
            plots.append(Item(plot.title, self._setter("plots", kinds), on=kind in view.plots))
        rows.choice("plots", "Plots", plots, otherwise="none")

        if self._session.presets.other is not None:
            tip = "The tuning that is on and the other one, side by side"
            rows.switch(
                "both tunings",
                "Both tunings",
                choices.both_tunings,
                self._session.recorder.set_both_tunings,
                tip,
            )
        tip = "Through a camera that follows him, the figures are larger"
        rows.switch("follow", "Follow", view.follow, partial(setattr, choices, "follow"), tip)
        tip = "Beside each lane, show the lines that its model runs"
        rows.switch("code", "Code", "code" in view.show, partial(setattr, choices, "code"), tip)
        tip = "The light theme, here and in the window (T)"
        rows.switch("light", "Light", viewport.theme == "light", lambda _: viewport.toggle_theme(), tip)

        parts = []
        for part, name in _PARTS.items():
            hidden = set(choices.hide) ^ {part}
            toggle = self._setter("hide", tuple(sorted(hidden)))
            parts.append(Item(name, toggle, on=part in choices.hide))
        rows.choice("hide", "Hide", parts, otherwise="nothing")

    def _draw_text_rows(self, rows: Rows, setup: ShotSetup) -> None:
        choices = self._choices
        _typed(rows, "Caption", choices.caption, partial(setattr, choices, "caption"))
        labels = choices.labels or tuple(spec.short_label for spec in setup.specs)
        for n, label in enumerate(labels):
            _typed(rows, f"Lane {n + 1}", label, partial(self._set_label, labels, n))

    def _setter(self, name: str, value: object) -> partial[None]:
        return partial(setattr, self._choices, name, value)

    def _set_size(self, text: str) -> None:
        self._choices.size = parse_size(text)

    def _set_time(self, name: str, text: str) -> None:
        time = parse_number(text, "s")
        if not 0 <= time <= MAX_SECONDS:
            raise BadInput(f"A time must be from 0 to {MAX_SECONDS:,} s.")
        setattr(self._choices, name, time)
        self._session.transport.playback.seek(time)

    def _set_label(self, labels: tuple[str, ...], lane: int, text: str) -> None:
        self._choices.labels = (*labels[:lane], text, *labels[lane + 1 :])

    def _preview_and_command(self, room: tuple[int, int]) -> tuple[Surface, str]:
        """Return a preview of the recording at the playhead, and the command that makes the same file."""
        session = self._session
        playback = session.transport.playback
        look = session.viewport.options, session.viewport.theme, playback.playhead.speed
        shows = replace(self._choices), room, playback.lanes, playback.lanes[0].time, look
        if shows != self._shown.shows:
            order = session.recorder.order()
            frame = self._frame_at(order, playback.playhead.time)
            fitted = frame.get_rect().fit(Rect((0, 0), room))
            preview = pygame.transform.smoothscale(frame, fitted.size)
            command = command_line(order, self._file, session.scene.step)
            self._shown = _KeptPreview(shows, preview, command)
        return self._shown.picture, self._shown.command

    def _frame_at(self, order: Order, time: float) -> Surface:
        """Draw the recording's picture at `time`, or at the nearer end of its span."""
        options = order.options
        setup = self._set_up(order)
        shrink = min(_LARGEST_PREVIEW / max(options.size), 1)
        surface = Surface([round(side * shrink) for side in options.size])
        style = Style(options.style.theme, options.style.scale * shrink)
        time = clamp(time, order.start, max(order.start, order.end))
        picture = setup.picture_of(self._lanes_at(setup, time))
        rig = Rig(setup.subject(picture))
        caption = options.caption or order.caption
        picture.draw(surface, style, surface.get_rect(), rig, time, caption)
        return surface

    def _set_up(self, order: Order) -> ShotSetup:
        """Choose the framing and plots as the recording will. The scene is run again only if its motion changed."""
        motion = order.start, order.end, order.path.suffix, order.options.speed, order.source.data
        dry_run = None
        if self._setup and self._setup.motion == motion:
            dry_run = self._setup.setup.dry_run
        shot = dry_run.shot if dry_run else order.shot
        setup = ShotSetup(shot, order.options, simple=True, dry_run=dry_run)
        self._setup = _KeptSetup(motion, setup)
        return setup

    def _lanes_at(self, setup: ShotSetup, time: float) -> list[Lane]:
        wanted = [(spec.scene, spec.rate, spec.watched) for spec in setup.specs]
        running = [(lane.spec.scene, lane.spec.rate, lane.spec.watched) for lane in self._lanes]
        if wanted != running or self._lanes[0].time > time:  # a lane can't run backwards
            self._lanes = list(side_by_side(setup.specs))
        for lane in self._lanes:
            lane.advance_to(time)
        return self._lanes

    def _record(self) -> None:
        self._session.recorder.start()
        self.close()


def _as_on_disk(session: Session) -> Source | None:
    """Return the scene as its file has it, or None if it has no file that a command could name."""
    document = session.scene.document
    source = document.source
    if not source.text:
        return None
    if not document.has_own_file and source.path.stem == "starter":  # a new scene, not yet saved
        return None
    return Source(parse_toml(source.text.content), source.path)


def _size_text(size: tuple[int, int]) -> str:
    return f"{size[0]} × {size[1]}"


def _typed(rows: Rows, label: str, text: str, take: Callable[[str], object]) -> None:
    rows.typed(f"record {label}", rows.labelled(label).rest, text, take)
