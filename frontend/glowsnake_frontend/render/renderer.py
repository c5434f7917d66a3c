"""Puts a frame together, pass by pass."""

import math
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from weakref import WeakKeyDictionary

from glowsnake import Scene
from glowsnake_frontend.render.accessibility import Accessibility
from glowsnake_frontend.render.board import particles
from glowsnake_frontend.render.board.animation import Animation
from glowsnake_frontend.render.board.borders import borders_of
from glowsnake_frontend.render.board.floor_shader import FloorShader
from glowsnake_frontend.render.board.patches import patches_in
from glowsnake_frontend.render.board.snake_shader import SnakeShader
from glowsnake_frontend.render.camera import Camera, players_in
from glowsnake_frontend.render.colors import BLACK, WHITE, mix, rgb
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.gl import gpu, sprites
from glowsnake_frontend.render.gl.bloom import Bloom
from glowsnake_frontend.render.gl.quality import Quality
from glowsnake_frontend.render.gl.sprite_shader import SpriteShader
from glowsnake_frontend.render.gl.sprites import Kind, sprite
from glowsnake_frontend.render.gl.theme_shader import ThemeShaders
from glowsnake_frontend.render.icons.atlas import Icons
from glowsnake_frontend.render.layout import Box, Layout, lay_out, unit_of
from glowsnake_frontend.render.overlay.captions import (
    MarkLayers,
    draw_banners,
    draw_marks,
    draw_seat_numbers,
    draw_words,
)
from glowsnake_frontend.render.overlay.fonts import Fonts
from glowsnake_frontend.render.overlay.food_pointers import FoodPointers
from glowsnake_frontend.render.overlay.hud import Hud
from glowsnake_frontend.render.overlay.layer import Layer
from glowsnake_frontend.render.overlay.missing_letters import FontWarnings
from glowsnake_frontend.render.overlay.slots import Slots
from glowsnake_frontend.render.overlay.small_map import SmallMap
from glowsnake_frontend.render.view import View

Uniforms = dict[str, gpu.Uniform]

_PIXELS = (0.0, 0.0, 1.0)
_GLOW = 3.6
_LIGHTS_SHRINK = 4


@dataclass(frozen=True, slots=True)
class _Board:
    """What is drawn twice: small for the bloom, and then in full."""

    animation: Animation
    layout: Layout
    view: View
    foods: bytes
    borders: list[tuple[Box, bytes]]
    """The border round the view, and then any round the board in it, each with its box."""
    shade: bytes
    marks: MarkLayers

    @property
    def clip(self) -> Box | None:
        return self.view.box if self.layout.views else None

    @property
    def with_margin(self) -> Box:
        """What a head wears may stick out of the board, but must not reach the HUD."""
        (left, top, width, height), cell = self.view.box, self.view.cell
        return left - cell, top - cell, width + 2 * cell, height + 2 * cell


def _print_problem(message: str) -> None:
    print(message, file=sys.stderr)


class Renderer:
    """Owns the GL objects of one context, and draws any number of games with them."""

    def __init__(
        self, asset: Callable[[str], bytes], report: Callable[[str], None] = _print_problem
    ) -> None:
        self.quality = Quality.HIGH
        self.accessibility = Accessibility()
        self.icons = Icons(asset, report)
        self._fonts = self._own_fonts = Fonts()
        self._font_warnings = FontWarnings(report)
        self._themed_fonts: tuple[bytes, Fonts] | None = None
        self._slots = WeakKeyDictionary[Animation, Slots]()
        self._cameras = WeakKeyDictionary[Animation, Camera]()
        self._small_map = cache(SmallMap)
        self._food_pointers = FoodPointers()
        self._theme_shaders = ThemeShaders(asset, report)
        self._vertices = gpu.BareVertices()
        self._bloom = Bloom(self._vertices)
        self._lights = gpu.Target()
        self._tile_quads, self._quads = (gpu.Quads(sprites.COLUMNS) for _ in range(2))
        self._floor_quads, self._particle_quads = (gpu.Quads(particles.COLUMNS) for _ in range(2))

        source = gpu.shader_source
        self._sprite = SpriteShader()
        self._snake = SnakeShader(self._vertices, self.icons)
        self._particle = gpu.Program(
            source("particle.vert", particles.Kind), source("particle.frag", particles.Kind)
        )
        self._floor = FloorShader(self._vertices, self.icons)

    def use_assets(self, asset: Callable[[str], bytes]) -> None:
        """Switch to these icons and shaders. Call `after_reload` on animations still in use."""
        self.icons.use_assets(asset)
        self._theme_shaders.use_assets(asset)

    def hold_icons(self, held: bool) -> None:
        """While held, icons are drawn blank. That gets the first frame out sooner."""
        self.icons.held = held

    def animation(self, scene: Scene) -> Animation:
        """An animation for a game that has not been shown yet."""
        return Animation(scene, self.icons, self.accessibility)

    def begin(
        self,
        animation: Animation,
        size: gpu.Size,
        *,
        hud: bool = True,
        camera: bool = True,
        foot: float = 0,
        own_font: bool = False,
    ) -> Frame:
        """With `own_font`, text is in the game's font whatever the theme's is."""
        self._fonts = self._fonts_for(None if own_font else animation.scene.theme.font)
        self._fonts.trim()
        self._font_warnings.follow()
        size, scene = (max(size[0], 1), max(size[1], 1)), animation.scene
        slots = self._slots.get(animation) if hud else Slots(animation.reloads)
        if slots is None or slots.reloads != animation.reloads:
            slots = self._slots[animation] = Slots(animation.reloads)
        if hud:
            growth = self.accessibility.text_size
            measurer = Layer(self.icons, self._fonts, growth, unit_of(size))
            slots.arrange(measurer, scene, size, growth, foot)
        views = len(players_in(scene)) if hud and camera else 0
        layout = lay_out(scene, size, hud=hud, foot=foot, slots=slots.room, views=views)
        if layout.zoomed:
            layout = self._cameras.setdefault(animation, Camera()).place(layout, animation)
        signs, front, top = (self._layer(layout) for _ in range(3))
        return Frame(animation, layout, signs, front, top, slots=slots)

    def draw(self, frame: Frame, target: gpu.Target | None = None) -> None:
        """Draw into a target, or into the window."""
        self._fonts = frame.front.fonts
        self.icons.play(frame.animation.now, self.accessibility)
        animation, layout, theme = frame.animation, frame.layout, frame.animation.scene.theme
        shake = [round(each * 6 * layout.unit) for each in animation.shake]
        views = [view.shifted(*shake) for view in layout.views or (layout.whole,)]
        shared: Uniforms = {
            "resolution": layout.size,
            **_on_board(views[0].board, layout.cell),
            "texel": 1.0,
            "time": animation.now,
            "neon": clamp(theme.glow),
            "roundness": clamp(theme.roundness),
            "ground": rgb(theme.background),
            "lively": float(not animation.accessibility.reduced_motion),
            "flashing": float(not animation.accessibility.reduced_flashing),
            "visibility": frame.visibility * animation.visibility,
            "clearing": frame.clearing,
        }
        boards = self._gather(frame, views, shared)
        glow = self._draw_glow(frame, boards, shared)

        shader = self._theme_shaders.find(theme.shader)
        gpu.enter(self._theme_shaders.picture if shader else target, layout.size)
        for view in views:
            first = view is views[0]
            self._floor.draw(
                animation, layout, view, glow, shared, visibility=frame.visibility, first=first
            )
        for board in boards:
            self._draw_board(board, shared)
        if layout.views:
            self._draw_guides(frame, shared)
        captions = self._layer()
        for board in boards:
            if animation.accessibility.color_blind and layout.hud:
                draw_seat_numbers(captions, animation, board.layout)
            draw_words(captions, animation, board.layout)
        # A banner would show through a menu, and stand still behind a pause.
        bare = min(1 - 2 * frame.clearing, 4 * frame.visibility - 3)
        draw_banners(captions, animation, layout, clamp(bare))
        self._paint(captions, shared)
        if layout.hud:
            hud = self._layer(layout)
            Hud(hud, animation, layout, frame.action_caps).draw(
                frame.hints, frame.panel, frame.slots
            )
            self._paint(hud, {**shared, "visibility": 0.4 + 0.6 * frame.visibility})
        for layer in frame.signs, frame.front, frame.top:
            self._paint(layer, {**shared, "visibility": 1.0, "clearing": 0.0})
        if shader:
            self._theme_shaders.apply(shader, target, animation.now)

    def _fonts_for(self, key: str | None) -> Fonts:
        if not (letters := self.icons.large.letters(key)):
            return self._own_fonts
        if not (self._themed_fonts and self._themed_fonts[0] is letters):
            from glowsnake_frontend.render.overlay.theme_font import ThemeFont

            self._themed_fonts = letters, Fonts(ThemeFont(letters))
        return self._themed_fonts[1]

    def _layer(self, layout: Layout | None = None) -> Layer:
        """A new layer.

        Given a layout, its text follows the player's text size; the board's text does not.
        """
        growth = (self.accessibility.text_size, layout.unit) if layout else ()
        return Layer(self.icons, self._fonts, *growth)

    def _blooms(self, scene: Scene) -> bool:
        return self.quality is not Quality.OFF and scene.theme.glow > 0

    def _gather(self, frame: Frame, views: Sequence[View], shared: Uniforms) -> list[_Board]:
        animation, layout, scene = frame.animation, frame.layout, frame.animation.scene
        animation.items.keep_to(patches_in(layout.views))
        # On a big board, a food the size of its cell is too small to spot.
        zoom = clamp(24 * layout.unit / layout.cell, 1, 1.6)
        foods = animation.items.food_sprites(
            scene, animation.now, bloom=self._blooms(scene), zoom=zoom
        )
        if scene.darkness > 0:
            self._lights.enter((layout.size[0] // _LIGHTS_SHRINK, layout.size[1] // _LIGHTS_SHRINK))
            gpu.clear(BLACK, 0)
        boards = []
        for view in views:
            own, marks = layout.through(view), MarkLayers(*(self._layer() for _ in range(3)))
            draw_marks(marks, animation, own)
            shade = self._draw_lights(animation, own, view, shared) if scene.darkness > 0 else b""
            borders = borders_of(animation, own, view)
            boards.append(_Board(animation, own, view, foods, borders, shade, marks))
        return boards

    def _draw_guides(self, frame: Frame, shared: Uniforms) -> None:
        """Each view's small map, and its pointers to food."""
        animation, unit = frame.animation, frame.layout.unit
        under, over = self._layer(), self._layer()
        for view in frame.layout.views:
            self._small_map().draw(under, over, animation, view, unit)
            self._food_pointers.draw(over, animation, view, unit)
        self._paint(under, shared)
        self._paint(over, shared)

    def _draw_lights(
        self, animation: Animation, layout: Layout, view: View, shared: Uniforms
    ) -> bytes:
        """Draw where it is light, and return the sprite that darkens the rest."""
        scene, (width, height) = animation.scene, layout.size
        columns, rows = scene.size
        shifts = [(0, 0)]
        if scene.open_edges:
            shifts += [(-columns, 0), (columns, 0), (0, -rows), (0, rows)]
        if any(view.laps):
            shifts += [(dx, dy) for dx in (-columns, columns) for dy in (-rows, rows)]
        lights = []
        for light in scene.lights:
            motion = None if light.seat is None else animation.snakes.motions.get(light.seat)
            x, y = motion.head if motion and motion.snake.body else light.at
            outer, inner = max(light.radius, 0) + 0.8, max(light.radius - 1, 0.1)
            size, form = outer * 2, (inner / outer, 1, 0, 0)
            lights += [
                sprite(Kind.HALO, x + dx, y + dy, size, size, WHITE, 1, form) for dx, dy in shifts
            ]
        gpu.blend(True)
        self.icons.bind()
        uniforms = {**shared, **_on_board(view.board, view.cell), "clearing": 0.0}
        with gpu.clipped(view.box if layout.views else None, layout.size, _LIGHTS_SHRINK):
            self._sprite.draw(self._quads, b"".join(lights), uniforms)

        left, top, across, down = view.floor
        uv = (left / width, 1 - top / height, (left + across) / width, 1 - (top + down) / height)
        look = (rgb(scene.theme.background), clamp(scene.darkness), uv)
        return sprite(Kind.SHADE, left + across / 2, top + down / 2, across, down, *look)

    def _draw_glow(
        self, frame: Frame, boards: Sequence[_Board], shared: Uniforms
    ) -> gpu.Texture | None:
        theme, (width, height) = frame.animation.scene.theme, frame.layout.size
        if not self._blooms(frame.animation.scene):
            return None
        shrink = self.quality.shrink * math.ceil(height / 1200)
        small: Uniforms = {**shared, "texel": shrink, "ground": BLACK}
        self._bloom.begin((width // shrink, height // shrink))
        for board in boards:
            self._draw_board(board, small, shrink=shrink)
        self._paint(frame.signs, {**small, "visibility": 0.75, "clearing": 0.0})
        ambient = mix(BLACK, frame.animation.frame_color, 0.022 * min(theme.glow, 1))
        # Dim the glow on a crowded board, or the gaps between snakes would wash out.
        scene = frame.animation.scene
        crowding = sum(len(snake.body) for snake in scene.snakes) / math.prod(scene.size)
        return self._bloom.finish(_GLOW * theme.glow / max(0.2 + 6 * crowding, 1), ambient)

    def _draw_board(self, board: _Board, shared: Uniforms, *, shrink: int = 0) -> None:
        """With `shrink`, it is for the bloom's source, which is so many times smaller."""
        gpu.blend(True)
        # A menu must not thin the darkness, or a pause would give away what it hides.
        covering: Uniforms = {**shared, "space": _PIXELS, "clearing": 0.0}
        (box, outer), *inner = board.borders
        clip = (board.clip, board.layout.size, shrink or 1)
        with gpu.clipped(*clip):
            for copy in board.view.copies():
                on_copy = {**shared, **_on_board(copy, board.view.cell)}
                self._draw_contents(board, on_copy, bloom=bool(shrink))
        with gpu.clipped(board.view.box, *clip[1:]):
            self._paint(board.marks.areas, shared)
        with gpu.clipped(board.clip or board.with_margin, *clip[1:]):
            self._paint(board.marks.worn, shared)
        with gpu.clipped(*clip):
            if board.shade:
                self._lights.bind()
                self._sprite.draw(self._quads, board.shade, covering)
                self.icons.bind()
            for whole, border in inner:
                self._sprite.draw(self._quads, border, {**covering, "board": whole})
        self._sprite.draw(self._quads, outer, {**covering, "board": box})
        with gpu.clipped(*clip):
            self._paint(board.marks.loose, shared)

    def _draw_contents(self, board: _Board, uniforms: Uniforms, *, bloom: bool) -> None:
        animation = board.animation
        if not bloom:
            self._particle.use(uniforms)
            self._floor_quads.draw(animation.floor.records)

        tiles = animation.items.tile_sprites()
        self.icons.bind()
        self._sprite.draw(self._tile_quads, tiles, uniforms)
        self._sprite.draw(self._quads, board.foods, uniforms)
        self._snake.draw(animation, board.view.cell, uniforms)
        if hats := animation.snakes.hats(animation.now, self.accessibility):
            self.icons.bind()
            self._sprite.draw(self._quads, hats, uniforms)
        self._particle.use(uniforms)
        self._particle_quads.draw(animation.particles.records)

    def _paint(self, layer: Layer, shared: Uniforms) -> None:
        if not layer.shapes and not layer.glyphs:
            return
        in_pixels: Uniforms = {**shared, "space": _PIXELS}
        self.icons.bind()
        self._sprite.draw(self._quads, b"".join(layer.shapes), in_pixels)
        for texture, glyphs in layer.glyphs.items():
            gpu.bind_texture(texture)
            self._sprite.draw(self._quads, b"".join(glyphs), in_pixels)


def _on_board(board: Box, cell: float) -> Uniforms:
    """For what is placed in cells."""
    return {"space": (board[0] + cell / 2, board[1] + cell / 2, cell), "board": board}
