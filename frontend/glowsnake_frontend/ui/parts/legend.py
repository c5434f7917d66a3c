"""What each twist does, and what each thing on the board is."""

from typing import NamedTuple

from glowsnake import Game
from glowsnake_frontend.game_setup.twist_rules import twists_in
from glowsnake_frontend.render.colors import AMBER, Color, mix, rgb
from glowsnake_frontend.text.language import tr_content
from glowsnake_frontend.ui.layouts import REST, Area
from glowsnake_frontend.ui.painter import Painter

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
        is_tile = hasattr(each, "solid")
        plain_icon = "square" if is_tile else None
        icon = each.icon[0] if each.icon else plain_icon
        things.append(Thing(each.name, each.description, icon, rgb(each.color)))
    return things[:_MOST]


def height_of(things: list[Thing]) -> float:
    return len(things) * _PITCH + 2 * _PAD


def draw_legend(paint: Painter, area: Area, things: list[Thing]) -> None:
    paint.ground(area)
    lines = area.inset(14, _PAD).column(*[REST] * len(things))
    for thing, line in zip(things, lines, strict=True):
        icon, words = line.row(20, REST, gap=10)
        paint.glowing.icon(icon, thing.icon, 20, thing.color)
        color = mix(thing.color, paint.ink, 0.3)
        rest = paint.text(words, tr_content(thing.name), 14, color, bold=True, gap=8)
        paint.faded(0.8).paragraph(rest, tr_content(thing.description), 13, pitch=14)
