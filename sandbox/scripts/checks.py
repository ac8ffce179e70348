"""Finds mistakes in a script that Python can't see, because they are valid code that does nothing."""

import ast
from pathlib import Path

from sandbox.coroutines.forgotten import forgotten_yield
from sandbox.files.errors import BadInput
from sandbox.scene.actors import PetSettings, WalkerSettings

_WAITS = ("wait", "race", "all_of", "until")
"""The functions of `sandbox` whose result must be yielded."""
_TIMED_VERBS = (
    "me.walk_to",
    "me.follow_route",
    "me.turn_to",
    "me.near",
    "me.pressed",
    "me.landed",
    "me.dash",
)
_INSTANT_VERBS = ("me.say", "me.open", "me.close", "me.teleport")
_NOT_MISTAKEN_FOR_SETTINGS = ("route", "log", "tick")
"""Keys of an actor's table that a script which assigns to `me.<key>` is unlikely to mean."""
_SETTINGS = {
    "speed": "top_speed",
    "max_speed": "top_speed",
    "acceleration": "accel",
}
"""For each attribute of `me` that a script may take for a setting, the scene's key that it means."""
for _key in (*WalkerSettings.model_fields, *PetSettings.model_fields):
    if _key not in _NOT_MISTAKEN_FOR_SETTINGS:
        _SETTINGS[_key] = _key


def refuse_mistakes(path: Path, tree: ast.Module) -> None:
    """Raise BadInput for a missing `yield`, a needless `yield from`, or a setting that is assigned to `me`."""
    takes_time = _names_that_take_time(tree)
    # An attribute of `me` that the script also reads is its own variable, and no mistake.
    attributes_read = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
            attributes_read.add(node.attr)

    for node in ast.walk(tree):
        mistake = forgotten_yield(node, takes_time.__contains__) or _misuse_of_me(node, attributes_read)
        if mistake:
            raise BadInput(f"{path}, line {getattr(node, 'lineno', 1)}: {mistake}")


def _misuse_of_me(node: ast.AST, attributes_read: set[str]) -> str:
    match node:
        case ast.YieldFrom(ast.Call(called)) if ast.unparse(called) in _INSTANT_VERBS:
            return f"{ast.unparse(called)}(...) takes no time. Just call it, without `yield from`."
        case ast.Attribute(ast.Name("me"), name, ast.Store()) if name in _SETTINGS.keys() - attributes_read:
            advice = f"Set `{_SETTINGS[name]}` in the actor's table of the scene, or write a model."
            return f"setting me.{name} does nothing. {advice}"
    return ""


def _names_that_take_time(tree: ast.Module) -> set[str]:
    """Return the names, as this script would write them, of the functions that do nothing unless yielded."""
    names = {f"sandbox.{name}" for name in _WAITS}
    names.update(_TIMED_VERBS)
    for statement in tree.body:
        if isinstance(statement, ast.ImportFrom) and statement.module == "sandbox":
            for imported in statement.names:
                if imported.name in _WAITS:
                    names.add(imported.asname or imported.name)
        # A decorator may turn a generator into anything, so a decorated one is left out.
        elif isinstance(statement, ast.FunctionDef) and not statement.decorator_list and _yields(statement):
            names.add(statement.name)
    return names


def _yields(node: ast.AST) -> bool:
    """Whether a function has a `yield` of its own, not counting the functions defined inside it."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef | ast.Lambda):
            continue
        if isinstance(child, ast.Yield | ast.YieldFrom) or _yields(child):
            return True
    return False
