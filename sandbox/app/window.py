"""The window: its loop and its layout."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter

import pygame
from pygame import Event, Rect

from sandbox.app import keys
from sandbox.app.display import Display, refresh_rate
from sandbox.app.editor.panel import draw_edit_panel
from sandbox.app.editor.play_tool import PlayTool
from sandbox.app.editor.tools import MoveTool, draw_tools
from sandbox.app.pacer import Pacer
from sandbox.app.panels import playbar, side, toolbar
from sandbox.app.panels.messages import INVITING, draw_messages, draw_progress, invitation
from sandbox.app.panels.stages import draw_lane_header, draw_stages
from sandbox.app.panels.tuning import draw_tuning
from sandbox.app.session import Session
from sandbox.app.state.open_scene import Launch
from sandbox.app.widgets.ui import Region, Ui
from sandbox.scene.errors import BadInput
from sandbox.view.lanes_view import GAP
from sandbox.view.picture import Extras
from sandbox.view.style import Style, theme_named

LEAST_ROOM = 1130, 700
"""What the bars and the panel need, in the units of a 1280×720 window."""
SETTLING = 2.5
"""Seconds after the last change until a paused window stops drawing: springs and tips have finished by then."""
CONTROLS_STAY = 2.0
_IDLE_WAIT_MS = 100


class Window:
    def __init__(
        self,
        launch: Launch,
        report: Callable[[str], None] = lambda message: None,
        size: tuple[int, int] | None = None,
    ) -> None:
        """`report` takes what must be said after the window has closed."""
        self.display = Display(size)
        self.ui = Ui(self.display.surface, Style(theme_named(launch.theme)))
        self.session = Session(launch, self.display, self.ui)
        self._report = report
        self._side, self._play_tool = (
            side.SidePanel(self.ui),
            PlayTool(self.session.editor, self.session.controls, self.session.notices),
        )
        self.pacer = Pacer(refresh_rate())
        self._pinned_call = ""
        self._changed_at = 0.0
        self._held_keys: set[int] = set()

    def run(self, seconds: float | None = None) -> None:
        closing = perf_counter() + (math.inf if seconds is None else seconds)
        pygame.key.set_repeat(350, 40)
        try:
            self.frame(0.0)
            self.pacer.forget_pause()
            while self.session.running:
                if perf_counter() >= closing:
                    closing = math.inf
                    self.session.ask_to_quit()
                elif self.idle and (event := pygame.event.wait(_IDLE_WAIT_MS)).type != pygame.NOEVENT:
                    self.pacer.forget_pause()
                    self._handle(event)
                self.frame(self.pacer.wait())
        except BaseException:
            if rescued := self.session.saver.rescue():
                self._report(f"Your unsaved edits are in {rescued}")
            raise
        finally:
            self.display.close()
        if recording := self.session.recorder.running:
            self._report(f"Finishing {recording.path.name}…")
            recording.wait()
            self._report(self.session.recorder.poll())

    @property
    def idle(self) -> bool:
        return self.session.notices.age - self._changed_at > SETTLING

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
        session.transport.playback.held &= self.ui.dragging
        self.ui.rested += dt
        try:
            changed = session.jobs.finish() | session.reloader.watch() | bool(session.recorder.poll())
            session.tick(dt)
        except BadInput as error:
            changed = True
            session.notices.tell(str(error), bad=True)
        transport, previewer = session.transport, session.transport.previewer
        working = (
            not transport.playback.settled or previewer.busy or previewer.on_show or session.recorder.running
        )
        self.ui.inputs += changed
        if (
            changed
            or working
            or session.jobs.pending
            or session.fitter.sampling
            or session.clipboard.measuring
            or session.notices.latest
            or not transport.waiting
        ):
            self._changed_at = session.notices.age
        if not self.idle:
            self.draw()
            self.display.window.flip()

    def _handle(self, event: Event) -> None:
        self._changed_at, event = self.session.notices.age, self.display.in_pixels(event)
        dragging = self.ui.pressed and not self.session.controls.mouse
        self.ui.inputs += dragging if event.type == pygame.MOUSEMOTION else event.type != pygame.JOYAXISMOTION
        self.session.controls.notice(event)
        try:
            if event.type == pygame.QUIT:
                self.session.ask_to_quit()
            elif event.type == pygame.DROPFILE:
                self.session.opener.open_path(Path(event.file))
            elif event.type == pygame.KEYUP:
                self._held_keys.discard(event.key)
            elif event.type == pygame.KEYDOWN:
                self._press_key(event)
            elif popup := self.ui.popup:
                popup.handle(event)
            self.ui.handle(event)
        except BadInput as error:
            self.session.notices.tell(str(error), bad=True)

    def _press_key(self, event: Event) -> None:
        name = keys.key_name(event)
        repeated = event.key in self._held_keys  # by the order of events: a slow frame queues repeats
        self._held_keys.add(event.key)
        if popup := self.ui.popup:
            if not repeated or name in ("Left", "Right", "Delete"):  # a held key must not answer a question
                popup.handle(event)
        elif not self.session.editor.active and self.session.controls.steers(event):
            self.session.controls.tick(0.0, free=True)  # or a tap within one frame would be lost
        elif name in keys.ACTIONS and (name in keys.REPEATING or not repeated):
            if name.startswith("Ctrl") or name in ("Delete", "PageDown", "PageUp", "R", "L"):
                self.ui.let_go()  # what is being dragged may be about to go
            keys.ACTIONS[name](self.session)

    def draw(self) -> None:
        """Nothing is cleared first: each part paints all of its own area."""
        session, ui, surface = self.session, self.ui, self.display.surface
        width, height = surface.get_size()
        scale = min(width / LEAST_ROOM[0], height / LEAST_ROOM[1], max(min(width / 1280, height / 720), 1))
        ui.begin(surface, Style(theme_named(session.viewport.theme), max(round(scale * 20 - 0.01) / 20, 0.5)))
        px = ui.style.px
        area = surface.get_rect()
        if not self._presenting:
            top, bottom = px(toolbar.HEIGHT), px(playbar.HEIGHT)
            area = Rect(0, top, width, max(height - top - bottom, px(200)))
            self._draw_bars()
        if session.viewport.panel == "tune":
            area.width = max(width - px(side.WIDTH + GAP), px(200))
            surface.fill(ui.style.theme.window, (area.topright, (px(GAP), area.height)))
            left = area.right + px(GAP)
            self._draw_side(
                Rect(left, area.y, max(width - left, px(side.WIDTH) - 1), area.height - px(side.FOOT))
            )
        if session.editor.active:
            surface.fill(ui.style.theme.window, area.move_to(height=px(36 + GAP)))
            draw_tools(ui, session.editor, area.move_to(height=px(36)))
            area.update(area.x, area.y + px(36 + GAP), area.width, area.height - px(36 + GAP))
        self._draw_picture(area)
        self._draw_over_picture(area)
        pointing = ui.pressed or ui.popup or (ui.rested < CONTROLS_STAY and ui.pointer != (-1, -1))
        if self._presenting:
            self._draw_bars() if pointing else draw_progress(ui, session.scene.step, session.lesson.steps)
        pygame.mouse.set_visible(bool(pointing) or not self._presenting)
        self.display.set_title(session.scene.title)
        ui.covered = bool(ui.popups) or self._presenting
        for popup in ui.popups:
            popup.draw(ui)
        self.display.type_in(ui.rect_of("typing"))
        ui.draw_tip()

    @property
    def _presenting(self) -> bool:
        """The picture has the whole window, and the bars lie over it only while the mouse is in use."""
        return self.session.scene.launch.teaching and self.session.viewport.panel != "tune"

    def _draw_bars(self) -> None:
        session, ui, recording = self.session, self.ui, self.session.recorder.running
        top, bottom = (ui.surface.get_rect(height=ui.style.px(each.HEIGHT)) for each in (toolbar, playbar))
        bottom.bottom = ui.surface.height
        for bar in (top, bottom) if self._presenting else ():
            ui.add(Region("bar", bar))
        rates = map(session.transport.playback.rate_of, range(len(session.scene.specs)))
        draw_toolbar = partial(toolbar.draw_toolbar, session, top, partial(keys.show_help, session))
        ui.kept("toolbar", top, (*rates, recording and recording.progress), draw_toolbar)
        playbar.draw_playbar(session, bottom)

    def _draw_side(self, body: Rect) -> None:
        session, transport = self.session, self.session.transport
        shows = id(session.scene.source), id(transport.playback.played)
        if session.editor.active:
            self._side.draw(body, shows, lambda rows: draw_edit_panel(rows, session.editor))
        else:
            self._side.draw(
                body,
                shows,
                lambda rows: draw_tuning(rows, session),
            )
        foot = Rect(body.bottomleft, (body.width, self.ui.style.px(side.FOOT)))
        resumed = session.viewport.picture.cast.walker.track.last.state, int(session.notices.age * 5)
        draw_foot = partial(side.draw_foot, self.ui, transport.previewer, session.viewport, foot)
        self.ui.kept("foot", foot, (transport.previewer.future, resumed), draw_foot)

    def _draw_over_picture(self, area: Rect) -> None:
        session, ui, editor, view = (
            self.session,
            self.ui,
            self.session.editor,
            self.session.viewport.picture.view,
        )
        draw_stages(
            ui, session.viewport, (editor.tool or MoveTool(editor)) if editor.active else self._play_tool
        )
        for index, header in enumerate(view.headers if len(view.headers) > 1 else ()):
            draw_lane_header(
                ui, session.selection, None if self._presenting else session.lanes, index, header
            )
        stages = [cell.stage_rect for cell in view.cells if cell.stage_rect] or [area]
        player, hint = session.controls.player, ""
        newcomer = not self._play_tool.used and session.notices.age < INVITING and len(view.cells) == 1
        if (player or newcomer) and not (editor.active or session.lesson.steps):
            hint = invitation(session.scene.source.scene, player, bool(session.transport.playback.takes))
        draw_messages(ui, session.notices, session.transport, session.jobs, stages[0].unionall(stages), hint)

    def _draw_picture(self, area: Rect) -> None:
        session, ui, viewport, transport = (
            self.session,
            self.ui,
            self.session.viewport,
            self.session.transport,
        )
        future = transport.previewer.future if transport.previewer.on_show or session.editor.active else None
        pictures = math.inf if transport.waiting else self.pacer.pictures_a_second / transport.playback.speed
        extras = Extras(None if ui.popup or ui.dragging else ui.pointer, future, self._pinned_call, pictures)
        now, caption = transport.playback.clock, session.lesson.caption
        viewport.picture.draw(
            ui.surface, ui.style, area, viewport.rig, now, caption, extras, session.lesson.span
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
