from glowsnake import Cell, Direction, Option, Registry, Snake, View, hookimpl

from .survivor import survivor

HUNTERS_TIES = (Direction.LEFT, Direction.RIGHT, Direction.UP, Direction.DOWN)


def nearest(cell: Cell, targets: list[Cell]) -> int:
    return min((abs(cell[0] - x) + abs(cell[1] - y) for x, y in targets), default=0)


def helpful(view: View) -> list[Cell]:
    return [cell for cell, worth in view.foods.items() if worth > 0]


def greedy(view: View) -> Direction | None:
    """Heads straight for the nearest food, and looks one move ahead."""
    foods = helpful(view)
    safe = [option for option in view.options() if not option.deadly]
    best = min(safe, key=lambda option: (option.blocked, nearest(option.cell, foods)), default=None)
    return best.direction if best else None


def hunter(snake: Snake, view: View) -> Direction:
    """Goes for food and, where the rules let it kill, for rivals."""
    foods = helpful(view)
    targets = foods + [cell for rival in view.prey for cell in rival.body]
    closest = nearest(snake.head, targets)
    quarry = [cell for cell in targets if nearest(snake.head, [cell]) == closest]

    def points(option: Option) -> int:
        if option.deadly:
            return -1
        if option.blocked:
            return 0
        nears = nearest(option.cell, quarry) < closest
        for_moving = 5 if nears else 3
        if option.victim:
            return for_moving + 18
        return for_moving + (8 if option.cell in foods else 0)

    options = sorted(view.options(), key=lambda option: HUNTERS_TIES.index(option.direction))
    return max(options, key=points).direction


@hookimpl
def register(registry: Registry) -> None:
    registry.ai(greedy)
    registry.ai(hunter)
    registry.ai(survivor, default=True)
