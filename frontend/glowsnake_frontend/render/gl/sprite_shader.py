"""Draws sprites with the smallest build of `sprite.frag` that knows their kinds.

A software renderer runs every branch of a shader for every pixel, so the whole one is slow there.
"""

from collections.abc import Mapping
from functools import lru_cache

from glowsnake_frontend.render.gl import gpu
from glowsnake_frontend.render.gl.sprites import Kind, kinds_in

_BUILDS = (
    frozenset({Kind.GLYPH}),
    frozenset({Kind.FRAME}),
    frozenset({Kind.ICON, Kind.BOX, Kind.HALO, Kind.HAZARD}),
    frozenset({Kind.ICON, Kind.BLOCK, Kind.HALO, Kind.HAZARD, Kind.FLOOR}),
    frozenset({Kind.SHADE}),
    frozenset(Kind),
)


@lru_cache(maxsize=16)  # the tiles' records stay the same from frame to frame
def _build_for(records: bytes) -> frozenset[Kind]:
    return next(filter(kinds_in(records).issubset, _BUILDS))


class SpriteShader:
    def __init__(self) -> None:
        self._programs: dict[frozenset[Kind], gpu.Program] = {}

    def draw(self, quads: gpu.Quads, records: bytes, uniforms: Mapping[str, gpu.Uniform]) -> None:
        if not records:
            return
        build = _build_for(records)
        if build not in self._programs:
            defines = {**Kind.__members__, "KINDS": sum(1 << kind for kind in build)}
            sources = (gpu.shader_source(name, defines) for name in ("sprite.vert", "sprite.frag"))
            self._programs[build] = gpu.Program(*sources)
        self._programs[build].use(uniforms)
        quads.draw(records)
