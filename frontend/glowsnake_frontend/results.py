"""When a game of AIs is given up, and what is told of one that is over."""

from typing import Any

from glowsnake import Game

STALL_MOVES_A_CELL = 4


def stuck(game: Game, *, capped: bool = False) -> str | None:
    """Why a game of AIs would never end by itself, if that has become plain."""
    patience = STALL_MOVES_A_CELL * game.size[0] * game.size[1]
    if game.moves - game.last_meal >= patience:
        return "stalled"
    return "endless" if not capped and game.moves >= patience and _wins_lives(game) else None


def _wins_lives(game: Game) -> bool:
    """Where lives can be won back and no clock runs, a fair AI never runs out of them."""
    rules = game.rules
    gained = any(s.alive and s.lives + s.deaths > rules.lives for s in game.snakes)
    return gained and game.round == 1 and not rules.time_limit_s


def result_of(game: Game, ended: str) -> dict[str, Any]:
    usual = game.catalog.get("ai")  # it stands in for one that is missing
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
    ]
    return {
        "seed": game.seed,
        "moves": game.moves,
        "ms": game.now_ms,
        "ended": ended,
        "digest": game.digest(),
        "snakes": snakes,
    }
