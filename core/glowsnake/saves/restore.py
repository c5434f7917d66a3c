"""Building a world from a validated save, and refusing one that no game could have reached."""

import json
from collections import Counter
from contextlib import suppress

from glowsnake import limits
from glowsnake.content.contents import Contents
from glowsnake.content.names import SwitchedOffError
from glowsnake.content.ruleset import Ruleset
from glowsnake.content.source import Raw
from glowsnake.engine.rules.snakes.statuses import StatusEnd
from glowsnake.engine.state.since import RULES_VERSION
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.problems import GlowsnakeError
from glowsnake.saves.codecs import ImpossibleError, Reader
from glowsnake.saves.schema import StoredGame, StoredState
from glowsnake.saves.state import STATE

_MOST_ON_A_CELL = 4096


def restore(
    contents: Contents, rules: Ruleset, stored: StoredGame, lost: frozenset[str], *, strict: bool
) -> tuple[World, Counter[tuple[str, str]]]:
    """Content of the `lost` mods may be missing. Also returns how many of each were left out."""
    if stored.rules_version > RULES_VERSION:
        raise GlowsnakeError(
            "a newer version of Glowsnake played this game: its rules version is"
            f" {min(stored.rules_version, 10**9)}, and this version plays up to {RULES_VERSION}."
        )
    world = World(contents, rules, stored.state.seed, strict)
    world.overrides, world.altered = json_table(stored.overrides), set(stored.altered)
    world.rules_version = stored.rules_version
    if world.turn_based and _has_the_same_mods(contents, stored):
        world.past, world.future = tuple(stored.past), tuple(stored.future)
    return world, fill(world, stored.state, stored.names, lost)


def _has_the_same_mods(contents: Contents, stored: StoredGame) -> bool:
    """No mod could bring its stores in the earlier states up to date, or add them there."""
    now = {(key, mod.version) for key, mod in contents.mods.items() if not mod.only_translates}
    return now == {(mod.id, mod.version) for mod in stored.mods}


def fill(
    world: World, state: StoredState, names: list[str], lost: frozenset[str]
) -> Counter[tuple[str, str]]:
    """Give a world with an empty board this state of play. Returns what was left out."""
    if len(names) != len(state.snakes):
        raise ImpossibleError("it has not one name for each snake.")
    reader = Reader(world, lost)
    STATE.fill(world, state, reader)
    if world.contents.names.first_names:
        _follow_renames(world, reader)
    for snake, name in zip(world.snakes, names, strict=True):
        snake.name = name
        _put_on_board(world, snake)
    for snake in world.snakes:
        if snake.follows and (snake.follows.seat >= snake.seat or snake.follows.follows):
            raise ImpossibleError(f"snake {snake.seat + 1} follows one that it cannot follow.")
    if any(each.seat >= len(world.snakes) or not each.options for each in world.choices):
        raise ImpossibleError("it has a choice that nobody can make.")
    if any(item.serial <= (item.part_of or 0) for item in world.board.items()):
        raise ImpossibleError("an item is part of one that is newer.")
    if world.ended is None and not world.in_play() and not (world.ending and world.choices):
        raise ImpossibleError("every snake is out, but the game is not over.")
    if world.ended is None and world.clock.next_ms < world.clock.now:
        raise ImpossibleError("a timer is due in the past.")
    return reader.gone


def _follow_renames(world: World, reader: Reader) -> None:
    """Ids that are saved as plain text."""

    def today(kind: str, full_id: str) -> str:
        with suppress(ValueError, SwitchedOffError):
            return reader.scope.find(kind, full_id, None)[1]
        return full_id

    for snake in world.snakes:
        eaten = Counter[str]()
        for food, count in snake.eaten.items():
            eaten[today("food", food)] += count
        snake.eaten = dict(eaten)
        snake._ready_ms = {today("action", key): ms for key, ms in snake._ready_ms.items()}
    for timer in world.clock.timers:
        if isinstance(timer.task, StatusEnd):
            timer.task.name = today("status", timer.task.name)
    lineage = tuple(today("ruleset", each) for each in world.rules.lineage)
    update = {"id": today("ruleset", world.rules.id), "lineage": lineage}
    world.rules = world.rules.model_copy(update=update)


def json_table(text: str) -> Raw:
    try:
        table = json.loads(text)
    except (ValueError, RecursionError):
        table = None
    if not isinstance(table, dict):
        raise GlowsnakeError("this save is damaged: its changes to the rules cannot be read.")
    return table


def _put_on_board(world: World, snake: Snake) -> None:
    board, which = world.board, f"snake {snake.seat + 1}"
    width, height = board.width, board.height
    for x, y in snake._cells:
        if not (0 <= x < width and 0 <= y < height):
            raise ImpossibleError(f"{which} is off the board, at {(x, y)}.")
    if snake.alive == (snake._out_ms is not None):
        raise ImpossibleError(f"{which} is both in play and out.")
    if not snake.alive:
        return
    if world.ended is None and not 0 <= snake._due_ms - world.clock.now <= limits.INTERVAL_MS:
        raise ImpossibleError(f"{which} is not due to move.")
    for cell in snake._cells:
        board.occupy(cell, snake)
        if len(board.bodies[cell]) > _MOST_ON_A_CELL:
            raise ImpossibleError(f"{which} is heaped on {cell}.")
