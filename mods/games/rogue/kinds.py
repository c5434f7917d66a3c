"""`[upgrade.NAME]` and `[peril.NAME]`, which any mod that requires this one may write."""

from pydantic import Field

from glowsnake import Color, Effects, Formula, Icon, Table


class Upgrade(Table):
    """One of the cards that are dealt after a room. Each copy that a snake has counts."""

    icon: Icon = Field(default="sparkle", validate_default=True, description="On its card.")
    color: Color = Field(default="#ffffff", description="Of its card.")
    weight: float = Field(default=10, ge=0, description="How often it is dealt. 0: never.")
    most: int = Field(default=1, ge=1, description="How many copies a snake may have.")
    unlocked_at: int = Field(
        default=0, ge=0, description="It is locked until finished runs have had this many rooms."
    )
    condition: Formula | None = Field(
        default=None, alias="if", description="It is dealt only if so."
    )
    effects: Effects = Field(default=(), description="Run once, when it is picked.")
    at_room: Effects = Field(default=(), description="Run when a room starts.")
    at_life: Effects = Field(default=(), description="Run when a room starts, and after a death.")
    at_gem: Effects = Field(default=(), description="Run after each gem.")
    at_move: Effects = Field(default=(), description="Run after each move.")


class Peril(Table):
    """What makes a room dangerous."""

    first_room: int = Field(default=2, ge=1, description="The first room that may have it.")
    every: int = Field(
        default=0, ge=0, description="It is in each room with a multiple of this, and no other."
    )
    sight: float = Field(default=0, ge=0, description="The room is dark beyond this many cells.")
    effects: Effects = Field(default=(), description="Run once, when the room starts.")
    at_meal: Effects = Field(default=(), description="Run after each meal in the room.")
