"""Playing on: at each instant the timers fire, and the snakes that are due take a step."""

from glowsnake.engine.phases.collide import collide
from glowsnake.engine.phases.eat import eat
from glowsnake.engine.phases.move import Move, move
from glowsnake.engine.phases.settle import settle
from glowsnake.engine.phases.steer import steer
from glowsnake.engine.rules.game.checksums import note_check
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.problems import GlowsnakeError


def step(world: World, movers: list[Snake]) -> None:
    """All movers go through each phase together, so seat order never decides who lives."""
    world.moves += 1
    steer(world, movers)
    moves = move(world, movers)
    if _may_have_met_something(world, moves):
        collide(world, moves)
        eat(world, moves)
    settle(world, stepped=True)


def play(world: World, until_ms: int, until_moves: int | None = None) -> None:
    """Play instant after instant, up to a time or a count of moves."""
    if world.busy or world.guard.stack:
        raise GlowsnakeError("a mod cannot step the game that is calling it. Step a fork.")
    world.busy = True
    try:
        while world.ended is None and world.moves != until_moves and not world.choices:
            instant = next_instant(world)
            if instant > until_ms:
                world.clock.now = until_ms
                break
            _play_instant(world, instant)
    finally:
        world.busy = world.eating = False


def reschedule(world: World, due: list[Snake]) -> None:
    """The next move is one interval from now, at the speed that holds now."""
    now = world.clock.now
    for snake in due:
        if snake.follows:
            snake._due_ms = snake.follows._due_ms
        elif snake._due_ms == now:
            snake._due_ms = now + snake.interval_ms
        else:
            continue  # a respawn or a new round has set it
        if snake._moved_ms != now:  # it stood still, so there is no move to animate
            snake._moved_ms = snake._vacated = None


def next_instant(world: World) -> int:
    """When the next timer or snake is due."""
    instant = world.clock.next_ms
    for snake in world.snakes:
        if snake._due_ms < instant and snake._lives and not snake.follows:
            instant = snake._due_ms
    return instant


def _play_instant(world: World, now: int) -> None:
    world.clock.now = now
    events_before = world.events_shown
    if world.clock.next_ms == now:
        settle(world)  # which fires the timers
    if world.ended is None:
        due, movers = [], []
        for snake in world.snakes:
            leader = snake.follows or snake
            if leader._due_ms == now and snake._lives:
                due.append(snake)  # a frozen snake keeps its beat
                if not (leader.frozen or (world.turn_based and _has_not_pressed(leader))):
                    movers.append(snake)
        if movers:
            step(world, movers)
        reschedule(world, due)
    if world.events_shown != events_before:
        note_check(world)


def _has_not_pressed(snake: Snake) -> bool:
    return snake.human and snake.ai is None and not snake._turns


def _may_have_met_something(world: World, moves: list[Move]) -> bool:
    """False for most steps: each head is alone on an empty cell, and no mod has had its say."""
    hooks = world.hooks
    if world.doomed or world.watcher or "snake_moved" in hooks or "tile_bumped" in hooks:
        return True
    foods, bodies = world.board.foods, world.board.bodies
    for each in moves:
        if not each.was_clear or each.target in foods or len(bodies[each.target]) > 1:
            return True
    return False
