"""The last phase of a step, which also follows a timer or a verb: all that waits takes hold."""

from glowsnake import hookspecs
from glowsnake.engine import effects, items, rounds, seating, vitals
from glowsnake.engine.clock import Timer
from glowsnake.engine.snake import Snake
from glowsnake.engine.world import World


def settle(world: World, *, stepped: bool = False, refill: bool = True) -> None:
    """Fire due timers, deal with the dead, refill the food and check the end.

    Mods that hear of any of this may start more of it, so it repeats until nothing waits.
    """
    clock = world.clock
    while world.ended is None:
        if clock.next_ms <= clock.now and not world.ending:
            _fire(world, clock.pop())
        elif world.doomed:
            end_phase(world)
        elif world.next_round and not world.ending:
            (level,), world.next_round = world.next_round, None
            rounds.lay_out(world, level)
            rounds.begin(world)
        elif dying := [snake for snake in world.snakes if snake._dying]:
            _respawn(world, dying)
        elif stepped:
            stepped = False
            world.emit(hookspecs.step_ended, game=world.game)
        elif refill and world.needs_food:
            refill = False
            items.refill(world)
        else:
            _check_end(world)
            return


def end_phase(world: World) -> bool:
    """Kills take hold. Returns whether the step goes on, which it does not into a new round."""
    while world.doomed:
        doomed, world.doomed = world.doomed, []
        vitals.die(world, doomed)
    return world.next_round is None


def _fire(world: World, timer: Timer) -> None:
    if not effects.matters(world, timer):
        return
    match timer.kind:
        case "effects":
            effects.run_effects(world, *timer.data)
        case "expiry":
            items.remove(world, timer.data)
            world.emit(hookspecs.item_expired, game=world.game, item=timer.data)
        case "status":
            snake = world.snakes[timer.data[0]]
            status = snake.statuses[timer.data[1]].status
            vitals.take(world, snake, status.id)
            effects.run_effects(world, status.at_end, snake)
        case "spawner":
            items.tick(world, timer.data)
        case "time_up":
            world.ending = (leaders(world) if len(world.snakes) > 1 else [], "time_up")


def _respawn(world: World, dying: list[Snake]) -> None:
    world.needs_food = True
    for snake in dying:
        snake._dying = False
        if not snake._lives:
            snake._out_ms = world.clock.now
            vitals.lift(world, snake)
            for food in [food for food in world.board.foods.values() if food.owner is snake]:
                items.remove(world, food)
    for snake in dying:
        if not snake._lives:
            continue
        if rule := world.rule("respawn", world.rules.respawn):
            world.guard.run(rule.run, {"game": world.game, "snake": snake})
        if not world.rule("respawn", world.rules.respawn):
            vitals.add_length(world, snake, world.rules.length - snake.length - snake.growth)
            seating.reseat(world, snake)
        snake._due_ms = world.clock.now + snake.interval_ms
        world.emit(hookspecs.snake_spawned, game=world.game, snake=snake)


def leaders(world: World) -> list[Snake]:
    """The highest score, and among equals the longest life."""

    def standing(snake: Snake) -> tuple[int, int]:
        return snake._score, world.clock.now + 1 if snake._out_ms is None else snake._out_ms

    best = max(map(standing, world.snakes))
    return [snake for snake in world.snakes if standing(snake) == best]


def _check_end(world: World) -> None:
    if world.ending is None:
        humans = [snake._lives for snake in world.snakes if snake.human]
        if not any(snake._lives for snake in world.snakes):
            reason = "all_out"
        elif world.rules.ends_with_humans and humans and not any(humans):
            reason = "humans_out"
        elif world.board.is_full() and not items.has_helpful_food(world):
            reason = "board_full"
        else:
            return
        has_winner = len(world.snakes) > 1 or reason == "board_full"
        world.ending = (leaders(world) if has_winner else [], reason)
    world.winners, world.ended = world.ending
    world.ending = world.next_round = None
    cheered = [snake for snake in world.snakes if snake.human] or world.snakes
    won = any(snake in world.winners for snake in cheered)
    world.show("sound", sound="win" if won else "game_over")
    world.emit(hookspecs.game_ended, game=world.game)
    world.doomed.clear()
