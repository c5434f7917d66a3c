"""How a snake handles in a maze, and what follows a cleared one. The ghosts are all in TOML."""

from typing import Annotated

from glowsnake import Canvas, Cell, Direction, Game, Mod, Passage, Ref, Registry, Snake, hookimpl

CLEARED_POINTS = 100


@hookimpl
def register(registry: Registry) -> None:
    registry.only_in("ghosts")
    levels = list[Annotated[str, Ref("level")]]
    registry.field("ruleset", "mazes", levels, [], "In ghosts: the level of each round in turn.")


@hookimpl
def may_reverse() -> bool:
    return True


@hookimpl
def segment_passage() -> Passage:
    """A corridor has no room to pass, so snakes slide over themselves."""
    return "pass"


def open_cell(game: Game, cell: Cell, direction: Direction) -> Cell | None:
    near = game.next_cell(cell, direction)
    walled = near and any(getattr(item.content, "blocks", False) for item in game.items_at(near))
    return None if walled else near


@hookimpl
def move_leads(game: Game, snake: Snake, cell: Cell, direction: Direction) -> Cell | None:
    """A player who turns too early slides on along the hedge, and takes the first opening."""
    if snake.ai or cell != snake.head or snake.length < 2 or open_cell(game, cell, direction):
        return None
    neck = snake.body[1]
    came = next((way for way in Direction if game.next_cell(neck, way) == cell), None)
    return open_cell(game, cell, came) if came else None


@hookimpl
def snake_moved(game: Game, snake: Snake) -> None:
    """After a slide, set the body again, so that the head faces the way it really moved."""
    if snake.length > 1 and game.next_cell(snake.body[1], snake.heading) != snake.head:
        game.set_body(snake, snake.body)


@hookimpl
def round_started(game: Game, mod: Mod) -> None:
    mod.store["embers"] = len(game.find("ember"))
    if game.round > 1:
        for snake in game.snakes:
            game.give(snake, "frozen", 1500)


@hookimpl
def step_ended(game: Game, mod: Mod) -> None:
    if mod.store["embers"] and not game.find("ember"):
        for snake in [snake for snake in game.snakes if snake.alive and not snake.follows]:
            game.adjust(snake, score=CLEARED_POINTS * game.round, lives=1)
        game.show(sound="win")
        mazes = game.rules["mazes"]
        game.start_round(mazes[game.round % len(mazes)] if mazes else None)


@hookimpl
def draw(game: Game, mod: Mod, canvas: Canvas) -> None:
    if embers := mod.store.get("embers"):
        left = len(game.find("ember"))
        canvas.hud(str(left), "flame", color="#ffd9a0", fraction=left / embers)
    for snake in game.snakes:
        canvas.hud(f"×{1 + snake.length // 5}", "flame", snake=snake, color="#ffd9a0")
