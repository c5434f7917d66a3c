"""Lists of effects, as TOML and `Game.apply` give them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    GetPydanticSchema,
    PlainSerializer,
    ValidationError,
    ValidationInfo,
    WithJsonSchema,
)
from pydantic.fields import FieldInfo
from pydantic_core import core_schema

from glowsnake.content.code import Callback, Effect
from glowsnake.content.fields import scope_of
from glowsnake.content.formulas.formula import Formula
from glowsnake.content.names import PLAYER, Scope
from glowsnake.content.source import KeyPath, Source, Text, dotted, place_of_text, untag
from glowsnake.content.table import Mistake, failure, mistake_of, mistakes_in


class Template:
    """An effect's value in which some numbers are formulas.

    It is kept as written, and is validated again with the numbers filled in. So an effect's own
    type checks them, and its function never sees a formula.
    """

    def __init__(
        self, effect: Effect, written: Any, slots: dict[int, tuple[Formula, bool]], scope: Scope
    ) -> None:
        self.formulas = tuple(slots.values())
        """Each with whether a whole number is wanted."""
        self.letters = len(str(written))
        """A measure of the work of validating it again."""
        self._effect, self._written, self._slots = effect, written, tuple(slots)
        self._scope = replace(scope, arguments=None, used=set(), full_names={})
        self._full_names = scope.full_names
        self.value = lru_cache(maxsize=256)(self._value)
        """The value with these numbers filled in. `ValueError` if the effect refuses them."""

    def _value(self, numbers: tuple[float, ...]) -> Any:
        # A text's formulas are given in full, since the event that they may name is not known now.
        texts = {key: text for key, (_, text) in self._full_names.items() if "{" in text}
        filled = replaced(self._written, texts | dict(zip(self._slots, numbers, strict=True)))
        try:
            return self._effect.adapter.validate_python(filled, context=self._scope)
        except ValidationError as error:
            mistake = mistakes_in(error, (self._effect.id.partition(":")[2],))[0]
            raise ValueError(dotted(mistake.path) + mistake.words.rstrip(".")) from None

    def plain(self) -> Any:
        in_full = {key: text for key, (_, text) in self._full_names.items()}
        return untag(replaced(self._written, in_full))


def replaced(value: Any, by_id: Mapping[int, Any]) -> Any:
    """A copy in which each of these very texts is something else."""
    if isinstance(value, dict):
        return {replaced(key, by_id): replaced(part, by_id) for key, part in value.items()}
    if isinstance(value, list):
        return [replaced(part, by_id) for part in value]
    return by_id.get(id(value), value) if isinstance(value, Text) else value


def _tagged(value: Any, source: Source) -> Any:
    """Every string as a `Text` of its own, so that it can be told from an equal one."""
    if isinstance(value, dict):
        return {_tagged(key, source): _tagged(part, source) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_tagged(part, source) for part in value]
    if isinstance(value, EffectCall):
        return _tagged(value.table(), source)
    return source.tag(value) if isinstance(value, str) else value


@dataclass(frozen=True, slots=True)
class EffectCall:
    """An effect with its checked value."""

    effect: Effect
    value: Any
    mod: str
    """The mod that wrote it. That mod is blamed if the effect goes over a limit."""
    key: str
    needs_snake: bool = False
    """Whether it, a formula in it or an effect inside it does nothing with no snake."""
    template: Template | None = None
    """In place of `value`, if it has formulas."""
    fixed_worth: float | None = None
    """None if its worth can change in play."""
    parts: int = 0
    """How many things the lists and tables in its value hold. The effect may go through them."""

    def place(self) -> tuple[str, int]:
        return place_of_text(self.key) or (self.mod, 0)

    def table(self) -> dict[str, Any]:
        """As TOML would give it, with full ids."""
        if self.template:
            return {self.effect.id: self.template.plain()}
        adapter = self.effect.adapter
        value = adapter.dump_python(
            self.value, mode="json", exclude_none=True, exclude_unset=True, by_alias=True
        )
        return {self.effect.id: value}


def read_effects(effects: Any, scope: Scope) -> tuple[EffectCall, ...]:
    """Check a table of effects, or a list of such tables."""
    calls: list[EffectCall] = []
    mistakes: list[Mistake] = []
    listed = isinstance(effects, list | tuple)
    for index, table in enumerate(effects if listed else [effects]):
        path: KeyPath = (index,) if listed else ()
        if isinstance(table, EffectCall):
            calls.append(table)
        elif table is False and not listed:
            mistakes.append(Mistake(path, " cannot be false. To have no effects there, write []."))
        elif not isinstance(table, dict):
            mistakes.append(Mistake(path, " must be a table of effects, such as { score = 5 }."))
        else:
            for key, value in table.items():
                try:
                    calls += _read_call(key, value, scope)
                except ValidationError as error:
                    mistakes += mistakes_in(error, (*path, str(key)))
                except ValueError as error:
                    mistakes.append(mistake_of(error, (*path, str(key))))
    if mistakes:
        raise failure(mistakes)
    return tuple(calls)


def _read_call(key: Any, value: Any, scope: Scope) -> list[EffectCall]:
    name = key if isinstance(key, str) else str(key)
    if value is False:
        scope.names.find("effect", name, scope.author(name), loose=scope.loose)
        return []
    effect: Effect = scope.effects[scope.resolve("effect", name)]
    around, scope.needs_snake = scope.needs_snake, False
    try:
        checked, template = effect.adapter.validate_python(value, context=scope), None
    except ValidationError as error:
        if not any(mistake.number for mistake in mistakes_in(error)):
            raise
        if not isinstance(name, Text):  # it comes from Python or a save
            scope.needs_snake = around
            source = Source(scope.mod or PLAYER, mod=scope.mod)
            return _read_call(_tagged(name, source), _tagged(value, source), scope)
        checked, template = None, _template(effect, value, mistakes_in(error), scope)
    own = effect.needs_snake or bool(template and any(f.needs_snake for f, _ in template.formulas))
    needs_snake = own or (scope.needs_snake and not effect.picks_snakes)
    scope.needs_snake = around or needs_snake
    author, worth = scope.author(name) or PLAYER, effect.worth
    fixed = None if isinstance(worth, Callback) else worth
    # An added mod's function runs only inside a game's guard, and may read anything.
    if isinstance(worth, Callback) and worth.wants == ("value",) and not template:
        fixed = worth.function(value=checked) if worth.mod in scope.names.built_in else None
    return [
        EffectCall(effect, checked, author, name, needs_snake, template, fixed, _parts(checked))
    ]


def _parts(value: Any) -> int:
    if isinstance(value, BaseModel):
        return sum(map(_parts, vars(value).values()))
    return len(value) if isinstance(value, list | tuple | dict | set | frozenset) else 0


def _template(effect: Effect, written: Any, mistakes: list[Mistake], scope: Scope) -> Template:
    """Validation has shown where numbers are wanted. Text in those places is a formula."""
    numbers = {id(mistake.text): mistake for mistake in mistakes if mistake.number}
    fractions = {id(mistake.text) for mistake in mistakes if mistake.number is float}
    slots, others = {}, [mistake for mistake in mistakes if id(mistake.text) not in numbers]
    for key, mistake in numbers.items():
        try:
            slots[key] = (Formula._read(mistake.text, scope), key not in fractions)
        except ValueError as error:
            others.append(mistake_of(error, mistake.path))
    if others:
        raise failure(others)
    return Template(effect, written, slots, scope)


def _validate(effects: Any, info: ValidationInfo) -> tuple[EffectCall, ...]:
    return read_effects(effects, scope_of(info))


# `PlainValidator` would first build a schema of `EffectCall`, for each key that takes effects.
_READS_EFFECTS = GetPydanticSchema(
    lambda _type, _handler: core_schema.with_info_plain_validator_function(_validate)
)


def takes_effects(info: FieldInfo) -> bool:
    return _READS_EFFECTS in info.metadata


Effects = Annotated[
    tuple[EffectCall, ...],
    _READS_EFFECTS,
    PlainSerializer(lambda calls: [call.table() for call in calls]),
    WithJsonSchema({"x-effects": True}),
]
"""A table of effects that run in order, or a list of such tables."""
