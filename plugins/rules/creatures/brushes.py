"""Creatures in the level editor's palette."""

from glowsnake import Game, hookimpl
from glowsnake.blocks import Brush


@hookimpl
def editor_brushes(game: Game) -> list[Brush]:
    """Not those that belong to a snake, nor shots, which would end at the first wall."""
    return [
        Brush(
            kind.id,
            kind.name,
            "creatures",
            icon=kind.icon,
            color=kind.color or "white",
            size=min(kind.size * kind.covers, 64),
            description=kind.description,
        )
        for kind in game.catalog.content("creature").values()
        if not kind.owned and (kind.moves != "straight" or kind.health)
    ]
