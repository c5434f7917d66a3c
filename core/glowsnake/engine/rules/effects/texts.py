"""Filling in the formulas of a text, in play or on a page."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from glowsnake import limits
from glowsnake.content.formulas.formula import Formula, FormulaError
from glowsnake.content.formulas.texts import FormulaText
from glowsnake.engine.rules.effects.evaluator import new_evaluator
from glowsnake.engine.rules.effects.formulas import calculate, evaluate, number_in, reader
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World

Profiles = Mapping[str, Mapping[Any, Any]]
_WITH_NAMES = (Formula, FormulaText)


def fill(world: World, text: str, snake: Snake | None = None, source: Item | None = None) -> str:
    """Only a text that a mod's table has given is filled in, so a nickname stays as it is."""

    def value_of(formula: Formula) -> float | str:
        if formula.needs_snake and not snake:
            return 0
        return calculate(world, formula, snake, source, may_be_text=True)

    return _filled(text, value_of)


def inputs(world: World, parts: Iterable[object], snake: Snake | None) -> list[Any]:
    return [
        reader(name)(world, snake, None)
        for part in parts
        if isinstance(part, _WITH_NAMES)
        for name in part._names
        if snake or not name.startswith(("snake.", "has."))
    ]


def fill_for_player(
    text: str, profiles: Profiles, world: World | None = None, snake: Snake | None = None
) -> str:
    """With the player's profiles. The names of a game or a snake that is not given are 0."""
    return _filled(text, lambda f: _for_player(f, profiles, world, snake, may_be_text=True))


def calculate_for_player(
    formula: Formula, profiles: Profiles, world: World | None = None, snake: Snake | None = None
) -> float:
    """As `fill_for_player`. A formula that fails is 0."""
    try:
        return _for_player(formula, profiles, world, snake, may_be_text=False)
    except FormulaError:
        return 0


def _for_player(
    formula: Formula,
    profiles: Profiles,
    world: World | None,
    snake: Snake | None,
    *,
    may_be_text: bool,
) -> float:
    def value_of(name: str) -> Any:
        if name.startswith("profile."):
            mod, _, key = name.removeprefix("profile.").partition(":")
            return number_in(profiles.get(mod, {}), key)
        if world is None or (snake is None and name.startswith(("snake.", "has."))):
            return 0
        return reader(name)(world, snake, None)

    evaluator = new_evaluator()
    evaluator.names = {name: value_of(name) for name in formula._names}
    return evaluate(evaluator, formula, may_be_text=may_be_text)


def _filled(text: str, value_of: Callable[[Formula], float | str]) -> str:
    if not isinstance(text, FormulaText):
        return text
    pieces = []
    for part in text._parts:
        try:
            pieces.append(part if isinstance(part, str) else figures(value_of(part)))
        except FormulaError:  # such as an average of no meals, which is no reason to stop a mod
            pieces.append("0")
    return "".join(pieces)[: limits.FILLED_TEXT]


def figures(value: float | str) -> str:
    """A number with at most two decimals. A word stays as it is."""
    if isinstance(value, str):
        return value
    if isinstance(value, int):
        return str(+value)
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")
