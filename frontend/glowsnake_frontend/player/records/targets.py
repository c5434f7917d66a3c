"""What there is to beat in a game: the best score so far."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from glowsnake import Game, GlowsnakeError
from glowsnake.internal import Window
from glowsnake_frontend.player.games import game_files
from glowsnake_frontend.player.records.rankings import Ranking, ranking_of, usual_ranking


@dataclass(frozen=True, slots=True)
class Targets:
    best: int
    """The best score, or 0 if there is none yet."""
    changes: str
    """The changes that give the game a separate ranking, in words."""
    usual_best: int = 0
    """If the game has a separate ranking, the best score of its unchanged ruleset."""


def targets_of(game: Game, tell: Callable[[str], object], window: Window | None = None) -> Targets:
    """The targets for a game. `tell` gets a message if the scores' file was damaged."""
    ranking = ranking_of(game, window)
    usual = _best(usual_ranking(game.rules, game.catalog), tell) if ranking.changes else 0
    return Targets(_best(ranking, tell), ranking.changes, usual)


def best_score(game: Game, window: Window, tell: Callable[[str], object]) -> int:
    return _best(ranking_of(game, window), tell)


def _best(ranking: Ranking, tell: Callable[[str], object]) -> int:
    if game_files.has_scores():
        from glowsnake_frontend.player.records.scores import Scores  # SQLite is slow to import

        with suppress(GlowsnakeError):  # the scoreboard says why, when a score is to be stored
            return sum(entry.score for entry in Scores(tell).best(ranking, 1))
    return 0
