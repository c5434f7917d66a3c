from typing import Annotated

from pydantic import Field

from glowsnake import Game, Ref, Registry, Seconds, Table, hookimpl


class Ring(Table):
    name: Annotated[str, Ref("tile")] = Field(description="The tile.")
    depth: int = Field(default=0, ge=0, description="Cells in from the edge.")
    lifetime_s: Seconds = Field(default=0, description="Default: the tile's own.")


def ring(game: Game, value: Ring) -> None:
    """Lays a tile on a ring of cells, in place of the foods and tiles there."""
    near, right, bottom = (
        value.depth,
        game.size[0] - 1 - value.depth,
        game.size[1] - 1 - value.depth,
    )
    for y in range(near, bottom + 1) if near <= right else ():
        for x in range(near, right + 1) if y in (near, bottom) else sorted({near, right}):
            for item in game.items_at((x, y)):
                game.remove(item)
            game.place(value.name, (x, y), lifetime_ms=value.lifetime_s * 1000)


@hookimpl
def register(registry: Registry) -> None:
    registry.effect(ring)
