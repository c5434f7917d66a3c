"""Ratings, and who beat whom."""

import random
from collections import Counter
from collections.abc import Iterable
from statistics import fmean
from typing import Any

from openskill.models import BradleyTerryFull

from glowsnake_frontend.cli.tournament.games import Result

_RATED_GAMES = 20_000
"""About how many games are rated in all, over the orders. It bounds the wait."""
_MOST_ORDERS = 50


def standings_of(players: Iterable[str], results: list[Result]) -> dict[str, Any]:
    """What `--json` prints."""
    results = sorted(results, key=lambda result: result.number)
    rows = []
    for name, (rating, uncertainty) in _ratings(list(players), results).items():
        played = [result for result in results if name in result.players]
        won = [result for result in played if result.winner == name]
        beaten = Counter(other for result in won for other in result.players)
        rivals = dict.fromkeys(other for result in played for other in result.players)
        rows.append(
            {
                "name": name,
                "rating": round(rating),
                "uncertainty": round(uncertainty),
                "wins": len(won),
                "draws": sum(not (result.winner or result.forfeits) for result in played),
                "forfeits": sum(name in result.forfeits for result in played),
                "games": len(played),
                "beat": {other: beaten[other] for other in rivals if other != name},
            }
        )
    return {
        "players": sorted(rows, key=lambda row: (-row["rating"], -row["wins"])),
        "games": [result.model_dump(exclude={"problems"}) for result in results],
    }


def _ratings(players: list[str], results: list[Result]) -> dict[str, tuple[float, float]]:
    """Each player's rating and its standard deviation.

    OpenSkill counts later games for more. Here their order means nothing, so it is averaged out.
    """
    model, chance = BradleyTerryFull(mu=1500, sigma=500, beta=250, tau=0), random.Random(0)
    tables = []
    for _ in range(min(_RATED_GAMES // len(results) + 1, _MOST_ORDERS)):
        table = {name: model.rating() for name in players}
        for result in chance.sample(results, len(results)):
            first, second = result.players
            ranks = [float(name != result.winner) for name in result.players]
            [table[first]], [table[second]] = model.rate([[table[first]], [table[second]]], ranks)
        tables.append(table)
    return {
        name: (fmean(each[name].mu for each in tables), fmean(each[name].sigma for each in tables))
        for name in players
    }
