"""Pictures of scenes, taken from the real renderer."""

import io
from dataclasses import dataclass
from functools import cache

import pytest
from PIL import Image, ImageChops, ImageStat


def _svg(shapes):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">{shapes}</svg>'.encode()


def _png():
    picture = Image.new("P", (40, 40))
    picture.putpalette([255, 255, 0])
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


ASSETS = {
    "square": _svg('<rect width="8" height="8" fill="currentColor"/>'),
    "top_half": _svg('<rect width="8" height="4" fill="currentColor"/>'),
    "yellow.png": _png(),
    "broken.svg": b"<svg",
    "invert.frag": b"""#version 330 core
        uniform sampler2D picture; uniform vec2 resolution; uniform float time;
        in vec2 uv; out vec4 color;
        void main() {
            color = vec4(1.0 - texture(picture, uv).rg, resolution.x / 1600.0 * min(time, 1.0), 1);
        }""",
    "broken.frag": b"#version 330 core\nvoid main() { nonsense; }",
}


@dataclass
class Picture:
    image: Image.Image
    layout: object

    def at(self, x, y):
        """The colour at a point of the board."""
        return self.image.getpixel(tuple(map(int, self.layout.pixel(x, y))))

    def around(self, x, y, reach=0.5):
        """The mean colour of a square about a point of the board."""
        box = (*self.layout.pixel(x - reach, y - reach), *self.layout.pixel(x + reach, y + reach))
        return ImageStat.Stat(self.image.crop(tuple(map(int, box)))).mean

    def changes(self, other):
        """The box of pixels in which two pictures differ, or None."""
        return ImageChops.difference(self.image, other.image).getbbox()


class Studio:
    """Shows scenes to a renderer, one after another, and takes pictures."""

    def __init__(self):
        from glowsnake_frontend.render.gl.gpu import Target
        from glowsnake_frontend.render.renderer import Renderer

        self.reports = []
        self.renderer = Renderer(ASSETS.__getitem__, self.reports.append)
        self._target = Target()

    def first(self, scene, size=(800, 600)):
        """The picture of a new game, once everything has sprung in."""
        self._animation, self._size = self.renderer.animation(scene), size
        return self.then(scene, 2.0)

    def then(self, scene, seconds):
        """The picture a while after the scene has changed to this one."""
        self._animation.update(scene, 0)
        self._animation.update(scene, seconds)
        frame = self.renderer.begin(self._animation, self._size)
        self.renderer.draw(frame, self._target)
        return Picture(Image.frombytes("RGB", self._size, self._target.read()), frame.layout)


@cache
def _shared():
    return Studio()


@pytest.fixture
def studio(hidden_window):
    from glowsnake_frontend.render.gl.quality import Quality

    hidden_window.switch_to()
    shared = _shared()
    shared.reports.clear()
    shared.renderer.quality = Quality.HIGH
    return shared
