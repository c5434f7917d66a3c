"""Draws all snakes: their beads in one call, and the icons on them in another."""

from collections.abc import Mapping

from glowsnake_frontend.render import gpu
from glowsnake_frontend.render.raster import SIDE
from glowsnake_frontend.render.stage import Stage


class SnakeShader:
    def __init__(self, vertices: gpu.BareVertices) -> None:
        self._vertices = vertices
        self._path = gpu.Lookup()
        self._programs: dict[str, gpu.Program] = {}

    def draw(self, stage: Stage, cell: float, shared: Mapping[str, gpu.Uniform]) -> None:
        """The icons' texture must be bound."""
        # Draw overlapping circles only if cells are large enough to show them.
        spacing = 0.5 if stage.scene.theme.roundness > 0.5 and cell >= 8 else 1.0
        self._pass("snake.frag", stage, spacing, shared)
        if stage.snakes.has_icons:
            self._pass("snake_icon.frag", stage, 1.0, shared)

    def _pass(
        self, name: str, stage: Stage, spacing: float, shared: Mapping[str, gpu.Uniform]
    ) -> None:
        beads, arrays = stage.snakes.uniforms(stage.now, spacing, stage.comfort)
        if not beads:
            return
        if name not in self._programs:
            defines = {"ICONS": name != "snake.frag", "ICON_SIDE": SIDE}
            sources = (gpu.shader_source(each, defines) for each in ("snake.vert", name))
            self._programs[name] = gpu.Program(*sources)
            self._programs[name].read_from("path", gpu.Lookup.UNIT)
        self._path.bind(stage.snakes.path)
        self._programs[name].use({**shared, **arrays, "spacing": spacing})
        self._vertices.triangles(12, beads)
