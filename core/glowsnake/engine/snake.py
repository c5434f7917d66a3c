"""A snake. Names with an underscore belong to the engine."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, NamedTuple

from glowsnake import limits
from glowsnake.content.fields import whole_ms
from glowsnake.grid import Cell, Direction

if TYPE_CHECKING:
    from glowsnake.content.kinds import Status
    from glowsnake.engine.world import World


class ActiveStatus(NamedTuple):
    """A status as one snake has it."""

    status: Status
    since_ms: int
    until_ms: int | None
    """None if it lasts until it is taken away."""
    speed: float
    amount: int
    """For a status that is counted, such as keys carried."""


class Snake:
    """One seat's snake. Read it freely; change it through the game's verbs."""

    __slots__ = (
        *("seat", "name", "human", "ai", "growth", "base_interval_ms", "statuses", "moves"),
        *("deaths", "died_of", "eaten", "interval_ms", "invulnerable", "frozen"),
        *("_world", "_score", "_lives", "_cells", "_ways", "_heading", "_turns", "_tints"),
        *("_due_ms", "_moved_ms", "_vacated", "_vacated_way", "_ready_ms", "_out_ms", "_dying"),
        *("_alone", "thinking_s"),
    )

    def __init__(self, world: World, seat: int, name: str, human: bool, ai: str | None) -> None:
        self.seat = seat
        """Its place in `game.snakes`, from 0."""
        self.name = name
        """A lone player with no nickname is called "You"."""
        self.human = human
        """Whether the seat is a person's, even while an AI stands in."""
        self.ai = ai
        """The id of the AI that steers it, if one does."""
        self.growth = 0
        """Segments owed: the tail stays put for this many moves."""
        self.base_interval_ms = world.rules.interval_ms
        """Time between moves, before statuses speed it up or slow it down."""
        self.interval_ms = self.base_interval_ms
        """Time between moves now."""
        self.statuses: dict[str, ActiveStatus] = {}
        self.invulnerable = False
        self.frozen = False
        self.moves = 0
        self.deaths = 0
        self.died_of: str | None = None
        """The cause of its last death."""
        self.thinking_s = 0.0
        """Real time that its AI has taken. It is not saved, and no rule may depend on it."""
        self.eaten: dict[str, int] = {}
        """How many of each food, by id."""

        self._world = world
        self._score = 0
        self._lives = world.rules.lives
        self._cells: deque[Cell] = deque()
        self._ways: deque[str] = deque()  # the letter of the move that entered each cell
        self._heading = Direction.RIGHT
        self._turns: list[Direction] = []
        self._tints: list[tuple[int, int, str]] = []
        self._due_ms = 0
        self._moved_ms: int | None = None  # None while it has no move to glide through
        self._vacated: Cell | None = None
        self._vacated_way = ""
        self._ready_ms: dict[str, int] = {}  # when each action's cooldown ends
        self._out_ms: int | None = None  # when it left the board
        self._dying = False  # from a death until Settle
        self._alone = (self,)  # shared by all cells that only this snake is on

    @property
    def head(self) -> Cell:
        return self._cells[0]

    @property
    def tail(self) -> Cell:
        return self._cells[-1]

    @property
    def body(self) -> list[Cell]:
        """A copy of its cells, head first."""
        return list(self._cells)

    @property
    def length(self) -> int:
        return len(self._cells)

    @property
    def heading(self) -> Direction:
        return self._heading

    @property
    def alive(self) -> bool:
        """False once no life is left."""
        return self._lives > 0

    @property
    def score(self) -> int:
        return self._score

    @score.setter
    def score(self, score: int) -> None:
        self._world.game.adjust(self, score=score - self._score)

    @property
    def lives(self) -> int:
        return self._lives

    @lives.setter
    def lives(self, lives: int) -> None:
        self._world.game.adjust(self, lives=lives - self._lives)

    def __repr__(self) -> str:
        return f"<Snake {self.seat} {self.name!r}>"

    def _take_stock(self) -> None:
        """Work out again what follows from the statuses and the base interval."""
        factor = 1.0
        for status_id in sorted(self.statuses):
            factor *= self.statuses[status_id].speed
        interval = self.base_interval_ms / min(max(factor, limits.SLOWEST), limits.FASTEST)
        self.interval_ms = min(max(whole_ms(interval), 1), limits.INTERVAL_MS)
        self.invulnerable = any(has.status.invulnerable for has in self.statuses.values())
        self.frozen = any(has.status.frozen for has in self.statuses.values())
