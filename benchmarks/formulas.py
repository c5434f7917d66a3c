"""What a formula adds to an effect, and what idle triggers add to a move."""

import tempfile
import time
from functools import partial
from pathlib import Path

from measuring import best, report

import glowsnake
from engine import moves
from glowsnake import Catalog

MEALS = 2_000
FOODS = """
[food.plain]
effects = { score = 6 }
[food.worked_out]
effects = { score = "2 * snake.length + snake.vars.heat" }
"""


def meal(catalog: Catalog, food: str) -> float:
    """Seconds for one run of a food's effects, with its recording in the replay."""
    game = catalog.new_game("classic", seed=1)
    effects, snake = catalog.get("food", food).effects * 10, game.snakes[0]
    start = time.process_time()
    for _ in range(MEALS // 10):
        game.apply(effects, snake)
    return (time.process_time() - start) / MEALS


def with_toml(folder: Path, toml: str) -> Catalog:
    folder.mkdir()
    (folder / "mod.toml").write_text(toml)
    return glowsnake.load([folder])


def main() -> None:
    idle = "".join(f'[trigger.t{n}]\non = "snake_died"\neffects.score = 1\n' for n in range(100))
    with tempfile.TemporaryDirectory() as folder:
        foods, triggers = with_toml(Path(folder, "a"), FOODS), with_toml(Path(folder, "b"), idle)
        plain, worked_out = best(*(partial(meal, foods, food) for food in ("plain", "worked_out")))
        added = (worked_out - plain) * 1e6
        figure = f"{added:.1f} µs, to its {plain * 1e6:.1f}"
        report("A formula adds to an effect", figure, "5 µs", met=added <= 5)
        without, heard = best(partial(moves, glowsnake.load()), partial(moves, triggers), rounds=40)
        slower = heard / without - 1
        report("A move with 100 idle triggers", f"{slower:+.1%}", "+5%", met=slower < 0.05)
