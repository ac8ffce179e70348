"""The side panel's scrolling body and its foot."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from sandbox.app.panels.preset_menu import preset_items
from sandbox.app.session import Session
from sandbox.app.widgets.popups import Item, Menu
from sandbox.app.widgets.rows import Rows
from sandbox.app.widgets.ui import Action, Region, Ui
from sandbox.motion.geometry import Point, clamp
from sandbox.view import shapes
from sandbox.view.stage.future import outcome_text

WIDTH, FOOT = 350, 62


def draw_foot(session: Session, rect: Rect) -> None:
    """Draw the foot of the panel: how the run ends, and the Presets and Export menus."""
    ui, style, px = session.ui, session.ui.style, session.ui.style.px
    ui.surface.fill(style.theme.panel, rect)
    rows = Rows(ui, rect.inflate(-px(24), 0), rect.y)
    ui.surface.fill(style.theme.control, rows.area.move_to(height=1))
    line, future = rows.next(26).rest, session.transport.previewer.future
    text = outcome_text(future.preview, future.ghost) if future else ""
    style.text(ui.surface, text, line.midleft, style.theme.faint, 12, room=line.width)
    strip = rows.next(30, 26)
    presets, export = strip.left(100), strip.right(100)

    def open_menu(anchor: Rect, items: Callable[[], list[Item]]) -> Action:
        return lambda: ui.open(Menu(anchor, items()))

    tip = "A tuning to start from"
    ui.button("Presets", presets, open_menu(presets, partial(preset_items, session)), tip=tip, menu=True)
    tip = "Copy this tuning as code or numbers for your own game"
    ui.button(
        "Export", export, open_menu(export, partial(session.clipboard.menu, export)), tip=tip, menu=True
    )


class SidePanel:
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._scrolled, self._overflow = 0.0, 0

    def draw(self, rect: Rect, shows: object, draw_rows: Callable[[Rows], None]) -> None:
        self._ui.draw_cached("panel", rect, shows, partial(self._draw, rect, draw_rows))

    def _draw(self, body: Rect, draw_rows: Callable[[Rows], None]) -> None:
        ui, px = self._ui, self._ui.style.px
        ui.surface.fill(ui.style.theme.panel, body)
        ui.add(Region("panel", body, wheel=self._scroll))
        self._scrolled = clamp(self._scrolled, 0, self._overflow)
        rows = Rows(ui, body.inflate(-px(24), 0), body.y + px(5) - round(self._scrolled))
        ui.surface.set_clip(body)
        draw_rows(rows)
        ui.surface.set_clip(None)
        self._overflow = max(rows.y + round(self._scrolled) - body.bottom, 0)
        ui.inputs += self._scrolled > self._overflow  # the rows have shrunk, so force a redraw
        if self._overflow:
            self._draw_scroll_bar(body)

    def _scroll(self, _: Point, notches: float) -> None:
        self._scrolled -= notches * self._ui.style.px(40)

    def _draw_scroll_bar(self, body: Rect) -> None:
        ui, px = self._ui, self._ui.style.px
        shown = body.height / (body.height + self._overflow)

        def scroll_to(point: Point) -> None:
            self._scrolled = (point[1] - body.y) / shown - body.height / 2

        ui.add(
            Region("scroll", Rect(body.right - px(11), body.y, px(11), body.height), drag=lambda _: scroll_to)
        )
        thumb = Rect(body.right - px(7), body.y + self._scrolled * shown, px(4), body.height * shown)
        shapes.box(ui.surface, ui.style.theme.faint, thumb, px(2))
