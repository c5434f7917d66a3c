"""Strikes wait in the store as plain tuples, from their warning to the end of their flash."""

import math
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from glowsnake import (
    Canvas,
    Cell,
    Direction,
    Game,
    Item,
    Mod,
    Ref,
    Registry,
    Snake,
    Table,
    hookimpl,
    hookspec,
)

from .kind import Strike, cells_of, check_strike

MOST_CELLS = 4500
"""Of all the strikes on the board. One that would pass this does not happen."""
FLASH_MS = 260
WORK_OF_A_CELL, WORK_OF_A_LOOK = 6, 4
UNSURE_SHARE = 0.4
"""The share of its harm that AIs see in a cell that they can still leave in time."""


class Marked(NamedTuple):
    kind: str
    middle: Cell
    cells: tuple[Cell, ...]
    since_ms: int
    due_ms: int
    snake: Snake | None
    owned: bool
    striker: int
    """The serial of the creature that set it off, or 0."""
    landed: bool = False

    def spares(self, snake: Snake) -> bool:
        return self.owned and self.snake is not None and self.snake.sides_with(snake)


class Aimed(Table):
    name: Annotated[str, Ref("strike")] = Field(description="Which strike.")
    at: Literal["source", "head", "tail", "random"] = Field(
        default="source", description="Its middle. The source is the food, tile or creature."
    )
    ahead: int = Field(default=0, ge=0, le=32, description="So many cells in front of a head.")
    count: int = Field(default=1, ge=0, le=100, description="How many, at random.")
    owned: bool = Field(default=False, description="It spares the snake and its team.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value


def _strikes(mod: Mod) -> list[Marked]:
    return [Marked(*row) for row in mod.store.get("marked", ())]


def strike(
    game: Game, mod: Mod, value: Aimed, source: Item | None, snake: Snake | None = None
) -> None:
    """Marks cells, and hits them after their warning: the name of a `[strike]`, or a table."""
    kind, now = game.catalog.get("strike", value.name), game.now_ms
    kept = [each for each in _strikes(mod) if not each.landed or each.due_ms + FLASH_MS > now]
    game.spend(WORK_OF_A_LOOK * len(kept))
    room, ms = MOST_CELLS - sum(len(each.cells) for each in kept), round(kind.warns_s * 1000)
    striker = game.focused.get("creature.serial", 0)
    for middle, way in _middles(game, mod, value, source, snake):
        cells = tuple(cells_of(game, kind, middle, way))
        if len(cells) > room:
            break
        if cells:
            room -= len(cells)
            kept.append(Marked(kind.id, middle, cells, now, now + ms, snake, value.owned, striker))
            game.after(ms, {f"{mod.id}:land": True})
    mod.store["marked"] = [tuple(each) for each in kept]


def _middles(
    game: Game, mod: Mod, value: Aimed, source: Item | None, snake: Snake | None
) -> list[tuple[Cell, Direction]]:
    """Each with the way that a beam goes from there."""
    (width, height), random = game.size, mod.random
    if value.at == "random":
        cells = [(random.randrange(width), random.randrange(height)) for _ in range(value.count)]
        return [
            (cell, _way_to_a_head(game, cell, snake if value.owned else None)) for cell in cells
        ]
    middles = []
    for (x, y), whose in game.places(snake, source, value.at):
        if whose and (x, y) == whose.head:
            way = whose.heading
            for _ in range(value.ahead):
                x, y = game.next_cell((x, y), way) or (x, y)
        else:
            way = _way_to_a_head(game, (x, y), snake if value.owned else None)
        middles.append(((x, y), way))
    return middles


def _way_to_a_head(game: Game, cell: Cell, spared: Snake | None) -> Direction:
    heads = (each.head for each in game.snakes if each.alive and each is not spared)
    gaps = [(x - cell[0], y - cell[1]) for x, y in heads]
    dx, dy = min(gaps, key=lambda gap: abs(gap[0]) + abs(gap[1]), default=(0, -1))
    return max(Direction, key=lambda way: way.dx * dx + way.dy * dy)


def strike_worth(game: Game, snake: Snake, value: Aimed) -> float:
    """A snake that sets one off has its warning to get away in, if it has any."""
    kind = game.catalog.get("strike", value.name)
    if value.owned:
        return 1
    return 0 if kind.warns_s or value.at == "random" else game.worth(kind.effects, snake)


def land(game: Game, mod: Mod) -> None:
    """Lands a strike that is due. Strikes set this off themselves."""
    rows = mod.store.get("marked", [])
    for index, marked in enumerate(_strikes(mod)):
        if not marked.landed and marked.due_ms <= game.now_ms:
            rows[index] = tuple(marked._replace(landed=True))
            kind = game.catalog.content("strike").get(marked.kind)  # an edit may have removed it
            if kind and game.spend(WORK_OF_A_CELL * len(marked.cells) + len(rows), kind):
                _hit(game, marked, kind)
            return


def _hit(game: Game, marked: Marked, kind: Any) -> None:
    cells = set(marked.cells)
    game.show(cell=marked.middle, color=kind.color, sound=kind.sound)
    for snake in [each for each in game.snakes if each.alive and not marked.spares(each)]:
        if snake.head in cells and kind.effects:
            game.apply(kind.effects, snake)
        elif kind.at_body and not cells.isdisjoint(snake.body):
            game.apply(kind.at_body, snake)
    for creature in (game.emit("creatures_all") or ()) if kind.at_creature else ():
        if not game.spend(4 * WORK_OF_A_CELL, kind):
            return
        is_a_friend = creature.owner and marked.spares(creature.owner)
        is_spared = is_a_friend or creature.serial == marked.striker
        if not (is_spared or cells.isdisjoint(creature.cells)):
            creature.apply(kind.at_creature, marked.snake)
    for cell in marked.cells if kind.at_item or kind.leaves else ():
        for item in game.items_at(cell):
            if effects := kind.at_item.get(item.id):
                game.apply(effects, marked.snake, item)
        if kind.leaves and game.spend(WORK_OF_A_CELL, kind):
            game.place(kind.leaves, cell)
    with game.focus({}, marked.middle):
        game.apply(kind.at_end, marked.snake)
    game.spend(0, kind)


def check_aimed(value: Aimed) -> dict[str, str]:
    return {} if value.at == "random" else {"count": 'it needs at = "random".'}


def check_land() -> dict[str, str]:
    return {"": "strikes set this off themselves, whenever one is due."}


@hookspec(firstresult=True)
def strikes_all(game: Game) -> list[Marked] | None:
    """The strikes that have yet to land, each with `kind`, `cells`, `since_ms` and `due_ms`."""


@hookimpl(specname="strikes_all")
def list_the_warnings(mod: Mod) -> list[Marked]:
    return [each for each in _strikes(mod) if not each.landed]


@hookimpl
def register(registry: Registry) -> None:
    registry.hook(strikes_all)
    registry.kind("strike", Strike, check=check_strike, acts_unnamed=False)
    registry.effect(strike, worth=strike_worth, check=check_aimed)
    registry.effect(land, check=check_land)
    registry.only_with("strike")


@hookimpl
def snakes_seated(mod: Mod) -> None:
    mod.store.clear()


@hookimpl
def advise_ai(game: Game, mod: Mod, snake: Snake, worths: dict[Cell, float]) -> None:
    """Timers come before snakes, so a head is hit where its last move has left it."""
    kinds, found = game.catalog.content("strike"), dict[Cell, float]()
    harms: dict[str, float] = {}  # by kind, since thousands of strikes may be waiting
    for marked in _strikes(mod):
        if marked.due_ms <= snake.due_ms or marked.spares(snake) or marked.kind not in kinds:
            continue
        is_sure = marked.due_ms <= snake.due_ms + snake.interval_ms
        if marked.kind not in harms:
            harms[marked.kind] = min(game.worth(kinds[marked.kind].effects, snake), 0)
        harm = harms[marked.kind] * (1 if is_sure else UNSURE_SHARE)
        for cell in marked.cells if harm else ():
            found[cell] = min(found.get(cell, 0), harm)
    for cell, harm in found.items():
        worths[cell] = worths.get(cell, 0) + harm


@hookimpl
def show_agent(game: Game, mod: Mod, snake: Snake, channels: dict[str, dict[Cell, float]]) -> None:
    """A warned cell is 1 divided by the moves that the snake has left before the strike lands."""
    channels.update({name: {} for name in game.catalog.content("strike")})
    for marked in _strikes(mod):
        if marked.landed or marked.spares(snake) or marked.kind not in channels:
            continue
        moves = max(math.ceil((marked.due_ms - snake.due_ms) / snake.interval_ms), 1)
        warned = channels[marked.kind]
        warned.update({cell: max(warned.get(cell, 0), 1 / moves) for cell in marked.cells})


@hookimpl
def draw(game: Game, mod: Mod, canvas: Canvas) -> None:
    """Each cell fills from its middle, so that the time left can be read without blinking."""
    now, kinds = game.now_ms, game.catalog.content("strike")
    for marked in _strikes(mod):
        if not (kind := kinds.get(marked.kind)) or now >= marked.due_ms + FLASH_MS:
            continue
        if marked.landed:
            left = 1 - (now - marked.due_ms) / FLASH_MS
            for cell in marked.cells:
                canvas.mark(cell, color=kind.color, opacity=0.8 * left)
            continue
        share = (now - marked.since_ms) / max(marked.due_ms - marked.since_ms, 1)
        for cell in marked.cells:
            canvas.mark(cell, color=kind.color, size=0.9, opacity=0.55, shape="plate")
            canvas.mark(cell, color=kind.color, size=0.1 + 0.6 * share, opacity=0.2 + share / 4)
        if kind.icon:
            canvas.mark(marked.middle, kind.icon, color=kind.color)
