"""Seeded games in which people turn, act, edit and join."""

from glowsnake import Direction

RULESETS = ["neon", "cyber", "party", "classic", "time_attack", "powerups"]
SUFFIXES = [".json", ".toml", ".msgpack"]

BUSY_TOML = """
[action.dash]
key = "space"
cooldown_s = 0.5
effects.speed = { factor = 3, seconds = 0.4 }
effects.after = { seconds = 0.3, effects = { grow = 1 } }

[food.mystery]
lifetime_s = 2
effects.score = 3
effects.one_of = [{ flip = true }, { teleport = true }, { spawn = "mud" }]

[patch.ruleset.classic]
at_meal.after = { seconds = 1, effects = { score = 1 } }

[tile.mud]
lifetime_s = 3
effects = { after = { seconds = 0.2, effects = { remove = true } }, paint = 2 }
"""
BUSY_PYTHON = """
from glowsnake import hookimpl

@hookimpl
def food_eaten(game, mod, snake, food):
    mod.store_for(snake)[food.cell] = (food, snake.heading, None)
    mod.store["luck"] = mod.store.get("luck", 0) + mod.random.random()
    game.apply({"score": int(mod.store["luck"]) + len(mod.store_for(snake))}, snake)
"""


def meddle(game, chance):
    """One random command, drawn in the same way for games that are in step."""
    snake, roll = chance.choice(game.snakes), chance.random()
    if roll < 0.6:
        safe = [option.direction for option in game.view(snake).options() if not option.deadly]
        game.turn(game.snakes[0], chance.choice(safe or list(Direction)))
    elif roll < 0.7:
        game.act(snake, "dash")
    elif roll < 0.8:
        game.place(chance.choice(["mystery", "mud", "brick", "portal", "color_allergy"]))
    elif roll < 0.85 and game.foods:
        chance.choice([game.remove, game.move])(chance.choice(game.foods))
    elif roll < 0.95:
        food = chance.choice(["mystery", "super_food", "shield", "heart", "slow_food"])
        game.after(chance.randrange(300), game.catalog.get("food", food).effects, snake)
    elif roll < 0.96:
        game.start_round()
    elif len(game.snakes) < 8 and not game.over:
        game.join(chance.choice(["human", "greedy"]))
