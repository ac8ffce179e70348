"""The recorded motion of a user's model: the search for answers in it, and their verdict."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from sandbox.extras.fit import trials
from sandbox.extras.fit.exact_models import EXACT_MODELS, Answer, answer_from
from sandbox.extras.fit.jump_runs import OFF_THE_FLOOR, JumpsSeen
from sandbox.extras.fit.jumps import JumpSurrogate
from sandbox.extras.fit.samples import (
    FEWEST_FRAMES,
    Numbers,
    SampledStretch,
    Settings,
    joined,
    stretches_of,
)
from sandbox.extras.fit.search import Progress, Search
from sandbox.extras.fit.trials import Observed, Sliced, Trial
from sandbox.extras.fit.unseen.comparison import Comparison, Judge, combined
from sandbox.extras.fit.unseen.followers import compare_paths
from sandbox.extras.fit.verdict import Fit, Unit, Verdict
from sandbox.motion.geometry import as_point
from sandbox.scene.actors import ActorSettings
from sandbox.tuning.settings import settings_of
from sandbox.tuning.walkers import JumpTuning

_OF_HEIGHT = settings_of(JumpTuning).keys() - {"air_control"}


class _Watched(NamedTuple):
    trial: Trial
    shown: list[SampledStretch]
    """The motion on screen, which the error is measured from."""
    stepped: list[SampledStretch]
    """The motion at each step of the model, which the search fits. It differs from `shown` only on a fixed step."""


@dataclass
class Study:
    """The recorded motion of an actor's model, from which a fit is searched for and judged."""

    trial: Trial
    fixed: Settings
    models: list[str]
    kept: Settings
    watched: list[_Watched] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    jumps: JumpsSeen | None = None
    travel: float = 0.0
    """A frame's travel at the actor's usual top speed."""
    failed_trial: Trial | None = None
    """Unseen play that was added for a second search. It is still judged as unseen play is, which is stricter."""
    known_difference: str = ""
    """A move of the user's player that no exact one has. The nearest answer is then a compromise that may be
    off in every move, so a poor verdict names this one."""
    was_reproduced: bool = False
    """Whether an answer has held on the runs that were searched."""

    @property
    def steered(self) -> bool:
        return self.trial.actor in self.trial.spec.scene.walker

    @property
    def settings(self) -> ActorSettings:
        return self.trial.spec.scene.actor(self.trial.actor)

    def usual_travel(self) -> float:
        """Return a frame's travel at top speed, in the runs that have been watched so far."""
        return max(float(np.median(joined(each.shown).allowed)) for each in self.watched)

    def search(self, progress: Progress, share: float = 1.0) -> list[Answer]:
        """Return the simplest answers that keep within that share of the allowed error, or else the nearest."""
        stretches = [stretch for each in self.watched for stretch in each.stepped]
        stretches = [each._replace(allowed=share * each.allowed) for each in stretches]
        jump: Settings = {}
        if self.jumps:
            jump = self.jumps.settings
        if self.jumps and self.jumps.leaps:
            kept, fixed = (
                {key: each[key] for key in each.keys() & _OF_HEIGHT} for each in (self.kept, self.fixed)
            )
            leaps = [each._replace(allowed=share * each.allowed) for each in self.jumps.leaps]
            [found] = Search(kept, fixed, progress).answers([JumpSurrogate(leaps)])
            jump = jump | found.settings
        runs_sideways = self.steered and self.trial.spec.scene.view == "side"
        motion = _sideways(stretches) if runs_sideways else (stretches,)
        surrogates = [EXACT_MODELS[name].surrogate(*motion) for name in self.models]
        answers = Search(self.kept, self.fixed, progress).answers(surrogates)
        return [self._completed(answer_from(each, jump)) for each in answers]

    def judge(self, answers: list[Answer], unseen: Judge) -> Sliced[Verdict]:
        """Judge the search's answers, which come best first. An answer is good if it holds in every trial."""
        declared = settings_of(type(self.settings))
        fits: list[Fit] = []
        for answer in answers:
            settings = {key: declared[key].checked(each) for key, each in answer.settings.items()}
            settings["model"] = answer.model
            searched = yield from self._compare_with_searched(settings)
            self.was_reproduced |= searched.agrees
            comparisons = [searched]
            # Only unseen play is compared move by move, so only it can name the move in which a player differs.
            if searched.agrees or (self.steered and not fits):
                comparisons = [*(yield from unseen.compare(settings)), searched]
            comparison = combined(comparisons)
            if self.known_difference and not comparison.agrees:
                comparison = comparison._replace(difference=self.known_difference)
            fits.append(Fit.measured(answer, comparison, self.travel))
        fits.sort(key=lambda each: not each.good)

        tick = self.settings.tick or trials.tick_at(self.trial.spec)
        notes = self.notes + unseen.notes
        return Verdict(fits, notes, self.travel, tick, Unit(self.trial.spec.scene.pixels_per_metre))

    def _compare_with_searched(self, settings: Settings) -> Sliced[Comparison]:
        comparisons = []
        for trial, shown, _ in self.watched:
            if trial is self.failed_trial:
                continue
            yours = joined(shown)
            start = {}
            if not self.steered and trial is not self.trial:
                start = {"start": as_point(yours.positions[0])}
            exact = yield from trial.changed(**settings | start).watched()
            recording = Observed(yours.times, yours.inputs, yours.positions)
            where = "in your scene, " * (trial is self.trial)
            comparisons.append(compare_paths(recording, exact.positions, yours.allowed, where))
        found = combined(comparisons)
        if self.steered and not found.agrees:
            return found._replace(difference="over many starts, stops and turns, yours drifts away")
        return found

    def watch(self, trial: Trial) -> Sliced[Observed]:
        seen = stepped = yield from trial.watched()
        if self.settings.tick:
            stepped = yield from trial.at_each_step().watched()
        if len(stepped.times) >= FEWEST_FRAMES and len(seen.times) >= FEWEST_FRAMES and _moves(seen):
            shown, steps = (stretches_of(*each, self.steered) for each in (seen, stepped))
            # A tick may be longer than a frame.
            share = joined(shown).allowed.min() / joined(steps).allowed.min()
            steps = [each._replace(allowed=each.allowed * share) for each in steps]
            self.watched.append(_Watched(trial, shown, steps))
        return stepped

    def _completed(self, answer: Answer) -> Answer:
        """Add the settings on which the stated error also depends: the fixed step, and the start for a new offset."""
        settings = dict(answer.settings)
        trial, shown, _ = self.watched[0]
        moved = settings.get("offset") != self.kept.get("offset")
        if moved and trial is self.trial and "start" not in self.settings.model_fields_set:
            settings["start"] = tuple(round(each, 6) for each in as_point(complex(shown[0].positions[0])))
        if self.settings.tick:
            settings |= {"tick": self.settings.tick, "interpolate": self.settings.interpolate}
        return answer._replace(settings=settings)


def _sideways(stretches: list[SampledStretch]) -> tuple[list[SampledStretch], list[Numbers]]:
    """Return a player's horizontal motion in side view, and the frames that he spends in the air."""
    floor = stretches[0].positions[0].imag
    allowed = stretches[0].allowed[0]
    flat = [
        each._replace(
            positions=each.positions.real.astype(complex), allowed=np.full(len(each.times), allowed)
        )
        for each in stretches
    ]
    return flat, [1.0 * (np.abs(each.positions.imag - floor) > OFF_THE_FLOOR) for each in stretches]


def _moves(seen: Observed) -> bool:
    """Whether the actor moves in a run. A jump to a limit in the first frame doesn't count."""
    return bool((seen.positions[2:] != seen.positions[2]).any())
