"""How a ghost looks: hollow, pale and with no glow, so that it cannot be taken for a snake."""

from glowsnake import Canvas, Cell, Game, Player

from .ghost import Moment, board_of
from .race import Race

_AHEAD, _BEHIND = "#5dffa8", "#ff7a8a"
_MOST_SEGMENTS = 80


def draw_race(player: Player, race: Race, game: Game, canvas: Canvas) -> None:
    if not (moment := race.moment):
        return
    lead = race.lead or race.saved
    color = (_AHEAD if lead > 0 else _BEHIND) if lead else None
    canvas.hud(race.gap(player), "ghost", snake=game.snakes[race.seat], color=color)
    if game.now_ms == 0:  # the ghost lies under the snake, so nothing else tells of it yet
        canvas.hud(player.translate("Ghost to beat: {target}", target=race.target(player)), "ghost")
    if moment.board == board_of(game):  # one may have gone on to another level before the other
        bodies = {cell for snake in game.snakes if snake.alive for cell in snake.body}
        _draw_ghost(moment, bodies, {food.cell for food in game.foods}, canvas)


def _draw_ghost(moment: Moment, bodies: set[Cell], foods: set[Cell], canvas: Canvas) -> None:
    """It never covers a snake, and is fainter over a food."""
    for snake, interval in moment.snakes:
        since = max(round(moment.ms - snake.progress * interval), 0)
        body, behind = snake.body[:_MOST_SEGMENTS], (*snake.body[1:], snake.vacated)
        for index, (cell, start) in enumerate(zip(body, behind, strict=False)):
            if cell in bodies or start in bodies:
                continue
            glide, faint = None, 0.5 if cell in foods else 1
            if start and abs(cell[0] - start[0]) + abs(cell[1] - start[1]) == 1:  # not a portal
                glide = (start, since, since + interval)
            if index == 0:
                canvas.mark(cell, "ghost", size=1.05, opacity=0.8 * faint, glide=glide)
            else:
                opacity = (0.5 - 0.3 * index / len(body)) * faint
                canvas.mark(cell, "circle-dashed", size=0.72, opacity=opacity, glide=glide)
