"""Runs the effects of a button."""

from dataclasses import replace

from glowsnake.api import checked
from glowsnake.api.game import Game
from glowsnake.api.player import Notice, Player
from glowsnake.api.window_guard import ModFailedError, failure_of
from glowsnake.content.effects import EffectCall
from glowsnake.engine.hooks.guard import SilencedError
from glowsnake.engine.rules.game.profiles import hand_out
from glowsnake.problems import GlowsnakeError, Problem

Effects = tuple[EffectCall, ...]


def run_effects(player: Player, effects: Effects) -> None:
    """They are tried on a copy first, so that a game is marked as edited only if they change it."""
    window, paused = player._window, _paused_game(player)
    if paused:
        trial = _with_the_same_luck(paused)
    else:
        trial = player.catalog._blank_game("", {}, None, strict=False)
    world, seat = trial._world, player.snake.seat if paused and player.snake else None
    hand_out(world, player.profiles)
    before, digest, shown = trial.profiles, trial.digest(), world.events_shown
    _try(player, effects, trial, seat)
    after = trial.profiles
    hand_out(world, before)
    if paused and trial.digest() != digest:
        paused.apply(_as_data(effects), None if seat is None else paused.snakes[seat])
    else:
        window.profiles.merge(before, {mod: after.get(mod, {}) for mod in before | after})
    for serial, _, kind, _, color, text, _, sound in world.events:
        if serial > shown and kind in ("text", "sound"):
            window.notices.append(Notice(text, None, color, sound))


def _paused_game(player: Player) -> Game | None:
    """Not one that is played without this mod."""
    game = player.game
    return game if game and not game.over and player._mod_id in game._world.contents.mods else None


def _with_the_same_luck(game: Game) -> Game:
    """A fork in which chance falls as it will in the game."""
    twin = game.fork(game.seed)
    twin._world.random.state = game._world.random.state
    for mod_id, mod in game._world.mods.items():
        twin._world.mod(mod_id)._random.state = mod._random.state
    return twin


def _as_data(effects: Effects) -> list[object]:
    """As a replay keeps them, and as a game with a catalog of its own can read them."""
    return [call.table() for call in effects]


def _try(player: Player, effects: Effects, trial: Game, seat: int | None) -> None:
    """Not through `Game.apply`, after which a game with no snakes would end."""
    world, known, mod = trial._world, len(trial.problems), player._mod_id
    world.guard.quiet, world.guard.strict = True, False
    snake = None if seat is None else trial.snakes[seat]
    given = effects if trial.catalog is player.catalog else _as_data(effects)
    try:
        with world.working():
            checked.effects(world, given, snake, None).run(world)
    except GlowsnakeError as error:
        raise ModFailedError(
            Problem(*effects[0].place(), failure_of(mod, str(error)), mod)
        ) from None
    except SilencedError:
        pass  # it has been reported
    for fault in (each for each in trial.problems[known:] if not each.warning):
        cause = fault.message.rpartition(". The mod ")[0] or fault.message
        if fault.mod not in world.contents.mods:  # effects that came as data have no author
            fault = Problem(*effects[0].place(), "", mod)
        raise ModFailedError(replace(fault, message=failure_of(fault.mod or mod, cause)))
