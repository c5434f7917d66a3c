from functools import cached_property
from typing import Annotated

from pydantic import Field

from glowsnake import Cell, Game, Ref, Table

_Stack = Annotated[list[Annotated[int, Field(ge=0, le=1000)]], Field(min_length=3, max_length=3)]


class Rules(Table):
    name: str = Field(default="standard", description="What bots are told that the ruleset is.")
    food: Annotated[str, Ref("food")] = Field(description="The food that appears.")
    hazard: Annotated[str, Ref("tile")] = Field(description="The floor that drains health.")
    least_food: int = Field(default=1, ge=0, le=1000, description="There are always this many.")
    food_chance: int = Field(default=15, ge=0, le=100, description="Percent, of one more a turn.")
    hazard_damage: int = Field(default=14, ge=0, le=100, description="Beside the usual 1 a turn.")
    shrink_every: int = Field(default=0, ge=0, description="Turns until a side closes. 0: never.")
    constrict: bool = Field(default=False, description="No food, no hunger, and endless growth.")
    hazard_stacks: list[_Stack] = Field(
        default=[], description="Each is [x, y, n]: a hazard on that cell does its damage n times."
    )

    @cached_property
    def depths(self) -> dict[Cell, int]:
        """How many hazards lie on each cell of `hazard_stacks`."""
        return {(x, y): depth for x, y, depth in self.hazard_stacks}

    def damage_at(self, cell: Cell) -> int:
        return self.hazard_damage * self.depths.get(cell, 1)


def rules_of(game: Game) -> Rules:
    rules: Rules = game.rules["battlesnake_rules"]
    return rules
