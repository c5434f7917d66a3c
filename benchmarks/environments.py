"""What mods, masks and the full observation cost an agent, as ratios of steps a second."""

import importlib.util
import random
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium
from measuring import best, report

from glowsnake_gym import ACTIONS, GlowsnakeEnv
from glowsnake_gym.games import Observation

STEPS, ROUNDS = 500, 5
IDLE_MOD = "[food.unused]\nweight = 0\neffects.score = 1\n"
Workload = Callable[[], float]


def seconds_a_step(env: Any, actions: Sequence[int]) -> float:
    """With the resets that the actions lead to."""
    env.reset(seed=1)
    start = time.process_time()
    for action in actions:
        _, _, ended, cut, _ = env.step(action)
        if ended or cut:
            env.reset()
    return (time.process_time() - start) / len(actions)


def at_random(env: Any, steps: int = STEPS) -> Workload:
    return partial(
        seconds_a_step, env, random.Random(1).choices(range(env.action_space.n), k=steps)
    )


def competently(env: GlowsnakeEnv) -> Workload:
    """`survivor` chooses the actions beforehand, so that its thinking is not timed."""
    env.reset(seed=1)
    actions = []
    for _ in range(STEPS):
        actions.append(ACTIONS.index(env.game.ask_ai(env.snake)))
        if any(env.step(actions[-1])[2:4]):
            env.reset()
    return partial(seconds_a_step, env, actions)


def compare(what: str, ours: Workload, baseline: Workload, least: float | None) -> None:
    seconds, usual = best(ours, baseline, rounds=ROUNDS)
    figure = f"{usual / seconds:.2f} ({1 / seconds:,.0f} to {1 / usual:,.0f})"
    report(what, figure, str(least or ""), met=usual / seconds >= (least or 0))


def measure(observation: Observation, idle_mod: Path) -> None:
    def make(side: int = 12, **more: Any) -> GlowsnakeEnv:
        return GlowsnakeEnv(rules={"size": [side, side]}, observation=observation, **more)

    def row(what: str, ours: Workload, baseline: Workload, least: float) -> None:
        compare(
            f"{observation}: {what}", ours, baseline, least if observation == "simple" else None
        )

    row("an idle data mod, to none", at_random(make(mods=[idle_mod])), at_random(make()), 0.8)
    row("masks, to none", competently(make(masks=True)), competently(make()), 0.6)
    row("the same with random actions", at_random(make(masks=True)), at_random(make()), 0.6)
    if importlib.util.find_spec("minigrid"):
        theirs = gymnasium.make("minigrid:MiniGrid-DoorKey-8x8-v0").unwrapped
        ours = make(8, mods=["lockbox"])
        row("lockbox on 8×8, to DoorKey-8x8", at_random(ours), at_random(theirs), 0.7)
    else:
        report(f"{observation}: lockbox on 8×8, to DoorKey-8x8", "needs pip install minigrid")
    twists = make(mods=["armor", "gates", "mines"])
    ghosts = GlowsnakeEnv("ghosts", mods=["ghosts"], observation=observation)
    for what, env in (("armor, gates and mines", twists), ("ghosts", ghosts)):
        [seconds] = best(at_random(env, 300), rounds=3)
        report(f"{observation}: {what}", f"{1 / seconds:,.0f} steps a second")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        (idle_mod := Path(folder, "idle")).mkdir()
        (idle_mod / "mod.toml").write_text(IDLE_MOD, "utf-8")
        measure("simple", idle_mod)
        measure("full", idle_mod)
