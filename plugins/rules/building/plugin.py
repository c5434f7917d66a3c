from typing import Any

from glowsnake import Direction, Item, Passage, Registry, hookimpl

from . import changes, shapes


def check_tile(value: Any) -> dict[str, str]:
    return {} if value.stands else {"one_way": "it needs solid = true or blocks = true."}


@hookimpl
def register(registry: Registry) -> None:
    for effect in (shapes.ring, shapes.build, shapes.stamp):
        registry.effect(effect)
    registry.effect(shapes.trace, check=shapes.check_trace)
    registry.effect(changes.each)
    for change in (changes.become, changes.attach):
        registry.effect(change, needs=["placed"])
    about = "A snake that moves this way passes, even if the tile is solid."
    registry.field("tile", "one_way", Direction | None, None, about, check=check_tile)
    registry.only_with("tile", "one_way")


@hookimpl
def tile_passage(tile: Item, direction: Direction) -> Passage | None:
    return "pass" if tile.content["one_way"] == direction else None
