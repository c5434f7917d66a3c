"""Steering by mouse: the first player's snake heads for the cell that was clicked."""

from glowsnake import Direction, SceneSnake
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Layout
from glowsnake_frontend.render.view import View, inside, short_way
from glowsnake_frontend.screens.screen import Screen

Cell = tuple[int, int]
_MOST_TURNS = 3  # enough for any cell; a snake that keeps missing one must not circle for ever
_DOUBLE_CLICK_S = 0.3  # a second click on the button that opened the game must not start it


def turn_toward(offset: Cell, heading: Direction, inward: Cell, *, eager: bool) -> Direction | None:
    """The turn to take now for a cell at `offset` from the head, if any.

    A snake goes on until it is level with the cell. An `eager` one turns at once if the cell is
    more to the side than ahead. For a cell straight behind, it turns to the `inward` side.
    """

    def along(way: Direction, vector: Cell = offset) -> int:
        return way.dx * vector[0] + way.dy * vector[1]

    sides = [way for way in Direction if not along(way, (heading.dx, heading.dy))]
    side = max(sides, key=lambda way: (along(way), along(way, inward)))
    return side if along(heading) <= (along(side) - 1 if eager and along(side) else 0) else None


def step_toward(offset: Cell, snake: SceneSnake) -> Direction:
    """The one move that a click makes in a turn-based game."""
    ways = sorted(Direction, key=lambda way: -way.dx * offset[0] - way.dy * offset[1])
    nearer = [way for way in ways if way.dx * offset[0] + way.dy * offset[1] > 0]
    return next(
        (way for way in nearer if way.beyond(snake.body[0]) not in snake.body[1:2]), ways[0]
    )


class Pointer:
    def __init__(self) -> None:
        self.layout: Layout | None = None
        """The layout of the last frame."""
        self._goal: Cell | None = None
        self._turned_at: Cell | None = None
        self._turns = 0
        self._eager = False
        self._dragged: tuple[float, float] | None = None
        """Where the mouse is, while its button is down."""

    def press(self, x: float, y: float) -> None:
        if self.layout and inside(self._view(self.layout).floor, x, y):
            self._dragged, self._eager = (x, y), True
            self.drag(x, y)

    def drag(self, x: float, y: float) -> None:
        if self.layout and self._dragged:
            self._dragged = (x, y)
            self._goal, self._turns = self._view(self.layout).nearest_cell(x, y), 0

    def _view(self, layout: Layout) -> View:
        """The first player's."""
        return layout.views[0] if layout.views else layout.whole

    def release(self) -> None:
        self._dragged = None

    def let_go(self) -> None:
        self._goal = self._turned_at = self._dragged = None

    def steer(self, screen: Screen) -> None:
        if self._dragged and self.layout and self.layout.views:  # the board slides under the mouse
            self.drag(*self._dragged)
        if self._goal is None or self.layout is None:
            return
        scene, seat = screen.match.scene, next(iter(screen.key_sets), None)
        snake = next((each for each in scene.snakes if each.seat == seat), None)
        if (
            not (screen.steers and snake and snake.body)
            or scene.ended
            or screen.age < _DOUBLE_CLICK_S
        ):
            self.let_go()
            return
        x, y = head = snake.body[0]
        if scene.turns:
            if self._eager and head != self._goal:
                offset = (self._goal[0] - x, self._goal[1] - y)
                screen.command(snake.seat, step_toward(offset, snake))
            self.let_go()
        elif head == self._goal or self._turns >= _MOST_TURNS:
            self._goal = None
        elif head != self._turned_at:  # one turn for each cell, or they would queue up
            across, down = self._view(self.layout).laps
            offset = (
                round(short_way(self._goal[0] - x, across)),
                round(short_way(self._goal[1] - y, down)),
            )
            inward = (scene.size[0] // 2 - x, scene.size[1] // 2 - y)
            way = turn_toward(offset, snake.looking, inward, eager=self._eager)
            if self._eager and not way:  # it turns nothing, but starts a game that waits
                screen.command(snake.seat, snake.looking)
            self._eager, self._turned_at = False, head if way else None
            if way:
                self._turns += 1
                screen.command(snake.seat, way)

    def draw(self, frame: Frame) -> None:
        self.layout = layout = frame.layout
        if self._goal and layout.shows(*self._goal):
            (x, y), color = layout.pixel(*self._goal), rgb(frame.animation.scene.theme.text)
            frame.signs.ring(x, y, max(layout.cell * 0.45, 5), 1.5 * layout.unit, color, 0.7)
            frame.signs.disc(x, y, 2 * layout.unit, color)
