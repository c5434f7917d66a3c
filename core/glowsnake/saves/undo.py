"""The states that a turn-based game can go back and forward to.

A pile of them is a tuple of JSON texts. The last is a whole state, and each other holds only how it
differs from the next. Being plain data, a pile is saved as it is, and shared with forks.
"""

import json
from typing import Any

from glowsnake import limits
from glowsnake.engine.hooks.mod import PROFILE
from glowsnake.engine.rules.game.profiles import collect, hand_out
from glowsnake.engine.state.board import Board
from glowsnake.engine.world import Pile, World
from glowsnake.problems import GlowsnakeError
from glowsnake.saves.restore import fill
from glowsnake.saves.state import STATE

State = dict[str, Any]
_as_text = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def state_of(world: World) -> State:
    """Profiles are kept apart, since `with_profiles` may have to replace them."""
    profiles = collect(world)
    taken = [(mod, mod._stores.pop(PROFILE)) for mod in world.mods.values() if mod.id in profiles]
    try:
        state = STATE.write(world, world)
    finally:
        for mod, profile in taken:
            mod._stores[PROFILE] = profile
    for snake in state["snakes"]:
        snake.pop("presses", None)
    return state | {"profiles": profiles, "names": [snake.name for snake in world.snakes]}


def checkpoint(world: World) -> State:
    """A state that play may come back to."""
    for observer in world.observers:
        observer.keep()
    return state_of(world)


def remember(world: World, state: State) -> None:
    """A move is about to leave this state. What could be redone is forgotten."""
    world.past, world.future = _within_limits(_pushed(world.past, state)), ()
    for observer in world.observers:
        observer.moved_on()


def jump(world: World, moves: int) -> None:
    """Go forward by so many moves, or back if below 0. The piles must hold that many."""
    here = state = checkpoint(world)
    steering = {snake.seat: snake.ai for snake in world.snakes if snake.human}
    ahead, behind = (world.future, world.past) if moves > 0 else (world.past, world.future)
    try:
        for _ in range(abs(moves)):
            behind = _pushed(behind, state)
            state, ahead = _popped(ahead)
        _become(world, state)
    except (GlowsnakeError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        _become(world, here)
        forget(world)
        raise GlowsnakeError(
            "the earlier moves are damaged, or no longer fit the mods, so they cannot be undone."
        ) from None
    world.past, world.future = (behind, ahead) if moves > 0 else (ahead, behind)
    for snake in world.snakes:  # whether an AI stands in for a person is not part of a move
        if snake.human:
            snake.ai = steering.get(snake.seat)
    for observer in world.observers:
        observer.jumped(moves)


def forget(world: World) -> None:
    world.past = world.future = ()


def with_profiles(pile: Pile, old: State, new: State) -> Pile:
    """Other games have changed the profiles. Moves that changed them too can no longer be crossed.

    Crossing one would bring back the profiles of its day, and so lose what has been earned since.
    """
    try:
        if not pile or (top := json.loads(pile[-1]))["profiles"] != old:
            return ()
        earned = (n for n, text in enumerate(pile[:-1], 1) if "profiles" in json.loads(text))
        return (*pile[max(earned, default=0) : -1], _as_text(top | {"profiles": new}))
    except (ValueError, TypeError, LookupError, RecursionError):
        return ()


def _become(world: World, state: State) -> None:
    """The world and its snakes stay the same objects, since programs hold them."""
    table = {key: value for key, value in state.items() if key not in ("profiles", "names")}
    stored = STATE.adapter.validate_python(table)
    world.board = Board(1, 1)
    world.guard.restart_count()
    world.mods.clear()
    world.caches.clear()
    world.events.clear()
    del world.snakes[len(stored.snakes) :]
    for snake in world.snakes:
        snake._moved_ms = snake._vacated = None
    lost = frozenset(world.contents.settings if "reloaded" in world.altered else ())
    fill(world, stored, [str(name)[:200] for name in state["names"]], lost)
    hand_out(world, state["profiles"])


def _pushed(pile: Pile, state: State) -> Pile:
    text = _as_text(state)
    if not pile:
        return (text,)
    try:
        changes = _changes(json.loads(text), json.loads(pile[-1]))
    except (ValueError, TypeError, AttributeError, RecursionError):  # from a damaged save
        return (text,)
    return (*pile[:-1], _as_text(changes), text)


def _popped(pile: Pile) -> tuple[State, Pile]:
    top = json.loads(pile[-1])
    if len(pile) == 1:
        return top, ()
    return top, (*pile[:-2], _as_text(_changed(top, json.loads(pile[-2]))))


def _within_limits(pile: Pile) -> Pile:
    first = max(len(pile) - limits.UNDO_MOVES, 0)
    size = sum(map(len, pile[first:]))
    while size > limits.UNDO_BYTES and first < len(pile) - 1:
        size -= len(pile[first])
        first += 1
    return pile[first:]


def _changes(state: State, other: State) -> dict[str, list[Any]]:
    """For each key that differs: nothing to drop it, its value, or a splice of its list."""
    changes: dict[str, list[Any]] = {key: [] for key in state if key not in other}
    for key, value in other.items():
        if key in state and state[key] == value:
            continue
        are_lists = type(value) is type(state.get(key)) is list
        changes[key] = _splice(state[key], value) if are_lists else [value]
    return changes


def _splice(old: list[Any], new: list[Any]) -> list[Any]:
    """`[start, stop, entries]`, so that `old[start:stop] = entries` gives the new list."""
    shorter = min(len(old), len(new))
    start = next((n for n in range(shorter) if old[n] != new[n]), shorter)
    same = next((n for n in range(shorter - start) if old[~n] != new[~n]), shorter - start)
    return [start, len(old) - same, new[start : len(new) - same]]


def _changed(state: State, changes: dict[str, list[Any]]) -> State:
    other = dict(state)
    for key, change in changes.items():
        match change:
            case [start, stop, entries]:
                other[key] = [*state[key][:start], *entries, *state[key][stop:]]
            case [value]:
                other[key] = value
            case _:
                del other[key]
    return other
