"""Which turns a snake accepts, and from whom."""

from glowsnake import hookspecs
from glowsnake.engine.state.snake import QUEUED_TURNS, Snake
from glowsnake.engine.world import World
from glowsnake.grid import Direction


def queue_turn(world: World, snake: Snake, direction: Direction) -> None:
    """A turn that comes from outside a step is recorded in the replay."""
    turns = snake._turns
    last = turns[-1] if turns else snake._heading
    if direction is last or len(turns) == QUEUED_TURNS:
        return
    back = direction.opposite
    # If a wall blocked its last turn, the way into its neck is not its heading's reverse.
    into_neck = not turns and snake._ways[0] == back.letter and len(snake._cells) > 1
    if (back is last or into_neck) and not may_reverse(world, snake):
        return
    if world.guard.stack:
        world.guard.allow_change("game.turn")
    if snake._lives and world.ended is None:
        turns.append(direction)
        if not world.busy:
            world.commands.append((world.played_ms, direction, snake.seat))


def decide_next_move(world: World, snake: Snake, direction: Direction) -> None:
    snake._turns[:] = [obeyed(world, snake, direction)]


def obeyed(world: World, snake: Snake, direction: Direction | None) -> Direction:
    """Straight on, in place of no direction or a reversal that the rules ignore."""
    if not direction:
        return snake._heading
    if direction == snake._heading.opposite and not may_reverse(world, snake):
        return snake._heading
    return Direction(direction)


def may_reverse(world: World, snake: Snake) -> bool:
    return bool(world.ask(hookspecs.may_reverse, game=world.game, snake=snake))


def set_autopilot(world: World, snakes: list[Snake], *, on: bool) -> None:
    for snake in snakes:
        if snake.human:
            snake.ai = world.contents.defaults.get("ai", "") if on else None
