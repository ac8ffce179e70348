"""Finds mistakes in a script that Python can't see, because they are valid code that does nothing."""

import ast
from collections.abc import Iterator
from pathlib import Path

from sandbox.files.errors import BadInput
from sandbox.scene.actors import PetSettings, WalkerSettings

_WORDS = ("wait", "race", "all_of", "until")
_VERBS = ("walk_to", "follow_route", "turn_to", "near")
_INSTANT_VERBS = ("me.say", "me.open", "me.close", "me.teleport")
_SETTINGS = {
    "speed": "top_speed",
    "max_speed": "top_speed",
    "velocity": "top_speed",
    "acceleration": "accel",
} | {
    name: name
    for table in (WalkerSettings, PetSettings)
    for name in table.model_fields
    if name not in ("route", "log", "tick")
}


def check_slips(path: Path, tree: ast.Module) -> None:
    for line, slip in _slips(tree):
        raise BadInput(f"{path}, line {line}: {slip}")


def _slips(tree: ast.Module) -> Iterator[tuple[int, str]]:
    takes_time = {f"me.{verb}" for verb in _VERBS} | {f"sandbox.{word}" for word in _WORDS}
    for statement in tree.body:
        if isinstance(statement, ast.ImportFrom) and statement.module == "sandbox":
            takes_time |= {each.asname or each.name for each in statement.names if each.name in _WORDS}
        elif isinstance(statement, ast.FunctionDef) and not statement.decorator_list and _yields(statement):
            takes_time.add(statement.name)
    # An attribute of `me` that the script also reads is its own variable, and no mistake.
    read = {
        each.attr
        for each in ast.walk(tree)
        if isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Load)
    }
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Call(called)) if (name := ast.unparse(called)) in takes_time:
                yield node.lineno, f"{name}(...) does nothing by itself. Write `yield {name}(...)`."
            case ast.YieldFrom(ast.Call(called)) if (name := ast.unparse(called)) in _INSTANT_VERBS:
                yield node.lineno, f"{name}(...) takes no time. Just call it, without `yield from`."
            case ast.Attribute(ast.Name("me"), name, ast.Store()) if name in _SETTINGS and name not in read:
                cure = f"Set `{_SETTINGS[name]}` in the actor's table of the scene, or write a model."
                yield node.lineno, f"setting me.{name} does nothing. {cure}"


def _yields(node: ast.AST) -> bool:
    """Whether a function has a `yield` of its own, not counting the functions defined inside it."""
    children = (
        child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.FunctionDef | ast.Lambda)
    )
    return any(isinstance(child, ast.Yield | ast.YieldFrom) or _yields(child) for child in children)
