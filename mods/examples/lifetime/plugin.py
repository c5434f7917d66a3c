"""Counts each game that you finish, and shows the totals and a chart of your last scores."""

from collections.abc import Iterator

from glowsnake import Game, Player, Registry, hookimpl
from glowsnake.blocks import Block, Chart, Series, Table, Text

CHARTED_GAMES = 30


@hookimpl
def game_recorded(player: Player, game: Game) -> None:
    if not (snake := player.snake):
        return
    # Unlike the profile, the notes are never copied into a save or a replay.
    notes = player.notes
    gains = {
        "games": 1,
        "wins": int(snake in game.winners),
        "points": snake.score,
        "meals": sum(snake.eaten.values()),
        "ms": game.now_ms,
    }
    for key, gain in gains.items():
        notes[key] = notes.get(key, 0) + gain
    notes["best"] = max(notes.get("best", 0), snake.score)
    notes["scores"] = [*notes.get("scores", []), snake.score][-CHARTED_GAMES:]


def lifetime(player: Player) -> Iterator[Block]:
    """Your totals, and a chart of your last scores."""
    notes = player.notes
    if not (games := notes.get("games")):
        yield Text("Finish a game, and it is counted here.", centered=True)
        return
    scores = notes["scores"]
    numbers = [str(number) for number in range(games - len(scores) + 1, games + 1)]
    yield Chart("Your last scores", [Series(scores, color="#19e3ff")], labels=numbers, style="bars")
    yield Table(
        [
            ["Games played", games],
            ["Games won", notes["wins"]],
            ["Best score", notes["best"]],
            ["Average score", round(notes["points"] / games)],
            ["Foods eaten", notes["meals"]],
            ["Minutes played", round(notes["ms"] / 60_000, 1)],
        ]
    )


@hookimpl
def register(registry: Registry) -> None:
    registry.page(lifetime, menu="extras", icon="chart-line")
