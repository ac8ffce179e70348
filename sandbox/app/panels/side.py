"""The side panel: a body of rows that scrolls if it must, and a foot that stays in place."""

from functools import partial

from pygame import Rect

from sandbox.app.editor.panel import draw_edit_panel
from sandbox.app.panels.presets_menu import FLIP_ROW, draw_flip_row, open_presets_menu
from sandbox.app.panels.tuning import draw_tuning
from sandbox.app.session import Session
from sandbox.app.widgets.rows import ChoiceRows, Rows
from sandbox.app.widgets.ui import Region
from sandbox.extras_table import extras
from sandbox.motion.geometry import Point, clamp
from sandbox.view import shapes
from sandbox.view.stage.future import outcome_text

WIDTH = 350
_OUTCOME_ROW = 22
_MENU_ROW = 36


class SidePanel:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._ui = session.ui
        self._scrolled = 0.0
        self._overflow = 0
        """How many pixels of the rows don't fit in the body."""
        self._groups: dict[str, ChoiceRows] = {}

    def draw(self, rect: Rect) -> None:
        ui = self._ui
        scene = self._session.scene
        future = self._session.transport.previewer.future
        outcome = ""
        if future:
            outcome = outcome_text(future.preview, future.previous_run)
        switch = self._session.presets
        height = _MENU_ROW
        if outcome:
            height += _OUTCOME_ROW
        if switch.other is not None:
            height += FLIP_ROW
        foot = rect.move_to(height=ui.style.px(height), bottom=rect.bottom)
        body = rect.move_to(height=rect.height - foot.height)
        body_shows = scene.source, scene.playback.played
        ui.draw_cached("panel", body, body_shows, partial(self._draw_body, body))
        foot_shows = outcome, switch.on, switch.other
        ui.draw_cached("foot", foot, foot_shows, partial(self._draw_foot, foot, outcome))

    def _draw_foot(self, rect: Rect, outcome: str) -> None:
        """Draw how the run ends, and the Presets and Export menus."""
        session = self._session
        ui = self._ui
        theme = ui.style.theme
        ui.surface.fill(theme.panel, rect)
        rows = Rows(ui, rect.inflate(-ui.style.px(24), 0), rect.y)
        ui.surface.fill(theme.control, rows.area.move_to(height=1))
        if outcome:
            ui.write(outcome, rows.next(_OUTCOME_ROW).rest.move(0, ui.style.px(3)), theme.faint, 12)
        if session.presets.other is not None:
            draw_flip_row(rows, session)
        strip = rows.next(_MENU_ROW, 26)
        presets = strip.left(100)
        tip = "Keep this tuning under a name, or choose another"
        ui.button("Presets", presets, partial(open_presets_menu, session, presets), tip=tip, menu=True)
        if "Export" in extras("button"):
            session.extra_button("Export").draw(strip)

    def _draw_body(self, body: Rect) -> None:
        ui = self._ui
        px = ui.style.px
        ui.surface.fill(ui.style.theme.panel, body)
        ui.add(Region("panel", body, wheel=self._scroll))
        self._scrolled = clamp(self._scrolled, 0, self._overflow)
        top = body.y + px(5) - round(self._scrolled)
        rows = Rows(ui, body.inflate(-px(24), 0), top)
        ui.surface.set_clip(body)
        self._draw_rows(rows)
        ui.surface.set_clip(None)

        self._overflow = max(rows.y + round(self._scrolled) - body.bottom, 0)
        if self._scrolled > self._overflow:
            ui.inputs += 1  # the rows have shrunk, so force a redraw
        if self._overflow:
            self._draw_scroll_bar(body)
        self._reveal_new_rows(rows.groups, body)

    def _draw_rows(self, rows: Rows) -> None:
        editor = self._session.editor
        in_own_panel = editor.tool and editor.tool.has_panel
        if editor.scene.level and not in_own_panel and "Level" in extras("button"):
            self._session.extra_button("Level").offer(rows)
        if editor.active:
            draw_edit_panel(rows, editor)
        else:
            draw_tuning(rows, self._session)

    def _reveal_new_rows(self, groups: dict[str, ChoiceRows], body: Rect) -> None:
        """Scroll down to the rows that a new choice has brought, but never past the row of the choice itself."""
        for name, group in groups.items():
            is_new = name in self._groups and group.choice and group.choice != self._groups[name].choice
            hidden = min(group.bottom - body.bottom, group.top - body.top)
            if is_new and hidden > 0:
                self._scrolled += hidden
                self._ui.inputs += 1  # force a redraw
        self._groups = groups

    def _scroll(self, _: Point, notches: float) -> None:
        self._scrolled -= notches * self._ui.style.px(40)

    def _draw_scroll_bar(self, body: Rect) -> None:
        ui = self._ui
        px = ui.style.px
        shown = body.height / (body.height + self._overflow)

        def scroll_to(point: Point) -> None:
            self._scrolled = (point[1] - body.y) / shown - body.height / 2

        ui.add_draggable("scroll", body.move_to(width=px(11), right=body.right), scroll_to)
        thumb = Rect(body.right - px(7), body.y + self._scrolled * shown, px(4), body.height * shown)
        shapes.box(ui.surface, ui.style.theme.faint, thumb, px(2))
