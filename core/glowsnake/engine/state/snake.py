"""A snake. Names with an underscore belong to the engine."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple, Protocol

from pydantic import Field

from glowsnake import limits
from glowsnake.content.fields import Color, Count, Factor, Interval, whole_ms
from glowsnake.content.kinds import Status
from glowsnake.engine.state.saved import Always, Number, Saved, SavedAs, Whole, Word
from glowsnake.grid import Cell, Direction

QUEUED_TURNS = 3


class ActiveStatus(NamedTuple):
    """A status as one snake has it."""

    status: Annotated[Status, SavedAs("id", always=True)]
    since_ms: Always[Whole]
    until_ms: Saved[Whole | None]
    """None if it lasts until it is taken away."""
    speed: Always[Factor]
    amount: Always[Count]
    """For a status that is counted, such as keys carried."""


class Tint(NamedTuple):
    """A colour for the segments from `start` up to `stop`, counted from the head."""

    start: Always[Whole]
    stop: Always[Whole]
    color: Always[Color]


class SnakeWorld(Protocol):
    """All that a snake needs of its `World`."""

    @property
    def adjust(self) -> Callable[..., None]: ...
    def listed(self, count: int) -> None: ...


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Snake:
    """One seat's snake. Read it freely; change it through the game's verbs."""

    _world: SnakeWorld
    seat: int
    """Its place in `game.snakes`, from 0."""
    name: str = ""
    """A lone player with no nickname is called "You"."""
    human: Always[bool] = False
    """Whether the seat is a person's, even while an AI stands in."""
    ai: Annotated[Word | None, SavedAs(kind="ai", if_gone="", forked=False)] = None
    """The id of the AI that steers it, if one does."""
    growth: Always[Whole] = 0
    """Segments owed: the tail stays put for this many moves."""
    health: Saved[Whole | None] = None
    """Up to 100, for AIs and bots to read, where a mod keeps it. The engine never changes it."""
    base_interval_ms: Annotated[Interval, SavedAs("interval_ms", always=True)]
    """Time between moves, before statuses speed it up or slow it down."""
    interval_ms: int = 0
    """Time between moves now."""
    statuses: Always[dict[str, ActiveStatus]] = field(default_factory=dict)
    invulnerable: bool = False
    frozen: bool = False
    moves: Always[Whole] = 0
    deaths: Always[Whole] = 0
    died_of: Saved[Word | None] = None
    """The cause of its last death."""
    thinking_s: float = 0.0
    """Real time that its AI has taken. It is not saved, and no rule may depend on it."""
    eaten: Always[dict[Word, Whole]] = field(default_factory=dict)
    """How many of each food, by id."""
    team: Saved[Word | None] = None
    """Team-mates pass through each other, share a score and win together."""
    follows: Annotated["Snake | None", SavedAs()] = None
    """Another snake. This one moves when that one does, its meals, points and deaths are that
    one's, and it has no place in the result."""
    left: Saved[bool] = False
    """Whether it has left the game. It has no place in the result, and its seat is free."""

    _score: Always[Whole] = 0
    _lives: Always[Whole]
    _cells: Annotated[deque[Cell], SavedAs(form="inline")] = field(default_factory=deque)
    _ways: deque[str] = field(default_factory=deque)
    """For each cell, the letter of the direction in which it was entered. Saved with `_cells`."""
    _heading: Always[Direction] = Direction.RIGHT
    _turns: Annotated[
        list[Direction], Field(max_length=QUEUED_TURNS), SavedAs(always=True, forked=False)
    ] = field(default_factory=list)
    _presses: Annotated[
        list[Direction], Field(max_length=limits.PRESSES), SavedAs(forked=False)
    ] = field(default_factory=list)
    """In a turn-based game: the keys that wait for their move."""
    _tints: Always[list[Tint]] = field(default_factory=list)
    _due_ms: Always[Whole] = 0
    _ready_ms: Always[dict[Word, Whole]] = field(default_factory=dict)
    """When each action's cooldown ends."""
    _out_ms: Saved[Whole | None] = None
    """When it left the board."""
    _counters: Saved[dict[Word, Number]] = field(default_factory=dict)
    _talked_at: Saved[tuple[Whole, Whole, Whole] | None] = None
    """The cell at which a bump has opened a choice, and the last of its `moves` against that."""
    _moved_ms: int | None = None
    """When its last move began. None while there is no move to animate."""
    _vacated: Cell | None = None
    """The cell that its tail left in that move, and that cell's way."""
    _vacated_way: str = ""
    _dying: bool = False
    """True from a death until Settle."""
    _alone: "tuple[Snake]" = field(init=False)
    """The entry of `Board.bodies` for a cell with only this snake on it, made once."""

    def __post_init__(self) -> None:
        self._alone = (self,)
        self._apply_statuses()

    @property
    def head(self) -> Cell:
        return self._cells[0]

    @property
    def tail(self) -> Cell:
        return self._cells[-1]

    @property
    def body(self) -> list[Cell]:
        """A copy of its cells, head first."""
        self._world.listed(len(self._cells))
        return [*self._cells]

    @property
    def length(self) -> int:
        return len(self._cells)

    @property
    def heading(self) -> Direction:
        return self._heading

    @property
    def next_turn(self) -> Direction | None:
        """The way of its next move, if a queued turn or `Game.steer` has decided that."""
        return self._turns[0] if self._turns else None

    @property
    def due_ms(self) -> int:
        """The game time of its next move."""
        return self._due_ms

    @property
    def alive(self) -> bool:
        """False once no life is left."""
        return self._lives > 0

    @property
    def score(self) -> int:
        return self._score

    @score.setter
    def score(self, score: int) -> None:
        self._world.adjust(self, score=score - self._score)

    @property
    def lives(self) -> int:
        return self._lives

    @lives.setter
    def lives(self, lives: int) -> None:
        self._world.adjust(self, lives=lives - self._lives)

    def sides_with(self, other: "Snake") -> bool:
        """Whether the two are one player's, or of one team."""
        is_a_mate = self.team is not None and self.team == other.team
        return is_a_mate or (self.follows or self) is (other.follows or other)

    def __repr__(self) -> str:
        return f"<Snake {self.seat} {self.name!r}>"

    def _apply_statuses(self) -> None:
        """Recompute `interval_ms`, `invulnerable` and `frozen`."""
        factor = 1.0
        self.invulnerable = self.frozen = False
        for _, active in sorted(self.statuses.items()):  # a product of floats depends on the order
            factor *= active.speed
            self.invulnerable |= active.status.invulnerable
            self.frozen |= active.status.frozen
        factor = min(max(factor, limits.SLOWEST), limits.FASTEST)
        interval = whole_ms(self.base_interval_ms / factor)
        self.interval_ms = min(max(interval, 1), limits.INTERVAL_MS)
