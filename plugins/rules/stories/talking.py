"""`say` and `offer`: effects that stop the clock until a player answers."""

from typing import Annotated, Any

from pydantic import Field, model_validator

from glowsnake import (
    AtHand,
    Color,
    Effects,
    Formula,
    Game,
    Icon,
    Item,
    Mod,
    ShownText,
    Snake,
    Table,
)

MOST_CARDS = 8
MOST_LINES = 32
LONGEST_LINE = 240
"""As much as the dialogue box shows in the smallest window."""

Later = Annotated[Effects, AtHand()]


class Voice(Table):
    speaker: ShownText | None = Field(default=None, max_length=40, description="Who speaks.")
    icon: Icon | None = Field(default=None, description="The speaker's picture.")
    color: Color | None = Field(default=None, description="Of the box, the name and the picture.")


class Line(Voice):
    text: ShownText = Field(min_length=1, max_length=LONGEST_LINE, description="What is said.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"text": value} if isinstance(value, str) else value


def _or_one_text(schema: dict[str, Any]) -> None:
    """Tell editors and the reference what `Say.shorthand` accepts."""
    listed = {key: schema.pop(key) for key in ("type", "items")}
    schema["anyOf"] = [{"type": "string"}, listed]


class Say(Voice):
    text: list[Line] = Field(
        min_length=1,
        max_length=MOST_LINES,
        json_schema_extra=_or_one_text,
        description="A line, or a list. A line may be a table with a speaker of its own.",
    )
    then: Later = Field(default=(), description="Run once it has been read, or skipped.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        if isinstance(value, str | list):
            value = {"text": value}
        if isinstance(value, dict) and isinstance(value.get("text"), str):
            return value | {"text": [value["text"]]}
        return value


def say(game: Game, value: Say, source: Item | None, snake: Snake | None = None) -> None:
    """Stops the clock and shows a dialogue box: a text, a list of lines, or a table."""
    for line in value.text:
        voice = value if line.speaker is None else line
        game.say(
            game.fill(line.text, snake, source),
            snake,
            speaker=game.fill(voice.speaker or "", snake, source),
            icon=line.icon or voice.icon,
            color=line.color or voice.color,
        )
    if value.then:
        game.after_choices(value.then, snake, source)


def say_worth(game: Game, snake: Snake, value: Say, source: Item | None) -> float:
    return game.worth(value.then, snake, source)


class Option(Table):
    name: ShownText = Field(min_length=1, max_length=60, description="The card's heading.")
    description: ShownText = Field(default="", max_length=200, description="Under the heading.")
    icon: Icon | None = Field(default=None, description="The card's picture.")
    color: Color | None = Field(default=None, description="The card's colour.")
    condition: Formula | None = Field(
        default=None, alias="if", description="Unless this holds, the card cannot be taken."
    )
    effects: Later = Field(default=(), description="Run when it is taken.")
    id: str = Field(default="", max_length=200, description="For choice_made. Default: the name.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value


class Offer(Table):
    title: ShownText = Field(
        default="Choose", min_length=1, max_length=100, description="Above the cards."
    )
    options: list[Option] = Field(min_length=1, max_length=64, description="The cards.")
    pick: int | None = Field(
        default=None,
        ge=1,
        le=MOST_CARDS,
        description="Deal so many at random, of those that can be taken. Default: show all.",
    )

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"options": value} if isinstance(value, list) else value

    @model_validator(mode="after")
    def _fits(self) -> "Offer":
        if self.pick is None and len(self.options) > MOST_CARDS:
            raise ValueError(
                f"an offer shows at most {MOST_CARDS} options. To deal some of them, add pick = 3."
            )
        return self


def offer(game: Game, mod: Mod, snake: Snake, value: Offer, source: Item | None) -> None:
    """Stops the clock until the snake's player has taken a card. An AI takes the best at once."""
    options = value.options
    if value.pick and (allowed := _allowed(game, snake, value, source)):
        options = mod.random.sample(allowed, min(value.pick, len(allowed)))
    cards = [
        {key: getattr(each, key) for key in ("id", "name", "description", "icon", "color")}
        | {"if": each.condition, "effects": each.effects}
        for each in options[:MOST_CARDS]
    ]
    game.offer(snake, value.title, cards, source)


def offer_worth(game: Game, snake: Snake, value: Offer, source: Item | None) -> float:
    allowed = _allowed(game, snake, value, source)
    return max((game.worth(each.effects, snake, source) for each in allowed), default=0)


def _allowed(game: Game, snake: Snake, value: Offer, source: Item | None) -> list[Option]:
    return [
        each
        for each in value.options
        if each.condition is None or game.calculate(each.condition, snake, source)
    ]
