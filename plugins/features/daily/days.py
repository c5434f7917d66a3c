"""A date gives its seed and its twists, whatever the player's mods and config."""

import hashlib
import re
import time
from datetime import date
from functools import cache
from pathlib import Path

import tomli

from glowsnake import Game, GlowsnakeError, printable
from glowsnake.blocks import Start

MOD = "daily"
RULESET = "daily:daily"
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


def today() -> date:
    return date.fromtimestamp(time.time())


def parsed(text: str) -> date:
    try:
        if _DATE.fullmatch(text):
            return date.fromisoformat(text)
    except ValueError:
        raise GlowsnakeError(f"the calendar has no day {text}. Write YYYY-MM-DD.") from None
    raise GlowsnakeError(
        f'"{printable(text[:40])}" is not a date. Write YYYY-MM-DD, as in {today()}.'
    )


@cache
def _lists_of_twists() -> list[list[str]]:
    """From the file, since the player's catalog may have them patched."""
    tables = tomli.loads(Path(__file__).with_name("mod.toml").read_text("utf-8"))
    lists: list[list[str]] = tables["ruleset"]["daily"]["daily_twists"]
    return lists


def _dice(day: date) -> bytes:
    """A hash decides, since Python's own random numbers may differ between its versions."""
    return hashlib.sha256(f"glowsnake daily {day}".encode()).digest()


def twists_of(day: date) -> list[str]:
    dice, lists = _dice(day), _lists_of_twists()
    left_out = dice[4] % (len(lists) + 2)  # on two days in five, none is
    return [
        each[int.from_bytes(dice[5 + 2 * place : 7 + 2 * place]) % len(each)]
        for place, each in enumerate(lists)
        if place != left_out
    ]


def start_of(day: date) -> Start:
    mods = {MOD: {"date": str(day)}, **{twist: {} for twist in twists_of(day)}}
    seed = int.from_bytes(_dice(day)[:4]) >> 1
    return Start(RULESET, seed=seed, rules={"mods": mods}, shipped_only=True)


def day_of(game: Game) -> date | None:
    """The date, if this is a daily game as everyone gets it."""
    mod = game.catalog.mods.get(MOD)
    if not (mod and mod.origin == "built-in" and game.rules.id == RULESET):
        return None
    try:
        start = start_of(day := parsed(mod.values["date"]))
    except GlowsnakeError:
        return None
    same = (game.seed, game.overrides, game.rules.seats) == (start.seed, start.rules, ("human",))
    own = {("setting", f"{MOD}:date"), *(("mod", each) for each in twists_of(day))}
    changes = {(each.kind, each.id) for each in game.changes if each.kind != "altered"}
    return day if same and changes <= own else None
