"""The keys of a `[[scenario]]`."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from glowsnake import limits
from glowsnake.content.fields import ONE_OR_MANY, Count, Interval, Seconds
from glowsnake.content.kinds import Board, Glyph
from glowsnake.content.table import Table
from glowsnake.engine.state.saved import Seed, Whole
from glowsnake.problems import quoted

Head = Literal["A", "B", "C", "D", "E", "F", "G", "H"]
Heading = Literal["up", "down", "left", "right"]
Names = Annotated[tuple[str, ...], ONE_OR_MANY]
LONGEST_RUN_MS = 3_600_000


def _letters(text: str, more: str = "") -> str:
    letters = "".join(text.upper().split())
    if wrong := [letter for letter in letters if letter not in "UDLR." + more]:
        raise ValueError(f"{quoted(wrong[0])} is not one of U, D, L, R and . for no key.")
    return letters


def read_action(text: str) -> tuple[str, tuple[int, int] | None]:
    """An action's name, and the cell of a click: `plant 3,4`."""
    if click := re.fullmatch(r"(\S+)\s+(-?\d{1,9})\s*,\s*(-?\d{1,9})", text.strip()):
        return click[1], (int(click[2]), int(click[3]))
    return text, None


def read_moves(text: str) -> list[tuple[list[str], str]]:
    """For each move, the actions written in brackets before it, and its letter."""
    moves: list[tuple[list[str], str]] = []
    actions: list[str] = []
    for index, part in enumerate(re.split(r"\(([^()]*)\)", text)):
        if index % 2:
            actions.append(part.strip())
        else:
            for letter in _letters(part, "ZY"):
                moves.append((actions, letter))
                actions = []
    if actions:
        raise ValueError(f"the action {quoted(actions[0])} needs a move after it, if only a dot.")
    return moves


def _moves(text: str) -> str:
    read_moves(text)
    return text


Letters = Annotated[str, AfterValidator(lambda text: _letters(text))]


class Start(Table):
    """How a snake starts, under `start.A`."""

    lives: Count | None = Field(default=None, description="Default: the ruleset's.")
    score: Whole = Field(default=0, description="Its score.")
    heading: Heading | None = Field(
        default=None, description="Default: away from its neck, else right."
    )
    interval_ms: Interval | None = Field(default=None, description="Its base interval.")
    shield_ms: int = Field(
        default=0, ge=0, le=limits.AMOUNT, description="Time for which nothing kills it."
    )
    ai: str | None = Field(default=None, description="An AI that steers it.")
    growth: int = Field(default=0, ge=0, le=limits.AMOUNT, description="Segments owed.")
    statuses: dict[str, Seconds] = Field(
        default={}, description="Seconds of each status. 0: for this life."
    )
    store: dict[str, Any] = Field(default={}, description="The mod's store for this snake.")
    vars: dict[str, float] = Field(default={}, description="Its counters.")


class ExpectedSnake(Table):
    """How a snake ends, under `expect.A`."""

    score: int | None = Field(default=None, description="Its score.")
    length: int | None = Field(default=None, description="Its segments, not counting those owed.")
    growth: int | None = Field(default=None, description="Segments owed.")
    lives: int | None = Field(default=None, description="Lives left.")
    alive: bool | None = Field(default=None, description="False once no life is left.")
    head: tuple[int, int] | None = Field(default=None, description="[x, y].")
    heading: Heading | None = Field(default=None, description="The direction that it faces.")
    interval_ms: int | None = Field(
        default=None, description="Its time between moves, with statuses applied."
    )
    shield_ms: int | None = Field(default=None, description="Time left for which nothing kills it.")
    died_of: str | None = Field(
        default=None, description="The last death's cause. Empty: it never died."
    )
    statuses: dict[str, Any] | None = Field(
        default=None, description="For each: true, false or its amount."
    )
    actions: dict[str, int] | None = Field(
        default=None, description="Milliseconds of cooldown left."
    )
    colors: dict[str, int] | None = Field(
        default=None, description="How many segments have each colour."
    )
    store: dict[str, Any] | None = Field(
        default=None, description="Keys of the mod's store for it."
    )
    vars: dict[str, float] | None = Field(default=None, description="Its counters.")
    hud: Names | None = Field(default=None, description="Texts on its card, meters included.")


class Expected(Table):
    """What must hold at the end, under `expect`."""

    board: Board | None = Field(default=None, description="The whole board.")
    events: Names | None = Field(
        default=None, description='Hooks called in this order: "food_eaten A".'
    )
    no_events: Names | None = Field(default=None, description="Hooks that are never called.")
    over: bool | None = Field(default=None, description="Whether the game has ended.")
    ended: str | None = Field(default=None, description="Why it ended.")
    winner: str | None = Field(default=None, description='"A"; "AB" for a draw; empty for nobody.')
    said: Names | None = Field(default=None, description="Every line of dialogue, in order.")
    level: str | None = Field(default=None, description="The level that is being played.")
    round: int | None = Field(default=None, description="From 1.")
    size: tuple[int, int] | None = Field(default=None, description="The board's [width, height].")
    items: dict[str, int] | None = Field(
        default=None, description="How many of each food or tile there are."
    )
    foods: int | None = Field(default=None, description="How many foods there are in all.")
    rules: dict[str, Any] | None = Field(default=None, description="Keys of the resolved ruleset.")
    settings: dict[str, Any] | None = Field(default=None, description="The mod's settings.")
    store: dict[str, Any] | None = Field(default=None, description="Keys of the mod's store.")
    vars: dict[str, float] | None = Field(default=None, description="The game's counters.")
    profile: dict[str, Any] | None = Field(default=None, description="Keys of the mod's profile.")
    hud: Names | None = Field(
        default=None, description="Texts in the other slots, or under the board."
    )
    holds: Names | None = Field(
        default=None, description="Formulas that hold, such as `count('wasp') == 2`. `snake` is A."
    )
    lit: dict[Head, float] | None = Field(
        default=None, description="The radius of the light on each head."
    )
    A: ExpectedSnake | None = Field(
        default=None, description="How snake A ends. B to H are the same."
    )
    B: ExpectedSnake | None = None
    C: ExpectedSnake | None = None
    D: ExpectedSnake | None = None
    E: ExpectedSnake | None = None
    F: ExpectedSnake | None = None
    G: ExpectedSnake | None = None
    H: ExpectedSnake | None = None


class Scenario(Table):
    """A board, some moves, and what must come of them."""

    name: str = Field(default="", description="What it shows.")
    ruleset: str = Field(default="", description="Default: the bare rules.")
    rules: dict[str, Any] = Field(default={}, description="Overrides.")
    mods: Names = Field(default=(), description="Other mods to switch on.")
    isolated: bool = Field(
        default=False,
        description="Load only this mod, what it requires, and the built-ins that it names.",
    )
    seed: Seed = Field(default=0, description="For all chance.")
    board: Board | None = Field(
        default=None, description="Default: the ruleset's own start, with its food."
    )
    legend: dict[Glyph, str] = Field(
        default={}, description="The food or tile that each glyph stands for."
    )
    owners: dict[Glyph, Head] = Field(
        default={}, description="The snake that owns what a glyph stands for."
    )
    spawning: bool = Field(default=False, description="Whether food spawns on a drawn board.")
    settings: dict[str, Any] = Field(
        default={}, description="The mod's; another mod's go under its id."
    )
    store: dict[str, Any] = Field(
        default={}, description="The mod's; another mod's goes under its id."
    )
    profile: dict[str, Any] = Field(
        default={}, description="The mod's, as the game starts; another mod's goes under its id."
    )
    vars: dict[str, float] = Field(
        default={}, description="The game's counters. Another mod's is mod:name."
    )
    start: dict[Head, Start] = Field(default={}, description="How each snake starts.")
    actions: dict[Head, Names] = Field(
        default={}, description="Used before the first move. `plant 3,4` clicks on a cell."
    )
    keys: dict[Head, Letters] = Field(default={}, description="All pressed before the first move.")
    moves: dict[Head, Annotated[str, AfterValidator(_moves)]] = Field(
        default={},
        description="U, D, L, R or . before each move; (name) uses an action. If the game is"
        " turn-based, Z undoes and Y redoes.",
    )
    answers: Names | None = Field(
        default=None,
        description="The options to take, by name. With it, or expect.said, every line is read.",
    )
    run_ms: int = Field(
        default=0, ge=0, le=LONGEST_RUN_MS, description="Then this much more game time."
    )
    expect: Expected | None = Field(default=None, description="What must hold at the end.")
