"""Settle, the last phase of a step. It also runs after a timer or a verb."""

from glowsnake import hookspecs
from glowsnake.engine.rules.board import items, spawners
from glowsnake.engine.rules.game import choices, ending, rounds
from glowsnake.engine.rules.snakes import bodies, deaths, seating
from glowsnake.engine.world import World


def settle(world: World, *, stepped: bool = False, refill: bool = True) -> None:
    """Fire due timers, deal with the dead, refill the food and check the end.

    Hooks called meanwhile can cause more of each, so it repeats until nothing is left.
    """
    clock = world.clock
    while world.ended is None:
        if clock.next_ms <= clock.now and not world.ending:
            at_ms, _, task = clock.pop()
            if task.matters(world, at_ms):
                task.run(world)
        elif world.doomed:
            end_phase(world)
        elif world.next_round and not world.ending:
            (level,), world.next_round = world.next_round, None
            rounds.lay_out(world, level)
            rounds.prepare(world)
            rounds.begin(world)
        elif world.has_dying:
            _respawn(world)
        elif world.choices and (choice := choices.left_to_an_ai(world)):
            choices.choose(world, choice, choices.best(world, choice))
        elif stepped and (world.watcher or "step_ended" in world.hooks):
            stepped = False
            world.emit(hookspecs.step_ended, game=world.game)
        elif refill and world.needs_food:
            refill = False
            spawners.refill(world)
        else:
            ending.check(world)
            return


def end_phase(world: World) -> bool:
    """Apply the pending kills. Returns False if a new round cuts the step short."""
    while world.doomed:
        doomed, world.doomed = world.doomed, []
        deaths.die(world, doomed)
    return world.next_round is None


def _respawn(world: World) -> None:
    dying, world.has_dying = [snake for snake in world.snakes if snake._dying], False
    world.needs_food |= bool(dying)
    for snake in world.snakes:
        if snake.follows and snake.follows in dying and snake._lives and not snake.follows._lives:
            snake._lives = 0
            dying.append(snake)
    for snake in dying:
        snake._dying = False
        if not snake._lives:
            snake._out_ms = world.clock.now
            bodies.lift(world, snake)
            for food in [*world.board.foods.values()]:
                if food.owner is snake and world.board.holds(food):
                    items.remove(world, food)
    for snake in dying:
        if not snake._lives:
            continue
        if rule := world.rule("respawn", world.rules.respawn):
            world.guard.run(rule.run, {"game": world.game, "snake": snake})
        if not world.rule("respawn", world.rules.respawn):
            bodies.add_length(world, snake, world.rules.length - snake.length - snake.growth)
            seating.reseat(world, snake)
        snake._due_ms = world.clock.now + snake.interval_ms
        world.emit(hookspecs.snake_spawned, game=world.game, snake=snake)
