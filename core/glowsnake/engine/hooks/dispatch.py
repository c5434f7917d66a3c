"""Calls handlers through pluggy, each inside the guard.

pluggy stops at the first handler that raises, and knows nothing of `mod`. So it is given proxies,
which all take a game's guard and the call's arguments. One manager then serves every game of a
catalog, and forking a game costs nothing here.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import replace
from functools import cache, wraps
from itertools import groupby
from types import SimpleNamespace
from typing import Any

import pluggy

from glowsnake import hookspecs
from glowsnake.content.code import Callback, Handler, Hooks, Spec
from glowsnake.engine.hooks import answers
from glowsnake.engine.hooks.guard import Guard, Mode
from glowsnake.engine.hooks.hook_answers import BY_HOOK
from glowsnake.engine.state import since
from glowsnake.problems import GlowsnakeError

CORE_SPECS = {
    name: Spec.of(function)
    for name, function in vars(hookspecs).items()
    if hasattr(function, "glowsnake_spec") and name != "register"
}
ADDRESSED_HOOKS = ("game_restored", "game_started", "round_started")
"""The hooks that `emit_to` may send."""
ADDRESSEES = "<to>"
"""The argument in which `emit_to` lists the mods that are to hear it."""


def connect(specs: dict[str, Spec], handlers: list[Handler]) -> Hooks:
    rulesets = {handler.ruleset for handler in handlers if handler.ruleset}
    keys = {handler.rule for handler in handlers if handler.rule}

    @cache
    def callers(met: frozenset[str]) -> dict[str, Callable[..., Any]]:
        return _callers([each for each in handlers if {each.ruleset, each.rule} <= {None, *met}])

    last: tuple[Any, dict[str, Callable[..., Any]]] = (None, {})

    def narrowed(rules: Any) -> dict[str, Callable[..., Any]]:
        nonlocal last  # forks and new games ask about the same rules over and over
        if (known := last)[0] is not rules:
            met = [key for key in keys if rules[key]]
            last = known = rules, callers(frozenset([*met, *rulesets.intersection(rules.lineage)]))
        return known[1]

    return Hooks(specs, handlers, callers(frozenset()), narrowed)


class _Plugin:
    """Not a `SimpleNamespace`: pluggy compares each new plugin with all the others."""

    def __init__(self, hook: str, proxy: Callable[..., Any]) -> None:
        setattr(self, hook, proxy)


def _callers(handlers: list[Handler]) -> dict[str, Callable[..., Any]]:
    manager = pluggy.PluginManager("glowsnake")
    heard = {handler.spec.key: handler.spec for handler in handlers}
    for key, spec in heard.items():
        manager.add_hookspecs(SimpleNamespace(**{key: _declare(spec)}))  # type: ignore[arg-type]
    rescuers = {each.callback.mod for each in handlers if each.spec.key == "prevent_death"}
    for key in heard:
        for group in _grouped([each for each in handlers if each.spec.key == key]):
            mod = group[0].callback.mod
            proxies = [_proxy(handler, rescues=mod in rescuers) for handler in group]
            proxy = proxies[0] if len(group) == 1 else _one_after_another(mod, proxies)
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


def _one_after_another(mod: str, proxies: list[Callable[..., Any]]) -> Callable[..., Any]:
    """So that a silenced mod costs one check, however many entries it has."""

    def call(guard: Guard, arguments: dict[str, Any]) -> None:
        for proxy in proxies:
            if mod in guard.silenced:
                return
            proxy(guard, arguments)

    return call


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


def _proxy(handler: Handler, *, rescues: bool) -> Callable[..., Any]:
    callback, check = handler.callback, BY_HOOK.get(handler.spec.key)
    if handler.spec.key == "advise_ai" and not handler.options.get("wrapper"):
        callback = _checked_advice(callback)
    mode = Mode.ASKING if handler.spec.question or handler.spec.key == "advise_ai" else Mode.PLAYING

    def call(guard: Guard, arguments: dict[str, Any]) -> Any:
        return guard.run(callback, arguments, check, mode)

    def spare(guard: Guard, arguments: dict[str, Any]) -> Any:
        if (answer := call(guard, arguments)) is not None:
            guard.spared_by = callback.mod
        return answer

    def hear_own_rescue(guard: Guard, arguments: dict[str, Any]) -> None:
        hears_all = guard.world.rules_version < since.RESCUERS_HEAR_ONLY_THEIR_OWN
        if hears_all or arguments["by"] == callback.mod:
            call(guard, arguments)

    def hear_if_addressed(guard: Guard, arguments: dict[str, Any]) -> None:
        if (own := _own_arguments(arguments, callback.mod)) is not None:
            call(guard, own)

    def wrap(guard: Guard, arguments: dict[str, Any]) -> Generator[None, Any, Any]:
        def resume(sent: Any, ends: bool) -> list[Any] | None:
            """Run to the yield or to the end. Returns the answer in a list, or None on a fault."""

            def send() -> list[Any]:
                try:
                    wrapper.send(sent)
                    answer, ended = None, False
                except StopIteration as stop:
                    answer, ended = stop.value, True
                if ended != ends:
                    raise GlowsnakeError("a wrapper must yield exactly once.")
                if check and answer is not None and (wanted := check(guard.world.board, answer)):
                    raise GlowsnakeError(f"the wrapper's answer, {answer!r:.60}, is not {wanted}.")
                return [answer]

            send.__wrapped__ = callback.function  # type: ignore[attr-defined]
            result: list[Any] | None = guard.run(
                replace(callback, function=send, wants=()), {}, None, mode
            )
            return result

        own = _own_arguments(arguments, callback.mod)
        wrapper: Any = None if own is None else guard.run(callback, own, None, mode)
        started = wrapper is not None and resume(None, ends=False)
        result = yield
        changed = started and resume(result, ends=True)
        if changed and changed[0] and not result and handler.spec.key == "prevent_death":
            guard.spared_by = callback.mod
        return changed[0] if changed else result

    special: dict[str, Callable[..., Any]] = dict.fromkeys(ADDRESSED_HOOKS, hear_if_addressed)
    if rescues:
        special |= {"prevent_death": spare, "death_prevented": hear_own_rescue}
    return wrap if handler.options.get("wrapper") else special.get(handler.spec.key, call)


def _own_arguments(arguments: dict[str, Any], mod: str) -> dict[str, Any] | None:
    """None if `emit_to` has left this mod out."""
    if ADDRESSEES not in arguments:
        return arguments
    return arguments | arguments[ADDRESSEES][mod] if mod in arguments[ADDRESSEES] else None


def _checked_advice(callback: Callback) -> Callback:
    """Bad advice is the fault of the mod that gives it, and not of the AI that reads it."""

    @wraps(callback.function)
    def advise(**offered: Any) -> None:
        worths, board = offered["worths"], offered["game"]._world.board
        advised = offered["worths"] = dict(worths)
        callback.function(**{name: offered[name] for name in callback.wants})
        for cell, worth in advised.items():
            new = worths.get(cell) is not worth
            if new and (answers.is_cell(board, cell) or not isinstance(worth, int | float)):
                raise GlowsnakeError(
                    f"worths takes cells on the board and numbers, not {cell!r:.30}: {worth!r:.30}."
                )
        worths.clear()
        worths.update(advised)

    return replace(callback, function=advise, wants=tuple({"game", "worths", *callback.wants}))
