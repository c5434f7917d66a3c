"""How a ghost looks: hollow, pale and with no glow, so that it cannot be taken for a snake."""

from glowsnake import Canvas, Cell, Game, SceneSnake

from .race import Race, in_seconds, on_the_clock

_AHEAD, _BEHIND = "#5dffa8", "#ff7a8a"
_MOST_SEGMENTS = 80


def draw_race(race: Race, game: Game, canvas: Canvas) -> None:
    lead = race.lead or race.lead_ms
    # The sign says it too, for those who cannot tell the colours apart.
    gap = f"{abs(race.lead):,}" if race.lead else in_seconds(race.lead_ms)
    text = ("+" if lead > 0 else "\N{MINUS SIGN}") + gap if lead else "±0"
    color = (_AHEAD if lead > 0 else _BEHIND) if lead else None
    canvas.hud(text, "ghost", snake=game.snakes[race.seat], color=color)
    if game.now_ms == 0:  # the ghost lies under the snake, so nothing else tells of it yet
        target = on_the_clock(race.replay.length_ms) if race.to_a_goal else f"{race.score:,}"
        canvas.hud(f"Ghost to beat: {target}", "ghost")
    if race.shares_the_board(game):
        # It never covers a snake or a food.
        taken = {cell for snake in game.snakes if snake.alive for cell in snake.body}
        taken.update(food.cell for food in game.foods)
        for snake in race.snakes:
            _draw_snake(race, snake, taken, canvas)


def _draw_snake(race: Race, snake: SceneSnake, taken: set[Cell], canvas: Canvas) -> None:
    interval = race.replay.game.snakes[snake.seat].interval_ms
    since = max(round(race.seen_ms - snake.progress * interval), 0)
    body, behind = snake.body[:_MOST_SEGMENTS], (*snake.body[1:], snake.vacated)
    for index, (cell, start) in enumerate(zip(body, behind, strict=False)):
        if cell in taken or start in taken:
            continue
        glide = None
        if start and abs(cell[0] - start[0]) + abs(cell[1] - start[1]) == 1:  # not through a portal
            glide = (start, since, since + round(interval))
        if index == 0:
            canvas.mark(cell, "ghost", size=1.05, opacity=0.8, glide=glide)
        else:
            opacity = 0.5 - 0.3 * index / len(body)
            canvas.mark(cell, "circle-dashed", size=0.72, opacity=opacity, glide=glide)
