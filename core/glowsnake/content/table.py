"""The base of every model, and pydantic's errors put into plain words."""

from collections.abc import Iterable, Mapping
from types import UnionType
from typing import Any, ClassVar, Literal, NamedTuple, Self, Union, get_args, get_origin

from pydantic import (
    BaseModel,
    ConfigDict,
    ModelWrapValidatorHandler,
    ValidationError,
    model_validator,
)
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails, InitErrorDetails, PydanticCustomError

from glowsnake.content.source import KeyPath, Text, dotted, on_row
from glowsnake.problems import Problem, quoted, suggest

STRICT = ConfigDict(strict=True, allow_inf_nan=False)
MOST_HINTS = 100
"""A hint takes milliseconds to find, so a file with thousands of mistakes gets only this many."""

_WANTED = {
    "int_type": "a whole number",
    "float_type": "a number",
    "finite_number": "an ordinary number",
    "string_type": "text in quotes",
    "bool_type": "true or false",
    "list_type": "a list in [ ]",
    "tuple_type": "a list in [ ]",
    "dict_type": "a table",
    "model_type": "a table",
}
_NUMBERS: dict[str, type[int] | type[float]] = {"int_type": int, "float_type": float}
_BOUNDS = {
    "greater_than": "must be more than {gt:,}",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than": "must be less than {lt:,}",
    "less_than_equal": "must be at most {le:,}",
    "too_short": "must have at least {min_length:,} {entries}",
    "too_long": "must have at most {max_length:,} {entries}",
    "string_too_short": "must have at least {min_length:,} characters",
    "string_too_long": "must have at most {max_length:,} characters",
}


class Mistake(NamedTuple):
    """One thing wrong in a table. The words follow the path of what is wrong."""

    path: KeyPath
    words: str
    about: Literal["value", "key", "name"] = "value"
    """A bad value, a key that the table cannot have, or an unknown name."""
    row: int | None = None
    """In a board, the row that is wrong, from 0."""
    text: str | None = None
    """The very string that was refused, if it was one."""
    number: type[int] | type[float] | None = None
    """The kind of number that was wanted in its place."""


class UnknownNameError(ValueError):
    """There is no content with this name."""


class RowError(ValueError):
    """A mistake in one row of a board, counted from 0."""

    def __init__(self, message: str, row: int) -> None:
        super().__init__(message)
        self.row = row


class Table(BaseModel):
    """A TOML table with typed keys. Unknown keys and loosely typed values are mistakes."""

    model_config = ConfigDict(
        strict=True, allow_inf_nan=False, extra="forbid", frozen=True, defer_build=True
    )
    _outer_keys: ClassVar[tuple[str, ...]] = ()
    """Keys that the loader takes out before validation, but that a hint should offer."""
    _keys: ClassVar[tuple[dict[str, FieldInfo], set[str]]]

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        """Override this to let a plain value stand for the whole table."""
        return value

    @classmethod
    def _list_keys(cls) -> tuple[dict[str, FieldInfo], set[str]]:
        """The fields by key, and the keys that take a tuple. Each class keeps its own."""
        fields = {field.alias or name: field for name, field in cls.model_fields.items()}
        cls._keys = fields, {key for key in fields if takes_list(fields[key].annotation, (tuple,))}
        return cls._keys

    @model_validator(mode="wrap")
    @classmethod
    def _check_keys(cls, value: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        value = cls.shorthand(value)
        fields, tuples = vars(cls).get("_keys") or cls._list_keys()
        if not isinstance(value, dict):
            needed = [key for key in fields if fields[key].is_required()]
            if needed and not isinstance(value, cls):
                example = ", ".join(f"{key} = ..." for key in needed)
                words = f" must be a table such as {{ {example} }}, not {_shown(value, '')}"
                raise failure([Mistake((), words)])
            return handler(value)
        known: dict[Any, Any] = {}
        mistakes: list[Mistake] = []
        for key, part in value.items():
            if key not in fields:
                offered = (*fields, *cls._outer_keys) if len(mistakes) < MOST_HINTS else ()
                hint = suggest(str(key), offered)
                mistakes.append(Mistake((str(key),), f" has no key {quoted(key)}.{hint}", "key"))
            elif key in tuples and isinstance(part, list):
                known[key] = tuple(part)  # strict mode would refuse TOML's only kind of array
            else:
                known[key] = part
        try:
            table = handler(known)
        except ValidationError as error:
            raise failure([*mistakes, *mistakes_in(error)]) from None
        if mistakes:
            raise failure(mistakes)
        return table


def takes_list(annotation: Any, kinds: tuple[type, ...] = (list, tuple)) -> bool:
    options = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else [annotation]
    return any(get_origin(option) in kinds for option in options)


def failure(mistakes: Iterable[Mistake]) -> ValidationError:
    """An error for a validator to raise. pydantic adds it to those of the enclosing table."""
    details = [
        InitErrorDetails(
            type=PydanticCustomError(
                "mistake", "{words}", {"words": mistake.words, "mistake": mistake}
            ),
            loc=mistake.path,
            input=None,
        )
        for mistake in mistakes
    ]
    return ValidationError.from_exception_data("table", details)


def mistakes_in(error: ValidationError, under: KeyPath = ()) -> list[Mistake]:
    found, errors = [], error.errors(include_url=False)
    # pydantic counts only the valid entries of a tuple, so a wrong one makes it seem too short.
    with_wrong_entry = {each["loc"][:depth] for each in errors for depth in range(len(each["loc"]))}
    for details in errors:
        if details["type"] == "too_short" and details["loc"] in with_wrong_entry:
            continue
        mistake = _mistake(details)
        if isinstance(text := details["input"], str):
            mistake = mistake._replace(text=text, number=_NUMBERS.get(details["type"]))
        found.append(mistake._replace(path=under + mistake.path))
    return found


def mistake_of(error: ValueError, path: KeyPath) -> Mistake:
    if isinstance(error, RowError):
        return Mistake(path, f": {error}", row=error.row)
    return Mistake(path, f": {error}", "name" if isinstance(error, UnknownNameError) else "value")


def locate(
    mistake: Mistake, table: Any, top: Text, whole: str = "the top level"
) -> tuple[Text, Problem]:
    """The key to blame for a mistake, and the problem to report. `whole` names the table itself."""
    blamed, path = top, top.path
    for depth, part in enumerate(mistake.path):
        if isinstance(table, Mapping) and part in table:
            key = next(key for key in table if key == part)
            blamed, path = (key, key.path) if isinstance(key, Text) else (blamed, (*path, part))
            table = table[part]
        elif isinstance(table, list) and isinstance(part, int) and part < len(table):
            table, path = table[part], (*path, part)
        elif isinstance(part, str) and depth == len(mistake.path) - 1:
            path = (*path, part)
        # Any other step is one that a shorthand stands for, and is not in the file.
    subject = dotted(path[:-1] if mistake.about == "key" else path) or whole
    problem = blamed.source.problem(path, subject + mistake.words)
    if mistake.row is not None:
        problem = on_row(problem, blamed, mistake.row)
    return blamed, problem


def _mistake(details: ErrorDetails) -> Mistake:
    kind, given, context = details["type"], details["input"], details.get("ctx", {})
    path = tuple(part for part in details["loc"] if part != "[key]")
    if kind == "mistake":
        return Mistake(path, *context["mistake"][1:])
    if kind == "value_error":
        return mistake_of(context["error"], path)
    if kind == "missing":
        needed = "more entries" if isinstance(path[-1], int) else f"the key {quoted(path[-1])}"
        return Mistake(path[:-1], f" needs {needed}.")
    if kind in _WANTED:
        return Mistake(path, f" must be {_WANTED[kind]}, not {_shown(given, kind)}")
    if kind == "too_long" and isinstance(given, str):  # a text that is checked in some way first
        kind = "string_too_long"
    if kind in _BOUNDS:
        whole = {
            key: int(n) if isinstance(n, float) and n % 1 == 0 else n for key, n in context.items()
        }
        one = 1 in (context.get("min_length"), context.get("max_length"))
        words = _BOUNDS[kind].format(**whole, entries="entry" if one else "entries")
        return Mistake(path, f" {words}.")
    if kind in ("literal_error", "enum"):
        choices = context["expected"].replace("'", '"').replace("True", "true")
        return Mistake(path, f" must be {choices}, not {_shown(given, kind)}")
    return Mistake(path, f": {details['msg']}.")


def _shown(given: Any, kind: str) -> str:
    if isinstance(given, bool):
        return f"{str(given).lower()}."
    if isinstance(given, str):
        unquoted = (
            given.lower() in ("true", "false") or given.lstrip("-").replace(".", "").isdigit()
        )
        hint = unquoted and kind in ("int_type", "float_type", "bool_type")
        return f"the text {quoted(given)}.{' Remove the quotes.' if hint else ''}"
    if isinstance(given, int | float):
        return f"{given}." if abs(given) < 1e30 or isinstance(given, float) else "so huge a number."
    if isinstance(given, dict | list | tuple):
        return "a table." if isinstance(given, dict) else "a list."
    return f"{quoted(given)}."
