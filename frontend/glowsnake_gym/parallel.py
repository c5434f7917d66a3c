"""The PettingZoo environment."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from pettingzoo import ParallelEnv

from glowsnake import Catalog, Snake
from glowsnake_gym.games import (
    LONGEST_WAIT_MS,
    Mods,
    Observation,
    Reward,
    Setup,
    new_agent,
    usual_reward,
)
from glowsnake_gym.observing import Planes
from glowsnake_gym.rendering import MODES, Rendering

Infos = dict[str, dict[str, Any]]
Observations = dict[str, Any]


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
        observation: Observation = "simple",
        render_mode: str | None = None,
    ) -> None:
        self._setup = setup = Setup(ruleset, rules, mods, players, rivals, observation)
        self._reward, self._masks = reward, masks
        self.game = setup.first
        """This episode's game. `game.replay()` records it."""
        self.possible_agents = [f"snake_{seat}" for seat in range(players)]
        self.agents: list[str] = []
        made = {a: new_agent(self.game, setup.size, full=setup.full) for a in self.possible_agents}
        self._controls = {agent: controls for agent, (controls, _) in made.items()}
        self._observers = {agent: observer for agent, (_, observer) in made.items()}
        self.observation_spaces = {a: each.space for a, each in self._observers.items()}
        self.action_spaces = {a: spaces.Discrete(each.count) for a, each in self._controls.items()}
        self.state_space = spaces.flatten_space(spaces.Tuple(self.observation_spaces.values()))
        controls, observer = made["snake_0"]
        self.channel_names, self.stat_names = observer.channels, observer.stats
        self.action_names = controls.names
        self._random, _ = seeding.np_random()
        self._idle = 0
        self._queued: set[str] = set()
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
        self.agents, self._idle, self._queued = list(self.possible_agents), 0, set()
        for controls in self._controls.values():
            controls.page = 0
        return self._seen(self._snakes())

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent with no action goes straight on. While one chooses, only its action counts."""
        if not (isinstance(actions, Mapping) and actions.keys() <= self._controls.keys()):
            names = ", ".join(self.possible_agents)
            raise ValueError(f"actions are a dict by agent ({names}), not {actions!r:.80}.")
        game, snakes = self.game, self._snakes()
        numbers = {a: self._controls[a].number_of(actions[a]) for a in snakes if a in actions}
        before = {agent: (each.moves, each.score, each.deaths) for agent, each in snakes.items()}
        is_stuck = self._send(snakes, numbers) and not self._wait_for_move(snakes)
        self._setup.settle(game)
        self._queued = {
            a for a in self._queued if snakes[a].alive and snakes[a].moves == before[a][0]
        }
        points = {agent: snake.score - before[agent][1] for agent, snake in snakes.items()}
        self._idle = 0 if any(points.values()) else self._idle + 1
        cut = is_stuck or self._idle >= self._setup.patience
        rewards = {
            agent: float(self._reward(game, snake, points[agent], snake.deaths - before[agent][2]))
            for agent, snake in snakes.items()
        }
        ended = {agent: game.over or not snake.alive for agent, snake in snakes.items()}
        truncated = {agent: cut and not ended[agent] for agent in snakes}
        self.agents = [agent for agent in snakes if not (cut or ended[agent])]
        observations, infos = self._seen(snakes)
        return observations, rewards, ended, truncated, infos

    def state(self) -> Planes:
        """What each of `possible_agents` would see with no darkness, flattened and joined."""
        seated = zip(self._observers.values(), self.game.snakes, strict=False)
        seen = (
            spaces.flatten(o.space, o.observe(self.game, s, in_the_dark=True)) for o, s in seated
        )
        return np.concatenate([np.asarray(each, np.float32) for each in seen])

    def render(self) -> Any:
        return self._rendering.render(self.game)

    def close(self) -> None:
        self._rendering.close()

    def _send(self, snakes: dict[str, Snake], numbers: dict[str, int]) -> bool:
        """Do the agents' actions. Returns whether the game should now go on to a move."""
        game = self.game
        if choice := game.choice:
            agent = self.possible_agents[choice.seat]
            if agent in numbers:
                return self._controls[agent].send(game, snakes[agent], numbers[agent])
            game.choose()
            return False
        goes_on = not numbers
        for agent, number in numbers.items():
            snake, was_decided = snakes[agent], snakes[agent].next_turn is not None
            if game.choice:  # an action has brought it, and it is for the next step
                return False
            replace = agent in self._queued
            goes_on |= self._controls[agent].send(game, snake, number, replace=replace)
            if not was_decided:
                self._queued.add(agent)
        return goes_on

    def _wait_for_move(self, snakes: dict[str, Snake]) -> bool:
        """Step until some agent has moved, is out or has a choice. False if it gives up."""
        game, until = self.game, self.game.now_ms + LONGEST_WAIT_MS
        moves = [(snake, snake.moves) for snake in snakes.values()]
        while moves and all(snake.alive and snake.moves == before for snake, before in moves):
            self._setup.answer_choices(game)
            if game.over or game.choice:
                return True
            if game.now_ms >= until:
                return False
            game.step()
        return True

    def _snakes(self) -> dict[str, Snake]:
        seated = zip(self.possible_agents, self.game.snakes, strict=False)
        return {agent: snake for agent, snake in seated if agent in self.agents}

    def _seen(self, snakes: dict[str, Snake]) -> tuple[Observations, Infos]:
        if self.render_mode == "human":
            self.render()
        infos: Infos = {agent: {"score": snake.score} for agent, snake in snakes.items()}
        for agent, snake in snakes.items() if self._masks else ():
            infos[agent]["action_mask"] = self._controls[agent].mask(self.game, snake)
        return {a: self._observers[a].observe(self.game, s) for a, s in snakes.items()}, infos


parallel_env = GlowsnakeParallelEnv
