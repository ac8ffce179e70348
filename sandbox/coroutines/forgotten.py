"""Finds a forgotten `yield` in a behaviour's source. Python can't, since such a line is valid and does nothing."""

import ast
import inspect
import linecache
import textwrap
import tokenize
from collections.abc import Callable, Mapping
from types import CodeType, FunctionType, GeneratorType
from typing import Any

from sandbox.coroutines import errors
from sandbox.coroutines.awaitables import all_of, race, until, wait

MUST_BE_YIELDED: list[object] = [wait, race, all_of, until]
"""The functions that do nothing unless their result is yielded, though they have no `yield` of their own."""
_checked_code: set[CodeType] = set()


def forgotten_yield(node: ast.AST, takes_time: Callable[[str], bool]) -> str:
    """Return what is wrong if this node fails to wait, or else "". `takes_time` is given the name of a call."""
    match node:
        case ast.Expr(ast.Call(called)) if takes_time(ast.unparse(called)):
            name = ast.unparse(called)
            return f"{name}(...) does nothing by itself. Write `yield {name}(...)`."
        case ast.If(test) | ast.While(test) | ast.IfExp(test) if _tested_wait(test, takes_time):
            name = _tested_wait(test, takes_time)
            return f"{name}(...) is no test, and is always true. To wait for it, write `yield {name}(...)`."
        case ast.Yield(ast.BoolOp(_, [first, *_])) if _tested_wait(first, takes_time):
            return "`or` and `and` don't wait. Write `yield race(a, b)` or `yield all_of(a, b)`."
    return ""


def _tested_wait(test: ast.expr, takes_time: Callable[[str], bool]) -> str:
    """Return the name of a function that takes time, if a condition asks whether its result is true, or else ""."""
    match test:
        case ast.Call(called) if takes_time(ast.unparse(called)):
            return ast.unparse(called)
        case ast.UnaryOp(ast.Not(), operand):
            return _tested_wait(operand, takes_time)
        case ast.BoolOp(_, operands):
            return max(_tested_wait(each, takes_time) for each in operands)
    return ""


def refuse_forgotten_yields(behaviour: object) -> None:
    """Raise CoroutineError for a forgotten `yield` in a behaviour, or in one that it names. Each is read once."""
    if isinstance(behaviour, GeneratorType) and behaviour.gi_code not in _checked_code and behaviour.gi_frame:
        frame = behaviour.gi_frame
        seen: set[CodeType] = set()
        _check_source(frame.f_code, frame.f_globals, frame.f_locals, seen)
        _checked_code.update(seen)


def _check_source(
    code: CodeType, module: dict[str, Any], arguments: Mapping[str, Any], seen: set[CodeType]
) -> None:
    has_def = code.co_name.isidentifier()  # a lambda or a generator expression has none
    if code in seen or not has_def:
        return
    seen.add(code)
    # `inspect.getsourcelines` would search every loaded module, which takes longer than a frame.
    linecache.checkcache(code.co_filename)
    first_line = code.co_firstlineno
    lines = linecache.getlines(code.co_filename, module)[first_line - 1 :]  # a packed game has none
    try:
        tree = ast.parse(textwrap.dedent("".join(inspect.getblock(lines))))
    except (SyntaxError, tokenize.TokenError):  # the file has changed since it was run
        return

    # A name that the function assigns to, or that an inner function takes, may come to stand for anything.
    outer = next((each.args for each in tree.body if isinstance(each, ast.FunctionDef)), None)
    unknown = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            unknown.add(node.id)
        elif isinstance(node, ast.arguments) and node is not outer:
            unknown.update(each.arg for each in ast.walk(node) if isinstance(each, ast.arg))

    def value_of(name: str) -> Any:
        """Return what a name such as `me.walk_to` stands for, as far as can be told without running anything."""
        first, *members = name.split(".")
        if first in unknown:
            return None
        value = module.get(first)
        if first in (*code.co_varnames, *code.co_cellvars, *code.co_freevars):
            value = arguments.get(first)
        for member in members:
            value = inspect.getattr_static(value, member, None)
        return value

    def takes_time(name: str) -> bool:
        value = value_of(name)
        return isinstance(value, FunctionType) and (
            value in MUST_BE_YIELDED or inspect.isgeneratorfunction(value)
        )

    for node in ast.walk(tree):
        mistake = forgotten_yield(node, takes_time)
        if mistake:
            line = first_line + getattr(node, "lineno", 1) - 1
            raise errors.CoroutineError(f"{code.co_filename}, line {line}: {mistake}")
        if not isinstance(node, ast.Call):
            continue
        name = ast.unparse(node.func)
        child = value_of(name)
        if isinstance(child, FunctionType) and inspect.isgeneratorfunction(child):
            passed = [value_of(ast.unparse(each)) for each in node.args]
            owner = value_of(name.rpartition(".")[0])
            if owner is not None and not (inspect.ismodule(owner) or inspect.isclass(owner)):
                passed.insert(0, owner)
            its_arguments = dict(
                zip(child.__code__.co_varnames[: child.__code__.co_argcount], passed, strict=False)
            )
            _check_source(child.__code__, child.__globals__, its_arguments, seen)
