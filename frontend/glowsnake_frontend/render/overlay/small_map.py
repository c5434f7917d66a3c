"""The map of the whole board in a view's corner. In the dark it shows only the players."""

import math

from glowsnake import Scene, SceneItem, SceneSnake
from glowsnake_frontend.render.board.animation import Animation
from glowsnake_frontend.render.colors import WHITE, rgb
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.gl import gpu
from glowsnake_frontend.render.gl.sprites import Kind, sprite
from glowsnake_frontend.render.overlay.layer import Layer
from glowsnake_frontend.render.view import Box, View

_SIDE = 128  # in units, and at most in texels
_MARGIN = 10
_MOST_DOTS = 24  # of one snake
_FEW_FOODS = 24  # these get dots of their own, since single texels are hard to spot


def map_box(view: View, unit: float) -> Box:
    left, top, width, height = view.box
    scale = min(_SIDE * unit, min(width, height) * 0.3) / max(view.board[2:])
    across, down = (max(round(side * scale), round(8 * unit)) for side in view.board[2:])
    margin = round(_MARGIN * unit)
    return (left + width - margin - across, top + height - margin - down, across, down)


class SmallMap:
    """Keeps a picture of the tiles and foods, which is made again only when they change."""

    def __init__(self) -> None:
        self._texture = gpu.Texture()
        self._size = (0, 0)
        self._tiles: tuple[SceneItem, ...] | None = None
        self._foods: tuple[SceneItem, ...] | None = None
        self._ground = bytearray()

    def draw(
        self, under: Layer, over: Layer, animation: Animation, view: View, unit: float
    ) -> None:
        scene, box = animation.scene, map_box(view, unit)
        left, top, width, height = box
        opacity = _clear_of_head(animation, view, box, unit)
        edge = (left - 2, top - 2, width + 4, height + 4)
        radius = 4 * unit * scene.theme.roundness
        under.box(*edge, rgb(scene.theme.background), 0.88 * opacity, radius=radius)
        under.box(*edge, animation.frame_color, 0.55 * opacity, radius=radius, outline=1, fill=0)
        if not scene.darkness:
            self._repaint(scene)
            place = (left + width / 2, top + height / 2, width, height)
            picture = sprite(Kind.ICON, *place, WHITE, opacity, (0, 0, *self._texture.size))
            under.glyphs[self._texture.name].append(picture)

        def spot(x: float, y: float) -> tuple[float, float]:
            return left + (x + 0.5) / scene.size[0] * width, top + (y + 0.5) / scene.size[
                1
            ] * height

        for seen in _seen_parts(view, box):
            over.box(*seen, rgb(scene.theme.text), 0.5 * opacity, outline=1, fill=0.12)
        for food in scene.foods if len(scene.foods) <= _FEW_FOODS and not scene.darkness else ():
            x, y = spot(*food.cell)
            dot = (x - 1.5 * unit, y - 1.5 * unit, 3 * unit, 3 * unit)
            over.box(*dot, rgb(food.color), opacity * food.opacity)
        for snake in scene.snakes:
            if snake.human or not scene.darkness:
                for index in _shown_segments(snake):
                    x, y = spot(*snake.body[index])
                    half = (1 if index else 3 if snake.human else 2.2) * unit
                    dot = (x - half, y - half, 2 * half, 2 * half)
                    over.box(*dot, rgb(snake.color), opacity, radius=half)

    def _repaint(self, scene: Scene) -> None:
        step = math.ceil(max(scene.size) / _SIDE)
        size = (math.ceil(scene.size[0] / step), math.ceil(scene.size[1] / step))
        if scene.tiles is not self._tiles or scene.size != self._size:
            self._tiles, self._size, self._foods = scene.tiles, scene.size, None
            self._ground = bytearray(4 * size[0] * size[1])
            _plot(self._ground, size[0], step, scene.tiles, 0.55)
        if scene.foods != self._foods:
            self._foods, pixels = scene.foods, self._ground.copy()
            _plot(pixels, size[0], step, scene.foods, 1)
            self._texture.fill(size, bytes(pixels))


def _plot(
    pixels: bytearray, width: int, step: int, items: tuple[SceneItem, ...], strength: float
) -> None:
    inks: dict[tuple[str, float], bytes] = {}
    for item in items:
        if item.opacity:
            if not (ink := inks.get((item.color, item.opacity))):
                alpha = 255 * strength * item.opacity
                ink = bytes(round(part * alpha) for part in (*rgb(item.color), 1))
                inks[item.color, item.opacity] = ink
            at = 4 * (item.cell[1] // step * width + item.cell[0] // step)
            pixels[at : at + 4] = ink


def _shown_segments(snake: SceneSnake) -> list[int]:
    """Some segments, the head last. Those that a mod has made faint are left out."""
    faint = {each.index for each in snake.segments if each.opacity < 0.5}
    some = range(0, len(snake.body), max(len(snake.body) // _MOST_DOTS, 2))
    return [index for index in reversed(some) if index not in faint]


def _seen_parts(view: View, box: Box) -> list[Box]:
    """The view's outline on the map. Across a wrapping edge it is in pieces."""
    parts = []
    for left, top, width, height in view.copies():
        x0, x1 = (clamp((view.box[0] + more - left) / width) for more in (0, view.box[2]))
        y0, y1 = (clamp((view.box[1] + more - top) / height) for more in (0, view.box[3]))
        corner = (box[0] + x0 * box[2], box[1] + y0 * box[3])
        parts.append((*corner, (x1 - x0) * box[2], (y1 - y0) * box[3]))
    return parts


def _clear_of_head(animation: Animation, view: View, box: Box, unit: float) -> float:
    """The map's opacity. It fades as the head comes near, so that it hides no wall."""
    motion = None if view.seat is None else animation.snakes.motions.get(view.seat)
    if not (motion and motion.snake.body):
        return 1
    x, y = view.pixel(*motion.head)
    return clamp(max(box[0] - x, box[1] - y) / (60 * unit) - 0.6, 0.2, 1)
