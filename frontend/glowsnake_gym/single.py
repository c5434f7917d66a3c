"""The Gymnasium environment."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from glowsnake import Catalog, Game, Snake
from glowsnake_gym.games import (
    ACTIONS,
    LONGEST_WAIT_MS,
    Mods,
    Reward,
    Setup,
    action_mask,
    answer_choices,
    direction_of,
    usual_reward,
)
from glowsnake_gym.observing import Observation, Observer, observation_space
from glowsnake_gym.rendering import MODES, Rendering

Info = dict[str, Any]


class GlowsnakeEnv(gymnasium.Env[Observation, np.int64]):
    """One agent, in the first seat. A step is one move of its snake."""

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
        render_mode: str | None = None,
    ) -> None:
        self._setup = setup = Setup(ruleset, rules, mods, 1, rivals)
        self._reward, self._masks = reward, masks
        self._patience = setup.patience
        self._game = game = setup.first
        self._snake = snake = game.snakes[0]
        self._observer = Observer(setup.size, game)
        self._score, self._deaths, self._idle = snake.score, snake.deaths, 0
        self._rendering = Rendering(render_mode)
        self.render_mode = render_mode
        self.observation_space = observation_space(setup.size)
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))

    @property
    def game(self) -> Game:
        """This episode's game. `game.replay()` records it."""
        return self._game

    @property
    def snake(self) -> Snake:
        """The agent's, in this episode."""
        return self.game.snakes[0]

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """With a seed, the game is the one that `--seed` gives."""
        if seed is None:
            seed = int(self.np_random.integers(2**53))
        else:
            seed = operator.index(seed)
            super().reset(seed=seed)
        self._game = game = self._setup.new_game(seed % 2**63)
        self._snake = snake = game.snakes[0]
        self._score, self._deaths, self._idle = snake.score, snake.deaths, 0
        return self._observer.observe(game, snake), self._info(self._score)

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, Info]:
        game, snake = self._game, self._snake
        moves = snake.moves
        game.turn(snake, direction_of(action))
        game.step()
        stuck = snake.moves == moves and not self._wait_for_move(moves)
        answer_choices(game)
        points, deaths = snake.score - self._score, snake.deaths - self._deaths
        self._score, self._deaths = snake.score, snake.deaths
        self._idle = 0 if points else self._idle + 1
        ended = game.over or not snake.alive
        cut_short = not ended and (stuck or self._idle >= self._patience)
        observation = self._observer.observe(game, snake)
        reward = float(self._reward(game, snake, points, deaths))
        return observation, reward, ended, cut_short, self._info(self._score)

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each action that is no reversal and no sure death. If all are, the three ahead."""
        return action_mask(self._game, self._snake)

    def render(self) -> Any:
        return self._rendering.render(self.game)

    def close(self) -> None:
        self._rendering.close()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_snake": None}  # a snake is copied with its game

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _snake=state["_game"].snakes[0])

    def _wait_for_move(self, moves: int) -> bool:
        """Rivals may be due first, or the snake may be frozen."""
        game, snake, until = self._game, self._snake, self._game.now_ms + LONGEST_WAIT_MS
        while snake.moves == moves and snake.alive and not game.over and game.now_ms < until:
            game.step()
        return snake.moves != moves

    def _info(self, score: int) -> Info:
        if self.render_mode == "human":
            self.render()
        if self._masks:
            return {"score": score, "action_mask": self.action_masks()}
        return {"score": score}
