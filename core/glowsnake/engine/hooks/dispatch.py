"""Calls handlers through pluggy, each inside the guard.

pluggy stops at the first handler that raises, and knows nothing of `mod`. So it is given proxies,
which all take a game's guard and the call's arguments. One manager then serves every game of a
catalog, and forking a game costs nothing here.
"""

from collections.abc import Callable, Collection, Generator, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import Any

import pluggy

from glowsnake import hookspecs, window_hooks
from glowsnake.content.code import Handler, Hooks, Spec
from glowsnake.engine.hooks.guard import Guard
from glowsnake.engine.hooks.proxies import one_after_another, proxy_for

CORE_SPECS = {
    name: Spec.of(function)
    for name, function in vars(hookspecs).items()
    if hasattr(function, "glowsnake_spec") and name != "register"
} | {
    name: Spec.of_window(function)
    for name, function in vars(window_hooks).items()
    if hasattr(function, "glowsnake_spec")
}


def connect(specs: dict[str, Spec], handlers: list[Handler]) -> Hooks:
    """A handler may be only for one ruleset, or only for rules that have some key set."""
    in_window: dict[str, list[Handler]] = {}
    for handler in handlers:
        if handler.spec.in_window:
            in_window.setdefault(handler.spec.key, []).append(handler)
    handlers = [handler for handler in handlers if not handler.spec.in_window]
    rulesets = {handler.ruleset for handler in handlers if handler.ruleset}
    keys = {handler.rule for handler in handlers if handler.rule}
    waiting = frozenset(handler.callback.mod for handler in handlers if handler.once_used)

    @cache
    def callers(met: frozenset[str], used: frozenset[str]) -> dict[str, Callable[..., Any]]:
        """For games with these rulesets and keys, and these of the waiting mods."""
        awake = (each for each in handlers if not each.once_used or each.callback.mod in used)
        return _callers([each for each in awake if {each.ruleset, each.rule} <= {None, *met}])

    def callers_for(rules: Any, used: Collection[str]) -> dict[str, Callable[..., Any]]:
        keys_set = [key for key in keys if rules[key]]
        met = frozenset([*keys_set, *rulesets.intersection(rules.lineage)])
        return callers(met, waiting.intersection(used))

    return Hooks(
        specs, handlers, callers(frozenset(), frozenset()), callers_for, in_window, waiting
    )


class _Plugin:
    """Not a `SimpleNamespace`: pluggy compares each new plugin with all the others."""

    def __init__(self, hook: str, proxy: Callable[..., Any]) -> None:
        setattr(self, hook, proxy)

    def __dir__(self) -> list[str]:
        """pluggy inspects every name listed, and a manager may be built in the middle of a game."""
        return list(vars(self))


def _callers(handlers: list[Handler]) -> dict[str, Callable[..., Any]]:
    manager = pluggy.PluginManager("glowsnake")
    heard = {handler.spec.key: handler.spec for handler in handlers}
    for key, spec in heard.items():
        manager.add_hookspecs(_Plugin(key, _declare(spec)))  # type: ignore[arg-type]
    rescuers = {each.callback.mod for each in handlers if each.spec.key == "prevent_death"}
    for key in heard:
        for group in _grouped([each for each in handlers if each.spec.key == key]):
            mod = group[0].callback.mod
            proxies = [proxy_for(handler, rescues=mod in rescuers) for handler in group]
            proxy = proxies[0] if len(group) == 1 else one_after_another(mod, proxies)
            manager.register(_Plugin(key, _marked(proxy, group[0].options)))
    callers: dict[str, Callable[..., Any]] = {}
    for key in heard:
        caller: pluggy.HookCaller = getattr(manager.hook, key)
        first, *others = caller.get_hookimpls()
        # pluggy's dispatch is slow, so call a lone handler directly.
        callers[key] = caller if others or first.wrapper else first.function
    return callers


def _grouped(handlers: list[Handler]) -> list[list[Handler]]:
    """A mod's entries that react to one event go together. Every other handler stands alone."""
    groups = groupby(handlers, lambda each: each.callback.mod if each.callback.where else id(each))
    return [list(group) for _, group in groups]


def call_in_order(handlers: Sequence[tuple[Callable[[], Any], Mapping[str, Any]]]) -> None:
    """Call one mod's `register` handlers, each with its `@hookimpl` options, by pluggy's rules."""
    if len(handlers) < 2 and not any(options.get("wrapper") for _, options in handlers):
        for call, _ in handlers:  # making a manager for every mod would slow the start
            call()
        return
    manager = pluggy.PluginManager("glowsnake")
    for call, options in reversed(handlers):  # pluggy calls the last first
        manager.register(_Plugin("register", _marked(_without_arguments(call, options), options)))
    manager.hook.register()


def _without_arguments(call: Callable[[], Any], options: Mapping[str, Any]) -> Callable[[], Any]:
    def wrap() -> Generator[None, Any, Any]:
        return (yield from call())

    return wrap if options.get("wrapper") else lambda: call()


def _marked(proxy: Callable[..., Any], options: Mapping[str, Any]) -> Callable[..., Any]:
    chosen = {key: bool(options.get(key)) for key in ("tryfirst", "trylast", "wrapper")}
    return hookspecs.hookimpl(**chosen)(proxy)  # type: ignore[call-overload, no-any-return]


def _declare(spec: Spec) -> Callable[..., Any]:
    def hook(guard: Guard, arguments: dict[str, Any]) -> None: ...

    return hookspecs.hookspec(firstresult=spec.question)(hook)
