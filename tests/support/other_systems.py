"""pyglet's code for Windows and macOS, which only those systems can import."""

import ast
from pathlib import Path

import pyglet

PYGLET = Path(pyglet.__file__).parent


def source_of(file, name, scope):
    """One of pyglet's functions, with `scope` for its globals."""
    nodes = ast.walk(ast.parse((PYGLET / file).read_text("utf-8")))
    function = next(n for n in nodes if isinstance(n, ast.FunctionDef) and n.name == name)
    exec(f"from __future__ import annotations\n{ast.unparse(function)}", scope)
    return scope[name]
