"""Runs the effects of a button."""

from glowsnake.api import checked
from glowsnake.api.game import Game
from glowsnake.api.player import Notice, Player
from glowsnake.api.window_guard import ModFailedError
from glowsnake.content.effects import EffectCall
from glowsnake.engine.rules.game.profiles import hand_out


def run_effects(player: Player, effects: tuple[EffectCall, ...]) -> None:
    """They are tried on a copy first, so that a game is marked as edited only if they change it."""
    window, paused = player._window, player.game if player.game and not player.game.over else None
    if paused and player._mod_id not in paused._world.contents.settings:
        paused = None
    trial = paused.fork() if paused else player.catalog._blank_game("", {}, None, strict=False)
    world, seat = trial._world, player.snake.seat if paused and player.snake else None
    hand_out(world, player.profiles)
    before, digest, shown = trial.profiles, trial.digest(), world.events_shown
    # As data, since a game may have a catalog of its own.
    tables = [call.table() for call in effects]
    _apply(trial, tables if paused else effects, seat)
    after = trial.profiles
    hand_out(world, before)
    if paused and trial.digest() != digest:
        paused.apply(tables, None if seat is None else paused.snakes[seat])
    else:
        window.profiles.merge(before, {mod: after.get(mod, {}) for mod in before | after})
    for serial, _, kind, _, color, text, _, sound in world.events:
        if serial > shown and kind in ("text", "sound"):
            window.notices.append(Notice(text, None, color, sound))


def _apply(trial: Game, effects: object, seat: int | None) -> None:
    """Not through `Game.apply`, after which a game with no snakes would end."""
    world, known = trial._world, len(trial.problems)
    snake = None if seat is None else trial.snakes[seat]
    with world.working():
        checked.effects(world, effects, snake, None).run(world)
    if faults := [each for each in trial.problems[known:] if not each.warning]:
        raise ModFailedError(faults[0])
