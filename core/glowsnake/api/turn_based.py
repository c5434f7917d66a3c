"""Running a turn-based game: it stops for presses, and keeps the state before each for undo."""

from collections.abc import Iterator
from contextlib import contextmanager

from glowsnake import limits
from glowsnake.engine.phases.step import next_instant, play
from glowsnake.engine.rules.game import turns
from glowsnake.engine.rules.game.profiles import collect
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import Direction
from glowsnake.problems import GlowsnakeError
from glowsnake.saves import undo, values
from glowsnake.saves.resume import send_restored

_MOVES = {"act", "press", "steer"}
"""Verbs that are undone like a move, if a player uses one while the game waits."""
_THOUGHT_MS = 300
"""How long a replay shows a game that stands still, before an undo or a redo."""


def press(world: World, snake: Snake, direction: Direction) -> None:
    turns.queue_press(world, snake, direction)
    _begin_turn(world)


def advance(world: World, ms: int) -> None:
    until = world.clock.now + ms
    play(world, world.clock.now)
    while world.clock.now < until and not _stands(world):
        _go_on(world, until)


def step(world: World) -> None:
    """Play one turn to its end. If nobody has pressed a key, people go straight on."""
    give_up_ms, moves = world.clock.now + limits.LONGEST_WAIT_MS, world.moves
    play(world, world.clock.now)
    while world.ended is None and not world.choices and world.clock.now < give_up_ms:
        people = turns.people(world)
        is_due = any(s._due_ms <= world.clock.now + 1 and not s.frozen for s in people)
        if world.moves != moves and (is_due or not people):
            return
        if turns.is_waiting(world):
            for snake in people:
                world.game.steer(snake, snake.heading)
        _go_on(world, give_up_ms)


def jump(world: World, moves: int) -> int:
    """Redo, or undo if below 0, as far as there are moves. Returns how many that was."""
    if world.busy or world.guard.stack or world.guard.mode:
        raise GlowsnakeError("only a player can undo or redo. A mod may do so in a fork.")
    moves = min(max(moves, -turns.undoable(world)), len(world.future))
    if moves:
        played_ms = world.played_ms + (_THOUGHT_MS if _stands(world) else 0)
        silenced = set(world.guard.silenced)
        undo.jump(world, moves)
        world.rewound_ms = played_ms - world.clock.now
        if "reloaded" in world.altered:
            _bring_up_to_date(world, silenced)
        arguments = values.dumps([[abs(moves)], {}], world)
        world.commands.append((played_ms, "redo" if moves > 0 else "undo", arguments))
        world.show("sound", sound="focus")
    return abs(moves)


def _bring_up_to_date(world: World, still_silenced: set[str]) -> None:
    """This state may be from before an edit of the mods, which may also have mended one."""
    world.guard.silenced &= still_silenced
    world.budget.stopped &= still_silenced
    send_restored(world, {key: mod.version for key, mod in world.contents.mods.items()})


@contextmanager
def outside_verb(world: World, name: str, *, alters: bool) -> Iterator[None]:
    """Keep the piles true to a verb that a program calls."""
    if not world.turn_based:
        yield
        return
    before = undo.checkpoint(world) if name in _MOVES and turns.is_waiting(world) else None
    profiles = collect(world) if name == "set_profiles" else None
    recorded = len(world.commands)
    yield
    if len(world.commands) == recorded:  # it was refused
        return
    if before:  # no time passes between clicks, so the budget of a second would never come back
        world.budget.spent, world.budget.counts = {}, {}
    if alters or name == "end":
        undo.forget(world)
    elif before and before != undo.state_of(world):
        undo.remember(world, before)
    elif profiles is not None and profiles != (new := collect(world)):
        world.past = undo.with_profiles(world.past, profiles, new)
        world.future = undo.with_profiles(world.future, profiles, new)
    _begin_turn(world)


def _stands(world: World) -> bool:
    return world.ended is not None or bool(world.choices) or turns.is_waiting(world)


def _go_on(world: World, until_ms: int) -> None:
    """Play up to the next instant, or through it. Any instant can change who is due next."""
    play(world, min(max(next_instant(world) - 1, world.clock.now + 1), until_ms))
    _begin_turn(world)


def _begin_turn(world: World) -> None:
    """Call it after every change. A game never waits with presses queued, so replays agree."""
    if turns.is_waiting(world) and (taken := turns.next_presses(world)):
        undo.remember(world, undo.checkpoint(world))
        for snake, direction in taken.items():
            snake._turns.append(direction)
