from glowsnake import Canvas, Cell, Game, Passage, hookimpl


def is_hole(index: int, cell: Cell) -> bool:
    """A body passes over light and dark squares in turn, so its holes stay where they are."""
    return index > 0 and sum(cell) % 2 == 0


@hookimpl
def segment_passage(index: int, cell: Cell) -> Passage | None:
    return "pass" if is_hole(index, cell) else None


@hookimpl
def draw(game: Game, canvas: Canvas) -> None:
    for snake in game.snakes:
        for index, cell in enumerate(snake.body):
            if is_hole(index, cell):
                canvas.segment(snake, index, opacity=0.1)
