"""From a snapshot back to a game, with the mods that it was played with."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import ValidationError

from glowsnake.content.effects import EffectCall
from glowsnake.content.names import SwitchedOffError
from glowsnake.content.ruleset import Ruleset
from glowsnake.content.source import Raw, Source, dotted
from glowsnake.content.table import Table, mistakes_in
from glowsnake.engine.game import Game
from glowsnake.engine.restore import ImpossibleError, Restorer
from glowsnake.engine.stored import StoredGame, StoredMod
from glowsnake.engine.world import World
from glowsnake.loader.catalog import Catalog
from glowsnake.loader.config import check_config
from glowsnake.migrations import upgraded
from glowsnake.problems import GlowsnakeError, InputError, Problem, quoted

Stored = TypeVar("Stored", bound=Table)
_SAVE = Source("the save")


def read_stored(model: type[Stored], data: Any, sort: str) -> Stored:
    """Check stored data of one sort."""
    if not isinstance(data, Mapping) or data.get("glowsnake") != sort:
        raise GlowsnakeError(f"this is not a Glowsnake {sort}.")
    try:
        return model.model_validate(upgraded(sort, data))
    except ValidationError as error:
        path, words, _ = mistakes_in(error)[0]
        raise GlowsnakeError(f"this {sort} is damaged: {dotted(path) or 'it'}{words}") from None


def restore(base: Catalog, snapshot: Mapping[str, Any], *, strict: bool) -> Game:
    stored = read_stored(StoredGame, snapshot, "save")
    same = all(snapshot[key] == value for key, value in base._setup().items())
    catalog = base if same else _as_it_was(base, stored)
    changes = _changes(base, catalog, stored.mods)
    lost = frozenset(changes)
    game = fill(catalog, surviving_rules(catalog, stored.rules, lost), stored, lost, strict=strict)
    world = game._world
    if not (changes or "reloaded" in world.altered):  # else the board is older than its rules
        _check_size(game)
    for mod_id, words in changes.items():
        world.guard.report(
            Problem(_SAVE.file, 0, f"the mod {quoted(mod_id)} {words}.", mod_id, True)
        )
    if changes:
        world.altered.add("reloaded")
    world.origin = game.snapshot() if changes else dict(snapshot)
    return game


def fill(
    catalog: Catalog, rules: Ruleset, stored: StoredGame, lost: frozenset[str], *, strict: bool
) -> Game:
    world = World(catalog, rules, stored.state.seed, strict=strict)
    game = Game(world)
    world.overrides, world.altered = _table(stored.overrides), set(stored.altered)
    Restorer(world, lost).fill(stored.state, stored.names)
    return game


def _check_size(game: Game) -> None:
    wanted = game.level.picture.size if game.level else game.rules.size
    if game.size != wanted:
        raise ImpossibleError(f"its board has the size {game.size}, but its rules say {wanted}.")


def _table(text: str) -> Raw:
    try:
        table = json.loads(text)
    except (ValueError, RecursionError):
        table = None
    if not isinstance(table, dict):
        raise GlowsnakeError("this save is damaged: its changes to the rules cannot be read.")
    return table


def _as_it_was(base: Catalog, stored: StoredGame) -> Catalog:
    """The save's mods, settings and patches. A mod that the player has switched off stays off."""
    found, choices = base._build.installed.mods, base._build.choices
    there = [mod for mod in stored.mods if mod.id in found]
    settings = {mod.id: _still_allowed(mod, found[mod.id].settings) for mod in there}
    ids = frozenset(mod.id for mod in there)
    switches = {mod_id: on for mod_id, on in choices.switches.items() if not on}
    unchanged = len(there) == len(stored.mods) and all(
        m.fingerprint == found[m.id].fingerprint for m in there
    )
    for patches in [_table(stored.patches), *([] if unchanged else [{}])]:
        try:
            config = check_config(_SAVE, {"settings": settings, "patch": patches}, [])
            config = replace(config, options=choices.config.options)
            wanted = replace(choices, config=config, switches=switches, wanted=ids, settings=())
            return base._variant(wanted, ["save", settings, patches])
        except InputError as error:
            refusal = error.problems[0].message
    raise GlowsnakeError(f"this save is damaged: {refusal}")


def _still_allowed(mod: StoredMod, declared: Mapping[str, Any]) -> dict[str, Any]:
    allowed = {}
    for name, value in mod.settings.items():
        try:
            allowed[name] = declared[name].check(value)
        except (KeyError, ValueError):
            continue  # the mod has changed, and `_changes` will say so
    return allowed


def _changes(base: Catalog, catalog: Catalog, mods: list[StoredMod]) -> dict[str, str]:
    changes = {}
    for mod in mods:
        now = catalog.mods.get(mod.id)
        if now is None:
            changes[mod.id] = "is missing, so the game goes on without it"
        elif now.state != "on":
            changes[mod.id] = f"{now.reason}, so the game goes on without it"
        elif now.version != mod.version:
            changes[mod.id] = f"has changed from version {mod.version} to {now.version}"
        elif base._build.installed.mods[mod.id].fingerprint != mod.fingerprint:
            changes[mod.id] = "has changed since the game was saved"
        elif any(now.values.get(name) != value for name, value in mod.settings.items()):
            changes[mod.id] = "does not take the settings that were saved"
    return changes


def surviving_rules(catalog: Catalog, table: Raw, lost: frozenset[str]) -> Ruleset:
    """The rules as they were resolved, less those that need what is lost."""
    model, scope = catalog._build.models["ruleset"], replace(catalog._contents.scope(), lost=lost)

    def read(part: Raw) -> Ruleset | str:
        try:
            rules = model.model_validate(part, context=scope)
        except ValidationError as error:
            path, words, _ = mistakes_in(error)[0]
            return dotted(("rules", *path)) + words
        except SwitchedOffError as error:
            return f"{error}."
        assert isinstance(rules, Ruleset)
        return rules

    if lost:
        table = {
            key: value for key, value in table.items() if not isinstance(read({key: value}), str)
        }
    rules = read(table)
    if isinstance(rules, str):
        raise ImpossibleError(rules)
    return _with_authors(rules, catalog.content("ruleset").get(rules.id))


def _with_authors(rules: Ruleset, declared: Ruleset | None) -> Ruleset:
    """Saved effects do not say which mod wrote them, which the guard needs. Declared ones do."""
    same = {
        key: calls
        for key, calls in declared or ()
        if isinstance(calls, tuple)
        and any(isinstance(call, EffectCall) for call in calls)
        and [call.table() for call in calls] == [call.table() for call in rules[key] or ()]
    }
    return rules.model_copy(update=same)
