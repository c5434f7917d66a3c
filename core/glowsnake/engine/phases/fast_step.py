"""A fast path for the commonest step: a lone snake moves onto an empty cell.

It does what `step.py` would, and skips the phases that have nothing to do. The property test in
`tests/speed` holds it to `Game.advance`, with mods that use every verb and write every attribute.
"""

from glowsnake.engine.phases.collide import collide
from glowsnake.engine.phases.eat import eat
from glowsnake.engine.phases.move import Move, advance
from glowsnake.engine.phases.settle import settle
from glowsnake.engine.phases.step import reschedule
from glowsnake.engine.rules.game.checksums import note_check
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import Cell


def fast_step(world: World) -> bool:
    """Play the next step if it is that simple. Returns False if it is not."""
    if len(world.snakes) != 1 or not world.allows_fast_step:
        return False
    snake, board = world.snakes[0], world.board
    now = snake._due_ms
    is_watched_or_busy = world.busy or world.guard.stack or world.watcher
    has_more_to_do = now >= world.clock.next_ms or world.needs_food or world.choices
    is_special = snake.growth or snake.frozen or snake.ai is not None
    if world.ended or is_watched_or_busy or has_more_to_do or is_special:
        return False

    heading = snake._turns[0] if snake._turns else snake._heading
    start = snake._cells[0]
    target = (start[0] + heading.dx, start[1] + heading.dy)
    may_fill_the_board = len(board.bodies) + 1 >= board.room
    if not board.is_clear(target) or target in board.foods or may_fill_the_board:
        return False

    world.clock.now = now
    world.moves += 1
    snake.moves += 1
    if snake._turns:
        snake._heading = snake._turns.pop(0)
    advance(world, snake, target)
    if "snake_moved" in world.hooks:
        _tell_mods(world, snake, start, target)
    else:
        snake._due_ms = now + snake.interval_ms
    return True


def _tell_mods(world: World, snake: Snake, start: Cell, target: Cell) -> None:
    """If a mod changes the game in `snake_moved`, the rest of the step is needed after all."""
    events_before = world.events_shown
    world.verb_used = False
    world.busy = True
    try:
        handlers = world.hooks["snake_moved"]
        handlers(guard=world.guard, arguments={"game": world.game, "snake": snake})
        # Growth is the one attribute that the later phases act on, and needs no verb to change.
        if not (world.verb_used or snake.growth):
            snake._due_ms = world.clock.now + snake.interval_ms
            return
        moves = [Move(snake, start, target, was_clear=False)]
        collide(world, moves)
        eat(world, moves)
        settle(world, stepped=True)
        reschedule(world, [snake])
        if world.events_shown != events_before:
            note_check(world)
    finally:
        world.busy = world.eating = False
