"""What people who write AIs pay for: environments, games with rivals, forks and new games."""

import random
import time

import bare_loop
from environments import seconds_a_step
from measuring import best, report, seconds_of

import glowsnake
import glowsnake_gym
from glowsnake import Catalog, Direction, Game

ACTIONS = random.Random(1).choices(range(4), k=3_000)
STEPS = 600
ROUNDS = 30


def four_snakes(catalog: Catalog, ruleset: str) -> Game:
    return catalog.new_game(ruleset, seed=1, seats=["human"] * 4, rules={"size": [11, 11]})


def circling(catalog: Catalog) -> float:
    """Seconds for one snake's move, when all four turn on every move and nothing else happens."""
    clockwise = [Direction.RIGHT, Direction.DOWN, Direction.LEFT, Direction.UP] * (STEPS // 4)
    return timed(catalog, "classic", [[way, way.opposite] * 2 for way in clockwise])


def racing(catalog: Catalog, ruleset: str) -> float:
    """The same with meals, up to the first death. `survivor` chooses the turns beforehand."""
    game, turns = four_snakes(catalog, ruleset), list[list[Direction]]()
    while all(snake.alive for snake in game.snakes) and len(turns) < 50:
        turns.append([game.ask_ai(snake) for snake in game.snakes])
        for snake, turn in zip(game.snakes, turns[-1], strict=True):
            game.turn(snake, turn)
        game.step()
    return timed(catalog, ruleset, turns)


def timed(catalog: Catalog, ruleset: str, turns: list[list[Direction]]) -> float:
    games = [four_snakes(catalog, ruleset) for _ in range(STEPS // len(turns))]
    start = time.process_time()
    for game in games:
        a, b, c, d = game.snakes
        for first, second, third, fourth in turns:
            game.turn(a, first)
            game.turn(b, second)
            game.turn(c, third)
            game.turn(d, fourth)
            game.step()
    seconds = time.process_time() - start
    if any(snake.moves != len(turns) for game in games for snake in game.snakes):
        raise RuntimeError("a snake is out too soon")
    return seconds / (4 * len(turns) * len(games))


def whole_game(catalog: Catalog) -> float:
    """Seconds for a second of `neon` with four `survivor`s, their thinking included."""
    game = catalog.new_game("neon", seed=1, seats=["survivor"] * 4)
    return seconds_of(lambda: game.advance(20_000)) / (game.now_ms / 1000)


def forks(catalog: Catalog) -> float:
    game = four_snakes(catalog, "classic")
    start = time.process_time()
    for _ in range(500):
        game.fork().step()
    return (time.process_time() - start) / 500


def new_games(catalog: Catalog) -> float:
    def start_many() -> None:
        for seed in range(300):
            catalog.new_game("classic", seed=seed, rules={"size": [12, 12]})

    return seconds_of(start_many) / 300


def main() -> None:
    catalog = glowsnake.load()
    [second] = best(lambda: whole_game(catalog), rounds=3)
    report("A second of neon with four AIs", f"{second * 1000:.1f} ms")
    ours = glowsnake_gym.GlowsnakeEnv("classic", rules={"size": [12, 12]})
    report(
        "Environment", f"{1 / best(lambda: seconds_a_step(ours, ACTIONS))[0]:,.0f} steps a second"
    )
    bare, *costs = best(
        lambda: bare_loop.bare_seconds() / bare_loop.MOVES,
        lambda: circling(catalog),
        lambda: racing(catalog, "classic"),
        lambda: racing(catalog, "battlesnake"),
        lambda: forks(catalog),
        lambda: new_games(catalog),
        rounds=ROUNDS,
    )
    rows = (
        ("A snake's move with four on 11×11, to the bare loop", 12),
        ("The same in a race for food", 0),
        ("That race in battlesnake", 0),
        ("A fork and a step with four", 100),
        ("new_game", 0),
    )
    for (what, most), cost in zip(rows, costs, strict=True):
        figure = f"{cost / bare:.1f}× ({cost * 1e6:.1f} µs)"
        report(what, figure, f"{most}×" if most else "", met=cost / bare <= most)
