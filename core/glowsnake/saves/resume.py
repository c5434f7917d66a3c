"""From a snapshot back to a world, with the mods that it was played with."""

import marshal
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from glowsnake.config.player_config import check_config
from glowsnake.content.contents import Contents
from glowsnake.content.effects import EffectCall
from glowsnake.content.names import SwitchedOffError, noun
from glowsnake.content.ruleset import Ruleset
from glowsnake.content.source import Raw, Source, dotted
from glowsnake.content.table import mistakes_in
from glowsnake.engine.phases.settle import settle
from glowsnake.engine.state.since import RULES_VERSION
from glowsnake.engine.world import World, emit_to
from glowsnake.hookspecs import game_restored
from glowsnake.loader.build.build import Build
from glowsnake.loader.build.keyed_call import KeyedCall
from glowsnake.loader.build.recorded_entries import Recorded, record
from glowsnake.loader.find.same_ids import as_saved
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import GlowsnakeError, InputError, Problem, quoted
from glowsnake.saves.codecs import ImpossibleError
from glowsnake.saves.migrations import SAVE
from glowsnake.saves.mod_migrations import with_todays_mods
from glowsnake.saves.restore import json_table, restore
from glowsnake.saves.schema import StoredGame, StoredMod, validated
from glowsnake.saves.snapshot import mods_in_use, snapshot

_SAVE = Source("the save")
_MOST_LOSSES_NAMED = 20


def resume(
    base: Build,
    data: Mapping[str, Any],
    recorded: Recorded | None,
    *,
    strict: bool,
    replaying: bool = False,
) -> tuple[World, Build]:
    """The world of a snapshot, and the build that has its mods, and any `recorded` entries.

    Only a replay keeps an old rules version. An old save goes on by today's rules.
    """
    stored = validated(StoredGame, data, SAVE)
    mods = [vars(mod) for mod in stored.mods]
    used: dict[str, Any] = {"mods": mods, "replaced": stored.replaced, "patches": stored.patches}
    used = with_todays_mods(used, base.installed.mods)
    build = build_with(base, used)
    changes = {} if build is base else _changes(build, [StoredMod(**mod) for mod in used["mods"]])
    if recorded is not None:
        build = _with_entries(build, recorded)
    lost = frozenset(changes)
    rules = _known_rules(build, stored.rules, lost)
    world, gone = restore(build.contents, rules, stored, lost, strict=strict)
    may_be_older_than_its_rules = changes or replaying or "reloaded" in world.altered
    if not may_be_older_than_its_rules:
        _check_size(world)
    _report_losses(world, changes, gone, "the replay" if replaying else _SAVE.file)
    if changes and not replaying:  # a replay is of a game that had its mods as they were
        world.altered.add("reloaded")
    if not replaying:
        world.rules_version = RULES_VERSION
    start = snapshot(world) if changes else SAVE.upgraded(data) | used
    world.origin = start | {"rules_version": world.rules_version}
    return world, build


def build_with(base: Build, used: Mapping[str, Any]) -> Build:
    """The build that has the mods, settings and patches that `mods_in_use` has listed."""
    if used == mods_in_use(base.contents):
        return base
    mods = [StoredMod(**mod) for mod in used["mods"]]
    return _as_it_was(base, mods, used["replaced"], used["patches"])


def announce(world: World, saved: Mapping[str, Any], *, changed_only: bool) -> None:
    """Tell the mods of a snapshot that it has been restored. `world.game` must be set."""
    versions = {mod["id"]: mod["version"] for mod in saved["mods"]}
    if changed_only:
        changed = {problem.mod for problem in world.guard.problems}
        versions = {mod_id: version for mod_id, version in versions.items() if mod_id in changed}
    told = send_restored(world, versions)
    if told and (world.verb_used or told - world.contents.names.built_in):
        world.origin = snapshot(world)


def send_restored(world: World, versions: Mapping[str, str]) -> set[str]:
    """Send `game_restored` to these mods, each with its own version. Returns those that listen."""
    handlers = [h for h in world.contents.hooks.handlers if h.spec.key == game_restored.__name__]
    told = {handler.callback.mod for handler in handlers} & versions.keys()
    if told:
        with world.working():
            emit_to(world, game_restored, {mod: {"saved_version": versions[mod]} for mod in told})
            settle(world, refill=False)
    return told


def _report_losses(
    world: World, changes: Mapping[str, str], gone: Mapping[tuple[str, str], int], file: str
) -> None:
    """One warning for each mod that has changed, or whose content the game has lost."""
    losses: dict[str, list[str]] = {mod_id: [] for mod_id in changes}
    for (kind, full_id), count in gone.items():
        if kind != "ai":  # the default AI stands in
            mod_id = full_id.partition(":")[0]
            losses.setdefault(mod_id, []).append(_counted(count, kind, full_id))
    for mod_id, things in losses.items():
        change = changes.get(mod_id, "has content that is not in play")
        message = f"the mod {quoted(mod_id)} {change}."
        if things:
            message += f" The game has lost {', '.join(things[:_MOST_LOSSES_NAMED])}."
        world.guard.report(Problem(file, 0, message, mod_id, warning=True))


def _counted(count: int, kind: str, full_id: str) -> str:
    """Such as `3 "fruit:apple" items`."""
    word = kind if kind == "item" else noun(kind)
    if count != 1:
        word += "es" if word.endswith("s") else "s"
    return f"{count:,} {quoted(full_id)} {word}"


def _with_entries(build: Build, recorded: Recorded) -> Build:
    """If the mods' code no longer takes the old entries, today's are used."""
    if record(build.contents, recorded.get("level", {})) == recorded:
        return build
    try:
        old = build.variant(replace(build.choices, recorded=recorded), ["entries", recorded])
    except (ValueError, TypeError, RecursionError, InputError):
        raise GlowsnakeError("this replay is damaged: its entries cannot be read.") from None
    return old if old.contents.mods.keys() == build.contents.mods.keys() else build


def _check_size(world: World) -> None:
    level = world.contents.entries["level"].get(world.level or "")
    wanted = level.picture.size if level else world.rules.size
    if (size := (world.board.width, world.board.height)) != wanted:
        raise ImpossibleError(f"its board has the size {size}, but its rules say {wanted}.")


def _as_it_was(base: Build, mods: list[StoredMod], replaced: list[str], patch_text: str) -> Build:
    """The save's mods, settings and patches. A mod that the player has switched off stays off."""
    shipped = [mod.id for mod in mods if not mod.fingerprint]
    added = [mod.id for mod in mods if mod.fingerprint]
    installed, choices = base.installed.before_fallback or base.installed, base.choices
    off = {m.folder for m in base.installed.mods.values() if choices.switches.get(m.id) is False}
    if (found := as_saved(installed.mods, shipped, added, replaced)) != installed.mods:
        installed = replace(installed, mods=found)
    there = [mod for mod in mods if mod.id in found]
    settings = {mod.id: _still_allowed(mod, found[mod.id]) for mod in there}
    stand_ins = [mod.id for mod in found.values() if mod.shipped and mod.usual_id in replaced]
    ids = frozenset([*(mod.id for mod in there), *stand_ins])
    switches = {mod.id: False for mod in found.values() if mod.folder in off}
    unchanged = len(there) == len(mods) and all(
        mod.fingerprint == found[mod.id].fingerprint for mod in there
    )
    for patches in [json_table(patch_text), *([] if unchanged else [{}])]:
        try:
            config = check_config(_SAVE, {"settings": settings, "patch": patches})
            config = replace(config, options=choices.config.options)
            wanted = replace(
                choices, config=config, switches=switches, wanted=ids, settings=(), recorded=None
            )
            return base.variant(
                wanted, ["save", settings, patches, shipped, added, replaced], installed
            )
        except InputError as error:
            refusal = error.problems[0].message
    raise GlowsnakeError(f"this save is damaged: {refusal}")


def _still_allowed(mod: StoredMod, now: FoundMod) -> dict[str, Any]:
    allowed = {}
    for saved, value in mod.settings.items():
        name = now.setting_named(saved) or saved
        try:
            allowed[name] = now.settings[name].check(value)
        except (KeyError, ValueError):
            continue  # the mod has changed, and `_changes` will say so
    return allowed


def _changes(build: Build, mods: list[StoredMod]) -> dict[str, str]:
    """For each saved mod that is not as it was, the end of a sentence that says how."""
    changes = {}
    for mod in mods:
        now = build.mod_infos.get(mod.id)
        if now is None:
            changes[mod.id] = "is missing, so the game goes on without it"
        elif now.state != "on":
            changes[mod.id] = f"{now.reason}, so the game goes on without it"
        elif now.version != mod.version:
            changes[mod.id] = f"has changed from version {mod.version} to {now.version}"
        elif build.installed.mods[mod.id].fingerprint != mod.fingerprint:
            changes[mod.id] = "has changed since the game was saved"
        elif any(now.values.get(name) != value for name, value in mod.settings.items()):
            changes[mod.id] = "does not take the settings that were saved"
    return changes


def _known_rules(build: Build, table: Raw, lost: frozenset[str]) -> Ruleset:
    """Cached, since seeking in a replay restores the same rules over and over."""
    try:
        key = marshal.dumps((table, sorted(lost)), 2)  # exact, where 1 == 1.0 == True
    except ValueError:  # not plain data
        return surviving_rules(build.contents, table, lost)
    call = KeyedCall(key, lambda: surviving_rules(build.contents, table, lost))
    rules: Ruleset = build.saved_rules(call)
    return rules


def surviving_rules(contents: Contents, table: Raw, lost: frozenset[str]) -> Ruleset:
    """The saved rules, without the keys that need content of the `lost` mods."""
    model, scope = contents.models["ruleset"], replace(contents.scope(), lost=lost)

    def read(part: Raw) -> Ruleset | str:
        try:
            rules = model.model_validate(part, context=scope)
        except ValidationError as error:
            mistake = mistakes_in(error)[0]
            return dotted(("rules", *mistake.path)) + mistake.words
        except SwitchedOffError as error:
            return f"{error}."
        assert isinstance(rules, Ruleset)
        return rules

    if lost:
        # A key that shared its name with a lost mod's was saved in full, and is now short.
        in_order = sorted(table, key=lambda key: ":" in key)
        table = {model._added_keys.find(key, None): table[key] for key in in_order}
        table = {
            key: value for key, value in table.items() if not isinstance(read({key: value}), str)
        }
    rules = read(table)
    if isinstance(rules, str):
        raise ImpossibleError(rules)
    return _with_authors(rules, contents.entries["ruleset"].get(rules.id))


def _with_authors(rules: Ruleset, declared: Ruleset | None) -> Ruleset:
    """Swap saved effects for equal declared ones, which know the mod to blame for a fault."""
    same = {
        key: calls
        for key, calls in declared or ()
        if isinstance(calls, tuple)
        and any(isinstance(call, EffectCall) for call in calls)
        and [call.table() for call in calls] == [call.table() for call in rules[key] or ()]
    }
    return rules.model_copy(update=same)
