"""What becomes of a snake that has died: it comes back, or with no life left it is out."""

from glowsnake import hookspecs
from glowsnake.engine.rules.board import items
from glowsnake.engine.rules.snakes import bodies, seating
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World


def remove_or_respawn_the_dead(world: World) -> None:
    """Those that are out leave first, so that the others can use their room."""
    world.has_dying = False
    dead = [snake for snake in world.snakes if snake._dying]
    if dead:
        world.needs_food = True
    for snake in world.snakes:
        leader = snake.follows
        if leader and leader in dead and not leader.alive and snake.alive:
            snake._lives = 0
            dead.append(snake)
    for snake in dead:
        snake._dying = False
        if not snake.alive:
            _remove(world, snake)
    for snake in dead:
        if snake.alive:
            _respawn(world, snake)


def _remove(world: World, snake: Snake) -> None:
    """The foods that it owns go with it."""
    snake._out_ms = world.clock.now
    bodies.lift(world, snake)
    for food in list(world.board.foods.values()):
        if food.owner is snake and world.board.holds(food):
            items.remove(world, food)


def _respawn(world: World, snake: Snake) -> None:
    if rule := world.rule("respawn", world.rules.respawn):
        world.guard.run(rule.run, {"game": world.game, "snake": snake})
    # Asked again, since a fault in the rule has just silenced it.
    if not world.rule("respawn", world.rules.respawn):
        bodies.add_length(world, snake, world.rules.length - snake.length - snake.growth)
        seating.reseat(world, snake)
    snake._due_ms = world.clock.now + snake.interval_ms
    world.emit(hookspecs.snake_spawned, game=world.game, snake=snake)
