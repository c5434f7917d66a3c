"""The daily game: a date gives its seed and its twists, whatever the player's mods and config."""

import hashlib
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from pathlib import PurePath
from typing import Any

import glowsnake
from glowsnake import Catalog, Game, GlowsnakeError, ModInfo
from glowsnake_frontend.game_setup.twist_rules import with_twists
from glowsnake_frontend.text.language import in_english

KEY = "daily"
"""The name of the bundled mod that has the rules and the lists of twists, and of its ruleset."""
RULESET = f"{KEY}:{KEY}"
PROFILE = f"[{KEY}]"
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


@dataclass(frozen=True, slots=True)
class Daily:
    seed: int
    twists: tuple[str, ...]
    rules: Mapping[str, Any]


def today() -> date:
    return date.today()


def parsed(text: str) -> date:
    try:
        if _DATE.fullmatch(text):
            return date.fromisoformat(text)
    except ValueError:
        raise GlowsnakeError(f"the calendar has no day {text}. Write YYYY-MM-DD.") from None
    shown = glowsnake.printable(text[:40])
    raise GlowsnakeError(f'"{shown}" is not a date. Write YYYY-MM-DD, as in {today()}.')


@cache
def shipped() -> Catalog:
    """The game as it comes, with the daily rules and nothing of the player's."""
    return glowsnake.load(enable=KEY)


def catalog(*, safe: bool = False) -> Catalog:
    if safe:
        raise GlowsnakeError(
            in_english("the daily game needs the code of its twists, and --safe runs none.")
        )
    return shipped()


def is_its_mod(mod: ModInfo | None) -> bool:
    """By its folder, since it takes another id beside a user's mod that has this one."""
    return bool(mod and mod.origin == "bundled" and PurePath(mod.folder).name == KEY)


def daily_of(day: date) -> Daily:
    """A hash decides, since Python's own random numbers may differ between its versions."""
    dice = hashlib.sha256(f"glowsnake daily {day}".encode()).digest()
    lists = catalog().get("ruleset", RULESET)["daily_twists"]
    left_out = dice[4] % (len(lists) + 2)  # on two days in five, none is
    twists = tuple(
        each[int.from_bytes(dice[5 + 2 * place : 7 + 2 * place]) % len(each)]
        for place, each in enumerate(lists)
        if place != left_out
    )
    rules = with_twists({"mods": {KEY: {"date": str(day)}}}, twists)
    return Daily(int.from_bytes(dice[:4]) >> 1, twists, rules)


def day_of(game: Game) -> date | None:
    """The date, if this is a daily game as everyone gets it."""
    mod = game.catalog.mods.get(KEY)
    if not (mod and game.rules.id == RULESET and is_its_mod(mod)):
        return None
    try:
        daily = daily_of(day := parsed(mod.values["date"]))
    except GlowsnakeError:
        return None
    usual = catalog().get("ruleset", RULESET).seats
    same = (game.seed, game.overrides, game.rules.seats) == (daily.seed, daily.rules, usual)
    own = {("setting", f"{KEY}:date"), *(("mod", each) for each in daily.twists)}
    changes = {(each.kind, each.id) for each in game.changes if each.kind != "altered"}
    return day if same and changes <= own else None


def twist_names(day: date) -> list[str]:
    return [shipped().mods[each].name for each in daily_of(day).twists]


def days_played(profiles: Mapping[str, Mapping[str, Any]]) -> list[Any]:
    days = profiles.get(PROFILE, {}).get("days")
    return days if isinstance(days, list) else []


def streak(played: Collection[Any], day: date) -> int:
    """The days in a row up to this one. It is not broken while this one can still be played."""
    days, count = set(map(str, played)), 0
    last = day if str(day) in days else day - timedelta(1)
    while str(last - timedelta(count)) in days:
        count += 1
    return count
