"""What mods offer to the level editor, which itself knows only foods, tiles and snakes."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any

from pydantic import Field

from glowsnake import limits
from glowsnake.drawing.blocks import _Color, _Icon, _Label, _Words


@dataclass(frozen=True, slots=True)
class Brush:
    """Something to put on a level, over its foods and tiles."""

    id: _Label
    name: _Label
    key: _Label
    """The key of the level that holds its cells, as `KEY = { ID = [[x, y], ...] }`."""
    _: KW_ONLY
    icon: _Icon = "circle"
    color: _Color = "#ffffff"
    size: Annotated[float, Field(ge=0.1, le=64)] = 1
    """Of its picture, in cells."""
    description: _Words = ""


@dataclass(frozen=True, slots=True)
class LevelOption:
    """One choice of a `LevelSetting`."""

    label: _Label
    rules: Mapping[str, Any]
    """The keys that it gives the level's ruleset, as in TOML. None takes a key out."""
    _: KW_ONLY
    amount: _Label = ""
    """Options with the same label are one choice, and a second row picks among their amounts.

    Write it as a whole line, such as "Eat 5 foods", since it also describes the level.
    """


@dataclass(frozen=True, slots=True)
class LevelSetting:
    """A row of a level's settings."""

    label: _Label
    options: Annotated[Sequence[LevelOption], Field(min_length=1, max_length=limits.BLOCK_ITEMS)]
    _: KW_ONLY
    hint: _Words = ""


@dataclass(frozen=True, slots=True)
class LevelList:
    """A kind of entry that puts levels in order."""

    label: _Label
    kind: _Label
    place: Annotated[Sequence[str | int], Field(min_length=1, max_length=8)]
    """The keys and indexes, within an entry, that lead to its list of rulesets."""
    _: KW_ONLY
    icon: _Icon = "list-ordered"
    hint: _Words = ""
