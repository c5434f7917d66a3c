"""Starting games that differ only in their seeds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from glowsnake.api import checked
from glowsnake.api.game_options import GameOptions
from glowsnake.engine import start
from glowsnake.engine.rules.game.profiles import hand_out
from glowsnake.engine.state.chance import Chance
from glowsnake.engine.world import World
from glowsnake.saves.fork import fork
from glowsnake.saves.snapshot import snapshot

_FEW_ITEMS = 100


def begin_and_record(world: World) -> None:
    """Start play on a board that is laid out. The game's replay begins here."""
    start.prepare(world)
    start.begin(world)
    world.origin = snapshot(world)


@dataclass(slots=True)
class Starter:
    """All that `new_game` was given, but the seed."""

    options: GameOptions
    names: tuple[str, ...]
    strict: bool
    profiles: Mapping[str, Mapping[Any, Any]] | None
    make_game: Callable[[World], object]
    """Gives a world its `Game`, which the hooks of the start need."""

    def start(self, seed: int | None) -> World:
        seed = checked.seed(seed)
        # An added mod's code must run once for each game, so its games take no short cut.
        if self.profiles or self.options.build.has_added_code:
            world = self._laid_out(seed)
            begin_and_record(world)
            return world
        world = self._prepared(seed)
        start.begin(world)
        # Most games are never replayed, and starting again gives the same first snapshot.
        is_quick_to_start = world.items_made < _FEW_ITEMS and not world.rules.scatter
        if is_quick_to_start and not world.guard.problems:
            world.origin = partial(self._first_snapshot, seed)
        else:
            world.origin = snapshot(world)
        return world

    def _laid_out(self, seed: int) -> World:
        world = self.options.blank_world(seed, strict=self.strict)
        self.make_game(world)
        hand_out(world, self.profiles or {})
        start.add_snakes(world, self.names)
        start.lay_out(world)
        return world

    def _prepared(self, seed: int) -> World:
        """A board that was prepared without chance is kept, and later games begin as its forks."""
        kept = self.options.starting_boards
        if board := kept.get(self.names):
            world = self._copy(board, seed)
            self.make_game(world)
            return world
        world = self._laid_out(seed)
        start.prepare(world)
        used_chance = world.random.state != Chance(seed).state
        if not (used_chance or world.mods or world.events or world.guard.problems):
            kept.clear()
            kept[self.names] = self._copy(world, 0)
        return world

    def _copy(self, original: World, seed: int) -> World:
        """A fork that is a game in its own right: its AIs steer, and its faults are reported."""
        world = fork(original, seed)
        world.strict = world.guard.strict = self.strict
        world.guard.quiet = False
        for snake in world.snakes:
            snake.ai = original.snakes[snake.seat].ai
        return world

    def _first_snapshot(self, seed: int) -> dict[str, Any]:
        return snapshot(replace(self, strict=False).start(seed))
