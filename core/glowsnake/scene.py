"""What a frontend draws: plain data, with no way back into the game.

Colours are `#rrggbb`. An icon is a key for `Catalog.asset`, which gives SVG or PNG bytes; the
picture is multiplied by its colour, and an SVG's `currentColor` stands for white.
"""

from dataclasses import dataclass
from typing import Literal

from glowsnake.grid import Cell, Direction

Point = tuple[float, float]
"""A place on the board in cells. The middle of the cell `(x, y)` is the point `(x, y)`."""


@dataclass(frozen=True, slots=True)
class SceneTheme:
    """The colours and finish of the whole picture."""

    background: str
    floor: str
    grid: str
    accent: str
    """The frame while nobody leads, and highlights in menus."""
    text: str
    dim_text: str
    glow: float
    """Strength of the bloom and the floor light; 1 is normal and 0 is none."""
    roundness: float
    """Of segments and walls: 1 draws circles and 0 squares."""
    life_icon: str | None
    shader: str | None
    """Asset key of a fragment shader that the finished picture goes through."""


@dataclass(frozen=True, slots=True)
class SceneItem:
    """A food or a tile."""

    id: int
    """Stays the same while the item is on the board, also when it moves."""
    cell: Cell
    shape: Literal["icon", "block", "fill"]
    """Only the icon; an outlined block that joins neighbours of its colour; a tinted floor."""
    icon: str | None
    color: str
    born_ms: int
    expires_ms: int | None
    spin: float
    """Turns a second of the icon."""
    mark: str | None
    """The small icon of the seat that owns it."""
    harmful: bool


@dataclass(frozen=True, slots=True)
class HudEntry:
    """A line of the HUD: a status, an action's cooldown, or whatever a mod adds."""

    text: str
    icon: str | None
    color: str
    fraction: float | None
    """How full its bar is, from 0 to 1, if it has one."""


@dataclass(frozen=True, slots=True)
class SceneSnake:
    """A snake and its card in the HUD."""

    seat: int
    name: str
    human: bool
    color: str
    mark: str | None
    """The seat's icon, while something on the board bears it."""
    body: tuple[Cell, ...]
    """Head first; empty once the snake is out."""
    ways: str
    """For each cell of `body`, the letter (U, D, L or R) of the move that entered it.

    Where the cell behind is not one step back that way, the move crossed an edge or a portal.
    """
    vacated: Cell | None
    """The cell that the tail left in the last move; None if the tail stayed."""
    progress: float
    """How far the last move has glided: at 0 each segment is a cell back, at 1 it has arrived."""
    looking: Direction
    """Where the eyes point: the next turn in the queue, else the heading."""
    tints: tuple[tuple[int, int, str], ...]
    """`(start, stop, color)` for segments, counted from the head, in a colour of their own."""
    shimmer: bool
    blink: bool
    score: int
    lives: int
    hud: tuple[HudEntry, ...]


@dataclass(frozen=True, slots=True)
class SceneMark:
    """An icon, a text or a tinted square that a mod draws over the board."""

    at: Point
    icon: str | None
    text: str | None
    color: str
    size: float
    """In cells."""
    opacity: float
    seat: int | None = None
    """If set, `at` counts from this snake's head as it glides."""


@dataclass(frozen=True, slots=True)
class SceneLight:
    """A circle that darkness does not cover."""

    at: Point
    radius: float
    seat: int | None
    """If set, the light follows this snake's head as it glides."""


@dataclass(frozen=True, slots=True)
class SceneEvent:
    """Something that has just happened, to be shown and heard once."""

    serial: int
    """Counts up through a game, so that a frontend knows which events it has played."""
    at_ms: int
    kind: Literal["eat", "score", "death", "burst", "text", "sound"]
    """Sparks; a floating score; a bursting body; a shock wave; floating words; only a sound."""
    cells: tuple[Cell, ...]
    """Where: one cell, the whole body for a death, none for words meant for the whole board."""
    color: str
    text: str
    """The score with its sign, the words, or the cause of death."""
    seat: int | None
    sound: str | None
    """Id of a sound in the catalog."""


@dataclass(frozen=True, slots=True)
class Scene:
    """One frame's worth of a game."""

    title: str
    size: tuple[int, int]
    open_edges: bool
    """Whether a snake can cross the frame."""
    theme: SceneTheme
    now_ms: int
    time_left_ms: int | None
    round: int
    tiles: tuple[SceneItem, ...]
    """Floors first. The very same tuple until a tile changes, so it can be cached by identity."""
    foods: tuple[SceneItem, ...]
    snakes: tuple[SceneSnake, ...]
    leader: int | None
    marks: tuple[SceneMark, ...]
    darkness: float
    """From 0 to 1: how well the board is hidden outside the lights."""
    lights: tuple[SceneLight, ...]
    hud: tuple[HudEntry, ...]
    events: tuple[SceneEvent, ...]
    """Those of the last two seconds of game time, oldest first."""
    ended: str | None
    """Why the game is over, as a sentence for the player; None while it goes on."""
    winners: tuple[int, ...]
