"""What works out a formula. It only ever sees numbers and text."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from glowsnake.content.formulas import names
from glowsnake.engine.rules.effects.dice import AVERAGES


def _on_numbers(operate: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """`*` and `%` would make text of any length."""
    return lambda a, b: operate(+a, +b)


def new_evaluator() -> Any:
    import simpleeval

    guarded = {ast.Mult: operator.mul, ast.Mod: operator.mod, ast.Add: operator.add}
    operators = simpleeval.DEFAULT_OPERATORS | {k: _on_numbers(f) for k, f in guarded.items()}
    del operators[ast.Pow], operators[ast.LShift]
    return simpleeval.SimpleEval(operators, names.FUNCTIONS | AVERAGES, {}, allowed_attrs={})
