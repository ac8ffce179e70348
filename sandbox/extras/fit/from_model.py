"""Fits a follower or a player in a scene.

A fit watches the user's model, searches for answers, and judges each with the real model: on the runs that were
searched, and on unseen play. Only the search runs none of the user's code, so only it may go on another thread.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np

from sandbox.extras.fit import trials
from sandbox.extras.fit.exact_models import AIM, Answer, checked, models_to_try
from sandbox.extras.fit.follower_runs import plan_runs
from sandbox.extras.fit.jump_runs import try_jumps
from sandbox.extras.fit.samples import (
    Settings,
)
from sandbox.extras.fit.search import Progress
from sandbox.extras.fit.sticks import full_push, try_stick
from sandbox.extras.fit.study import Study
from sandbox.extras.fit.trials import LIVELY, LONG_RUN, Moves, Sliced, Trial
from sandbox.extras.fit.unseen.comparison import Judge
from sandbox.extras.fit.unseen.followers import FollowerJudge
from sandbox.extras.fit.unseen.players import PlayerJudge, player_judge
from sandbox.extras.fit.unseen.takes import Habits
from sandbox.extras.fit.verdict import Unit, Verdict, extent_text
from sandbox.files.errors import BadInput
from sandbox.lanes.length import length_in_slices
from sandbox.lanes.specs import LaneSpec
from sandbox.motion.bounds import Bounds
from sandbox.scene.model import Scene
from sandbox.scene.takes import Push
from sandbox.scripts.catalogue import Catalogue
from sandbox.tuning.settings import settings_of
from sandbox.world.declarations import Input

SearchRunner: TypeAlias = Callable[[Callable[[], list[Answer]]], Sliced[list[Answer]]]
"""Calls a search and returns its answers. The window's runner does that on a thread."""

LONGEST_RUN = 120.0
_CLOSER = 0.3
"""A second search aims for this share of the allowed error."""
_TAPS: Moves = [(0.2, 1), (0.2, 0), (0.1, 1), (0.3, 0)] * 3
"""Taps all one way, in which an error in how he starts or stops adds up. Turns would cancel it out."""
_KEPT = (
    *(*AIM, "threshold", "max_speed", "stop_distance", "turn_accel", "brake_time"),
    *("min_jump_height", "fall_gravity", "max_fall_speed", "air_control"),
)
"""The settings that a fit may leave out. If the scene gives one it would still act, so the fit must include it."""


def fittable(scene: Scene, catalogue: Catalogue) -> list[str]:
    """Return the scene's followers and players. Those with a per-frame model come first."""
    models = {name: catalogue.model_of(scene, name) for name in (*scene.followers, *scene.walker)}
    names = [name for name, model in models.items() if model.kind == "pet" or model.input is Input.STICK]
    return sorted(names, key=lambda name: models[name].exact)


def _search_at_once(search: Callable[[], list[Answer]]) -> Sliced[list[Answer]]:
    yield
    return search()


def fit_model(
    spec: LaneSpec,
    actor: str,
    progress: Progress,
    run_search: SearchRunner = _search_at_once,
    fixed: Settings | None = None,
    only: str | None = None,
    seconds: float | None = None,
) -> Sliced[Verdict]:
    """Fit an actor's model. `only` names the one exact model to try."""
    found = yield from _new_study(spec, actor, fixed, only, seconds)
    unseen: Judge
    if found.steered:
        unseen = yield from _try_player(found)
    else:
        unseen = yield from _try_follower(found)

    answers = yield from run_search(partial(found.search, progress))
    progress("judging the answer on other play")
    verdict = yield from found.judge(answers, unseen)
    if verdict.good or not found.was_reproduced:
        return verdict

    # The search stops at the simplest answer that will do, which may lack a setting that other play needs.
    if isinstance(unseen, FollowerJudge):
        found.failed_trial = unseen.failed[0]
        yield from found.watch(found.failed_trial)
        unseen.add_fresh_play()
    closer = yield from run_search(partial(found.search, progress, _CLOSER))
    if closer == answers:
        return verdict
    progress("judging a closer answer")
    second = yield from found.judge(closer, unseen)
    if second.good:
        return second
    return verdict


def _new_study(
    spec: LaneSpec, actor: str, fixed: Settings | None, only: str | None, seconds: float | None
) -> Sliced[Study]:
    settings = spec.scene.actor(actor)
    steered = actor in spec.scene.walker
    fixed = checked(fixed or {}, steered)
    kept = {
        key: value.sides if isinstance(value, Bounds) else value
        for key in _KEPT
        if key in settings.model_fields_set
        and (value := getattr(settings, key)) != type(settings).model_fields[key].default
    }
    refused_elsewhere = [key for key in kept if settings_of(type(settings))[key].exclusive]
    models = models_to_try(steered, only, [*fixed, *refused_elsewhere])
    if seconds is None:
        seconds = yield from length_in_slices(spec, LONGEST_RUN)
    return Study(Trial(spec, actor, seconds), fixed, models, kept)


def _check_it_moved(found: Study) -> None:
    if found.watched:
        return
    message = f"{found.trial.actor} never moved, so there is nothing to fit"
    if not found.trial.spec.scene.pixels_per_metre:
        message += ". If its code is in pixels, the scene needs pixels_per_metre"
    raise BadInput(message)


def _try_follower(found: Study) -> Sliced[FollowerJudge]:
    """Watch a follower in its scene and behind a test leader."""
    trial = found.trial
    scene = trial.spec.scene
    seen = yield from found.watch(trial)
    speed = scene.walker[scene.walker_ahead_of(trial.actor)].top_speed
    for times, leader, _, _ in found.watched[0].shown if found.watched else ():
        speed = (np.abs(np.diff(leader)) / np.diff(times)).max(initial=speed)
    speed = float(f"{speed:.3g}")
    plan = yield from plan_runs(trial, complex(seen.inputs[0]), speed)
    paths = []
    for run in plan.runs:
        recording = yield from found.watch(trials.behind_a_leader(trial, *run))
        paths.append(recording.inputs)
    _check_it_moved(found)
    found.travel = found.usual_travel()
    fastest = max(pace for _, pace, _ in plan.runs)
    ran = extent_text(np.concatenate(paths), fastest, Unit(scene.pixels_per_metre))
    found.notes.append(f"Tested in its scene, and behind a leader who ran {ran}.")
    return FollowerJudge(trial, plan.middle, speed, found.travel)


def _try_player(found: Study) -> Sliced[PlayerJudge]:
    """Watch a player on open ground."""
    standing = found.trial
    scene = standing.spec.scene
    side_view = scene.view == "side"
    if side_view:
        standing = yield from trials.landed(standing)
    stick = yield from try_stick(standing)
    paths = []
    for take in (yield from _takes_to_search(standing)):
        if stick.keyboard:
            take = [each._replace(stick=full_push(each.stick)) for each in take]
        recording = yield from found.watch(trials.on_open_ground(standing, take))
        paths.append(recording.positions)
    _check_it_moved(found)
    found.travel = found.usual_travel()

    habits = Habits(side_view, stick.keyboard, stick.speed or scene.metre, stick.stop_seconds)
    ground = "on open ground"
    if side_view:
        found.jumps = yield from try_jumps(standing, found.watch)
        if found.jumps.leaps:
            habits = habits._replace(air_seconds=found.jumps.air_seconds)
            ground = "on a flat floor, with jumps of every length"
        else:
            ground = "on a flat floor. He never jumps, so the answer's jump is too small to see"
    ran = extent_text(np.concatenate(paths), stick.speed, Unit(scene.pixels_per_metre), has_y=not side_view)
    found.notes.append(f"Tested {ground}. He ran {ran}.")
    if stick.keyboard:
        found.notes.append(
            "Yours is keyboard code: it takes any push for a full push. So it was tested with full pushes only."
        )
    found.known_difference = stick.uneven_speed
    if found.jumps and found.jumps.jumps_in_the_air:
        found.known_difference = "with a press in the air, yours jumps again"
    return (yield from player_judge(found.trial, standing, habits, found.jumps))


def _takes_to_search(trial: Trial) -> Sliced[list[list[Push]]]:
    """Return lively input, a long run after some taps and, seen from above, the stick's pushes in the scene."""
    long_run = trials.pushes_for([(0.2, 0), *_TAPS, (LONG_RUN, 1), (1, 0)])
    if trial.spec.scene.view == "side":
        sideways = [(held, math.copysign(abs(stick), stick.real or stick.imag)) for held, stick in LIVELY]
        return [trials.pushes_for(sideways), long_run]
    takes = [trials.pushes_for(LIVELY), long_run]
    times, sticks, _ = yield from trial.at_each_step().watched()
    own = [Push(times[row], complex(sticks[row + 1])) for row in np.flatnonzero(np.diff(sticks))]
    if own:
        takes.append([*own, Push(times[-1], 0j)])
    return takes
