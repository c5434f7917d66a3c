from glowsnake import Cell, Game, Mod, Registry, hookimpl


def solid() -> None:
    """The edge kills."""


def wrap(size: tuple[int, int], cell: Cell) -> Cell:
    """Out one side, in the other."""
    return cell[0] % size[0], cell[1] % size[1]


def surround(size: tuple[int, int], cell: Cell) -> Cell:
    """A ring of walls. A shielded snake can cross it, and comes in at the other side."""
    return wrap(size, cell)


def build_ring(game: Game, mod: Mod, size: tuple[int, int]) -> None:
    width, height = size
    if f"{mod.id}:wall" in game.catalog.content("tile"):
        for y in range(height):
            columns = range(width) if y in (0, height - 1) else (0, width - 1)
            for x in columns:
                game.place("wall", (x, y))


@hookimpl
def register(registry: Registry) -> None:
    registry.walls(solid)
    registry.walls(wrap)
    registry.walls(surround, setup=build_ring)
