"""Which campaigns are installed, and how far the player has come in each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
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
    after: tuple[int, ...]
    """The numbers of the missions of which any opens it."""
    needs_stars: int
    """Above 0 for an extra mission."""
    is_boss: bool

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
        """Extra missions do not count."""
        return all(each.stars or each.needs_stars for each in self.missions)

    @property
    def reached(self) -> Mission:
        """The mission that is left to win at the end of the path; else one that lacks a star."""
        furthest = max((m.number for m in self.missions if m.stars and m.is_boss), default=0)
        return min(
            (each for each in self.missions if each.open),
            key=lambda each: (
                bool(each.stars),
                len(each.stars) == each.star_count,
                each.number < furthest,
                bool(each.needs_stars),
            ),
        )

    def following(self, mission: Mission) -> Mission | None:
        """Of the open missions that it leads to, the one on its own road, unless that is won."""
        return min(
            (each for each in self.missions if each.open and mission.number in each.after),
            key=lambda each: (bool(each.stars), each.after.index(mission.number)),
            default=None,
        )

    def closes(self, mission: Mission) -> bool:
        """Whether it is its chapter's boss, or with none the last on the chapter's path."""
        path = [m for m in self.missions if m.chapter == mission.chapter and not m.needs_stars]
        return bool(path) and mission is max(path, key=lambda each: (each.is_boss, each.number))

    def find(self, ruleset: str | None) -> Mission | None:
        return next((each for each in self.missions if each.rules.id == ruleset), None)


def progress_in(catalog: Catalog, campaign: Any, profile: Mapping[Any, Any]) -> Progress:
    missions = list(_missions(catalog, campaign, profile))
    stars, skipped = sum(len(each.stars) for each in missions), 0
    for index, mission in enumerate(missions):
        led_to = not mission.after or any(missions[n - 1].stars for n in mission.after)
        if mission.needs_stars:
            opened = led_to and stars >= mission.needs_stars
        else:
            opened = led_to or skipped <= campaign.skips
            skipped += not mission.stars
        missions[index] = replace(mission, open=opened or bool(mission.stars))
    return Progress(campaign, tuple(missions))


def _missions(catalog: Catalog, campaign: Any, profile: Mapping[Any, Any]) -> Iterator[Mission]:
    """With their records, and all still shut."""
    rulesets, number = catalog.content("ruleset"), 0
    numbers: dict[str, int] = {}
    before: tuple[int, ...] = ()
    for index, chapter in enumerate(campaign.chapters):
        for key in chapter.missions:
            rules, won = rulesets[key], stored(catalog, profile, key, "stars")
            number, needs_stars = number + 1, chapter.extras.get(key, 0)
            usual = () if needs_stars else before
            yield Mission(
                rules,
                number,
                chapter=index,
                stars=frozenset(star for star in won if star < _star_count(rules)),
                best_ms=min(stored(catalog, profile, key, "times_ms"), default=None),
                open=False,
                best_moves=min(stored(catalog, profile, key, "moves"), default=None),
                after=tuple(map(numbers.__getitem__, chapter.after[key]))
                if key in chapter.after
                else usual,
                needs_stars=needs_stars,
                is_boss=key == chapter.boss,
            )
            numbers[key], before = number, before if needs_stars else (number,)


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
