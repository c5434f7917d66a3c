"""Leagues: which games are ranked together on the scoreboard."""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any

from glowsnake import Game, ModInfo
from glowsnake_frontend.player import daily, medals
from glowsnake_frontend.player.influence import Influence
from glowsnake_frontend.text.language import in_english, later, tr
from glowsnake_frontend.text.wording import cells_a_second, minutes

_UNRANKED = {
    "edited": later("The board was edited, so this game is not ranked."),
    "reloaded": later("Mods changed during this game, so it is not ranked."),
}


@dataclass(frozen=True, slots=True)
class League:
    """The games of one ruleset that had the same changes to rules and mods."""

    ruleset: str
    variant: str
    """A hash of the changes. Empty if nothing was changed."""
    title: str = field(compare=False)
    changes: str = field(compare=False)
    """The variant, in words."""


def why_unranked(game: Game) -> str:
    return next((tr(words) for mark, words in _UNRANKED.items() if mark in game.altered), "")


def league_of(game: Game) -> League:
    """Only what can change the game counts: a mod that adds another mode does not."""
    if day := daily.day_of(game):
        return League(game.rules.id, str(day), game.rules.name, str(day))
    snapshot, rules = game.snapshot(), game.rules
    overrides, patches = dict(game.overrides), _pruned(json.loads(snapshot["patches"]))
    mixed_in = _take_twists(overrides, game)
    influence = Influence(game.catalog, rules)
    if isinstance(patches, dict) and patches:
        # What a patch has switched off is no longer among the things that the game can meet.
        as_shipped = _as_shipped(game)
        kept = [each.patches_in_play(patches) for each in (influence, as_shipped) if each]
        patches = {k: {**kept[0][k], **kept[-1][k]} for k in kept[0]} if as_shipped else patches
        patches = _pruned(patches)
    facts: list[object] = [each for each in (overrides, patches) if each]
    words = [_rule_in_words(key, game) for key in sorted(overrides)]
    owners = {each.partition(":")[0] for each in (rules.id, *rules.lineage, rules.level or "")}
    prints = {each["id"]: each["fingerprint"] for each in snapshot["mods"]}
    for mod in sorted(game.catalog.mods.values(), key=lambda mod: mod.id):
        ours = mod.origin in ("built-in", "bundled")
        if mod.state != "on":
            if mod.origin == "built-in" and _is_missed(mod, game):
                facts.append(["without", mod.id])
                words.append(in_english("without {mod}", mod=mod.name))
            continue
        belongs = mod.id in {*owners, *rules.mods} - mixed_in or mod.origin == "built-in"
        if not (belongs or mod.twist or influence.includes(mod)):
            continue
        if not (belongs or mod.twist) and ours and "level" not in overrides:
            belongs = any(each.startswith(f"{mod.id}:") for each in influence.named)
        usual = {name: each.default for name, each in mod.settings.items()}
        usual |= rules.mods.get(mod.id, {})
        changed = {name: value for name, value in mod.values.items() if value != usual[name]}
        settings = "".join(f" {_in_words(name, value)}" for name, value in changed.items())
        if changed or not belongs:
            words.append(mod.name + settings)
        elif ours:
            continue
        facts.append([mod.id, changed, "" if ours else prints.get(mod.id)])
    if patches:
        words.append(in_english("changed content"))
    text = json.dumps(facts, sort_keys=True)
    variant = hashlib.sha256(text.encode()).hexdigest()[:16] if facts else ""
    return League(rules.id, variant, rules.name, ", ".join(words))


def _take_twists(overrides: dict[str, Any], game: Game) -> set[str]:
    """Remove a mix from the changed rules, so that it counts as those mods being on would.

    Returns the twists in it that the ruleset does not bring by itself.
    """
    given, mods = overrides.get("mods", {}), game.catalog.mods
    twists = {
        i for i, value in given.items() if value in ({}, True) and i in mods and mods[i].twist
    }
    if twists:
        del overrides["mods"]
        if rest := {mod_id: value for mod_id, value in given.items() if mod_id not in twists}:
            overrides["mods"] = rest
    usual = game.catalog.content("ruleset").get(game.rules.id)
    return twists - {*(usual.mods if usual else ()), game.rules.id.partition(":")[0]}


def _as_shipped(game: Game) -> Influence | None:
    """The game's ruleset with every plugin on and no patches. None if it is not a plugin's."""
    rules = daily.shipped().content("ruleset").get(game.rules.id)
    return Influence(daily.shipped(), rules) if rules and "spawn" not in game.overrides else None


def _is_missed(plugin: ModInfo, game: Game) -> bool:
    if plugin.id == medals.KEY or plugin.parts & {
        "music",
        "skin",
        "achievement",
    }:  # none changes a score
        return False
    influence = _as_shipped(game)
    if plugin.steps_aside:  # 1.0.0's saves lack it. What has needed it is missed in its place.
        named = influence.reachable if influence else ()
        return any(each.startswith(f"{plugin.id}:") for each in named)
    return influence.includes(plugin) if influence else True


def _pruned(value: object) -> object:
    """Drop empty tables. Switching a food off and on again can leave one in the config."""
    if not isinstance(value, dict):
        return value
    return {key: part for key, whole in value.items() if (part := _pruned(whole)) != {}}


def _rule_in_words(key: str, game: Game) -> str:
    """Describe a changed rule, in the units of the New game screen."""
    rules = game.rules
    match key:
        case "interval_ms":
            return in_english("speed {number}", number=cells_a_second(rules.interval_ms))
        case "time_limit_s":
            limit = in_english("time limit {time}", time=minutes(rules.time_limit_s))
            return limit if rules.time_limit_s else in_english("no clock")
        case "size":
            return in_english(
                "size {number}×{number2}", number=rules.size[0], number2=rules.size[1]
            )
    return _in_words(key, game.overrides[key])


def _in_words(key: str, value: object) -> str:
    if isinstance(value, bool):
        value = "on" if value else "off"
    shown = value.rpartition(":")[2] if isinstance(value, str) else json.dumps(value)
    return f"{key.replace('_', ' ')} {shown}"
