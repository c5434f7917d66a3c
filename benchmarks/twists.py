"""What all the twists together cost in a frame, and how an AI fares with each."""

from functools import partial
from statistics import mean, quantiles

from measuring import report, seconds_of

import glowsnake
from glowsnake import Catalog

FRAME_MS = 17
FRAMES = 10_000
SEEDS = 20
MOST_MOVES = 1_500


def frame_costs(catalog: Catalog, ruleset: str) -> tuple[list[float], list[float]]:
    """Seconds for each frame's play, rivals' AIs included, and for its scene.

    An AI stands in for the player. Its thinking is not timed.
    """
    plays: list[float] = []
    scenes: list[float] = []
    while len(plays) < FRAMES:
        game = catalog.new_game(ruleset, seed=len(plays), strict=True)
        player, steered = game.snakes[0], -1
        while not game.over and len(plays) < FRAMES:
            if player.alive and player.moves != steered:
                game.steer(player, game.ask_ai(player))
                steered = player.moves
            plays.append(seconds_of(partial(game.advance, FRAME_MS)))
            scenes.append(seconds_of(game.scene))
    return plays, scenes


def meals(catalog: Catalog, seed: int) -> int:
    game = catalog.new_game("classic", seed=seed, seats=["survivor"], strict=True)
    while not game.over and game.moves < MOST_MOVES:
        game.step()
    return sum(game.snakes[0].eaten.values())


def main() -> None:
    twists = sorted(mod.id for mod in glowsnake.load().mods.values() if mod.twist)
    everything = glowsnake.load(enable=twists)
    for ruleset in ("classic", "neon"):
        play, scene = (quantiles(s, n=100)[-1] * 1000 for s in frame_costs(everything, ruleset))
        what = f"A frame of {ruleset} with {len(twists)} twists, 99th percentile"
        report(what, f"{play:.1f} ms; its scene {scene:.1f} ms", "4 ms", met=play < 4)
    for twist in twists:
        catalog = glowsnake.load(enable=[twist])
        average = mean(meals(catalog, seed) for seed in range(SEEDS))
        report(f"Meals of survivor with {twist}", f"{average:.1f}", "10", met=average >= 10)
