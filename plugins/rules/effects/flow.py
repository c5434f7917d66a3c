"""Effects that run other effects: by chance, on a condition, later, or for other snakes."""

from collections.abc import Container
from typing import Annotated, Any

from pydantic import Field

from glowsnake import AtHand, Effects, Formula, Game, Item, Mod, Ref, Seconds, Snake, Table

EFFECTS_ACT_AT_EACH_HEAD = 3
"""The rules version since which an effect with no snake acts at the head of each."""
AFTER_KEEPS_ITS_FOCUS = 3
"""The rules version since which delayed effects are still about the same thing, and place."""

Inner = Annotated[Effects, AtHand()]
"""Nested effects, which can use the same snake and item as the effect that contains them."""


class Choice(Table):
    effects: Inner
    weight: float = Field(
        default=1, gt=0, le=10**9, description="How likely it is, beside the others."
    )

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        if not isinstance(value, dict) or "effects" in value:
            return value if isinstance(value, dict | Choice) else {"effects": value}
        effects = {key: part for key, part in value.items() if key != "weight"}
        return {"effects": effects, "weight": value.get("weight", 1)}


Choices = Annotated[list[Choice], Field(min_length=1), AtHand()]


class When(Table):
    then: Inner = Field(default=(), description="Run if every condition given holds.")
    otherwise: Inner = Field(default=(), description="Run if not.")
    condition: Formula | None = Field(default=None, alias="if", description="A formula that holds.")
    chance: float = Field(
        default=1, ge=0, le=1, description="It holds this often: 0.25 is one in four."
    )
    owner: bool | None = Field(
        default=None, description="Whether the food or tile is this snake's."
    )
    status: Annotated[str | None, Ref("status")] = Field(
        default=None, description="The snake has it."
    )
    ruleset: Annotated[str | None, Ref("ruleset")] = Field(
        default=None, description="The game's ruleset is this one, or extends it."
    )
    every: int = Field(
        default=1, ge=1, description="The snake's count of meals is a multiple of this."
    )
    min_length: int = Field(default=0, ge=0, description="The snake is at least this long.")
    min_score: int = Field(default=0, ge=0, description="The snake has at least this score.")


class After(Table):
    seconds: Seconds = Field(description="The delay.")
    effects: Inner = Field(description="What happens then.")


class Nearby(Table):
    radius: float = Field(ge=0, le=1024, description="In cells.")
    effects: Inner = Field(description="Run for each snake whose head is that near.")


def one_of(
    game: Game, mod: Mod, value: Choices, source: Item | None, snake: Snake | None = None
) -> None:
    """Runs one of a list, at random. Each is a table of effects, or has them under `effects`, and
    may have a `weight`."""
    (choice,) = mod.random.choices(value, [choice.weight for choice in value])
    game.apply(choice.effects, snake, source)


def one_of_worth(game: Game, snake: Snake, value: Choices, source: Item | None) -> float:
    total = sum(choice.weight * game.worth(choice.effects, snake, source) for choice in value)
    return total / sum(choice.weight for choice in value)


def when(
    game: Game, mod: Mod, value: When, source: Item | None, snake: Snake | None = None
) -> None:
    """Runs `then` if the conditions hold, else `otherwise`."""
    snakes = [snake]
    if (
        snake is None
        and _is_for_each_snake(value)
        and game.rules_version >= EFFECTS_ACT_AT_EACH_HEAD
    ):
        snakes = [each for _, each in game.places(None)]
    for each in snakes:
        holds = _holds(game, each, value, source, 0) and (
            value.chance == 1 or mod.random.random() < value.chance
        )
        game.apply(value.then if holds else value.otherwise, each, source)


def _is_for_each_snake(value: When) -> bool:
    """Whether only its conditions need a snake, so that it can run for each one.

    If its effects need one too, a trigger has already supplied it. Effects meant for a creature's
    missing owner must not run for everyone.
    """
    asks = value.status or value.min_length or value.min_score or value.every > 1
    parts = (value.condition, *value.then, *value.otherwise)
    return bool(asks or value.owner is not None) and not any(p.needs_snake for p in parts if p)


def check_when(value: When, at_hand: Container[str]) -> dict[str, str]:
    branches = {"then", "otherwise"}
    if not value.model_fields_set & branches:
        return {"": "it has neither then nor otherwise."}
    if value.model_fields_set <= branches:
        return {"otherwise": "there is no condition, so then always runs."}
    if value.owner is not None and "source" not in at_hand:
        return {"owner": "it asks about a food or a tile, and there is never one here."}
    return {}


def when_worth(game: Game, snake: Snake, value: When, source: Item | None) -> float:
    chance = value.chance if _holds(game, snake, value, source, 1) else 0
    branches = ((chance, value.then), (1 - chance, value.otherwise))
    return sum(
        odds * game.worth(effects, snake, source) for odds, effects in branches if odds and effects
    )


def _holds(
    game: Game, snake: Snake | None, value: When, source: Item | None, meals_to_come: int
) -> bool:
    if value.ruleset and value.ruleset not in game.rules.lineage:
        return False
    if value.condition and not game.calculate(value.condition, snake, source):
        return False
    if snake is None:
        return not (value.owner or value.status or value.min_length or value.min_score)
    return (
        value.owner in (None, source is not None and source.owner is snake)
        and (value.status is None or value.status in snake.statuses)
        and (sum(snake.eaten.values()) + meals_to_come) % value.every == 0
        and snake.length >= value.min_length
        and snake.score >= value.min_score
    )


def after(game: Game, value: After, source: Item | None, snake: Snake | None = None) -> None:
    """Runs effects after a delay."""
    focused = game.rules_version >= AFTER_KEEPS_ITS_FOCUS
    game.after(value.seconds * 1000, value.effects, snake, source, focused=focused)


def after_worth(game: Game, snake: Snake, value: After, source: Item | None) -> float:
    return game.worth(value.effects, snake, source)


def others(game: Game, value: Inner, source: Item | None, snake: Snake | None = None) -> None:
    """Runs effects for every rival in play."""
    for rival in game.snakes:
        if rival.alive and rival is not snake:
            game.apply(value, rival, source)


def others_worth(game: Game, snake: Snake, value: Effects, source: Item | None) -> float:
    rivals = (rival for rival in game.snakes if rival.alive and rival is not snake)
    return max(-20, min(20, -sum(game.worth(value, rival, source) for rival in rivals) / 2))


def nearby(game: Game, value: Nearby, source: Item | None, snake: Snake | None = None) -> None:
    """Runs effects for every snake whose head is near the food or tile, or else near this snake."""
    for (x, y), _ in game.places(snake, source):
        for each in game.snakes:
            if each.alive and (each.head[0] - x) ** 2 + (each.head[1] - y) ** 2 <= value.radius**2:
                game.apply(value.effects, each, source)


def nearby_worth(game: Game, snake: Snake, value: Nearby, source: Item | None) -> float:
    """The snake that sets it off is always in range."""
    return game.worth(value.effects, snake, source)
