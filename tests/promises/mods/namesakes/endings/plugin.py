from glowsnake import hookimpl


@hookimpl
def register(registry):
    registry.field("ruleset", "goal", int, 0)


@hookimpl
def food_eaten(game, mod, snake):
    mod.store["bites"] = mod.store.get("bites", 0) + 1
    game.adjust(snake, score=game.rules["goal"] + mod.random.randrange(3))
