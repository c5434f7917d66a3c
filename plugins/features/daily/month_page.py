"""The calendar: a month of daily games, with what the player has won in each."""

import calendar
from datetime import date, timedelta

from glowsnake import Player
from glowsnake.blocks import Badge, Badges, Button, Card, Cards, Copy, Page, Text

from . import days, results, streaks

_WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_FIRST = date(2020, 1, 1)
_TODAY, _PLAYED = "#5dffa8", "#3ee6ff"


def month_page(player: Player) -> Page:
    today, first = days.today(), _month_shown(player)
    # Whole weeks, so that each weekday has its column.
    shown = list(calendar.Calendar().itermonthdates(first.year, first.month))
    focus = shown.index(today if first == today.replace(day=1) else first)
    best = results.best_of(player, today)
    return Page(
        [Cards([_card(player, day, today) for day in shown], focus=focus, columns=7)],
        title=" ".join((player.translate(_MONTHS[first.month - 1]), str(first.year))),
        subtitle="Choose a day to play its game. Only today's adds to your streak.",
        corner=Text(str(streaks.streak(player, today)), icon="flame", color="#ffb02e"),
        buttons=[
            Button("Earlier", _earlier, enabled=first > _FIRST),
            Button("Later", _later, enabled=first < today.replace(day=1)),
            Button("Copy today's best", Copy(results.line(player, today, best)), enabled=best > 0),
        ],
    )


def _month_shown(player: Player) -> date:
    """Its first day. The result of `--daily` may ask for any month that a date can have."""
    latest = days.today().replace(day=1)
    month: date = player.state.get("month") or latest
    return min(max(month, _FIRST), latest)


def _earlier(player: Player) -> None:
    player.state["month"] = (_month_shown(player) - timedelta(1)).replace(day=1)


def _later(player: Player) -> None:
    player.state["month"] = (_month_shown(player) + timedelta(31)).replace(day=1)


def _card(player: Player, day: date, today: date) -> Card:
    name, weekday = str(day.day), _WEEKDAYS[day.weekday()]
    if day > today:
        return Card(name, note=weekday, enabled=False, details=["This game is still to come."])
    best = results.best_of(player, day)
    color: str | None
    if medal := results.medal_for(player.catalog, day, best):
        note, color = medal.name, medal.color
    elif best or str(day) in streaks.days_played(player):
        note, color = "Played", _PLAYED
    else:
        note, color = ("Today", _TODAY) if day == today else (weekday, None)
    details = _details(player, day, best)
    return Card(name, action=days.start_of(day), note=note, color=color, details=details)


def _details(player: Player, day: date, best: int) -> list[Text | Badges]:
    details: list[Text | Badges] = [Text(str(day), size="large")]
    for twist in results.twists_of(player.catalog, day):
        details += [Text(twist.name, color=_PLAYED), Text(twist.description, size="small")]
    if medals := results.medals_of(player.catalog, day):
        tiles = [
            Badge(f"{score:,}", caption=name, icon="medal", color=color, won=best >= score)
            for name, color, score in medals
        ]
        details.append(Badges(tiles, style="tiles"))
    if best:
        details.append(Text("Your best", icon="trophy", aside=f"{best:,}"))
    return details
