"""What TOML declares: a ruleset's `goal`, and `[campaign.NAME]`."""

from typing import Annotated, Any

from pydantic import Field, model_validator

from glowsnake import Color, Formula, Game, Icon, Ref, ShownText, Snake, Table

MissionName = Annotated[str, Ref("ruleset")]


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


class Line(Table):
    """A line of a chapter's story."""

    text: ShownText = Field(min_length=1, max_length=240, description="What is said or told.")
    speaker: ShownText = Field(default="", max_length=40, description="Who speaks.")
    icon: Icon | None = Field(default=None, description="The speaker's picture.")
    color: Color | None = Field(default=None, description="Of the name and the picture.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"text": value} if isinstance(value, str) else value


class Chapter(Table):
    """A stretch of a campaign's map."""

    name: str = Field(default="", description="Written on the map.")
    color: Color | None = Field(default=None, description="Default: the theme's accent.")
    missions: tuple[MissionName, ...] = Field(
        min_length=1, strict=False, description="Rulesets. Winning one opens the next."
    )
    after: dict[MissionName, list[MissionName]] = Field(
        default={},
        description="By mission: earlier ones, of which any opens it. Default: the one before.",
    )
    boss: Annotated[str | None, Ref("ruleset")] = Field(
        default=None, description="The mission that is drawn large, and that `ending` follows."
    )
    extras: dict[MissionName, Annotated[int, Field(ge=1)]] = Field(
        default={}, description="By mission: how many stars open it. It lies off the path."
    )
    opening: list[Line] = Field(
        default=[], max_length=8, description="Lines that are shown once, before its first game."
    )
    ending: list[Line] = Field(
        default=[], max_length=8, description="The same, once its boss or last mission is won."
    )

    @model_validator(mode="after")
    def _names_its_own(self) -> "Chapter":
        for name in (*self.after, *self.extras, self.boss):
            if name and name not in self.missions:
                raise ValueError(f"{name} is not in this chapter. Add it to its missions.")
        return self


class Campaign(Table):
    """Missions on a map. They are offered there, and not among the modes."""

    chapters: tuple[Chapter, ...] = Field(
        min_length=1, strict=False, description="Each has a `name`, a `color` and `missions`."
    )
    skips: int = Field(default=0, ge=0, description="How many missions may be left for later.")

    @model_validator(mode="after")
    def _leads_onward(self) -> "Campaign":
        earlier: set[str] = set()
        for chapter in self.chapters:
            for mission in chapter.missions:
                for name in chapter.after.get(mission, ()):
                    if name not in earlier:
                        raise ValueError(
                            f"{mission} opens after {name}, so list that before it in missions."
                        )
                earlier.add(mission)
        return self
