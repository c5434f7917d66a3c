"""Carrying a running game over to mods that have been edited."""

from glowsnake import hookspecs
from glowsnake.content.fields import whole_ms
from glowsnake.content.source import Source
from glowsnake.engine.hooks.guard import Budget
from glowsnake.engine.phases.settle import settle
from glowsnake.engine.rules.board import spawners
from glowsnake.engine.rules.board.spawners import SpawnerTick
from glowsnake.engine.rules.game.ending import TimeUp
from glowsnake.engine.rules.snakes import figures
from glowsnake.engine.world import World, emit_to
from glowsnake.loader.build.build import Build
from glowsnake.loader.build.rules import resolve_rules
from glowsnake.problems import GlowsnakeError
from glowsnake.saves.restore import restore
from glowsnake.saves.resume import surviving_rules
from glowsnake.saves.schema import StoredGame
from glowsnake.saves.snapshot import snapshot


def copy_world(base: Build, old: World, stored: StoredGame) -> tuple[World, Build]:
    """The old world's state with new content, and the build that has that content."""
    lost = frozenset(old.contents.settings)
    try:
        chosen = old.rules.id and base.contents.chosen("ruleset", old.rules.id).id
        build, rules = resolve_rules(base, chosen, Source("rules").tag(old.overrides))
    except GlowsnakeError:  # its ruleset has gone, so it plays on by what is left of the rules
        build, rules = base, surviving_rules(base.contents, stored.rules, lost)
    rules = rules.model_copy(update={"seats": old.rules.seats})
    world, _ = restore(build.contents, rules, stored, lost, strict=old.strict)
    world.guard.silenced.clear()
    world.budget = Budget()
    world.altered.add("reloaded")
    return world, build


def catch_up(world: World, old: World) -> None:
    """Apply what has changed since the old world. This calls hooks, so `world.game` must be set."""
    if world.ended is None:
        with world.working():
            _follow_rules(world, old)
            _welcome(world, world.contents.settings.keys() - old.contents.settings.keys())
            settle(world)
    world.origin = snapshot(world)


def _follow_rules(world: World, old: World) -> None:
    """Let a changed pace, time limit or spawner apply now, not in the next game."""
    for snake in world.in_play():
        figures.add_interval(world, snake, world.rules.interval_ms - old.rules.interval_ms)
    clock = world.clock
    clock.keep([timer for timer in clock.timers if not isinstance(timer.task, TimeUp)])
    if world.rules.time_limit_s:
        clock.set(max(whole_ms(world.rules.time_limit_s * 1000) - clock.now, 0), TimeUp())
    ticking = {t.task.name for t in clock.timers if isinstance(t.task, SpawnerTick)}
    for name, spawner in world.rules.spawn.items():
        if spawner.every_s and name not in ticking:
            clock.set(0, SpawnerTick(name))
    world.needs_food = True
    spawners.show_new_foods(world, old.contents.entries["food"])


def _welcome(world: World, new_mods: set[str]) -> None:
    """For a mod that has just arrived, the game starts now."""
    for hook in (hookspecs.game_started, hookspecs.round_started):
        emit_to(world, hook, {mod: {} for mod in new_mods})
