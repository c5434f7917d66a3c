"""Calls handlers through pluggy, each inside the guard.

pluggy stops at the first handler that raises, and knows nothing of `mod`. So it is given proxies,
which all take a game's guard and the call's arguments. One manager then serves every game of a
catalog, and forking a game costs nothing here.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, get_args

import pluggy

from glowsnake import hookspecs
from glowsnake.content.code import Callback
from glowsnake.engine.guard import Check, Guard, Mode
from glowsnake.grid import DIRECTIONS
from glowsnake.problems import GlowsnakeError

if TYPE_CHECKING:
    from glowsnake.engine.world import World


def is_direction(world: World, answer: Any) -> str | None:
    return None if answer in DIRECTIONS else "a Direction"


def is_cell(world: World, answer: Any) -> str | None:
    is_pair = type(answer) is tuple and len(answer) == 2
    whole = is_pair and type(answer[0]) is int and type(answer[1]) is int
    return None if whole and answer in world.board else "a cell (x, y) on the board"


def _is_bool(world: World, answer: Any) -> str | None:
    return None if isinstance(answer, bool) else "True or False"


def _is_passage(world: World, answer: Any) -> str | None:
    return None if answer in get_args(hookspecs.Passage) else '"pass", "block" or "kill"'


_CHECKS: dict[str, Check] = {
    "snake_turns": is_direction,
    "move_leads": is_cell,
    "tile_passage": _is_passage,
    "may_eat": _is_bool,
    "prevent_death": _is_bool,
}


@dataclass(frozen=True)
class Spec:
    name: str
    arguments: tuple[str, ...]
    question: bool

    @classmethod
    def of(cls, function: Callable[..., Any]) -> Spec:
        options = getattr(function, "glowsnake_spec", {})
        arguments = dict.fromkeys(["game", *inspect.signature(function).parameters])
        return cls(function.__name__, tuple(arguments), bool(options.get("firstresult")))


CORE_SPECS = {
    name: Spec.of(function)
    for name, function in vars(hookspecs).items()
    if hasattr(function, "glowsnake_spec") and name != "register"
}


@dataclass(frozen=True)
class Handler:
    spec: Spec
    callback: Callback
    options: dict[str, Any]
    """`tryfirst`, `trylast` and `wrapper`, as given to `@hookimpl`."""


class Hooks:
    def __init__(self, specs: dict[str, Spec], handlers: list[Handler]) -> None:
        self.specs, self.handlers = specs, handlers
        manager = pluggy.PluginManager("glowsnake")
        heard = {handler.spec.name: handler.spec for handler in handlers}
        for name, spec in heard.items():
            manager.add_hookspecs(SimpleNamespace(**{name: _declare(spec)}))  # type: ignore[arg-type]
        for handler in handlers:
            manager.register(
                SimpleNamespace(**{handler.spec.name: _proxy(handler)}), str(id(handler))
            )
        self.callers: dict[str, Callable[..., Any]] = {}
        """Only the hooks that somebody hears."""
        for name in heard:
            caller: pluggy.HookCaller = getattr(manager.hook, name)
            first, *others = caller.get_hookimpls()
            # With one plain handler pluggy has nothing to order, and its call costs six bare moves.
            self.callers[name] = caller if others or first.wrapper else first.function


def _declare(spec: Spec) -> Callable[..., Any]:
    def hook(guard: Guard, arguments: dict[str, Any]) -> None: ...

    return hookspecs.hookspec(firstresult=spec.question)(hook)


def _proxy(handler: Handler) -> Callable[..., Any]:
    callback, check = handler.callback, _CHECKS.get(handler.spec.name)
    mode = Mode.ASKING if handler.spec.question else Mode.PLAYING

    def call(guard: Guard, arguments: dict[str, Any]) -> Any:
        return guard.run(callback, arguments, check, mode)

    def wrap(guard: Guard, arguments: dict[str, Any]) -> Generator[None, Any, Any]:
        def resume(sent: Any, ends: bool) -> list[Any] | None:
            """Run to the yield or to the end. The answer comes in a list, unlike a fault."""

            def send() -> list[Any]:
                try:
                    wrapper.send(sent)
                    answer, ended = None, False
                except StopIteration as stop:
                    answer, ended = stop.value, True
                if ended != ends:
                    raise GlowsnakeError("a wrapper must yield exactly once.")
                if check and answer is not None and (wanted := check(guard.world, answer)):
                    raise GlowsnakeError(f"the wrapper's answer, {answer!r:.60}, is not {wanted}.")
                return [answer]

            send.__wrapped__ = callback.function  # type: ignore[attr-defined]
            answers: list[Any] | None = guard.run(
                replace(callback, function=send, wants=()), {}, None, mode
            )
            return answers

        wrapper = guard.run(callback, arguments, None, mode)
        started = wrapper is not None and resume(None, ends=False)
        result = yield
        answers = started and resume(result, ends=True)
        return answers[0] if answers else result

    options = {key: bool(handler.options.get(key)) for key in ("tryfirst", "trylast", "wrapper")}
    proxy: Callable[..., Any] = wrap if options["wrapper"] else call
    return hookspecs.hookimpl(**options)(proxy)  # type: ignore[call-overload, no-any-return]
