from glowsnake import hookimpl


def game_restored(food):
    return food.content["renamed_from"] * 100


def end_reason(points):
    return points


def pay(game, snake, value: int):
    game.adjust(snake, score=end_reason(value))


@hookimpl
def food_eaten(game, snake, food):
    game.apply({"add": game_restored(food)}, snake)


@hookimpl
def register(registry):
    registry.field("food", "renamed_from", int, 0)
    for name in ("add", "set", "everyone", "leader", "killer", "fire", "ring"):
        registry.effect(pay, name=name)
