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
TREE_ROWS, SCRIPT_ROWS, VARIABLE_ROWS = 13, 7, 4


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
        named = [call for call in self.calls if pinned and call.name == pinned]
        self.chosen = next(iter(named or reversed(main_line(self.calls))), None)
        self.rows: list[tuple[Rect, str]] = []
        """The rectangle in which each call's name was drawn, for handling clicks."""

    def size(self, style: Style, room: Rect) -> tuple[int, int]:
        return min(max(style.px(370), round(room.width * 0.6)), room.width), room.height

    def draw(self, surface: Surface, style: Style, rect: Rect) -> None:
        theme, px, actor = style.theme, style.px, self.actor
        y = rect.y + px(9)
        heading = style.text(
            surface,
            self.column_heading,
            (rect.right, y),
            theme.faint,
            11,
            anchor="midright",
            room=rect.width / 2,
        )
        style.text(
            surface, self.title, (rect.x, y), theme.text, 13, "bold", room=heading.left - rect.x - px(8)
        )
        # A guard's story is one chain of calls, but a player's moves run side by side.
        is_story = actor.script and actor.model.input is not Input.STICK
        count = min(SCRIPT_ROWS if is_story else TREE_ROWS, rect.height // 3 // px(ROW) + 2)
        rows = [Rect(rect.x, rect.y + px(22) + n * px(ROW), rect.width, px(ROW)) for n in range(count)]
        for row, call in zip(rows, self.calls, strict=False):
            _draw_call(surface, style, row, call, call is self.chosen)
            self.rows += [(row, call.name)] if call.frame else []
        if not self.calls:
            style.text(surface, self.when_empty, rows[0].midleft, theme.faint, 12, room=rect.width)
        top = rows[-1].bottom + px(4)
        surface.fill(theme.control, (rect.x, top, rect.width, 1))
        if source := self.source:
            source.draw(surface, style, rect.move_to(height=rect.bottom - top - px(4), bottom=rect.bottom))

    @property
    def source(self) -> Listing | None:
        """The chosen call's source and variables."""
        if not (self.chosen and (frame := self.chosen.frame)):
            return None
        code = frame.f_code
        title = self._words(_PLACE, file=Path(code.co_filename).name, line=frame.f_lineno)
        lit, fields = {(code.co_filename, frame.f_lineno)}, variables(frame, self._words)[-VARIABLE_ROWS:]
        return Listing(lines_of((code,)), lit, title, fields)


def _draw_call(surface: Surface, style: Style, row: Rect, call: Call, chosen: bool) -> None:
    theme, px = style.theme, style.px
    if chosen:
        shapes.box(surface, theme.control, row.inflate(px(10), 0), px(4))
    colour = theme.braking if chosen else theme.faint
    waits = style.text(
        surface, call.waits_for, row.midright, colour, 11, anchor="midright", room=row.width / 2
    )
    x, name = row.x + min(call.depth, 9) * px(11), ("› " if call.depth else "") + call.name
    colour = theme.text if call.frame else theme.faint
    style.text(surface, name, (x, row.centery), colour, 12, "code", room=waits.left - x - px(6))
