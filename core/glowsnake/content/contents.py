"""All the checked content of a catalog, as the engine reads it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError

from glowsnake.content.effects import EffectCall, read_effects
from glowsnake.content.kinds import Food, Theme, Tile
from glowsnake.content.names import Names, Scope, SwitchedOffError
from glowsnake.content.source import dotted
from glowsnake.content.table import mistakes_in
from glowsnake.problems import GlowsnakeError


@dataclass
class Contents:
    names: Names
    asset: Callable[[str, str | None, str], str]
    settings: dict[str, dict[str, Any]]
    """Of each mod in play, in load order."""
    entries: defaultdict[str, dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))
    """By kind, then id, in load order."""
    defaults: dict[str, str] = field(default_factory=dict)
    """The id of each kind's default entry."""
    glyphs: dict[str, str | None] = field(default_factory=dict)
    """The item that a glyph stands for on every board; None if that is switched off."""

    def scope(self, mod: str | None = None) -> Scope:
        return Scope(self.names, self.entries["effect"], self.asset, mod)

    def get(self, kind: str, name: str, mod: str | None = None, *, loose: bool = False) -> Any:
        """The entry that a name means to a mod. If `loose`, that may be any mod's."""
        if not isinstance(name, str):
            raise GlowsnakeError(f"expected the name of some content, not {name!r}.")
        try:
            kind, full_id = replace(self.scope(mod), loose=loose).resolve_with_kind(kind, name)
        except ValueError as error:
            raise GlowsnakeError(str(error)) from None
        except SwitchedOffError as error:
            raise GlowsnakeError(f"{error}.") from error
        return self.entries[kind][full_id]

    def cue(self, cue: str, theme: Theme) -> str | None:
        """The id of the sound for a moment: the theme's, else the last one to claim it."""
        claims = (
            sound.id for sound in reversed(self.entries["sound"].values()) if sound.cue == cue
        )
        return next(
            (sound for key, sound in theme.sounds.items() if key == cue), next(claims, None)
        )

    def item(self, full_id: str) -> Food | Tile:
        item: Food | Tile = self.entries["food"].get(full_id) or self.entries["tile"][full_id]
        return item

    def effects(self, effects: Any, mod: str | None) -> tuple[EffectCall, ...]:
        """Check effects that Python gives."""
        try:
            return read_effects(effects, self.scope(mod))
        except ValidationError as error:
            mistakes = mistakes_in(error, ("effects",))
            raise GlowsnakeError(" ".join(dotted(m.path) + m.words for m in mistakes)) from None
        except SwitchedOffError as error:
            raise GlowsnakeError(f"{error}.") from error
