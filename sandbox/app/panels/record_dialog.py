"""The choices for a recording, beside a preview and the command line that makes the same file."""

from dataclasses import replace
from functools import partial
from typing import Any

import pygame
from pygame import Event, Rect, Surface

from sandbox.app.session import Session
from sandbox.app.widgets.popups import ENTER, Item, Popup
from sandbox.app.widgets.rows import Rows, parse_number
from sandbox.app.widgets.ui import Strip, Ui
from sandbox.export.background import Order
from sandbox.export.command_line import command_line
from sandbox.export.shooting import ShotSetup, parse_size
from sandbox.files.errors import BadInput
from sandbox.files.limits import MAX_SECONDS
from sandbox.lanes.lane import Lane
from sandbox.motion.geometry import clamp
from sandbox.scene.load import Source, parse_toml
from sandbox.view.camera import Rig
from sandbox.view.charts.plots import PLOTS, toggled
from sandbox.view.header import READOUTS
from sandbox.view.style import Style

_FORMATS = {".gif": "GIF", ".mp4": "MP4", ".png": "PNG of the last moment"}
_SIZES = (640, 360), (640, 640), (960, 540), (1280, 720), (1920, 1080)
_PARTS = {"rate": "Frame rate", "plan": "The plan", "trails": "Trails and footprints", **READOUTS}
_LARGEST_PREVIEW = 1920


class RecordDialog(Popup):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._choices, playback = session, session.recorder.choices, session.transport.playback
        self._was_playing, playback.playing = playback.playing, False
        session.recorder.choose_what_was_played()
        source = session.scene.document.source
        named = source.text and (session.scene.document.has_own_file or source.path.stem != "starter")
        self._file = Source(parse_toml(source.text.content), source.path) if source.text and named else None
        self._lanes: list[Lane] = []
        self._setup: tuple[object, ShotSetup] | None = None
        self._shown: tuple[object, Surface, str] = None, Surface((1, 1)), ""

    def close(self) -> None:
        super().close()
        self._session.transport.playback.playing = self._was_playing

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in ENTER:
            self._record()
        super().handle(event)

    def draw(self, ui: Ui) -> None:
        style, px = ui.style, ui.style.px
        self.cover(ui, None, dim=True)
        plate = Rect(0, 0, px(960), px(595)).move_to(center=ui.surface.get_rect().center)
        ui.plate(plate)
        inner = plate.inflate(-px(40), -px(32))
        style.text(ui.surface, "Record", (inner.x, inner.y + px(10)), size=17, face="bold")
        preview, command = self._preview_and_command(Rect(inner.x, inner.y + px(32), px(600), px(360)).size)
        ui.surface.blit(preview, preview.get_rect(center=(inner.x + px(300), inner.y + px(212))))
        self._draw_choices(Rows(ui, inner.move_to(width=px(300), right=inner.right), inner.y + px(28)))
        for n, line in enumerate(style.wrap(command, px(600), 12)[:6]):
            style.text(ui.surface, line, (inner.x, inner.y + px(412 + 16 * n)), style.theme.faint, 12)
        strip = Strip(style, inner.move_to(height=px(30), bottom=inner.bottom), 30, 0)
        ui.button("Cancel", strip.right(76, 8), self.close)
        ui.button("record now", strip.right(84), self._record, "Record", on=True)
        ui.button(
            "Copy the command", strip.left(140), None if command[0] == "#" else partial(self._copy, command)
        )
        if (notice := self._session.notices.latest) and (notice.bad or notice.text.startswith("Copied")):
            colour = style.theme.bad if notice.bad else style.theme.faint
            style.text(
                ui.surface,
                notice.text,
                strip.rest.move(px(8), 0).midleft,
                colour,
                room=strip.rest.width - px(16),
            )

    def _draw_choices(self, rows: Rows) -> None:
        assert self._setup, "the preview is drawn first"
        choices, setup = self._choices, self._setup[1]
        view = setup.view
        formats = [
            Item(name, self._setter("suffix", each), each == choices.suffix)
            for each, name in _FORMATS.items()
        ]
        rows.choice("format", "Format", _FORMATS[choices.suffix], formats, "")
        sizes = [
            Item("{} × {}".format(*each), self._setter("size", each), each == choices.size) for each in _SIZES
        ]
        size = "{} × {}".format(*choices.size)
        rows.choice("size", "Usual sizes", size if choices.size in _SIZES else "other", sizes, "")
        self._typed(rows, "Size", size, lambda text: setattr(choices, "size", parse_size(text)))
        for name, label in (("start", "From, s"), ("end", "To, s")):
            self._typed(rows, label, f"{getattr(choices, name):g}", partial(self._set_time, name))
        plots = [
            Item(each.title, self._setter("plots", toggled(view.plots, kind)[:4]), kind in view.plots)
            for kind, each in PLOTS.items()
        ]
        rows.choice("plots", "Plots", ", ".join(view.plots) or "none", plots, "")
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
        rows.choice("hide", "Hide", ", ".join(choices.hide) or "nothing", parts, "")
        self._typed(rows, "Caption", choices.caption, partial(setattr, choices, "caption"))
        labels = choices.labels or tuple(spec.short_label for spec in self._session.scene.specs)
        for n, label in enumerate(labels):
            self._typed(rows, f"Lane {n + 1}", label, partial(self._set_label, labels, n))

    @staticmethod
    def _typed(rows: Rows, label: str, text: str, take: Any) -> None:
        rows.label(strip := rows.next(), label)
        rows.typed(f"record {label}", strip.rest, text, take)

    def _setter(self, name: str, value: object) -> partial[None]:
        return partial(setattr, self._choices, name, value)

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
        look = session.viewport.options, session.viewport.theme
        shows = replace(self._choices), room, playback.lanes, playback.lanes[0].time, look
        if shows != self._shown[0]:
            order = session.recorder.order()
            setup, shrink = self._set_up(order), min(_LARGEST_PREVIEW / max(order.options.size), 1)
            surface = Surface([round(side * shrink) for side in order.options.size])
            style, area = order.options.style, surface.get_rect()
            time = clamp(playback.clock, order.start, max(order.start, order.end))
            picture = setup.picture_of(self._lanes_at(setup, time))
            rig, caption = Rig(setup.subject(picture)), order.options.caption or order.caption
            picture.draw(surface, Style(style.theme, style.scale * shrink), area, rig, time, caption)
            preview = pygame.transform.smoothscale(surface, area.fit(Rect((0, 0), room)).size)
            self._shown = shows, preview, command_line(order, self._file, session.scene.step)
        return self._shown[1:]

    def _set_up(self, order: Order) -> ShotSetup:
        """Choose the framing and plots as the recording will. The scene is run again only if its motion changed."""
        motion = order.start, order.end, order.path.suffix, order.source.data
        kept = self._setup[1].rehearsal if self._setup and self._setup[0] == motion else None
        setup = ShotSetup(kept.shot if kept else order.shot, order.options, simple=True, rehearsal=kept)
        self._setup = motion, setup
        return setup

    def _lanes_at(self, setup: ShotSetup, time: float) -> list[Lane]:
        runs = [(spec.scene, spec.rate, spec.watched) for spec in setup.specs]
        same = runs == [(lane.spec.scene, lane.spec.rate, lane.spec.watched) for lane in self._lanes]
        if not same or self._lanes[0].time > time:
            self._lanes = [Lane(spec) for spec in setup.specs]
        for lane in self._lanes:
            lane.advance_to(time)
        return self._lanes

    def _record(self) -> None:
        self._session.recorder.start()
        self.close()

    def _copy(self, command: str) -> None:
        try:
            pygame.scrap.put_text(command)
        except pygame.error:
            raise BadInput("There is no clipboard here.") from None
        self._session.notices.tell("Copied the command.")
