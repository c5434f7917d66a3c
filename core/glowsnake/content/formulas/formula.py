"""Formulas: text that stands for a number, and is worked out in play."""

import ast
import re
import unicodedata
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import (
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic_core import CoreSchema, core_schema

from glowsnake.content.fields import Weight, scope_of
from glowsnake.content.formulas.parser import Parser
from glowsnake.content.names import PLAYER, Scope
from glowsnake.content.source import Text
from glowsnake.problems import GlowsnakeError, quoted

_OWNER = re.compile(r"(\w+|<player>): (.*)", re.DOTALL)


@dataclass(frozen=True, slots=True, eq=False)
class Formula:
    """As the type of a key, it takes a formula or a number. `Game.calculate` works it out."""

    _text: str
    _tree: ast.expr
    _names: tuple[str, ...]
    _mod: str
    """Whose counters and settings it reads, and who is to blame for a fault in it."""
    _written: str
    needs_snake: bool
    """Whether it reads a snake's figures, statuses or place."""

    @classmethod
    def _read(cls, written: Any, scope: Scope) -> "Formula":
        if isinstance(written, Formula):
            return written
        if not isinstance(written, str | int | float):
            raise ValueError('write a formula in quotes, such as "snake.length > 3".')
        mod, text = scope.author(written) if isinstance(written, str) else None, str(written)
        if named := _OWNER.fullmatch(text):  # as a save has it, since that keeps no authors
            mod, text = None if named[1] == PLAYER else named[1], named[2]
        parser = Parser(scope, mod, mod or PLAYER)
        tree, names = parser.parse(text), tuple(parser.names)
        needs_snake = any(_is_about_a_snake(name, scope) for name in names)
        formula = cls(
            text,
            tree,
            names,
            mod or PLAYER,
            written if isinstance(written, Text) else text,
            needs_snake,
        )
        scope.note(written, str(formula))
        scope.needs_snake |= needs_snake
        return formula

    def __str__(self) -> str:
        return f"{self._mod}: {self._text}"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> CoreSchema:
        return core_schema.with_info_plain_validator_function(
            lambda written, info: cls._read(written, scope_of(info)),
            serialization=core_schema.plain_serializer_function_ser_schema(str),
        )

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: object, handler: object) -> dict[str, Any]:
        return {"x-kind": "formula"}


def _is_about_a_snake(name: str, scope: Scope) -> bool:
    if name.startswith("term."):
        return scope.names.terms[name.split(".")[1]].needs_snake
    return name.startswith(("snake.", "has."))


class Varying(int):
    """A weight, or a spawner's number, that is a formula. Other code sees it as 0."""

    formula: Formula


def _varying(value: Any, check: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
    if not isinstance(value, str):
        return value if isinstance(value, Varying) else check(value)
    number = Varying()
    number.formula = Formula._read(value, scope_of(info))
    if number.formula.needs_snake:
        raise ValueError("no snake is at hand here. Use names such as game.top_score.")
    return number


@dataclass(frozen=True)
class _OrFormula:
    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        written = core_schema.plain_serializer_function_ser_schema(
            lambda value: str(value.formula) if isinstance(value, Varying) else value
        )
        return core_schema.with_info_wrap_validator_function(
            _varying, handler(source), serialization=written
        )

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        return {"anyOf": [handler(schema), {"x-kind": "formula"}]}


OR_FORMULA = _OrFormula()
"""Lets a formula that needs no snake stand for a number."""
VaryingWeight = Annotated[Weight, OR_FORMULA]


def counter_id(name: str, mod: str | None) -> str:
    """A bare name is a counter of this mod. `ValueError` if no formula could name it."""
    owner, _, bare = name.rpartition(":")
    if not bare.isidentifier() or len(name) > 500:
        raise ValueError(f"{quoted(name)} cannot name a counter. Use letters, digits and _.")
    return f"{owner or mod or PLAYER}:{unicodedata.normalize('NFKC', bare)}"


def _counter(name: Any, check: ValidatorFunctionWrapHandler, info: ValidationInfo) -> str:
    scope = scope_of(info)
    full_id = counter_id(check(name), scope.author(name))
    scope.used.add(("counter written", full_id, scope.author(name)))
    return scope.note(name, full_id)


CounterName = Annotated[str, WrapValidator(_counter)]
"""The name of a counter of the mod that wrote it; becomes `mod:name`."""


def _in_profile(name: Any, check: ValidatorFunctionWrapHandler, info: ValidationInfo) -> str:
    scope = scope_of(info)
    author = scope.author(name)
    if (bare := check(name).removeprefix("profile.")) != name:
        raise ValueError(f"write only the number's name here: {quoted(bare)}.")
    full_id = counter_id(bare, author)
    owner = full_id.partition(":")[0]
    if owner == PLAYER:
        raise ValueError(f"only a mod has a profile. Put its id in front: {quoted('mod:' + name)}.")
    if author not in (None, owner) and scope.arguments is not None:
        raise ValueError(f"a mod changes only its own profile, not that of {quoted(owner)}.")
    scope.used.add(("profile written", full_id, author))
    return scope.note(name, full_id)


ProfileName = Annotated[str, WrapValidator(_in_profile)]
"""The name of a number in the profile of the mod that wrote it; becomes `mod:name`."""


class FormulaError(GlowsnakeError):
    """A formula has failed in play. The guard blames the mod that wrote it."""

    def __init__(self, formula: Formula, why: str) -> None:
        super().__init__(f"the formula {quoted(formula._text)} {why}.")
        self.formula = formula
