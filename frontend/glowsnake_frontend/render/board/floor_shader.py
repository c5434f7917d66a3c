"""Draws the board's floor: its colour or picture, its grid, and the glow that lies on it."""

import math
from collections.abc import Mapping
from functools import cache

from glowsnake_frontend.render.board.animation import Animation
from glowsnake_frontend.render.colors import mix, rgb
from glowsnake_frontend.render.gl import gpu
from glowsnake_frontend.render.gl.bloom import WHOLE
from glowsnake_frontend.render.icons.atlas import Icons
from glowsnake_frontend.render.layout import Layout
from glowsnake_frontend.render.view import Box, View

_TILE_UNIT = gpu.Lookup.UNIT + 1


class FloorShader:
    def __init__(self, vertices: gpu.BareVertices, icons: Icons) -> None:
        self._vertices, self._icons = vertices, icons
        self._program = cache(_build_program)

    def draw(
        self,
        animation: Animation,
        layout: Layout,
        view: View,
        glow: gpu.Texture | None,
        shared: Mapping[str, gpu.Uniform],
        *,
        visibility: float,
        first: bool,
    ) -> None:
        """The first view's pass also fills the rest of the window."""
        theme = animation.scene.theme
        ground = rgb(theme.background)
        # On a huge board a line for each cell would be a solid sheet.
        cells_to_a_line = 2 ** max(math.ceil(math.log2(12 / layout.cell)), 0)
        left, top, across, down = view.floor
        uniforms: dict[str, gpu.Uniform] = {
            **shared,
            "board": (left, top, across, down),
            "scroll": (left - view.board[0], top - view.board[1]),
            "floor_color": mix(ground, rgb(theme.floor), visibility),
            "grid_color": mix(ground, rgb(theme.grid), 0.3 + 0.7 * visibility),
            "grid_step": layout.cell * cells_to_a_line,
        }
        if tile := self._icons.large.texture(theme.floor_picture, wait=self._icons.waits):
            uniforms["tile_box"] = _tile_box(tile.size, theme.floor_cells, view)
            tile.bind_repeating(_TILE_UNIT)
        program = self._program(bloom=bool(glow), tiled=bool(tile))
        gpu.blend(False)
        if glow:
            glow.bind()
        if glow and first:
            program.use({**uniforms, "area": WHOLE})
        else:
            if first:
                gpu.clear(ground)
            width, height = layout.size
            area = (left / width, 1 - top / height)
            area_end = ((left + across) / width, 1 - (top + down) / height)
            program.use({**uniforms, "area": (*area, *area_end)})
        self._vertices.quad()


def _build_program(*, bloom: bool, tiled: bool) -> gpu.Program:
    fragment = gpu.shader_source("floor.frag", {"BLOOM": int(bloom), "TILED": int(tiled)})
    program = gpu.Program(gpu.shader_source("screen.vert"), fragment)
    program.read_from("tile", _TILE_UNIT)
    return program


def _tile_box(size: gpu.Size, cells: int, view: View) -> Box:
    """Where one copy of the floor's picture lies, from the board's corner. It keeps its shape."""
    (across, down), (_, _, width, height) = size, view.board
    if cells:
        return 0, 0, cells * view.cell, cells * view.cell * down / across
    scale = max(width / across, height / down)
    return (width - across * scale) / 2, (height - down * scale) / 2, across * scale, down * scale
