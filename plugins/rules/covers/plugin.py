"""The kind `[cover.NAME]`.

A food's store lists its covers, the outermost last, and the opener of that one.
"""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from glowsnake import (
    Canvas,
    Cell,
    Color,
    Direction,
    Game,
    Icon,
    Item,
    Mod,
    Passage,
    Ref,
    Registry,
    Seconds,
    Snake,
    Table,
    hookimpl,
)

from . import pushing

TRIES = 30
WORK_OF_A_LOOK = 20
"""Seeing to one covered food, as each step does."""
MOST_DEALS = 8
PATIENCE = 120
"""Moves for which a crate may stand in one place. It may be stuck in a way that no rule sees."""


class Cover(Table):
    """Something round a food that keeps snakes from it until it is opened."""

    icon: Icon = Field(description="Drawn round the food.")
    color: Color = Field(default="#ffffff", description="Of the icon.")
    opener: Annotated[str, Ref("tile")] = Field(
        description="A floor tile, placed elsewhere. A head that enters it opens the cover."
    )
    pushed: bool = Field(
        default=False,
        description="The food must be pushed onto the opener instead. If stuck, it is dealt again.",
    )
    within: int = Field(
        default=512, ge=2, description="The opener is at most this many moves away."
    )
    extra_s: Seconds = Field(default=0, description="Added to the lifetime of a food that has one.")
    sound: Annotated[str | None, Ref("sound", optional=True)] = Field(
        default=None, description="Played when it opens."
    )


def covers_changed(food: Item, covered: bool) -> None:
    """A food has been covered, or a cover of it has opened."""


def outermost(game: Game, mod: Mod, food: Item) -> Any:
    names = mod.store_for(food).get("covers")
    return game.catalog.content("cover").get(names[-1]) if names else None


def covered(game: Game, mod: Mod) -> Iterator[tuple[Item, Any, Item | None]]:
    for food in game.foods:
        if entry := outermost(game, mod, food):
            parts = game.parts_of(food)
            yield food, entry, next((part for part in parts if part.id == entry.opener), None)


def cover(game: Game, mod: Mod, value: Annotated[str, Ref("cover")], source: Item | None) -> None:
    """Puts a cover round the food, and round those it has. A food that harms gets none."""
    helps = source in game.foods and any(game.worth(source, s) > 0 for s in game.snakes)
    if source and helps:
        take_opener(game, mod, source)
        mod.store_for(source).setdefault("covers", []).append(value)
        game.prolong(source, outermost(game, mod, source).extra_s * 1000)
        place_opener(game, mod, source)


def take_opener(game: Game, mod: Mod, food: Item) -> None:
    entry = outermost(game, mod, food)
    for part in game.parts_of(food):
        if entry and part.id == entry.opener:
            game.remove(part)


def place_opener(game: Game, mod: Mod, food: Item) -> None:
    """Place the opener. If there is no room, open the cover, so that the food stays reachable."""
    while entry := outermost(game, mod, food):
        if opener := game.place(entry.opener, part_of=food):
            for _ in range(TRIES):
                moves = abs(opener.cell[0] - food.cell[0]) + abs(opener.cell[1] - food.cell[1])
                if 1 < moves <= entry.within:
                    break
                game.move(opener)
            break
        mod.store_for(food)["covers"].pop()
    game.emit(covers_changed, food=food, covered=entry is not None)


def uncover(game: Game, mod: Mod, food: Item, entry: Any) -> None:
    take_opener(game, mod, food)
    mod.store_for(food)["covers"].pop()
    game.show(cell=food.cell, color=entry.color, sound=entry.sound)
    place_opener(game, mod, food)


def strip(game: Game, mod: Mod, food: Item) -> None:
    """The cover's mod is over its budget. The food stays, free to be eaten."""
    take_opener(game, mod, food)
    del mod.store_for(food)["covers"]
    game.emit(covers_changed, food=food, covered=False)


@hookimpl(tryfirst=True)
def food_passage(game: Game, mod: Mod, food: Item, direction: Direction) -> Passage | None:
    if not (entry := outermost(game, mod, food)):
        return None
    ahead = entry.pushed and game.next_cell(food.cell, direction)
    return "pass" if ahead and game.fits(food.id, ahead) else "block"


@hookimpl
def snake_moved(game: Game, mod: Mod, snake: Snake) -> None:
    """A crate is pushed before snakes eat, so no head finds it."""
    for food in game.items_at(snake.head)[:1]:
        if food in game.foods and not food.faint and outermost(game, mod, food):
            ahead = game.next_cell(food.cell, snake.heading)
            if not (ahead and game.move(food, ahead)):  # another snake has just got behind it
                game.move(food)


@hookimpl
def tile_entered(game: Game, mod: Mod, tile: Item) -> None:
    for food, entry, opener in list(covered(game, mod)) if tile.part_of else ():
        if opener is tile and not entry.pushed:
            uncover(game, mod, food, entry)


@hookimpl
def step_ended(game: Game, mod: Mod) -> None:
    for food, entry, opener in list(covered(game, mod)):
        if not game.spend(WORK_OF_A_LOOK, entry):
            strip(game, mod, food)
        elif opener is None:
            place_opener(game, mod, food)
        elif opener.faint != food.faint:
            game.set_faint(opener, food.faint)
        elif entry.pushed and opener.cell == food.cell:
            uncover(game, mod, food, entry)
        elif entry.pushed and is_stuck(game, mod, food, opener):
            deal_again(game, mod, food, entry)


def is_stuck(game: Game, mod: Mod, food: Item, opener: Item) -> bool:
    store = mod.store_for(food)
    if store.get("at") != food.cell:
        store.update(at=food.cell, since=game.now_ms)
    waited = game.now_ms - store["since"] > PATIENCE * game.rules.interval_ms
    return waited or not pushing.useful_pushes(game, food, opener)


def deal_again(game: Game, mod: Mod, food: Item, entry: Any) -> None:
    store = mod.store_for(food)
    store["deals"] = store.get("deals", 0) + 1
    if store["deals"] > MOST_DEALS or not game.move(food):
        uncover(game, mod, food, entry)
    else:
        game.show(cell=food.cell, color=entry.color)
        take_opener(game, mod, food)
        place_opener(game, mod, food)


@hookimpl(optionalhook=True)
def motion_may_move(game: Game, mod: Mod, item: Item) -> bool | None:
    entry = outermost(game, mod, item)
    return False if entry and entry.pushed else None


@hookimpl
def advise_ai(game: Game, mod: Mod, snake: Snake, worths: dict[Cell, float]) -> bool:
    waiting = [(worths.pop(each[0].cell, 0), *each) for each in covered(game, mod)]
    for worth, food, entry, opener in waiting:
        if opener and worth > 0 and entry.pushed:
            pushing.advise(game, snake, worths, food, opener, worth)
        elif opener and worth > 0:
            worths.setdefault(opener.cell, worth)
    return not any(entry.pushed for _, _, entry, _ in waiting)  # a push depends on the snake


@hookimpl
def show_agent(game: Game, mod: Mod, channels: dict[str, dict[Cell, float]]) -> None:
    channels.update({name: {} for name in game.catalog.content("cover")})
    for food, entry, _ in covered(game, mod):
        channels[entry.id][food.cell] = 1


@hookimpl
def draw(game: Game, mod: Mod, canvas: Canvas) -> None:
    for food, entry, _ in covered(game, mod):
        canvas.mark(food, entry.icon, color=entry.color, size=1.5, opacity=0.2 if food.faint else 1)


@hookimpl
def register(registry: Registry) -> None:
    registry.kind("cover", Cover, acts_unnamed=False)
    registry.hook(covers_changed)
    registry.effect(cover, needs=["placed", "food"])
    registry.only_with("cover")
    registry.only_with("cover", "pushed", snake_moved, motion_may_move)
