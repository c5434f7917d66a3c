"""The days on which the player has scored, and how many of them are in a row."""

from datetime import date, timedelta
from typing import Any

from glowsnake import Player


def days_played(player: Player) -> list[Any]:
    days = player.notes.get("days")
    return days if isinstance(days, list) else []


def count(player: Player, day: date) -> None:
    if str(day) not in (days := days_played(player)):
        player.notes["days"] = [*days, str(day)]


def streak(player: Player, day: date) -> int:
    """The days in a row up to this one. It is not broken while this one can still be played."""
    days, length = set(map(str, days_played(player))), 0
    last = day if str(day) in days else day - timedelta(1)
    while str(last - timedelta(length)) in days:
        length += 1
    return length


def in_words(player: Player, day: date) -> str:
    if not (length := streak(player, day)):
        return ""
    if str(day) in days_played(player):
        return player.translate("{count}-day streak", "{count}-day streak", count=length)
    return player.translate(
        "Keep your {count}-day streak", "Keep your {count}-day streak", count=length
    )
