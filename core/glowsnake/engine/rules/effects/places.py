"""The one rule for where an effect acts."""

from glowsnake.engine.state import since
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import Cell


def click_at(cell: Cell) -> dict[str, int]:
    """A click as an event, which formulas read and delayed effects keep."""
    return {"clicked": True, "cell": True, "cell.x": cell[0], "cell.y": cell[1]}


def clicked(world: World) -> Cell | None:
    event = world.event
    return (event.get("cell.x", 0), event.get("cell.y", 0)) if "clicked" in event else None


def places(
    world: World, snake: Snake | None, source: Item | None, at: str
) -> list[tuple[Cell, Snake | None]]:
    if source and at == "source":
        return [(source.cell, snake)]
    if world.spot and at == "source":
        return [(world.spot, snake)]
    if at == "source" and (cell := clicked(world)):
        return [(cell, snake)]
    if snake:
        snakes = [snake]
    elif world.rules_version < since.EFFECTS_ACT_AT_EACH_HEAD:
        snakes = []
    else:
        snakes = world.snakes if world.ended else world.in_play()
    return [(each.tail if at == "tail" else each.head, each) for each in snakes]
