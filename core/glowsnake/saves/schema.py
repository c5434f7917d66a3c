"""The shapes of a save and a replay. A file is validated against one before any of it is used."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, ValidationError

from glowsnake import limits
from glowsnake.content.fields import Count
from glowsnake.content.source import dotted
from glowsnake.content.table import Table, mistakes_in
from glowsnake.engine.state.saved import Whole, Word
from glowsnake.files.formats import Format
from glowsnake.problems import GlowsnakeError
from glowsnake.saves.state import STATE

Stored = TypeVar("Stored", bound=Table)
StoredState: Any = STATE.shape


def validated(model: type[Stored], data: Any, kind: Format) -> Stored:
    """Stored data, brought up to the newest version and checked."""
    if not isinstance(data, Mapping) or data.get("glowsnake") != kind.name:
        raise GlowsnakeError(f"this is not a Glowsnake {kind.name}.")
    try:
        return model.model_validate(kind.upgraded(data))
    except ValidationError as error:
        mistake = mistakes_in(error)[0]
        where = dotted(mistake.path) or "it"
        raise GlowsnakeError(f"this {kind.name} is damaged: {where}{mistake.words}") from None


class StoredMod(Table):
    id: Word
    version: Word
    fingerprint: Word
    """Empty for a shipped mod."""
    settings: dict[str, Any]


class StoredGame(Table):
    glowsnake: Literal["save"]
    format: Count
    rules_version: int = Field(ge=1)
    mods: list[StoredMod] = Field(max_length=2 * limits.MODS)
    replaced: list[Word] = Field(default=[], max_length=limits.MODS)
    """The ids of the shipped mods whose place one of those had taken."""
    patches: str
    """The `patch` table of the player's config, as JSON."""
    rules: dict[str, Any]
    overrides: str
    altered: list[Word]
    names: list[Word]
    state: StoredState
    past: list[str] = Field(default=[], max_length=limits.UNDO_MOVES)
    future: list[str] = Field(default=[], max_length=limits.UNDO_MOVES)
    """What a turn-based game can undo and redo. Each is checked when it is used."""


class StoredReplay(Table):
    glowsnake: Literal["replay"]
    format: Count
    end_ms: Whole
    moves: Whole
    scores: list[Whole] = Field(max_length=limits.SEATS)
    """At the end, so that a list of replays need not play them."""
    digest: Word
    commands: list[Annotated[str, Field(pattern=r"^[0-9]{1,16} \w+ .+$")]]
    ai_turns: str = Field(pattern="^([0-7][UDLR][0-9]{1,16} )*$")
    """A seat, a direction, and the number of moves that its snake had made."""
    checks: list[Annotated[str, Field(pattern="^[0-9]{1,16} [0-9]{1,16} [0-9a-f]{8}$")]]
    entries: dict[Word, dict[Word, str]] | None = None
    """By kind and id, each as JSON. A replay of version 1 has none."""
    start: dict[str, Any]
