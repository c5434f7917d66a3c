"""What TOML declares: a ruleset's `goal`, and `[campaign.NAME]`."""

from typing import Annotated

from pydantic import Field

from glowsnake import Color, Formula, Game, Icon, Ref, Snake, Table


class Star(Table):
    """A star beside the one for reaching the goal."""

    text: str = Field(description="What the player must do.")
    condition: Formula = Field(alias="if", description="It holds as the goal is reached.")


class Goal(Table):
    """The first snake to reach it wins."""

    text: str = Field(description="What the player must do. It is always on screen.")
    count: Formula = Field(description="How far a snake has come, such as snake.meals.")
    target: int = Field(ge=1, description="The count that wins.")
    icon: Icon | None = Field(default=None, description="Shown on the map, and beside the text.")
    stars: tuple[Star, ...] = Field(
        default=(), max_length=4, strict=False, description="More stars, each a `text` and an `if`."
    )

    def progress(self, game: Game, snake: Snake) -> int:
        return int(min(max(game.calculate(self.count, snake), 0), self.target))


class Chapter(Table):
    """A stretch of a campaign's map."""

    name: str = Field(default="", description="Written on the map.")
    color: Color | None = Field(default=None, description="Default: the theme's accent.")
    missions: tuple[Annotated[str, Ref("ruleset")], ...] = Field(
        min_length=1, strict=False, description="Rulesets. Winning one opens the next."
    )


class Campaign(Table):
    """Missions on a map. They are offered there, and not among the modes."""

    chapters: tuple[Chapter, ...] = Field(
        min_length=1, strict=False, description="Each has a `name`, a `color` and `missions`."
    )
    skips: int = Field(default=0, ge=0, description="How many missions may be left for later.")
