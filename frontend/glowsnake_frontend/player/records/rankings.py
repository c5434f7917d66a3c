"""Rankings: which games are ranked together on the scoreboard."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from glowsnake import Catalog, Change, Game, GlowsnakeError
from glowsnake.internal import Window
from glowsnake_frontend.player.records import score_migrations
from glowsnake_frontend.player.records.change_words import changes_in_words
from glowsnake_frontend.text.language import tr, tr_later

_UNRANKED = {
    "edited": tr_later("The board was edited, so this game is not ranked."),
    "reloaded": tr_later("Mods changed during this game, so it is not ranked."),
}


@dataclass(frozen=True, slots=True)
class Ranking:
    """The games of one ruleset that had the same changes."""

    ruleset: str
    variant: str
    """The changes as JSON, or the name that a mod gives it. Empty if it was played as designed."""
    title: str = field(compare=False)
    changes: str = field(compare=False)
    """The variant, in words."""
    holds: Callable[["Ranking"], bool] = field(default=lambda _: False, compare=False, repr=False)
    """Tests whether a stored ranking, with older ids or an older format, is part of this one."""

    @property
    def is_named(self) -> bool:
        """Whether a mod has named it."""
        return bool(self.variant) and self.variant == self.changes


def why_unranked(game: Game) -> str:
    return next((tr(words) for mark, words in _UNRANKED.items() if mark in game.altered), "")


def ranking_of(game: Game, window: Window | None = None) -> Ranking:
    """With the `window`, a mod may name the ranking in place of the game's changes."""
    rules, catalog = game.rules, game.catalog
    if name := window and window.ranking_name(game):
        return Ranking(rules.id, name, rules.name, name)
    changes = [each for each in game.changes if each.kind != "altered"]
    variant = json.dumps([_fact(each) for each in changes]) if changes else ""
    words = ", ".join(changes_in_words(game, changes))
    ranking = with_current_ids(Ranking(rules.id, variant, rules.name, words), catalog)

    def holds(stored: Ranking) -> bool:
        if _todays_id(catalog, "ruleset", stored.ruleset) != ranking.ruleset:
            return False
        return ranking.holds(stored) or score_migrations.would_have_ranked(
            game, stored.variant, stored.changes
        )

    return replace(ranking, holds=holds)


def usual_ranking(ruleset: Any, catalog: Catalog) -> Ranking:
    """The ranking of the games that were played as designed."""
    return with_current_ids(Ranking(ruleset.id, "", ruleset.name, ""), catalog)


def with_current_ids(ranking: Ranking, catalog: Catalog) -> Ranking:
    """The ranking under current ids. It includes the scores stored under former ids."""
    ruleset = _todays_id(catalog, "ruleset", ranking.ruleset)
    variant = _todays_variant(ranking, catalog)

    def holds(stored: Ranking) -> bool:
        if _todays_id(catalog, "ruleset", stored.ruleset) != ruleset:
            return False
        return _todays_variant(stored, catalog) == variant or score_migrations.matches_by_words(
            stored.variant, stored.changes, ranking.changes
        )

    entry = catalog.content("ruleset").get(ruleset)
    return Ranking(ruleset, variant, entry.name if entry else ranking.title, ranking.changes, holds)


def merge_rankings(stored: Iterable[Ranking], catalog: Catalog, first: Ranking) -> list[Ranking]:
    """Merge stored rankings that are the same today. The result always includes `first`."""
    found = [first]
    for each in sorted(stored, key=lambda each: score_migrations.is_hash(each.variant)):
        if not any(ranking == each or ranking.holds(each) for ranking in found):
            found.append(with_current_ids(each, catalog))
    return sorted(found, key=lambda each: (each.ruleset, bool(each.variant)))


def _fact(change: Change) -> list[Any]:
    """One change as JSON data. A mod is identified by id alone, so its rankings survive updates."""
    return [change.kind, change.content, change.id, change.value]


def _todays_variant(ranking: Ranking, catalog: Catalog) -> str:
    if not ranking.changes:  # a hash may have stood for nothing but the ruleset's own mod
        return ""
    try:
        facts = [_todays_fact(catalog, *fact) for fact in json.loads(ranking.variant)]
    except (ValueError, TypeError, AttributeError):  # a name or a hash
        return ranking.variant
    return json.dumps(sorted(facts, key=lambda fact: fact[:3]), sort_keys=True)


def _todays_fact(catalog: Catalog, kind: str, content: str, key: str, value: Any) -> list[Any]:
    if kind == "patch":
        key = _todays_id(catalog, content, key)
    elif kind == "rule":  # such as `level`, which names an entry of the kind that it is called
        value = _todays_id(catalog, key, value) if isinstance(value, str) else value
    else:
        mod_id, colon, setting = key.partition(":")
        key = _todays_id(catalog, "mod", mod_id) + colon + setting
    return [kind, content, key, value]


def _todays_id(catalog: Catalog, kind: str, full_id: str) -> str:
    with suppress(GlowsnakeError):  # no such kind
        for today, former in catalog.former_ids(kind).items():
            if full_id in former:
                return today
    return full_id
