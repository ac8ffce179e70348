"""Inspects an actor's running coroutines, for the panel that shows them."""

from __future__ import annotations

import inspect
import math
import reprlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import CodeType, FrameType
from typing import NamedTuple

from sandbox import library
from sandbox.coroutines import Task, awaitables
from sandbox.motion.moves import Move
from sandbox.motion.route_moves import RouteMove
from sandbox.motion.runs import Run
from sandbox.scene.words import ENGLISH, Words
from sandbox.scripts import player_verbs, verbs
from sandbox.scripts.running_lines import RunningLines, SourcePlace
from sandbox.scripts.verbs import Me
from sandbox.tuning.settings import Tuning
from sandbox.world import follow_bodies, targets
from sandbox.world.actor import Actor, AnyActor
from sandbox.world.bodies import Body, ExactBody
from sandbox.world.declarations import Model
from sandbox.world.failures import users_frame

_PLUMBING = str(Path(awaitables.__file__).parent)
"""The scheduler's folder. Its own generators only pass things on, so the inspector leaves them out."""
_VOCABULARY = (
    *(str(module.__file__) for module in (verbs, player_verbs, follow_bodies, targets)),
    str(Path(library.__file__).parent),
)
"""The files of the verbs that a behaviour or a model yields. Their caller's code is the more useful to see."""
_MOST_ROWS = 60
"""A script may start any number of tasks, and no panel has room for more rows than this."""
_MOST_VALUES = 4
"""How many values are shown with a listing of code."""
_SIMPLE = str, int, float, tuple, list
"""The types of the values that are worth showing with a listing."""
_WAITS = ("next frame", "next tick", "for ever", "a task", "the leader")
"""The awaitables' reprs that are words. The others are code, such as `wait(2)`."""
_FAILED = "failed"
_SIGNAL = "signal {name}"
_UNTIL = "until {time} s"
_RAMP = "{first} to {last} m/s in {time} s"
_RUN = "{distance} m in {time} s"
PHRASES = (*_WAITS, _FAILED, _SIGNAL, _UNTIL, _RAMP, _RUN)
"""All that the calls and the variables may say in words."""


class Call(NamedTuple):
    """One suspended generator."""

    depth: int
    name: str
    frame: FrameType | None
    """The generator's stack frame, or None for a bare awaitable in a race."""
    waits_for: str
    """What the call waits for, or "" if it waits for the call below it."""
    on_main_line: bool = True
    """Whether it is in the chain of calls that leads down to what the actor is doing now."""


def tasks_of(actor: AnyActor) -> list[Task]:
    """Return the tasks worth showing: the actor's behaviour if it has one, and else all, with its model first."""
    if actor.script:
        if actor.mover and not actor.model.exact:
            return [actor.script, actor.mover]
        return [actor.script]
    return sorted(actor.tasks, key=lambda task: task is not actor.mover)


def last_resumed(actor: AnyActor) -> float:
    return max((each.ran_at for task in tasks_of(actor) for each in task.children_first()), default=0.0)


def calls_of(actor: AnyActor, words: Words = ENGLISH) -> list[Call]:
    """Return the actor's suspended calls as a tree, in depth-first order."""
    if actor.failure:
        frame = users_frame(actor.failure.error)[0]
        if frame:
            return [Call(0, frame.f_code.co_name, frame, words(_FAILED))]
    calls: list[Call] = []
    for task in tasks_of(actor):
        if not task.done:
            calls += _calls(task, words, depth=0, on_main_line=not calls)
    return calls[:_MOST_ROWS]


def _calls(task: Task, words: Words, depth: int, on_main_line: bool) -> Iterator[Call]:
    waits_for = _in_words(task.waiting_for, words)
    generators = list(task.generators())
    shown = [each for each in generators if not each.gi_code.co_filename.startswith(_PLUMBING)]
    for level, generator in enumerate(shown):
        own_wait = waits_for if generator is shown[-1] else ""
        yield Call(depth + level, generator.__name__, generator.gi_frame, own_wait, on_main_line)
    if not shown:
        yield _bare_wait(generators[-1].__name__, waits_for, depth)
    elif shown[-1].gi_code.co_filename.startswith(_VOCABULARY):
        return  # how a verb waits is its own business

    children = [child for child in task.children if not child.done]
    main_child = _main_child(task, children)
    for child in children:
        yield from _calls(child, words, depth + max(len(shown), 1), on_main_line and child is main_child)


def _in_words(awaited: object, words: Words) -> str:
    text = repr(awaited)
    if text in _WAITS:
        return words(text)
    if isinstance(awaited, awaitables.WaitTill):
        return words(_UNTIL, time=f"{awaited.time:.2f}")
    if isinstance(awaited, awaitables.Signal):
        _, _, name = text.partition(" ")
        return words(_SIGNAL, name=name).strip()
    return text


def _bare_wait(helper: str, waits_for: str, depth: int) -> Call:
    """Return the row of a task that has no code of its own, such as the `wait(2)` in a race."""
    if helper.startswith("_"):
        return Call(depth, waits_for, None, "")
    return Call(depth, helper, None, waits_for)


def _main_child(task: Task, children: list[Task]) -> Task | None:
    """Return the child to watch: the first of a race, or the member of an `all_of` that acted last."""
    if not children:
        return None
    if not isinstance(task.waiting_for, awaitables.AllOf):
        return children[0]
    # Of members that woke at one press, the last is the one that took it.
    return max(reversed(children), key=_last_acted)


def _last_acted(task: Task) -> float:
    """Return when a task or its children last ran. Testing an `until`, or going back to await a button, is no act."""
    times = [-math.inf]
    for each in task.children_first():
        names = [generator.__name__ for generator in each.generators()]
        if names and names[-1] not in ("until_true", "pressed"):
            times.append(each.ran_at)
    return max(times)


def main_line(calls: list[Call]) -> list[Call]:
    """Return the chain of calls from the first task down to what the actor is doing now, without the verbs."""
    line = [call for call in calls if call.on_main_line]
    return [call for call in line if call.frame and not call.frame.f_code.co_filename.startswith(_VOCABULARY)]


def variables(frame: FrameType, words: Words = ENGLISH) -> list[tuple[str, str]]:
    return [
        (name, _shown(value, words))
        for name, value in frame.f_locals.items()
        if name != "_" and not inspect.isfunction(value) and not isinstance(value, Body | ExactBody | Tuning)
    ]


def lit_lines(frames: Sequence[FrameType]) -> set[SourcePlace]:
    """Return the lines on which coroutines are paused, and those that an `update()` or a callback has just run."""
    lit = {(frame.f_code.co_filename, frame.f_lineno) for frame in frames}
    for lines in _running_lines(frames):
        lit |= lines.lit
    return lit


def _running_lines(frames: Sequence[FrameType]) -> list[RunningLines]:
    return [value for frame in frames for value in frame.f_locals.values() if isinstance(value, RunningLines)]


def state_of(things: Sequence[CodeType | Model], frames: Sequence[FrameType]) -> list[tuple[str, str]]:
    """Return the state of some functions: a model's settings, a method's fields or a behaviour's simple variables."""
    model = things[0]
    if isinstance(model, Model):
        running = next((frame.f_locals for frame in frames if frame.f_code is model.function.__code__), {})
        return [(name, _shown(running[name])) for name in model.params if name in running][:_MOST_VALUES]

    codes = [each for each in things if isinstance(each, CodeType)]
    owner = _owner_of(codes, frames)
    if hasattr(owner, "__dict__"):
        used = {name for code in codes for name in code.co_names}
        fields = {name: value for name, value in vars(owner).items() if name in used}
        return [(name, _shown(value)) for name, value in fields.items() if isinstance(value, _SIMPLE)]

    values = {}
    for frame in reversed(frames):
        if frame.f_code in codes:
            for name, value in frame.f_locals.items():
                if name != "_" and isinstance(value, _SIMPLE) and not _is_default(frame, name):
                    values[name] = _shown(value)
    return sorted(values.items())[:_MOST_VALUES]


def _is_default(frame: FrameType, name: str) -> bool:
    """Whether a variable is an argument that has its default, which the listing's first line shows already."""
    function = frame.f_globals.get(frame.f_code.co_name)
    if not inspect.isfunction(function) or function.__code__ is not frame.f_code:
        return False
    argument = inspect.signature(function).parameters.get(name)
    return argument is not None and argument.default is frame.f_locals[name]


def _owner_of(codes: Sequence[CodeType], frames: Sequence[FrameType]) -> object:
    """Return an object, among the frames' variables, that has one of `codes` as a method."""
    for frame in frames:
        for value in frame.f_locals.values():
            for code in codes:
                method = getattr(type(value), code.co_name, None)
                if getattr(method, "__code__", None) is code:
                    return value
    return None


def _shown(value: object, words: Words = ENGLISH) -> str:
    match value:
        case float():
            return f"{value:.4g}"
        case Actor() | Me():
            return value.name
        case RouteMove():
            first = f"{value.place.speed:.2f}"
            return words(_RAMP, first=first, last=f"{value.end_speed:.2f}", time=f"{value.duration:.2f}")
        case Run():
            return words(_RUN, distance=f"{value.distance:.2f}", time=f"{value.duration:.2f}")
        case Move():
            until = words(_UNTIL, time=f"{value.end:.2f}")
            return f"{value.state}, {until}"
        case complex():
            return _shown((value.real, value.imag))
        case tuple() if len(value) <= 4 and all(isinstance(each, float) for each in value):
            return f"({', '.join(map(_shown, value))})"
    if type(value).__name__ in ("Vector", "Vector2"):
        return _shown(tuple(value))  # type: ignore[arg-type]
    text = reprlib.repr(value)
    if text.startswith("<"):  # the default repr holds only an address
        return type(value).__name__
    return text
