"""The choices for a recording, beside a preview and the command line that makes the same file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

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
from sandbox.view.header import READOUTS
from sandbox.view.style import Style

_FORMATS = {".gif": "GIF", ".mp4": "MP4", ".png": "PNG of the last moment"}
_SIZES = (640, 360), (640, 640), (960, 540), (1280, 720), (1920, 1080)
_PARTS = {"rate": "Frame rate", "plan": "The plan", "trails": "Trails and footprints", **READOUTS}
_LARGEST_PREVIEW = 1920


class RecordDialog(Popup):
    def __init__(self, session: Session) -> None:
        self._session, self._choices, playback = session, session.recorder.choices, session.transport.playback
        self._was_playing, playback.playhead.playing = playback.playhead.playing, False
        session.recorder.choose_what_was_played()
        source = session.scene.document.source
        named = source.text and (session.scene.document.has_own_file or source.path.stem != "starter")
        self._file = Source(parse_toml(source.text.content), source.path) if source.text and named else None
        self._lanes: list[Lane] = []
        self._setup: tuple[object, ShotSetup] | None = None
        self._shown: tuple[object, Surface, str] = None, Surface((1, 1)), ""

    def close(self) -> None:
        super().close()
        self._session.transport.playback.playhead.playing = self._was_playing

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in ENTER:
            self._record()
        super().handle(event)

    def draw(self, ui: Ui) -> None:
        style, px = ui.style, ui.style.px
        room = self.dialog(ui, "Record", 960, 620)
        pane = room.move_to(size=(px(600), px(360)))
        preview, command = self._preview_and_command(pane.size)
        ui.surface.blit(preview, preview.get_rect(center=pane.center))
        self._draw_scrubber(ui, pane.move_to(y=pane.bottom + px(4), height=px(20)))
        self._draw_choices(Rows(ui, room.move_to(width=px(300), right=room.right), room.y))
        for n, line in enumerate(style.wrap(command, pane.width, 12)[:6]):
            style.text(ui.surface, line, (pane.x, pane.bottom + px(40 + 16 * n)), style.theme.faint, 12)
        strip = Strip(style, room.move_to(height=px(30), bottom=room.bottom), 30, 0)
        ui.button("Cancel", strip.right(76, 8), self.close)
        ui.button("record now", strip.right(84), self._record, "Record", on=True)
        copy = partial(self._copy, command)
        ui.button("Copy the command", strip.left(140), None if command[0] == "#" else copy)
        if notice := self._session.notices.latest:  # the dialog covers the message line
            colour = style.theme.bad if notice.bad else style.theme.faint
            ui.write(notice.text, strip.rest.inflate(-px(16), 0), colour)

    def _draw_scrubber(self, ui: Ui, rect: Rect) -> None:
        """Draw a bar that moves the preview through the span to record."""
        choices, playback = self._choices, self._session.transport.playback
        theme, px = ui.style.theme, ui.style.px
        track = rect.inflate(-px(14), px(4) - rect.height)

        def scrub(pointer: Point) -> None:
            share = clamp((pointer[0] - track.x) / track.width, 0, 1)
            playback.seek(lerp(choices.start, choices.end, share))

        ui.add_draggable("record scrub", rect, scrub, "Drag to see any moment of the recording")
        length = choices.end - choices.start
        shown = clamp((playback.playhead.time - choices.start) / length, 0, 1) if length > 0 else 1.0
        shapes.box(ui.surface, theme.control, track, px(2))
        shapes.oval(ui.surface, theme.accent, (track.x + shown * track.width, track.centery), px(7))

    def _copy(self, command: str) -> None:
        self._session.notices.tell(copy_text(command, Path("command.txt"), "the command"))

    def _draw_choices(self, rows: Rows) -> None:
        assert self._setup, "the preview is drawn first"
        choices, setup = self._choices, self._setup[1]
        view = setup.view
        rows.choice(
            "format", "Format", radio_items(_FORMATS, choices.suffix, partial(setattr, choices, "suffix"))
        )
        sizes = radio_items(
            {each: _size_text(each) for each in _SIZES}, choices.size, partial(setattr, choices, "size")
        )
        rows.choice("size", "Usual sizes", sizes, otherwise="other")
        _typed(
            rows, "Size", _size_text(choices.size), lambda text: setattr(choices, "size", parse_size(text))
        )
        for name, label in (("start", "From, s"), ("end", "To, s")):
            _typed(rows, label, f"{getattr(choices, name):g}", partial(self._set_time, name))
        playback = self._session.transport.playback
        tip = "Slow motion, here and in the window"
        rows.choice("record speed", "Speed", speed_items(playback), tip, f"{playback.playhead.speed:g}×")
        plots = [
            Item(each.title, self._setter("plots", toggled(view.plots, kind)[:4]), kind in view.plots)
            for kind, each in PLOTS.items()
        ]
        rows.choice("plots", "Plots", plots, otherwise="none")
        if self._session.presets.other is not None:
            tip = "The tuning that is on and the other one, side by side"
            rows.switch("both tunings", "Both tunings", choices.both_tunings, self._set_both_tunings, tip)
        tip = "Through a camera that follows him, the figures are larger"
        rows.switch("follow", "Follow", view.follow, partial(setattr, choices, "follow"), tip)
        tip = "Beside each lane, show the lines that its model runs"
        rows.switch("code", "Code", "code" in view.show, partial(setattr, choices, "code"), tip)
        viewport, tip = self._session.viewport, "The light theme, here and in the window (T)"
        rows.switch("light", "Light", viewport.theme == "light", lambda _: viewport.toggle_theme(), tip)
        parts = [
            Item(name, self._setter("hide", tuple(sorted({*choices.hide} ^ {part}))), part in choices.hide)
            for part, name in _PARTS.items()
        ]
        rows.choice("hide", "Hide", parts, otherwise="nothing")
        _typed(rows, "Caption", choices.caption, partial(setattr, choices, "caption"))
        labels = choices.labels or tuple(spec.short_label for spec in setup.specs)
        for n, label in enumerate(labels):
            _typed(rows, f"Lane {n + 1}", label, partial(self._set_label, labels, n))

    def _setter(self, name: str, value: object) -> partial[None]:
        return partial(setattr, self._choices, name, value)

    def _set_both_tunings(self, both: bool) -> None:
        self._choices.both_tunings = both
        self._choices.labels = ()

    def _set_time(self, name: str, text: str) -> None:
        if not 0 <= (time := parse_number(text, "s")) <= MAX_SECONDS:
            raise BadInput(f"A time must be from 0 to {MAX_SECONDS:,} s.")
        setattr(self._choices, name, time)
        self._session.transport.playback.seek(time)

    def _set_label(self, labels: tuple[str, ...], lane: int, text: str) -> None:
        self._choices.labels = (*labels[:lane], text, *labels[lane + 1 :])

    def _preview_and_command(self, room: tuple[int, int]) -> tuple[Surface, str]:
        """Return a preview of the recording at the playhead, and the command that makes the same file."""
        session, playback = self._session, self._session.transport.playback
        look = session.viewport.options, session.viewport.theme, playback.playhead.speed
        shows = replace(self._choices), room, playback.lanes, playback.lanes[0].time, look
        if shows != self._shown[0]:
            order = session.recorder.order()
            setup, shrink = self._set_up(order), min(_LARGEST_PREVIEW / max(order.options.size), 1)
            surface = Surface([round(side * shrink) for side in order.options.size])
            style, area = order.options.style, surface.get_rect()
            time = clamp(playback.playhead.time, order.start, max(order.start, order.end))
            picture = setup.picture_of(self._lanes_at(setup, time))
            rig, caption = Rig(setup.subject(picture)), order.options.caption or order.caption
            picture.draw(surface, Style(style.theme, style.scale * shrink), area, rig, time, caption)
            preview = pygame.transform.smoothscale(surface, area.fit(Rect((0, 0), room)).size)
            self._shown = shows, preview, command_line(order, self._file, session.scene.step)
        return self._shown[1:]

    def _set_up(self, order: Order) -> ShotSetup:
        """Choose the framing and plots as the recording will. The scene is run again only if its motion changed."""
        motion = order.start, order.end, order.path.suffix, order.options.speed, order.source.data
        kept = self._setup[1].dry_run if self._setup and self._setup[0] == motion else None
        setup = ShotSetup(kept.shot if kept else order.shot, order.options, simple=True, dry_run=kept)
        self._setup = motion, setup
        return setup

    def _lanes_at(self, setup: ShotSetup, time: float) -> list[Lane]:
        runs = [(spec.scene, spec.rate, spec.watched) for spec in setup.specs]
        same = runs == [(lane.spec.scene, lane.spec.rate, lane.spec.watched) for lane in self._lanes]
        if not same or self._lanes[0].time > time:
            self._lanes = list(side_by_side(setup.specs))
        for lane in self._lanes:
            lane.advance_to(time)
        return self._lanes

    def _record(self) -> None:
        self._session.recorder.start()
        self.close()


def _size_text(size: tuple[int, int]) -> str:
    return f"{size[0]} × {size[1]}"


def _typed(rows: Rows, label: str, text: str, take: Callable[[str], object]) -> None:
    rows.typed(f"record {label}", rows.labelled(label).rest, text, take)
