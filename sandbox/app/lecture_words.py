"""The window's phrases that an audience sees, such as the buttons of the bars and the hints on the stage."""

from sandbox.motion.geometry import clamp
from sandbox.scene.load import Source
from sandbox.view.style import Style

NEXT = "Next"
BACK = "Back"
COROUTINES = "Coroutines"
TUNE = "Tune"
VIEW = "View"
NEXT_RESUME = "Next resume"
FILE = "File"
MORE = "More"
COMPARE = "Compare with the usual way"
EDIT = "Edit"
RECORD = "Record"
REPLAYING = "Playing the scene up to here"
LAST_STEP = "That was the last step."
FIRST_STEP = "This is the first step."
DRAG = "drag to move"
OPEN_DOOR = "open {name}"
SLAM_DOOR = "slam {name}"


def width_of(style: Style, phrase: str, usual: int) -> float:
    """Return a button's width, which grows by as much as its translation is longer, up to double."""
    longer = style.width(style.words(phrase), face="bold") - style.width(phrase, face="bold")
    return clamp(usual + longer / style.scale, usual, 2 * usual)


def expect(source: Source) -> None:
    """Tell a lesson's table of words which of these phrases it can show."""
    words = source.scene.words
    words.expect(NEXT, BACK, COROUTINES, TUNE, VIEW, FILE, MORE, COMPARE, EDIT, RECORD)
    words.expect(REPLAYING, DRAG, "s", "FPS")
    if source.steps:
        words.expect(FIRST_STEP, LAST_STEP)
    for stepped in (source, *source.steps):
        if "coroutines" in stepped.scene.show:
            words.expect(NEXT_RESUME)
        if stepped.scene.door:
            words.expect(OPEN_DOOR, SLAM_DOOR)
