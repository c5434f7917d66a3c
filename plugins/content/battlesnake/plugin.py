"""A turn is: move, lose health, feed, eliminate, add food."""

from typing import Annotated

from pydantic import Field

from glowsnake import DEADLY, Canvas, Cell, Direction, Game, Item, Mod, Registry, Snake, hookimpl

from . import board
from .rules import Rules, rules_of

FULL = 100
HUNGRY = 25
_Timeout = Annotated[int, Field(ge=10, le=60_000)]


def duel(game: Game, mod: Mod, snake: Snake, other: Snake, head_on: bool) -> Snake | None:
    """As longer_wins, but a snake that has starved or left the board is in nobody's way."""
    if head_on and snake.length > other.length:
        return None
    # The head of a snake that leaves the board stays where it is, so `snake_moved` has missed it.
    missed = mod.store.get(other.seat, other.moves) != other.moves
    left = missed and game.next_cell(other.head, other.heading) is None
    is_gone = (left or other.health == 0) and not other.invulnerable
    return None if is_gone else snake


@hookimpl
def register(registry: Registry) -> None:
    registry.only_in("battlesnake")
    registry.collisions(duel)
    about = "Battlesnake's rules, in rulesets that extend battlesnake."
    registry.field("ruleset", "battlesnake_rules", Rules | None, None, about)
    about = "How long a bot at a URL may take over a move."
    registry.field("ruleset", "bot_timeout_ms", _Timeout, 500, about)


@hookimpl
def snakes_seated(game: Game, mod: Mod) -> None:
    if board.has_fixed_starts(game):
        board.seat(game, mod)
        if not rules_of(game).constrict:
            board.deal(game, mod)


@hookimpl
def round_started(game: Game, mod: Mod) -> None:
    mod.store.pop("clear", None)
    for snake in game.snakes:
        snake_spawned(mod, snake)
    if game.spawning and not (game.foods or rules_of(game).constrict):
        board.add_food(game, mod)


@hookimpl
def snake_spawned(mod: Mod, snake: Snake) -> None:
    snake.health = FULL
    mod.store[snake.seat] = snake.moves


@hookimpl
def may_reverse() -> bool:
    return True


@hookimpl
def snake_moved(game: Game, mod: Mod, snake: Snake) -> None:
    """A meal counts here already: it saves a snake that would starve on this move."""
    mod.store[snake.seat] = snake.moves
    health, cause = (snake.health or 0) - 1, "hunger"
    if here := game.items_at(snake.head):
        rules = rules_of(game)
        if here[0].id == rules.food or (here[0] in game.foods and game.worth(here[0], snake) > 0):
            health = FULL
        elif here[-1].id == rules.hazard:
            health, cause = health - rules.damage_at(snake.head), "hazard"
    snake.health = max(health, 0)
    if health <= 0:
        game.kill(snake, cause)


@hookimpl
def advise_ai(game: Game, snake: Snake, worths: dict[Cell, float]) -> None:
    """A stack harms as much as all its hazards, and kills a snake that enters it too weak."""
    rules = rules_of(game)
    if not rules.depths:
        return
    beside = {game.next_cell(snake.head, way) for way in Direction}
    for cell, depth in rules.depths.items():
        here = game.items_at(cell) if cell not in worths else ()
        if here and here[-1].id == rules.hazard:
            kills = cell in beside and rules.damage_at(cell) + 1 >= (snake.health or 0)
            worths[cell] = DEADLY if kills else game.worth(here[-1], snake) * (depth - 1)


@hookimpl
def food_eaten(game: Game, snake: Snake, food: Item) -> None:
    if food.id == rules_of(game).food:
        game.set_body(snake, [*snake.body, snake.tail])


@hookimpl
def snake_died(game: Game, snake: Snake, cause: str) -> None:
    """Snakes feed before collisions are judged, so a food on which heads die is eaten."""
    if cause != "head_on":
        return
    for item in game.items_at(snake.head):
        rivals = (other for other in game.snakes if other.alive and other.head == snake.head)
        if item.id == rules_of(game).food and not any(rivals):
            game.remove(item)


@hookimpl
def step_ended(game: Game, mod: Mod) -> None:
    rules, left = rules_of(game), [snake for snake in game.snakes if snake.alive]
    if rules.constrict:
        _constrict(game, left)
    elif game.spawning:
        board.add_food(game, mod)
    if rules.shrink_every and not game.moves % rules.shrink_every:
        board.close_in(game, mod)
    if len(left) < 2 <= len(game.snakes):
        game.end(left, "last_snake_standing" if left else "all_out")


def _constrict(game: Game, snakes: list[Snake]) -> None:
    for food in game.foods:
        game.remove(food)
    for snake in snakes:
        snake.health, body = FULL, snake.body
        if body[-2:] != [snake.tail] * 2:
            game.set_body(snake, [*body, snake.tail])


@hookimpl
def draw(game: Game, canvas: Canvas) -> None:
    for snake in game.snakes:
        if snake.alive and snake.health is not None and not rules_of(game).constrict:
            color = "#ff4d4d" if snake.health <= HUNGRY else "#7dff9b"
            share = snake.health / FULL
            canvas.hud(str(snake.health), "heart-pulse", snake=snake, color=color, fraction=share)
