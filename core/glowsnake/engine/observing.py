"""Lets entries follow a game without being part of it."""

import copy
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from glowsnake import hookspecs, limits
from glowsnake.content.code import Callback
from glowsnake.content.fields import event_key
from glowsnake.content.names import Names
from glowsnake.engine.hooks.guard import Guard, Mode
from glowsnake.engine.hooks.mod import PROFILE, Mod
from glowsnake.engine.rules.effects.reactions import event_values
from glowsnake.engine.rules.game.profiles import plain_copy
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World


class Audience:
    """The entries that observe one world. Their stores are kept here, outside it."""

    def __init__(
        self,
        world: World,
        observers: Mapping[str, Callback],
        profiles: Mapping[str, Mapping[Any, Any]],
        seats: Collection[int] | None,
    ) -> None:
        """`observers` has the function of each kind that observes."""
        self._world, self._seats = world, seats
        self._mods: dict[str, Mod] = {}
        self._by_event: dict[str, list[tuple[Callback, Any]]] = {}
        self._moves = 0
        self._is_repeating = False
        """Whether moves from before it began to listen have been undone and played anew. They may
        have been counted already, so from then on only the game's end is."""
        self._kept: dict[int, dict[str, Any]] = {}
        """The stores as they were before each move of a turn-based game, for undo."""
        for kind, observe in observers.items():
            self._add_kind(kind, observe, profiles)
        world.observers = (*world.observers, self)
        self.wrap_hooks()
        if world.clock.now == 0 and world.ended is None:
            self.tell(hookspecs.game_started.__name__, {})
            self.tell(hookspecs.round_started.__name__, {})

    def profiles(self) -> dict[str, dict[Any, Any]]:
        return {name: plain_copy(mod.id, mod.profile) for name, mod in self._mods.items()}

    def keep(self) -> None:
        stores = {name: mod._stores for name, mod in self._mods.items()}
        before = self._kept.get(self._moves - 1)
        self._kept[self._moves] = before if before and before == stores else self._copy(stores)
        self._kept.pop(self._moves - limits.UNDO_MOVES - 1, None)

    def moved_on(self) -> None:
        self._is_repeating |= self._moves < 0
        self._moves += 1

    def jumped(self, moves: int) -> None:
        """Moves from before it began to listen take back nothing more."""
        self._moves += moves
        nearest = min(max(self._moves, min(self._kept)), max(self._kept))
        for name, stores in self._copy(self._kept.get(nearest, {})).items():
            self._mods[name]._stores = stores

    def _copy(self, stores: dict[str, Any]) -> dict[str, Any]:
        """Snakes and items in them stay the game's own."""
        things = (*self._world.snakes, *self._world.board.items(), self._world)
        return copy.deepcopy(stores, {id(each): each for each in things})

    def tell(self, event: str, arguments: Mapping[str, Any]) -> None:
        world, snake = self._world, arguments.get("snake")
        if self._is_repeating and world.ended is None:
            return
        offered = {
            "game": world.game,
            "players": [each for each in world.snakes if self._counts(each)],
            "snake": snake if isinstance(snake, Snake) else None,
        }
        event = world.contents.names.hooks.find(event, None)
        outer_event = world.event
        world.event = event_values(world, arguments)
        try:
            for observe, entry in self._by_event.get(event, ()):
                # As in drawing, nothing can be changed, and a fault leaves the game as it is.
                world.guard.run(observe, offered | {"entry": entry}, None, Mode.DRAWING)
        finally:
            world.event = outer_event

    def _counts(self, snake: Snake) -> bool:
        is_steered_by_a_person = snake.human and snake.ai is None and not snake.follows
        return is_steered_by_a_person and (self._seats is None or snake.seat in self._seats)

    def _add_kind(
        self, kind: str, observe: Callback, profiles: Mapping[str, Mapping[Any, Any]]
    ) -> None:
        world, name = self._world, _profile_name(self._world.contents.names, kind, observe.mod)
        contents = world.contents
        # With the game's guard, which is in drawing mode, the stores would be read-only.
        own_guard = Guard(world, strict=False)
        settings = contents.settings.get(observe.mod, {})
        mod = self._mods[name] = Mod(observe.mod, settings, f"{world.seed}/{name}", own_guard)
        mod._stores[PROFILE] = plain_copy(observe.mod, profiles.get(name, {}))
        if "mod" in observe.wants:
            wants = tuple(each for each in observe.wants if each != "mod")
            observe = replace(observe, function=partial(observe.function, mod=mod), wants=wants)
        for entry in contents.entries[kind].values():
            event = entry[event_key(contents.models[kind]) or ""]
            self._by_event.setdefault(event, []).append((observe, entry))

    def wrap_hooks(self) -> None:
        world = self._world
        world.hooks = dict(world.hooks)  # other games share the table that it had
        for event in self._by_event:
            key = world.contents.hooks.specs[event].key
            world.hooks[key] = partial(self._after, event, world.hooks.get(key))
        world.allows_fast_step = False

    def _after(
        self,
        event: str,
        handlers: Callable[..., Any] | None,
        guard: Guard,
        arguments: dict[str, Any],
    ) -> None:
        if handlers:
            handlers(guard=guard, arguments=arguments)
        if guard is self._world.guard:  # not a fork's
            self.tell(event, arguments)


def _profile_name(names: Names, kind: str, owner: str) -> str:
    """What the player has won in a kind of ours stays theirs when a mod takes the kind's name."""
    short = kind.rpartition(":")[2]
    yields = short in names.kinds.shared and owner not in names.rule.shipped
    return f"[{owner}:{short}]" if yields else f"[{short}]"
