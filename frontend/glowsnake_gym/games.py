"""What the two environments share: their games, actions, reward and limits."""

import operator
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import glowsnake
from glowsnake import Catalog, Direction, Game, GlowsnakeError, Snake

ACTIONS = tuple(Direction)
"""The direction of each action: up, left, down, right."""
LONGEST_WAIT_MS = 600_000
"""An episode is cut short if no agent's snake has moved for this long."""
_PATIENCE = 4
_BY_NUMBER: dict[object, Direction] = dict(enumerate(ACTIONS))

Mods = Iterable[str | os.PathLike[str]]
Reward = Callable[[Game, Snake, int, int], float]


def usual_reward(game: Game, snake: Snake, points: int, deaths: int) -> float:
    """The points of this step, less 1 for a death, and 1 more for a win."""
    return points - deaths + (game.over and snake in game.winners)


def direction_of(action: Any) -> Direction:
    try:
        return _BY_NUMBER[operator.index(action)]
    except (KeyError, TypeError):
        raise ValueError(f"an action is 0, 1, 2 or 3, not {action!r:.60}.") from None


def action_mask(game: Game, snake: Snake) -> NDArray[np.int8]:
    """1 for each move that is neither a reversal nor certain death.

    If none is safe, the three forward moves.
    """
    options = game.view(snake).options() if snake.alive else []
    ways = [each.direction for each in options if not each.deadly]
    ways = ways or [way for way in ACTIONS if way is not snake.heading.opposite]
    return np.array([way in ways for way in ACTIONS], np.int8)


def answer_choices(game: Game) -> Game:
    """An agent has no action for a choice, so it takes what an AI would, before it looks."""
    while game.choice:
        game.choose()
    return game


class Setup:
    """Starts games in which the first seats are the agents'."""

    def __init__(
        self,
        ruleset: str | None,
        rules: Mapping[str, Any] | None,
        mods: Mods | Catalog,
        players: int,
        rivals: Sequence[str],
    ) -> None:
        if players < 1:
            raise GlowsnakeError("an environment needs at least one player.")
        self.catalog = mods if isinstance(mods, Catalog) else _catalog(mods)
        self._ruleset, self._rules = ruleset, dict(rules or {})
        self._seats = ["human"] * players + ([rivals] if isinstance(rivals, str) else [*rivals])
        if "human" in self._seats[players:]:
            raise GlowsnakeError("a rival must be an AI. For more agents, use parallel_env.")
        self._names = ["Agent"] if players == 1 else [f"Agent {n}" for n in range(players)]
        self.first = self.new_game(0)
        self.size = largest_board(self.first)
        self.patience = _PATIENCE * self.size[0] * self.size[1]
        """An episode is cut short after this many steps in which no agent's score has changed."""

    def new_game(self, seed: int) -> Game:
        game = self.catalog.new_game(
            self._ruleset, seed=seed, seats=self._seats, rules=self._rules, names=self._names
        )
        return answer_choices(game)


def largest_board(game: Game) -> tuple[int, int]:
    """The largest board that a game may use, since a mod may switch to any of its levels."""
    mod = game.level.id.partition(":")[0] if game.level else ""
    sizes = [game.size]
    if mod and game.catalog.mods[mod].origin != "built-in":
        levels = game.catalog.content("level")
        sizes += [level.picture.size for key, level in levels.items() if key.startswith(f"{mod}:")]
    return max(width for width, _ in sizes), max(height for _, height in sizes)


@cache
def _shipped(*ids: str) -> Catalog:
    return glowsnake.load(enable=ids)


def _catalog(mods: Mods) -> Catalog:
    """The player's config and mods are left out, so that a run is the same on any machine."""
    given = [mods] if isinstance(mods, str | os.PathLike) else list(mods)
    ids = [mod for mod in given if isinstance(mod, str) and mod in _shipped().mods]
    paths = [Path(mod).absolute() for mod in given if mod not in ids]
    catalog = glowsnake.load(paths, enable=ids) if paths else _shipped(*ids)
    if errors := [str(problem) for problem in catalog.problems if not problem.warning]:
        raise GlowsnakeError("\n".join(errors))
    return catalog
