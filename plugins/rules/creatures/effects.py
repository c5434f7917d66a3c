"""Effects that make and change creatures, and those that a creature has on a snake."""

from collections.abc import Container
from typing import Annotated, Any, Literal

from pydantic import Field

from glowsnake import (
    Amount,
    AtHand,
    Cell,
    Direction,
    Effects,
    Game,
    Item,
    Mod,
    Ref,
    Seconds,
    Snake,
    Table,
)

from . import acting, changing, health, life
from .herd import MOST_CREATURES, Creature, Herd, is_friend
from .moving_effects import Heading, direction_of
from .names import CreatureName
from .ways import Ways

EFFECTS_ACT_AT_EACH_HEAD = 3
"""The rules version since which an effect with no snake acts at the head of each."""

ForOwner = Annotated[Effects, AtHand(withholds=("source", "placed", "food"))]
AtCreature = Annotated[
    Effects, AtHand(gives=("creature",), withholds=("source", "placed", "food", "meeting"))
]
WORTH_OF_A_HIT = 10


class Release(Table):
    name: CreatureName = Field(description="Which creature.")
    count: int = Field(
        default=1, ge=0, le=MOST_CREATURES, description=f"A board holds {MOST_CREATURES:,} in all."
    )
    at: Literal["random", "head", "tail", "source"] = Field(
        default="random",
        description="Where. The source is the food, tile or creature. After a click, the"
        " default is the clicked cell.",
    )
    owned: bool = Field(
        default=False, description="It has the snake's colour, and spares the snake and its team."
    )
    heading: Heading | Literal["all"] | None = Field(
        default=None, description="As for `veer`. With `all`, count go each of the four ways."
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


class EachCreature(Table):
    name: CreatureName | None = Field(default=None, description="Default: every kind.")
    within: int | None = Field(
        default=None, ge=0, description="Cells from the food, tile or creature, or else the head."
    )
    owned: bool | None = Field(default=None, description="Whether it is of the snake's side.")
    serial: int | None = Field(default=None, description="Only this one: a `creature.serial`.")
    effects: AtCreature = Field(description="Run with each as this creature.")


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
    parent = acting.in_focus(herd)
    for cell, whose, heading in _starts(game, parent, value, source, snake):
        owner = whose if value.owned else None
        for _ in range(min(value.count, MOST_CREATURES - len(herd.rows))):
            if start := cell or life.far_cell(herd, kind):
                for way in _headings(game, value, start, whose, owner) or [heading]:
                    life.release(ways, herd, kind, start, owner, way, parent)


def _headings(
    game: Game, value: Release, cell: Cell, snake: Snake | None, owner: Snake | None
) -> list[Direction | None]:
    if value.heading == "all":
        return list(Direction)
    return [direction_of(game, value.heading, cell, snake, owner)] if value.heading else []


def _starts(
    game: Game, parent: Creature | None, value: Release, source: Item | None, snake: Snake | None
) -> list[tuple[Cell | None, Snake | None, Direction | None]]:
    """Each place to release at, or None for a random one, with its snake and the way to go."""
    at = value.at
    if game.clicked and "at" not in value.model_fields_set:
        at = "source"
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
    herd = Herd(game, mod)
    this = acting.in_focus(herd)
    until = game.now_ms + round(value.seconds * 1000) if value.seconds else None
    every = set(value.every)
    for each in herd:
        if each.kind in every if every else this and each.serial == this.serial:
            changing.morph(herd, each, value.into, until)


def check_morph(value: Morph, at_hand: Container[str]) -> dict[str, str]:
    if not value.every and "creature" not in at_hand:
        return {"": "there is never a creature here. Name the kinds to change, with every."}
    return {}


def vanish(game: Game, mod: Mod) -> None:
    """Takes this creature off the board."""
    herd = Herd(game, mod)
    if creature := acting.in_focus(herd):
        herd.remove(creature)


def check_stir() -> dict[str, str]:
    return {"": "creatures set this off themselves, whenever one is due."}


def for_owner(game: Game, mod: Mod, value: ForOwner) -> None:
    """Runs effects for the snake that owns this creature."""
    creature = acting.in_focus(Herd(game, mod))
    if creature and creature.owner:
        game.apply(value, creature.owner)


def for_creature(game: Game, mod: Mod, value: AtCreature, snake: Snake | None = None) -> None:
    """Runs effects at this creature's cell. Inside it, `hurt` is for this creature."""
    herd = Herd(game, mod)
    if creature := acting.in_focus(herd):
        acting.run_at(herd, creature, value, snake, _side_of(game, "creature"))


def inner_worth(game: Game, snake: Snake, value: Effects) -> float:
    return game.worth(value, snake)


def for_met(game: Game, mod: Mod, value: AtCreature, snake: Snake | None = None) -> None:
    """Runs effects as the creature that this one has met, at its cell."""
    herd = Herd(game, mod)
    if met := acting.in_focus(herd, "met"):
        acting.run_at(herd, met, value, snake, _side_of(game, "met"))


def _side_of(game: Game, who: str) -> dict[str, str]:
    side = game.focused.get(f"{who}.side")
    return {"creature.side": side} if side else {}


def each_creature(
    game: Game, mod: Mod, value: EachCreature, source: Item | None, snake: Snake | None = None
) -> None:
    """Runs effects as each creature, at its cell. The one whose key is running is left out."""
    herd = Herd(game, mod)
    if value.serial is not None:
        if creature := herd.get(value.serial):
            acting.run_at(herd, creature, value.effects, snake)
        return
    this = game.focused.get("creature.serial")
    places = [(None, snake)] if value.within is None else game.places(snake, source)
    for middle, whose in places:
        for each in herd.named(value.name) if value.name else list(herd):
            is_near = middle is None or herd.gap(each, middle) <= (value.within or 0)
            is_owned = bool(whose and is_friend(each, whose))
            is_wanted = is_near and value.owned in (None, is_owned) and each.serial != this
            if is_wanted and (creature := herd.get(each.serial)):
                acting.run_at(herd, creature, value.effects, whose)


def hurt(game: Game, mod: Mod, value: Amount, snake: Snake | None = None) -> None:
    """Takes health from this creature; in a meeting, from the one that is met. Below 0 it heals."""
    herd, who = Herd(game, mod), _whom_it_hurts(game)
    if creature := herd.get(game.focused.get(f"{who}.serial")):
        health.hurt(herd, creature, value, snake, game.focused.get(f"{who}.side"))


def hurt_worth(game: Game, mod: Mod, snake: Snake, value: int) -> float:
    herd, focused = Herd(game, mod), game.focused
    if "creature.id" not in focused or not herd.state(focused["creature.serial"]).get("health"):
        return 0
    weakness = herd.kinds[focused["creature.id"]].hurt_if
    return WORTH_OF_A_HIT * value if weakness is None or game.calculate(weakness, snake) else 0


def _whom_it_hurts(game: Game) -> str:
    return "met" if "met.serial" in game.focused else "creature"


def tame(game: Game, mod: Mod, snake: Snake) -> None:
    """Makes the snake this creature's owner."""
    herd = Herd(game, mod)
    if creature := herd.get(game.focused.get("creature.serial")):
        herd.put(creature._replace(owner=snake.follows or snake))


def feed(game: Game, snake: Snake, source: Item | None) -> None:
    """Takes the food off the board, and gives the snake its effects from afar."""
    if source and source in game.foods:
        game.remove(source)
        game.show(cell=source.cell, color=source.content.color, sound=game.cues.get("eat"))
        game.apply(source.content.effects, snake, source)


def sever(game: Game, mod: Mod, snake: Snake, value: Sever) -> None:
    """Cuts a snake where this creature touches it, unless it is shielded: `true`, or a table."""
    creature, index = acting.in_focus(Herd(game, mod)), game.focused.get("segment", 0)
    if creature and not snake.invulnerable and index < snake.length:
        body = snake.body
        game.adjust(snake, length=index - snake.length - snake.growth)
        game.show(cell=creature.cell, color=game.catalog.get("creature", creature.kind).color)
        for cell in body[snake.length :] if value.leaves else ():
            game.place(value.leaves or "", cell)


def sever_worth(snake: Snake) -> float:
    return 0 if snake.invulnerable else -snake.length
