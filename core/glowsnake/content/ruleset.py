"""The rules of a game. The defaults are the bare game, which needs no plugin."""

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any, ClassVar

from pydantic import Field, ValidationInfo, ValidatorFunctionWrapHandler, WrapValidator

from glowsnake import limits
from glowsnake.content.at_hand import EATEN, AtHand
from glowsnake.content.effects import Effects
from glowsnake.content.fields import (
    REMOVABLE,
    Color,
    Count,
    Interval,
    Ref,
    Seconds,
    Side,
    keyed_by,
    scope_of,
)
from glowsnake.content.formulas.formula import OR_FORMULA, Varying, VaryingWeight
from glowsnake.content.formulas.names import round_half_up
from glowsnake.content.keyboard import KEY_SETS, KeySet
from glowsnake.content.kinds import Content
from glowsnake.content.names import SwitchedOffError
from glowsnake.content.table import Table

HUMAN = "human"


def _seat(name: Any, check: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
    if check(name) in (HUMAN, ""):
        return str(name)
    try:
        return scope_of(info).resolve("ai", name)
    except SwitchedOffError:
        return ""  # the default AI stands in


def _mod_settings(value: Any, check: ValidatorFunctionWrapHandler) -> Any:
    return check({} if value is True else value)


Seats = Annotated[
    tuple[Annotated[str, WrapValidator(_seat)], ...],
    Field(min_length=1, max_length=limits.SEATS, strict=False),
]
ModSettings = Annotated[dict[str, Any], WrapValidator(_mod_settings, bool | dict[str, Any])]
Quota = Annotated[int, Field(ge=0, le=limits.SPAWNER_COUNT)]
VaryingSeconds = Annotated[Seconds, OR_FORMULA]
Length = Annotated[int, Field(ge=1, le=limits.BOARD_SIDE**2)]


class Spawner(Table):
    """Keeps foods on the board."""

    count: Annotated[Quota, OR_FORMULA] = Field(
        default=1, description="How many foods it keeps on the board. With every_s, the most."
    )
    foods: Annotated[dict[str, VaryingWeight] | None, keyed_by("food")] = Field(
        default=None, description="Weights by food. Default: every food, by its own weight."
    )
    most: Annotated[dict[str, Annotated[Quota, OR_FORMULA]], keyed_by("food")] = Field(
        default={}, description="The most of one food at a time."
    )
    every_s: VaryingSeconds = Field(
        default=0, description="Adds one this often. 0: refills at once."
    )
    start_s: VaryingSeconds | None = Field(
        default=None, description="When it begins. Default: after every_s."
    )
    lifetime_s: VaryingSeconds = Field(
        default=0,
        description="For foods that have none. Without every_s, each gets up to 50% more.",
    )
    showcase: bool = Field(
        default=False, description="The opening deal has a food from each added mod."
    )

    @cached_property
    def varies(self) -> bool:
        """Whether one of its numbers, other than a weight, is a formula."""
        return Varying in map(type, (*self.__dict__.values(), *self.most.values()))

    @cached_property
    def _steady_weights(self) -> dict[str, float]:
        """Those above 0, unless one is a formula."""
        weights = self.foods or {}
        steady = Varying not in map(type, weights.values())
        return {food: weight for food, weight in weights.items() if weight and steady}

    def worked_out(self, value: Callable[[float], float]) -> "Spawner":
        """A copy with plain numbers, each brought within its bounds."""
        start_s, periodic = self.start_s, self.every_s or type(self.every_s) is Varying
        numbers = {
            "count": min(round_half_up(value(self.count)), limits.SPAWNER_COUNT),
            "most": {food: round_half_up(value(most)) for food, most in self.most.items()},
            "every_s": min(max(value(self.every_s), 0.001), limits.SECONDS) if periodic else 0,
            "start_s": None if start_s is None else min(value(start_s), limits.SECONDS),
            "lifetime_s": min(value(self.lifetime_s), limits.SECONDS),
        }
        return self.model_copy(update=numbers)


class Ruleset(Content):
    """A way to play."""

    _displaces: ClassVar[dict[str, str]] = {"size": "level"}

    default: bool = Field(
        default=False,
        description="While its mod is on, Play starts it, unless the player picks another.",
    )
    lineage: tuple[str, ...] = ()
    """Its own id, then those of the rulesets that it extends."""
    size: tuple[Side, Side] = Field(
        default=(20, 15), description="[width, height]. Setting it drops an inherited level."
    )
    level: Annotated[str | None, Ref("level", optional=True)] = Field(
        default=None, description="The layout, which also sets the size. false: none."
    )
    scatter: Annotated[dict[str, Quota], keyed_by("tile")] = Field(
        default={}, description="How many of each tile to place at random, never making a dead end."
    )
    walls: Annotated[str | None, Ref("walls")] = Field(
        default=None, description="The wall mode. Default: the edge kills."
    )
    collisions: Annotated[str | None, Ref("collisions")] = Field(
        default=None, description="The collision rule. Default: running into a snake kills."
    )
    respawn: Annotated[str | None, Ref("respawn")] = Field(
        default=None, description="The respawn rule. Default: back at once, at a safe place."
    )
    strict_tail: bool = Field(
        default=False, description="A cell that a tail has just left still kills."
    )
    length: Length = Field(default=3, description="Each snake's length at the start.")
    min_length: Length = Field(default=1, description="Effects cannot shrink a snake below this.")
    lives: Count = Field(default=1, description="Each snake's lives at the start.")
    max_lives: Count = Field(
        default=limits.AMOUNT, description="Effects cannot add lives beyond this."
    )
    interval_ms: Interval = Field(default=100, description="Time between moves, at the start.")
    min_interval_ms: Interval = Field(
        default=1, description="The shortest interval that effects can set."
    )
    max_interval_ms: Interval = Field(
        default=limits.INTERVAL_MS, description="The longest interval that effects can set."
    )
    turn_based: bool = Field(
        default=False,
        description="Time passes only when a player moves. See [puzzles](../puzzles.md).",
    )
    time_limit_s: Seconds = Field(
        default=0, description="The game ends after this long. 0: no limit."
    )
    seats: Seats = Field(
        default=(HUMAN,), description="Who plays: human, or an AI's name, up to eight."
    )
    presets: Annotated[dict[str, Seats], REMOVABLE] = Field(
        default={}, description="Other line-ups, by the name that the menu shows."
    )
    spawn: Annotated[dict[str, Spawner], REMOVABLE] = Field(
        default={}, description="Spawners, by name."
    )
    at_start: Annotated[Effects, AtHand()] = Field(
        default=(), description="Run for each snake when a round starts."
    )
    at_meal: Annotated[Effects, EATEN] = Field(
        default=(), description="Run after the effects of every food."
    )
    mods: Annotated[dict[str, ModSettings], REMOVABLE] = Field(
        default={}, description="Mods to switch on for these games: true, or a table of settings."
    )
    theme: Annotated[str | None, Ref("theme", optional=True)] = Field(
        default=None, description="A theme in place of the player's."
    )
    colors: tuple[Color, ...] = Field(
        default=(), description="Seats' colours in place of the theme's."
    )
    controls: tuple[KeySet, ...] = Field(
        default=KEY_SETS,
        min_length=1,
        description="The keys of each player, in order.",
    )

    @cached_property
    def _steady_spawners(self) -> list[tuple[str, Spawner]] | None:
        """Those that keep any food on the board, by name. None if one has a formula."""
        if any(spawner.varies for spawner in self.spawn.values()):
            return None
        return [(name, self.spawn[name]) for name in sorted(self.spawn) if self.spawn[name].count]
