"""Which clips a page needs: one for each step, and for each combination of that step's controls."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from sandbox.checks.actors import check_actors
from sandbox.files.errors import BadInput, within
from sandbox.record.shots import LanesOf, Shot, choose_shots, lesson_shots
from sandbox.scene.load import Source
from sandbox.scene.step_controls import ControlChoices, choices_of, with_choices

MAX_COMBINATIONS = 36
"""Each combination of a step's controls needs a clip of its own."""

LONGEST_CLIP = 60.0
LONGEST_TRY = 8.0


class StepPlan(NamedTuple):
    shots: list[Shot]
    """A shot for each combination of the controls' values, with the last control changing fastest."""
    controls: Sequence[ControlChoices] = ()
    is_open_ended: bool = False

    @property
    def own(self) -> int:
        """The index of the shot in which every control has its default value."""
        return [*product(*(each.values for each in self.controls))].index((None,) * len(self.controls))

    @property
    def is_card(self) -> bool:
        return bool((step := self.shots[0].step) and step.card)

    @property
    def is_question(self) -> bool:
        step = self.shots[0].step
        return step is not None and step.is_question

    @property
    def rate(self) -> int:
        """The clips' frame rate. A reader who switches from 30 to 60 FPS must be able to see a difference."""
        return 60 if any(each.key.endswith("fps") for each in self.controls) else 30

    @property
    def is_for_the_program(self) -> bool:
        """Whether the step is there to be tried, but offers no control with which a page could try it."""
        return self.is_open_ended and not self.controls

    @property
    def frame_count(self) -> int:
        return sum(len(self.times_in(shot)) for shot in self.shots)

    @property
    def moves(self) -> bool:
        return self.frame_count > len(self.shots)

    def times_in(self, shot: Shot) -> list[float]:
        """Return the scene time of each of a clip's frames."""
        step = shot.source.scene.slow_motion / self.rate
        return [
            min(shot.start + n * step, shot.end)
            for n in range(math.ceil(shot.seconds * self.rate - 1e-6) + 1)
        ]


def check_combinations(source: Source) -> None:
    for number, (step, stepped) in enumerate(zip(source.scene.step, source.steps, strict=True), 1):
        count = math.prod(len(choices_of(stepped, each).values) for each in step.controls)
        if count > MAX_COMBINATIONS:
            raise BadInput(
                f"{source.name}: step.{number}.controls: their values make {count} combinations, over the limit of "
                f"{MAX_COMBINATIONS} on a page; offer fewer values, or share the controls among several steps"
            )


def plans_of(source: Source, lanes_of: LanesOf) -> list[StepPlan]:
    if not source.steps:
        return [
            StepPlan([_cut(shot, LONGEST_CLIP) for shot in choose_shots(source, lanes_of, 0.0, None).shots])
        ]
    plans = []
    for index, (step, shot) in enumerate(zip(source.scene.step, lesson_shots(source, lanes_of), strict=True)):
        controls = [choices_of(shot.source, each) for each in step.controls]
        with within(f"{source.name}: step.{index + 1}.controls"):
            shots = _combinations(shot, index, controls, lanes_of) if controls else [shot]
        longest = LONGEST_TRY if step.is_open_ended else LONGEST_CLIP
        plans.append(StepPlan([_cut(each, longest) for each in shots], controls, step.is_open_ended))
    return plans


def _combinations(
    shot: Shot, index: int, controls: Sequence[ControlChoices], lanes_of: LanesOf
) -> list[Shot]:
    """Return a step's shot for each combination. Each runs as a lesson of one step, since its end may differ."""
    step = shot.source.data["step"][index] | {"start": shot.start, "set": {}}
    alone = replace(shot.source, data=shot.source.data | {"step": [step]})
    keys = [each.key for each in controls]
    shots = [
        lesson_shots(with_choices(alone, dict(zip(keys, values, strict=True))), lanes_of)[0]
        for values in product(*(each.values for each in controls))
    ]
    scenes = [spec.scene for each in shots for spec in each.specs]
    check_actors(scenes, shot.specs[0].script)
    return [each._replace(plots_drift=shot.plots_drift) for each in shots]


def _cut(shot: Shot, seconds: float) -> Shot:
    return shot._replace(end=min(shot.end, shot.start + seconds * shot.source.scene.slow_motion))
