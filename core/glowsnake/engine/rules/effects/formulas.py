"""Working out a formula in a world."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from glowsnake import limits
from glowsnake.content.formulas.formula import Formula, FormulaError
from glowsnake.content.formulas.parser import DICE
from glowsnake.content.kinds import Food
from glowsnake.engine.hooks import costs
from glowsnake.engine.hooks.guard import Mode
from glowsnake.engine.hooks.mod import PROFILE
from glowsnake.engine.rules.effects.dice import dice_of
from glowsnake.engine.rules.effects.evaluator import new_evaluator
from glowsnake.engine.state.board import Board, Item
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World

Reader = Callable[[World, Any, Item | None], Any]


def _meals(world: World, snake: Snake, source: Item | None) -> int:
    about_to_eat = world.guard.mode and source is not None and isinstance(source.content, Food)
    return sum(snake.eaten.values()) + bool(about_to_eat)


def _team(world: World, snake: Snake, source: Item | None) -> int:
    """The lowest seat in its team, or with no team its own."""
    if not snake.team:
        return snake.seat
    return next(each.seat for each in world.snakes if each.team == snake.team)


def number_in(profile: Mapping[Any, Any], key: str) -> float:
    """0 for anything but a number, since Python or the player may have put anything there."""
    value = profile.get(key)
    return value if isinstance(value, int | float) and abs(value) <= limits.TOTAL else 0


def remembered(world: World, full_name: str) -> float:
    mod_id, _, key = full_name.partition(":")
    mod = world.mods.get(mod_id)
    return number_in(mod._stores.get(PROFILE, {}), key) if mod else 0


def _term(world: World, key: str, asked: str, snake: Snake | None) -> float | str:
    """Ask the mod that has added a word. An event's argument of that name comes first."""
    term = world.contents.names.terms[key]
    if (argument := f"{term.word}.{asked}") in world.event:
        given: float | str = world.event[argument]
        return given
    if term.run.mod not in world.contents.settings:
        return 0
    offered = {"game": world.game, "snake": snake, "name": asked, "part": asked}
    return world.guard.run(term.run, offered, _is_plain, Mode.ASKING) or 0


def _is_plain(board: Board, answer: Any) -> str | None:
    return None if isinstance(answer, int | float | str) else "a number"


_READERS: dict[str, Reader] = {
    DICE: lambda *_: 0,
    "snake.meals": _meals,
    "snake.x": lambda world, snake, _: snake.head[0],
    "snake.y": lambda world, snake, _: snake.head[1],
    "snake.team": _team,
    "snake.dx": lambda world, snake, _: snake._heading.dx,
    "snake.dy": lambda world, snake, _: snake._heading.dy,
    "snake.turned": lambda world, snake, _: snake.length > 1 and snake._ways[0] != snake._ways[1],
    "game.pace": lambda world, *_: world.rules.interval_ms / 1000,
    "game.seconds": lambda world, *_: world.clock.now / 1000,
    "game.moves": lambda world, *_: world.moves,
    "game.round": lambda world, *_: world.round,
    "game.width": lambda world, *_: world.board.width,
    "game.height": lambda world, *_: world.board.height,
    "game.top_score": lambda world, *_: max((each._score for each in world.snakes), default=0),
    "game.snakes": lambda world, *_: len(world.in_play()),
    "game.foods": lambda world, *_: len(world.board.foods),
}


@lru_cache(4096)
def reader(name: str) -> Reader:
    """The function that gives the value of a name in a formula, such as `snake.length`."""
    if name in _READERS:
        return _READERS[name]
    whose, _, rest = name.partition(".")
    if whose == "term":
        key, _, asked = rest.partition(".")
        return lambda world, snake, _: _term(world, key, asked, snake)
    counter = rest.removeprefix("vars.")
    if whose == "snake" and not rest.startswith("vars."):
        return lambda world, snake, _: getattr(snake, rest)
    readers: dict[str, Reader] = {
        "count": lambda world, *_: world.board.kinds.get(rest, 0),
        "has": lambda world, snake, _: snake.statuses[rest].amount if rest in snake.statuses else 0,
        "event": lambda world, *_: world.event.get(rest, 0),
        "profile": lambda world, *_: remembered(world, rest),
        "game": lambda world, *_: world.counters.get(counter, 0),
        "snake": lambda world, snake, _: snake._counters.get(counter, 0),
    }
    return readers[whose]


def calculate(
    world: World,
    formula: Formula,
    snake: Snake | None,
    source: Item | None,
    *,
    may_be_text: bool = False,
) -> float:
    world.guard.work += costs.FORMULA + len(formula._text)
    evaluator = world.cached("formulas", None, new_evaluator)
    evaluator.names = {name: reader(name)(world, snake, source) for name in formula._names}
    if DICE in evaluator.names:
        evaluator.functions.update(dice_of(world, formula._mod))
    return evaluate(evaluator, formula, may_be_text=may_be_text)


def evaluate(evaluator: Any, formula: Formula, *, may_be_text: bool) -> float:
    """The evaluator has the values of the formula's names."""
    try:
        number: float = evaluator.eval(formula._text, formula._tree)
        if (may_be_text and isinstance(number, str)) or -limits.TOTAL <= number <= limits.TOTAL:
            return number
        why = "gives too large a number"
    except ZeroDivisionError:
        why = "divides by zero"
    except OverflowError:
        why = "gives too large a number"
    except TypeError:
        why = "uses text as a number"
    raise FormulaError(formula, why)


def calculate_for_mod(
    world: World, formula: Formula, snake: Snake | None, source: Item | None
) -> float:
    """It is 0 with no snake if it needs one, and if it fails for code that is only looking."""
    if formula.needs_snake and not snake:
        return 0
    try:
        return calculate(world, formula, snake, source)
    except FormulaError:
        if world.guard.mode:  # as in judging, the effects before it have not run
            return 0
        raise
