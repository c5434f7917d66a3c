"""What a frontend draws: plain data, with no way back into the game.

Colours are `#rrggbb`. An icon is a key for `Catalog.asset`, which gives SVG or PNG bytes; the
picture is multiplied by its colour, and an SVG's `currentColor` stands for white.

Each field is declared here once, with the bounds within which it is safe to draw. Building a scene
checks nothing. Network play derives its messages from these annotations, and checks what arrives.
A bound's `examples` holds the value that is assumed until one is sent, if not zero or empty.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from glowsnake import limits
from glowsnake.grid import Direction

_MOST_CELLS = 2 * limits.BOARD_SIDE**2
"""Of a body, since snakes can overlap, and of tiles, which lie in two layers."""


def _at_most(count: int) -> object:
    return Field(max_length=count, fail_fast=True)


_Count = Annotated[int, Field(ge=0, le=2**62)]
_Whole = Annotated[int, Field(ge=-(2**63), lt=2**63)]
_Share = Annotated[float, Field(ge=0, le=1)]
_Seat = Annotated[int, Field(ge=0, lt=limits.SEATS)]
_Text = Annotated[str, Field(max_length=2000)]
_Color = Annotated[str, Field(pattern="^#[0-9a-f]{6}$", examples=["#000000"])]
_Key = Annotated[str, Field(max_length=2000, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")]
_Icon = Annotated[_Key, "icon"]
"""A host sends its guests the picture of every key that is marked like this."""
_Side = Annotated[int, Field(ge=1, le=limits.BOARD_SIDE, examples=[1])]
_Coordinate = Annotated[int, Field(ge=0, lt=limits.BOARD_SIDE)]
_Cell = tuple[_Coordinate, _Coordinate]
_Cells = Annotated[tuple[_Cell, ...], _at_most(_MOST_CELLS)]
_Length = Annotated[float, Field(ge=0, le=1024)]
_Offset = Annotated[float, Field(ge=-1024, le=1024)]

Point = tuple[_Offset, _Offset]
"""A place on the board in cells. The middle of the cell `(x, y)` is the point `(x, y)`."""


@dataclass(frozen=True, slots=True)
class SceneTheme:
    """The colours and finish of the whole picture."""

    background: _Color
    floor: _Color
    grid: _Color
    accent: _Color
    """For highlights in menus, and for the board's frame while nobody leads."""
    text: _Color
    dim_text: _Color
    glow: Annotated[float, Field(ge=0, le=4)]
    """Strength of the bloom and the floor light; 1 is normal and 0 is none."""
    roundness: _Share
    """Of segments and walls: 1 draws circles and 0 squares."""
    life_icon: _Icon | None
    shader: _Key | None
    """Asset key of a fragment shader that the finished picture goes through."""
    font: _Key | None = None
    """Asset key of a TrueType or OpenType font for all text."""
    floor_picture: _Icon | None = None
    floor_cells: Annotated[int, Field(ge=0, le=limits.BOARD_SIDE)] = 0
    """How many cells wide that picture is as it repeats. 0: it covers the board once."""


@dataclass(frozen=True, slots=True)
class SceneItem:
    """A food or a tile."""

    id: _Count
    """Stays the same while the item is on the board, also when it moves."""
    cell: _Cell
    shape: Literal["icon", "block", "fill"]
    """An icon alone, an outlined block that joins neighbours of its colour, or a tinted floor."""
    icon: _Icon | None
    color: _Color
    born_ms: _Count
    expires_ms: _Count | None
    spin: Annotated[float, Field(ge=-10, le=10)]
    """How fast the icon rotates, in turns a second."""
    mark: _Icon | None
    """The small icon of the seat that owns it."""
    harmful: bool
    opacity: _Share = 1.0
    owner: _Seat | None = None
    harms_rivals: bool = False
    """Whether it harms a snake other than its owner. `harmful` is judged for the owner."""


@dataclass(frozen=True, slots=True)
class HudEntry:
    """A line of the HUD: a status, an action's cooldown, or whatever a mod adds."""

    text: _Text
    icon: _Icon | None
    color: _Color
    fraction: _Share | None
    """How full its bar is, from 0 to 1, if it has one."""


NO_KEY = "–"
"""The text of an action for which a player has no key."""
_Hud = Annotated[tuple[HudEntry, ...], _at_most(1024)]


MarkShape = Literal["square", "plate", "glow", "bar"]
Slot = Literal["card", "top", "bottom", "left", "right"]
"""Where a panel goes: on a snake's card, or at a side of the board."""
_Label = Annotated[str, Field(max_length=200)]


@dataclass(frozen=True, slots=True)
class SceneLine:
    """A line of a panel. A block gives one, or several."""

    kind: Literal[
        "text",
        "note",
        "heading",
        "picture",
        "bar",
        "button",
        "cells",
        "headings",
        "curve",
        "columns",
    ]
    """Usual, small or large text; a picture, a bar or a button; a table's row; a chart."""
    text: _Text = ""
    aside: _Label = ""
    """Shown at its right."""
    icon: _Icon | None = None
    color: _Color | None = None
    centered: bool = False
    height: _Length = 0.0
    """Of a picture, in the pixels of a window that is 720 high."""
    shares: Annotated[tuple[_Share, ...], _at_most(limits.PANEL_POINTS)] = ()
    """How full a bar is, or how high each point of a chart lies."""
    cells: Annotated[tuple[_Label, ...], _at_most(8)] = ()
    button: _Count | None = None
    """What `Game.press` knows a button by. None if it cannot be pressed."""


@dataclass(frozen=True, slots=True)
class ScenePanel:
    """A meter, or what a mod has given to `Canvas.panel`."""

    slot: Slot
    seat: _Seat | None
    """Whose card it is on, or which player it is for. None if it is for all."""
    lines: Annotated[tuple[SceneLine, ...], _at_most(limits.PANEL_LINES)]
    shown: bool = True
    """If not, it only keeps its room, so that the board stays put when it appears."""


@dataclass(frozen=True, slots=True)
class SceneSegment:
    """A segment that a mod has given a look of its own."""

    index: _Count
    """Counted from the head."""
    opacity: _Share
    color: _Color | None
    icon: _Icon | None


@dataclass(frozen=True, slots=True)
class SceneSkin:
    """How a snake is dressed. The fields are the keys of `[skin.NAME]`."""

    shape: Literal["beads", "tube", "diamonds", "blocks", "scales", "spikes", "ribs"]
    pattern: Literal["plain", "stripes", "zigzag", "spots", "spine", "fade", "rainbow", "pulse"]
    repeat: Annotated[float, Field(ge=0.5, le=32, examples=[1.0])]
    accent: _Color | None
    head: Literal["round", "viper", "visor", "cat", "horned"]
    trail: Literal["none", "sparks", "bubbles", "embers"]
    head_picture: _Icon | None
    body_picture: _Icon | None
    hat: _Icon | None = None
    hat_color: _Color | None = None


@dataclass(frozen=True, slots=True)
class SceneSnake:
    """A snake and its card in the HUD."""

    seat: _Seat
    name: _Text
    human: bool
    color: _Color
    mark: _Icon | None
    """The seat's icon, while an item on the board shows it."""
    body: _Cells
    """Head first; empty once the snake is out."""
    ways: Annotated[str, Field(max_length=_MOST_CELLS, pattern="^[UDLR]*$")]
    """For each cell of `body`, the letter (U, D, L or R) of the move that entered it.

    If the cell behind is not one step back in that direction, the move crossed an edge or a portal.
    """
    vacated: _Cell | None
    """The cell that the tail left in the last move; None if the tail stayed."""
    progress: _Share
    """How far the last move has glided: at 0 each segment is a cell back, at 1 it has arrived."""
    looking: Direction
    """Where the eyes point: the next turn in the queue, else the heading."""
    tints: Annotated[tuple[tuple[_Count, _Count, _Color], ...], _at_most(_MOST_CELLS)]
    """`(start, stop, color)` for segments, counted from the head, in a colour of their own."""
    shimmer: bool
    blink: bool
    score: _Whole
    lives: _Whole
    hud: _Hud
    segments: Annotated[tuple[SceneSegment, ...], _at_most(_MOST_CELLS)] = ()
    team: _Text | None = None
    ranked: bool = True
    """False for a snake that only follows another. It has no card, and no place in the result."""
    skin: SceneSkin | None = None
    """The theme's, or a mod's. The frontend puts what the player has chosen in its place."""
    keeps_skin: bool = False
    """Whether a mod has dressed it for now, so that the player's choice must wait."""
    size: Annotated[
        float, Field(ge=limits.SMALLEST_SNAKE, le=limits.LARGEST_SNAKE, examples=[1.0])
    ] = 1.0
    """How thick it is drawn. It still takes one cell for each segment."""


@dataclass(frozen=True, slots=True)
class SceneMark:
    """An icon, a text or a tinted shape that a mod draws over the board."""

    at: Point
    icon: _Icon | None
    text: _Text | None
    color: _Color
    size: _Length
    """In cells."""
    opacity: _Share
    seat: _Seat | None = None
    """If set, `at` counts from this snake's head as it glides."""
    item: _Count | None = None
    """If set, the mark lags behind `at` as the food with this id glides."""
    glide: tuple[_Offset, _Offset, _Count, _Count] | None = None
    """`(x, y, since_ms, until_ms)`: between these game times it moves from there to `at`."""
    angle: _Share = 0.0
    """Of its icon, in clockwise turns."""
    shape: MarkShape = "square"
    """What is drawn if it has no icon and no text."""
    fraction: _Share = 1.0
    """How far a bar is filled."""
    tail: bool = False
    """Whether `at` counts from the tail of the snake in `seat`, and not from its head."""


@dataclass(frozen=True, slots=True)
class SceneLight:
    """A circle that darkness does not cover."""

    at: Point
    radius: _Length
    seat: _Seat | None
    """If set, the light follows this snake's head as it glides."""


@dataclass(frozen=True, slots=True)
class SceneEvent:
    """Something that has just happened, to be shown and heard once."""

    serial: _Count
    """Counts up through a game, so that a frontend knows which events it has played."""
    at_ms: _Count
    kind: Literal["eat", "score", "death", "burst", "text", "sound"]
    """Sparks; a floating score; a bursting body; a shock wave; floating words; only a sound."""
    cells: _Cells
    """Where: one cell, the whole body for a death, none for words meant for the whole board."""
    color: _Color
    text: _Text
    """The score with its sign, the words, or the cause of death."""
    seat: _Seat | None
    sound: _Key | None
    """Id of a sound in the catalog."""


@dataclass(frozen=True, slots=True)
class SceneOption:
    """One option of a choice."""

    name: _Text
    description: _Text
    icon: _Icon | None
    color: _Color
    locked: bool = False
    """It is shown, but cannot be taken."""


@dataclass(frozen=True, slots=True)
class SceneChoice:
    """A question that the game waits for one seat's player to answer, or a line to read."""

    seat: _Seat
    title: _Text
    options: Annotated[tuple[SceneOption, ...], _at_most(limits.OPTIONS)]
    text: _Text = ""
    """A line of dialogue. The title is then its speaker, and the options are Continue and Skip."""
    lines_left: _Count = 0


@dataclass(frozen=True, slots=True)
class SceneTurns:
    """How a turn-based game stands."""

    moves: _Count
    """Those that people have made."""
    undoable: _Count
    redoable: _Count


@dataclass(frozen=True, slots=True)
class Scene:
    """One frame's worth of a game."""

    title: _Text
    size: tuple[_Side, _Side]
    open_edges: bool
    """Whether a snake can cross the frame."""
    theme: SceneTheme
    now_ms: _Count
    time_left_ms: _Count | None
    round: _Count
    tiles: Annotated[tuple[SceneItem, ...], _at_most(_MOST_CELLS)]
    """Floors first. The very same tuple until a tile changes, so it can be cached by identity."""
    foods: Annotated[tuple[SceneItem, ...], _at_most(_MOST_CELLS)]
    snakes: Annotated[tuple[SceneSnake, ...], _at_most(limits.SEATS)]
    leader: _Seat | None
    marks: Annotated[tuple[SceneMark, ...], _at_most(limits.MARKS)]
    darkness: _Share
    """From 0 to 1: how well the board is hidden outside the lights."""
    lights: Annotated[tuple[SceneLight, ...], _at_most(limits.LIGHTS)]
    hud: _Hud
    events: Annotated[tuple[SceneEvent, ...], _at_most(256)]
    """The events of the last two seconds of game time, oldest first."""
    ended: _Text | None
    """Why the game is over, as a sentence for the player; None while it goes on."""
    winners: Annotated[tuple[_Seat, ...], _at_most(limits.SEATS)]
    headline: _Text | None = None
    """The title of the result, if a mod has given one."""
    choice: SceneChoice | None = None
    panels: Annotated[tuple[ScenePanel, ...], _at_most(limits.PANELS)] = ()
    result: Annotated[tuple[SceneLine, ...], _at_most(limits.PANEL_LINES)] = ()
    """What mods add to the result. A game leaves it empty, and a host fills it for its guests."""
    zoom: tuple[_Side, _Side] | None = None
    """The least cells, across and down, in a view round a head. None: the window decides."""
    music: _Key | None = None
    """The id of the piece that the game asks for."""
    shake: tuple[_Count, _Count, _Share] | None = None
    """`(since_ms, until_ms, strength)` of the latest shaking of the board, in game time."""
    turns: SceneTurns | None = None
    """None unless the game is turn-based."""
