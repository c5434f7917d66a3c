"""The scores that a ruleset gives medals for."""

from dataclasses import dataclass
from typing import Any

from glowsnake.internal import shipped_key

_COLORS = {"bronze": "#ed8f54", "silver": "#ccdbf5", "gold": "#ffcc40"}


@dataclass(frozen=True, slots=True)
class Medal:
    name: str
    score: int
    color: str


def medals_of(rules: Any) -> list[Medal]:
    """Lowest first. Empty if the ruleset has none."""
    table = shipped_key(rules, "medals:medals")
    scores = {name: getattr(table, name, None) for name in _COLORS}
    return [
        Medal(name.capitalize(), score, _COLORS[name])
        for name, score in scores.items()
        if isinstance(score, int)
    ]


def medal_won(medals: list[Medal], score: int) -> Medal | None:
    return next((medal for medal in reversed(medals) if score >= medal.score), None)


def next_medal(medals: list[Medal], score: int) -> Medal | None:
    return next((medal for medal in medals if score < medal.score), None)
