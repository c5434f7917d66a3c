"""A game's changes in words. They are English, as the scoreboard stores them."""

import json
from collections.abc import Sequence

from glowsnake import Change, Game
from glowsnake_frontend.text.language import in_english
from glowsnake_frontend.text.wording import cells_a_second, minutes

SOME_PATCH = in_english("changed content")
_MOST_PATCHES_NAMED = 3


def changes_in_words(game: Game, changes: Sequence[Change]) -> list[str]:
    rules = [rule_in_words(game, each.id) for each in changes if each.kind == "rule"]
    return [*rules, *_mods_in_words(changes), *_patches_in_words(changes)]


def _mods_in_words(changes: Sequence[Change]) -> list[str]:
    """A mod's settings follow its name, as in "Fog radius 3"."""
    mods: dict[str, str] = {}
    for change in changes:
        mod_id, _, setting = change.id.partition(":")
        if change.kind == "without":
            mods[mod_id] = in_english("without {mod}", mod=change.name)
        elif change.kind == "mod":
            mods[mod_id] = change.name
        elif change.kind == "setting":
            mods[mod_id] = f"{mods.get(mod_id, change.name)} {in_words(setting, change.value)}"
    return list(mods.values())


def _patches_in_words(changes: Sequence[Change]) -> list[str]:
    names = dict.fromkeys(each.name for each in changes if each.kind == "patch")
    if len(names) > _MOST_PATCHES_NAMED:
        return [SOME_PATCH]
    return [in_english("changed {name}", name=name) for name in names]


def rule_in_words(game: Game, key: str) -> str:
    """A changed rule as text, in the units of the New game screen."""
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
    return in_words(key, game.overrides[key])


def in_words(key: str, value: object) -> str:
    if isinstance(value, bool):
        value = "on" if value else "off"
    shown = value.rpartition(":")[2] if isinstance(value, str) else json.dumps(value)
    return f"{key.replace('_', ' ')} {shown}"
