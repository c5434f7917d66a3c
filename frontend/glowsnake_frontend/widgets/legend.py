"""What each thing on the board is."""

from typing import Any

from glowsnake import Game
from glowsnake_frontend.render.colors import mix, rgb
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.text.language import tr_content
from glowsnake_frontend.widgets.plates import draw_ground

WIDTH = 400
_MOST, _PITCH, _PAD = 8, 30, 8


def things_on(game: Game) -> list[Any]:
    """One of each food, then of each tile that has something to explain."""
    items = [*game.foods, *(tile for tile in game.tiles if tile.content.description)]
    return list({item.id: item.content for item in items}.values())[:_MOST]


def height_of(things: list[Any]) -> float:
    return len(things) * _PITCH + 2 * _PAD


def draw_legend(frame: Frame, things: list[Any], left: float, top: float, shown: float) -> None:
    unit, layer, ink = frame.layout.unit, frame.front, rgb(frame.stage.scene.theme.text)
    draw_ground(frame, (left, top, WIDTH * unit, height_of(things) * unit), shown)
    right, size = left + (WIDTH - 14) * unit, 14 * unit
    for number, thing in enumerate(things):
        x, y = left + 24 * unit, top + (_PAD + (number + 0.5) * _PITCH) * unit
        color, blank = rgb(thing.color), "square" if hasattr(thing, "solid") else None
        frame.signs.icon(thing.icon[0] if thing.icon else blank, x, y, 20 * unit, color, shown)
        x += 20 * unit
        name = mix(color, ink, 0.3)
        x += (
            layer.text(tr_content(thing.name), x, y, size, name, shown, bold=True, room=right - x)
            + 8 * unit
        )
        lines = layer.wrap(tr_content(thing.description), 13 * unit, max(right - x, 1), most=2)
        for place, line in enumerate(lines):
            drop = (place * 2 + 1 - len(lines)) * 7 * unit
            layer.text(line, x, y + drop, 13 * unit, ink, shown * 0.8)
