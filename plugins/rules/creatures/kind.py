"""`[creature.NAME]`."""

from typing import Annotated, Literal

from pydantic import Field

from glowsnake import AtHand, Color, Effects, Formula, Icon, Ref, Seconds, Table

CreatureName = Annotated[str, Ref("creature")]
ByCreature = Annotated[Effects, AtHand(gives=("creature",))]
MEETING = AtHand(gives=("creature", "source", "placed", "food"))
Moves = Literal["wander", "chase", "flee", "straight", "patrol", "home", "still"]


class Kind(Table):
    """Something that moves to a beat of its own, and shares its cell with anything."""

    icon: Icon = Field(default="bug", validate_default=True, description="Its picture.")
    color: Color | None = Field(default=None, description="Default: its owner's, else the text's.")
    size: float = Field(default=1.1, ge=0.1, le=4, description="Of the picture, in cells.")
    turns: bool = Field(default=False, description="The top of the picture points its way.")

    count: Formula | None = Field(default=None, description="How many a round starts with.")
    starts_on: Annotated[str | None, Ref("tile")] = Field(
        default=None, description="They start on these tiles. Default: away from the heads."
    )
    ruleset: Annotated[str | None, Ref("ruleset")] = Field(
        default=None, description="They start only in this ruleset, and those that extend it."
    )
    lifetime_s: Seconds = Field(default=0, description="It vanishes after this long. 0: it stays.")

    every_s: Formula | None = Field(
        default=None, description="Between its moves, from 0.02. Default: twice the ruleset's."
    )
    rests_s: Seconds = Field(default=0, description="It waits at the start, and after going home.")
    moves: Moves = Field(
        default="wander",
        description="A wall ends `straight` and turns `patrol` back. `home` is where it started.",
    )
    aims_at: Literal["head", "tail", "food"] = Field(
        default="head", description="What it chases or flees. It takes the nearest."
    )
    ahead: int = Field(default=0, ge=0, le=32, description="It aims this far in front of a head.")
    sight: int = Field(default=1024, ge=1, description="With no aim this near, it wanders.")
    strays: float = Field(default=0, ge=0, le=1, description="How often it wanders all the same.")
    passes: tuple[Annotated[str | None, Ref("tile", optional=True)], ...] = Field(
        default=(), description="Solid tiles that do not stop it."
    )

    effects: ByCreature = Field(
        default=(), description="What it does to a snake whose head it meets."
    )
    at_body: ByCreature = Field(default=(), description="The same, when it moves onto a segment.")
    meets: Annotated[dict[Annotated[str, Ref("item")], Effects], MEETING] = Field(
        default={}, description="By food or tile: effects for its owner, when it runs into one."
    )


def check_kind(value: Kind) -> dict[str, str]:
    idle: dict[str, str] = {}
    if value.count is None:
        why = "it is for those that a round starts with, and there is no count."
        idle |= dict.fromkeys(("starts_on", "ruleset"), why)
    if value.moves not in ("chase", "flee"):
        keys = ("aims_at", "ahead", "sight", *(() if value.moves == "home" else ("strays",)))
        idle |= dict.fromkeys(keys, 'it needs moves = "chase" or "flee".')
    elif value.aims_at != "head":
        idle["ahead"] = 'it needs aims_at = "head".'
    return idle
