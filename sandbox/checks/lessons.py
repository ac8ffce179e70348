"""Checks what a scene shows beside its motion: panels, captions, marks, formulas and the ends of steps."""

import re
from collections.abc import Sequence
from functools import partial

from sandbox.files.errors import BadInput, unknown, within
from sandbox.lanes.specs import lane_specs
from sandbox.lessons import captions, formulas
from sandbox.lessons.step_times import end_of, start_of
from sandbox.motion.runs import State
from sandbox.scene.fields import known_name
from sandbox.scene.lessons import MEASURES, Mark, StepEnd
from sandbox.scene.load import Source
from sandbox.scene.model import Scene
from sandbox.scripts.script import Script
from sandbox.scripts.slides import CHANGE, PANELS, SPRING_DIAGRAMS, listing_named

_HEX_COLOUR = re.compile(r"#([\da-fA-F]{3}){1,2}")


def check_panels(scenes: Sequence[Scene], script: Script | None) -> None:
    """Check that each name in `show` is a built-in panel, or else names source code that can be listed."""
    names: list[str] = []
    for scene in scenes:
        names += [name for name in scene.show if name not in PANELS]
    with within("show"):
        for scene in scenes:
            _check_diagrams(scene)
        for name in dict.fromkeys(names):
            for listing in name.split(CHANGE, 1):  # "old -> new" names two listings
                listing_named(listing, script)


def _check_diagrams(scene: Scene) -> None:
    """Check that the scene has what its diagrams describe."""
    for name in scene.show:
        if name in SPRING_DIAGRAMS and not scene.followers:
            raise BadInput(f"{name} describes a follower, so add a pet or a camera")
        if name == "frame-error" and scene.view != "side":
            raise BadInput(f'{name} describes a jump, so it needs view = "side"')


def check_texts(source: Source) -> None:
    """Check that everything that the steps and the scene's own texts name exists."""
    for index, step in enumerate(source.scene.step):
        at_step = source.steps[index]
        with within(f"step.{index + 1}"):
            _check_texts(at_step, step.caption)
            if isinstance(step.until, StepEnd):
                awaited = step.until.arrives
                actors = at_step.scene.actors
                if awaited is not None and awaited not in actors:
                    raise BadInput(f"until: {unknown('actor', awaited, actors)}")
    _check_texts(source, caption="")


def check_events(source: Source, script: Script | None) -> None:
    """Raise `BadInput` if a step waits for an event that never comes."""
    lanes_of = partial(lane_specs, script=script)
    for index, step in enumerate(source.scene.step):
        with within(f"step.{index + 1}"):
            start = start_of(source, index, lanes_of)
            end_of(step, lanes_of(source.at_step(index)), start)


def _check_texts(source: Source, caption: str) -> None:
    scenes = [scene for _, scene in source.lanes]
    captions.check(caption, scenes)
    for number, mark in enumerate(source.scene.marks, 1):
        with within(f"marks.{number}"):
            _check_mark(mark, source, scenes)
    for number, line in enumerate(source.scene.formula, 1):
        with within(f"formula.{number}"):
            captions.check_formula(line, scenes)
            for colour in formulas.COLOUR.finditer(line):
                _check_colour(colour["name"], scenes)
            for side in formulas.sample_sides(line):
                formulas.mathml(side)


def _check_mark(mark: Mark, source: Source, scenes: Sequence[Scene]) -> None:
    captions.check(mark.label or "", scenes)
    _check_colour(mark.colour, scenes)
    if mark.lane and mark.lane > len(scenes):
        raise BadInput(f"there is no lane {mark.lane}")
    actors = list(source.scene.actors)
    if isinstance(mark.at, str):
        known_name("actor or measure", mark.at, [*MEASURES, *actors])
    if isinstance(mark.to, str):
        known_name("actor", mark.to, actors)


def _check_colour(name: str, scenes: Sequence[Scene]) -> None:
    """Check that a colour names an actor, a lane or a state, or else is one that a browser knows."""
    lanes = [f"lane{number}" for number in range(1, len(scenes) + 1)]
    known = [*scenes[0].actors, *lanes, *State]
    if name in known:
        return
    from PIL.ImageColor import colormap  # slow to import, and seldom needed

    if name.lower() not in colormap and not _HEX_COLOUR.fullmatch(name):
        raise unknown("colour", name, [str(each) for each in known])
