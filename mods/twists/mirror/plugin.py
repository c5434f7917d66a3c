from math import dist

from glowsnake import Cell, Direction, Game, Mod, Snake, hookimpl


def across(game: Game, cell: Cell) -> Cell:
    return game.size[0] - 1 - cell[0], game.size[1] - 1 - cell[1]


@hookimpl(tryfirst=True)
def snake_turns(mod: Mod, snake: Snake, direction: Direction) -> Direction | None:
    return direction.opposite if snake.follows and snake in mod.store.values() else None


@hookimpl
def may_spawn(game: Game, cell: Cell) -> bool | None:
    return None if game.is_free(across(game, cell)) and across(game, cell) != cell else False


@hookimpl
def round_started(game: Game, mod: Mod) -> None:
    for snake in [snake for snake in game.snakes if snake.human] or game.snakes[:1]:
        for _ in range(50):  # until it and its image both have a clear run
            (x, y), way = snake.head, snake.heading
            path = [*snake.body, *((x + way.dx * n, y + way.dy * n) for n in range(1, 6))]
            images = [across(game, cell) for cell in path]
            if all(game.is_free(i) and min(dist(i, c) for c in path) > 2 for i in images):
                break
            game.move(snake)
        if all(image.follows is not snake for image in mod.store.values()) and len(game.snakes) < 8:
            mod.store[snake.seat] = game.join(follows=snake)
    step_ended(game, mod)


@hookimpl(trylast=True)
def step_ended(game: Game, mod: Mod) -> None:
    for image in [each for each in mod.store.values() if each.follows]:  # else it has left
        body, way = [across(game, c) for c in image.follows.body], image.follows.heading
        if image.body != body or image.heading is not way.opposite:
            game.set_body(image, body, None if image.heading is way.opposite else way.opposite)
