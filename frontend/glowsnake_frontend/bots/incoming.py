"""The parts of a Battlesnake request that a served AI needs, checked as they are read."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator, with_config
from typing_extensions import TypedDict

from glowsnake import Cell, GlowsnakeError
from glowsnake_frontend.bots.request import FULL_HEALTH, USUAL_TIMEOUT_MS

MOST_SIDE = 128
Side = Annotated[int, Field(ge=2, le=MOST_SIDE)]


class _Part(BaseModel):
    model_config = ConfigDict(strict=True)


@with_config(strict=True)
class Point(TypedDict):
    """Not a model, since a full board has tens of thousands."""

    x: int
    y: int


class Snake(_Part):
    health: int = FULL_HEALTH
    body: list[Point] = Field(min_length=1)

    @model_validator(mode="after")
    def _is_not_heaped(self) -> Self:
        if len(self.body) - len({(point["x"], point["y"]) for point in self.body}) > 1000:
            raise ValueError("it has over 1,000 stacked segments")
        return self


class Board(_Part):
    width: Side
    height: Side
    food: list[Point] | None = None
    hazards: list[Point] | None = None
    snakes: list[Snake] = Field(default=[], max_length=64)

    def holds(self, point: Point) -> bool:
        return 0 <= point["x"] < self.width and 0 <= point["y"] < self.height

    def cells(self, points: list[Point] | None) -> list[Cell]:
        """Our cells, whose rows count from the top."""
        for point in points or ():
            if not self.holds(point):
                raise GlowsnakeError(f"the point ({point['x']}, {point['y']}) is off the board.")
        return [(point["x"], self.height - 1 - point["y"]) for point in points or ()]


class _Settings(_Part):
    damage: int | None = Field(default=None, alias="hazardDamagePerTurn")


class _Ruleset(_Part):
    name: str = ""
    settings: _Settings | None = None


class _Game(_Part):
    ruleset: _Ruleset = _Ruleset()
    timeout: int = Field(default=USUAL_TIMEOUT_MS, ge=0, le=2**63)


class Request(_Part):
    game: _Game = _Game()
    turn: int = 0
    board: Board
    you: Snake

    def hazards(self) -> list[Cell]:
        """A cell for each hazard on the board. Some maps keep their own notes beyond its edge."""
        return self.board.cells([at for at in self.board.hazards or () if self.board.holds(at)])

    def damage(self, usual: int) -> int:
        """What one hazard costs. One that heals counts as plain floor."""
        settings = self.game.ruleset.settings
        told = settings.damage if settings else None
        return min(max(usual if told is None else told, 0), FULL_HEALTH)
