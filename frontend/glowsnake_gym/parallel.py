"""The PettingZoo environment."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any

from gymnasium import spaces
from gymnasium.utils import seeding
from pettingzoo import ParallelEnv

from glowsnake import Catalog, Snake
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

Infos = dict[str, dict[str, Any]]
Observations = dict[str, Observation]


class GlowsnakeParallelEnv(ParallelEnv):  # type: ignore[misc]  # PettingZoo ships no types
    """Agents in the first seats. A step goes on until some agent's snake has moved.

    Where speeds differ, a snake that has not moved takes its next action in place of this one.
    """

    metadata = {"name": "glowsnake_v0", "render_modes": MODES, "render_fps": 10}  # noqa: RUF012

    def __init__(
        self,
        ruleset: str | None = "classic",
        *,
        players: int = 2,
        rules: Mapping[str, Any] | None = None,
        mods: Mods | Catalog = (),
        rivals: Sequence[str] = (),
        reward: Reward = usual_reward,
        masks: bool = True,
        render_mode: str | None = None,
    ) -> None:
        self._setup = setup = Setup(ruleset, rules, mods, players, rivals)
        self._reward, self._masks = reward, masks
        self.game = setup.first
        """This episode's game. `game.replay()` records it."""
        self.possible_agents = [f"snake_{seat}" for seat in range(players)]
        self.agents: list[str] = []
        self._observers = {agent: Observer(setup.size, self.game) for agent in self.possible_agents}
        self.observation_spaces = {a: observation_space(setup.size) for a in self.possible_agents}
        self.action_spaces = {a: spaces.Discrete(len(ACTIONS)) for a in self.possible_agents}
        self._random, _ = seeding.np_random()
        self._idle = 0
        self._undecided: set[str] = set()
        """Agents whose last action may still be queued."""
        self._rendering = Rendering(render_mode)
        self.render_mode = render_mode

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> tuple[Observations, Infos]:
        if seed is None:
            seed = int(self._random.random() * 2**53)
        else:
            self._random, seed = seeding.np_random(operator.index(seed))
        self.game = self._setup.new_game(seed % 2**63)
        self.agents, self._idle, self._undecided = list(self.possible_agents), 0, set()
        return self._seen(self._snakes())

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent with no action goes straight on."""
        game, snakes = self.game, self._snakes()
        ways = {agent: direction_of(actions[agent]) for agent in snakes if agent in actions}
        before = {agent: (each.moves, each.score, each.deaths) for agent, each in snakes.items()}
        for agent, way in ways.items():
            (game.steer if agent in self._undecided else game.turn)(snakes[agent], way)
        self._undecided, until = set(snakes), game.now_ms + LONGEST_WAIT_MS
        while snakes and len(self._undecided) == len(snakes) and not game.over:
            if game.now_ms >= until:
                break
            game.step()
            answer_choices(game)
            self._undecided = {a for a, s in snakes.items() if s.alive and s.moves == before[a][0]}
        points = {agent: snake.score - before[agent][1] for agent, snake in snakes.items()}
        self._idle = 0 if any(points.values()) else self._idle + 1
        cut = len(self._undecided) == len(snakes) or self._idle >= self._setup.patience
        rewards = {
            agent: float(self._reward(game, snake, points[agent], snake.deaths - before[agent][2]))
            for agent, snake in snakes.items()
        }
        ended = {agent: game.over or not snake.alive for agent, snake in snakes.items()}
        truncated = {agent: cut and not ended[agent] for agent in snakes}
        self.agents = [agent for agent in snakes if not (cut or ended[agent])]
        observations, infos = self._seen(snakes)
        return observations, rewards, ended, truncated, infos

    def render(self) -> Any:
        return self._rendering.render(self.game)

    def close(self) -> None:
        self._rendering.close()

    def _snakes(self) -> dict[str, Snake]:
        seated = zip(self.possible_agents, self.game.snakes, strict=False)
        return {agent: snake for agent, snake in seated if agent in self.agents}

    def _seen(self, snakes: dict[str, Snake]) -> tuple[Observations, Infos]:
        if self.render_mode == "human":
            self.render()
        infos: Infos = {agent: {"score": snake.score} for agent, snake in snakes.items()}
        for agent, snake in snakes.items() if self._masks else ():
            infos[agent]["action_mask"] = action_mask(self.game, snake)
        return {a: self._observers[a].observe(self.game, s) for a, s in snakes.items()}, infos


parallel_env = GlowsnakeParallelEnv
