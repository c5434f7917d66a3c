"""The pages of hooks and of the Python API, from signatures and docstrings."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, get_type_hints

from scripts.reference.markdown import doc, own_doc, table

import glowsnake
from glowsnake import blocks, hookspecs, testing, tools, window_hooks
from glowsnake.engine.hooks.dispatch import CORE_SPECS
from glowsnake.engine.state.snake import ActiveStatus
from glowsnake.testing import Harness
from glowsnake.testing.pages import HarnessWindow


def hooks_page() -> Iterator[str]:
    yield from ("# Hooks", doc(hookspecs))
    sorts: dict[str, list[list[str]]] = {"Load": [], "Events": [], "Questions": [], "Drawing": []}
    for name, function in vars(hookspecs).items():
        if hasattr(function, "glowsnake_spec"):
            sort = {"register": "Load", "draw": "Drawing"}.get(name)
            sort = sort or ("Questions" if CORE_SPECS[name].question else "Events")
            sorts[sort].append([f"`{name}{parameters(function)}`", doc(function)])
    for sort, rows in sorts.items():
        yield from (f"## {sort}", table(["Hook", "Meaning"], rows))
    yield from ("## The window", doc(window_hooks))
    yield table(
        ["Hook", "Meaning"],
        (
            [f"`{name}{parameters(function)}`", doc(function)]
            for name, function in vars(window_hooks).items()
            if hasattr(function, "glowsnake_spec")
        ),
    )


def parameters(function: Any) -> str:
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    bare = [each for each in bare if each.name not in ("self", "cls")]
    return str(signature.replace(parameters=bare, return_annotation=signature.empty))


def assigned(body: list[ast.stmt]) -> Iterator[tuple[str, str, str]]:
    """Each name that these statements assign to, its type if given, and the docstring below it."""
    for statement, below in pairwise([*body, ast.Pass()]):
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
            text = below.value if isinstance(below, ast.Expr) else None
            about = str(text.value) if isinstance(text, ast.Constant) else ""
            if re.fullmatch(r"(self\.)?[a-zA-Z]\w*", name := ast.unparse(target)):
                yield name, written(getattr(statement, "annotation", None)), about
        elif isinstance(statement, ast.FunctionDef) and statement.name == "__init__":
            yield from (each for each in assigned(statement.body) if each[0].startswith("self."))


def written(annotation: ast.expr | None) -> str:
    text = ast.unparse(annotation).strip("'") if annotation else "None"
    return "" if text == "None" else f"`{text}`"


def plain_type(hint: Any) -> str:
    """Without the bounds that an annotation may have, and without modules' names."""
    text = re.sub(r"(\w+\.)+", "", inspect.formatannotation(hint))
    return re.sub(r"^Optional\[(.*)]$", r"\1 | None", text)


def members(cls: type) -> Iterator[list[str]]:
    """A row for each attribute and method that is typed or described; the rest share a row."""
    plain = []
    for base in reversed([each for each in cls.__mro__ if each.__module__.startswith("glowsnake")]):
        (node,) = ast.parse(textwrap.dedent(inspect.getsource(base))).body
        assert isinstance(node, ast.ClassDef)
        hints = get_type_hints(base)
        for name, annotation, about in assigned(node.body):
            if name in hints and annotation:
                annotation = f"`{plain_type(hints[name])}`"
            if annotation or about:
                yield [f"`{name.removeprefix('self.')}`", annotation, about]
            else:
                plain.append(f"`{name.removeprefix('self.')}`")
        methods = {each.name: each for each in node.body[::-1] if isinstance(each, ast.FunctionDef)}
        for name, member in vars(base).items():
            if name in methods and not name.startswith("_"):
                call = "" if isinstance(member, property | cached_property) else parameters(member)
                yield [f"`{name}{call}`", written(methods[name].returns), doc(member)]
    if plain:
        yield [", ".join(plain), "", ""]


def block_rows() -> Iterator[list[str]]:
    for name in blocks.__all__:
        if inspect.isclass(cls := getattr(blocks, name)):
            notes = [f"{field}: {about}" for field, _, about in members(cls) if about]
            yield [f"`{name}{parameters(cls)}`", " ".join([doc(cls), *notes])]


def python_page() -> Iterator[str]:
    yield "# Python API"
    yield (
        "Mods import from `glowsnake`. `Harness` is in `glowsnake.testing`."
        " An entry of the catalog has `id`, and its [TOML keys](toml.md), as attributes."
    )
    public = {name: getattr(glowsnake, name) for name in glowsnake.__all__}
    functions = {name: each for name, each in public.items() if inspect.isfunction(each)}
    yield table(
        ["Function", "Does"], ([f"`{n}{parameters(f)}`", doc(f)] for n, f in functions.items())
    )
    first = ["Game", "Snake", "Item", "Direction", "Mod", "Registry", "View", "Option", "Canvas"]
    first += ["Catalog", "ModInfo", "Change", "Replay", "Problem", "Player"]
    for cls in (*(public[name] for name in first), ActiveStatus, Harness, HarnessWindow):
        yield from (
            f"## {cls.__name__}",
            doc(cls),
            table(["Member", "Gives", "Meaning"], members(cls)),
        )
    yield from ("## Blocks and actions", "These are in `glowsnake.blocks`.")
    yield table(["Name", "Meaning"], block_rows())
    yield "## Other names"
    described = {
        name: about
        for file in sorted(Path(glowsnake.__file__).parent.rglob("*.py"))
        for name, _, about in assigned(ast.parse(file.read_text("utf-8")).body)
        if about
    }
    described |= {
        "Passage": '`"pass"`, `"block"` or `"kill"`: what a tile does to a snake.',
        "hookimpl": "Marks a handler. It takes pluggy's `tryfirst`, `trylast` and `wrapper`.",
        "hookspec": "Marks a mod's own hook as a question: `@hookspec(firstresult=True)`.",
    }
    rest = {name: each for name, each in public.items() if name not in (*functions, *first)}
    yield table(
        ["Name", "Meaning"],
        ([f"`{name}`", described.get(name) or own_doc(each)] for name, each in rest.items()),
    )
    yield from (
        "## For programs that manage mods or play games",
        "What `glowsnake mods`, `test` and `sim` do.",
    )
    yield table(
        ["Name", "Meaning"],
        (
            [
                f"`{module.__name__}.{name}{parameters(each) if inspect.isfunction(each) else ''}`",
                doc(each),
            ]
            for module in (tools, testing)
            for name in module.__all__
            if (each := getattr(module, name)) is not Harness
        ),
    )
    plans = ("ModPlan", "Arrival", "Departure", "Breakage", "Progress")
    for name in (*plans, "ShareCode", "ModSet", "Sources", "Listing"):
        yield f"### tools.{name}"
        yield table(["Member", "Gives", "Meaning"], members(getattr(tools, name)))
