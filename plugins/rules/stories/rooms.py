"""The effect `level`, and levels that remember how they were left."""

from typing import Annotated, Any, Literal

from pydantic import Field

from glowsnake import Catalog, Cell, Direction, Game, GlowsnakeError, Item, Mod, Ref, Snake, Table


class Travel(Table):
    name: Annotated[str | None, Ref("level")] = Field(
        default=None, description="The level. Default: this one again."
    )
    next: bool = Field(default=False, description="The level that this one names as its `next`.")
    at: Annotated[str | None, Ref("tile")] = Field(
        default=None, description="The players come out of this tile, and not at their letters."
    )
    keep: list[Literal["length", "statuses"]] = Field(
        default=[], description="What snakes keep besides scores, lives and counters."
    )

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        if isinstance(value, str):
            return {"name": value}
        return {} if value is True else value


def level(
    game: Game, mod: Mod, value: Travel, source: Item | None, snake: Snake | None = None
) -> None:
    """Takes all snakes to a level: a name, `true` for this one again, or a table. It waits for a
    dialogue or an offer that is open."""
    if game.choice:
        game.after_choices({"level": value}, snake, source)
        return
    name = game.level["next"] if value.next and game.level else value.name
    if not game.over and (name or not value.next):
        game.start_round(name)
        mod.store["travel"] = {"at": value.at, "keep": list(value.keep)}


def check_level(value: Travel, catalog: Catalog) -> dict[str, str]:
    if value.name and value.next:
        return {"name": "next = true names the level already."}
    if not (value.name and value.at):
        return {}
    room = catalog.get("level", value.name)
    glyphs = {glyph for _, glyph in room.picture.glyphs()}
    named = {room.legend.get(glyph) for glyph in glyphs}
    if value.at in named or catalog.get("tile", value.at).glyph in glyphs:
        return {}
    return {"at": "that level does not draw this tile, so snakes start at their letters."}


def pack(game: Game, mod: Mod) -> None:
    """Note what the snakes carry, and what stays behind."""
    if travel := mod.store.get("travel"):
        alive = [snake for snake in game.snakes if snake.alive]
        if "length" in travel["keep"]:
            travel["lengths"] = {snake: snake.length + snake.growth for snake in alive}
        if "statuses" in travel["keep"]:
            travel["statuses"] = [
                (snake, name, active.until_ms, active.speed, active.amount)
                for snake in alive
                for name, active in snake.statuses.items()
            ]
    if game.level and game.level["remembers"]:
        now, drawn = set(_lasting(game)), set(mod.store.get("drawn", ()))
        game.spend(len(now) + len(drawn), game.level)
        rooms = mod.store.setdefault("rooms", {})
        rooms[game.level.id] = {"gone": sorted(drawn - now), "added": sorted(now - drawn)}


def _lasting(game: Game) -> dict[tuple[str, Cell], Item]:
    """The items that a level remembers. The others would have gone, or are dealt again."""
    return {
        (item.id, item.cell): item
        for item in (*game.tiles, *game.foods)
        if not (item.spawner or item.part_of or item.owner or item.expires_ms)
        and item.id not in game.rules.scatter
    }


def note_drawing(game: Game, mod: Mod) -> None:
    """Only changes to the level's drawing are kept, so an edit to it still shows."""
    if game.level and game.level["remembers"]:
        mod.store["drawn"] = list(_lasting(game))
    else:
        mod.store.pop("drawn", None)


def recall(game: Game, mod: Mod) -> None:
    """Make the board as it was left."""
    left = game.level and game.level["remembers"] and mod.store.get("rooms", {}).get(game.level.id)
    if not left:
        return
    drawn = _lasting(game)
    for key in left["gone"]:
        if key in drawn:
            game.remove(drawn[key])
    for name, cell in left["added"]:
        try:
            game.place(name, cell, under=True)
        except GlowsnakeError:  # an edit has taken the item away, or made the level smaller
            continue


def arrive(game: Game, mod: Mod) -> None:
    """Bring the players in by their door."""
    door = mod.store.get("travel", {}).get("at")
    if not door:
        return
    ways = [(tile.cell, way) for tile in game.find(door) for way in Direction]
    ways.sort(key=lambda each: -_room_beyond(game, *each))
    people = [snake for snake in game.snakes if snake.human and snake.alive]
    for snake, (cell, way) in zip(people or game.snakes[:1], ways, strict=False):
        head = way.beyond(cell)
        if _room_beyond(game, cell, way) and not _has_rival(game, snake, head):
            owed = snake.length - 1
            game.set_body(snake, [head], way)
            snake.growth += owed


def _has_rival(game: Game, snake: Snake, cell: Cell) -> bool:
    return any(cell in other.body for other in game.snakes if other.alive and other is not snake)


def _room_beyond(game: Game, cell: Cell, way: Direction) -> int:
    """How far a snake can go straight out of a door. Another leaf of the door is in its way."""
    (width, height), door = game.size, {item.id for item in game.items_at(cell)}
    count = 0
    while True:
        x, y = cell = way.beyond(cell)
        if not (0 <= x < width and 0 <= y < height):
            return count
        if any(i.id in door or i.stands for i in game.items_at(cell)):
            return count
        count += 1


def unpack(game: Game, mod: Mod) -> None:
    """Give back what the snakes carried."""
    travel = mod.store.pop("travel", {})
    for snake, length in travel.get("lengths", {}).items():
        game.adjust(snake, length=length - snake.length - snake.growth)
    for snake, name, until_ms, speed, amount in travel.get("statuses", ()):
        ms = None if until_ms is None else max(until_ms - game.now_ms, 1)
        game.give(snake, name, ms, speed=speed, amount=amount)
