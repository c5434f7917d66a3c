"""What the two environments share: their games, agents, reward and limits."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np

import glowsnake
from glowsnake import Catalog, Game, GlowsnakeError, Snake
from glowsnake_gym.controls import Controls
from glowsnake_gym.full_observing import FullObserver
from glowsnake_gym.observing import Observer

LONGEST_WAIT_MS = 600_000
"""An episode is cut short if no agent's snake has moved for this long."""
_PATIENCE = 4

Mods = Iterable[str | os.PathLike[str]]
Observation = Literal["simple", "full"]
Reward = Callable[[Game, Snake, int, int], float]


def usual_reward(game: Game, snake: Snake, points: int, deaths: int) -> float:
    """The points of this step, less 1 for a death, and 1 more for a win."""
    return points - deaths + (game.over and snake in game.winners)


def is_full(observation: Observation) -> bool:
    if observation not in ("simple", "full"):
        raise GlowsnakeError(f'observation is "simple" or "full", not {observation!r:.60}.')
    return observation == "full"


def new_agent(
    game: Game, size: tuple[int, int], *, full: bool
) -> tuple[Controls, Observer | FullObserver]:
    controls = Controls(game, size, full=full)
    return controls, FullObserver(size, game, controls) if full else Observer(size)


class Setup:
    """Starts games in which the first seats are the agents'."""

    def __init__(
        self,
        ruleset: str | None,
        rules: Mapping[str, Any] | None,
        mods: Mods | Catalog,
        players: int,
        rivals: Sequence[str],
        observation: Observation,
    ) -> None:
        self.full, self._players = is_full(observation), players
        if players < 1:
            raise GlowsnakeError("an environment needs at least one player.")
        self.catalog = mods if isinstance(mods, Catalog) else _catalog(mods)
        self._ruleset, self._rules = ruleset, _plain(rules or {})
        if "seats" in self._rules:
            raise GlowsnakeError("rules cannot set seats. Use rivals, and players in parallel_env.")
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
        self.settle(game)
        return game

    def settle(self, game: Game) -> None:
        """Go on to where an agent has something to decide."""
        if game.choice:
            self.answer_choices(game)
        if game.rules.turn_based:
            until, agents = game.now_ms + LONGEST_WAIT_MS, game.snakes[: self._players]
            while not (game.waiting or game.choice or game.over) and game.now_ms < until:
                if not any(snake.alive for snake in agents):
                    break
                game.advance(agents[0].interval_ms)
                self.answer_choices(game)

    def answer_choices(self, game: Game) -> None:
        """Dialogue needs no answer. With the simple observation, an AI makes an agent's choices."""
        while choice := game.choice:
            is_an_agents = choice.seat < self._players and game.snakes[choice.seat].alive
            if self.full and is_an_agents and not (choice.text or game.over):
                return
            game.choose()


def largest_board(game: Game) -> tuple[int, int]:
    """The largest board that a game may use, since a mod may switch to any of its levels."""
    mod = game.level.id.partition(":")[0] if game.level else ""
    sizes = [game.size]
    if mod and game.catalog.mods[mod].origin != "built-in":
        levels = game.catalog.content("level")
        sizes += [level.picture.size for key, level in levels.items() if key.startswith(f"{mod}:")]
    return max(width for width, _ in sizes), max(height for _, height in sizes)


def _plain(value: Any) -> Any:
    """With Python's numbers and lists for NumPy's, which a search for settings gives."""
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else value


def _is_an_id(mod: str) -> bool:
    """A bare word that is no folder was meant as one too, and its error should say so."""
    return mod in _shipped().mods or (mod.isidentifier() and not Path(mod).exists())


@cache
def _shipped(*ids: str) -> Catalog:
    return glowsnake.load(enable=ids)


def _catalog(mods: Mods) -> Catalog:
    """The player's config and mods are left out, so that a run is the same on any machine."""
    given = [mods] if isinstance(mods, str | os.PathLike) else list(mods)
    ids = [mod for mod in given if isinstance(mod, str) and _is_an_id(mod)]
    paths = [Path(mod).absolute() for mod in given if mod not in ids]
    catalog = glowsnake.load(paths, enable=ids) if paths else _shipped(*ids)
    if errors := [str(problem) for problem in catalog.problems if not problem.warning]:
        raise GlowsnakeError("\n".join(errors))
    return catalog
