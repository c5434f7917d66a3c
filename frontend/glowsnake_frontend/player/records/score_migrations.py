"""Matches scores in the old format to today's rankings. No row is rewritten.

Old rows hold a hash of the game's changes, and the changes in words. The words describe everything
except a patch's content, so the hash is recomputed only for patches.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from typing import Any

from glowsnake import Game, ModInfo
from glowsnake.internal import old_hash_of
from glowsnake_frontend.player.records.change_words import (
    SOME_PATCH,
    changes_in_words,
    in_words,
    rule_in_words,
)


def is_hash(variant: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{16}", variant))


def matches_by_words(variant: str, words: str, todays_words: str) -> bool:
    """Whether an old ranking matches a current one, judged by its words alone."""
    return is_hash(variant) and SOME_PATCH not in words and words == todays_words


def would_have_ranked(game: Game, variant: str, words: str) -> bool:
    """Whether this game would have been stored in an old ranking of its ruleset.

    The old words may also name mods, rules and patches that no longer count as changes.
    """
    if not is_hash(variant):
        return False
    said = _parts([words]) - {""}
    for mod_id, former in game.catalog.former_ids("mod").items():  # a mod's id may be its name
        said = {game.catalog.mods[mod_id].name if each in former else each for each in said}
    needed = _parts(changes_in_words(game, [c for c in game.changes if c.kind != "patch"]))
    true = [rule_in_words(game, key) for key in game.overrides]
    true += [_mod_in_words(game, mod) for mod in game.catalog.mods.values()]
    if not needed <= said <= _parts([*true, SOME_PATCH]):
        return False
    if SOME_PATCH in said:
        return variant in _hashes(game, said)
    return not any(change.kind == "patch" for change in game.changes)


def _parts(words: list[str]) -> set[str]:
    return {part for each in words for part in each.split(", ")}


def _changed_settings(game: Game, mod: ModInfo) -> dict[str, Any]:
    usual = {name: each.default for name, each in mod.settings.items()}
    usual |= game.rules.mods.get(mod.id, {})
    return {name: value for name, value in mod.values.items() if value != usual[name]}


def _mod_in_words(game: Game, mod: ModInfo) -> str:
    if mod.state != "on":
        return f"without {mod.name}"
    settings = _changed_settings(game, mod).items()
    return " ".join([mod.name, *(in_words(name, value) for name, value in settings)])


def _hashes(game: Game, said: set[str]) -> Iterator[str]:
    snapshot, rules = game.snapshot(), game.rules
    owners = {each.partition(":")[0] for each in (*rules.lineage, rules.level or "")}
    mods: list[object] = []
    for mod in sorted(game.catalog.mods.values(), key=lambda mod: mod.id):
        named = _parts([_mod_in_words(game, mod)]) <= said
        added = not mod.shipped
        if mod.state != "on":
            mods += [["without", mod.id]] if named else []
        elif named or (added and mod.id in {*owners, *rules.mods}):
            files = old_hash_of(game.catalog, mod.id) if added else ""
            mods.append([mod.id, _changed_settings(game, mod), files])
    no_twists = {key: value for key, value in game.overrides.items() if key != "mods"}
    for overrides in (game.overrides, no_twists):
        for patches in _hashed_patches(game, json.loads(snapshot["patches"])):
            facts = [*(each for each in (overrides, _pruned(patches)) if each), *mods]
            yield hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def _hashed_patches(game: Game, patches: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Each set of patches that an old release may have hashed for this game.

    1.0.0 hashed all of them. 1.1.0 kept only those that the game could meet, plus every food's
    if the game spawned foods by weight.
    """
    yield patches
    met = {change.id for change in game.changes if change.kind == "patch"} | {*game.rules.lineage}
    met |= {each.partition(":")[2] for each in met}
    kept = {
        kind: {name: table for name, table in tables.items() if name in met}
        for kind, tables in patches.items()
    }
    yield kept
    yield kept | {"food": patches.get("food", {})}


def _pruned(value: object) -> object:
    """A value without empty tables, which switching a food off and on can leave in the config."""
    if not isinstance(value, dict):
        return value
    return {key: part for key, whole in value.items() if (part := _pruned(whole)) != {}}
