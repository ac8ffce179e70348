"""Finds where a submission uses the package's own answers or internals, by reading it before it runs."""

import ast
from collections.abc import Collection, Iterator

import sandbox
from sandbox.files.errors import BadInput

_DECORATORS = ("follow_model", "walk_model", "player_model")
"""The model decorators. Using the wrong one isn't cheating, and gets a better message later."""
_BUILTINS = ("exec", "eval", "__import__", "__builtins__")
_LOADERS = (*_BUILTINS, "builtins", "importlib", "runpy", "pkgutil", "sys.modules", "inspect", "gc")
"""Names that can load a module without an import statement that names it."""
_PYTHON_INTERNALS = ("__globals__", "__code__", "__subclasses__", "_getframe", "gi_frame", "f_back")
_BODY_INTERNALS = ("_actor", "_pet", "_walker", "_navigator", "_world", "_spring")


def check_rules(text: str, allowed: Collection[str]) -> None:
    """Refuse a submission that uses more of `sandbox` than `allowed`. Unused imports and annotations don't count."""
    try:
        tree = ast.parse(text)
    except (SyntaxError, RecursionError, MemoryError):
        return  # loading the script reports this
    imports = _imports(tree)
    for line, name, members in sorted(_uses(tree)):
        full = ".".join([imports.get(name, ""), *members])
        internals = _PYTHON_INTERNALS + _BODY_INTERNALS * (name != "self")
        if (
            (f"{full}.".startswith("sandbox.") and full.rpartition(".")[2] not in (*allowed, *_DECORATORS))
            or f"{full}.".startswith(tuple(f"{each}." for each in _LOADERS))
            or any(each in internals for each in members)
        ):
            raise BadInput(
                f"line {line}: the exercise doesn't allow {full if name in imports else name + full}. "
                f"Write the answer yourself, and from sandbox use only {', '.join(allowed)}."
            )


def _imports(tree: ast.Module) -> dict[str, str]:
    """Return the full name that each imported or built-in name stands for."""
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    names = {each: each for each in _BUILTINS if each not in own}
    for node in ast.walk(tree):
        match node:
            case ast.Import(aliases):
                for each in aliases:
                    first = each.name.partition(".")[0]
                    names[each.asname or first] = each.name if each.asname else first
            case ast.ImportFrom("sandbox", [ast.alias("*")]):
                names |= {each: f"sandbox.{each}" for each in sandbox.__all__ if each not in own}
            case ast.ImportFrom(module, [ast.alias("*")]):
                names[f"{module}.*"] = f"{module}.*"
            case ast.ImportFrom(module, aliases):
                names |= {each.asname or each.name: f"{module}.{each.name}" for each in aliases}
    return names


def _uses(tree: ast.Module) -> Iterator[tuple[int, str, list[str]]]:
    """Yield the line of each name that the code uses, the name, and the chain of members that is read from it."""
    nodes: list[ast.AST] = [tree]
    while nodes:
        node = nodes.pop()
        members = list[str]()
        while isinstance(node, ast.Attribute):
            members.insert(0, node.attr)
            node = node.value
        if isinstance(node, ast.expr) and (members or isinstance(node, ast.Name)):
            yield node.lineno, getattr(node, "id", ""), members
        elif isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            yield node.lineno, f"{node.module}.*", []
        notes = getattr(node, "annotation", None), getattr(node, "returns", None)
        nodes += [child for child in ast.iter_child_nodes(node) if child not in notes]
