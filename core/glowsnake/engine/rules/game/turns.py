"""Turn-based play: when the clock stands still, and which presses are taken.

The clock stops a millisecond before a person's snake is due. A press lets it run on, so the move
comes at once, and its glide and its timers take the rest of the snake's interval.
"""

from glowsnake import hookspecs, limits
from glowsnake.engine.rules.snakes import steering
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import Direction


def people(world: World) -> list[Snake]:
    """The snakes that move only when a key is pressed."""
    return [snake for snake in world.snakes if snake.human and snake.ai is None and snake._lives]


def is_waiting(world: World) -> bool:
    """Whether only a press can make time pass."""
    if not world.turn_based or world.ended is not None or world.choices:
        return False
    able = [snake for snake in people(world) if not snake.frozen]
    is_due = any(snake._due_ms <= world.clock.now + 1 for snake in able)
    return is_due and not any(snake._turns for snake in able)


def undoable(world: World) -> int:
    """A win is final, so that what it has earned stays earned. A death never is."""
    return 0 if any(snake.human and snake.alive for snake in world.winners) else len(world.past)


def is_a_press(world: World, snake: Snake) -> bool:
    """Whether a turn for this snake comes from its player, and not from a mod."""
    return snake in people(world) and not (world.busy or world.guard.stack)


def queue_press(world: World, snake: Snake, direction: Direction) -> None:
    if world.ended is None and snake._lives and len(snake._presses) < limits.PRESSES:
        snake._presses.append(direction)
        world.commands.append((world.played_ms, direction, snake.seat))


def next_presses(world: World) -> dict[Snake, Direction]:
    """Take each person's next press that is a move. Those before it are dropped."""
    taken = {}
    for snake in people(world):
        while snake._presses and not snake.frozen and snake not in taken:
            direction = snake._presses.pop(0)
            if is_a_move(world, snake, direction):
                taken[snake] = direction
            else:
                world.show("sound", snake=snake, sound="back")
    return taken


def is_a_move(world: World, snake: Snake, direction: Direction) -> bool:
    into_neck = len(snake._cells) > 1 and snake._ways[0] == direction.opposite.letter
    if into_neck and not steering.may_reverse(world, snake):
        return False
    answer = world.ask(hookspecs.may_move, game=world.game, snake=snake, direction=direction)
    return answer is not False
