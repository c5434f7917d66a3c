"""Leagues: which games are ranked together on the scoreboard."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from glowsnake import Catalog, Change, Game, GlowsnakeError
from glowsnake_frontend.player import daily
from glowsnake_frontend.player.records import score_migrations
from glowsnake_frontend.player.records.change_words import changes_in_words
from glowsnake_frontend.text.language import later, tr

_UNRANKED = {
    "edited": later("The board was edited, so this game is not ranked."),
    "reloaded": later("Mods changed during this game, so it is not ranked."),
}


@dataclass(frozen=True, slots=True)
class League:
    """The games of one ruleset that had the same changes."""

    ruleset: str
    variant: str
    """The changes as JSON, or a daily game's date. Empty if it was played as designed."""
    title: str = field(compare=False)
    changes: str = field(compare=False)
    """The variant, in words."""
    holds: Callable[["League"], bool] = field(default=lambda _: False, compare=False, repr=False)
    """Whether scores that were stored under other ids, or in an older way, belong in it."""


def why_unranked(game: Game) -> str:
    return next((tr(words) for mark, words in _UNRANKED.items() if mark in game.altered), "")


def league_of(game: Game) -> League:
    rules, catalog = game.rules, game.catalog
    if day := daily.day_of(game):
        return League(rules.id, str(day), rules.name, str(day))
    changes = [each for each in game.changes if each.kind != "altered"]
    variant = json.dumps([_fact(each) for each in changes]) if changes else ""
    words = ", ".join(changes_in_words(game, changes))
    league = as_of_today(League(rules.id, variant, rules.name, words), catalog)

    def holds(stored: League) -> bool:
        if _todays_id(catalog, "ruleset", stored.ruleset) != league.ruleset:
            return False
        return league.holds(stored) or score_migrations.would_have_ranked(
            game, stored.variant, stored.changes
        )

    return replace(league, holds=holds)


def usual_league(ruleset: Any, catalog: Catalog) -> League:
    """That of the games which were played as designed."""
    return as_of_today(League(ruleset.id, "", ruleset.name, ""), catalog)


def as_of_today(league: League, catalog: Catalog) -> League:
    """The league under today's ids. It holds the scores that were stored under former ones."""
    ruleset = _todays_id(catalog, "ruleset", league.ruleset)
    variant = _todays_variant(league, catalog)

    def holds(stored: League) -> bool:
        if _todays_id(catalog, "ruleset", stored.ruleset) != ruleset:
            return False
        return _todays_variant(stored, catalog) == variant or score_migrations.words_suffice(
            stored.variant, stored.changes, league.changes
        )

    entry = catalog.content("ruleset").get(ruleset)
    return League(ruleset, variant, entry.name if entry else league.title, league.changes, holds)


def gathered(stored: Iterable[League], catalog: Catalog, first: League) -> list[League]:
    """The leagues that hold these, each score in one of them. `first` is always among them."""
    found = [first]
    for each in sorted(stored, key=lambda each: score_migrations.is_hash(each.variant)):
        if not any(league == each or league.holds(each) for league in found):
            found.append(as_of_today(each, catalog))
    return sorted(found, key=lambda each: (each.ruleset, bool(each.variant)))


def _fact(change: Change) -> list[Any]:
    """A mod is known by its id alone, so that its rankings outlast its updates."""
    return [change.kind, change.content, change.id, change.value]


def _todays_variant(league: League, catalog: Catalog) -> str:
    if not league.changes:  # a hash may have stood for nothing but the ruleset's own mod
        return ""
    try:
        facts = [_todays_fact(catalog, *fact) for fact in json.loads(league.variant)]
    except (ValueError, TypeError, AttributeError):  # a date or a hash
        return league.variant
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
