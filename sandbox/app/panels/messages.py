"""What the window says over the stage: errors at the top, notices at the bottom."""

from collections.abc import Sized

from pygame import Rect

from sandbox.app.state.jobs import Jobs
from sandbox.app.state.notices import Notices
from sandbox.app.state.transport import PATIENCE, Transport
from sandbox.app.widgets.ui import Ui
from sandbox.scene.model import Scene
from sandbox.view.style import RGB

INVITING = 25.0


def invitation(scene: Scene, player: str | None, has_take: bool) -> str:
    if player:
        replay = "  R plays your run again, to tune against." if has_take else ""
        return f"Steer with WASD, the arrows, a gamepad or the held mouse.{replay}"
    click = "Click the ground or a door." if scene.door else "Click the ground."
    return f"Press 1 to 9: the frame rate changes, the motion doesn't.  {click}  C takes control of him."


def draw_messages(ui: Ui, notices: Notices, transport: Transport, jobs: Jobs, stage: Rect, hint: str) -> None:
    theme, px = ui.style.theme, ui.style.px
    top = stage.top + px(8)
    for error in transport.errors:
        top = _plate(ui, stage, error, theme.bad, top=top).bottom + px(6)
    if jobs.pending:
        _plate(ui, stage, f"{jobs.pending[0].label}…", theme.accent, top=top)
    elif transport.catching_up > PATIENCE:
        _plate(ui, stage, "Playing the scene up to here…", theme.accent, top=top)
    if notices.latest:
        _plate(ui, stage, notices.latest.text, theme.bad if notices.latest.bad else theme.accent)
    elif hint:
        plate = Rect(stage.x, stage.bottom - px(24), stage.width, px(24))
        ui.surface.fill(theme.ground, plate)
        ui.style.text(
            ui.surface, hint, (plate.x + px(10), plate.centery), theme.faint, 12, room=plate.width - px(20)
        )


def draw_progress(ui: Ui, step: int, steps: Sized) -> None:
    """Draw a dash for each step of the lesson along the bottom edge."""
    theme, px, (width, height) = ui.style.theme, ui.style.px, ui.surface.size
    for n in range(len(steps)):
        dash = Rect(width * n / len(steps), height - px(3), width / len(steps) - px(3), px(3))
        ui.surface.fill(theme.accent if n <= step else theme.control, dash)


def _plate(ui: Ui, stage: Rect, text: str, edge: RGB, top: int | None = None) -> Rect:
    style, px = ui.style, ui.style.px
    lines = style.wrap(text, max(stage.width - px(60), px(100)))[:6] or [""]
    plate = Rect(0, 0, max(map(style.width, lines)) + px(28), len(lines) * px(19) + px(14))
    plate.midtop = stage.centerx, stage.bottom - plate.height - px(8) if top is None else top
    ui.plate(plate, edge)
    for n, line in enumerate(lines):
        style.text(ui.surface, line, (plate.x + px(14), plate.y + px(16) + n * px(19)))
    return plate
