"""Glow: draw the bright parts, halve the picture repeatedly, blend back up, and tone-map."""

from glowsnake_frontend.render.colors import BLACK, Color
from glowsnake_frontend.render.gl import gpu

WHOLE = (0.0, 0.0, 1.0, 1.0)

_SMALLEST = 10  # pixels down the smallest level, so the glow is as wide at any quality and size
_SPREAD = 0.52  # how much of each level's light comes from the blurrier levels


class Bloom:
    """The bright parts are drawn a second time, small, so no pass reads a full-size picture."""

    def __init__(self, vertices: gpu.BareVertices) -> None:
        self._vertices = vertices
        vertex = gpu.shader_source("screen.vert")
        self._blur = gpu.Program(vertex, gpu.shader_source("blur.frag"))
        self._tone = gpu.Program(vertex, gpu.shader_source("tone.frag"))
        self._source = gpu.Target()
        self._levels: list[gpu.Target] = []
        self._glow = gpu.Target()

    def begin(self, size: gpu.Size) -> None:
        """Everything drawn from here until `finish` glows."""
        self._source.enter(size)
        gpu.clear(BLACK)

    def finish(self, strength: float, ambient: Color) -> gpu.Texture:
        width, height = self._source.size
        gpu.blend(False)
        levels = [self._source]
        while len(levels) < 2 or min(width, height) >= 2 * _SMALLEST:
            if len(self._levels) < len(levels):
                self._levels.append(gpu.Target(floating=True))
            width, height = (width + 1) // 2, (height + 1) // 2
            levels.append(self._levels[len(levels) - 1])
            self._step(levels[-2], levels[-1], (width, height), reach=0.9, share=1)
        gpu.blend(True)
        for level in range(len(levels) - 2, 0, -1):
            # The finest levels are nearly as sharp as the source, and would take most of the light.
            share = 0.62 if len(levels) - level > 4 else _SPREAD
            self._step(levels[level + 1], levels[level], levels[level].size, reach=0.6, share=share)

        gpu.blend(False)
        self._glow.enter(levels[1].size)
        levels[1].bind()
        self._tone.use({"area": WHOLE, "strength": strength, "ambient": ambient})
        self._vertices.quad()
        return self._glow

    def _step(
        self, source: gpu.Target, target: gpu.Target, size: gpu.Size, reach: float, share: float
    ) -> None:
        target.enter(size)
        source.bind()
        offset = (reach / source.size[0], reach / source.size[1])
        self._blur.use({"area": WHOLE, "reach": offset, "share": share})
        self._vertices.quad()
