"""The parts of a scene as they travel, each with the bounds within which it is safe to draw.

A scene's dataclass travels as a row of its fields. Checking a row gives the dataclass back.
"""

from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from glowsnake import Direction, HudEntry, SceneEvent, SceneItem, SceneLight, SceneMark, SceneTheme
from glowsnake_frontend.seats import MOST_SEATS

SIDE = 512
MOST_CELLS = 2 * SIDE * SIDE
"""Of a body, since snakes can overlap, and of tiles, which lie in two layers."""
LONGEST = {
    "tiles": MOST_CELLS,
    "foods": MOST_CELLS,
    "tints": MOST_CELLS,
    "marks": 10_000,
    "lights": 64,
    "hud": 1024,
    "events": 256,
}
"""The lists that travel as splices, and how long each may come out."""

T = TypeVar("T")


class Wire(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)


def at_most(count: int) -> Any:
    """For a list. It stops at the first fault, for millions of them would take minutes to list."""
    return Field(max_length=count, fail_fast=True)


def _making(kind: Callable[..., object]) -> AfterValidator:
    return AfterValidator(lambda row: kind(*row))


Count = Annotated[int, Field(ge=0, le=2**62)]
Whole = Annotated[int, Field(ge=-(2**63), lt=2**63)]
Share = Annotated[float, Field(ge=0, le=1)]
Seat = Annotated[int, Field(ge=0, lt=MOST_SEATS)]
Seats = Annotated[tuple[Seat, ...], at_most(MOST_SEATS)]
Text = Annotated[str, Field(max_length=2000)]
Key = Annotated[str, Field(max_length=2000, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")]
Color = Annotated[str, Field(pattern="^#[0-9a-f]{6}$")]
Way = Annotated[
    Literal["up", "left", "down", "right"], AfterValidator(lambda word: Direction(word))
]

_Side = Annotated[int, Field(ge=1, le=SIDE)]
_Place = Annotated[int, Field(ge=0, lt=SIDE)]
_Cell = tuple[_Place, _Place]
_Cells = Annotated[tuple[_Cell, ...], at_most(MOST_CELLS)]
_Ways = Annotated[str, Field(max_length=MOST_CELLS, pattern="^[UDLR]*$")]
_Offset = Annotated[float, Field(ge=-1024, le=1024)]
_Point = tuple[_Offset, _Offset]
_Span = Annotated[float, Field(ge=0, le=1024)]
_Glow = Annotated[float, Field(ge=0, le=4)]
_Spin = Annotated[float, Field(ge=-10, le=10)]
_Shape = Literal["icon", "block", "fill"]
_Kind = Literal["eat", "score", "death", "burst", "text", "sound"]

# Its last field is the shader, which is code: there is no way to send one.
_Theme = Annotated[
    tuple[Color, Color, Color, Color, Color, Color, _Glow, Share, Key | None, None],
    _making(SceneTheme),
]
_Item = Annotated[
    tuple[Count, _Cell, _Shape, Key | None, Color, Count, Count | None, _Spin, Key | None, bool],
    _making(SceneItem),
]
_Entry = Annotated[tuple[Text, Key | None, Color, Share | None], _making(HudEntry)]
_Mark = Annotated[
    tuple[_Point, Key | None, Text | None, Color, _Span, Share, Seat | None], _making(SceneMark)
]
_Light = Annotated[tuple[_Point, _Span, Seat | None], _making(SceneLight)]
_Event = Annotated[
    tuple[Count, Count, _Kind, _Cells, Color, Text, Seat | None, Key | None], _making(SceneEvent)
]

Splice = Annotated[
    tuple[tuple[Count, Count, Annotated[tuple[T, ...], at_most(MOST_CELLS)]], ...],
    at_most(MOST_CELLS),
]
"""A new list in pieces: each is the `start` and `stop` of a run of the old list, then new rows."""


class SnakeChanges(Wire):
    """Only the fields that are sent count. The others stay as they were."""

    name: Text = ""
    color: Color = "#000000"
    mark: Key | None = None
    body: tuple[_Cells, _Ways, Count, _Cells, _Ways] = ((), "", 0, (), "")
    """New cells at the head and their ways, how many old ones follow, and new ones at the tail."""
    vacated: _Cell | None = None
    looking: Way = "right"
    tints: Splice[tuple[Count, Count, Color]] = ()
    shimmer: bool = False
    blink: bool = False
    score: Whole = 0
    lives: Whole = 0
    hud: Splice[_Entry] = ()


class SceneChanges(Wire):
    """Only the fields that are sent count. The others stay as they were."""

    title: Text = ""
    size: tuple[_Side, _Side] = (1, 1)
    open_edges: bool = False
    theme: _Theme | None = None
    now_ms: Count = 0
    time_left_ms: Count | None = None
    round: Count = 0
    tiles: Splice[_Item] = ()
    foods: Splice[_Item] = ()
    leader: Seat | None = None
    marks: Splice[_Mark] = ()
    darkness: Share = 0
    lights: Splice[_Light] = ()
    hud: Splice[_Entry] = ()
    events: Splice[_Event] = ()
    ended: Text | None = None
    winners: Seats = ()
