"""Starting a round."""

from glowsnake import hookspecs, limits
from glowsnake.content.board_text import Body
from glowsnake.content.fields import whole_ms
from glowsnake.content.kinds import Level
from glowsnake.engine.hooks import costs
from glowsnake.engine.rules.board import layout, spawners
from glowsnake.engine.rules.effects import applying
from glowsnake.engine.rules.game.ending import TimeUp
from glowsnake.engine.rules.snakes import bodies, deaths, seating
from glowsnake.engine.state.board import Board
from glowsnake.engine.world import World


def request(world: World, level: Level | None) -> None:
    """Settle will start a round on this level. The mod that asks pays now for clearing this one."""
    if world.next_round is None:
        world.guard.count_in_instant("levels", limits.ROUNDS_AN_INSTANT)
    world.guard.pay(costs.ITEM * world.board.item_count())
    world.next_round = (level,)


def start(world: World, level: Level | None) -> None:
    world.emit(hookspecs.round_ended, game=world.game)
    lay_out(world, level)
    prepare(world)
    begin(world)


def lay_out(world: World, level: Level | None) -> None:
    """Clear the board, build it anew and seat every snake."""
    for snake in world.snakes:
        deaths.end_life(world, snake)
        snake._lives = snake._lives or world.rules.lives
        snake._out_ms, snake._dying = None, False
        snake._ready_ms.clear()
    world.doomed.clear()
    world.clock.keep([timer for timer in world.clock.timers if isinstance(timer.task, TimeUp)])
    world.board = Board(*(level.picture.size if level else world.rules.size))
    world.level = level.id if level else None
    starts: dict[int, Body] = {}
    if level:
        world.levels_played.add(level.id)
        layout.place_picture(world, level.picture, level.legend)
        starts, _ = layout.bodies_in(world, level.picture)
    walls = world.rule("walls", world.rules.walls)
    if walls and walls.setup:
        size = (world.board.width, world.board.height)
        world.guard.run(walls.setup, {"game": world.game, "size": size})
    reserved = seating.seat_all(world, starts)
    for snake in world.snakes:
        if snake.left:
            snake._lives, snake._out_ms = 0, world.clock.now
            bodies.lift(world, snake)
    for tile_id, count in world.rules.scatter.items():
        layout.scatter(world, world.contents.entries["tile"][tile_id], count, reserved)
    world.emit(hookspecs.snakes_seated, game=world.game)


def prepare(world: World) -> None:
    """Count a new round, and start its spawners on the board as it is laid out."""
    world.round += 1
    world.round_ms = world.clock.now
    spawners.start(world)


def begin(world: World) -> None:
    """Deal the food, and start play. Unlike `prepare`, this nearly always uses random numbers."""
    spawners.refill(world)
    if world.round == 1:
        if world.rules.time_limit_s:
            world.clock.set(whole_ms(world.rules.time_limit_s * 1000), TimeUp())
        world.emit(hookspecs.game_started, game=world.game)
    for snake in world.snakes:
        if not snake.left:
            applying.run_effects(world, world.rules.at_start, snake)
    world.emit(hookspecs.round_started, game=world.game)
    for snake in world.snakes:
        snake._due_ms = world.clock.now + (1 if world.turn_based else snake.interval_ms)
    world.show("sound", sound="start")
