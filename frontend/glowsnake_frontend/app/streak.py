"""Counts a daily game toward the run of days."""

from glowsnake.internal import Window
from glowsnake_frontend.player import daily
from glowsnake_frontend.screens.match import Match


def count_streak(match: Match, window: Window) -> None:
    """Call it before mods hear that the game is over."""
    game, live = match.game, window.live
    if not (live and live.game is game):
        # One that is begun before midnight counts for its own day.
        match.day = day if (day := daily.day_of(game)) == daily.today() else None
        return
    scored = any(snake.score > 0 for snake in live.snakes)
    if match.day and game.over and scored and not (game.altered or match.streak):
        days = daily.days_played(before := window.profiles.read())
        if str(match.day) not in days:
            days = [*days, str(match.day)]
            window.profiles.merge(before, {daily.PROFILE: {"days": days}})
        match.streak = daily.streak(days, match.day)
        if live.observer:
            live.observer.tell("achievements_result", snake=live.snakes[0], streak=match.streak)
