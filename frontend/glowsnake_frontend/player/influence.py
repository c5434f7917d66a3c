"""Which mods and patches can change how a game goes."""

import json
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from glowsnake import Catalog, ModInfo

_PLACED = ("food", "tile", "status")
_WAITING = {
    *_PLACED,
    "level",
    "ruleset",
    "theme",
    "sound",
    "shader",
    "music",
    "skin",
    "achievement",
}
"""Kinds of content that do nothing to a game unless its rules lead to them."""


class Influence:
    """What a ruleset leads to, in one catalog."""

    def __init__(self, catalog: Catalog, rules: Any) -> None:
        self._catalog, self._rules = catalog, rules

    @cached_property
    def named(self) -> set[str]:
        """The ids that the rules name, or the levels of their mod, or what those name in turn."""
        rules, owner = self._rules, self._rules.id.partition(":")[0]
        levels = self._catalog.content("level").values()
        own = [each for each in levels if each.id == rules.level or each.id.startswith(f"{owner}:")]
        glyphs = {glyph for level in own for _, glyph in level.picture.glyphs()}
        drawn = [each for each in self._entries.values() if getattr(each, "glyph", "") in glyphs]
        return self._reached([rules, *own, *drawn])

    @cached_property
    def reachable(self) -> set[str]:
        """Those, and the foods that a spawner with no list of its own can deal."""
        dealt = any(spawner.foods is None for spawner in self._rules.spawn.values())
        foods = [food for food in self._catalog.content("food").values() if dealt and food.weight]
        return self.named | self._reached(foods)

    def includes(self, mod: ModInfo) -> bool:
        """Whether the game could go differently without this mod."""
        if any(each.startswith(f"{mod.id}:") for each in self.reachable):
            return True
        if mod.origin == "bundled" and "ruleset" in mod.parts:
            return False  # our own modes keep to their rulesets, and a test holds them to that
        # Neither a save format nor a line-up changes the rules.
        aside = [*self._catalog.content("save"), *self._catalog.content("ai")]
        if mod.origin == "built-in" and any(each.startswith(f"{mod.id}:") for each in aside):
            return False
        return bool(mod.parts - _WAITING)

    def patches_in_play(self, patches: Mapping[str, Any]) -> dict[str, Any]:
        """The player's patches, without those to content that the game never meets."""
        met = {*self.reachable, *self._rules.lineage}
        met |= {each.partition(":")[2] for each in met}
        # A patch can give a weight to a food that had none.
        dealt = any(spawner.foods is None for spawner in self._rules.spawn.values())
        kept = {}
        for kind, entries in patches.items():
            whole = kind not in _WAITING or (kind == "food" and dealt)
            kept[kind] = {name: t for name, t in entries.items() if whole or name in met}
        return {kind: each for kind, each in kept.items() if kind not in ("theme", "sound")}

    @cached_property
    def _entries(self) -> dict[str, Any]:
        """By kind and id, since a food and its status often share an id."""
        content = self._catalog.content
        return {f"{kind} {i}": each for kind in _PLACED for i, each in content(kind).items()}

    def _reached(self, entries: list[Any]) -> set[str]:
        reached: set[str] = set()
        while entries:
            text = json.dumps(
                [each.model_dump(mode="json") for each in entries], ensure_ascii=False
            )
            fresh = set(re.findall(r'"([^":\s]+:[^":\s]+)"', text)) - reached
            reached |= fresh
            entries = [each for each in self._entries.values() if each.id in fresh]
        return reached
