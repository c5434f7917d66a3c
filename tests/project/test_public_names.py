"""Plugins, mods and the frontend use only what is exported; only the frontend has `internal`."""

import ast
from functools import partial
from pathlib import Path

import pytest

import glowsnake
import glowsnake.internal
import glowsnake.testing
import glowsnake.tools

ROOT = Path(__file__).parents[2]
MODULES = (glowsnake, glowsnake.blocks, glowsnake.testing, glowsnake.tools)
PUBLIC = {each.__name__: each.__all__ for each in MODULES}
FOR_THE_FRONTEND = PUBLIC | {"glowsnake.internal": glowsnake.internal.__all__}


def private_uses(source, allowed=PUBLIC):
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            ours = [each.name for each in node.names if each.name.startswith("glowsnake.")]
            found += [name for name in ours if name not in allowed]
        elif isinstance(node, ast.ImportFrom) and f"{node.module}.".startswith("glowsnake."):
            names = [
                each.name for each in node.names if each.name not in allowed.get(node.module, ())
            ]
            found += {f"{node.module}.{name}" for name in names} - allowed.keys()
    return found


def reaches_inside(source):
    """Underscored attributes of anything but `self`, and any import of the frontend."""
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and node.attr.startswith("_"):
            own = isinstance(node.value, ast.Name) and node.value.id in ("self", "cls")
            if not (own or node.attr.endswith("__") or node.attr in ("_replace", "_asdict")):
                found.append(node.attr)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            found += ["the frontend"] * ("glowsnake_frontend" in ast.unparse(node))
    return found


def findings(check, *folders):
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    assert files
    return {
        str(file.relative_to(ROOT)): found
        for file in files
        if "tests" not in file.relative_to(ROOT).parts and (found := check(file.read_text("utf-8")))
    }


def test_only_public_names_are_imported():
    assert findings(private_uses, "plugins", "mods") == {}
    assert findings(partial(private_uses, allowed=FOR_THE_FRONTEND), "frontend") == {}


def test_no_plugin_or_mod_reaches_inside_the_engine():
    assert findings(reaches_inside, "plugins", "mods") == {}


@pytest.mark.parametrize(
    "source",
    [
        "import glowsnake.engine.world",
        "from glowsnake import limits",
        "def f():\n from glowsnake.engine.game import Game",
        "from glowsnake import internal",
        "game._world",
        "from glowsnake_frontend import app",
    ],
)
def test_the_checks_see_what_they_are_for(source):
    assert private_uses(source) + reaches_inside(source)
