"""Runs mods' code for the window: timed, with the game read-only, and with faults contained."""

import logging
import secrets
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from glowsnake.api.player import Player
from glowsnake.content.code import Callback
from glowsnake.drawing.block_checks import BlockChecker
from glowsnake.engine.hooks import running
from glowsnake.engine.hooks.blame import place_of_fault
from glowsnake.engine.hooks.guard import Mode
from glowsnake.engine.hooks.mod import Mod
from glowsnake.problems import GlowsnakeError, OverdueError, Problem, as_sentence, describe, quoted

log = logging.getLogger("glowsnake")


class ModFailedError(GlowsnakeError):
    """A mod's page, button or hook has failed."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(str(problem))
        self.problem = problem


@dataclass(frozen=True, slots=True)
class Answer:
    """What a function must return, unless it returns None."""

    annotation: Any
    called: str
    tidy: Callable[[Any], Any] = lambda answer: answer
    """Turns a shorter way to answer into the full one."""


class _ModAtWindow(Mod):
    """Its profile is the player's own. Its stores are those of `player.game`, to read."""

    def __init__(self, player: Player) -> None:
        mod_id, game = player._mod_id, player.game
        if not (game and mod_id in game._world.contents.settings):
            game = player.catalog._blank_game("", {}, 0, strict=False)
            game._world.guard.mode = Mode.WINDOW
        world = game._world
        super().__init__(mod_id, world.contents.settings[mod_id], secrets.token_hex(), world.guard)
        self._player = player
        self._stores = dict(world.mods[mod_id]._stores) if mod_id in world.mods else {}

    @property
    def random(self) -> Any:
        return self._random

    @property
    def profile(self) -> MutableMapping[Any, Any]:
        return self._player.profile


def failure_of(mod: str, cause: str) -> str:
    return f"{as_sentence(cause)} The mod {quoted(mod)} has failed."


def call(
    callback: Callback, player: Player, offered: Mapping[str, Any], answer: Answer | None = None
) -> Any:
    """Its checked answer. A fault raises `ModFailedError`, and leaves the profile as it was."""
    contents = player.catalog._build.contents

    def run() -> Any:
        given = {**offered, "player": player}
        if "mod" in callback.wants:
            given["mod"] = _ModAtWindow(player)
        result = callback.function(**{name: given[name] for name in callback.wants})
        if answer is None or result is None:
            return result
        # Checking is timed too, since it runs the mod's generators.
        checker = BlockChecker(contents, callback.mod, player.catalog)
        return checker.check(answer.tidy(result), answer.annotation, answer.called)

    try:
        with _read_only(player, callback):
            result = running.watched(run, {}, callback.mod not in contents.names.built_in)
        player._keep_profile()
    except (Exception, SystemExit, OverdueError) as error:
        if running.is_for_an_outer_call(error):
            raise
        place = place_of_fault(contents, callback, error)
        log.info("%s", place[0], exc_info=error)
        words = failure_of(callback.mod, describe(error))
        raise ModFailedError(Problem(*place, words, callback.mod)) from error
    return result


@contextmanager
def _read_only(player: Player, callback: Callback) -> Iterator[None]:
    if player.game is None:
        yield
        return
    world = player.game._world
    guard = world.guard
    mode, work, depth = guard.mode, guard.work, len(guard.stack)
    guard.mode = Mode.WINDOW
    if callback.mod in world.contents.settings:
        guard.stack.append(callback)  # so that its short names mean what they do in play
    try:
        yield
    finally:
        guard.mode, guard.work = mode, work
        del guard.stack[depth:]
