"""A mod's `[mod]` table and its settings."""

import math
import unicodedata
from typing import Annotated, Any

from pydantic import AfterValidator, Field, model_validator

from glowsnake import limits
from glowsnake.content.fields import ONE_OR_MANY
from glowsnake.content.requirements import checked_requirement, split
from glowsnake.content.table import Table
from glowsnake.content.versions import is_version
from glowsnake.problems import quoted, storable

API = 1


def id_from(name: str) -> str:
    """Lower case, with _ for all but the letters and digits of any script."""
    letters = unicodedata.normalize("NFC", storable(name)).lower()
    return "".join(c if unicodedata.category(c)[0] in "LMN" else "_" for c in letters)


def _id(text: str) -> str:
    if not text or text != id_from(text):
        raise ValueError(
            f"an id has only small letters, digits and _. Did you mean {quoted(id_from(text))}?"
        )
    return text


def _version(text: str) -> str:
    if not is_version(text):
        raise ValueError(f'{quoted(text)} is not a version such as "1.0.0".')
    return text


def split_requirement(text: str) -> tuple[str, str]:
    """`other>=1.2` as the mod's id and the allowed versions."""
    name, versions = split(text)
    return id_from(name), versions


Requirements = Annotated[
    tuple[Annotated[str, AfterValidator(checked_requirement)], ...], ONE_OR_MANY
]
People = Annotated[
    tuple[Annotated[str, Field(max_length=200)], ...], Field(max_length=100), ONE_OR_MANY
]


class Header(Table):
    """Facts about the mod. Every key is optional."""

    id: Annotated[str, AfterValidator(_id)] = Field(
        default="", max_length=200, description="Default: from the folder's name."
    )
    renamed_from: Annotated[
        tuple[Annotated[str, AfterValidator(_id)], ...], Field(max_length=100), ONE_OR_MANY
    ] = Field(default=(), description="Its old ids, so that players keep what they have won.")
    replaces: bool = Field(
        default=False,
        description="It takes the place of the mod with its id that comes with the game.",
    )
    name: str = Field(default="", max_length=200, description="Shown in the list of mods.")
    description: str = Field(default="", max_length=2000, description="A line about it.")
    version: Annotated[str, AfterValidator(_version)] = Field(
        default="0", max_length=100, description='Such as "1.0.0" or "1.0.1-hotfix".'
    )
    authors: People = Field(default=(), description="Who made it: a name, or a list of names.")
    author: People = Field(default=(), description="The same as `authors`.")
    license: str = Field(default="", max_length=200, description='Such as "MIT".')
    homepage: str = Field(default="", max_length=2000, description="Where to get it.")
    url: str = Field(default="", max_length=2000, description="The same as `homepage`.")
    icon: str = Field(
        default="", max_length=200, description="A Lucide name or a picture, for the list of mods."
    )
    include: Annotated[tuple[str, ...], ONE_OR_MANY] = Field(
        default=(), description='More TOML files of the mod, such as "levels/*.toml".'
    )
    exclude: Annotated[
        tuple[Annotated[str, Field(max_length=200)], ...], Field(max_length=100), ONE_OR_MANY
    ] = Field(
        default=(),
        description='Files and folders to leave out when it is shared, such as "*.xcf".',
    )
    twist: bool = Field(
        default=False, description="It changes one thing about any ruleset, and New game offers it."
    )
    group: str = Field(
        default="",
        max_length=60,
        description='The group of New game that has its modes, such as "With rivals".',
    )
    featured: int = Field(
        default=0,
        ge=0,
        le=100,
        description="Its mode's place on the first page of New game, which has four. 0: none.",
    )
    api: int = Field(
        default=API, ge=1, description="The version of the modding API that it is written for."
    )
    requires: Requirements = Field(
        default=(),
        description='Mods that it needs, such as "other>=1.2". "glowsnake>=2" means the game.',
    )
    after: Requirements = Field(
        default=(), description="It loads later than these, if they are there."
    )
    before: Requirements = Field(
        default=(), description="It loads earlier than these, if they are there."
    )
    conflicts: Requirements = Field(
        default=(), description="It is left out while one of these is on."
    )
    disables: Annotated[
        tuple[Annotated[str, AfterValidator(_id)], ...], Field(max_length=100), ONE_OR_MANY
    ] = Field(
        default=(),
        description="Built-in plugins that are off while it is on, unless the player switches them"
        " on or a mod requires them.",
    )
    enabled: bool = Field(
        default=True, description="Whether it is on until the player says otherwise."
    )


class Setting(Table):
    """Something that the player may change. Its default gives its type."""

    default: Any = Field(description="A number, text, or true or false.")
    min: float | None = Field(default=None, description="The smallest value of a number.")
    max: float | None = Field(default=None, description="The largest value of a number.")
    choices: tuple[Any, ...] = Field(default=(), description="The only values allowed.")
    name: str = Field(default="", max_length=200, description="Shown to the player.")
    description: str = Field(default="", max_length=2000, description="A line about it.")
    renamed_from: Annotated[tuple[str, ...], Field(max_length=100), ONE_OR_MANY] = Field(
        default=(), description="Its old names, so that players keep what they have set."
    )

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return value if isinstance(value, dict | Setting) else {"default": value}

    @model_validator(mode="after")
    def _default_is_allowed(self) -> "Setting":
        if not isinstance(self.default, bool | int | float | str):
            raise ValueError("the default must be a number, text, or true or false.")
        try:
            self.check(self.default)
        except ValueError as error:
            raise ValueError(f"the default {error}") from None
        return self

    def check(self, value: Any) -> bool | int | float | str:
        """The value, with the default's type. `ValueError` says what it must be."""
        kinds = {
            bool: "true or false",
            int: "a whole number",
            float: "a number",
            str: "text in quotes",
        }
        kind = next(kind for kind in kinds if isinstance(self.default, kind))
        fits = isinstance(value, int | float if kind is float else kind)
        if not fits or isinstance(value, bool) != (kind is bool):
            hint = ", with no quotes" if isinstance(value, str) else ""
            raise ValueError(f"must be {kinds[kind]}{hint}.")
        if kind in (int, float):
            least = -limits.TOTAL if self.min is None else self.min
            most = limits.TOTAL if self.max is None else self.max
            if not (least <= value <= most and math.isfinite(value)):
                raise ValueError(
                    f"must be at least {least:g}."
                    if value < least
                    else f"must be at most {most:g}."
                )
        if self.choices and value not in self.choices:
            raise ValueError(f"must be one of: {', '.join(map(str, self.choices))}.")
        checked: bool | int | float | str = kind(value)
        return checked
