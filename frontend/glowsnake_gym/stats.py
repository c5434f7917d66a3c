"""The part of the full observation that lies on no cell: the snake, the clock and a choice."""

import zlib
from collections.abc import Iterable

import numpy as np

from glowsnake import Choice, Game, Option, Snake
from glowsnake_gym.controls import ACTIONS, MOST_OPTIONS, Controls
from glowsnake_gym.observing import Planes

_OWN = ("length", "growth", "lives", "score", "speed", "invulnerable", "frozen")
_GAME = ("time", "time_left", "round", "rivals", "choosing", "more_options")
_BY_WAY = ("heading", "open_edge", "next_move", "next_move/kills", "next_move/blocks")
_BY_OPTION = ("open", "worth", "id")


def squashed(number: float, half: float = 1) -> float:
    """From -1 to 1, and 0.5 at `half`."""
    return number / (abs(number) + half)


def soon(at_ms: int, snake: Snake) -> float:
    """1 if a time comes no later than the snake's next move, 1/2 by the one after, and so on."""
    return 1 / (1 + max(-((snake.due_ms - at_ms) // snake.interval_ms), 0))


class Stats:
    def __init__(self, game: Game, controls: Controls) -> None:
        self._controls = controls
        self._actions = list(dict.fromkeys(action for action, _ in controls.uses))
        statuses = sorted(game.catalog.content("status"))
        slots = range(min(controls.count, MOST_OPTIONS))
        self.names = (
            *_OWN,
            *_GAME,
            *(f"{name}/{way}" for name in _BY_WAY for way in ACTIONS),
            *(f"{name}/{status}" for status in statuses for name in ("status", "status_ends")),
            *(f"ready/{action}" for action in self._actions),
            *(f"option/{slot}/{name}" for slot in slots for name in _BY_OPTION),
        )
        self._index = {name: index for index, name in enumerate(self.names)}

    def of(self, game: Game, snake: Snake, options: Iterable[Option]) -> Planes:
        """`options` are the moves whose outcome the agent can see."""
        figures = _of_snake(game, snake) | _of_game(game, snake)
        for option in options:
            way = option.direction
            figures[f"next_move/{way}"] = snake.next_turn in (None, way)
            figures[f"next_move/kills/{way}"] = option.deadly
            figures[f"next_move/blocks/{way}"] = option.blocked
        for action in self._actions:
            wait_ms = game.cooldown_ms(snake, action)
            figures[f"ready/{action}"] = 1 - squashed(wait_ms, snake.interval_ms)
        if (choice := game.choice) and choice.seat == snake.seat:
            figures |= self._of_choice(game, snake, choice)
        vector = np.zeros(len(self.names), np.float32)
        for name, figure in figures.items():
            if figure:
                vector[self._index[name]] = figure
        return vector

    def _of_choice(self, game: Game, snake: Snake, choice: Choice) -> dict[str, float]:
        offered = self._controls.offered(choice)
        figures: dict[str, float] = {
            "choosing": 1,
            "more_options": len(offered) < len(choice.options),
        }
        for slot, index in enumerate(offered):
            option = choice.options[index]
            worth = game.worth(option.effects or (), snake, choice.source)
            figures[f"option/{slot}/open"] = option.enabled
            figures[f"option/{slot}/worth"] = squashed(worth, 10)
            figures[f"option/{slot}/id"] = zlib.crc32(option.id.encode()) / 2**32
        return figures


def _of_snake(game: Game, snake: Snake) -> dict[str, float]:
    width, height = game.size
    figures = {
        "length": min(snake.length / (width * height), 1),
        "growth": squashed(snake.growth, 4),
        "lives": squashed(snake.lives),
        "score": squashed(snake.score, 100),
        "speed": squashed(game.rules.interval_ms, snake.interval_ms),
        "invulnerable": snake.invulnerable,
        "frozen": snake.frozen,
        f"heading/{snake.heading}": 1,
    }
    for name, has in snake.statuses.items():
        figures[f"status/{name}"] = squashed(has.amount)
        figures[f"status_ends/{name}"] = 0 if has.until_ms is None else soon(has.until_ms, snake)
    return figures


def _of_game(game: Game, snake: Snake) -> dict[str, float]:
    limit_ms, (x, y), (width, height) = game.rules.time_limit_s * 1000, snake.head, game.size
    rivals = sum(each.alive and each is not snake and not each.follows for each in game.snakes)
    figures = {
        "time": squashed(game.now_ms, 60_000),
        "time_left": max(1 - game.now_ms / limit_ms, 0) if limit_ms else 1,
        "round": squashed(game.round, 4),
        "rivals": squashed(rivals),
    }
    for way, cell in zip(ACTIONS, ((x, 0), (0, y), (x, height - 1), (width - 1, y)), strict=True):
        figures[f"open_edge/{way}"] = game.next_cell(cell, way) is not None
    return figures
