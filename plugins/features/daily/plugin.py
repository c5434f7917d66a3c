from glowsnake import Catalog, Game, GlowsnakeError, Mod, Player, Registry, hookimpl
from glowsnake.blocks import Block, Button, Copy, MenuEntry, Open, Start

from . import days, pars, results, streaks
from .month_page import month_page


@hookimpl
def register(registry: Registry) -> None:
    about = "Lists of twists. A date picks two or three of the lists, and one twist from each."
    registry.field("ruleset", "daily_twists", list[list[str]], [], about)
    registry.page(month_page, name="calendar", title="Calendar", menu="extras", icon="calendar")


def daily_flag(values: list[str], catalog: Catalog) -> Start:
    day = days.parsed(values[-1]) if values[-1] else days.today()
    if catalog.safe:
        raise GlowsnakeError("the daily game needs the code of its twists, and --safe runs none.")
    return days.start_of(day)


@hookimpl
def hidden_rulesets(mod: Mod) -> list[str]:
    return [f"{mod.id}:daily"]  # it needs a date


@hookimpl
def menu_entries(player: Player, menu: str) -> list[MenuEntry]:
    if menu == "play":
        note = streaks.in_words(player, days.today()) or "New twists each day"
        return [MenuEntry("Daily game", play_today, icon="calendar-days", note=note, order=-10)]
    return [_card(player)] if menu == "new_game" else []


def _card(player: Player) -> MenuEntry:
    today = days.today()
    twists = results.twists_in_words(player, today)
    return MenuEntry(
        "Daily game",
        play_today,
        note=streaks.in_words(player, today) or str(today),
        description=player.translate(
            "Today, for everyone: {twists}. Play it to keep a streak.", twists=twists
        ),
        preview=days.start_of(today),
        order=-30,
    )


def play_today() -> Start:
    """A function, since midnight may pass while a menu is open."""
    return days.start_of(days.today())


@hookimpl(tryfirst=True)
def started_by(game: Game) -> Start | None:
    day = days.day_of(game)
    return days.start_of(day) if day else None


@hookimpl(tryfirst=True)
def ranking_name(game: Game) -> str | None:
    day = days.day_of(game)
    return str(day) if day else None


@hookimpl
def game_followed(player: Player, game: Game) -> None:
    if "day" not in player.state:  # one that is begun before midnight counts for its own day
        day = days.day_of(game)
        player.state["day"] = day if day == days.today() else None


@hookimpl
def game_recorded(player: Player, game: Game) -> None:
    day, snake = days.day_of(game), player.snake
    if not (day and snake and snake.score > 0 and not game.altered):
        return
    results.keep(player, day, max(snake.score, player.best_score(game)))
    if player.state.get("day"):
        streaks.count(player, day)
        player.state["streak"] = streaks.streak(player, day)


@hookimpl
def result_note(player: Player) -> str | None:
    return streaks.in_words(player, player.state["day"]) if "streak" in player.state else None


@hookimpl(optionalhook=True)
def achievements_facts(player: Player) -> dict[str, int]:
    return {"streak": player.state.get("streak", 0)}


@hookimpl
def result_blocks(player: Player, game: Game) -> list[Block]:
    if not ((day := days.day_of(game)) and player.snake and not game.altered):
        return []
    line = results.line(player, day, player.snake.score)
    return [
        Button("Copy result", Copy(line), icon="copy", hint=line),
        Button("Calendar", Open("calendar", {"month": day.replace(day=1)}), icon="calendar"),
    ]


@hookimpl(optionalhook=True)
def medals_scores(game: Game) -> list[int] | None:
    day = days.day_of(game)
    return pars.medal_scores(days.twists_of(day)) if day and not game.altered else None


@hookimpl(optionalhook=True)
def races_course_name(game: Game) -> str | None:
    day = days.day_of(game)
    return str(day) if day else None
