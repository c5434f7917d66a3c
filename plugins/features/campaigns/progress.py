"""Which campaigns are installed, and how far the player has come in each."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from glowsnake import Catalog, Game, ModInfo

from .tables import Goal

GOLD = "#ffcc40"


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
    best_moves: int | None
    """Kept if it is turn-based."""

    @property
    def goal(self) -> Goal | None:
        goal: Goal | None = self.rules["goal"]
        return goal

    @property
    def star_count(self) -> int:
        return _star_count(self.rules)


@dataclass(frozen=True, slots=True)
class Progress:
    campaign: Any
    missions: tuple[Mission, ...]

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


def progress_in(catalog: Catalog, campaign: Any, profile: Mapping[Any, Any]) -> Progress:
    rulesets = catalog.content("ruleset")
    missions: list[Mission] = []
    for chapter, stretch in enumerate(campaign.chapters):
        for key in stretch.missions:
            rules, won = rulesets[key], stored(catalog, profile, key, "stars")
            stars = frozenset(star for star in won if star < _star_count(rules))
            best_ms = min(stored(catalog, profile, key, "times_ms"), default=None)
            skipped = sum(not each.stars for each in missions)
            opened = bool(stars or skipped <= campaign.skips or missions[-1].stars)
            moves, number = stored(catalog, profile, key, "moves"), len(missions) + 1
            missions.append(
                Mission(rules, number, chapter, stars, best_ms, opened, min(moves, default=None))
            )
    return Progress(campaign, tuple(missions))


def stored(catalog: Catalog, profile: Mapping[Any, Any], mission: str, key: str) -> list[int]:
    """Under its id and its former ones. The profile's file may have been edited by hand."""
    numbers = []
    for each in (mission, *catalog.former_ids("ruleset").get(mission, ())):
        record = profile.get(each)
        found = record.get(key) if isinstance(record, dict) else None
        if isinstance(found, list):
            numbers += [number for number in found if type(number) is int and number >= 0]
    return numbers


def owner_of(entry_id: str) -> str:
    return entry_id.partition(":")[0]


def missions_of(campaign: Any) -> list[str]:
    return [each for chapter in campaign.chapters for each in chapter.missions]


def own_missions(campaign: Any) -> list[str]:
    """Those that it does not borrow. A borrowed mode is still just that mode."""
    return [each for each in missions_of(campaign) if owner_of(each) == owner_of(campaign.id)]


def campaign_of(game: Game) -> Any:
    """The campaign that has this game's ruleset for its own, or None."""
    campaigns = game.catalog.content("campaign").values()
    return next((each for each in campaigns if game.rules.id in own_missions(each)), None)


def switched_off(catalog: Catalog) -> list[ModInfo]:
    """The mods that would bring a campaign. Listing them runs none of their code."""
    return [mod for mod in catalog.mods.values() if mod.state == "off" and "campaign" in mod.parts]


def _star_count(rules: Any) -> int:
    goal = rules["goal"]
    return 1 + len(goal.stars) if goal else 1
