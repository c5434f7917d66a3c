"""Adding a snake to a game, before it starts or in the middle."""

from glowsnake import hookspecs, limits
from glowsnake.content.ruleset import HUMAN
from glowsnake.engine.rules.effects.applying import run_effects
from glowsnake.engine.rules.snakes import seating
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.problems import GlowsnakeError, storable


def blank_snake(world: World, seat: int) -> Snake:
    rules = world.rules
    return Snake(_world=world, seat=seat, base_interval_ms=rules.interval_ms, _lives=rules.lives)


def new_snake(world: World, seat: str, name: str = "") -> Snake:
    """Add a snake, not yet on the board. `seat` is `human`, an AI's id, or "" for the default."""
    snake = blank_snake(world, len(world.snakes))
    snake.human = seat == HUMAN
    if not snake.human:
        snake.ai = seat or world.contents.defaults.get("ai", "")
    snake.name = storable(str(name).strip())[:200] or _usual_name(world, snake)
    world.snakes.append(snake)
    return snake


def _usual_name(world: World, snake: Snake) -> str:
    if snake.human:
        return f"Player {1 + sum(other.human for other in world.snakes)}"
    entry = world.contents.entries["ai"].get(snake.ai or "")
    name = entry.name if entry else "AI"
    namesakes = sum(not other.human and other.ai == snake.ai for other in world.snakes)
    return f"{name} {namesakes + 1}" if namesakes else name


def join(world: World, seat: str, name: str, follows: Snake | None) -> Snake:
    """Add a snake to a running game, at a safe place."""
    if follows and follows.follows:
        follows = follows.follows
    if follows and not follows.alive:
        raise GlowsnakeError("a snake that is out cannot be followed.")
    if len(world.snakes) == limits.SEATS:
        raise GlowsnakeError(f"a game has a limit of {limits.SEATS} seats.")
    if world.ended is not None:
        raise GlowsnakeError("the game is over.")
    if world.board.is_full():
        raise GlowsnakeError("the board has no free cell.")
    snake = new_snake(world, seat, name or (follows.name if follows else ""))
    if follows:
        snake.follows, snake.human, snake.ai = follows, False, None
    seating.seat_safely(world, snake, world.rules.length)
    run_effects(world, world.rules.at_start, snake)
    snake._due_ms = world.clock.now + snake.interval_ms
    world.emit(hookspecs.snake_spawned, game=world.game, snake=snake)
    return snake
