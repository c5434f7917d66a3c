"""What a level can be drawn with: the foods, tiles and brushes of the mods in use."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from glowsnake import Catalog, Game, GlowsnakeError
from glowsnake_frontend.editor.edits import items_of
from glowsnake_frontend.game_setup.seats import HUMAN
from glowsnake_frontend.player.modes import needing_consent
from glowsnake_frontend.player.session import Session

EDITOR_GROUP = "Editor"
"""A mod of this `group` is in the palette even while it is off. A level switches it on."""


@dataclass(frozen=True, slots=True)
class Token:
    """An entry of the palette that is no food or tile. It is drawn as a food is."""

    id: str
    name: str
    description: str
    icon: tuple[str, ...]
    color: str
    key: str = ""
    size: float = 1


class Things:
    def __init__(self, session: Session, size: tuple[int, int], rules: Mapping[str, Any]) -> None:
        """For a level of this size, whose ruleset has these keys."""
        self.base = _base_of(session.catalog, rules)
        """The ruleset that the level's extends, or the default one if that is switched off."""
        self.game = _empty_game(session.catalog, self.base, size, rules)
        self.catalog = self.game.catalog
        tokens = [
            Token(b.id, b.name, b.description, (b.icon,), b.color, b.key, b.size)
            for b in session.window.editor_brushes(self.game)
        ]
        tiles, foods = items_of(self.catalog)
        self.entries: list[Any] = [*tiles, *tokens, *foods]
        self.items: dict[str, Any] = {each.id: each for each in (*tiles, *foods)}
        self.tokens = {(each.key, each.id): each for each in tokens}
        self.keys = {each.key for each in tokens}


def _base_of(catalog: Catalog, rules: Mapping[str, Any]) -> Any:
    try:
        return catalog.get("ruleset", str(rules["extends"]) if "extends" in rules else None)
    except GlowsnakeError:
        return catalog.get("ruleset")


def _empty_game(
    catalog: Catalog, base: Any, size: tuple[int, int], rules: Mapping[str, Any]
) -> Game:
    own = rules["mods"] if isinstance(rules.get("mods"), dict) else {}
    offered = {mod.id: True for mod in catalog.mods.values() if mod.group == EDITOR_GROUP}
    mods = {
        mod: value
        for mod, value in (offered | own).items()
        if mod in catalog.mods and not needing_consent(catalog, [mod])
    }
    bare = {"size": list(size), "mods": mods}
    wanted = bare | {"scatter": dict.fromkeys(base.scatter if base else (), 0)}
    wanted |= {key: rules[key] for key in ("walls", "theme", "colors") if key in rules}
    try:
        return catalog.new_game(base.id if base else "", seats=[HUMAN], rules=wanted)
    except GlowsnakeError:  # trying the level says why, and it must be possible to mend it
        return catalog.new_game("", seats=[HUMAN], rules=bare)
