"""The file that says who plays a tournament, and by what rules."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from glowsnake import Catalog, GlowsnakeError, Table
from glowsnake.internal import InputError, read_table
from glowsnake_frontend.bots.addresses import is_address, name_of, seat_of
from glowsnake_frontend.cli.flags import Flags

MOST_PLAYERS = 64
MOST_GAMES = 100_000


class Roster(Table):
    ruleset: str = "battlesnake"
    rules: dict[str, Any] = Field(default={}, description="Keys of the ruleset to override.")
    games: int = Field(default=10, ge=1, le=MOST_GAMES, description="For each pair.")
    seed: int = Field(default=1, ge=0, lt=2**62)
    max_moves: int = Field(default=10_000, ge=1, description="A game this long is a draw.")
    players: dict[Annotated[str, Field(min_length=1, max_length=40)], str] = Field(
        description="Each player's name, and its AI or its URL."
    )

    def flags_for(self, players: tuple[str, ...]) -> Flags:
        """What starts a game between these players."""
        seats = tuple(seat_of(self.players[name]) for name in players)
        return Flags(ruleset=self.ruleset, rules=self.rules, seats=seats)

    def bot_of(self, player: str) -> str | None:
        """The host, port and path of a player that is a bot."""
        seat = seat_of(self.players[player])
        return name_of(seat) if is_address(seat) else None


def read_roster(path: Path, catalog: Catalog) -> Roster:
    """Raises an error that names the line of each mistake."""
    roster, source = read_table(Roster, path)
    mistakes = _mistakes_in_players(roster, catalog) | _mistakes_in_rules(roster, catalog)
    if mistakes:
        problems = [source.problem(keys, message) for keys, message in mistakes.items()]
        raise InputError(*sorted(problems, key=lambda problem: problem.line))
    return roster


def _mistakes_in_players(roster: Roster, catalog: Catalog) -> dict[tuple[str, ...], str]:
    count = len(roster.players)
    if not 2 <= count <= MOST_PLAYERS:
        return {("players",): f"a tournament has from 2 to {MOST_PLAYERS} players, not {count}."}
    mistakes: dict[tuple[str, ...], str] = {}
    if (games := roster.games * count * (count - 1) // 2) > MOST_GAMES:
        mistakes["games",] = f"that makes {games:,} games in all. The limit is {MOST_GAMES:,}."
    for name, seat in roster.players.items():
        try:
            if not roster.bot_of(name):
                catalog.get("ai", seat.strip())
        except GlowsnakeError as error:
            mistakes["players", name] = f"{error} A player is an AI or a bot's URL."
    return mistakes


def _mistakes_in_rules(roster: Roster, catalog: Catalog) -> dict[tuple[str, ...], str]:
    """Start a game with no overrides, then with all, and blame the key that fails by itself."""

    def refusal(rules: dict[str, Any]) -> str:
        try:
            replace(duel, rules=rules).new_game(catalog, roster.seed)
        except GlowsnakeError as error:
            return str(error)
        return ""

    duel = Flags(ruleset=roster.ruleset, seats=("", ""))
    if not (why := refusal(roster.rules)):
        return {}
    if plain := refusal({}):
        return {("ruleset",): plain}
    alone = {("rules", key): refusal({key: value}) for key, value in roster.rules.items()}
    return {keys: said for keys, said in alone.items() if said} or {("rules",): why}
