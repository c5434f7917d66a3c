"""Types for the keys of a `Table`: colours, times, icons and the names of other content."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Any

import webcolors
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
)
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, ValidationError, core_schema

from glowsnake import limits
from glowsnake.content.name_rule import calling_mod
from glowsnake.content.names import Scope, SwitchedOffError
from glowsnake.content.table import Mistake, failure, mistake_of, mistakes_in
from glowsnake.problems import GlowsnakeError, quoted, suggest, unknown


def whole_ms(ms: float) -> int:
    """Round half up. Python's `round` would send 62.5 to 62."""
    return int(ms + 0.5)


def scope_of(info: ValidationInfo) -> Scope:
    if not isinstance(info.context, Scope):
        raise TypeError("a table that names content can only be read by a catalog")
    return info.context


def color_code(color: str) -> str:
    """A CSS colour name, `#rgb` or `#rrggbb`, as `#rrggbb`."""
    word = color.strip().lower().replace(" ", "")
    try:
        return str(
            webcolors.normalize_hex(word) if word[:1] == "#" else webcolors.name_to_hex(word)
        )
    except ValueError:
        hint = suggest(word, webcolors.names()) or ' Write a name such as "gold", or "#ffd700".'
        if re.fullmatch("[0-9a-f]{6}", word):
            hint = f' Did you mean "#{word}"?'
        raise ValueError(f"{quoted(color)} is not a colour.{hint}") from None


def given_color(color: object) -> str:
    """`color_code` for a colour that a mod's Python gives."""
    try:
        return color_code(str(color))
    except ValueError as error:
        raise GlowsnakeError(str(error)) from None


@dataclass(frozen=True)
class Ref:
    """Marks text as the name of other content: `Annotated[str, Ref("food")]`.

    It is checked when the mod loads, and becomes the full id. If that content is switched off,
    the entry that names it is left out; with `optional`, the name becomes None instead.
    """

    kind: str
    optional: bool = False
    _writer: str | None = field(default=None, init=False, repr=False)

    def __init__(self, kind: str, optional: bool = False) -> None:
        # Two mods may each have a kind of this name, so it matters whose code has named it.
        vars(self).update(kind=kind, optional=optional, _writer=calling_mod())

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        return core_schema.with_info_wrap_validator_function(self._resolve, handler(source))

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        return {"type": "string", "x-kind": self.kind}

    def _resolve(self, name: Any, check: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        if self.optional and (name is False or name == ""):
            return None
        if check(name) is None:
            return None
        try:
            scope = scope_of(info)
            return scope.resolve(scope.names.kinds.find(self.kind, self._writer), name)
        except SwitchedOffError:
            if self.optional:
                return None
            raise


def asset(sort: str) -> WrapValidator:
    """Marks text as an icon or as a file in the mod's folder. It becomes an asset key."""

    def check_asset(name: Any, check: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        scope = scope_of(info)
        if check(name) is None:
            return None
        return scope.note(name, scope.asset(name, scope.author(name), sort))

    return WrapValidator(check_asset)


def keyed_by(kind: str) -> WrapValidator:
    """Marks a table's keys as names of content. What is switched off, or `false`, drops out."""

    def resolve_keys(table: Any, check: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        if not isinstance(table, dict):
            return check(table)
        resolved, mistakes = {}, list[Mistake]()
        for name, value in table.items():
            try:
                full_id = scope_of(info).resolve(kind, name)
                resolved[full_id] = None if value is False else check({name: value})[name]
            except SwitchedOffError:
                continue
            except ValidationError as error:
                mistakes += mistakes_in(error)
            except ValueError as error:
                mistakes.append(mistake_of(error, (str(name),)))
        if mistakes:
            raise failure(mistakes)
        # Sorted, so that the order in which a save format keeps a table cannot change a game.
        first = scope_of(info).names.first_names  # nor can a rename
        order = sorted(resolved, key=lambda key: first.get((kind, key), key))
        return {key: resolved[key] for key in order if resolved[key] is not None}

    return WrapValidator(resolve_keys)


def _event(written: Any, check: ValidatorFunctionWrapHandler, info: ValidationInfo) -> str:
    scope = scope_of(info)
    name = scope.names.hooks.find(check(written), scope.author(written))
    if name not in scope.events:
        for mod, why in scope.names.not_running.items():
            if name.startswith(f"{mod}_") and not suggest(name, scope.events):
                raise SwitchedOffError(f"the mod {quoted(mod)} {why}")
        raise ValueError(unknown("event", name, scope.events))
    scope.arguments = [each for each in scope.events[name] if each not in ("game", "snake")]
    return str(name)


def event_key(model: type[BaseModel]) -> str | None:
    """The model's key of the type `Event`."""
    marked = (key for key, info in model.model_fields.items() if _IS_EVENT in info.metadata)
    return next(marked, None)


def _one_or_many(value: Any) -> Any:
    return tuple(value) if isinstance(value, list | tuple) else (value,)


def _without_false(table: Any) -> Any:
    if not isinstance(table, dict):
        return table
    return {key: value for key, value in table.items() if value is not False}


_IS_EVENT = WrapValidator(_event)
ONE_OR_MANY = BeforeValidator(_one_or_many)
"""Lets a single value stand for a list of one."""
REMOVABLE = BeforeValidator(_without_false)
"""Lets `false` remove an inherited entry of a table."""

Color = Annotated[str, AfterValidator(color_code), WithJsonSchema({"x-kind": "color"})]
"""A CSS colour name or `#rrggbb`; becomes `#rrggbb`."""
Icon = Annotated[str, asset("icon"), WithJsonSchema({"x-kind": "icon"})]
"""A Lucide name, or an SVG, PNG, JPEG, GIF or WebP file in the mod's folder."""
MusicFile = Annotated[str, asset("music")]
"""A WAV, OGG, MP3 or FLAC file of any length in the mod's folder. It is kept as it is."""
FontFile = Annotated[str, asset("font")]
"""A TTF or OTF file in the mod's folder, or the name of a font that comes with the game."""
Event = Annotated[str, _IS_EVENT, WithJsonSchema({"x-kind": "event"})]
"""The name of an event. Formulas in the keys declared after it may use the event's arguments."""
Seconds = Annotated[float, Field(ge=0, le=limits.SECONDS)]
"""A time, from 0."""
Amount = Annotated[int, Field(ge=-limits.AMOUNT, le=limits.AMOUNT)]
"""A whole number to add to a score, a length or lives."""
Count = Annotated[int, Field(ge=1, le=limits.AMOUNT)]
Weight = Annotated[float, Field(ge=0, le=limits.AMOUNT)]
Factor = Annotated[float, Field(ge=limits.SLOWEST, le=limits.FASTEST)]
"""What a speed is multiplied by."""
Interval = Annotated[int, Field(ge=1, le=limits.INTERVAL_MS)]
Side = Annotated[int, Field(ge=1, le=limits.BOARD_SIDE)]
