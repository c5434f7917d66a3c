"""Names each food on the board, the first time that a player meets it."""

from glowsnake import Game, Item
from glowsnake_frontend.render.colors import mix, rgb
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Layout
from glowsnake_frontend.text.language import tr_content
from glowsnake_frontend.ui.painter import Painter

_FOOD_S = 3.2
_READ_S = 1.5
"""A name that was shown for less than this is shown again."""


class FoodNames:
    def __init__(self, known: set[str]) -> None:
        """`known` holds what the player has been told. It grows as they are told more."""
        self._known = known
        self._age = 0.0
        self._layout: Layout | None = None
        self.food: Item | None = None
        """The food whose name is being shown."""

    def update(self, game: Game, seconds: float) -> None:
        self._age += seconds
        if self.food and self._age > _READ_S:
            self._known.add(f"food {self.food.id}")
        if not self.food or self._age > _FOOD_S or self.food not in game.items_at(self.food.cell):
            new = (food for food in game.foods if f"food {food.id}" not in self._known)
            self.food, self._age = next(filter(self._is_in_view, new), None), 0.0

    def _is_in_view(self, food: Item) -> bool:
        return not self._layout or self._layout.shows(*food.cell)

    def draw(self, frame: Frame) -> None:
        self._layout = frame.layout
        if self.food and not self._is_in_view(self.food):
            self.food = None
        if self.food and not frame.animation.scene.darkness and not frame.animation.holding:
            self._draw_name(frame, self.food)

    def _draw_name(self, frame: Frame, food: Item) -> None:
        paint = Painter(frame, clamp(min(self._age, _FOOD_S - self._age) * 4))
        color, across = rgb(food.content.color), frame.layout.cell * 1.6
        x, y = frame.layout.pixel(*food.cell)
        ring = paint.area((x - across / 2, y - across / 2, across, across))
        paint.ring(ring, 1.5, color, 0.8)

        name, words = tr_content(food.name), tr_content(food.content.description)
        room = paint.footer.width * 0.7
        widths = (
            min(paint.measure(name, 14, bold=True), room / 3),
            min(paint.measure(words, 14), room),
        )
        gap, line = 8 if words else 0, ring.above(26, gap=5)
        if line.top < paint.board.top + 3:
            line = ring.below(26, gap=5)
        tag = line.around(sum(widths) + gap + 22, 26).within(paint.window.inset(4))
        paint.pill(tag, paint.background, 0.7)
        paint.pill(tag, color, 0.6, outline=1, fill=0)
        first, second = tag.row(*widths, gap=gap)
        paint.text(first, name, 14, mix(color, paint.ink, 0.3), bold=True)
        paint.text(second, words, 14)
