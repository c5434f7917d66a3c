"""Calls handlers through pluggy, each inside the guard.

pluggy stops at the first handler that raises, and knows nothing of `mod`. So it is given proxies,
which all take a game's guard and the call's arguments. One manager then serves every game of a
catalog, and forking a game costs nothing here.
"""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import cache
from types import SimpleNamespace
from typing import Any

import pluggy

from glowsnake import hookspecs
from glowsnake.content.code import Handler, Hooks, Spec
from glowsnake.engine import answers
from glowsnake.engine.guard import Guard, Mode
from glowsnake.problems import GlowsnakeError

CORE_SPECS = {
    name: Spec.of(function)
    for name, function in vars(hookspecs).items()
    if hasattr(function, "glowsnake_spec") and name != "register"
}


def connect(specs: dict[str, Spec], handlers: list[Handler]) -> Hooks:
    everywhere = _callers([handler for handler in handlers if handler.ruleset is None])

    @cache
    def narrowed(lineage: tuple[str, ...]) -> dict[str, Callable[..., Any]]:
        if not any(handler.ruleset in lineage for handler in handlers):
            return everywhere
        return _callers([handler for handler in handlers if handler.ruleset in (None, *lineage)])

    return Hooks(specs, handlers, everywhere, narrowed)


def _callers(handlers: list[Handler]) -> dict[str, Callable[..., Any]]:
    manager = pluggy.PluginManager("glowsnake")
    heard = {handler.spec.key: handler.spec for handler in handlers}
    for key, spec in heard.items():
        manager.add_hookspecs(SimpleNamespace(**{key: _declare(spec)}))  # type: ignore[arg-type]
    for handler in handlers:
        manager.register(SimpleNamespace(**{handler.spec.key: _proxy(handler)}), str(id(handler)))
    callers: dict[str, Callable[..., Any]] = {}
    for key in heard:
        caller: pluggy.HookCaller = getattr(manager.hook, key)
        first, *others = caller.get_hookimpls()
        # pluggy's dispatch is slow, so call a lone handler directly.
        callers[key] = caller if others or first.wrapper else first.function
    return callers


def _declare(spec: Spec) -> Callable[..., Any]:
    def hook(guard: Guard, arguments: dict[str, Any]) -> None: ...

    return hookspecs.hookspec(firstresult=spec.question)(hook)


def _proxy(handler: Handler) -> Callable[..., Any]:
    callback, check = handler.callback, answers.BY_HOOK.get(handler.spec.key)
    mode = Mode.ASKING if handler.spec.question else Mode.PLAYING

    def call(guard: Guard, arguments: dict[str, Any]) -> Any:
        return guard.run(callback, arguments, check, mode)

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

        wrapper = guard.run(callback, arguments, None, mode)
        started = wrapper is not None and resume(None, ends=False)
        result = yield
        changed = started and resume(result, ends=True)
        return changed[0] if changed else result

    options = {key: bool(handler.options.get(key)) for key in ("tryfirst", "trylast", "wrapper")}
    proxy: Callable[..., Any] = wrap if options["wrapper"] else call
    return hookspecs.hookimpl(**options)(proxy)  # type: ignore[call-overload, no-any-return]
