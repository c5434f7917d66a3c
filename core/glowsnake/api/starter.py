"""Starting many games that differ only in their seeds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from glowsnake.api import game_start
from glowsnake.engine.phases.settle import settle
from glowsnake.engine.rules.game import rounds
from glowsnake.engine.rules.game.profiles import hand_out
from glowsnake.engine.world import World
from glowsnake.saves.fork import fork
from glowsnake.saves.snapshot import snapshot

_FEW_ITEMS = 100


@dataclass(slots=True)
class Starter:
    """All that `new_game` was given, but the seed."""

    terms: game_start.Terms
    names: tuple[str, ...]
    strict: bool
    profiles: Mapping[str, Mapping[Any, Any]] | None
    face: Callable[[World], object]
    """Gives a world its `Game`."""

    def start(self, seed: int | None, spent: World | None = None) -> World:
        """With built-in plugins alone, a board that was laid out without chance is kept.

        Later games begin as forks of it, in the `spent` world if there is one. The snapshot that a
        replay starts from is put off, since starting again gives the same one.
        """
        terms, seed = self.terms, game_start.checked_seed(seed)
        # An added mod's code must run once for each game, no more and no less.
        if self.profiles or not terms.build.only_built_in:
            self.face(world := game_start.blank_world(terms, seed, strict=self.strict))
            hand_out(world, self.profiles or {})
            game_start.start(world, self.names)
            return world
        if laid_out := terms.laid_out.get(self.names):
            if (world := self._copy(laid_out, seed, spent)) is not spent:
                self.face(world)
        else:
            world = self._lay_out(seed)
        world.busy = True  # as `World.working` does, but three times as fast
        try:
            rounds.begin(world)
            settle(world)
        finally:
            world.busy = world.eating = False
        if world.items_made < _FEW_ITEMS and not (world.rules.scatter or world.guard.problems):
            world.origin = partial(Starter._first_snapshot, self, seed)
        else:  # starting again would stall the first save of a replay
            world.origin = snapshot(world)
        return world

    def _lay_out(self, seed: int) -> World:
        self.face(world := game_start.blank_world(self.terms, seed, strict=self.strict))
        chance = world.random.state
        game_start.seat(world, self.names)
        game_start.lay_out(world)
        with world.working():
            rounds.prepare(world)
        plain = not (world.mods or world.events or world.guard.problems)
        if plain and world.random.state == chance:
            self.terms.laid_out.clear()
            self.terms.laid_out[self.names] = self._copy(world, 0, None)
        return world

    def _copy(self, original: World, seed: int, spent: World | None) -> World:
        world = fork(original, seed, spent)
        world.strict = world.guard.strict = self.strict
        world.guard.quiet = False
        for snake in world.snakes:
            snake.ai = original.snakes[snake.seat].ai
        return world

    def _first_snapshot(self, seed: int) -> dict[str, Any]:
        return snapshot(replace(self, strict=False).start(seed))
