"""Adding a snake to a game, before it starts or in the middle."""

from glowsnake import hookspecs, limits
from glowsnake.content.ruleset import HUMAN
from glowsnake.engine.hooks import costs
from glowsnake.engine.rules.effects.applying import run_effects
from glowsnake.engine.rules.snakes import leaving, seating
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.problems import GlowsnakeError, storable


def blank_snake(world: World, seat: int) -> Snake:
    rules = world.rules
    return Snake(_world=world, seat=seat, base_interval_ms=rules.interval_ms, _lives=rules.lives)


def new_snake(world: World, seat: str, name: str = "", place: int | None = None) -> Snake:
    """Add a snake, not yet on the board. `seat` is `human`, an AI's id, or "" for the default."""
    snake = blank_snake(world, len(world.snakes) if place is None else place)
    snake.human = seat == HUMAN
    if not snake.human:
        snake.ai = seat or world.contents.defaults.get("ai", "")
    snake.name = storable(str(name).strip())[:200] or _usual_name(world, snake)
    if snake.seat < len(world.snakes):
        return leaving.take_over(world, snake)
    world.snakes.append(snake)
    return snake


def _usual_name(world: World, snake: Snake) -> str:
    if snake.human:
        return f"Player {1 + sum(other.human for other in world.snakes)}"
    entry = world.contents.entries["ai"].get(snake.ai or "")
    name = entry.name if entry else "AI"
    namesakes = sum(not (s.human or s.left) and s.ai == snake.ai for s in world.snakes)
    return f"{name} {namesakes + 1}" if namesakes else name


def why_no_join(world: World, follows: Snake | None) -> str | None:
    follows = follows and (follows.follows or follows)
    if follows and not follows.alive:
        return "a snake that is out cannot be followed."
    if leaving.free_seat(world, follows) == limits.SEATS:
        return f"a game has a limit of {limits.SEATS} seats."
    if world.ended is not None:
        return "the game is over."
    return "the board has no free cell." if world.board.is_full() else None


def join(world: World, seat: str, name: str, follows: Snake | None) -> Snake:
    """Add a snake to a running game, at a safe place."""
    if why := why_no_join(world, follows):
        raise GlowsnakeError(why)
    follows = follows and (follows.follows or follows)
    world.guard.pay(costs.of_seating(world.board, world.rules.length))
    name = name or (follows.name if follows else "")
    snake = new_snake(world, seat, name, leaving.free_seat(world, follows))
    if follows:
        snake.follows, snake.human, snake.ai = follows, False, None
    seating.seat_safely(world, snake, world.rules.length)
    run_effects(world, world.rules.at_start, snake)
    snake._due_ms = world.clock.now + snake.interval_ms
    world.emit(hookspecs.snake_spawned, game=world.game, snake=snake)
    return snake
