"""Writes a function's `def` line without its types, for a slide or for exported code."""

import ast


def parse_signature(signature: str) -> ast.FunctionDef:
    """Parse the text from a `def` to its colon, which may take several lines."""
    [function] = ast.parse(f"{signature}\n ...").body
    assert isinstance(function, ast.FunctionDef)
    return function


def untyped(function: ast.FunctionDef) -> str:
    """Return a function's signature as one line, without its type annotations."""
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return f"def {function.name}({ast.unparse(function.args)}):"
