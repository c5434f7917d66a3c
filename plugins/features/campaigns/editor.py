"""Goals and campaigns in the level editor."""

from collections.abc import Iterator, Mapping

from glowsnake import hookimpl
from glowsnake.blocks import LevelList, LevelOption, LevelSetting

from .links import label

_MOST_THINGS = 40


@hookimpl
def editor_settings(drawn: Mapping[str, str]) -> list[LevelSetting]:
    options = [LevelOption("None", {"goal": None}), *_counting(), *_clearing(drawn)]
    hint = "The first snake to reach the goal wins. A level with a finish flag needs none."
    return [LevelSetting("Goal", options, hint=hint)]


@hookimpl
def editor_lists() -> list[LevelList]:
    hint = "Your levels in order, on a map. Winning one opens the next."
    return [LevelList("Campaign", "campaign", ("chapters", 0, "missions"), icon="map", hint=hint)]


def _counting() -> Iterator[LevelOption]:
    for n in 3, 5, 10, 15, 20, 30, 50:
        yield _goal("Eat", f"Eat {n} foods", "apple", "snake.meals", n)
    for n in 50, 100, 200, 300, 500, 1000:
        yield _goal("Score", f"Score {n} points", "trophy", "snake.score", n)
    for n in 10, 15, 20, 30, 50, 100:
        yield _goal("Grow", f"Grow to a length of {n}", "ruler", "snake.length", n)
    for n in 15, 30, 45, 60, 90, 120:
        yield _goal("Survive", f"Survive for {n} seconds", "timer", "game.seconds", n)


def _clearing(drawn: Mapping[str, str]) -> Iterator[LevelOption]:
    """The goal counts what is left, so it stays right as the player draws more."""
    for full_id, name in list(drawn.items())[:_MOST_THINGS]:
        text = label(f"Clear the board of: {name}")
        yield _goal("Clear the board", text, "sparkles", f"count('{full_id}') == 0", 1)


def _goal(kind: str, text: str, icon: str, count: str, target: int) -> LevelOption:
    goal = {"text": text, "icon": icon, "count": count, "target": target}
    return LevelOption(kind, {"goal": goal}, amount=text)
