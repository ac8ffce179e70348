"""Carries out what the `fit` command is asked: to fit a log, one actor of a scene, or all of them."""

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from sandbox.cli.output import progress_line, say
from sandbox.cli.request import Request
from sandbox.extras.fit import scenes
from sandbox.extras.fit.exact_models import AIM, checked, fixable
from sandbox.extras.fit.from_log import fit_log
from sandbox.extras.fit.from_model import fit_model, fittable
from sandbox.extras.fit.samples import Settings
from sandbox.extras.fit.trials import tick_at
from sandbox.extras.fit.verdict import Verdict, fixed_step
from sandbox.extras.tables.logs import Log
from sandbox.files.errors import BadInput, unknown, within
from sandbox.files.outputs import Output
from sandbox.lanes.slices import finish
from sandbox.lanes.specs import LaneSpec
from sandbox.lanes.trials import settings_used
from sandbox.scene.load import Source
from sandbox.scene.model import Scene
from sandbox.scene.overrides import Data, parse_assignment, parse_value
from sandbox.scripts.script import catalogue_of


class Fitted(NamedTuple):
    actor: str
    title: str
    verdict: Verdict


class Result(NamedTuple):
    actors: list[Fitted]
    scene: Source
    """A scene that has the fitted models in its last lane."""


class SceneRequest(NamedTuple):
    """The options of a fit of a scene."""

    request: Request
    file: str
    seconds: float | None
    to: str | None
    output: Output | None


def of_log(path: Path, log: Log, sets: list[str], to: str | None) -> Result:
    say(log.summary)
    with within("--set"):
        fixed = _parse_fixed(sets)
        if "model" in fixed:
            to = str(fixed.pop("model"))
        fixed = checked(fixed, log.steered)
    with within(path), progress_line("Fitting") as progress:
        verdict, stretches = fit_log(log, fixed, to, progress)
    scene = Source(scenes.of_log(path.stem, stretches, log.steered, verdict), path.with_suffix(".toml"))
    actor = scenes.LOGGED
    if verdict.good:
        actor = scenes.FITTED
    return Result([Fitted(actor, f"Exact {_kind(log.steered)} like the one in {path.name}", verdict)], scene)


def of_actor(asked: SceneRequest, actor: str | None) -> Result:
    source = _without_bare_settings(asked)
    with within(source.name):
        actors = fittable(source.scene, catalogue_of(asked.request.script))
    if not actors:
        raise BadInput(f"{source.name} has no pet, camera or player to fit")
    if actor is None:
        actor = actors[0]
    if actor not in actors:
        raise unknown("pet, camera or player", actor, actors)
    spec, source, fitted = _fit_each(asked, source.scene, [actor])
    yours = {"fps": spec.rate.value, "label": spec.scene.actor(actor).model}
    lanes = [yours, scenes.fitted_lane(spec, actor, fitted[0].verdict)]
    return Result(fitted, _with_lanes(source, lanes, actor))


def of_all(asked: SceneRequest) -> Result:
    """Fit every per-frame actor. A walker on a route has nothing to fit, and gets the fixed step."""
    for assignment in asked.request.sets or ():
        if _is_bare(assignment):
            raise BadInput(
                f"--set {assignment}: with --all, say whose setting it is, as in pet.dog.{assignment}"
            )
    source = _without_bare_settings(asked)
    scene = source.scene
    catalogue = catalogue_of(asked.request.script)
    with within(source.name):
        per_frame = [name for name in scene.actors if not catalogue.model_of(scene, name).exact]
        able = fittable(scene, catalogue)
    actors = [name for name in per_frame if name in able]
    if not actors:
        raise BadInput(f"{source.name} has no pet, camera or player with a per-frame model")
    spec, source, fitted = _fit_each(asked, scene, actors)

    changes: Data = {}
    for actor, _, verdict in fitted:
        changes = scenes.fitted_lane(spec, actor, verdict, changes)["set"]
    for walker in per_frame:
        if walker not in actors and not scene.walker[walker].tick:
            say(f"{walker} walks a route, which can't be fitted, so he gets the fixed step.")
            step = fixed_step(tick_at(spec))
            changes |= {f"walker.{walker}.{key}": value for key, value in step.items()}
    lanes: list[Data] = [
        {"fps": spec.rate.value, "label": "yours"},
        {"fps": spec.rate.value, "label": "fitted", "set": changes},
    ]
    return Result(fitted, _with_lanes(source, lanes, actors[0]))


def _fit_each(asked: SceneRequest, scene: Scene, actors: list[str]) -> tuple[LaneSpec, Source, list[Fitted]]:
    """Fit each actor among the others as they are now. Also return the lane and the scene that were fitted."""
    request = asked.request
    for_answers = {actor: _sets_for_answer(request, scene, actor) for actor in actors}
    for_scene = [each for each in request.sets or () if not any(each in own for own in for_answers.values())]
    with within("--set"):
        fixed = {name: checked(_parse_fixed(own), name in scene.walker) for name, own in for_answers.items()}
    source = replace(request, sets=for_scene).open(asked.file, runs_lanes=False)
    if asked.output:
        asked.output.check(request.files_read(source))
    rate, *more = request.rates() or [source.scene.fps]
    if more:
        raise BadInput("--fps: a fit is made at one frame rate, the one that it feels right at")
    spec = LaneSpec(source.scene, rate, seed=request.seed, script=request.script)

    fitted = []
    for actor in actors:
        kept = _aim_given(request, source.scene, actor) | fixed[actor]
        with progress_line("Fitting") as progress:
            progress(f"watching {actor}")
            verdict = finish(
                fit_model(spec, actor, progress, fixed=kept, only=asked.to, seconds=asked.seconds)
            )
        model = source.scene.actor(actor).model
        title = f"Exact {_kind(actor in scene.walker)} like {actor}'s {model} at {rate.label}"
        fitted.append(Fitted(actor, title, verdict))
    return spec, source, fitted


def _with_lanes(source: Source, lanes: list[Data], focus: str) -> Source:
    data = {key: value for key, value in source.data.items() if key != "step"}
    return replace(source, data=data | {"lane": lanes, "focus": focus})


def _kind(steered: bool) -> str:
    if steered:
        return "players"
    return "followers"


def _key_of(assignment: str) -> str:
    return assignment.partition("=")[0].strip()


def _is_bare(assignment: str) -> bool:
    """Whether a --set names a setting of the answer alone, as in max_speed=3."""
    return _key_of(assignment).partition(".")[0] in {*fixable(steered=False), *fixable(steered=True)}


def _without_bare_settings(asked: SceneRequest) -> Source:
    sets = [each for each in asked.request.sets or () if not _is_bare(each)]
    request = replace(asked.request, sets=sets)
    return request.with_sets(request.load(asked.file))


def _unused_by_own_model(request: Request, scene: Scene, actor: str) -> dict[str, str]:
    """Return each --set on the actor that only an exact model would use, with the setting that it names."""
    prefix = f"{scene.key_of(actor)}."
    used = settings_used(scene.kind_of(actor), scene.actor(actor).model, request.script)
    unused = {}
    for assignment in request.sets or ():
        key = _key_of(assignment)
        setting = key.removeprefix(prefix).partition(".")[0]
        if key.startswith(prefix) and setting in fixable(actor in scene.walker) and setting not in used:
            unused[assignment] = setting
    return unused


def _sets_for_answer(request: Request, scene: Scene, actor: str) -> list[str]:
    """Return the --sets that fix a setting of the answer, and don't change the scene."""
    unused = _unused_by_own_model(request, scene, actor)
    bare = [each for each in request.sets or () if _is_bare(each)]
    return [*bare, *(each for each, setting in unused.items() if setting not in AIM)]


def _aim_given(request: Request, scene: Scene, actor: str) -> Settings:
    """Return the settings of the aim that --set gave. They act on the user's model, and are fixed in the answer."""
    given = [each for each in _unused_by_own_model(request, scene, actor).values() if each in AIM]
    values = {key: getattr(scene.actor(actor), key) for key in given}
    return {key: getattr(value, "sides", value) for key, value in values.items() if value is not None}


def _parse_fixed(assignments: list[str]) -> dict[str, Any]:
    """Parse the settings that --set fixes. A key may be a setting's name alone, or be written as in a scene."""
    fixed: dict[str, Any] = {}
    for key, text in map(parse_assignment, assignments):
        *tables, name = key.split(".")
        if tables[-1:] == ["limits"]:
            sides = fixed.get("limits")
            fixed["limits"] = (sides if isinstance(sides, dict) else {}) | {name: parse_value(text)}
        else:
            fixed[name] = parse_value(text)
    return fixed
