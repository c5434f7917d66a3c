"""What there is to beat in a game: the best score so far, and the medals."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from glowsnake import Game, GlowsnakeError
from glowsnake_frontend.player.games import game_files
from glowsnake_frontend.player.records.leagues import League, league_of, usual_league
from glowsnake_frontend.player.records.medals import Medal, medals_of


@dataclass(frozen=True, slots=True)
class Targets:
    best: int
    """0 if there is no score yet."""
    medals: list[Medal]
    """Empty unless it is played as designed, since that is what the figures are set for."""
    changes: str
    """What ranks it apart, in words."""
    usual_best: int = 0
    """Where it is ranked apart, the best of its ruleset as designed."""


def targets_of(game: Game, tell: Callable[[str], object]) -> Targets:
    """`tell` is as for `Scores`."""
    league = league_of(game)
    medals = medals_of(game.rules) if game.as_designed else []
    usual = _best(usual_league(game.rules, game.catalog), tell) if league.changes else 0
    return Targets(_best(league, tell), medals, league.changes, usual)


def _best(league: League, tell: Callable[[str], object]) -> int:
    if game_files.has_scores():
        from glowsnake_frontend.player.records.scores import Scores  # SQLite is slow to import

        with suppress(GlowsnakeError):  # the scoreboard says why, when a score is to be stored
            return sum(entry.score for entry in Scores(tell).best(league, 1))
    return 0
