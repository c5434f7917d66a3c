"""Scores to aim for. A medal is not stored: it follows from the best score."""

from contextlib import suppress
from typing import NamedTuple

from pydantic import Field, model_validator

from glowsnake import Game, Player, Registry, Snake, Table, hookimpl, hookspec
from glowsnake.blocks import Badge, Badges, Bar, Block, Text

_ICON = "medal"


class Medals(Table):
    bronze: int = Field(ge=1, description="The score that wins bronze.")
    silver: int = Field(ge=1, description="The score that wins silver.")
    gold: int = Field(ge=1, description="The score that wins gold.")

    @model_validator(mode="after")
    def _rising(self) -> "Medals":
        if not self.bronze < self.silver < self.gold:
            raise ValueError("silver must be more than bronze, and gold more than silver.")
        return self


class Medal(NamedTuple):
    name: str
    score: int
    color: str


@hookspec(firstresult=True)
def medals_scores(game: Game) -> list[int] | None:
    """A hook of the window. Give the scores for bronze, silver and gold in this very game.

    They replace its ruleset's `medals`, and hold whatever the game's changes are. An empty list
    means that it has none.
    """


def _scores_of(game: Game) -> Medals | None:
    with suppress(AttributeError):  # a saved game may have been started without this plugin
        scores: Medals | None = game.rules["medals"]
        return scores
    return None


def _medals_of(player: Player, game: Game) -> list[Medal]:
    """Lowest first. A ruleset's scores assume that the game is played as designed."""
    given = player.emit("medals_scores", game=game)
    if given:
        scores = Medals(**dict(zip(("bronze", "silver", "gold"), given, strict=True)))
    elif given is None and (usual := _scores_of(game)) and game.as_designed:
        scores = usual
    else:
        return []
    return [
        Medal("Bronze", scores.bronze, "#ed8f54"),
        Medal("Silver", scores.silver, "#ccdbf5"),
        Medal("Gold", scores.gold, "#ffcc40"),
    ]


def _at_stake(player: Player, game: Game) -> list[Medal]:
    """The medals that the people here can win in this game."""
    if not (player.is_ranked and player.snakes):
        return []
    if "medals" not in player.state:
        player.state["medals"] = _medals_of(player, game)
    return list(player.state["medals"])


def _won(medals: list[Medal], score: int) -> Medal | None:
    return next((medal for medal in reversed(medals) if score >= medal.score), None)


def _next(medals: list[Medal], score: int) -> Medal | None:
    return next((medal for medal in medals if score < medal.score), None)


def _leader(player: Player) -> Snake:
    return max(player.snakes, key=lambda snake: snake.score)


def _tiles(medals: list[Medal], score: int, *, new: bool) -> Badges:
    badges = [
        Badge(
            f"{number:,}",
            caption=medal,
            icon=_ICON,
            color=color,
            won=score >= number,
            new=new,
            hint=f"{medal} at {number:,}",
        )
        for medal, number, color in medals
    ]
    return Badges(badges, style="tiles")


@hookimpl
def mode_blocks(player: Player, game: Game, best: int) -> list[Block]:
    if medals := _medals_of(player, game):
        return [_tiles(medals, best, new=False)]
    return (
        [Text("With these changes there are no medals.", size="small")] if _scores_of(game) else []
    )


@hookimpl
def game_followed(player: Player, game: Game) -> None:
    if not (medals := _at_stake(player, game)):
        return
    score = _leader(player).score
    reached = player.state.setdefault("reached", max(score, player.best_score(game)))
    if (won := _won(medals, score)) and won.score > reached:
        player.state["reached"], medal = won.score, won.name
        player.celebrate(f"{medal} medal!", color=won.color)


@hookimpl
def card_bars(player: Player, game: Game, snake: Snake) -> list[Bar]:
    medal = _next(_at_stake(player, game), max(snake.score, player.best_score(game)))
    if not (medal and snake is _leader(player)):
        return []
    return [Bar(f"{medal.score:,}", snake.score, medal.score, icon=_ICON, color=medal.color)]


@hookimpl(tryfirst=True)
def result_blocks(player: Player, game: Game) -> list[Block]:
    medals = _at_stake(player, game)
    return [_tiles(medals, _leader(player).score, new=True)] if medals else []


@hookimpl(tryfirst=True)
def result_note(player: Player, game: Game) -> str | None:
    """The medal, if it is new or the last one."""
    if not (medals := _at_stake(player, game)):
        return None
    won = _won(medals, _leader(player).score)
    if won and (won.score > player.best_score(game) or won is medals[-1]):
        medal = won.name
        return f"{medal} medal!"
    return None


@hookimpl
def nearly_won(player: Player, game: Game) -> list[Bar]:
    if not (player.is_ranked and player.snakes):
        return []
    score, best = _leader(player).score, player.best_score(game)
    bars = [Bar("Beat your best", score, best, icon="trophy")]
    if medal := _next(_at_stake(player, game), max(score, best)):
        bars.append(Bar(_to_win(medal.name), score, medal.score, icon=_ICON, color=medal.color))
    return bars


def _to_win(medal: str) -> str:
    """Each is a whole sentence, since a language may inflect the metal."""
    return {"Bronze": "Win bronze", "Silver": "Win silver", "Gold": "Win gold"}[medal]


@hookimpl(optionalhook=True)
def achievements_facts(player: Player, game: Game, snake: Snake) -> dict[str, int]:
    return {"medal": sum(snake.score >= medal.score for medal in _at_stake(player, game))}


@hookimpl
def register(registry: Registry) -> None:
    about = "The scores that win medals: `{ bronze = 50, silver = 150, gold = 300 }`."
    registry.field("ruleset", "medals", Medals | None, None, about)
    registry.hook(medals_scores, window=True)
