from glowsnake import Cell, Direction, Game, Mod, Registry, hookimpl

SCARED_WITHIN = 6


def danger(game: Game, cell: Cell) -> int:
    """Higher near a snake's head, and 0 out of its sight."""
    heads = (snake.head for snake in game.snakes if snake.alive)
    return max([0, *(SCARED_WITHIN - abs(cell[0] - x) - abs(cell[1] - y) for x, y in heads)])


def scurry(game: Game, mod: Mod) -> None:
    """Every mouse takes a step away from the snakes, or wanders. Then it all happens again."""
    for mouse in game.find("mouse"):
        near = (way.beyond(mouse.cell) for way in Direction)
        cells = [mouse.cell, *filter(game.is_free, near)]
        mod.random.shuffle(cells)
        game.move(mouse, min(cells, key=lambda cell: danger(game, cell)))
    game.after(game.rules.interval_ms * mod.settings["pace"], {"scurry": True})


@hookimpl
def register(registry: Registry) -> None:
    registry.effect(scurry)


@hookimpl
def round_started(game: Game, mod: Mod) -> None:
    game.after(game.rules.interval_ms * mod.settings["pace"], {"scurry": True})
