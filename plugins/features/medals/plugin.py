from pydantic import Field, model_validator

from glowsnake import Registry, Table, hookimpl


class Medals(Table):
    bronze: int = Field(ge=1, description="The score that wins bronze.")
    silver: int = Field(ge=1, description="The score that wins silver.")
    gold: int = Field(ge=1, description="The score that wins gold.")

    @model_validator(mode="after")
    def _rising(self) -> "Medals":
        if not self.bronze < self.silver < self.gold:
            raise ValueError("silver must be more than bronze, and gold more than silver.")
        return self


@hookimpl
def register(registry: Registry) -> None:
    about = "The scores that win medals: `{ bronze = 50, silver = 150, gold = 300 }`."
    registry.field("ruleset", "medals", Medals | None, None, about)
