"""What pluggy calls in place of a mod's handler. Each runs that handler inside a game's guard."""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import wraps
from typing import Any

from glowsnake.content.code import Callback, Handler
from glowsnake.engine.hooks import answers
from glowsnake.engine.hooks.guard import Check, Guard, Mode
from glowsnake.engine.hooks.hook_answers import BY_HOOK
from glowsnake.engine.state import since
from glowsnake.problems import GlowsnakeError

ADDRESSED_HOOKS = ("game_restored", "game_started", "round_started")
"""The hooks that `emit_to` may send."""
ADDRESSEES = "<to>"
"""The argument in which `emit_to` lists the mods that are to hear it."""


def proxy_for(handler: Handler, *, rescues: bool) -> Callable[..., Any]:
    """`rescues` is whether the handler's mod answers `prevent_death`."""
    hook, callback = handler.spec.key, handler.callback
    check = BY_HOOK.get(hook)
    only_looks = handler.spec.question or hook in ("advise_ai", "show_agent")
    mode = Mode.ASKING if only_looks else Mode.PLAYING
    if handler.options.get("wrapper"):
        return _wrapper_proxy(hook, callback, check, mode)
    if hook == "advise_ai":
        callback = _checked_advice(callback)
    elif hook == "show_agent":
        callback = _checked_channels(callback)

    def call(guard: Guard, arguments: dict[str, Any]) -> Any:
        return guard.run(callback, arguments, check, mode)

    def note_who_spares(guard: Guard, arguments: dict[str, Any]) -> Any:
        answer = call(guard, arguments)
        if answer is not None:
            guard.spared_by = callback.mod
        return answer

    def hear_own_rescue(guard: Guard, arguments: dict[str, Any]) -> None:
        hears_all = guard.world.rules_version < since.RESCUERS_HEAR_ONLY_THEIR_OWN
        if hears_all or arguments["by"] == callback.mod:
            call(guard, arguments)

    def hear_if_addressed(guard: Guard, arguments: dict[str, Any]) -> None:
        if (own := _own_arguments(arguments, callback.mod)) is not None:
            call(guard, own)

    if hook == "prevent_death":
        return note_who_spares
    if hook == "death_prevented" and rescues:
        return hear_own_rescue
    return hear_if_addressed if hook in ADDRESSED_HOOKS else call


def one_after_another(mod: str, proxies: list[Callable[..., Any]]) -> Callable[..., Any]:
    """So that a silenced mod costs one check, however many entries it has."""

    def call(guard: Guard, arguments: dict[str, Any]) -> None:
        for proxy in proxies:
            if mod in guard.silenced:
                return
            proxy(guard, arguments)

    return call


def _wrapper_proxy(
    hook: str, callback: Callback, check: Check | None, mode: Mode
) -> Callable[..., Any]:
    """A wrapper is a generator. Each half is guarded alone, and a fault changes no result."""

    def resume(guard: Guard, generator: Any, sent: Any, *, ends: bool) -> list[Any] | None:
        """Run to the yield or to the end. Returns the answer in a list, or None on a fault."""

        def send() -> list[Any]:
            try:
                generator.send(sent)
                answer, ended = None, False
            except StopIteration as stop:
                answer, ended = stop.value, True
            if ended != ends:
                raise GlowsnakeError("a wrapper must yield exactly once.")
            if check and answer is not None and (wanted := check(guard.world.board, answer)):
                raise GlowsnakeError(f"the wrapper's answer, {answer!r:.60}, is not {wanted}.")
            return [answer]

        send.__wrapped__ = callback.function  # type: ignore[attr-defined]
        half = replace(callback, function=send, wants=())
        result: list[Any] | None = guard.run(half, {}, None, mode)
        return result

    def wrap(guard: Guard, arguments: dict[str, Any]) -> Generator[None, Any, Any]:
        if hook == "advise_ai":
            arguments["worths"].are_steady = False
        own = _own_arguments(arguments, callback.mod)
        generator = None if own is None else guard.run(callback, own, None, mode)
        has_started = generator is not None and resume(guard, generator, None, ends=False)
        result = yield
        finished = has_started and resume(guard, generator, result, ends=True)
        if not finished:
            return result
        (answer,) = finished
        if hook == "prevent_death" and answer and not result:
            guard.spared_by = callback.mod
        return answer

    return wrap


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
        holds = callback.function(**{name: offered[name] for name in callback.wants})
        worths.are_steady &= holds is True
        for cell, worth in advised.items():
            new = worths.get(cell) is not worth
            if new and (answers.is_cell(board, cell) or not isinstance(worth, int | float)):
                raise GlowsnakeError(
                    f"worths takes cells on the board and numbers, not {cell!r:.30}: {worth!r:.30}."
                )
        worths.clear()
        worths.update(advised)

    return replace(callback, function=advise, wants=tuple({"game", "worths", *callback.wants}))


def _checked_channels(callback: Callback) -> Callback:
    """Each mod fills a dict of its own, and its channels get its id in front."""

    @wraps(callback.function)
    def show(**offered: Any) -> None:
        channels, board = offered["channels"], offered["game"]._world.board
        own = offered["channels"] = {}
        callback.function(**{name: offered[name] for name in callback.wants})
        for name, cells in own.items():
            if not (isinstance(name, str) and isinstance(cells, dict)):
                raise GlowsnakeError(f"a channel is a dict under a name, not {cells!r:.60}.")
            for cell, share in cells.items():
                is_share = isinstance(share, int | float) and 0 <= share <= 1
                if answers.is_cell(board, cell) or not is_share:
                    raise GlowsnakeError(
                        "a channel takes cells on the board and numbers from 0 to 1,"
                        f" not {cell!r:.30}: {share!r:.30}."
                    )
            channels[f"{callback.mod}/{name}"] = cells

    return replace(callback, function=show, wants=tuple({"game", "channels", *callback.wants}))
