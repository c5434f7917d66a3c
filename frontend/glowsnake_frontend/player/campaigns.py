"""The campaigns of all installed mods, and how far the player has come in each."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from glowsnake import Catalog, Game, GlowsnakeError, ModInfo
from glowsnake.internal import shipped_key
from glowsnake_frontend.text.language import in_english

KIND = "campaign"
_PLUGIN = "campaigns"
_KIND_IN_FULL = f"builtin_{_PLUGIN}:{KIND}"
"""It declares the kind and the key `goal`, and keeps the stars in its profile."""


@dataclass(frozen=True, slots=True)
class Offer:
    """A campaign as a menu lists it, before any code has run."""

    name: str
    description: str
    mod: str
    campaign: str | None
    """None while its mod is off, for the mod's first."""


@dataclass(frozen=True, slots=True)
class Mission:
    rules: Any
    number: int
    """From 1."""
    chapter: int
    stars: frozenset[int]
    """Those that have been won. 0 is the one for the goal."""
    best_ms: int | None
    open: bool

    @property
    def goal(self) -> Any:
        return goal_of(self.rules)

    @property
    def star_count(self) -> int:
        return _star_count(self.rules)


@dataclass(frozen=True, slots=True)
class Progress:
    campaign: Any
    missions: tuple[Mission, ...]

    @property
    def offer(self) -> Offer:
        entry = self.campaign
        return Offer(entry.name, entry.description, entry.id.partition(":")[0], entry.id)

    @property
    def stars(self) -> tuple[int, int]:
        """Those won, and all that there are."""
        missions = self.missions
        return sum(len(each.stars) for each in missions), sum(each.star_count for each in missions)

    @property
    def finished(self) -> bool:
        return all(each.stars for each in self.missions)

    @property
    def reached(self) -> Mission:
        """The first mission that is left to win; then the first that lacks a star."""
        return min(
            self.missions, key=lambda each: (bool(each.stars), len(each.stars) == each.star_count)
        )

    def find(self, ruleset: str | None) -> Mission | None:
        return next((each for each in self.missions if each.rules.id == ruleset), None)


def goal_of(rules: Any) -> Any:
    return shipped_key(rules, f"{_PLUGIN}:goal")


def campaigns_in(catalog: Catalog) -> Mapping[str, Any]:
    """Those of the mods that are on."""
    if not _plugin(catalog):
        return {}
    return catalog.content(_KIND_IN_FULL)


def offers_of(catalog: Catalog) -> list[Offer]:
    """Listing them runs no code. A mod that is off lends its own name to its campaign."""
    offers = [Progress(each, ()).offer for each in campaigns_in(catalog).values()]
    return offers + [Offer(m.name, m.description, m.id, None) for m in _switched_off(catalog)]


def only_on_maps(catalog: Catalog) -> set[str]:
    """The rulesets that a mod has for its campaign alone, which are no modes."""
    rulesets = {each for mod in _switched_off(catalog) for each in mod.rulesets}
    for key, campaign in campaigns_in(catalog).items():
        owner = key.partition(":")[0]
        rulesets |= {each for each in _missions(campaign) if each.startswith(f"{owner}:")}
    return rulesets


def campaign_of(game: Game) -> Any:
    """The campaign that a game is a mission of, if any. A borrowed mode is just that mode."""
    if game.rules.id not in only_on_maps(game.catalog):
        return None
    return next(c for c in campaigns_in(game.catalog).values() if game.rules.id in _missions(c))


def stars_won(game: Game, mission: Mission) -> list[int]:
    """In this game alone. The plugin marks each with a counter."""
    plugin, stars = _plugin(game.catalog), range(mission.star_count)
    return [star for star in stars if plugin and game.counter(f"{plugin.id}:star_{star}")]


def load_offer(catalog: Catalog, offer: Offer, profiles: Mapping[str, Any]) -> Progress:
    """This switches its mod on, and so runs that mod's code."""
    mod = catalog.mods.get(offer.mod)
    catalog = catalog.with_mod(mod.id) if mod and mod.state == "off" else catalog
    for key, campaign in campaigns_in(catalog).items():
        if key == offer.campaign or (not offer.campaign and key.startswith(f"{offer.mod}:")):
            return progress_in(catalog, campaign, profiles)
    errors = [str(each) for each in catalog.problems if each.mod == offer.mod]
    reasons = catalog.left_out(_KIND_IN_FULL) if _plugin(catalog) else {}
    errors += [f"{offer.name} {why}." for key, why in reasons.items() if key.startswith(offer.mod)]
    raise GlowsnakeError(
        next(iter(errors), in_english("{name} cannot be played.", name=offer.name))
    )


def progress_in(catalog: Catalog, campaign: Any, profiles: Mapping[str, Any]) -> Progress:
    plugin, rulesets = _plugin(catalog), catalog.content("ruleset")
    records = profiles.get(plugin.id, {}) if plugin else {}
    missions: list[Mission] = []
    for chapter, stretch in enumerate(campaign.chapters):
        for key in stretch.missions:
            ids = (key, *catalog.former_ids("ruleset").get(key, ()))
            rules, kept = rulesets[key], [records.get(each) for each in ids]
            stars = frozenset(n for n in _numbers(kept, "stars") if n < _star_count(rules))
            best_ms = min(_numbers(kept, "times_ms"), default=None)
            opened = bool(stars or not missions or missions[-1].stars)
            missions.append(Mission(rules, len(missions) + 1, chapter, stars, best_ms, opened))
    return Progress(campaign, tuple(missions))


def _plugin(catalog: Catalog) -> ModInfo | None:
    """By its folder, since it takes another id beside a user's mod of its name."""
    built_in = (m for m in catalog.mods.values() if m.origin == "built-in" and m.state == "on")
    return next((mod for mod in built_in if PurePath(mod.folder).name == _PLUGIN), None)


def _switched_off(catalog: Catalog) -> list[ModInfo]:
    return [mod for mod in catalog.mods.values() if mod.state == "off" and KIND in mod.parts]


def _missions(campaign: Any) -> list[str]:
    return [each for chapter in campaign.chapters for each in chapter.missions]


def _star_count(rules: Any) -> int:
    goal = goal_of(rules)
    return 1 + len(goal.stars) if goal else 1


def _numbers(records: list[object], key: str) -> list[int]:
    """The file may have been edited by hand."""
    lists = [record.get(key) for record in records if isinstance(record, dict)]
    found = [n for each in lists if isinstance(each, list) for n in each]
    return [n for n in found if type(n) is int and n >= 0]
