"""`[creature.NAME]`."""

from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from glowsnake import AtHand, Color, Effects, Formula, Icon, Ref, Seconds, Table

from .names import Aims, CreatureName, Meetings

LARGEST = 9

ITSELF = AtHand(gives=("creature",))
ByCreature = Annotated[Effects, ITSELF]
MEETING = AtHand(gives=("creature", "source", "placed", "food", "meeting"))
Moves = Literal[
    "wander", "chase", "flee", "straight", "patrol", "bounce", "follow", "home", "still"
]


def _above_zero(value: Any) -> Any:
    if isinstance(value, int | float) and value <= 0:
        raise ValueError("it must be more than 0.")
    return value


Positive = Annotated[Formula, BeforeValidator(_above_zero)]


class Phase(Table):
    """What a creature does as its health falls."""

    at_health: Formula = Field(description="It begins when the health falls to this, or past it.")
    into: CreatureName | None = Field(
        default=None, description="The kind that it is from then on. It keeps its health."
    )
    effects: ByCreature = Field(default=(), description="Run as it begins.")


class Timer(Table):
    """Something that a creature does again and again, such as an attack."""

    every_s: Positive = Field(description="Between two runs, from 0.02.")
    first_s: Seconds | None = Field(default=None, description="Until the first. Default: every_s.")
    condition: Formula | None = Field(default=None, alias="if", description="A formula that holds.")
    effects: ByCreature = Field(description="Run at the creature, for its owner if it has one.")


class Kind(Table):
    """Something that moves to a beat of its own, and shares its cell with anything."""

    icon: Icon = Field(default="bug", validate_default=True, description="Its picture.")
    color: Color | None = Field(default=None, description="Default: its owner's, else the text's.")
    size: float = Field(
        default=1.1, ge=0.1, le=16, description="Of the picture, in cells. It grows with covers."
    )
    covers: int = Field(
        default=1, ge=1, le=LARGEST, description="It takes up a square with sides of so many cells."
    )
    turns: bool = Field(default=False, description="The top of the picture points its way.")
    light: float = Field(
        default=0, ge=0, le=1024, description="It lights so many cells after darken."
    )

    count: Formula | None = Field(default=None, description="How many a round starts with.")
    starts_on: Annotated[str | None, Ref("tile")] = Field(
        default=None, description="They start on these tiles. Default: away from the heads."
    )
    ruleset: Annotated[str | None, Ref("ruleset")] = Field(
        default=None, description="They start only in this ruleset, and those that extend it."
    )
    owned: bool = Field(default=False, description="Each snake starts with count, as its own.")
    travels: bool = Field(default=False, description="It goes with its owner into the next round.")
    lifetime_s: Seconds = Field(default=0, description="It vanishes after this long. 0: it stays.")

    every_s: Annotated[Formula | None, ITSELF] = Field(
        default=None, description="Between its moves, from 0.02. Default: twice the ruleset's."
    )
    rests_s: Seconds = Field(default=0, description="It waits at the start, and after going home.")
    moves: Moves = Field(
        default="wander",
        description="A wall ends `straight` and turns `patrol` back. `bounce` flies diagonally."
        " `follow` walks in line behind its owner, or else behind what released it."
        " `home` is where it started.",
    )
    aims_at: Aims = Field(
        default=("head",),
        description="It chases or flees the nearest. Of a list, the first that is in sight counts.",
    )
    keeps: int = Field(default=0, ge=0, description="It stops this many cells from a snake.")
    ahead: int = Field(default=0, ge=0, le=32, description="It aims this far in front of a head.")
    sight: int = Field(default=1024, ge=1, description="With no aim this near, it wanders.")
    strays: float = Field(default=0, ge=0, le=1, description="How often it wanders all the same.")
    passes: tuple[Annotated[str | None, Ref("tile", optional=True)], ...] = Field(
        default=(), description="Solid tiles that do not stop it."
    )
    fenced: bool = Field(default=False, description="A snake's body stops it, as a wall does.")
    blocks: bool = Field(default=False, description="It stops snakes, and others that block.")

    health: Positive | None = Field(default=None, description="Without it, nothing hurts it.")
    hurt_if: Annotated[Formula | None, ITSELF] = Field(
        default=None, description="It is hurt only while this holds."
    )
    safe_s: Seconds = Field(
        default=0, description="For this long after a hit, it is not hurt and touches no snake."
    )
    bar: Literal["over", "top", "none"] = Field(
        default="over", description="Its health shows over it, or with its name above the board."
    )
    phases: tuple[Phase, ...] = Field(
        default=(), description="Each has `at_health`, and may have `into` and `effects`."
    )

    effects: ByCreature = Field(
        default=(), description="What it does to a snake whose head it meets."
    )
    at_body: ByCreature = Field(default=(), description="The same, when it moves onto a segment.")
    at_bump: ByCreature = Field(default=(), description="For a snake whose move it blocks.")
    meets: Annotated[Meetings, MEETING] = Field(
        default={},
        description="Effects for its owner, by what it meets: the name of a food, a tile or a"
        ' creature, or else `food`, `tile`, `creature`, `edge` or `"*"`.',
    )
    at_hurt: ByCreature = Field(default=(), description="For the snake that has hurt it, if any.")
    at_death: ByCreature = Field(default=(), description="The same, when its health is gone.")
    at_start: ByCreature = Field(default=(), description="For its owner, as it is released.")
    at_move: ByCreature = Field(default=(), description="For its owner, after each of its moves.")
    at_end: ByCreature = Field(default=(), description="For its owner, when its lifetime is over.")
    at_parted: ByCreature = Field(
        default=(), description="For its owner, when the creature that it follows has gone."
    )
    timers: Annotated[dict[str, Timer], ITSELF] = Field(
        default={}, description="By a name of yours: `every_s` and `effects`, `if` and `first_s`."
    )

    @cached_property
    def has_its_own_pace(self) -> bool:
        """Whether two of this kind may differ in speed."""
        return "creature." in str(self.every_s)

    @cached_property
    def gait(self) -> object:
        """Kinds for which this is equal can go the same ways."""
        return self.passes, self.covers, self.fenced

    @cached_property
    def span(self) -> range:
        """The offsets of the cells that it covers. An even square reaches right and down."""
        return range(-((self.covers - 1) // 2), self.covers // 2 + 1)


def check_kind(value: Kind) -> dict[str, str]:
    idle: dict[str, str] = {}
    if value.count is None:
        why = "it is for those that a round starts with, and there is no count."
        idle |= dict.fromkeys(("starts_on", "ruleset", "owned"), why)
    if value.moves not in ("chase", "flee"):
        keys = ("aims_at", "ahead", "sight", *(() if value.moves == "home" else ("strays",)))
        idle |= dict.fromkeys(keys, 'it needs moves = "chase" or "flee".')
    elif "head" not in value.aims_at and "owner" not in value.aims_at:
        idle["ahead"] = 'it needs aims_at = "head".'
    if value.moves != "chase":
        idle["keeps"] = 'it needs moves = "chase".'
    if value.moves != "follow":
        idle["at_parted"] = 'it needs moves = "follow".'
    if not value.blocks:
        idle["at_bump"] = "it needs blocks = true."
    if value.health is None:
        idle["phases"] = "it needs health."
    if not value.lifetime_s:
        idle["at_end"] = "it needs lifetime_s."
    return idle
