"""Decides whether a lesson's step plots drift by default. The layout holds from a question to its answer."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from sandbox.files.errors import BadInput
from sandbox.lanes.lane import Lane
from sandbox.lanes.specs import LaneSpec
from sandbox.scene.lessons import LessonStep
from sandbox.scene.load import Source
from sandbox.scene.step_controls import choices_of, with_choices
from sandbox.view.charts.choice import may_drift


def steps_with_one_layout(steps: Sequence[LessonStep], index: int) -> range:
    """Return the indices of a step, and of the questions and the answer that go with it."""
    first = index
    while first > 0 and steps[first - 1].is_question:
        first -= 1
    last = index
    while last + 1 < len(steps) and steps[last].is_question:
        last += 1
    return range(first, last + 1)


def plots_drift(lesson: Source, index: int, lanes_of: Callable[[Source], Sequence[LaneSpec]]) -> bool:
    """Return whether a step's default plots have drift: whether a lane can drift while its layout is shown."""
    scene = lesson.at_step(index).scene
    if scene.plots is not None:
        return False
    with suppress(BadInput):  # an edit may break another step, which reports that when it is played
        for source in _variants(lesson, index):
            runs = lanes_of(source)
            if len(runs) > 1 and any(may_drift(run, Lane(run, measured=False)) for run in runs):
                return True
    return False


def _variants(lesson: Source, index: int) -> Iterator[Source]:
    """Yield the scene of each step that shares this one's layout, and with each value of its controls."""
    steps = lesson.scene.step
    for each in steps_with_one_layout(steps, index):
        stepped = lesson.at_step(each)
        yield stepped
        for control in steps[each].controls:
            choices = choices_of(stepped, control)
            for value in choices.values:
                if value is not None:  # None is the step's own value
                    yield with_choices(stepped, {choices.key: value})
