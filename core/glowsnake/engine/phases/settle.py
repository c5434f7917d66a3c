"""Settle, the last phase of a step. It also runs after a timer or a verb."""

from glowsnake import hookspecs
from glowsnake.engine.rules.board import spawners
from glowsnake.engine.rules.game import choices, ending, rounds
from glowsnake.engine.rules.snakes import deaths, respawning
from glowsnake.engine.world import World


def settle(world: World, *, stepped: bool = False, refill: bool = True) -> None:
    """Fire due timers, deal with the dead, refill the food and check the end.

    Hooks called meanwhile can cause more of each, so it repeats until nothing is left. The
    order of the branches is their priority. `step_ended` and the refill each happen at most once.
    """
    clock = world.clock
    while world.ended is None:
        if clock.next_ms <= clock.now and not world.ending:
            _fire_next_timer(world)
        elif world.doomed:
            end_previous_phase(world)
        elif world.next_round and not world.ending:
            (level,) = world.next_round
            world.next_round = None
            rounds.start(world, level)
        elif world.has_dying:
            respawning.remove_or_respawn_the_dead(world)
        elif world.choices and choices.resolve_one(world):
            continue
        elif stepped and (world.watcher or "step_ended" in world.hooks):
            stepped = False
            world.emit(hookspecs.step_ended, game=world.game)
        elif refill and world.needs_food:
            refill = False
            spawners.refill(world)
        else:
            ending.check(world)
            return


def end_previous_phase(world: World) -> bool:
    """Apply the kills that it left pending. Returns False if a new round cuts the step short."""
    while world.doomed:
        doomed = world.doomed
        world.doomed = []  # the hooks of these deaths may kill others
        deaths.die(world, doomed)
    return world.next_round is None


def _fire_next_timer(world: World) -> None:
    timer = world.clock.pop()
    if timer.task.matters(world, timer.at_ms):
        timer.task.run(world)
