"""The shape of a snapshot, against which one is checked before any of it is believed."""

from typing import Annotated, Any, Literal

from pydantic import Field

from glowsnake import limits
from glowsnake.content.fields import Color, Count, Factor, Interval, Side
from glowsnake.content.table import Table
from glowsnake.engine.clock import TimerKind

Whole = Annotated[int, Field(ge=0, le=limits.TOTAL)]
Seed = Annotated[int, Field(ge=-(2**63), lt=2**63)]
Seat = Annotated[int, Field(ge=0, lt=limits.SEATS)]
Word = Annotated[str, Field(max_length=1000)]
RandomState = Annotated[str, Field(pattern="^[0-9a-f]{16}$")]


class StoredItem(Table):
    id: Word
    cell: tuple[Whole, Whole]
    serial: Whole
    born_ms: Whole = 0
    expires_ms: Whole | None = None
    owner: Seat | None = None
    twin: Whole | None = None
    spawner: Word | None = None


class StoredStatus(Table):
    id: Word
    since_ms: Whole
    until_ms: Whole | None = None
    speed: Factor
    amount: Count


class StoredTint(Table):
    start: Whole
    stop: Whole
    color: Color


class StoredSnake(Table):
    human: bool
    ai: Word | None = None
    head: tuple[Whole, Whole]
    ways: str = Field(pattern="^[UDLR]+$", max_length=4 * limits.BOARD_SIDE**2)
    jumps: list[Annotated[list[Whole], Field(min_length=3, max_length=3)]]
    heading: Literal["U", "D", "L", "R"]
    turns: str = Field(pattern="^[UDLR]{0,3}$")
    growth: Whole
    tints: list[StoredTint]
    score: Whole
    lives: Whole
    interval_ms: Interval
    due_ms: Whole
    out_ms: Whole | None = None
    moves: Whole
    deaths: Whole
    died_of: Word | None = None
    eaten: dict[Word, Whole]
    ready_ms: dict[Word, Whole]
    statuses: list[StoredStatus]


class StoredTimer(Table):
    at_ms: Whole
    kind: TimerKind
    effects: str = "[]"
    seat: Seat | None = None
    source: StoredItem | None = None
    item: Whole | None = None
    name: Word = ""


class StoredStore(Table):
    mod: Word
    random: RandomState
    store: str = Field(max_length=limits.STORE_BYTES)


class StoredState(Table):
    seed: Seed
    random: RandomState
    now_ms: Whole
    moves: Whole
    last_meal: Whole
    round: Count
    round_ms: Whole
    level: Word | None = None
    size: tuple[Side, Side]
    spawning: bool
    needs_food: bool
    ended: Word | None = None
    winners: list[Seat]
    silenced: list[Word]
    snakes: list[StoredSnake] = Field(min_length=1, max_length=limits.SEATS)
    items_made: Whole
    items: list[StoredItem] = Field(max_length=3 * limits.BOARD_SIDE**2)
    timers: list[StoredTimer] = Field(max_length=limits.TIMERS + 3 * limits.BOARD_SIDE**2)
    stores: list[StoredStore]


class StoredMod(Table):
    id: Word
    version: Word
    fingerprint: Word
    settings: dict[str, Any]


class StoredGame(Table):
    glowsnake: Literal["save"]
    format: Count
    mods: list[StoredMod] = Field(max_length=2 * limits.MODS)
    patches: str
    """The `patch` table of the player's config, as JSON."""
    rules: dict[str, Any]
    overrides: str
    altered: list[Word]
    names: list[Word]
    state: StoredState


class StoredReplay(Table):
    glowsnake: Literal["replay"]
    format: Count
    end_ms: Whole
    moves: Whole
    scores: list[Whole] = Field(max_length=limits.SEATS)
    """At the end, so that a list of replays need not play them."""
    digest: Word
    commands: list[Annotated[str, Field(pattern=r"^[0-9]{1,16} \w+ .+$")]]
    ai_turns: str = Field(pattern="^([0-7][UDLR][0-9]{1,16} )*$")
    """A seat, a direction, and the number of moves that its snake had made."""
    checks: list[Annotated[str, Field(pattern="^[0-9]{1,16} [0-9]{1,16} [0-9a-f]{8}$")]]
    start: dict[str, Any]
