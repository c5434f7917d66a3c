"""The player's best score of each day, the day's medals, and a line of result to copy."""

from datetime import date
from pathlib import PurePath
from typing import NamedTuple

from glowsnake import Catalog, ModInfo, Player

from . import days, pars


class Medal(NamedTuple):
    name: str
    color: str
    score: int


_METALS = (("Bronze", "#ed8f54"), ("Silver", "#ccdbf5"), ("Gold", "#ffcc40"))


def best_of(player: Player, day: date) -> int:
    scores = player.notes.get("best")
    best = scores.get(str(day)) if isinstance(scores, dict) else None
    return best if type(best) is int else 0


def keep(player: Player, day: date, score: int) -> None:
    if score > best_of(player, day):
        others = player.notes.get("best")
        player.notes["best"] = {**(others if isinstance(others, dict) else {}), str(day): score}


def medals_of(catalog: Catalog, day: date) -> list[Medal]:
    """Lowest first. There are none while the plugin that awards them is off."""
    if not any(mod.state == "on" for mod in _shipped(catalog, "built-in", "medals")):
        return []
    scores = pars.medal_scores(days.twists_of(day))
    return [Medal(*metal, score) for metal, score in zip(_METALS, scores, strict=True)]


def medal_for(catalog: Catalog, day: date, score: int) -> Medal | None:
    return next((each for each in reversed(medals_of(catalog, day)) if score >= each.score), None)


def twists_of(catalog: Catalog, day: date) -> list[ModInfo]:
    return [mod for twist in days.twists_of(day) for mod in _shipped(catalog, "bundled", twist)]


def twists_in_words(player: Player, day: date) -> str:
    return " + ".join(player.translate(mod.name) for mod in twists_of(player.catalog, day))


def line(player: Player, day: date, score: int) -> str:
    """Such as "Glowsnake · 2027-01-01 · Toadstool + Mines · 840 points · Silver"."""
    medal = medal_for(player.catalog, day, score)
    points = player.translate("{count} point", "{count} points", count=score)
    won = [player.translate(medal.name)] if medal else []
    return " · ".join(["Glowsnake", str(day), twists_in_words(player, day), points, *won])


def _shipped(catalog: Catalog, origin: str, folder: str) -> list[ModInfo]:
    """By its folder, since it takes another id beside an added mod that has its own."""
    mods = catalog.mods.values()
    return [mod for mod in mods if mod.origin == origin and PurePath(mod.folder).name == folder]
