"""The models that check a scene from the network, built from the scene's own declarations.

The fields and their bounds are in the core's `drawing/scene.py`. A part of a scene, such as a food,
travels as a row of its fields, and checking the row gives the dataclass back. A list of rows
travels as a splice: only what has changed.
"""

import functools
import operator
from dataclasses import is_dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, create_model

from glowsnake import Direction, Scene, SceneEvent, SceneItem, SceneSkin, SceneSnake, SceneTheme

T = TypeVar("T")

_SENT_APART = {Scene: {"snakes"}, SceneSnake: {"seat", "human", "progress", "body", "ways"}}
"""The fields that travel in a form of their own: see `SnakeChanges` and the protocol's `Frame`."""


class Wire(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)


def at_most(count: int) -> Any:
    """Bounds a list. Checking stops at the first fault, as listing millions would take minutes."""
    return Field(max_length=count, fail_fast=True)


@functools.cache
def _fields_of(kind: Any) -> dict[str, Any]:
    """The annotation of each field of a scene's dataclass, with its bounds."""
    return get_type_hints(kind, include_extras=True)


def _bounds(kind: type, name: str) -> Any:
    return get_args(_fields_of(kind)[name])[1]


def _longest(kind: type, name: str) -> int:
    limits = _bounds(kind, name).metadata
    return int(next(each.max_length for each in limits if hasattr(each, "max_length")))


def _bare(annotation: Any) -> Any:
    return get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation


def _row_of(annotation: Any) -> Any:
    """For a list of rows, the type of one row; otherwise None."""
    match get_args(_bare(annotation)):
        case (row, rest) if rest is ... and (is_dataclass(row) or get_origin(row) is tuple):
            return row
    return None


# The other messages take their bounds from the scene too.
Count = Annotated[int, _bounds(Scene, "now_ms")]
Whole = Annotated[int, _bounds(SceneSnake, "score")]
Share = Annotated[float, _bounds(Scene, "darkness")]
Seat = Annotated[int, _bounds(SceneSnake, "seat")]
Text = Annotated[str, _bounds(Scene, "title")]
Color = Annotated[str, _bounds(SceneItem, "color")]
Key = Annotated[str, get_args(get_args(_fields_of(SceneEvent)["sound"])[0])[1]]
DirectionName = Annotated[
    Literal["up", "left", "down", "right"], AfterValidator(lambda name: Direction(name))
]
MOST_CELLS = _longest(SceneSnake, "body")

Splice = Annotated[
    tuple[tuple[Count, Count, Annotated[tuple[T, ...], at_most(MOST_CELLS)]], ...],
    at_most(MOST_CELLS),
]
"""A new list in pieces: each is the `start` and `stop` of a run of the old list, then new rows."""


def _as_sent(annotation: Any) -> Any:
    """The same annotation, with a row in place of each dataclass and a name for each direction."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if annotation is Direction:
        return DirectionName
    if isinstance(annotation, type) and is_dataclass(annotation):
        fields = _fields_of(annotation)
        if annotation is SceneTheme:
            fields = fields | {"shader": None, "font": None}  # these are code, so none is accepted
        row = _as_sent(tuple.__class_getitem__(tuple(fields.values())))
        return Annotated[row, AfterValidator(lambda values: annotation(*values))]
    if origin is Annotated:
        return Annotated[_as_sent(parts[0]), *parts[1:]]
    if origin in (Union, UnionType):
        return functools.reduce(operator.or_, map(_as_sent, parts))
    return origin[*map(_as_sent, parts)] if origin is tuple else annotation


Skin: Any = _as_sent(SceneSkin)


def blank(annotation: Any) -> Any:
    """The value that both sides assume before one is sent."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if annotation is Direction:
        return Direction.RIGHT
    if isinstance(annotation, type) and is_dataclass(annotation):
        return annotation(*map(blank, _fields_of(annotation).values()))
    if origin is Annotated:
        return parts[1].examples[0] if parts[1].examples else blank(parts[0])
    if origin is tuple:
        return () if ... in parts else tuple(map(blank, parts))
    if origin is Literal:
        return parts[0]
    return None if NoneType in parts else annotation()


@functools.cache
def icon_fields(kind: Any) -> tuple[str, ...]:
    """Each field that is an icon, or that has rows with icons somewhere in them."""
    found = []
    for name, annotation in _fields_of(kind).items():
        row = _row_of(annotation) or next(filter(is_dataclass, get_args(annotation)), annotation)
        is_icon = any("icon" in getattr(part, "__metadata__", ()) for part in (row, *get_args(row)))
        if is_icon or (isinstance(row, type) and is_dataclass(row) and icon_fields(row)):
            found.append(name)
    return tuple(found)


def _changes_of(kind: type) -> type[Wire]:
    """A model with each field of `kind`. A field that is not sent stays as it was."""
    fields: dict[str, Any] = {}
    for name, annotation in _fields_of(kind).items():
        if name not in _SENT_APART[kind]:
            row = _row_of(annotation)
            sent = Splice[_as_sent(row)] if row else _as_sent(annotation)  # type: ignore[misc]
            fields[name] = (sent, blank(annotation))
    return create_model(f"{kind.__name__}Changes", __base__=Wire, **fields)


_Cells: Any = _fields_of(SceneSnake)["body"]
_Letters: Any = _fields_of(SceneSnake)["ways"]


class SceneChanges(_changes_of(Scene)):  # type: ignore[misc]
    """What has changed in a scene, apart from its snakes."""


class SnakeChanges(_changes_of(SceneSnake)):  # type: ignore[misc]
    """What has changed in a snake. Its `seat`, `human` and `progress` follow from the frame."""

    body: tuple[_Cells, _Letters, Count, _Cells, _Letters] = ((), "", 0, (), "")
    """New cells and `ways` at the head, how many old cells follow, and new ones at the tail."""


LONGEST: dict[type, dict[str, int]] = {
    kind: {
        name: _longest(kind, name)
        for name, each in _fields_of(kind).items()
        if _row_of(each) and name not in apart
    }
    for kind, apart in _SENT_APART.items()
}
"""For each list of rows, how long it may be after a splice."""
