"""Crowded starts, and seeks in a long replay."""

import functools
import random
from collections.abc import Callable

from measuring import best, report, seconds_of

import glowsnake
from glowsnake import Catalog, Replay

CROWDS: dict[str, Callable[[int], dict[str, object]]] = {
    "foods": lambda count: {"spawn": {"main": {"count": count}}},
    "bricks": lambda count: {"scatter": {"brick": count}},
}
MINUTES = 20


def starts(catalog: Catalog) -> None:
    for what, crowd in CROWDS.items():
        for size in ([60, 40], [128, 128]):
            games = (
                functools.partial(catalog.new_game, "classic", seed=1, rules=rules)
                for rules in ({"size": size, **crowd(count)} for count in (100, 1000))
            )
            few, many = best(*(functools.partial(seconds_of, game) for game in games))
            report(
                f"Starting with 1,000 {what}, to 100, on {size[0]}×{size[1]}",
                f"{many / few:.1f}× ({many * 1e3:.0f} ms)",
                "12×",
                met=many / few <= 12,
            )


def seeks(catalog: Catalog) -> None:
    rules = {"size": [40, 30], "lives": 10_000}
    game = catalog.new_game("classic", seed=1, seats=["greedy", "survivor"], rules=rules)
    playing = seconds_of(lambda: game.advance(MINUTES * 60_000))
    if game.over:
        raise RuntimeError("the game ended too soon")
    replay = Replay(catalog, game.replay(), prepare=False)
    opening = seconds_of(replay.prepare)
    times = [replay.length_ms, *random.Random(1).sample(range(replay.length_ms), 30)]
    worst = max(seconds_of(functools.partial(replay.seek, at)) for at in times)
    report("Preparing a replay, to playing its game", f"{opening / playing:.2f}× ({opening:.1f} s)")
    figure = f"1/{playing / worst:.0f} of playing it ({worst:.2f} s)"
    report(f"The slowest seek in {MINUTES} minutes", figure, "0.5 s", met=worst < 0.5)


def main() -> None:
    catalog = glowsnake.load()
    starts(catalog)
    seeks(catalog)
