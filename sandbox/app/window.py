"""The window: its loop and its layout."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter

import pygame
from pygame import Event, Rect

from sandbox.app import display, editor, keys, panel, toolbar, transport
from sandbox.app.filing import Filing
from sandbox.app.messages import draw_messages
from sandbox.app.pacer import Pacer
from sandbox.app.popups import Help, Popup
from sandbox.app.session import Launch, Session
from sandbox.app.sharing import Recorder
from sandbox.app.stage_input import StageInput
from sandbox.app.ui import Region, Ui
from sandbox.scene.errors import BadInput
from sandbox.view.lanes_view import GAP
from sandbox.view.picture import Extras
from sandbox.view.style import Style, theme_named

LEAST_ROOM = 1130, 700
"""What the bars and the panel need, in the units of a 1280×720 window."""
SETTLING = 2.5
"""Seconds after the last change until a paused window stops drawing: springs and tips have finished by then."""
_IDLE_WAIT_MS = 100


class Window:
    def __init__(
        self,
        launch: Launch,
        report: Callable[[str], None] = lambda message: None,
        size: tuple[int, int] | None = None,
    ) -> None:
        """`report` takes what must be said after the window has closed."""
        session = Session(launch)
        self.session: Session = session
        pygame.display.set_caption("Motion Sandbox")
        self.ui: Ui = Ui(
            pygame.display.set_mode(size or display.first_size(), pygame.RESIZABLE),
            Style(theme_named(launch.theme)),
        )
        self.filing: Filing = Filing(session)
        self.recorder: Recorder = Recorder(session)
        self.full_screen: display.FullScreen = display.FullScreen()
        self.running = True
        self._report = report
        self._stage, self._panel = StageInput(session, self.ui), panel.Panel(session, self.ui)
        self._pinned_call = ""
        self._changed_at = 0.0
        self._held_keys: set[int] = set()

    def run(self, seconds: float | None = None) -> None:
        closing = perf_counter() + (math.inf if seconds is None else seconds)
        pacer = Pacer(display.refresh_rate())
        pygame.key.set_repeat(350, 40)
        try:
            self.frame(0.0)
            while self.running:
                if perf_counter() >= closing:
                    closing = math.inf
                    self.ask_to_quit()
                elif self.idle and (event := pygame.event.wait(_IDLE_WAIT_MS)).type != pygame.NOEVENT:
                    pacer.forget_pause()
                    self._handle(event)
                self.frame(pacer.wait())
        except BaseException:
            if rescued := self.filing.rescue():
                self._report(f"Your unsaved edits are in {rescued}")
            raise
        finally:
            pygame.display.quit()
        if recording := self.recorder.running:
            self._report(f"Finishing {recording.path.name}…")
            recording.wait()
            self._report(self.recorder.poll())

    @property
    def idle(self) -> bool:
        return self.session.age - self._changed_at > SETTLING

    def frame(self, dt: float) -> None:
        session = self.session
        events = pygame.event.get()
        for event, following in zip(events, [*events[1:], None], strict=False):
            if not (
                following and event.type == following.type == pygame.MOUSEMOTION
            ):  # only the last matters
                self._handle(event)
            if following and event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONUP, pygame.DROPFILE):
                self.draw()  # the next event may be meant for what this one opened
        session.playback.held = session.playback.held and self.ui.dragging
        self.ui.rested += dt
        try:
            changed = self.filing.reloader.watch() | bool(self.recorder.poll())
            session.tick(dt, self.ui.dragging)
        except BadInput as error:
            changed = True
            session.tell(str(error), bad=True)
        working = (
            not session.playback.settled
            or session.outlook.busy
            or session.outlook.on_show
            or self.recorder.running
        )
        self.ui.inputs += changed
        if changed or working or session.notice or not session.waiting:
            self._changed_at = session.age
        if not self.idle:
            self.draw()
            pygame.display.flip()

    def ask_to_quit(self) -> None:
        self.filing.unless_unsaved(lambda: setattr(self, "running", False))

    def show_help(self) -> None:
        self.session.popups.append(Help(keys.HELP))

    def _handle(self, event: Event) -> None:
        self._changed_at = self.session.age
        self.ui.inputs += event.type != pygame.MOUSEMOTION or self.ui.pressed
        popup = next((each for each in reversed(self.session.popups) if not each.closed), None)
        try:
            if event.type == pygame.QUIT:
                self.ask_to_quit()
            elif event.type == pygame.DROPFILE:
                self.filing.open_path(Path(event.file))
            elif event.type == pygame.KEYUP:
                self._held_keys.discard(event.key)
            elif event.type == pygame.KEYDOWN:
                self._press_key(event, popup)
            elif popup:
                popup.handle(event)
            self.ui.handle(event)
        except BadInput as error:
            self.session.tell(str(error), bad=True)

    def _press_key(self, event: Event, popup: Popup | None) -> None:
        name = keys.key_name(event)
        repeated = event.key in self._held_keys and pygame.key.get_pressed()[event.key]
        self._held_keys.add(event.key)
        if popup:
            if not repeated or name in ("Left", "Right", "Delete"):  # a held key must not answer a question
                popup.handle(event)
        elif name in keys.ACTIONS and (name in keys.REPEATING or not repeated):
            if name.startswith("Ctrl") or name in ("Delete", "PageDown", "PageUp", "R", "L"):
                self.ui.let_go()  # what is being dragged may be about to go
            keys.ACTIONS[name](self)

    def draw(self) -> None:
        session, ui, surface = self.session, self.ui, pygame.display.get_surface()
        assert surface
        width, height = surface.get_size()
        scale = min(width / LEAST_ROOM[0], height / LEAST_ROOM[1], max(min(width / 1280, height / 720), 1))
        ui.begin(surface, Style(theme_named(session.theme), max(round(scale * 20 - 0.01) / 20, 0.5)))
        px = ui.style.px
        surface.fill(ui.style.theme.window)
        area = Rect(
            0, px(toolbar.HEIGHT), width, max(height - px(toolbar.HEIGHT) - px(transport.HEIGHT), px(200))
        )
        bar, recording = Rect(0, 0, width, area.top), self.recorder.running
        rates = [session.playback.rate_of(index) for index in range(len(session.playback.specs))]
        ui.kept(
            "toolbar",
            bar,
            (*rates, recording and recording.progress),
            partial(toolbar.draw_toolbar, self, bar),
        )
        transport.draw_transport(self, Rect(0, area.bottom, width, px(transport.HEIGHT)))
        if session.panel == "tune":
            area.width = max(width - px(panel.WIDTH + GAP), px(200))
            self._panel.draw(Rect(area.right + px(GAP), area.y, px(panel.WIDTH), area.height))
        if session.editing:
            editor.draw_tools(ui, session, Rect(area.x, area.y, area.width, px(36)))
            area.update(area.x, area.y + px(36 + GAP), area.width, area.height - px(36 + GAP))
        self._draw_picture(area)
        self._stage.draw()
        stages = [cell.stage_rect for cell in session.picture.view.cells]
        draw_messages(ui, session, stages[0].unionall(stages), invite=not self._stage.used)
        for popup in [each for each in session.popups if not each.closed][-1:]:
            popup.draw(ui)
        ui.draw_tip()

    def _draw_picture(self, area: Rect) -> None:
        session, ui = self.session, self.ui
        future = session.outlook.future if session.outlook.on_show or session.editing else None
        extras = Extras(None if session.popups or ui.dragging else ui.pointer, future, self._pinned_call)
        # A following camera is part of the held picture. It moves between frames only for the user's hand.
        hold_key = session.rig.hand if session.look.follow and not session.waiting else None
        caption = session.lesson.caption if session.lesson else ""
        session.picture.draw(
            ui.surface, ui.style, area, session.rig.framing, session.playback.clock, caption, extras, hold_key
        )
        for row, name in extras.call_rows:
            ui.add(
                Region(
                    f"call {name}",
                    row,
                    partial(self._pin, name),
                    tip="Click to keep this one's source on show",
                )
            )

    def _pin(self, name: str, _: object) -> None:
        self._pinned_call = "" if name == self._pinned_call else name
