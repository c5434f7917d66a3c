"""Tiles and foods as sprites, in cells."""

import math
from dataclasses import dataclass, replace

from glowsnake import Cell, Scene, SceneItem
from glowsnake_frontend.render.accessibility import Accessibility
from glowsnake_frontend.render.board.glides import Glides
from glowsnake_frontend.render.board.patches import ByPatch, Patches
from glowsnake_frontend.render.board.snakes import SnakeMotion
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.easing import clamp, spring
from glowsnake_frontend.render.gl.sprites import LONG_AGO, Kind, sprite
from glowsnake_frontend.render.icons.atlas import Icons

_WARNING_MS = 2000
_FADE = 0.3
_MOST_LIVELY = 60  # with more foods than this, each is a still sprite that is made only once
_MOST_LEAVING = 100
_AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
_SIDES = 0b010_101_010  # the bits of the four nearest in `_AROUND`


@dataclass(frozen=True, slots=True)
class _Leaving:
    item: SceneItem
    since: float
    eater: SnakeMotion | None


class Items:
    """Remembers when items came and went, so that they can spring in and fade out."""

    def __init__(self, icons: Icons, accessibility: Accessibility) -> None:
        self.glides = Glides()
        self._icons = icons
        self._accessibility = accessibility
        self._tiles: tuple[SceneItem, ...] = ()
        self._foods: tuple[SceneItem, ...] = ()
        self._given: tuple[object, ...] = ()
        self._born: dict[int, float] = {}
        self._leaving: list[_Leaving] = []
        self._expiring: list[tuple[int, SceneItem]] = []
        self._tile_sprites: bytes | None = None
        self._still_foods: bytes | None = None
        self._patches: Patches = None
        self._tiles_by_patch, self._foods_by_patch = ByPatch(), ByPatch()

    def keep_to(self, patches: Patches) -> None:
        """From now on, make sprites only for the items in these patches."""
        if patches != self._patches:
            self._patches = patches
            self.redraw()

    def redraw(self) -> None:
        self._tile_sprites = self._still_foods = None

    def forget(self) -> None:
        """Forget all items without fading them out, because the board has been replaced."""
        self._tiles = self._foods = self._given = ()
        self._born, self._leaving, self._expiring = {}, [], []
        self.redraw()

    def update(self, scene: Scene, now: float, eaters: dict[Cell, SnakeMotion]) -> None:
        self._leaving = [gone for gone in self._leaving[-_MOST_LEAVING:] if gone.since > now - 1]
        if scene.tiles is not self._tiles:
            self._compare(self._tiles, scene.tiles, now, {})
            self._tiles, self._tile_sprites = scene.tiles, None
            timed = [(tile.expires_ms, tile) for tile in scene.tiles if tile.expires_ms is not None]
            self._expiring = sorted(timed, key=lambda entry: entry[0])
        players = {snake.seat for snake in scene.snakes if snake.human}
        if (scene.foods, players) != self._given:
            self._given = (scene.foods, players)
            foods = tuple(_as_seen_by(players, food) for food in scene.foods)
            self._compare(self._foods, foods, now, eaters)
            self.glides.update(self._foods, foods, now)
            self._foods, self._still_foods = foods, None

    def _compare(
        self,
        old: tuple[SceneItem, ...],
        new: tuple[SceneItem, ...],
        now: float,
        eaters: dict[Cell, SnakeMotion],
    ) -> None:
        staying = {item.id for item in new}
        for item in old:
            if item.id not in staying:
                self._born.pop(item.id, None)
                self._leaving.append(_Leaving(item, now, eaters.get(item.cell)))
        for item in new:
            self._born.setdefault(item.id, now)

    def age(self, item: int, now: float) -> float:
        """The seconds since the item with this id appeared."""
        return now - self._born.get(item, LONG_AGO)

    def tile_sprites(self) -> bytes:
        """The tiles' sprites. Returns the same object until a tile changes."""
        if self._tile_sprites is None:
            tiles = self._tiles_by_patch.near(self._tiles, self._patches)
            areas = {(tile.cell, _look(tile)) for tile in tiles}
            sprites = []
            for tile in tiles:
                joins = 0
                if tile.shape != "icon":
                    (x, y), look = tile.cell, _look(tile)
                    for bit, (dx, dy) in enumerate(_AROUND):
                        joins |= (((x + dx, y + dy), look) in areas) << bit
                born = self._born.get(tile.id, LONG_AGO)
                sprites.append(self._sprites(tile, *tile.cell, born=born, joins=joins))
            self._tile_sprites = b"".join(sprites)
        return self._tile_sprites

    def food_sprites(self, scene: Scene, now: float, *, bloom: bool, zoom: float) -> bytes:
        """Sprites for foods and for items that are fading. `zoom` enlarges foods, if few."""
        lively = self._foods_by_patch.near(self._foods, self._patches)
        sprites = []
        if len(lively) > _MOST_LIVELY:
            zoom = 1
            if self._still_foods is None:
                self._still_foods = b"".join(
                    self._sprites(food, *food.cell, born=self._born.get(food.id, LONG_AGO))
                    for food in lively
                    if self._is_still(food)
                )
            sprites.append(self._still_foods)
            lively = tuple(food for food in lively if not self._is_still(food))
        for food in lively:
            lag_x, lag_y = self.glides.lag(food.id, now)
            x, y = food.cell[0] + lag_x, food.cell[1] + lag_y
            age = now - self._born.get(food.id, LONG_AGO)
            beat, size, opacity = 0.0, zoom, _expiry_blink(food, scene.now_ms, self._accessibility)
            if self._accessibility.reduced_motion:
                opacity *= clamp(age * 4)
            else:
                beat = now * 3 + food.id * 1.7
                size *= spring(age) * (1 + 0.05 * math.sin(beat))
            tilt = 0.1 * math.sin(beat * 0.6)
            if bloom:
                # An icon's own bloom would hide its thin lines, so put a dark patch behind it.
                look = (
                    rgb(scene.theme.floor),
                    0.72 * opacity * food.opacity,
                    (0.35, 1.0, 0.0, 0.0),
                )
                sprites.append(sprite(Kind.HALO, x, y, size * 1.25, size * 1.25, *look))
            elif scene.theme.glow > 0:
                look = (rgb(food.color), 0.3 * opacity * food.opacity, (0, 0, 0, 0))
                sprites.append(sprite(Kind.HALO, x, y, size * 2.4, size * 2.4, *look))
            sprites.append(self._sprites(food, x, y, size, opacity, tilt))
        # A tile's sprite is built only once, so make an expiring one blink by covering it.
        floor = rgb(scene.theme.floor)
        for expires_ms, tile in self._expiring:
            if expires_ms > scene.now_ms + _WARNING_MS:
                break
            cover = 1 - _expiry_blink(tile, scene.now_ms, self._accessibility)
            sprites.append(sprite(Kind.BOX, *tile.cell, 1, 1, floor, cover, (0, 0, 1, 0)))
        sprites += [self._leaving_sprites(gone, now) for gone in self._leaving]
        return b"".join(sprites)

    def _is_still(self, food: SceneItem) -> bool:
        return food.expires_ms is None and food.id not in self.glides

    def _leaving_sprites(self, gone: _Leaving, now: float) -> bytes:
        x, y = gone.item.cell
        if not (gone.eater and gone.eater.snake.body):
            left = 1 - (now - gone.since) / _FADE
            return self._sprites(gone.item, x, y, left, left) if left > 0 else b""
        # The food is eaten while the drawn head is still a cell away, so pull it in.
        share = (now - gone.since) / gone.eater.interval
        if share >= 1:
            return b""
        head = gone.eater.head
        if math.dist(head, (x, y)) < 1.5:
            pull = share * 0.6
            return self._sprites(
                gone.item, x + (head[0] - x) * pull, y + (head[1] - y) * pull, 1.15 - 0.7 * share
            )
        return self._sprites(gone.item, x, y, 1 - share)

    def _sprites(
        self,
        item: SceneItem,
        x: float,
        y: float,
        size: float = 1.0,
        opacity: float = 1.0,
        tilt: float = 0.0,
        *,
        born: float = LONG_AGO,
        joins: int = 0,
    ) -> bytes:
        color, opacity = rgb(item.color), opacity * item.opacity
        under = over = b""
        icon = size * 0.66
        if item.shape == "block":
            under = sprite(Kind.BLOCK, x, y, 1, 1, color, opacity, (joins, 0, 0, 0), born=born)
        elif item.shape == "fill":
            form = (joins, item.harmful, 0, 0)
            under = sprite(Kind.FLOOR, x, y, 1, 1, color, opacity, form, born=born)
            if joins & _SIDES:
                # Over an area the icons are a faint pattern, so that foods stand out on it.
                icon, opacity = size * 0.5, opacity * (0.3 if sum(item.cell) % 2 else 0.7)
        elif item.harmful:
            icon, thorns = size * 0.78, size * 1.4
            under = sprite(Kind.HAZARD, x, y, thorns, thorns, color, opacity, spin=0.08, born=born)
        else:
            icon = size * 1.06
        if item.icon or item.shape == "icon":
            look = (color, opacity, self._icons.form(item.icon))
            over = sprite(Kind.ICON, x, y, icon, icon, *look, angle=tilt, spin=item.spin, born=born)
        if item.mark:
            look, badge = (color, opacity, self._icons.form(item.mark)), size * 0.62
            over += sprite(
                Kind.ICON, x + 0.56 * size, y - 0.5 * size, badge, badge, *look, born=born
            )
        return under + over


def _as_seen_by(players: set[int], food: SceneItem) -> SceneItem:
    """An item as drawn here: another snake's food is a hazard if it would harm a local player."""
    return replace(food, harmful=True) if food.harms_rivals and players - {food.owner} else food


def _look(tile: SceneItem) -> object:
    """An item's look. Neighbouring tiles are drawn joined if theirs are equal."""
    return tile.shape, tile.color, tile.opacity


def _expiry_blink(item: SceneItem, now_ms: int, accessibility: Accessibility) -> float:
    """Opacity: a blink that quickens as the end nears, or a steady fade."""
    if item.expires_ms is None:
        return 1.0
    warning = min(_WARNING_MS, (item.expires_ms - item.born_ms) / 2)
    urgency = clamp(1 - (item.expires_ms - now_ms) / max(warning, 1))
    if accessibility.reduced_flashing:
        return 1 - 0.75 * urgency
    return 0.6 + 0.4 * math.cos(math.tau * urgency * (2 + 2 * urgency) * warning / _WARNING_MS)
