"""Copying a world's saved attributes directly, which is much quicker than a snapshot."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import MISSING, fields
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from glowsnake.engine.hooks.guard import Budget, Guard
from glowsnake.engine.state.board import Board, Item
from glowsnake.engine.state.chance import Chance
from glowsnake.engine.state.clock import Clock, Timer
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import Choice, Task, World
from glowsnake.grid import Direction
from glowsnake.saves.records import declared

_IMMUTABLE = frozenset({int, bool, str, float, type(None), Direction})
_LITERALS = (int, bool, type(None))
_CONTAINERS = (dict, list, set, deque)
_PARTS = (Board, Budget, Clock, Guard)
"""A world has one of each, and nothing else refers to them."""
_ALSO_COPIED: dict[type, set[str]] = {
    World: {
        "strict",
        "altered",
        "rules_version",
        "levels_played",
        "walls_turn",
        "allows_fast_step",
        "turn_based",
        "past",
        "future",
    },
    Board: {"width", "height", "room", "kinds", "spawned", "parts"},
    Guard: {"strict"},
}
_SHARED = {"contents", "rules", "overrides", "hooks", "built_in"}
"""Fields that play never changes."""
_EMPTY: dict[object, str] = {dict: "{}", list: "[]"}
_blank = object.__new__
Fill = Callable[[Any, Any, Callable[[Any], Any]], None]


def fork(original: World, seed: int) -> World:
    """The same state of play, with its own random numbers and nobody steering."""
    world, copies = _blank(World), _Copies()
    copies.snakes = snakes = []
    for _ in original.snakes:  # all must exist first, as one may follow another
        snakes.append(_blank(Snake))
    deep, fill_snake = copies.of, _filler(Snake)
    for source in original.snakes:
        snake = snakes[source.seat]
        fill_snake(snake, source, deep)
        snake._world, snake._alone = world, (snake,)
    _filler(World)(world, original, deep)
    world.seed, world.random, world.snakes = seed, Chance(seed), snakes
    world.guard.world, world.guard.quiet = world, True
    if original.observers:
        world.connect()  # the hooks as they are without an observer
    _fill_board(world, original.board, deep)
    if timers := original.clock.timers:
        world.clock.keep([Timer(at_ms, serial, deep(task)) for at_ms, serial, task in timers])
    for mod_id in original.mods:
        world.mod(mod_id)._stores = deep(original.mods[mod_id]._stores)
    return world


def _fill_board(world: World, source: Board, deep: Callable[[Any], Any]) -> None:
    board = world.board
    board.layout = board.stamp = object()
    bodies, covered = board.bodies, 0
    for snake in world.snakes:
        if snake._lives:
            alone, covered = snake._alone, covered + len(snake._cells)
            for cell in snake._cells:
                bodies[cell] = alone
    if len(bodies) != covered:  # some overlap
        bodies.clear()
        for snake in world.in_play():
            for cell in snake._cells:
                board.occupy(cell, snake)
    for cell in source.foods:
        board.foods[cell] = deep(source.foods[cell])
    if source.floors or source.solids:
        board.floors = {cell: deep(tile) for cell, tile in source.floors.items()}
        board.solids = {cell: deep(tile) for cell, tile in source.solids.items()}


@cache
def _filler(cls: type) -> Fill:
    """`fill(target, source, deep)` copies what a fork shares, and gives other fields defaults.

    It is compiled from the annotations, as a dataclass's methods are: a loop of `getattr` and
    `setattr` takes ten times as long.
    """
    scope: dict[str, Any] = {"blank": _blank, **{part.__name__: part for part in _PARTS}}
    body = "".join(f"    {line}\n" for line in _lines(cls, "target", "source", scope))
    exec(f"def fill(target, source, deep):\n{body}    return", scope)
    fill: Fill = scope["fill"]
    return fill


def _lines(cls: Any, target: str, source: str, scope: dict[str, Any]) -> Iterator[str]:
    """The statement that sets each field of `target`."""
    hints, copied = get_type_hints(cls), _copied(cls)
    for field in fields(cls):
        name, hint, make = field.name, hints[field.name], field.default_factory
        own, its = f"{target}.{name}", f"{source}.{name}"
        variable = f"{cls.__name__}_{name}"
        if hint in _PARTS:
            yield f"{name} = {own} = blank({hint.__name__})"
            yield f"its_{name} = {its}"
            yield from _lines(hint, name, f"its_{name}", scope)
        elif name in _SHARED:
            yield f"{own} = {its}"
        elif name in copied:
            yield f"{own} = {_copy_of(its, hint)}"
        elif field.default is not MISSING:
            scope[variable] = field.default
            yield f"{own} = {field.default if type(field.default) in _LITERALS else variable}"
        elif make is not MISSING and name != "snakes":
            scope[variable] = make
            empty = _EMPTY.get(make, f"{variable}()")
            yield f"{own} = {empty}"


def _copied(cls: Any) -> set[str]:
    if cls in (Snake, Item):  # unsaved fields too, since an AI may fork in the middle of a step
        own = {"_world", "_alone", "_dying", *(f.name for f in declared(cls) if not f.mark.forked)}
        return {field.name for field in fields(cls)} - own
    saved = {each.name for each in declared(cls) if each.mark.forked and each.mark.form != "inline"}
    return saved | _ALSO_COPIED.get(cls, set())


def _copy_of(value: str, hint: Any) -> str:
    if get_origin(hint) not in _CONTAINERS:
        return value if _is_shared(hint) else f"None if {value} is None else deep({value})"
    if all(map(_is_shared, get_args(hint))):
        return f"{value}.copy()"
    return f"deep({value}) if {value} else {value}.copy()"


def _is_shared(hint: Any) -> bool:
    """Whether a value of this type never changes, and refers to nothing of its world."""
    origin = get_origin(hint)
    if origin in (tuple, Union, UnionType):
        return all(each is ... or _is_shared(each) for each in get_args(hint))
    kind, changing = origin or hint, (*_CONTAINERS, Snake, Item, Task, Choice)
    return kind is not Any and isinstance(kind, type) and not issubclass(kind, changing)


class _Copies(dict[int, Any]):
    """By the original's id, so that one list under two keys stays one list."""

    __slots__ = ("snakes",)
    snakes: list[Snake]

    def of(self, value: Any) -> Any:
        """A copy whose snakes and items are the fork's own."""
        kind: Any = type(value)
        made: Any
        if kind in _IMMUTABLE:
            return value
        if kind is Snake:
            return self.snakes[value.seat]
        if id(value) in self:
            return self[id(value)]
        if kind is Item:
            made = self[id(value)] = _blank(kind)
            _filler(kind)(made, value, self.of)
        elif kind is dict:
            made = self[id(value)] = {}
            for key, part in value.items():
                own = key if type(key) in _IMMUTABLE else self.of(key)
                made[own] = part if type(part) in _IMMUTABLE else self.of(part)
        elif kind in (list, set):
            made = self[id(value)] = kind()
            (made.extend if kind is list else made.update)(map(self.of, value))
        elif kind is tuple:
            made = tuple(map(self.of, value))
        elif kind is deque:
            made = value.copy()
        elif kind is Choice:
            made = value._replace(source=self.of(value.source))
        elif isinstance(value, Task):
            _filler(kind)(made := _blank(kind), value, self.of)
        else:
            made = value
        return made
