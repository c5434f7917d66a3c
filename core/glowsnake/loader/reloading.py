"""Carrying a running game over to mods that have been edited."""

from glowsnake import hookspecs
from glowsnake.content.fields import whole_ms
from glowsnake.content.source import Source
from glowsnake.engine import items, settling, vitals
from glowsnake.engine.game import Game
from glowsnake.engine.stored import StoredGame
from glowsnake.engine.world import World
from glowsnake.loader.catalog import Catalog
from glowsnake.loader.resuming import fill, surviving_rules
from glowsnake.loader.starting import resolve_rules
from glowsnake.problems import GlowsnakeError


def carry_over(base: Catalog, game: Game) -> Game:
    old, stored = game._world, StoredGame.model_validate(game.snapshot())
    lost = frozenset(old.contents.settings)
    try:
        chosen = old.rules.id and base.get("ruleset", old.rules.id).id
        catalog, rules = resolve_rules(base, chosen, Source("rules").tag(old.overrides))
    except GlowsnakeError:  # its ruleset has gone, so it plays on by what is left of the rules
        catalog, rules = base, surviving_rules(base, stored.rules, lost)
    rules = rules.model_copy(update={"seats": old.rules.seats})
    world = fill(catalog, rules, stored, lost, strict=old.guard.strict)._world
    world.guard.silenced.clear()
    world.altered.add("reloaded")
    if world.ended is None:
        with world.working():
            _follow_rules(world, old)
            _welcome(world, set(world.contents.settings) - lost)
            settling.settle(world)
    world.origin = world.game.snapshot()
    return world.game


def _follow_rules(world: World, old: World) -> None:
    """Let a changed pace, time limit or spawner take hold now, not in the next game."""
    for snake in world.in_play():
        vitals.add_interval(world, snake, world.rules.interval_ms - old.rules.interval_ms)
    clock = world.clock
    clock.keep([timer for timer in clock.timers if timer.kind != "time_up"])
    if world.rules.time_limit_s:
        clock.set(max(whole_ms(world.rules.time_limit_s * 1000) - clock.now, 0), "time_up")
    ticking = {timer.data for timer in clock.timers if timer.kind == "spawner"}
    for name, spawner in world.rules.spawn.items():
        if spawner.every_s and name not in ticking:
            clock.set(0, "spawner", name)
    world.needs_food = True
    items.show_new_foods(world, old.contents.entries["food"])


def _welcome(world: World, new_mods: set[str]) -> None:
    """For a mod that has just arrived, the game starts now."""
    for hook in (hookspecs.game_started, hookspecs.round_started):
        for handler in world.catalog._hooks.handlers:
            is_new = handler.callback.mod in new_mods and not handler.options.get("wrapper")
            if is_new and handler.spec.name == hook.__name__:
                world.guard.run(handler.callback, {"game": world.game})
