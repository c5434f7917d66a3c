"""Texts that a player reads, with formulas in braces: `Heat {snake.vars.heat}`."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import ValidationInfo, ValidatorFunctionWrapHandler
from pydantic_core import CoreSchema, core_schema

from glowsnake import limits
from glowsnake.content.fields import scope_of
from glowsnake.content.formulas.formula import Formula
from glowsnake.content.names import Scope
from glowsnake.content.source import Text

_BRACES = re.compile(r"(\{[^{}]*\})")
_OWNER = re.compile(r"(?<=\{)(\w+|<player>): ")
_WORD = re.compile(r"\{\s*[A-Za-z_]")
_CLEARLY_A_FORMULA = re.compile(r"[a-z]\.[A-Za-z_]|\b(count|has)\(|\b(snake|game|profile)\.")


class FormulaText(str):
    """The value of a `ShownText` key that holds braces. As a `str`, it is as it was written."""

    needs_snake: bool
    """Whether one of its formulas reads a snake's figures or statuses."""
    _parts: tuple[str | Formula, ...]
    _formulas: tuple[Formula, ...]
    _names: tuple[str, ...]
    _doubts: tuple[str, ...]
    """For `mods check`: why braces that may have been meant as a formula are none."""
    _written: str

    def _in_full(self) -> str:
        """With each formula's mod in front of it, as a save needs it."""
        return "".join(part if isinstance(part, str) else f"{{{part}}}" for part in self._parts)

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


def _formula_in(braces: str, written: str, scope: Scope) -> Formula | None:
    """None if it uses no name, as `{1}` does. `ValueError` if it is no formula."""
    inside = braces[1:-1].strip()
    if isinstance(written, Text):
        inside = Text(inside, written.source, written.path)
    # A save gives every formula its mod, so there a bare word is no event's argument.
    was_checked = scope.arguments is None and _OWNER.match(braces, 1)
    own = replace(scope, arguments=None if was_checked else scope.arguments or (), full_names={})
    formula = Formula._read(inside, own)
    return formula if formula._names or "settings." in inside else None


def _read(written: str, scope: Scope, *, strict: bool) -> FormulaText:
    parts: list[str | Formula] = []
    doubts = []
    pieces = _BRACES.split(written)
    for place, piece in enumerate(pieces):
        try:
            parts.append((place % 2 and _formula_in(piece, written, scope)) or piece)
        except ValueError as error:
            if strict and _CLEARLY_A_FORMULA.search(piece):
                raise ValueError(f"in {piece}, {error}") from None
            if _WORD.match(piece):
                doubts.append(f"{piece} is shown as it is, since {error}")
            parts.append(piece)
    text = FormulaText(written)
    text._parts, text._doubts, text._written = tuple(filter(None, parts)), tuple(doubts), written
    text._formulas = tuple(part for part in parts if isinstance(part, Formula))
    text._names = tuple(name for formula in text._formulas for name in formula._names)
    text.needs_snake = any(formula.needs_snake for formula in text._formulas)
    return text


@dataclass(frozen=True)
class _HoldsFormulas:
    strict: bool

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> CoreSchema:
        in_full = core_schema.plain_serializer_function_ser_schema(
            lambda text: text._in_full() if isinstance(text, FormulaText) else text
        )
        return core_schema.with_info_wrap_validator_function(
            self._validate, handler(source), serialization=in_full
        )

    def _validate(
        self, written: Any, check: ValidatorFunctionWrapHandler, info: ValidationInfo
    ) -> Any:
        if not (isinstance(written, str) and "{" in written) or info.context is None:
            return check(written)
        if len(written) > limits.FILLED_TEXT:
            raise ValueError(f"it is over the limit of {limits.FILLED_TEXT:,} characters.")
        scope = scope_of(info)
        check(_OWNER.sub("", written) if scope.arguments is None else written)
        if isinstance(written, FormulaText):
            return written
        text = _read(written, scope, strict=self.strict)
        scope.note(written, text._in_full())
        return text


ShownText = Annotated[str, _HoldsFormulas(strict=True)]
"""A text for the player, whose `{formula}` `Game.fill` fills in. A wrong formula is a mistake."""
LooseText = Annotated[str, _HoldsFormulas(strict=False)]
"""As `ShownText`, but braces with a wrong formula stay as they are, and `mods check` warns."""
