"""Which games a tournament has, and playing one of them."""

import re
import sys
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from glowsnake import Catalog, Game, Snake, tools
from glowsnake_frontend.bots.addresses import is_address
from glowsnake_frontend.bots.seats import Bots
from glowsnake_frontend.cli.tournament.roster import Roster

MISSES_TO_FORFEIT = 3


class Pairing(NamedTuple):
    number: int
    """From 1."""
    players: tuple[str, str]
    """By seat."""
    seed: int


class Result(BaseModel):
    number: int
    players: tuple[str, str]
    seed: int
    winner: str | None
    forfeits: list[str]
    """The bots that had stopped answering."""
    moves: int
    ended: str
    replay: str
    """The name of its file."""
    problems: list[str]


def pairings_of(roster: Roster) -> list[Pairing]:
    """Round by round. Each seed is played twice, once from each seat, and by every pair."""
    games = [
        ((second, first) if turn % 2 else (first, second), roster.seed + turn // 2)
        for turn in range(roster.games)
        for first, second in combinations(roster.players, 2)
    ]
    return [Pairing(number, *game) for number, game in enumerate(games, 1)]


@dataclass(frozen=True)
class Referee:
    roster: Roster
    folder: Path
    """Where the replays go."""

    def play(self, catalog: Catalog, pairing: Pairing) -> Result:
        flags, names = self.roster.flags_for(pairing.players), pairing.players
        game = flags.new_game(catalog, pairing.seed, names)
        addresses = {seat: url for seat, url in enumerate(flags.seats or ()) if is_address(url)}
        if addresses:
            ended, silent, news = self._play_with(Bots(game, addresses), game)
        else:
            ended, silent, news = tools.play_out(game, self.roster.max_moves), [], []
        winners = _others(game, silent) if silent else game.winners
        replay = _file_name(pairing)
        catalog.save(game.replay(), self.folder / replay)
        return Result(
            **pairing._asdict(),
            winner=_only([names[snake.seat] for snake in winners if snake.seat < len(names)]),
            forfeits=[names[seat] for seat in silent],
            moves=game.moves,
            ended="forfeit" if silent else ended,
            replay=replay,
            problems=[*map(str, game.problems), *news],
        )

    def _play_with(self, bots: Bots, game: Game) -> tuple[str, list[int], list[str]]:
        """Why the game ended, the seats that forfeit it, and what went wrong with the bots."""

        def prepare(game: Game) -> None:
            bots.prepare(game)
            if silent := bots.silent(MISSES_TO_FORFEIT):
                game.end(_others(game, silent), "forfeit")

        ended = tools.play_out(game, self.roster.max_moves, prepare)
        silent = bots.silent(MISSES_TO_FORFEIT)
        bots.close(wait=not silent)
        return ended, silent, bots.news


def _others(game: Game, seats: list[int]) -> list[Snake]:
    return [snake for snake in game.snakes[:2] if snake.seat not in seats]


def _only(winners: list[str]) -> str | None:
    return winners[0] if len(winners) == 1 else None


def _file_name(pairing: Pairing) -> str:
    encoding = sys.getfilesystemencoding()  # an old locale's lacks most letters
    names = (name.encode(encoding, "replace").decode(encoding) for name in pairing.players)
    first, second = (re.sub(r"\W+", "_", name)[:24] for name in names)
    return f"{pairing.number:04}-{first}-{second}.json"
