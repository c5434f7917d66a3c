"""Finding all that a mod's Python has marked with `@hookimpl`, so that none of it is ignored."""

import ast
import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any

from glowsnake.content.code import place_of
from glowsnake.loader.code.importer import Importer
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import Problem

MARK = "glowsnake_impl"
Function = Callable[..., Any]


def functions_of(module: ModuleType, package: str) -> dict[str, Function]:
    """The mod's own functions at the top level of a module, and whatever is marked there."""
    functions = {}
    for name, value in vars(module).items():
        if marked := _marked(value):
            if not _is_of_another_mod(marked, package):
                functions[name] = marked
        elif inspect.isfunction(value) and _is_in(value, package):
            functions[name] = value
    return functions


def never_called(mod: FoundMod, importer: Importer, plugin: ModuleType) -> Iterator[Problem]:
    """Marked functions that are not at the top level of `plugin.py`.

    A plain method in a class of `plugin.py` was surely meant as a handler, and is an error. The
    others may be there on purpose, and get a warning.
    """
    package = importer.package(mod.id)
    seen = {id(_bare(function)) for function in functions_of(plugin, package).values()}
    for module in [plugin, *importer.modules_of(mod)]:
        for name, value, is_method in _members(vars(module), package, set()):
            if not (function := _marked(value)) or id(_bare(function)) in seen:
                continue
            seen.add(id(_bare(function)))
            place, warning = def_line(function), True
            if is_method:
                words = (
                    "a handler must be a function at the top level of plugin.py, not in a class."
                )
                warning = module is not plugin or not inspect.isfunction(value)
            elif not _is_of_another_mod(function, package):
                words = f"{name} is never called. Import it in plugin.py."
            elif module is plugin and mod.plugin and name == getattr(function, "__name__", ""):
                place = (mod.plugin.shown, 1)
                words = f"{name} is another mod's handler, and is called only for that mod."
            else:
                continue
            yield Problem(*place, words, mod.id, warning)


def is_used(name: str, sources: Iterable[bytes]) -> bool:
    """Whether any of a mod's Python files refers to a name."""
    for source in sources:
        with suppress(SyntaxError, ValueError, RecursionError):  # it is reported if it is imported
            for node in ast.walk(ast.parse(source)):
                if name in (getattr(node, "id", None), getattr(node, "attr", None)):
                    return True
    return False


def def_line(function: Function) -> tuple[str, int]:
    """Python counts a function from its first decorator, but the mistake is in the `def`."""
    file, first = place_of(function) or ("plugin.py", 1)
    try:
        lines = inspect.getsourcelines(function)[0]
    except (OSError, SyntaxError, ValueError, TypeError):
        return file, first
    return file, first + next((n for n, line in enumerate(lines) if "def " in line), 0)


def _members(
    names: dict[str, Any], package: str, classes: set[int], *, is_method: bool = False
) -> Iterator[tuple[str, Any, bool]]:
    for name, value in names.items():
        yield name, value, is_method
        if isinstance(value, type) and id(value) not in classes and _is_in(value, package):
            classes.add(id(value))
            yield from _members(dict(vars(value)), package, classes, is_method=True)


def _marked(value: Any) -> Function | None:
    """The function to call, if it or the method around it is marked."""
    if type(value) is FunctionType:  # the usual case, and far quicker
        return value if isinstance(vars(value).get(MARK), dict) else None
    if issubclass(type(value), type) and not any(MARK in vars(each) for each in value.__mro__):
        return None  # plugins import many classes, and `getattr_static` is slow on them
    inner = value.__func__ if isinstance(value, staticmethod | classmethod) else value
    for each in (value, _bare(inner)) if callable(inner) else ():
        # A plain `getattr` would run the code of a mod's lazy object, or be fooled by a mock.
        if isinstance(inspect.getattr_static(each, MARK, None), dict):
            function: Function = value if each is value and callable(value) else inner
            return function
    return None


def _bare(function: Any) -> Any:
    return function.__func__ if inspect.ismethod(function) else function


def _is_in(value: Any, package: str) -> bool:
    return f"{getattr(value, '__module__', '')}.".startswith(package + ".")


def _is_of_another_mod(function: Function, package: str) -> bool:
    return _is_in(function, package.partition(".")[0]) and not _is_in(function, package)
