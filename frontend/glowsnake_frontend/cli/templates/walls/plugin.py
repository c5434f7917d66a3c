from glowsnake import Cell, Registry, hookimpl


def at_edge(size: tuple[int, int], cell: Cell) -> Cell | None:
    """The sides are open, but the top and the bottom kill."""
    (width, height), (x, y) = size, cell  # the head has just left the board, for this cell
    return (x % width, y) if 0 <= y < height else None


@hookimpl
def register(registry: Registry) -> None:
    registry.walls(at_edge, name="my_mod")
