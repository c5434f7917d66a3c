"""Effects on the foods and tiles that are already on the board."""

from typing import Annotated

from pydantic import Field

from glowsnake import AtHand, Cell, Effects, Game, Item, Ref, Snake, Table

from .shapes import apart, square

EFFECTS_ACT_AT_EACH_HEAD = 3
"""The rules version since which an effect with no snake acts at the head of each."""

ItemName = Annotated[str, Ref("item")]


class Each(Table):
    name: Annotated[str | None, Ref("item")] = Field(
        default=None, description="A food or a tile. Default: every food."
    )
    within: int | None = Field(
        default=None, ge=0, le=32, description="Cells from the food or tile, or else the head."
    )
    effects: Annotated[Effects, AtHand(gives=("source", "placed", "food"))] = Field(
        description="Run with each as the food or tile behind them."
    )


def each(game: Game, value: Each, source: Item | None, snake: Snake | None = None) -> None:
    """Runs effects for each food or tile of a kind."""
    if value.within is None or (
        game.rules_version < EFFECTS_ACT_AT_EACH_HEAD and not (source or snake)
    ):
        for item in game.find(value.name) if value.name else game.foods:
            game.apply(value.effects, snake, item)
        return
    for middle, whose in game.places(snake, source):
        for item in _items_near(game, middle, value.within, value.name):
            game.apply(value.effects, whose, item)


def _items_near(game: Game, middle: Cell, within: int, name: str | None) -> list[Item]:
    if name is None:
        return [f for f in game.foods if apart(f.cell, middle) <= within and not f.faint]
    near = (item for cell in square(middle, within) for item in game.items_at(cell))
    return [item for item in near if item.id == name and not item.faint]


def become(game: Game, value: ItemName, source: Item | None) -> None:
    """Turns the food or tile into another."""
    if source and (new := game.replace(source, value)):
        game.set_faint(new, source.faint)


def attach(game: Game, value: ItemName, source: Item | None) -> None:
    """Places a food or a tile that goes when this one does. One with no icon takes this one's."""
    if source:
        game.place(value, part_of=source)
