"""Running a mod's `plugin.py`, and checking its handlers."""

import difflib
import inspect
import logging
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from types import MappingProxyType, SimpleNamespace
from typing import Any

from pydantic import TypeAdapter

from glowsnake.content.code import Callback, Effect, Handler, Spec
from glowsnake.content.contents import Contents
from glowsnake.content.names import Names
from glowsnake.engine.hooks.dispatch import call_in_order
from glowsnake.engine.hooks.running import watched
from glowsnake.loader import trust
from glowsnake.loader.code.importer import Importer
from glowsnake.loader.code.marked import MARK, def_line, functions_of, is_used, never_called
from glowsnake.loader.code.registry import Registry
from glowsnake.loader.find.folder_names import plain_ids
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import (
    GlowsnakeError,
    InputError,
    OverdueError,
    Problem,
    describe,
    last_line_in,
    suggest,
    unknown,
)

_REGISTER = "register"


@dataclass
class Plugin:
    mod: FoundMod
    registry: Registry
    functions: dict[str, Callable[..., Any]] = field(default_factory=dict)
    """Those at the top level of `plugin.py`."""
    problems: list[Problem] = field(default_factory=list)
    failed: bool = False
    lacks: str | None = None
    """The module that it failed to import, if that is why it failed."""


def run_plugin(mod: FoundMod, importer: Importer, settings: Mapping[str, Any]) -> Plugin:
    """Import a mod's code and call its `register`. A failure comes back as a problem."""
    with trust.loading(mod):
        return _run(mod, importer, settings)


def _run(mod: FoundMod, importer: Importer, settings: Mapping[str, Any]) -> Plugin:
    assert mod.plugin
    other_ids = [mod.usual_id] if mod.shipped else list(plain_ids(mod))
    plugin = Plugin(mod, Registry(mod.id, other_ids))
    registering = None  # the `register` handler, to blame for an error that has no line in the mod

    def run() -> None:
        nonlocal registering
        module = importer.plugin(mod)
        plugin.functions = functions_of(module, importer.package(mod.id))
        if not mod.shipped:
            plugin.problems += never_called(mod, importer, module)
        loading = SimpleNamespace(id=mod.id, settings=MappingProxyType(settings))
        offered = {"registry": plugin.registry, "mod": loading}
        handlers = []
        for name, function in plugin.functions.items():
            if hasattr(function, MARK) and _hook_name(name, function) == _REGISTER:
                registering = function
                _check_wrapper(name, function)
                wants = Callback.of(mod.id, function, ["registry"]).wants
                call = partial(function, **{name: offered[name] for name in wants})
                handlers.append((call, getattr(function, MARK)))
        call_in_order(handlers)
        if not mod.built_in:  # theirs are built on first use, which shortens the start
            _build_types(plugin.registry)

    try:
        watched(run, {}, added=not mod.built_in)
    except InputError as error:
        plugin.problems += error.problems
        plugin.failed = True
    except (Exception, SystemExit, OverdueError) as error:
        logging.getLogger("glowsnake").info("%s", mod.plugin.shown, exc_info=error)
        message = importer.without_roots(describe(error))
        place = last_line_in(error, importer.package(mod.id))
        place = place or (def_line(registering) if registering else (mod.plugin.shown, 1))
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            place = (error.filename, error.lineno)
            if re.search("[“”‘’]", message):
                message = 'this line has curly quotes. Use straight ones: " ".'
        plugin.problems.append(Problem(*place, message + _import_hint(error), mod.id))
        plugin.failed = True
        plugin.lacks = error.name if isinstance(error, ImportError) else None
    return plugin


def handlers_of(
    plugin: Plugin, specs: Mapping[str, Spec], contents: Contents
) -> tuple[list[Handler], list[Problem]]:
    """A plugin's handlers, and what is wrong with those that cannot be used."""
    handlers, problems = [], []
    for name, function in plugin.functions.items():
        try:
            if handler := _handler(plugin, name, specs, contents.names):
                handlers += _restricted(handler, plugin, contents)
        except GlowsnakeError as error:
            problems.append(Problem(*def_line(function), str(error), plugin.mod.id))
    has_marked = any(hasattr(function, MARK) for function in plugin.functions.values())
    if not (problems or plugin.failed or has_marked):
        problems += _misspelt_hooks(plugin, specs)
    return handlers, problems


def _misspelt_hooks(plugin: Plugin, specs: Mapping[str, Spec]) -> Iterator[Problem]:
    for name, function in plugin.functions.items():
        if name not in specs and difflib.get_close_matches(name, specs, cutoff=0.75):
            words = f"{name} is never called: it is no hook, and has no @hookimpl above it."
            words += suggest(name, specs)
            yield Problem(*def_line(function), words, plugin.mod.id, warning=True)


def _restricted(handler: Handler, plugin: Plugin, contents: Contents) -> list[Handler]:
    """Applies `Registry.only_in`, `only_with` and `only_once_used`."""
    needs = plugin.registry._only_with
    kind, key = needs.get(handler.callback.function) or needs.get(None) or ("", "")
    once_used = handler.callback.function in plugin.registry._once_used
    handler = replace(handler, ruleset=plugin.registry._only_in, once_used=once_used)
    if not kind:
        return [handler]
    kind = contents.names.kinds.find(kind, plugin.mod.id)
    if kind not in contents.models:
        raise GlowsnakeError(unknown("kind", kind, contents.models))
    fields = contents.models[kind].model_fields
    key = contents.models[kind]._added_keys.find(key, plugin.mod.id)
    if key and key not in fields:
        raise GlowsnakeError(unknown("key", key, fields))
    if key and kind == "ruleset":
        return [replace(handler, rule=key)]
    used = any(entry[key or "id"] for entry in contents.entries[kind].values())
    return [handler] if used else []


def _handler(plugin: Plugin, name: str, specs: Mapping[str, Spec], names: Names) -> Handler | None:
    function, mod = plugin.functions[name], plugin.mod
    options = getattr(function, MARK, None)
    if options is None:
        if name == _REGISTER or (name in specs and _lacks_its_mark(plugin, name)):
            raise GlowsnakeError(f"{name} is never called. Put @hookimpl on the line above it.")
        return None
    hook = names.hooks.find(_hook_name(name, function), mod.id)
    if hook not in specs:
        absent = [*names.not_running]
        absent += [alias for alias, other in names.rule.aliases.items() if other in absent]
        may_be_of_an_absent_mod = hook.rpartition(":")[2].startswith(tuple(f"{m}_" for m in absent))
        if hook == _REGISTER or options["optionalhook"] or may_be_of_an_absent_mod:
            return None
        raise GlowsnakeError(unknown("hook", hook, [*specs, _REGISTER]))
    if specs[hook].in_window and (options["wrapper"] or inspect.isgeneratorfunction(function)):
        raise GlowsnakeError(f"{hook} is a hook of the window, so it must return, and not yield.")
    _check_wrapper(name, function)
    return Handler(specs[hook], Callback.of(mod.id, function, specs[hook].arguments), options)


def _lacks_its_mark(plugin: Plugin, name: str) -> bool:
    """A function with a hook's name may also declare a hook, or be called by the mod itself."""
    function = plugin.functions[name]
    declares = name.startswith(plugin.registry._prefixes) or hasattr(function, "glowsnake_spec")
    return not declares and not is_used(name, plugin.mod.python)


def _check_wrapper(name: str, function: Callable[..., Any]) -> None:
    options = getattr(function, MARK)
    if options["hookwrapper"]:
        raise GlowsnakeError("use wrapper=True in place of hookwrapper=True.")
    cached = hasattr(function, "cache_info")
    if cached and options["wrapper"]:
        raise GlowsnakeError(f"{name} is a wrapper, so it cannot be cached.")
    yields = inspect.isgeneratorfunction(inspect.unwrap(function) if cached else function)
    if yields != bool(options["wrapper"]):
        raise GlowsnakeError(f"{name} needs both a yield and @hookimpl(wrapper=True), or neither.")


def _hook_name(name: str, function: Callable[..., Any]) -> str:
    return getattr(function, MARK).get("specname") or name


def _build_types(registry: Registry) -> None:
    """Raise now for a type that pydantic cannot check, while it is clear which mod to blame."""
    for _, code in registry._code:
        if isinstance(code, Effect):
            code.adapter.rebuild(raise_errors=True)
    for _, _, field_type, _ in registry._fields:
        TypeAdapter(field_type)


def _import_hint(error: BaseException) -> str:
    name, public = getattr(error, "name", None), sys.modules["glowsnake"].__all__
    if isinstance(error, NameError) and name in public:
        return f'. Add "from glowsnake import {name}" at the top.'
    if (
        isinstance(error, ImportError)
        and name == "glowsnake"
        and (found := re.search("'(.+?)'", str(error)))
    ):
        return "." + suggest(found[1], public)
    return ""
