"""The side panel's scrolling body and its foot."""

from collections.abc import Callable, Hashable
from functools import partial

from pygame import Rect

from sandbox.app.state.previewer import Previewer
from sandbox.app.state.viewport import Viewport
from sandbox.app.widgets.rows import Rows
from sandbox.app.widgets.ui import Region, Ui
from sandbox.lanes.inspection import calls_of, main_line
from sandbox.motion.geometry import Point, clamp
from sandbox.view import shapes
from sandbox.view.stage.future import outcome_text

WIDTH, FOOT = 350, 50


def draw_foot(ui: Ui, previewer: Previewer, viewport: Viewport, rect: Rect) -> None:
    """Draw how the run ends, and which coroutines the walker is running now."""
    style, px, actor = ui.style, ui.style.px, viewport.picture.cast.walker
    ui.surface.fill(style.theme.panel, rect)
    rect = rect.inflate(-px(24), 0)
    ui.surface.fill(style.theme.control, (rect.x, rect.y, rect.width, 1))
    if future := previewer.future:
        text = outcome_text(future.preview, future.ghost)
        style.text(ui.surface, text, (rect.x, rect.y + px(14)), size=12, face="bold", room=rect.width)
    line, inspect = (
        Rect(rect.x - px(5), rect.y + px(25), rect.width + px(10), px(21)),
        partial(viewport.toggle_panel, "coroutines"),
    )
    ui.button("running", line, inspect, "", flat=True, tip="Look inside the coroutines (I)")
    calls = [
        call.name
        for call in main_line(calls_of(actor))
        if call.name not in ("walk_leg", "footsteps", "keep_stepping")
    ]
    style.text(
        ui.surface,
        " › ".join([actor.name, *calls]),
        (rect.x, line.centery),
        style.theme.faint,
        11,
        "code",
        room=rect.width,
    )


class SidePanel:
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._scrolled, self._overflow = 0.0, 0

    def draw(self, rect: Rect, shows: Hashable, draw_rows: Callable[[Rows], None]) -> None:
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
