"""Moves, food, loading and jobs."""

import functools
import os
import tempfile
import time
from pathlib import Path
from unittest import mock

import bare_loop
from measuring import best, report, seconds_of, sim

import glowsnake
from glowsnake import Catalog, Direction

CYCLE = {cell: Direction[bare_loop.way(*cell)] for cell in bare_loop.STEP}
FOOD = """
[food.treat]
icon = "apple"
color = "gold"
effects = { score = 5, grow = 1 }
"""
LISTENER = """
from glowsnake import hookimpl

@hookimpl
def snake_moved(game, snake):
    pass
"""


def moves(catalog: Catalog) -> float:
    """Processor time for the bare loop's number of moves, through the public API."""
    game = catalog.new_game("classic", seed=1, seats=["human"], rules={"size": [20, 20]})
    snake = game.snakes[0]
    start = time.process_time()
    for _ in range(bare_loop.MOVES):
        game.turn(snake, CYCLE[snake.head])
        game.step()
    seconds = time.process_time() - start
    if game.moves != bare_loop.MOVES or not game.replay()["commands"]:
        raise RuntimeError("the snake left its cycle")
    return seconds


def data_mods(folder: Path, count: int) -> Path:
    for number in range(count):
        (folder / f"mod{number}").mkdir(parents=True)
        (folder / f"mod{number}/mod.toml").write_text(FOOD)
    return folder


def against_the_bare_loop(plain: Catalog, folder: Path) -> None:
    (folder / "listener").mkdir()
    (folder / "listener/mod.toml").touch()
    (folder / "listener/plugin.py").write_text(LISTENER)
    listening = glowsnake.load([folder / "listener"])
    bare, ours, heard = best(bare_loop.bare_seconds, lambda: moves(plain), lambda: moves(listening))
    each = 1e6 / bare_loop.MOVES
    report("The bare loop", f"{bare * each:.2f} µs a move")
    for what, seconds, most in (("Default plugins", ours, 8), ("With a listener", heard, 15)):
        figure = f"1/{seconds / bare:.1f} ({seconds * each:.2f} µs)"
        report(what, figure, f"1/{most}", met=seconds / bare <= most)


def plain_moves(catalog: Catalog, side: int, length: int) -> float:
    """Along the bare loop's cycle, with no food. The turns are listed first, so are not timed."""
    rules = {"size": [side, side], "length": length, "spawn": {"main": False}}
    game = catalog.new_game("classic", seed=1, seats=["human"], rules=rules)
    snake = game.snakes[0]
    cell, turns = snake.head, []
    with mock.patch.object(bare_loop, "SIZE", side):
        for _ in range(bare_loop.MOVES):
            turns.append(Direction[bare_loop.way(*cell)])
            cell = turns[-1].beyond(cell)
    start = time.process_time()
    for direction in turns:
        game.turn(snake, direction)
        game.step()
    seconds = time.process_time() - start
    if (snake.head, snake.length) != (cell, length):
        raise RuntimeError("the snake left its cycle")
    return seconds


def big_boards(catalog: Catalog) -> None:
    small, large = best(
        lambda: plain_moves(catalog, 20, 10), lambda: plain_moves(catalog, 512, 10_000)
    )
    report(
        "A move at length 10,000 on 512×512, to 10 on 20×20",
        f"{large / small:.2f}×",
        "1.5×",
        met=large / small <= 1.5,
    )

    def placing(share: float) -> float:
        game = catalog.new_game(
            "classic", seed=1, rules={"size": [256, 256], "spawn": {"main": False}}
        )
        for number in range(int(256 * 256 * share)):
            game.place("wall", (number % 256, number // 256))
        return (
            seconds_of(
                lambda: [game.remove(food) for _ in range(200) if (food := game.place("pellet"))]
            )
            / 200
        )

    empty, full = placing(0), placing(0.99)
    report(
        "Placing and removing a food, 256×256: 99% full, empty",
        f"{full * 1e3:.2f} ms, {empty * 1e3:.2f} ms",
    )


def many_mods(plain: Catalog, folder: Path) -> None:
    hundred, thousand = data_mods(folder / "100", 100), data_mods(folder / "1000", 1000)
    modded = glowsnake.load([hundred])
    without, with_mods = best(lambda: moves(plain), lambda: moves(modded), rounds=40)
    slower = with_mods / without - 1
    report("A move with 100 data-only mods", f"{slower:+.1%}", "+5%", met=slower < 0.05)
    loads = (functools.partial(glowsnake.load, [mods]) for mods in (hundred, thousand))
    few, many = best(*(functools.partial(seconds_of, load) for load in loads), rounds=3)
    report(
        "Loading 1,000 mods, to 100",
        f"{many / few:.1f}× ({many:.2f} s)",
        "12×",
        met=many / few <= 12,
    )


def jobs() -> None:
    flags = ("--ruleset", "classic", "--seats", "greedy", "--seed", "1", "--games", "800")
    runs = [(sim(*flags), sim(*flags, "--jobs", "2")) for _ in range(2)]
    (alone, one), (shared, two) = (
        min(each, key=lambda run: run[1]) for each in zip(*runs, strict=True)
    )
    results = "same" if alone == shared else "OTHER"
    figure = f"{one / two:.2f}× on {os.cpu_count()} cores, {results} results"
    report("sim --jobs 2", figure, "1.7×", met=one / two >= 1.7 and alone == shared)


def main() -> None:
    catalog = glowsnake.load()
    with tempfile.TemporaryDirectory() as folder:
        against_the_bare_loop(catalog, Path(folder))
        big_boards(catalog)
        many_mods(catalog, Path(folder))
    jobs()
