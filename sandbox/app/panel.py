"""The side panel."""

from __future__ import annotations

from functools import partial

from pygame import Rect

from sandbox.app import tuning_panel
from sandbox.app.edit_panel import draw_edit_panel
from sandbox.app.popups import Item
from sandbox.app.rows import Rows
from sandbox.app.session import Session
from sandbox.app.sharing import copy_tuning
from sandbox.app.ui import Region, Ui
from sandbox.export.tuning import FORMS
from sandbox.motion.geometry import Point, clamp
from sandbox.scene.overrides import with_value
from sandbox.scene.rates import PRESET_RATES, Rate
from sandbox.view import shapes
from sandbox.view.future import outcome_text
from sandbox.world.inspection import calls_of, main_line

WIDTH = 350
_FOOT = 50


class Panel:
    def __init__(self, session: Session, ui: Ui) -> None:
        self._session, self._ui = session, ui
        self._scrolled, self._overflow = 0.0, 0

    def draw(self, rect: Rect) -> None:
        ui, session, px = self._ui, self._session, self._ui.style.px
        body = Rect(rect.x, rect.y, rect.width, rect.height - px(_FOOT))
        foot = Rect(rect.x, body.bottom, rect.width, px(_FOOT))
        ui.kept(
            "panel", body, (id(session.source), id(session.playback.played)), partial(self._draw_body, body)
        )
        resumed = session.picture.cast.walker.track.last.state, int(session.age * 5)
        ui.kept("foot", foot, (session.outlook.future, resumed), partial(self._draw_foot, foot))

    def _draw_body(self, body: Rect) -> None:
        ui, session, px = self._ui, self._session, self._ui.style.px
        ui.surface.fill(ui.style.theme.panel, body)
        ui.add(Region("panel", body, wheel=self._scroll))
        self._scrolled = clamp(self._scrolled, 0, self._overflow)
        rows = Rows(ui, session, body.inflate(-px(24), 0), body.y + px(5) - round(self._scrolled))
        ui.surface.set_clip(body)
        if session.editing:
            draw_edit_panel(rows)
        else:
            self._draw_tuning(rows)
        ui.surface.set_clip(None)
        self._overflow = max(rows.y + round(self._scrolled) - body.bottom, 0)
        if self._overflow:
            self._draw_scroll_bar(body)

    def _draw_tuning(self, rows: Rows) -> None:
        session, (walker, pet) = self._session, self._session.actors
        strip, lanes = rows.next(32, 25), len(session.playback.specs)
        copies = [Item(form, partial(copy_tuning, session, form)) for form in FORMS]
        rows.menu("Copy", strip.right(70), "Copy", lambda: copies, "Copy this tuning for your own game")
        rows.menu(
            "Presets",
            strip.right(86),
            "Presets",
            partial(tuning_panel.preset_items, session),
            "A tuning to start from",
        )
        if lanes > 1:
            scopes = {None: "All lanes"} | {index: f"Lane {index + 1} only" for index in range(lanes)}
            items = [
                Item(label, partial(session.select_lane, lane), lane == session.lane)
                for lane, label in scopes.items()
            ]
            rows.menu(
                "scope", strip.rest, scopes[session.lane], lambda: items, "Which lanes a change applies to"
            )
        else:
            rows.ui.style.text(
                rows.ui.surface, "Tuning", strip.rest.midleft, rows.ui.style.theme.faint, 13, "bold"
            )
        if session.lane is not None:
            self._draw_lane_rate(rows, session.lane)
        rows.rule()
        tuning_panel.draw_walker(rows, walker)
        if pet:
            rows.rule()
            tuning_panel.draw_pet(rows, pet, walker)

    def _draw_lane_rate(self, rows: Rows, lane: int) -> None:
        session = self._session
        rate = session.playback.specs[lane].rate

        def start_at(chosen: Rate) -> None:
            session.edit(with_value(session.data, ("lane", lane, "fps"), chosen.value))
            session.set_played([cue for cue in session.playback.played if cue.lane != lane + 1])

        items = [Item(each.label, partial(start_at, each), each == rate) for each in PRESET_RATES]
        rows.choice(
            "lane rate",
            "Starts at",
            rate.label,
            lambda: items,
            "The lane's frame rate, as the scene saves it",
        )

    def _draw_foot(self, rect: Rect) -> None:
        ui, session, style, px = self._ui, self._session, self._ui.style, self._ui.style.px
        ui.surface.fill(style.theme.panel, rect)
        rect = rect.inflate(-px(24), 0)
        ui.surface.fill(style.theme.control, (rect.x, rect.y, rect.width, 1))
        if future := session.outlook.future:
            text = outcome_text(future.preview, future.ghost)
            style.text(ui.surface, text, (rect.x, rect.y + px(14)), size=12, face="bold", room=rect.width)
        actor = session.picture.cast.walker
        line = Rect(rect.x - px(5), rect.y + px(25), rect.width + px(10), px(21))
        ui.button(
            "running",
            line,
            partial(setattr, session, "panel", "coroutines"),
            "",
            flat=True,
            tip="Look inside the coroutines (I)",
        )
        names = [
            actor.name,
            *(
                call.name
                for call in main_line(calls_of(actor))
                if call.name not in ("walk_leg", "footsteps", "keep_stepping")
            ),
        ]
        style.text(
            ui.surface,
            " › ".join(names),
            (rect.x, line.centery),
            style.theme.faint,
            11,
            "code",
            room=rect.width,
        )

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
