"""Inspects an actor's running coroutines, for the panel that shows them."""

from __future__ import annotations

import inspect
import reprlib
from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass
from pathlib import Path
from types import CodeType, FrameType, GeneratorType
from typing import Any, NamedTuple

from sandbox.coroutines import Task, groups
from sandbox.motion.pieces import Piece
from sandbox.motion.plans import Stretch
from sandbox.motion.runs import Run
from sandbox.motion.solver import Pursuit
from sandbox.scripts.catalogue import perform
from sandbox.scripts.verbs import Me
from sandbox.tuning.settings import Tuning
from sandbox.world import drivers, following, walking
from sandbox.world.actor import Actor, AnyActor
from sandbox.world.bodies import Body
from sandbox.world.controller import Controller
from sandbox.world.declarations import Model
from sandbox.world.failures import users_frame
from sandbox.world.inputs import Steering

_PLUMBING = str(Path(groups.__file__).parent)
_MATHS = str(Path(inspect.getfile(Piece)).parent)
_WRAPPERS = [
    each.__code__
    for each in (
        perform,
        following.follow,
        following.watch_leader,
        following.solutions,
        walking.run_model,
        drivers.from_time,
        drivers.run_exact,
        drivers.run_per_frame,
        Controller.step,
    )
]
"""The app's own coroutines that only start a model or a behaviour. The inspector leaves them out."""
_MOST_ROWS = 60
_SIMPLE = str, int, float, tuple, list


class Call(NamedTuple):
    """One suspended generator."""

    depth: int
    name: str
    frame: FrameType | None
    """The generator's stack frame, or None for a bare awaitable in a race."""
    waits_for: str
    """What the call waits for, or "" if it waits for the call below it."""


def tasks_of(actor: AnyActor) -> list[Task]:
    """Return the tasks worth showing: the actor's behaviour if it has one, and else all, with its model first."""
    if actor.script:
        return [actor.script, *([actor.mover] if actor.mover and not actor.model.exact else [])]
    return sorted(actor.tasks, key=lambda task: task is not actor.mover)


def last_resumed(actor: AnyActor) -> float:
    return max((each.ran_at for task in tasks_of(actor) for each in task.children_first()), default=0.0)


def calls_of(actor: AnyActor) -> list[Call]:
    """Return the actor's suspended calls as a tree, in depth-first order."""
    if actor.failure and (frame := users_frame(actor.failure.error)[0]):
        return [Call(0, frame.f_code.co_name, frame, "failed")]
    tasks = tasks_of(actor)
    return [call for task in tasks if not task.done for call in _calls(task, 0)][:_MOST_ROWS]


def _generators(task: Task) -> Iterator[GeneratorType[Any, Any, Any]]:
    """Yield a task's suspended generators, and then those of the exact model whose pieces it is playing."""
    for generator in task.generators():
        yield generator
        if generator.gi_code is drivers.run_exact.__code__ and generator.gi_frame:
            pieces = generator.gi_frame.f_locals["pieces"]
            inner = getattr(pieces, "source", pieces)
            while isinstance(inner, GeneratorType) and not inner.gi_code.co_filename.startswith(_MATHS):
                yield inner
                inner = inner.gi_yieldfrom


def _calls(task: Task, depth: int) -> Iterator[Call]:
    shown: list[tuple[str, FrameType | None]] = [
        (generator.__name__, frame)
        for generator in _generators(task)
        if (frame := generator.gi_frame)
        and not frame.f_code.co_filename.startswith(_PLUMBING)
        and frame.f_code not in _WRAPPERS
    ] or [("", None)]
    waits_for = repr(task.waiting_for)
    for level, (name, frame) in enumerate(shown):
        yield Call(depth + level, name, frame, waits_for if level == len(shown) - 1 else "")
    for child in task.children:
        if not child.done:
            yield from _calls(child, depth + len(shown))


def main_line(calls: list[Call]) -> list[Call]:
    """Return the chain of calls from the first task down through each first child."""
    line: list[Call] = []
    for call in calls:
        if line and call.depth <= line[-1].depth:
            break
        line.append(call)
    return [call for call in line if call.frame]


def variables(frame: FrameType) -> list[tuple[str, str]]:
    return [
        (name, _shown(value))
        for name, value in frame.f_locals.items()
        if name != "_" and not inspect.isfunction(value) and not isinstance(value, Body | Tuning)
    ]


def state_of(things: Sequence[CodeType | Model], frames: Sequence[FrameType]) -> list[tuple[str, str]]:
    """Return the state of some functions: a model's settings, a method's fields or a behaviour's simple variables."""
    if isinstance(model := things[0], Model):
        running = next((frame.f_locals for frame in frames if frame.f_code is model.function.__code__), {})
        return [(name, _shown(running[name])) for name in model.params if name in running][:4]
    codes = [each for each in things if isinstance(each, CodeType)]
    for owner in (each for frame in frames for each in frame.f_locals.values() if is_dataclass(type(each))):
        if any(getattr(getattr(owner, code.co_name, None), "__code__", None) is code for code in codes):
            return [
                (name, _shown(value)) for name, value in vars(owner).items() if isinstance(value, _SIMPLE)
            ]
    values = {
        name: _shown(value)
        for frame in reversed(frames)
        for name, value in (frame.f_locals if frame.f_code in codes else {}).items()
        if isinstance(value, _SIMPLE)
    }
    return [(name, values[name]) for name in sorted(values) if name != "_"][:4]


def _shown(value: object) -> str:
    match value:
        case float():
            return f"{value:.4g}"
        case Actor() | Me():
            return value.name
        case Stretch():
            return f"{value.state}, {value.place.speed:.2f} to {value.end_speed:.2f} m/s in {value.duration:.2f} s"
        case Run():
            return ", ".join(phase.state for phase in value.phases)
        case Pursuit():
            return f"at {_shown(value.position)}, behind a piece {_shown(value.target)}"
        case Steering():
            return f"{value.command.intent.value}, toward {_shown(value.command.wanted)}"
        case Piece():
            return f"of degree {len(value.terms) - 1}, until {value.end:.2f} s"
        case complex():
            return _shown((value.real, value.imag))
        case tuple() if len(value) <= 4 and all(isinstance(each, float) for each in value):
            return f"({', '.join(map(_shown, value))})"
    if type(value).__name__ in ("Vector", "Vector2"):
        return _shown(tuple(value))  # type: ignore[arg-type]
    text = reprlib.repr(value)
    return type(value).__name__ if text.startswith("<") else text
