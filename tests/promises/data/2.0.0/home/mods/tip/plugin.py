from glowsnake import hookimpl


@hookimpl
def food_eaten(game, snake):
    game.apply({"score": 1}, snake)
