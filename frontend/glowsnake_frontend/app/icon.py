"""The window's icon: a glowing snake in the shape of an S, and a food."""

from pyglet.image import ImageData
from pyglet.window import BaseWindow

_SIZES = (16, 32, 128)
_DRAWN = 256
_PATH = ((150, 68), (72, 68), (72, 128), (184, 128), (184, 188), (72, 188))
_GROUND, _SNAKE, _FOOD = "#0b0a1f", "#2cf0ff", "#ff4f9a"


def set_icon(window: BaseWindow) -> None:
    from PIL import Image, ImageDraw, ImageFilter

    lit = Image.new("RGB", (_DRAWN, _DRAWN), _GROUND)
    for blur in 12, 0:  # the glow, then the shapes over it
        pen = ImageDraw.Draw(lit)
        pen.line(_PATH, _SNAKE, 32)
        for x, y in _PATH:
            radius = 22 if (x, y) == _PATH[0] else 15
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), _SNAKE)
        for y in 59, 77:
            pen.ellipse((150, y - 5, 160, y + 5), _GROUND)
        pen.ellipse((187, 54, 215, 82), _FOOD)
        lit = lit.filter(ImageFilter.GaussianBlur(blur))
    outline = Image.new("L", lit.size)
    ImageDraw.Draw(outline).rounded_rectangle((8, 8, _DRAWN - 9, _DRAWN - 9), 52, 255)
    lit.putalpha(outline)
    pixels = {size: lit.reduce(_DRAWN // size).tobytes() for size in _SIZES}
    window.set_icon(*(ImageData(size, size, "RGBA", pixels[size], -4 * size) for size in _SIZES))
