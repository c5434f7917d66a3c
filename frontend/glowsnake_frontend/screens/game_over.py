"""Who won, why it ended, and the way to another game."""

from glowsnake import Scene, SceneSnake
from glowsnake_frontend.render.canvas import MIDDLE, RIGHT
from glowsnake_frontend.render.colors import Color, rgb
from glowsnake_frontend.render.easing import ease_out
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens.menu_screen import MenuScreen
from glowsnake_frontend.screens.screen import Host, Match
from glowsnake_frontend.widgets.menu import Choice

_ROW = 42


def _verdict(scene: Scene) -> tuple[str, Color]:
    winners = [snake for snake in scene.snakes if snake.seat in scene.winners]
    if len(winners) != 1:
        return ("A draw" if winners else "Game over", rgb(scene.theme.accent))
    (winner,) = winners
    alone = winner.human and sum(snake.human for snake in scene.snakes) == 1
    return ("You win" if alone else f"{winner.name} wins", rgb(winner.color))


class GameOverScreen(MenuScreen):
    def __init__(self, host: Host, match: Match) -> None:
        choices = (
            Choice("Play again", host.restart, key="r"),
            Choice("Title screen", host.show_title, key="escape"),
        )
        super().__init__(host, match, choices)

    @property
    def still(self) -> bool:
        return self.age > 2 and self.menu.settled

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.match.hold(seconds)

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        scene, unit = self.match.scene, frame.layout.unit
        ranked = sorted(scene.snakes, key=lambda s: (s.seat not in scene.winners, -s.score))
        x = frame.layout.size[0] / 2
        y = frame.layout.size[1] / 2 - (len(ranked) * _ROW + 180) * unit / 2
        verdict, color = _verdict(scene)
        self.heading(frame, verdict, y, color)
        frame.front.text(
            scene.ended or "",
            x,
            y + 50 * unit,
            16 * unit,
            rgb(scene.theme.text),
            ease_out(self.age * 3) * 0.8,
            align=MIDDLE,
            room=frame.layout.size[0] * 0.92,
        )
        y += 82 * unit
        best = max([1, *(snake.score for snake in ranked)])
        for place, snake in enumerate(ranked):
            self._row(frame, snake, x - 210 * unit, y, self.age - 0.06 * place, best)
            y += _ROW * unit
        self.menu.draw(frame, x, y + 22 * unit)

    def _row(
        self, frame: Frame, snake: SceneSnake, left: float, top: float, age: float, best: int
    ) -> None:
        canvas, unit, theme = frame.front, frame.layout.unit, self.match.scene.theme
        color, shown, counted = rgb(snake.color), ease_out(age * 3), ease_out(age / 1.1)
        width, height, radius = 420 * unit, 36 * unit, 8 * unit * theme.roundness
        canvas.box(left, top, width, height, rgb(theme.background), shown * 0.8, radius=radius)
        bar = width * counted * snake.score / best
        canvas.box(left, top, bar, height, color, shown * 0.16, radius=radius)
        canvas.box(
            left, top, width, height, color, shown * 0.5, radius=radius, outline=unit, fill=0
        )
        y, score = top + height / 2, str(round(snake.score * counted))
        taken = canvas.text(
            score, left + width - 14 * unit, y, 22 * unit, color, shown, align=RIGHT, bold=True
        )
        canvas.text(
            snake.name.upper(),
            left + 14 * unit,
            y,
            16 * unit,
            rgb(theme.text),
            shown,
            bold=True,
            spacing=unit,
            room=width - taken - 40 * unit,
        )
