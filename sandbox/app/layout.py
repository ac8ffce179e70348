"""Where the bars, the panel and the picture go in the window."""

import math
from functools import partial

import pygame
from pygame import Rect

from sandbox.app import keys
from sandbox.app.editor.play_tool import PlayTool
from sandbox.app.editor.tools import MoveTool
from sandbox.app.pacer import Pacer
from sandbox.app.panels import playbar, side, toolbar
from sandbox.app.panels.messages import draw_messages, place_messages
from sandbox.app.panels.stages import draw_lane_header, draw_stages
from sandbox.app.panels.step_controls import draw_step_controls, draw_step_dashes
from sandbox.app.session import Session
from sandbox.app.widgets.ui import Region
from sandbox.view.arrangement import GAP
from sandbox.view.picture import Extras
from sandbox.view.style import Style, theme_named

LEAST_ROOM = 1130, 700
"""The least size that fits the bars and the panel at full scale. A smaller window scales them down."""
CONTROLS_STAY = 2.0
"""In a presentation, how many seconds the pointer and the bars stay after the mouse has stopped."""
_LEAST_PICTURE = 200
"""In a tiny window the picture keeps this width and height, and the controls overflow."""


def _scale_for(width: int, height: int) -> float:
    """Return the scale of the controls, in steps of 5%. It grows in a window that is larger than 1280×720."""
    fitting = min(width / LEAST_ROOM[0], height / LEAST_ROOM[1])
    wanted = max(min(width / 1280, height / 720), 1)
    scale = min(fitting, wanted)
    return max(round(scale * 20 - 0.01) / 20, 0.5)


class WindowLayout:
    def __init__(self, session: Session, pacer: Pacer) -> None:
        self.session = session
        self.ui = session.ui
        self.display = session.display
        self.pacer = pacer
        self._side = side.SidePanel(session)
        self._play_tool = PlayTool(session.editor, session.controls, session.notices)
        self._pinned_call = ""
        self._at_edge = False

    def draw(self) -> None:
        """Draw the whole window. Nothing is cleared first, so each part must paint all of its own area."""
        session = self.session
        ui = self.ui
        surface = self.display.surface
        words = session.scene.source.scene.words
        ui.begin(surface, Style(theme_named(session.viewport.theme), _scale_for(*surface.size), words))
        width, height = surface.size
        area = surface.get_rect()
        top = ui.style.px(toolbar.HEIGHT)
        bottom = ui.style.px(playbar.HEIGHT)

        pointing = ui.pressed or (ui.rested < CONTROLS_STAY and ui.pointer != (-1, -1))
        if not (ui.pressed or ui.popup):  # the picture must not move during a drag
            self._at_edge = pointing and not top <= ui.pointer[1] < height - bottom
        has_bars = self._at_edge or not self._presenting
        if has_bars:
            area = Rect(0, top, width, max(height - top - bottom, ui.style.px(_LEAST_PICTURE)))
            self._draw_bars()
        if session.viewport.panel == "tune":
            area = self._draw_side(area)

        messages, rest = place_messages(session, area, self._presenting and not session.editor.active)
        # The picture's text keeps its size when a step's controls take some of its room.
        picture = session.viewport.picture
        style = Style(ui.style.theme, picture.style_in(rest, ui.style).scale / picture.options.text_size)
        self._draw_picture(draw_step_controls(session, rest, 0 if has_bars else bottom), style)
        self._draw_over_picture()
        draw_messages(ui, messages)
        if not has_bars:
            draw_step_dashes(ui, session.scene.step, len(session.lesson.steps), pointing)

        pygame.mouse.set_visible(bool(pointing or ui.popup) or not self._presenting)
        self.display.set_title(session.scene.title)
        ui.covered = bool(ui.popups) or self._presenting
        for popup in ui.popups:
            popup.draw(ui)
        self.display.type_in(ui.rect_of("typing"))
        ui.draw_tip()

    @property
    def _presenting(self) -> bool:
        """Whether the picture fills the window, except while the mouse is at its top or bottom edge."""
        return self.session.scene.launch.teaching and self.session.viewport.panel != "tune"

    def _draw_bars(self) -> None:
        session = self.session
        ui = self.ui
        recording = self.session.recorder.running
        top, bottom = (ui.surface.get_rect(height=ui.style.px(each.HEIGHT)) for each in (toolbar, playbar))
        bottom.bottom = ui.surface.height
        rates = map(session.transport.playback.rate_of, range(len(session.scene.specs)))
        draw_toolbar = partial(toolbar.draw_toolbar, session, top, partial(keys.show_help, session))
        # A gamepad makes edits without any click, so the history is part of what the toolbar shows.
        history = bool(session.scene.playback.takes), session.scene.source
        ui.draw_cached("toolbar", top, (*rates, *history, recording and recording.progress), draw_toolbar)
        playbar.draw_playbar(session, bottom)

    def _draw_side(self, area: Rect) -> Rect:
        """Draw the side panel at the right of an area, and return what is left of the area."""
        px = self.ui.style.px
        rest = area.move_to(width=max(area.width - px(side.WIDTH + GAP), px(_LEAST_PICTURE)))
        gap = Rect(rest.topright, (px(GAP), area.height))
        self.ui.surface.fill(self.ui.style.theme.window, gap)
        width = max(area.right - gap.right, px(side.WIDTH) - 1)
        self._side.draw(Rect(gap.topright, (width, area.height)))
        return rest

    def _draw_over_picture(self) -> None:
        session = self.session
        ui = self.ui
        editor = session.editor
        view = session.viewport.picture.view
        tool = (editor.tool or MoveTool(editor)) if editor.active else self._play_tool
        draw_stages(ui, session.viewport, tool)
        for index, header in enumerate(view.headers if len(view.headers) > 1 else ()):
            draw_lane_header(session, index, header, removable=not self._presenting)

    def _draw_picture(self, area: Rect, style: Style) -> None:
        session = self.session
        ui = self.ui
        viewport = session.viewport
        transport = session.transport
        future = transport.previewer.future if session.editor.active else transport.previewer.shown
        pictures = math.inf
        if not transport.waiting:
            pictures = self.pacer.pictures_a_second / transport.playback.playhead.speed
        pointer = None if ui.popup or ui.dragging else ui.pointer
        extras = Extras(pointer, future, self._pinned_call, pictures)
        extras.other = session.other_run.shown
        extras.needs_stage = bool(viewport.panel) or session.editor.active
        # While a replay is rewinding to the playhead, the lanes being shown are still ahead of it.
        now = max(transport.playback.replayer.now, viewport.picture.lanes[0].time)
        caption = session.lesson.caption
        viewport.picture.draw(
            ui.surface, style, area, viewport.rig, now, caption, extras, session.lesson.span
        )
        for row, name in extras.call_rows:
            tip = "Click to keep this one's source on show"
            ui.add(Region(f"call {name}", row, partial(self._pin, name), tip=tip))

    def _pin(self, name: str, _: object) -> None:
        self._pinned_call = "" if name == self._pinned_call else name
