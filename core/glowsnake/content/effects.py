"""Lists of effects, as TOML and `Game.apply` give them."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import (
    PlainSerializer,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    WithJsonSchema,
)

from glowsnake.content.code import Effect
from glowsnake.content.fields import scope_of
from glowsnake.content.names import Scope
from glowsnake.content.source import KeyPath, Text
from glowsnake.content.table import Mistake, failure, mistake_of, mistakes_in

PLAYER = "<player>"
"""Stands for the mod when the player's config or command line wrote an effect."""


@dataclass(frozen=True, slots=True)
class EffectCall:
    """An effect with its checked value."""

    effect: Effect
    value: Any
    mod: str
    """The mod that wrote it. That mod is blamed if the effect goes over a limit."""
    key: str

    def place(self) -> tuple[str, int]:
        if isinstance(self.key, Text):
            return self.key.source.file, self.key.source.line(self.key.path)
        return self.mod, 0

    def table(self) -> dict[str, Any]:
        """As TOML would give it, with full ids."""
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
    checked = effect.adapter.validate_python(value, context=scope)
    return [EffectCall(effect, checked, scope.author(name) or PLAYER, name)]


def _validate(effects: Any, info: ValidationInfo) -> tuple[EffectCall, ...]:
    return read_effects(effects, scope_of(info))


Effects = Annotated[
    tuple[EffectCall, ...],
    PlainValidator(_validate),
    PlainSerializer(lambda calls: [call.table() for call in calls]),
    WithJsonSchema({"x-effects": True}),
]
"""A table of effects that run in order, or a list of such tables."""
