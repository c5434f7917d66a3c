"""Keys that name a food, a tile or a creature, or take a word for many of them."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    AfterValidator,
    PlainSerializer,
    PlainValidator,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    WithJsonSchema,
)

from glowsnake import Effects, Ref

ANYTHING = "*"
GROUPS = (ANYTHING, "food", "tile", "creature", "edge")
Aim = Literal["head", "tail", "food", "owner"]
AIMS = get_args(Aim)

CreatureName = Annotated[str, Ref("creature")]
_READERS = (TypeAdapter(Annotated[str, Ref("item")]), TypeAdapter(CreatureName))


def _ids(name: str, info: ValidationInfo, words: tuple[str, ...]) -> list[str]:
    """A food and a creature may have one name, and then it means both."""
    ids, errors = [], []
    for reader in _READERS:
        try:
            ids.append(reader.validate_python(name, context=info.context))
        except ValidationError as error:
            errors.append(error.errors()[0]["msg"])
    if ids or name in words:
        return ids or [str(name)]
    hints = [f' Did you mean "{word}"?' for word in get_close_matches(name[:60], words, 1, 0.75)]
    hints += [error[error.index(" Did you") :] for error in errors if " Did you" in error]
    listed = ", ".join(f'"{word}"' for word in words)
    hint = next(iter(hints), f" These words work too: {listed}.")
    raise ValueError(f'there is no food, tile or creature "{name[:60]}".{hint}')


def _met(name: str, info: ValidationInfo) -> str:
    return " ".join(_ids(name, info, GROUPS))


def _one_key_each(meets: Mapping[str, Any]) -> dict[str, Any]:
    return {each: effects for names, effects in meets.items() for each in names.split()}


def _aims(written: Any, info: ValidationInfo) -> tuple[str, ...]:
    names = written if isinstance(written, list | tuple) else [written]
    if not (0 < len(names) <= 16 and all(isinstance(name, str) for name in names)):
        raise ValueError('write a name in quotes, such as "owner", or a list of up to 16.')
    found = ([str(name)] if name in AIMS else _ids(name, info, AIMS) for name in names)
    return tuple(dict.fromkeys(each for ids in found for each in ids))


_AIM = {"anyOf": [{"enum": list(AIMS)}, {"x-kind": "creature"}, {"x-kind": "item"}]}

Meetings = Annotated[
    dict[Annotated[str, PlainValidator(_met, json_schema_input_type=str)], Effects],
    AfterValidator(_one_key_each),
]
Aims = Annotated[
    tuple[Aim | str, ...],
    PlainValidator(_aims),
    PlainSerializer(list),
    WithJsonSchema({"anyOf": [*_AIM["anyOf"], {"type": "array", "items": _AIM}]}),
]
