"""Makes a hook handler of each entry whose kind reacts to events, as `Registry.kind` describes.

The handler belongs to the entry's mod, so that mod is blamed and silenced for a fault. An event
that no entry names gets no handler, and so costs nothing.
"""

from collections.abc import Iterator, Mapping
from typing import Any, Protocol

from glowsnake.content.code import Callback, Handler, Spec
from glowsnake.content.contents import Contents
from glowsnake.content.fields import event_key
from glowsnake.content.formulas import names
from glowsnake.content.kinds import Content
from glowsnake.content.source import Text
from glowsnake.engine.hooks import costs
from glowsnake.engine.rules.effects.formulas import reader
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.problems import GlowsnakeError, quoted


class Written(Protocol):
    """Who wrote an entry, and where."""

    @property
    def mod(self) -> str: ...
    @property
    def key(self) -> Text: ...


def reaction_handlers(
    reactions: Mapping[str, Callback],
    contents: Contents,
    entries: Mapping[tuple[str, str], Written],
    specs: Mapping[str, Spec],
) -> Iterator[Handler]:
    """`trylast` makes pluggy call them after mods' Python, in the order given here."""
    for kind, react in reactions.items():
        key = event_key(contents.models[kind]) or ""
        for content in contents.entries[kind].values():
            entry, spec = entries[kind, content.id], specs[content[key]]
            callback = Callback(
                entry.mod, _Reaction(kind, content, react), spec.arguments, entry.key
            )
            yield Handler(spec, callback, {"trylast": True})


def set_off(world: World, entry: Any, arguments: Mapping[str, Any]) -> None:
    """Let one entry react, without the event being put to all the others."""
    by_entry = world.cached("reactions", None, lambda: _by_entry(world.contents))
    if (handler := by_entry.get(id(entry))) is None:
        raise GlowsnakeError(f"expected an entry of a kind that reacts, not {entry!r:.60}.")
    offered = {**arguments, "game": world.game}
    if missing := [key for key in handler.spec.arguments if key not in offered]:
        raise GlowsnakeError(f"{handler.spec.name} needs the argument {quoted(missing[0])}.")
    world.guard.run(handler.callback, offered)


def _by_entry(contents: Contents) -> dict[int, Handler]:
    return {
        id(reaction.entry): handler
        for handler in contents.hooks.handlers
        if isinstance(reaction := handler.callback.function, _Reaction)
    }


def event_values(world: World, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """An event's arguments as the plain values that formulas read. Others are left out."""
    if "killer" in arguments:
        arguments = {"victim": arguments.get("snake"), **arguments}
    values: dict[str, Any] = {}
    for name, value in arguments.items():
        if isinstance(value, Snake):
            if name != "snake":  # formulas read that one as it is when they run
                for part in names.SNAKE:
                    values[f"{name}.{part}"] = reader(f"snake.{part}")(world, value, None)
                values[name] = True
        elif isinstance(value, str):
            values[name] = str(value)[:1000]
        elif type(value) in (int, float, bool):
            if abs(value) < 1e18:
                values[name] = value
        elif isinstance(value, Item):
            values[f"{name}.id"] = value.id
            values[f"{name}.x"], values[f"{name}.y"] = value.cell
            values[f"{name}.part"] = value.part_of is not None
            values[name] = True
        elif isinstance(value, Content):
            values[f"{name}.id"] = value.id
            values[name] = True
    return values


def _first_item(arguments: Mapping[str, Any]) -> Item | None:
    for value in arguments.values():
        if isinstance(value, Item):
            return value
    return None


class _Reaction:
    """The handler of one entry. It calls its kind's `react` with the event at hand."""

    def __init__(self, kind: str, entry: Any, react: Callback) -> None:
        self.kind, self.entry, self.react = kind, entry, react

    def __call__(self, game: Any, **arguments: Any) -> None:
        world: World = game._world
        world.guard.work += costs.EVENT
        snake = arguments.get("snake")
        offered = {
            "game": game,
            "entry": self.entry,
            "snake": snake if isinstance(snake, Snake) else None,
            "source": _first_item(arguments),
        }
        before, world.event = world.event, event_values(world, arguments)
        spot, world.spot = world.spot, None  # an event has its own place
        try:
            if world.guard.run(self.react, offered) and world.watcher:
                world.watcher(f"{self.kind}_fired", {self.kind: self.entry.id})
        finally:
            world.event, world.spot = before, spot
