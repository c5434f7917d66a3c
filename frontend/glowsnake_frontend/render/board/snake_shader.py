"""Draws all snakes: their beads in one call, and the icons on them in another."""

from collections.abc import Mapping

from glowsnake_frontend.render.board import skins
from glowsnake_frontend.render.board.animation import Animation
from glowsnake_frontend.render.gl import gpu
from glowsnake_frontend.render.icons.atlas import Icons
from glowsnake_frontend.render.icons.raster import SIDE


class SnakeShader:
    """Skins have a build of their own, since a software renderer runs every branch."""

    def __init__(self, vertices: gpu.BareVertices, icons: Icons) -> None:
        self._vertices, self._icons = vertices, icons
        self._path = gpu.Lookup()
        self._programs: dict[tuple[bool, bool], gpu.Program] = {}

    def draw(self, animation: Animation, cell: float, shared: Mapping[str, gpu.Uniform]) -> None:
        # Overlapping circles and skins need round cells that are large enough to show them.
        fine = animation.scene.theme.roundness > 0.5 and cell >= 8
        dressed = fine and any(snake.skin for snake in animation.scene.snakes)
        path = animation.snakes.path(skins=dressed)
        for icons in (False, True) if animation.snakes.has_icons else (False,):
            spacing = 0.5 if fine and not icons else 1.0
            beads, arrays = animation.snakes.uniforms(
                animation.now, spacing, animation.accessibility, dressed=dressed
            )
            if beads:
                self._path.bind(path)
                self._icons.bind()
                self._program(icons, dressed).use({**shared, **arrays})
                self._vertices.triangles(12, beads)

    def _program(self, icons: bool, dressed: bool) -> gpu.Program:
        if (icons, dressed) not in self._programs:
            defines = {"ICONS": icons, "SKINS": dressed, "ICON_SIDE": SIDE, **skins.DEFINES}
            fragment = ("snake_icon.frag",) if icons else ("skin.glsl", "snake.frag")
            program = self._programs[icons, dressed] = gpu.Program(
                gpu.shader_source("snake.vert", defines), gpu.shader_source(fragment, defines)
            )
            program.read_from("path", gpu.Lookup.UNIT)
        return self._programs[icons, dressed]
