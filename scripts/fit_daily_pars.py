"""Fit the daily game's pars to what the default AI scores, and print them for `pars.py`.

    python scripts/fit_daily_pars.py [DAYS]

A day's par is a base times a factor for each of its twists. Every fifth day is kept out of the
fit, and shows how far a par is from the AI's score.
"""

import math
import statistics
import sys
from datetime import date, timedelta

import glowsnake
from glowsnake.internal import call_addition

FIRST = date(2027, 1, 1)
Played = tuple[list[str], float]
"""A day's twists, and the logarithm of its score."""


def played(catalog: glowsnake.Catalog, day: date) -> Played:
    start = call_addition(catalog, "flag", "daily:daily", [str(day)])
    game = catalog.new_game(start.ruleset, seed=start.seed, rules=start.rules)
    game.autopilot()
    game.advance(120_000)
    twists = [mod for mod in start.rules["mods"] if mod != "daily"]
    print(day, *twists, game.snakes[0].score, file=sys.stderr, flush=True)
    return twists, math.log(max(game.snakes[0].score, 1))


def fitted(days: list[Played]) -> dict[str, float]:
    """Least squares, a term at a time. The key "" is the base."""
    terms = dict.fromkeys(["", *sorted({twist for twists, _ in days for twist in twists})], 0.0)
    for _ in range(200):
        for term in terms:
            terms[term] += statistics.mean(
                miss(terms, day) for day in days if not term or term in day[0]
            )
    return terms


def miss(terms: dict[str, float], day: Played) -> float:
    return day[1] - sum(terms[term] for term in ["", *day[0]])


def main(count: int) -> None:
    catalog = glowsnake.load()
    days = [played(catalog, FIRST + timedelta(n)) for n in range(count)]
    terms = fitted([day for n, day in enumerate(days) if n % 5])
    one_score = dict.fromkeys(terms, 0.0) | {"": statistics.median(day[1] for day in days)}
    for name, model in ("these pars", terms), ("one par for all days", one_score):
        usual = statistics.median(abs(miss(model, day)) for day in days[::5])
        print(f"# The median miss with {name}: {math.expm1(usual):.0%}")
    print("_BASE =", round(math.exp(terms.pop(""))))
    print("_FACTORS =", {twist: round(math.exp(term), 2) for twist, term in terms.items()})


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
