"""What all the twists together cost in a frame, and how an AI fares with each."""

import time
from statistics import mean, quantiles

from measuring import report

import glowsnake
from glowsnake import Catalog

FRAME_MS = 17
FRAMES = 10_000
SEEDS = 20
MOST_MOVES = 1_500


def frame_costs(catalog: Catalog, ruleset: str) -> list[float]:
    """Milliseconds for the play and the scene of each frame, with an AI in the player's seat."""
    costs: list[float] = []
    while len(costs) < FRAMES:
        game = catalog.new_game(ruleset, seed=len(costs), strict=True)
        game.autopilot()
        while not game.over and len(costs) < FRAMES:
            start = time.process_time()
            game.advance(FRAME_MS)
            game.scene()
            costs.append((time.process_time() - start) * 1000)
    return costs


def meals(catalog: Catalog, seed: int) -> int:
    game = catalog.new_game("classic", seed=seed, seats=["survivor"], strict=True)
    while not game.over and game.moves < MOST_MOVES:
        game.step()
    return sum(game.snakes[0].eaten.values())


def main() -> None:
    twists = sorted(mod.id for mod in glowsnake.load().mods.values() if mod.twist)
    everything = glowsnake.load(enable=twists)
    for ruleset in ("classic", "neon"):
        worst = quantiles(frame_costs(everything, ruleset), n=100)[-1]
        what = f"A frame of {ruleset} with {len(twists)} twists, 99th percentile"
        report(what, f"{worst:.1f} ms", "4 ms", met=worst < 4)
    for twist in twists:
        catalog = glowsnake.load(enable=[twist])
        average = mean(meals(catalog, seed) for seed in range(SEEDS))
        report(f"Meals of survivor with {twist}", f"{average:.1f}", "10", met=average >= 10)
