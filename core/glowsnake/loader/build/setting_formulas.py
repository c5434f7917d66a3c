"""Numbers of an entry that are formulas of settings. They are worked out once, as it loads.

No kind knows of them: validation shows where text stands for a number, as it does for an effect.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import ValidationError

from glowsnake.content.effects import replaced
from glowsnake.content.formulas.formula import Formula, FormulaError
from glowsnake.content.formulas.names import round_half_up
from glowsnake.content.names import Scope
from glowsnake.content.source import Raw, Text
from glowsnake.content.table import Mistake, failure, mistake_of, mistakes_in
from glowsnake.engine.rules.effects.evaluator import new_evaluator
from glowsnake.engine.rules.effects.formulas import evaluate
from glowsnake.problems import quoted

T = TypeVar("T")
_NAMES_OF_PLAY = ("snake.", "game.", "profile.", "random(")


def validated(validate: Callable[[Raw], T], table: Raw, scope: Scope) -> T:
    """`validate(table)`, with each such formula replaced by its value."""
    try:
        return validate(table)
    except ValidationError as error:
        mistakes = mistakes_in(error)
        slots = [each for each in mistakes if _is_a_formula(each)]
        if not slots:
            raise
    fractions = {id(slot.text) for slot in slots if slot.number is float}
    numbers: dict[int, Any] = {}
    wrong = {}
    for slot in slots:
        try:
            number = _value(slot.text, scope)
        except (ValueError, FormulaError) as error:
            wrong[id(slot.text)] = mistake_of(ValueError(str(error)), slot.path)
        else:
            numbers[id(slot.text)] = (
                +number if id(slot.text) in fractions else round_half_up(number)
            )
    if wrong:
        others = (each for each in mistakes if id(each.text) not in {*wrong, *numbers})
        raise failure([*wrong.values(), *others])
    try:
        return validate(replaced(table, numbers))
    except ValidationError as error:
        gives = {slot.path: numbers[id(slot.text)] for slot in slots}
        raise failure(
            each._replace(words=f"{each.words} With these settings it is {gives[each.path]:g}.")
            if each.path in gives
            else each
            for each in mistakes_in(error)
        ) from None


def _is_a_formula(mistake: Mistake) -> bool:
    """Other text, such as "5", is more likely a number in quotes, and keeps its own message."""
    text = mistake.text
    if not (mistake.number and isinstance(text, Text)):
        return False
    return any(name in text for name in ("settings.", *_NAMES_OF_PLAY))


def _value(text: str | None, scope: Scope) -> float:
    formula = Formula._read(text, scope)
    if formula._names:
        raise ValueError(
            f"{quoted(formula._text)} changes in play, but this number is worked out once, as the"
            " mod loads. It can use only settings."
        )
    return evaluate(new_evaluator(), formula, may_be_text=False)
