"""Lets entries such as achievements follow a game without being part of it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from glowsnake.api.catalog import Game
from glowsnake.content.code import Callback
from glowsnake.content.fields import event_key
from glowsnake.engine.hooks.guard import Guard, Mode
from glowsnake.engine.hooks.mod import PROFILE, Mod
from glowsnake.engine.rules.effects.reactions import event_values
from glowsnake.engine.rules.game.profiles import plain_copy
from glowsnake.engine.state.snake import Snake
from glowsnake.hookspecs import game_started, round_started


class Observer:
    """Tells a game's events, from now on, to the kinds that were registered with `observe`.

    Nothing of it is in the game's saves, replay, forks or digest, and a game that has no observer
    pays nothing. `profiles` is as below. `seats` are those that count; by default, every human's.
    """

    def __init__(
        self,
        game: Game,
        profiles: Mapping[str, Mapping[Any, Any]] | None = None,
        seats: Collection[int] | None = None,
    ) -> None:
        self._game, self._seats, self._mods = game, seats, dict[str, Mod]()
        self._heard: dict[str, list[tuple[Callback, Any]]] = {}
        world = game._world
        contents, unguarded = world.contents, Guard(world, strict=False)
        for kind, observe in game.catalog._build.kinds.observers.items():
            name, settings = f"[{kind}]", contents.settings.get(observe.mod, {})
            mod = self._mods[name] = Mod(observe.mod, settings, f"{world.seed}/{name}", unguarded)
            mod._stores[PROFILE] = plain_copy(observe.mod, (profiles or {}).get(name, {}))
            if "mod" in observe.wants:
                wants = tuple(each for each in observe.wants if each != "mod")
                observe = replace(observe, function=partial(observe.function, mod=mod), wants=wants)
            for entry in contents.entries[kind].values():
                event = entry[event_key(contents.models[kind]) or ""]
                self._heard.setdefault(event, []).append((observe, entry))
        world.hooks = dict(world.hooks)  # other games share the table that it had
        for event in self._heard:
            key = contents.hooks.specs[event].key
            world.hooks[key] = partial(self._after, event, world.hooks.get(key))
        world.allows_fast_step = False
        if not (game.now_ms or game.over):
            self.tell(game_started.__name__)
            self.tell(round_started.__name__)

    @property
    def profiles(self) -> dict[str, dict[Any, Any]]:
        """A copy of each such kind's `mod.profile`, by the kind's name in square brackets."""
        return {name: plain_copy(mod.id, mod.profile) for name, mod in self._mods.items()}

    def tell(self, event: str, /, **arguments: Any) -> None:
        """Pass on an event that only the program knows of. The game does not hear it."""
        world, snake = self._game._world, arguments.get("snake")
        players = [
            each
            for each in world.snakes
            if each.human and each.ai is None and not each.follows
            if self._seats is None or each.seat in self._seats
        ]
        offered = {"game": self._game, "players": players}
        snake = snake if isinstance(snake, Snake) else None
        before, world.event = world.event, event_values(world, arguments)
        try:
            for observe, entry in self._heard.get(event, ()):
                # As in drawing, nothing can be changed, and a fault leaves the game as it is.
                world.guard.run(
                    observe, offered | {"entry": entry, "snake": snake}, None, Mode.DRAWING
                )
        finally:
            world.event = before

    def _after(
        self,
        event: str,
        handlers: Callable[..., Any] | None,
        guard: Guard,
        arguments: dict[str, Any],
    ) -> None:
        if handlers:
            handlers(guard=guard, arguments=arguments)
        if guard is self._game._world.guard:  # not a fork's
            self.tell(event, **arguments)
