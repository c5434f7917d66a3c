"""What there is to beat in a game: the best score so far, and the medals."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from glowsnake import Game, GlowsnakeError
from glowsnake_frontend.player import game_files
from glowsnake_frontend.player.leagues import league_of
from glowsnake_frontend.player.medals import Medal, medals_of


@dataclass(frozen=True, slots=True)
class Targets:
    best: int
    """0 if there is no score yet."""
    medals: list[Medal]
    """Empty if the rules were changed, since the figures are set for the usual ones."""
    changes: str


def targets_of(game: Game, tell: Callable[[str], object]) -> Targets:
    """`tell` is as for `Scores`."""
    league, best = league_of(game), 0
    if game_files.has_scores():
        from glowsnake_frontend.player.scores import Scores  # SQLite is slow to import

        with suppress(GlowsnakeError):  # the scoreboard says why, when a score is to be stored
            best = sum(entry.score for entry in Scores(tell).best(league, 1))
    return Targets(best, [] if league.changes else medals_of(game.rules), league.changes)
