"""The Gymnasium environment."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np

from glowsnake import Catalog, Game, Snake
from glowsnake_gym.controls import Mask
from glowsnake_gym.games import (
    LONGEST_WAIT_MS,
    Mods,
    Observation,
    Reward,
    Setup,
    new_agent,
    usual_reward,
)
from glowsnake_gym.rendering import MODES, Rendering

Info = dict[str, Any]


class GlowsnakeEnv(gymnasium.Env[Any, np.int64]):
    """One agent, in the first seat. A step is one move of its snake, or its answer to a choice."""

    metadata = {"render_modes": MODES, "render_fps": 10}  # noqa: RUF012  # as Gymnasium has it

    def __init__(
        self,
        ruleset: str | None = "classic",
        *,
        rules: Mapping[str, Any] | None = None,
        mods: Mods | Catalog = (),
        rivals: Sequence[str] = (),
        reward: Reward = usual_reward,
        masks: bool = False,
        observation: Observation = "simple",
        render_mode: str | None = None,
    ) -> None:
        self._setup = setup = Setup(ruleset, rules, mods, 1, rivals, observation)
        self._reward, self._masks = reward, masks
        self._patience = setup.patience
        self._game = game = setup.first
        self._snake = snake = game.snakes[0]
        self._controls, self._observer = new_agent(game, setup.size, full=setup.full)
        self._score, self._deaths, self._idle = snake.score, snake.deaths, 0
        self._rendering = Rendering(render_mode)
        self.render_mode = render_mode
        self.observation_space = self._observer.space
        self.action_space = gymnasium.spaces.Discrete(self._controls.count)
        self.channel_names, self.stat_names = self._observer.channels, self._observer.stats
        self.action_names = self._controls.names

    @property
    def game(self) -> Game:
        """This episode's game. `game.replay()` records it."""
        return self._game

    @property
    def snake(self) -> Snake:
        """The agent's, in this episode."""
        return self.game.snakes[0]

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """With a seed, the game is the one that `--seed` gives."""
        if seed is None:
            seed = int(self.np_random.integers(2**53))
        else:
            seed = operator.index(seed)
            super().reset(seed=seed)
        self._game = game = self._setup.new_game(seed % 2**63)
        self._snake = snake = game.snakes[0]
        self._score, self._deaths, self._idle = snake.score, snake.deaths, 0
        self._controls.page = 0
        return self._observer.observe(game, snake), self._info(self._score)

    def step(self, action: np.int64 | int) -> tuple[Any, float, bool, bool, Info]:
        game, snake, controls = self._game, self._snake, self._controls
        moves, stuck = snake.moves, False
        if controls.send(game, snake, controls.number_of(action)):
            game.step()
            stuck = snake.moves == moves and not self._wait_for_move(moves)
        self._setup.settle(game)
        points, deaths = snake.score - self._score, snake.deaths - self._deaths
        self._score, self._deaths = snake.score, snake.deaths
        self._idle = 0 if points else self._idle + 1
        ended = game.over or not snake.alive
        cut_short = not ended and (stuck or self._idle >= self._patience)
        observation = self._observer.observe(game, snake)
        reward = float(self._reward(game, snake, points, deaths))
        return observation, reward, ended, cut_short, self._info(self._score)

    def action_masks(self) -> Mask:
        """1 for each action that does something, and is no sure death unless all moves are."""
        return self._controls.mask(self._game, self._snake)

    def render(self) -> Any:
        return self._rendering.render(self.game)

    def close(self) -> None:
        self._rendering.close()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_snake": None}  # a snake is copied with its game

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _snake=state["_game"].snakes[0])

    def _wait_for_move(self, moves: int) -> bool:
        """Rivals may be due first, or the snake may be frozen. False if it gives up."""
        game, snake, until = self._game, self._snake, self._game.now_ms + LONGEST_WAIT_MS
        while snake.moves == moves and snake.alive and not game.over and game.now_ms < until:
            self._setup.answer_choices(game)
            if game.choice:
                return True
            game.step()
        return snake.moves != moves

    def _info(self, score: int) -> Info:
        if self.render_mode == "human":
            self.render()
        if self._masks:
            return {"score": score, "action_mask": self._controls.mask(self._game, self._snake)}
        return {"score": score}
