"""The window's phrases that an audience sees, such as the buttons of the playbar and the hints on the stage."""

from sandbox.scene.load import Source

NEXT = "Next"
BACK = "Back"
COROUTINES = "Coroutines"
TUNE = "Tune"
VIEW = "View"
NEXT_RESUME = "Next resume"
REPLAYING = "Playing the scene up to here"
DRAG = "drag to move"
OPEN_DOOR = "open {name}"
SLAM_DOOR = "slam {name}"


def expect(source: Source) -> None:
    """Tell a lesson's table of words which of these phrases it can show."""
    words = source.scene.words
    words.expect(NEXT, BACK, COROUTINES, TUNE, VIEW, REPLAYING, DRAG, "s", "FPS")
    for stepped in (source, *source.steps):
        if "coroutines" in stepped.scene.show:
            words.expect(NEXT_RESUME)
        if stepped.scene.door:
            words.expect(OPEN_DOOR, SLAM_DOOR)
