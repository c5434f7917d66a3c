"""Effects that make and change creatures, and those that a creature has on a snake."""

from collections.abc import Container
from typing import Annotated, Any, Literal

from pydantic import Field

from glowsnake import AtHand, Cell, Direction, Effects, Game, Item, Mod, Ref, Seconds, Snake, Table

from . import life
from .herd import MOST, Herd
from .kind import CreatureName
from .ways import Ways

EFFECTS_ACT_AT_EACH_HEAD = 3
"""The rules version since which an effect with no snake acts at the head of each."""

ForOwner = Annotated[Effects, AtHand(withholds=("source", "placed", "food"))]


class Release(Table):
    name: CreatureName = Field(description="Which creature.")
    count: int = Field(default=1, ge=0, le=MOST, description=f"A board holds {MOST:,} in all.")
    at: Literal["random", "head", "tail", "source"] = Field(
        default="random", description="Where. The source is the food, tile or creature."
    )
    owned: bool = Field(
        default=False, description="It has the snake's colour, and spares the snake and its team."
    )

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value


class Morph(Table):
    into: CreatureName = Field(description="What it becomes.")
    every: tuple[CreatureName, ...] = Field(
        default=(), description="All the creatures of these kinds. Default: this creature."
    )
    seconds: Seconds = Field(default=0, description="Then it is what it was released as. 0: never.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"into": value} if isinstance(value, str) else value


class Sever(Table):
    leaves: Annotated[str | None, Ref("item", optional=True)] = Field(
        default=None, description="A food or a tile, in place of each segment that is lost."
    )

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {} if value is True else value


def release(
    game: Game, mod: Mod, value: Release, source: Item | None, snake: Snake | None = None
) -> None:
    """Puts creatures on the board: a name, or a table. From a head, they go the way it faces."""
    herd = Herd(game, mod)
    ways, kind = Ways(herd), herd.kinds[value.name]
    for cell, whose, heading in _starts(game, mod, value, source, snake):
        for _ in range(min(value.count, MOST - len(herd.rows))):
            if start := cell or life.far_cell(herd, kind):
                life.release(ways, herd, kind, start, whose if value.owned else None, heading)


def _starts(
    game: Game, mod: Mod, value: Release, source: Item | None, snake: Snake | None
) -> list[tuple[Cell | None, Snake | None, Direction | None]]:
    """Each place to release at, or None for a random one, with its snake and the way to go."""
    parent, at = life.acting(mod)[0], value.at
    if at == "source" and (behind := source or parent):
        return [(behind.cell, snake, None)]
    if game.rules_version < EFFECTS_ACT_AT_EACH_HEAD and (at == "source" or snake is None):
        return [(None, snake, None)]
    if at == "random":
        if value.owned and not parent:
            return [(None, owner, None) for _, owner in game.places(snake)]
        return [(None, snake, None)]
    return [
        (cell, whose, whose.heading if whose and at != "tail" else None)
        for cell, whose in game.places(snake, source, at)
    ]


def morph(game: Game, mod: Mod, value: Morph) -> None:
    """Turns creatures into another kind: its name, or a table. One that rests wakes up."""
    herd, this = Herd(game, mod), life.acting(mod)[0]
    until = game.now_ms + round(value.seconds * 1000) if value.seconds else None
    woken_ms = game.now_ms + herd.beat_ms(herd.kinds[value.into])
    every = set(value.every)
    for each in herd:
        if each.kind in every if every else this and each.serial == this.serial:
            due_ms = each.due_ms if each.came else min(each.due_ms, woken_ms)
            herd.put(each._replace(kind=value.into, turns_back_ms=until, due_ms=due_ms))
            herd.wake_at(due_ms)


def check_morph(value: Morph, at_hand: Container[str]) -> dict[str, str]:
    if not value.every and "creature" not in at_hand:
        return {"": "there is never a creature here. Name the kinds to change, with every."}
    return {}


def vanish(game: Game, mod: Mod) -> None:
    """Takes this creature off the board."""
    if creature := life.acting(mod)[0]:
        Herd(game, mod).remove(creature)


def check_stir() -> dict[str, str]:
    return {"": "creatures set this off themselves, whenever one is due."}


def for_owner(game: Game, mod: Mod, value: ForOwner) -> None:
    """Runs effects for the snake that owns this creature."""
    creature = life.acting(mod)[0]
    if creature and creature.owner:
        game.apply(value, creature.owner)


def sever(game: Game, mod: Mod, snake: Snake, value: Sever) -> None:
    """Cuts a snake where this creature touches it, unless it is shielded: `true`, or a table."""
    creature, index = life.acting(mod)
    if creature and not snake.invulnerable and index < snake.length:
        body = snake.body
        game.adjust(snake, length=index - snake.length - snake.growth)
        game.show(cell=creature.cell, color=game.catalog.get("creature", creature.kind).color)
        for cell in body[snake.length :] if value.leaves else ():
            game.place(value.leaves or "", cell)


def sever_worth(snake: Snake) -> float:
    return 0 if snake.invulnerable else -snake.length
