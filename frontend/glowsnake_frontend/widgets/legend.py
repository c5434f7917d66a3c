"""What each twist does, and what each thing on the board is."""

from typing import NamedTuple

from glowsnake import Game
from glowsnake_frontend.mixing import twists_in
from glowsnake_frontend.render.colors import AMBER, Color, mix, rgb
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.text.language import tr_content
from glowsnake_frontend.widgets.plates import draw_ground

WIDTH = 400
_MOST, _MOST_TWISTS = 8, 4
_PITCH, _PAD = 31, 4  # any more, and a full legend reaches the buttons under the board


class Thing(NamedTuple):
    name: str
    description: str
    icon: str | None
    color: Color


def things_on(game: Game) -> list[Thing]:
    """The twists, then one of each food, then of each tile that has something to explain."""
    things = [
        Thing(mod.name, mod.description, mod.icon or mod.content_icon, AMBER)
        for mod in twists_in(game)[:_MOST_TWISTS]
    ]
    items = [*game.foods, *(tile for tile in game.tiles if tile.content.description)]
    for each in {item.id: item.content for item in items}.values():
        icon = each.icon[0] if each.icon else "square" if hasattr(each, "solid") else None
        things.append(Thing(each.name, each.description, icon, rgb(each.color)))
    return things[:_MOST]


def height_of(things: list[Thing]) -> float:
    return len(things) * _PITCH + 2 * _PAD


def draw_legend(frame: Frame, things: list[Thing], left: float, top: float, shown: float) -> None:
    unit, layer, ink = frame.layout.unit, frame.front, rgb(frame.stage.scene.theme.text)
    draw_ground(frame, (left, top, WIDTH * unit, height_of(things) * unit), shown)
    right, size = left + (WIDTH - 14) * unit, 14 * unit
    for number, thing in enumerate(things):
        x, y = left + 24 * unit, top + (_PAD + (number + 0.5) * _PITCH) * unit
        frame.signs.icon(thing.icon, x, y, 20 * unit, thing.color, shown)
        x += 20 * unit
        name = mix(thing.color, ink, 0.3)
        x += (
            layer.text(tr_content(thing.name), x, y, size, name, shown, bold=True, room=right - x)
            + 8 * unit
        )
        lines = layer.wrap(tr_content(thing.description), 13 * unit, max(right - x, 1), most=2)
        for place, line in enumerate(lines):
            drop = (place * 2 + 1 - len(lines)) * 7 * unit
            layer.text(line, x, y + drop, 13 * unit, ink, shown * 0.8)
