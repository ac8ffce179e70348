"""Finds the built-in phrases of a lesson's picture, by drawing each step with a table that notes what is asked for."""

from collections.abc import Iterator

from pygame import Surface

from sandbox.record.shooting import RecordingOptions, RunningShot, ShotSetup
from sandbox.record.shots import LanesOf, Shot, choose_shots, lesson_shots
from sandbox.scene.cues import Cue
from sandbox.scene.load import Source
from sandbox.scene.model import Scene
from sandbox.scene.step_controls import choices_of, with_choices
from sandbox.view.style import TEXT_SIZES

_OPTIONS = RecordingOptions((1280, 720), view={"text_size": TEXT_SIZES[0]})
"""With the smallest text, no plot or readout is left out for want of room."""
_LONGEST_LOOK = 60.0
"""A step is played for at most this many seconds, as on a page."""


def draw_every_step(source: Source, lanes_of: LanesOf) -> Iterator[ShotSetup]:
    """Draw each step with each value of each control, in the window's look and a recording's. Yield their setups.

    One frame of each is enough, because a part that shows a phrase only at times calls `Words.expect`.
    """
    surface = Surface(_OPTIONS.size, depth=32)
    for shot in _shots(source, lanes_of):
        shot = shot._replace(end=min(shot.end, shot.start + _LONGEST_LOOK))
        setup = ShotSetup(shot, _OPTIONS)
        running = RunningShot(setup, {})
        running.draw(surface)
        running.go_to(shot.end)  # a behaviour's words are known only once it has said them
        running.draw(surface)
        recorded = ShotSetup(shot, _OPTIONS, simple=True, dry_run=setup.dry_run)
        running.picture = recorded.picture_of(list(running.picture.lanes))
        running.draw(surface)
        if setup.view.plots:
            name_cues(shot.source.scene)
        yield setup


def name_cues(scene: Scene) -> None:
    """Translate the label of each cue that a plot may mark: the scene's own, and those that clicks make."""
    walker = next(iter(scene.walker))
    clicks = [Cue(at=0, send=walker, to=(0, 0)), Cue(at=0, teleport=walker, to=(0, 0))]
    for door in list(scene.door)[:1]:
        clicks += [Cue(at=0, open=door), Cue(at=0, close=door)]
    for cue in (*scene.cue, *clicks):
        if not cue.steer:
            cue.label_in(scene.words)


def _shots(source: Source, lanes_of: LanesOf) -> Iterator[Shot]:
    if not source.steps:
        yield from choose_shots(source, lanes_of, 0.0, None).shots
    for step, shot in zip(source.scene.step, lesson_shots(source, lanes_of), strict=True):
        yield shot
        for control in step.controls:
            choices = choices_of(shot.source, control)
            for value in choices.values:
                if value is not None:  # None is the step's own value
                    chosen = with_choices(shot.source, {choices.key: value})
                    yield shot._replace(source=chosen, specs=lanes_of(chosen))
