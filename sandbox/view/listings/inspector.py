"""The coroutine inspector: an actor's live tree of tasks, and one call's variables and source."""

from pathlib import Path

from pygame import Rect, Surface

from sandbox.lanes.inspection import Call, calls_of, main_line, variables
from sandbox.scripts import verbs
from sandbox.view import shapes
from sandbox.view.listings.listing import draw_listing
from sandbox.view.style import Style
from sandbox.world import following, walk_bodies
from sandbox.world.actor import AnyActor

_VOCABULARY = [module.__file__ for module in (verbs, walk_bodies, following)]
"""A call of one of these words says less than the code that made it."""
ROW = 17
TREE_ROWS, SCRIPT_ROWS, VARIABLE_ROWS = 13, 7, 4


def draw_inspector(
    surface: Surface, style: Style, rect: Rect, actor: AnyActor, pinned: str = ""
) -> list[tuple[Rect, str]]:
    """It shows the call named `pinned`, or else the actor's main one. The result is where each name is."""
    theme, px = style.theme, style.px
    calls = calls_of(actor)
    own = [
        call for call in main_line(calls) if call.frame and call.frame.f_code.co_filename not in _VOCABULARY
    ]
    chosen = next((call for call in calls if pinned and call.name == pinned), own[-1] if own else None)

    style.text(
        surface,
        f"Tasks of {actor.name}",
        (rect.x, rect.y + px(9)),
        theme.text,
        13,
        "bold",
        room=rect.width - px(70),
    )
    style.text(surface, "waits for", (rect.right, rect.y + px(9)), theme.faint, 11, anchor="midright")
    tree_rows = min(SCRIPT_ROWS if actor.script else TREE_ROWS, rect.height // 3 // px(ROW) + 2)
    rows = [Rect(rect.x, rect.y + px(22) + n * px(ROW), rect.width, px(ROW)) for n in range(tree_rows)]
    for row, call in zip(rows, calls, strict=False):
        _draw_call(surface, style, row, call, call is chosen)
    if not calls:
        style.text(surface, "They have all finished.", rows[0].midleft, theme.faint, 12)

    y = rows[-1].bottom + px(4)
    surface.fill(theme.control, (rect.x, y, rect.width, 1))
    if chosen and (frame := chosen.frame):
        code = frame.f_code
        style.text(
            surface,
            f"{Path(code.co_filename).name}, line {frame.f_lineno}",
            (rect.x, y + px(13)),
            theme.faint,
            11,
            room=rect.width,
        )
        y += px(22)
        for n, (name, value) in enumerate(variables(frame)[-VARIABLE_ROWS:]):
            at = style.text(
                surface,
                f"{name} = ",
                (rect.x, y + (n + 0.5) * px(ROW)),
                theme.accent,
                11,
                "code",
                room=rect.width / 2,
            )
            style.text(surface, value, at.midright, theme.text, 11, "code", room=rect.right - at.right)
        y += VARIABLE_ROWS * px(ROW) + px(6)
        draw_listing(
            surface,
            style,
            Rect(rect.x, y, rect.width, rect.bottom - y),
            [code],
            {(code.co_filename, frame.f_lineno)},
        )
    return [(row, call.name) for row, call in zip(rows, calls, strict=False) if call.frame]


def _draw_call(surface: Surface, style: Style, row: Rect, call: Call, chosen: bool) -> None:
    theme, px = style.theme, style.px
    if chosen:
        shapes.box(surface, theme.control, row.inflate(px(10), 0), px(4))
    waits = style.text(
        surface,
        call.waits_for,
        row.midright,
        theme.braking if chosen else theme.faint,
        11,
        anchor="midright",
        room=row.width / 2,
    )
    x = row.x + min(call.depth, 9) * px(11)
    name = ("› " if call.depth else "") + (call.name or "…")
    style.text(
        surface,
        name,
        (x, row.centery),
        theme.text if call.frame else theme.faint,
        12,
        "code",
        room=waits.left - x - px(6),
    )
