"""The mistake that Python can't see: calling something that takes time, and not yielding it."""

import ast
from pathlib import Path

from sandbox.scene.errors import BadInput

_WORDS = ("wait", "race", "all_of", "until")
_VERBS = ("walk_to", "follow_route", "turn_to", "near")


def check_yields(path: Path, tree: ast.Module) -> None:
    takes_time = {f"me.{verb}" for verb in _VERBS} | {f"sandbox.{word}" for word in _WORDS}
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and node.module == "sandbox":
            takes_time |= {each.asname or each.name for each in node.names if each.name in _WORDS}
        elif isinstance(node, ast.FunctionDef) and not node.decorator_list and _yields(node):
            takes_time.add(node.name)
    for statement in ast.walk(tree):
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
            name = ast.unparse(statement.value.func)
            if name in takes_time:
                raise BadInput(
                    f"{path}, line {statement.lineno}: {name}(...) does nothing by itself. Write `yield {name}(...)`."
                )


def _yields(node: ast.AST) -> bool:
    """Not counting the functions defined inside it."""
    children = (
        child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.FunctionDef | ast.Lambda)
    )
    return any(isinstance(child, ast.Yield | ast.YieldFrom) or _yields(child) for child in children)
