"""From a picture to a board with snakes on it, and back."""

from collections.abc import Mapping
from itertools import zip_longest

from glowsnake.content.board_text import ARROWS, EMPTY, HEADS, BoardText
from glowsnake.engine.rules.board import layout
from glowsnake.engine.rules.snakes import bodies
from glowsnake.engine.world import World
from glowsnake.grid import Cell
from glowsnake.problems import GlowsnakeError, quoted

_ARROW_BY_LETTER = {direction.letter: arrow for arrow, direction in ARROWS.items()}


def heads_of(picture: BoardText) -> list[Cell]:
    """In seat order."""
    heads = sorted((glyph, cell) for cell, glyph in picture.glyphs() if glyph in HEADS)
    letters = tuple(glyph for glyph, _ in heads)
    if not heads or letters != HEADS[: len(heads)]:
        found = ", ".join(letters[:12]) or "none"
        raise GlowsnakeError(
            f"the heads must be A, B, C and so on, once each; this board has {found}."
        )
    return [cell for _, cell in heads]


def lay_picture(world: World, picture: BoardText, legend: Mapping[str, str]) -> None:
    """Put a picture's items and snakes on an empty board, whose seats exist."""
    known = {
        *legend,
        *HEADS,
        *ARROWS,
        *(glyph for glyph, id_ in world.contents.glyphs.items() if id_),
    }
    for (x, y), glyph in picture.glyphs():
        if glyph not in known:
            raise GlowsnakeError(f"{quoted(glyph)} at [{x}, {y}] is not in the legend.")
    layout.place_picture(world, picture, legend)
    drawn, strays = layout.bodies_in(world, picture)
    for cell, fault in strays.items():
        raise GlowsnakeError(f"the arrow at {list(cell)} {fault}.")
    for snake in world.snakes:
        bodies.lay(world, snake, *drawn[snake.seat])


def picture_of(world: World, legend: Mapping[str, str], like: BoardText | None = None) -> BoardText:
    """What has no glyph is a `?`. Where several glyphs would do, the one in `like` is used."""
    meanings = {**world.contents.glyphs, **legend}
    glyph_by_id = {full_id: glyph for glyph, full_id in meanings.items()}
    wished = dict(like.glyphs()) if like else {}
    shown = {
        item.cell: wished[item.cell]
        if meanings.get(wished.get(item.cell, "")) == item.id
        else glyph_by_id.get(item.id, "?")
        for item in world.board.items()
    }
    for snake in world.in_play():
        for cell, way in reversed(list(zip(snake.body[1:], snake._ways, strict=False))):
            shown[cell] = _ARROW_BY_LETTER[way]
    shown |= {snake.head: HEADS[snake.seat] for snake in reversed(world.in_play())}
    columns, rows = range(world.board.width), range(world.board.height)
    return BoardText(tuple(tuple(shown.get((x, y), EMPTY) for x in columns) for y in rows))


def side_by_side(pictures: Mapping[str, BoardText]) -> str:
    columns = [[title, *str(picture).splitlines()] for title, picture in pictures.items()]
    width = max(len(line) for column in columns for line in column) + 4
    rows = zip_longest(*columns, fillvalue="")
    return "\n".join("".join(line.ljust(width) for line in row).rstrip() for row in rows)
