import math
from itertools import combinations

from glowsnake import Canvas, Cell, Effects, Game, Item, Mod, Registry, Snake, hookimpl

LINK_CELLS = 7
"""Team-mates whose heads are this near score double."""


def mates(game: Game, snake: Snake) -> list[Snake]:
    team = [each for each in game.snakes if each.alive and not each.follows]
    return [each for each in team if each is not snake and each.team and each.team == snake.team]


def is_linked(game: Game, snake: Snake, cell: Cell) -> bool:
    return any(math.dist(mate.head, cell) <= LINK_CELLS for mate in mates(game, snake))


def squad(game: Game, snake: Snake, value: Effects, source: Item | None) -> None:
    """Runs effects for the snake and each of its team-mates."""
    for each in (snake, *mates(game, snake)):
        game.apply(value, each, source)


def offer_crown(game: Game, mod: Mod) -> None:
    """Puts the crown on the podium, or anywhere if that is taken."""
    cells = sorted(tile.cell for tile in game.find("podium") if game.fits("crown", tile.cell))
    if crown := game.place("crown", mod.random.choice(cells) if cells else None):
        game.show("The crown!", crown.cell, color=crown.content.color, sound="start")


@hookimpl
def register(registry: Registry) -> None:
    registry.only_in("squads")
    registry.effect(squad, worth=lambda game, snake, value: game.worth(value, snake))
    registry.effect(offer_crown)


@hookimpl
def food_eaten(game: Game, snake: Snake, points: int) -> None:
    if points > 0 and is_linked(game, snake, snake.head):
        game.adjust(snake, score=points)


@hookimpl
def snake_died(game: Game, mod: Mod, snake: Snake, cause: str, killer: Snake | None) -> None:
    mod.store_for(snake)["spilt"] = snake.body[2::2]
    if killer and cause == "snake":
        game.apply({"score": 50, "show": {"text": "Takedown", "sound": "power_up"}}, killer)


@hookimpl
def snake_spawned(game: Game, mod: Mod, snake: Snake) -> None:
    """Spill food where the snake died. Those cells are free only now that it has respawned."""
    for cell in mod.store_for(snake).pop("spilt", ()):
        game.place("spill", cell)


@hookimpl
def advise_ai(game: Game, snake: Snake, worths: dict[Cell, float]) -> None:
    for cell, worth in worths.items():
        if worth > 0 and is_linked(game, snake, cell):
            worths[cell] = 2 * worth


def drawn_head(snake: Snake, at_ms: int) -> complex:
    """Where a head is drawn at this time: it glides toward its cell until its next move."""
    left = 0 if snake.frozen else min((snake.due_ms - at_ms) / snake.interval_ms, 1)
    return complex(*snake.head) - left * complex(snake.heading.dx, snake.heading.dy)


@hookimpl
def draw(game: Game, canvas: Canvas) -> None:
    for snake in game.snakes:
        if snake.alive and is_linked(game, snake, snake.head):
            canvas.hud("×2", "link", snake=snake)
    for one, other in combinations(game.snakes, 2):
        apart = math.dist(one.head, other.head)
        if one.alive and other in mates(game, one) and apart <= LINK_CELLS and not game.over:
            since = max(each.due_ms - each.interval_ms for each in (one, other))
            until = min(one.due_ms, other.due_ms)
            for share in (n / 8 for n in range(1, 8)):
                start, end = (
                    drawn_head(one, ms) * share + drawn_head(other, ms) * (1 - share)
                    for ms in (since, until)
                )
                glide = ((start.real, start.imag), since, until)
                canvas.mark((end.real, end.imag), color=one, size=0.16, glide=glide)
