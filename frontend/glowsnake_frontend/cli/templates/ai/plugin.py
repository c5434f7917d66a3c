from glowsnake import Direction, Option, Registry, View, hookimpl


def steer(view: View) -> Direction:
    """Keeps out of danger, and heads for the nearest good food."""
    foods = [cell for cell, worth in view.foods.items() if worth > 0]

    def cost(option: Option) -> tuple[bool, bool, int]:
        x, y = option.cell
        distance = min((abs(x - fx) + abs(y - fy) for fx, fy in foods), default=0)
        return option.deadly, option.contested, distance

    return min(view.options(), key=cost).direction


@hookimpl
def register(registry: Registry) -> None:
    registry.ai(steer, name="my_mod")
