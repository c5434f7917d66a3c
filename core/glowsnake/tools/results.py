"""Playing a game of AIs to its end, giving up on one that has none, and reporting the result."""

from collections.abc import Callable
from typing import Any

from glowsnake import limits
from glowsnake.api.game import Game

_PATIENCE = 4
"""Moves for each cell of the board, after which a game counts as stalled or endless."""


def play_out(
    game: Game, max_moves: int | None = None, prepare: Callable[[Game], None] | None = None
) -> str:
    """Step a game until it ends, and say why: `game.ended`, a `stalemate`, or "max_moves".

    `prepare` is called before each step, to steer snakes from outside.
    """
    while game.ended is None:
        if max_moves is not None and game.moves >= max_moves:
            return "max_moves"
        if why := stalemate(game, capped=max_moves is not None):
            return why
        moves = game.moves
        if prepare:
            prepare(game)
        game.step()
        if game.moves == moves and not game.over:
            return "stalled"  # every snake is frozen for good
    return game.ended


def stalemate(game: Game, *, capped: bool = False, idle_ms: int = 0) -> str | None:
    """Why a game of AIs will never end by itself; None if it still may.

    "stalled": nothing has been eaten for a long time, or `idle_ms`, the time since a snake last
    moved, shows that all are frozen for good. "endless": snakes win lives back and no clock runs.
    A game that the caller has `capped` at a number of moves is never endless.
    """
    patience = _PATIENCE * game.size[0] * game.size[1]
    if idle_ms >= limits.LONGEST_WAIT_MS or game.moves - game.last_meal >= patience:
        return "stalled"
    return "endless" if not capped and game.moves >= patience and _wins_lives(game) else None


def _wins_lives(game: Game) -> bool:
    """With no clock, a decent AI never runs out of lives that can be won back, or not lost."""
    rules = game.rules
    gained = any(s.alive and s.lives + s.deaths > rules.lives for s in game.snakes)
    safe = any(
        has.status.invulnerable and has.until_ms is None
        for snake in game.snakes
        for has in snake.statuses.values()
    )
    return (gained or safe) and game.round == 1 and not rules.time_limit_s


def result_of(game: Game, ended: str) -> dict[str, Any]:
    """One game's result as `sim --json` prints it. `ended` says why play stopped."""
    usual = game.catalog.get("ai")  # the default AI plays for one that is missing
    ais = {snake: usual.id if usual and snake.ai == "" else snake.ai for snake in game.snakes}
    snakes = [
        {
            "seat": "human" if snake.human else ais[snake] or "ai",
            "ai": ais[snake],
            "score": snake.score,
            "length": snake.length,
            "deaths": snake.deaths,
            "won": snake in game.winners,
            "eaten": dict(sorted(snake.eaten.items())),
        }
        for snake in game.snakes
        if not snake.follows
    ]
    return {
        "seed": game.seed,
        "moves": game.moves,
        "ms": game.now_ms,
        "ended": ended,
        "digest": game.digest(),
        "snakes": snakes,
    }
