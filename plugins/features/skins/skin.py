"""`[skin.NAME]`."""

from dataclasses import fields
from typing import Annotated, Literal

from pydantic import Field

from glowsnake import Color, Icon, Ref, SceneSkin, Table


class Skin(Table):
    """A look that a player can choose. The outline always keeps the snake's colour."""

    shape: Literal["beads", "tube", "diamonds", "blocks", "scales", "spikes", "ribs"] = Field(
        default="beads", description="Of the body."
    )
    pattern: Literal["plain", "stripes", "zigzag", "spots", "spine", "fade", "rainbow", "pulse"] = (
        Field(default="plain", description="What is painted on the body.")
    )
    repeat: float = Field(default=2, ge=0.5, le=32, description="The pattern's length in cells.")
    accent: Color | None = Field(
        default=None,
        description="Of the pattern, the trail and the pictures. Default: the snake's, paler.",
    )
    head: Literal["round", "viper", "visor", "cat", "horned"] = Field(
        default="round", description="The head's shape and eyes."
    )
    trail: Literal["none", "sparks", "bubbles", "embers"] = Field(
        default="none", description="What the tail leaves behind."
    )
    head_picture: Icon | None = Field(
        default=None, description="In place of the face. Its top points forward."
    )
    body_picture: Icon | None = Field(
        default=None, description="On every segment. Its top points forward."
    )
    hat: Icon | None = Field(default=None, description="Worn on the head. It stays upright.")
    hat_color: Color | None = Field(default=None, description="Default: the accent.")
    won_by: Annotated[str | None, Ref("achievement")] = Field(
        default=None, description="The achievement that unlocks it."
    )

    def in_scene(self) -> SceneSkin:
        return SceneSkin(*(getattr(self, field.name) for field in fields(SceneSkin)))
