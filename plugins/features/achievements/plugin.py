"""Shows achievements in the window: their page, a notice for each, and badges on a result."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from glowsnake import Catalog, Game, GlowsnakeError, Player, Registry, Snake, hookimpl
from glowsnake.blocks import Badge, Badges, Bar, Block, Menu, MenuEntry, Open, Page

from .counting import Achievement, check, is_won, observe

_PROFILE = "[achievement]"
"""Where the window keeps what this plugin's kind has observed."""
_ICON = "award"
_MOST_IN_A_BLOCK = 1000
_LONGEST_LABEL = 200


def achievements_result(
    game: Game,
    snake: Snake,
    won: bool,
    rivals: int,
    deaths: int,
    medal: int,
    record: bool,
    twists: int,
    streak: int,
) -> None:
    """A player's game is over. The window tells only achievements of this.

    `medal` is 0, or 1 to 3 for bronze to gold. `record` is whether an earlier best was beaten.
    `streak` is the daily game's run of days, and 0 after any other game.
    """


def achievements_facts(game: Game, snake: Snake) -> dict[str, int] | None:
    """A hook of the window, after `game_recorded`. Give `medal` or `streak` for the result."""


def _entries(catalog: Catalog, kind: str = "achievement") -> list[Any]:
    """There are none if the catalog lacks the kind's plugin, as a saved game's may."""
    with suppress(GlowsnakeError):
        return list(catalog.content(kind).values())
    return []


def _prizes(player: Player, entry: Any) -> str:
    """The names of the skins that it unlocks."""
    skins = _entries(player.catalog, "skin")
    return ", ".join(player.translate(skin.name) for skin in skins if skin.won_by == entry.id)


def _won(catalog: Catalog, profile: Mapping[str, Any]) -> set[str]:
    return {entry.id for entry in _entries(catalog) if is_won(entry, profile, catalog)}


def _count_in_words(catalog: Catalog, profile: Mapping[str, Any]) -> str:
    count, number = len(_won(catalog, profile)), len(_entries(catalog))
    return f"{count} of {number} won"


def _badge(player: Player, entry: Any, profile: Mapping[str, Any]) -> Badge:
    progress, skin = entry.progress(profile, player.catalog), _prizes(player, entry)
    return Badge(
        entry.name,
        entry.description,
        icon=entry.icon or _ICON,
        color=entry.color,
        won=progress == entry.target,
        value=progress,
        max=entry.target if entry.target > 1 else 0,
        mark="shirt" if skin else None,
        hint=player.translate("It unlocks the skin {skin}.", skin=skin) if skin else "",
    )


def _tile(entry: Any) -> Badge:
    icon, color = entry.icon or _ICON, entry.color
    return Badge(entry.name, caption="Achievement", icon=icon, color=color, won=True, new=True)


def achievements(player: Player) -> Page:
    """Every achievement, and how near you are to it."""
    profile = player.profiles.get(_PROFILE, {})
    badges = [_badge(player, entry, profile) for entry in _entries(player.catalog)]
    starts = range(0, len(badges), _MOST_IN_A_BLOCK)
    lists = [Badges(badges[start : start + _MOST_IN_A_BLOCK]) for start in starts]
    return Page(lists, subtitle=_count_in_words(player.catalog, profile))


@hookimpl
def menu_entries(player: Player, menu: Menu) -> list[MenuEntry]:
    if menu != "extras":
        return []
    note = _count_in_words(player.catalog, player.profiles.get(_PROFILE, {}))
    return [MenuEntry("Achievements", Open("achievements"), icon=_ICON, note=note, order=-20)]


@hookimpl
def game_followed(player: Player, game: Game) -> None:
    """Announce what has been won since the last call."""
    if not player.observer:
        return
    state, profile = player.state, player.observer.profiles.get(_PROFILE, {})
    if "known" not in state:  # from the file, since the game's start may already have won some
        stored = player.profiles.get(_PROFILE, {})
        state["known"] = _won(game.catalog, stored)
        state["before"] = {e.id: e.progress(stored, game.catalog) for e in _entries(game.catalog)}
    if state.get("last_list") == (won := profile.get("won")):
        return
    state["last_list"] = won
    fresh = _won(game.catalog, profile) - state["known"]
    state["known"] |= fresh
    for entry in _entries(game.catalog):
        if entry.id in fresh:
            state.setdefault("fresh", []).append(entry)
            _announce(player, entry)


def _announce(player: Player, entry: Any) -> None:
    words = player.translate("Achievement won: {name}", name=entry.name)
    if skin := _prizes(player, entry):
        prize = "{name} is won, and unlocks the skin {skin}"
        words = player.translate(prize, name=entry.name, skin=skin)
    player.notify(words, entry.icon or _ICON, color=entry.color, sound="achievement")


@hookimpl(trylast=True)
def game_recorded(player: Player, game: Game) -> None:
    if not (player.observer and _entries(game.catalog)):
        return
    for snake in player.snakes:
        player.observer.tell("achievements_result", snake=snake, **_result(player, game, snake))
    game_followed(player, game)


def _result(player: Player, game: Game, snake: Snake) -> dict[str, int]:
    others = [each for each in game.snakes if each is not snake and not each.follows]
    rivals = [each for each in others if not snake.team or each.team != snake.team]
    result = {
        "won": snake in game.winners and not any(each in game.winners for each in rivals),
        "rivals": len(rivals),
        "deaths": snake.deaths,
        "medal": 0,
        "record": player.is_ranked and snake.score > player.best_score(game) > 0,
        "twists": sum(mod.twist and mod.state == "on" for mod in game.catalog.mods.values()),
        "streak": 0,
    }
    for facts in player.emit("achievements_facts", snake=snake):
        result |= facts if isinstance(facts, dict) else {}
    return result


@hookimpl
def result_blocks(player: Player) -> list[Block]:
    badges = [_tile(entry) for entry in player.state.get("fresh", ())[:_MOST_IN_A_BLOCK]]
    return [Badges(badges, style="tiles")] if badges else []


@hookimpl
def nearly_won(player: Player, game: Game) -> list[Bar]:
    """One that is half won. This game must have added to it, or it would be offered for ever."""
    if not player.observer:
        return []
    profile, before = player.observer.profiles.get(_PROFILE, {}), player.state.get("before", {})
    counts = ((entry, entry.progress(profile, game.catalog)) for entry in _entries(game.catalog))
    nearer = [(e, count) for e, count in counts if before.get(e.id, 0) < count < e.target]
    if not nearer:
        return []
    entry, count = max(nearer, key=lambda pair: pair[1] / pair[0].target)
    if count < entry.target / 2:
        return []
    label = player.translate(entry.description or entry.name)[:_LONGEST_LABEL]
    return [Bar(label, count, entry.target, icon=entry.icon or _ICON, color=entry.color)]


@hookimpl
def register(registry: Registry) -> None:
    registry.hook(achievements_result)
    registry.hook(achievements_facts, window=True)
    registry.kind("achievement", Achievement, observe=observe, check=check)
    registry.page(achievements)
