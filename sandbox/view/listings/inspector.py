"""The coroutine inspector: an actor's live tree of tasks, and one call's variables and source."""

from pathlib import Path

from pygame import Rect, Surface

from sandbox.lanes.inspection import PHRASES, Call, calls_of, main_line, variables
from sandbox.scene.words import ENGLISH, Words
from sandbox.view import shapes
from sandbox.view.listings.lines import lines_of
from sandbox.view.listings.listing import Listing
from sandbox.view.style import Style
from sandbox.world.actor import AnyActor
from sandbox.world.declarations import Input

_PLACE = "{file}, line {line}"
ROW = 16
TREE_ROWS = 13
SCRIPT_ROWS = 7
VARIABLE_ROWS = 4
_DEEPEST_INDENT = 9
"""Calls that are nested deeper than this are indented no further, so that their names still fit."""


class Inspector:
    def __init__(self, actor: AnyActor, pinned: str = "", words: Words = ENGLISH) -> None:
        """Show the source of the call named `pinned`, or else that of the actor's main call."""
        self.actor = actor
        self._words = words
        self.title = words("Tasks of {actor}", actor=actor.name)
        self.column_heading = words("waits for")
        self.when_empty = words("They have all finished.")
        words.expect(_PLACE, *PHRASES)
        self.calls = calls_of(actor, words)
        self.chosen = _chosen_call(self.calls, pinned)
        self.rows: list[tuple[Rect, str]] = []
        """The rectangle in which each call's name was drawn, for handling clicks."""

    def size(self, style: Style, room: Rect) -> tuple[int, int]:
        width = max(style.px(370), round(room.width * 0.6))
        return min(width, room.width), room.height

    def draw(self, surface: Surface, style: Style, rect: Rect) -> None:
        px = style.px
        self._draw_headings(surface, style, rect)
        divider = self._draw_tree(surface, style, rect) + px(4)
        surface.fill(style.theme.control, (rect.x, divider, rect.width, 1))
        source = self.source
        if source:
            height = rect.bottom - divider - px(4)
            source.draw(surface, style, rect.move_to(height=height, bottom=rect.bottom))

    def _draw_headings(self, surface: Surface, style: Style, rect: Rect) -> None:
        theme = style.theme
        y = rect.y + style.px(9)
        half = rect.width / 2
        heading = style.text(
            surface, self.column_heading, (rect.right, y), theme.faint, 11, anchor="midright", room=half
        )
        title_room = heading.left - rect.x - style.px(8)
        style.text(surface, self.title, (rect.x, y), theme.text, 13, "bold", room=title_room)

    def _draw_tree(self, surface: Surface, style: Style, rect: Rect) -> int:
        """Draw a row for each call that fits, and return the y at which the room for rows ends."""
        # A guard's story is one chain of calls, but a player's moves run side by side.
        is_story = self.actor.script and self.actor.model.input is not Input.STICK
        most_rows = SCRIPT_ROWS if is_story else TREE_ROWS
        row_height = style.px(ROW)
        rows_that_fit = rect.height // 3 // row_height + 2
        count = min(most_rows, rows_that_fit)
        top = rect.y + style.px(22)
        rows = [Rect(rect.x, top + n * row_height, rect.width, row_height) for n in range(count)]
        for row, call in zip(rows, self.calls, strict=False):
            _draw_call(surface, style, row, call, call is self.chosen)
            if call.frame:
                self.rows.append((row, call.name))
        if not self.calls:
            style.text(surface, self.when_empty, rows[0].midleft, style.theme.faint, 12, room=rect.width)
        return rows[-1].bottom

    @property
    def source(self) -> Listing | None:
        """The chosen call's source and variables."""
        if not self.chosen or not self.chosen.frame:
            return None
        frame = self.chosen.frame
        code = frame.f_code
        title = self._words(_PLACE, file=Path(code.co_filename).name, line=frame.f_lineno)
        lit = {(code.co_filename, frame.f_lineno)}
        fields = variables(frame, self._words)[-VARIABLE_ROWS:]
        return Listing(lines_of((code,)), lit, title, fields)


def _chosen_call(calls: list[Call], pinned: str) -> Call | None:
    """Return the first call named `pinned`, or else the innermost call of the actor's main line."""
    if pinned:
        for call in calls:
            if call.name == pinned:
                return call
    main_calls = main_line(calls)
    return main_calls[-1] if main_calls else None


def _draw_call(surface: Surface, style: Style, row: Rect, call: Call, chosen: bool) -> None:
    theme = style.theme
    px = style.px
    if chosen:
        shapes.box(surface, theme.control, row.inflate(px(10), 0), px(4))
    colour = theme.braking if chosen else theme.faint
    waits = style.text(
        surface, call.waits_for, row.midright, colour, 11, anchor="midright", room=row.width / 2
    )
    x = row.x + min(call.depth, _DEEPEST_INDENT) * px(11)
    name = f"› {call.name}" if call.depth else call.name
    colour = theme.text if call.frame else theme.faint
    style.text(surface, name, (x, row.centery), colour, 12, "code", room=waits.left - x - px(6))
