"""A fast path for the commonest step: a lone snake moves onto an empty cell.

It does what `step.py` would, and skips the phases that have nothing to do. The property test in
`tests/speed` holds it to `Game.advance`, with mods that use every verb and write every attribute.
"""

from glowsnake.engine.phases.settle import settle
from glowsnake.engine.phases.step import Move, collide, eat, reschedule
from glowsnake.engine.rules.game.checksums import note_check
from glowsnake.engine.world import World


def fast_step(world: World) -> bool:
    """Play a lone snake's next step if it is that simple. Returns False if it is not."""
    (snake,), clock, board = world.snakes, world.clock, world.board
    now = snake._due_ms
    if (
        now >= clock.next_ms
        or not world.allows_fast_step
        or (world.busy or world.guard.stack or world.watcher or world.ended or world.needs_food)
        or (snake.growth or snake.frozen or snake.ai is not None or world.choices)
    ):
        return False
    turns, cells, bodies = snake._turns, snake._cells, board.bodies
    heading = turns[0] if turns else snake._heading
    start = x, y = cells[0]
    cell = x, y = x + heading.dx, y + heading.dy
    if (
        (x < 0 or y < 0 or x >= board.width or y >= board.height)
        or (cell in bodies or cell in board.foods)
        or (board.solids and cell in board.solids)
        or (board.floors and cell in board.floors)
        or len(bodies) + 1 >= board.room
    ):
        return False

    if turns:
        snake._heading = turns.pop(0)
    clock.now = snake._moved_ms = now
    world.moves += 1
    snake.moves += 1
    cells.appendleft(cell)
    ways = snake._ways
    ways.appendleft(heading.letter)
    alone = bodies[cell] = snake._alone
    tail = snake._vacated = cells.pop()
    snake._vacated_way = ways.pop()
    if (there := bodies.pop(tail)) is not alone and len(there) > 1:
        bodies[tail] = there[1:]

    if "snake_moved" in world.hooks:
        shown, world.busy, world.verb_used = world.events_shown, True, False
        try:
            hears = world.hooks["snake_moved"]
            hears(guard=world.guard, arguments={"game": world.game, "snake": snake})
            # Growth is the one attribute that the later phases act on, and needs no verb to change.
            if world.verb_used or snake.growth:
                moves: list[Move] = [(snake, start, cell, "pass", ())]
                collide(world, moves)
                eat(world, moves)
                settle(world, stepped=True)
                reschedule(world, [snake])
                if world.events_shown != shown:
                    note_check(world)
                return True
        finally:
            world.busy = world.eating = False
    snake._due_ms = now + snake.interval_ms
    return True
