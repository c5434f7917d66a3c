"""Marks for the attributes that are part of a save.

Annotate an attribute of `World`, `Snake`, `Item` or a `Task` with `Saved[its type]`, and give it a
default. That is all: `saves/` reads the annotations to write, check, restore, fork and digest it.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from glowsnake import limits

T = TypeVar("T")


@dataclass(frozen=True)
class SavedAs:
    key: str = ""
    """Its name in the file. Default: the attribute's name, without a leading underscore."""
    always: bool = False
    """Write it even while it has its default value, and require it when reading."""
    form: Literal["", "inline", "twin", "on_board"] = ""
    """Picks a codec where the type alone does not. `inline` is a `Part` in `saves/state.py`."""
    kind: str = ""
    """For text that is the id of content: the kind of that content."""
    if_gone: str | None = None
    """The value to restore when that content no longer exists."""
    forked: bool = True
    """False if a fork starts with a value of its own."""


Saved = Annotated[T, SavedAs()]
"""Left out while it has its default, so adding one keeps old saves and digests valid."""
Always = Annotated[T, SavedAs(always=True)]

Whole = Annotated[int, Field(ge=0, le=limits.TOTAL)]
Seed = Annotated[int, Field(ge=-(2**63), lt=2**63)]
Number = Annotated[int | float, Field(ge=-limits.TOTAL, le=limits.TOTAL)]
Word = Annotated[str, Field(max_length=1000)]
