"""Dealing upgrades, and running those that a snake has."""

from collections.abc import Iterator
from typing import Annotated, Any

from glowsnake import Game, Mod, Ref, Snake

HAND = 3
_NUMERALS = ("", " II", " III", " IV", " V")
UpgradeName = Annotated[str, Ref("upgrade")]


def upgrade(game: Game, mod: Mod, snake: Snake, value: UpgradeName) -> None:
    """Gives the snake an upgrade for the rest of the run."""
    copies = mod.store_for(snake.follows or snake)
    copies[value] = copies.get(value, 0) + 1
    game.apply(game.catalog.content("upgrade")[value].effects, snake)


def upgrade_worth(game: Game, snake: Snake, value: str) -> float:
    entry = game.catalog.content("upgrade")[value]
    times = ((entry.effects, 1), (entry.at_room, 2), (entry.at_life, 2), (entry.at_gem, 3))
    return 1 + sum(count * game.worth(effects, snake) for effects, count in times)


def owned(game: Game, mod: Mod, snake: Snake) -> Iterator[tuple[Any, int]]:
    """Each upgrade with its number of copies. One whose mod has gone is passed over."""
    known = game.catalog.content("upgrade")
    for name, copies in list(mod.store_for(snake.follows or snake).items()):
        if name in known:
            yield known[name], copies


def run(game: Game, mod: Mod, snake: Snake, key: str) -> None:
    for entry, copies in owned(game, mod, snake):
        for _ in range(copies if getattr(entry, key) else 0):
            game.apply(getattr(entry, key), snake)


def unlocked(game: Game, mod: Mod) -> list[Any]:
    every, rooms = game.catalog.content("upgrade").values(), mod.profile.get("rooms", 0)
    return [each for each in every if each.weight and each.unlocked_at <= rooms]


def deal(game: Game, mod: Mod, snake: Snake) -> list[dict[str, Any]]:
    """Up to three cards. The first is a newly unlocked upgrade, if there is one."""
    copies, seen = mod.store_for(snake), mod.profile.get("seen", [])
    deck = [
        each
        for each in unlocked(game, mod)
        if copies.get(each.id, 0) < each.most
        and (not each.condition or game.calculate(each.condition, snake))
    ]
    new = [each for each in deck if each.unlocked_at and each.id not in seen][:1]
    deck, hand = [each for each in deck if each.id in seen or not each.unlocked_at], list(new)
    while deck and len(hand) < HAND:
        (drawn,) = mod.random.choices(range(len(deck)), [each.weight for each in deck])
        hand.append(deck.pop(drawn))
    if new and snake.human:
        mod.profile["seen"] = [*seen, new[0].id]
    return [_card(each, copies.get(each.id, 0), new=each in new) for each in hand]


def _card(entry: Any, copies: int, *, new: bool) -> dict[str, Any]:
    numeral = _NUMERALS[copies] if copies < len(_NUMERALS) else f" {copies + 1}"
    return {
        "id": entry.id,
        "name": f"New: {entry.name}" if new else entry.name + numeral,
        "description": entry.description,
        "icon": entry.icon,
        "color": entry.color,
        "effects": {"upgrade": entry.id},
    }
